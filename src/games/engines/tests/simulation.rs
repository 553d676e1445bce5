//! The short line played through the real rules, for the figures in docs/balance.md.
//!
//! `cargo test --release --lib engines::tests::simulation -- --ignored --nocapture --test-threads 1`

use itertools::{Itertools, iproduct};
use strum::VariantArray;

use super::super::advisor::Advisor;
use super::super::commands::{Act, Reroll};
use super::super::descent::Leg;
use super::super::engine::{Charge, Colour};
use super::super::placing::Face;
use super::super::solo::Fate;
use super::super::tables::TABLES;
use super::super::{Engines, Phase};
use crate::dice::Seed;
use crate::engine::bots::{Tactics, take_turn};
use crate::engine::solo::Difficulty;
use crate::engine::{Common, DiceSupply, Done, Game, LiveDice, Obeys, Play};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Player {
    /// Follows all advice, repairs at two damage an Engine, and weighs the routes.
    Careful,
    /// The same, but always lays the longest run.
    LongestRun,
    /// Lays the longest run, spends everything at the first chance, and always goes left.
    Careless,
}

impl Player {
    fn play(self, game: &mut Engines, play: &mut Play<'_>) -> Done {
        match game.phase() {
            Phase::Idle if self == Self::Careless => game.play_on(play).map(drop),
            Phase::Idle | Phase::Downtime => take_turn(game, play, &mut |_| {}),
            _ if self == Self::Careful => take_turn(game, play, &mut |_| {}),
            Phase::Ready => game.obey(&self.declare(game)?, play),
            Phase::Placing | Phase::Setback => match self.reroll(game)? {
                Some(again) => game.obey(&Reroll::of(&again), play),
                None => game.play_on(play).map(drop),
            },
        }?;
        game.settle(play)
    }

    fn declare(self, game: &Engines) -> Done<Act> {
        if self != Self::Careless {
            return Ok(Advisor::of(game)?.plans()[0].choice.act(game));
        }
        let engine = &game.active()?.sheet;
        let boon = |colour| engine.boon == Charge::Ready && engine.colour == colour;
        let roll = !boon(Colour::Green);
        Ok(Act {
            power: roll && engine.power == Charge::Ready,
            deed: roll && TABLES.at(game.speed()).deed_dice > 0 && game.deeds_barred().is_none(),
            boon: !roll || boon(Colour::Red) && game.speed() == Face::MAX,
            ..Act::default()
        })
    }

    fn reroll(self, game: &Engines) -> Done<Option<Vec<Face>>> {
        if self != Self::Careless {
            let advisor = Advisor::of(game)?;
            return Ok(advisor
                .reroll()
                .filter(|reroll| advisor.is_worth(reroll))
                .map(|reroll| reroll.choice));
        }
        let engine = &game.active()?.sheet;
        let tough = engine.colour == Colour::Blue && engine.boon == Charge::Ready && engine.damage() > 0;
        let again = game.problem()?.hand.iter().copied().take(engine.tough_dice());
        Ok((tough && game.phase() == Phase::Setback).then(|| again.collect()))
    }

    /// Plays from these lines until `stop`, or the end of the descent.
    fn after(self, lines: &[&str], seed: u64, stop: Leg) -> Engines {
        let (mut game, mut common) = (Engines::default(), Common::default());
        let mut dice = LiveDice::new(Seed(seed), DiceSupply::Program);
        Play::new(&mut common, &mut dice).quietly(|play| {
            for line in lines {
                game.obey_line(line, play).and_then(|()| game.settle(play)).unwrap();
            }
            while game.leg != stop && game.leg != Leg::Ended {
                self.play(&mut game, play).unwrap();
            }
        });
        game
    }

    fn descents(self, difficulty: Difficulty, engines: u32, count: u64) -> Vec<Engines> {
        let line = format!("solo {difficulty} engines={engines}");
        (0..count).map(|seed| self.after(&[&line, "route"], seed, Leg::Ended)).collect()
    }

