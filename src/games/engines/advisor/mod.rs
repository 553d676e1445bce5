//! The advisor: the expected Turns of each choice on offer.

mod choices;
mod prices;
mod review;
mod runs;
pub mod screen;
mod solver;

use std::cell::RefCell;
use std::collections::HashMap;

pub use choices::Rated;
use prices::Horizon;
pub use prices::Prices;
pub use review::regret;
use solver::{DeedSupply, LONGEST, PLANNED, Roller, Solver, Spot, Terms};

use super::Engines;
use super::descent::Problem;
use super::engine::{Charge, Colour, Engine, Structure};
use super::placing::Face;
use super::solo::{Deeds, Layout, Rules, Setback};
use crate::engine::{Done, Play, Setting, commands, refuse, solo, tell, words};

/// From so many on the long line, a deed is spent more freely.
const PLENTY_OF_DEEDS: i32 = 4;

words! {
    #[derive(Default)]
    pub enum Advice {
        #[default]
        Unasked,
        On,
        Off,
        /// It was asked for once in a solo descent, and has not been given.
        Warned,
    }
}

impl Advice {
    pub fn has_been_given(self) -> bool {
        matches!(self, Self::On | Self::Off)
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
    let is_assisted = solo::under_way(play.common).is_some_and(|run| run.assisted);
    if on.is_none() && game.advice == Advice::Unasked && game.running().is_some() && !is_assisted {
        tell!(play, None, Bookkeeping, Warn, "Advice would mark this run as assisted. Ask again to have it");
        game.advice = Advice::Warned;
    } else if on.unwrap_or(!was_on) {
        solo::note_help(true, play.common);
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
    static COSTS: RefCell<HashMap<(Terms, Spot), f64>> = RefCell::default();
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
    /// The GM has announced that the next Setback lengthens the Track.
    lengthens: bool,
}

fn solving<T>(terms: &Terms, work: impl FnOnce(&mut Solver) -> T) -> T {
    const KEPT: usize = 12;
    SOLVERS.with_borrow_mut(|solvers| {
        if let Some(solver) = solvers.get_mut(terms) {
            return work(solver);
        } else if solvers.len() >= KEPT {
            solvers.clear();
        }
        work(solvers.entry(terms.clone()).or_insert_with(|| Solver::new(terms.clone())))
    })
}

/// The train as one typical Engine, with nothing but its Powers to spend.
fn typical(game: &Engines, left: usize, speed: Face) -> (i32, Spot) {
    let engines = game.train().count().max(1) as i32;
    let structure: i32 = game.train().map(|engine| engine.structure.get()).sum();
    let spot = Spot {
        left,
        speed,
        structure: Structure::new((structure + engines / 2) / engines),
        extra: 0.into(),
        powers: game.train().filter(|engine| engine.power == Charge::Ready).count().min(PLANNED),
        deeds: 0,
        boon: None,
        jack: game.running().is_some_and(|solo| solo.jacks.get() > 0),
    };
    (engines, spot)
}

fn long_line_terms(engines: i32, rules: Rules, deeds: i32, is_last: bool) -> Terms {
    let deeds = match rules.deeds {
        Deeds::Free => DeedSupply::Free,
        Deeds::Usual if !is_last && deeds >= PLENTY_OF_DEEDS => DeedSupply::Plenty,
        Deeds::Usual if !is_last && deeds > 0 => DeedSupply::Scarce,
        Deeds::Usual | Deeds::Barred => DeedSupply::Counted,
    };
    Terms {
        engines,
        rules,
        deeds,
        derailing: true,
        horizon: if is_last { Horizon::Finale } else { Horizon::LongLine },
    }
}

/// What a Problem that lies ahead should cost, in Turns. Finds are left out, so that one answer serves many
/// descents.
pub fn cost_of(game: &Engines, layout: &Layout) -> f64 {
    let (rules, is_last) =
        (layout.rules(&[]), Layout::titled(&layout.title).is_some_and(|(_, is_last)| is_last));
    let (engines, spot) = typical(game, layout.length(game.rails.len()), rules.start);
    let spot = Spot { powers: if rules.has_powers { game.rails.len().min(PLANNED) } else { 0 }, ..spot };
    let asked = (long_line_terms(engines, rules, 1, is_last), spot);
    COSTS.with_borrow_mut(|costs| {
        *costs.entry(asked).or_insert_with_key(|(terms, _)| solving(terms, |it| it.turns(spot)))
    })
}

impl<'a> Advisor<'a> {
    pub fn of(game: &'a Engines) -> Done<Self> {
        let (problem, engine) = (game.problem()?, &game.active()?.sheet);
        if problem.spaces() > LONGEST {
            refuse!("Advice starts at {LONGEST} spaces from the end.");
        }
        let ((engines, spot), solo, rules) =
            (typical(game, problem.spaces(), problem.speed), game.running(), game.rules());
        let stock = solo.filter(|_| rules.deeds == Deeds::Usual).map_or(0, |solo| solo.deeds.get());
        let (terms, spare_deeds, is_last) = match game.layout() {
            Some((_, is_last)) => (
                long_line_terms(engines, rules, stock, is_last),
                if is_last { stock as usize } else { 0 },
                is_last,
            ),
            None => {
                let later = (game.planned.count() as usize).saturating_sub(game.overcome.len() + 1);
                let is_free = if solo.is_some() { rules.deeds == Deeds::Free } else { game.counts_on_deeds };
                let deeds = if is_free { DeedSupply::Free } else { DeedSupply::Counted };
                let terms =
                    Terms { engines, rules, deeds, derailing: solo.is_some(), horizon: Horizon::Problem };
                (terms, (stock as usize).saturating_sub(later), later == 0)
            }
        };
        let boon = boon_before_a_roll(engine).filter(|_| is_last && engines == 1);
        let (spot, lengthens) = (
            Spot { deeds: spare_deeds.min(PLANNED), boon, ..spot },
            game.next_setback() == Some(Setback::Track),
        );
        Ok(Self { game, problem, engine, terms, spot, spare_deeds, is_last, lengthens })
    }

    /// As seen from the fork before, where no Setback is announced.
    pub fn seen_from_afar(self) -> Self {
        Self { lengthens: false, ..self }
    }

    fn solving<T>(&self, work: impl FnOnce(&mut Solver) -> T) -> T {
        solving(&self.terms, work)
    }

    fn roller(&self, engine: &Engine) -> Roller {
        Roller {
            pool: engine.pool().total() + self.game.kept_dice(),
            structure: engine.structure,
            power: engine.power == Charge::Ready,
            boon: boon_before_a_roll(engine),
            lengthens: self.lengthens,
        }
    }
}

fn boon_before_a_roll(engine: &Engine) -> Option<Colour> {
    Some(engine.colour).filter(|colour| engine.boon == Charge::Ready && *colour != Colour::Blue)
}
