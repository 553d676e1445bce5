//! Using a spell, a feature or a grenade.

use std::fmt::Display;

use super::Ashfall;
use super::arms::{Aim, Arms, Delivery};
use super::attributes::Save;
use super::combat::Actions;
use super::commands::{Cast, Manner, Position, Situation, ThrowGrenade, UseFeature};
use super::conditions::{BLEEDING, Effect};
use super::gear::{Humanity, Item, Kind};
use super::harm::Blow;
use super::measures::{Extent, Pattern, Range};
use super::position::Gap;
use super::powers::{Allowance, Power, SpellLevel, Working};
use super::sheet::{Person, Sheet};
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::map::{self, Target};
use crate::engine::{Carrying, Done, Name, Outcome, Play, Tone, Who, refuse, rule, tell};
use crate::geometry::Footprint;

pub const TAKES_HOLD: Outcome = Outcome::new("unsaved", Tone::Good);

/// A power as one character would use it.
pub struct Casting {
    pub name: Name,
    pub power: Power,
    pub dc: i32,
    /// Cover is no help against it.
    pub is_explosive: bool,
}

impl Casting {
    pub fn of(sheet: &Sheet, name: &Name, power: &Power) -> Self {
        let dc = if power.spell.is_some() { sheet.spell_dc() } else { sheet.feature_dc() };
        Self { name: name.clone(), power: power.clone(), dc: dc + power.own_bonus(), is_explosive: false }
    }

    pub fn of_grenade(name: &Name, item: &Item) -> Option<Self> {
        let grenades = &TABLES.space.grenades;
        let power = Power {
            working: Some(Working::Reflex),
            dice: item.dice.clone(),
            damage: item.damage,
            inflicts: item.inflicts.clone(),
            actions: Actions::new(grenades.actions),
            range: Some(item.range.unwrap_or(grenades.range)),
            area: Some(Extent {
                pattern: Pattern::Burst,
                feet: item.burst.filter(|_| item.kind == Kind::Grenade)?,
            }),
            ..Power::default()
        };
        Some(Self { name: name.clone(), power, dc: grenades.dc + item.bonus.get(), is_explosive: true })
    }

    /// How far off it can be aimed. A cone or a line gets as far as it is long.
    pub fn range(&self) -> Option<Range> {
        match self.power.area {
            Some(Extent { pattern: Pattern::Cone | Pattern::Line, feet }) => Some(Range::of(feet.get())),
            _ => self.power.range,
        }
    }

    /// An attack by touch is a melee attack.
    pub fn arms(&self) -> Arms {
        let power = &self.power;
        let by_touch = power.range.is_some_and(|range| range.long.get() <= TABLES.space.reach);
        Arms {
            name: self.name.clone(),
            delivery: if by_touch { Delivery::Melee } else { Delivery::Ranged },
            dice: power.dice.clone().unwrap_or(Dice::flat(0)),
            kind: power.damage,
            aim: Aim::Power { bonus: power.own_bonus(), spell: power.spell.is_some() },
            range: power.range,
            spread: false,
        }
    }

    /// What the sheet has against it, apart from the actions that it takes.
    pub fn bars(&self, one: &Person) -> impl Iterator<Item = String> + use<> {
        let (Self { name, power, .. }, who) = (self, &one.name);
        let humanity = one.sheet.humanity;
        let levels = power
            .spell
            .filter(|_| humanity < Humanity::MAX)
            .map(|level| (level, one.highest_spell().total()));
        let too_high = levels.filter(|(level, highest)| level.get() > *highest).map(|(level, highest)| {
            let left =
                if highest < 0 { "no spells".to_owned() } else { format!("spells up to level {highest}") };
            format!("{name} is level {level}, and Humanity {humanity} leaves {who} {left}.")
        });
        let used_up = power.allowance.filter(|_| power.uses_left() == Some(0));
        let used_up = used_up
            .map(|Allowance { per, .. }| format!("{who} has no use of {name} left until a {per} rest."));
        too_high.into_iter().chain(used_up)
    }

    /// Refuses what was typed and could have no bearing.
    fn check_typed(&self, position: Position, situation: Situation) -> Done {
        let takes_cover = self.power.area.is_some() && self.power.save() == Some(Save::Reflex);
        let for_attacks = [
            ("high-ground", position.high_ground),
            ("no-high-ground", position.no_high_ground),
            ("cover", position.cover.is_some() && !takes_cover),
            ("advantage", situation.advantage),
            ("disadvantage", situation.disadvantage),
            ("bonus", situation.bonus.is_some()),
            ("penalty", situation.penalty.is_some()),
        ];
        match for_attacks.into_iter().find(|(_, given)| *given) {
            Some((key, _)) if self.power.working != Some(Working::Attack) => {
                refuse!("{} makes no attack roll, so leave out `{key}`.", self.name)
            }
            _ => Ok(()),
        }
    }
}

