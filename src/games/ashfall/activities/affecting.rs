//! The results that fall on people.

use super::job::{HAZARD, Job};
use super::labour::ADVENTURE;
use super::results::roll_row;
use super::stores::CREDITS;
use super::strain::Radiation;
use crate::engine::fight;
use crate::engine::{Done, Name, Play, Sought, Value, Who, refuse, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Ability, Rank, Scope, Skill};
use crate::games::ashfall::book::activities::{TRAVEL, Yield};
use crate::games::ashfall::book::effect::{Effect, Lasts, Stat, Step, Test};
use crate::games::ashfall::commands::Equip;
use crate::games::ashfall::harm::Blow;

impl Job {
    fn skill(&self) -> Done<Skill> {
        match self.subject.as_ref().map(|it| Skill::read(it.as_str())) {
            Some(Ok(skill)) => Ok(skill),
            _ => refuse!("Say which skill, with on=."),
        }
    }
}

fn next_check(tests: Vec<Test>, bonus: i32) -> [Step; 1] {
    let bonus = vec![Effect::Bonus(Stat::Scope(Scope::Checks), bonus.into())];
    [Step::Next(Lasts::Cleared, vec![Effect::If(tests, bonus)])]
}

impl Ashfall {
    /// Once someone is down, a hazard does no more to them.
    pub(super) fn affect(&mut self, job: &Job, result: &Yield, play: &mut Play<'_>) -> Done {
        let mut targets = match result {
            Yield::Train | Yield::Again(_) | Yield::Insight(_) | Yield::Twilight => vec![job.who.clone()],
            _ if job.is(HAZARD) => self.standing(&job.targets),
            _ => job.targets.clone(),
        };
        if matches!(result, Yield::Shot(..)) {
            targets.truncate(1);
        }
        targets.iter().try_for_each(|who| self.affect_one(job, result, who, play))
    }

    fn affect_one(&mut self, job: &Job, result: &Yield, who: &Who, play: &mut Play<'_>) -> Done {
        let (plain, for_an_adventure) = ((&job.title, None), (&job.title, Some(Name::ours(ADVENTURE))));
        match result {
            Yield::Do(steps) => self.befall(who, plain, steps, play),
            Yield::Half(formula, kind) => {
                let amount = self.roll_for(&job.of_one(who), job.title.as_str(), formula, play)?;
                let blow = Blow { amount, kind: Some(*kind), critical: false }.halved_if(true, who, play);
                self.wound(who, blow, play).map(drop)
            }
            Yield::Heal(formula) => {
                let amount = self.roll_for(job, "healing", formula, play)?;
                self.restore(who, amount.max(0), None, play).map(drop)
            }
            Yield::Cure(usual) => match &job.subject {
                Some(condition) => fight::clear(self, who, condition.as_str(), play),
                None => self.befall(who, plain, &[Step::Cure(1, usual.clone())], play),
            },
            Yield::Shot(bonus, steps) => {
                let face = roll_row("the shot", 20, play)? as i32 + 1;
                let hits = face == 20 || face > 1 && face + bonus >= self.roster.get(who.id)?.dv();
                let (bonus, result) = (*bonus, if hits { "hit" } else { "miss" });
                tell!(
                    play,
                    who,
                    Roll,
                    Warn,
                    "is shot at: [{face}] {bonus:+}, a {result}",
                    face,
                    bonus,
                    result
                );
                self.befall(who, plain, if hits { steps } else { &[] }, play)
            }
            Yield::Adventure(once, effects) => {
                let lasting = if *once { Step::Next } else { Step::Give };
                self.befall(who, for_an_adventure, &[lasting(Lasts::Cleared, effects.clone())], play)
            }
            Yield::Prepare => {
                let skill = Stat::Scope(Scope::Ability(Ability::Skill(job.skill()?)));
                let bonus = vec![Effect::Bonus(skill, job.amount.into())];
                let bonus = vec![Effect::If(vec![Test::For(Name::ours("as-prepared"))], bonus)];
                self.befall(who, for_an_adventure, &[Step::Next(Lasts::Cleared, bonus)], play)
            }
            Yield::Again(bonus) => {
                let name = Name::ours(format!("{}, next try {bonus:+}", job.name()));
                self.befall(who, (&name, None), &next_check(vec![Test::For(job.name())], *bonus), play)
            }
            Yield::Insight(bonus) => {
                let Some(piece) = &job.piece else { return Ok(()) };
                let tiers = (1..=job.amount).map(|tier| Test::For(Name::ours(format!("tier-{tier}"))));
                let like = [job.title.clone(), Name::ours(piece.item.kind)].map(Test::For);
                let tests = like.into_iter().chain([Test::Any(tiers.collect())]).collect();
                self.befall(who, (&Name::ours("Insight"), None), &next_check(tests, *bonus), play)
            }
            Yield::Stress(points) => self.stress(who, *points, play),
            Yield::Twilight => self.twilight_event(who, play),
            Yield::Train => {
                let skill = job.skill()?;
                self.roster.sheet_mut(who.id)?.skills.entry(skill).or_insert(Rank::Trained);
                let skill = Ability::Skill(skill);
                tell!(play, who, Result(Milestone), Good, "is now trained in {skill}", skill);
                Ok(())
            }
            Yield::Install => job
                .subject
                .iter()
                .try_for_each(|item| self.equip(&Equip { name: who.clone(), item: Sought::new(item) }, play)),
            Yield::Repair(percent) => {
                let pack = &self.roster.sheet(who.id)?.pack;
                let price = job.subject.as_ref().and_then(|it| pack.get(it)).map_or(0, |it| it.price.get());
                tell!(play, who, Result, Warn, "must have it repaired");
                self.receive(who, &Name::ours(CREDITS), -(price * percent / 100), play)
            }
            _ => Ok(()),
        }
    }

    /// Protection can make it some steps weaker.
    pub(super) fn expose(&mut self, job: &mut Job, intensity: i32, play: &mut Play<'_>) -> Done {
        for who in self.standing(&job.targets) {
            let one = self.roster.get(who.id)?;
            if one.sheet.strain.radiation == Radiation::MAX {
                continue;
            }
            let steps = one.named_figure("radiation", "steps", 0, &job.tags).flat.max(0);
            let Some(felt) =
                usize::try_from(intensity - 1 - steps).ok().and_then(|it| TRAVEL.radiation.get(it))
            else {
                tell!(play, &who, Result, Good, "is shielded from the radiation");
                continue;
            };
            let mut own = Job { has_checked: job.has_checked, ..Job::of(&felt.name, felt, &who, HAZARD) };
            own.help.situation = job.help.situation;
            self.spare_the_immune(&mut own, play)?;
            self.take_results(&mut own, &felt.does, play)?;
            job.has_checked = own.has_checked;
        }
        Ok(())
    }
}
