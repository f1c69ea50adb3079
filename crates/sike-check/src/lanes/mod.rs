//! The lanes of a back end with vectors: its kernels on digits, and its elements.
//!
//! Only the calls are generic. What their results must be is compiled once.

mod digits;
mod elements;
mod kernels;
mod patterns;

pub(crate) use elements::check_elements;
pub(crate) use kernels::check_form;
