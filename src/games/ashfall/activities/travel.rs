//! Overland travel.

use super::job::{HAZARD, Job};
use super::results::roll_amount;
use super::rolling::results_at;
use super::weather::Shelter;
use crate::dice::Dice;
use crate::engine::text::{capital, counted, find};
use crate::engine::{Bounded, Done, Name, Play, Who, phrase, recorded, refuse, tell, words};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::activities::{Activity, Favour, TRAVEL, Terrain};
use crate::games::ashfall::book::effect::Amount;
use crate::games::ashfall::commands::Travel;
use crate::games::ashfall::downtime::Days;
use crate::games::ashfall::exploration::{GameTime, HOUR};
use crate::games::ashfall::sheet::Small;

pub const TITLE: &str = "travel";
/// The hours of a day's travel. Any more are a forced march.
const MARCH: i32 = 8;
const SEGMENT: i32 = 4;

words! {
    #[derive(Default)]
    pub enum Pace {
        Cautious,
        #[default]
        Normal,
        Fast,
    }
}

recorded! {
    #[derive(Default)]
    pub struct Journey {
        /// In hundredths of a mile.
        pub left: Bounded<0, 9_999_999>,
        /// Hours since they last stopped for 8.
        pub marched: Small,
        /// Those hours were in heat.
        pub hot: bool,
        pub lost: bool,
        /// The latest, for the next form.
        pub terrain: Option<Name>,
        /// Until they stop for anything but a fight.
        pub pace: Option<Pace>,
        pub weather: Option<Name>,
        pub clears: GameTime,
        pub shelter: Shelter,
    }
}

impl Pace {
    pub fn title(self) -> String {
        capital(self)
    }

    fn slower(self) -> Self {
        if self == Self::Fast { Self::Normal } else { Self::Cautious }
    }
}

impl Journey {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn miles_left(&self) -> String {
        miles(self.left.get())
    }

    pub fn time_left(&self) -> String {
        counted((MARCH - self.marched.get()).max(0), "hour", "hours")
    }

    pub fn is_done_for_the_day(&self) -> bool {
        self.marched.get() >= MARCH
    }

    pub fn clear_up(&mut self) {
        (self.weather, self.clears) = Default::default();
    }

    pub fn pause_for(&mut self, seconds: i32) {
        self.pace = None;
        if seconds >= MARCH * HOUR {
            (self.marched, self.hot) = Default::default();
        }
    }
}

fn miles(hundredths: i32) -> String {
    counted(f64::from(hundredths) / 100.0, "mile", "miles")
}

fn check_called(name: &str) -> Done<&'static Activity> {
    find(name, "check of travel", TRAVEL.checks.iter().map(|it| (&it.name, it)))
}

impl Ashfall {
    /// Hundredths of a mile in 8 hours of good weather.
    fn daily_distance(&self, it: &Travel, terrain: &Terrain, guide: &Who, play: &mut Play<'_>) -> Done<i32> {
        let (guide, mut pace) = (self.roster.get(guide.id)?, it.pace.unwrap_or_default());
        if !it.mounted && self.roster.party().any(|one| !one.hidden && one.is_overloaded()) {
            pace = pace.slower();
            play.cite("overloaded");
        }
        let figure = |name| guide.named_figure(TITLE, name, 0, std::slice::from_ref(&terrain.name)).flat;
        let ground = if figure("terrain") > 0 { 100 } else { terrain.speed };
        let (on_foot, mounted) = TRAVEL.paces[pace as usize].miles;
        let usual = ground * if it.mounted { mounted } else { on_foot };
        Ok(usual * (100 + figure("speed").clamp(-99, 900)) / 100)
    }

