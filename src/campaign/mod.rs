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
pub use content::files::Files;
pub use log::Log;
pub use log::entry::Entry;
pub use reports::audit::Audit;
pub use reports::export::{Format, rules_card};
pub use reports::story::{Audience, Story};

use crate::dice::Seed;
use crate::engine::command::Usage;
use crate::engine::{
    Args, Common, Done, Focus, Game, Id, LogLine, Name, Odds, Pick, Rich, Score, Supply, View,
};
use crate::games::{GameId, WithGame};

/// The longest line that is read, in bytes.
pub const LONGEST_LINE: usize = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub game: GameId,
    pub title: Name,
    pub seed: Seed,
}

/// What a command has to show.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    /// A blank line or a comment.
    Nothing,
    /// It asked something, and nothing was recorded.
    Answer(String),
    /// An entry was made.
    Told(Vec<LogLine>),
    /// An undo or a redo, in words.
    Stepped(String),
}

/// An entry that stands, as the log pane shows it.
#[derive(Clone, Copy, Debug)]
pub struct Standing<'a> {
    pub said: &'a str,
    pub log: &'a [LogLine],
    pub reversed: bool,
}

/// A character's sheet, for showing and editing.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub name: Name,
    pub lines: Vec<Rich>,
    pub fields: Vec<SheetField>,
}

#[derive(Clone, Debug)]
pub struct SheetField {
    pub name: &'static str,
    pub help: &'static str,
    pub value: String,
    pub options: &'static [String],
    pub settable: bool,
    pub explained: bool,
}

impl SheetField {
    fn is_for_the_gm(&self) -> bool {
        matches!(self.name, "name" | "npc" | "hidden" | "benched")
    }
}

/// Puts an entry's text on disk, after those that the campaign has already.
pub type Store<'a> = &'a mut dyn FnMut(&dyn Campaign, &str) -> Done;

/// A campaign of any game. Everything above this layer sees no more than this.
pub trait Campaign: Send {
    fn header(&self) -> &Header;

    fn common(&self) -> &Common;

    /// Runs one line. Its entry is applied only once `store` has taken it.
    fn run(&mut self, line: &str, supply: Supply, at: Timestamp, store: Store<'_>) -> Done<Report>;

    /// Whether a line would be refused, and otherwise its odds if it has any. The campaign's own
    /// dice are not touched.
    fn foresee(&self, line: &str) -> Done<Option<Odds>>;

    /// Sets a forecast up on a copy of the state, or says why there is nothing to forecast.
    fn forecast(&self, request: &forecast::Request) -> Done<forecast::Forecast>;

    fn rolls_dice(&self, line: &str) -> bool;

    /// `next` is the line that the user has highlighted.
    fn view(&self, focus: &Focus, next: Option<&str>) -> View;

    fn sheet(&self, id: Id) -> Done<Sheet>;

    fn name(&self, id: Id) -> Option<Name>;

    fn usages(&self) -> Vec<&'static Usage>;

    /// Why a command cannot be used now, if it cannot.
    fn is_open(&self, usage: &Usage) -> Done;

    fn picks(&self, usage: &Usage, key: &str, so_far: &Args) -> Vec<Pick>;

    /// The value that a form starts with.
    fn start(&self, usage: &Usage, key: &str) -> Option<String>;

    /// How many entries stand, not counting those undone. They are numbered from 1.
    fn standing(&self) -> usize;

    fn entry(&self, number: usize) -> Option<Standing<'_>>;

    /// When the last entry was made.
    fn last_played(&self) -> Option<Timestamp>;

    /// Lets commands such as `import` and `export` reach other files.
    fn connect(&mut self, files: Box<dyn Files>);

    /// Takes in a scenario, as one entry.
    fn adopt(&mut self, content: &Content, at: Timestamp, store: Store<'_>) -> Done<Report>;

    /// `latest` limits the story to its last few moments.
    fn story(&self, audience: Audience, latest: Option<usize>) -> Done<Story>;

    /// The party's sheets, as a page to print.
    fn sheets(&self) -> Done<String>;

    fn previously(&self) -> String;

    fn audit(&self) -> Done<Audit>;

    /// A run with any undo or override is marked as assisted.
    fn score(&self) -> Option<Score>;

    /// The text of every entry, undone ones included.
    fn written(&self) -> Done<Vec<String>>;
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
