//! A form for any command, made from its usage.

use std::cell::RefCell;
use std::collections::HashMap;

use itertools::Itertools;

use super::{Context, Overlay, Reply, Spaces, Submission, form_view};
use crate::engine::command::{Slot, Style, Usage};
use crate::engine::text::{either, fold};
use crate::engine::{Asking, Done, Draft, Odds, Ordered, Pick, Rich, Value};
use crate::tui::input::{Key, TextLine};
use crate::tui::paint::Canvas;
use crate::tui::paths;
use crate::tui::search::search;

#[derive(Clone, Copy, PartialEq)]
pub enum BlankKind {
    Flag,
    /// A few options, stepped through in place.
    Cycle,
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
}

impl Blank {
    pub fn kind(&self) -> BlankKind {
        match self.slot {
            Slot { style: Style::Flag, .. } => BlankKind::Flag,
            Slot { listed: true, .. } => BlankKind::List,
            Slot { options, .. } if !options.is_empty() => BlankKind::Cycle,
            _ => BlankKind::Typed,
        }
    }

    pub fn takes_several(&self) -> bool {
        self.slot.style == Style::Words
    }

    pub fn values(&self) -> Vec<String> {
        let typed = self.typed.text().trim();
        match self.kind() {
            BlankKind::Typed if self.takes_several() => typed.split_whitespace().map(str::to_owned).collect(),
            BlankKind::Typed => (!typed.is_empty()).then(|| typed.to_owned()).into_iter().collect(),
            _ if self.picked.is_empty() => self.value.iter().cloned().collect(),
            _ => self.picked.clone(),
        }
    }

    fn fill(&mut self, values: Vec<String>) {
        match self.kind() {
            BlankKind::Typed => self.typed = TextLine::new(values.join(" ")),
            _ if self.takes_several() && values.len() > 1 => self.picked = values,
            _ => self.value = values.into_iter().next(),
        }
    }

    /// What has been typed into a row of options, if it begins none of them.
    fn stray_word(&self) -> Option<&str> {
        let typed = self.typed.text();
        let is_spelt = self.value.as_ref().is_some_and(|value| fold(value).starts_with(typed));
        (self.kind() == BlankKind::Cycle && !typed.is_empty() && !is_spelt).then_some(typed)
    }

    fn cycle(&mut self, key: &Key) {
        let unset = (!self.slot.required).then_some(None);
        let options = unset.into_iter().chain(self.slot.options.iter().cloned().map(Some)).collect_vec();
        let at = options.iter().position(|option| *option == self.value).unwrap_or(0);
        let begins =
            |at: &usize, typed: &str| options[*at].as_ref().is_some_and(|it| fold(it).starts_with(typed));
        let so_far = std::mem::take(&mut self.typed).text().to_owned();
        let next = match key {
            Key::Left => Key::Up.moved(at, options.len()),
            Key::Right | Key::Char(' ') => Key::Down.moved(at, options.len()),
            Key::Char(letter) => {
                let (word, alone) = (fold(&format!("{so_far}{letter}")), fold(&letter.to_string()));
                let whole = options.iter().position(|it| it.as_ref().is_some_and(|it| fold(it) == word));
                let spelt =
                    whole.or((0..options.len()).find(|at| begins(at, &word))).filter(|_| !so_far.is_empty());
                // A first letter, alone or again, steps through the options that begin with it.
                let is_stepping = spelt.is_none() && (so_far.is_empty() || so_far == alone);
                self.typed = TextLine::new(if is_stepping { alone.clone() } else { word });
                spelt.or((at + 1..options.len()).chain(0..=at).find(|at| is_stepping && begins(at, &alone)))
            }
            Key::Edit(_) => Some(0),
            _ => None,
        };
        if let Some(option) = next.and_then(|next| options.get(next)) {
            self.value.clone_from(option);
        }
    }
}

