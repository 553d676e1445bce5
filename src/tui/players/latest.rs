//! What has just happened, with no bookkeeping.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

use super::Scale;
use crate::campaign::Story;
use crate::engine::{EventKind, Mark, Rich, Told};
use crate::tui::paint::{Canvas, cells, cut_bottom, fit, wrap};
use crate::tui::panes::log::{Block, Kind, Source};

fn is_a_scene(told: &Told) -> bool {
    told.kind == EventKind::Story && told.mark == Some(Mark::Chapter) && !told.struck
}

/// The title that the players were last given, or the campaign's.
pub fn scene(story: &Story) -> String {
    let told = story.passages.iter().flat_map(|passage| &passage.lines).rfind(|told| is_a_scene(told));
    told.map_or_else(|| story.title.to_string(), |told| told.text.clone())
}

/// Whether dice have been rolled since a scene began or a fight ended.
pub fn has_a_roll(story: &Story) -> bool {
    let is_a_break = |told: &Told| {
        is_a_scene(told)
            || told.who.is_none()
                && matches!(told.mark, Some(Mark::Milestone | Mark::SessionStart | Mark::SessionEnd))
    };
    let mut since = story.passages.iter().rev().take_while(|passage| !passage.lines.iter().any(is_a_break));
    since.any(|passage| passage.lines.iter().any(|told| told.kind == EventKind::Roll))
}

fn is_news(block: &Block) -> bool {
    let is_of_play = matches!(block.kind, Kind::Action | Kind::Story);
    let counts = |told: &Told| {
        matches!(told.mark, Some(Mark::SessionStart | Mark::SessionEnd))
            || is_of_play && told.kind != EventKind::Bookkeeping
    };
    !block.is_struck() && block.told.iter().any(counts)
}

/// What was done or told since the scene, the fight or the Problem began, newest first.
pub fn blocks(story: &Story) -> impl Iterator<Item = Block> {
    let source = Source::Players(story);
    let all = (1..=source.newest()).rev().flat_map(move |entry| source.blocks(entry).into_iter().rev());
    all.take_while(|block| !block.told.iter().any(|told| told.mark == Some(Mark::Chapter))).filter(is_news)
}

/// What was done, in one row. What was told is given whole.
fn outcome(block: &Block, width: usize) -> Vec<Rich> {
    if block.kind == Kind::Story {
        return block.lines.iter().flat_map(|line| wrap(&line.text(), width, 0)).collect();
    }
    let Some((first, rest)) = block.lines.split_first() else { return Vec::new() };
    let mut line = Rich::new().toned(first.sign.1, first.sign.0).plain(" ").then(first.text());
    // A death is never what is left out.
    for more in rest.iter().filter(|it| it.is_a_death()).chain(rest.iter().filter(|it| !it.is_a_death())) {
        if line.width() + 3 + more.text().width() <= width {
            line = line.faint(" · ").then(more.text());
        }
    }
    vec![fit(&line, width)]
}

/// The last few, the latest lowest and brightest. They take the foot of an area, and up to a third of it.
pub fn draw_outcomes(canvas: &mut Canvas<'_>, area: &mut Rect, story: &Story, scale: Scale) {
    let (width, most) = (usize::from(area.width.saturating_sub(2)), usize::from(area.height / 3));
    let mut lines = Vec::new();
    for (age, block) in blocks(story).take(scale.outcomes.into()).enumerate() {
        let mut own = outcome(&block, width);
        if age > 0 && lines.len() + own.len() > most {
            break;
        }
        if age > 0 {
            own = own.iter().map(|line| Rich::new().faint(line)).collect_vec();
        }
        lines.splice(..0, own);
    }
    if let Some(last) = most.checked_sub(1).filter(|_| lines.len() > most) {
        let rest = Rich::joined(lines.split_off(last), " ");
        lines.push(fit(&rest, width));
    }
    cut_bottom(area, scale.gap.min(1));
    let mut foot = cut_bottom(area, cells(lines.len()).max(scale.outcomes)).inner(Margin::new(1, 0));
    canvas.lines(cut_bottom(&mut foot, cells(lines.len())), &lines);
}
