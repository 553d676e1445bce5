//! Fuzzy search in lists.

use std::cmp::Reverse;

use itertools::Itertools;
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use crate::engine::Ordered;
use crate::engine::text::fold;

/// The starts of words that the games spell both ways: the British, and the American.
const SPELLINGS: [(&str, &str); 3] = [("defenc", "defens"), ("armou", "armo"), ("colou", "colo")];

/// Without the differences of case and of spelling.
pub fn alike(text: &str) -> String {
    let respelt = |text: String, (british, american): &(&str, &str)| match text.contains(british) {
        true => text.replace(british, american),
        false => text,
    };
    SPELLINGS.iter().fold(fold(text), respelt)
}

/// What to ask of a search that knows only one spelling. That which was typed comes first.
pub fn spellings(typed: &str) -> impl Iterator<Item = String> + use<> {
    let british =
        SPELLINGS.iter().fold(alike(typed), |text, (british, american)| text.replace(american, british));
    [fold(typed), alike(typed), british].into_iter().unique()
}

/// Whether each word that was typed begins one of a text's.
pub fn begins_words(typed: &str, text: &str) -> bool {
    let text = alike(text);
    let words = || text.split(|letter: char| !letter.is_alphanumeric());
    alike(typed).split([' ', '-']).all(|part| words().any(|word| word.starts_with(part)))
}

/// The items that match, best first. With nothing typed, all of them in their order.
pub fn search<T>(typed: &str, items: impl IntoIterator<Item = T>, text: impl Fn(&T) -> String) -> Vec<T> {
    let typed = alike(typed.trim());
    if typed.is_empty() {
        return items.into_iter().collect();
    }
    let pattern = Pattern::new(&typed, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
    let (mut matcher, mut letters) = (Matcher::new(Config::DEFAULT), Vec::new());
    let scored = items.into_iter().filter_map(|item| {
        let text = alike(&text(&item));
        let score = pattern.score(Utf32Str::new(&text, &mut letters), &mut matcher)?;
        let first_word = text.split(' ').next() == Some(&typed);
        Some((Reverse((text == typed, first_word, text.starts_with(&typed), score)), item))
    });
    scored.ordered_by(|(rank, _)| *rank).map(|(_, item)| item).collect()
}
