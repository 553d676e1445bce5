//! RON content that is built into the binary.

use serde::de::DeserializeOwned;

pub use super::plain_words::{fault_in, in_plain_words, stops_short};

/// The dialect of saves and assets: no `Some(..)`, and no doubled brackets around a variant's data.
pub fn dialect() -> ron::Options {
    use ron::extensions::Extensions;
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

/// Not generic, so that the writer is compiled once and not for each type.
pub fn written(value: &dyn erased_serde::Serialize) -> ron::Result<String> {
    dialect().to_string(value)
}

/// Reads an `include_str!` asset.
#[expect(clippy::panic, reason = "no input reaches this, and the tests load every asset")]
pub fn built_in<T: DeserializeOwned>(text: &'static str) -> T {
    dialect().from_str(text).unwrap_or_else(|fault| panic!("a built-in asset is invalid: {fault}"))
}