    /// The check that finds the way, for the guide or else the best of the party.
    fn way_finding(&self, it: &Travel, terrain: &Terrain, party: &[Who], first: &Who) -> Done<Job> {
        let (way, weather) = (check_called("Navigate")?, self.weather().map(|(it, _)| it));
        let mut job = Job::of(&way.name, way, first, TITLE);
        job.tags.push(terrain.name.clone());
        (job.dc, job.help.situation) = (Some(terrain.dc + weather.map_or(0, |it| it.dc)), it.situation);
        let is_confusing = terrain.confusing || weather.is_some_and(|it| it.confusing);
        let edges = [
            ("a map", it.mapped, Favour::Advantage),
            ("lost", self.journey.lost, Favour::Disadvantage),
            ("no bearings", is_confusing, Favour::Disadvantage),
        ];
        job.favours.extend(edges.iter().filter(|it| it.1).map(|(cause, _, it)| (Name::ours(cause), *it)));
        job.who = it.guide.clone().map_or_else(|| self.best_among(party, &job), Ok)?;
        Ok(job)
    }

    /// Gives the hours and the hundredths of a mile that are lost.
    fn navigate(&mut self, job: &mut Job, play: &mut Play<'_>) -> Done<(i32, i32)> {
        let Some(way) = job.way else { return Ok((0, 0)) };
        self.settle_terms(job)?;
        let margin = self.make_the_check(job, &way.bands, play)?;
        self.journey.lost = margin <= -10 || self.journey.lost && margin < 5;
        self.take_results(job, results_at(&way.bands, margin), play)?;
        let mut lose = |what, sides| roll_amount(&job.who, what, &Amount::of(1, sides), play);
        Ok(match margin {
            0.. => (0, 0),
            -9..=-5 => (0, 100 * lose("miles off course", 6)?),
            _ => (lose("hours lost", 4)?, 0),
        })
    }

    /// An encounter halts the party, and so does anyone's fall.
    pub fn travel(&mut self, it: &Travel, play: &mut Play<'_>) -> Done {
        let terrain = find(&it.terrain, "terrain", TRAVEL.terrains.iter().map(|it| (&it.name, it)))?;
        let party = self.standing(&self.living_party());
        let Some(first) = party.first() else { refuse!("Nobody in the party is standing.") };
        let marched = self.journey.marched.get();
        let Some(hours) = it.hours.map(Bounded::get).or(Some(MARCH - marched).filter(|left| *left > 0))
        else {
            refuse!("The party has travelled {marched} hours. `camp`, or give hours= for a forced march.")
        };
        self.may_elapse(hours * HOUR, play)?;
        let (journey, pace, ground) = (&mut self.journey, it.pace.unwrap_or_default(), &terrain.name);
        journey.left = it.miles.map_or(journey.left, |miles| (miles.get() * 100).into());
        (journey.terrain, journey.pace, journey.shelter) =
            (Some(ground.clone()), Some(pace), Shelter::Exposed);
        journey.lost &= !it.known;
        self.spread_weather()?;

        let mut job = self.way_finding(it, terrain, &party, first)?;
        tell!(play, &job.who, Action, Plain, "leads the party over {ground}, at a {pace} pace", ground, pace);
        let (mut late, astray) = if it.known { (0, 0) } else { self.navigate(&mut job, play)? };
        let (daily, goal) = (self.daily_distance(it, terrain, &job.who, play)?, self.journey.left.get());
        let (start, mut eighths, mut taken) = (self.clock, -astray * MARCH, 0);
        while taken < hours && (goal == 0 || eighths / MARCH < goal) {
            let (hour, weather) = (marched + taken, self.weather().map(|(it, _)| it));
            self.journey.hot |= terrain.hot || weather.is_some_and(|it| it.hot);
            late += i32::from(self.meet_the_ground(terrain, hour, play)?);
            match late {
                0 if weather.is_some_and(|it| it.slows) => eighths += daily / 2,
                0 => eighths += daily,
                _ => late -= 1,
            }
            taken += 1;
            if self.march_an_hour(it, terrain, hour + 1, play)? || self.standing(&party).len() < party.len() {
                break;
            }
        }
        let covered = if goal > 0 { (eighths / MARCH).min(goal) } else { eighths / MARCH }.max(0);
        play.measure("miles", covered / 100);
        if play.is_preview() {
            if self.without_water(self.journey.hot, false) > 0 {
                play.cite("too little water for camp: `buy` some");
            }
            return Ok(());
        }
        let (distance, time) = (miles(covered), counted(taken, "hour", "hours"));
        let days = self.has_elapsed(start, || phrase!("{distance} in {time}", distance, time), play)?;
        party.iter().try_for_each(|who| self.mend(who, days, 1, play))?;
        (self.journey.marched, self.downtime) = ((marched + taken).into(), Days::MIN);
        self.journey.left -= covered;
        match self.journey.left.get() {
            _ if goal == 0 => {}
            0 => {
                self.journey.pace = None;
                tell!(play, None, Result(Milestone), Good, "The party arrives");
            }
            left => tell!(play, None, Result, Plain, "{miles} to go", miles = miles(left)),
        }
        Ok(())
    }