impl Ashfall {
    pub(super) fn cast(&mut self, cast: &Cast, play: &mut Play<'_>) -> Done {
        if self.names_a_feature(cast.by.as_ref(), &cast.spell) {
            return self.use_feature(&cast.into(), play);
        }
        let &Cast { ref target, ref extras, position, situation, .. } = cast;
        let who = fight::actor(self, cast.by.as_ref(), target.who(), play)?;
        let (name, power) = self.power(&who, &cast.spell)?;
        let casting = Casting::of(self.roster.sheet(who.id)?, &name, &power);
        casting.check_typed(position, situation)?;
        if !extras.also.is_empty()
            || extras.slot.is_some()
            || extras.overcast
            || extras.ritual
            || extras.to.is_some()
        {
            refuse!(
                "{name} came from `learn`, and takes one target and no `slot`, `overcast`, `ritual` or `to`."
            );
        }
        let is_shot = power.working == Some(Working::Attack) && casting.arms().delivery == Delivery::Ranged;
        if is_shot && map::provoke(self, &who, cast, play)? {
            return Ok(());
        }
        self.pay_for(&who, &casting, play)?;
        let casts = if power.spell.is_some() { "casts" } else { "uses" };
        tell!(play, &who, Action, Accent, "{casts} {name}", casts, name);
        match (power.area, target) {
            (Some(extent), _) => self.cover_area(&who, target, &casting, extent, position, play),
            (None, Target::Someone(target)) => self.work_on(
                &who,
                target,
                &casting,
                Manner { position, situation, ..Manner::default() },
                play,
            ),
            (None, Target::Cell(cell)) => refuse!("{name} covers no area, so name someone and not {cell}."),
        }
    }

    pub(super) fn throw_grenade(&mut self, it: &ThrowGrenade, play: &mut Play<'_>) -> Done {
        let who = fight::actor(self, it.by.as_ref(), it.target.who(), play)?;
        let (name, item) = self.item(self.roster.sheet(who.id)?, &it.grenade)?;
        if item.kind == Kind::Grenade && item.burst.is_none() {
            rule!(
                play,
                self.roster.sheet(who.id)?.pack.count(&name) > 0,
                "{who} has no {name}. `give` or `buy` one."
            );
            let usable = self.usable(self.roster.get(who.id)?, name.as_str())?;
            let (target, position) =
                (Some(it.target.clone()), Position { distance: it.distance, ..Position::default() });
            return self
                .use_feature(&UseFeature { target, position, ..UseFeature::of(&usable, None, who) }, play);
        }
        let grenade = Casting::of_grenade(&name, &item).and_then(|it| Some((it.power.area?, it)));
        let Some((extent, casting)) = grenade else { refuse!("{name} is not a grenade.") };
        let pack = &mut self.roster.sheet_mut(who.id)?.pack;
        rule!(play, pack.count(&name) > 0, "{who} has no {name}. `give` or `buy` one.");
        pack.take(&name, 1);
        self.pay_or_react(&who, casting.power.actions.get(), play)?;
        tell!(play, &who, Action, Accent, "throws {name}", name);
        let position = Position { distance: it.distance, ..Position::default() };
        self.cover_area(&who, &it.target, &casting, extent, position, play)
    }

    fn pay_for(&mut self, who: &Who, casting: &Casting, play: &mut Play<'_>) -> Done {
        let Casting { name, power, .. } = casting;
        if power.is_passive() {
            refuse!("{name} is always at work, and needs no using.");
        }
        casting.bars(self.roster.get(who.id)?).try_for_each(|why| play.breach(why))?;
        if power.allowance.is_some() {
            self.roster.sheet_mut(who.id)?.powers.get_mut(name).into_iter().for_each(|power| power.used += 1);
        }
        // A spell that was entered with uses of its own is counted by those.
        let level = power.spell.map(SpellLevel::get).filter(|level| *level > 0 && power.allowance.is_none());
        if let Some(level) = level.filter(|_| self.by_the_book) {
            match self.roster.get(who.id)?.slot_for(name, level, None) {
                Ok(slot) => self.spend_slot(who, slot)?,
                Err(why) => play.breach(why)?,
            }
        }
        self.pay_or_react(who, power.actions.get(), play)
    }

    /// Outside a fight, whoever is to be healed is taken to come near.
    pub(super) fn bar_to_reaching(
        &self,
        target: &dyn Display,
        casting: &Casting,
        gap: Gap,
    ) -> Option<String> {
        let is_care = matches!(casting.power.working, Some(Working::Heal | Working::TempHp));
        gap.bar(target, casting.name.as_str(), casting.range()).filter(|_| !is_care || self.fight().is_some())
    }

