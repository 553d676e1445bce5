//! Carrying out what a key or an overlay asks for.

use super::{KeyAction, PlayScreen, help};
use crate::engine::command::Usage;
use crate::engine::{Action, Asking, Draft, Stage, Tone};
use crate::tui::overlays::map::FollowUp;
use crate::tui::overlays::{self, Reply, Submission};
use crate::tui::players::{self, Scrolling};

impl PlayScreen {
    pub(super) fn perform(&mut self, action: KeyAction) {
        const PAGE: usize = 4;
        match action {
            KeyAction::Choose(key) => {
                self.choice = key.moved(self.choice, self.view.prompt.choices.len()).unwrap_or(0)
            }
            KeyAction::Select(key) => {
                let everyone = self.selectable();
                let at = everyone.iter().position(|id| Some(*id) == self.focus.selected).unwrap_or(0);
                self.select(key.moved(at, everyone.len()).and_then(|at| everyone.get(at).copied()));
            }
            KeyAction::SelectOne(id) => self.select(Some(id)),
            KeyAction::Mark(id) => flip(&mut self.marked, id),
            KeyAction::Unmark => self.marked.clear(),
            KeyAction::Toggle(word) => flip(&mut self.focus.toggled, word),
            KeyAction::Scroll { back: true } => self.scrolled += PAGE,
            KeyAction::Scroll { back: false } => self.scrolled = self.scrolled.saturating_sub(PAGE),
            KeyAction::OpenLog(place) => self.obey(overlays::entries_at(place, &self.context())),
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
            KeyAction::Help => self.overlays.push(Box::new(help::help(self))),
            KeyAction::Palette => self.overlays.push(Box::new(help::palette(self))),
            KeyAction::Zoom(pane) => {
                let next = || self.zoomable().into_iter().find(|pane| Some(*pane) > self.zoomed);
                self.zoomed = pane.or_else(next);
            }
            KeyAction::Unzoom => self.zoomed = None,
            KeyAction::Looks(looks) => {
                self.config.choose(looks).unwrap_or_else(|why| self.say(Tone::Warn, why));
            }
            KeyAction::Sheet(id) => {
                self.select(Some(id));
                self.obey(overlays::sheet(&self.context()));
            }
            KeyAction::PlayersView => {
                self.players_view =
                    players::story(self.save.campaign()).ok().map(|story| (story, Scrolling::default()))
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

    pub(super) fn obey(&mut self, reply: Reply) {
        match reply {
            Reply::Stay => {}
            Reply::Close => drop(self.overlays.pop()),
            Reply::Perform(action) => self.perform(action),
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
            Reply::Filter(filter) => (self.filter, self.scrolled) = (filter, 0),
            Reply::ZoomMap => self.viewport.switch_zoom(),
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
            Reply::Start(given) => self.obey(self.aim_or_form(&given, false)),
            Reply::Select(id) => self.select(Some(id)),
            Reply::Rescue(rescue) => self.rescue(&rescue),
        }
    }
}

fn flip<T: PartialEq>(list: &mut Vec<T>, item: T) {
    match list.iter().position(|held| *held == item) {
        Some(at) => drop(list.remove(at)),
        None => list.push(item),
    }
}
