//! The Potential of a place, and the spices that lift it.

use serde::{Deserialize, Serialize};

use super::Chronicles;
use super::commands::SetPotential;
use super::items::Kind;
use super::sheet::Adventurer;
use super::spells::Spell;
use crate::engine::text::{capital, either};
use crate::engine::{Bounded, Carrying, Done, Name, Ordered, Play, Who, recorded, refuse, tell, words};

pub type Potential = Bounded<0, 99>;

words! {
    pub enum School {
        Fire,
        Water,
        Growth,
        Death,
    }
}

recorded! {
    #[derive(Copy, Default)]
    pub struct Pool {
        pub now: Potential,
        pub natural: Potential,
    }
}

/// How a spice lifts the level for one cast.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lift {
    pub adds: Potential,
    pub up_to: Potential,
}

impl Lift {
    pub fn of(self, level: Potential) -> Potential {
        level.max(self.up_to.min(Potential::new(level.get() + self.adds.get())))
    }

    fn strength(self) -> (Potential, Potential) {
        (self.up_to, self.adds)
    }
}

impl Adventurer {
    fn spices_as_packed(&self, of: School) -> impl Iterator<Item = (&Name, Lift, i32)> {
        self.pack().iter().filter_map(move |(name, item, count)| match item.kind {
            Kind::Spice { school, lift } if school == of => Some((name, lift, count)),
            _ => None,
        })
    }

    /// Their spices of a school, weakest first.
    pub fn spices(&self, of: School) -> impl Iterator<Item = (&Name, Lift, i32)> {
        self.spices_as_packed(of).ordered_by(|(_, lift, _)| lift.strength())
    }
}

impl Chronicles {
    pub(super) fn pool(&self, school: School) -> Pool {
        self.potential.get(&school).copied().unwrap_or_default()
    }

    pub(super) fn set_potential(
        &mut self,
        &SetPotential { school, level }: &SetPotential,
        play: &mut Play<'_>,
    ) -> Done {
        let from_fires = if school == School::Fire { self.surroundings.kindled.get() } else { 0 };
        let after = Potential::new(level.get() + from_fires);
        let before =
            self.potential.insert(school, Pool { now: after, natural: after }).unwrap_or_default().natural;
        let school = capital(school);
        play.secretly_if(!self.party_reads_potential(), |play| {
            tell!(
                play,
                None,
                Bookkeeping,
                Accent,
                "Natural {school} Potential: {before} → {after}",
                school,
                before,
                after
            );
        });
        Ok(())
    }

    pub(super) fn regrow(&mut self, play: &mut Play<'_>) {
        let unread = !self.party_reads_potential();
        for (school, pool) in self.potential.iter_mut().filter(|(_, pool)| pool.now < pool.natural) {
            let before = pool.now;
            pool.now += 1;
            play.secretly_if(unread, |play| {
                let (school, after) = (capital(school), pool.now);
                tell!(
                    play,
                    None,
                    Bookkeeping,
                    Faint,
                    "{school} regrows: {before} → {after}",
                    school,
                    before,
                    after
                );
            });
        }
    }

    pub(super) fn restore_potential(&mut self) {
        self.potential.values_mut().for_each(|pool| pool.now = pool.natural);
    }

    /// The level of Potential that the cast finds, with any spice.
    pub(super) fn level_for(&self, who: &Who, spell: &Spell, spice: Option<&Name>) -> Done<Potential> {
        let now = self.pool(spell.school).now;
        let Some(spice) = spice else { return Ok(now) };
        match self.item(self.sheet(who)?, spice.as_str())?.1.kind {
            Kind::Spice { school, lift } if school == spell.school => Ok(lift.of(now)),
            _ => refuse!("{spice} is no powder, oil or sugar of the {} school.", capital(spell.school)),
        }
    }

    /// Whether the place has enough for it, with no spice.
    pub(super) fn has_potential_for(&self, spell: &Spell) -> bool {
        self.pool(spell.school).now >= spell.minimum
    }

    fn is_lifted_enough(&self, spell: &Spell, lift: Lift) -> bool {
        lift.of(self.pool(spell.school).now) >= spell.minimum
    }

    /// The caster's spices that would lift Potential to the spell's minimum, weakest first.
    fn spices_for<'s>(&self, sheet: &'s Adventurer, spell: &Spell) -> Vec<&'s Name> {
        let enough = sheet.spices(spell.school).filter(|(_, lift, _)| self.is_lifted_enough(spell, *lift));
        enough.map(|(name, ..)| name).collect()
    }

    /// The first of those, if the place alone has too little.
    pub(super) fn spice_needed<'s>(&self, sheet: &'s Adventurer, spell: &Spell) -> Option<&'s Name> {
        if self.has_potential_for(spell) {
            return None;
        }
        let all = sheet.spices_as_packed(spell.school);
        let enough = all.filter(|(_, lift, _)| self.is_lifted_enough(spell, *lift));
        enough.min_by_key(|(_, lift, _)| lift.strength()).map(|(name, ..)| name)
    }

    /// Whether they could find the Potential for it, with a spice or without.
    pub(super) fn can_power(&self, sheet: &Adventurer, spell: &Spell) -> bool {
        self.has_potential_for(spell) || self.spice_needed(sheet, spell).is_some()
    }

    pub(super) fn spice_advice(&self, sheet: &Adventurer, spell: &Spell) -> String {
        match self.spices_for(sheet, spell).as_slice() {
            [] if self.pool(spell.school).natural >= spell.minimum => {
                "No spice of theirs would do; it regrows with turns, or a `pause`.".to_owned()
            }
            [] => "No spice of theirs would do; `potential` sets the place's level.".to_owned(),
            spices => format!("{} would do.", either(spices.iter().map(|name| format!("spice={name}")))),
        }
    }

    /// What a spice adds is the caster's alone, so the shared pool never ends higher than it was.
    pub(super) fn draw_potential(
        &mut self,
        who: &Who,
        spell: &Spell,
        spice: Option<&Name>,
        play: &mut Play<'_>,
    ) -> Done {
        let (school, level) = (|| capital(spell.school), self.level_for(who, spell, spice)?);
        let before = self.pool(spell.school).now;
        let unread = !self.party_reads_potential();
        if let Some(spice) = spice {
            play.secretly_if(unread, |play| {
                tell!(
                    play,
                    who,
                    Action,
                    Accent,
                    "lifts {school} {before} → {level} with {spice}",
                    school = school(),
                    before,
                    level,
                    spice
                );
            });
            self.use_up(who, spice, 1, play)?;
        }
        let after = before.min(Potential::new(level.get() - spell.cost.get()));
        self.potential.entry(spell.school).or_default().now = after;
        let report = |play: &mut Play<'_>| {
            tell!(
                play,
                None,
                Bookkeeping,
                Accent,
                "{school} Potential {before} → {after}",
                school = school(),
                before,
                after
            );
        };
        play.involving([who], |play| play.secretly_if(unread, report));
        Ok(())
    }
}
