//! Drawing the play screen: the panes, what stands in front of them, and the lines above and below.

use std::time::Duration;

use jiff::Timestamp;
use ratatui::layout::Rect;

use super::{PlayScreen, bindings};
use crate::engine::{Action, Rich, Stage, Tone};
use crate::tui::mouse::Target;
use crate::tui::overlays::Spaces;
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_left, cut_top, paragraph};
use crate::tui::panes::arrange::{self, Areas, Chosen};
use crate::tui::panes::map::Looking;
use crate::tui::panes::roster::Marks;
use crate::tui::panes::{footer, log, sheet, top_line};
use crate::tui::players;
use crate::tui::preview::Previewer;

/// From this width on, the selected character's sheet has a column of its own.
const WIDE: u16 = 160;
const WIDE_WITH_A_MAP: u16 = 210;

impl PlayScreen {
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, mut area: Rect, previewer: &Previewer) {
        let back = self.players_view_key().map(String::from).unwrap_or_default();
        if let Some((story, looks)) = &mut self.players_view {
            return players::draw(canvas, area, story, looks, (&back, "back to the GM's view"));
        }
        let header = self.save.campaign().header();
        let (title, game) = (header.title.as_str(), header.game.about().title);
        top_line::draw(canvas, cut_top(&mut area, 1), title, game, &self.view.status, &self.corner());
        let (keys, message) = (cut_bottom(&mut area, 1), cut_bottom(&mut area, 1));
        let Areas { column, log, side } = self.draw_panes(canvas, area);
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
                let (first, always) = bindings::hints(self);
                footer::draw(canvas, keys, &first, &always);
                canvas.line(message, &self.advice(message.width.into()));
            }
        }
        let typing_there = canvas.cursor.is_some_and(|cursor| cursor.y == message.y);
        self.draw_message(canvas, if typing_there { area } else { area.union(message) });
    }

    fn draw_panes(&mut self, canvas: &mut Canvas<'_>, mut area: Rect) -> Areas {
        let (campaign, highlights) = (self.save.campaign(), self.highlights());
        let wide = if self.view.map.is_some() || self.view.run.is_some() { WIDE_WITH_A_MAP } else { WIDE };
        let beside =
            self.focus.selected.filter(|_| area.width >= wide).and_then(|id| campaign.sheet(id).ok());
        if let Some(selected) = beside {
            let width = area.width - area.width / 4;
            let rest = cut_left(&mut area, width);
            sheet::draw(canvas, std::mem::replace(&mut area, rest), &selected);
        }
        let marks = Marks {
            active: self.view.active,
            selected: self.focus.selected,
            marked: &self.marked,
            map: self.view.map.as_ref(),
        };
        let lesson = |canvas: &mut Canvas<'_>, area: &mut Rect| {
            self.tutorial.iter().for_each(|one| one.draw(canvas, area))
        };
        let chosen = Chosen { choice: self.choice, toggled: &self.focus.toggled, aside: Some(&lesson) };
        let areas = arrange::draw(
            canvas,
            area,
            &self.view,
            &marks,
            &chosen,
            Looking { viewport: &mut self.viewport, highlights: &highlights },
        );
        let clocks: Vec<Rich> =
            campaign.common().journal.clocks.iter().map(|(name, clock)| clock.drawn(name)).collect();
        let newest_first = (1..=campaign.standing()).rev().filter_map(|number| campaign.entry(number));
        self.scrolled = log::draw(canvas, areas.log, &clocks, self.scrolled, |width| {
            newest_first.flat_map(move |entry| log::lines_of(&entry, width).into_iter().rev())
        });
        areas
    }

    /// The clocks that are running, and whether all is on disk.
    fn corner(&self) -> Rich {
        let common = self.save.campaign().common();
        let urgent = |text: String, urgent: bool| {
            Rich::new().toned(if urgent { Tone::Bad } else { Tone::Plain }, text)
        };
        let timer = self.seconds_to_decide().map(|left| match left {
            0 => Rich::new().toned(Tone::Chosen, "Time!"),
            left => urgent(format!("{left}s to decide"), left <= 10),
        });
        let slot = common
            .slot
            .as_ref()
            .map(|slot| slot.against(&common.prepared, common.scene_now.as_ref(), Timestamp::now()));
        let assisted =
            self.save.campaign().score().filter(|score| score.assisted).map(|_| Rich::new().warn("assisted"));
        let saved = if self.unsaved { Rich::new().bad("NOT SAVED") } else { Rich::new().faint("saved") };
        let shown = common.journal.shown.as_ref().map(|_| Rich::new().good("a page is shown"));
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
        overlay.or(timer).or(slot.map(|slot| {
            Duration::from_secs(60 - slot.elapsed(Timestamp::now()).as_secs().unsigned_abs() % 60)
        }))
    }

    /// What to do next, for when there is nothing else to say.
    fn advice(&self, room: usize) -> Rich {
        let campaign = self.save.campaign();
        let next = match (&self.view.stage, self.highlighted()) {
            _ if self.is_waiting() || self.view.run.is_some() => Rich::new(),
            (Stage::Turns(_), Some(choice)) => Rich::new().accent("⏎ ").then(choice.label.clone()),
            (Stage::Track(_), Some(choice)) => match &choice.action {
                Action::Run(line) if campaign.rolls_dice(line) => {
                    Rich::new().faint("Real dice? Just type their faces.")
                }
                _ => Rich::new(),
            },
            (_, None) => Rich::new(),
        };
        let hints = campaign
            .common()
            .next_scene()
            .filter(|_| !self.view.prompt.lull && !self.is_waiting())
            .into_iter()
            .flat_map(|scene| [format!(" next scene: {}", scene.title), " next scene".to_owned()]);
        let line = |hint: Rich| Rich::new().plain(" ").then(Rich::joined([next.clone(), hint], " · "));
        let mut lines = hints.map(|hint| line(Rich::new().accent("]").faint(hint)));
        lines.find(|line| line.width() <= room).unwrap_or_else(|| line(Rich::new()))
    }

    /// A long message grows upwards over the panes, so that none of it is lost.
    fn draw_message(&self, canvas: &mut Canvas<'_>, mut area: Rect) {
        let Some(message) = &self.message else { return };
        let lines = paragraph(&message.text, message.tone, usize::from(area.width) - 2);
        let mut area = cut_bottom(&mut area, cells(lines.len().min(8)));
        canvas.clear(area);
        cut_left(&mut area, 1);
        canvas.lines(area, &lines);
    }
}
