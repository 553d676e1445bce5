//! The pane that says more of the highlighted entry: a game's pitch, or a campaign's party.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use unicode_width::UnicodeWidthStr;

use super::lists::when;
use super::standing::Standing;
use super::{Entry, Item};
use crate::engine::text::capital;
use crate::engine::{Rich, Row, Tone};
use crate::games::GameId;
use crate::tui::art::cover::Cover;
use crate::tui::bars::Bar;
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_left, cut_top, name_in, paragraph, wrap};
use crate::tui::panes::dice::{self, Die, Look};
use crate::tui::panes::large;

const LABELS: usize = 10;

pub fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    entry: Option<&Entry>,
    game: GameId,
    standing: Option<&Standing>,
) {
    let about = game.about();
    let (title, note) = match entry {
        Some(entry @ Entry { item: Item::Open(_) | Item::Scenario(_), game: Some(_), .. }) => {
            (entry.label.as_str(), about.title)
        }
        Some(entry) if !entry.is_about_a_game() => (entry.label.as_str(), ""),
        _ => (about.title, ""),
    };
    let inside = canvas.pane(area, title, &Rich::new().faint(note));
    let is_roomy = inside.height >= 14;
    let mut inside = inside.inner(Margin::new(1 + u16::from(is_roomy), u16::from(is_roomy)));
    let Some(entry) = entry else { return };
    if inside.height >= 16 && large::size(title, Rect { height: 3, ..inside }, canvas.ascii).1 > 1 {
        let mut heading = cut_top(&mut inside, 4);
        heading.height = 3;
        heading.width = large::size(title, heading, canvas.ascii).0;
        large::write(canvas, heading, title, canvas.theme.style(Tone::Accent));
    }
    match entry.item {
        Item::Open(_) if entry.game.is_some() => campaign(canvas, inside, entry, standing),
        _ if entry.is_about_a_game() && !matches!(entry.item, Item::Scenario(_)) => {
            pitch(canvas, inside, entry, game)
        }
        Item::Scenario(_) => canvas.lines(inside, &paragraph(&entry.about, Tone::Story, inside.width.into())),
        _ => canvas.lines(inside, &paragraph(&entry.about, Tone::Plain, inside.width.into())),
    }
}

fn pitch(canvas: &mut Canvas<'_>, mut area: Rect, entry: &Entry, game: GameId) {
    let (about, Some(cover)) = (game.about(), Cover::of(game)) else { return };
    let (width, is_roomy) = (usize::from(area.width), area.height >= 10);
    let mut offer = wrap(&Rich::new().strong(&entry.about), width, 0);
    if let Item::Solo(_, terms) = entry.item {
        offer.push(Rich::new().accent(terms));
    }
    canvas.lines(cut_bottom(&mut area, cells(offer.len())), &offer);
    cut_bottom(&mut area, u16::from(is_roomy));
    let told = paragraph(about.pitch, Tone::Story, width);
    canvas.lines(cut_top(&mut area, cells(told.len()) + u16::from(is_roomy)), &told);
    let fact = |label: &str, words: &str| Rich::new().faint(label).pad_to(LABELS).plain(words);
    let facts = cover.facts.iter().map(|(label, words)| fact(label, words));
    let facts = facts.chain(is_roomy.then(|| fact("By", about.credit))).collect_vec();
    let dice = cover.dice.iter().map(|&(sides, face, counts)| {
        let look = if counts { Look::Solid(canvas.theme.style(Tone::Accent)) } else { Look::Dropped };
        Die { sides, face, look }
    });
    let dice = dice.collect_vec();
    let room = if area.width >= 120 {
        canvas.lines(cut_left(&mut area, 54), &facts);
        area
    } else {
        canvas.lines(cut_top(&mut area, cells(facts.len()) + 1), &facts);
        area
    };
    if room.height >= 3 {
        dice::draw_row(canvas, room, &dice, dice::size_for(&dice, room));
    }
}

fn campaign(canvas: &mut Canvas<'_>, mut area: Rect, entry: &Entry, standing: Option<&Standing>) {
    let (width, is_roomy) = (usize::from(area.width), area.height >= 10);
    let begun =
        standing.and_then(|it| it.summary.started).map(|at| Rich::new().faint(format!("Begun {}", when(at))));
    let note = match entry.about.as_str() {
        "" => Rich::joined(
            begun.into_iter().chain([Rich::new().faint("played ").then(entry.note.clone())]),
            ", ",
        ),
        score => Rich::new().strong(score),
    };
    let note = wrap(&note, width, 0);
    canvas.lines(cut_bottom(&mut area, cells(note.len())), &note);
    let Some(Standing { party, summary }) = standing else { return };
    // Beside a run's score, the campaign's latest would be the same one or a wrong one.
    if !summary.progress.is_empty() && entry.about.is_empty() {
        canvas.line(
            cut_top(&mut area, 1 + u16::from(is_roomy)),
            &Rich::new().strong(capital(&summary.progress)),
        );
    }
    let player = |row: &Row| row.glance.player.iter().join("");
    let names = party.iter().map(|row| row.name.as_str().width()).max().unwrap_or(0).min(width / 3);
    let players = party.iter().map(|row| player(row).width()).max().unwrap_or(0).min(width / 4);
    let room = usize::from(area.height);
    let shown = if party.len() > room { room.saturating_sub(1) } else { party.len() };
    let each = if shown * 2 < room { 2 } else { 1 };
    for row in &party[..shown] {
        let named =
            [name_in(row.name.as_str(), row.tone, names), name_in(&player(row), Tone::Plain, players)];
        let health = row.gauge.map(|gauge| {
            let bar = Bar::of(gauge).low(gauge.tone(), (width / 5).min(24));
            bar.strong(format!(" {:>3}", gauge.now)).faint(format!("/{}", gauge.most))
        });
        canvas.line(cut_top(&mut area, each), &Rich::joined(named.into_iter().chain(health), "  "));
    }
    match party.len() - shown {
        _ if party.is_empty() => canvas.line(area, &Rich::new().faint("Nobody is at the table yet.")),
        0 => {}
        more => canvas.line(area, &Rich::new().faint(format!("and {more} more"))),
    }
}
