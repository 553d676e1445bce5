//! The clocks that are running, as large as there is room for.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

use super::Scale;
use super::turn::spelled;
use crate::campaign::Story;
use crate::engine::{Rich, Tone};
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_left, packed};
use crate::tui::panes::large;

const LETTERS: u16 = 3;
const BETWEEN: u16 = 4;

/// A clock's name, and a block of so many columns for each of its pips.
fn parts(clock: &Rich, columns: usize) -> (String, Rich) {
    let text = clock.to_string();
    let name = text.trim_end_matches(['●', '○']);
    let blocks = text[name.len()..].chars().map(|pip| match pip {
        '●' => Rich::new().warn("█".repeat(columns)),
        _ => Rich::new().faint("░".repeat(columns)),
    });
    (name.trim_end().to_owned(), Rich::joined(blocks, " "))
}

/// They take the foot of an area.
pub fn draw(canvas: &mut Canvas<'_>, area: &mut Rect, story: &Story, scale: Scale) {
    if story.clocks.is_empty() || scale.gap > 1 && draw_large(canvas, area, story).is_some() {
        return;
    }
    let width = usize::from(area.width).saturating_sub(2);
    let wide = story.clocks.iter().map(|clock| parts(clock, 3));
    let wide =
        Rich::joined(wide.map(|(name, blocks)| Rich::new().strong(name).plain(" ").then(blocks)), "    ");
    let lines = match scale.gap > 0 && wide.width() <= width {
        true => vec![wide],
        false => packed(story.clocks.clone(), width).take(2).collect(),
    };
    canvas.lines(cut_bottom(area, cells(lines.len())).inner(Margin::new(1, 0)), &lines);
}

/// Nothing, unless they all fit side by side.
fn draw_large(canvas: &mut Canvas<'_>, area: &mut Rect, story: &Story) -> Option<()> {
    let room = Rect { height: LETTERS, ..*area };
    let each = story.clocks.iter().map(|clock| {
        let (name, blocks) = parts(clock, 4);
        let (width, height) = large::size(&spelled(&name), room, canvas.ascii);
        (height == LETTERS).then(|| (spelled(&name), width, blocks))
    });
    let all: Vec<_> = each.collect::<Option<_>>()?;
    let needed = all.iter().map(|(_, name, blocks)| usize::from(name + 2 + BETWEEN) + blocks.width()).sum1();
    needed.filter(|needed: &usize| *needed <= area.width.into())?;
    let mut foot = cut_bottom(area, LETTERS).inner(Margin::new(1, 0));
    for (name, width, blocks) in all {
        large::write(canvas, cut_left(&mut foot, width), &name, canvas.theme.style(Tone::Plain));
        cut_left(&mut foot, 2);
        canvas.lines(cut_left(&mut foot, cells(blocks.width()) + BETWEEN), [&blocks, &blocks]);
    }
    Some(())
}
