//! The Rust module around a prime's lane kernels, and its assembly files.

use super::kernels::{Form, Kernel};
use super::program::{CONSTANTS, FRAME, OPERANDS, RESULTS};
use super::{Lanes, Multiplier, Routine};
use crate::layout::{comment, lay_out};
use crate::render::GENERATED;
use num_bigint::BigUint;

impl Form {
    fn name(self) -> &'static str {
        if self == Self::Single { "Single" } else { "Batch" }
    }
}

impl Routine {
    fn name(&self) -> String {
        let kernel = format!("{:?}", self.kernel).replace(['(', ')'], "");
        format!("{}_{kernel}", self.form.name()).to_lowercase()
    }
}

impl Lanes {
    /// The digits and their number, for people.
    pub fn describe(&self) -> String {
        format!("{} digits of {} bits", self.shape.digits, self.shape.bits)
    }

    /// The name and text of each file of the module, for a back end with this token in the parent
    /// module. `sike_asm` is the path of that crate.
    pub fn files(&self, token: &str, sike_asm: &str) -> Vec<(String, String)> {
        let mut files = Vec::new();
        let mut source = self.preamble(token, sike_asm);
        for form in [Form::Single, Form::Batch] {
            source += &self.form(form, token);
        }
        for routine in &self.routines {
            source += &self.wrapper(routine);
            let operands = OPERANDS[..routine.kernel.operands()].join(", ");
            let pointers = format!("{RESULTS} to the results, and {operands} to the operands");
            files.push(self.assembly(&routine.name(), &pointers, &routine.lines, "vzeroupper"));
        }
        for (name, lines, _) in &self.subroutines {
            source += &format!(
                "
// SAFETY: only the kernels above call this, with its pointers, and they keep no vector across it.
#[unsafe(naked)]
unsafe extern \"C\" fn {name}() {{
    core::arch::naked_asm!(include_str!(\"{name}.s\"))
}}
"
            );
            let pointers = "r10 and those after it to the operands, and the next to the result";
            files.push(self.assembly(name, pointers, lines, "ret"));
        }
        files.push(("mod.rs".to_owned(), source));
        files
    }

    fn assembly(
        &self,
        name: &str,
        pointers: &str,
        lines: &[String],
        last: &str,
    ) -> (String, String) {
        let radix = self.shape.bits * self.shape.quotient_digits;
        let header = [
            format!("{name}: p = {}, in {}, and R = 2^{radix}.", self.modulus, self.describe()),
            format!("Pointers: {pointers}."),
            format!("{CONSTANTS} points to the constants, and {FRAME} into the scratch memory."),
        ];
        let header: String = header.iter().map(|line| comment(line) + "\n").collect();
        (format!("{name}.s"), format!("{GENERATED}\n{header}\n{}    {last}\n", lay_out(lines)))
    }

    fn preamble(&self, token: &str, sike_asm: &str) -> String {
        let (prime, limbs) = (self.modulus.prime(), self.modulus.limbs());
        let power = |exponent: usize| {
            let mut words = ((BigUint::from(1u8) << exponent) % &prime).to_u64_digits();
            words.resize(limbs, 0);
            hexadecimal(&words, 8)
        };
        let radix = self.shape.bits * self.shape.quotient_digits;
        let (digit, eighths) = (self.reduced.digit, self.shape.method().reduced_eighths());
        format!(
            "{GENERATED}
//! Lane kernels for the {}-bit prime, on {}.

use super::{token};
use {sike_asm}::lanes::{{Constants, Form, Radix}};
use core::{{arch::asm, mem::MaybeUninit}};

const RADIX: Radix = Radix {{
    digits: {},
    bits: {},
    is_floating: {},
    reduced_digit: [{}, {}],
    reduced_eighths: [{}, {}],
    to_digits: &[
{}    ],
    to_limbs: &[
{}    ],
}};

static CONSTANTS: Constants<{}, {}> = Constants::new([
{}]);

#[repr(C, align(64))]
struct Scratch<const BYTES: usize>([u8; BYTES]);
",
            self.modulus.bits(),
            self.describe(),
            self.shape.digits,
            self.shape.bits,
            self.shape.multiplier == Multiplier::Doubles,
            digit.low,
            digit.high,
            eighths.low,
            eighths.high,
            power(radix),
            power(128 * limbs - radix),
            self.constants.len(),
            self.vectors.constant_bytes() / 8,
            hexadecimal(&self.constants, 4),
        )
    }

