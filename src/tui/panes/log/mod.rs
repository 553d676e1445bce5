//! The dice log, a block to an action. Only what shows is looked at, however long the campaign is.

mod block;
mod grouping;
mod hand;
mod line;
pub mod rows;
mod source;

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

pub use block::{Block, Kind, Moment};
pub use hand::Hand;
pub use line::Line;
pub use source::{Filter, Place, Show, Source, Way};

use super::roll::{self, Latest};
use crate::engine::Rich;
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_left, cut_top, packed};

/// From this many rows on, story and headings have a blank row about them.
const AIRY: u16 = 14;

pub struct Reading<'a> {
    pub source: Source<'a>,
    pub filter: &'a Filter,
    pub clocks: &'a [Rich],
    /// By how many rows it is scrolled back.
    pub scrolled: usize,
    /// No pane has the latest roll, so its dice and any moment show here.
    pub with_dice: bool,
}

enum Row {
    Text(Place, Rich),
    Dice(Place),
    Blank,
}

/// Gives by how many rows it really is scrolled.
pub fn draw(canvas: &mut Canvas<'_>, area: Rect, reading: &Reading<'_>) -> usize {
    let mut inside = area.inner(Margin::new(if area.width > 40 { 2 } else { 1 }, 1));
    let clocks = packed(reading.clocks.to_vec(), inside.width.into())
        .take(usize::from(inside.height / 3))
        .collect_vec();
    let top = cut_top(&mut inside, cells(clocks.len()));
    let is_current = reading.with_dice && reading.scrolled == 0 && !reading.filter.leaves_anything_out();
    let latest = is_current.then(|| Latest::of_the_last_action(reading.source)).flatten();
    let moment = latest.as_ref().and_then(Latest::moment).filter(|_| inside.height >= 2);
    let rows_of_banner = if inside.height >= 10 { 3 } else { 1 };
    let banner = cut_bottom(&mut inside, if moment.is_some() { rows_of_banner } else { 0 });
    let room = usize::from(inside.height);
    let rows = newest_first(reading, inside, latest.as_ref()).take(room + reading.scrolled).collect_vec();
    let scrolled = rows.len().saturating_sub(room);
    let newer = Rich::new().faint(if scrolled > 0 { format!("↓{scrolled} newer") } else { String::new() });
    canvas.pane(area, "Dice log", &Rich::joined([reading.filter.label(), newer], " · "));
    canvas.lines(top, &clocks);
    if rows.is_empty() && reading.filter.leaves_anything_out() {
        canvas.line(inside, &Rich::new().faint("Nothing in the log fits this filter."));
    }
    for (mut at, row) in inside.rows().zip(rows[scrolled..].iter().rev()) {
        let (Row::Text(place, _) | Row::Dice(place)) = row else { continue };
        if matches!(reading.source, Source::Gm(_)) {
            canvas.targets.add(at, Target::Press(Key::Block(*place)));
        }
        match (row, &latest) {
            (Row::Text(_, text), _) => canvas.line(at, text),
            (_, Some(latest)) => {
                cut_left(&mut at, cells(rows::MARGIN));
                roll::draw_in_a_line(canvas, at, latest);
            }
            _ => {}
        }
    }
    if let Some((moment, latest)) = moment.zip(latest) {
        let unused = cells(room.saturating_sub(rows.len()));
        roll::banner(canvas, Rect { y: banner.y - unused, ..banner }, moment, latest.is_new);
    }
    scrolled
}

fn newest_first<'a>(
    reading: &Reading<'a>,
    room: Rect,
    latest: Option<&'a Latest>,
) -> impl Iterator<Item = Row> + 'a {
    let Reading { source, filter, .. } = *reading;
    let (is_unfolded, width) = (*filter.show() == Show::Everything, usize::from(room.width));
    let mut below = None;
    #[expect(clippy::result_large_err, reason = "`coalesce` gives back in it two that it does not join")]
    let blocks = source.in_brief(filter).coalesce(move |(place, mut newer), (before, mut older)| {
        let is_bare = |block: &Block| {
            block.kind == Kind::Action
                && block.lines.len() == 1
                && block.hands.is_empty()
                && !block.is_struck()
        };
        if is_unfolded || !is_bare(&newer) || !is_bare(&older) || !older.lines[0].is_like(&newer.lines[0]) {
            return Err(((place, newer), (before, older)));
        }
        older.lines[0].take_in(newer.lines.remove(0));
        Ok((place, older))
    });
    blocks.flat_map(move |(place, block)| {
        let text =
            if is_unfolded { rows::unfolded(&block.told, width) } else { rows::of_block(&block, width) };
        let mut rows = text.into_iter().map(|text| Row::Text(place, text)).collect_vec();
        let has_sums = block.hands.iter().any(|hand| hand.total.is_some() && !hand.dice.is_empty());
        if has_sums && !is_unfolded && latest.is_some_and(|latest| latest.place == place) {
            let under_the_headline = block.lines.first().map_or(0, |line| rows::of_line(line, width).len());
            rows.insert(under_the_headline.min(rows.len()), Row::Dice(place));
        }
        let is_set_off = match (block.kind, below.replace(block.kind)) {
            (Kind::Scene | Kind::Round, _) | (_, None) => false,
            (kind, Some(below)) => {
                kind == Kind::Story || matches!(below, Kind::Scene | Kind::Round | Kind::Story)
            }
        };
        rows.extend((is_set_off && room.height >= AIRY).then_some(Row::Blank));
        rows.into_iter().rev()
    })
}