pub struct Form {
    pub usage: &'static Usage,
    pub blanks: Vec<Blank>,
    pub at: usize,
    /// The list of the blank in focus, as searched. A pick with no value stands for none.
    pub list: Vec<Pick>,
    foreseen: RefCell<HashMap<String, Done<Option<Odds>>>>,
}

impl Form {
    pub fn new(usage: &'static Usage, given: &Draft, context: &Context<'_>) -> Self {
        let blank = |(number, slot)| Blank {
            slot,
            number,
            typed: TextLine::default(),
            value: None,
            picked: Vec::new(),
        };
        let blanks = usage.as_shown().map(blank).collect();
        let mut form = Self { usage, blanks, at: 0, list: Vec::new(), foreseen: RefCell::default() };
        // Who acts is an option, and decides who can be the target, so options are filled first.
        let numbers = form.blanks.iter().map(|blank| blank.number).enumerate();
        for (index, number) in numbers.ordered_by(|(_, number)| usage.slots[*number].style != Style::Option) {
            let values = form.opening_values(number, given, context);
            form.blanks[index].fill(values);
        }
        let first_required = form.blanks.iter().position(|blank| blank.slot.required);
        form.focus(form.first_missing().or(first_required).unwrap_or(0), context);
        form
    }

    pub fn at_its_text(mut self, context: &Context<'_>) -> Self {
        let text = self.blanks.iter().position(|blank| blank.slot.style == Style::Text);
        self.focus(text.unwrap_or(self.at), context);
        self
    }

    fn opening_values(&self, at: usize, given: &Draft, context: &Context<'_>) -> Vec<String> {
        let slot = &self.usage.slots[at];
        let is_off = |value: &String| slot.style == Style::Flag && *value != true.show();
        let given = given.all(at).map(ToString::to_string).filter(|value| !is_off(value)).collect_vec();
        let started = context.campaign.start(self.usage, at).filter(|_| !context.preparing);
        if !given.is_empty() || started.is_some() || !slot.selected {
            return if given.is_empty() { started.into_iter().collect() } else { given };
        }
        let several = slot.style == Style::Words && !context.marked.is_empty();
        let chosen = if several { context.marked } else { context.selected.as_slice() };
        let listed = context.campaign.picks(&self.draft(), at);
        let names = chosen.iter().filter_map(|id| context.campaign.name(*id)).map(String::from);
        names.filter(|name| listed.iter().any(|pick| pick.value == *name)).collect()
    }

    pub fn draft(&self) -> Draft {
        let mut draft = Draft::blank(self.usage.name);
        for blank in &self.blanks {
            blank.values().into_iter().for_each(|value| draft.push(blank.number, value));
        }
        draft
    }

    fn first_missing(&self) -> Option<usize> {
        self.blanks.iter().position(|blank| blank.slot.required && blank.values().is_empty())
    }

    /// What would come of these values: a refusal, or the odds. Nothing while some are missing.
    pub fn foresee(&self, draft: &Draft, context: &Context<'_>) -> Done<Option<Odds>> {
        if context.preparing || self.usage.check_whole(draft).is_err() {
            return Ok(None);
        }
        let mut foreseen = self.foreseen.borrow_mut();
        foreseen.entry(self.usage.line(draft)).or_insert_with(|| context.campaign.foresee(draft)).clone()
    }

    fn focus(&mut self, at: usize, context: &Context<'_>) {
        if let Some(left) = self.blanks.get_mut(self.at).filter(|blank| blank.kind() != BlankKind::Typed) {
            left.typed = TextLine::default();
        }
        self.at = at;
        match self.blanks.get_mut(at) {
            Some(blank)
                if blank.kind() == BlankKind::Cycle && blank.slot.required && blank.value.is_none() =>
            {
                blank.value = blank.slot.options.first().cloned();
            }
            _ => {}
        }
        self.relist(context);
    }

