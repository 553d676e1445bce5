//! Splitting a line into words.

use crate::engine::{Done, refuse};

/// Word processors curl quotes, and people paste from them.
fn is_quote(letter: char) -> bool {
    matches!(letter, '"' | '“' | '”')
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    /// A word that opens with a quote is always a value, never a flag or a keyword.
    pub quoted: bool,
}

/// Reads lazily, so that the rest of a line can be taken as typed.
#[derive(Clone, Copy, Debug)]
pub struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        Self(line.trim())
    }

    pub fn rest(self) -> &'a str {
        self.0
    }

    /// Within quotes, a doubled quote stands for itself.
    pub fn take(&mut self) -> Done<Option<Word>> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let mut word = Word { text: String::new(), quoted: self.0.starts_with(is_quote) };
        let mut open = false;
        let mut letters = self.0.chars();
        while let Some(letter) = letters.next() {
            match letter {
                _ if is_quote(letter) && open && letters.as_str().starts_with(letter) => {
                    word.text.extend(letters.next());
                }
                _ if is_quote(letter) => open = !open,
                _ if letter.is_whitespace() && !open => break,
                _ => word.text.push(letter),
            }
        }
        if open {
            refuse!("A quote is opened and never closed: {}", self.0);
        }
        self.0 = letters.as_str().trim_start();
        Ok(Some(word))
    }
}

/// A value written so that it reads back as one word.
pub fn quoted(value: impl ToString) -> String {
    let value = value.to_string();
    let special =
        |letter: char| letter.is_whitespace() || is_quote(letter) || matches!(letter, '=' | '@' | '#');
    if value.is_empty() || value.contains(special) { in_quotes(&value) } else { value }
}

pub(super) fn in_quotes(value: &str) -> String {
    let doubled =
        value.chars().flat_map(|letter| std::iter::repeat_n(letter, 1 + usize::from(is_quote(letter))));
    format!("\"{}\"", doubled.collect::<String>())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn split(line: &str) -> Vec<String> {
        let mut words = Words::new(line);
        std::iter::from_fn(|| words.take().unwrap().map(|word| word.text)).collect()
    }

    #[test]
    fn quotes_group_and_apostrophes_do_not() {
        assert_eq!(split("add  Shura'Dul “Old Tom” by=\"A B\""), ["add", "Shura'Dul", "Old Tom", "by=A B"]);
        assert!(Words::new("\"open").take().unwrap_err().to_string().contains("never closed"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn a_quoted_value_reads_back(value in "[a \"“”=@#'é]{0,8}") {
            prop_assert_eq!(split(&quoted(&value)), [value]);
        }
    }
}
