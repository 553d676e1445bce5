//! Fuzzy search in lists.

use std::cmp::Reverse;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use crate::engine::Ordered;
use crate::engine::text::fold;

/// The items that match, best first. With nothing typed, all of them in their order.
pub fn search<T>(typed: &str, items: impl IntoIterator<Item = T>, text: impl Fn(&T) -> String) -> Vec<T> {
    let typed = fold(typed.trim());
    if typed.is_empty() {
        return items.into_iter().collect();
    }
    let pattern = Pattern::new(&typed, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
    let (mut matcher, mut letters) = (Matcher::new(Config::DEFAULT), Vec::new());
    let scored = items.into_iter().filter_map(|item| {
        let text = fold(&text(&item));
        let score = pattern.score(Utf32Str::new(&text, &mut letters), &mut matcher)?;
        let first_word = text.split(' ').next() == Some(&typed);
        Some((Reverse((text == typed, first_word, text.starts_with(&typed), score)), item))
    });
    scored.ordered_by(|(rank, _)| *rank).map(|(_, item)| item).collect()
}
