//! Whole solo runs, played through the real rules with nobody watching.

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::Tried;
use crate::dice::Seed;
use crate::engine::bots::{Ending, ForecastDice, TurnState, due, take_turn};
use crate::engine::solo::{self, Choose, Go, Kind};
use crate::engine::{Common, Done, Game, Obeys, Play, Sought, Stop, Value};
use crate::games::{GameId, WithGame};

/// A run that takes more steps than this has stalled.
const MOST_STEPS: u32 = 5_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Care {
    /// As `auto` plays.
    Careful,
    /// Any way, any choice, and the first release's tactic.
    Careless,
}

/// What a number of runs came to.
#[derive(Default)]
pub struct Balance {
    pub runs: u32,
    pub won: u32,
    /// The seed and the cause of each that stalled or was refused.
    pub faults: Vec<String>,
    /// For each that was won: the turns of the party, and the choices between challenges.
    pub lengths: Vec<(u32, u32)>,
    /// How the runs ended, and at which place on the route.
    pub endings: BTreeMap<String, u32>,
    pub lost_at: BTreeMap<usize, u32>,
    /// For each place with more than one choice open, how often each was made.
    pub choices: BTreeMap<String, BTreeMap<String, u32>>,
    pub bargains: BTreeMap<String, BTreeMap<String, u32>>,
    /// For each fork between unlike kinds of place, how often each kind was taken.
    pub forks: BTreeMap<String, BTreeMap<String, u32>>,
}

type Counts = BTreeMap<String, BTreeMap<String, u32>>;

fn count(counts: &mut Counts, at: impl ToString, taken: impl ToString, times: u32) {
    *counts.entry(at.to_string()).or_default().entry(taken.to_string()).or_default() += times;
}

impl Balance {
    fn with(mut self, other: Self) -> Self {
        (self.runs, self.won) = (self.runs + other.runs, self.won + other.won);
        self.faults.extend(other.faults);
        self.lengths.extend(other.lengths);
        other.endings.into_iter().for_each(|(how, times)| *self.endings.entry(how).or_default() += times);
        other.lost_at.into_iter().for_each(|(at, times)| *self.lost_at.entry(at).or_default() += times);
        let pairs = [
            (&mut self.choices, other.choices),
            (&mut self.bargains, other.bargains),
            (&mut self.forks, other.forks),
        ];
        for (own, others) in pairs {
            for (at, each) in others {
                each.into_iter().for_each(|(taken, times)| count(own, &at, taken, times));
            }
        }
        self
    }
}

/// `terms` is the rest of a `solo` line, without its seed.
pub fn play(game: &str, terms: &str, care: Care, seeds: std::ops::Range<u32>) -> Tried<Balance> {
    struct Runs<'a>(&'a str, Care, std::ops::Range<u32>);
    impl WithGame for Runs<'_> {
        type Output = Balance;

        fn with<G: Game>(self) -> Balance {
            let one = |seed| {
                let mut balance = Balance { runs: 1, ..Balance::default() };
                let played = run::<G>(self.0, self.1, seed, &mut balance);
                balance.faults.extend(played.err().map(|why| format!("seed {seed}: {why}")));
                balance
            };
            self.2.clone().into_par_iter().map(one).reduce(Balance::default, Balance::with)
        }
    }
    Ok(GameId::read(game)?.dispatch(Runs(terms, care, seeds)))
}

fn run<G: Game>(terms: &str, care: Care, seed: u32, balance: &mut Balance) -> Done {
    let (mut game, mut common, mut dice) =
        (G::default(), Common::default(), ForecastDice::new(Seed(1), seed));
    let (play, whim) = (&mut Play::new(&mut common, &mut dice), &mut ChaCha8Rng::seed_from_u64(seed.into()));
    game.obey_line(&format!("solo {terms} seed={seed}"), play)?;
    let (mut turns, mut choices) = (0, 0);
    for _ in 0..MOST_STEPS {
        game.settle(play)?;
        solo::settle(&mut game, play)?;
        if let Some(past) = play.common.past_runs.last() {
            *balance.endings.entry(past.headline.to_string()).or_default() += 1;
            match past.ending {
                Ending::Won => (balance.won, balance.lengths) = (1, vec![(turns, choices)]),
                Ending::Lost | Ending::Stalemate => drop(balance.lost_at.insert(past.places as usize, 1)),
            }
            return Ok(());
        }
        if solo::awaits_a_choice(play.common) {
            choices += 1;
            choose(&mut game, care, whim, balance, play)?;
            continue;
        }
        let is_own = !due(&game)?.who().npc;
        match care == Care::Careless && is_own {
            true => turns += u32::from(game.play_on(play)? == TurnState::TurnOver),
            false => take_turn(&mut game, play, &mut |_| {}).map(|()| turns += u32::from(is_own))?,
        }
    }
    Err(Stop::Nonsense("it stalled".to_owned()))
}

fn choose<G: Game>(
    game: &mut G,
    care: Care,
    whim: &mut ChaCha8Rng,
    balance: &mut Balance,
    play: &mut Play<'_>,
) -> Done {
    let run = solo::needed(play.common)?;
    let kinds: Vec<Kind> = run.ways().iter().map(|(_, stop)| stop.kind).collect();
    let open = match run.place {
        Some(_) => solo::open_choices(game, run),
        None => (1..=kinds.len()).map(|number| (number, "")).collect(),
    };
    let number = match care {
        Care::Careless => open.choose(whim).map(|(number, _)| *number),
        Care::Careful => solo::careful_choice(game, play.common)?
            .0
            .draft()
            .values()
            .next()
            .and_then(|it| it.as_str().parse().ok()),
    };
    let number = number.ok_or_else(|| Stop::Nonsense("a dead end".to_owned()))?;
    let Some(place) = run.place.clone() else {
        let on_offer = itertools::join(
            crate::engine::Ordered::ordered(itertools::Itertools::unique(kinds.iter())),
            " or ",
        );
        if let Some(kind) = kinds.get(number - 1).filter(|_| on_offer.contains(" or ")) {
            count(&mut balance.forks, on_offer, kind, 1);
        }
        return game.obey(&Go { place: Sought::new(number) }, play);
    };
    if let Some((_, label)) = open.iter().find(|(it, _)| *it == number).filter(|_| open.len() > 1) {
        let is_a_bargain = G::content().place(&place).is_some_and(|it| it.kind == Kind::Bargain);
        count(if is_a_bargain { &mut balance.bargains } else { &mut balance.choices }, &place, label, 1);
    }
    game.obey(&Choose { choice: Sought::new(number) }, play)
        .map_err(|stop| stop.within(format_args!("{place}")))
}
