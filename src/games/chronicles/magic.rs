//! Potential, spells and spices.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Chronicles;
use super::advantage::cite_cover;
use super::areas::Caught;
use super::commands::{Cast, Forget, Learn, SetPotential, Summon};
use super::harm::{Bandaging, Blow};
use super::items::{Kind, Radius, Reach};
use super::payment::Cost;
use super::plans::{Act, Moment, Plan};
use super::sheet::Adventurer;
use super::stats::Stat;
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::fight::{self, Amount, Condition, Until};
use crate::engine::map;
use crate::engine::record::Whole;
use crate::engine::text::{capital, either, find};
use crate::engine::{
    Basis, Bounded, Carrying, Done, Name, Ordered, Play, Sum, Who, asset, phrase, private, recorded, refuse,
    rule, tell, words,
};

static SPELLS: LazyLock<BTreeMap<Name, Spell>> =
    LazyLock::new(|| asset::built_in(include_str!("../../../assets/chronicles/spells.ron")));

pub type Potential = Bounded<0, 99>;
pub type SpellLevel = Bounded<0, 99>;
pub type SummonHp = Bounded<1, 9999>;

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    pub school: School,
    pub level: SpellLevel,
    /// The Potential that must be present.
    pub minimum: Potential,
    pub cost: Potential,
    pub ap: Cost,
    pub range: Reach,
    pub effect: Effect,
    /// A condition for its targets.
    #[serde(default)]
    pub leaves: Option<Name>,
    #[serde(default)]
    pub area: bool,
    /// Of its area on a map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radius: Option<Radius>,
    /// Meant to be paid across turns.
    #[serde(default)]
    pub ritual: bool,
}

impl Whole for Spell {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    Harm(Dice),
    /// Closes one wound, as a bandage does.
    Bind(Dice),
    /// Takes Stamina.
    Drain(Amount),
    Summon {
        hp: SummonHp,
        attack: Dice,
    },
    /// Whatever the GM says.
    Told,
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
}

impl Spell {
    pub fn price(&self) -> Sum {
        Sum::of(self.ap.get(), "spell", Basis::House, "the spell's cost in AP")
    }

    /// In metres. Nothing, for a spell that takes one target.
    pub fn radius(&self) -> Option<i32> {
        self.area.then(|| self.radius.map_or(TABLES.map.area, Radius::get))
    }

    pub fn is_summons(&self) -> bool {
        matches!(self.effect, Effect::Summon { .. })
    }

    /// The stat that must reach its level.
    pub fn art(&self) -> Stat {
        if self.is_summons() { Stat::Summoning } else { Stat::Spellcasting }
    }

    pub fn is_hostile(&self) -> bool {
        matches!(self.effect, Effect::Harm(_) | Effect::Drain(_)) || self.leaves.is_some()
    }

    pub fn describe(&self) -> String {
        let effect = match &self.effect {
            Effect::Harm(dice) => Some(dice.to_string()),
            Effect::Bind(dice) => Some(format!("binds {dice}")),
            Effect::Drain(stamina) => Some(format!("-{stamina} Stamina")),
            Effect::Summon { hp, attack } => Some(format!("{hp} HP, {attack}")),
            Effect::Told => None,
        };
        let area = self.radius.map_or_else(|| "area".to_owned(), |radius| format!("area {radius} m"));
        let notes = [
            self.leaves.as_ref().map(Name::as_str),
            self.area.then_some(area.as_str()),
            self.ritual.then_some("ritual"),
        ];
        let notes =
            effect.as_deref().into_iter().chain(notes.into_iter().flatten()).map(|note| format!(", {note}"));
        let Self { ap, school, minimum, cost, .. } = self;
        format!("{ap} AP, {} {minimum}/-{cost}{}", capital(school), notes.format(""))
    }
}

