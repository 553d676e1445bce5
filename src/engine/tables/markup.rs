//! What a row's text asks for besides its words.

use super::Tables;
use crate::dice::Dice;
use crate::engine::Name;
use crate::engine::notebook::links::{self, Link};
use crate::engine::notebook::markdown::{as_dice, masked, split_at_pipes};
use crate::engine::notebook::secrets;

pub enum Piece<'a> {
    Words(&'a str),
    Link(Link<'a>),
    /// `{gold|silver}`
    Choice(Vec<&'a str>),
    /// Without its markers.
    Secret(&'a str),
}

pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let (mut all, mut from, open) = (Vec::new(), 0, masked(text, &secrets::stretches(text)));
    for (start, _) in open.match_indices('{') {
        let inside =
            open[start + 1..].split_inclusive(['{', '}']).next().and_then(|inside| inside.strip_suffix('}'));
        if let Some(options) = inside.map(split_at_pipes).filter(|options| options.len() > 1) {
            unchosen(&text[from..start], &mut all);
            from = start + 1;
            let unmasked = |option: &str| {
                from += option.len() + 1;
                &text[from - option.len() - 1..from - 1]
            };
            all.push(Piece::Choice(options.into_iter().map(unmasked).collect()));
        }
    }
    unchosen(&text[from..], &mut all);
    all
}

fn unchosen<'a>(text: &'a str, all: &mut Vec<Piece<'a>>) {
    let mut from = 0;
    for secret in secrets::stretches(text) {
        linked(&text[from..secret.start], all);
        let written = &text[secret.clone()];
        let inside = secrets::comments(written)
            .into_iter()
            .map(|comment| comment.inside)
            .reduce(|first, last| first.start..last.end);
        all.push(Piece::Secret(inside.map_or(written, |inside| &written[inside])));
        from = secret.end;
    }
    linked(&text[from..], all);
}

fn linked<'a>(text: &'a str, all: &mut Vec<Piece<'a>>) {
    let mut from = 0;
    for link in links::all(text) {
        // "Wolves![[2d6]]" embeds nothing.
        all.push(Piece::Words(&text[from..link.span.start + usize::from(link.is_embed)]));
        from = link.span.end;
        all.push(Piece::Link(link));
    }
    all.push(Piece::Words(&text[from..]));
}

pub enum Meaning<'a> {
    Dice(Dice),
    Draw {
        title: Name,
        times: Option<Dice>,
        column: Option<&'a str>,
    },
    /// One of the pages that have this tag.
    Tagged(&'a str),
    /// It only links, and this is shown.
    Words(String),
}

impl Tables<'_> {
    /// A row that only says "Roll on the Loot table" means `[[Loot]]`, if there is such a table.
    pub fn with_links(self, text: &str) -> String {
        let sent_on = || {
            let (start, title) = text
                .get(..4)
                .filter(|start| start.eq_ignore_ascii_case("roll"))
                .and(text.split_once(" on "))?;
            let times = [("", ""), (" once", ""), (" twice", "2x ")]
                .into_iter()
                .find(|(word, _)| start.get(4..) == Some(word))?
                .1;
            let title = title.trim_end_matches('.');
            let bare = title.strip_prefix("the ").unwrap_or(title);
            let (title, _) = [title, bare, bare.trim_end_matches(" table")]
                .into_iter()
                .find_map(|title| self.get(title))?;
            Some(format!("[[{times}{title}]]"))
        };
        sent_on().unwrap_or_else(|| text.to_owned())
    }

    pub(super) fn meaning<'l>(self, link: &Link<'l>) -> Meaning<'l> {
        let parts = link.parts(&|title| self.get(title).is_some());
        match (self.get(parts.title).filter(|_| parts.label.is_none()), parts.section) {
            (Some((title, _)), column) => Meaning::Draw {
                title: title.clone(),
                times: parts.times.and_then(|times| times.parse().ok()),
                column,
            },
            (None, Some(tag)) if parts.title.is_empty() && !tag.starts_with('^') => Meaning::Tagged(tag),
            _ => as_dice(link.inner).map_or_else(|| Meaning::Words(parts.shown()), Meaning::Dice),
        }
    }
}

/// A row that sends one back to its own table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Again {
    pub times: u8,
    /// It says nothing else that is worth telling.
    pub is_bare: bool,
}

/// "Roll twice", "Roll again" and the like, but not "Roll twice for damage" or "Roll twice on the loot table".
pub fn says_roll_again(text: &str) -> Option<Again> {
    const FILLER: &str = "roll reroll rerolling draw again twice thrice two three four 2 3 4 more times on from this the same \
                          table chart list and combine combining use using apply take keep both all result results \
                          ignore ignoring any further duplicates duplicate rolls of it comes up if occur rolled them happen";
    text.trim_start().starts_with(['R', 'r', 'D', 'd']).then_some(())?;
    let lower = text.to_lowercase().replace("re-roll", "reroll");
    let words_of = |text: &str| {
        text.split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let clause = words_of(lower.split(['.', ',', ';', ':', '(', '!']).next()?);
    let clause: Vec<&str> = clause.iter().map(String::as_str).collect();
    let (is_again, rest) = match clause.as_slice() {
        ["roll" | "draw", "again", rest @ ..] | ["reroll", rest @ ..] => (true, rest),
        ["roll" | "draw", rest @ ..] => (false, rest),
        _ => return None,
    };
    let times = match rest {
        ["twice", ..] => 2,
        ["thrice", ..] => 3,
        [count, "times", ..] | [count, "more", "times", ..] => {
            let counts = [("two", "2"), ("three", "3"), ("four", "4")];
            (2..).zip(counts).find(|(_, (word, digit))| count == word || count == digit)?.0
        }
        _ if is_again => 1,
        _ => return None,
    };
    let is_filler =
        |word: &String| word.parse::<u32>().is_ok() || FILLER.split(' ').any(|filler| filler == word);
    let first = lower.split(['.', '!', '%']).next()?;
    let is_plainly_so =
        ["this table", "ignor", "combin", "rerolling", "both"].iter().any(|sign| first.contains(sign));
    (is_plainly_so || words_of(first).iter().all(is_filler)).then_some(())?;
    Some(Again { times, is_bare: words_of(&lower).iter().all(is_filler) })
}
