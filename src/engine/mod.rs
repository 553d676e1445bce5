//! What the games share. A game imports what it needs from here, and not from the folders below.

pub mod bots;
pub mod command;
mod content;
pub mod event;
pub mod fight;
mod finding;
mod game;
pub mod map;
pub mod notebook;
mod ordering;
mod rules;
pub mod solo;
mod state;
pub mod tables;
pub mod text;
pub mod verbs;
mod view;
pub mod wrap_up;

pub use command::field::{Field, Listed, Setting};
pub(crate) use command::field::{setting, stored};
pub(crate) use command::value::words;
pub use command::value::{self, Reading, Sought, Value};
pub use command::{Command, Commands, Draft, Obeys, Param, Pick, Runs, SoFar, Verb};
pub(crate) use command::{arguments, commands};
pub use content::asset;
pub use content::ready_made::{AddFoe, AddHero, ReadyMade, ReadyMades};
pub(crate) use event::phrase;
pub use event::{Audience, Event, EventKind, Mark, Phrase, Told, count, private};
pub use game::{About, Accent, Game, Regret, Score};
pub use ordering::{Ordered, Reorder};
pub use rules::alike::the_face_matters;
pub use rules::dealer::{Dealer, Thrown};
pub use rules::live_dice::{Ask, Asking, DiceSupply, LiveDice, Roll, Typed};
pub use rules::odds::{Depth, Odds, Outcome, Spread, explore, explore_to};
pub use rules::offers;
pub use rules::play::{Attempts, Play, Played};
pub use rules::recorded_dice::RecordedDice;
pub use rules::rollable::{Counted, Rollable};
pub(crate) use rules::stop::refuse;
pub use rules::stop::{Done, Stop, only_if};
pub use rules::sum::{Basis, Label, NoWords, Sum, Term, Terms as SumTerms};
pub(crate) use rules::telling::{aside, figures, rule, tell};
pub use state::aliases::Aliases;
pub use state::bounded::Bounded;
pub use state::characters::Changed;
pub use state::collections::{Ordinal, Sequence, Titled};
pub use state::common::{Common, DiceSource, Kept, Verdict};
pub use state::inventory::Inventory;
pub use state::memo::{Memo, Memoised};
pub(crate) use state::record::recorded;
pub use state::roster::{Character, Counting, Id, Roster, Who};
pub use state::small_map::SmallMap;
pub use state::{cuts, journal, prepared, record, variants};
pub use text::{Name, Prose};
pub use verbs::add;
pub use verbs::gear::Carrying;
pub use view::aloud::aloud;
pub use view::rich::{Rich, Tone, is_one_cell};
pub use view::sheet;
pub use view::track::{
    Ability, EngineFigures, Going, Locomotive, Obstacle, Pursuit, SpeedFigures, Speedometer, Track,
    TrackMark, Traction, WayDown,
};
pub use view::{Action, Choice, Focus, Gauge, Outlook, Panel, Prompt, Row, Stage, Toggle, Turns, View};
pub use view::{book, dial, glance};
