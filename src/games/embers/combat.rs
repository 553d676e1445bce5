//! Fights: nobody has a turn, the GM never rolls, and a failed attack is what hurts.

use serde::{Deserialize, Serialize};

use super::Embers;
use super::check::{Attempt, Pairing, Stake, Terms};
use super::commands::{Attack, Extras};
use super::scrapper::{Owed, Physical, Sheet, is_alive, is_scrapping};
use super::tables::TABLES;
use crate::engine::{
    Bounded, Character, Done, Id, Ordered, Play, Verdict, Who, count, figures, refuse, rule, tell,
};

pub type MaxHits = Bounded<1, 99>;
pub type Harm = Bounded<0, 999>;

/// What an attack has caused so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    pub target: Id,
    dealt: Harm,
    taken: Owed,
    /// The stats that have paid for the hits taken.
    paid: Vec<Physical>,
}

impl Blow {
    pub fn at(target: Id) -> Self {
        Self { target, dealt: Harm::MIN, taken: Owed::MIN, paid: Vec::new() }
    }

    pub fn unpaid(&self) -> i32 {
        self.taken.get() - self.paid.len() as i32
    }

    /// Notes a wound, if this attack is still owed one.
    pub fn pay(&mut self, stat: Physical) {
        if self.unpaid() > 0 {
            self.paid.push(stat);
        }
    }
}

impl Sheet {
    /// The pool of an attack for which the GM names none.
    pub fn attack_pairing(&self) -> Pairing {
        let wielded = |skill: &&_| self.tool().is_some_and(|(_, aid)| aid.skill == **skill);
        Pairing::usual(TABLES.weapon_skills.iter().find(wielded).unwrap_or(&TABLES.unarmed_skill))
    }
}

impl Embers {
    /// The party, starting with whoever has gone longest without a roll.
    pub(super) fn waiting(&self) -> impl Iterator<Item = &Character<Sheet>> {
        self.roster.iter().filter(|one| is_scrapping(one)).ordered_by(|one| one.sheet.acted_at)
    }

    /// The first of them.
    fn longest_waiting(&self) -> Option<&Character<Sheet>> {
        self.roster.iter().filter(|one| is_scrapping(one)).min_by_key(|one| one.sheet.acted_at)
    }

    /// Whoever must pay for a hit first.
    pub(super) fn owing(&self) -> Option<&Character<Sheet>> {
        let hit = self.roster.iter().filter(|one| one.sheet.owed.get() > 0 && is_scrapping(one));
        hit.min_by_key(|one| one.sheet.acted_at)
    }

    pub(super) fn hits_taken(&self, outcome: Verdict) -> i32 {
        TABLES.rung(outcome).taken + i32::from(outcome == Verdict::Partial && self.house.partial_hurts)
    }

    pub(super) fn attack(&mut self, attack: &Attack, play: &mut Play<'_>) -> Done {
        let Attack { ref target, ref by, stat, dc, extras: Extras { skill, dice } } = *attack;
        let Some(who) = by.clone().or_else(|| self.longest_waiting().map(Character::who)) else {
            refuse!("Nobody is left to attack. Add a character first.");
        };
        let foe = self.roster.get(target.id)?;
        if !foe.npc {
            refuse!("{target} is a player's character. Make a `check`, and then `damage` them.");
        }
        rule!(play, is_alive(foe), "{target} is dead already.");
        rule!(play, !self.has_withdrawn(foe), "{}", self.why_withdrawn(&target.name));
        rule!(
            play,
            !self.is_out_of_breath(self.roster.get(who.id)?),
            "{who} rolled last, and must let another attack."
        );
        let is_a_weapon = stat.is_none_or(|stat| TABLES.weapon_skills.contains(&stat.name));
        self.check_terms(is_a_weapon && dc.is_none() && skill.is_none() && dice.is_none(), play)?;
        let dc = dc.unwrap_or(foe.sheet.dc);
        let target = self.reveal(target, play)?;
        let pairing = Pairing::named_or(stat, skill, self.roster.sheet(who.id)?.attack_pairing())?;
        tell!(play, &who, Action, Plain, "attacks {target}", target);
        let terms = Terms { purpose: "an attack", pairing, dice, dc, foe: Some(&target) };
        let attempt = self.roll(&who, terms, play)?;
        self.conclude(&who, Attempt { stake: Stake::Attack(Blow::at(target.id)), ..attempt }, play)?;
        if self.trip.is_some() { self.shake_foes(play) } else { Ok(()) }
    }

    /// Gives the foe as the players now know it.
    fn reveal(&mut self, foe: &Who, play: &mut Play<'_>) -> Done<Who> {
        let seen = Who { hidden: false, ..foe.clone() };
        if foe.hidden {
            self.roster.get_mut(foe.id)?.hidden = false;
            tell!(play, &seen, Result, Accent, "is revealed");
        }
        Ok(seen)
    }

    /// Deals and takes an outcome's hits, allowing for those that the attack has already caused.
    pub(super) fn exchange(
        &mut self,
        who: &Who,
        blow: &mut Blow,
        outcome: Verdict,
        play: &mut Play<'_>,
    ) -> Done {
        let rung = TABLES.rung(outcome);
        let partial = outcome == Verdict::Partial;
        let taken = self.hits_taken(outcome);
        play.measure("taken", taken);

        if let Ok(target) = self.roster.who(blow.target) {
            self.harm_foe(&target, rung.dealt - blow.dealt.get(), play)?;
        }
        blow.dealt = rung.dealt.into();
        if partial && taken == 0 && self.trip.is_none() {
            tell!(play, who, Result, Warn, "meets a complication, but no wound");
        }
        self.take_hits(who, blow, taken, play)
    }

    /// So many in all, allowing for those that the roll has already caused.
    pub(super) fn take_hits(&mut self, who: &Who, blow: &mut Blow, taken: i32, play: &mut Play<'_>) -> Done {
        self.owe(who, taken - blow.taken.get(), play)?;
        for _ in taken..blow.taken.get() {
            let paid = if blow.unpaid() > 0 { None } else { blow.paid.pop() };
            blow.taken -= 1;
            self.spare(who, paid, play)?;
        }
        blow.taken = taken.into();
        Ok(())
    }

    /// Deals hits to a foe, or takes them back if the number is negative.
    pub(super) fn harm_foe(&mut self, foe: &Who, dealt: i32, play: &mut Play<'_>) -> Done {
        let sheet = self.roster.sheet_mut(foe.id)?;
        let before = sheet.hits_left();
        sheet.harm += dealt;
        let after = sheet.hits_left();
        let hits = || count(dealt.abs(), "hit", "hits");
        match dealt {
            0 => return Ok(()),
            1.. => tell!(play, foe, Result, Good, "takes {hits}", hits = hits()),
            _ if after == 0 => {
                tell!(play, foe, Result, Plain, "is spared {hits}, but stays dead", hits = hits())
            }
            _ => tell!(play, foe, Result, Warn, "gets back {hits}", hits = hits()),
        }
        figures!(play, foe, "{before} → {after}", before, after);
        match (before, after) {
            (1.., 0) => tell!(play, foe, Result(Milestone), Good, "is slain"),
            (0, 1..) => tell!(play, foe, Result(Milestone), Bad, "is not dead after all"),
            _ => {}
        }
        Ok(())
    }
}
