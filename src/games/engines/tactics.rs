//! The player behind `auto` and the forecast: it does as the advisor says.

use super::advisor::screen::declared;
use super::advisor::{Advice, Advisor};
use super::commands::{Act, PlaceDice, PressOn, Reroll, Shed, TakeDamage};
use super::descent::Leg;
use super::engine::{Colour, Structure};
use super::placing::shown;
use super::solo::{Direction, Falter, Fate, HOUSE, TakeRoute};
use super::{Engines, Phase};
use crate::dice::{Dice, Seed};
#[cfg(any(test, feature = "bench"))]
use crate::engine::bots::TurnState;
use crate::engine::bots::{BotNotes, Ending, ForecastDice, Plan, Tactics, Tried};
use crate::engine::{Common, Done, Id, Obeys, Play, refuse};

/// In choosing a side of the short line's fork, a deed is so much of a Turn, and a jack a whole one.
const DEED_TURNS: f64 = 0.5;

impl Engines {
    /// The short line's Setbacks follow from its seed. Each run draws another seed, so that the
    /// forecast knows only the one Setback that the screen has announced.
    fn reshuffle(&mut self, play: &mut Play<'_>) -> Done {
        let Some(announced) = self.next_setback() else { return Ok(()) };
        loop {
            let seed = play.roll(None, "a seed", &Dice::of(1, 1000))?.total();
            self.solo.iter_mut().for_each(|solo| solo.seed = seed.into());
            if self.next_setback() == Some(announced) {
                return Ok(());
            }
        }
    }

    fn is_on_the_short_line(&self) -> bool {
        self.running().is_some() && self.long_line().is_none()
    }

    fn at_the_fork(&self, id: Id) -> Done<Plan<Self>> {
        let lead_left = |side| {
            let (mut tried, mut common) = (self.clone(), Common::default());
            let (route, dice) = (TakeRoute { side: Some(side) }, &mut ForecastDice::new(Seed(0), 0));
            tried.obey(&route, &mut Play::new(&mut common, dice))?;
            let held = tried.running().map_or(0.0, |solo| {
                f64::from(solo.lead.get() + solo.jacks.get()) + DEED_TURNS * f64::from(solo.deeds.get())
            });
            Done::Ok(held - Advisor::of(&tried)?.seen_from_afar().expected())
        };
        let is_right = lead_left(Direction::Right)? > lead_left(Direction::Left)?;
        let side = if is_right { Direction::Right } else { Direction::Left };
        let plan = Plan::new(id, format!("goes {side}")).by(TakeRoute { side: Some(side) });
        Ok(plan.because("it should leave the longer lead").ending_the_turn())
    }

    fn in_downtime(&self, id: Id) -> Plan<Self> {
        let stops = match self.running() {
            Some(solo) => self.needs_the_shed() && solo.lead.get() > HOUSE.shed_turns,
            None => self.train().any(|engine| engine.damage() > 0),
        };
        match stops {
            true => Plan::new(id, "stops at the Engine Shed").by(Shed {}).because("the train is damaged"),
            false => Plan::new(id, "presses on").by(PressOn {}).because("a stop is not worth it"),
        }
        .ending_the_turn()
    }

    /// What needs no advice.
    fn plainly(&self, id: Id) -> Plan<Self> {
        let takes = || Plan::new(id, "takes the Setback").because("no die fits").ending_the_turn();
        match self.phase() {
            Phase::Setback if self.running().is_some() => takes().by(Falter {}),
            Phase::Setback => {
                takes().by(TakeDamage {}).because("as damage, though the GM may pick otherwise")
            }
            Phase::Placing => Plan::new(id, "lays the longest run").by(PlaceDice::most()).ending_the_turn(),
            Phase::Ready | Phase::Idle | Phase::Downtime => Plan::new(id, "rolls").by(Act::default()),
        }
    }

    fn advised(&self, id: Id) -> Option<Plan<Self>> {
        let (advisor, engine) = (Advisor::of(self).ok()?, self.roster.sheet(id).ok()?);
        if self.phase() == Phase::Ready {
            let best = advisor.plans().into_iter().next()?;
            let plan =
                Plan::new(id, format!("takes {}", declared(best.choice, engine))).by(best.choice.act(self));
            let is_unrolled = best.choice.boon && engine.colour == Colour::Green;
            return Some(if is_unrolled { plan.because("three sure dice").ending_the_turn() } else { plan });
        }
        if let Some(reroll) = advisor.reroll().filter(|reroll| advisor.is_worth(reroll)) {
            let plan =
                Plan::new(id, format!("rerolls {}", shown(&reroll.choice))).by(Reroll::of(&reroll.choice));
            return Some(plan.because(format!("it saves {:.1} Turns", advisor.held() - reroll.turns)));
        }
        let all = advisor.placements();
        let best = all.first()?;
        let plan =
            Plan::new(id, format!("lays {}", shown(&best.choice.dice))).by(PlaceDice::of(&best.choice.dice));
        Some(plan.because(advisor.why(best, best, &all)).ending_the_turn())
    }
}

