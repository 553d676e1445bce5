//! What keys do in a form.

use itertools::Itertools;

use super::blank::{Blank, Kind};
use super::list::is_spelt;
use super::{Form, view};
use crate::engine::command::Style;
use crate::engine::text::either;
use crate::engine::{Asking, Done, Draft, Odds};
use crate::tui::input::{Key, TextLine};
use crate::tui::overlays::{Context, Overlay, Reply, Spaces, Submission};
use crate::tui::paint::Canvas;
use crate::tui::paths;

impl Form {
    fn step(&mut self, key: &Key, context: &Context<'_>) {
        let rows = self.rows();
        let row = key.moved(rows.iter().position(|at| *at == self.at).unwrap_or(0), rows.len());
        self.focus(row.and_then(|row| rows.get(row).copied()).unwrap_or(self.at), context);
    }

    fn next_blank(&self) -> Option<usize> {
        self.rows().into_iter().find(|at| (self.at + 1..self.blanks.len()).contains(at))
    }

    /// The roll is refused as it stands, and the next blank has a list to go with what was just chosen.
    fn wants_the_next_word(&self, context: &Context<'_>) -> bool {
        let draft = self.draft();
        let is_open = |blank: &Blank| {
            matches!(blank.slot.style, Style::Word | Style::After("at"))
                && blank.kind() == Kind::List
                && blank.value.is_none()
                && !context.campaign.picks(&draft, blank.number).is_empty()
        };
        self.usage.has_odds
            && self.blanks.get(self.at + 1).is_some_and(is_open)
            && self.foresee(&draft, context).is_err()
    }

    /// The blank that a digit begins, when it can be no part of the name that is being searched for.
    fn number_after(&self, digit: char) -> Option<usize> {
        /// Fewer letters may begin a name of the user's own, such as R2.
        const SURE: usize = 3;
        let here = self.here().filter(|blank| blank.kind() == Kind::List)?;
        let (typed, found) = (here.typed.text(), self.list.get(self.highlighted)?);
        let is_found = match here.slot.open {
            true => {
                typed.len() >= SURE && !typed.ends_with(' ') && found.value != typed && is_spelt(found, typed)
            }
            false => !self.list.iter().any(|pick| pick.value.contains(digit)),
        };
        let is_open = |at: &usize| self.blanks[*at].takes_a_number() && self.blanks[*at].shown().is_empty();
        self.next_blank().filter(|_| is_found && !self.goes_on_with(digit)).filter(is_open)
    }

    fn submit(&mut self, asking: Asking, context: &Context<'_>) -> Reply {
        if let Some(blank) = self.here().filter(|blank| blank.kind() == Kind::List && self.list.is_empty()) {
            return Reply::Say(match blank.typed.text() {
                "" if blank.slot.open => format!("Type the {}.", blank.slot.key),
                "" => format!("There is no {} to choose.", blank.slot.key),
                typed => format!("Nothing on the list matches \"{typed}\"."),
            });
        }
        match self.first_missing() {
            Some(missing) if missing == self.at => {
                return Reply::Say(format!("The {} is needed.", self.blanks[missing].slot.key));
            }
            Some(missing) => self.focus(missing, context),
            None if self.wants_the_next_word(context) => {
                self.focus(self.at + 1, context);
                self.highlight(1);
            }
            None => return Reply::Run(Submission { asking, ..Submission::new(self.draft()) }),
        }
        Reply::Stay
    }

    fn is_free_text(&self) -> bool {
        let takes_text = |blank: &Blank| blank.kind() == Kind::Typed && blank.slot.hint.is_empty();
        self.here().is_some_and(takes_text) && !self.usage.has_odds
    }

    /// The blank that is highlighted under "More".
    fn wanted(&self) -> Option<usize> {
        let pick = self.list.get(self.highlighted).filter(|_| self.here().is_none())?;
        self.put_away().find(|at| self.blanks[*at].label() == pick.value)
    }

    fn press_on_more(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        match (key, self.wanted()) {
            (Key::Enter | Key::Tab, Some(at)) => {
                self.focus(at, context);
                if self.blanks[at].kind() == Kind::Flag {
                    self.blanks[at].switch(&Key::Char('y'));
                }
            }
            (Key::Enter | Key::Tab, None) if self.list.is_empty() => {
                return Reply::Say(format!("This form has nothing like \"{}\".", self.sought.text()));
            }
            (Key::Enter, None) => return self.submit(Asking::Newcomers, context),
            (Key::Tab, None) => {
                let all = self.put_away().collect_vec();
                all.iter().for_each(|at| self.blanks[*at].is_brought_out = true);
                self.focus(all.first().copied().unwrap_or(0), context);
            }
            (Key::Up, None) if self.highlighted == 0 => self.step(key, context),
            _ => match key.moved(self.highlighted, self.list.len()) {
                Some(at) => self.highlight(at),
                None if self.sought.press(key) => self.relist(context),
                None => {}
            },
        }
        Reply::Stay
    }