    /// As a segment begins. Gives whether an obstacle costs an hour.
    fn meet_the_ground(&mut self, terrain: &'static Terrain, hour: i32, play: &mut Play<'_>) -> Done<bool> {
        if play.is_preview() || hour % SEGMENT != 0 {
            return Ok(false);
        }
        let party = self.standing(&self.living_party());
        let Some(first) = party.first() else { return Ok(false) };
        let mut job =
            Job { targets: party.clone(), has_checked: true, ..Job::plain(&terrain.name, first, HAZARD) };
        job.tags.extend(terrain.tags.iter().cloned());
        for results in [&terrain.does[..], if hour == 0 { &terrain.daily[..] } else { &[][..] }] {
            if !results.is_empty() {
                tell!(play, None, Action, Warn, "The hazards of {name}", name = terrain.name);
                self.spare_the_immune(&mut job, play)?;
                self.take_results(&mut job, results, play)?;
            }
        }
        let Some(way) = &terrain.obstacle else { return Ok(false) };
        let mut job = Job { has_checked: true, ..Job::of(&way.name, way, first, TITLE) };
        job.who = self.best_among(&party, &job)?;
        tell!(play, &job.who, Action, Plain, "sets to {name}", name = way.name);
        let is_held_up = self.make_the_check(&mut job, &way.bands, play)? < 0;
        if is_held_up {
            tell!(play, None, Result, Warn, "An hour is lost");
        }
        Ok(is_held_up)
    }

    /// The day's `hour`, from 1. Gives whether there is an encounter, which is rolled for half way through a segment.
    fn march_an_hour(
        &mut self,
        it: &Travel,
        terrain: &Terrain,
        hour: i32,
        play: &mut Play<'_>,
    ) -> Done<bool> {
        let start = self.clock;
        self.clock += HOUR;
        let party = self.standing(&self.living_party());
        let Some(first) = party.first().filter(|_| !play.is_preview()) else { return Ok(false) };
        self.weather_the_hours(start, play)?;
        let tires = |who: &Who| {
            self.roster
                .get(who.id)
                .is_ok_and(|one| hour > MARCH + one.named_figure(TITLE, "march", 0, &[]).flat)
        };
        let weary: Vec<Who> = party.iter().filter(|who| !it.mounted && tires(who)).cloned().collect();
        if !weary.is_empty() {
            self.endure("Forced March", &weary, hour - MARCH, play)?;
        }
        let (table, most) = &terrain.encounters;
        play.secretly(|play| {
            let is_due = !it.quiet && hour % SEGMENT == SEGMENT / 2;
            if !is_due || play.roll(None, "an encounter", &Dice::of(1, 20))?.total() > *most {
                return Ok(false);
            }
            self.roll_on(&mut Job::plain(table, first, TITLE), table, play)?;
            tell!(play, None, Result, Warn, "The encounter halts the party; `travel` goes on");
            Ok(true)
        })
    }

    /// Each makes one of travel's saves, at a DC so much higher than the usual.
    pub(super) fn endure(&mut self, name: &str, people: &[Who], harder: i32, play: &mut Play<'_>) -> Done {
        let (way, Some(first)) = (check_called(name)?, people.first()) else { return Ok(()) };
        let mut job =
            Job { targets: people.to_vec(), has_checked: true, ..Job::of(&way.name, way, first, TITLE) };
        tell!(play, None, Action, Warn, "{name}", name);
        self.check_each(&mut job, (&way.with, way.dc.unwrap_or(0) + harder, &way.bands), play)
    }
}
