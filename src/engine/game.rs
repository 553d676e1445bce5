//! What a game must provide.

use std::fmt;

use crate::engine::add::Add;
use crate::engine::book::Book;
use crate::engine::bots::{Ending, Tactics};
use crate::engine::command::Params;
use crate::engine::event::Saying;
use crate::engine::map::AnyMapped;
use crate::engine::offers::Paused;
use crate::engine::record::Recorded;
use crate::engine::sheet::{Fields, Outline};
use crate::engine::solo::RunRules;
use crate::engine::{Character, Commands, Done, Focus, Id, Play, ReadyMade, Rich, Roster, View};

/// The colour that a game's screens are known by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Accent {
    #[default]
    Orange,
    Teal,
    Rose,
    Violet,
    Sky,
}

pub struct About {
    pub title: &'static str,
    pub accent: Accent,
    pub sayings: &'static [Saying],
    pub credit: &'static str,
    /// One line for the home screen.
    pub pitch: &'static str,
    /// One more, for its solo run.
    pub solo: &'static str,
    /// The rules in our own words. Lines that begin with `#` are headings.
    pub rules: &'static str,
    /// The text of the sample campaign's save.
    pub sample: &'static str,
    /// Its random tables, in the form that a pack has them.
    pub tables: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    pub points: i32,
    /// The mode and how it went, in a few words.
    pub summary: String,
    pub ending: Option<Ending>,
    /// The campaign adds to this any undo or override.
    pub assisted: bool,
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{} points, {}{}",
            self.points,
            self.summary,
            if self.assisted { " (assisted)" } else { "" }
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Regret {
    /// Only for ranking; `told` gives it with its unit.
    pub cost: f64,
    pub told: String,
}

/// A game's whole state. `Default` is an empty campaign, from which every save is replayed, so it
/// is part of the save format.
pub trait Game: Recorded + Default + Tactics + RunRules {
    type Sheet: Recorded;

    /// What `add` takes in this game, besides what it takes in all.
    type AddOptions: Params<Self>;

    const ABOUT: About;

    /// `add` needs no name, since the game can draw one.
    const DRAWS_NAMES: bool = false;

    const HAS_FOES: bool = true;

    /// The command that puts something in the party's way, and what that is called.
    const OPPOSITION: (&'static str, &'static str) = ("foe", "foes");

    /// What `rule book yes` turns on, if a new campaign is to be asked about it.
    const BOOK_LIMITS: Option<&'static str> = None;

    /// The game's commands and fields, built once.
    fn commands() -> &'static Commands<Self>;

    fn roster(&self) -> &Roster<Self::Sheet>;

    fn roster_mut(&mut self) -> &mut Roster<Self::Sheet>;

    /// The rule of `add`. It makes sheets for [`crate::engine::add::add_characters`].
    fn add(&mut self, add: &Add<Self::AddOptions>, play: &mut Play<'_>) -> Done;

    /// Runs after every command, to restore what must always hold: arrivals take their place,
    /// the turn leaves someone who has gone, and numbers agree after a `set` or a `reverse`.
    fn settle(&mut self, play: &mut Play<'_>) -> Done;

    /// `next` is the state that the highlighted action would leave. Its dice are arbitrary, so
    /// only costs may be read from it.
    fn view(&self, focus: &Focus, next: Option<&Self>) -> View;

    /// The character's sheet as the game would print it.
    fn sheet_outline(&self, character: &Character<Self::Sheet>, fields: &Fields) -> Outline;

    /// What the plain `sheet`, the exports and the search have besides fields: gear, spells, perks.
    fn sheet_lines(&self, character: &Character<Self::Sheet>) -> Vec<Rich>;

    /// A game with a compendium and builders gives itself.
    fn as_book(&self) -> Option<&dyn Book> {
        None
    }

    /// Foes besides the ready-made ones, which `foe` finds by their whole names.
    fn bestiary() -> &'static [ReadyMade] {
        &[]
    }

    /// A game with a battle map gives itself.
    fn as_mapped(&self) -> Option<&dyn AnyMapped<Self>> {
        None
    }

    /// A game whose rules call [`Play::choose`] keeps here the command that waits for an answer.
    fn pause(&mut self) -> Option<&mut Option<Paused>> {
        None
    }

    fn paused(&self) -> Option<&Paused> {
        None
    }

    /// Whose turn it is, as the view has it. It is asked far more often than a view is made.
    fn active(&self) -> Option<Id>;

    /// Forgets whatever the view would show that the players must not see. Hidden characters and
    /// the figures of foes are dealt with already.
    fn drop_secrets(&mut self) {}

    /// Clears what means something only in this campaign, such as times and targets, from a sheet
    /// that is going to another.
    fn pack_up(_sheet: &mut Self::Sheet) {}

    /// What is outstanding, for the GM who comes back to the table: debts, spent Boons, projects.
    fn owed(&self) -> Vec<String> {
        Vec::new()
    }

    /// How the run stands, in a game or mode that keeps a score.
    fn score(&self) -> Option<Score> {
        None
    }

    /// What the choice that led from this state to `after` cost, beside the best one on offer.
    fn regret(&self, _after: &Self) -> Option<Regret> {
        None
    }
}
