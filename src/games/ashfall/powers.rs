//! Features and spells, which the GM enters from the book: a name, a bonus, a cost and dice.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Ashfall;
use super::attack::{Aim, Arms, Reach};
use super::attributes::{Attribute, Save, Scope};
use super::combat::Actions;
use super::commands::{Cast, Forget, Learn, Manner};
use super::exploration::Rest;
use super::gear::Humanity;
use super::harm::{Blow, DamageType};
use super::sheet::{Sheet, Small};
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::fight::{self, Status};
use crate::engine::record::Whole;
use crate::engine::text::{capital, counted, find};
use crate::engine::{
    Basis, Bounded, Done, Name, Outcome, Play, Sum, Tone, Value, Who, figures, recorded, refuse, rule, tell,
    words,
};

pub type SpellLevel = Bounded<0, 9>;
pub type PowerBonus = Bounded<-20, 20>;
pub type Uses = Bounded<1, 99>;

const TAKES_HOLD: Outcome = Outcome::new("unsaved", Tone::Good);

words! {
    /// What is done with a power's dice.
    pub enum Working {
        Attack,
        Fortitude,
        Reflex,
        Will,
        Damage,
        Heal,
        TempHp,
    }
}

/// So many uses between rests.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Allowance {
    pub uses: Uses,
    pub per: Rest,
}

impl Whole for Allowance {}

recorded! {
    pub struct Power {
        /// A feature has no level.
        pub spell: Option<SpellLevel>,
        pub bonus: PowerBonus,
        /// What the bonus always helps. With nothing here, it helps the power's own attack or DC.
        pub to: Option<Scope>,
        pub working: Option<Working>,
        pub dice: Option<Dice>,
        pub damage: DamageType,
        pub inflicts: Option<Name>,
        pub actions: Actions,
        pub allowance: Option<Allowance>,
        pub used: Small,
    }
}

impl Power {
    /// A standing bonus with nothing to use.
    pub fn is_passive(&self) -> bool {
        self.to.is_some() && self.working.is_none() && self.dice.is_none() && self.inflicts.is_none()
    }

    pub fn is_hostile(&self) -> bool {
        !matches!(self.working, None | Some(Working::Heal | Working::TempHp))
    }

    fn own_bonus(&self) -> i32 {
        if self.to.is_none() { self.bonus.get() } else { 0 }
    }

    pub fn uses_left(&self) -> Option<i32> {
        self.allowance.map(|allowance| (allowance.uses.get() - self.used.get()).max(0))
    }

    pub fn described(&self) -> String {
        let effect = [self.working.map(|working| working.show()), self.dice.as_ref().map(Dice::show)];
        let parts = [
            self.spell.map(|level| format!("level {level}")),
            Some(effect.into_iter().flatten().join(" ")).filter(|effect| !effect.is_empty()),
            (self.bonus.get() != 0).then(|| {
                format!("{:+} {}", self.bonus.get(), self.to.map_or("on it".to_owned(), String::from))
            }),
            self.inflicts.as_ref().map(Name::to_string),
            (!self.is_passive()).then(|| counted(self.actions, "action", "actions")),
            self.uses_left().map(|left| format!("{left} left")),
        ];
        parts.into_iter().flatten().join(", ")
    }
}

impl Sheet {
    pub fn casting_attribute(&self) -> Attribute {
        self.casting
            .unwrap_or_else(|| self.best_of(&[Attribute::Intellect, Attribute::Wisdom, Attribute::Presence]))
    }

    fn feature_dc(&self) -> Sum {
        let attribute = self.casting_attribute();
        Sum::of(8, "base", Basis::Book, "every spell DC starts from 8")
            .plus(self.proficiency().total(), "proficiency", Basis::Book, "by level")
            .plus(self.modifier(attribute), capital(attribute), Basis::Book, "the casting modifier")
    }

    pub fn spell_dc(&self) -> Sum {
        self.feature_dc().plus(TABLES.chassis(self.chassis).spell_bonus, "Adept", Basis::Book, "the chassis")
    }

