//! Groups of the uncompressed sets.

use super::walks::{Walks, Wiped};
use super::{Encryption, Generation, Group, Groups, InLanes, Opening};
use crate::scheme::encoding::{Invariant, Message, decode, decode_points, encode_points};
use crate::scheme::start::{Side, Start};
use crate::scheme::walks::{Images, projective, trusted_basis};
use crate::scheme::{Scheme, plain::Plain, scalar::Scalar};
use sike_curve::{Basis, Point, batch};
use sike_fp::{Arithmetic, Dispatch, Fp2, Prime, Task};
use subtle::{Choice, ConstantTimeEq};
use zeroize::Zeroizing;

impl<P: Prime> Groups<P> for Plain<P> {
    fn generate_group(&self, backend: impl Dispatch<P>, jobs: &mut [Generation<'_>]) {
        backend.dispatch(InLanes(Work { set: self, jobs }));
    }

    fn encrypt_group(&self, backend: impl Dispatch<P>, jobs: &mut [Encryption<'_>]) {
        backend.dispatch(InLanes(Work { set: self, jobs }));
    }

    fn open_group(&self, backend: impl Dispatch<P>, jobs: &mut [Opening<'_>]) {
        backend.dispatch(InLanes(Work { set: self, jobs }));
    }
}

struct Work<'a, P: Prime, Job> {
    set: &'a Plain<P>,
    jobs: &'a mut [Job],
}

impl<P: Prime> Task<P> for Work<'_, P, Generation<'_>> {
    type Output = ();

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) {
        let scalars: Group<&Scalar> = self.jobs.iter().map(|job| job.scalar).collect();
        let write = &mut |lane: usize, images: &Images<P, B>| {
            encode_points(&Point::all_to_affine(images), self.jobs[lane].public_key);
        };
        with_public_points(backend, self.set.start(), Side::Three, &scalars, write);
    }
}

impl<P: Prime> Task<P> for Work<'_, P, Encryption<'_>> {
    type Output = ();

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) {
        let (Self { set, jobs }, mut scalars) = (self, Group::new());
        jobs.iter().for_each(|job| scalars.push(set.message_scalar(job.public_key, job.message)));
        let scalars: Group<&Scalar> = scalars.iter().collect();
        let invariants = &mut Wiped::new();
        agree(backend, jobs, &scalars, invariants);
        // The denominator of j is inverted together with those of the images.
        let write = &mut |lane: usize, [p, q, p_minus_q]: &Images<P, B>| {
            let results = Zeroizing::new([*p, *q, *p_minus_q, invariants[lane]]);
            let affine = Zeroizing::new(Point::all_to_affine(&results));
            encode_points(&affine[..3], jobs[lane].c0());
            jobs[lane].seal(set.start().hash, &Invariant::new(&affine[3]));
        };
        with_public_points(backend, set.start(), Side::Two, &scalars, write);
    }
}

/// isoex from each recipient's curve.
#[inline(never)]
fn agree<P: Prime, B: Arithmetic<P>>(
    backend: B,
    jobs: &[Encryption<'_>],
    scalars: &[&Scalar],
    invariants: &mut Wiped<Point<Fp2<P, B>>>,
) {
    let (walks, bases) = (&mut Walks::new(), &mut Group::new());
    jobs.iter().for_each(|job| bases.push(trusted_basis(backend, job.public_key)));
    bases.iter().for_each(|basis| walks.curves.push(basis.curve()));
    walks.climb(bases, scalars);
    walks.run::<0>(Side::Two, &mut []);
    walks.curves.iter().for_each(|curve| invariants.push(curve.j_invariant()));
}

impl<P: Prime> Task<P> for Work<'_, P, Opening<'_>> {
    type Output = ();

    #[inline(never)]
    fn run<B: Arithmetic<P>>(self, backend: B) {
        let Self { set, jobs } = self;
        let (valid, messages, scalars) = (&mut Group::new(), &mut Group::new(), &mut Group::new());
        decrypt(backend, set.start(), jobs, valid, messages);
        for (job, message) in valid.iter().zip(messages.iter()) {
            scalars.push(set.message_scalar(job.public_key, message.as_bytes()));
        }
        // Encodings are unique and no image has z = 0, so equal ratios are equal bytes.
        let compare = &mut |lane: usize, images: &Images<P, B>| {
            let (job, mut are_equal) = (&mut valid[lane], Choice::from(1));
            for (index, image) in images.iter().enumerate() {
                are_equal &= match decode(backend, job.ciphertext, index) {
                    Ok(claim) => image.ct_eq(&Point::from_affine(claim)),
                    Err(_) => Choice::from(0),
                };
            }
            messages[lane].accept_if(are_equal, job.chosen);
        };
        let scalars: Group<&Scalar> = scalars.iter().collect();
        with_public_points(backend, set.start(), Side::Two, &scalars, compare);
    }
}

/// Lists the jobs whose ciphertexts are `valid`, and the message of each.
#[inline(never)]
fn decrypt<'a, 'b, P: Prime, B: Arithmetic<P>>(
    backend: B,
    start: &Start<P>,
    jobs: &'a mut [Opening<'b>],
    valid: &mut Group<&'a mut Opening<'b>>,
    messages: &mut Group<Message>,
) {
    // Public: validation depends on the ciphertexts alone, and ends before the scalars are used.
    let (walks, bases) = (&mut Walks::new(), &mut Group::<Basis<Fp2<P, B>>>::new());
    for job in jobs {
        if let Ok(basis) = decode_points(backend, job.ciphertext) {
            bases.push(basis);
            valid.push(job);
        }
    }
    let mut verdicts = Group::<bool>::new();
    batch::validate_vartime(bases, Side::Three.torsion_of::<P>(), &mut |outcome| {
        verdicts.push(outcome.map(|curve| walks.curves.push(curve)).is_ok());
    });
    for lane in (0..verdicts.len()).rev().filter(|&lane| !verdicts[lane]) {
        bases.remove(lane);
        valid.remove(lane);
    }

    walks.climb(bases, &valid.iter().map(|job| job.scalar).collect::<Group<_>>());
    walks.run::<0>(Side::Three, &mut []);
    for (job, curve) in valid.iter().zip(walks.curves.iter()) {
        messages.push(Invariant::from_ratio(curve.j_invariant()).unseal(start.hash, job.parts().1));
    }
}

/// isogen: lends `finish` each lane's images of the other side's starting basis.
#[inline(never)]
fn with_public_points<P: Prime, B: Arithmetic<P>>(
    backend: B,
    start: &Start<P>,
    side: Side,
    scalars: &[&Scalar],
    finish: &mut dyn FnMut(usize, &Images<P, B>),
) {
    let (walks, images) = (&mut Walks::new(), &mut Wiped::new());
    let points = projective(&start.basis(backend, side.other()));
    scalars.iter().for_each(|_| images.push(points));
    walks.restart(backend, start, side, scalars);
    walks.run(side, images);
    images.iter().enumerate().for_each(|(lane, images)| finish(lane, images));
}