    fn form(&self, form: Form, token: &str) -> String {
        let (name, digits, prefix) = (form.name(), self.shape.digits, form.name().to_lowercase());
        let lanes = if form == Form::Single { 1 } else { self.vectors.bytes() / 8 };
        let (summary, alignment, position) = match form {
            Form::Single => ("one element", 16, "2 * digit + part + lane".to_owned()),
            Form::Batch => {
                let position = format!("({digits} * part + digit) * {lanes} + lane");
                ("an element in each lane", self.vectors.bytes(), position)
            }
        };
        let mut methods = String::new();
        if self.shape.multiplier == Multiplier::Doubles {
            methods += "
    #[inline(always)]
    fn prepared<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.with_default_rounding(work)
    }
";
        }
        for (method, operands) in
            [("enter", "a"), ("leave", "a"), ("add", "a, b"), ("sub", "a, b"), ("fold", "a")]
        {
            let parameters = operands.replace(',', ": &Self::Words,") + ": &Self::Words";
            methods += &format!(
                "
    #[inline(always)]
    fn {method}(self, {parameters}) -> Self::Words {{
        {prefix}_{method}(self, {operands})
    }}
"
            );
        }
        // The results of a batch's two calls would be copied, unless the caller sees only one.
        let inline = if form == Form::Single { "always" } else { "never" };
        for (method, factor) in [("mul", "[&Self::Words; 2]"), ("square", "&Self::Words")] {
            let call = match form {
                Form::Single => {
                    let arm = |count: usize| {
                        format!(
                            "                {count} => single_{method}{count}(self, factors, results),\n"
                        )
                    };
                    let arms = [1, 2, 4].map(arm).concat();
                    format!(
                        "match factors.len() {{\n{arms}                _ => unreachable!(\"there are one, two or four\"),\n            }}"
                    )
                }
                Form::Batch => format!(
                    "for (index, one) in factors.iter().enumerate() {{
                batch_{method}1(self, core::slice::from_ref(one), results.add(index));
            }}"
                ),
            };
            methods += &format!(
                "
    #[inline({inline})]
    unsafe fn {method}(self, factors: &[{factor}], results: *mut Self::Words) {{
        // SAFETY: the caller has room for as many results as there are factors.
        unsafe {{
            {call}
        }}
    }}
"
            );
        }
        format!(
            "
/// The form with {summary}.
#[derive(Clone, Copy, Debug)]
pub struct {name}(pub {token});

/// The digits of [`{name}`].
#[derive(Clone, Copy)]
#[repr(C, align({alignment}))]
pub struct {name}Words([u64; {words}]);

// SAFETY: the words have no padding, and each kernel writes all of its results.
unsafe impl Form for {name} {{
    type Words = {name}Words;
    const LANES: usize = {lanes};
    const RADIX: Radix = RADIX;
    const HAS_QUADS: bool = {has_quads};

    #[inline(always)]
    fn position(lane: usize, part: usize, digit: usize) -> usize {{
        {position}
    }}
{methods}}}
",
            words = 2 * digits * lanes,
            has_quads = form == Form::Single,
        )
    }

    fn wrapper(&self, routine: &Routine) -> String {
        let (name, form, count) = (routine.name(), routine.form.name(), routine.kernel.operands());
        let calls = |subroutine: &str| routine.lines.contains(&format!("call {{{subroutine}}}"));
        let called = Vec::from_iter(self.subroutines.iter().filter(|(name, ..)| calls(name)));
        let below = called.iter().map(|(.., bytes)| *bytes).max().unwrap_or(0);
        let pointer = |index: usize| match routine.kernel {
            Kernel::Mul(_) => format!("factors[{}][{}]", index / 2, index % 2),
            Kernel::Square(_) => format!("factors[{index}]"),
            _ => ["a", "b"][index].to_owned(),
        };
        let mut operands = Vec::from_iter(
            (0..count)
                .map(|index| format!("inout(\"{}\") {} => _", OPERANDS[index], pointer(index))),
        );
        operands.push(format!("in(\"{CONSTANTS}\") &CONSTANTS"));
        let mut scratch = String::new();
        if below + routine.frame_bytes > 0 {
            let bytes = below + routine.frame_bytes;
            scratch = format!("let mut scratch = MaybeUninit::<Scratch<{bytes}>>::uninit();\n    ");
            operands.push(format!("in(\"{FRAME}\") scratch.as_mut_ptr().byte_add({below})"));
        }
        if called.is_empty() {
            operands.push("options(raw)".to_owned());
        } else {
            operands.extend(
                OPERANDS[count.max(6)..].iter().map(|register| format!("out(\"{register}\") _")),
            );
            operands.extend(called.iter().map(|(name, ..)| format!("{name} = sym {name}")));
        }
        let block = |results: &str, end: &str| {
            format!(
                "{scratch}// SAFETY: the token proves that the CPU has these instructions. They read only their operands and
    // the constants, and write the results and the scratch memory.
    unsafe {{
        asm!(
            include_str!(\"{name}.s\"),
            in(\"{RESULTS}\") {results},
            {},
            clobber_abi(\"sysv64\"),
        );{end}
    }}",
                operands.join(",\n            ")
            )
        };
        let words = format!("{form}Words");
        let function = match routine.kernel {
            Kernel::Mul(_) | Kernel::Square(_) => {
                let is_square = matches!(routine.kernel, Kernel::Square(_));
                let factor = if is_square { format!("&{words}") } else { format!("[&{words}; 2]") };
                format!(
                    "unsafe fn {name}(_: {form}, factors: &[{factor}], results: *mut {words}) {{\n    {}",
                    block("results", "")
                )
            }
            _ => {
                let parameters =
                    Vec::from_iter((0..count).map(|index| format!("{}: &{words}", pointer(index))));
                format!(
                    "fn {name}(_: {form}, {}) -> {words} {{\n    let mut result = MaybeUninit::<{words}>::uninit();\n    {}",
                    parameters.join(", "),
                    block("result.as_mut_ptr()", "\n        result.assume_init()")
                )
            }
        };
        format!("\n#[inline(never)]\n{function}\n}}\n")
    }
}

/// Lines of words with this indentation.
fn hexadecimal(words: &[u64], indentation: usize) -> String {
    let line = |words: &[u64]| {
        let words = Vec::from_iter(words.iter().map(|word| format!("{word:#018x},")));
        format!("{:indentation$}{}\n", "", words.join(" "))
    };
    words.chunks(4).map(line).collect()
}
