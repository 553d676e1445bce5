//! Credits, capital and supplies. All but credits are items in a pack.

use strum::VariantArray;

use crate::engine::{Carrying, Done, Name, Play, Who, figures, refuse, rule, tell, words};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::gear::{Credits, Item};
use crate::games::ashfall::sheet::Sheet;

pub const CREDITS: &str = "credits";
/// Whichever capital was chosen.
pub const CHOSEN: &str = "capital";

words! {
    pub enum Capital {
        Salvage,
        Influence,
        Tech,
        Essence,
    }
}

impl Capital {
    /// Apart from the one that is `sought`.
    pub fn most_held(sheet: &Sheet, sought: Option<&Name>) -> Self {
        let others = Self::VARIANTS.iter().filter(|it| Some(&Name::ours(it)) != sought);
        let most = others.min_by_key(|it| -sheet.pack.count(&Name::ours(it)));
        most.copied().unwrap_or(Self::Salvage)
    }

    pub fn is_one(name: &Name) -> bool {
        Self::VARIANTS.iter().any(|it| name.is(&it.to_string()))
    }
}

impl Ashfall {
    pub(super) fn pay_in_goods(&mut self, who: &Who, cost: &[(Name, i32)], play: &mut Play<'_>) -> Done {
        for (name, count) in cost {
            if name.is(CREDITS) {
                self.charge(who, *count, play)?;
                continue;
            }
            let held = self.roster.sheet(who.id)?.pack.count(name);
            rule!(play, held >= *count, "That takes {count} {name}, and {who} has {held}. `buy` gets more.");
            self.receive(who, name, -count, play)?;
        }
        Ok(())
    }

    /// Credits or an item of the catalogue. A loss stops at what they have.
    pub(super) fn receive(&mut self, who: &Who, name: &Name, count: i32, play: &mut Play<'_>) -> Done {
        let sheet = self.roster.sheet_mut(who.id)?;
        if name.is(CREDITS) {
            let count = count.clamp(-sheet.credits.get(), Credits::MAX.get() - sheet.credits.get());
            return if count == 0 { Ok(()) } else { self.charge(who, -count, play) };
        }
        let before = sheet.pack.count(name);
        if count > 0 {
            let found = self.catalogue().find(|(listed, _)| listed.is(name.as_str()));
            let Some(item) = found.map(|(_, item)| item.clone()) else {
                refuse!("No item is called {name}.")
            };
            return self.stow(who, name, &item, count, play);
        } else if count < 0 && before > 0 {
            let count = before.min(-count);
            sheet.pack.take(name, count);
            tell!(play, who, Bookkeeping, Plain, "uses {count} {name}", count, name);
            figures!(play, who, "{left} left", left = before - count);
        }
        Ok(())
    }

    /// What has been rolled is never refused for its weight.
    pub(super) fn stow(
        &mut self,
        who: &Who,
        name: &Name,
        item: &Item,
        count: i32,
        play: &mut Play<'_>,
    ) -> Done {
        let sheet = self.roster.sheet_mut(who.id)?;
        let before = sheet.pack.count(name);
        sheet.pack.give(name, item, count);
        let after = sheet.pack.count(name);
        tell!(play, who, Result(Milestone), Good, "gains {name}: {before} → {after}", name, before, after);
        if item.pounds(after) == 0 {
            return Ok(());
        } else if !self.roster.get(who.id)?.is_overloaded() {
            return self.check_load(who, play);
        }
        tell!(play, who, Result, Warn, "has more than they can carry");
        Ok(())
    }

    /// The finder keeps what does not divide.
    pub(super) fn share_out(&mut self, finder: &Who, credits: i32, play: &mut Play<'_>) -> Done {
        let (mut others, name) = (self.living_party(), Name::ours(CREDITS));
        others.retain(|who| who != finder);
        let each = credits / (others.len() as i32 + 1);
        self.receive(finder, &name, credits - each * others.len() as i32, play)?;
        others.iter().try_for_each(|who| self.receive(who, &name, each, play))
    }

    /// For the step `Gain`, which passes over any other name.
    pub fn gain_supplies(&mut self, who: &Who, name: &Name, count: i32, play: &mut Play<'_>) -> Done {
        let listed = self.catalogue().map(|(listed, _)| listed).find(|it| it.is(name.as_str())).cloned();
        match listed {
            Some(name) => self.receive(who, &name, count, play),
            None if name.is(CREDITS) => self.receive(who, name, count, play),
            None => Ok(()),
        }
    }
}

impl crate::games::ashfall::sheet::Person {
    pub(super) fn is_overloaded(&self) -> bool {
        let [.., most] = self.load_limits();
        self.sheet.load() > most
    }
}
