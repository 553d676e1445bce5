//! What each key does on the play screen right now. The footer and the help are written from this list.

use itertools::Itertools;

use super::PlayScreen;
use crate::engine::bots::verbs::{AutoFoes, Propose};
use crate::engine::command::{Group, Named, Prominence, Usage};
use crate::engine::{Action, Draft, Id, Stage, Stop};
use crate::tui::input::{Button, Key, Spot};
use crate::tui::layout::Pane;
use crate::tui::looks::Looks;
use crate::tui::overlays::map::MOVE;
use crate::tui::overlays::{self, Context, Reply};
use crate::tui::panes::log::Place;
use crate::tui::panes::reaction::DECLINE;

#[derive(Clone)]
pub enum KeyAction {
    Choose(Key),
    Select(Key),
    SelectOne(Id),
    Mark(Id),
    Unmark,
    Toggle(&'static str),
    Scroll {
        back: bool,
    },
    OpenLog(Place),
    Take(Action),
    /// Runs a command with real dice, the first of which has been typed already.
    TypeDice(Draft, String),
    Verb(&'static Usage),
    /// With a cursor, on the map.
    Move(Id),
    Point(Button, Spot),
    Overrule,
    Open(fn(&Context<'_>) -> Reply),
    Help,
    Palette,
    /// Gives a pane the whole screen. With none, the next in turn.
    Zoom(Option<Pane>),
    Unzoom,
    Looks(Looks),
    /// Selects someone, and opens their sheet.
    Sheet(Id),
    PlayersView,
    Leave,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Footer {
    /// While it works and there is room.
    First,
    /// The same, but before the commands.
    Early,
    Always,
    Never,
}

pub(super) struct Binding {
    pub key: Key,
    pub name: String,
    pub brief: String,
    pub help: String,
    pub footer: Footer,
    /// What it does, or why it does not work now.
    pub action: Result<KeyAction, String>,
    /// The command that it begins.
    pub usage: Option<&'static Usage>,
}

impl Binding {
    fn new(
        key: Key,
        name: &str,
        brief: &str,
        help: &str,
        footer: Footer,
        action: Result<KeyAction, String>,
    ) -> Self {
        Self {
            key,
            name: name.to_owned(),
            brief: brief.to_owned(),
            help: help.to_owned(),
            footer,
            action,
            usage: None,
        }
    }

    fn letter(
        letter: char,
        brief: &str,
        help: &str,
        footer: Footer,
        action: Result<KeyAction, String>,
    ) -> Self {
        Self::new(Key::Char(letter), &letter.to_string(), brief, help, footer, action)
    }
}

/// A key that is not a command. The config file knows it by its name.
pub struct OwnKey {
    pub key: char,
    pub name: &'static str,
    pub help: &'static str,
    footer: Footer,
    pub(super) action: KeyAction,
}

const fn own(key: char, name: &'static str, help: &'static str, footer: Footer, action: KeyAction) -> OwnKey {
    OwnKey { key, name, help, footer, action }
}

/// All that it does is in the menu too, and only games with a battle map have it.
pub const EDITOR: &str = "map-editor";

/// It is in the menu too.
pub const ZOOM: &str = "zoom";

pub static OWN_KEYS: [OwnKey; 12] = [
    own('!', "overrule", "Overrule the refusal just shown", Footer::First, KeyAction::Overrule),
    own(
        'e',
        "edit",
        "Read the selected sheet, or correct HP or any value",
        Footer::First,
        KeyAction::Open(overlays::sheet),
    ),
    own(
        ':',
        "command",
        "Type a command, with history and completion",
        Footer::First,
        KeyAction::Open(overlays::command),
    ),
    own(
        'L',
        "entries",
        "Browse the log, and correct an old mistake",
        Footer::First,
        KeyAction::Open(overlays::entries),
    ),
    own(
        'J',
        "journal",
        "Open the notebook: pages and tables",
        Footer::First,
        KeyAction::Open(overlays::journal),
    ),
    own('/', "scenes", "Prepare scenes, and start them", Footer::First, KeyAction::Open(overlays::scenes)),
    own(
        ',',
        EDITOR,
        "Draw, make or import a battle map, and set people down on it",
        Footer::First,
        KeyAction::Open(overlays::map::editor),
    ),
    own('z', "curtain", "Show only what the players may see", Footer::First, KeyAction::PlayersView),
    own('`', ZOOM, "Give a pane the whole screen; again, the next one", Footer::First, KeyAction::Zoom(None)),
    own('m', "menu", "Find any action by a few letters (also Ctrl-P)", Footer::Always, KeyAction::Palette),
    own('?', "keys", "These keys, and the rules", Footer::Always, KeyAction::Help),
    own('q', "quit", "Leave the table; everything is saved already", Footer::Always, KeyAction::Leave),
];

pub(super) fn bindings(screen: &PlayScreen) -> Vec<Binding> {
    let mut own =
        OWN_KEYS.iter().filter(|own| own.name != EDITOR || screen.can_have_a_map()).filter_map(|own| {
            let (brief, action) = match own.action {
                KeyAction::Overrule if screen.refused.is_none() => {
                    (own.name, Err("No rule has just refused anything.".to_owned()))
                }
                KeyAction::Help => ("help", Ok(KeyAction::Help)),
                KeyAction::Zoom(_) if screen.zoomed.is_some() => ("next pane", Ok(own.action.clone())),
                _ if own.name == EDITOR => ("map", Ok(own.action.clone())),
                _ => (own.name, Ok(own.action.clone())),
            };
            Some(Binding::letter(
                screen.config.key_for(own.name, Some(own.key))?,
                brief,
                own.help,
                own.footer,
                action,
            ))
        });
    let selected = screen.focus.selected.ok_or("There is no character yet.".to_owned());
    let quiet = |key, name, help, action| Binding::new(key, name, "", help, Footer::Never, action);
    let moving = [
        quiet(Key::Tab, "Tab ←→", "Select another character", Ok(KeyAction::Select(Key::Down))),
        quiet(
            Key::Char(' '),
            "Space",
            "Mark several characters for one command",
            selected.map(KeyAction::Mark),
        ),
        match screen.zoomed {
            Some(_) => Binding::new(
                Key::Esc,
                "Esc",
                "all panes",
                "Show all the panes again",
                Footer::Early,
                Ok(KeyAction::Unzoom),
            ),
            None => quiet(Key::Esc, "Esc", "Clear the marks", Ok(KeyAction::Unmark)),
        },
        quiet(Key::PageUp, "PgUp PgDn", "Scroll the log", Ok(KeyAction::Scroll { back: true })),
    ];
    // Between fights, a map is there to be drawn on.
    let is_between_fights = screen.view.map.is_some() && screen.view.active.is_none();
    let editor_early = own.clone().find(|binding| is_between_fights && binding.brief == "map");
    let editor_early = editor_early.map(|binding| Binding { footer: Footer::Early, ..binding });
    own.next()
        .into_iter()
        .chain(prompt_keys(screen))
        .chain(map_key(screen))
        .chain(editor_early)
        .chain(moving)
        .chain(verb_keys(screen))
        .chain(own)
        .unique_by(|binding| binding.name.clone())
        .collect()
}

/// On a map, it stands in for the command that has the same key.
fn map_key(screen: &PlayScreen) -> Option<Binding> {
    screen.view.map.as_ref()?;
    if let Some(decline) = screen.view.prompt.choices.get(1).filter(|_| screen.is_waiting()) {
        let action = Ok(KeyAction::Take(decline.action.clone()));
        return Some(Binding::letter(
            DECLINE,
            decline.brief,
            "Let the action go on without the reaction",
            Footer::First,
            action,
        ));
    }
    let (key, action) = (screen.config.key_for(MOVE, Some('v'))?, Ok(KeyAction::Move(screen.actor()?)));
    Some(Binding::letter(
        key,
        MOVE,
        "Move on the map, seeing the way and its cost first",
        Footer::First,
        action,
    ))
}

fn prompt_keys(screen: &PlayScreen) -> Vec<Binding> {
    let (prompt, choice) = (&screen.view.prompt, screen.highlighted());
    let nothing = || "Nothing is waiting to be done. m lists every command.".to_owned();
    let take = choice.map(|choice| KeyAction::Take(choice.action.clone())).ok_or_else(nothing);
    let real = choice.and_then(|choice| match &choice.action {
        Action::Run(draft) => Some(KeyAction::TypeDice(draft.clone(), String::new())),
        Action::Form(..) => None,
    });
    let arrows = match screen.view.stage {
        _ if prompt.choices.len() > 1 && !screen.is_waiting() => {
            ("choose", Footer::First, KeyAction::Choose(Key::Down))
        }
        Stage::Track(_) => ("select", Footer::Never, KeyAction::Select(Key::Down)),
        Stage::Turns(_) => ("select", Footer::First, KeyAction::Select(Key::Down)),
    };
    let brief = choice.map_or("", |choice| choice.brief);
    let mut keys = vec![
        Binding::new(Key::Enter, "⏎", brief, "Do what the screen offers next", Footer::First, take),
        Binding::new(
            Key::Down,
            "↑↓",
            arrows.0,
            "Choose, or select a character (also j and k)",
            arrows.1,
            Ok(arrows.2),
        ),
        Binding::new(
            Key::Char('@'),
            "@ or digits",
            "",
            "The same as ⏎, with real dice",
            Footer::Never,
            real.ok_or_else(nothing),
        ),
    ];
    keys.extend(prompt.toggles.iter().map(|toggle| {
        let action = toggle.barred.clone().map_or(Ok(KeyAction::Toggle(toggle.word)), Err);
        Binding::letter(
            toggle.key,
            toggle.word,
            &format!("Switch {} on or off", toggle.label),
            Footer::First,
            action,
        )
    }));
    keys
}

fn verb_keys(screen: &PlayScreen) -> Vec<Binding> {
    let campaign = screen.save.campaign();
    let on_enter = screen.highlighted().map(|choice| match &choice.action {
        Action::Run(draft) => campaign.line(draft),
        Action::Form(draft) => draft.verb.to_owned(),
    });
    let binding = |usage: &'static Usage| {
        let key = screen.config.key_for(usage.name, usage.key)?;
        let (action, footer) = match campaign.is_open(usage) {
            Ok(()) if usage.prominence == Prominence::Always => (Ok(KeyAction::Verb(usage)), Footer::Always),
            // Between a run's challenges the rest still work, and would only crowd the footer.
            Ok(())
                if screen.view.run.is_some()
                    && usage.group != Group::Story
                    && usage.name != Propose::NAME =>
            {
                (Ok(KeyAction::Verb(usage)), Footer::Never)
            }
            Ok(()) if on_enter.as_deref() == Some(usage.name) => (Ok(KeyAction::Verb(usage)), Footer::Never),
            Ok(()) => (Ok(KeyAction::Verb(usage)), Footer::First),
            // It can still be begun, and overruled when it is refused.
            Err(Stop::Rule(_)) => (Ok(KeyAction::Verb(usage)), Footer::Never),
            Err(why) => (Err(why.to_string()), Footer::Never),
        };
        let brief = if usage.name == AutoFoes::NAME { "foes" } else { usage.name };
        Some(Binding { usage: Some(usage), ..Binding::letter(key, brief, usage.summary, footer, action) })
    };
    campaign.usages().into_iter().filter_map(binding).collect()
}

pub fn action_for(screen: &PlayScreen, key: &Key) -> Option<Result<KeyAction, String>> {
    let bound = |key: &Key| {
        bindings(screen).into_iter().find(|binding| binding.key == *key).map(|binding| binding.action)
    };
    let changed =
        |key: &Key, change: &dyn Fn(KeyAction) -> KeyAction| bound(key).map(|action| action.map(change));
    match key.or_vim() {
        Key::Up => changed(&Key::Down, &|action| match action {
            KeyAction::Choose(_) => KeyAction::Choose(Key::Up),
            _ => KeyAction::Select(Key::Up),
        }),
        Key::Right => bound(&Key::Tab),
        Key::Control('f') => Some(Ok(KeyAction::Open(|context| overlays::search("", context)))),
        Key::Control('p') => Some(Ok(KeyAction::Palette)),
        Key::Zoom(pane) if screen.zoomed == Some(*pane) => Some(Ok(KeyAction::Unzoom)),
        Key::Zoom(pane) => Some(Ok(KeyAction::Zoom(Some(*pane)))),
        Key::Left | Key::BackTab => Some(Ok(KeyAction::Select(Key::Up))),
        Key::Select(id) => Some(Ok(KeyAction::SelectOne(*id))),
        Key::Point(button, spot) => Some(Ok(KeyAction::Point(*button, *spot))),
        Key::Block(place) => Some(Ok(KeyAction::OpenLog(*place))),
        Key::Wheel { up } => Some(Ok(KeyAction::Scroll { back: *up })),
        Key::PageDown => Some(Ok(KeyAction::Scroll { back: false })),
        Key::Char(digit @ '0'..='9') => Some(with_digit(screen, *digit)),
        Key::Char(letter) => bound(key)
            .or(Some(Err(format!("{letter} does nothing here. m finds any action, and ? lists the keys.")))),
        key => bound(key),
    }
}

/// A digit begins the faces of real dice, but only where the choice on offer rolls some.
fn with_digit(screen: &PlayScreen, digit: char) -> Result<KeyAction, String> {
    match screen.highlighted().map(|choice| &choice.action) {
        Some(Action::Run(draft)) if screen.save.campaign().rolls_dice(draft) => {
            Ok(KeyAction::TypeDice(draft.clone(), digit.into()))
        }
        _ => Err("No roll is waiting for dice. r rolls any.".to_owned()),
    }
}
