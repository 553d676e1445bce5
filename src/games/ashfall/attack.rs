//! Attacks: what they are made with, the roll against DV, and damage.

use super::attributes::{Attribute, Rank, Scope};
use super::bonus::{Bonus, Source};
use super::commands::{Attack, Manner};
use super::d20::D20;
use super::encounter::StatBlock;
use super::gear::{Item, Kind};
use super::harm::{Blow, DamageType};
use super::measures::{self, Feet, Range};
use super::position::{Attempt, Gap};
use super::sheet::{Person, Sheet};
use super::tables::TABLES;
use super::{Ashfall, Critical};
use crate::dice::Dice;
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::map::{self, Threat};
use crate::engine::{
    Basis, Carrying, Done, Name, Outcome, Play, Sum, Tone, Verdict, Who, figures, phrase, refuse, rule, tell,
    words,
};

pub const HIT: Outcome = Outcome::new("hit", Tone::Good);
const CRITICAL: Outcome = Outcome::new("crit", Tone::Good);
const DROPS: Outcome = Outcome::new("drops", Tone::Good);

words! {
    pub enum Delivery {
        Melee,
        Ranged,
    }
}

/// What an attack is made with.
pub struct Arms {
    pub name: Name,
    pub delivery: Delivery,
    pub dice: Dice,
    pub kind: DamageType,
    pub aim: Aim,
    /// In melee, its reach. With none, it carries as far as can be seen.
    pub range: Option<Range>,
    pub spread: bool,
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
    /// Nothing, for a ranged weapon.
    pub fn reach(&self) -> Option<Feet> {
        self.range.filter(|_| self.delivery == Delivery::Melee).map(|range| range.long)
    }
}

impl Sheet {
    /// A long weapon adds to a long arm.
    fn reach_with(&self, weapon: Option<Feet>) -> Range {
        let [own, weapon] =
            [self.given_reach, weapon].map(|reach| reach.map_or(TABLES.space.reach, Feet::get));
        Range::of((own + weapon - TABLES.space.reach).max(TABLES.space.reach))
    }

    pub fn wielding(&self, name: &Name, item: &Item) -> Option<Arms> {
        let listed = item.as_listed(name);
        let (delivery, range) = match item.kind {
            Kind::Melee => (Delivery::Melee, Some(self.reach_with(listed.reach))),
            Kind::Ranged => (Delivery::Ranged, listed.range),
            _ => return None,
        };
        let aim = Aim::Weapon(if item.to.is_none() { item.bonus.get() } else { 0 });
        let (name, dice) = (name.clone(), item.dice.clone()?);
        Some(Arms { name, delivery, dice, kind: item.damage, aim, range, spread: listed.spread })
    }

    /// The weapon in hand, or else a stat block's attack, or else fists.
    pub fn arms(&self) -> Arms {
        let bare = |name, dice: &Dice, aim| Arms {
            name: Name::ours(name),
            delivery: Delivery::Melee,
            dice: dice.clone(),
            kind: DamageType::Physical,
            aim,
            range: Some(self.reach_with(None)),
            spread: false,
        };
        self.worn().find_map(|(name, item)| self.wielding(name, item)).unwrap_or_else(|| {
            match &self.natural {
                Some(StatBlock { attack, damage, delivery: Delivery::Melee, .. }) => {
                    bare("strike", damage, Aim::Given(attack.get()))
                }
                Some(StatBlock { attack, damage, delivery, range }) => Arms {
                    delivery: *delivery,
                    range: *range,
                    ..bare("shot", damage, Aim::Given(attack.get()))
                },
                None => bare("fists", &TABLES.combat.unarmed, Aim::Weapon(0)),
            }
        })
    }

    /// What is added to the dice of a hit.
    pub fn damage_bonus(&self, arms: &Arms) -> Sum {
        let adds_might = arms.delivery == Delivery::Melee && matches!(arms.aim, Aim::Weapon(_));
        let might = if adds_might { self.modifier(Attribute::Might) } else { 0 };
        self.with_extras(Sum::default().plus(might, "Might", Basis::Book, "in melee"), Scope::Damage)
    }
}