    /// Below zero, no spell at all.
    pub fn highest_spell(&self) -> Sum {
        let lost = Humanity::MAX.get() - self.humanity.get();
        Sum::of(SpellLevel::MAX.get(), "levels", Basis::Book, "spells go up to level 9").plus(
            -lost,
            "Humanity lost",
            Basis::Book,
            "each point takes the highest level left",
        )
    }
}

impl Ashfall {
    pub(super) fn learn(&mut self, learn: &Learn, play: &mut Play<'_>) -> Done {
        let (Learn { name: who, title, .. }, per) = (learn, learn.per.unwrap_or(Rest::Long));
        let power = Power {
            spell: learn.spell,
            bonus: learn.bonus.unwrap_or_default(),
            to: learn.to,
            working: learn.effect,
            dice: learn.dice.clone(),
            damage: learn.damage.unwrap_or_default(),
            inflicts: learn.inflicts.clone(),
            actions: learn.actions.unwrap_or(Actions::new(1)),
            allowance: learn.uses.map(|uses| Allowance { uses, per }),
            used: Small::MIN,
        };
        if matches!(power.working, Some(Working::Damage | Working::Heal | Working::TempHp))
            && power.dice.is_none()
        {
            refuse!("That effect needs dice=, such as 2d6.");
        }
        let powers = &mut self.roster.sheet_mut(who.id)?.powers;
        if powers.keys().any(|known| known.is(title.as_str())) {
            refuse!("{who} knows {title} already. `forget` it to enter it afresh.");
        }
        tell!(play, who, Result(Milestone), Good, "learns {title}", title);
        figures!(play, who, "{power}", power = power.described());
        powers.insert(title.clone(), power);
        match learn.tier {
            Some(tier) => self.buy_ability(who, tier, learn.tree.clone(), play),
            None if learn.tree.is_some() => {
                refuse!("A tree prices an ability by its tier, so give tier= too.")
            }
            None => Ok(()),
        }
    }

    pub(super) fn power(&self, who: &Who, typed: &str) -> Done<(Name, Power)> {
        let known = self.roster.sheet(who.id)?.powers.iter().map(|(name, power)| (name, (name, power)));
        let (name, power) = find(typed, &format!("spell or feature of {who}'s"), known)?;
        Ok((name.clone(), power.clone()))
    }

    pub(super) fn forget(&mut self, Forget { name: who, power }: &Forget, play: &mut Play<'_>) -> Done {
        let (name, _) = self.power(who, power)?;
        self.roster.sheet_mut(who.id)?.powers.remove(&name);
        tell!(play, who, Result, Plain, "forgets {name}", name);
        Ok(())
    }

    pub(super) fn cast(&mut self, cast: &Cast, play: &mut Play<'_>) -> Done {
        let &Cast { ref target, position, situation, .. } = cast;
        let who = fight::actor(self, cast.by.as_ref(), Some(target), play)?;
        let (name, power) = self.power(&who, &cast.spell)?;
        let for_attacks = [
            ("high-ground", position.high_ground),
            ("cover", position.cover.is_some()),
            ("advantage", situation.advantage),
            ("disadvantage", situation.disadvantage),
            ("bonus", situation.bonus.is_some()),
            ("penalty", situation.penalty.is_some()),
        ];
        match for_attacks.into_iter().find(|(_, given)| *given) {
            Some((key, _)) if power.working != Some(Working::Attack) => {
                refuse!("{name} makes no attack roll, so leave out `{key}`.")
            }
            _ => self.pay_for(&who, &name, &power, play)?,
        }
        let casts = if power.spell.is_some() { "casts" } else { "uses" };
        tell!(play, &who, Action, Accent, "{casts} {name}", casts, name);
        let arms = Arms {
            name,
            reach: Reach::Ranged,
            dice: power.dice.clone().unwrap_or(Dice::flat(0)),
            kind: power.damage,
            aim: Aim::Power { bonus: power.own_bonus(), spell: power.spell.is_some() },
        };
        let took_hold = match power.working {
            Some(Working::Attack) => {
                self.strike(&who, target, &arms, Manner { position, situation, ..Manner::default() }, play)?
            }
            Some(Working::Fortitude) => {
                self.force_save(&who, target, Save::Fortitude, &power, &arms, play)?
            }
            Some(Working::Reflex) => self.force_save(&who, target, Save::Reflex, &power, &arms, play)?,
            Some(Working::Will) => self.force_save(&who, target, Save::Will, &power, &arms, play)?,
            _ => self.work_unopposed(&who, target, &power, &arms, play).map(|()| true)?,
        };
        match power.inflicts.filter(|_| took_hold) {
            Some(condition) if self.roster.sheet(target.id)?.status != Status::Dead => {
                self.inflict(target, condition.as_str(), play)
            }
            _ => Ok(()),
        }
    }