    fn turns_on_a_track(self, engines: u32, length: u32, count: u64) -> Vec<f64> {
        let (train, problem) = (format!("train {engines}"), format!("problem length={length}"));
        (0..count).map(|seed| self.after(&[&train, &problem], seed, Leg::Downtime).turns() as f64).collect()
    }
}

fn met(game: &Engines, fate: Fate) -> bool {
    game.solo.as_ref().is_some_and(|solo| solo.fate == Some(fate))
}

fn percent(games: &[Engines], fate: Fate) -> Vec<f64> {
    games.iter().map(|game| 100.0 * f64::from(met(game, fate))).collect()
}

/// The mean, and its 95% margin.
fn estimate(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, 1.96 * (variance / count).sqrt())
}

fn shown(values: &[f64]) -> String {
    let (mean, margin) = estimate(values);
    format!("{mean:.1} ± {margin:.1}")
}

/// The median Turns, with the 10th and 90th percentiles.
fn lengths<'a>(games: impl Iterator<Item = &'a Engines>) -> String {
    let turns = games.map(Engines::turns).sorted().collect_vec();
    let at = |percent: usize| turns.get(turns.len() * percent / 100).copied().unwrap_or(0);
    format!("{} ({} to {})", at(50), at(10), at(90))
}

#[test]
#[ignore = "prints the table in docs/balance.md"]
fn solo_win_rates() {
    println!(
        "\n| Difficulty | Engines | Careful wins, % | Turns | Turns of a win | Careless wins, % | Turns |"
    );
    for (difficulty, engines) in iproduct!(Difficulty::VARIANTS, 1..=4) {
        let [careful, careless] =
            [Player::Careful, Player::Careless].map(|player| player.descents(*difficulty, engines, 2000));
        let [(wins, margin), (careless_wins, other_margin)] =
            [&careful, &careless].map(|games| estimate(&percent(games, Fate::Victory)));
        assert!(wins - margin > careless_wins + other_margin);
        assert!(*difficulty != Difficulty::Normal || (65.0..75.0).contains(&wins), "{wins}");
        println!(
            "| {difficulty} | {engines} | {} | {} | {} | {} | {} |",
            shown(&percent(&careful, Fate::Victory)),
            lengths(careful.iter()),
            lengths(careful.iter().filter(|game| met(game, Fate::Victory))),
            shown(&percent(&careless, Fate::Victory)),
            lengths(careless.iter()),
        );
    }
}

#[test]
#[ignore = "prints the tables in docs/balance.md"]
fn advice_against_the_longest_run() {
    let row = |[advised, longest]: [Vec<f64>; 2]| {
        let gaps = advised.iter().zip(&longest).map(|(a, b)| a - b).collect_vec();
        format!("{} | {} | {} |", shown(&advised), shown(&longest), shown(&gaps))
    };
    let players = [Player::Careful, Player::LongestRun];
    println!("\n| Engines | Track | Advice, Turns | Longest run, Turns | Difference |");
    for (engines, length) in iproduct!([2, 3, 4], [10, 17, 25]) {
        let turns = players.map(|one| one.turns_on_a_track(engines, length, 4000));
        // A train crosses the shortest Track in three Turns, however it plays.
        assert!(length == 10 || estimate(&turns[0]).0 < estimate(&turns[1]).0);
        println!("| {engines} | {length} | {}", row(turns));
    }
    println!("\n| Engines | Advice wins, % | Longest run wins, % | Difference |");
    for engines in 1..=4 {
        let wins =
            |player: Player| percent(&player.descents(Difficulty::Normal, engines, 2000), Fate::Victory);
        println!("| {engines} | {}", row(players.map(wins)));
    }
}

#[test]
fn advice_beats_the_longest_run_for_a_train() {
    let [(advised, margin), (longest, other_margin)] =
        [Player::Careful, Player::LongestRun].map(|player| estimate(&player.turns_on_a_track(3, 20, 150)));
    assert!(advised + margin < longest - other_margin, "{advised} ± {margin}, {longest} ± {other_margin}");
}
