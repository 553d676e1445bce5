//! Values as people type and read them.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};
use smol_str::{SmolStr, ToSmolStr};

use super::Holds;
use crate::dice::{Dice, NotationError, Seed};
use crate::engine::{Name, Spread, Who};

/// How a typed amount may come out, if it is not a plain number.
pub type SpreadOf = fn(&str) -> Option<Spread>;

pub trait Value: Sized {
    const HOLDS: Holds = Holds::Value;
    /// What a flag that is not given stands for.
    const LEFT_OUT: Option<Self> = None;
    /// For an amount that may be dice.
    const SPREAD: Option<SpreadOf> = None;

    /// The error completes a sentence that begins with the value's name: "must be 1 to 5, not 9".
    fn read(word: &str) -> Result<Self, String>;

    fn show(&self) -> String;

    /// Every value, when they are few enough to offer as a choice.
    fn options() -> Vec<String> {
        Vec::new()
    }

    /// What may be typed, when there are no options to list.
    fn hint() -> String {
        String::new()
    }

    /// For a list with commas: what it may hold, where that is known.
    fn members() -> Option<Vec<String>> {
        None
    }

    fn reading(&self) -> Reading {
        Reading::Words(self.show())
    }
}

/// A field's value, as `get` prints it and an export types it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Reading {
    Nothing,
    Flag(bool),
    Number(i64),
    Words(String),
    Person(#[serde(serialize_with = "by_name")] Who),
}

fn by_name<S: Serializer>(who: &Who, out: S) -> Result<S::Ok, S::Error> {
    who.name.serialize(out)
}

impl fmt::Display for Reading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => out.pad("none"),
            Self::Flag(flag) => out.pad(&flag.show()),
            Self::Number(number) => number.fmt(out),
            Self::Words(words) => out.pad(words),
            Self::Person(who) => who.fmt(out),
        }
    }
}

/// What a field can show.
pub trait Shown {
    fn shown(&self) -> Reading;
}

impl<T: Value> Shown for T {
    fn shown(&self) -> Reading {
        self.reading()
    }
}

impl<T: Shown> Shown for Option<T> {
    fn shown(&self) -> Reading {
        self.as_ref().map_or(Reading::Nothing, T::shown)
    }
}

impl Shown for Who {
    fn shown(&self) -> Reading {
        Reading::Person(self.clone())
    }
}

impl Shown for i32 {
    fn shown(&self) -> Reading {
        Reading::Number((*self).into())
    }
}

impl Shown for usize {
    fn shown(&self) -> Reading {
        Reading::Number(i64::try_from(*self).unwrap_or(i64::MAX))
    }
}

impl Shown for String {
    fn shown(&self) -> Reading {
        Reading::Words(self.clone())
    }
}

impl Shown for &str {
    fn shown(&self) -> Reading {
        Reading::Words((*self).to_owned())
    }
}

/// What a field can be set to: a value, or for an optional one also `none`.
pub trait Settable: Shown + Sized {
    fn set_from(word: &str) -> Result<Self, String>;

    fn choices() -> Vec<String>;

    fn takes() -> String;
}

impl<T: Value> Settable for T {
    fn set_from(word: &str) -> Result<Self, String> {
        T::read(word)
    }

    fn choices() -> Vec<String> {
        T::options()
    }

    fn takes() -> String {
        T::hint()
    }
}

impl<T: Value> Settable for Option<T> {
    fn set_from(word: &str) -> Result<Self, String> {
        if word.eq_ignore_ascii_case("none") { Ok(None) } else { T::read(word).map(Some) }
    }

    fn choices() -> Vec<String> {
        let mut options = T::options();
        options.extend((!options.is_empty()).then(|| Reading::Nothing.to_string()));
        options
    }

    fn takes() -> String {
        T::hint()
    }
}

/// Declares text that is kept just as it was typed.
macro_rules! as_typed {
    ($($(#[$meta:meta])* $name:ident holds $holds:ident;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name(SmolStr);

        impl $name {
            pub fn new(text: impl fmt::Display) -> Self {
                Self(text.to_smolstr())
            }
        }

        impl std::ops::Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.pad(&self.0)
            }
        }

        impl Value for $name {
            const HOLDS: Holds = Holds::$holds;

            fn read(word: &str) -> Result<Self, String> {
                Ok(Self::new(word))
            }

            fn show(&self) -> String {
                self.0.to_string()
            }
        }
    )*};
}

as_typed! {
    /// What only the rule can look up, since it depends on the other values: an item in someone's
    /// hands, a spell that they know, a field's new value. It may be just the beginning of a name.
    Sought holds Value;
    FilePath holds Path;
    CommandLine holds Line;
}