    fn pay_for(&mut self, who: &Who, name: &Name, power: &Power, play: &mut Play<'_>) -> Done {
        if power.is_passive() {
            refuse!("{name} is always at work, and needs no using.");
        }
        let sheet = self.roster.sheet_mut(who.id)?;
        if let Some(level) = power.spell {
            let (highest, humanity) = (sheet.highest_spell().total(), sheet.humanity);
            rule!(
                play,
                level.get() <= highest,
                "{name} is level {level}, and Humanity {humanity} leaves {who} {}.",
                if highest < 0 { "no spells".to_owned() } else { format!("spells up to level {highest}") }
            );
        }
        if let Some(Allowance { per, .. }) = power.allowance {
            rule!(play, power.uses_left() > Some(0), "{who} has no use of {name} left until a {per} rest.");
            sheet.powers.entry(name.clone()).and_modify(|power| power.used += 1);
        }
        if self.is_waiting(who) && power.actions.get() <= 1 {
            self.use_reaction(who, play)
        } else {
            self.pay(who, power.actions.get(), play)
        }
    }

    /// A save halves the damage. Says whether it failed.
    fn force_save(
        &mut self,
        who: &Who,
        target: &Who,
        save: Save,
        power: &Power,
        arms: &Arms,
        play: &mut Play<'_>,
    ) -> Done<bool> {
        let sheet = self.roster.sheet(who.id)?;
        let dc = if power.spell.is_some() { sheet.spell_dc() } else { sheet.feature_dc() };
        let roll = self.roster.get(target.id)?.save(save);
        let saved = self.make_save(target, save, &roll, dc.total() + power.own_bonus(), Some(who), play)?;
        play.chance(TAKES_HOLD, !saved);
        if power.dice.is_some() {
            let rolled = self.roll_damage(who, arms, 0, false, play)?;
            if saved {
                tell!(play, target, Result, Faint, "saves for half");
            }
            let amount = if saved { rolled / 2 } else { rolled };
            self.land(target, Blow { amount, kind: Some(arms.kind), critical: false }, play)?;
        }
        Ok(!saved)
    }

    fn work_unopposed(
        &mut self,
        who: &Who,
        target: &Who,
        power: &Power,
        arms: &Arms,
        play: &mut Play<'_>,
    ) -> Done {
        let Some(dice) = &power.dice else { return Ok(()) };
        let thrown = play.roll(who, arms.name.as_str(), &dice.plus(power.own_bonus()))?;
        let amount = thrown.total().max(0);
        tell!(
            play,
            who,
            Roll,
            Plain,
            "{power} {dice} = {total}",
            power = arms.name,
            dice = thrown.dice(),
            total = amount
        );
        play.latest(amount, None);
        match power.working {
            Some(Working::Damage) => {
                self.land(target, Blow { amount, kind: Some(arms.kind), critical: false }, play)?
            }
            Some(Working::Heal) => {
                let gain = self.restore(target, amount, None, play)?;
                play.measure("heals", gain);
            }
            Some(Working::TempHp) => {
                self.grant_temp_hp(target, amount, play)?;
                play.measure("temporary HP", amount);
            }
            _ => play.measure("total", amount),
        }
        Ok(())
    }
}
