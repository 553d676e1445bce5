//! Downtime mode: days and weeks, recovery, and projects. The projects are house rules.

use serde::{Deserialize, Serialize};

use super::Ashfall;
use super::attributes::{Ability, Rank, Skill};
use super::checks::Dc;
use super::d20::Edge;
use super::exploration::{DAY, Span};
use super::gear::{Credits, Item};
use super::sheet::Person;
use super::tables::TABLES;
use crate::engine::fight::Status;
use crate::engine::record::Whole;
use crate::engine::text::{counted, find};
use crate::engine::{
    Args, Bounded, Carrying, Done, Id, Name, Play, Verdict, Who, recorded, refuse, rule, tell, words,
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
    Item(Name, Item),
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

impl Project {
    pub fn pursuit(&self) -> Pursuit {
        match self.goal {
            Goal::Skill(..) => Pursuit::Train,
            Goal::Item(..) => Pursuit::Craft,
            Goal::Finding => Pursuit::Research,
            Goal::Facility => Pursuit::Build,
        }
    }

    pub fn is_due(&self) -> bool {
        self.done >= self.needed
    }
}

impl Ashfall {
    fn has_built(&self, facility: &str) -> bool {
        self.base.iter().any(|built| built.is(facility))
    }

    pub(super) fn workers<'g>(&'g self, title: &'g Name) -> impl Iterator<Item = &'g Person> {
        let here = self.roster.iter().filter(|one| one.sheet.status == Status::Up && !one.benched);
        here.filter(move |one| one.sheet.project.as_ref() == Some(title))
    }

    fn project(&self, args: &Args) -> Done<(Name, Project)> {
        let all = self.projects.iter().map(|(title, project)| (title, (title.clone(), project.clone())));
        find(args.word("project")?, "project", all)
    }

    pub(super) fn take_downtime(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let each = if args.get("unit")? == Some(Stretch::Weeks) { WEEK } else { 1 };
        self.spend_days(args.need::<Span>("amount")?.get() * each, play)
    }

    /// Every seventh day on end completes a long rest.
    pub(super) fn spend_days(&mut self, days: i32, play: &mut Play<'_>) -> Done {
        self.elapse(days * DAY, &format!("{} of downtime", counted(days, "day", "days")), play)?;
        let weeks = (self.downtime.get() % WEEK + days) / WEEK;
        self.downtime += days;
        for who in self.living_party() {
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
            tell!(play, None, Plain, "{title}: {} of {} days{due}", project.done, project.needed);
            self.projects.insert(title.clone(), project.clone());
            if let (Goal::Skill(id, _), true) = (&project.goal, project.is_due()) {
                self.complete(&self.roster.who(*id)?, &title, &project.goal, play)?;
            }
        }
        Ok(())
    }

    /// A new project's title and goal, and the tier that scales it.
    fn goal(&self, who: &Who, pursuit: Pursuit, args: &Args) -> Done<(Name, Goal, i32)> {
        let sheet = self.roster.sheet(who.id)?;
        Ok(match pursuit {
            Pursuit::Train => {
                let skill = args.need("subject")?;
                if sheet.skills.get(&skill) == Some(&Rank::Expert) {
                    refuse!("{who} is an expert in {skill} already. Choose another skill.");
                }
                (Name::ours(format!("{who}'s {skill}")), Goal::Skill(who.id, skill), 1)
            }
            Pursuit::Craft => {
                let (name, item) = self.item(sheet, args.word("subject")?)?;
                let tier = item.tier.get();
                (name.clone(), Goal::Item(name, item), tier)
            }
            Pursuit::Research => (args.need("subject")?, Goal::Finding, 1),
            Pursuit::Build if self.has_built(args.word("subject")?) => {
                refuse!("The base has that already. Build something else.")
            }
            Pursuit::Build => (args.need("subject")?, Goal::Facility, 1),
        })
    }

    pub(super) fn start_project(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (who, pursuit) = (args.who("name", &self.roster)?, args.need("kind")?);
        let (row, (title, goal, tier)) = (TABLES.project(pursuit), self.goal(&who, pursuit, args)?);
        if self.projects.keys().any(|other| other.is(title.as_str())) {
            refuse!("{title} is under way already. `work` puts more hands to it.");
        }
        let usual_cost = match &goal {
            Goal::Item(_, item) => item.price.get() / 2,
            _ => row.cost,
        };
        let usual_dc = row.check.map_or(0, |(_, dc)| dc + TABLES.craft_dc_a_tier * (tier - 1));
        let needed = args.get("days")?.map_or(row.days * tier, Span::get).into();
        let dc = args.get("dc")?.map_or(usual_dc, |Dc(dc)| dc).into();
        let check = row.check.map(|(skill, _)| format!(", then {} DC {dc}", Ability::Skill(skill)));
        tell!(play, &who, Plain, "starts on {title}: {needed} days{}", check.unwrap_or_default());
        self.charge(&who, args.get("cost")?.map_or(usual_cost, Credits::get), play)?;
        self.projects.insert(title.clone(), Project { goal, needed, done: Days::MIN, dc });
        self.assign(&who, title, play)
    }

    /// Everyone works on one thing at a time.
    fn assign(&mut self, who: &Who, title: Name, play: &mut Play<'_>) -> Done {
        let before = self.roster.sheet_mut(who.id)?.project.replace(title.clone());
        if let Some(before) = before.filter(|before| *before != title) {
            tell!(play, who, Warn, "sets {before} aside");
        }
        Ok(())
    }

    pub(super) fn work(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (title, project) = self.project(args)?;
        for who in args.everyone("name", &self.roster)? {
            if matches!(project.goal, Goal::Skill(id, _) if id != who.id) {
                refuse!("{who} cannot do another's training. Start a `project` of their own.");
            }
            tell!(play, &who, Plain, "works on {title}");
            self.assign(&who, title.clone(), play)?;
        }
        Ok(())
    }

    /// The most skilled worker makes the check. A failure loses half of the work.
    pub(super) fn finish(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (title, project) = self.project(args)?;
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
        let (who, mut roll) = (best.who(), best.check(ability, false).declared(args)?);
        if let Some(facility) = row.helped_by.as_ref().filter(|facility| self.has_built(facility.as_str())) {
            roll.lean(Edge::Advantage, facility);
        }
        if self.make_check(&who, ability, &roll, project.dc.get(), play)? >= Verdict::Success {
            return self.complete(&who, &title, &project.goal, play);
        }
        let done = project.done.min((project.needed.get() / 2).into());
        tell!(play, None, Warn, "{title} is set back to {done} of {} days", project.needed);
        self.projects.insert(title, Project { done, ..project });
        Ok(())
    }

    fn complete(&mut self, who: &Who, title: &Name, goal: &Goal, play: &mut Play<'_>) -> Done {
        match goal {
            Goal::Skill(_, skill) => {
                let rank = self.roster.sheet_mut(who.id)?.practise(*skill);
                tell!(play, who, Good, "is now {rank} in {}", Ability::Skill(*skill));
            }
            Goal::Item(name, item) => {
                self.roster.sheet_mut(who.id)?.pack.give(name, item, 1);
                tell!(play, who, Good, "has crafted {name}");
            }
            Goal::Finding => {
                self.findings.push(title.clone());
                tell!(play, who, Good, "has the answer to {title}");
            }
            Goal::Facility => {
                self.base.push(title.clone());
                tell!(play, None, Good, "The base gains {title}");
            }
        }
        self.close(title)
    }

    pub(super) fn abandon(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (title, _) = self.project(args)?;
        tell!(play, None, Plain, "{title} is abandoned");
        self.close(&title)
    }

    fn close(&mut self, title: &Name) -> Done {
        self.projects.remove(title);
        let on_it = self.roster.iter().filter(|one| one.sheet.project.as_ref() == Some(title));
        let on_it: Vec<Id> = on_it.map(|one| one.id).collect();
        on_it.into_iter().try_for_each(|id| self.roster.sheet_mut(id).map(|sheet| sheet.project = None))
    }
}
