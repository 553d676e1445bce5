//! The play screen: one open campaign, and what the user is doing with it.

mod bindings;
mod layout;
mod map;
mod tutorial;

use std::collections::VecDeque;
use std::time::Instant;

use jiff::{SignedDuration, Timestamp};

use super::config::Config;
use super::input::{Button, Key};
use super::overlays::map::FollowUp;
use super::overlays::{self, Context, Overlay, Reply, Submission};
use super::panes::map::Viewport;
use super::players::Looks;
use crate::campaign::{Report, Story};
use crate::engine::bots::verbs::{AutoFoes, Propose};
use crate::engine::command::{Given, LONGEST_LINE, Named, Usage};
use crate::engine::verbs::campaign::{AskForecast, Import, Search};
use crate::engine::verbs::tables::ListTables;
use crate::engine::{
    Action, Asking, Choice, DiceSupply, Draft, Focus, Id, Name, Stage, Stop, Tone, View, solo,
};
use crate::geometry::Compass;
use crate::save::{Folder, Save};
use bindings::KeyAction;
pub use bindings::{EDITOR, OWN_KEYS, OwnKey};
pub use tutorial::Tutorial;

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
    focus: Focus,
    marked: Vec<Id>,
    /// Which of the prompt's choices is highlighted.
    choice: usize,
    /// How many lines back the log is scrolled.
    scrolled: usize,
    overlays: Vec<Box<dyn Overlay>>,
    message: Option<Message>,
    /// What a rule has just refused, which `!` overrules.
    refused: Option<Submission>,
    history: Vec<String>,
    /// The players' view, while it is drawn over the GM's.
    players_view: Option<(Story, Looks)>,
    viewport: Viewport,
    /// What waits for the reactions to a command to be answered.
    then: Option<FollowUp>,
    tutorial: Option<Tutorial>,
    /// The page that is to go to the user's own editor.
    outside: Option<Name>,
    turn_began: Instant,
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
            marked: Vec::new(),
            choice: 0,
            scrolled: 0,
            overlays: Vec::new(),
            refused: None,
            history,
            players_view: None,
            viewport: Viewport::default(),
            then: None,
            tutorial: None,
            outside: None,
            turn_began: Instant::now(),
            unsaved: false,
            left: false,
        };
        screen.moved_on();
        let campaign = screen.save.campaign();
        let long_ago =
            campaign.last_played().is_some_and(|last| Timestamp::now().duration_since(last) > AWAY);
        if long_ago || campaign.common().between_sessions {
            screen.overlays.push(Box::new(overlays::Reader::new("Welcome back", campaign.previously())));
        }
        screen
    }

    pub fn with_tutorial(self, tutorial: Tutorial) -> Self {
        Self { tutorial: Some(tutorial), ..self }
    }

    pub fn saying(mut self, text: &str) -> Self {
        self.say(Tone::Accent, text);
        self
    }

    pub fn is_left(&self) -> bool {
        self.left
    }

    pub fn press(&mut self, key: &Key) {
        self.message.take_if(|_| !matches!(key, Key::Point(Button::Released, _)));
        if let Some((story, looks)) = &mut self.players_view {
            looks.press(key, story);
            let back = self.players_view_key().map(Key::Char);
            self.players_view.take_if(|_| Some(key) == back.as_ref());
            return;
        }
        match (key, self.has_map_cursor()) {
            (Key::Pan(towards), _) => return self.viewport.pan(*towards),
            (Key::Wheel { up }, true) => {
                return self.viewport.pan(if *up { Compass::North } else { Compass::South });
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
        self.refresh();
    }

    fn players_view_key(&self) -> Option<char> {
        OWN_KEYS
            .iter()
            .find(|own| matches!(own.action, KeyAction::PlayersView))
            .and_then(|own| self.config.key_for(own.name, Some(own.key)))
    }

    fn context(&self) -> Context<'_> {
        Context {
            campaign: self.save.campaign(),
            map: self.view.map.as_ref(),
            selected: self.focus.selected,
            marked: &self.marked,
            history: &self.history,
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
        (self.viewed, self.refused, self.scrolled) = (None, None, 0);
        self.marked.clear();
        self.focus.toggled.clear();
        self.overlays.iter_mut().for_each(|overlay| overlay.moved_on());
        self.refresh();
        let everyone = self.selectable();
        let kept = self.focus.selected.filter(|id| everyone.contains(id));
        let new_turn = self.view.active.filter(|_| self.view.active != active);
        let newcomer =
            everyone.iter().copied().find(|id| !before.contains(id)).filter(|_| self.view.active.is_none());
        self.turn_began = Instant::now();
        self.focus.selected =
            new_turn.or(newcomer).or(kept).or(self.view.active).or(everyone.first().copied());
        self.choice = self.view.prompt.first;
        self.refresh();
    }

    /// In the order that the arrows go through them: the party, unless it is in the turn list.
    fn selectable(&self) -> Vec<Id> {
        let listed = match &self.view.stage {
            Stage::Turns(turns) => turns.rows.as_slice(),
            Stage::Track(_) => &[],
        };
        let party = self.view.party.iter().filter(|row| listed.iter().all(|other| other.id != row.id));
        party.chain(listed).map(|row| row.id).collect()
    }

    fn highlighted(&self) -> Option<&Choice> {
        self.view.prompt.choices.get(self.choice)
    }

    fn perform(&mut self, action: KeyAction) {
        const PAGE: usize = 4;
        match action {
            KeyAction::Choose(key) => {
                self.choice = key.moved(self.choice, self.view.prompt.choices.len()).unwrap_or(0)
            }
            KeyAction::Select(key) => {
                let everyone = self.selectable();
                let at = everyone.iter().position(|id| Some(*id) == self.focus.selected).unwrap_or(0);
                self.focus.selected = key.moved(at, everyone.len()).and_then(|at| everyone.get(at).copied());
            }
            KeyAction::SelectOne(id) => self.focus.selected = Some(id),
            KeyAction::Mark(id) => flip(&mut self.marked, id),
            KeyAction::Unmark => self.marked.clear(),
            KeyAction::Toggle(word) => flip(&mut self.focus.toggled, word),
            KeyAction::Scroll { back: true } => self.scrolled += PAGE,
            KeyAction::Scroll { back: false } => self.scrolled = self.scrolled.saturating_sub(PAGE),
            KeyAction::Take(Action::Run(draft)) => {
                self.run(Submission { asking: self.asking_for_a_choice(), ..Submission::new(draft) })
            }
            KeyAction::Take(Action::Form(given)) => self.obey(self.aim_or_form(&given, false)),
            KeyAction::Move(who) => self.obey(FollowUp::Move(who).begin(&self.context())),
            KeyAction::Point(button, spot) => self.point(button, spot),
            KeyAction::TypeDice(draft, first) => {
                self.run(Submission { asking: Asking::Everyone, typed: first, ..Submission::new(draft) })
            }
            KeyAction::Verb(usage) => self.obey(self.aim_or_form(&Draft::blank(usage.name), usage.at_once)),
            KeyAction::Overrule => {
                if let Some(submission) = self.refused.take() {
                    self.run(Submission { input: submission.input.forced(), ..submission });
                }
            }
            KeyAction::Open(open) => self.obey(open(&self.context())),
            KeyAction::Help => self.overlays.push(Box::new(bindings::help(self))),
            KeyAction::PlayersView => {
                self.players_view =
                    super::players::story(self.save.campaign()).ok().map(|story| (story, Looks::default()))
            }
            KeyAction::Leave => self.left = true,
        }
    }

    /// Beside a Track the screen already says that dice can be typed, so Enter is an answer.
    fn asking_for_a_choice(&self) -> Asking {
        if matches!(self.view.stage, Stage::Track(_)) { Asking::Known } else { Asking::Newcomers }
    }

    fn begin(&mut self, usage: &'static Usage) {
        self.obey(overlays::form(&Draft::blank(usage.name), usage.at_once, &self.context()));
    }

    fn obey(&mut self, reply: Reply) {
        match reply {
            Reply::Stay => {}
            Reply::Close => drop(self.overlays.pop()),
            Reply::PlayersView => self.perform(KeyAction::PlayersView),
            Reply::CloseAll => self.overlays.clear(),
            Reply::Both(both) => [both.0, both.1].into_iter().for_each(|reply| self.obey(reply)),
            Reply::EditOutside(title) => self.outside = Some(title),
            Reply::Abandon(line) => {
                self.overlays.pop();
                self.history.push(line);
                self.say(Tone::Faint, "Cancelled. : and then ↑ brings back what you wrote.");
            }
            Reply::Say(text) => self.say(Tone::Warn, text),
            Reply::Open(overlay) => self.overlays.push(overlay),
            Reply::OpenOver(behind, overlay) => self.overlays.extend([behind, overlay]),
            Reply::Instead(reply) => {
                self.overlays.pop();
                self.obey(*reply);
            }
            Reply::Zoom => self.viewport.switch_zoom(),
            Reply::Run(submission) => self.run(submission),
            Reply::RunEach(submissions) => {
                for submission in submissions {
                    let before = self.save.campaign().standing();
                    self.run(submission);
                    if self.save.campaign().standing() == before {
                        break;
                    }
                }
            }
            Reply::Finish(submission) => {
                self.overlays.clear();
                self.run(submission);
            }
            Reply::Begin(usage) => {
                self.overlays.pop();
                self.begin(usage);
            }
            Reply::Select(id) => self.focus.selected = Some(id),
            Reply::Rescue(rescue) => self.rescue(&rescue),
        }
    }

    /// Some commands have a screen of their own.
    fn opened_by(&self, asked: &Draft, submission: &Submission) -> Option<Reply> {
        let context = &self.context();
        match asked.verb {
            AskForecast::NAME => Some(overlays::forecast(asked, context)),
            Search::NAME => Some(overlays::search(asked.all(0).next().map_or("", Given::as_str), context)),
            Propose::NAME => Some(overlays::proposal(context)),
            ListTables::NAME => Some(overlays::tables(context)),
            // A refusal is left for the command itself to give.
            Import::NAME if !submission.is_confirmed => overlays::import(asked, context).ok().flatten(),
            _ => overlays::book(asked, context),
        }
    }

    pub fn keep_writing(&mut self) {
        if self.players_view.is_none() && self.overlays.last().is_some_and(|overlay| overlay.holds_writing())
        {
            self.press(&Key::Esc);
        }
    }

    /// The text of a page that waits for the user's own editor.
    pub fn text_to_edit(&self) -> Option<&str> {
        self.save.campaign().common().journal.pages.get(self.outside.as_ref()?).map(|page| page.text.as_str())
    }

    /// It is kept through our own editor, which stays open if it is refused.
    pub fn take_edited(&mut self, edited: Result<String, String>) {
        let Some(title) = self.outside.take() else { return };
        let page = self.save.campaign().common().journal.pages.get(&title).cloned().unwrap_or_default();
        match edited {
            Ok(text) => {
                self.overlays.push(Box::new(overlays::PageEditor::new(Some(&title), &page.with_text(&text))));
                self.press(&Key::Esc);
            }
            Err(why) => self.say(Tone::Warn, why),
        }
    }

    fn run(&mut self, submission: Submission) {
        let campaign = self.save.campaign();
        let (line, is_resumed) =
            (submission.input.line(campaign), submission.is_confirmed && submission.answers.is_empty());
        let draft = self.save.with_paths_quoted(submission.input.clone()).draft(campaign).ok();
        if self.history.last() != Some(&line) && line.len() <= 4 * LONGEST_LINE {
            self.history.push(line.clone());
        }
        if let Some(reply) = draft.as_ref().and_then(|asked| self.opened_by(asked, &submission)) {
            if matches!(reply, Reply::Open(_)) {
                self.overlays.retain(|overlay| overlay.outlasts_a_command());
            }
            return self.obey(reply);
        }
        // A solo player is not asked about real dice for each of a party. `@` and `D` still take them.
        let is_solo = solo::under_way(campaign.common()).is_some();
        let asking =
            if is_solo && submission.asking == Asking::Newcomers { Asking::Known } else { submission.asking };
        let supply = DiceSupply::Asked(asking, VecDeque::from(submission.answers.clone()));
        let (known, scene) = (self.save.notice(), self.save.campaign().common().scene_now.clone());
        let ran = self.save.run(submission.input.clone(), supply);
        if let Some(notice) = self.save.notice().filter(|notice| Some(notice) != known.as_ref()) {
            self.say(Tone::Warn, notice);
        }
        if !matches!(ran, Err(Stop::Nonsense(_) | Stop::Needs(_))) {
            self.overlays.retain(|overlay| overlay.outlasts_a_command());
        }
        match ran {
            Ok(Report::Nothing) => {}
            Ok(Report::Answer(text)) if text.len() < 70 && !text.contains('\n') => {
                self.say(Tone::Strong, text)
            }
            Ok(Report::Answer(text)) => self.overlays.push(Box::new(overlays::Reader::new(&line, text))),
            Ok(report) => {
                self.unsaved = false;
                self.tutorial.iter_mut().for_each(|tutorial| tutorial.saw(&line));
                self.moved_on();
                self.follow_up(submission.then, draft.as_ref());
                match report {
                    Report::Stepped(text) => self.say(Tone::Accent, text),
                    Report::Ended(_, recap) => {
                        self.overlays.push(Box::new(overlays::Reader::new("The session's recap", recap)))
                    }
                    Report::Told(_) if self.save.campaign().common().scene_now != scene => {
                        self.point_to_notes()
                    }
                    _ => {}
                }
                if draft.is_some_and(|draft| draft.is::<AutoFoes>()) {
                    self.play_foes_on(submission.asking, is_resumed);
                }
            }
            Err(Stop::Needs(ask)) => {
                self.overlays.pop_if(|_| !submission.answers.is_empty());
                self.overlays.push(Box::new(overlays::DicePrompt::new(submission, *ask)));
            }
            Err(Stop::Rule(why)) => {
                self.overlays.clear();
                self.say(
                    Tone::Bad,
                    format!(
                        "{why} Press {} to overrule.",
                        self.config.key_for("overrule", Some('!')).unwrap_or('!')
                    ),
                );
                self.refused = Some(submission);
            }
            Err(Stop::Nonsense(why)) => self.say(Tone::Bad, why),
            Err(Stop::Unsaved(why)) => {
                self.unsaved = true;
                let elsewhere = self.folder.path_for(&self.save.campaign().header().title);
                self.overlays.push(Box::new(overlays::RescuePrompt::new(why, &elsewhere)));
            }
        }
    }

    /// `auto foes` stops ahead of a turn that needs real dice. Given again, it asks for them.
    fn play_foes_on(&mut self, asking: Asking, is_resumed: bool) {
        let (campaign, again) = (self.save.campaign(), Draft::of(&AutoFoes {}));
        if !is_resumed && campaign.usage(&again).is_some_and(|usage| campaign.is_open(usage).is_ok()) {
            self.run(Submission { asking, is_confirmed: true, ..Submission::new(again) });
        }
    }

    /// The log may be too short to hold all that a scene begins with.
    fn point_to_notes(&mut self) {
        let common = self.save.campaign().common();
        let now =
            common.prepared.scenes.values().find(|scene| Some(&scene.title) == common.scene_now.as_ref());
        if now.is_some_and(|scene| !scene.read.is_empty() || !scene.notes.is_empty()) {
            self.say(Tone::Accent, "/ shows all of this scene's text to read out, and its notes.");
        }
    }

    fn rescue(&mut self, rescue: &overlays::Rescue) {
        let rescued = match rescue {
            overlays::Rescue::Reload => self.save.reload(),
            overlays::Rescue::SaveAs(path) => self.save.move_to(path),
        };
        match rescued {
            Ok(()) => {
                self.overlays.clear();
                self.unsaved = false;
                self.moved_on();
                self.say(
                    Tone::Good,
                    format!("Now playing in {}. Give the last command again.", self.save.path().display()),
                );
            }
            Err(fault) => self.say(Tone::Bad, fault),
        }
    }
}

fn flip<T: PartialEq>(list: &mut Vec<T>, item: T) {
    match list.iter().position(|held| *held == item) {
        Some(at) => drop(list.remove(at)),
        None => list.push(item),
    }
}
