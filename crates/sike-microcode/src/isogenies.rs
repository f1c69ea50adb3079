//! The arithmetic of KeyGen, Encaps and Decaps: everything between their hashes.

use crate::assembler::{Assembler, Feed, Span, Step};
use crate::encoding::Slot;
use crate::formula::{Degree, Formula};
use crate::layout::{CONSTANTS, Layout, Secret};
use crate::library::Library;
use crate::walk::Walk;
use std::mem::take;

/// x(P), x(Q) and x(P − Q).
type Basis = [Slot; 3];

pub(crate) struct Isogenies<'a> {
    code: Assembler<'a>,
    layout: &'a Layout,
    is_montgomery: bool,
    starting_two: Basis,
    starting_three: Basis,
}

impl<'a> Isogenies<'a> {
    /// Every operation starts by reading its constants.
    pub(crate) fn new(library: &'a mut Library, layout: &'a Layout) -> Self {
        let montgomery_bits = library.machine.montgomery_bits;
        let is_montgomery = montgomery_bits > 0;
        let mut code = Assembler::new(library);
        let mut constants = vec![Formula::ReadInverseRadix];
        let first_byte = Feed::Bytes { address: CONSTANTS, stride: 0, descending: false };
        code.repeat(&[Formula::ReadOne], &[], 1, first_byte);
        if is_montgomery {
            code.repeat(&[Formula::DoubleOne], &[], montgomery_bits, Feed::Nothing);
            constants.push(Formula::ReadSquaredFactor);
        }
        code.call(&[Formula::MakeRadix], &[]);

        let bases @ [starting_two, starting_three] = [code.slots(), code.slots()];
        let mut isogenies = Self { code, layout, is_montgomery, starting_two, starting_three };
        isogenies.read(layout.elements, bases.as_flattened(), &constants);
        isogenies
    }

    /// From the scalar k to the public key.
    pub(crate) fn public_key(mut self) -> Vec<Step> {
        let images = self.starting_two;
        self.walk(self.layout.three, [(self.starting_three, &images)]);
        self.make_affine(&images);
        self.write(self.layout.public_key, &images);
        self.code.steps
    }

    /// From the scalar r and the public key to c0 and the j-invariant, with both walks at once.
    pub(crate) fn encrypt(mut self) -> Vec<Step> {
        let layout = self.layout;
        let key = self.code.slots();
        self.read(layout.public_key.address, &key, &[]);

        let images @ [p, q, p_minus_q] = self.starting_three;
        let [_, curve] = self.walk(layout.two, [(self.starting_two, &images), (key, &[])]);
        self.code.call(&[Formula::Invariant], &[curve]);
        self.make_affine(&[p, q, p_minus_q, curve]);
        self.write(layout.c0, &images);
        self.write(layout.invariant, &[curve]);
        self.code.steps
    }

    /// Three parts: the validation of c0; from k to the j-invariant; and the check that the scalar
    /// r gives c0 again. After the first, c0 must be rejected unless it equals its recoding.
    pub(crate) fn decrypt(mut self) -> [Vec<Step>; 3] {
        let layout = self.layout;
        let c0: Basis = self.code.slots();
        self.read(layout.c0.address, &c0, &[]);
        self.validate(c0);
        let validation = take(&mut self.code.steps);

        // The secret scalar meets honest points only, and a rejection takes no less time.
        self.code.steps.push(Step::Wait);
        self.pairwise(Formula::Substitute, self.starting_three, c0);
        let basis = self.copy(c0);
        let [curve] = self.walk(layout.three, [(basis, &[])]);
        self.code.call(&[Formula::Invariant], &[curve]);
        self.make_affine(&[curve]);
        self.write(layout.invariant, &[curve]);
        let decryption = take(&mut self.code.steps);

        let images = self.starting_three;
        self.walk(layout.two, [(self.starting_two, &images)]);
        // The bytes of c0 are canonical, so equal points mean equal bytes, without an inversion.
        self.pairwise(Formula::RequireEqual, images, c0);
        [validation, decryption, self.code.steps]
    }

