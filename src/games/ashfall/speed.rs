//! Feet in one Stride, after armour, load and conditions.

use super::conditions::Effect;
use super::measures::Feet;
use super::sheet::Person;
use super::tables::TABLES;
use crate::engine::{Basis, NoWords, Reorder, Sum, SumTerms};

impl Person {
    pub fn simple_speed(&self) -> i32 {
        *self.kept(|it| &it.simple_speed, || self.simple_speed_sum::<NoWords>().total())
    }

    pub fn book_speed(&self) -> i32 {
        *self.kept(|it| &it.book_speed, || self.book_speed_sum::<NoWords>().total())
    }

    fn unhindered_speed<T: SumTerms>(&self) -> Sum<T> {
        match self.sheet.given_speed.map(Feet::get) {
            Some(given) => Sum::starting(given, "given", Basis::House, "set by the GM or a stat block"),
            None => match &self.sheet.profile {
                Some(profile) => {
                    Sum::starting(profile.speed().into(), "stat block", Basis::Book, "its usual speed")
                }
                None => Sum::starting(TABLES.speed, "base", Basis::Book, "feet in one Stride"),
            },
        }
    }

    fn in_armor<T: SumTerms>(&self) -> Sum<T> {
        let slows = self.sheet.armor().and_then(|kind| TABLES.armor.get(&kind)).map_or(0, |row| row.slows);
        self.speed_with_features(self.unhindered_speed().plus(
            -slows,
            "armour",
            Basis::Book,
            "medium takes 5 ft and heavy 10",
        ))
    }

    /// With no regard to load, and each condition as it comes.
    pub fn simple_speed_sum<T: SumTerms>(&self) -> Sum<T> {
        let speed = self.effects().fold(self.in_armor(), |speed, (cause, effect)| match effect {
            Effect::Immobile => speed,
            _ => slowed(speed, cause, effect),
        });
        at_least_nothing(speed)
    }

    /// Armour and load set the speed. Conditions then halve it, take from it and limit it, in that order.
    pub fn book_speed_sum<T: SumTerms>(&self) -> Sum<T> {
        let (load, [light, heavy, most]) = (self.sheet.load(), self.load_limits());
        let rule = "over 5 times Might takes 10 ft, and over 10 times 20";
        let laden = match TABLES.load_slows {
            _ if load > most => {
                self.in_armor().at_most(TABLES.dragging_speed, "dragging", Basis::Book, "over 15 times Might")
            }
            [_, slows] if load > heavy => self.in_armor().plus(-slows, "load", Basis::Book, rule),
            [slows, _] if load > light => self.in_armor().plus(-slows, "load", Basis::Book, rule),
            _ => self.in_armor(),
        };
        let mut effects: Vec<_> = self.effects().collect();
        effects.order_by(|(_, effect)| match effect {
            Effect::HalfSpeed => 0,
            Effect::Slower(_) => 1,
            _ => 2,
        });
        at_least_nothing(
            effects.into_iter().fold(laden, |speed, (cause, effect)| slowed(speed, cause, effect)),
        )
    }
}

fn slowed<T: SumTerms>(speed: Sum<T>, cause: &'static str, effect: &Effect) -> Sum<T> {
    match (effect, speed.total()) {
        (Effect::Slower(feet), _) => speed.plus(-feet, cause, Basis::Book, "slower"),
        (Effect::HalfSpeed, now) => speed.plus(now / 2 - now, cause, Basis::Book, "half speed"),
        (Effect::SpeedAtMost(feet), _) => speed.at_most(*feet, cause, Basis::Book, "limits speed"),
        (Effect::Immobile, _) => speed.at_most(0, cause, Basis::Book, "limits speed"),
        _ => speed,
    }
}

fn at_least_nothing<T: SumTerms>(speed: Sum<T>) -> Sum<T> {
    speed.at_least(0, "minimum", Basis::Ruling, "speed stops at nothing")
}
