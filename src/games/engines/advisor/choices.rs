//! Rating the choices of one Turn: what to declare, what to lay and what to reroll.

use std::iter::repeat_n;

use itertools::Itertools;

use super::Advisor;
use super::solver::{DeedSupply, PLANNED, Plan, Roller, Solver, Spot};
use crate::dice::each_hand;
use crate::games::engines::Phase;
use crate::games::engines::engine::{Charge, Colour, Engine, Structure};
use crate::games::engines::placing::{Face, Hand, Placement};
use crate::games::engines::solo::{Good, Pay, after_marks};

// What is worth keeping for later Problems, in Turns. These are our estimates.
const BOON_WORTH: f64 = 1.5;
const DEED_WORTH: f64 = 1.0;
/// On the last Problem, a Boon that is not planned for is worth this share of the Turns to go.
const LAST_BOON_SHARE: f64 = 0.15;
/// Rerolls are not rated for more dice than this.
const LARGEST_HAND: usize = 13;

#[derive(Clone, Debug)]
pub struct Rated<T> {
    pub choice: T,
    /// The expected Turns to finish the Problem, with this one.
    pub turns: f64,
    /// The worth of what it spends that a later Problem could have used.
    pub price: f64,
}

impl<T> Rated<T> {
    pub fn cost(&self) -> f64 {
        self.turns + self.price
    }
}

/// Best first. Ties keep their order.
fn ranked<T>(all: impl Iterator<Item = Rated<T>>) -> Vec<Rated<T>> {
    all.sorted_by(|a, b| a.cost().total_cmp(&b.cost())).collect()
}

