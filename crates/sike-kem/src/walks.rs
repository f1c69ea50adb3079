//! The two halves of SIDH, which the specification calls isogen and isoex, on one back end.
//!
//! Results stay projective, so that callers can share or skip the inversion.

use crate::bytes::{ByteArray, Secret};
use crate::params::{Limbs, ParameterSet, Side, starting_curve};
use crate::{Error, declassify, scalar::Scalar};
use sike_curve::{Basis, Curve, Point, Walk, ladder};
use sike_fp::{Arithmetic, Fp2};
use zeroize::Zeroizing;

pub(crate) type Element<S, B> = Fp2<<S as ParameterSet>::Prime, B>;
pub(crate) type Table<'a, S> = crate::table::Table<'a, Limbs<S>>;

/// A curve with a basis of one side's torsion: where a walk starts.
pub(crate) struct Origin<'a, S: ParameterSet, B> {
    pub(crate) backend: B,
    pub(crate) side: Side,
    pub(crate) curve: Curve<Element<S, B>>,
    pub(crate) basis: Basis<Element<S, B>>,
    pub(crate) table: Option<&'a Table<'a, S>>,
}

impl<S: ParameterSet, B: Arithmetic<S::Prime>> Origin<'_, S, B> {
    #[inline(never)]
    pub(crate) fn starting(backend: B, side: Side) -> Self {
        let (curve, basis) =
            (starting_curve::<S, B>(backend), side.starting_basis::<S, B>(backend));
        let table = S::DATA.tables.map(|tables| &tables[side as usize]);
        Self { backend, side, curve, basis, table }
    }

    /// Decodes and checks the other party's points.
    pub(crate) fn validate(backend: B, side: Side, bytes: &[u8]) -> Result<Self, Error> {
        let basis = decode::<S, B>(backend, bytes)?;
        let curve = basis.validate_vartime(side.torsion::<S>()).map_err(Error::from_basis)?;
        Ok(Self { backend, side, curve, basis, table: None })
    }

    /// Decodes points that [`validate`](Self::validate) has accepted, or that were computed here.
    pub(crate) fn trusted(backend: B, side: Side, bytes: &S::PublicKeyBytes) -> Self {
        let basis = trusted_basis::<S, B>(backend, bytes);
        Self { backend, side, curve: basis.curve(), basis, table: None }
    }

    /// P + \[k\]Q.
    pub(crate) fn kernel(&self, scalar: &Scalar) -> Zeroizing<Point<Element<S, B>>> {
        // Without these features nothing makes a table, and the code for one is not linked.
        Zeroizing::new(
            match self.table.filter(|_| cfg!(any(feature = "tables", feature = "alloc"))) {
                Some(table) => table.kernel(self.backend, scalar),
                None => ladder(&self.curve, &self.basis, scalar.as_bytes(), scalar.bits()),
            },
        )
    }

    pub(crate) fn walk(
        &self,
        scalar: &Scalar,
        carried: &mut [Point<Element<S, B>>],
    ) -> Curve<Element<S, B>> {
        plan::<S, B>(self.side).run(&self.curve, &self.kernel(scalar), carried)
    }

    /// isoex: the j-invariant at the end of the scalar's walk.
    #[inline(never)]
    pub(crate) fn shared_invariant(&self, scalar: &Scalar) -> Point<Element<S, B>> {
        self.walk(scalar, &mut []).j_invariant()
    }
}

#[inline(always)]
pub(crate) fn plan<S: ParameterSet, B: Arithmetic<S::Prime>>(side: Side) -> &'static Walk {
    match side {
        Side::Two => const { &Walk::new(Side::Two.torsion::<S>(), B::COSTS) },
        Side::Three => const { &Walk::new(Side::Three.torsion::<S>(), B::COSTS) },
    }
}

