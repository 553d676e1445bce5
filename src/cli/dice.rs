//! `firebox roll` and `firebox odds`: dice with no campaign.

use std::io;

use itertools::Itertools;
use serde::Serialize;

use super::{Failure, print};
use crate::dice::{OddsError, Seed, odds_report};
use crate::engine::verbs::rolls::FreeRoll;
use crate::engine::{Common, DiceSupply, LiveDice, Play, Stop};

pub fn roll(text: &str) -> Result<(), Failure> {
    let draft = FreeRoll::without_a_roller().parse(text)?;
    let mut common = Common::default();
    let expression = common.expression(&draft.all(0).join(""))?;
    let supply = draft.faces.map_or(DiceSupply::Program, |faces| DiceSupply::Typed(faces.into()));
    let mut dice = LiveDice::new(Seed(rand::random()), supply);
    let mut play = Play::new(&mut common, &mut dice);
    play.free_roll(&expression, None)?;
    Ok(print(&mut io::stdout(), &play.finish()?.events.iter().join("\n"))?)
}

#[derive(Serialize)]
struct Json {
    mean: f64,
    deviation: f64,
    /// Exploding dice were cut off where the rest is below 1e-12.
    cut_off: bool,
    /// The chance to meet the target after `vs` or `under`.
    #[serde(skip_serializing_if = "Option::is_none")]
    success: Option<f64>,
    outcomes: Vec<(i64, f64)>,
}

pub fn odds(text: &str, json: bool) -> Result<(), Failure> {
    const WIDTH: usize = 78;
    const ROWS: usize = 106;
    let expression = Common::default().expression(text)?;
    let refused = |fault: OddsError| Stop::Nonsense(fault.to_string());
    let report = if json {
        let odds = expression.dice.odds().map_err(refused)?;
        let json = Json {
            mean: odds.mean(),
            deviation: odds.deviation(),
            cut_off: odds.cut_off(),
            success: expression.target.map(|target| target.chance(&odds).value()),
            outcomes: odds.outcomes().collect(),
        };
        serde_json::to_string(&json).map_err(io::Error::other)?
    } else {
        odds_report(&expression, WIDTH, ROWS).map_err(refused)?
    };
    Ok(print(&mut io::stdout(), &report)?)
}
