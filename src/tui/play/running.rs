//! Running a command, and showing what came of it.

use std::collections::VecDeque;
use std::time::Instant;

use super::{Own, PlayScreen};
use crate::campaign::Report;
use crate::engine::bots::verbs::{AutoFoes, Propose};
use crate::engine::command::{Given, LONGEST_LINE, Named};
use crate::engine::verbs::campaign::{AskForecast, Import, NextTable, Search};
use crate::engine::verbs::people::PrintSheet;
use crate::engine::verbs::tables::ListTables;
use crate::engine::{Asking, DiceSupply, Draft, Event, EventKind, Stop, Tone, solo};
use crate::tui::overlays::{self, Reply, Submission};

const MARKS_THE_RUN: &str = "\nPlaying on marks this run as assisted.";

impl PlayScreen {
    /// Some commands have a screen of their own.
    fn opened_by(&self, asked: &Draft, submission: &Submission) -> Option<Reply> {
        let context = &self.context();
        match asked.verb {
            AskForecast::NAME => Some(overlays::forecast(asked, context)),
            Search::NAME => Some(overlays::search(asked.all(0).next().map_or("", Given::as_str), context)),
            Propose::NAME => Some(overlays::proposal(context)),
            PrintSheet::NAME => overlays::named_sheet(asked, context),
            ListTables::NAME => Some(overlays::tables(context)),
            // A refusal is left for the command itself to give.
            Import::NAME if !submission.is_confirmed => overlays::import(asked, context).ok().flatten(),
            _ => self.evening_screen(asked, submission).or_else(|| overlays::book(asked, context)),
        }
    }

    pub(super) fn run(&mut self, submission: Submission) {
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
        if let Some(asked) = draft.as_ref().filter(|draft| draft.is::<NextTable>()) {
            return self.go_to_the_next_table(asked);
        }
        let before_it = self.before_a_command();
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
                self.acted = (!matches!(report, Report::Stepped(_))).then(Instant::now);
                self.tutorial.iter_mut().for_each(|tutorial| tutorial.saw(self.save.campaign()));
                self.moved_on();
                if matches!(report, Report::Stepped(_)) {
                    self.return_to_the_lesson();
                }
                self.follow_up(submission.then, draft.as_ref());
                match report {
                    Report::Stepped(text) => {
                        let run = solo::under_way(self.save.campaign().common());
                        let mark = run.filter(|run| !run.assisted).map_or("", |_| MARKS_THE_RUN);
                        self.say(Tone::Accent, text + mark)
                    }
                    Report::Ended(_, recap) => {
                        self.overlays.push(Box::new(overlays::Reader::new("The session's recap", recap)))
                    }
                    Report::Told(_) if self.save.campaign().common().scene_now != scene => {
                        self.point_to_notes()
                    }
                    Report::Told(events) => self.repeat_an_answer(&events),
                    _ => {}
                }
                draft.iter().for_each(|done| self.offer_what_follows(&before_it, done));
                if draft.is_some_and(|draft| draft.is::<AutoFoes>()) {
                    self.play_foes_on(submission.asking, is_resumed);
                }
            }
            Err(Stop::Needs(ask)) => {
                self.overlays.pop_if(|_| !submission.answers.is_empty());
                self.overlays.push(Box::new(overlays::DicePrompt::new(submission, *ask)));
            }
            Err(Stop::Rule(why)) => {
                self.overlays.retain(|overlay| overlay.is_a_wrap_up());
                self.say(
                    Tone::Bad,
                    format!(
                        "{why} Press {} to overrule.",
                        self.config.key_of(Own::Overrule).unwrap_or(Own::Overrule.usual_key())
                    ),
                );
                self.refused = Some(submission);
            }
            Err(Stop::Nonsense(why)) => self.refuse(why, draft),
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

    /// The log may be too short to hold an answer from the story, such as the oracle's, with what follows it.
    fn repeat_an_answer(&mut self, told: &[Event]) {
        if let Some(answer) = told.iter().find(|it| {
            it.kind == EventKind::Story && it.tone == Tone::Accent && it.mark.is_none() && it.who.is_none()
        }) {
            self.say(Tone::Accent, answer);
        }
    }

    /// The log may be too short to hold all that a scene begins with.
    fn point_to_notes(&mut self) {
        let now = self.save.campaign().common().scene_at_hand();
        if now.is_some_and(|scene| !scene.read.is_empty() || !scene.notes.is_empty()) {
            self.say(Tone::Accent, "/ shows all of this scene's text to read out, and its notes.");
        }
    }

    pub(super) fn rescue(&mut self, rescue: &overlays::Rescue) {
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