    fn relist(&mut self, context: &Context<'_>) {
        let draft = self.draft();
        self.list.clear();
        let Some(blank) = self.blanks.get_mut(self.at).filter(|blank| blank.kind() == BlankKind::List) else {
            return;
        };
        let typed = blank.typed.text().trim();
        let picks = context.campaign.picks(&draft, blank.number);
        let as_typed = Some(typed).filter(|typed| !typed.is_empty()).or(blank.value.as_deref());
        let as_typed = as_typed
            .filter(|typed| blank.slot.open && picks.iter().all(|pick| fold(&pick.value) != fold(typed)));
        let as_typed = as_typed.map(|typed| Pick::new(typed, "as typed"));
        let none = (!blank.slot.required && typed.is_empty())
            .then(|| Pick { value: String::new(), note: Rich::new() });
        self.list.extend(none.into_iter().chain(search(typed, picks, |pick| pick.value.clone())));
        // A number is meant as typed, not as a search for a name that holds its digits.
        let is_number = typed.parse::<f64>().is_ok();
        self.list.splice(if is_number { 0..0 } else { self.list.len()..self.list.len() }, as_typed);
        if !self.list.iter().any(|pick| Some(&pick.value) == blank.value.as_ref()) {
            self.highlight(0);
        }
    }

    pub fn highlighted(&self) -> usize {
        let value = self.blanks.get(self.at).and_then(|blank| blank.value.as_ref());
        self.list.iter().position(|pick| Some(&pick.value) == value).unwrap_or(0)
    }

    fn highlight(&mut self, at: usize) {
        if let Some(blank) = self.blanks.get_mut(self.at) {
            blank.value = self.list.get(at).map(|pick| pick.value.clone()).filter(|value| !value.is_empty());
        }
    }

    fn step(&mut self, key: &Key, context: &Context<'_>) {
        self.focus(key.moved(self.at, self.blanks.len()).unwrap_or(self.at), context);
    }

    /// The roll is refused as it stands, and the next blank has a list to go with what was just chosen.
    fn wants_the_next_word(&self, context: &Context<'_>) -> bool {
        let draft = self.draft();
        let is_open = |blank: &Blank| {
            matches!(blank.slot.style, Style::Word | Style::After("at"))
                && blank.kind() == BlankKind::List
                && blank.value.is_none()
                && !context.campaign.picks(&draft, blank.number).is_empty()
        };
        self.usage.has_odds
            && self.blanks.get(self.at + 1).is_some_and(is_open)
            && self.foresee(&draft, context).is_err()
    }

    fn submit(&mut self, asking: Asking, context: &Context<'_>) -> Reply {
        let here = self.blanks.get(self.at);
        if let Some(blank) = here.filter(|blank| blank.kind() == BlankKind::List && self.list.is_empty()) {
            return Reply::Say(match blank.typed.text() {
                "" if blank.slot.open => format!("Type the {}.", blank.slot.key),
                "" => format!("There is no {} to choose.", blank.slot.key),
                typed => format!("Nothing on the list matches \"{typed}\"."),
            });
        }
        match self.first_missing() {
            Some(missing) if missing == self.at => {
                Reply::Say(format!("The {} is needed.", self.blanks[missing].slot.key))
            }
            Some(missing) => {
                self.focus(missing, context);
                Reply::Stay
            }
            None if self.wants_the_next_word(context) => {
                self.focus(self.at + 1, context);
                self.highlight(1);
                Reply::Stay
            }
            None => Reply::Run(Submission { asking, ..Submission::new(self.draft()) }),
        }
    }

    /// Space picks the highlighted one, or puts it back, and moves on to the next.
    fn pick(&mut self, context: &Context<'_>) {
        let Some(blank) = self.blanks.get_mut(self.at) else { return };
        let Some(value) = blank.value.clone() else { return };
        match blank.picked.iter().position(|picked| *picked == value) {
            Some(at) => drop(blank.picked.remove(at)),
            None => blank.picked.push(value),
        }
        blank.typed = TextLine::default();
        self.relist(context);
        self.highlight(Key::Down.moved(self.highlighted(), self.list.len()).unwrap_or(0));
    }

