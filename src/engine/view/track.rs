//! A Problem Track and the train on it, as plain data.

use super::Gauge;
use crate::engine::{Id, Name, Rich, Tone};

/// A row of spaces that fills with dice.
#[derive(Clone, Debug, Default)]
pub struct Track {
    pub title: String,
    pub length: usize,
    pub laid: Vec<i32>,
    /// Dice that have been rolled and wait to be laid.
    pub hand: Vec<i32>,
    pub marks: Vec<TrackMark>,
    /// Rules of its own, and others that hold on it, which are shown where there is room.
    pub twists: Vec<Rich>,
    pub notes: Vec<Rich>,
    /// In the order on the rails, front first, and then those that are benched.
    pub train: Vec<Locomotive>,
    pub going: Going,
    pub obstacle: Obstacle,
    pub speed: Speedometer,
    pub depth: WayDown,
    pub pursuit: Option<Pursuit>,
}

/// A space that pays or bites.
#[derive(Clone, Debug)]
pub struct TrackMark {
    /// From 0.
    pub space: usize,
    /// At most three cells.
    pub sign: String,
    pub meaning: String,
    pub tone: Tone,
}

/// How things stand with the train.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Going {
    /// For a Problem.
    #[default]
    Waiting,
    Running,
    /// No die in hand fits.
    Faltering,
    Overcome,
    /// The journey is over, at the bottom.
    Arrived,
    /// It is over, short of that.
    Stopped,
}

/// What a Problem looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum Obstacle {
    #[default]
    Demon,
    Horde,
    Gate,
    Lava,
    Flood,
    Thorns,
    Storm,
    Ice,
    Maw,
    Engine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Traction {
    Steam,
    Diesel,
    Electric,
}

#[derive(Clone, Debug)]
pub struct Locomotive {
    pub id: Id,
    pub name: Name,
    pub player: Option<Name>,
    pub tone: Tone,
    pub traction: Traction,
    /// "Blue Steam"
    pub kind: String,
    pub benched: bool,
    pub conditions: Rich,
    /// The players' view has none for one of the GM's.
    pub figures: Option<EngineFigures>,
}

#[derive(Clone, Debug)]
pub struct EngineFigures {
    pub structure: Gauge,
    /// The dice of its next roll, and how many of those it has earned.
    pub pool: i32,
    pub earned: i32,
    pub abilities: [Ability; 2],
    pub dice_laid: i32,
    pub triumphs: i32,
    pub setbacks: i32,
}

/// Something that an Engine can spend.
#[derive(Clone, Debug)]
pub struct Ability {
    pub name: Name,
    pub about: String,
    pub is_ready: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Speedometer {
    /// From 1 to 6.
    pub now: i32,
    /// What Speed gives and risks.
    pub rows: Vec<SpeedFigures>,
    /// So many of the meter's first lines say the same in words.
    pub replaces: usize,
}

#[derive(Clone, Debug)]
pub struct SpeedFigures {
    /// In one word, and in a few.
    pub label: [&'static str; 2],
    pub tone: Tone,
    /// One for each Speed, of at most three cells.
    pub figures: Vec<String>,
}

/// How far down the train has come.
#[derive(Clone, Debug, Default)]
pub struct WayDown {
    pub name: String,
    /// Which of five landscapes it has, from 0.
    pub level: usize,
    /// The stops of the way down, and how many lie behind.
    pub stops: usize,
    pub passed: usize,
}

#[derive(Clone, Debug)]
pub struct Pursuit {
    pub name: String,
    pub lead: Gauge,
}