impl Person {
    /// Their next attack, before position and the target.
    pub fn attack_roll(&self, arms: &Arms) -> D20 {
        let (sheet, combat) = (&self.sheet, &TABLES.combat);
        let trained = |attribute| self.d20(attribute, Some(Rank::Trained), &[Scope::Attacks]);
        let mut roll = match (arms.aim, arms.delivery) {
            (Aim::Given(bonus), _) => {
                self.d20_from(Bonus::of(sheet, Source::StatBlock, bonus), &[Scope::Attacks])
            }
            (Aim::Weapon(_), Delivery::Melee) => trained(Attribute::Might),
            (Aim::Weapon(_), Delivery::Ranged) => trained(Attribute::Agility),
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

impl Manner {
    fn check(self, arms: &Name, melee: bool, play: &mut Play<'_>) -> Done {
        let position = self.position;
        if self.flanking && self.no_flanking {
            refuse!("Give `flanking` or `no-flanking`, and not both.");
        }
        if position.high_ground && position.no_high_ground {
            refuse!("Give `high-ground` or `no-high-ground`, and not both.");
        }
        rule!(play, melee || !self.flanking, "Flanking helps only in melee, and {arms} is ranged.");
        rule!(
            play,
            !melee || !position.high_ground,
            "High ground helps only at range, and {arms} is for melee."
        );
        Ok(())
    }
}

impl Ashfall {
    pub(super) fn attack(&mut self, attack: &Attack, play: &mut Play<'_>) -> Done {
        let Attack { target, weapon, manner, by } = attack;
        let who = fight::actor(self, by.as_ref(), Some(target), play)?;
        let arms = self.chosen_arms(&who, weapon.as_deref(), play)?;
        if arms.delivery == Delivery::Ranged && map::provoke(self, &who, attack, play)? {
            return Ok(());
        }
        if manner.power {
            rule!(
                play,
                arms.delivery == Delivery::Melee,
                "A Power Strike is a melee attack, and {} is ranged.",
                arms.name
            );
            self.pay(&who, TABLES.combat.power_actions, play)?;
        } else {
            self.pay_or_react(&who, 1, play)?;
        }
        self.strike(&who, target, &arms, *manner, play).map(drop)
    }

    fn chosen_arms(&self, who: &Who, typed: Option<&str>, play: &mut Play<'_>) -> Done<Arms> {
        let sheet = self.roster.sheet(who.id)?;
        let ready = sheet.arms();
        let Some(typed) = typed.filter(|typed| !ready.name.is(typed)) else { return Ok(ready) };
        let (name, item) = self.item(sheet, typed)?;
        let Some(arms) = sheet.wielding(&name, &item) else {
            refuse!("{name} is not a weapon. Leave it out to attack with {}.", ready.name);
        };
        rule!(play, sheet.pack.count(&name) > 0, "{who} holds no {name}. `equip` gives one.");
        Ok(arms)
    }

    /// It takes a melee weapon in hand, or empty hands, and a reaction.
    pub(super) fn opportunity(&self, reactor: &Person, actor: &Person) -> Option<Threat> {
        let is_fight = self.is_fighting(reactor.id) && self.is_fighting(actor.id);
        if !is_fight || actor.sheet.dodging || reactor.bars_to_reacting().next().is_some() {
            return None;
        }
        let reach = measures::length(reactor.sheet.arms().reach()?.get());
        Some(Threat { name: "attack of opportunity".to_owned(), reach, automatic: false })
    }

    pub(super) fn take_opportunity(&mut self, who: &Who, target: &Who, play: &mut Play<'_>) -> Done {
        tell!(play, who, Action, Accent, "makes an attack of opportunity");
        self.use_reaction(who, play)?;
        let arms = self.roster.sheet(who.id)?.arms();
        self.strike(who, target, &arms, Manner::default(), play).map(drop)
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
        let (melee, bearing) = (arms.delivery == Delivery::Melee, map::bearing(self, who.id, target.id));
        manner.check(&arms.name, melee, play)?;
        let gap = Gap::of(manner.position, bearing.as_ref());
        gap.bar(target, arms.name.as_str(), arms.range).map_or(Ok(()), |why| play.breach(why))?;
        let Attempt { roll, dv, cover, helpless, named } =
            self.attempt_on(self.roster.get(who.id)?, defender, arms, manner, bearing.as_ref());
        // With no distance known, the GM has typed all of it.
        named.iter().filter(|_| gap.feet.is_some()).for_each(|modifier| play.cite(modifier));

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
        let cover = cover.bonus().map_or_else(String::new, |(source, amount)| match gap.feet {
            Some(_) => format!(" with {amount:+} for {}", source.label()),
            None => " in cover".to_owned(),
        });
        figures!(play, target, "DV {dv}{cover}", dv, cover);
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
