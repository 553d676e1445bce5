//! Drawing the workbench.

use itertools::Itertools;
use jiff::Timestamp;
use ratatui::layout::{Margin, Rect};

use super::difficulty;
use super::trials::Trials;
use crate::engine::prepared::Scene;
use crate::engine::{Common, Rich, Stage, Tone, View};
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::overlays::cuts;
use crate::tui::overlays::timeline::{Stretch, Timeline};
use crate::tui::paint::{
    Canvas, cells, centred, cut_bottom, cut_left, cut_top, name_in, overflow, paragraph, pointer, window,
};
use crate::tui::panes::map::{self, Highlights, Looking, Viewport};
use crate::tui::panes::roster::{self, Marks};
use crate::tui::panes::track;

const NOT_LIVE: &str = "As it would start";
const LEAST_PICTURE: u16 = 8;

pub struct Bench<'a> {
    pub common: &'a Common,
    pub at: usize,
    pub line: Option<usize>,
    /// The first line of the scene's text that shows.
    pub top: usize,
    pub opposition: &'static str,
    pub trials: &'a Trials,
}

fn padded(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

/// The pane that the keys work on has the bright frame.
fn frame(canvas: &mut Canvas<'_>, area: Rect, title: &str, note: &Rich, has_the_keys: bool) -> Rect {
    if has_the_keys { canvas.popup(area, title, note) } else { canvas.pane(area, title, note) }
}

/// Keys in a row, each of which can be clicked.
fn hints(canvas: &mut Canvas<'_>, mut row: Rect, keys: &[(char, &str)]) {
    for (key, brief) in keys {
        let hint = Rich::new().accent(key).faint(format!(" {brief}  "));
        let place = cut_left(&mut row, cells(hint.width()));
        canvas.line(place, &hint);
        canvas.targets.add(place, Target::Press(if *key == '→' { Key::Right } else { Key::Char(*key) }));
    }
}

fn minutes(scene: &Scene) -> Rich {
    match (scene.cut_to, scene.allowed()) {
        (Some(_), 0) => Rich::new().warn("skip"),
        (Some(_), minutes) => Rich::new().warn(format!("{minutes:>3}m")),
        (None, 0) => Rich::new().plain("    "),
        (None, minutes) => Rich::new().faint(format!("{minutes:>3}m")),
    }
}

fn text_of(scene: &Scene, width: usize) -> Vec<Rich> {
    let parts = [("Read out", Tone::Story, &scene.read), ("For the GM", Tone::Plain, &scene.notes)];
    let mut lines = Vec::new();
    for (heading, tone, text) in parts.into_iter().filter(|(.., text)| !text.is_empty()) {
        lines.extend((!lines.is_empty()).then(Rich::new));
        lines.push(Rich::new().accent(heading));
        lines.extend(paragraph(text.as_str(), tone, width));
    }
    lines.extend(
        lines.is_empty().then(|| Rich::new().accent("e").faint(" text to read out, notes and minutes")),
    );
    lines
}

/// The table as the scene would set it: its Track, or its map and who is there.
fn picture(canvas: &mut Canvas<'_>, whole: Rect, view: Option<&View>) {
    let Some(view) = view else {
        canvas.pane(whole, NOT_LIVE, &Rich::new());
        return;
    };
    let (mut area, marks) =
        (whole, Marks { active: None, selected: None, marked: &[], map: view.map.as_ref() });
    let foes = View { party: Vec::new(), ..view.clone() };
    // Under its own title the list would pass for the live one.
    let list = |canvas: &mut Canvas<'_>, area, view| {
        roster::draw(canvas, area, view, &marks);
        canvas.pane(area, NOT_LIVE, &Rich::new());
    };
    match (&view.stage, &view.map) {
        (Stage::Track(_), _) => track::draw(canvas, area, view, &[]),
        (_, Some(shown)) if area.width >= 120 => {
            list(canvas, cut_left(&mut area, 52), &foes);
            let looking = Looking { viewport: &mut Viewport::default(), highlights: &Highlights::default() };
            map::draw(canvas, area, shown, &marks, looking);
        }
        _ => list(canvas, area, if area.height > 20 { view } else { &foes }),
    }
    canvas.targets.add(whole, Target::Nothing);
}

