//! An item and its figures.

use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};

use super::{Credits, GearBonus, Grade, Pounds};
use crate::dice::Dice;
use crate::engine::record::Whole;
use crate::engine::text::counted;
use crate::engine::{Bounded, Done, Name, Value, refuse, words};
use crate::games::ashfall::ammunition::Rounds;
use crate::games::ashfall::attributes::Scope;
use crate::games::ashfall::augments::Place;
use crate::games::ashfall::book::effect::{Feature, Running};
use crate::games::ashfall::combat::Actions;
use crate::games::ashfall::harm::DamageType;
use crate::games::ashfall::measures::{Feet, Range};
use crate::games::ashfall::sheet::Small;
use crate::games::ashfall::weapons::Property;

words! {
    #[derive(Default)]
    pub enum Kind {
        Melee,
        Ranged,
        Light,
        Medium,
        Heavy,
        Shield,
        Stim,
        Augment,
        Grenade,
        Consumable,
        /// Clothing, or an addition to armour.
        Worn,
        #[default]
        Tool,
    }
}

impl Kind {
    pub fn is_weapon(self) -> bool {
        matches!(self, Self::Melee | Self::Ranged)
    }

    pub fn is_armor(self) -> bool {
        matches!(self, Self::Light | Self::Medium | Self::Heavy)
    }

    pub fn can_be_equipped(self) -> bool {
        !matches!(self, Self::Stim | Self::Grenade | Self::Consumable | Self::Tool)
    }

    pub(super) fn displaces(self, other: Self) -> bool {
        [Self::is_weapon, Self::is_armor, |kind| kind == Self::Shield].iter().any(|is| is(self) && is(other))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    pub kind: Kind,
    pub tier: Grade,
    pub price: Credits,
    pub weight: Pounds,
    /// Of a pound, on top of `weight`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tenths: Option<Bounded<1, 9>>,
    pub dice: Option<Dice>,
    pub damage: DamageType,
    pub dv: Small,
    pub bonus: GearBonus,
    /// What the bonus helps. A weapon that names nothing helps its own attacks.
    pub to: Option<Scope>,
    /// Of a melee weapon that reaches farther than an arm.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach: Option<Feet>,
    /// A ranged weapon with none carries as far as can be seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<Range>,
    /// It has advantage within half its normal range.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub spread: bool,
    /// A grenade's radius.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub burst: Option<Feet>,
    /// On those who fail to save against a grenade.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inflicts: Option<Name>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub magazine: Option<Rounds>,
    /// The actions to reload, for a weapon that holds one round at a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loading: Option<Actions>,
    /// Added to the wearer's score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub might: Option<Small>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    /// What an augment costs, where that is not its tier.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub humanity: Option<Grade>,
    /// With a faction, to buy it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standing: Option<(Name, Bounded<1, 3>)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feature: Option<Feature>,
}

impl Item {
    /// Of so many together, rounded down.
    pub fn pounds(&self, count: i32) -> i32 {
        self.weight.get() * count + self.tenths.map_or(0, |tenths| tenths.get() * count / 10)
    }

    pub fn weight_in_words(&self) -> String {
        format!("{}{} lb", self.weight, self.tenths.map(|tenths| format!(".{tenths}")).unwrap_or_default())
    }

    /// Dice, DV and the like run by themselves.
    pub fn running(&self) -> Running {
        let own = if self.figures() == self.kind.to_string() { Running::Story } else { Running::Wholly };
        self.feature.iter().map(|it| Running::of(it.effects())).fold(own, Running::max)
    }

    /// Without its effects.
    pub fn figures(&self) -> String {
        let own_bonus = if self.kind == Kind::Grenade { "DC" } else { "to hit" };
        let parts = [
            Some(self.kind.to_string()),
            self.dice.as_ref().map(Dice::to_string),
            (self.damage != DamageType::Physical).then(|| self.damage.to_string()),
            self.reach.map(|feet| format!("reach {feet} ft")),
            self.range.map(|range| format!("{range} ft")),
            self.spread.then(|| "spread".to_owned()),
            self.burst.map(|feet| format!("{feet} ft burst")),
            self.inflicts.as_ref().map(Name::to_string),
            (self.dv.get() > 0).then(|| format!("+{} DV", self.dv)),
            (self.bonus.get() > 0)
                .then(|| format!("+{} {}", self.bonus, self.to.map_or(own_bonus.to_owned(), String::from))),
            self.might.map(|more| format!("+{more} Might")),
            self.place.map(|place| place.to_string()),
            (self.kind == Kind::Augment).then(|| format!("-{} Humanity", self.humanity_cost())),
        ];
        let loading = self.loading.filter(|actions| actions.get() > 0);
        let more = [
            self.magazine.map(|rounds| match self.loading {
                Some(_) => format!("holds 1 shot, ammunition in {rounds}s"),
                None => format!("magazine {rounds}"),
            }),
            loading.map(|actions| format!("reloads in {}", counted(actions, "action", "actions"))),
            self.standing
                .as_ref()
                .map(|(faction, least)| format!("sold at standing +{least} with {faction}")),
        ];
        let properties = self.properties.iter().map(Property::to_string);
        chain!([parts.into_iter().flatten().join(" ")], properties, more.into_iter().flatten()).join(", ")
    }

    pub(super) fn check(&self) -> Done {
        let (kind, is_grenade) = (self.kind, self.kind == Kind::Grenade);
        if self.reach.is_some() && kind != Kind::Melee {
            refuse!("Only a melee weapon has a reach. A ranged one takes range=.");
        }
        if self.range.is_some() && kind != Kind::Ranged && !is_grenade {
            refuse!("Only a ranged weapon or a grenade has a range. A melee one takes reach=.");
        }
        if self.spread && (kind != Kind::Ranged || self.range.is_none()) {
            refuse!("`spread` is for a ranged weapon, and needs its range=.");
        }
        if !is_grenade && (self.burst.is_some() || self.inflicts.is_some()) {
            refuse!("Only a grenade takes burst= and inflicts=.");
        }
        if is_grenade && (self.burst.is_none() || self.dice.is_none() && self.inflicts.is_none()) {
            refuse!("A grenade needs burst=, such as 10, and dice= or inflicts=.");
        }
        if !self.properties.is_empty() && !kind.is_weapon() {
            refuse!("Only a weapon has properties.");
        }
        if self.is(Property::Area) {
            refuse!("`area` is for a weapon that has effects of its own. For a burst, make a grenade.");
        }
        if self.magazine.is_some() && kind != Kind::Ranged
            || self.loading.is_some() && self.magazine.is_none()
        {
            refuse!("magazine= is for a ranged weapon, and loading= needs it.");
        }
        if self.place.is_some() && kind != Kind::Augment {
            refuse!("Only an augment has a place in the body.");
        }
        if (kind.is_weapon() || kind == Kind::Stim) && self.dice.is_none() {
            refuse!("A {} item needs dice=, such as 1d8.", kind.show());
        }
        if self.bonus.get() > 0 && self.to.is_none() && !kind.is_weapon() && !is_grenade {
            refuse!("Say what the bonus helps with to=, such as to=stealth.");
        }
        Ok(())
    }
}

impl Whole for Item {}
