//! What features leave on a sheet.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::{Bounded, Id, Name, SmallMap, recorded, words};
use crate::games::ashfall::attributes::{Attribute, Save};
use crate::games::ashfall::book::effect::Feature;
use crate::games::ashfall::exploration::GameTime;
use crate::games::ashfall::sheet::Small;
use crate::geometry::Cell;

pub type Count = Bounded<0, 999>;

words! {
    /// What becomes of a trigger when it fires.
    pub enum Stance {
        Ask,
        Always,
        Never,
    }
}

recorded! {
    #[derive(Default)]
    pub struct Live {
        pub lasting: Vec<Lasting>,
        /// What is spent, under its period and its name: `short Rage`.
        pub counts: SmallMap<Name, Count>,
        pub stances: BTreeMap<Name, Stance>,
        pub burnout: Small,
        /// Actions beyond the three, or owed from the next turn.
        pub spare_actions: Bounded<-3, 9>,
        /// Whom they last attacked in melee, which stands for position where there is no map.
        pub engaged: Option<Id>,
        /// What features add to their scores.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        pub raised: BTreeMap<Attribute, Bounded<-40, 40>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub died: Option<GameTime>,
    }
}

impl Live {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Drops what refers to this campaign's people and clock.
    pub fn pack_up(&mut self) {
        (self.lasting, self.engaged, self.died) = Default::default();
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lasting {
    /// Of the feature that left it.
    pub name: Name,
    /// Of that feature's use.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<Name>,
    pub from: Id,
    pub holds: Holds,
    pub ends: Ends,
    /// It ends by this time, if not before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<GameTime>,
    /// The save that ends it, with its DC.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub save: Option<(Save, Small)>,
    /// The DC of the check that ends it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub escape: Option<Small>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub concentration: bool,
    /// Of a zone that was laid on a map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub site: Option<Site>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Site {
    /// The map's number.
    pub map: u32,
    /// A trap that the players have not found.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Holds {
    Effects(Feature),
    /// They end with the first roll or blow that they bear on.
    Once(Feature),
    Condition(Name),
    /// Its maker bears it. It lies from one cell toward another, or with no map on these people.
    Zone(Feature, Option<(Cell, Cell)>, Vec<Id>),
    /// The bearer was summoned, and goes when this ends.
    Summons,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ends {
    /// As this character's turn has started so many more times.
    Starts(Id, Small),
    NextEnd(Id),
    ThisEnd(Id),
    Fight,
    Rest,
    LongRest,
    /// It is an aura's, and ends out of its reach.
    Nearby,
    Never,
}
