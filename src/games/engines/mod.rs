//! Cinders and Ashes, by Ursidice: Engines fill Problem Tracks with dice on the way through Hell.

mod advisor;
#[cfg(feature = "bench")]
pub mod bench;
mod commands;
mod descent;
mod engine;
mod fields;
mod obstacle;
mod outline;
mod placing;
mod prompt;
mod run;
mod sayings;
mod solo;
mod tables;
mod tactics;
#[cfg(test)]
mod tests;
mod turn;
mod view;

use std::sync::{Arc, LazyLock};

use advisor::Advice;
use commands::Parts;
use descent::{Leg, Overcome, Problem};
use engine::{Charge, Engine};
use solo::Solo;
use tables::TABLES;

use crate::engine::add::Add;
use crate::engine::sheet::{Fields, Outline};
use crate::engine::{
    About, Accent, Bounded, Character, Commands, Done, Focus, Game, Id, Play, Regret, Rich, Roster, Score,
    View, recorded, rule, words,
};

words! {
    /// What play is waiting for.
    pub enum Phase {
        Idle,
        Ready,
        Placing,
        Setback,
        Downtime,
    }
}

type Planned = Bounded<1, 99>;

recorded! {
    pub struct Engines {
        roster: Roster<Engine>,
        /// The Turn order, front Engine first.
        rails: Vec<Id>,
        leg: Leg,
        /// The Problem in hand, or the one just overcome.
        problem: Option<Problem>,
        overcome: Arc<Vec<Overcome>>,
        /// How many Problems the descent is meant to have.
        planned: Planned,
        #[serde(default)]
        solo: Option<Solo>,
        #[serde(default)]
        advice: Advice,
        /// In the printed game, the advisor expects a deed on every roll that allows one.
        #[serde(default)]
        counts_on_deeds: bool,
    }
}

impl Default for Engines {
    fn default() -> Self {
        Self {
            roster: Roster::default(),
            rails: Vec::new(),
            leg: Leg::Between,
            problem: None,
            overcome: Arc::default(),
            planned: Planned::new(5),
            solo: None,
            advice: Advice::Unasked,
            counts_on_deeds: false,
        }
    }
}

impl Game for Engines {
    type Sheet = Engine;
    type AddOptions = Parts;

    const ABOUT: About = About {
        title: "Cinders and Ashes",
        accent: Accent::Orange,
        sayings: sayings::SAYINGS,
        credit: "Ursidice",
        pitch: "Sentient engines lay dice on rails, all the way down through Hell",
        solo: "A descent through Hell, with something on the line behind you",
        rules: include_str!("../../../assets/engines/rules.md"),
        sample: include_str!("../../../saves/engines.ron"),
        tables: include_str!("../../../assets/engines/random_tables.ron"),
    };

    const DRAWS_NAMES: bool = true;

    const HAS_FOES: bool = false;

    const OPPOSITION: (&'static str, &'static str) = ("problem", "a Problem");

    fn commands() -> &'static Commands<Self> {
        static COMMANDS: LazyLock<Commands<Engines>> = LazyLock::new(|| {
            Commands::new(commands::verbs(), fields::fields(), fields::settings())
                .with_house_rules(fields::house_rules())
        });
        &COMMANDS
    }

    fn roster(&self) -> &Roster<Engine> {
        &self.roster
    }

    fn roster_mut(&mut self) -> &mut Roster<Engine> {
        &mut self.roster
    }

    fn add(&mut self, add: &Add<Parts>, play: &mut Play<'_>) -> Done {
        self.make_engines(add, play)
    }

    fn settle(&mut self, play: &mut Play<'_>) -> Done {
        let before = self.rails.len();
        self.couple_up();
        if let Some(solo) = self.running().filter(|_| self.rails.len() > before) {
            let fits = self.rails.len() <= solo.engines.count() as usize;
            rule!(play, fits, "In a solo descent nobody joins the train on the way.");
        }
        self.follow_the_run(play);
        self.overcome_if_filled(play)?;
        self.judge_descent(play)
    }

    fn view(&self, focus: &Focus, _: Option<&Self>) -> View {
        view::view(self, focus)
    }

    fn sheet_outline(&self, character: &Character<Engine>, fields: &Fields) -> Outline {
        outline::outline(character, fields)
    }

    fn sheet_lines(&self, character: &Character<Engine>) -> Vec<Rich> {
        view::sheet_lines(&character.sheet)
    }

    fn active(&self) -> Option<Id> {
        Engines::active(self).ok().map(|engine| engine.id)
    }

    fn owed(&self) -> Vec<String> {
        if self.leg == Leg::Ended {
            return Vec::new();
        }
        let waiting = match (self.phase(), self.active()) {
            (Phase::Placing, Ok(engine)) => Some(format!("{} has dice to lay", engine.name)),
            (Phase::Setback, Ok(engine)) => Some(format!("{} has a Setback to take", engine.name)),
            (Phase::Downtime, _) => Some("The train has its Downtime to take".to_owned()),
            _ => None,
        };
        let spent = self.roster.party().filter(|engine| engine.sheet.boon == Charge::Spent);
        let spent = spent
            .map(|engine| format!("{} has been {} already", engine.name, TABLES.boon(engine.sheet.colour)));
        self.solo_owed().into_iter().chain(waiting).chain(spent).collect()
    }

    fn score(&self) -> Option<Score> {
        self.solo_score()
    }

    fn regret(&self, after: &Self) -> Option<Regret> {
        advisor::regret(self, after)
    }
}
