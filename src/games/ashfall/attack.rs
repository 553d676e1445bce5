//! Attacks: position, the roll against DV, and damage.

use super::attributes::{Attribute, Rank, Scope};
use super::bonus::{Bonus, Source};
use super::commands::{Attack, Manner};
use super::conditions::Effect;
use super::d20::{Cause, D20, Edge};
use super::gear::{Item, Kind};
use super::harm::{Blow, DamageType};
use super::sheet::{Person, Sheet};
use super::tables::TABLES;
use super::{Ashfall, Critical};
use crate::dice::Dice;
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::{
    Basis, Carrying, Done, Name, Outcome, Play, Sum, Tone, Verdict, Who, figures, phrase, refuse, rule, tell,
    words,
};

const HIT: Outcome = Outcome::new("hit", Tone::Good);
const CRITICAL: Outcome = Outcome::new("crit", Tone::Good);
const DROPS: Outcome = Outcome::new("drops", Tone::Good);

words! {
    pub enum Reach {
        Melee,
        Ranged,
    }
}

words! {
    pub enum Cover {
        Half,
        ThreeQuarters,
    }
}

/// What an attack is made with.
pub struct Arms {
    pub name: Name,
    pub reach: Reach,
    pub dice: Dice,
    pub kind: DamageType,
    pub aim: Aim,
}

/// What an attack's bonus is built from.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// With its equipment bonus.
    Weapon(i32),
    /// A stat block's whole bonus. Its dice have their modifier in them.
    Given(i32),
    /// A spell or a feature, with its own bonus.
    Power { bonus: i32, spell: bool },
}

impl Arms {
    fn of(name: &Name, item: &Item) -> Option<Self> {
        let reach = match item.kind {
            Kind::Melee => Reach::Melee,
            Kind::Ranged => Reach::Ranged,
            _ => return None,
        };
        let aim = Aim::Weapon(if item.to.is_none() { item.bonus.get() } else { 0 });
        Some(Self { name: name.clone(), reach, dice: item.dice.clone()?, kind: item.damage, aim })
    }
}

impl Sheet {
    /// The weapon in hand, or else a stat block's attack, or else fists.
    pub fn arms(&self) -> Arms {
        let bare = |name, reach, dice: &Dice, aim| Arms {
            name: Name::ours(name),
            reach,
            dice: dice.clone(),
            kind: DamageType::Physical,
            aim,
        };
        self.worn().find_map(|(name, item)| Arms::of(name, item)).unwrap_or_else(|| match &self.natural {
            Some(block) => {
                let name = if block.reach == Reach::Melee { "strike" } else { "shot" };
                bare(name, block.reach, &block.damage, Aim::Given(block.attack.get()))
            }
            None => bare("fists", Reach::Melee, &TABLES.combat.unarmed, Aim::Weapon(0)),
        })
    }

    /// What is added to the dice of a hit.
    pub fn damage_bonus(&self, arms: &Arms) -> Sum {
        let adds_might = arms.reach == Reach::Melee && matches!(arms.aim, Aim::Weapon(_));
        let might = if adds_might { self.modifier(Attribute::Might) } else { 0 };
        self.with_extras(Sum::default().plus(might, "Might", Basis::Book, "in melee"), Scope::Damage)
    }
}

impl Person {
    /// Their next attack, before position and the target.
    pub fn attack_roll(&self, arms: &Arms) -> D20 {
        let (sheet, combat) = (&self.sheet, &TABLES.combat);
        let trained = |attribute| self.d20(attribute, Some(Rank::Trained), &[Scope::Attacks]);
        let mut roll = match (arms.aim, arms.reach) {
            (Aim::Given(bonus), _) => {
                self.d20_from(Bonus::of(sheet, Source::StatBlock, bonus), &[Scope::Attacks])
            }
            (Aim::Weapon(_), Reach::Melee) => trained(Attribute::Might),
            (Aim::Weapon(_), Reach::Ranged) => trained(Attribute::Agility),
            (Aim::Power { .. }, _) => trained(sheet.casting_attribute()),
        };
        match arms.aim {
            Aim::Given(_) => {}
            Aim::Weapon(gear) => roll.add_gear(gear),
            Aim::Power { bonus, spell } => {
                roll.bonus.add(Source::Adept, i32::from(spell) * TABLES.chassis(sheet.chassis).spell_bonus);
                roll.bonus.add(Source::Feature(arms.name.clone()), bonus);
            }
        }
        roll.bonus.add(Source::Aim, i32::from(sheet.aiming) * combat.aim);
        roll.bonus.add(Source::FurtherAttack, -combat.further_attack * sheet.attacks_made.get().min(2));
        roll
    }
}

impl Ashfall {
    pub(super) fn attack(
        &mut self,
        Attack { target, weapon, manner, by }: &Attack,
        play: &mut Play<'_>,
    ) -> Done {
        let who = fight::actor(self, by.as_ref(), Some(target), play)?;
        let arms = self.chosen_arms(&who, weapon.as_deref(), play)?;
        if manner.power {
            rule!(
                play,
                arms.reach == Reach::Melee,
                "A Power Strike is a melee attack, and {} is ranged.",
                arms.name
            );
            self.pay(&who, TABLES.combat.power_actions, play)?;
        } else if self.is_waiting(&who) {
            self.use_reaction(&who, play)?;
        } else {
            self.pay(&who, 1, play)?;
        }
        self.strike(&who, target, &arms, *manner, play).map(drop)
    }

