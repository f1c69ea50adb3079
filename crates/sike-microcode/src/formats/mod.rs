//! The one definition of the instruction formats, and its translations.

pub(crate) mod isa;
pub(crate) mod rocc;
mod rust;
mod types;
mod verilog;

pub use rust::firmware_formats;
pub use verilog::verilog_package;
