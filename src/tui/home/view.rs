//! Drawing the home screen.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::{Home, Item, Question, SoloTerms, default_title};
use crate::engine::{Rich, Tone};
use crate::tui::input::TextLine;
use crate::tui::paint::{
    Canvas, cells, centred, cut_bottom, cut_left, cut_top, overflow, paragraph, pointer, window,
};
use crate::tui::panes::footer;

const BANNER: [&str; 3] = [
    "█▀▀▀ ▀█▀ █▀▀▄ █▀▀▀ █▀▀▄ ▄▀▀▄ ▀▄ ▄▀",
    "█▀▀   █  █▀█  █▀▀  █▀▀▄ █  █  ▄▀▄ ",
    "▀    ▀▀▀ ▀  ▀ ▀▀▀▀ ▀▀▀   ▀▀  ▀   ▀",
];

impl Home {
    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        match self.asking {
            Some((Question::Path, _)) => return vec![("⏎", "go"), ("Tab", "complete"), ("Esc", "back")],
            Some(_) => return vec![("⏎", "go"), ("Esc", "back")],
            None => {}
        }
        let upkeep = [("r", "rename"), ("c", "copy"), ("a", "archive"), ("b", "backups")];
        let upkeep = upkeep.into_iter().filter(|_| matches!(self.highlighted(), Some(Item::Open(_))));
        let solo = SoloTerms::KEYS.into_iter().filter(|_| matches!(self.highlighted(), Some(Item::Solo(..))));
        let last = if self.list.is_first {
            vec![("n", "new"), ("s", "solo"), ("q", "quit")]
        } else {
            vec![("Esc", "back")]
        };
        [("↑↓", "choose"), ("⏎", "open")].into_iter().chain(upkeep).chain(solo).chain(last).collect()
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

    pub fn draw(&self, canvas: &mut Canvas<'_>, mut area: Rect) {
        footer::draw(canvas, cut_bottom(&mut area, 1), &footer::hints(&self.keys()), &[]);
        let mut area = centred(area, 76, 28);
        cut_top(&mut area, 1);
        for (face, row) in [3, 4, 6].into_iter().zip(BANNER) {
            canvas.glyphs(centred(cut_top(&mut area, 1), 34, 1), row, canvas.theme.heat(face));
        }
        let motto = Rich::new().faint("Five games. Exact odds. Undo anything. Never a lost move.");
        canvas.line(centred(cut_top(&mut area, 1), cells(motto.width()), 1), &motto);
        cut_top(&mut area, 1);
        let kept = (Tone::Faint, self.place());
        let (tone, text) = self.message.as_ref().unwrap_or(&kept);
        let below = paragraph(text, *tone, area.width.into());
        canvas.lines(cut_bottom(&mut area, cells(below.len().clamp(2, 6))), &below);
        match &self.asking {
            Some((question, line)) => {
                draw_question(canvas, cut_top(&mut area, 3), question, line);
                if matches!(question, Question::Path) {
                    cut_left(&mut area, 10);
                    canvas.lines(area, &self.completions.lines(area.height.into()));
                }
            }
            None => self.draw_list(canvas, area),
        }
    }

    fn draw_list(&self, canvas: &mut Canvas<'_>, mut area: Rect) {
        let items = &self.list.items;
        let each = items.first().map_or(1, |(_, lines)| lines.len().max(1));
        let area = cut_top(&mut area, cells(items.len().max(1) * each + 2));
        let shown = window(items.len(), self.list.at, usize::from(area.height.saturating_sub(2)) / each);
        let inside = canvas.pane(area, &self.list.title, &overflow(&shown, items.len()));
        canvas.targets.add_lines(
            inside,
            shown.clone().flat_map(|at| std::iter::repeat_n(at, each)),
            self.list.at,
        );
        let lines = shown.flat_map(|at| {
            items[at]
                .1
                .iter()
                .enumerate()
                .map(move |(row, line)| pointer(row == 0 && at == self.list.at).then(line.clone()))
        });
        let none = items.is_empty().then(|| pointer(false).faint("There are none yet."));
        canvas.lines(inside, &lines.chain(none).collect_vec());
    }
}

fn draw_question(canvas: &mut Canvas<'_>, area: Rect, question: &Question, line: &TextLine) {
    let (title, label, placeholder) = match question {
        Question::Title { game, .. } => (game.about().title, "Title", default_title()),
        Question::Rename(_) => ("Rename", "Title", "the new one".to_owned()),
        Question::Path => ("Open a file", "Path", "campaign.ron".to_owned()),
    };
    let mut inside = canvas.pane(area, title, &Rich::new());
    canvas.line(cut_left(&mut inside, 9), &pointer(true).plain(label));
    line.draw(canvas, inside, &placeholder);
}
