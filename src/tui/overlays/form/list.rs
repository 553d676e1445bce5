//! The list in focus: what it holds, in what order, and which of it is taken.

use itertools::Itertools;

use super::Form;
use super::blank::{Blank, Kind, in_words};
use crate::engine::command::Meant;
use crate::engine::text::fold;
use crate::engine::{Draft, Ordered, Pick, Reorder};
use crate::tui::input::{Key, TextLine};
use crate::tui::overlays::{Context, likely};
use crate::tui::search::{alike, begins_words, search};

/// Whether one of its words begins with what has been typed, which is more than a likeness.
pub fn is_spelt(pick: &Pick, typed: &str) -> bool {
    let spaced = |text: &str| format!(" {}", alike(text).replace('-', " "));
    spaced(&pick.value).contains(&spaced(typed))
}

/// The likely one first, and then the rest of the side that it is for.
fn offered(blank: &Blank, draft: &Draft, context: &Context<'_>) -> Vec<Pick> {
    let mut picks = match &blank.slot.members {
        Some(members) if !blank.slot.listed => members.iter().map(|member| Pick::new(member, "")).collect(),
        _ => context.campaign.picks(draft, blank.number),
    };
    let is_foe = |name: &str| likely::id_of(name, context).is_some_and(|id| likely::is_foe(id, context));
    let first = blank.likely.values.first();
    match blank.slot.meant {
        Meant::Victim | Meant::Patient | Meant::Hero => {
            let side = first.is_some_and(|first| is_foe(first));
            picks.order_by(|pick| is_foe(&pick.value) != side);
        }
        _ => {}
    }
    if matches!(blank.slot.meant, Meant::Victim | Meant::Target) {
        picks.order_by(|pick| Some(&pick.value) != first);
    }
    picks
}

fn searched(blank: &Blank, picks: Vec<Pick>) -> Vec<Pick> {
    let typed = blank.typed.text().trim();
    let as_typed = Some(typed).filter(|typed| !typed.is_empty()).or(blank.value.as_deref());
    let is_new =
        |typed: &&str| picks.iter().all(|pick| fold(&in_words(&pick.value)) != fold(&in_words(typed)));
    let as_typed =
        as_typed.filter(|_| blank.slot.open).filter(is_new).map(|typed| Pick::new(typed, "as typed"));
    let is_filled_in = matches!(blank.slot.meant, Meant::Weapon(_)) && blank.value.is_some();
    let none = (!blank.slot.required && typed.is_empty() && !is_filled_in).then(|| Pick::new("", ""));
    let mut found = search(&typed.replace('-', " "), &picks, |pick| pick.value.replace('-', " "));
    // A word that names nothing may be in what is said of something, as "defence" is of `dv`.
    if typed.len() > 3 && !found.iter().any(|pick| is_spelt(pick, typed)) {
        let is_meant = |pick: &&Pick| begins_words(typed, &pick.note.to_string());
        found = picks.iter().filter(is_meant).chain(found).unique_by(|pick| &pick.value).collect();
    }
    let mut list = none
        .into_iter()
        .chain(found.into_iter().cloned().ordered_by(|it| !is_spelt(it, typed)))
        .collect_vec();
    // A number is meant as typed, and so is a word that is only like those on the list.
    let is_a_number = typed.parse::<f64>().is_ok();
    let at = if is_a_number { 0 } else { list.iter().take_while(|pick| is_spelt(pick, typed)).count() };
    list.splice(at..at, as_typed);
    list
}

impl Form {
    pub(super) fn relist(&mut self, context: &Context<'_>) {
        self.list = match self.here() {
            Some(blank) if blank.kind() == Kind::List => {
                searched(blank, offered(blank, &self.draft(), context))
            }
            Some(_) => Vec::new(),
            None => {
                let all =
                    self.put_away().map(|at| Pick::new(self.blanks[at].label(), self.blanks[at].slot.help));
                let none = self.sought.text().is_empty().then(|| Pick::new("", "Tab goes through them all"));
                none.into_iter().chain(search(self.sought.text(), all, |pick| pick.value.clone())).collect()
            }
        };
        let value = self.here().and_then(|blank| blank.value.as_ref());
        self.highlight(self.list.iter().position(|pick| Some(&pick.value) == value).unwrap_or(0));
    }

    pub(super) fn highlight(&mut self, at: usize) {
        self.highlighted = at;
        if let Some(blank) = self.blanks.get_mut(self.at).filter(|blank| blank.kind() == Kind::List) {
            blank.value = self.list.get(at).map(|pick| pick.value.clone()).filter(|value| !value.is_empty());
        }
    }

    /// Picks the highlighted one, or puts it back, and moves on to the next.
    pub(super) fn pick(&mut self, context: &Context<'_>) {
        let Some(blank) = self.blanks.get_mut(self.at) else { return };
        let Some(value) = blank.value.clone() else { return };
        match blank.picked.iter().position(|picked| *picked == value) {
            Some(at) => drop(blank.picked.remove(at)),
            None => blank.picked.push(value),
        }
        blank.typed = TextLine::default();
        self.relist(context);
        self.highlight(Key::Down.moved(self.highlighted, self.list.len()).unwrap_or(0));
    }

    /// Whether a letter would go on spelling a name of the list, as the space in "Goblin 2" does.
    pub(super) fn goes_on_with(&self, letter: char) -> bool {
        let typed = self.here().map_or("", |blank| blank.typed.text());
        let is_whole = letter == ' ' && self.list.iter().any(|pick| fold(&pick.value) == fold(typed));
        let spelling = fold(&format!("{typed}{letter}."));
        let spelling = spelling.trim_end_matches('.');
        !typed.is_empty()
            && !is_whole
            && self.list.iter().any(|it| fold(&in_words(&it.value)).starts_with(spelling))
    }
}
