//! A campaign: a game's state, and the log of entries that led to it.

mod content;
pub mod forecast;
mod log;
mod reports;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use jiff::Timestamp;

pub use content::Content;
pub use content::files::{Files, Folder};
pub use content::maps::ImportedMap;
pub use log::Log;
pub use log::checkpoint::Checkpoint;
pub use log::checksum::Checksum;
pub use log::entries::EntryTexts;
pub use log::entry::{Entry, Kind as EntryKind, State};
pub use log::sheets::Change;
pub use reports::audit::Audit;
pub use reports::export::rules_card;
pub use reports::search;
pub use reports::sheet::Sheet;
pub use reports::story::{DiceShown, Passage, Story};
pub use reports::summary::Summary;
pub use reports::wrap_up;

use crate::dice::Seed;
use crate::engine::book::{self, Page, Place};
use crate::engine::bots::Proposal;
use crate::engine::command::Usage;
use crate::engine::map::{AimChoice, Prospect, Reachable, Trace};
use crate::engine::notebook::Contents;
use crate::engine::sheet::Form;
use crate::engine::verbs::campaign::RunCount;
use crate::engine::{
    Ask, Audience, Common, DiceSupply, Done, Draft, Event, Focus, Game, Id, Name, Odds, Pick, Roll, Score,
    View, Who,
};
use crate::games::{GameId, WithGame};
use crate::geometry::Cell;

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub game: GameId,
    pub title: Name,
    pub seed: Seed,
}

/// A command as it is given.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Typed(String),
    /// By a form, a key or a choice on the screen.
    Built(Draft),
}

impl Input {
    pub fn line(&self, campaign: &dyn Campaign) -> String {
        match self {
            Self::Typed(line) => line.clone(),
            Self::Built(draft) => campaign.line(draft),
        }
    }

    pub fn draft(&self, campaign: &dyn Campaign) -> Done<Draft> {
        match self {
            Self::Typed(line) => campaign.parse(line),
            Self::Built(draft) => Ok(draft.clone()),
        }
    }

    /// The same, overruling whatever a rule says against it.
    pub fn forced(self) -> Self {
        match self {
            Self::Typed(line) => Self::Typed(format!("force {line}")),
            Self::Built(draft) => Self::Built(draft.forced_if(true)),
        }
    }
}

impl From<&str> for Input {
    fn from(line: &str) -> Self {
        Self::Typed(line.trim().to_owned())
    }
}

impl From<Draft> for Input {
    fn from(draft: Draft) -> Self {
        Self::Built(draft)
    }
}

/// What a command has to show.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    /// A blank line or a comment.
    Nothing,
    /// It asked something, and nothing was recorded.
    Answer(String),
    /// An entry was made.
    Told(Vec<Event>),
    /// An entry was made that ends a play session, of which this is the recap.
    Ended(Vec<Event>, String),
    /// An undo or a redo, in words.
    Stepped(String),
}

/// An entry that stands, as the log pane shows it.
#[derive(Clone, Copy, Debug)]
pub struct Standing<'a> {
    pub said: &'a str,
    pub events: &'a [Event],
    pub rolls: &'a [Roll],
    pub reversed: bool,
}

/// Puts an entry's text on disk, after those that the campaign has already.
pub type Store<'a> = &'a mut dyn FnMut(&dyn Campaign, &str) -> Done;

/// It gives what [`Campaign::foresee`] would have when it was made.
pub type OddsWork = Box<dyn FnOnce() -> Done<Option<Odds>> + Send>;

/// What the screen shows before a move or an aim is confirmed. Nothing hidden shapes any of it.
pub trait MapPreviews {
    /// `gait` is one of those that the answer lists; the usual one, if left out.
    fn reachable(&self, who: Id, gait: Option<&str>) -> Done<Reachable>;

    /// The command that moves them there: `put`, if the game has no moves or they are off the map.
    fn move_draft(&self, who: Id, to: Cell, gait: Option<&str>) -> Done<Draft>;

    /// What they can aim, their readiest attack first.
    fn aims(&self, who: Id) -> Vec<AimChoice>;

    /// A command, such as an aim's, with its target filled in.
    fn aimed_at_someone(&self, draft: &Draft, target: Id) -> Done<Draft>;

    fn aimed_at_cell(&self, draft: &Draft, cell: Cell) -> Done<Draft>;

    /// An aim against everyone else on the map, now or after a move has been paid for and made.
    fn prospects(&self, who: Id, aim: &AimChoice, after: Option<&Draft>) -> Done<Vec<Prospect>>;

    /// The same against one of them, as if they stood in another cell already.
    fn prospect(&self, who: Id, aim: &AimChoice, from: Cell, target: Id) -> Done<Prospect>;

    /// As [`Campaign::foresee`], now or after a move.
    fn foresee_from(&self, after: Option<&Draft>, draft: &Draft) -> Done<Option<Odds>>;

    /// Any command's path, what it provokes, its area and its pushes. Its price shows in the meter
    /// of [`Campaign::view`].
    fn trace(&self, draft: &Draft) -> Trace;
}

/// The game's compendium and builders. `supposed` commands are run on a copy.
pub trait BookPages {
    fn page(&self, place: &Place) -> Done<Page>;

    fn summary(&self, place: &Place, supposed: &[Draft]) -> Done<book::Summary>;

    fn forecast_after(&self, supposed: &[Draft], runs: Option<RunCount>) -> Done<forecast::Forecast>;
}

/// A campaign of any game. Everything above this layer sees no more than this.
pub trait Campaign: MapPreviews + BookPages + Send {
    fn header(&self) -> &Header;