    fn work_on(
        &mut self,
        who: &Who,
        target: &Who,
        casting: &Casting,
        manner: Manner,
        play: &mut Play<'_>,
    ) -> Done {
        let power = &casting.power;
        let took_hold = if power.working == Some(Working::Attack) {
            self.strike(who, target, &casting.arms(), manner, play)?
        } else {
            let gap = Gap::of(manner.position, map::bearing(self, who.id, target.id).as_ref());
            self.bar_to_reaching(target, casting, gap).map_or(Ok(()), |why| play.breach(why))?;
            match power.save() {
                Some(save) => self.force_save(who, target, save, casting, play)?,
                None => {
                    let amount = self.roll_power(who, casting, play)?;
                    amount.map_or(Ok(()), |amount| self.deal_unopposed(target, power, amount, play))?;
                    true
                }
            }
        };
        if took_hold {
            self.afflict(who, target, power, play)?;
        }
        match power.push.filter(|_| took_hold || play.is_preview()) {
            Some(feet) => self.push_the_living(target, map::footprint(self, who.id), feet.get(), play),
            None => Ok(()),
        }
    }

    /// A save halves the damage. Says whether it failed.
    fn force_save(
        &mut self,
        who: &Who,
        target: &Who,
        save: Save,
        casting: &Casting,
        play: &mut Play<'_>,
    ) -> Done<bool> {
        let roll = self.roster.get(target.id)?.save(save);
        let saved = self.make_save(target, save, &roll, casting.dc, Some(who), play)?;
        play.chance(TAKES_HOLD, !saved);
        if let Some(amount) = self.roll_power(who, casting, play)? {
            let blow = Blow { amount, kind: Some(casting.power.damage), critical: false };
            let blow = blow.halved_if(saved, target, play);
            self.land(target, blow, play)?;
        }
        Ok(!saved)
    }

    /// Rolls its dice, if it has any. Where there is a save, its bonus has gone to the DC.
    pub(super) fn roll_power(&self, who: &Who, casting: &Casting, play: &mut Play<'_>) -> Done<Option<i32>> {
        let Casting { name, power, .. } = casting;
        let Some(dice) = &power.dice else { return Ok(None) };
        if power.save().is_some() {
            return self.roll_harm(who, name, (dice.clone(), 0), 1, false, play).map(Some);
        }
        let thrown = play.roll(who, name.as_str(), &dice.plus(power.own_bonus()))?;
        let total = thrown.total().max(0);
        tell!(play, who, Roll, Plain, "{power} {dice} = {total}", power = name, dice = thrown.dice(), total);
        play.latest(total, None);
        Ok(Some(total))
    }

    pub(super) fn deal_unopposed(
        &mut self,
        target: &Who,
        power: &Power,
        amount: i32,
        play: &mut Play<'_>,
    ) -> Done {
        match power.working {
            Some(Working::Damage) => {
                self.land(target, Blow { amount, kind: Some(power.damage), critical: false }, play)?
            }
            Some(Working::Heal)
                if power.spell.is_some() && self.shrugs_off_magic_healing(target, play)? => {}
            Some(Working::Heal) => {
                let gain = self.restore(target, amount, None, play)?;
                play.measure("heals", gain);
                if self.by_the_book && power.spell.is_some() {
                    fight::clear(self, target, BLEEDING, play)?;
                }
            }
            Some(Working::TempHp) => {
                self.grant_temp_hp(target, amount, play)?;
                play.measure("temporary HP", amount);
            }
            _ => play.measure("total", amount),
        }
        Ok(())
    }

    /// Gives the power's condition. A fear is of whoever caused it.
    pub(super) fn afflict(&mut self, who: &Who, target: &Who, power: &Power, play: &mut Play<'_>) -> Done {
        let Some(condition) = &power.inflicts else { return Ok(()) };
        self.inflict_on_the_living(target, condition.as_str(), play)?;
        let person = self.roster.get_mut(target.id)?;
        if person.effects().any(|(cause, effect)| *effect == Effect::Afraid && condition.is(cause)) {
            person.sheet.afraid_of = Some(who.id);
        }
        Ok(())
    }

    /// A preview shows where they would go, whatever its dice have done to them.
    pub(super) fn push_the_living(
        &mut self,
        who: &Who,
        from: Option<Footprint>,
        feet: i32,
        play: &mut Play<'_>,
    ) -> Done {
        let is_dead = self.roster.sheet(who.id)?.status == Status::Dead;
        if is_dead && !play.is_preview() { Ok(()) } else { self.push(who, from, feet, play) }
    }
}
