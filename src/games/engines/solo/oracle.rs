//! Yes or no, for what the solo player does not want to decide.

use strum::VariantArray;

use super::commands::AskOracle;
use super::tables::STORY;
use crate::engine::tables::{Asked, Tables, built_in, draw};
use crate::engine::{Done, Outcome, Pick, Play, Tone, tell, words};
use crate::games::engines::Engines;

const YES: Outcome = Outcome::new("yes", Tone::Good);
const NO: Outcome = Outcome::new("no", Tone::Bad);
const SIDES: i32 = 20;

words! {
    pub enum Likelihood {
        Even,
        Likely,
        Unlikely,
        Sure,
        Remote,
    }
}

impl Likelihood {
    /// The highest face of the d20 that says yes.
    fn yes_up_to(self) -> i32 {
        match self {
            Self::Remote => 2,
            Self::Unlikely => 6,
            Self::Even => 10,
            Self::Likely => 14,
            Self::Sure => 18,
        }
    }

    pub fn picks() -> Vec<Pick> {
        Self::VARIANTS.iter().map(|odds| Pick::new(odds, "")).collect()
    }
}

pub fn ask(_: &mut Engines, AskOracle { question, odds, table }: &AskOracle, play: &mut Play<'_>) -> Done {
    let odds = odds.unwrap_or(Likelihood::Even);
    let faces: Vec<i32> = (1..=SIDES).collect();
    let (face, line) = (*play.draw("the oracle", &faces)?, odds.yes_up_to());
    play.chance(YES, face <= line);
    play.chance(NO, face > line);
    let answer = match face {
        1 => "Yes, and more",
        SIDES => "No, and worse",
        _ if face == line => "Yes, but at a price",
        _ if face == line + 1 => "No, but there is hope",
        _ if face < line => "Yes",
        _ => "No",
    };
    if let Some(question) = question {
        tell!(play, None, Story, Story, "{question}", question);
    }
    tell!(
        play,
        None,
        Story,
        Accent,
        "Oracle: {answer} ({face} on a d{sides}, yes up to {limit})",
        answer,
        face,
        sides = SIDES,
        limit = line
    );
    if let Some(typed) = table {
        let tables = Tables { own: &play.common.prepared.tables, built_in: built_in::<Engines>() };
        let title = tables.find(typed)?.0.clone();
        // The odds are those of the answer alone.
        if play.is_watched() {
            play.common.drawn = draw(&title, Asked::default(), built_in::<Engines>(), play)?.as_str().into();
        }
        return Ok(());
    }
    let omen = play.draw("the omen", &STORY.omens)?;
    tell!(play, None, Story, Story, "It has to do with {omen}.", omen);
    Ok(())
}
