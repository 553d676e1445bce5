//! Values as people type and read them.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::dice::{Dice, NotationError};
use crate::engine::Name;

pub trait Value: Sized {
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
    crate::engine::text::matching(word, all.iter().map(|option| (option.show(), *option)))
        .into_iter()
        .exactly_one()
        .map(|(_, option)| option)
        .map_err(|_| {
            format!("must be {}, not \"{word}\"", crate::engine::text::either(all.iter().map(T::show)))
        })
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
}

/// `none` stands for no value.
impl<T: Value> Value for Option<T> {
    fn read(word: &str) -> Result<Self, String> {
        if word.eq_ignore_ascii_case("none") { Ok(None) } else { T::read(word).map(Some) }
    }

    fn show(&self) -> String {
        self.as_ref().map_or_else(|| "none".to_owned(), T::show)
    }

    fn options() -> Vec<String> {
        let mut options = T::options();
        options.extend((!options.is_empty()).then(|| Self::None.show()));
        options
    }

    fn hint() -> String {
        T::hint()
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

/// Declares an enum whose variants are typed and shown as kebab-case words.
macro_rules! words {
    ($(#[$meta:meta])* pub enum $name:ident { $($variants:tt)* }) => {
        #[derive(
            Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash,
            serde::Serialize, serde::Deserialize, strum::Display, strum::VariantArray,
        )]
        #[strum(serialize_all = "kebab-case")]
        $(#[$meta])*
        pub enum $name { $($variants)* }

        impl $crate::engine::record::Whole for $name {}

        impl $crate::engine::Value for $name {
            fn read(word: &str) -> Result<Self, String> {
                $crate::engine::value::one_of(word, <Self as strum::VariantArray>::VARIANTS)
            }

            fn show(&self) -> String {
                self.to_string()
            }

            fn options() -> Vec<String> {
                <Self as strum::VariantArray>::VARIANTS.iter().map(Self::to_string).collect()
            }
        }
    };
}
pub(crate) use words;
