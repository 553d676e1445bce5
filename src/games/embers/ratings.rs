//! Stats and skills. Their names are data, so commands read them against the tables.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Embers;
use super::scrapper::Points;
use super::tables::TABLES;
use crate::engine::command::Asked::{First, Later};
use crate::engine::command::param::option;
use crate::engine::command::{Argument, Arguments, Declared, Given, Params, People, Reader, Slot, Writer};
use crate::engine::text::find;
use crate::engine::{Bounded, Done, Name, Param, refuse};

pub type Stat = Bounded<1, 5>;

/// A stat or a skill.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rating {
    pub name: Name,
    pub kind: RatingKind,
    pub about: String,
}

#[derive(Debug, PartialEq, Deserialize)]
pub enum RatingKind {
    /// With its category.
    Stat(Name),
    /// With its usual stat.
    Skill(Name),
}

impl Rating {
    pub fn is_stat(&self) -> bool {
        matches!(self.kind, RatingKind::Stat(_))
    }
}

impl Argument for &'static Rating {
    fn describe(_: &mut Slot) {}

    fn read(given: &Given, _: &Slot, _: &dyn People) -> Done<Self> {
        find(given.as_str(), "stat or skill", TABLES.ratings.iter().map(|rating| (&rating.name, rating)))
    }

    fn given(&self) -> Given {
        Given::Word(self.name.to_string())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill(pub &'static Name);

impl Argument for Skill {
    fn describe(_: &mut Slot) {}

    fn read(given: &Given, _: &Slot, _: &dyn People) -> Done<Self> {
        if let Some(stat) = TABLES.stats().find(|stat| stat.name.is(given.as_str())) {
            refuse!("{} is a stat, and a skill belongs here.", stat.name);
        }
        find(given.as_str(), "skill", TABLES.skills().map(|skill| (&skill.name, Self(&skill.name))))
    }

    fn given(&self) -> Given {
        Given::Word(self.0.to_string())
    }
}

/// What `add` was given, with one option for each stat and skill.
#[derive(Clone, Debug, Default)]
pub struct Ratings(pub BTreeMap<Name, Points>);

impl Ratings {
    /// Reads every option, even after one that makes no sense.
    fn each(reader: &mut Reader<'_>) -> impl Iterator<Item = Done<(Name, Points)>> {
        TABLES.ratings.iter().filter_map(|rating| {
            let points = match rating.is_stat() {
                true => <Option<Stat>>::read(reader).map(|stat| stat.map(|stat| stat.get().into())),
                false => <Option<Points>>::read(reader),
            };
            Some(points.transpose()?.map(|points| (rating.name.clone(), points)))
        })
    }
}

impl Arguments for Ratings {
    type Partial = Self;

    fn read(reader: &mut Reader<'_>) -> Done<Self> {
        Self::each(reader).collect::<Done<_>>().map(Self)
    }

    fn read_partial(reader: &mut Reader<'_>) -> Self {
        Self(Self::each(reader).flatten().collect())
    }

    fn write(&self, writer: &mut Writer) {
        TABLES.ratings.iter().for_each(|rating| self.0.get(&rating.name).copied().write(writer));
    }

    fn write_partial(partial: &Self, writer: &mut Writer) {
        partial.write(writer);
    }
}

impl Params<Embers> for Ratings {
    fn params() -> Vec<Param<Embers>> {
        let param = |rating: &'static Rating| match rating.is_stat() {
            true => <Option<Stat>>::params(rating.name.as_str(), option(&rating.about).of_heroes(First)),
            false => <Option<Points>>::params(rating.name.as_str(), option(&rating.about).of_heroes(Later)),
        };
        TABLES.ratings.iter().flat_map(param).collect()
    }
}
