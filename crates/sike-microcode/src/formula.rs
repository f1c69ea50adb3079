//! What a block can do to the slots in its windows. A slot holds x and z, or a24 and c24.

use crate::encoding::Register;
use crate::formats::isa::Operation;
use crate::graph::{Graph, ONE, ZERO};
use crate::recorder::{Element, Part, Recorder};
use sike_curve::{Basis, Curve, Isogeny, Isogeny2, Isogeny3, Isogeny4, Point, ladder_step};
use sike_fp::Field;
use std::array;

// With Montgomery's factor M, a register holds x·M for the element x. Without it, M = 1.
const BYTE_RADIX: Register = Register::Scratch(2);
const INVERSE_BYTE_RADIX: Register = Register::Scratch(3);
/// These two hold the integers 1 and M².
const INTEGER_ONE: Register = Register::Scratch(4);
const SQUARED_FACTOR: Register = Register::Scratch(5);
/// The state of an inversion: norm^(2^i), the next factor, and the product so far.
const BASE: Register = Register::Scratch(6);
const FACTOR: Register = Register::Scratch(7);
const POWER: Register = Register::Scratch(8);
/// The scheduler hands out the scratch registers from here up.
pub(crate) const FIRST_TEMPORARY: u8 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Degree {
    Two,
    Three,
    Four,
}

/// Each variant's comment lists what its windows hold, and then says what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Formula {
    /// Curve, point, multiple. The last two may be one slot.
    Multiply(Degree),
    /// Kernel, codomain.
    Codomain(Degree),
    /// Kernel, point: replaces the point with its image.
    Map(Degree),
    /// Curve, \[2^i\]Q, R, R − \[2^i\]Q: adds \[2^i\]Q to R if the choice is set, and raises i.
    LadderStep,
    /// P, Q, P − Q, curve.
    CurveOfBasis,
    /// Curve: replaces it with its j-invariant.
    Invariant,
    /// Source, target.
    Copy,
    /// Source, target: copies if the choice is set.
    Substitute,
    /// No windows: reads the byte 1, and clears the constants that are read later.
    ReadOne,
    /// No windows: doubles the constant 1, on its way to M.
    DoubleOne,
    /// No windows: makes the constant 256.
    MakeRadix,
    /// Point: sets it to 0/1.
    StartReading,
    /// Point: appends a byte to both parts of x, highest first.
    ReadBytes,
    /// No windows: appends a byte to 1/256.
    ReadInverseRadix,
    /// No windows: appends a byte to M².
    ReadSquaredFactor,
    /// Point: multiplies x by M.
    EnterMontgomery,
    /// Point: divides x by M.
    LeaveMontgomery,
    /// Point: removes the lowest byte from both parts of x.
    WriteBytes,
    /// That many points: prepares the one inversion that makes them affine.
    StartInversion(u8),
    /// No windows: one bit of the exponent p − 2, lowest first. The last factor needs one more step.
    InversionStep,
    /// The same points: makes them affine.
    FinishInversion(u8),
    /// Curve: requires it to be smooth, and to come from a basis without a zero.
    RequireSmooth,
    /// Curve, point.
    RequireOrderThree,
    /// Two points.
    RequireDifferent,
    /// Two points.
    RequireEqual,
}

/// The windows of one formula.
struct Windows<'a> {
    recorder: &'a Recorder,
    first: u8,
}

impl<'a> Windows<'a> {
    fn register(&self, window: u8, offset: u8) -> Register {
        Register::Window { window: self.first + window, offset }
    }