impl Advisor<'_> {
    /// The Turns to go if the advice is followed, with the present one.
    pub fn expected(&self) -> f64 {
        match self.game.phase() {
            Phase::Ready => self.plans().first().map_or(0.0, |best| best.turns),
            _ => self
                .reroll()
                .filter(|reroll| self.is_worth(reroll))
                .map_or_else(|| self.held(), |it| it.turns),
        }
    }

    fn boon_price(&self, turns: f64) -> f64 {
        match self.spot.boon {
            Some(_) => 0.0,
            None if self.is_last => BOON_WORTH.min(LAST_BOON_SHARE * (turns - 1.0)),
            None => BOON_WORTH,
        }
    }

    pub fn plans(&self) -> Vec<Rated<Plan>> {
        let roller = self.roller(self.engine);
        let has_deeds = self.game.deed_on_offer().is_some() || self.terms.deeds != DeedSupply::Counted;
        let plans = Plan::all(self.spot.speed, roller, has_deeds);
        ranked(plans.map(|plan| self.rate_plan(plan, roller)))
    }

    pub(super) fn rate_plan(&self, plan: Plan, roller: Roller) -> Rated<Plan> {
        let deeds = self.spare_deeds.saturating_sub(plan.deed.into()).min(PLANNED);
        let spent = Spot { deeds, ..self.spot.spending(plan) };
        let turns = self.solving(|solver| solver.turns_with(spent, roller, plan));
        let held_back = plan.deed
            && self.spare_deeds == 0
            && self.terms.derailing
            && self.terms.deeds == DeedSupply::Counted;
        let price = f64::from(held_back) * DEED_WORTH + f64::from(plan.boon) * self.boon_price(turns);
        Rated { choice: plan, turns, price }
    }

    /// The Turns to go with this one, if it lays so many dice and they bring this. In a train, the
    /// triumph's die is counted as if the next Engine had it.
    fn ending_with(&self, solver: &mut Solver, dice: usize, end: Face, pay: Pay) -> f64 {
        let structure = after_marks(self.engine.structure, pay);
        let (mended, engines) = (structure.get() - self.engine.structure.get(), self.terms.engines);
        let is_recharged = pay.get(Good::Power) > 0 && self.engine.power == Charge::Spent;
        let (price, mut spot) =
            solver.laying(self.spot, dice, end, pay.without(Good::Structure).without(Good::Power));
        spot.structure = Structure::new(spot.structure.get() + mended / engines);
        spot.powers = (spot.powers + usize::from(is_recharged)).min(PLANNED);
        let power = if is_recharged { Charge::Ready } else { self.engine.power };
        let next = self.game.next_engine().filter(|_| engines > 1);
        let roller =
            self.roller(next.map_or(&Engine { structure, power, ..self.engine.clone() }, |next| &next.sheet));
        let roller = Roller { pool: roller.pool + spot.extra.get(), boon: spot.boon, ..roller };
        // Marks can take the last of the lead, or give what puts off being caught.
        let lead =
            self.game.layout().and(self.game.running()).map(|solo| solo.lead.get() + pay.get(Good::Lead));
        let caught = f64::from(spot.left > 0 && lead.is_some_and(|lead| lead <= 1)) * solver.prices.wreck;
        let wear = solver.prices.wear * f64::from(mended) / f64::from(engines).sqrt();
        1.0 + price + caught - wear + solver.turns_from(spot, roller)
    }

    pub(super) fn laying(&self, dice: &[Face]) -> f64 {
        let end = dice.last().copied().unwrap_or(self.spot.speed);
        let pay = self.terms.rules.pay(self.spot.left, self.spot.speed, dice);
        self.solving(|solver| self.ending_with(solver, dice.len(), end, pay))
    }

    pub fn placements(&self) -> Vec<Rated<Placement>> {
        let mut all = self.game.placements(self.problem);
        // Of two that finish, the one at Speed 6 earns a die.
        all.sort_by_key(|one| !(one.dice.len() == self.spot.left && one.dice.last() == Some(&Face::MAX)));
        ranked(all.into_iter().map(|choice| Rated { turns: self.laying(&choice.dice), choice, price: 0.0 }))
    }

    fn faltering(&self) -> f64 {
        1.0 + self.solving(|solver| solver.turns_after_a_falter(self.spot, self.roller(self.engine)))
    }

    /// The Turns to go with the dice as they lie.
    pub fn held(&self) -> f64 {
        self.placements().first().map_or_else(|| self.faltering(), |best| best.turns)
    }

    pub fn is_worth(&self, reroll: &Rated<Vec<Face>>) -> bool {
        reroll.cost() < self.held() - 1e-9
    }

    /// The best dice for Blue's Boon to throw again, if it can be used.
    pub fn reroll(&self) -> Option<Rated<Vec<Face>>> {
        let (engine, hand) = (self.engine, &self.problem.hand);
        if engine.colour != Colour::Blue || engine.boon == Charge::Spent || hand.len() > LARGEST_HAND {
            return None;
        }
        let most = engine.tough_dice().min(hand.len());
        if most == 0 {
            return None;
        }
        let (faltering, Spot { speed: from, left, .. }, rules) =
            (self.faltering(), self.spot, &self.terms.rules);
        // For each face and each number of dice: what that die costs, and what it leaves to stop with it.
        let after = self.solving(|solver| {
            let mut costs = |face, dice| {
                let stop = self.ending_with(solver, dice, face, rules.pay_for_a_turn(left, dice, from, face));
                (solver.prices.of(rules.pay_for_a_die(left + 1 - dice, face)), stop)
            };
            let row =
                |face| (1..=hand.len().min(left)).map(|dice| costs(Face::new(face), dice)).collect_vec();
            (from.get()..=Face::MAX.get()).map(row).collect_vec()
        });
        let best_of = |hand: Hand| {
            let ends = hand.run(from).zip(0..left).scan(0.0, |spent, (die, at)| {
                let (cost, stop) = after[(die.get() - from.get()) as usize][at];
                *spent += cost;
                Some(*spent + stop)
            });
            ends.reduce(f64::min).unwrap_or(faltering)
        };
        // A die below the Speed can never be laid, so those go first.
        let (dead, live): (Vec<Face>, Vec<Face>) = hand.iter().partition(|die| **die < from);
        let dead = &dead[..dead.len().min(most)];
        let kinds =
            live.iter().dedup_with_count().map(|(count, die)| (0..=count).map(move |n| repeat_n(*die, n)));
        let sets = kinds
            .multi_cartesian_product()
            .map(|more| dead.iter().copied().chain(more.into_iter().flatten()).collect_vec());
        let rated = sets.filter(|again| (1..=most).contains(&again.len())).map(|again| {
            let (kept, mut turns) = (Hand::of(hand).without(Hand::of(&again)), 0.0);
            each_hand(again.len() as u32, 6, &mut |counts, chance| {
                turns += chance * best_of(kept.with(rules.read_all(counts, from)));
            });
            Rated { choice: again, turns, price: self.boon_price(turns) }
        });
        ranked(rated).into_iter().next()
    }
}
