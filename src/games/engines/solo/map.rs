//! The map of the way down.

use itertools::Itertools;

use super::tables::STORY;
use super::{DEPTHS, Fate, Solo};
use crate::engine::solo::{Run, RunRules};
use crate::engine::text::counted;
use crate::engine::{Name, Rich};
use crate::games::engines::Engines;

fn stop(game: &Engines, solo: &Solo, depth: usize) -> Rich {
    match depth {
        _ if depth < game.overcome.len() => Rich::new().good("●"),
        _ if depth >= solo.way.len() => Rich::new().faint("○"),
        _ if solo.fate.is_some() => Rich::new().bad("×"),
        _ => Rich::new().accent("◉"),
    }
}

/// `━━●━━◉──○──○──○─◇`
pub fn line(game: &Engines, solo: &Solo) -> Rich {
    let line = (0..DEPTHS).fold(Rich::new(), |line, depth| {
        let rail = if depth < solo.way.len() { line.accent("━━") } else { line.faint("──") };
        rail.then(stop(game, solo, depth))
    });
    if solo.fate == Some(Fate::Victory) { line.accent("━◆") } else { line.faint("─◇") }
}

/// The Problem met at a depth, and how it went.
fn met(game: &Engines, solo: &Solo, depth: usize) -> Option<(Name, String)> {
    match (game.overcome.get(depth), &game.problem) {
        (Some(done), _) => Some((done.title.clone(), counted(done.turns, "Turn", "Turns"))),
        (None, Some(problem)) if depth + 1 == solo.way.len() => {
            Some((problem.title.clone(), format!("{} of {}", problem.laid.len(), problem.length)))
        }
        _ => None,
    }
}

/// A row for each depth, stepping down the page.
pub fn rows(game: &Engines, solo: &Solo) -> impl Iterator<Item = Rich> {
    STORY.depths.iter().enumerate().map(|(depth, place)| {
        let row = Rich::new().pad_to(depth).then(stop(game, solo, depth)).plain(" ");
        match met(game, solo, depth) {
            Some((title, figure)) => row.plain(title).pad_to(39).faint(format!("{figure:>9}")),
            None => row.faint(&place.name),
        }
    })
}

/// The places passed, the kinds of those ahead, and what has been found.
pub fn of_the_long_line(game: &Engines, solo: &Solo, run: &Run) -> String {
    let (content, mut stage) = (Engines::content(), None);
    let rows = run.rows().map(|(name, stops, taken)| {
        let shown = if stage.replace(name) == Some(name) { "" } else { name.as_str() };
        match taken {
            Some(stop) => format!("{shown:20} ┃ {}", stop.place),
            None => {
                format!("{shown:20} │ {}", stops.iter().map(|stop| content.word_for(stop.kind)).join(", "))
            }
        }
    });
    let finds = run.finds.iter().filter_map(|name| content.find(name));
    let standing = game.solo_owed().unwrap_or_else(|| solo.headline_at(run.stage()));
    let head = [standing, format!("Solo: {}", solo.terms().for_gm())];
    head.into_iter().chain(rows).chain(finds.map(|find| format!("{}: {}", find.name, find.about))).join("\n")
}

pub fn in_full(game: &Engines, solo: &Solo) -> String {
    let depths = STORY.depths.iter().enumerate().map(|(depth, place)| {
        let (margin, stop) = ("  ".repeat(depth), stop(game, solo, depth));
        match solo.way.get(depth).zip(met(game, solo, depth)) {
            Some((stretch, (title, figure))) => format!(
                "{margin}{stop} {}, by {}\n{margin}┃ {title}, {figure}\n{margin}┗━┓ {}",
                place.name, stretch.route, stretch.twist
            ),
            None => format!("{margin}{stop} {}\n{margin}└─┐", place.name),
        }
    });
    let weapon = if solo.fate == Some(Fate::Victory) { "◆ The weapon is yours" } else { "◇ The weapon" };
    let standing = game.solo_owed().unwrap_or_else(|| solo.headline());
    format!(
        "{standing}\nSolo: {}\n{}\n{}{weapon}",
        solo.terms().for_gm(),
        { depths }.join("\n"),
        "  ".repeat(DEPTHS)
    )
}
