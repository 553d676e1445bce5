//! The commands `activity` and `hazard`.

use super::job::{DOWNTIME, HAZARD, Job};
use crate::engine::text::{either, find};
use crate::engine::{Carrying, Done, Name, Play, Reorder, Sought, Stop, Value, refuse, rule, tell};
use crate::games::ashfall::attributes::{Ability, Skill};
use crate::games::ashfall::book::activities::{self, Activity, EXPLORATION, Favour, HAZARDS, Subject, Yield};
use crate::games::ashfall::commands::{MeetHazard, Undertake};
use crate::games::ashfall::gear::Kind;
use crate::games::ashfall::{Ashfall, Mode};

/// Those of the mode in hand first, each with whether it is downtime's.
pub fn activities_by_mode(game: &Ashfall) -> Vec<(&'static Activity, bool)> {
    let mut all: Vec<_> = EXPLORATION.iter().map(|it| (it, false)).collect();
    all.extend(activities::DOWNTIME.iter().map(|it| (it, true)));
    all.order_by(|(_, is_downtime)| *is_downtime != (game.mode() == Mode::Downtime));
    all
}

fn way_of(activity: &'static Activity, typed: Option<&Sought>) -> Done<&'static Activity> {
    let (name, ways) = (&activity.name, &activity.ways);
    match typed {
        None if ways.len() < 2 => Ok(ways.first().unwrap_or(activity)),
        None => refuse!("Say which way of {name} fits: {}.", either(ways.iter().map(|it| &it.name))),
        Some(typed) if ways.is_empty() => refuse!("{name} has only one way, so leave out \"{typed}\"."),
        Some(typed) => find(typed, format_args!("way of {name}"), ways.iter().map(|it| (&it.name, it))),
    }
}

impl Ashfall {
    pub fn do_activity(&mut self, it: &Undertake, play: &mut Play<'_>) -> Done {
        let all = activities_by_mode(self).into_iter().map(|found| (&found.0.name, found));
        let (activity, is_downtime) = find(&it.activity, "activity", all)?;
        let way = way_of(activity, it.way.as_ref())?;
        let mut job =
            Job::of(&activity.name, way, &it.name, if is_downtime { DOWNTIME } else { "exploration" });
        (job.subject, job.help, job.is_given) = (it.on.clone(), it.help.clone(), it.given);
        job.targets = vec![it.r#for.as_ref().unwrap_or(&it.name).clone()];
        if it.dc.is_some() && way.dc.is_none() {
            refuse!("{} has no DC, so leave out dc=.", job.name());
        }
        job.dc = it.dc.map(|dc| dc.0).or(way.dc);
        if let Some(hands) = it.hands {
            rule!(play, way.yields(|it| matches!(it, Yield::Build)), "Only building takes hands=.");
            job.favours.push((Name::ours("more hands"), Favour::Days(-hands.get())));
        }
        job.amount = it.amount.map_or(1, |amount| amount.get());
        if let Some(Subject::Skill(most)) = way.on {
            rule!(play, job.amount <= most, "{} takes an amount of at most {most}.", activity.name);
        }
        self.read_subject(&mut job, way, it.amount.is_some(), play)?;
        self.undertake(job, play).map(drop)
    }

    fn read_subject(&self, job: &mut Job, way: &Activity, has_amount: bool, play: &mut Play<'_>) -> Done {
        let (title, patient) = (&job.title, self.roster.get(job.targets.first().unwrap_or(&job.who).id)?);
        match (way.on, &job.subject) {
            (Some(Subject::Amount), _) if !has_amount => refuse!("{title} needs amount=."),
            (Some(Subject::Skill(_)), None) => refuse!("Say which skill, with on=."),
            (Some(Subject::Skill(_)), Some(typed)) => {
                let skill =
                    Skill::read(typed.as_str()).map_err(|fault| Stop::Nonsense(format!("on= {fault}.")))?;
                if way.yields(|it| matches!(it, Yield::Train))
                    && self.roster.sheet(job.who.id)?.skills.contains_key(&skill)
                {
                    refuse!("{} is trained in {} already.", job.who, Ability::Skill(skill));
                }
                job.subject = Some(Name::ours(skill));
            }
            (Some(Subject::Augment), None) => refuse!("Say which augment, with on=."),
            (Some(Subject::Augment), Some(typed)) => {
                let (name, item) = self.item(&patient.sheet, typed.as_str())?;
                if item.kind != Kind::Augment || patient.sheet.equipped.contains(&name) {
                    refuse!("{name} is no augment that {} has yet to install.", patient.name);
                }
                rule!(play, patient.sheet.pack.count(&name) > 0, "{} must `buy` {name} first.", patient.name);
                (job.amount, job.subject) = (item.tier.get(), Some(name));
            }
            (Some(Subject::Condition), Some(typed)) => {
                let held = patient.conditions.iter().map(|it| (&it.name, it.name.clone()));
                job.subject =
                    Some(find(typed.as_str(), format_args!("condition of {}'s", patient.name), held)?);
            }
            (Some(Subject::Another), _) if patient.id == job.who.id => refuse!("Say who else, with for=."),
            _ if way.yields(|it| matches!(it, Yield::Build)) && self.has_built(way.name.as_str()) => {
                refuse!("The base has that already. Build something else.")
            }
            _ => {}
        }
        Ok(())
    }

    /// Where one check does for all, the best of them makes it.
    pub fn meet_hazard(&mut self, it: &MeetHazard, play: &mut Play<'_>) -> Done {
        let hazard = find(&it.hazard, "hazard", HAZARDS.iter().map(|it| (&it.name, it)))?;
        let (way, targets) = (way_of(hazard, Some(&it.way))?, self.named_or_party(&it.name)?);
        let standing = self.standing(&targets);
        let Some(first) = standing.first() else { refuse!("None of them is standing.") };
        let mut job = Job::of(&hazard.name, way, first, HAZARD);
        if it.times.is_some() && !way.with.is_empty() {
            refuse!("One check settles {}, so leave out times=.", job.name());
        }
        if way.minutes > 0 && self.mode() == Mode::Combat {
            refuse!("{} takes minutes, and a fight is on. `end` it first.", job.name());
        }
        (job.targets, job.times) = (targets, it.times.map_or(1, |times| times.get()));
        if it.passive && !way.spots {
            refuse!("Only noticing a hazard can be passive.");
        }
        (job.help.situation, job.is_passive) = (it.situation, it.passive);
        job.who = self.best_among(&standing, &job)?;
        let (who, name) = (job.who.clone(), &hazard.name);
        match play.involving(&standing, |play| self.undertake(job, play))? {
            _ if !way.spots => {}
            true => tell!(play, &who, Result, Good, "spots {name} in time", name),
            false => play.secretly(|play| tell!(play, None, Result, Warn, "{name} goes unseen", name)),
        }
        Ok(())
    }
}
