//! What the GM's screen draws in each pane.

use ratatui::layout::Rect;
use strum::VariantArray;

use super::PlayScreen;
use crate::engine::{Rich, Stage};
use crate::tui::input::Key;
use crate::tui::layout::{Layout, Pane};
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, cut_bottom};
use crate::tui::panes::log::{Reading, Source};
use crate::tui::panes::map::{self, Looking};
use crate::tui::panes::roster::{self, Marks};
use crate::tui::panes::{choices, log, meter, notes, reaction, roll, route, run, sheet, track};

impl PlayScreen {
    pub(super) fn draw_panes(&mut self, canvas: &mut Canvas<'_>, body: Rect) -> Layout {
        let mut layout = Layout::of(body, &self.view, &self.viewport);
        let is_busy = !self.overlays.is_empty() || self.is_waiting();
        if is_busy && matches!(self.view.stage, Stage::Turns(_)) && self.view.run.is_none() {
            layout.hide_choices();
        }
        let panes = self.zoomed.map_or_else(|| layout.panes.clone(), |pane| vec![(pane, body)]);
        let has_the_roll = panes.iter().any(|(pane, _)| *pane == Pane::Roll);
        for &(pane, area) in &panes {
            self.draw_pane(canvas, pane, area, has_the_roll);
            let title = Rect { height: 1, width: area.width / 2, ..area };
            canvas.targets.add(title, Target::Press(Key::Zoom(pane)));
        }
        let (prompt, mut column) = (&self.view.prompt, layout.column);
        let is_wanted = self.choice != prompt.first || !prompt.lines.is_empty();
        let has_a_pane = panes.iter().any(|(pane, _)| *pane == Pane::Choices);
        if self.is_waiting() && !prompt.choices.is_empty() {
            reaction::draw(canvas, &mut column, prompt);
        } else if is_wanted && !is_busy && !has_a_pane && prompt.choices.len() > 1 {
            let rows = choices::rows(prompt, column.width).min(column.height * 2 / 3);
            choices::draw(canvas, cut_bottom(&mut column, rows), prompt, self.choice);
        }
        layout
    }

    /// In order. Some have no room at this size of terminal until they are zoomed.
    pub(super) fn zoomable(&self) -> Vec<Pane> {
        let view = &self.view;
        let is_there = |pane: &Pane| match pane {
            Pane::Map => view.map.is_some() && view.run.is_none(),
            Pane::Track => matches!(view.stage, Stage::Track(_)) && view.run.is_none(),
            Pane::Route => view.run.is_some(),
            Pane::Choices => view.prompt.choices.len() > 1 && !self.is_waiting(),
            Pane::Sheet => self.focus.selected.is_some(),
            Pane::Log | Pane::Roster | Pane::Meter | Pane::Roll | Pane::Notes => true,
        };
        Pane::VARIANTS.iter().copied().filter(is_there).collect()
    }

    fn draw_pane(&mut self, canvas: &mut Canvas<'_>, pane: Pane, area: Rect, has_the_roll: bool) {
        let (campaign, view) = (self.save.campaign(), &self.view);
        let marks = Marks {
            active: view.active,
            selected: self.focus.selected,
            marked: &self.marked,
            map: view.map.as_ref(),
        };
        let (has_track, lays) =
            (matches!(view.stage, Stage::Track(_)), self.highlighted().map_or(&[][..], |it| &it.lays));
        match (pane, &view.run) {
            (Pane::Roster, _) if has_track => track::engines::draw(canvas, area, view, &marks),
            (Pane::Meter, None) if has_track => {
                track::speed::draw(canvas, area, view, self.highlighted().and_then(|it| it.speed))
            }
            (Pane::Choices, None) if has_track => {
                track::hand::draw(canvas, area, view, self.choice, &self.focus.toggled, self.before.as_ref())
            }
            (Pane::Roster, _) => roster::draw(canvas, area, view, &marks),
            (Pane::Meter, Some(run)) => run::draw_kit(canvas, area, run),
            (Pane::Meter, None) => meter::draw(canvas, area, &view.meter),
            (Pane::Choices, Some(run)) => run::draw_choices(canvas, area, run, &view.prompt, self.choice),
            (Pane::Choices, None) => choices::draw(canvas, area, &view.prompt, self.choice),
            (Pane::Route, run) => {
                if let Some(run) = run {
                    route::draw(canvas, area, run, run.details.get(self.choice).and_then(|(_, stop)| *stop));
                }
            }
            (Pane::Track, _) => track::draw_since(canvas, area, view, lays, self.before.as_ref()),
            (Pane::Map, _) => {
                let highlights = &self.highlights();
                if let Some(shown) = &view.map {
                    map::draw(
                        canvas,
                        area,
                        shown,
                        &marks,
                        Looking { viewport: &mut self.viewport, highlights },
                    );
                }
            }
            (Pane::Sheet, _) => match sheet::kept(&mut self.sheet, self.focus.selected, campaign) {
                Some(selected) => sheet::draw(canvas, area, selected),
                None => notes::draw(canvas, area, campaign, view, self.highlighted()),
            },
            (Pane::Notes, _) => notes::draw(canvas, area, campaign, view, self.highlighted()),
            (Pane::Roll, _) => roll::draw(canvas, area, Source::Gm(campaign)),
            (Pane::Log, _) => self.draw_log(canvas, area, !has_the_roll),
        }
    }

    fn draw_log(&mut self, canvas: &mut Canvas<'_>, area: Rect, with_dice: bool) {
        let campaign = self.save.campaign();
        let clocks: Vec<Rich> =
            campaign.common().journal.clocks.iter().map(|(name, clock)| clock.drawn(name)).collect();
        let (source, filter) = (Source::Gm(campaign), &self.filter);
        let reading = Reading { source, filter, clocks: &clocks, scrolled: self.scrolled, with_dice };
        self.scrolled = log::draw(canvas, area, &reading);
    }
}
