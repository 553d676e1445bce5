//! The list of next steps, and what came of the latest.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::report::rule;
use crate::campaign::wrap_up::{Task, WrapUp};
use crate::engine::prepared::Scene;
use crate::engine::text::counted;
use crate::engine::wrap_up::Part;
use crate::engine::{Action, Rich, Tone};
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::paint::{
    Canvas, cells, cut_bottom, cut_top, overflow, paragraph, pointer, spaced, window, wrap,
};

/// Where a step's amount begins.
const AMOUNT: usize = 23;

pub struct List<'a> {
    pub counted: &'a WrapUp,
    pub at: usize,
    pub news: &'a [String],
    /// The scene to come, whose opening is shown where there is room.
    pub next: Option<&'a Scene>,
    /// By how many minutes the time plan is too long.
    pub over: i32,
}

fn line(task: &Task, is_here: bool) -> Rich {
    let (step, is_done) = (&task.step, !task.outcome.is_empty());
    let is_open = matches!(task.action, Some(Ok(_)));
    let tick = match (is_done, &task.action) {
        (true, _) => Rich::new().good("✓ "),
        (false, Some(_)) => Rich::new().faint("□ "),
        (false, None) => Rich::new().faint("· "),
    };
    let (key, title, amount) = if is_open {
        (Tone::Accent, Tone::Strong, Tone::Plain)
    } else {
        (Tone::Faint, Tone::Faint, Tone::Faint)
    };
    let asks = if matches!(task.action, Some(Ok(Action::Form(_)))) { Tone::Faint } else { amount };
    let head =
        pointer(is_here).then(tick).toned(key, step.key).plain(" ").toned(title, step.title).pad_to(AMOUNT);
    let state = match &task.action {
        None if is_done => Rich::new().good("done"),
        None => Rich::new().faint("past"),
        Some(Err(_)) => Rich::new().warn("barred"),
        Some(Ok(_)) => Rich::new(),
    };
    let house = Rich::new().faint(if step.is_house { "ours" } else { "" });
    head.then(Rich::joined(
        [state, spaced(&Rich::new().toned(asks, &step.amount)), task.odds.clone(), house],
        " · ",
    ))
}

/// A count stays with its item.
fn wrapped(line: &Rich, width: usize) -> Vec<Rich> {
    let swapped = |line: &Rich, from, to| {
        line.spans().fold(Rich::new(), |all, (tone, text)| all.toned(tone, text.replace(from, to)))
    };
    wrap(&swapped(line, " ×", "\u{a0}×"), width, AMOUNT)
        .iter()
        .map(|line| swapped(line, "\u{a0}×", " ×"))
        .collect()
}

impl List<'_> {
    fn finder(&self) -> Rich {
        let name = |who| Rich::new().faint("loot to ").accent("‹ ").strong(who).accent(" ›");
        self.counted.finder.as_ref().map(name).unwrap_or_default()
    }

    /// Each row with the step that it is part of.
    fn rows(&self, width: usize, room: usize, has_headings: bool) -> Vec<(Option<usize>, Rich)> {
        let mut rows = Vec::new();
        let parts = self.counted.tasks.iter().enumerate().chunk_by(|(_, task)| task.step.part);
        for (part, tasks) in &parts {
            if has_headings {
                let note = if part == Part::Loot { self.finder() } else { Rich::new() };
                rows.extend((!rows.is_empty()).then(|| (None, Rich::new())));
                rows.push((None, rule(&part.to_string(), note, width)));
            }
            for (at, task) in tasks {
                let whole = line(task, at == self.at);
                let lines = if has_headings { wrapped(&whole, width) } else { vec![whole] };
                rows.extend(lines.into_iter().take(3).map(|line| (Some(at), line)));
            }
        }
        if rows.len() > room {
            rows.retain(|(_, row)| !row.is_empty());
        }
        rows
    }

    /// What presses comes first. Of the news, the latest lines that fit.
    fn foot(&self, width: usize, room: usize, is_terse: bool) -> Vec<Rich> {
        let task = self.counted.tasks.get(self.at);
        let barred =
            task.and_then(|task| task.action.as_ref()?.as_ref().err()).map(|why| Rich::new().warn(why));
        let cut_off =
            task.filter(|task| is_terse && self.news.is_empty() && line(task, true).width() > width);
        let late = (self.over > 0).then(|| {
            let over = counted(self.over, "minute", "minutes");
            Rich::new().plain("The plan is ").bad(over).plain(" over. ").accent("/").faint(" cuts")
        });
        let pressing =
            barred.into_iter().chain(cut_off.map(|task| spaced(&Rich::new().plain(&task.step.amount))));
        let mut lines = pressing.flat_map(|line| wrap(&line, width, 2)).collect_vec();
        let next = self.next.filter(|scene| !scene.read.is_empty()).into_iter().flat_map(|scene| {
            let heading = rule("Coming up", Rich::new().strong(&scene.title), width);
            [Rich::new(), heading]
                .into_iter()
                .chain(paragraph(scene.read.as_str(), Tone::Story, width).into_iter().take(6))
        });
        let next = next.collect_vec();
        let news = self.news.iter().map(|line| Rich::new().plain(line));
        let news = if is_terse { vec![Rich::joined(news, " · ")] } else { news.collect() };
        let news =
            news.iter().filter(|line| !line.is_empty()).flat_map(|line| wrap(line, width, 2)).collect_vec();
        lines.extend(late.filter(|_| lines.len() + news.len() < room || !is_terse));
        if !is_terse && !news.is_empty() && room > lines.len() + 2 {
            lines.extend((!lines.is_empty() && room > lines.len() + 6).then(Rich::new));
            lines.push(rule("Just now", Rich::new(), width));
        }
        let left = room.saturating_sub(lines.len() + next.len());
        lines.extend_from_slice(&news[news.len().saturating_sub(left)..]);
        lines.extend(next.into_iter().skip(usize::from(lines.is_empty())));
        lines
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, mut area: Rect, has_headings: bool) {
        const LEAST_FOOT: usize = 2;
        let (width, height) = (usize::from(area.width), usize::from(area.height));
        let heading = cut_top(&mut area, u16::from(!has_headings));
        let rows = self.rows(width, height.saturating_sub(2 * LEAST_FOOT), has_headings);
        let spare = usize::from(area.height).saturating_sub(rows.len()).max(LEAST_FOOT);
        let mut foot = cut_bottom(&mut area, cells(spare));
        let here = rows.iter().position(|(at, _)| *at == Some(self.at)).unwrap_or(0);
        let shown = window(rows.len(), here, area.height.into());
        let note = Rich::joined([overflow(&shown, rows.len()), self.finder()], "  ");
        canvas.line(heading, &rule("Next", note, width));
        for (row, (at, line)) in area.rows().zip(&rows[shown]) {
            canvas.line(row, line);
            match at.and_then(|at| Some((at, self.counted.tasks.get(at)?))) {
                Some((index, _)) => canvas.targets.add(row, Target::Line { index, highlighted: self.at }),
                None => canvas.targets.add(row, Target::Nothing),
            }
            if *at == Some(self.at) {
                canvas.raise(row);
            }
            if line.to_string().contains(&self.finder().to_string()) && at.is_none() {
                canvas.targets.add(row, Target::Press(Key::Right));
            }
        }
        canvas.targets.add(heading, Target::Press(Key::Right));
        let gap = u16::from(foot.height > 3);
        cut_top(&mut foot, gap);
        canvas.lines(foot, &self.foot(width, foot.height.into(), !has_headings));
    }
}
