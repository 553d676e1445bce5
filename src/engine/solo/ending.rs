//! How a run ends: its epilogue, its score and its record.

use std::sync::Arc;

use itertools::Itertools;

use super::describing::filled;
use super::{PastRun, Run, needed_mut};
use crate::engine::bots::Ending;
use crate::engine::text::counted;
use crate::engine::{Common, Done, Game, Play, Score, Tone, tell};

const POINTS_FOR_A_PLACE: i32 = 20;
const POINTS_FOR_A_WIN: i32 = 300;
/// The epilogue keeps the first thing that was remembered, and the latest few.
const MOST_REMEMBERED: usize = 6;
const MOST_KEPT: usize = 2;

fn points<G: Game>(game: &G, run: &Run) -> i32 {
    let is_won = run.ending == Some(Ending::Won);
    let places = i32::try_from(run.taken.len()).unwrap_or(0) - i32::from(!is_won && run.place.is_some());
    let points =
        places * POINTS_FOR_A_PLACE + if is_won { POINTS_FOR_A_WIN + game.points_for(run) } else { 0 };
    points.saturating_mul(run.terms.difficulty.of((1, 2, 3)))
}

/// In paragraphs: how it ended, what was done on the way, and what is left.
fn epilogue<G: Game>(game: &G, run: &Run) -> Vec<String> {
    let (content, is_won) = (G::content(), run.ending == Some(Ending::Won));
    let first = content.premise(&run.premise).map(|it| if is_won { &it.won } else { &it.lost });
    let skipped = run.remembered.len().saturating_sub(MOST_REMEMBERED);
    let remembered = run.remembered.iter().take(1).chain(run.remembered.iter().skip(1 + skipped));
    let kept = run
        .finds
        .iter()
        .rev()
        .filter_map(|name| content.find(name))
        .filter(|find| is_won && !find.kept.is_empty());
    let kept = kept.take(MOST_KEPT).map(|find| filled(game, run, &find.kept));
    let all = [
        first.map(|text| filled(game, run, text)).unwrap_or_default(),
        { remembered }.join(" "),
        kept.chain(game.epilogue(run)).join(" "),
    ];
    all.into_iter().filter(|paragraph| !paragraph.is_empty()).collect()
}

pub fn finish<G: Game>(game: &mut G, ending: Ending, headline: &str, play: &mut Play<'_>) -> Done {
    let run = needed_mut(play.common)?;
    (run.ending, run.challenge, run.known) = (Some(ending), None, game.roster().last_id());
    let (headline, epilogue, points) = (filled(game, run, headline), epilogue(game, run), points(game, run));
    let past = PastRun {
        terms: run.terms,
        premise: run.premise.clone(),
        ending,
        headline: headline.as_str().into(),
        epilogue: epilogue.join("\n").as_str().into(),
        places: u32::try_from(run.taken.len()).unwrap_or(0),
        points,
        assisted: run.assisted,
    };
    let tone = if ending == Ending::Won { Tone::Good } else { Tone::Bad };
    tell!(play, None, Story(Chapter), tone, "{headline}", headline);
    for paragraph in epilogue {
        tell!(play, None, Story, Story, "{paragraph}", paragraph);
    }
    tell!(play, None, Result(Milestone), Faint, "{score}", score = past.score().to_string());
    Arc::make_mut(&mut play.common.past_runs).push(past);
    Ok(())
}

impl PastRun {
    pub fn score(&self) -> Score {
        let (outcome, places) = (self.ending, counted(self.places, "place", "places"));
        let summary =
            format!("{outcome} after {places}, {}, seed {}", self.terms.difficulty, self.terms.seed);
        Score { points: self.points, summary, ending: Some(self.ending), assisted: self.assisted }
    }
}

/// Of the latest run, or else of whatever the game itself scores.
pub fn score<G: Game>(game: &G, common: &Common) -> Option<Score> {
    match &common.run {
        Some(run) if run.ending.is_none() => Some(Score {
            points: points(game, run),
            summary: format!("under way, {}, seed {}", run.terms.difficulty, run.terms.seed),
            ending: None,
            assisted: run.assisted,
        }),
        Some(_) => common.past_runs.last().map(PastRun::score),
        None => game.score(),
    }
}
