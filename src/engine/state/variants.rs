//! Reading the enums that `words!` and `recorded!` declare. There are so many that serde's derive,
//! which writes two visitors for each, adds seconds to the build.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, VariantAccess, Visitor};

type Names = &'static [&'static str];

/// What the variants of an enum hold.
pub trait Variants: Sized {
    /// `index` is that of one of the names given to [`read`].
    fn holding<'de, A: VariantAccess<'de>>(index: usize, data: A) -> Result<Self, A::Error>;
}

/// Which variant it is, of an enum whose variants hold nothing.
pub struct Bare(pub usize);

impl Variants for Bare {
    fn holding<'de, A: VariantAccess<'de>>(index: usize, data: A) -> Result<Self, A::Error> {
        data.unit_variant().map(|()| Self(index))
    }
}

pub fn read<'de, T: Variants, D: Deserializer<'de>>(
    input: D,
    name: &'static str,
    variants: Names,
) -> Result<T, D::Error> {
    input.deserialize_enum(name, variants, Enum(name, variants, PhantomData))
}

struct Enum<T>(&'static str, Names, PhantomData<T>);

impl<'de, T: Variants> Visitor<'de> for Enum<T> {
    type Value = T;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "enum {}", self.0)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<T, A::Error> {
        let (index, data) = data.variant_seed(Among(self.1))?;
        T::holding(index, data)
    }
}

struct Among(Names);

impl<'de> DeserializeSeed<'de> for Among {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<usize, D::Error> {
        input.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Among {
    type Value = usize;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("variant identifier")
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<usize, E> {
        self.0.iter().position(|name| **name == *word).ok_or_else(|| E::unknown_variant(word, self.0))
    }
}
