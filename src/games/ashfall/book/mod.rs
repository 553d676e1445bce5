//! The entries of Ashfall's book, from `assets/ashfall-book/`, and the vocabulary that they are in.

pub mod activities;
pub mod character;
pub mod coverage;
pub mod creatures;
pub mod effect;
pub mod equipment;
pub mod sigils;

/// Reads a file of the book. Without the Cargo feature `ashfall-book`, it gives an empty value.
/// Call it in a `LazyLock`, so that only a campaign that needs the file parses it.
macro_rules! book_file {
    ($file:literal) => {{
        // The tests read it as they run, so that a change of data needs no build.
        #[cfg(all(feature = "ashfall-book", test))]
        let read = $crate::engine::asset::built_in(
            std::fs::read_to_string(concat!("assets/ashfall-book/", $file)).unwrap().leak(),
        );
        #[cfg(all(feature = "ashfall-book", not(test)))]
        let read = $crate::engine::asset::built_in(include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/assets/ashfall-book/",
            $file
        )));
        #[cfg(not(feature = "ashfall-book"))]
        let read = Default::default();
        read
    }};
}
pub(crate) use book_file;
