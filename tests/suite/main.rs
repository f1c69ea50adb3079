//! Tests across the crates. They share one binary, so that each set is compiled once.

mod affine;
mod answers;
mod backends;
mod counts;
mod curve;
mod ecosystem;
mod field;
mod keys;
mod schemes;
mod strategy;
mod support;
