//! The play screen: one open campaign, and what the user is doing with it.

mod actions;
mod attack;
mod bindings;
mod draw;
mod evening;
mod help;
mod likely;
mod map;
mod own_keys;
mod panes;
mod questions;
mod running;
mod tutorial;
mod writing;

use std::time::Instant;

use jiff::{SignedDuration, Timestamp};

use super::config::Config;
use super::input::{Button, Key};
use super::layout::Pane;
use super::overlays::map::FollowUp;
use super::overlays::{self, Context, Overlay, Submission};
use super::panes::log::Filter;
use super::panes::map::Viewport;
use super::panes::roster;
use super::panes::sheet::Laid;
use super::players::Scrolling;
use crate::campaign::Story;
use crate::engine::{Choice, Draft, Focus, Id, Name, Tone, Track, View};
use crate::geometry::Compass;
use crate::save::{Folder, Save};
use attack::NamedAttack;
pub use bindings::KeyAction;
pub use own_keys::Own;
pub use tutorial::{Course, Tutorial};

/// After this long away, it opens with a recap.
const AWAY: SignedDuration = SignedDuration::from_hours(6);

/// A line under the panes, until the next key.
struct Message {
    text: String,
    tone: Tone,
}

pub struct PlayScreen {
    save: Save,
    folder: Folder,
    config: Config,
    view: View,
    /// What the view was made from. It is made again only when this changes.
    viewed: Option<(Focus, Option<Draft>)>,
    /// The sheet beside the other panes, until the state changes.
    sheet: Option<Laid>,
    focus: Focus,
    /// As in [`Context`].
    pointed: Option<usize>,
    marked: Vec<Id>,
    /// Enter's attack with its target and weapon, if it has one with this focus.
    attack: Option<(Focus, Option<NamedAttack>)>,
    /// Which of the prompt's choices is highlighted.
    choice: usize,
    /// How many lines back the log is scrolled.
    scrolled: usize,
    filter: Filter,
    overlays: Vec<Box<dyn Overlay>>,
    message: Option<Message>,
    /// What a rule has just refused, which `!` overrules.
    refused: Option<Submission>,
    history: Vec<String>,
    /// The players' view, while it is drawn over the GM's.
    players_view: Option<(Story, Scrolling)>,
    viewport: Viewport,
    /// The pane that has the whole screen.
    zoomed: Option<Pane>,
    /// What waits for the reactions to a command to be answered.
    then: Option<FollowUp>,
    tutorial: Option<Tutorial>,
    /// The page that is to go to the user's own editor.
    outside: Option<Name>,
    turn_began: Instant,
    /// When the latest command was done, while anything still moves because of it.
    acted: Option<Instant>,
    /// The Track as it stood before that command.
    before: Option<Track>,
    unsaved: bool,
    left: bool,
}

impl PlayScreen {
    pub fn new(save: Save, folder: Folder, config: Config) -> Self {
        const REMEMBERED: usize = 100;
        let campaign = save.campaign();
        let latest = campaign.standing().saturating_sub(REMEMBERED)..=campaign.standing();
        let history =
            latest.filter_map(|number| campaign.entry(number)).map(|entry| entry.said.to_owned()).collect();
        let view = campaign.view(&Focus::default(), None);
        let mut screen = Self {
            message: save
                .notice()
                .or_else(|| config.fault.clone())
                .map(|text| Message { text, tone: Tone::Warn }),
            focus: Focus { selected: view.active, toggled: Vec::new() },
            save,
            folder,
            config,
            view,
            viewed: None,
            pointed: None,
            sheet: None,
            marked: Vec::new(),
            attack: None,
            choice: 0,
            scrolled: 0,
            filter: Filter::default(),
            overlays: Vec::new(),
            refused: None,
            history,
            players_view: None,
            viewport: Viewport::default(),
            zoomed: None,
            then: None,
            tutorial: None,
            outside: None,
            turn_began: Instant::now(),
            acted: None,
            before: None,
            unsaved: false,
            left: false,
        };
        screen.moved_on();
        screen.name_the_attack();
        screen.point_to_the_slot();
        let campaign = screen.save.campaign();
        let long_ago =
            campaign.last_played().is_some_and(|last| Timestamp::now().duration_since(last) > AWAY);
        if long_ago || campaign.common().between_sessions {
            screen.overlays.push(Box::new(overlays::Reader::new("Welcome back", campaign.previously())));
        }
        screen
    }

    /// A scenario's own plan is taken for the slot, unless the GM knows to say otherwise.
    fn point_to_the_slot(&mut self) {
        let common = self.save.campaign().common();
        let is_fresh = common.is_unplayed() && common.slot.is_none();
        let minutes = common.prepared.planned(None);
        if is_fresh && minutes > 0 && self.message.is_none() {
            self.say(
                Tone::Plain,
                format!("The plan takes {minutes} minutes. For another slot, press m and type slot."),
            );
        }
    }

    pub fn with_tutorial(mut self, tutorial: Tutorial) -> Self {
        if tutorial.opens_a_form() {
            self.press(&Key::Enter);
        }
        Self { tutorial: Some(tutorial), ..self }
    }

    /// A lesson's keys count on the usual choice and selection.
    fn return_to_the_lesson(&mut self) {
        if self.tutorial.is_some() {
            (self.choice, self.focus.selected) =
                (self.view.prompt.first, self.view.active.or(self.focus.selected));
        }
    }