    fn is_free_text(&self) -> bool {
        let takes_text = |blank: &Blank| blank.kind() == BlankKind::Typed && blank.slot.hint.is_empty();
        self.blanks.get(self.at).is_some_and(takes_text) && !self.usage.has_odds
    }
}

impl Overlay for Form {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let is_free_text = self.is_free_text();
        let Some(blank) = self.blanks.get_mut(self.at) else { return Reply::Close };
        if *key == Key::Tab && paths::extend(blank.slot, &mut blank.typed) {
            return Reply::Stay;
        }
        if let Some(typed) = blank.stray_word().filter(|_| {
            matches!(key, Key::Enter | Key::Tab | Key::BackTab | Key::Up | Key::Down | Key::Char('@'))
        }) {
            let refusal = format!("\"{typed}\" is not on the list: {}.", either(&blank.slot.options));
            blank.typed = TextLine::default();
            return Reply::Say(refusal);
        }
        match (key, blank.kind()) {
            (Key::Esc, _) => {
                let written = self
                    .blanks
                    .iter()
                    .any(|blank| blank.slot.style == Style::Text && !blank.values().is_empty());
                return if written { Reply::Abandon(self.usage.line(&self.draft())) } else { Reply::Close };
            }
            (Key::Enter, _) => return self.submit(Asking::Newcomers, context),
            (Key::Char('@'), _) if !is_free_text => return self.submit(Asking::Everyone, context),
            (Key::Tab, _) => self.step(&Key::Down, context),
            (Key::BackTab, _) => self.step(&Key::Up, context),
            (Key::Up | Key::Down | Key::PageUp | Key::PageDown | Key::Wheel { .. }, BlankKind::List)
                if self.list.len() > 1 =>
            {
                self.highlight(key.moved(self.highlighted(), self.list.len()).unwrap_or(0));
            }
            (Key::Up | Key::Down | Key::PageUp | Key::PageDown, _) => self.step(key, context),
            (Key::Char(' '), BlankKind::List) if blank.takes_several() => self.pick(context),
            (Key::Char(' ' | 'x' | 'y' | 'n') | Key::Left | Key::Right, BlankKind::Flag) => {
                let on = if let Key::Char(answer @ ('y' | 'n')) = key {
                    *answer == 'y'
                } else {
                    blank.value.is_none()
                };
                blank.value = on.then(|| true.show());
            }
            (_, BlankKind::Flag) => {}
            (_, BlankKind::Cycle) => blank.cycle(key),
            (_, BlankKind::Typed) => drop(blank.typed.press(key)),
            (_, BlankKind::List) => {
                if blank.typed.press(key) {
                    blank.value = None;
                    self.relist(context);
                }
            }
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        form_view::draw(self, canvas, spaces, context);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let own = match self.blanks.get(self.at).map(|blank| (blank.kind(), blank.takes_several())) {
            Some((BlankKind::List, true)) => vec![("↑↓", "choose"), ("Space", "pick several")],
            Some((BlankKind::List, false)) => vec![("↑↓", "choose"), ("type", "to search")],
            Some((BlankKind::Cycle, _)) => vec![("←→", "change")],
            Some((BlankKind::Flag, _)) => vec![("Space", "switch")],
            _ => Vec::new(),
        };
        let more_needed = self.first_missing().is_some_and(|missing| missing != self.at);
        let enter = ("⏎", if more_needed { "next" } else { "do it" });
        let tab = (self.blanks.len() > 1).then_some(("Tab", "more"));
        let has_dice = |odds: &Done<Option<Odds>>| matches!(odds, Ok(Some(_)));
        let rolls = self.usage.has_odds
            || self.foreseen.borrow().get(&self.usage.line(&self.draft())).is_some_and(has_dice);
        let real = rolls.then_some(("@", "real dice"));
        [enter].into_iter().chain(own).chain(tab).chain(real).chain([("Esc", "cancel")]).collect()
    }

    fn highlighted_command(&self) -> Option<Draft> {
        self.first_missing().is_none().then(|| self.draft())
    }
}
