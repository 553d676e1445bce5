//! A character's numbers: a base value, with class, skills and armour on top.

use std::ops::RangeInclusive;

use super::Chronicles;
use super::items::{Armor, ArmorClass, Kind, Weight};
use super::sheet::Adventurer;
use super::tables::{Changes, TABLES};
use crate::engine::command::Asked::{First, Later};
use crate::engine::value::number_in;
use crate::engine::{Basis, Bounded, Done, NoWords, Stop, Sum, SumTerms, arguments, refuse, words};

pub type Figure = Bounded<-9999, 9999>;
type Health = Bounded<1, 9999>;
type Stamina = Bounded<1, 999>;
type Rate = Bounded<1, 99>;
type Modifier = Bounded<-99, 99>;
type Rank = Bounded<0, 99>;

words! {
    #[derive(strum::IntoStaticStr)]
    pub enum Stat {
        MaxHp,
        MaxAp,
        ApPerTurn,
        MaxStamina,
        Movement,
        ArmorClass,
        Reduction,
        MagicReduction,
        Melee,
        Ranged,
        Spellcasting,
        Summoning,
        Crafting,
        Alchemy,
    }
}

words! {
    pub enum Class {
        Soldier,
        Artisan,
        Ranger,
        Mage,
        Summoner,
    }
}

arguments! {
    pub struct BaseStats for [Chronicles] {
        max_hp: Option<Health> = option(Stat::MaxHp.help()).asked(Later, First),
        max_ap: Option<Rate> = option(Stat::MaxAp.help()),
        ap_per_turn: Option<Rate> = option(Stat::ApPerTurn.help()),
        max_stamina: Option<Stamina> = option(Stat::MaxStamina.help()),
        movement: Option<Rate> = option(Stat::Movement.help()),
        armor_class: Option<ArmorClass> = option(Stat::ArmorClass.help()).asked(Later, First),
        reduction: Option<Rank> = option(Stat::Reduction.help()).asked(Later, First),
        magic_reduction: Option<Modifier> = option(Stat::MagicReduction.help()),
        melee: Option<Modifier> = option(Stat::Melee.help()),
        ranged: Option<Modifier> = option(Stat::Ranged.help()),
        spellcasting: Option<Rank> = option(Stat::Spellcasting.help()),
        summoning: Option<Rank> = option(Stat::Summoning.help()),
        crafting: Option<Rank> = option(Stat::Crafting.help()),
        alchemy: Option<Rank> = option(Stat::Alchemy.help()),
    }
}

impl BaseStats {
    pub fn given(&self) -> impl Iterator<Item = (Stat, i32)> {
        let all = [
            (Stat::MaxHp, self.max_hp.map(Bounded::get)),
            (Stat::MaxAp, self.max_ap.map(Bounded::get)),
            (Stat::ApPerTurn, self.ap_per_turn.map(Bounded::get)),
            (Stat::MaxStamina, self.max_stamina.map(Bounded::get)),
            (Stat::Movement, self.movement.map(Bounded::get)),
            (Stat::ArmorClass, self.armor_class.map(Bounded::get)),
            (Stat::Reduction, self.reduction.map(Bounded::get)),
            (Stat::MagicReduction, self.magic_reduction.map(Bounded::get)),
            (Stat::Melee, self.melee.map(Bounded::get)),
            (Stat::Ranged, self.ranged.map(Bounded::get)),
            (Stat::Spellcasting, self.spellcasting.map(Bounded::get)),
            (Stat::Summoning, self.summoning.map(Bounded::get)),
            (Stat::Crafting, self.crafting.map(Bounded::get)),
            (Stat::Alchemy, self.alchemy.map(Bounded::get)),
        ];
        all.into_iter().filter_map(|(stat, base)| Some((stat, base?)))
    }
}

impl Stat {
    pub fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::MaxHp => Health::RANGE,
            Self::MaxStamina => Stamina::RANGE,
            Self::MaxAp | Self::ApPerTurn | Self::Movement => Rate::RANGE,
            Self::ArmorClass => ArmorClass::RANGE,
            Self::MagicReduction | Self::Melee | Self::Ranged => Modifier::RANGE,
            Self::Reduction | Self::Spellcasting | Self::Summoning | Self::Crafting | Self::Alchemy => {
                Rank::RANGE
            }
        }
    }

    pub fn read_value(self, word: &str) -> Done<i32> {
        number_in(word, &self.range()).map_err(|fault| Stop::Nonsense(format!("{self} {fault}.")))
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::MaxHp => "Hit Points when unhurt",
            Self::MaxAp => "The most AP that can be kept",
            Self::ApPerTurn => "AP drawn from Stamina each turn",
            Self::MaxStamina => "The Stamina pool",
            Self::Movement => "Metres run for 1 AP",
            Self::ArmorClass => "What piercing is set against",
            Self::Reduction => "Physical damage stopped",
            Self::MagicReduction => "Magical damage stopped",
            Self::Melee => "Added to melee damage",
            Self::Ranged => "Added to ranged damage",
            Self::Spellcasting => "The highest level of spell",
            Self::Summoning => "The highest level of summons",
            Self::Crafting => "The level for making gear",
            Self::Alchemy => "The level for brewing",
        }
    }

    /// Five cells at most, for the skill tree.
    pub fn brief(self) -> &'static str {
        match self {
            Self::MaxHp => "HP",
            Self::MaxAp => "MaxAP",
            Self::ApPerTurn => "AP/t",
            Self::MaxStamina => "Stam",
            Self::Movement => "Move",
            Self::ArmorClass => "Class",
            Self::Reduction => "Stop",
            Self::MagicReduction => "Ward",
            Self::Melee => "Melee",
            Self::Ranged => "Range",
            Self::Spellcasting => "Spell",
            Self::Summoning => "Summ",
            Self::Crafting => "Craft",
            Self::Alchemy => "Alch",
        }
    }

    pub fn among(self, changes: &Changes) -> i32 {
        changes.get(&self).copied().unwrap_or(0)
    }
}

