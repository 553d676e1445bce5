//! What benches/descent.rs measures, and the placements that benches/player.rs counts.

use super::descent::Leg;
use super::{Engines, Phase, advisor};
use crate::dice::Seed;
use crate::engine::bots::{ForecastDice, take_turn};
use crate::engine::{Common, DiceSupply, Done, Focus, Game, LiveDice, Obeys, Play, solo};

/// A campaign of Cinders and Ashes, with no file and no terminal.
pub struct Descent(Engines);

impl Descent {
    pub fn after(lines: &[&str]) -> Result<Self, String> {
        let (mut game, mut common) = (Engines::default(), Common::default());
        let mut dice = LiveDice::new(Seed(1), DiceSupply::Program);
        let play = &mut Play::new(&mut common, &mut dice);
        for line in lines {
            let done = game.obey_line(line, play).and_then(|()| game.settle(play));
            done.map_err(|stop| format!("`{line}`: {stop}"))?;
        }
        Ok(Self(game))
    }

    /// The whole view as text, with any advice.
    pub fn view(&self) -> String {
        self.0.view(&Focus::default(), None).in_words(|draft| Engines::commands().line(draft))
    }

    /// Drops every position that the advisor has solved.
    pub fn forget() {
        advisor::forget();
    }
}

/// So many Turns between two placements is a difference in worth.
pub const DIFFERENCE: f64 = 0.25;

/// How many placements there were, and how many offered each kind of choice.
#[derive(Clone, Copy, Default)]
pub struct Placements {
    pub all: u32,
    /// Some two of the legal ones differ.
    pub differ: u32,
    /// So do two that each lay as much as their Speed and their marks allow.
    pub differ_in_kind: u32,
    /// The best differs from the longest run.
    pub not_longest: u32,
}

impl Placements {
    fn count(&mut self, game: &Engines) {
        let rated = advisor::Advisor::of(game).map(|advisor| advisor.placements()).unwrap_or_default();
        let Some(best) = rated.first() else { return };
        let worse = || rated.iter().filter(|one| one.turns - best.turns >= DIFFERENCE);
        let fullest = rated.iter().filter(|one| one.choice.fullest).map(|one| one.turns).collect::<Vec<_>>();
        let longest = game.longest_run();
        self.all += 1;
        self.differ += u32::from(worse().next().is_some());
        self.differ_in_kind +=
            u32::from(fullest.last().zip(fullest.first()).is_some_and(|(a, b)| a - b >= DIFFERENCE));
        self.not_longest += u32::from(worse().any(|one| one.choice.dice == longest));
    }
}

/// Over descents that `auto` plays: the placements of every Problem and of the finales alone, and the Turns of
/// each finale that was overcome.
pub fn placements(seeds: std::ops::Range<u32>) -> Result<([Placements; 2], Vec<i32>), String> {
    let (mut counts, mut finales) = ([Placements::default(); 2], Vec::new());
    let mut descend = |seed| {
        let (mut game, mut common, mut dice) =
            (Engines::default(), Common::default(), ForecastDice::new(Seed(1), seed));
        let play = &mut Play::new(&mut common, &mut dice);
        game.obey_line(&format!("solo seed={seed}"), play)?;
        while solo::under_way(play.common).is_some() {
            if solo::awaits_a_choice(play.common) {
                solo::choose_with_care(&mut game, play)?;
            } else {
                let is_finale = game.layout().is_some_and(|(_, is_last)| is_last);
                take_turn(&mut game, play, &mut |game| {
                    let counts = counts.iter_mut().take(1 + usize::from(is_finale));
                    counts.filter(|_| game.phase() == Phase::Placing).for_each(|count| count.count(game));
                })?;
                finales.extend(
                    game.overcome
                        .last()
                        .filter(|_| is_finale && game.leg == Leg::Downtime)
                        .map(|it| it.turns.get()),
                );
            }
            game.settle(play)?;
            solo::settle(&mut game, play)?;
        }
        Done::Ok(())
    };
    for seed in seeds {
        descend(seed).map_err(|stop| format!("seed {seed}: {stop}"))?;
    }
    Ok((counts, finales))
}
