//! What fills the players' screen when no dice do: a title between scenes, and the page that is shown.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::turn::spelled;
use super::{Scale, foes, latest};
use crate::campaign::Story;
use crate::engine::notebook::render;
use crate::engine::{Rich, Tone};
use crate::tui::art::cover::Cover;
use crate::tui::bars::Bar;
use crate::tui::overlays::Scroll;
use crate::tui::paint::{Canvas, cells, centred, cut_bottom, cut_top, packed, wrap};
use crate::tui::panes::large;
use crate::tui::panes::log::Kind;

/// Longer lines are hard to read from across a table.
const WIDEST: u16 = 90;

/// Words broken into lines of large letters.
struct Heading {
    lines: Vec<String>,
    /// The rows of each.
    rows: u16,
}

impl Heading {
    /// In the largest letters that fit, if any do.
    fn of(text: &str, room: Rect, tallest: u16, ascii: bool) -> Option<Self> {
        [8, 5, 3].into_iter().filter(|rows| *rows <= tallest).find_map(|rows| {
            let fits = |line: &str| large::size(line, Rect { height: rows, ..room }, ascii).1 == rows;
            let lines = spelled(text).split_whitespace().map(str::to_owned).collect_vec().into_iter();
            let lines = lines.coalesce(|line, word| {
                Some(format!("{line} {word}")).filter(|it| fits(it)).ok_or((line, word))
            });
            let heading = Self { lines: lines.collect(), rows };
            let is_whole = !heading.lines.is_empty() && heading.lines.iter().all(|line| fits(line));
            (is_whole && heading.height() <= room.height + 1).then_some(heading)
        })
    }

    /// With a blank row under each line.
    fn height(&self) -> u16 {
        cells(self.lines.len()).saturating_mul(self.rows + 1)
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: &mut Rect, style: Style) {
        for line in &self.lines {
            large::write(canvas, Rect { height: self.rows, ..cut_top(area, self.rows + 1) }, line, style);
        }
    }
}

fn in_the_middle(canvas: &mut Canvas<'_>, area: &mut Rect, lines: &[Rich]) {
    for line in lines {
        canvas.line(centred(cut_top(area, 1), cells(line.width()), 1), line);
    }
}

/// The game's emblem, the scene's title, what was last told and done, and who is there.
pub fn draw_title(canvas: &mut Canvas<'_>, area: Rect, story: &Story, scale: Scale) {
    let mut area = area.inner(Margin::new(1, scale.gap.min(1)));
    let each = story.view.party.iter().map(|row| {
        let name = Rich::new().plain("  ").toned(row.tone, &row.name);
        let player = row.glance.player.iter().map(|player| Rich::new().faint(player));
        let bar = row.gauge.map(|gauge| Bar::of(gauge).low(gauge.tone(), 4 + 2 * usize::from(scale.gap)));
        Rich::joined([name].into_iter().chain(player).chain(bar), " ")
    });
    let most = usize::from(area.height / 4);
    let mut party = packed(each.collect(), area.width.into()).take(most).collect_vec();
    party.extend(foes::lines(&story.view, area.width).into_iter().take(most - party.len()));
    let mut foot = cut_bottom(&mut area, cells(party.len()) + 1);
    in_the_middle(canvas, &mut foot, &party);

    let title = latest::scene(story);
    let heading =
        Heading::of(&title, Rect { height: area.height * 2 / 5, ..area }, scale.letters, canvas.ascii);
    // What a scene sets up comes after its words, and must not take their place.
    let done = latest::blocks(story).next().filter(|block| block.kind != Kind::Story);
    let told = latest::blocks(story).find(|block| block.kind == Kind::Story);
    let told = told.into_iter().chain(done).flat_map(|block| block.lines).collect_vec();
    let told = told.iter().flat_map(|line| wrap(&line.text(), (area.width - 4).min(WIDEST).into(), 0));
    let titled = heading.as_ref().map_or(0, Heading::height) + 2;
    let told = told.take(area.height.saturating_sub(titled + 1).into()).collect_vec();
    let words = titled + cells(told.len());
    let emblem =
        [12, 6, 4].into_iter().find(|rows| words + rows + 2 <= area.height).map_or(0, |rows| rows + 1);
    let mut area = centred(area, area.width, emblem + words);
    let place = cut_top(&mut area, emblem);
    let cover = Cover::all().iter().find(|cover| cover.game.about().title == story.game);
    if let Some(cover) = cover.filter(|_| emblem > 0) {
        cover.draw(canvas, Rect { height: emblem - 1, ..place });
    }
    heading.iter().for_each(|heading| heading.draw(canvas, &mut area, canvas.theme.style(Tone::Accent)));
    let beneath = Rich::joined([Rich::new().accent(title), Rich::new().faint(story.game)], " · ");
    in_the_middle(canvas, &mut area, &[beneath, Rich::new()]);
    in_the_middle(canvas, &mut area, &told);
}

/// A few words are set in large letters. A longer page has its title in them, and scrolls if it must.
pub fn draw_page(canvas: &mut Canvas<'_>, area: Rect, title: &str, text: &str, scroll: &Scroll) {
    let width = area.width.min(WIDEST);
    let rendered = render::page(text, None, usize::from(width) - 4);
    let lines = (0..rendered.lines.len()).map(|line| rendered.rich(line, None)).collect_vec();
    let room = area.inner(Margin::new(3, 1));
    if cells(lines.len()) > room.height {
        return scroll.draw(canvas, area, width, title, Rich::new(), &lines);
    }
    canvas.popup(area, title, &Rich::new());
    let (ascii, accent) = (canvas.ascii, canvas.theme.style(Tone::Accent));
    let is_one_paragraph = text.trim().lines().count() == 1;
    let spare = Rect { height: room.height.saturating_sub(cells(lines.len()) + 1), ..room };
    let words = Heading::of(&lines.iter().join(" "), spare, 8, ascii).filter(|_| is_one_paragraph);
    let (heading, style) = match words {
        Some(words) => (Some(words), canvas.theme.style(Tone::Story)),
        None => (Heading::of(title, Rect { height: spare.height.min(12), ..spare }, 8, ascii), accent),
    };
    let above = heading.as_ref().map_or(0, |heading| heading.height() + 1);
    let spacing = if above + 2 * cells(lines.len()) <= room.height { 2 } else { 1 };
    let mut room = centred(room, room.width, above + spacing * cells(lines.len()));
    heading.iter().for_each(|heading| heading.draw(canvas, &mut cut_top(&mut room, above), style));
    let widest = lines.iter().map(Rich::width).max().unwrap_or(0);
    let mut column = centred(Rect { x: area.x, width: area.width, ..room }, cells(widest), room.height);
    lines.iter().for_each(|line| canvas.line(cut_top(&mut column, spacing), line));
}
