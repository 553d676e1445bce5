//! The higher of two dice: checks, contests, and challenges for rank.

use std::fmt::Display;

use super::Orcs;
use super::commands::{Challenge, Check, Contest, GiveBuff};
use super::orc::{Attribute, Orc};
use super::tables::TABLES;
use super::wounds::HOURS_A_DAY;
use crate::engine::fight::Status;
use crate::engine::text::{capital, counted};
use crate::engine::{
    Bounded, Done, Outcome, Phrase, Play, Sum, Thrown, Tone, Value, Verdict, Who, figures, phrase, private,
    refuse, rule, tell, value, words,
};

const SUCCESS: Outcome = Outcome::new("success", Tone::Good);
const WIN: Outcome = Outcome::new("win", Tone::Good);

pub type Days = Bounded<1, 999>;

words! {
    /// What comes of a roll that equals a challenge rating.
    #[derive(Default)]
    pub enum Ties {
        #[default]
        Fail,
        Succeed,
    }
}

/// A challenge rating, typed as a number or as a word of the ladder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating(i32);

impl Value for Rating {
    fn read(word: &str) -> Result<Self, String> {
        value::rung(word, &TABLES.ladder, 100).map(Self)
    }

    fn show(&self) -> String {
        self.0.to_string()
    }
}

/// One roll of an attribute.
pub struct Throw {
    attribute: Attribute,
    level: i32,
    thrown: Thrown,
}

impl Throw {
    pub fn total(&self) -> i32 {
        self.thrown.total()
    }

    /// `Brawn d10 [(3) 8]`. The kept die is the total, so it is not said twice.
    pub fn in_words(&self) -> Phrase {
        let (attribute, sides, total) = (capital(self.attribute), TABLES.sides(self.level), self.total());
        let (faces, kept) = (self.thrown.working().unwrap_or_default(), total.to_string());
        let around = if faces.starts_with("[(") { faces.rsplit_once(&kept) } else { faces.split_once(&kept) };
        let (left, right) = around.unwrap_or(("[", "]"));
        phrase!("{attribute} d{sides} {left}{total}{right}", attribute, sides, left, total, right)
    }
}

/// A check that is about to be made.
pub struct Attempt<'a> {
    pub attribute: Attribute,
    pub rating: i32,
    /// Whose defence the rating is.
    pub defender: Option<&'a Who>,
    pub purpose: &'a str,
    /// What the log says of a success, and of a failure.
    pub results: [&'a dyn Display; 2],
}

impl<'a> Attempt<'a> {
    pub fn new(attribute: Attribute, rating: i32, purpose: &'a str, results: [&'a dyn Display; 2]) -> Self {
        Self { attribute, rating, defender: None, purpose, results }
    }
}

/// " vs 6", which the players do not read of a foe's defence.
pub fn versus(rating: i32, defender: Option<&Who>) -> Phrase {
    defender.into_iter().fold(phrase!(" vs {rating}", rating), |versus, who| private(who, versus))
}

impl Orc {
    pub fn check_has(&self, who: &Who, attribute: Attribute) -> Done {
        match self.base(attribute) {
            Some(_) => Ok(()),
            None => refuse!("{who} has no Arcane: of the orcs, only the Ondon do. `set` can give it."),
        }
    }
}

impl Orcs {
    pub(super) fn beats(&self, roll: i32, rating: i32) -> bool {
        roll > rating || roll == rating && self.ties == Ties::Succeed
    }

    pub(super) fn is_within_reach(&self, level: i32, rating: i32) -> bool {
        self.beats(TABLES.sides(level), rating)
    }

    pub(super) fn throw(
        &self,
        who: &Who,
        attribute: Attribute,
        purpose: &str,
        play: &mut Play<'_>,
    ) -> Done<Throw> {
        self.throw_buffed(who, attribute, 0, purpose, play)
    }

    fn throw_buffed(
        &self,
        who: &Who,
        attribute: Attribute,
        buff: i32,
        purpose: &str,
        play: &mut Play<'_>,
    ) -> Done<Throw> {
        let orc = self.roster.sheet(who.id)?;
        orc.check_has(who, attribute)?;
        let level = orc.level(self, attribute, buff);
        Ok(Throw { attribute, level, thrown: play.roll(who, purpose, TABLES.dice(level))? })
    }

    pub(super) fn passes(&self, who: &Who, attempt: &Attempt<'_>, play: &mut Play<'_>) -> Done<bool> {
        let throw = self.throw(who, attempt.attribute, attempt.purpose, play)?;
        Ok(self.judge(who, &throw, attempt, play))
    }

    /// A check that is all that its command rolls, so the odds are its own.
    pub(super) fn succeeds(&self, who: &Who, attempt: &Attempt<'_>, play: &mut Play<'_>) -> Done<bool> {
        self.passes(who, attempt, play).inspect(|passed| play.chance(SUCCESS, *passed))
    }

    fn judge(&self, who: &Who, throw: &Throw, attempt: &Attempt<'_>, play: &mut Play<'_>) -> bool {
        let Attempt { rating, defender, results: [success, failure], .. } = *attempt;
        let passed = self.beats(throw.total(), rating);
        let (verdict, result) = (Verdict::of(passed), if passed { success } else { failure });
        play.latest(throw.total(), verdict);
        tell!(
            play,
            who,
            Roll,
            verdict.tone(),
            "{throw}{vs}: {result}",
            throw = throw.in_words(),
            vs = versus(rating, defender),
            result
        );
        if play.is_logging() && !self.is_within_reach(throw.level, rating) {
            let sides = TABLES.sides(throw.level);
            play.secretly_if(defender.is_some_and(|defender| defender.npc), |play| {
                tell!(play, who, Bookkeeping, Warn, "cannot beat {rating} on a d{sides}", rating, sides);
            });
        }
        passed
    }

