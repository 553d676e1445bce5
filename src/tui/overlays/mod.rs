//! What opens in front of the panes. Each ends, if it does anything, in a command.

mod book;
mod command_line;
mod cuts;
mod dice_prompt;
mod entries;
mod forecast;
mod form;
mod import;
pub mod likely;
pub mod map;
mod menu;
mod notebook;
mod proposal;
mod question;
mod reader;
mod rescue;
mod roll_prompt;
mod scenes;
mod scroll;
mod search;
mod sheet;
mod timeline;
mod wrap_up;

use ratatui::layout::Rect;

pub use book::book;
pub use command_line::command;
pub use cuts::{cuts, minutes_over};
pub use dice_prompt::DicePrompt;
pub use entries::{entries, entries_at};
pub use forecast::forecast;
pub use form::in_words;
pub use form::outlook::in_columns;
pub use import::import;
pub use menu::{Menu, Offer};
pub use notebook::{PageEditor, journal, tables};
pub use proposal::proposal;
pub use question::{Answer, Question};
pub use reader::{KeyGroup, Reader};
pub use rescue::{Rescue, RescuePrompt};
pub use scenes::scenes;
pub use scroll::Scroll;
pub use search::search;
pub use sheet::{named_sheet, sheet};
pub use wrap_up::wrap_up;

use super::config::Config;
use super::input::Key;
use super::paint::{Canvas, cut_bottom};
use super::panes::log::Filter;
use super::panes::map::Highlights;
use super::play::KeyAction;
use super::preview::Previewer;
use crate::campaign::{Campaign, Input};
use crate::engine::command::{Named, Style, Usage};
use crate::engine::map::MapView;
use crate::engine::verbs::campaign::Replace;
use crate::engine::{Asking, Draft, Id, Name, Typed, View};

pub struct Context<'a> {
    pub campaign: &'a dyn Campaign,
    pub config: &'a Config,
    pub map: Option<&'a MapView>,
    pub view: &'a View,
    pub selected: Option<Id>,
    /// How many entries stood when the GM made the selection, unless it has moved by itself since.
    pub pointed: Option<usize>,
    pub marked: &'a [Id],
    pub history: &'a [String],
    /// The log's.
    pub filter: &'a Filter,
    /// Those who can be selected, in order.
    pub everyone: Vec<Id>,
    /// The line is for later, so what the rules would say of it now does not matter.
    pub preparing: bool,
}

impl Context<'_> {
    fn for_preparing(&self) -> Self {
        Self { selected: None, marked: &[], everyone: Vec::new(), preparing: true, ..*self }
    }
}

/// Where an overlay may draw.
pub struct Spaces<'a> {
    /// All the panes.
    pub body: Rect,
    /// The meter or the Track, and the log under it.
    pub column: Rect,
    pub log: Rect,
    /// Beside a map, what stands under the lists: the meter, and any room to spare.
    pub side: Rect,
    /// The row for messages.
    pub line: Rect,
    pub previewer: &'a Previewer,
}

impl Spaces<'_> {
    /// Some rows at the foot of the right-hand column, leaving the characters in view.
    fn low(&self, rows: u16) -> Rect {
        cut_bottom(&mut { self.column }, rows)
    }

    /// The same, and no wider than reads well.
    fn prompt(&self, rows: u16) -> Rect {
        const WIDEST: u16 = 84;
        let low = self.low(rows);
        Rect { width: if low.width > WIDEST { WIDEST - 8 } else { low.width }, ..low }
    }
}

/// A command on its way to being run, with the real dice given for it so far.
#[derive(Clone, Debug)]
pub struct Submission {
    pub input: Input,
    pub asking: Asking,
    pub answers: Vec<Vec<Typed>>,
    /// What has been typed already for the next roll.
    pub typed: String,
    pub then: Option<map::FollowUp>,
    /// What it would do has been shown already.
    pub is_confirmed: bool,
}

impl Submission {
    pub fn new(input: impl Into<Input>) -> Self {
        Self {
            input: input.into(),
            asking: Asking::Newcomers,
            answers: Vec::new(),
            typed: String::new(),
            then: None,
            is_confirmed: false,
        }
    }
}

