//! Our tables for the solo mode, from `assets/engines/solo.ron`, `long_line.ron` and `story.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::routes::Route;
use super::twist::Twist;
use super::{DEPTHS, Difficulty};
use crate::engine::solo::Run;
use crate::engine::{Name, asset, words};
use crate::games::engines::advisor::Prices;

pub static FIGURES: LazyLock<Figures> = LazyLock::new(|| asset::tuned!("engines/long_line.ron"));

pub static HOUSE: LazyLock<House> =
    LazyLock::new(|| asset::built_in(include_str!("../../../../assets/engines/solo.ron")));

pub static STORY: LazyLock<Narration> =
    LazyLock::new(|| asset::built_in(include_str!("../../../../assets/engines/story.ron")));

/// The long line's. Its file says what each is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figures {
    gains: ([i32; DEPTHS], [i32; DEPTHS], [i32; DEPTHS]),
    pub longest_lead: (i32, i32, i32),
    pub more_spaces: [usize; 4],
    pub slowing: i32,
    pub ahead: Prices,
    pub finale: Prices,
    pub worth: Worth,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Worth {
    pub short: i32,
    pub short_lead: f64,
    pub structure: [f64; 7],
    pub deeds: Vec<f64>,
    pub jacks: Vec<f64>,
    pub boon: f64,
    pub margin: i32,
    pub risk: f64,
}

impl Figures {
    /// The lead that a Problem wins back, where the run is.
    pub fn gain(&self, run: &Run) -> i32 {
        run.terms.difficulty.of(self.gains)[run.stage().min(DEPTHS) - 1]
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct House {
    easy: Level,
    normal: Level,
    hard: Level,
    /// By the size of the train, then by depth.
    pub lengths: [[i32; DEPTHS]; 4],
    /// The GM lengthens a Track no further once this many spaces have been added, or it might never end.
    pub most_added: i32,
    pub shed_turns: i32,
    pub derailing_turns: i32,
    pub rerailed_structure: i32,
    pub score: Points,
    pub routes: Vec<Route>,
    pub twists: Vec<Twist>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    /// The starting lead and the gain from each Problem, by the size of the train.
    pub pursuit: [(i32, i32); 4],
    pub longest_lead: i32,
    pub deeds: i32,
    pub jacks: i32,
    pub points: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Points {
    pub problem: i32,
    pub victory: i32,
    pub lead: i32,
    pub deed: i32,
    pub jack: i32,
}

impl House {
    pub fn level(&self, difficulty: Difficulty) -> &Level {
        match difficulty {
            Difficulty::Easy => &self.easy,
            Difficulty::Normal => &self.normal,
            Difficulty::Hard => &self.hard,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Narration {
    pub pursuers: Vec<Pursuer>,
    pub depths: [Depth; DEPTHS],
    pub damage: Vec<String>,
    pub lengthening: Vec<String>,
    pub triumph: Vec<String>,
    pub derailing: Vec<String>,
    pub overcome: Vec<String>,
    pub shed: Vec<String>,
    pub victory: Vec<String>,
    pub wreck: Vec<String>,
    pub omens: Vec<String>,
}

words! {
    /// A moment at which the GM asks for narration.
    pub enum Cue {
        Damage,
        Lengthening,
        Triumph,
        Derailing,
        Overcome,
        Shed,
    }
}

impl Narration {
    pub fn prompts(&self, cue: Cue) -> &[String] {
        match cue {
            Cue::Damage => &self.damage,
            Cue::Lengthening => &self.lengthening,
            Cue::Triumph => &self.triumph,
            Cue::Derailing => &self.derailing,
            Cue::Overcome => &self.overcome,
            Cue::Shed => &self.shed,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pursuer {
    pub name: Name,
    pub start: String,
    pub near: String,
    pub caught: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Depth {
    pub name: Name,
    pub problems: Vec<Obstacle>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Obstacle {
    pub title: Name,
    pub scene: String,
}
