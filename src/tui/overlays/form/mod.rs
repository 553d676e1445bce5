//! A form for any command, made from its usage.

mod blank;
mod keys;
mod list;
pub mod outlook;
mod view;

use std::cell::RefCell;
use std::collections::HashMap;

use itertools::Itertools;

use super::{Context, likely};
use crate::engine::command::{Asked, Meant, Role, Style, Usage};
use crate::engine::{Done, Draft, Odds, Ordered, Pick, Reorder, Value};
use crate::tui::input::TextLine;
pub use blank::in_words;
use blank::{Blank, Kind};

/// With more values than this, a form puts some behind "More".
const SHORT: usize = 6;

pub struct Form {
    usage: &'static Usage,
    blanks: Vec<Blank>,
    /// The blank in focus. One past the last is "More", whose list has those that are not shown.
    at: usize,
    /// What "More" is searched for.
    sought: TextLine,
    /// The list in focus, as searched. A pick with no value stands for none.
    list: Vec<Pick>,
    highlighted: usize,
    /// How long it was before any search, so that the form keeps its size while one is typed.
    unsearched: usize,
    /// The space in `Bram, Wren` picks nothing more.
    after_a_comma: bool,
    foreseen: RefCell<HashMap<String, Done<Option<Odds>>>>,
}

impl Form {
    pub fn new(usage: &'static Usage, given: &Draft, context: &Context<'_>) -> Self {
        let mut blanks = usage.as_shown().map(|(number, slot)| Blank::new(number, slot)).collect_vec();
        if blanks.iter().any(Blank::is_the_side) {
            blanks.order_by(|blank| blank.slot.asked[0] != Asked::Foremost);
        }
        let (at, sought, list, highlighted, unsearched, after_a_comma, foreseen) = Default::default();
        let mut form =
            Self { usage, blanks, at, sought, list, highlighted, unsearched, after_a_comma, foreseen };
        for blank in &mut form.blanks {
            let is_off = |value: &String| blank.slot.style == Style::Flag && *value != true.show();
            let mut values =
                given.all(blank.number).map(ToString::to_string).filter(|it| !is_off(it)).collect_vec();
            if values.is_empty() && !context.preparing {
                values.extend(context.campaign.start(usage, blank.number));
            }
            blank.is_settled = !values.is_empty();
            blank.fill(values);
        }
        form.at = form.blanks.len();
        form.follow(context);
        form.blanks.iter_mut().for_each(|blank| blank.is_brought_out = !blank.values().is_empty());
        let first_required = form.blanks.iter().position(|blank| blank.slot.required);
        form.focus(form.first_missing().or(first_required).unwrap_or(0), context);
        form
    }

    pub fn at_its_text(mut self, context: &Context<'_>) -> Self {
        let text = self.blanks.iter().position(|blank| blank.slot.style == Style::Text);
        self.focus(text.unwrap_or(self.at), context);
        self
    }

    /// Gives the likely value to each blank that has not been settled, as the others now stand.
    fn follow(&mut self, context: &Context<'_>) {
        let open =
            self.blanks.iter().positions(|blank| !blank.is_settled && likely::is_filled_in(blank.slot));
        // Who acts decides who can be the target.
        for at in open.ordered_by(|at| self.blanks[*at].slot.role != Role::Actor).collect_vec() {
            if at != self.at {
                let likely = self.likely(at, context);
                self.blanks[at].fill(likely.values.clone());
                self.blanks[at].likely = likely;
            }
        }
    }

    fn likely(&self, at: usize, context: &Context<'_>) -> likely::Likely {
        let (number, mut draft) = (self.blanks[at].number, self.draft());
        draft.clear(number);
        likely::value(self.usage, number, &draft, context).unwrap_or_default()
    }

    fn asked(&self, blank: &Blank) -> Asked {
        let (slot, side) = (blank.slot, self.blanks.iter().find(|blank| blank.is_the_side()));
        // A form that does not ask for the side leaves nothing out.
        let is_a_foes = side.map_or(slot.asked[0] == Asked::Never, |side| !side.values().is_empty());
        let is_plain = slot.required || matches!(slot.style, Style::Text) || slot.role == Role::Actor;
        // A spare word cannot follow a gap, so the first of them is never put away.
        let spare = self.usage.slots.iter().position(|slot| slot.style == Style::Word && !slot.required);
        match slot.asked[usize::from(is_a_foes)] {
            Asked::Later if self.blanks.len() <= SHORT || blank.is_brought_out => Asked::First,
            Asked::Later if is_plain || spare == Some(blank.number) => Asked::First,
            Asked::Later if matches!(slot.meant, Meant::Weapon(_)) => Asked::First,
            asked => asked,
        }
    }

    /// The blanks behind "More".
    fn put_away(&self) -> impl Iterator<Item = usize> {
        self.blanks.iter().positions(|blank| self.asked(blank) == Asked::Later)
    }

    /// What can have the focus, from the top.
    fn rows(&self) -> Vec<usize> {
        let shown = self.blanks.iter().positions(|blank| self.asked(blank) < Asked::Later);
        shown.chain(self.put_away().next().map(|_| self.blanks.len())).collect()
    }

    /// A new character's form may have odds only to show the points that are left.
    fn has_odds(&self) -> bool {
        self.usage.has_odds && !self.blanks.iter().any(Blank::is_the_side)
    }

    fn here(&self) -> Option<&Blank> {
        self.blanks.get(self.at)
    }

    pub fn draft(&self) -> Draft {
        let mut draft = Draft::blank(self.usage.name);
        for blank in self.blanks.iter().filter(|blank| self.asked(blank) != Asked::Never) {
            blank.values().into_iter().for_each(|value| draft.push(blank.number, value));
        }
        draft
    }

    fn first_missing(&self) -> Option<usize> {
        self.blanks.iter().position(|blank| blank.slot.required && blank.values().is_empty())
    }

    /// What would come of these values: a refusal, or the odds. Nothing while some are missing.
    fn foresee(&self, draft: &Draft, context: &Context<'_>) -> Done<Option<Odds>> {
        if context.preparing || self.usage.check_whole(draft).is_err() {
            return Ok(None);
        }
        let mut foreseen = self.foreseen.borrow_mut();
        foreseen.entry(self.usage.line(draft)).or_insert_with(|| context.campaign.foresee(draft)).clone()
    }

    fn focus(&mut self, at: usize, context: &Context<'_>) {
        if let Some(left) = self.blanks.get_mut(self.at).filter(|blank| blank.kind() != Kind::Typed) {
            left.picked = if left.picked.is_empty() { Vec::new() } else { left.shown() };
            left.typed = TextLine::default();
        }
        (self.at, self.sought) = (at, TextLine::default());
        if self.here().is_some_and(|blank| blank.shown().is_empty() && !blank.is_settled) {
            let likely = self.likely(at, context);
            let blank = &mut self.blanks[at];
            let first = blank.slot.options.first().filter(|_| blank.kind() == Kind::Options);
            if blank.slot.required {
                blank.value = likely.values.first().or(first).cloned();
            }
            blank.likely = likely;
        }
        self.blanks.get_mut(at).into_iter().for_each(|blank| blank.is_brought_out = true);
        self.relist(context);
        self.unsearched = self.list.len();
        self.follow(context);
    }
}
