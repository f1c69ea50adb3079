//! The formats of the custom instructions as Rust, for the firmware.

use super::rocc;
use super::types::{Shape, Type};

/// A module for each type, for firmware/riscv/src/formats.rs to include.
pub fn firmware_formats() -> String {
    rocc::TYPES.iter().map(module).collect()
}

fn module(packed: &Type) -> String {
    let constants: Vec<String> = if let Shape::Enumeration(_, variants) = packed.shape {
        variants.iter().map(|v| format!("{}: u32 = {}", v.constant_name(), v.value)).collect()
    } else {
        let field = |(name, position, width): (&str, usize, usize)| {
            let value = format!("super::Field {{ position: {position}, width: {width} }}");
            format!("{}: super::Field = {value}", name.to_uppercase())
        };
        packed.fields().into_iter().map(field).collect()
    };
    let items: String =
        constants.iter().map(|constant| format!("    pub(crate) const {constant};\n")).collect();
    let name = packed.name.trim_end_matches("_t").trim_end_matches("_e");
    format!("pub(crate) mod {name} {{\n{items}}}\n")
}