impl Adventurer {
    pub fn sum<T: SumTerms>(&self, stat: Stat) -> Sum<T> {
        let weight = self.weight();
        let sum = self.uncapped(stat, weight);
        let sum = match (stat, weight.and_then(|weight| TABLES.weights.get(&weight)?.most_ap)) {
            (Stat::MaxAp, Some(most)) => {
                sum.at_most(most, "armour's cap", Basis::Book, "weight limits max AP")
            }
            (Stat::Summoning, _) if self.class() == Some(Class::Soldier) => {
                sum.at_most(0, "soldier", Basis::Book, "a Soldier cannot summon")
            }
            (Stat::ArmorClass, _) => sum.at_most(4, "cap", Basis::Book, "no armour class is above 4"),
            _ => sum,
        };
        let (least, most) = stat.range().into_inner();
        sum.at_least(least, "floor", Basis::House, "it goes no lower").at_most(
            most,
            "cap",
            Basis::House,
            "it goes no higher",
        )
    }

    fn uncapped<T: SumTerms>(&self, stat: Stat, weight: Option<Weight>) -> Sum<T> {
        let basis = match stat {
            _ if TABLES.base.get(&stat).is_some_and(|usual| *usual != self.base_of(stat)) => Basis::House,
            Stat::MaxHp => Basis::Book,
            Stat::ApPerTurn | Stat::MaxStamina | Stat::Movement => Basis::Ruling,
            _ => Basis::House,
        };
        let mut sum = Sum::starting(self.base_of(stat), "base", basis, "before class, skills and armour");
        if let Some((class, changes)) = self.class().and_then(|class| TABLES.classes.get_key_value(&class)) {
            let basis = if *class == Class::Soldier { Basis::Book } else { Basis::Ruling };
            sum = sum.plus(stat.among(changes), format_args!("{class}"), basis, "the class's modifier");
        }
        for skill in self.skills().iter().map(|taken| &taken.skill).filter(|skill| skill.stat == stat) {
            sum = sum.plus(skill.by.get(), &skill.name, Basis::House, "from the skill tree");
        }
        with_weight(stat, weight, self.with_layers(stat, sum))
    }

    fn with_layers<T: SumTerms>(&self, stat: Stat, sum: Sum<T>) -> Sum<T> {
        let added = |sum: Sum<T>, stops: fn(&Armor) -> i32| {
            self.layers().fold(sum, |sum, (name, armor)| {
                sum.plus(stops(armor), name, Basis::Ruling, "the layers add up")
            })
        };
        match stat {
            Stat::Reduction => added(sum, |armor| armor.reduction.get()),
            Stat::MagicReduction => added(sum, |armor| armor.magic.get()),
            Stat::ArmorClass => {
                let best = self.layers().max_by_key(|(_, armor)| armor.class);
                let sum = best.into_iter().fold(sum, |sum, (name, armor)| {
                    sum.plus(armor.class.get(), name, Basis::Book, "only the best layer counts")
                });
                let shields = self.worn_items().filter_map(|(_, item)| match item.kind {
                    Kind::Shield { class } if !self.has_both_hands_full() => Some(class.get()),
                    _ => None,
                });
                sum.plus(shields.max().unwrap_or(0), "shield", Basis::House, "while a hand is free for it")
            }
            _ => sum,
        }
    }

    fn base_of(&self, stat: Stat) -> i32 {
        self.base().get(&stat).map_or(0, |base| base.get())
    }

    /// Moves the base value so that the stat comes to `wanted`.
    pub fn set_stat(&mut self, stat: Stat, wanted: i32) -> Done {
        let base = self.base_of(stat) + wanted - self.uncapped::<NoWords>(stat, self.weight()).total();
        self.base_mut().insert(stat, Figure::new(base));
        if self.stat(stat) != wanted {
            let sum: Sum = self.sum(stat);
            refuse!("{stat} cannot be above {} here: {sum}.", sum.total());
        }
        Ok(())
    }
}

fn with_weight<T: SumTerms>(stat: Stat, weight: Option<Weight>, sum: Sum<T>) -> Sum<T> {
    let Some(weight) = weight else {
        return sum.plus(
            stat.among(&TABLES.unarmored.changes),
            "unarmoured",
            Basis::Book,
            "no armour is worn",
        );
    };
    let change = TABLES.weights.get(&weight).map_or(0, |burden| stat.among(&burden.changes));
    sum.plus(change, format_args!("{weight} armour"), Basis::Book, "what armour of this weight costs")
}
