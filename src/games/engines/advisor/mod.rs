//! The advisor: the expected Turns of each choice on offer.

mod choices;
mod review;
mod runs;
pub mod screen;
mod solver;

use std::cell::RefCell;
use std::collections::HashMap;

pub use choices::Rated;
pub use review::regret;
use solver::{LONGEST, PLANNED, Roller, Solver, Spot, Terms};

use super::Engines;
use super::descent::Problem;
use super::engine::{Charge, Colour, Engine, Structure};
use super::solo::{Effect, Setback};
use crate::engine::{Done, Play, Setting, commands, refuse, tell, words};

words! {
    #[derive(Default)]
    pub enum Advice {
        #[default]
        Unasked,
        On,
        Off,
    }
}

impl Advice {
    pub fn has_been_given(self) -> bool {
        self != Self::Unasked
    }
}

commands! {
    pub fn verbs for [Engines] in Play;

    SwitchAdvice("advice", "Switch the advisor on or off", switch).key('A').at_once() {
        on: Option<bool> = word("Left out, it changes over"),
    }
}

fn switch(game: &mut Engines, SwitchAdvice { on }: &SwitchAdvice, play: &mut Play<'_>) -> Done {
    let was_on = game.advice == Advice::On;
    if on.unwrap_or(!was_on) {
        let mark = if game.running().is_some() { ". This run counts as assisted" } else { "" };
        tell!(play, None, Bookkeeping, Accent, "Advice is on{mark}", mark);
        game.advice = Advice::On;
    } else {
        tell!(play, None, Bookkeeping, Faint, "Advice is off");
        game.advice = if was_on { Advice::Off } else { game.advice };
    }
    Ok(())
}

pub fn setting() -> Setting<Engines> {
    Setting::shown("expected", "With advice on: the Turns left in this Problem", |game: &Engines| {
        if game.advice != Advice::On {
            refuse!("Advice is off. `advice` switches it on.");
        }
        Ok(format!("{:.3}", Advisor::of(game)?.expected()))
    })
}

thread_local! {
    /// What has been solved holds for every later Turn, and every Problem on the same terms.
    static SOLVERS: RefCell<HashMap<Terms, Solver>> = RefCell::default();
}

/// Drops what has been solved, so that the next advice is cold.
#[cfg(feature = "bench")]
pub fn forget() {
    SOLVERS.take();
}

/// The Problem as the solver sees it, for the Engine whose Turn it is.
pub struct Advisor<'a> {
    game: &'a Engines,
    problem: &'a Problem,
    engine: &'a Engine,
    terms: Terms,
    spot: Spot,
    /// The deeds that this Problem may have. One is held back for each that is still to come.
    spare_deeds: usize,
    is_last: bool,
}

impl<'a> Advisor<'a> {
    pub fn of(game: &'a Engines) -> Done<Self> {
        let (problem, engine) = (game.problem()?, &game.active()?.sheet);
        if problem.spaces() > LONGEST {
            refuse!("Advice starts at {LONGEST} spaces from the end.");
        }
        let train = || game.rails.iter().filter_map(|id| game.roster.sheet(*id).ok());
        let (engines, solo, effect) = (train().count().max(1) as i32, game.running(), game.effect());
        let later = (game.planned.count() as usize).saturating_sub(game.overcome.len() + 1);
        let stock = solo.filter(|_| !matches!(effect, Some(Effect::FreeDeeds | Effect::NoDeeds)));
        let spare_deeds = stock.map_or(0, |solo| (solo.deeds.count() as usize).saturating_sub(later));
        let terms = Terms {
            engines,
            dice: game.twist_dice(),
            triumph: game.dice_for_a_triumph(),
            damage: game.twist_damage(),
            stall: (effect == Some(Effect::Stalling)).into(),
            free_deeds: if solo.is_some() { effect == Some(Effect::FreeDeeds) } else { game.counts_on_deeds },
            derailing: solo.is_some(),
        };
        let structure: i32 = train().map(|engine| engine.structure.get()).sum();
        let spot = Spot {
            left: problem.spaces(),
            speed: problem.speed,
            structure: Structure::new((structure + engines / 2) / engines),
            triumphant: false,
            powers: train().filter(|engine| engine.power == Charge::Ready).count().min(PLANNED),
            deeds: spare_deeds.min(PLANNED),
            boon: boon_before_a_roll(engine).filter(|_| later == 0 && engines == 1),
            jack: solo.is_some_and(|solo| solo.jacks.get() > 0),
        };
        Ok(Self { game, problem, engine, terms, spot, spare_deeds, is_last: later == 0 })
    }

    fn solving<T>(&self, work: impl FnOnce(&mut Solver) -> T) -> T {
        const KEPT: usize = 12;
        SOLVERS.with_borrow_mut(|solvers| {
            if solvers.len() >= KEPT && !solvers.contains_key(&self.terms) {
                solvers.clear();
            }
            work(solvers.entry(self.terms).or_insert_with(|| Solver::new(self.terms)))
        })
    }

    fn roller(&self, engine: &Engine) -> Roller {
        Roller {
            pool: engine.pool().total(),
            structure: engine.structure,
            power: engine.power == Charge::Ready,
            boon: boon_before_a_roll(engine),
            lengthens: self.game.next_setback() == Some(Setback::Track),
        }
    }
}

fn boon_before_a_roll(engine: &Engine) -> Option<Colour> {
    Some(engine.colour).filter(|colour| engine.boon == Charge::Ready && *colour != Colour::Blue)
}
