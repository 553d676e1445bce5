//! Drawing the play screen: the panes, what stands in front of them, and the lines above and below.

use std::time::Duration;

use itertools::Itertools;
use jiff::Timestamp;
use ratatui::layout::Rect;

use super::{Own, PlayScreen, likely};
use crate::engine::command::Named;
use crate::engine::text::capital;
use crate::engine::verbs::scenes::StartScene;
use crate::engine::{Action, Rich, Stage, Tone};
use crate::tui::layout::Layout;
use crate::tui::motion::{FRAME, Motion};
use crate::tui::mouse::Target;
use crate::tui::overlays::Spaces;
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_left, cut_top, fit, paragraph};
use crate::tui::panes::{footer, top_line};
use crate::tui::players;
use crate::tui::preview::Previewer;

impl PlayScreen {
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, mut area: Rect, previewer: &Previewer) {
        let back = self.config.key_of(Own::Curtain).map(String::from).unwrap_or_default();
        if let Some((story, scrolling)) = &mut self.players_view {
            return players::draw(canvas, area, story, scrolling, (&back, "back to the GM's view"));
        }
        self.take_in_the_odds(previewer);
        let header = self.save.campaign().header();
        canvas.theme.accent = header.game.about().accent;
        canvas.motion = Motion::began(self.acted.filter(|_| self.config.motion).map(|at| at.elapsed()));
        let (title, game) = (header.title.as_str(), header.game.about().title);
        let corner = self.corner(area.width);
        top_line::draw(canvas, cut_top(&mut area, 1), title, game, &self.view.status, &corner);
        let (keys, message) = (cut_bottom(&mut area, 1), cut_bottom(&mut area, 1));
        let is_aside = !self.overlays.is_empty() || self.choice != self.view.prompt.first;
        self.tutorial.iter().for_each(|tutorial| tutorial.draw(canvas, &mut area, is_aside));
        let layout = self.draw_panes(canvas, area);
        self.tutorial
            .iter()
            .filter(|_| self.zoomed.is_none())
            .for_each(|tutorial| tutorial.point(canvas, &layout));
        let Layout { column, low: log, side, .. } = layout;
        match self.overlays.last() {
            Some(overlay) => {
                let spaces = &Spaces { body: area, column, log, side, line: message, previewer };
                if let Some(behind) = self
                    .overlays
                    .iter()
                    .rev()
                    .skip(1)
                    .find(|it| it.stays_in_view())
                    .filter(|_| !overlay.holds_writing())
                {
                    behind.draw(canvas, spaces, &self.context());
                    canvas.clear(message);
                    canvas.cursor = None;
                }
                if !overlay.is_on_the_map() {
                    canvas.targets.add(area, Target::Nothing);
                }
                overlay.draw(canvas, spaces, &self.context());
                let always = if overlay.has_help() { &[("?", "help"), ("Esc", "back")][..] } else { &[] };
                footer::draw(canvas, keys, &footer::hints(&overlay.keys()), &footer::hints(always));
            }
            None => {
                let (first, always) = likely::hints(self, keys.width);
                footer::draw(canvas, keys, &first, &always);
                self.draw_next_step(canvas, message);
            }
        }
        let typing_there = canvas.cursor.is_some_and(|cursor| cursor.y == message.y);
        let is_taken = typing_there || self.overlays.is_empty();
        self.draw_message(canvas, if is_taken { area } else { area.union(message) });
        self.acted.take_if(|_| !canvas.motion.is_under_way());
    }

    /// The clocks that are running, and whether all is on disk.
    fn corner(&self, width: u16) -> Rich {
        let common = self.save.campaign().common();
        let urgent = |text: String, urgent: bool| {
            Rich::new().toned(if urgent { Tone::Bad } else { Tone::Plain }, text)
        };
        let timer = self.seconds_to_decide().map(|left| match left {
            0 => Rich::new().toned(Tone::Chosen, "Time!"),
            left => urgent(format!("{left}s to decide"), left <= 10),
        });
        let now = Timestamp::now();
        let slot = common.slot.as_ref().map(|slot| {
            slot.against(&common.prepared, common.scene_now.as_ref(), Some(common.minutes_over(now)), now)
        });
        let assisted =
            self.save.campaign().score().filter(|score| score.assisted).map(|_| Rich::new().warn("assisted"));
        let saved =
            if self.unsaved { Rich::new().bad("NOT SAVED") } else { Rich::new().good("✓ ").faint("saved") };
        let shown = common.journal.shown.as_ref().map(|_| match width {
            ..120 => Rich::new().accent(":journal show").good(" hides the page"),
            _ => Rich::new().good("a page is shown ").accent(":journal show").faint(" hides it"),
        });
        let parts = [shown, timer, slot.map(|(text, late)| urgent(text, late)), assisted, Some(saved)];
        Rich::joined(parts.into_iter().flatten(), " · ")
    }

    fn seconds_to_decide(&self) -> Option<u64> {
        let allowed = u64::from(self.save.campaign().common().timer.count());
        (allowed > 0 && self.view.active.is_some())
            .then(|| allowed.saturating_sub(self.turn_began.elapsed().as_secs()))
    }

    /// How long until a clock on the screen changes. With none running, nothing is redrawn.
    pub fn next_tick(&self) -> Option<Duration> {
        let second =
            Duration::from_secs(1) - Duration::from_nanos(self.turn_began.elapsed().subsec_nanos().into());
        let timer = self.seconds_to_decide().filter(|left| *left > 0).map(|_| second);
        let slot = self.save.campaign().common().slot.as_ref();
        let overlay = self.overlays.last().and_then(|overlay| overlay.next_tick());
        self.acted.map(|_| FRAME).or(overlay).or(timer).or(slot.map(|slot| {
            Duration::from_secs(60 - slot.elapsed(Timestamp::now()).as_secs().unsigned_abs() % 60)
        }))
    }

    /// What Enter would do, so that it is seen before it is done.
    fn draw_next_step(&self, canvas: &mut Canvas<'_>, row: Rect) {
        let (campaign, prompt) = (self.save.campaign(), &self.view.prompt);
        let Some(choice) = self.highlighted() else { return };
        let room = usize::from(row.width);
        let step = match (&self.view.stage, &choice.action) {
            (Stage::Track(_), Action::Run(line)) if campaign.rolls_dice(line) => {
                Rich::new().strong(capital(choice.brief)).faint("   Real dice? Just type their faces.")
            }
            (Stage::Track(_), _) if !choice.lays.is_empty() => {
                Rich::new().strong(format!("Lay {}", choice.lays.iter().join(" ")))
            }
            _ => choice.label.clone(),
        };
        let others = (prompt.choices.len() > 1 && !self.is_waiting())
            .then(|| ("↑↓".to_owned(), self.other_choices(room.saturating_sub(step.width() + 12))));
        let scene = campaign.common().next_scene().filter(|_| !prompt.lull && !self.is_waiting());
        let scene = scene.zip(self.key_of(StartScene::NAME)).map(|(scene, key)| {
            let has_room = step.width() + scene.title.as_str().len() + 40 <= room;
            (
                key.to_string(),
                if has_room { format!("next scene: {}", scene.title) } else { "next scene".to_owned() },
            )
        });
        footer::draw_next_step(canvas, row, &step, &others.into_iter().chain(scene).collect_vec());
    }

    /// They are named, since they may have no pane. Rows of figures and places on a route are only counted.
    fn other_choices(&self, room: usize) -> String {
        const LONGEST: usize = 40;
        let choices = &self.view.prompt.choices;
        let names = choices.iter().skip(self.choice + 1).filter_map(|choice| choice.label.spans().next());
        let names = names.map(|(_, name)| name.trim()).join(", ");
        match self.view.stage {
            Stage::Turns(_) if self.view.run.is_none() && !names.is_empty() && room >= 16 => {
                fit(&Rich::new().plain(names), room.min(LONGEST)).to_string()
            }
            _ => format!("{} of {}", self.choice + 1, choices.len()),
        }
    }

    /// A long message grows upwards over the panes, so that none of it is lost.
    fn draw_message(&self, canvas: &mut Canvas<'_>, mut area: Rect) {
        let Some(message) = &self.message else { return };
        let lines = paragraph(&message.text, message.tone, usize::from(area.width) - 2);
        let mut area = cut_bottom(&mut area, cells(lines.len().min(8)));
        canvas.clear(area);
        canvas.raise(area);
        canvas.lines(cut_left(&mut area, 1), &vec![Rich::new().toned(message.tone, "▌"); lines.len()]);
        canvas.lines(area, &lines);
    }
}
