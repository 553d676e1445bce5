//! Wording with gaps, in which people and figures stay what they are until someone reads it.

use std::cell::RefCell;
use std::fmt::{self, Display, Write};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Event, EventKind, Person};
use crate::engine::{Bounded, Reading, Thrown, Tone, Who};

/// `{damage}` is a gap for a figure, `{+bonus}` for one with its sign, and `{@}` for a person.
/// `{(}` opens a stretch that belongs to a person, `{[}` one for the GM alone, and `{)}` closes
/// either. `{{` is a brace.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Wording(pub(super) Arc<str>);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Piece<'a> {
    Words(&'a str),
    Figure { name: &'a str, signed: bool },
    Person,
    OpenPrivate,
    OpenAside,
    Close,
}

impl Wording {
    pub(super) fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let mut rest = &*self.0;
        std::iter::from_fn(move || {
            let gap = rest.strip_prefix('{').and_then(|inside| inside.split_once('}'));
            let (piece, after) = match gap {
                _ if rest.is_empty() => return None,
                _ if rest.starts_with("{{") => (Piece::Words("{"), &rest[2..]),
                Some(("@", after)) => (Piece::Person, after),
                Some(("(", after)) => (Piece::OpenPrivate, after),
                Some(("[", after)) => (Piece::OpenAside, after),
                Some((")", after)) => (Piece::Close, after),
                Some((name, after)) => (
                    Piece::Figure { name: name.trim_start_matches('+'), signed: name.starts_with('+') },
                    after,
                ),
                None => {
                    let (words, after) =
                        rest.split_at(rest.find('{').filter(|at| *at > 0).unwrap_or(rest.len()));
                    (Piece::Words(words), after)
                }
            };
            rest = after;
            Some(piece)
        })
    }

    /// How many people it has gaps for.
    pub(super) fn people(&self) -> usize {
        self.pieces().filter(|piece| matches!(piece, Piece::Person | Piece::OpenPrivate)).count()
    }
}

/// Made with [`phrase!`]. One can stand within another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase {
    pub(super) wording: String,
    pub(super) people: Vec<Person>,
    pub(super) figures: Vec<i64>,
}

impl Phrase {
    /// Text that names nobody and holds no figure.
    pub fn words(text: &str) -> Self {
        let mut phrase = Self::default();
        phrase.push_words(text);
        phrase
    }

    pub fn joined(parts: impl IntoIterator<Item = Self>, gap: &str) -> Self {
        let parts = parts.into_iter().filter(|part| !part.is_empty());
        parts.reduce(|all, part| phrase!("{all}{gap}{part}", all, gap, part)).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.wording.is_empty()
    }

    /// The same, for the GM alone.
    pub fn aside(self) -> Self {
        Self { wording: format!("{{[}}{}{{)}}", self.wording), ..self }
    }

    pub fn aside_if(self, is_for_gm: bool) -> Self {
        if is_for_gm { self.aside() } else { self }
    }

    /// All of it as plain text, for a pane or a refusal.
    pub fn for_gm(self) -> String {
        Event::new(EventKind::Bookkeeping, None, Tone::Plain, None, self).in_words(None).text
    }

    fn push_words(&mut self, text: &str) {
        self.wording += &text.replace('{', "{{");
    }

    fn push_figure(&mut self, gap: Gap, figure: i64) {
        self.wording.extend(["{", if gap.signed { "+" } else { "" }, gap.name, "}"]);
        self.figures.push(figure);
    }
}

/// A stretch that the players read only if it is about one of their own: `private(target, phrase!(" vs {dv}", dv))`.
pub fn private(of: &Who, mut phrase: Phrase) -> Phrase {
    phrase.people.insert(0, of.into());
    Phrase { wording: format!("{{(}}{}{{)}}", phrase.wording), ..phrase }
}

