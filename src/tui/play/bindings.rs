//! What each key does on the play screen right now. The footer and the help are written from this list.

use std::borrow::Cow;

use strum::VariantArray;

use super::{Own, PlayScreen};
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

/// What a key is for, where the user can give that another key.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// By its name, which several games may have for a command of their own.
    Command(&'static str),
    Own(Own),
}

/// What a key does, or why it does not work now.
type Working = Result<KeyAction, Cow<'static, str>>;

pub(super) struct Binding {
    pub key: Key,
    /// Of a key that is no letter, or stands for several.
    name: Option<&'static str>,
    pub brief: &'static str,
    pub help: Cow<'static, str>,
    pub footer: Footer,
    pub action: Working,
    pub purpose: Option<Purpose>,
    /// The command that it begins.
    pub usage: Option<&'static Usage>,
}

impl Binding {
    fn new(
        key: Key,
        name: &'static str,
        brief: &'static str,
        help: &'static str,
        footer: Footer,
        action: Working,
    ) -> Self {
        Self { key, name: Some(name), brief, help: help.into(), footer, action, purpose: None, usage: None }
    }

    fn letter(
        letter: char,
        brief: &'static str,
        help: &'static str,
        footer: Footer,
        action: Working,
    ) -> Self {
        Self { name: None, ..Self::new(Key::Char(letter), "", brief, help, footer, action) }
    }

    pub fn name(&self) -> String {
        match (self.name, &self.key) {
            (None, Key::Char(letter)) => letter.to_string(),
            (name, _) => name.unwrap_or_default().to_owned(),
        }
    }
}

pub(super) fn bindings(screen: &PlayScreen) -> Vec<Binding> {
    let (mut all, mut letters) = (Vec::<Binding>::with_capacity(80), String::with_capacity(80));
    claims(screen, None).for_each(|binding| match binding.key {
        Key::Char(letter) if letters.contains(letter) => {}
        Key::Char(letter) => {
            letters.push(letter);
            all.push(binding);
        }
        _ if all.iter().any(|earlier| earlier.key == binding.key) => {}
        _ => all.push(binding),
    });
    all
}

/// The first to claim a key has it. With `only`, the rules are not asked about commands on other keys.
fn claims<'s>(screen: &'s PlayScreen, only: Option<&'s Key>) -> impl Iterator<Item = Binding> + 's {
    let selected = screen.focus.selected.ok_or("There is no character yet.".into());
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
    let editor_early = own_key(screen, Own::MapEditor).filter(|_| is_between_fights);
    let editor_early = editor_early.map(|binding| Binding { footer: Footer::Early, ..binding });
    own_key(screen, Own::Overrule)
        .into_iter()
        .chain(prompt_keys(screen))
        .chain(map_key(screen))
        .chain(editor_early)
        .chain(moving)
        .chain(verb_keys(screen, only))
        .chain(Own::VARIANTS.iter().filter_map(move |own| own_key(screen, *own)))
}

fn own_key(screen: &PlayScreen, own: Own) -> Option<Binding> {
    let (brief, footer) = match own {
        Own::MapEditor if !screen.can_have_a_map() => return None,
        Own::MapEditor => ("map", Footer::First),
        Own::Zoom if screen.zoomed.is_some() => ("next pane", Footer::First),
        Own::Keys => ("help", Footer::Always),
        Own::Menu | Own::Quit => (own.name(), Footer::Always),
        _ => (own.name(), Footer::First),
    };
    let action = match own {
        Own::Overrule if screen.refused.is_none() => Err("No rule has just refused anything.".into()),
        _ => Ok(own.action()),
    };
    let binding = Binding::letter(screen.config.key_of(own)?, brief, own.help(), footer, action);
    Some(Binding { purpose: Some(Purpose::Own(own)), ..binding })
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
    let help = "Move on the map, seeing the way and its cost first";
    let binding = Binding::letter(key, MOVE, help, Footer::First, action);
    Some(Binding { purpose: Some(Purpose::Command(MOVE)), ..binding })
}

fn prompt_keys(screen: &PlayScreen) -> Vec<Binding> {
    let (prompt, choice) = (&screen.view.prompt, screen.highlighted());
    let nothing = || "Nothing is waiting to be done. m lists every command.".into();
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
        let action = toggle.barred.clone().map_or(Ok(KeyAction::Toggle(toggle.word)), |why| Err(why.into()));
        let help = format!("Switch {} on or off", toggle.label).into();
        Binding { help, ..Binding::letter(toggle.key, toggle.word, "", Footer::First, action) }
    }));
    keys
}

fn verb_keys(screen: &PlayScreen, only: Option<&Key>) -> Vec<Binding> {
    let campaign = screen.save.campaign();
    let is_on_enter = |usage: &Usage| {
        screen.highlighted().is_some_and(|choice| match &choice.action {
            Action::Run(draft) => draft.verb == usage.name && campaign.line(draft) == usage.name,
            Action::Form(draft) => draft.verb == usage.name,
        })
    };
    let binding = |usage: &'static Usage| {
        let key = screen.config.key_for(usage.name, usage.key);
        let key = key.filter(|key| only.is_none_or(|only| *only == Key::Char(*key)))?;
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
            Ok(()) if is_on_enter(usage) => (Ok(KeyAction::Verb(usage)), Footer::Never),
            Ok(()) => (Ok(KeyAction::Verb(usage)), Footer::First),
            // It can still be begun, and overruled when it is refused.
            Err(Stop::Rule(_)) => (Ok(KeyAction::Verb(usage)), Footer::Never),
            Err(Stop::Nonsense(why)) => (Err(why.into()), Footer::Never),
            Err(why) => (Err(why.to_string().into()), Footer::Never),
        };
        let brief = if usage.name == AutoFoes::NAME { "foes" } else { usage.name };
        let purpose = Some(Purpose::Command(usage.name));
        Some(Binding {
            purpose,
            usage: Some(usage),
            ..Binding::letter(key, brief, usage.summary, footer, action)
        })
    };
    let (usages, mut all) = (campaign.usages(), Vec::with_capacity(48));
    let keyed = usages.into_iter().filter(|usage| usage.key.is_some() || screen.config.has_own_keys());
    all.extend(keyed.filter_map(binding));
    all
}

pub fn action_for(screen: &PlayScreen, key: &Key) -> Option<Working> {
    let bound = |key: &Key| {
        claims(screen, Some(key)).find(|binding| binding.key == *key).map(|binding| binding.action)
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
        Key::Char(letter) => bound(key).or_else(|| {
            Some(Err(format!("{letter} does nothing here. m finds any action, and ? lists the keys.").into()))
        }),
        key => bound(key),
    }
}

/// A digit begins the faces of real dice, but only where the choice on offer rolls some.
fn with_digit(screen: &PlayScreen, digit: char) -> Working {
    match screen.highlighted().map(|choice| &choice.action) {
        Some(Action::Run(draft)) if screen.save.campaign().rolls_dice(draft) => {
            Ok(KeyAction::TypeDice(draft.clone(), digit.into()))
        }
        _ => Err("No roll is waiting for dice. r rolls any.".into()),
    }
}
