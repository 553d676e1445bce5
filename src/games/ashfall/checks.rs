//! Checks, saves, contests and group checks.

use std::cmp::Ordering;

use itertools::Itertools;

use super::Ashfall;
use super::attributes::{Ability, Save};
use super::commands::{Check, Contest, GroupCheck, Limits, SavingThrow, Situation};
use super::d20::{Cause, D20, Edge, Throw};
use super::features::Scene;
use super::sheet::Person;
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::fight::Status;
use crate::engine::{
    Done, Outcome, Phrase, Play, Roster, Stop, Thrown, Tone, Value, Verdict, Who, phrase, private, refuse,
    rule, tell, value,
};

pub const SUCCESS: Outcome = Outcome::new("success", Tone::Good);
pub const WIN: Outcome = Outcome::new("win", Tone::Good);
const TIE: Outcome = Outcome::new("tie", Tone::Warn);

/// A number, or a rung of the ladder by name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dc(pub i32);

impl Value for Dc {
    fn read(word: &str) -> Result<Self, String> {
        value::rung(word, &TABLES.ladder, 999).map(Self)
    }

    fn show(&self) -> String {
        self.0.to_string()
    }
}

impl Limits {
    /// Dooms a check that is out of reach.
    fn apply(self, roll: &mut D20, person: &Person, dc: i32, play: &mut Play<'_>) {
        let beyond = dc >= TABLES.beyond_mortals && !person.sheet.is_mythic() && !self.allowed;
        if self.impossible {
            roll.doomed = Some("the task is impossible");
        } else if beyond && play.breach(format!("DC {dc} is beyond mortals.")).is_err() {
            // Not a refusal: the roll is made and fails, unless the line is forced.
            roll.doomed = Some("beyond mortals, unless `allowed`");
        }
    }
}

impl Ashfall {
    /// Someone who is fit to make a check.
    fn awake(&self, who: &Who, play: &mut Play<'_>) -> Done<&Person> {
        let person = self.roster.get(who.id)?;
        rule!(
            play,
            person.sheet.status == Status::Up,
            "{who} is {}, and cannot make a check.",
            person.sheet.status
        );
        rule!(play, !person.has("unconscious"), "{who} is Unconscious, and cannot make a check.");
        Ok(person)
    }

    pub(super) fn check(&mut self, check: &Check, play: &mut Play<'_>) -> Done {
        let (who, Dc(dc)) = (&check.name, check.dc);
        let person = self.awake(who, play)?;
        let made = |one: &Person, scene: Scene<'_>| one.check_in(check.ability, check.trained, scene);
        let mut roll =
            self.roll_in(person, check.r#for.as_ref(), &made).declared(check.situation, check.gear);
        check.limits.apply(&mut roll, person, dc, play);
        if let Some(helper) = &check.aid {
            if helper == who {
                refuse!("{who} needs someone else's aid.");
            }
            roll.lean(Edge::Advantage, Cause::Aid(self.awake(helper, play)?.who()));
        }
        self.make_check(who, check.ability, &roll, dc, play)?;
        if check.r#for.is_none() {
            self.suggest_circumstances(self.roster.get(who.id)?, "for", &made, play);
        }
        Ok(())
    }

    pub(super) fn make_check(
        &mut self,
        who: &Who,
        ability: Ability,
        roll: &D20,
        dc: i32,
        play: &mut Play<'_>,
    ) -> Done<Verdict> {
        let mut throw = self.throw(who, &format!("{ability} check"), roll, play)?;
        if throw.against(dc) < Verdict::Success {
            throw = self.second_chance(who, roll, throw, dc, play)?;
        }
        let verdict = roll.doomed.map_or(throw.against(dc), |_| throw.against(dc).min(Verdict::Failure));
        tell!(
            play,
            who,
            Roll,
            verdict.tone(),
            "{ability} {throw} vs DC {dc}: {result}",
            ability,
            throw = throw.in_words(),
            dc,
            result = verdict.to_string().replace('-', " ")
        );
        roll.explain(who, play);
        match (roll.doomed, verdict) {
            (Some(cause), _) => tell!(play, who, Roll, Warn, "cannot succeed: {cause}", cause),
            (None, Verdict::CriticalFailure) => {
                tell!(play, who, Roll, Warn, "natural 1: a complication may follow")
            }
            _ => {}
        }
        play.latest(throw.total(), verdict);
        play.chance(SUCCESS, verdict >= Verdict::Success);
        if verdict >= Verdict::Success {
            self.has_passed(who, None, roll, throw.total() - dc, play)?;
        }
        Ok(verdict)
    }

