//! Tests across the crates. They share one binary, so that each set is compiled once.

mod affine;
mod answers;
mod backends;
mod bad_input;
mod bounds;
mod comparisons;
mod compressed;
mod compression;
mod counts;
mod curve;
mod ecosystem;
mod field;
mod keys;
mod memory;
mod schemes;
mod secrets;
mod strategy;
mod support;