impl Adventurer {
    /// Their spices of a school, weakest first.
    pub fn spices(&self, of: School) -> Vec<(&Name, Lift, i32)> {
        let spices = self.pack.iter().filter_map(|(name, item, count)| match item.kind {
            Kind::Spice { school, lift } if school == of => Some((name, lift, count)),
            _ => None,
        });
        spices.ordered_by(|(_, lift, _)| (lift.up_to, lift.adds)).collect()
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

    /// The campaign's own spells first.
    pub(super) fn grimoire(&self) -> impl Iterator<Item = (&Name, &Spell)> {
        let built_in = SPELLS.iter().ordered_by(|(_, spell)| (spell.is_summons(), spell.school, spell.level));
        self.spells.iter().chain(built_in).unique_by(|(name, _)| *name)
    }

    pub(super) fn learn(&mut self, Learn { name: who, spell: spells }: &Learn, play: &mut Play<'_>) -> Done {
        for typed in spells {
            let all = self.grimoire().map(|(name, spell)| (name, (name.clone(), spell.clone())));
            let (name, spell) = find(typed, "spell", all)?;
            let about = || {
                private(
                    who,
                    phrase!(": level {level}, {spell}", level = spell.level, spell = spell.describe()),
                )
            };
            tell!(play, who, Result(Milestone), Plain, "learns {name}{about}", name, about = about());
            self.sheet_mut(who)?.spells.insert(name, spell);
        }
        Ok(())
    }

    pub(super) fn forget(&mut self, Forget { name: who, spell }: &Forget, play: &mut Play<'_>) -> Done {
        let spells = &mut self.sheet_mut(who)?.spells;
        let name = find(spell, "spell of theirs", spells.keys().map(|name| (name, name.clone())))?;
        spells.remove(&name);
        tell!(play, who, Result, Plain, "forgets {name}", name);
        Ok(())
    }

    pub(super) fn find_spell(&self, who: &Who, typed: &str) -> Done<(&Name, &Spell)> {
        let known = self.sheet(who)?.spells.iter();
        find(typed, "spell", known.clone().map(|entry| (entry.0, entry))).or_else(|_| {
            find(
                typed,
                "spell",
                known.chain(self.grimoire()).unique_by(|entry| entry.0).map(|entry| (entry.0, entry)),
            )
        })
    }

    pub(super) fn known_spell(&self, who: &Who, name: &Name) -> Done<&Spell> {
        Ok(self.find_spell(who, name.as_str())?.1)
    }

    pub(super) fn cast(&mut self, typed: &Cast, play: &mut Play<'_>) -> Done {
        let Cast { spell, target, spice, also, distance, cover, pay, by } = typed;
        let who = self.actor(by.as_ref(), target.who(), play)?;
        let plan = Plan::of(Act::Spell(self.find_spell(&who, spell)?.0.clone()));
        let mut plan = self.amended(&who, plan, Some(target), spice.as_deref())?;
        plan.targets = target.who().into_iter().chain(also).map(|target| target.id).unique().collect();
        let moment = Moment { distance: *distance, cover: cover.map(Into::into), ..Moment::default() };
        self.undertake(&who, plan, moment, *pay, play)
    }

    pub(super) fn summon(
        &mut self,
        Summon { spell, cell, spice, pay, by }: &Summon,
        play: &mut Play<'_>,
    ) -> Done {
        let who = self.actor(by.as_ref(), None, play)?;
        let (name, spell) = self.find_spell(&who, spell)?;
        if !spell.is_summons() {
            refuse!("{name} is not a summons: `cast {name} at NAME`.");
        }
        let plan = self.amended(
            &who,
            Plan { cell: *cell, ..Plan::of(Act::Spell(name.clone())) },
            None,
            spice.as_deref(),
        )?;
        self.undertake(&who, plan, Moment::default(), *pay, play)
    }

    /// The level of Potential that the cast finds, with any spice.
    fn level_for(&self, who: &Who, spell: &Spell, spice: Option<&Name>) -> Done<Potential> {
        let now = self.pool(spell.school).now;
        let Some(spice) = spice else { return Ok(now) };
        match self.item(self.sheet(who)?, spice.as_str())?.1.kind {
            Kind::Spice { school, lift } if school == spell.school => Ok(lift.of(now)),
            _ => refuse!("{spice} is no powder, oil or sugar of the {} school.", capital(spell.school)),
        }
    }

    pub(super) fn vet_spell(&self, who: &Who, name: &Name, plan: &Plan, play: &mut Play<'_>) -> Done {
        let (sheet, spell) = (self.sheet(who)?, self.known_spell(who, name)?);
        rule!(play, sheet.spells.contains_key(name), "{who} does not know {name}. `learn` teaches it.");
        let art = spell.art();
        rule!(play, !spell.is_summons() || sheet.may_summon(), "{who} is a Soldier, and cannot summon.");
        let skill = sheet.stat(art);
        rule!(play, skill >= spell.level.get(), "{name} needs {art} {}, and {who} has {skill}.", spell.level);
        let level = self.level_for(who, spell, plan.item.as_ref())?;
        if let Some(spice) = &plan.item {
            rule!(play, sheet.pack.count(spice) > 0, "{who} has no {spice}.");
        }
        if level < spell.minimum {
            let (school, advice) = (capital(spell.school), self.spice_advice(sheet, spell));
            play.breach(format!("{name} needs {school} {}, and finds {level}. {advice}", spell.minimum))?;
        }
        let aims = plan.targets.len() + usize::from(plan.cell.is_some());
        rule!(play, spell.area || aims < 2, "{name} takes a single target.");
        match (&spell.effect, self.target(plan)?) {
            (Effect::Bind(_), Some(patient)) => self.check_wounded(&patient, play),
            (Effect::Bind(_), None) if plan.cell.is_some() && !spell.area => {
                refuse!("{name} is cast on someone, not on a cell.")
            }
            _ => Ok(()),
        }
    }

    /// The caster's spices that would lift Potential to the spell's minimum, weakest first.
    pub(super) fn spices_for<'s>(&self, sheet: &'s Adventurer, spell: &Spell) -> Vec<&'s Name> {
        let now = self.pool(spell.school).now;
        let enough =
            sheet.spices(spell.school).into_iter().filter(|(_, lift, _)| lift.of(now) >= spell.minimum);
        enough.map(|(name, ..)| name).collect()
    }

    fn spice_advice(&self, sheet: &Adventurer, spell: &Spell) -> String {
        match self.spices_for(sheet, spell).as_slice() {
            [] if self.pool(spell.school).natural >= spell.minimum => {
                "No spice of theirs would do; it regrows with turns, or a `pause`.".to_owned()
            }
            [] => "No spice of theirs would do; `potential` sets the place's level.".to_owned(),
            spices => format!("{} would do.", either(spices.iter().map(|name| format!("spice={name}")))),
        }
    }

    pub(super) fn work_spell(
        &mut self,
        who: &Who,
        name: &Name,
        plan: &Plan,
        moment: Moment,
        play: &mut Play<'_>,
    ) -> Done {
        let (spell, mut who) = (self.known_spell(who, name)?.clone(), who.clone());
        if moment.resisted || moment.dodged {
            refuse!("Magic cannot be blocked or dodged.");
        }
        if spell.is_hostile() {
            self.break_cover(&mut who, play)?;
        }
        self.draw_potential(&who, &spell, plan.item.as_ref(), play)?;
        if let Effect::Summon { hp, attack } = &spell.effect {
            let near = self.place_of(plan)?.or(map::footprint(self, who.id)).map(|place| place.at);
            return self.call_up(&who, name, *hp, attack, near, play);
        }
        let Caught { all, origin, cells } = self.caught_by(&who, &spell, plan, play)?;
        match &spell.effect {
            Effect::Harm(dice) => {
                let thrown = play.roll(&who, "damage", dice)?;
                play.latest(thrown.total(), None);
                tell!(play, &who, Roll, Strong, "rolls {dice}: {damage}", dice, damage = thrown);
                map::each_caught(self, &all, play, |game, target, play| {
                    let cover = game.cover_from(origin, target, moment);
                    cite_cover(cover, play);
                    game.land(target, Blow { cover, ..Blow::of(thrown.total()) }, play)
                })?;
            }
            Effect::Bind(dice) => map::each_caught(self, &all, play, |game, target, play| {
                game.close_wound(&who, target, dice, Bandaging::Capped, play)
            })?,
            Effect::Drain(stamina) => map::each_caught(self, &all, play, |game, target, play| {
                game.shift_stamina(target, -stamina.get(), name.as_str(), play)
            })?,
            Effect::Summon { .. } | Effect::Told => {}
        }
        if let Some(name) = &spell.leaves {
            let condition = Condition { name: name.clone(), until: Until::Cleared };
            all.iter().try_for_each(|target| fight::impose(self, target, condition.clone(), play))?;
        }
        self.touch_the_ground(&spell, cells, play)
    }

    /// What a spice adds is the caster's alone, so the shared pool never ends higher than it was.
    fn draw_potential(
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
