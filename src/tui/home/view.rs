//! Drawing the home screen: the firebox, the five games, a list, and a preview of what is highlighted.

use std::ops::Range;

use ratatui::layout::{Margin, Rect};

use super::{Entry, Home, Item, Question, SoloTerms, default_title, preview};
use crate::engine::{Rich, Tone};
use crate::tui::art::cover::Cover;
use crate::tui::art::firebox;
use crate::tui::input::{Key, TextLine};
use crate::tui::motion::Motion;
use crate::tui::mouse::Target;
use crate::tui::paint::{
    Canvas, cells, centred, cut_bottom, cut_left, cut_right, cut_top, fit, name_in, overflow, paragraph,
    pointer, window,
};
use crate::tui::panes::footer;
use crate::tui::theme::Theme;

struct Places {
    banner: Rect,
    games: Rect,
    list: Rect,
    preview: Rect,
}

impl Places {
    fn of(area: Rect) -> Self {
        let (width, banner, games, lower, list) = match (area.width, area.height) {
            (180.., 50..) => (185, 18, 15, 20, 56),
            (118.., 34..) => (120, 11, 8, 22, 42),
            _ => {
                let mut area = centred(area, 100, 30);
                let (banner, list) = (7 + u16::from(area.height > 24), area.width * 3 / 8);
                let (banner, list) = (cut_top(&mut area, banner), cut_left(&mut area, list));
                return Self { banner, list, games: cut_top(&mut area, 6), preview: area };
            }
        };
        let mut area = centred(area, width, banner + games + lower);
        let (banner, games) = (cut_top(&mut area, banner), cut_top(&mut area, games));
        Self { banner, games, list: cut_left(&mut area, list), preview: area }
    }
}

impl Home {
    fn keys(&self) -> (Vec<(&'static str, &'static str)>, (&'static str, &'static str)) {
        let (back, is_first) = (("Esc", "back"), self.list.is_first());
        match self.asking {
            Some((Question::Path, _)) => return (vec![("⏎", "go"), ("Tab", "complete")], back),
            Some(_) => return (vec![("⏎", "go")], back),
            None => {}
        }
        let (enter, own): (_, &[_]) = match self.highlighted() {
            Some(Item::Open(_)) => {
                ("open", &[("r", "rename"), ("c", "copy"), ("a", "archive"), ("b", "backups")])
            }
            Some(Item::Solo(..)) => ("set out", &SoloTerms::KEYS),
            Some(Item::Learn) => ("play", &[("←→ 1-5", "game")]),
            _ if is_first => ("open", &[("←→ 1-5", "game")]),
            _ => ("open", &[]),
        };
        let starts = [("n", "new"), ("s", "solo")].into_iter().filter(|_| is_first);
        let jump = self.list.campaigns.filter(|count| *count > 1).map(|_| ("Tab", "other list"));
        let keys =
            [("⏎", enter), ("↑↓", "choose")].into_iter().chain(own.iter().copied()).chain(starts).chain(jump);
        (keys.collect(), if is_first { ("q", "quit") } else { back })
    }

