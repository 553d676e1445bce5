//! The player against the first release's tactic, with equal sides.

use std::time::{Duration, Instant};

use super::Tried;
use super::forecast::set_up;
use crate::dice::Seed;
use crate::engine::bots::{Ending, ForecastDice, Temperament, due, take_turn};
use crate::engine::{Common, Done, Game, Play, Value};
use crate::games::{GameId, WithGame};

const LONGEST: i32 = 50;
const MOST_STEPS: u32 = 20_000;

/// How one duel went for the player, and how long each of its turns took to decide and play.
pub struct Duel {
    pub is_won: Option<bool>,
    pub turns: Vec<Duration>,
}

/// `script` sets a fight up, with `{seed}` for the seed. The player has the party on even seeds and the foes on odd
/// ones, each pair on one map. Nobody checks morale, which the plain tactic lacks.
pub fn duel(game: &str, script: &str, seed: u32) -> Tried<Duel> {
    struct Fight<'a>(&'a str, u32);
    impl WithGame for Fight<'_> {
        type Output = Done<Duel>;

        fn with<G: Game>(self) -> Done<Duel> {
            fight::<G>(self.0, self.1)
        }
    }
    Ok(GameId::read(game)?.dispatch(Fight(script, seed)).map_err(|stop| format!("seed {seed}: {stop}"))?)
}

fn fight<G: Game>(script: &str, seed: u32) -> Done<Duel> {
    let (mut game, mut common, mut dice) =
        (G::default(), Common::default(), ForecastDice::new(Seed(1), seed));
    let (play, has_the_foes) = (&mut Play::new(&mut common, &mut dice), seed % 2 == 1);
    set_up(&mut game, &script.replace("{seed}", &(seed / 2).to_string()), play)?;
    for id in game.cast() {
        game.roster_mut().get_mut(id)?.temperament = Some(Temperament::Fearless);
    }
    let mut turns = Vec::new();
    for _ in 0..MOST_STEPS {
        if game.ending().is_some() || game.round_now().is_some_and(|round| round > LONGEST) {
            break;
        }
        if due(&game)?.who().npc == has_the_foes {
            let began = Instant::now();
            take_turn(&mut game, play, &mut |_| {})?;
            turns.push(began.elapsed());
        } else {
            game.play_on(play)?;
        }
        game.settle(play)?;
    }
    Ok(Duel { is_won: game.ending().map(|ending| (ending == Ending::Won) != has_the_foes), turns })
}
