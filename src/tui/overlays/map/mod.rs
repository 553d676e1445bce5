//! What is done on the map with a cursor: moving, aiming and drawing.

mod aiming;
mod commands;
mod cursor;
mod editor;
mod help;
mod moving;
mod tools;
mod vantage;

pub use aiming::Aiming;
pub use editor::editor;
pub use help::page as help_page;
pub use moving::Moving;

use ratatui::layout::Rect;

use super::{Context, Reply, Spaces};
use crate::dice::Chance;
use crate::engine::map::{MapView, Token};
use crate::engine::{Draft, Id, Odds, Reorder, Rich, Stop, Tone};
use crate::tui::paint::{Canvas, cells, cut_top, wrap};

/// The command whose key starts a move.
pub const MOVE: &str = "move";

/// What the screen goes on to once a command is done, and any reactions to it.
#[derive(Clone, Copy, Debug)]
pub enum FollowUp {
    Move(Id),
    /// With the first of their aims that this key begins.
    Aim {
        who: Id,
        key: char,
        target: Option<Id>,
    },
}

impl FollowUp {
    pub fn begin(self, context: &Context<'_>) -> Reply {
        match self {
            Self::Move(who) => Reply::open(Moving::new(who, None, context)),
            Self::Aim { who, key, target } => Reply::open(Aiming::new(
                who,
                |aim| usual_key(&aim.draft, context) == Some(key),
                target,
                context,
            )),
        }
    }
}

fn usual_key(draft: &Draft, context: &Context<'_>) -> Option<char> {
    context.campaign.usage(draft)?.key
}

fn name(id: Id, context: &Context<'_>) -> String {
    context.campaign.name(id).map(String::from).unwrap_or_default()
}

/// Those of other sides who are up and in plain view, the nearest first.
fn enemies<'m>(map: &'m MapView, of: &Token) -> Vec<&'m Token> {
    let mut all: Vec<_> =
        map.tokens.iter().filter(|it| it.side != of.side && it.is_up() && !it.hidden).collect();
    all.order_by(|it| map.metric.distance(of.footprint, it.footprint));
    all
}

/// The chance of what a roll is made for. Where a blow always lands, there is none.
fn chance_to_hit(odds: &Odds) -> Option<Chance> {
    odds.chances.first().filter(|(outcome, _)| outcome.tone == Tone::Good).map(|(_, chance)| *chance)
}

/// For comparing: the chance to hit, and then the mean of what is dealt.
fn worth(odds: &Odds) -> (i64, i64) {
    let rounded = |value: f64| (value * 1e6).round() as i64;
    let mean = odds.spreads.first().map_or(0.0, |spread| spread.mean());
    (rounded(chance_to_hit(odds).map_or(1.0, Chance::value)), rounded(mean))
}

/// Short enough to stand beside a token.
fn caption(odds: &Odds) -> Option<(Tone, String)> {
    let tone = |is_good| if is_good { Tone::Good } else { Tone::Warn };
    match (chance_to_hit(odds), odds.spreads.first().map(|spread| spread.mean())) {
        (Some(chance), _) => Some((tone(chance.value() >= 0.5), chance.to_string())),
        (None, mean) => mean.map(|mean| (tone(mean >= 1.0), format!("~{mean:.0}"))),
    }
}

fn refusal(stop: &Stop) -> Rich {
    Rich::new().toned(if matches!(stop, Stop::Rule(_)) { Tone::Warn } else { Tone::Bad }, stop)
}

fn panel_width(spaces: &Spaces<'_>) -> usize {
    spaces.log.width.saturating_sub(2).into()
}

/// Over the head of the log. It hides some of the map only if its lines do not fit there even when
/// cut. Gives the rows that are left under them.
fn panel(
    canvas: &mut Canvas<'_>,
    spaces: &Spaces<'_>,
    (title, note): (&str, &Rich),
    lines: &[Rich],
    more_rows: usize,
) -> Rect {
    const LEAST_ROWS: usize = 4;
    // The first line only names the place, so the later ones are wrapped first.
    let (width, mut spare) =
        (panel_width(spaces), usize::from(spaces.log.height).saturating_sub(lines.len() + 2));
    let wrapped = lines.iter().rev().map(|line| {
        let mut wrapped = wrap(line, width, 2);
        let rest = wrapped.split_off(spare.min(wrapped.len().saturating_sub(1)));
        spare -= wrapped.len();
        wrapped.extend(rest.into_iter().reduce(|line, more| line.then(more)));
        wrapped
    });
    let lines = &wrapped.collect::<Vec<_>>().into_iter().rev().flatten().collect::<Vec<_>>();
    let rows = cells((lines.len() + more_rows).max(LEAST_ROWS) + 2).min(spaces.log.height);
    let area = match cells(lines.len() + 2) {
        needed if needed > spaces.log.height => spaces.low(needed.min(spaces.column.height / 2)),
        _ => Rect { height: rows, ..spaces.log },
    };
    let mut inside = canvas.popup(area, title, note);
    canvas.lines(cut_top(&mut inside, cells(lines.len())), lines);
    inside
}
