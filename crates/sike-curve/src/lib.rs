//! Montgomery curves y² = x³ + Ax² + x by x-coordinates alone, and isogenies between them.
//!
//! **SIKE, for which this was written, is broken: a laptop recovers the secret key.** The
//! formulas remain useful for research and teaching.
//!
//! Each formula is written once, against [`sike_fp::Field`]. Costs are given in multiplications
//! (M) and squarings (S). Only functions with `vartime` in their names branch on field values.
//!
//! ```
//! use sike_curve::{Curve, Point};
//! use sike_fp::{Fp2, Portable, primes::P434};
//!
//! let number = |n| Fp2::<P434>::from_u64(Portable, n, 0);
//! let curve = Curve::new(number(6));
//! assert_eq!(curve.j_invariant().to_affine(), number(287_496));
//!
//! // The points with x = 1 have order 4.
//! assert_eq!(curve.double(&Point::from_affine(number(1))).to_affine(), number(0));
//! ```
#![no_std]
#![forbid(unsafe_code)]

mod basis;
#[doc(hidden)]
pub mod batch;
mod chain;
mod comb;
mod curve;
mod edwards;
mod escort;
mod isogeny;
mod ladder;
mod lanes;
mod point;
#[rustfmt::skip]
mod prices;
mod replay;
mod strategy;
mod traversal;
mod walk;

pub use basis::{Basis, BasisError};
pub use comb::Comb;
pub use curve::{Curve, SmallCurve};
pub use edwards::{Addend, EdwardsPoint};
pub use isogeny::{Isogeny, Isogeny2, Isogeny3, Isogeny4};
pub use ladder::{ladder, ladder_step};
pub use point::Point;
pub use strategy::{StepCosts, Strategy};
#[doc(hidden)]
pub use traversal::{Next, Traversal};
pub use walk::{Torsion, Walk};
