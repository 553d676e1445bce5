use super::*;
use crate::engine::asset;

const MANUAL: &str = include_str!("../../../../../docs/ashfall-effects.md");

#[test]
fn the_manuals_examples_are_read_and_saved() {
    let examples: Vec<_> =
        MANUAL.lines().filter(|line| line.starts_with('[') && line.ends_with(']')).collect();
    assert!(examples.len() > 20);
    for example in examples {
        let effects: Vec<Effect> =
            asset::dialect().from_str(example).unwrap_or_else(|fault| panic!("{example}: {fault}"));
        let feature = Feature::new(&effects);
        assert_eq!(Feature::try_from(String::from(feature.clone())), Ok(feature));
    }
}

/// Every word of an enum, from the error that an unknown one gives.
fn words_of<T: serde::de::DeserializeOwned>() -> &'static [&'static str] {
    match asset::dialect().from_str::<T>("Unknown").err().map(|fault| fault.code) {
        Some(ron::Error::NoSuchEnumVariant { expected, .. }) => expected,
        other => panic!("{other:?}"),
    }
}

/// The words that no file of these folders has.
fn missing_from(folders: &[&str], text: &str) -> Vec<&'static str> {
    let files = folders
        .iter()
        .flat_map(|it| std::fs::read_dir(format!("{}/{it}", env!("CARGO_MANIFEST_DIR"))).unwrap());
    let text = files
        .filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok())
        .fold(text.to_owned(), |all, it| all + &it);
    let used: std::collections::HashSet<_> = text.split(|it: char| !it.is_alphanumeric()).collect();
    let all = [
        words_of::<Effect>(),
        words_of::<Step>(),
        words_of::<Test>(),
        words_of::<Moment>(),
        words_of::<Knack>(),
        words_of::<Lasts>(),
        words_of::<Per>(),
        words_of::<Area>(),
        words_of::<Whom>(),
        words_of::<Duty>(),
        words_of::<Pickable>(),
    ];
    all.concat().into_iter().filter(|word| !used.contains(word)).collect()
}

#[test]
fn every_word_is_in_the_manual_and_in_a_test() {
    assert_eq!(missing_from(&[], MANUAL), [""; 0]);
    assert_eq!(missing_from(&["src/games/ashfall/tests", "src/games/ashfall/tests/cases"], ""), [""; 0]);
}

#[cfg(feature = "ashfall-book")]
#[test]
fn the_book_uses_every_word() {
    assert_eq!(missing_from(&["assets/ashfall-book"], ""), [""; 0]);
}
