//! Downtime mode: days and weeks, recovery, and projects. The projects are house rules.

use serde::{Deserialize, Serialize};

use super::Ashfall;
use super::attributes::{Ability, Rank, Skill};
use super::checks::Dc;
use super::commands::{Abandon, Downtime, Finish, StartProject, Work};
use super::d20::{Cause, Edge};
use super::exploration::{DAY, Span};
use super::gear::{Credits, Item};
use super::sheet::Person;
use super::tables::TABLES;
use crate::engine::fight::Status;
use crate::engine::record::Whole;
use crate::engine::text::{counted, find};
use crate::engine::{
    Bounded, Carrying, Done, Id, Name, Play, Stop, Value, Verdict, Who, count, phrase, recorded, refuse,
    rule, tell, words,
};

pub type Days = Bounded<0, 99_999>;

pub const WEEK: i32 = 7;
const INFIRMARY: &str = "infirmary";

words! {
    pub enum Pursuit {
        Train,
        Craft,
        Research,
        Build,
    }
}

words! {
    pub enum Stretch {
        Days,
        Weeks,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    Skill(Id, Skill),
    Item(Name, Box<Item>),
    Finding,
    Facility,
}

impl Whole for Goal {}

recorded! {
    pub struct Project {
        pub goal: Goal,
        pub needed: Days,
        pub done: Days,
        pub dc: Bounded<0, 999>,
    }
}

fn training_title(trainee: &Who, skill: Skill) -> Name {
    Name::ours(format!("{trainee}'s {skill}"))
}

impl Project {
    pub fn pursuit(&self) -> Pursuit {
        match self.goal {
            Goal::Skill(..) => Pursuit::Train,
            Goal::Item(..) => Pursuit::Craft,
            Goal::Finding => Pursuit::Research,
            Goal::Facility => Pursuit::Build,
        }
    }

    pub fn trainee(&self) -> Option<Id> {
        match self.goal {
            Goal::Skill(id, _) => Some(id),
            _ => None,
        }
    }

    pub fn is_due(&self) -> bool {
        self.done >= self.needed
    }
}

/// A project's subject, read as what its kind calls for.
fn read_subject<T: Value>(subject: &str) -> Done<T> {
    T::read(subject).map_err(|fault| Stop::Nonsense(format!("The subject {fault}.")))
}

impl Ashfall {
    pub(super) fn has_built(&self, facility: &str) -> bool {
        self.base.iter().any(|built| built.is(facility))
    }

    pub(super) fn workers<'g>(&'g self, title: &'g Name) -> impl Iterator<Item = &'g Person> {
        let here = self.roster.iter().filter(|one| one.sheet.status == Status::Up && !one.benched);
        here.filter(move |one| one.sheet.project.as_ref() == Some(title))
    }

    /// Whom a project's title names, so that whatever is told of it concerns them.
    fn trainee(&self, project: &Project) -> Option<Who> {
        self.roster.who(project.trainee()?).ok()
    }

    fn project(&self, typed: &str) -> Done<(Name, Project)> {
        let all = self.projects.iter().map(|(title, project)| (title, (title.clone(), project.clone())));
        find(typed, "project", all)
    }

    pub(super) fn take_downtime(
        &mut self,
        Downtime { amount, unit }: &Downtime,
        play: &mut Play<'_>,
    ) -> Done {
        let each = if *unit == Some(Stretch::Weeks) { WEEK } else { 1 };
        self.spend_days(amount.get() * each, play)
    }

    /// Every seventh day on end completes a long rest.
    pub(super) fn spend_days(&mut self, days: i32, play: &mut Play<'_>) -> Done {
        if self.downtime == Days::MIN {
            self.begin_downtime()?;
        }
        self.journey.clear_up();
        self.elapse(days * DAY, || phrase!("{days} of downtime", days = count(days, "day", "days")), play)?;
        let weeks = (self.downtime.get() % WEEK + days) / WEEK;
        self.downtime += days;
        for who in self.living_party() {
            self.recuperate(&who, days, play)?;
            match weeks {
                0 => self.mend(&who, days, if self.has_built(INFIRMARY) { 2 } else { 1 }, play)?,
                // Two mend the worst Exhaustion, and more change nothing.
                _ => (0..weeks.min(2)).try_for_each(|_| self.long_rest(&who, play))?,
            }
        }
        for (title, mut project) in self.projects.clone() {
            let hands = self.workers(&title).count() as i32;
            if hands == 0 || project.is_due() {
                continue;
            }
            project.done = project.needed.min((project.done.get() + hands * days).into());
            let due = if project.is_due() && project.pursuit() != Pursuit::Train {
                ", ready to `finish`"
            } else {
                ""
            };
            let (Project { done, needed, .. }, trainee) = (&project, self.trainee(&project));
            play.involving(&trainee, |play| {
                tell!(
                    play,
                    None,
                    Result,
                    Plain,
                    "{title}: {done} of {needed} days{due}",
                    title,
                    done,
                    needed,
                    due
                );
            });
            self.projects.insert(title.clone(), project.clone());
            if let Some(trainee) = trainee.filter(|_| project.is_due()) {
                self.complete(&trainee, &title, &project.goal, play)?;
            }
        }
        Ok(())
    }

    /// A training project is called after its trainee, whatever they are called now.
    pub(super) fn retitle_training(&mut self) -> Done {
        let outdated = self.projects.iter().filter_map(|(old, project)| match project.goal {
            Goal::Skill(id, skill) => Some((old.clone(), training_title(&self.roster.who(id).ok()?, skill))),
            _ => None,
        });
        let outdated: Vec<_> = outdated.filter(|(_, new)| !self.projects.contains_key(new)).collect();
        for (old, new) in outdated {
            let project = self.projects.remove(&old);
            self.projects.extend(project.map(|project| (new.clone(), project)));
            let on_it = self.roster.iter().filter(|one| one.sheet.project.as_ref() == Some(&old));
            for id in on_it.map(|one| one.id).collect::<Vec<_>>() {
                self.roster.sheet_mut(id)?.project = Some(new.clone());
            }
        }
        Ok(())
    }

    /// A new project's title and goal, and the tier that scales it.
    fn goal(&self, who: &Who, pursuit: Pursuit, subject: &str) -> Done<(Name, Goal, i32)> {
        let sheet = self.roster.sheet(who.id)?;
        Ok(match pursuit {
            Pursuit::Train => {
                let skill = read_subject(subject)?;
                if sheet.skills.get(&skill) == Some(&Rank::Expert) {
                    refuse!("{who} is an expert in {skill} already. Choose another skill.");
                }
                (training_title(who, skill), Goal::Skill(who.id, skill), 1)
            }
            Pursuit::Craft => {
                let (name, item) = self.item(sheet, subject)?;
                let tier = item.tier.get();
                (name.clone(), Goal::Item(name, Box::new(item)), tier)
            }
            Pursuit::Research => (read_subject(subject)?, Goal::Finding, 1),
            Pursuit::Build if self.has_built(subject) => {
                refuse!("The base has that already. Build something else.")
            }
            Pursuit::Build => (read_subject(subject)?, Goal::Facility, 1),
        })
    }

    pub(super) fn start_project(&mut self, it: &StartProject, play: &mut Play<'_>) -> Done {
        let (who, pursuit) = (&it.name, it.kind);
        let (row, (title, goal, tier)) = (TABLES.project(pursuit), self.goal(who, pursuit, &it.subject)?);
        if self.projects.keys().any(|other| other.is(title.as_str())) {
            refuse!("{title} is under way already. `work` puts more hands to it.");
        }
        let usual_cost = match &goal {
            Goal::Item(_, item) => item.price.get() / 2,
            _ => row.cost,
        };
        let usual_dc = row.check.map_or(0, |(_, dc)| dc + TABLES.craft_dc_a_tier * (tier - 1));
        let needed = Days::new(it.days.map_or(row.days * tier, Span::get));
        let dc = it.dc.map_or(usual_dc, |Dc(dc)| dc);
        let check = || {
            row.check.map(|(skill, _)| phrase!(", then {skill} DC {dc}", skill = Ability::Skill(skill), dc))
        };
        tell!(
            play,
            who,
            Action,
            Plain,
            "starts on {title}: {days} days{check}",
            title,
            days = needed,
            check = check()
        );
        self.charge(who, it.cost.map_or(usual_cost, Credits::get), play)?;
        self.projects.insert(title.clone(), Project { goal, needed, done: Days::MIN, dc: dc.into() });
        self.assign(who, title, play)
    }

    /// Everyone works on one thing at a time.
    fn assign(&mut self, who: &Who, title: Name, play: &mut Play<'_>) -> Done {
        let before = self.roster.sheet_mut(who.id)?.project.replace(title.clone());
        if let Some(before) = before.filter(|before| *before != title) {
            tell!(play, who, Bookkeeping, Warn, "sets {before} aside", before);
        }
        Ok(())
    }

    pub(super) fn work(&mut self, Work { name, project }: &Work, play: &mut Play<'_>) -> Done {
        let (title, project) = self.project(project)?;
        for who in name {
            if project.trainee().is_some_and(|id| id != who.id) {
                refuse!("{who} cannot do another's training. Start a `project` of their own.");
            }
            tell!(play, who, Action, Plain, "works on {title}", title);
            self.assign(who, title.clone(), play)?;
        }
        Ok(())
    }

    /// The most skilled worker makes the check. A failure loses half of the work.
    pub(super) fn finish(&mut self, Finish { project, situation }: &Finish, play: &mut Play<'_>) -> Done {
        let (title, project) = self.project(project)?;
        let row = TABLES.project(project.pursuit());
        let Some(ability) = row.check.map(|(skill, _)| Ability::Skill(skill)) else {
            refuse!("Training needs no check: it ends by itself, after enough `downtime`.");
        };
        let Some(best) = self.workers(&title).min_by_key(|one| -one.check_bonus(ability).total()) else {
            refuse!("Nobody is working on {title}. `work` puts someone to it.");
        };
        let left = project.needed.get() - project.done.get();
        rule!(
            play,
            project.is_due(),
            "{title} needs {} of work. Take `downtime`.",
            counted(left, "more day", "more days")
        );
        let (who, mut roll) = (best.who(), best.check(ability, false).declared(*situation, None));
        if let Some(facility) = row.helped_by.as_ref().filter(|facility| self.has_built(facility.as_str())) {
            roll.lean(Edge::Advantage, Cause::Plain(facility.as_str()));
        }
        if self.make_check(&who, ability, &roll, project.dc.get(), play)? >= Verdict::Success {
            return self.complete(&who, &title, &project.goal, play);
        }
        let done = project.done.min((project.needed.get() / 2).into());
        tell!(
            play,
            None,
            Result,
            Warn,
            "{title} is set back to {done} of {needed} days",
            title,
            done,
            needed = project.needed
        );
        self.projects.insert(title, Project { done, ..project });
        Ok(())
    }

    fn complete(&mut self, who: &Who, title: &Name, goal: &Goal, play: &mut Play<'_>) -> Done {
        match goal {
            Goal::Skill(_, skill) => {
                let rank = self.roster.sheet_mut(who.id)?.practise(*skill);
                tell!(
                    play,
                    who,
                    Result(Milestone),
                    Good,
                    "is now {rank} in {skill}",
                    rank,
                    skill = Ability::Skill(*skill)
                );
            }
            Goal::Item(name, item) => {
                self.roster.sheet_mut(who.id)?.pack.give(name, item, 1);
                tell!(play, who, Result(Milestone), Good, "has crafted {name}", name);
            }
            Goal::Finding => {
                self.findings.push(title.clone());
                tell!(play, who, Result(Milestone), Good, "has the answer to {title}", title);
            }
            Goal::Facility => {
                self.base.push(title.clone());
                tell!(play, None, Result(Milestone), Good, "The base gains {title}", title);
            }
        }
        self.close(title)
    }

    pub(super) fn abandon(&mut self, Abandon { project }: &Abandon, play: &mut Play<'_>) -> Done {
        let (title, project) = self.project(project)?;
        play.involving(&self.trainee(&project), |play| {
            tell!(play, None, Result, Plain, "{title} is abandoned", title)
        });
        self.close(&title)
    }

    fn close(&mut self, title: &Name) -> Done {
        self.projects.remove(title);
        let on_it = self.roster.iter().filter(|one| one.sheet.project.as_ref() == Some(title));
        let on_it: Vec<Id> = on_it.map(|one| one.id).collect();
        on_it.into_iter().try_for_each(|id| self.roster.sheet_mut(id).map(|sheet| sheet.project = None))
    }
}
