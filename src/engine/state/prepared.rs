//! What has been prepared and is waiting: scenes, ready-made characters, foes and tables.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::collections::Ordinal;
use crate::engine::ReadyMade;
use crate::engine::record::Whole;
use crate::engine::tables::Table;
use crate::engine::text::find;
use crate::engine::{Bounded, Done, Name, Prose, Sequence, Titled, recorded};

pub type Minutes = Bounded<0, 1440>;

/// A scene as a content file has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SceneText {
    pub title: Name,
    #[serde(default)]
    pub minutes: Minutes,
    #[serde(default)]
    pub read: Prose,
    #[serde(default)]
    pub notes: Prose,
    #[serde(default)]
    pub lines: Vec<Prose>,
}

recorded! {
    /// An encounter, a Problem or any other moment that is set up by some command lines.
    pub struct Scene {
        pub title: Name,
        /// Its share of the time plan.
        pub minutes: Minutes,
        /// To be read out as it starts.
        pub read: Prose,
        /// For the GM alone.
        pub notes: Prose,
        pub lines: Sequence<Prose>,
        /// Whoever and whatever its lines name that has been removed since. Such a name is never
        /// taken for the beginning of another.
        pub departed: Vec<Name>,
        /// What this table gives it in place of its minutes. With none, it is skipped.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub cut_to: Option<Minutes>,
    }
}

impl Scene {
    pub fn titled(title: Name) -> Self {
        let (minutes, read, notes, lines, departed, cut_to) = Default::default();
        Self { title, minutes, read, notes, lines, departed, cut_to }
    }

    /// Its minutes, after any cut.
    pub fn allowed(&self) -> i32 {
        self.cut_to.unwrap_or(self.minutes).get()
    }

    pub fn is_skipped(&self) -> bool {
        self.cut_to == Some(Minutes::MIN)
    }

    pub fn note_departure(&mut self, name: &Name) {
        if !self.departed.contains(name) {
            self.departed.push(name.clone());
        }
    }
}

impl From<&SceneText> for Scene {
    fn from(text: &SceneText) -> Self {
        let SceneText { title, minutes, read, notes, lines } = text.clone();
        Self { minutes, read, notes, lines: lines.into_iter().collect(), ..Self::titled(title) }
    }
}

impl From<&Scene> for SceneText {
    fn from(scene: &Scene) -> Self {
        let Scene { title, minutes, read, notes, lines, .. } = scene.clone();
        Self { title, minutes, read, notes, lines: lines.values().cloned().collect() }
    }
}

recorded! {
    #[derive(Default)]
    pub struct Prepared {
        pub pitch: Prose,
        pub scenes: Sequence<Scene>,
        pub heroes: Arc<Vec<ReadyMade>>,
        pub foes: Arc<Vec<ReadyMade>>,
        pub tables: Titled<Table>,
 /// The checksum of the spreadsheet's row that each imported character last came from.
 pub rows_read: Titled<u32>,
        /// The lines that defined this campaign's own gear, spells and house rules.
        pub definitions: Sequence<Prose>,
    }
}

impl Prepared {
    /// How many scenes come before the one of this title.
    pub fn index(&self, title: Option<&Name>) -> Option<usize> {
        self.scenes.values().position(|scene| Some(&scene.title) == title)
    }

    /// The scene of this title, whatever its case.
    pub fn scene_called(&self, title: &Name) -> Option<Ordinal> {
        self.scenes.iter().find(|(_, scene)| scene.title.is(title.as_str())).map(|(ordinal, _)| *ordinal)
    }

    /// The one scene that a typed word means.
    pub fn find_scene(&self, typed: &str) -> Done<(Ordinal, &Scene)> {
        find(typed, "scene", self.scenes.iter().map(|(ordinal, scene)| (&scene.title, (*ordinal, scene))))
    }

    pub fn scene_after(&self, title: Option<&Name>) -> Option<&Scene> {
        self.scenes.values().skip(self.index(title).map_or(0, |at| at + 1)).find(|scene| !scene.is_skipped())
    }

    /// The minutes planned for everything, or up to the end of one scene.
    pub fn planned(&self, through: Option<&Name>) -> i64 {
        let count = self.index(through).map_or(self.scenes.len(), |at| at + 1);
        self.scenes.values().take(count).map(|scene| i64::from(scene.allowed())).sum()
    }
}

/// A convention's time slot. It is kept as a start time, so it runs on through a restart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeSlot {
    pub started: Timestamp,
    pub minutes: Minutes,
    /// How far into it the scene at hand began, unless that was at once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scene_began: Option<Minutes>,
}

impl Whole for TimeSlot {}

impl TimeSlot {
    pub fn elapsed(&self, now: Timestamp) -> SignedDuration {
        now.duration_since(self.started).max(SignedDuration::ZERO)
    }

    fn minutes_gone(&self, now: Timestamp) -> i32 {
        i32::try_from(self.elapsed(now).as_mins()).unwrap_or(i32::MAX)
    }

    pub fn minutes_left(&self, now: Timestamp) -> i32 {
        (self.minutes.get() - self.minutes_gone(now)).max(0)
    }

    pub fn spent_on_the_scene(&self, now: Timestamp) -> i32 {
        (self.minutes_gone(now) - self.scene_began.map_or(0, Minutes::get)).max(0)
    }

    pub fn begin_scene(&mut self, now: Timestamp) {
        self.scene_began = Some(self.minutes_gone(now)).filter(|gone| *gone > 0).map(Minutes::from);
    }

    /// "0:42 of 1:30, 5 min behind", and whether that is cause for haste. `over` is by how many
    /// minutes the rest of the plan outruns the slot, if that is to be told.
    pub fn against(
        &self,
        prepared: &Prepared,
        scene: Option<&Name>,
        over: Option<i32>,
        now: Timestamp,
    ) -> (String, bool) {
        let (elapsed, whole) = (self.elapsed(now).as_mins(), i64::from(self.minutes.get()));
        let clock = |minutes: i64| format!("{}:{:02}", minutes / 60, minutes % 60);
        let due = Some(prepared.planned(scene)).filter(|due| *due > 0 && scene.is_some());
        // Time that has been cut from later scenes makes up for time that has been lost.
        let is_cut = prepared.scenes.values().any(|scene| scene.cut_to.is_some());
        let due = due.map(|due| if is_cut { due.max(whole - (prepared.planned(None) - due)) } else { due });
        let (pace, is_late) = match (due, over) {
            _ if elapsed >= whole => (", time is up".to_owned(), true),
            (Some(due), _) if elapsed > due => (format!(", {} min behind", elapsed - due), true),
            (_, Some(over @ 1..)) => (format!(", plan {over}m over"), true),
            // The screen never counts down to a time that would leave the later scenes no room.
            (Some(due), Some(_)) => {
                let latest = due.min(whole - (prepared.planned(None) - prepared.planned(scene)));
                let what = if prepared.scene_after(scene).is_some() { "next" } else { "ends" };
                (format!(", {what} in {}m", (latest - elapsed).max(0)), false)
            }
            (Some(due), None) => (format!(", next in {}m", due - elapsed), false),
            (None, _) => (String::new(), false),
        };
        (format!("{} of {}{pace}", clock(elapsed), clock(whole)), is_late)
    }
}
