//! Packed types, as SystemVerilog has them: what a format is described with.

pub(crate) struct Type {
    /// Empty for a vector that needs no `typedef`.
    pub(super) name: &'static str,
    pub(super) comment: &'static str,
    pub(super) shape: Shape,
}

pub(super) enum Shape {
    Bits(usize),
    Enumeration(usize, &'static [Variant]),
    /// The first field is the highest.
    Structure(&'static [Field]),
    /// The first element is the lowest.
    Array(&'static Type, usize),
}

pub(super) type Field = (&'static str, Type);

pub(super) struct Variant {
    /// As in Rust.
    pub(super) name: &'static str,
    pub(super) comment: &'static str,
    pub(super) value: usize,
}

impl Variant {
    /// `ReadByte` becomes `READ_BYTE`.
    pub(super) fn constant_name(&self) -> String {
        let mut name = String::new();
        for letter in self.name.chars() {
            if letter.is_uppercase() && !name.is_empty() {
                name.push('_');
            }
            name.push(letter.to_ascii_uppercase());
        }
        name
    }
}

/// Declares a Rust enum, and its packed type as the constant `TYPE`.
macro_rules! enumeration {
    (
        #[doc = $comment:literal]
        $enum:ident as $name:literal in $bits:literal bits {
            $($(#[doc = $remark:literal])? $variant:ident $(= $value:literal)?,)+
        }
    ) => {
        #[doc = $comment]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $enum {
            $($(#[doc = $remark])? $variant $(= $value)?,)+
        }

        impl $enum {
            pub(super) const TYPE: Type = Type::new($name, $comment, Shape::Enumeration($bits, &[$(
                super::types::Variant {
                    name: stringify!($variant),
                    comment: concat!($($remark)?),
                    value: Self::$variant as usize,
                },
            )+]));
        }
    };
}
pub(super) use enumeration;

pub(super) const fn bits(count: usize) -> Type {
    Type::new("", "", Shape::Bits(count))
}

pub(super) const fn array(element: &'static Type, length: usize) -> Type {
    Type::new("", "", Shape::Array(element, length))
}

impl Type {
    pub(super) const fn new(name: &'static str, comment: &'static str, shape: Shape) -> Self {
        Self { name, comment, shape }
    }

    pub(crate) fn width(&self) -> usize {
        match self.shape {
            Shape::Bits(count) | Shape::Enumeration(count, _) => count,
            Shape::Structure(fields) => fields.iter().map(|(_, field)| field.width()).sum(),
            Shape::Array(element, length) => length * element.width(),
        }
    }

    /// The name, the position of the lowest bit and the width of each field.
    pub(super) fn fields(&self) -> Vec<(&'static str, usize, usize)> {
        let Shape::Structure(fields) = self.shape else { panic!("{} has no fields", self.name) };
        let mut position = self.width();
        let place = |(name, field): &Field| {
            position -= field.width();
            (*name, position, field.width())
        };
        fields.iter().map(place).collect()
    }

    /// Joins one value for each field. They are named, so that the formats can be reordered.
    pub(crate) fn pack(&self, values: &[(&str, u64)]) -> u64 {
        let fields = self.fields();
        assert_eq!(values.len(), fields.len(), "{} needs a value for each field", self.name);
        fields.into_iter().fold(0, |word, (name, position, width)| {
            let value = values.iter().find(|value| value.0 == name);
            let &(_, value) = value.unwrap_or_else(|| panic!("{} needs a {name}", self.name));
            word | fitting(name, value, width) << position
        })
    }

    /// Joins the first elements of an array. The others are zero.
    pub(crate) fn pack_elements(&self, values: impl Iterator<Item = u64>) -> u64 {
        let Shape::Array(element, length) = self.shape else { panic!("{} is no array", self.name) };
        values.enumerate().fold(0, |word, (index, value)| {
            assert!(index < length, "an array has only {length} elements");
            word | fitting(element.name, value, element.width()) << (index * element.width())
        })
    }
}

fn fitting(name: &str, value: u64, width: usize) -> u64 {
    assert!(value >> width == 0, "the {name} {value} does not fit in {width} bits");
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAIR: Type = Type::new("", "", Shape::Structure(&[("high", bits(3)), ("low", bits(4))]));

    #[test]
    fn the_first_field_is_highest_and_the_first_element_lowest() {
        assert_eq!(PAIR.pack(&[("low", 0xf), ("high", 5)]), 0x5f);
        assert_eq!(array(&PAIR, 3).pack_elements([1, 2].into_iter()), 2 << 7 | 1);
    }

    #[test]
    #[should_panic(expected = "the low 16 does not fit in 4 bits")]
    fn a_value_never_spills_into_the_next_field() {
        PAIR.pack(&[("high", 0), ("low", 16)]);
    }

    #[test]
    #[should_panic(expected = "needs a low")]
    fn a_misnamed_field_is_refused() {
        PAIR.pack(&[("high", 0), ("lower", 1)]);
    }
}