impl Bench<'_> {
    pub fn draw(&self, canvas: &mut Canvas<'_>, mut area: Rect) {
        canvas.clear(area);
        let prepared = &self.common.prepared;
        let Some(scene) = prepared.scenes.values().nth(self.at) else { return self.empty(canvas, area) };
        let (is_tall, is_wide) = (area.height >= 28, area.width >= 160);
        if is_tall && prepared.planned(None) > 0 {
            self.plan(canvas, cut_top(&mut area, 5));
        }
        let width = (area.width * 2 / 5).clamp(35, 52);
        let mut left = cut_left(&mut area, width);
        let listed = if is_wide {
            left.height / 2
        } else {
            cells(prepared.scenes.len()).clamp(4, left.height / 2) + 2
        };
        self.list(canvas, cut_top(&mut left, listed), is_wide, is_tall);
        let (lines, note) = difficulty::lines(self.trials.of(scene), scene, usize::from(width) - 4, is_tall);
        let inside = canvas.pane(left, "Difficulty", &note);
        canvas.lines(padded(inside), &lines);
        let rows = cells(scene.lines.len()).clamp(u16::from(is_tall) * 3, area.height / 3) + 3;
        let opening =
            self.trials.of(scene).and_then(|trial| trial.tried()?.as_ref().ok()).map(|tried| &tried.view);
        // The place for the scene's picture is kept while it is worked out, so that nothing moves.
        let has_picture = is_tall && !scene.lines.is_empty();
        if is_wide {
            let height = if has_picture { rows.max(14) } else { area.height };
            let mut top = cut_top(&mut area, height);
            self.commands(canvas, cut_left(&mut top, width), scene);
            self.text(canvas, top, scene);
        } else {
            self.commands(canvas, cut_top(&mut area, rows), scene);
            let needed = cells(text_of(scene, usize::from(area.width) - 4).len()) + 2;
            let height =
                if has_picture && needed + LEAST_PICTURE <= area.height { needed } else { area.height };
            self.text(canvas, cut_top(&mut area, height), scene);
        }
        if area.height > 0 {
            picture(canvas, area, opening);
        }
    }

    fn empty(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let text = "A scene is an encounter or any other moment, made ahead of time. Its difficulty shows as you build it, \
                    and the live game is left alone.";
        let inside = canvas.popup(area, "Scenes", &Rich::new());
        let mut inside = centred(inside, 56, 5);
        canvas.lines(cut_top(&mut inside, 4), &paragraph(text, Tone::Plain, 56));
        hints(
            canvas,
            inside,
            &[('f', &format!("start with {}", self.opposition)), ('n', "start with a title")],
        );
    }

    fn total(&self) -> Rich {
        let planned = self.common.prepared.planned(None);
        match self.common.slot {
            Some(_) => cuts::fit_of(self.common.minutes_over(Timestamp::now())),
            None => Rich::new().faint(if planned > 0 { format!("{planned} minutes") } else { String::new() }),
        }
    }

    fn plan(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let prepared = &self.common.prepared;
        let stretch = |(at, scene): (usize, &Scene)| {
            let tone = if at == self.at { Tone::Accent } else { Tone::Faint };
            Stretch { title: scene.title.to_string(), minutes: scene.allowed(), tone }
        };
        let limit = self.common.slot.as_ref().map(|slot| slot.minutes.get());
        let title =
            limit.map_or("Time plan".to_owned(), |limit| format!("Time plan · a slot of {limit} minutes"));
        let inside = canvas.pane(area, &title, &self.total());
        canvas.targets.add(area, Target::Press(Key::Char('c')));
        let stretches = prepared.scenes.values().enumerate().map(stretch).collect();
        Timeline { stretches, limit, scale: 0 }.draw(canvas, padded(inside));
    }

    fn list(&self, canvas: &mut Canvas<'_>, area: Rect, has_openings: bool, is_tall: bool) {
        let scenes = self.common.prepared.scenes.values().collect_vec();
        let room = usize::from(area.height.saturating_sub(2));
        let each = if has_openings { (room / scenes.len().max(1)).clamp(1, 5) } else { 1 };
        let shown = window(scenes.len(), self.at, room / each);
        let note = Rich::joined(
            [overflow(&shown, scenes.len()), if is_tall { Rich::new() } else { self.total() }],
            " ",
        );
        let mut inside = frame(canvas, area, "Scenes", &note, self.line.is_none());
        let width = usize::from(inside.width);
        let now = scenes.iter().position(|scene| self.common.scene_now.as_ref() == Some(&scene.title));
        for (index, scene) in shown.clone().zip(&scenes[shown]) {
            let mut rows = cut_top(&mut inside, cells(each));
            let target = Target::Line { index, highlighted: self.at };
            canvas.targets.add(rows, if self.line.is_some() { Target::Press(Key::Left) } else { target });
            let word = match now {
                Some(now) if index == now => Rich::new().accent("now"),
                Some(now) if index < now => Rich::new().faint("past"),
                _ => difficulty::in_a_word(self.trials.of(scene)),
            };
            let tone = if scene.is_skipped() { Tone::Faint } else { Tone::Strong };
            let room = width - 7 - if word.is_empty() { 0 } else { word.width() + 1 };
            let title = pointer(index == self.at).then(name_in(scene.title.as_str(), tone, room));
            let row = cut_top(&mut rows, 1);
            canvas.line(row, &title.pad_to(width - 5 - word.width()).then(word).then(minutes(scene)));
            if index == self.at {
                canvas.raise(row);
            }
            let opening =
                Rect { x: rows.x + 2, width: rows.width - 3, height: rows.height.saturating_sub(1), ..rows };
            let first = scene.read.as_str().split_inclusive(". ").next().unwrap_or_default();
            canvas.lines(opening, &paragraph(first, Tone::Faint, opening.width.into()));
        }
    }

    fn commands(&self, canvas: &mut Canvas<'_>, area: Rect, scene: &Scene) {
        let lines = scene.lines.values().collect_vec();
        let shown = window(lines.len(), self.line.unwrap_or(0), usize::from(area.height.saturating_sub(3)));
        let mut inside =
            frame(canvas, area, "It sets up", &overflow(&shown, lines.len()), self.line.is_some());
        let more = (self.line.is_none() && !lines.is_empty()).then_some(('→', "edit"));
        let keys = [('f', self.opposition), ('a', "any command")].into_iter().chain(more).collect_vec();
        let mut foot = cut_bottom(&mut inside, 1);
        cut_left(&mut foot, 2);
        hints(canvas, foot, &keys);
        for (row, at) in inside.rows().zip(shown) {
            let (verb, rest) = lines[at].as_str().split_once(' ').unwrap_or((lines[at].as_str(), ""));
            canvas.line(row, &pointer(self.line == Some(at)).faint(format!("{verb} ")).strong(rest));
            canvas.targets.add(row, Target::Press(Key::Row(at)));
            if self.line == Some(at) {
                canvas.raise(row);
            }
        }
    }

    fn text(&self, canvas: &mut Canvas<'_>, area: Rect, scene: &Scene) {
        let room = area.inner(Margin::new(2, 1));
        let lines = text_of(scene, room.width.into());
        let top = self.top.min(lines.len().saturating_sub(room.height.into()));
        let shown = top..lines.len().min(top + usize::from(room.height));
        let more = overflow(&shown, lines.len());
        canvas.pane(
            area,
            scene.title.as_str(),
            &if more.is_empty() { more } else { Rich::new().accent("PgDn ").then(more) },
        );
        canvas.lines(room, &lines[shown]);
    }
}