impl From<&Name> for Sought {
    fn from(name: &Name) -> Self {
        Self(name.as_str().into())
    }
}

pub fn number_in(word: &str, range: &RangeInclusive<i32>) -> Result<i32, String> {
    let (low, high) = (range.start(), range.end());
    match word.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        Ok(_) => Err(format!("must be {low} to {high}, not {word}")),
        Err(_) => Err(format!("must be a whole number from {low} to {high}, not \"{word}\"")),
    }
}

/// The option that a word names, in full or by a beginning that only one has.
pub fn one_of<T: Value + Copy>(word: &str, all: &[T]) -> Result<T, String> {
    Ok(all[place_among(word, &each_shown(all))?])
}

fn place_among(word: &str, options: &[String]) -> Result<usize, String> {
    match crate::engine::text::matching(word, options.iter().zip(0..)).as_slice() {
        [(_, place)] => Ok(*place),
        _ => Err(format!("must be {}, not \"{word}\"", crate::engine::text::either(options))),
    }
}

/// A loop, since `collect` would be a dozen more functions for each type.
pub fn each_shown<T: Value>(all: &[T]) -> Vec<String> {
    let mut shown = Vec::with_capacity(all.len());
    for one in all {
        shown.push(one.show());
    }
    shown
}

/// A difficulty, typed as a number or as a word of the game's ladder.
pub fn rung(word: &str, ladder: &[(Name, i32)], most: i32) -> Result<i32, String> {
    match crate::engine::text::matching(word, ladder.iter().map(|(name, number)| (name, *number))).as_slice()
    {
        [(_, number)] => Ok(*number),
        _ => number_in(word, &(0..=most)).map_err(|_| {
            let names = crate::engine::text::either(ladder.iter().map(|(name, _)| name));
            format!("must be 0 to {most}, or {names}, not \"{word}\"")
        }),
    }
}

impl Value for bool {
    const LEFT_OUT: Option<Self> = Some(false);

    fn read(word: &str) -> Result<Self, String> {
        match word.to_lowercase().as_str() {
            "yes" | "y" | "on" | "true" => Ok(true),
            "no" | "n" | "off" | "false" => Ok(false),
            _ => Err(format!("must be yes or no, not \"{word}\"")),
        }
    }

    fn show(&self) -> String {
        if *self { "yes" } else { "no" }.to_owned()
    }

    fn options() -> Vec<String> {
        vec![true.show(), false.show()]
    }

    fn reading(&self) -> Reading {
        Reading::Flag(*self)
    }
}

impl Value for Dice {
    fn read(word: &str) -> Result<Self, String> {
        word.parse()
            .map_err(|error: NotationError| format!("must be dice such as 2d6+1: {}", error.message()))
    }

    fn show(&self) -> String {
        self.to_string()
    }

    fn hint() -> String {
        "dice such as 2d6+1".to_owned()
    }
}

impl Value for Seed {
    fn read(word: &str) -> Result<Self, String> {
        word.parse().map(Self).map_err(|_| format!("must be a whole number, from 0 to {}", u64::MAX))
    }

    fn show(&self) -> String {
        self.0.to_string()
    }
}

/// Declares an enum whose variants are typed and shown as kebab-case words.
macro_rules! words {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
        #[strum(serialize_all = "kebab-case")]
        $(#[$meta])*
        pub enum $name { $($(#[$variant_meta])* $variant),* }

        impl strum::VariantArray for $name {
            const VARIANTS: &'static [Self] = &[$(Self::$variant),*];
        }

        const _: () = {
            const NAMES: &[&str] = &[$(stringify!($variant)),*];

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                    out.serialize_unit_variant(stringify!($name), *self as u32, NAMES[*self as usize])
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                    use $crate::engine::variants::{Bare, read};
                    let Bare(index) = read(input, stringify!($name), NAMES)?;
                    Ok(<Self as strum::VariantArray>::VARIANTS[index])
                }
            }
        };

        impl $crate::engine::record::Whole for $name {}

        impl $crate::engine::Value for $name {
            fn read(word: &str) -> Result<Self, String> {
                $crate::engine::value::one_of(word, <Self as strum::VariantArray>::VARIANTS)
            }

            fn show(&self) -> String {
                self.to_string()
            }

            fn options() -> Vec<String> {
                $crate::engine::value::each_shown(<Self as strum::VariantArray>::VARIANTS)
            }
        }
    };
}
pub(crate) use words;
