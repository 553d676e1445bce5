//! Luck is a loan: a player raises a roll once a play session, and the GM lowers a later one.

use itertools::Itertools;
use strum::VariantArray;

use super::Embers;
use super::check::{Attempt, Stake, label};
use super::commands::{Collect, UseLuck};
use super::scrapper::{Sheet, is_alive};
use crate::engine::text::{counted, either};
use crate::engine::{Bounded, Character, Done, Id, Play, Verdict, Who, count, refuse, rule, tell, words};

pub type Session = Bounded<1, 99_999>;
/// Steps on the ladder of five outcomes.
pub type Steps = Bounded<1, 4>;
pub type Debt = Bounded<0, 99>;

words! {
    pub enum Luck {
        Ready,
        Spent,
    }
}

pub fn steps_between(from: Verdict, to: Verdict) -> i32 {
    to as i32 - from as i32
}

pub fn lowered(outcome: Verdict, steps: Steps) -> Verdict {
    Verdict::VARIANTS[(outcome as usize).saturating_sub(steps.count() as usize)]
}

pub fn steps(count: impl std::fmt::Display) -> String {
    counted(count, "step", "steps")
}

impl Embers {
    /// Luck and debt are the player's, so they are shared by all the characters that one plays.
    fn played_with<'g>(&'g self, one: &'g Character<Sheet>) -> impl Iterator<Item = &'g Character<Sheet>> {
        let same_player = |other: &Character<Sheet>| {
            one.player.as_ref().zip(other.player.as_ref()).is_some_and(|(a, b)| a.is(b.as_str()))
        };
        self.roster.iter().filter(move |other| other.id == one.id || same_player(other))
    }

    fn for_player(&mut self, id: Id, change: impl Fn(&mut Sheet)) -> Done {
        let all = self.played_with(self.roster.get(id)?).map(|one| one.id).collect_vec();
        all.into_iter().try_for_each(|id| self.roster.sheet_mut(id).map(&change))
    }

    pub(super) fn luck_of(&self, one: &Character<Sheet>) -> Luck {
        let spent = self.played_with(one).any(|one| one.sheet.luck_spent_in == Some(self.session));
        if spent { Luck::Spent } else { Luck::Ready }
    }

    /// Each debt, with the character on whose sheet it stands.
    pub(super) fn debts_of(&self, one: &Character<Sheet>) -> Vec<(Id, Steps)> {
        self.played_with(one).flat_map(|one| one.sheet.debts.iter().map(|debt| (one.id, *debt))).collect()
    }

    pub(super) fn debt_of(&self, one: &Character<Sheet>) -> i32 {
        self.debts_of(one).iter().map(|(_, debt)| debt.get()).sum()
    }

    /// Their latest roll, if it can still be altered.
    fn open_roll(one: &Character<Sheet>) -> Option<Verdict> {
        one.sheet.latest.0.as_ref().filter(|attempt| !attempt.altered).map(|attempt| attempt.outcome)
    }

    pub(super) fn can_use_luck(&self, one: &Character<Sheet>) -> bool {
        Self::open_roll(one).is_some_and(|outcome| outcome < Verdict::CriticalSuccess)
            && self.luck_of(one) == Luck::Ready
    }

    pub(super) fn can_collect(&self, one: &Character<Sheet>) -> bool {
        Self::open_roll(one).is_some_and(|outcome| outcome > Verdict::CriticalFailure)
            && self.debt_of(one) > 0
    }

    fn alterable(&self, who: &Who, play: &mut Play<'_>) -> Done<Attempt> {
        let Some(attempt) = self.roster.sheet(who.id)?.latest.0.clone() else {
            refuse!("{who} has not rolled yet. A roll is altered after it is seen.");
        };
        rule!(play, !attempt.altered, "{who}'s latest roll has been altered once. Wait for their next.");
        Ok(Attempt { altered: true, ..attempt })
    }

    pub(super) fn use_luck(&mut self, luck: &UseLuck, play: &mut Play<'_>) -> Done {
        let UseLuck { name: ref who, outcome } = *luck;
        let ready = self.luck_of(self.roster.get(who.id)?) == Luck::Ready;
        rule!(play, ready || self.trip.is_none(), "{who}'s luck is spent, until some place gives it back.");
        rule!(
            play,
            ready || self.trip.is_some(),
            "{who}'s luck is spent for this play session. `session start` begins the next."
        );
        let attempt = self.alterable(who, play)?;
        let (was, climbed) = (label(attempt.outcome), steps_between(attempt.outcome, outcome));
        if climbed <= 0 {
            refuse!("Luck only raises a roll, and {who}'s latest is a {was} already.");
        }
        let sheet = self.roster.sheet_mut(who.id)?;
        sheet.luck_spent_in = Some(self.session);
        sheet.debts.push(climbed.into());
        tell!(play, who, Result, Accent, "luck: {was} → {now}", was, now = label(outcome));
        tell!(play, who, Result, Warn, "owes the GM {debt}", debt = count(climbed, "step", "steps"));
        self.follow(who, Attempt { outcome, ..attempt }, play)
    }

