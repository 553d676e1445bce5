//! The meter: what a game spends, in plain words and as a dial for the screen to draw.

use crate::engine::{Gauge, Rich, Tone};

#[derive(Clone, Debug, Default)]
pub struct Panel {
    pub title: String,
    /// All of it in words. Lines should fit 46 cells, and a meter should keep to seven of them.
    pub lines: Vec<Rich>,
    pub dial: Option<Dial>,
    /// The lines that the dial does not draw, most urgent first.
    pub notes: Vec<Rich>,
}

impl Panel {
    pub fn in_words(title: impl Into<String>, lines: Vec<Rich>) -> Self {
        Self { title: title.into(), lines, ..Self::default() }
    }

    /// Adds a line that the dial does not draw, unless it is empty.
    pub fn note(&mut self, line: Rich) {
        self.note_at(self.notes.len(), line);
    }

    /// The same, for one that the screen shows ahead of the other notes.
    pub fn urgent_note(&mut self, line: Rich) {
        self.note_at(0, line);
    }

    fn note_at(&mut self, at: usize, line: Rich) {
        if !line.is_empty() {
            self.notes.insert(at, line.clone());
            self.lines.push(line);
        }
    }
}

#[derive(Clone, Debug)]
pub enum Dial {
    Stamina(Stamina),
    Moon(Moon),
    Ladder(Ladder),
    Actions(Actions),
}

/// Something that is spent, with what the highlighted action would leave of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spending {
    pub now: i32,
    pub after: i32,
    pub most: i32,
}

/// Action Points, and the Stamina that pays for them.
#[derive(Clone, Debug)]
pub struct Stamina {
    /// Outside a fight, those that a turn would bring.
    pub points: Spending,
    pub is_timed: bool,
    /// What the next turn brings.
    pub refill: Rich,
    /// Below zero is tired, and below minus the most is exhausted.
    pub stamina: Spending,
    pub tone: Tone,
    /// When the next of those comes.
    pub outlook: Rich,
    /// None, if nobody can read them.
    pub potentials: Vec<Potential>,
}

/// The most is what it regrows to.
#[derive(Clone, Debug)]
pub struct Potential {
    pub name: String,
    pub tone: Tone,
    pub level: Spending,
}

/// The moon, and the wounds and luck of someone under it.
#[derive(Clone, Debug)]
pub struct Moon {
    pub is_up: bool,
    /// Those that are left until it rises or sets, if time is kept.
    pub hours: Option<Gauge>,
    /// "rises in 3h"
    pub caption: Rich,
    pub place: Rich,
    /// What hits are paid from.
    pub stats: Vec<(String, Gauge)>,
    /// How the wounds stand, most urgent first.
    pub danger: Vec<Rich>,
    pub luck: Option<Luck>,
}

#[derive(Clone, Debug)]
pub struct Luck {
    pub is_ready: bool,
    /// The steps of each.
    pub debts: Vec<i32>,
}

/// Attributes on a ladder of dice, with health, armour and arms.
#[derive(Clone, Debug)]
pub struct Ladder {
    /// The sides of each rung's dice, from the lowest.
    pub rungs: Vec<i32>,
    pub attributes: Vec<Rated>,
    pub health: Gauge,
    /// What threatens their life, if anything does.
    pub danger: Rich,
    pub armour: Gauge,
    /// The die that is added to it: its attribute and its sides.
    pub dodge: (String, i32),
    /// What a shot at them must beat.
    pub aim: i32,
    pub arms: Vec<Arm>,
}

/// Levels count rungs from 1.
#[derive(Clone, Debug)]
pub struct Rated {
    pub name: String,
    pub level: i32,
    pub base: i32,
}

#[derive(Clone, Debug)]
pub struct Arm {
    pub name: String,
    pub readiness: Readiness,
    /// What it does, or what it takes to clear it.
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Readiness {
    Ready,
    /// Ready, in a weapon that can jam.
    Loaded,
    Used,
    Jammed,
}

/// A turn's actions and the reaction, with health and defence.
#[derive(Clone, Debug)]
pub struct Actions {
    pub health: Gauge,
    /// Points that are lost before health is.
    pub temporary: i32,
    pub defence: i32,
    pub state: Able,
}

#[derive(Clone, Debug)]
pub enum Able {
    Fighting(Economy),
    /// Actions are not counted. A turn would have so many.
    AtEase(i32),
    Dying {
        passed: Gauge,
        failed: Gauge,
        hint: &'static str,
    },
    /// A note says why.
    Not,
}

#[derive(Clone, Debug)]
pub struct Economy {
    pub actions: Spending,
    /// What leaves them with none.
    pub barred_by: Option<String>,
    /// Nothing, if it is barred.
    pub reaction: Option<Spending>,
    /// The next attack: its bonus, its weapon and its dice.
    pub attack: Rich,
    /// What each attack of a turn takes off, and which of those the next one bears.
    pub penalties: Vec<i32>,
    pub attacks_made: usize,
}