    fn point(&self, window: u8) -> Point<Element<'a>> {
        let [x, z] = [[0, 1], [2, 3]].map(|offsets| {
            Element::new(offsets.map(|offset| self.recorder.load(self.register(window, offset))))
        });
        Point { x, z }
    }

    fn curve(&self, window: u8) -> Curve<Element<'a>> {
        let Point { x, z } = self.point(window);
        Curve::from_projective(x, z)
    }

    fn store_parts(&self, window: u8, parts: &[Part<'a>]) {
        (0..).zip(parts).for_each(|(offset, part)| part.store(self.register(window, offset)));
    }

    fn store(&self, window: u8, point: Point<Element<'a>>) {
        self.store_parts(window, [point.x.parts(), point.z.parts()].as_flattened());
    }

    /// The image of the point in window 1, and the codomain, for the kernel in window 0.
    fn isogeny(&self, degree: Degree) -> [Point<Element<'a>>; 2] {
        fn both<F: Field, I: Isogeny<F>>([kernel, point]: [Point<F>; 2]) -> [Point<F>; 2] {
            let isogeny = I::new(&kernel);
            [isogeny.map(&point), isogeny.codomain().a24()]
        }
        let points = [self.point(0), self.point(1)];
        match degree {
            Degree::Two => both::<_, Isogeny2<_>>(points),
            Degree::Three => both::<_, Isogeny3<_>>(points),
            Degree::Four => both::<_, Isogeny4<_>>(points),
        }
    }

    fn affine(&self, count: u8) -> Vec<Element<'a>> {
        self.recorder.inverse_norm.set(self.recorder.load(POWER).value);
        let point = |window: usize| self.point(window as u8);
        match count {
            1 => vec![point(0).to_affine()],
            3 => Point::all_to_affine::<3>(&array::from_fn(point)).to_vec(),
            4 => Point::all_to_affine::<4>(&array::from_fn(point)).to_vec(),
            _ => unreachable!("an inversion serves a j-invariant, a basis, or both"),
        }
    }

    fn inverted_norm(&self) -> Part<'a> {
        self.recorder.part(self.recorder.inverted_norm.get())
    }
}

fn or_if_chosen<'a>(a: Point<Element<'a>>, b: Point<Element<'a>>) -> Point<Element<'a>> {
    Point { x: a.x.or_if_chosen(b.x), z: a.z.or_if_chosen(b.z) }
}

fn require_zero(element: Element<'_>) {
    for part in element.parts() {
        part.effect(Operation::RequireZero);
    }
}

/// Only zero has the norm zero, because −1 is not a square in Fp.
fn require_nonzero(element: Element<'_>) {
    element.norm().effect(Operation::RequireNonzero);
}

/// Zero for equal points.
fn distance<F: Field>(a: Point<F>, b: Point<F>) -> F {
    a.x * b.z - b.x * a.z
}

impl Formula {
    pub(crate) fn windows(self) -> u8 {
        match self {
            Self::ReadOne | Self::DoubleOne | Self::MakeRadix | Self::InversionStep => 0,
            Self::ReadInverseRadix | Self::ReadSquaredFactor => 0,
            Self::EnterMontgomery | Self::LeaveMontgomery => 1,
            Self::Invariant | Self::RequireSmooth => 1,
            Self::StartReading | Self::ReadBytes | Self::WriteBytes => 1,
            Self::Codomain(_) | Self::Map(_) | Self::Copy | Self::Substitute => 2,
            Self::RequireOrderThree | Self::RequireDifferent | Self::RequireEqual => 2,
            Self::Multiply(_) => 3,
            Self::LadderStep | Self::CurveOfBasis => 4,
            Self::StartInversion(count) | Self::FinishInversion(count) => count,
        }
    }

