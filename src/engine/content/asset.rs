//! RON content that is built into the binary.

use std::marker::PhantomData;

use ron::error::SpannedResult;
use serde::de::{DeserializeOwned, DeserializeSeed};

pub use super::plain_words::{fault_in, in_plain_words, stops_short};
use super::relay::Relayed;

/// The dialect of saves and assets: no `Some(..)`, and no doubled brackets around a variant's data.
pub fn dialect() -> ron::Options {
    use ron::extensions::Extensions;
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

/// Use this and not `dialect().from_str`, which compiles the reader again for each type within.
pub fn read<T: DeserializeOwned>(text: &str) -> SpannedResult<T> {
    read_with(text, PhantomData)
}

pub fn read_with<'de, S: DeserializeSeed<'de>>(text: &'de str, seed: S) -> SpannedResult<S::Value> {
    dialect().from_str_seed(text, Relayed(seed))
}

/// Not generic, so that the writer is compiled once and not for each type.
pub fn written(value: &dyn erased_serde::Serialize) -> ron::Result<String> {
    dialect().to_string(value)
}

/// Reads an `include_str!` asset.
#[expect(clippy::panic, reason = "no input reaches this, and the tests load every asset")]
pub fn built_in<T: DeserializeOwned>(text: &'static str) -> T {
    read(text).unwrap_or_else(|fault| panic!("a built-in asset is invalid: {fault}"))
}

/// Reads a file of `assets/` whose figures are tuned by trial. The tests and the benchmarks read it as
/// they run, so that a change needs no build.
macro_rules! tuned {
    ($file:literal) => {{
        #[cfg(any(test, feature = "bench"))]
        let text = $crate::engine::asset::in_the_checkout($file);
        #[cfg(not(any(test, feature = "bench")))]
        let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $file));
        $crate::engine::asset::built_in(text)
    }};
}
pub(crate) use tuned;

#[cfg(any(test, feature = "bench"))]
#[expect(clippy::panic, reason = "only the tests and the benchmarks have this")]
pub fn in_the_checkout(file: &str) -> &'static str {
    let root = std::env::var("CARGO_MANIFEST_DIR").unwrap_or_else(|_| env!("CARGO_MANIFEST_DIR").to_owned());
    let text = std::fs::read_to_string(format!("{root}/assets/{file}"));
    text.unwrap_or_else(|fault| panic!("assets/{file}: {fault}")).leak()
}