    fn press_on_a_list(&mut self, key: &Key, context: &Context<'_>) {
        let is_several = self.here().is_some_and(Blank::takes_several);
        match key {
            Key::Char(' ') if is_several && self.after_a_comma => {}
            Key::Char(gap @ (' ' | ',')) if is_several && !self.goes_on_with(*gap) => self.pick(context),
            _ => match key.moved(self.highlighted, self.list.len()) {
                Some(at) => self.highlight(at),
                None if self.blanks[self.at].typed.press(key) => {
                    self.blanks[self.at].value = None;
                    self.relist(context);
                }
                None => {}
            },
        }
    }

    fn change(&mut self, key: &Key, context: &Context<'_>) {
        if let Some(at) =
            if let Key::Char(digit @ '0'..='9') = key { self.number_after(*digit) } else { None }
        {
            self.blanks[self.at].is_settled = true;
            self.focus(at, context);
        }
        let Some(blank) = self.blanks.get_mut(self.at) else { return };
        blank.is_settled = true;
        match blank.kind() {
            Kind::Flag => blank.switch(key),
            Kind::Options => blank.step_options(key),
            Kind::Typed => drop(blank.typed.press(key)),
            Kind::List => self.press_on_a_list(key, context),
        }
        self.after_a_comma = *key == Key::Char(',');
        self.follow(context);
    }
}

impl Overlay for Form {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        if let Some(blank) = self.blanks.get_mut(self.at) {
            if *key == Key::Tab && paths::extend(blank.slot, &mut blank.typed) {
                return Reply::Stay;
            }
            let leaves =
                matches!(key, Key::Enter | Key::Tab | Key::BackTab | Key::Up | Key::Down | Key::Char('@'));
            if let Some(typed) = blank.stray_word().filter(|_| leaves) {
                let refusal =
                    format!("\"{typed}\" is not on the list: {}.", either(blank.options().iter().flatten()));
                blank.typed = TextLine::default();
                return Reply::Say(refusal);
            }
        }
        match key {
            Key::Esc => {
                let is_written =
                    |blank: &Blank| blank.slot.style == Style::Text && !blank.values().is_empty();
                let written = self.blanks.iter().any(is_written).then(|| self.usage.line(&self.draft()));
                return written.map_or(Reply::Close, Reply::Abandon);
            }
            Key::Char('@') if !self.is_free_text() => return self.submit(Asking::Everyone, context),
            Key::BackTab => self.step(&Key::Up, context),
            Key::Row(at) => {
                self.focus(*at, context);
                self.blanks
                    .get_mut(*at)
                    .filter(|it| it.kind() == Kind::Flag)
                    .into_iter()
                    .for_each(|flag| flag.switch(&Key::Right));
            }
            _ if self.here().is_none() => return self.press_on_more(key, context),
            Key::Enter => return self.submit(Asking::Newcomers, context),
            Key::Tab => self.step(&Key::Down, context),
            Key::Up | Key::Down | Key::PageUp | Key::PageDown if self.list.len() < 2 => {
                self.step(key, context)
            }
            _ => self.change(key, context),
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        view::draw(self, canvas, spaces, context);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let own = match self.here().map(|blank| (blank.kind(), blank.takes_several())) {
            Some((Kind::List, true)) => vec![("↑↓", "choose"), ("Space", "pick several")],
            Some((Kind::List, false)) | None => vec![("↑↓", "choose"), ("type", "to search")],
            Some((Kind::Options, _)) => vec![("←→", "change")],
            Some((Kind::Flag, _)) => vec![("Space", "switch")],
            Some((Kind::Typed, _)) => Vec::new(),
        };
        let enter = match self.first_missing() {
            _ if self.wanted().is_some() => "add it",
            Some(missing) if missing != self.at => "next",
            _ => "do it",
        };
        let tab = (self.blanks.len() > 1).then_some(("Tab", "next value"));
        let has_dice = |odds: &Done<Option<Odds>>| matches!(odds, Ok(Some(_)));
        let rolls = self.has_odds()
            || self.foreseen.borrow().get(&self.usage.line(&self.draft())).is_some_and(has_dice);
        let real = rolls.then_some(("@", "real dice"));
        [("⏎", enter)].into_iter().chain(own).chain(tab).chain(real).chain([("Esc", "cancel")]).collect()
    }

    fn highlighted_command(&self) -> Option<Draft> {
        self.first_missing().is_none().then(|| self.draft())
    }
}
