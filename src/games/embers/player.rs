//! What the player does next: with a roll that has been made, and then in a fight.

use super::Embers;
use super::check::{Attempt, Stake, label};
use super::commands::{Attack, Equip, Flee, Hurt, UseLuck, UseUp};
use super::luck::{steps, steps_between};
use super::scrapper::{Sheet, is_alive};
use super::tables::TABLES;
use crate::engine::bots::Plan;
use crate::engine::{Character, Done, Draft, Obeys, Play, Runs, Sought, Verdict, refuse};

/// A roll, and then the luck and the payment that it calls for, so that one `auto` leaves nothing waiting.
pub struct Followed<C>(pub C);

impl<C: Runs<Embers>> Runs<Embers> for Followed<C> {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn draft(&self) -> Draft {
        self.0.draft()
    }

    fn run_rules(&self, game: &mut Embers, play: &mut Play<'_>) -> Done {
        self.0.run_rules(game, play)?;
        // The odds that are shown are those of the roll alone.
        if play.is_preview() {
            return Ok(());
        }
        while let Some(plan) = game.aftermath() {
            plan.orders.iter().try_for_each(|order| game.obey(&*order.command, play))?;
        }
        // In a run the attack itself has seen to this.
        if game.trip.is_none() { game.shake_foes(play) } else { Ok(()) }
    }
}

pub fn by_luck(one: &Character<Sheet>, from: Verdict, outcome: Verdict, why: &str) -> Plan<Embers> {
    Plan::new(one.id, format!("spends luck on a {}", label(outcome)))
        .by(UseLuck { name: one.who(), outcome })
        .because(format!("{why}, for a debt of {}", steps(steps_between(from, outcome))))
}

impl Embers {
    /// The answer to a roll or a hit that waits for one.
    pub(super) fn aftermath(&self) -> Option<Plan<Self>> {
        let Some(one) = self.owing() else { return self.after_a_roll_on_the_way() };
        let stat = one.sheet.best_payer();
        let why =
            if one.sheet.spare_hits() > 0 { "their attack needs it least" } else { "nothing else is left" };
        let payment =
            Plan::new(one.id, format!("pays with {stat}")).by(Hurt { name: one.who(), stat }).because(why);
        Some(self.luck_against_hits(one).unwrap_or(payment))
    }

    /// Luck is kept for a hit that would kill, or for the blow that ends a run's last fight.
    fn luck_against_hits(&self, one: &Character<Sheet>) -> Option<Plan<Self>> {
        let Attempt { outcome, stake, .. } =
            one.sheet.latest.0.as_ref().filter(|_| self.can_use_luck(one))?;
        let is_fatal = one.sheet.owed.get() > one.sheet.spare_hits();
        if !stake.has_hurt() {
            return None;
        }
        let left: i32 = self.threats().map(|foe| foe.sheet.hits_left()).sum();
        let best = Verdict::CriticalSuccess;
        if self.is_cornered() && left <= TABLES.rung(best).dealt {
            return Some(by_luck(one, *outcome, best, "it ends the fight"));
        }
        let is_costly = matches!(stake, Stake::Attack(_)) && self.hits_taken(Verdict::Partial) > 0;
        let enough = if is_costly { Verdict::Success } else { Verdict::Partial };
        (is_fatal && enough > *outcome).then(|| by_luck(one, *outcome, enough, "the hit would kill"))
    }

    /// Medicine for someone whom a wound is costing dice or who is near death, if none of it need be wasted.
    pub(super) fn dose(&self) -> Option<UseUp> {
        let patients = self.waiting().filter(|one| !one.sheet.wounds.is_empty());
        let doses = patients.flat_map(|patient| {
            let (sheet, spare) = (&patient.sheet, patient.sheet.spare_hits());
            let needed = sheet.most_missed();
            let lost = needed.map_or(0, |stat| sheet.lost(stat));
            let carried = self.waiting().flat_map(|one| one.sheet.pack.iter().map(move |held| (one, held)));
            carried.filter_map(move |(one, (item, supply, _))| {
                let mends = supply.mends?.get();
                let is_due = spare == 0 || (lost > 0 || spare == 1) && sheet.wounds.len() as i32 >= mends;
                let (on, stat) = (Some(patient.who()), needed.filter(|_| lost >= mends));
                is_due.then(|| ((spare, mends), UseUp { name: one.who(), item: Sought::new(item), on, stat }))
            })
        });
        doses.min_by_key(|(urgency, _)| *urgency).map(|(_, dose)| dose)
    }

    pub(super) fn in_a_fight(&self) -> Done<Plan<Self>> {
        if let Some(dose) = self.dose() {
            let patient = dose.on.as_ref().unwrap_or(&dose.name);
            let does = match patient.id == dose.name.id {
                true => format!("uses {}", &*dose.item),
                false => format!("uses {} on {patient}", &*dose.item),
            };
            return Ok(Plan::new(dose.name.id, does).by(dose));
        }
        let cost = self.hits_to_win(self.threats().map(|foe| (foe.sheet.dc, foe.sheet.hits_left())));
        let flight = (cost > self.endurance() + 1.0).then(|| self.best_flight()).flatten();
        if let Some((one, odds, _)) = flight.filter(|(.., hits)| 2.0 * hits < cost) {
            let why = format!("{} to get away, and to win would take about {cost:.0} hits", odds.shown());
            let plan = Plan::new(one.id, "leads a flight").by(Followed(Flee { name: one.who() }));
            return Ok(plan.because(why).ending_the_turn());
        }
        let Some(best) = self.best_matchup().filter(|best| is_alive(best.foe)) else {
            refuse!("No foe is about.")
        };
        let mut plan = Plan::new(best.one.id, "attacks").at(best.foe.id);
        if let Some(tool) = best.means.tool.filter(|tool| !best.one.sheet.holds(tool)) {
            plan = plan.by(Equip { name: best.one.who(), item: Sought::new(tool) });
        }
        let why =
            format!("{} to hit on {} dice, and a miss hurts", best.odds.shown(), best.means.pool.max(1));
        let means = best.means.tool.unwrap_or(best.means.skill).clone();
        Ok(plan.by(Followed::<Attack>(best.command())).with(means).because(why).ending_the_turn())
    }
}