    /// Writes c0 again, now below p, and requires P and Q to generate the 3-torsion.
    fn validate(&mut self, c0: Basis) {
        let copy = self.copy(c0);
        self.write(self.layout.recoded, &copy);

        let [curve, p, q] = copy;
        let triple_both = [Formula::Multiply(Degree::Three); 2];
        self.code.call(&[Formula::CurveOfBasis], &[c0[0], c0[1], c0[2], curve]);
        self.code.call(&triple_both, &[curve, c0[0], p, curve, c0[1], q]);
        self.code.repeat(
            &triple_both,
            &[curve, p, p, curve, q, q],
            self.layout.e3 - 2,
            Feed::Nothing,
        );
        let order = Formula::RequireOrderThree;
        self.code.call(
            &[Formula::RequireSmooth, order, order, Formula::RequireDifferent],
            &[curve, curve, p, curve, q, p, q],
        );
        self.code.release(&copy);
    }

    /// Walks from each basis, which it uses up, with the points to carry. Returns the last curves.
    fn walk<const N: usize>(&mut self, secret: Secret, starts: [(Basis, &[Slot]); N]) -> [Slot; N] {
        let curves: [Slot; N] = self.code.slots();
        let (mut ladders, mut walks) = (Vec::new(), Vec::new());
        for (([p, q, p_minus_q], carried), curve) in starts.into_iter().zip(curves) {
            self.code.call(&[Formula::CurveOfBasis], &[p, q, p_minus_q, curve]);
            ladders.extend([curve, q, p, p_minus_q]);
            self.code.release(&[q, p_minus_q]);
            walks.push(Walk { curve, generator: p, carried });
        }
        let bits = Feed::Bits { address: secret.scalar.address };
        self.code.repeat(&[Formula::LadderStep; N], &ladders, secret.scalar_bits, bits);
        self.code.walk(&walks, secret.torsion);
        curves
    }

    fn make_affine(&mut self, points: &[Slot]) {
        let (count, bits) = (points.len() as u8, Feed::Bits { address: self.layout.exponent });
        self.code.call(&[Formula::StartInversion(count)], points);
        self.code.repeat(&[Formula::InversionStep], &[], self.layout.prime_bits + 1, bits);
        self.code.call(&[Formula::FinishInversion(count)], points);
    }

    /// Reads affine points, and then one element of Fp for each of `further`.
    fn read(&mut self, address: usize, points: &[Slot], further: &[Formula]) {
        let stride = self.layout.fp_bytes;
        let formulas = [&vec![Formula::ReadBytes; points.len()], further].concat();
        let bytes = Feed::Bytes { address: address + stride - 1, stride, descending: true };
        self.each(Formula::StartReading, points);
        self.code.repeat(&formulas, points, stride, bytes);
        if self.is_montgomery {
            self.each(Formula::EnterMontgomery, points);
        }
    }

    /// Writes affine points, which it uses up.
    fn write(&mut self, target: Span, points: &[Slot]) {
        let stride = self.layout.fp_bytes;
        let bytes = Feed::Bytes { address: target.address, stride, descending: false };
        if self.is_montgomery {
            self.each(Formula::LeaveMontgomery, points);
        }
        self.code.repeat(&vec![Formula::WriteBytes; points.len()], points, stride, bytes);
    }

    fn copy(&mut self, basis: Basis) -> Basis {
        let copy = self.code.slots();
        self.pairwise(Formula::Copy, basis, copy);
        copy
    }

    fn each(&mut self, formula: Formula, points: &[Slot]) {
        self.code.call(&vec![formula; points.len()], points);
    }

    fn pairwise(&mut self, formula: Formula, a: Basis, b: Basis) {
        self.code.call(&[formula; 3], [0, 1, 2].map(|i| [a[i], b[i]]).as_flattened());
    }
}
