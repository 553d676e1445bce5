//! Features and spells, which the GM enters from the book: a name, a bonus, a cost and dice.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Ashfall;
use super::attributes::{Attribute, Save, Scope};
use super::combat::Actions;
use super::commands::{Forget, Learn};
use super::exploration::Rest;
use super::gear::Humanity;
use super::harm::DamageType;
use super::measures::{Extent, Feet, Pattern, Range};
use super::sheet::{Capital, Sheet, Small};
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::record::Whole;
use crate::engine::text::{counted, find, matching};
use crate::engine::{
    Basis, Bounded, Done, Name, NoWords, Play, Sum, SumTerms, Value, Who, figures, recorded, refuse, tell,
    words,
};

pub type SpellLevel = Bounded<0, 9>;
pub type PowerBonus = Bounded<-20, 20>;
pub type Uses = Bounded<1, 99>;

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
    #[derive(Default)]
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
        /// With none, it works as far as can be seen.
        #[serde(default)]
        pub range: Option<Range>,
        #[serde(default)]
        pub area: Option<Extent>,
        #[serde(default)]
        pub push: Option<Feet>,
    }
}

impl Power {
    /// A standing bonus with nothing to use.
    pub fn is_passive(&self) -> bool {
        self.to.is_some()
            && self.working.is_none()
            && self.dice.is_none()
            && self.inflicts.is_none()
            && self.push.is_none()
    }

    pub fn is_hostile(&self) -> bool {
        !matches!(self.working, None | Some(Working::Heal | Working::TempHp))
    }

    pub fn save(&self) -> Option<Save> {
        match self.working? {
            Working::Fortitude => Some(Save::Fortitude),
            Working::Reflex => Some(Save::Reflex),
            Working::Will => Some(Save::Will),
            _ => None,
        }
    }

    pub fn own_bonus(&self) -> i32 {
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
            self.area.map(|area| area.to_string()),
            self.range.map(|range| format!("range {range} ft")),
            self.push.map(|feet| format!("pushes {feet} ft")),
            (!self.is_passive()).then(|| counted(self.actions, "action", "actions")),
            self.uses_left().map(|left| format!("{left} left")),
        ];
        parts.into_iter().flatten().join(", ")
    }
}

impl Sheet {
    pub fn casting_attribute(&self) -> Attribute {
        // The book's casters never use Presence.
        let is_the_books = self.profile.is_none()
            && (self.by_the_book || self.features.values().any(|it| it.tree().is_some()));
        let mental = [Attribute::Intellect, Attribute::Wisdom, Attribute::Presence];
        self.casting.unwrap_or_else(|| self.best_of(&mental[..if is_the_books { 2 } else { 3 }]))
    }

    pub fn feature_dc(&self) -> i32 {
        self.feature_dc_sum::<NoWords>().total()
    }

    fn feature_dc_sum<T: SumTerms>(&self) -> Sum<T> {
        let attribute = self.casting_attribute();
        Sum::starting(8, "base", Basis::Book, "every spell DC starts from 8")
            .plus(self.proficiency(), "proficiency", Basis::Book, "by level")
            .plus(self.modifier(attribute), Capital(attribute), Basis::Book, "the casting modifier")
    }

    pub fn spell_dc(&self) -> i32 {
        self.spell_dc_sum::<NoWords>().total()
    }

    pub fn spell_dc_sum<T: SumTerms>(&self) -> Sum<T> {
        self.feature_dc_sum().plus(
            TABLES.chassis(self.chassis).spell_bonus,
            "Adept",
            Basis::Book,
            "the chassis",
        )
    }

    /// Below zero, no spell at all.
    pub fn highest_spell(&self, whole: i32) -> Sum {
        let lost = Humanity::MAX.get() - self.humanity.get();
        Sum::of(whole, "levels", Basis::Book, "their highest slots, or else level 9").plus(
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
        let areas = learn.area.iter().map(|(&pattern, &feet)| Extent { pattern, feet });
        let Ok(area) = areas.at_most_one() else { refuse!("Give one of burst=, cone= and line=.") };
        match area.map(|area| area.pattern) {
            Some(_) if learn.effect == Some(Working::Attack) => {
                refuse!("An area makes no attack roll. Give it a save, such as effect=reflex.")
            }
            Some(pattern @ (Pattern::Cone | Pattern::Line)) if learn.range.is_some() => {
                refuse!("A {pattern} starts from its maker, so leave out range=.")
            }
            _ => {}
        }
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
            range: learn.range,
            area,
            push: learn.push,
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
            Some(tier) => self.buy_ability(learn, tier, play),
            None if learn.tree.is_some() => {
                refuse!("A tree prices an ability by its tier, so give tier= too.")
            }
            None => Ok(()),
        }
    }

    pub(super) fn power(&self, who: &Who, typed: &str) -> Done<(Name, Power)> {
        let known = self.roster.sheet(who.id)?.powers.iter().map(|(name, power)| (name, (name, power)));
        let (name, power) = find(typed, format_args!("spell or feature of {who}'s"), known)?;
        Ok((name.clone(), power.clone()))
    }

    pub(super) fn forget(&mut self, Forget { name: who, power }: &Forget, play: &mut Play<'_>) -> Done {
        let sheet = self.roster.sheet(who.id)?;
        if matching(power, sheet.powers.iter()).is_empty() {
            let all = sheet.powers.keys().chain(sheet.features.keys()).map(|name| (name, name.clone()));
            return self.give_up(who, &find(power, format_args!("spell or feature of {who}'s"), all)?, play);
        }
        let (name, _) = self.power(who, power)?;
        self.roster.sheet_mut(who.id)?.powers.remove(&name);
        tell!(play, who, Result, Plain, "forgets {name}", name);
        Ok(())
    }
}
