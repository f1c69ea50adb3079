//! The walks of a group, from their kernels to their last curves.

use super::Group;
use crate::scheme::scalar::Scalar;
use crate::scheme::start::{Side, Start};
use crate::scheme::walks::{Origin, plan_one_by_one};
use core::ops::{Deref, DerefMut};
use sike_curve::{Basis, Curve, Point, batch};
use sike_fp::{Arithmetic, Fp2, Prime};
use zeroize::Zeroize;

/// A group of secrets that do not wipe themselves. Wiped on drop.
pub(crate) struct Wiped<T: Copy>(Group<T>);

impl<T: Copy> Wiped<T> {
    pub(crate) const fn new() -> Self {
        Self(Group::new_const())
    }
}

impl<T: Copy> Deref for Wiped<T> {
    type Target = Group<T>;

    fn deref(&self) -> &Group<T> {
        &self.0
    }
}

impl<T: Copy> DerefMut for Wiped<T> {
    fn deref_mut(&mut self) -> &mut Group<T> {
        &mut self.0
    }
}

impl<T: Copy> Drop for Wiped<T> {
    fn drop(&mut self) {
        self.0.clear();
        self.0.spare_capacity_mut().zeroize();
    }
}

/// A curve and a point on it for each operation. Callers fill it in place, because a move would
/// leave a copy that is not wiped.
pub(crate) struct Walks<P: Prime, B: Arithmetic<P>> {
    pub(crate) curves: Wiped<Curve<Fp2<P, B>>>,
    pub(crate) kernels: Wiped<Point<Fp2<P, B>>>,
}

impl<P: Prime, B: Arithmetic<P>> Walks<P, B> {
    pub(crate) const fn new() -> Self {
        Self { curves: Wiped::new(), kernels: Wiped::new() }
    }

    /// Sets each kernel to P + \[k\]Q on its curve. The scalars have one length.
    #[inline(never)]
    pub(crate) fn climb(&mut self, bases: &[Basis<Fp2<P, B>>], scalars: &[&Scalar]) {
        let bytes: Group<&[u8]> = scalars.iter().map(|scalar| scalar.as_bytes()).collect();
        let bits = scalars.first().map_or(0, |scalar| scalar.bits());
        self.kernels.clear();
        bases.iter().for_each(|basis| self.kernels.push(Point::from_affine(basis.p)));
        batch::ladder(&self.curves, bases, &bytes, bits, &mut self.kernels);
    }

    /// Starts again, on the starting curve and with the kernel of each scalar.
    #[inline(never)]
    pub(crate) fn restart(
        &mut self,
        backend: B,
        start: &Start<P>,
        side: Side,
        scalars: &[&Scalar],
    ) {
        let origin = &Origin::starting(backend, start, side);
        self.curves.clear();
        scalars.iter().for_each(|_| self.curves.push(origin.curve));
        if origin.table.is_some() {
            self.kernels.clear();
            scalars.iter().for_each(|scalar| self.kernels.push(*origin.kernel(scalar)));
        } else {
            self.climb(&scalars.iter().map(|_| origin.basis).collect::<Group<_>>(), scalars);
        }
    }

    /// Replaces each curve with the last of its walk. `carried` has N points for each.
    pub(crate) fn run<const N: usize>(
        &mut self,
        side: Side,
        carried: &mut [[Point<Fp2<P, B>>; N]],
    ) {
        batch::walk(plan_one_by_one::<P, B>(side), &mut self.curves, &self.kernels, carried);
    }
}
