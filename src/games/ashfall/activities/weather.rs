//! The weather, and shelter from it.

use super::job::{HAZARD, Job};
use super::travel::TITLE;
use crate::engine::fight::Status;
use crate::engine::text::{counted, find};
use crate::engine::{Done, Name, Phrase, Play, refuse, rule, tell, words};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::activities::{TRAVEL, Weather};
use crate::games::ashfall::commands::{ChangeWeather, TakeShelter};
use crate::games::ashfall::exploration::{DAY, GameTime, HOUR};
use crate::games::ashfall::sheet::Person;

const DAILY_TABLE: &str = "Daily Weather";
const WASTES_TABLE: &str = "Wasteland Weather";
const CLEAR: &str = "Clear";

words! {
    #[derive(Default)]
    pub enum Shelter {
        #[default]
        Exposed,
        Partial,
        Adequate,
    }
}

impl Ashfall {
    /// With the hours that it then has left, rounded up. Turning the calendar far back ends it.
    fn weather_at(&self, time: GameTime) -> Option<(&'static Weather, i32)> {
        let seconds = self.journey.clears.get() - time.get();
        let name = self.journey.weather.as_ref().filter(|_| (1..=DAY).contains(&seconds))?;
        TRAVEL.weathers.iter().find(|it| it.name == *name).map(|it| (it, (seconds + HOUR - 1) / HOUR))
    }

    pub fn weather(&self) -> Option<(&'static Weather, i32)> {
        self.weather_at(self.clock)
    }

    pub fn weather_in_words(&self) -> String {
        self.weather().map_or(CLEAR.to_owned(), |(it, hours)| format!("{} for {hours} h", it.name))
    }

    /// Weather that harms, where the party has no adequate shelter.
    pub(super) fn storm_at(&self, time: GameTime) -> Option<&'static Weather> {
        let (weather, _) = self.weather_at(time)?;
        (weather.is_harmful() && self.journey.shelter < Shelter::Adequate).then_some(weather)
    }

    pub fn may_rest_here(&self, play: &mut Play<'_>) -> Done {
        let storm = self.storm_at(self.clock).map(|it| it.name.as_str());
        rule!(
            play,
            storm.is_none(),
            "Nobody can rest out in the {}. Take `shelter`.",
            storm.unwrap_or_default()
        );
        Ok(())
    }

    pub fn change_weather(&mut self, it: &ChangeWeather, play: &mut Play<'_>) -> Done {
        let Some(typed) = &it.weather else { return self.roll_weather(it.wastes, play) };
        let names = TRAVEL.weathers.iter().map(|it| it.name.as_str()).chain([CLEAR]);
        self.begin_weather(&Name::ours(find(typed, "weather", names.map(|it| (it, it)))?), play)
    }

    pub(super) fn roll_weather(&mut self, in_the_wastes: bool, play: &mut Play<'_>) -> Done {
        let table = Name::ours(if in_the_wastes { WASTES_TABLE } else { DAILY_TABLE });
        let party = self.named_or_party(&[])?;
        party
            .iter()
            .take(1)
            .try_for_each(|who| self.roll_on(&mut Job::plain(&table, who, TITLE), &table, play))
    }

    pub(super) fn begin_weather(&mut self, name: &Name, play: &mut Play<'_>) -> Done {
        let Some(weather) = TRAVEL.weathers.iter().find(|it| it.name == *name) else {
            self.journey.clear_up();
            tell!(play, None, Result, Good, "The weather is clear");
            return Ok(());
        };
        let hours = play.roll(None, &format!("hours of {name}"), &weather.hours)?.total();
        self.journey.weather = Some(name.clone());
        self.journey.clears = self.clock.get().saturating_add(hours * HOUR).into();
        let (time, words) = (counted(hours, "hour", "hours"), weather.in_brief());
        let colon = if words.is_empty() { "" } else { ": " };
        tell!(play, None, Result, Warn, "{name} for {time}{colon}{words}", name, time, colon, words);
        match self.out_in(weather) {
            Some(mut job) => self.take_results(&mut job, &weather.begins, play),
            None => Ok(()),
        }
    }

    fn out_in(&self, weather: &'static Weather) -> Option<Job> {
        let targets = self.standing(&self.living_party());
        let first = targets.first().filter(|_| self.journey.shelter < Shelter::Adequate)?;
        let mut job = Job::plain(&weather.name, first, HAZARD).with_edges(&weather.edges);
        job.tags.extend(weather.tags.iter().cloned());
        Some(Job { targets, has_checked: true, ..job })
    }

    /// Harms for each of its hours that has ended since `start`. Partial shelter spares every other one.
    pub fn weather_the_hours(&mut self, start: GameTime, play: &mut Play<'_>) -> Done {
        let Some((weather, hours)) = self.weather_at(start).filter(|(it, _)| it.is_harmful()) else {
            return Ok(());
        };
        let Some(mut job) = self.out_in(weather).filter(|_| !play.is_preview()) else { return Ok(()) };
        let is_halved = self.journey.shelter == Shelter::Partial && !job.is("radiation");
        for left in (self.weather().map_or(0, |(_, left)| left)..hours).rev() {
            if !is_halved || left % 2 == 1 {
                self.spare_the_immune(&mut job, play)?;
                self.take_results(&mut job, &weather.does, play)?;
            }
        }
        Ok(())
    }

    pub(super) fn set_shelter(&mut self, shelter: Shelter, play: &mut Play<'_>) {
        self.journey.shelter = shelter;
        match shelter {
            Shelter::Exposed => tell!(play, None, Result, Plain, "The party is out in the open"),
            _ => tell!(play, None, Result, Good, "The party has {shelter} shelter", shelter),
        }
    }

    pub fn shelter(&mut self, it: &TakeShelter, play: &mut Play<'_>) -> Done {
        self.set_shelter(it.shelter.unwrap_or(Shelter::Adequate), play);
        if !it.wait {
            return Ok(());
        } else if self.weather().is_none() {
            refuse!("The weather is clear, so there is nothing to wait out.");
        }
        crate::games::ashfall::exploration::out_of_combat(self)?;
        let seconds = self.journey.clears.get() - self.clock.get();
        self.let_pass(seconds, || Phrase::words("The weather is waited out"), play)
    }

    /// Keeps the effects of the weather on everyone, and those of the pace on the party.
    pub fn spread_weather(&mut self) -> Done {
        let is_labelled = |one: &Person| one.sheet.live.lasting.iter().any(|it| it.label.is_some());
        if self.journey.is_empty()
            && !(self.traits().bears_more_than_auras && self.roster.iter().any(is_labelled))
        {
            return Ok(());
        }
        let weather = self.weather().map(|(it, _)| it).filter(|_| self.journey.shelter < Shelter::Adequate);
        let weather = weather.map(|it| (it.name.clone(), it.all_effects()));
        let pace =
            self.journey.pace.map(|it| (Name::ours(it.title()), TRAVEL.paces[it as usize].effects.clone()));
        for who in self.roster.iter().map(Person::who).collect::<Vec<_>>() {
            let one = self.roster.get(who.id)?;
            let is_here = !one.benched && one.sheet.status != Status::Dead;
            self.keep_on(&who, "weather", weather.as_ref().filter(|_| is_here))?;
            self.keep_on(&who, "pace", pace.as_ref().filter(|_| is_here && !who.npc))?;
        }
        Ok(())
    }
}
