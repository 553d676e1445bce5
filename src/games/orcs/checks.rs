//! The higher of two dice: checks, contests, and challenges for rank.

use std::fmt;

use super::Orcs;
use super::orc::{Attribute, Buff, Orc};
use super::tables::TABLES;
use crate::engine::fight::Status;
use crate::engine::text::{capital, counted};
use crate::engine::{
    Args, Bounded, Done, Outcome, Play, Thrown, Tone, Value, Verdict, Who, refuse, rule, tell, value, words,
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
pub struct Rating(i32);

impl Value for Rating {
    fn read(word: &str) -> Result<Self, String> {
        value::rung(word, &TABLES.ladder, 100).map(Self)
    }

    fn show(&self) -> String {
        self.0.to_string()
    }
}

/// One roll of an attribute. It prints as `Brawn d10 [(3) 8]`.
pub struct Throw {
    attribute: Attribute,
    level: i32,
    thrown: Thrown,
}

impl Throw {
    pub fn total(&self) -> i32 {
        self.thrown.total()
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The kept die is the total, so it is not said twice.
        let faces = self.thrown.working().unwrap_or_else(|| format!("[{}]", self.thrown));
        write!(out, "{} d{} {faces}", capital(self.attribute), TABLES.sides(self.level))
    }
}

/// A check that is about to be made.
pub struct Check<'a> {
    pub attribute: Attribute,
    pub rating: i32,
    pub purpose: &'a str,
    /// What the log says of a success, and of a failure.
    pub results: [&'a str; 2],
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
        let level = orc.level(attribute, buff).total();
        Ok(Throw { attribute, level, thrown: play.roll(who, purpose, TABLES.dice(level))? })
    }

    pub(super) fn passes(&self, who: &Who, check: &Check<'_>, play: &mut Play<'_>) -> Done<bool> {
        let throw = self.throw(who, check.attribute, check.purpose, play)?;
        Ok(self.judge(who, &throw, check, play))
    }

    /// A check that is all that its command rolls, so the odds are its own.
    pub(super) fn attempt(&self, who: &Who, check: &Check<'_>, play: &mut Play<'_>) -> Done<bool> {
        self.passes(who, check, play).inspect(|passed| play.chance(SUCCESS, *passed))
    }

    fn judge(&self, who: &Who, throw: &Throw, check: &Check<'_>, play: &mut Play<'_>) -> bool {
        let Check { rating, results: [success, failure], .. } = *check;
        let passed = self.beats(throw.total(), rating);
        let (verdict, result) = (Verdict::of(passed), if passed { success } else { failure });
        play.latest(throw.total(), verdict);
        play.tell(who, verdict.tone(), format_args!("{throw} vs {rating}: {result}"));
        if !self.is_within_reach(throw.level, rating) {
            tell!(play, who, Warn, "cannot beat {rating} on a d{}", TABLES.sides(throw.level));
        }
        passed
    }

    pub(super) fn check(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (who, attribute) = (args.who("name", &self.roster)?, args.need("attribute")?);
        let (Rating(rating), buff) = (args.need("rating")?, args.get::<Buff>("buff")?.unwrap_or_default());
        let check =
            Check { attribute, rating, purpose: &capital(attribute), results: ["success", "failure"] };
        let throw = self.throw_buffed(&who, attribute, buff.get(), check.purpose, play)?;
        let passed = self.judge(&who, &throw, &check, play);
        play.chance(SUCCESS, passed);
        Ok(())
    }

    pub(super) fn buff(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (attribute, levels) = (args.need("attribute")?, args.need::<Buff>("levels")?);
        for who in args.everyone("name", &self.roster)? {
            let orc = self.roster.sheet_mut(who.id)?;
            orc.check_has(&who, attribute)?;
            orc.buffs.insert(attribute, levels);
            let level = orc.level(attribute, 0);
            tell!(play, &who, Plain, "now rolls {} on d{}", capital(attribute), TABLES.sides(level.total()));
            play.figures(&who, format_args!("{level}"));
        }
        Ok(())
    }

    /// Whether the first side wins. As in melee, the second holds on a tie.
    fn outdoes(&self, sides: [(&Who, Attribute); 2], play: &mut Play<'_>) -> Done<bool> {
        let [(first, attack), (second, defence)] = sides;
        if first == second {
            refuse!("{first} is on both sides. Name someone else.");
        }
        let ours = self.throw(first, attack, "a contest", play)?;
        tell!(play, first, Plain, "{ours}");
        let theirs = self.throw(second, defence, "a contest", play)?;
        tell!(play, second, Plain, "{theirs}");
        let won = ours.total() > theirs.total();
        match (ours.total(), theirs.total()) {
            (ours, theirs) if won => tell!(play, first, Good, "wins, {ours} to {theirs}"),
            (ours, theirs) if ours == theirs => tell!(play, second, Warn, "holds on a tie at {ours}"),
            (ours, theirs) => tell!(play, second, Warn, "wins, {theirs} to {ours}"),
        }
        play.latest(ours.total(), Verdict::of(won));
        play.chance(WIN, won);
        Ok(won)
    }

    pub(super) fn contest(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (first, second) = (args.who("name", &self.roster)?, args.who("rival", &self.roster)?);
        let attribute = args.need("attribute")?;
        let against = args.get("against")?.unwrap_or(attribute);
        self.outdoes([(&first, attribute), (&second, against)], play).map(drop)
    }

    pub(super) fn challenge(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (challenger, holder) = (args.who("name", &self.roster)?, args.who("holder", &self.roster)?);
        let (attribute, held) = (args.need("attribute")?, self.roster.sheet(holder.id)?);
        let Some(rank) = held.rank.clone() else {
            refuse!("{holder} holds no rank to win. `set NAME rank TITLE` gives one.");
        };
        let left = counted(held.grace, "more day", "more days");
        rule!(play, held.grace.get() == 0, "{holder} has a winner's grace for {left}. `wait` passes days.");
        for who in [&challenger, &holder] {
            let status = self.roster.get(who.id)?.status();
            rule!(play, status == Status::Up, "{who} is {status}, and cannot compete.");
        }
        let won = self.outdoes([(&challenger, attribute), (&holder, attribute)], play)?;
        if won {
            let old = self.roster.sheet_mut(challenger.id)?.rank.replace(rank.clone());
            let loser = self.roster.sheet_mut(holder.id)?;
            (loser.rank, loser.grace) = (old, 0.into());
        }
        let (winner, days) = (if won { &challenger } else { &holder }, TABLES.grace_days);
        self.roster.sheet_mut(winner.id)?.grace = days.into();
        tell!(
            play,
            winner,
            Accent,
            "{} {rank}, with {days} days' grace",
            if won { "is now" } else { "stays" }
        );
        Ok(())
    }

    pub(super) fn pass_days(&mut self, days: Days, play: &mut Play<'_>) -> Done {
        self.day += days.get();
        tell!(play, None, Accent, "Day {}", self.day);
        let graced = self.roster.iter().filter(|one| one.sheet.grace.get() > 0).map(|one| one.who());
        for who in graced.collect::<Vec<_>>() {
            let grace = &mut self.roster.sheet_mut(who.id)?.grace;
            *grace -= days.get();
            if grace.get() == 0 {
                tell!(play, &who, Warn, "can be challenged again");
            }
        }
        self.new_scene()
    }
}