    pub(super) fn check(&mut self, check: &Check, play: &mut Play<'_>) -> Done {
        let Check { name: ref who, attribute, rating: Rating(rating), buff } = *check;
        let purpose = &capital(attribute);
        let throw = self.throw_buffed(who, attribute, buff.unwrap_or_default().get(), purpose, play)?;
        let attempt = Attempt::new(attribute, rating, purpose, [&"success", &"failure"]);
        let passed = self.judge(who, &throw, &attempt, play);
        play.chance(SUCCESS, passed);
        Ok(())
    }

    pub(super) fn buff(&mut self, buff: &GiveBuff, play: &mut Play<'_>) -> Done {
        for who in &buff.name {
            let orc = self.roster.sheet_mut(who.id)?;
            orc.check_has(who, buff.attribute)?;
            orc.buffs.insert(buff.attribute, buff.levels);
            let level: Sum = self.roster.sheet(who.id)?.level_sum(self, buff.attribute, 0);
            let (attribute, sides) = (capital(buff.attribute), TABLES.sides(level.total()));
            tell!(play, who, Result, Plain, "now rolls {attribute} on d{sides}", attribute, sides);
            figures!(play, who, "{level}", level);
        }
        Ok(())
    }

    /// Whether the first wins. As in melee, the second holds on a tie.
    fn outdoes(&self, rivals: [(&Who, Attribute); 2], play: &mut Play<'_>) -> Done<bool> {
        let [(first, attack), (second, defence)] = rivals;
        if first == second {
            refuse!("{first} is on both sides. Name someone else.");
        }
        let mut roll = |who, attribute| {
            let throw = self.throw(who, attribute, "a contest", play)?;
            tell!(play, who, Roll, Plain, "{throw}", throw = throw.in_words());
            Done::Ok(throw.total())
        };
        let (ours, theirs) = (roll(first, attack)?, roll(second, defence)?);
        let (won, total, against) = (ours > theirs, ours.max(theirs), ours.min(theirs));
        match won {
            true => tell!(play, first, Result, Good, "wins, {total} to {against}", total, against),
            false if ours == theirs => tell!(play, second, Result, Warn, "holds on a tie at {total}", total),
            false => tell!(play, second, Result, Warn, "wins, {total} to {against}", total, against),
        }
        play.latest(ours, Verdict::of(won));
        play.chance(WIN, won);
        Ok(won)
    }

    pub(super) fn contest(&mut self, contest: &Contest, play: &mut Play<'_>) -> Done {
        let Contest { ref name, attribute, ref rival, against } = *contest;
        self.outdoes([(name, attribute), (rival, against.unwrap_or(attribute))], play).map(drop)
    }

    pub(super) fn challenge(&mut self, challenge: &Challenge, play: &mut Play<'_>) -> Done {
        let Challenge { name: ref challenger, ref holder, attribute } = *challenge;
        let held = self.roster.sheet(holder.id)?;
        let Some(rank) = held.rank.clone() else {
            refuse!("{holder} holds no rank to win. `set NAME rank TITLE` gives one.");
        };
        let left = counted(held.grace, "more day", "more days");
        rule!(play, held.grace.get() == 0, "{holder} has a winner's grace for {left}. `wait` passes days.");
        for who in [challenger, holder] {
            let status = self.roster.get(who.id)?.status();
            rule!(play, status == Status::Up, "{who} is {status}, and cannot compete.");
        }
        let won = self.outdoes([(challenger, attribute), (holder, attribute)], play)?;
        if won {
            let old = self.roster.sheet_mut(challenger.id)?.rank.replace(rank.clone());
            let loser = self.roster.sheet_mut(holder.id)?;
            (loser.rank, loser.grace) = (old, 0.into());
        }
        let (winner, days) = (if won { challenger } else { holder }, TABLES.grace_days);
        self.roster.sheet_mut(winner.id)?.grace = days.into();
        match won {
            true => tell!(
                play,
                winner,
                Result(Milestone),
                Accent,
                "is now {rank}, with {days} days' grace",
                rank,
                days
            ),
            false => tell!(play, winner, Result, Accent, "stays {rank}, with {days} days' grace", rank, days),
        }
        Ok(())
    }

    pub(super) fn pass_days(&mut self, days: Days, play: &mut Play<'_>) -> Done {
        self.bleed_unattended(play)?;
        self.day += days.get();
        tell!(play, None, Result(Chapter), Accent, "Day {day}", day = self.day);
        let graced = self.roster.iter().filter(|one| one.sheet.grace.get() > 0).map(|one| one.who());
        for who in graced.collect::<Vec<_>>() {
            let grace = &mut self.roster.sheet_mut(who.id)?.grace;
            *grace -= days.get();
            if grace.get() == 0 {
                tell!(play, &who, Bookkeeping, Warn, "can be challenged again");
            }
        }
        self.sleep_it_off(days.get() * HOURS_A_DAY, play)?;
        self.allow_new_tries()
    }
}
