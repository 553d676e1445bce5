//! Finding words in many texts, quickly enough to follow typing. Case and accents are ignored.

use std::cell::RefCell;

use itertools::Itertools;
use memchr::memmem::Finder;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::engine::{Prose, Rich, Tone};

/// In lower case, without accents.
pub fn bare(text: &str) -> String {
    let lower = text.to_lowercase();
    if lower.is_ascii() {
        return lower;
    }
    let mut bare = String::with_capacity(lower.len());
    for word in lower.split_inclusive(' ') {
        if word.is_ascii() {
            bare += word;
            continue;
        }
        for letter in word.nfkd().filter(|letter| !is_combining_mark(*letter)) {
            // These do not come apart into a letter and a mark.
            match letter {
                'ø' => bare.push('o'),
                'ł' => bare.push('l'),
                'đ' | 'ð' => bare.push('d'),
                'ı' => bare.push('i'),
                'ς' => bare.push('σ'),
                '’' | '‘' => bare.push('\''),
                'ß' => bare += "ss",
                'æ' => bare += "ae",
                'œ' => bare += "oe",
                'þ' => bare += "th",
                _ => bare.push(letter),
            }
        }
    }
    bare
}

pub struct Item<T> {
    pub thing: T,
    pub title: String,
    pub text: Prose,
    bare_title: String,
    /// The title and the text.
    bare_whole: String,
}

impl<T> Item<T> {
    pub fn new(thing: T, title: String, text: Prose) -> Self {
        let bare_title = bare(&title);
        let bare_whole = [&bare_title, "\n", &bare(text.as_str())].concat();
        Self { thing, title, text, bare_title, bare_whole }
    }

    /// More words to find it by, which are not shown.
    pub fn also(mut self, words: &str) -> Self {
        self.bare_whole.extend(["\n", &bare(words)]);
        self
    }
}

pub struct Index<T> {
    items: Vec<Item<T>>,
    /// What was typed last, and what it found. More letters can only find fewer.
    last: RefCell<Option<(String, Vec<usize>)>>,
}

impl<T> Index<T> {
    pub fn new(items: Vec<Item<T>>) -> Self {
        Self { items, last: RefCell::default() }
    }

    pub fn get(&self, at: usize) -> Option<&Item<T>> {
        self.items.get(at)
    }

    /// The places of the items that hold every word. Titles come first, and then the items' own order.
    pub fn find(&self, typed: &str) -> Vec<usize> {
        let wanted = bare(typed).split_whitespace().join(" ");
        let words = wanted.split(' ').map(Finder::new).collect_vec();
        let holds_all = |text: &str| words.iter().all(|word| word.find(text.as_bytes()).is_some());
        let mut found = match self.last.take().filter(|(before, _)| wanted.starts_with(before)) {
            Some((_, found)) => found,
            None => (0..self.items.len()).collect(),
        };
        found.retain(|at| holds_all(&self.items[*at].bare_whole));
        let mut ranks: [Vec<usize>; 4] = Default::default();
        for &at in &found {
            let title = &self.items[at].bare_title;
            ranks[[*title == wanted, title.starts_with(&wanted), holds_all(title)]
                .iter()
                .filter(|is| !**is)
                .count()]
            .push(at);
        }
        self.last.replace(Some((wanted.clone(), found)));
        ranks.concat()
    }
}

/// Whether a text holds one of the typed words.
pub fn mentions(text: &str, typed: &str) -> bool {
    let text = bare(text);
    bare(typed).split_whitespace().any(|word| text.contains(word))
}

/// The words about the first match in a text, or else its opening, with the matches picked out.
pub fn excerpt(text: &str, typed: &str) -> Rich {
    const BEFORE: usize = 4;
    const WORDS: usize = 40;
    let is_markup = |word: &&str| word.chars().all(|letter| "#>|-*`".contains(letter));
    let body = super::front_matter::split(text).1;
    let line = body.lines().chain(text.lines()).find(|line| mentions(line, typed));
    let words = || line.unwrap_or(body).split_whitespace().filter(|word| !is_markup(word));
    let skipped =
        line.and_then(|_| words().position(|word| mentions(word, typed))).unwrap_or(0).saturating_sub(BEFORE);
    words().skip(skipped).take(WORDS).fold(
        Rich::new().faint(if skipped > 0 { "… " } else { "" }),
        |all, word| {
            let word = word.replace(['[', ']', '*', '`'], "");
            all.toned(if mentions(&word, typed) { Tone::Warn } else { Tone::Faint }, word).plain(" ")
        },
    )
}
