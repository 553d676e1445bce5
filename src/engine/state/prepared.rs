//! What has been prepared and is waiting: scenes, ready-made characters, foes and tables.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::engine::ReadyMade;
use crate::engine::record::Whole;
use crate::engine::{Bounded, Name, Prose, recorded};

pub type Minutes = Bounded<0, 1440>;

/// An encounter, a Problem or any other moment that is set up by some command lines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub title: Name,
    /// Its share of the time plan.
    #[serde(default)]
    pub minutes: Minutes,
    /// To be read out as it starts.
    #[serde(default)]
    pub read: Prose,
    /// For the GM alone.
    #[serde(default)]
    pub notes: Prose,
    #[serde(default)]
    pub lines: Vec<String>,
}

recorded! {
    #[derive(Default)]
    pub struct Prepared {
        pub pitch: Prose,
        pub scenes: Vec<Scene>,
        pub heroes: Vec<ReadyMade>,
        pub foes: Vec<ReadyMade>,
        pub tables: BTreeMap<Name, Vec<Prose>>,
        /// The lines that defined this campaign's own gear, spells and house rules.
        pub definitions: Vec<String>,
    }
}

impl Prepared {
    pub fn position(&self, title: Option<&Name>) -> Option<usize> {
        self.scenes.iter().position(|scene| Some(&scene.title) == title)
    }

    pub fn scene_after(&self, title: Option<&Name>) -> Option<&Scene> {
        self.scenes.get(self.position(title).map_or(0, |at| at + 1))
    }

    /// The minutes planned for everything, or up to the end of one scene.
    pub fn planned(&self, through: Option<&Name>) -> i64 {
        let count = self.position(through).map_or(self.scenes.len(), |at| at + 1);
        self.scenes.iter().take(count).map(|scene| i64::from(scene.minutes.get())).sum()
    }
}

/// A convention's time slot. It is kept as a start time, so it runs on through a restart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeSlot {
    pub started: Timestamp,
    pub minutes: Minutes,
}

impl Whole for TimeSlot {}

impl TimeSlot {
    pub fn elapsed(&self, now: Timestamp) -> SignedDuration {
        now.duration_since(self.started).max(SignedDuration::ZERO)
    }

    /// "0:42 of 1:30, 5 min behind", and whether that is cause for haste.
    pub fn against(&self, prepared: &Prepared, scene: Option<&Name>, now: Timestamp) -> (String, bool) {
        let (elapsed, whole) = (self.elapsed(now).as_mins(), i64::from(self.minutes.get()));
        let clock = |minutes: i64| format!("{}:{:02}", minutes / 60, minutes % 60);
        let due = Some(prepared.planned(scene)).filter(|due| *due > 0 && scene.is_some());
        let pace = match due {
            _ if elapsed >= whole => ", time is up".to_owned(),
            Some(due) if elapsed > due => format!(", {} min behind", elapsed - due),
            Some(due) => format!(", next in {}m", due - elapsed),
            None => String::new(),
        };
        (
            format!("{} of {}{pace}", clock(elapsed), clock(whole)),
            elapsed >= whole || due.is_some_and(|due| elapsed > due),
        )
    }
}
