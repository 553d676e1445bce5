//! Checks, saves, contests and group checks.

use std::cmp::Ordering;

use itertools::Itertools;

use super::Ashfall;
use super::attributes::{Ability, Save};
use super::d20::{D20, Edge};
use super::sheet::Person;
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::fight::Status;
use crate::engine::text::capital;
use crate::engine::{Args, Done, Outcome, Play, Stop, Tone, Value, Verdict, Who, refuse, rule, tell, value};

pub const SUCCESS: Outcome = Outcome::new("success", Tone::Good);
const WIN: Outcome = Outcome::new("win", Tone::Good);
const TIE: Outcome = Outcome::new("tie", Tone::Warn);

/// A number, or a rung of the ladder by name.
#[derive(Clone, Copy)]
pub struct Dc(pub i32);

impl Value for Dc {
    fn read(word: &str) -> Result<Self, String> {
        value::rung(word, &TABLES.ladder, 999).map(Self)
    }

    fn show(&self) -> String {
        self.0.to_string()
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

    /// The check that a line declares, which the GM may have put out of reach.
    fn declared_check(&self, who: &Who, dc: i32, args: &Args, play: &mut Play<'_>) -> Done<D20> {
        let person = self.awake(who, play)?;
        let mut roll = person.check(args.need("ability")?, args.has("trained")).declared(args)?;
        let beyond = dc >= TABLES.beyond_mortals && !person.sheet.is_mythic() && !args.has("allowed");
        if args.has("impossible") {
            roll.doomed = Some("the task is impossible");
        } else if beyond && play.breach(format!("DC {dc} is beyond mortals.")).is_err() {
            // Not a refusal: the roll is made and fails, unless the line is forced.
            roll.doomed = Some("beyond mortals, unless `allowed`");
        }
        Ok(roll)
    }

    pub(super) fn check(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (who, Dc(dc)) = (args.who("name", &self.roster)?, args.need("dc")?);
        let mut roll = self.declared_check(&who, dc, args, play)?;
        if args.has("aid") {
            let helper = args.who("aid", &self.roster)?;
            if helper == who {
                refuse!("{who} needs someone else's aid.");
            }
            roll.lean(Edge::Advantage, format!("{}'s aid", self.awake(&helper, play)?.name));
        }
        self.make_check(&who, args.need("ability")?, &roll, dc, play).map(drop)
    }

    pub(super) fn make_check(
        &mut self,
        who: &Who,
        ability: Ability,
        roll: &D20,
        dc: i32,
        play: &mut Play<'_>,
    ) -> Done<Verdict> {
        let fall = self.throw(who, &format!("{ability} check"), roll, play)?;
        let verdict = roll.doomed.map_or(fall.against(dc), |_| fall.against(dc).min(Verdict::Failure));
        let said = verdict.to_string().replace('-', " ");
        play.tell(who, verdict.tone(), format_args!("{ability} {fall} vs DC {dc}: {said}"));
        roll.explain(who, play);
        match (roll.doomed, verdict) {
            (Some(cause), _) => tell!(play, who, Warn, "cannot succeed: {cause}"),
            (None, Verdict::CriticalFailure) => {
                tell!(play, who, Warn, "natural 1: a complication may follow")
            }
            _ => {}
        }
        play.latest(fall.total(), verdict);
        play.chance(SUCCESS, verdict >= Verdict::Success);
        Ok(verdict)
    }

    pub(super) fn save(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (who, save, Dc(dc)) = (args.who("name", &self.roster)?, args.need("save")?, args.need("dc")?);
        let roll = self.roster.get(who.id)?.save(save).declared(args)?;
        let saved = self.make_save(&who, save, &roll, dc, play)?;
        play.chance(SUCCESS, saved);
        Ok(())
    }

    /// Naturals mean nothing on a save.
    pub(super) fn make_save(
        &mut self,
        who: &Who,
        save: Save,
        roll: &D20,
        dc: i32,
        play: &mut Play<'_>,
    ) -> Done<bool> {
        let title = format!("{} save", capital(save));
        let fall = self.throw(who, &title, roll, play)?;
        let verdict = Verdict::of(fall.total() >= dc && roll.doomed.is_none());
        play.tell(who, verdict.tone(), format_args!("{title} {fall} vs DC {dc}: {verdict}"));
        roll.explain(who, play);
        if let Some(cause) = roll.doomed {
            tell!(play, who, Warn, "cannot succeed: {cause}");
        }
        play.latest(fall.total(), verdict);
        Ok(verdict == Verdict::Success)
    }

    pub(super) fn contest(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (who, rival) = (args.who("name", &self.roster)?, args.who("defender", &self.roster)?);
        if who == rival {
            refuse!("A contest takes two: name someone besides {who}.");
        }
        let (ability, against): (Ability, Ability) = (args.need("ability")?, args.need("against")?);
        let own = self.awake(&who, play)?.check(ability, args.has("trained")).declared(args)?;
        let theirs = self.awake(&rival, play)?.check(against, false);
        let mut total_of = |who: &Who, ability: Ability, roll: &D20| {
            let fall = self.throw(who, &format!("{ability} contest"), roll, play)?;
            tell!(play, who, Plain, "{ability} {fall}");
            roll.explain(who, play);
            Done::Ok(fall.total())
        };
        let total = total_of(&who, ability, &own)?;
        let result = total.cmp(&total_of(&rival, against, &theirs)?);
        let undecided = result.is_eq() && args.has("no-defender");
        match result {
            Ordering::Greater => tell!(play, &who, Strong, "wins the contest"),
            Ordering::Less => tell!(play, &rival, Strong, "wins the contest"),
            Ordering::Equal if undecided => tell!(play, None, Warn, "A tie: nothing changes"),
            Ordering::Equal => tell!(play, &rival, Strong, "holds: a tie goes to the defender"),
        }
        play.latest(total, (!undecided).then_some(Verdict::of(result.is_gt())));
        play.chance(WIN, result.is_gt());
        if args.has("no-defender") {
            play.chance(TIE, undecided);
        }
        Ok(())
    }

    /// The group passes if at least half of it does.
    pub(super) fn group_check(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (ability, Dc(dc)): (Ability, _) = (args.need("ability")?, args.need("dc")?);
        let usual = self.roster.party().filter(|one| one.sheet.status == Status::Up);
        let group = args.everyone_or(
            "name",
            &self.roster,
            usual,
            "Nobody in the party is standing. Name those who take part.",
        )?;
        let mut passed = 0;
        for who in &group {
            let roll = self.declared_check(who, dc, args, play)?;
            passed += usize::from(self.take_part(who, ability, &roll, dc, play)?);
        }
        let verdict = Verdict::of(passed * 2 >= group.len());
        let size = group.len();
        play.tell(
            None,
            verdict.tone(),
            format_args!("Group {ability} vs DC {dc}: {passed} of {size}, {verdict}"),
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
        let bonus = roll.bonus.sum().total();
        let needs = (dc - bonus).clamp(2, 20);
        let die = Dice::read(&format!("1d20>={needs}")).map_err(Stop::Nonsense)?;
        let dice = 1 + usize::from(roll.edge().is_some());
        let thrown: Vec<_> =
            (0..dice).map(|_| play.roll(who, &format!("{ability} check"), &die)).try_collect()?;
        let passes = thrown.iter().filter(|die| die.total() > 0).count();
        let enough = if roll.edge() == Some(Edge::Disadvantage) { dice } else { 1 };
        let verdict = Verdict::of(passes >= enough && roll.doomed.is_none());
        let shown = thrown.iter().map(crate::engine::Thrown::dice).join(" ").replace('*', "");
        let bar = roll.doomed.map_or_else(|| format!("{bonus:+}, so the die needs {needs}"), str::to_owned);
        play.tell(who, verdict.tone(), format_args!("{shown} {bar}: {verdict}"));
        if roll.edge().is_some() {
            roll.explain(who, play);
        }
        Ok(verdict == Verdict::Success)
    }
}