    pub(super) fn save(&mut self, it: &SavingThrow, play: &mut Play<'_>) -> Done {
        let made = |one: &Person, scene: Scene<'_>| one.save_in(it.save, scene);
        let roll = self.roll_in(self.roster.get(it.name.id)?, it.against.as_ref(), &made);
        let roll = roll.declared(it.situation, it.gear);
        let saved = self.make_save(&it.name, it.save, &roll, it.dc.0, None, play)?;
        play.chance(SUCCESS, saved);
        if it.against.is_none() {
            self.suggest_circumstances(self.roster.get(it.name.id)?, "against", &made, play);
        }
        Ok(())
    }

    /// Naturals mean nothing on a save. The DC of a `caster` is one of their figures.
    pub(super) fn make_save(
        &mut self,
        who: &Who,
        save: Save,
        roll: &D20,
        dc: i32,
        caster: Option<&Who>,
        play: &mut Play<'_>,
    ) -> Done<bool> {
        self.roll_save(who, save, roll, dc, caster, play).map(|(saved, _)| saved)
    }

    pub(super) fn roll_save(
        &mut self,
        who: &Who,
        save: Save,
        roll: &D20,
        dc: i32,
        caster: Option<&Who>,
        play: &mut Play<'_>,
    ) -> Done<(bool, Throw)> {
        let mut throw = self.throw(who, save.title(), roll, play)?;
        if !roll.saves(throw.total(), dc) {
            throw = self.second_chance(who, roll, throw, dc, play)?;
        }
        let verdict = Verdict::of(throw.decided.unwrap_or(roll.saves(throw.total(), dc)));
        tell!(
            play,
            who,
            Roll,
            verdict.tone(),
            "{save} {throw}{vs}: {verdict}",
            save = save.title(),
            throw = throw.in_words(),
            vs = caster.into_iter().fold(phrase!(" vs DC {dc}", dc), |vs, caster| private(caster, vs)),
            verdict
        );
        roll.explain(who, play);
        if let Some(cause) = roll.doomed {
            tell!(play, who, Roll, Warn, "cannot succeed: {cause}", cause);
        }
        play.latest(throw.total(), verdict);
        if verdict == Verdict::Success {
            self.has_passed(who, caster, roll, throw.total() - dc, play)?;
        }
        Ok((verdict == Verdict::Success, throw))
    }

    /// One side's roll in a contest.
    pub(super) fn contend(
        &mut self,
        who: &Who,
        ability: Ability,
        roll: &D20,
        play: &mut Play<'_>,
    ) -> Done<i32> {
        let throw = self.throw(who, &format!("{ability} contest"), roll, play)?;
        tell!(play, who, Roll, Plain, "{ability} {throw}", ability, throw = throw.in_words());
        roll.explain(who, play);
        Ok(throw.total())
    }