    pub fn saying(mut self, text: &str) -> Self {
        let said = self.message.take().map(|message| format!("\n{}", message.text));
        self.say(Tone::Accent, format!("{text}{}", said.unwrap_or_default()));
        self
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn is_left(&self) -> bool {
        self.left
    }

    pub fn press(&mut self, key: &Key) {
        self.acted.take_if(|_| !matches!(key, Key::Point(Button::Released, _)));
        self.message.take_if(|_| !matches!(key, Key::Point(Button::Released, _)));
        if let Some((story, scrolling)) = &mut self.players_view {
            scrolling.press(key, story);
            let back = self.config.key_of(Own::Curtain).map(Key::Char);
            self.players_view.take_if(|_| Some(key) == back.as_ref());
            return;
        }
        match (key, self.has_map_cursor()) {
            (Key::Pan(towards), _) => return self.viewport.pan(*towards),
            (Key::Wheel { up }, true) => {
                return self.viewport.pan(if *up { Compass::North } else { Compass::South });
            }
            (Key::Char(letter), true) if self.config.key_of(Own::Zoom) == Some(*letter) => {
                return self.zoomed = self.zoomed.xor(Some(Pane::Map));
            }
            _ => {}
        }
        match self.overlays.pop() {
            Some(mut overlay) => {
                let reply = overlay.press(key, &self.context());
                self.overlays.push(overlay);
                self.obey(reply);
            }
            None => match bindings::action_for(self, key) {
                Some(Ok(action)) => self.perform(action),
                Some(Err(why)) => self.say(Tone::Warn, why),
                None => {}
            },
        }
        self.overlays.pop_if(|overlay| overlay.is_on_the_map() && self.view.map.is_none());
        if *key == Key::Esc && self.overlays.is_empty() {
            self.return_to_the_lesson();
        }
        self.refresh();
        self.name_the_attack();
        // Moving and aiming need the map, and a pane may have gone with what it showed.
        let is_in_the_way =
            |pane| self.has_map_cursor() && pane != Pane::Map || !self.zoomable().contains(&pane);
        self.zoomed = self.zoomed.filter(|pane| !is_in_the_way(*pane));
    }

    /// That of a command.
    fn key_of(&self, name: &'static str) -> Option<char> {
        self.config.key_for(name, self.save.campaign().usage(&Draft::blank(name))?.key)
    }

    pub(super) fn context(&self) -> Context<'_> {
        Context {
            campaign: self.save.campaign(),
            map: self.view.map.as_ref(),
            view: &self.view,
            selected: self.focus.selected,
            pointed: self.pointed,
            marked: &self.marked,
            history: &self.history,
            filter: &self.filter,
            everyone: self.selectable(),
            preparing: false,
            config: &self.config,
        }
    }

    fn say(&mut self, tone: Tone, text: impl ToString) {
        self.message = Some(Message { text: text.to_string(), tone });
    }

    fn refresh(&mut self) {
        let wanted =
            (self.focus.clone(), self.overlays.last().and_then(|overlay| overlay.highlighted_command()));
        if self.viewed.as_ref() != Some(&wanted) {
            self.view = self.save.campaign().view(&wanted.0, wanted.1.as_ref());
            self.choice = self.choice.min(self.view.prompt.choices.len().saturating_sub(1));
            self.viewed = Some(wanted);
        }
    }

    /// The state has changed. The selection follows the turn, and what was half chosen is dropped.
    fn moved_on(&mut self) {
        let (active, before) = (self.view.active, self.selectable());
        let health = roster::health(&self.view);
        (self.viewed, self.refused, self.scrolled) = (None, None, 0);
        self.attack = None;
        self.sheet = None;
        self.filter.forget_beyond(self.save.campaign().standing());
        self.before = super::panes::track::track_of(&self.view).cloned();
        self.marked.clear();
        self.focus.toggled.clear();
        self.overlays.iter_mut().for_each(|overlay| overlay.moved_on());
        // The selection is about to follow any new turn, and one view serves if it has gone ahead.
        let selected = self.focus.selected;
        self.focus.selected = self.save.campaign().active().filter(|now| Some(*now) != active).or(selected);
        self.refresh();
        let everyone = self.selectable();
        // When a fight ends, a selection that only followed the turn goes back to the party.
        let has_ended = active.is_some() && self.view.active.is_none() && self.pointed.is_none();
        let is_left_over = |id: &Id| has_ended && self.view.party.iter().all(|row| row.id != *id);
        let kept = selected.filter(|id| everyone.contains(id) && !is_left_over(id));
        let new_turn = self.view.active.filter(|_| self.view.active != active);
        let newcomer =
            everyone.iter().copied().find(|id| !before.contains(id)).filter(|_| self.view.active.is_none());
        self.turn_began = Instant::now();
        self.pointed = self.pointed.filter(|_| new_turn.or(newcomer).is_none() && kept.is_some());
        self.focus.selected =
            new_turn.or(newcomer).or(kept).or(self.view.active).or(everyone.first().copied());
        self.choice = self.view.prompt.first;
        self.refresh();
        roster::note_changes(&mut self.view, &health);
    }

    /// In the order that the list shows them, and the arrows go through them.
    fn selectable(&self) -> Vec<Id> {
        roster::listed(&self.view)
    }

    fn select(&mut self, id: Option<Id>) {
        (self.focus.selected, self.pointed) = (id, Some(self.save.campaign().standing()));
    }

    fn highlighted(&self) -> Option<&Choice> {
        self.view.prompt.choices.get(self.choice)
    }
}