    fn common(&self) -> &Common;

    fn contents(&self) -> Contents<'_>;

    /// What an `import` of notes or tables would say. Nothing, for a pack or a map.
    fn foresee_import(&self, draft: &Draft) -> Done<Option<Vec<Event>>>;

    /// Runs one command. Its entry is applied only once `store` has taken it.
    fn run(&mut self, input: &Input, supply: DiceSupply, at: Timestamp, store: Store<'_>) -> Done<Report>;

    fn parse(&self, line: &str) -> Done<Draft>;

    /// The line that would be typed for it.
    fn line(&self, draft: &Draft) -> String;

    /// Whether a command would be refused, and otherwise its odds if it has any. The campaign's own
    /// dice are not touched.
    fn foresee(&self, draft: &Draft) -> Done<Option<Odds>>;

    /// The work of finding those odds, on a copy of the state, for another thread to do.
    fn odds_for_later(&self, draft: &Draft) -> OddsWork;

    /// Sets a `forecast` up on a copy of the state, or says why there is nothing to forecast.
    fn forecast(&self, draft: &Draft) -> Done<forecast::Forecast>;

    /// Sets up the trial of a prepared scene, against the party or else the ready-made characters.
    fn scene_trial(&self, title: &Name, runs: Option<RunCount>) -> forecast::SceneTrial;

    /// See [`Game::OPPOSITION`].
    fn opposition(&self) -> (&'static str, &'static str);

    /// A scene brings in one like them each time that it starts, and no other scene counts on them.
    fn belongs_to_a_scene(&self, id: Id) -> bool;

    fn is_fighting(&self) -> bool;

    /// Of the latest fight, if it ended after the entry numbered `since`. `finder` takes its loot.
    fn wrap_up(&self, since: usize, finder: Option<Id>) -> Done<wrap_up::WrapUp>;

    fn summary_of_play(&self) -> Summary;

    /// Its scenario, for a fresh table.
    fn unplayed(&self) -> Done<Content>;

    /// What `auto` would do now, and why.
    fn proposal(&self) -> Done<Proposal>;

    /// Whether the rules would let it be done, by dice that are not the campaign's.
    fn allows(&self, draft: &Draft) -> bool;

    fn rolls_dice(&self, draft: &Draft) -> bool;

    /// The roll that `replace` would give other faces first.
    fn roll_to_replace(&self) -> Option<Ask>;

    /// Whoever has the turn.
    fn active(&self) -> Option<Id>;

    /// `next` is the command that the user has highlighted.
    fn view(&self, focus: &Focus, next: Option<&Draft>) -> View;

    fn sheet(&self, id: Id) -> Done<Sheet>;

    fn sheet_form(&self, id: Id) -> Done<Form>;

    /// The last few changes to a field among the latest entries, newest first.
    fn changes(&self, id: Id, field: &str) -> Vec<Change>;

    fn who(&self, id: Id) -> Option<Who>;

    /// Whom a typed name means.
    fn find(&self, typed: &str) -> Done<Who>;

    fn name(&self, id: Id) -> Option<Name> {
        self.who(id).map(|who| who.name)
    }

    fn usages(&self) -> Vec<&'static Usage>;

    fn usage(&self, draft: &Draft) -> Option<&'static Usage>;

    /// Why a command cannot be used now, if it cannot.
    fn is_open(&self, usage: &Usage) -> Done;

    /// What a form lists for one of a command's slots, given its other values.
    fn picks(&self, so_far: &Draft, slot: usize) -> Vec<Pick>;

    /// The value that a form starts with.
    fn start(&self, usage: &Usage, slot: usize) -> Option<String>;

    /// How many entries stand, not counting those undone. They are numbered from 1.
    fn standing(&self) -> usize;

    fn entry(&self, number: usize) -> Option<Standing<'_>>;

    /// Whether what it tells no longer holds: it has been reversed, or its dice replaced.
    fn is_struck_out(&self, number: usize) -> bool;

    /// The same entry in words, with its dice.
    fn passage(&self, number: usize) -> Option<Passage>;

    /// What `reverse` would say of an entry. It plays every later one again.
    fn foresee_reversal(&self, number: usize) -> Done<Vec<Event>>;

    /// When the last entry was made.
    fn last_played(&self) -> Option<Timestamp>;

    /// Lets commands such as `import` and `export` reach other files.
    fn connect(&mut self, files: Box<dyn Files>);

    /// Takes in a scenario, as one entry.
    fn adopt(&mut self, content: &Content, at: Timestamp, store: Store<'_>) -> Done<Report>;

    /// `latest` limits the story to its last few passages.
    fn story(&self, audience: Audience, latest: Option<usize>) -> Done<Story>;

    /// The party's sheets or the foes' stat blocks, as a page to print.
    fn sheets(&self, of_foes: bool) -> Done<String>;

    fn previously(&self) -> String;

    fn audit(&self) -> Done<Audit>;

    /// A run with any undo or override is marked as assisted.
    fn score(&self) -> Option<Score>;

    /// How many entries there are, undone ones included.
    fn recorded(&self) -> usize;

    /// The text of each of those.
    fn written(&self) -> Done<Vec<String>>;

    fn checkpoint(&self) -> Done<Checkpoint>;
}

pub fn begin(header: Header) -> Box<dyn Campaign> {
    struct Begin(Header);
    impl WithGame for Begin {
        type Output = Box<dyn Campaign>;

        fn with<G: Game>(self) -> Self::Output {
            Box::new(Log::<G>::new(self.0))
        }
    }
    header.game.dispatch(Begin(header))
}