    /// One debt is paid in full, even if the ladder ends first.
    pub(super) fn collect(&mut self, collect: &Collect, play: &mut Play<'_>) -> Done {
        let Collect { name: ref who, debt: wanted } = *collect;
        let debts = self.debts_of(self.roster.get(who.id)?);
        let Some(&(debtor, debt)) =
            debts.iter().find(|(_, debt)| wanted.is_none_or(|wanted| wanted == *debt))
        else {
            match either(debts.iter().map(|(_, debt)| debt).unique()) {
                owed if owed.is_empty() => refuse!("{who} owes nothing. A debt comes of using `luck`."),
                owed => refuse!("A debt is collected whole, so for {who} it must be {owed}."),
            }
        };
        let attempt = self.alterable(who, play)?;
        let outcome = lowered(attempt.outcome, debt);
        rule!(
            play,
            outcome != attempt.outcome,
            "{who}'s latest roll can go no lower. Wait for a better one."
        );
        let debts = &mut self.roster.sheet_mut(debtor)?.debts;
        if let Some(index) = debts.iter().position(|held| *held == debt) {
            debts.remove(index);
        }
        tell!(play, who, Result, Accent, "pays a debt of {debt}", debt = count(debt.get(), "step", "steps"));
        let (was, now) = (label(attempt.outcome), label(outcome));
        tell!(play, who, Result, outcome.tone(), "{was} → {now}", was, now);
        self.follow(who, Attempt { outcome, ..attempt }, play)
    }

    /// The debt, if any, that would turn this outcome into a failure.
    pub(super) fn debt_that_spoils(&self, one: &Character<Sheet>, outcome: Verdict) -> Option<Steps> {
        let mut debts = self.played_with(one).flat_map(|one| one.sheet.debts.iter().copied());
        debts.find(|debt| outcome >= Verdict::Partial && lowered(outcome, *debt) < Verdict::Partial)
    }

    /// Whether any miss of theirs would be a bad one.
    pub(super) fn is_pressed(&self, one: &Character<Sheet>) -> bool {
        self.is_cornered() || one.sheet.spare_hits() <= 1
    }

    /// As the GM: spoils a place's roll, an escape, a killing blow, or any blow of someone hard pressed.
    pub(super) fn collect_if_it_hurts(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(who.id)?;
        let hurts = |attempt: &Attempt| match &attempt.stake {
            Stake::Check => self.trip.is_some(),
            Stake::Flight(_) => true,
            Stake::Attack(blow) => {
                self.is_pressed(one) || self.roster.get(blow.target).is_ok_and(|foe| !is_alive(foe))
            }
            Stake::Scrap(_) => false,
        };
        let latest = one.sheet.latest.0.as_ref();
        match latest.and_then(|it| self.debt_that_spoils(one, it.outcome).filter(|_| hurts(it))) {
            None => Ok(()),
            debt => self.collect(&Collect { name: who.clone(), debt }, play),
        }
    }

    pub(super) fn remind_of_debt(&self, who: &Who, outcome: Verdict, play: &mut Play<'_>) -> Done {
        let debts = self.debts_of(self.roster.get(who.id)?);
        if let Some((_, debt)) = debts.first().filter(|_| outcome >= Verdict::Success) {
            let result = label(lowered(outcome, *debt));
            play.secretly(|play| {
                tell!(play, who, Bookkeeping, Accent, "owes {debt}: collect for a {result}?", debt, result)
            });
        }
        Ok(())
    }

    pub(super) fn renew_luck(&mut self, play: &mut Play<'_>) {
        // A run is one session of luck, however many sittings it takes.
        if self.trip.is_some() {
            return;
        }
        let before = std::mem::replace(&mut self.session, play.common.session);
        if before != self.session && self.roster.iter().any(|one| one.sheet.luck_spent_in == Some(before)) {
            tell!(play, None, Bookkeeping, Good, "Everyone's luck is ready again");
        }
    }

    pub(super) fn set_luck(&mut self, id: Id, luck: Luck) -> Done {
        let spent_in = (luck == Luck::Spent).then_some(self.session);
        self.for_player(id, |sheet| sheet.luck_spent_in = spent_in)
    }

    /// The steps are owed in as few debts as the ladder allows.
    pub(super) fn set_debt(&mut self, id: Id, debt: Debt) -> Done {
        self.for_player(id, |sheet| sheet.debts.clear())?;
        let remaining = (1..=debt.get()).rev().step_by(Steps::MAX.count() as usize);
        self.roster.sheet_mut(id)?.debts = remaining.map(Steps::new).collect();
        Ok(())
    }
}