    fn chosen_arms(&self, who: &Who, typed: Option<&str>, play: &mut Play<'_>) -> Done<Arms> {
        let sheet = self.roster.sheet(who.id)?;
        let ready = sheet.arms();
        let Some(typed) = typed.filter(|typed| !ready.name.is(typed)) else { return Ok(ready) };
        let (name, item) = self.item(sheet, typed)?;
        let Some(arms) = Arms::of(&name, &item) else {
            refuse!("{name} is not a weapon. Leave it out to attack with {}.", ready.name);
        };
        rule!(play, sheet.pack.count(&name) > 0, "{who} holds no {name}. `equip` gives one.");
        Ok(arms)
    }

    /// The attack roll with everything that position and the target's state give.
    fn positioned(
        &self,
        who: &Who,
        target: &Person,
        arms: &Arms,
        manner: Manner,
        play: &mut Play<'_>,
    ) -> Done<D20> {
        let (combat, melee) = (&TABLES.combat, arms.reach == Reach::Melee);
        let mut roll = self.roster.get(who.id)?.attack_roll(arms).declared(manner.situation, None);
        if manner.flanking {
            rule!(play, melee, "Flanking helps only in melee, and {} is ranged.", arms.name);
            roll.bonus.add(Source::Flanking, combat.flanking);
        }
        if manner.position.high_ground {
            rule!(play, !melee, "High ground helps only at range, and {} is for melee.", arms.name);
            roll.bonus.add(Source::HighGround, combat.high_ground);
        }
        roll.bonus.add(Source::PowerStrike, -i32::from(manner.power) * combat.power_penalty);
        for (effect, edge) in [
            (Effect::Exposed(arms.reach), Edge::Advantage),
            (Effect::Elusive(arms.reach), Edge::Disadvantage),
        ] {
            target.cause_of(&effect).into_iter().for_each(|cause| roll.lean(edge, Cause::Target(cause)));
        }
        Ok(roll)
    }

    /// Rolls to hit, and on a hit for damage. Says whether it hit.
    pub(super) fn strike(
        &mut self,
        who: &Who,
        target: &Who,
        arms: &Arms,
        manner: Manner,
        play: &mut Play<'_>,
    ) -> Done<bool> {
        let defender = self.roster.get(target.id)?;
        rule!(play, who.id != target.id, "{who} would be attacking themselves. Name another target.");
        rule!(play, defender.sheet.status != Status::Dead, "{target} is dead already.");
        let roll = self.positioned(who, defender, arms, manner, play)?;
        let cover = manner.position.cover.map_or(0, |cover| TABLES.combat.cover[cover as usize]);
        let dv = defender.dv().total() + cover;
        let helpless = arms.reach == Reach::Melee && defender.cause_of(&Effect::Helpless).is_some();

        let throw = self.throw(who, "attack", &roll, play)?;
        let verdict = match throw.against(dv) {
            Verdict::Success if helpless => Verdict::CriticalSuccess,
            verdict => verdict,
        };
        let (hit, critical) = (verdict >= Verdict::Success, verdict == Verdict::CriticalSuccess);
        let said = match verdict {
            Verdict::CriticalSuccess => "crits",
            Verdict::Success => "hits",
            Verdict::CriticalFailure => "fumbles at",
            Verdict::Failure | Verdict::Partial => "misses",
        };
        tell!(
            play,
            who,
            Roll,
            verdict.tone(),
            "{said} {target}: {throw}",
            said,
            target,
            throw = throw.in_words()
        );
        figures!(play, target, "DV {dv}{cover}", dv, cover = if cover > 0 { " in cover" } else { "" });
        roll.explain(who, play);
        play.latest(throw.total(), verdict);
        play.chance(HIT, hit);
        play.chance(CRITICAL, critical);

        let counts = self.is_fighting(who.id) && !self.is_waiting(who);
        let sheet = self.roster.sheet_mut(who.id)?;
        sheet.attacks_made += counts.into();
        sheet.aiming = false;
        if hit {
            let power = i32::from(manner.power) * TABLES.combat.power_damage;
            let extra = sheet.damage_bonus(arms).total() + power;
            let amount = self.roll_damage(who, arms, extra, critical, play)?;
            self.land(target, Blow { amount, kind: Some(arms.kind), critical }, play)?;
        }
        Ok(hit)
    }

    pub(super) fn roll_damage(
        &self,
        who: &Who,
        arms: &Arms,
        extra: i32,
        critical: bool,
        play: &mut Play<'_>,
    ) -> Done<i32> {
        let doubles = |what| critical && self.critical == what;
        let dice = if doubles(Critical::Dice) { arms.dice.doubled() } else { arms.dice.clone() };
        let thrown = play.roll(who, "damage", &dice)?;
        let once = (thrown.total() + extra).max(0);
        let damage = if doubles(Critical::Total) { once.saturating_mul(2) } else { once };
        tell!(
            play,
            who,
            Roll,
            Plain,
            "{arms} {dice}{extra} = {doubled}{damage}",
            arms = arms.name,
            dice = thrown.dice(),
            extra = (extra != 0).then(|| phrase!(" {bonus:+}", bonus = extra)),
            doubled = doubles(Critical::Total).then(|| phrase!("{rolled}, doubled to ", rolled = once)),
            damage
        );
        Ok(damage)
    }

    /// Deals a blow, and tells the odds what came of it.
    pub(super) fn land(&mut self, target: &Who, blow: Blow, play: &mut Play<'_>) -> Done {
        let was_up = self.roster.sheet(target.id)?.status == Status::Up;
        let taken = self.wound(target, blow, play)?;
        play.chance(DROPS, was_up && self.roster.sheet(target.id)?.status != Status::Up);
        play.measure("damage", taken);
        Ok(())
    }
}