    pub(super) fn contest(&mut self, contest: &Contest, play: &mut Play<'_>) -> Done {
        let &Contest { name: ref who, ability, defender: ref rival, against, no_defender, .. } = contest;
        if who == rival {
            refuse!("A contest takes two: name someone besides {who}.");
        }
        let mut own =
            self.awake(who, play)?.check(ability, contest.trained).declared(contest.situation, contest.gear);
        let situation = Situation {
            advantage: contest.their_advantage,
            disadvantage: contest.their_disadvantage,
            bonus: contest.their_bonus,
            penalty: contest.their_penalty,
        };
        let theirs = self
            .awake(rival, play)?
            .check(against, contest.their_trained)
            .declared(situation, contest.their_gear);
        own.charm(self.roster.get(who.id)?, self.roster.get(rival.id)?, ability);
        let total = self.contend(who, ability, &own, play)?;
        let result = total.cmp(&self.contend(rival, against, &theirs, play)?);
        let undecided = result.is_eq() && no_defender;
        match result {
            Ordering::Greater => tell!(play, who, Result, Strong, "wins the contest"),
            Ordering::Less => tell!(play, rival, Result, Strong, "wins the contest"),
            Ordering::Equal if undecided => tell!(play, None, Result, Warn, "A tie: nothing changes"),
            Ordering::Equal => tell!(play, rival, Result, Strong, "holds: a tie goes to the defender"),
        }
        play.latest(total, (!undecided).then_some(Verdict::of(result.is_gt())));
        play.chance(WIN, result.is_gt());
        if no_defender {
            play.chance(TIE, undecided);
        }
        Ok(())
    }

    pub(super) fn group_check(&mut self, check: &GroupCheck, play: &mut Play<'_>) -> Done {
        let usual = self.roster.party().filter(|one| one.sheet.status == Status::Up);
        let group = Roster::named_or(
            &check.name,
            usual,
            "Nobody in the party is standing. Name those who take part.",
        )?;
        // The tally counts them all, named or not.
        play.involving(&group, |play| self.check_together(&group, check, play))
    }

    /// The group passes if at least half of it does.
    fn check_together(&mut self, group: &[Who], check: &GroupCheck, play: &mut Play<'_>) -> Done {
        let &GroupCheck { ability, dc: Dc(dc), situation, limits, .. } = check;
        let mut passed = 0;
        for who in group {
            let person = self.awake(who, play)?;
            let mut roll = person.check(ability, false).declared(situation, None);
            limits.apply(&mut roll, person, dc, play);
            passed += usize::from(self.take_part(who, ability, &roll, dc, play)?);
        }
        let verdict = Verdict::of(passed * 2 >= group.len());
        tell!(
            play,
            None,
            Result,
            verdict.tone(),
            "Group {ability} vs DC {dc}: {passed} of {size}, {verdict}",
            ability,
            dc,
            passed,
            size = group.len(),
            verdict
        );
        play.latest(passed as i64, verdict);
        play.chance(SUCCESS, verdict == Verdict::Success);
        Ok(())
    }

    /// Each die is rolled as a pass or a fail, so that the odds follow two results of it and not twenty.
    fn take_part(
        &mut self,
        who: &Who,
        ability: Ability,
        roll: &D20,
        dc: i32,
        play: &mut Play<'_>,
    ) -> Done<bool> {
        self.roster.sheet_mut(who.id)?.latest = Some(roll.bonus.clone());
        let bonus = roll.bonus.total();
        let needs = (dc - bonus).clamp(2, 20);
        let die = Dice::read(&format!("1d20>={needs}")).map_err(Stop::Nonsense)?;
        let dice = 1 + usize::from(roll.edge().is_some());
        let thrown: Vec<_> =
            (0..dice).map(|_| play.roll(who, &format!("{ability} check"), &die)).try_collect()?;
        let passes = thrown.iter().filter(|die| die.total() > 0).count();
        let enough = if roll.edge() == Some(Edge::Disadvantage) { dice } else { 1 };
        let verdict = Verdict::of(passes >= enough && roll.doomed.is_none());
        tell!(
            play,
            who,
            Roll,
            verdict.tone(),
            "{dice} {bar}: {verdict}",
            dice = thrown.iter().map(Thrown::dice).join(" ").replace('*', ""),
            bar = roll
                .doomed
                .map_or_else(|| phrase!("{bonus:+}, so the die needs {needs}", bonus, needs), Phrase::words),
            verdict
        );
        if roll.edge().is_some() {
            roll.explain(who, play);
        }
        Ok(verdict == Verdict::Success)
    }
}