/// "1 day", "3 days", with the number as a figure.
pub struct Counted(i64, &'static str);

pub fn count(number: impl TryInto<i64>, one: &'static str, many: &'static str) -> Counted {
    let number = number.try_into().unwrap_or(i64::MAX);
    Counted(number, if number == 1 { one } else { many })
}

#[derive(Clone, Copy)]
pub struct Gap {
    name: &'static str,
    signed: bool,
}

/// What a phrase keeps as more than words.
pub trait Part {
    fn put(&self, gap: Gap, phrase: &mut Phrase);
}

macro_rules! figures {
    ($($number:ty),*) => {$(
        impl Part for $number {
            fn put(&self, gap: Gap, phrase: &mut Phrase) {
                phrase.push_figure(gap, (*self).try_into().unwrap_or(i64::MAX));
            }
        }
    )*};
}
figures!(i32, u32, i64, usize);

impl<const MIN: i32, const MAX: i32> Part for Bounded<MIN, MAX> {
    fn put(&self, gap: Gap, phrase: &mut Phrase) {
        self.get().put(gap, phrase);
    }
}

impl Part for Reading {
    fn put(&self, gap: Gap, phrase: &mut Phrase) {
        match self {
            Self::Number(number) => number.put(gap, phrase),
            Self::Person(who) => who.put(gap, phrase),
            other => phrase.push_words(&other.to_string()),
        }
    }
}

impl Part for Counted {
    fn put(&self, gap: Gap, phrase: &mut Phrase) {
        phrase.push_figure(gap, self.0);
        phrase.push_words(&format!(" {}", self.1));
    }
}

/// Its dice and arithmetic are words, and its total is a figure.
impl Part for Thrown {
    fn put(&self, gap: Gap, phrase: &mut Phrase) {
        let (text, total) = (self.to_string(), self.exact_total());
        let working = text.strip_suffix(&total.to_string());
        phrase.push_words(working.unwrap_or(&text));
        working.into_iter().for_each(|_| phrase.push_figure(gap, total));
    }
}

impl Part for Who {
    fn put(&self, _: Gap, phrase: &mut Phrase) {
        phrase.wording += "{@}";
        phrase.people.push(self.into());
    }
}

/// "a, b and c"
impl Part for [Who] {
    fn put(&self, gap: Gap, phrase: &mut Phrase) {
        for (index, who) in self.iter().enumerate() {
            phrase.push_words(match index {
                0 => "",
                _ if index + 1 == self.len() => " and ",
                _ => ", ",
            });
            who.put(gap, phrase);
        }
    }
}

impl Part for Vec<Who> {
    fn put(&self, gap: Gap, phrase: &mut Phrase) {
        self.as_slice().put(gap, phrase);
    }
}

impl Part for Phrase {
    fn put(&self, _: Gap, phrase: &mut Phrase) {
        phrase.wording += &self.wording;
        phrase.people.extend_from_slice(&self.people);
        phrase.figures.extend_from_slice(&self.figures);
    }
}

impl<T: Part> Part for Option<T> {
    fn put(&self, gap: Gap, phrase: &mut Phrase) {
        self.iter().for_each(|part| part.put(gap, phrase));
    }
}

impl<T: Part + ?Sized> Part for &T {
    fn put(&self, gap: Gap, phrase: &mut Phrase) {
        T::put(self, gap, phrase);
    }
}

impl<T: Part + ?Sized> Part for &mut T {
    fn put(&self, gap: Gap, phrase: &mut Phrase) {
        T::put(self, gap, phrase);
    }
}

/// Takes what `format_args!` writes as words, while each [`Part`] goes past it into the phrase.
#[derive(Default)]
pub struct PhraseWriter(RefCell<Phrase>);

impl PhraseWriter {
    pub fn write(&self, text: fmt::Arguments<'_>) -> Phrase {
        // Writing to memory does not fail.
        let _ = { self }.write_fmt(text);
        self.0.take()
    }
}

impl Write for &PhraseWriter {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.borrow_mut().push_words(text);
        Ok(())
    }
}

/// Tells a [`Part`] from plain words: its own method is chosen where it applies, and otherwise
/// that of [`AsWords`].
pub struct Probe<'a, T: ?Sized>(pub &'a T);

impl<'a, T: Part + ?Sized> Probe<'a, T> {
    pub fn in_phrase(self, name: &'static str, writer: &'a PhraseWriter) -> impl Display {
        struct Putting<'a, T: ?Sized>(&'a T, &'static str, &'a PhraseWriter);
        impl<T: Part + ?Sized> Display for Putting<'_, T> {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.put(Gap { name: self.1, signed: out.sign_plus() }, &mut self.2.0.borrow_mut());
                Ok(())
            }
        }
        Putting(self.0, name, writer)
    }
}

pub trait AsWords<'a, T: ?Sized> {
    fn in_phrase(self, name: &'static str, writer: &PhraseWriter) -> &'a T;
}

impl<'a, T: Display + ?Sized> AsWords<'a, T> for Probe<'a, T> {
    fn in_phrase(self, _: &'static str, _: &PhraseWriter) -> &'a T {
        self.0
    }
}

/// `phrase!("hits {target} for {damage}", target, damage = dealt)`.
///
/// Every value must be listed, so that no [`Who`] is flattened into words by mistake. A number
/// becomes a figure under the name that it is given here.
macro_rules! phrase {
    ($text:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::engine::event::AsWords as _;
        let writer = $crate::engine::event::PhraseWriter::default();
        let phrase = writer.write(format_args!(
            concat!($text)
            $(, $name = $crate::engine::event::Probe(&$crate::engine::phrase!(@value $name $($value)?))
                .in_phrase(stringify!($name), &writer))*
        ));
        phrase
    }};
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(crate) use phrase;
