//! Augmentations: places in the body, and what they cost in Humanity.

use super::Ashfall;
use super::attributes::Attribute;
use super::gear::{Item, Kind};
use super::sheet::{Sheet, Species};
use super::tables::TABLES;
use crate::engine::{Basis, Done, Name, Play, Sum, SumTerms, Who, figures, rule, tell, words};

words! {
    pub enum Place {
        Neural,
        Ocular,
        Dermal,
        Skeletal,
        Organ,
        External,
    }
}

impl Item {
    /// Before any other augment in its place.
    pub fn humanity_cost(&self) -> i32 {
        self.humanity.unwrap_or(self.tier).get()
    }
}

impl Sheet {
    fn augments(&self) -> impl Iterator<Item = &Item> {
        self.worn().map(|(_, item)| item).filter(|item| item.kind == Kind::Augment)
    }

    /// Takes off what the augments that have a place give beyond their cap.
    pub fn with_augments_capped<T: SumTerms>(&self, dv: Sum<T>) -> Sum<T> {
        let given: i32 = self.augments().filter(|it| it.place.is_some()).map(|it| it.dv.get()).sum();
        let excess = (given - TABLES.gear.augment_dv).max(0);
        dv.plus(-excess, "over the augments' cap", Basis::Book, "augments give at most +3 DV together")
    }
}

impl Ashfall {
    /// In Humanity: 1 more for each augment that is in its place already. Refuses one that has no room.
    pub(super) fn cost_of_installing(
        &self,
        who: &Who,
        name: &Name,
        item: &Item,
        play: &mut Play<'_>,
    ) -> Done<i32> {
        let (one, rules) = (self.roster.get(who.id)?, &TABLES.gear);
        let sheet = &one.sheet;
        let lowered = |cost: i32| match one.of_augments("free") {
            1.. => 0,
            _ => (cost - one.of_augments("discount")).max(cost.min(1)),
        };
        let most = (rules.augments + sheet.modifier(Attribute::Endurance)).max(rules.fewest_augments)
            + one.of_augments("most");
        let has_room = sheet.augments().count() < most.unsigned_abs() as usize;
        let is_limited = self.by_the_book || item.place.is_some();
        rule!(play, has_room || !is_limited, "{who} has the {most} augments that their Endurance allows.");
        let Some(place) = item.place else { return Ok(lowered(item.humanity_cost())) };
        let beside = sheet.augments().filter(|it| it.place == item.place).count() as i32;
        let most = rules.places[place as usize];
        rule!(
            play,
            beside < most,
            "{name} is {place}, and {who} has the {most} that fit there. `unequip` one."
        );
        Ok(lowered(item.humanity_cost() + beside))
    }

    pub(super) fn lose_humanity(&mut self, who: &Who, name: &Name, cost: i32, play: &mut Play<'_>) -> Done {
        self.has_installed(who)?;
        let sheet = self.roster.sheet_mut(who.id)?;
        if sheet.species == Species::Synthetic || cost == 0 {
            return Ok(());
        }
        let before = sheet.humanity;
        rule!(play, before.get() >= cost, "{name} costs {cost} Humanity, and {who} has {before}.");
        sheet.humanity -= cost;
        tell!(play, who, Result, Warn, "loses Humanity");
        figures!(play, who, "{before} → {after}", before, after = sheet.humanity);
        Ok(())
    }
}