    fn record(self, w: &Windows<'_>) {
        let load = |register: Register| w.recorder.load(register);
        let append_byte = |part| (load(BYTE_RADIX) * part).effect(Operation::ReadByte);
        let scale = |by: Register| w.store_parts(0, &w.point(0).x.parts().map(|x| x * load(by)));
        match self {
            Self::Multiply(degree) => {
                w.recorder.graph.borrow_mut().aliases.push((w.first + 2, w.first + 1));
                let (curve, point) = (w.curve(0), w.point(1));
                let multiple = match degree {
                    Degree::Two => curve.double(&point),
                    Degree::Three => curve.triple(&point),
                    Degree::Four => curve.double(&curve.double(&point)),
                };
                w.store(2, multiple);
            }
            Self::Codomain(degree) => w.store(1, w.isogeny(degree)[1]),
            Self::Map(degree) => w.store(1, w.isogeny(degree)[0]),
            Self::LadderStep => {
                let (mut multiple, sum, difference) = (w.point(1), w.point(2), w.point(3));
                let mut changed = or_if_chosen(difference, sum);
                ladder_step(
                    &w.curve(0),
                    &mut multiple,
                    &mut changed,
                    &or_if_chosen(sum, difference),
                );
                w.store(1, multiple);
                w.store(2, or_if_chosen(sum, changed));
                w.store(3, or_if_chosen(changed, difference));
            }
            Self::CurveOfBasis => {
                // A projective curve keeps the norm as its denominator, and spares the inversion.
                w.recorder.inverse_norm.set(load(ONE).value);
                let [p, q, p_minus_q] = [0, 1, 2].map(|window| w.point(window).x);
                let x = Basis { p, q, p_minus_q }.curve().a24().x;
                w.store(3, Point { x, z: w.inverted_norm().to_element() });
            }
            Self::Invariant => w.store(0, w.curve(0).j_invariant()),
            Self::Copy => w.store(1, w.point(0)),
            Self::Substitute => w.store(1, or_if_chosen(w.point(1), w.point(0))),
            Self::ReadOne => {
                let one = load(ZERO).effect(Operation::ReadByte);
                one.store(ONE);
                one.store(INTEGER_ONE);
                load(ZERO).store(INVERSE_BYTE_RADIX);
                load(ZERO).store(SQUARED_FACTOR);
            }
            Self::DoubleOne => (load(ONE) + load(ONE)).store(ONE),
            Self::MakeRadix => (0..8).fold(load(ONE), |power, _| power + power).store(BYTE_RADIX),
            Self::ReadSquaredFactor => append_byte(load(SQUARED_FACTOR)).store(SQUARED_FACTOR),
            Self::EnterMontgomery => scale(SQUARED_FACTOR),
            Self::LeaveMontgomery => scale(INTEGER_ONE),
            Self::StartReading => w.store(0, Point::from_affine(load(ZERO).to_element())),
            Self::ReadBytes => w.store_parts(0, &w.point(0).x.parts().map(append_byte)),
            Self::ReadInverseRadix => {
                append_byte(load(INVERSE_BYTE_RADIX)).store(INVERSE_BYTE_RADIX)
            }
            Self::WriteBytes => {
                let rest = w.point(0).x.parts().map(|part| part.effect(Operation::WriteByte));
                w.store_parts(0, &rest.map(|part| part * load(INVERSE_BYTE_RADIX)));
            }
            Self::StartInversion(count) => {
                w.affine(count);
                w.inverted_norm().store(BASE);
                load(ONE).store(FACTOR);
                load(ONE).store(POWER);
            }
            Self::InversionStep => {
                (load(BASE) * load(BASE)).store(BASE);
                load(ONE).or_if_chosen(load(BASE)).store(FACTOR);
                (load(POWER) * load(FACTOR)).store(POWER);
            }
            Self::FinishInversion(count) => {
                (0..)
                    .zip(w.affine(count))
                    .for_each(|(window, x)| w.store_parts(window, &x.parts()));
            }
            Self::RequireSmooth => {
                let Point { x, z } = w.point(0);
                require_nonzero(x * z * (x - z));
            }
            Self::RequireOrderThree => {
                let point = w.point(1);
                require_zero(distance(w.curve(0).double(&point), point));
                require_nonzero(point.z);
            }
            Self::RequireDifferent => require_nonzero(distance(w.point(0), w.point(1))),
            Self::RequireEqual => require_zero(distance(w.point(0), w.point(1))),
        }
    }
}

/// The data flow of independent formulas, each with the next few windows.
pub(crate) fn record(formulas: &[Formula]) -> Graph {
    let recorder = Recorder::default();
    let mut windows = Windows { recorder: &recorder, first: 0 };
    for formula in formulas {
        formula.record(&windows);
        windows.first += formula.windows();
    }
    recorder.graph.take()
}
