//! One thing on a sheet, its figures, and what can be done with it.

use crate::engine::command::Named;
use crate::engine::text::capital;
use crate::engine::verbs::gear::{DropItem, Give};
use crate::engine::{Action, Draft, Gauge, Name, Reading, Rich, Sought, Sum, Tone, Who};

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub label: String,
    /// For a box that is too narrow for the label.
    pub brief: Option<&'static str>,
    pub tick: Option<Tick>,
    pub figures: Vec<Figure>,
    /// A picture of the first figure.
    pub drawn: Option<Drawn>,
    pub note: String,
    /// Enter does the first, where there is nothing to edit or explain.
    pub deeds: Vec<Deed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tick {
    Empty,
    Full,
    Double,
}

impl Tick {
    pub fn sign(self) -> char {
        match self {
            Self::Empty => '○',
            Self::Full => '●',
            Self::Double => '◆',
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawn {
    Bar(Gauge),
    Pips(Gauge, Tone),
    /// A rating out of five, which stands in place of its number. What it lacks of the most is crossed out.
    Dots(Gauge),
}

impl Drawn {
    pub const DOTS: i32 = 5;
}

#[derive(Clone, Debug, Default)]
pub struct Figure {
    /// Whole, since it is read away from its row.
    pub name: String,
    /// What leads from the figure before it, such as "of".
    pub before: &'static str,
    pub text: Rich,
    pub about: String,
    pub sum: Option<Sum>,
    /// What the sum gives, if not the figure itself: a die's "level".
    pub sum_is: &'static str,
    pub tie: Option<Tie>,
}

/// The field that a figure shows.
#[derive(Clone, Debug)]
pub struct Tie {
    pub name: &'static str,
    pub value: Reading,
    pub is_settable: bool,
    pub options: &'static [String],
    /// What it may be set to, where there are no options.
    pub takes: String,
}

/// A command that one key begins.
#[derive(Clone, Debug)]
pub struct Deed {
    pub key: &'static str,
    pub brief: &'static str,
    pub action: Action,
    /// What comes of it is seen at the table, and not on the sheet.
    pub is_play: bool,
}

impl Deed {
    pub fn run<C: Named>(key: &'static str, brief: &'static str, fill: impl FnOnce(&mut C::Partial)) -> Self {
        Self { key, brief, action: Action::Run(Draft::begun::<C>(fill)), is_play: false }
    }

    pub fn form<C: Named>(
        key: &'static str,
        brief: &'static str,
        fill: impl FnOnce(&mut C::Partial),
    ) -> Self {
        Self { key, brief, action: Action::Form(Draft::begun::<C>(fill)), is_play: false }
    }

    pub fn play<C: Named>(
        key: &'static str,
        brief: &'static str,
        fill: impl FnOnce(&mut C::Partial),
    ) -> Self {
        Self { is_play: true, ..Self::form::<C>(key, brief, fill) }
    }
}

impl Item {
    pub fn new(label: impl ToString) -> Self {
        Self { label: label.to_string(), ..Self::default() }
    }

    /// So many of something that is carried. `worn` puts it on or takes it off, where that can be done.
    pub fn gear(who: &Who, name: &Name, count: i32, is_in_use: bool, worn: Option<Deed>) -> Self {
        let (holder, thing) = (|| Some(who.clone()), || Some(Sought::new(name)));
        let more = Deed::run::<Give>("+", "one more", |it| (it.name, it.item) = (holder(), thing()));
        let fewer = Deed::run::<DropItem>("-", "drop one", |it| (it.name, it.item) = (holder(), thing()));
        let item =
            Self { deeds: worn.into_iter().chain([more, fewer]).collect(), ..Self::new(capital(name)) };
        let item = item.ticked(is_in_use);
        if count > 1 { item.with(Figure::new(format!("×{count}"), "How many they carry")) } else { item }
    }

    /// A figure with no name of its own takes the label.
    pub fn with(mut self, mut figure: Figure) -> Self {
        if figure.name.is_empty() {
            figure.name.clone_from(&self.label);
        }
        self.figures.push(figure);
        self
    }

    pub fn briefly(self, brief: &'static str) -> Self {
        Self { brief: Some(brief), ..self }
    }

    pub fn ticked(self, is_full: bool) -> Self {
        Self { tick: Some(if is_full { Tick::Full } else { Tick::Empty }), ..self }
    }

    pub fn drawn(self, drawn: Drawn) -> Self {
        Self { drawn: Some(drawn), ..self }
    }

    pub fn noted(self, note: impl ToString) -> Self {
        Self { note: note.to_string(), ..self }
    }

    pub fn doing(mut self, deed: Deed) -> Self {
        self.deeds.push(deed);
        self
    }
}

impl Figure {
    pub fn new(text: impl ToString, about: impl ToString) -> Self {
        Self { about: about.to_string(), ..Self::default() }.reading(text)
    }

    pub fn of(sum: Sum, about: impl ToString) -> Self {
        Self::new(sum.total(), about).summed("", sum)
    }

    pub fn named(self, name: impl ToString) -> Self {
        Self { name: name.to_string(), ..self }
    }

    pub fn after(self, before: &'static str) -> Self {
        Self { before, ..self }
    }

    pub fn reading(self, text: impl ToString) -> Self {
        Self { text: Rich::new().strong(text.to_string()), ..self }
    }

    /// As a bonus.
    pub fn signed(self) -> Self {
        match self.text.to_string().parse::<i32>() {
            Ok(number) => self.reading(format!("{number:+}")),
            Err(_) => self,
        }
    }

    pub fn in_unit(self, unit: &str) -> Self {
        Self { text: self.text.faint(unit), ..self }
    }

    pub fn toned(self, tone: Tone) -> Self {
        Self { text: Rich::new().toned(tone, &self.text), ..self }
    }

    pub fn summed(self, sum_is: &'static str, sum: Sum) -> Self {
        Self { sum: Some(sum), sum_is, ..self }
    }
}