pub enum Reply {
    Stay,
    Close,
    CloseAll,
    /// One, and then the other.
    Both(Box<(Reply, Reply)>),
    /// Closes, but keeps a line with someone's writing in the history.
    Abandon(String),
    Say(String),
    Open(Box<dyn Overlay>),
    /// Opens one, and another in front of it.
    OpenOver(Box<dyn Overlay>, Box<dyn Overlay>),
    /// Closes, and does this.
    Instead(Box<Reply>),
    Run(Submission),
    /// Runs one after another, as far as they are accepted.
    RunEach(Vec<Submission>),
    /// Closes everything, and runs a command.
    Finish(Submission),
    /// Closes, and starts on a command.
    Begin(&'static Usage),
    /// Starts on a command as its key at the table does, with these values filled in.
    Start(Draft),
    Select(Id),
    /// Changes what the log shows.
    Filter(Filter),
    /// Shows the map nearer, or from further off.
    ZoomMap,
    Rescue(Rescue),
    /// As a key at the table would.
    Perform(KeyAction),
    /// Hands this page to the user's own editor.
    EditOutside(Name),
}

impl Reply {
    pub fn open(overlay: Option<impl Overlay + 'static>) -> Self {
        overlay.map_or(Self::Stay, |overlay| Self::Open(Box::new(overlay)))
    }

    fn and(self, next: Self) -> Self {
        Self::Both(Box::new((self, next)))
    }

    fn instead(self) -> Self {
        Self::Instead(Box::new(self))
    }

    fn run(command: &impl Named) -> Self {
        Self::Run(Submission::new(Draft::of(command)))
    }
}

pub trait Overlay {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply;

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>);

    /// For the footer.
    fn keys(&self) -> Vec<(&'static str, &'static str)>;

    /// The command that Enter would run, for the meter to preview.
    fn highlighted_command(&self) -> Option<Draft> {
        None
    }

    /// How soon it wants to be drawn again, if it changes without a key.
    fn next_tick(&self) -> Option<std::time::Duration> {
        None
    }

    fn outlasts_a_command(&self) -> bool {
        false
    }

    /// A command that it outlasted has changed the state.
    fn moved_on(&mut self) {}

    /// What it shows on the map.
    fn highlights(&self, _: &Context<'_>) -> Option<Highlights> {
        None
    }

    /// It is still drawn behind whatever opens over it.
    fn stays_in_view(&self) -> bool {
        false
    }

    /// Esc keeps what has been written in it, so it gets that key when the program ends.
    fn holds_writing(&self) -> bool {
        false
    }

    /// It outlasts a rule's refusal and answers `!`, and a new scene closes it.
    fn is_a_wrap_up(&self) -> bool {
        false
    }

    fn offers_cuts(&self) -> bool {
        false
    }

    /// It answers `?`.
    fn has_help(&self) -> bool {
        self.is_on_the_map()
    }

    /// It takes clicks on the map and the lists, and closes when there is no map.
    fn is_on_the_map(&self) -> bool {
        false
    }
}

/// A form that opens on its free text, if it has any.
fn form_at_its_text(given: &Draft, context: &Context<'_>) -> Reply {
    Reply::open(
        context
            .campaign
            .usage(given)
            .map(|usage| form::Form::new(usage, given, context).at_its_text(context)),
    )
}

/// What Enter would run, as soon as the form had opened.
pub fn as_it_opens(given: &Draft, context: &Context<'_>) -> Draft {
    let form = context.campaign.usage(given).map(|usage| form::Form::new(usage, given, context));
    form.map_or_else(|| given.clone(), |form| form.draft())
}

/// Starts on a command: with its form, or straight away if there is nothing to ask.
pub fn form(given: &Draft, at_once: bool, context: &Context<'_>) -> Reply {
    let Some(usage) = context.campaign.usage(given) else { return Reply::Stay };
    if usage.slots.first().is_some_and(|slot| slot.style == Style::Dice) {
        return Reply::Open(Box::new(roll_prompt::RollPrompt::new(usage)));
    }
    let is_a_correction = given.is::<Replace>() && !given.has(0) && !context.preparing;
    if let Some(ask) = is_a_correction.then(|| context.campaign.roll_to_replace()).flatten() {
        return Reply::Open(Box::new(DicePrompt::replacing(ask)));
    }
    let form = form::Form::new(usage, given, context);
    let at_once = at_once && form::outlook::assistance(usage, context).is_none();
    match form.highlighted_command().filter(|_| at_once || usage.slots.is_empty()) {
        Some(draft) => Reply::Run(Submission::new(draft)),
        None => Reply::Open(Box::new(form)),
    }
}
