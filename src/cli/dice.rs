//! `firebox roll` and `firebox odds`: dice with no campaign.

use std::io;

use itertools::Itertools;
use serde::Serialize;

use super::{Failure, print};
use crate::dice::{OddsError, Seed, odds_report};
use crate::engine::command::Group;
use crate::engine::{Common, LiveDice, Param, Play, Stop, Supply};

pub fn roll(text: &str) -> Result<(), Failure> {
    let args = Param::<()>::usage("roll", "", Group::Dice, vec![Param::dice("dice", "")]).parse(text)?;
    let mut common = Common::default();
    let expression = common.expression(args.word("dice")?)?;
    let supply = args.faces.map_or(Supply::Program, |faces| Supply::Typed(faces.into()));
    let mut dice = LiveDice::new(Seed(rand::random()), supply);
    let mut play = Play::new(&mut common, &mut dice);
    play.free_roll(&expression, None)?;
    let played = play.finish();
    dice.check_spent(&played.rolls)?;
    Ok(print(&mut io::stdout(), &played.log.iter().join("\n"))?)
}

#[derive(Serialize)]
struct Json {
    mean: f64,
    deviation: f64,
    /// Exploding dice were cut off where the rest is below 1e-12.
    cut_off: bool,
    /// The chance to meet the target after `vs`.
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
            success: expression.target.map(|target| odds.at_least(target).value()),
            outcomes: odds.outcomes().collect(),
        };
        serde_json::to_string(&json).map_err(io::Error::other)?
    } else {
        odds_report(&expression, WIDTH, ROWS).map_err(refused)?
    };
    Ok(print(&mut io::stdout(), &report)?)
}
