//! Tests across the crates. They share one binary, so that each set is compiled once.

mod answers;
mod backends;
mod field;
#[cfg_attr(feature = "back-end-tests-only", expect(dead_code, reason = "the rest need more of it"))]
mod support;

#[cfg(not(feature = "back-end-tests-only"))]
mod affine;
#[cfg(not(feature = "back-end-tests-only"))]
mod bad_input;
#[cfg(not(feature = "back-end-tests-only"))]
mod batches;
#[cfg(not(feature = "back-end-tests-only"))]
mod bounds;
#[cfg(not(feature = "back-end-tests-only"))]
mod comparisons;
#[cfg(not(feature = "back-end-tests-only"))]
mod compressed;
#[cfg(not(feature = "back-end-tests-only"))]
mod compressed_sidh;
#[cfg(not(feature = "back-end-tests-only"))]
mod compression;
#[cfg(not(feature = "back-end-tests-only"))]
mod containers;
#[cfg(not(feature = "back-end-tests-only"))]
mod counts;
#[cfg(not(feature = "back-end-tests-only"))]
mod curve;
#[cfg(not(feature = "back-end-tests-only"))]
mod ecosystem;
#[cfg(not(feature = "back-end-tests-only"))]
mod keys;
#[cfg(not(feature = "back-end-tests-only"))]
mod lanes;
#[cfg(not(feature = "back-end-tests-only"))]
mod memory;
#[cfg(not(feature = "back-end-tests-only"))]
mod rounding;
#[cfg(not(feature = "back-end-tests-only"))]
mod schemes;
#[cfg(not(feature = "back-end-tests-only"))]
mod secrets;
#[cfg(not(feature = "back-end-tests-only"))]
mod strategy;
