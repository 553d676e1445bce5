//! One value of a form.

use itertools::Itertools;

use crate::engine::command::{Asked, Holds, Slot, Style};
use crate::engine::text::{capital, fold};
use crate::engine::{Rich, Tone, Value};
use crate::tui::input::{Key, TextLine};
use crate::tui::overlays::likely::Likely;

/// The two states of the flag that says whose character it is.
const SIDES: [&str; 2] = ["hero", "foe"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Flag,
    /// A few options, stepped through in place.
    Options,
    List,
    Typed,
}

pub struct Blank {
    pub slot: &'static Slot,
    /// The slot's number in the command.
    pub number: usize,
    /// The value, or what a list is searched for.
    pub typed: TextLine,
    /// The one value, or the highlighted one of a list.
    pub value: Option<String>,
    /// Those picked with Space, in order.
    pub picked: Vec<String>,
    pub likely: Likely,
    /// It was given or changed, and so no longer follows the other values.
    pub is_settled: bool,
    /// It stands in the form although it is asked for later.
    pub is_brought_out: bool,
}

impl Blank {
    pub fn new(number: usize, slot: &'static Slot) -> Self {
        let (typed, value, picked, likely) = Default::default();
        Self { slot, number, typed, value, picked, likely, is_settled: false, is_brought_out: false }
    }

    pub fn kind(&self) -> Kind {
        match self.slot {
            _ if self.is_the_side() => Kind::Options,
            Slot { style: Style::Flag, .. } => Kind::Flag,
            Slot { listed: true, .. } => Kind::List,
            Slot { members: Some(members), .. } if !members.is_empty() => Kind::List,
            Slot { options, .. } if !options.is_empty() => Kind::Options,
            _ => Kind::Typed,
        }
    }

    /// It says whether the rest of the form is a hero's or a foe's.
    pub fn is_the_side(&self) -> bool {
        self.slot.style == Style::Flag && self.slot.asked[0] == Asked::Foremost
    }

    pub fn takes_several(&self) -> bool {
        self.slot.style == Style::Words || self.slot.members.is_some() && self.kind() == Kind::List
    }

    pub fn takes_a_number(&self) -> bool {
        let is_a_range = self.slot.hint.trim_start_matches('-').starts_with(|it: char| it.is_ascii_digit());
        match self.kind() {
            Kind::Typed => is_a_range || self.slot.spread.is_some(),
            Kind::List => self.slot.open && self.slot.style == Style::After("vs"),
            Kind::Flag | Kind::Options => false,
        }
    }

    pub fn label(&self) -> String {
        let word = |word: &str| match word {
            "ap" | "cr" | "dc" | "dv" | "hp" | "npc" | "xp" => word.to_uppercase(),
            _ => word.to_owned(),
        };
        match self.slot.key.as_str() {
            _ if self.is_the_side() => "Side".to_owned(),
            "name" if self.slot.holds == Holds::Person => "Who".to_owned(),
            key => capital(key.split('-').map(word).join(" ")),
        }
    }

    /// As the command takes them.
    pub fn values(&self) -> Vec<String> {
        match self.shown() {
            all if self.is_the_side() => (all == [SIDES[1]]).then(|| true.show()).into_iter().collect(),
            all if self.slot.members.is_some() && all.len() > 1 => vec![all.join(",")],
            all => all,
        }
    }

    pub fn shown(&self) -> Vec<String> {
        let typed = self.typed.text().trim();
        match self.kind() {
            Kind::Typed if self.takes_several() => typed.split_whitespace().map(str::to_owned).collect(),
            Kind::Typed => (!typed.is_empty()).then(|| typed.to_owned()).into_iter().collect(),
            _ if self.picked.is_empty() => self.value.iter().cloned().collect(),
            // The last of several needs no Space, if it was searched for.
            _ => self
                .picked
                .iter()
                .chain(self.value.iter().filter(|_| !typed.is_empty()))
                .unique()
                .cloned()
                .collect(),
        }
    }

    pub fn fill(&mut self, mut values: Vec<String>) {
        if self.slot.members.is_some() && self.kind() == Kind::List {
            values =
                values.iter().flat_map(|list| list.split(',')).map(|one| one.trim().to_owned()).collect();
        }
        self.picked.clear();
        match self.kind() {
            _ if self.is_the_side() => self.value = Some(SIDES[usize::from(!values.is_empty())].to_owned()),
            Kind::Typed => self.typed = TextLine::new(values.join(" ")),
            _ if self.takes_several() && values.len() > 1 => self.picked = values,
            _ => self.value = values.into_iter().next(),
        }
    }

