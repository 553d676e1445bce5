//! Running away, and foes who break off. Both are house rules.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Embers;
use super::check::{Attempt, Dc, Pairing, Stake, Terms};
use super::combat::Blow;
use super::commands::Flee;
use super::scrapper::{Sheet, is_alive, life};
use super::tables::TABLES;
use crate::engine::bots::{Leanings, Temperament};
use crate::engine::{Character, Done, Id, Play, Verdict, Who, refuse, rule, tell};

/// A foe less eager than this gives up the chase early.
const KEEN: f64 = 0.5;
const EASIER_BY: i32 = 2;
/// The GM never rolls, so this and a blow's net successes stand for the 2d6 of morale.
const SHOCK: i32 = 6;

/// What an attempt to get away has caused so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flight {
    pub blow: Blow,
    from: Vec<Id>,
}

fn leanings(foe: &Character<Sheet>) -> &'static Leanings {
    let usual = if foe.sheet.horror { Temperament::Fearless } else { Temperament::Steady };
    foe.temperament.unwrap_or(usual).leanings()
}

impl Embers {
    /// The foe who is hardest to get away from, and the DC of doing so.
    pub(super) fn pursuer(&self) -> Option<(Who, Dc)> {
        let dc = |foe: &Character<Sheet>| {
            Dc::new(foe.sheet.dc.get() - if leanings(foe).eagerness < KEEN { EASIER_BY } else { 0 })
        };
        self.threats().max_by_key(|foe| dc(foe)).map(|foe| (foe.who(), dc(foe)))
    }

    pub(super) fn flee(&mut self, Flee { name: who }: &Flee, play: &mut Play<'_>) -> Done {
        let Some((foe, dc)) = self.pursuer() else { refuse!("There is nothing to run from.") };
        rule!(play, !self.is_cornered(), "There is nowhere left to run.");
        tell!(play, who, Action, Plain, "leads the party away from {foe}", foe);
        let pairing = Pairing::usual(&TABLES.fleeing_skill);
        let attempt =
            self.roll(who, Terms { purpose: "fleeing", pairing, dice: None, dc, foe: Some(&foe) }, play)?;
        let flight = Flight { blow: Blow::at(foe.id), from: self.threats().map(|foe| foe.id).collect() };
        self.conclude(who, Attempt { stake: Stake::Flight(flight), ..attempt }, play)
    }

    /// A failure hurts as a failed attack does. Anything better leaves the foes on the bench.
    pub(super) fn get_away(
        &mut self,
        who: &Who,
        flight: &mut Flight,
        outcome: Verdict,
        play: &mut Play<'_>,
    ) -> Done {
        let is_away = outcome >= Verdict::Partial;
        for id in &flight.from {
            self.roster.get_mut(*id).into_iter().for_each(|foe| foe.benched = is_away);
        }
        match is_away {
            true => tell!(play, None, Result(Milestone), Good, "The party gets away"),
            false => tell!(play, None, Result, Bad, "The party is run down"),
        }
        self.take_hits(who, &mut flight.blow, TABLES.rung(outcome).taken, play)
    }

    pub(super) fn has_got_away(&self) -> bool {
        let latest = self.latest_roll().map(|(_, attempt)| attempt);
        matches!(latest, Some(Attempt { stake: Stake::Flight(_), outcome, .. }) if *outcome >= Verdict::Partial)
    }

    /// After the latest blow: its target may break if badly hurt, and the others if it is slain.
    pub(super) fn shake_foes(&mut self, play: &mut Play<'_>) -> Done {
        let Some((_, Attempt { stake: Stake::Attack(blow), outcome, net, .. })) = self.latest_roll() else {
            return Ok(());
        };
        let Some(target) = self.roster.get(blow.target).ok().filter(|_| *outcome >= Verdict::Partial) else {
            return Ok(());
        };
        let breaks = |foe: &&Character<Sheet>| {
            let (left, leanings) = (life(foe), leanings(foe));
            let is_hurt = foe.id == target.id && f64::from(left.now) <= f64::from(left.most) * leanings.hurt;
            (is_hurt || !is_alive(target)) && leanings.nerve.is_some_and(|nerve| SHOCK + net > nerve)
        };
        for who in self.threats().filter(breaks).map(Character::who).collect_vec() {
            self.roster.get_mut(who.id)?.benched = true;
            tell!(play, &who, Result(Milestone), Good, "breaks and runs");
        }
        Ok(())
    }
}