impl Tactics for Engines {
    fn bot_notes(&self) -> BotNotes {
        BotNotes {
            encounter: "Problem",
            rounds: "Turns",
            longest: 10_000,
            turn: "Turn",
            turn_seconds: 45,
            falling: "reaching 0 Structure",
            tactics: match (self.running(), self.counts_on_deeds) {
                (Some(_), _) => {
                    "Each Engine does as the advisor says: what to lay, and when to use Powers, Boons and \
                    deeds. To be caught or wrecked is a loss."
                }
                (None, true) => {
                    "Each Engine does as the advisor says: what to lay, and when to use Powers and Boons. \
                    It claims every deed, and takes Setbacks as damage."
                }
                (None, false) => {
                    "Each Engine does as the advisor says: what to lay, and when to use Powers and Boons. \
                    It claims no deed, and takes Setbacks as damage."
                }
            },
        }
    }

    fn engage(&mut self, play: &mut Play<'_>) -> Done {
        if self.leg != Leg::Problem {
            refuse!("No Problem is under way. Set the next one, or name a prepared scene.");
        }
        self.active()?;
        self.reshuffle(play)
    }

    fn stand_down(&mut self, _: &mut Play<'_>) -> Done {
        self.leg = Leg::Between;
        Ok(())
    }

    fn cast(&self) -> Vec<Id> {
        self.rails.clone()
    }

    /// The front Engine chooses for the train.
    fn on_turn(&self) -> Done<Id> {
        match (self.leg, self.rails.first()) {
            (Leg::Ended, _) => refuse!("The descent has ended."),
            (Leg::Problem, _) => Ok(self.active()?.id),
            (_, None) => refuse!("There is no Engine on the rails. Make one with `add` or `train`."),
            (Leg::Between, _) if !self.is_on_the_short_line() => {
                refuse!("It is for the GM to set the next Problem, with `problem`.")
            }
            (Leg::Between | Leg::Downtime, Some(front)) => Ok(*front),
        }
    }

    /// The short line has no shared run to mark as assisted.
    fn look_about(&mut self) {
        if self.is_on_the_short_line() && !self.advice.has_been_given() {
            self.advice = Advice::Off;
        }
    }

    fn plan(&self, _: &Tried) -> Done<Plan<Self>> {
        let id = self.on_turn()?;
        match self.phase() {
            Phase::Idle => self.at_the_fork(id),
            Phase::Downtime => Ok(self.in_downtime(id)),
            Phase::Ready | Phase::Placing | Phase::Setback => {
                Ok(self.advised(id).unwrap_or_else(|| self.plainly(id)))
            }
        }
    }

    #[cfg(any(test, feature = "bench"))]
    fn play_on(&mut self, play: &mut Play<'_>) -> Done<TurnState> {
        /// Below this Speed a falter costs little, so a Power is kept.
        const POWER_FROM: i32 = 3;
        let id = self.on_turn()?;
        let plan = match self.phase() {
            Phase::Idle => Plan::new(id, "").by(TakeRoute { side: Some(Direction::Left) }).ending_the_turn(),
            Phase::Downtime => self.in_downtime(id),
            Phase::Placing | Phase::Setback => self.plainly(id),
            Phase::Ready => {
                let power = self.speed().get() >= POWER_FROM && self.power_barred().is_none();
                let deed = (self.running().is_some() || self.counts_on_deeds)
                    && self.rules().deed_dice(self.speed()) > 0
                    && self.deeds_barred().is_none();
                Plan::new(id, "").by(Act { power, deed, ..Act::default() })
            }
        };
        plan.orders.iter().try_for_each(|order| self.obey(&*order.command, play))?;
        Ok(if plan.ends_turn { TurnState::TurnOver } else { TurnState::SameTurn })
    }

    fn has_fallen(&self, id: Id) -> bool {
        self.roster.sheet(id).is_ok_and(|engine| engine.structure == Structure::MIN)
    }

    fn ending(&self) -> Option<Ending> {
        match (self.leg, self.solo.as_ref().and_then(|solo| solo.fate)) {
            (Leg::Problem, _) => None,
            (Leg::Ended, Some(Fate::Caught | Fate::Wrecked)) => Some(Ending::Lost),
            _ => Some(Ending::Won),
        }
    }
}