    /// Why it holds what it does, while that is the form's own choice.
    pub fn why(&self) -> &'static str {
        if self.shown() == self.likely.values { self.likely.why } else { "" }
    }

    /// The list's note on the form's own choice, if that is a warning.
    pub fn warning(&self) -> Option<Rich> {
        let Likely { values, note, .. } = &self.likely;
        let is_warned_of = self.shown() == *values && note.spans().any(|(tone, _)| tone == Tone::Warn);
        is_warned_of.then(|| Rich::new().warn("! ").plain(format!("{}: {note}", in_words(&values.concat()))))
    }

    /// With `None` first, if it may be left out.
    pub fn options(&self) -> Vec<Option<String>> {
        if self.is_the_side() {
            return SIDES.map(|side| Some(side.to_owned())).to_vec();
        }
        let unset = (!self.slot.required).then_some(None);
        unset.into_iter().chain(self.slot.options.iter().cloned().map(Some)).collect()
    }

    /// What has been typed into a row of options, if it begins none of them.
    pub fn stray_word(&self) -> Option<&str> {
        let typed = self.typed.text();
        let is_spelt = self.value.as_ref().is_some_and(|value| fold(value).starts_with(typed));
        (self.kind() == Kind::Options && !typed.is_empty() && !is_spelt).then_some(typed)
    }

    pub fn switch(&mut self, key: &Key) {
        let is_on = match key {
            Key::Char(answer @ ('y' | 'n')) => *answer == 'y',
            Key::Char(' ' | 'x') | Key::Left | Key::Right => self.value.is_none(),
            _ => return,
        };
        self.value = is_on.then(|| true.show());
    }

    pub fn step_options(&mut self, key: &Key) {
        let options = self.options();
        let at = options.iter().position(|option| *option == self.value).unwrap_or(0);
        let begins =
            |at: &usize, typed: &str| options[*at].as_ref().is_some_and(|it| fold(it).starts_with(typed));
        let spelt = |word: &str| {
            let whole = options.iter().position(|it| it.as_ref().is_some_and(|it| fold(it) == word));
            whole.or((0..options.len()).find(|at| begins(at, word)))
        };
        let so_far = std::mem::take(&mut self.typed).text().to_owned();
        let next = match key {
            // "three quarters" is typed as it is read.
            Key::Char(' ') if !so_far.is_empty() && spelt(&format!("{so_far}-")).is_some() => {
                self.typed = TextLine::new(format!("{so_far}-"));
                spelt(self.typed.text())
            }
            Key::Left => Key::Up.moved(at, options.len()),
            Key::Right | Key::Char(' ') => Key::Down.moved(at, options.len()),
            Key::Char(letter) => {
                let (word, alone) = (fold(&format!("{so_far}{letter}")), fold(&letter.to_string()));
                let spelt = spelt(&word).filter(|_| !so_far.is_empty());
                // A first letter, alone or again, steps through the options that begin with it.
                let is_stepping = spelt.is_none() && (so_far.is_empty() || so_far == alone);
                self.typed = TextLine::new(if is_stepping { alone.clone() } else { word });
                spelt.or((at + 1..options.len()).chain(0..=at).find(|at| is_stepping && begins(at, &alone)))
            }
            Key::Paste(word) => {
                self.typed = TextLine::new(fold(word.trim()));
                spelt(self.typed.text()).filter(|_| !word.trim().is_empty()).or(word.is_empty().then_some(0))
            }
            Key::Edit(_) => Some(0),
            _ => None,
        };
        if let Some(option) = next.and_then(|next| options.get(next)) {
            self.value.clone_from(option);
        }
    }
}

/// "arquebus fire", for `arquebus-fire`. A name with a capital is someone's own, and stays as it is.
pub fn in_words(value: &str) -> String {
    let is_an_id = value.split('-').all(|part| part.starts_with(char::is_alphabetic))
        && !value.contains(|letter: char| letter.is_uppercase() || letter.is_ascii_digit());
    if is_an_id { value.replace('-', " ") } else { value.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::{begin, testing::header};
    use crate::games::GameId;

    #[test]
    fn typing_any_option_of_any_command_picks_it() {
        let games = <GameId as strum::VariantArray>::VARIANTS.iter();
        let slots = games.flat_map(|game| begin(header(*game, 1)).usages()).flat_map(|usage| &usage.slots);
        let blanks = slots.map(|slot| Blank::new(0, slot)).filter(|blank| blank.kind() == Kind::Options);
        for mut blank in blanks.unique_by(Blank::options) {
            for (from, wanted) in blank.options().into_iter().cartesian_product(blank.options()) {
                let Some(word) = &wanted else { continue };
                (blank.value, blank.typed) = (from.clone(), TextLine::default());
                in_words(word).chars().for_each(|letter| blank.step_options(&Key::Char(letter)));
                assert_eq!(blank.value, wanted, "{}, from {from:?}", blank.slot.key);
            }
        }
    }
}
