//! An activity as someone is about to do it, and the order of its parts.

use itertools::{Itertools, chain};

use super::pieces::Piece;
use super::rolling::results_at;
use super::stores::{CHOSEN, Capital};
use super::words::{cost_in_words, time_in_words};
use crate::engine::fight::Status;
use crate::engine::{Done, Name, Play, Who, figures, rule, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::Scope;
use crate::games::ashfall::book::activities::{Activity, Cost, Favour, Need, Profile, Yield};
use crate::games::ashfall::book::effect::{Amount, Lasts, Step};
use crate::games::ashfall::commands::Help;
use crate::games::ashfall::sheet::Person;

/// The minutes of work in a day of downtime.
pub const WORKDAY: i32 = 8 * 60;
pub const DOWNTIME: &str = "downtime";
pub const HAZARD: &str = "hazard";

#[derive(Clone)]
pub struct Job {
    pub title: Name,
    pub way: Option<&'static Activity>,
    pub who: Who,
    /// Whom the results fall on.
    pub targets: Vec<Who>,
    pub subject: Option<Name>,
    /// The formulas' `amount`.
    pub amount: i32,
    pub tags: Vec<Name>,
    pub with: Vec<Scope>,
    pub dc: Option<i32>,
    pub minutes: i32,
    /// How many times its `does` happen, each in its own time.
    pub times: i32,
    pub cost: Cost,
    pub edges: Vec<(&'static Need, Favour)>,
    /// Those that depend on nothing, each with its cause.
    pub favours: Vec<(Name, Favour)>,
    pub help: Help,
    /// What features add to the first gain.
    pub more: Amount,
    pub piece: Option<Piece>,
    pub profile: Option<&'static Profile>,
    pub foes: usize,
    /// Credits are shared out among the party.
    pub is_shared: bool,
    /// The odds are those of the first check alone.
    pub has_checked: bool,
    /// No die is rolled, and it counts as 10.
    pub is_passive: bool,
    /// The table vouches for its circumstances.
    pub is_given: bool,
    /// Of the check.
    pub total: i32,
}

impl Job {
    /// For results that come of no activity.
    pub fn plain(title: &Name, who: &Who, tag: &str) -> Self {
        Self {
            title: title.clone(),
            way: None,
            who: who.clone(),
            targets: vec![who.clone()],
            subject: None,
            amount: 0,
            tags: vec![title.clone(), Name::ours(tag)],
            with: Vec::new(),
            dc: None,
            minutes: 0,
            times: 1,
            cost: Vec::new(),
            edges: Vec::new(),
            favours: Vec::new(),
            help: Help::default(),
            more: Amount::default(),
            piece: None,
            profile: None,
            foes: 0,
            is_shared: false,
            has_checked: false,
            is_passive: false,
            is_given: false,
            total: 0,
        }
    }

    pub fn of(title: &Name, way: &'static Activity, who: &Who, tag: &str) -> Self {
        let plain = Self::plain(title, who, tag);
        Self {
            way: Some(way),
            tags: chain!(&plain.tags, [&way.name], &way.tags).cloned().collect(),
            with: way.with.clone(),
            dc: way.dc,
            minutes: way.days * WORKDAY + way.minutes,
            ..plain.with_edges(&way.edges)
        }
    }

    #[must_use]
    pub fn with_edges(self, edges: &'static [(Need, Favour)]) -> Self {
        Self { edges: edges.iter().map(|(need, favour)| (need, *favour)).collect(), ..self }
    }

    /// The same job, as one of those whom it falls on meets it.
    #[must_use]
    pub fn of_one(&self, who: &Who) -> Self {
        Self { who: who.clone(), targets: vec![who.clone()], ..self.clone() }
    }

    pub fn is(&self, tag: &str) -> bool {
        self.tags.iter().any(|it| it.is(tag))
    }

    /// `Craft: sword`
    pub fn name(&self) -> Name {
        let way = self.way.map(|it| &it.name).filter(|name| !self.title.as_str().ends_with(name.as_str()));
        match self.subject.as_ref().or(way) {
            Some(which) => Name::ours(format!("{}: {which}", self.title)),
            None => self.title.clone(),
        }
    }

    /// The days of downtime that it takes.
    pub fn days(&self) -> i32 {
        if self.is(DOWNTIME) && self.minutes >= WORKDAY { (self.minutes + WORKDAY - 1) / WORKDAY } else { 0 }
    }

    pub fn figure(&self, one: &Person, figure: &str) -> Amount {
        one.named_figure(self.title.as_str(), figure, 0, &self.tags)
    }
}

impl Ashfall {
    /// Settles the cost, the time and the DC, as features and circumstances leave them.
    pub(super) fn settle_terms(&self, job: &mut Job) -> Done {
        let one = self.roster.get(job.who.id)?;
        let sought = job.way.map(|way| &way.name);
        let capital = *job.help.capital.get_or_insert_with(|| Capital::most_held(&one.sheet, sought));
        for (name, formula) in job.way.iter().flat_map(|way| &way.cost) {
            let name = if name.is(CHOSEN) { Name::ours(capital) } else { name.clone() };
            job.cost.push((name, one.work_out(formula, job.amount).flat));
        }
        let [mut dc, mut days, time, cost] =
            ["dc", "days", "time", "cost"].map(|it| job.figure(one, it).flat);
        for (_, favour) in self.favours(one, job) {
            match favour {
                Favour::Dc(more) => dc += more,
                Favour::Days(more) => days += more,
                Favour::Minutes(more) => job.minutes += more,
                _ => {}
            }
        }
        job.dc = job.dc.map(|usual| usual + dc);
        if job.days() > 0 {
            job.minutes = (job.minutes + days.clamp(-99, 99) * WORKDAY).max(WORKDAY);
        }
        job.minutes = job.minutes * (100 + time).clamp(0, 400) / 100;
        for (_, count) in &mut job.cost {
            *count = (*count * (100 + cost).clamp(0, 400) + 99) / 100;
        }
        job.cost.retain(|(_, count)| *count > 0);
        job.more = job.figure(one, "yield");
        Ok(())
    }

    /// Gives whether any check succeeded.
    pub(super) fn undertake(&mut self, mut job: Job, play: &mut Play<'_>) -> Done<bool> {
        let Some(way) = job.way else { return Ok(true) };
        self.admit(&job, way, play)?;
        self.settle_terms(&mut job)?;
        play.secretly_if(way.secret || way.spots, |play| self.carry_out(&mut job, way, play))
    }

    fn admit(&self, job: &Job, way: &Activity, play: &mut Play<'_>) -> Done {
        let (who, name, one) = (&job.who, job.name(), self.roster.get(job.who.id)?);
        rule!(play, one.sheet.status == Status::Up, "{who} is {}, and cannot do that.", one.sheet.status);
        for need in &way.needs {
            if let (Need::Given(what), false) = (need, job.is_given) {
                play.breach_of_the_book(
                    self.by_the_book,
                    format!("{name} needs {what}. If that holds, add `given`."),
                )?;
                continue;
            }
            let is_met = |patient: &Who| self.fulfils(one, need, &job.of_one(patient));
            rule!(play, job.targets.iter().all(is_met), "{name} needs {}.", need.in_words());
        }
        for ((mark, hours), patient) in way.limit.iter().cycle().zip(&job.targets) {
            let is_marked = self.has(self.roster.get(patient.id)?, mark.as_str());
            rule!(play, !is_marked, "{} is once in {hours} hours, and {patient} is {mark}.", job.title);
        }
        self.book_the_week(job, play)
    }

    fn carry_out(&mut self, job: &mut Job, way: &'static Activity, play: &mut Play<'_>) -> Done<bool> {
        let (who, name) = (job.who.clone(), job.name());
        let time = (job.minutes > 0).then(|| time_in_words(job.days(), job.minutes * job.times));
        let terms = chain(time, (!job.cost.is_empty()).then(|| cost_in_words(&job.cost))).join(", ");
        match job.is(HAZARD) && job.with.is_empty() {
            true => tell!(play, None, Action, Warn, "{name}", name),
            false => tell!(play, &who, Action, Plain, "sets to {name}", name),
        }
        if !terms.is_empty() {
            figures!(play, &who, "{terms}", terms);
            play.cite(terms);
        }
        self.pay_in_goods(&who, &job.cost, play)?;
        self.spare_the_immune(job, play)?;
        let margin = if job.with.is_empty() { 0 } else { self.make_the_check(job, &way.bands, play)? };
        let results = results_at(&way.bands, margin);
        if margin < 0 {
            job.more = Amount::default();
        }
        if results.iter().any(|it| matches!(it, Yield::Quick)) {
            job.minutes /= 2;
        }
        if play.is_preview() {
            self.take_results(job, results, play)?;
            return self.take_results(job, &way.does, play).map(|()| margin >= 0);
        }
        for ((mark, hours), patient) in way.limit.iter().cycle().zip(&job.targets) {
            let step = Step::Give(Lasts::Hours(*hours), Vec::new());
            play.quietly(|play| self.befall(patient, (mark, None), &[step], play))?;
        }
        if !way.at_once {
            self.take_the_time(job, play)?;
        }
        self.take_results(job, results, play)?;
        (0..job.times).try_for_each(|_| self.take_results(job, &way.does, play))?;
        if way.at_once {
            self.take_the_time(job, play)?;
        }
        Ok(margin >= 0)
    }
}