    /// The file's name tells a campaign from the conflicted copy that a syncing service made of it.
    fn place(&self) -> String {
        let folder = format!("Campaigns are kept in {}", self.folder.0.display());
        match self.highlighted().filter(|_| self.asking.is_none()) {
            Some(Item::Open(path)) => {
                format!("{folder}, this one as {}", path.file_name().unwrap_or_default().display())
            }
            _ => folder,
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas<'_>, mut area: Rect) {
        self.standings.collect();
        canvas.motion = Motion::began(self.lit.map(|at| at.elapsed()));
        canvas.theme.accent = self.game.about().accent;
        let (keys, last) = self.keys();
        footer::draw(canvas, cut_bottom(&mut area, 1), &footer::hints(&keys), &footer::hints(&[last]));
        let whole = area;
        cut_bottom(&mut area, 1);
        let Places { banner, games, list, mut preview } = Places::of(area);
        firebox::draw(canvas, banner);
        self.lit.take_if(|_| !canvas.motion.is_under_way());
        let kept = (Tone::Faint, self.place());
        let (tone, text) = self.message.as_ref().unwrap_or(&kept);
        let below = paragraph(text, *tone, usize::from(whole.width) - 2);
        let below_at = cut_bottom(&mut { whole }, cells(below.len().min(6)));
        // A long message takes its rows from the panes.
        let above = Rect { height: below_at.y.saturating_sub(whole.y), ..whole };
        let list = list.intersection(above);
        preview = preview.intersection(above);
        canvas.lines(below_at.inner(Margin::new(1, 0)), &below);
        if let Some((question @ Question::Path, line)) = &self.asking {
            let mut area = list.union(preview).union(games);
            draw_question(canvas, cut_top(&mut area, 3), question, line);
            cut_left(&mut area, 10);
            return canvas.lines(area, &self.completions.lines(area.height.into()));
        }
        self.draw_games(canvas, games);
        let shown = self.draw_lists(canvas, list);
        if let Some((question, line)) = &self.asking {
            draw_question(canvas, cut_top(&mut preview, 3), question, line);
            canvas.targets.add(whole, Target::Nothing);
        }
        let entry = self.list.entries.get(self.list.at);
        preview::draw(canvas, preview, entry, self.game, entry.and_then(|it| self.standings.get(it.path()?)));
        let in_view =
            [self.list.at].into_iter().chain(shown).filter_map(|at| self.list.entries.get(at)?.path());
        in_view.for_each(|path| self.standings.ask_for(path));
    }

    fn draw_games(&self, canvas: &mut Canvas<'_>, mut area: Rect) {
        let (each, is_narrow) = (area.width / cells(Cover::all().len()).max(1), area.width < 110);
        for (cover, digit) in Cover::all().iter().zip('1'..) {
            let (mut card, about, is_chosen) =
                (cut_left(&mut area, each), cover.game.about(), cover.game == self.game);
            canvas.targets.add(card, Target::Press(if is_chosen { Key::Enter } else { Key::Char(digit) }));
            if is_chosen {
                canvas.raise(card);
            }
            let names = match is_narrow {
                true => paragraph(about.title, Tone::Plain, 10).iter().map(Rich::to_string).collect(),
                false => vec![format!("{digit} {}", about.title)],
            };
            let rows = cut_bottom(&mut card, 1 + u16::from(is_narrow));
            cover.draw(canvas, card);
            let theme = Theme { accent: about.accent, ..canvas.theme };
            let style = theme.style(if is_chosen { Tone::Chosen } else { Tone::Accent });
            for (row, name) in rows.rows().zip(names) {
                let width = usize::from(row.width);
                canvas.glyphs(
                    row,
                    &format!("{name:^width$}"),
                    if is_chosen { style } else { style.not_bold() },
                );
            }
        }
    }

    /// Campaigns have a pane of their own, above the rest. Gives the entries in view.
    fn draw_lists(&self, canvas: &mut Canvas<'_>, mut area: Rect) -> Range<usize> {
        let (all, campaigns) = (self.list.entries.len(), self.list.campaigns.unwrap_or(0));
        if campaigns == 0 {
            return self.draw_list(canvas, area, &self.list.title, 0..all);
        }
        let rest = cut_bottom(&mut area, cells(all - campaigns) + 2);
        self.draw_list(canvas, rest, &self.list.title, campaigns..all);
        self.draw_list(canvas, area, "Continue", 0..campaigns)
    }

    fn draw_list(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        title: &str,
        part: Range<usize>,
    ) -> Range<usize> {
        let (at, room) = (self.list.at, usize::from(area.height.saturating_sub(2)));
        let has_notes = self.list.entries[part.clone()].iter().any(|entry| !entry.note.is_empty());
        let each = if has_notes && part.len() * 2 <= room { 2 } else { 1 };
        let shown = window(part.len(), if part.contains(&at) { at - part.start } else { 0 }, room / each);
        let mut inside = canvas.pane(area, title, &overflow(&shown, part.len()));
        if part.is_empty() {
            canvas.line(inside, &pointer(false).faint("There are none yet."));
        }
        if part.len() * each + 2 <= room && self.list.campaigns.unwrap_or(0) == 0 {
            cut_top(&mut inside, 1);
        }
        let shown = shown.start + part.start..shown.end + part.start;
        for (index, entry) in shown.clone().zip(&self.list.entries[shown.clone()]) {
            let place = cut_top(&mut inside, cells(each));
            canvas.targets.add(place, Target::Line { index, highlighted: at });
            self.draw_entry(canvas, place, entry, index == at);
        }
        shown
    }

    fn draw_entry(&self, canvas: &mut Canvas<'_>, mut area: Rect, entry: &Entry, is_highlighted: bool) {
        let standing =
            entry.path().filter(|_| entry.about.is_empty()).and_then(|path| self.standings.get(path));
        let standing = standing.filter(|it| !it.people(usize::MAX).is_empty());
        let mut row = cut_top(&mut area, 1);
        if is_highlighted {
            canvas.raise(if standing.is_some() { row.union(area) } else { row });
        }
        canvas.line(cut_left(&mut row, 2), &pointer(is_highlighted));
        cut_right(&mut row, 1);
        let style = match entry.game {
            Some(game) => {
                Theme { accent: game.about().accent, ..canvas.theme }.style(Tone::Accent).not_bold()
            }
            None => canvas.theme.style(Tone::Plain),
        };
        let (label, room) = (Rich::new().plain(&entry.label).width(), usize::from(row.width));
        // Who plays tells two tables apart better than when, so on one line it comes first.
        let short = entry.label.replace(", table ", " #");
        let (note, width) = match standing {
            Some(standing) if area.is_empty() => {
                let people = standing.people(room.saturating_sub(Rich::new().plain(&short).width() + 2));
                (people.clone(), people.width())
            }
            None if !area.is_empty() && room < 36 && !self.list.is_first() => {
                canvas.line(area.inner(Margin::new(2, 0)), &entry.note);
                (Rich::new(), 0)
            }
            standing => {
                let below = area.inner(Margin::new(2, 0));
                standing.into_iter().for_each(|it| canvas.line(below, &it.people(below.width.into())));
                let fits =
                    label + 1 + entry.note.width() <= room || entry.game.is_none() && entry.path().is_some();
                (entry.note.clone(), if fits { entry.note.width() } else { 0 })
            }
        };
        canvas.line(cut_right(&mut row, cells(width)), &note);
        let room = usize::from(row.width.saturating_sub(u16::from(width > 0)));
        let label = match entry.label.rsplit_once(", table ").filter(|_| label > room) {
            Some((stem, number)) => {
                let number = Rich::new().plain(format!(" #{number}"));
                fit(&Rich::new().plain(stem), room.saturating_sub(number.width())).then(number)
            }
            None => name_in(&entry.label, Tone::Plain, room),
        };
        canvas.glyphs(row, &label.to_string(), if is_highlighted { style.bold() } else { style });
    }
}

fn draw_question(canvas: &mut Canvas<'_>, area: Rect, question: &Question, line: &TextLine) {
    let (title, label, placeholder) = match question {
        Question::Title { .. } => ("New campaign", "Title", default_title()),
        Question::Rename(_) => ("Rename", "Title", "the new one".to_owned()),
        Question::Path => ("Open a file", "Path", "campaign.ron".to_owned()),
    };
    let mut inside = canvas.popup(area, title, &Rich::new());
    canvas.line(cut_left(&mut inside, 9), &pointer(true).plain(label));
    line.draw(canvas, inside, &placeholder);
}
