//! The Sigil system: a spell made of base cantrips, a form and metamagic.

mod design;
mod spell;

use design::Design;
use itertools::chain;

use super::Ashfall;
use super::book::effect::{Feature, described};
use super::building::Entry;
use super::commands::MakeSpell;
use super::commands::PassTime;
use super::exploration::{Unit, out_of_combat};
use crate::engine::{Done, Play, figures, refuse, rule, tell};

impl Ashfall {
    pub(super) fn make_spell(&mut self, typed: &MakeSpell, play: &mut Play<'_>) -> Done {
        let (MakeSpell { name: who, title, .. }, design) = (typed, Design::read(typed)?);
        let (sheet, level, book) = (self.roster.sheet(who.id)?, design.level(), design.book);
        if chain(sheet.features.keys(), sheet.powers.keys()).any(|known| known.is(title.as_str())) {
            refuse!("{who} knows {title} already. `forget` it to make it afresh.");
        }
        if let Some(entry) = Entry::all().find(|entry| entry.name().is(title.as_str())) {
            refuse!(
                "{} is a name in the book ({}), so give this spell another.",
                entry.name(),
                entry.place()
            );
        }
        for needed in chain([&book.needs], design.force_names()) {
            rule!(play, sheet.features.contains_key(needed), "{who} must `take` {needed} first.");
        }
        rule!(
            play,
            sheet.highest_slot_bought() >= level,
            "{title} would be level {level} ({}), and {who} has no slots of that level.",
            design.levels()
        );
        out_of_combat(self)?;

        let effects = design.effects()?;
        if level > 0 {
            let levels = i32::from(level);
            self.charge(who, book.credits * levels * levels, play)?;
            self.pass(&PassTime { amount: (book.hours * levels).into(), unit: Some(Unit::Hours) }, play)?;
        }
        let kind = if level == 0 { "cantrip".to_owned() } else { format!("level {level} spell") };
        tell!(play, who, Result(Milestone), Good, "makes {title}, a {kind}", title, kind);
        figures!(play, who, "{effects}", effects = described(&effects));
        self.roster.sheet_mut(who.id)?.features.insert(title.clone(), Feature::new(&effects).of_level(level));
        Ok(())
    }
}
