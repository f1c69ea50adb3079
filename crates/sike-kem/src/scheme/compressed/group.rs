//! Groups of the compressed sets. Walks that are recorded for their duals run one at a time.

use super::ciphertext::{self, halve};
use super::constants::{Compressed, SetPrime};
use super::public_key;
use crate::scheme::encoding::{Invariant, Message};
use crate::scheme::group::walks::{Walks, Wiped};
use crate::scheme::group::{Encryption, Generation, Group, Groups, InLanes, Opening};
use crate::scheme::start::Side;
use crate::scheme::{Scheme, scalar::Scalar};
use sike_curve::{Basis, Point, Torsion, batch};
use sike_fp::{Arithmetic, Dispatch, Fp2, Prime, Task};
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

impl<P: SetPrime> Groups<P> for Compressed<P> {
    fn generate_group(&self, backend: impl Dispatch<P>, jobs: &mut [Generation<'_>]) {
        jobs.iter_mut().for_each(|job| self.generate(backend, job.scalar, job.public_key));
    }

    fn encrypt_group(&self, backend: impl Dispatch<P>, jobs: &mut [Encryption<'_>]) {
        let scalars = &mut Group::new();
        jobs.iter().for_each(|job| scalars.push(self.message_scalar(job.public_key, job.message)));
        backend.dispatch(InLanes(Seal { set: self, scalars, jobs }));
        for (job, scalar) in jobs.iter_mut().zip(scalars.iter()) {
            self.send(backend, scalar, job.c0());
        }
    }

    fn open_group(&self, backend: impl Dispatch<P>, jobs: &mut [Opening<'_>]) {
        backend.dispatch(InLanes(Open { set: self, jobs }));
    }
}

/// Walks from each recipient's curve, and writes c1.
struct Seal<'a, 'b, P: SetPrime> {
    set: &'a Compressed<P>,
    scalars: &'a [Scalar],
    jobs: &'a mut [Encryption<'b>],
}

impl<P: SetPrime> Task<P> for Seal<'_, '_, P> {
    type Output = ();

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) {
        let modulus = &self.set.coordinates(Side::Three).modulus;
        let (walks, bases, ratios) = (&mut Walks::new(), &mut Group::new(), &mut Group::new());
        for (job, scalar) in self.jobs.iter().zip(self.scalars) {
            let key = public_key::Decompressed::trusted(backend, self.set, job.public_key);
            walks.curves.push(key.curve);
            bases.push(key.basis);
            ratios.push(key.matrix.ratios(modulus, scalar));
        }
        walks.climb(bases, &ratios.iter().map(|[ratio, _]| ratio).collect::<Group<_>>());
        batch::multiply(&walks.curves, &mut walks.kernels, Torsion::Two(P::E2));
        walks.run::<0>(Side::Three, &mut []);
        for (job, curve) in self.jobs.iter_mut().zip(walks.curves.iter()) {
            job.seal(self.set.start.hash, &Invariant::from_ratio(curve.j_invariant()));
        }
    }
}

/// Replaces each `chosen` with the message of an honest ciphertext.
struct Open<'a, 'b, P: SetPrime> {
    set: &'a Compressed<P>,
    jobs: &'a mut [Opening<'b>],
}

impl<P: SetPrime> Task<P> for Open<'_, '_, P> {
    type Output = ();

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) {
        let (start, modulus) = (&self.set.start, &self.set.coordinates(Side::Two).modulus);
        let (valid, received) = (&mut Group::new(), &mut Walks::<P, B>::new());
        let (bases, ratios) = (&mut Group::new(), &mut Group::new());
        for job in self.jobs {
            // Public: validation depends on the ciphertext alone, and ends before its scalar is used.
            if let Ok(c0) = ciphertext::Decompressed::new_vartime(backend, modulus, job.parts().0) {
                received.curves.push(c0.curve);
                bases.push(c0.basis);
                ratios.push(c0.matrix.ratios(modulus, job.scalar));
                valid.push(job);
            }
        }
        received.climb(bases, &ratios.iter().map(|[ratio, _]| ratio).collect::<Group<_>>());
        batch::multiply(&received.curves, &mut received.kernels, Torsion::Three(P::E3));

        let walks = &mut Walks::new();
        received.curves.iter().for_each(|curve| walks.curves.push(*curve));
        received.kernels.iter().for_each(|kernel| walks.kernels.push(*kernel));
        walks.run::<0>(Side::Two, &mut []);
        let (messages, scalars) = (&mut Group::<Message>::new(), &mut Group::new());
        for (job, curve) in valid.iter().zip(walks.curves.iter()) {
            let invariant = Invariant::from_ratio(curve.j_invariant());
            messages.push(invariant.unseal(start.hash, job.parts().1));
        }
        for (job, message) in valid.iter().zip(messages.iter()) {
            scalars.push(self.set.scalar_of_message(job.public_key, message.as_bytes()));
        }

        walks.restart(
            backend,
            start,
            Side::Two,
            &valid.iter().map(|job| job.scalar).collect::<Group<_>>(),
        );
        multiply_kernels(walks, &ratios.iter().map(|[_, inverse]| inverse).collect::<Group<_>>());
        let images = &mut Wiped::<[Point<Fp2<P, B>>; 1]>::new();
        walks.kernels.iter().for_each(|multiple| images.push([*multiple]));
        walks.restart(backend, start, Side::Three, &scalars.iter().collect::<Group<_>>());
        walks.run(Side::Three, images);
        for (lane, job) in valid.iter_mut().enumerate() {
            let is_honest = walks.curves[lane].a24().ct_eq(&received.curves[lane].a24())
                & images[lane][0].ct_eq(&received.kernels[lane]);
            messages[lane].accept_if(is_honest, job.chosen);
        }
    }
}

/// Replaces each kernel K with \[t\]K = K + \[(t − 1)/2\]\[2\]K, for an odd t.
#[inline(never)]
fn multiply_kernels<P: Prime, B: Arithmetic<P>>(walks: &mut Walks<P, B>, odd: &[&Scalar]) {
    let (bases, halves) = (&mut Wiped::<Basis<Fp2<P, B>>>::new(), &mut Group::new());
    for (curve, kernel) in walks.curves.iter().zip(walks.kernels.iter()) {
        let points = Zeroizing::new([*kernel, curve.double(kernel)]);
        let affine = Zeroizing::new(Point::all_to_affine(&points));
        bases.push(Basis { p: affine[0], q: affine[1], p_minus_q: affine[0] });
    }
    odd.iter().for_each(|scalar| halves.push(halve(scalar)));
    walks.climb(bases, &halves.iter().collect::<Group<_>>());
}