/// isogen: lends `finish` the images of the other side's starting basis under the scalar's walk.
/// Returning them would keep a second copy on the stack during the walk.
#[inline(never)]
pub(crate) fn with_public_points<S: ParameterSet, B: Arithmetic<S::Prime>, T>(
    backend: B,
    side: Side,
    scalar: &Scalar,
    finish: impl FnOnce(&[Point<Element<S, B>>; 3]) -> T,
) -> T {
    let mut images = starting_points::<S, B>(backend, side.other());
    Origin::<S, B>::starting(backend, side).walk(scalar, &mut *images);
    finish(&images)
}

#[inline(never)]
fn starting_points<S: ParameterSet, B: Arithmetic<S::Prime>>(
    backend: B,
    side: Side,
) -> Zeroizing<[Point<Element<S, B>>; 3]> {
    let Basis { p, q, p_minus_q } = side.starting_basis::<S, B>(backend);
    Zeroizing::new([p, q, p_minus_q].map(Point::from_affine))
}

#[inline(never)]
fn decode<S: ParameterSet, B: Arithmetic<S::Prime>>(
    backend: B,
    bytes: &[u8],
) -> Result<Basis<Element<S, B>>, Error> {
    let mut elements = bytes.chunks(Element::<S, B>::BYTES).map(|x| Fp2::from_bytes(backend, x));
    let mut next = || elements.next().flatten().ok_or(Error::CoordinateOutOfRange);
    Ok(Basis { p: next()?, q: next()?, p_minus_q: next()? })
}

pub(crate) fn trusted_basis<S: ParameterSet, B: Arithmetic<S::Prime>>(
    backend: B,
    bytes: &S::PublicKeyBytes,
) -> Basis<Element<S, B>> {
    // Without `ok`, the error's `Debug` would be linked.
    let basis = decode::<S, B>(backend, bytes.as_ref()).ok();
    basis.expect("a public key is valid from its construction")
}

/// The elements one after another, which fill the array.
#[inline(never)]
pub(crate) fn encode<S: ParameterSet, B: Arithmetic<S::Prime>, A: ByteArray>(
    elements: &[Element<S, B>],
) -> A {
    let mut array = A::ZERO;
    // Zipping with `chunks_mut` would compile to a division, which the core is checked not to have.
    for (index, element) in elements.iter().enumerate() {
        let chunk = &mut array.as_mut()[index * Element::<S, B>::BYTES..];
        chunk.iter_mut().zip(element.bytes()).for_each(|(slot, byte)| *slot = byte);
    }
    array
}

/// The bytes of public points.
#[inline(never)]
pub(crate) fn encode_points<S: ParameterSet, B: Arithmetic<S::Prime>>(
    points: &[Point<Element<S, B>>; 3],
) -> S::PublicKeyBytes {
    // Public: they are a public key, or the c0 of a ciphertext.
    declassify::bytes(encode::<S, B, _>(&Point::all_to_affine(points)))
}

/// The bytes of public points and of a j-invariant, for one inversion.
#[inline(never)]
pub(crate) fn encode_both<S: ParameterSet, B: Arithmetic<S::Prime>>(
    [p, q, p_minus_q]: &[Point<Element<S, B>>; 3],
    invariant: &Point<Element<S, B>>,
) -> (S::PublicKeyBytes, Secret<S::InvariantBytes>) {
    let results = Zeroizing::new([*p, *q, *p_minus_q, *invariant]);
    let affine = Zeroizing::new(Point::all_to_affine(&results));
    let (points, invariant) = affine.split_at(3);
    // Public: the points are the c0 of a ciphertext.
    (declassify::bytes(encode::<S, B, _>(points)), Secret::new(encode::<S, B, _>(invariant)))
}

/// The bytes of a j-invariant.
#[inline(never)]
pub(crate) fn encode_invariant<S: ParameterSet, B: Arithmetic<S::Prime>>(
    invariant: Point<Element<S, B>>,
) -> Secret<S::InvariantBytes> {
    let affine = Zeroizing::new([Zeroizing::new(invariant).to_affine()]);
    Secret::new(encode::<S, B, _>(&*affine))
}
