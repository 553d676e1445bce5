//! What the meter and the prompt show of journeys and downtime.

use itertools::{Itertools, chain};
use strum::VariantArray;

use super::camp::WATER;
use super::stores::Capital;
use super::weather::Shelter;
use crate::engine::fight::Status;
use crate::engine::text::counted;
use crate::engine::{Choice, Name, Rich, Sought};
use crate::games::ashfall::commands::{Buy, Camp, Downtime, TakeLoot, TakeShelter, Travel, Undertake};
use crate::games::ashfall::downtime::WEEK;
use crate::games::ashfall::sheet::Person;
use crate::games::ashfall::{Ashfall, Mode};

fn say(text: impl ToString) -> Rich {
    Rich::new().plain(text.to_string())
}

impl Ashfall {
    /// Each with its label.
    pub fn activity_lines(&self, one: &Person) -> Vec<(&'static str, String)> {
        let (journey, is_away) = (&self.journey, self.mode() == Mode::Exploration);
        let road = [
            (journey.left.get() > 0).then(|| format!("{} to go", journey.miles_left())),
            journey.lost.then(|| "lost".to_owned()),
            self.weather().map(|_| self.weather_in_words()),
            self.weather().filter(|_| journey.shelter > Shelter::Exposed).map(|_| "in shelter".to_owned()),
        ];
        let capital = Capital::VARIANTS.iter().map(|it| (one.sheet.pack.count(&Name::ours(it)), it));
        let mut capital =
            capital.filter(|(count, _)| *count > 0).map(|(count, name)| format!("{count} {name}"));
        let supplies = (is_away && journey.terrain.is_some()).then(|| self.supplies_in_words());
        let days = self.free_days(one).map(|days| format!("{} for activities", counted(days, "day", "days")));
        let all = [
            ("Journey", road.into_iter().flatten().filter(|_| is_away).join(", ")),
            ("Supplies", supplies.unwrap_or_default()),
            ("Free", days.unwrap_or_default()),
            ("Capital", capital.join(", ")),
        ];
        all.into_iter().filter(|(_, text)| !text.is_empty()).collect()
    }

    /// Only for a table that plays the book's downtime.
    fn free_days(&self, one: &Person) -> Option<i32> {
        let is_played = cfg!(feature = "ashfall-book") && self.by_the_book
            || self.roster.party().any(|it| !it.sheet.labour.is_empty());
        Some(self.days_in_hand(one)).filter(|days| *days > 0 && is_played && !one.npc)
    }

    /// The likeliest first.
    pub fn activity_choices(&self) -> Vec<Choice> {
        let is_hurt = || {
            let mut living = self.roster.party().filter(|one| one.sheet.status != Status::Dead);
            living.any(|one| one.sheet.status == Status::Dying || one.wasting().is_some())
                || self.roster.party().all(|one| one.sheet.status != Status::Up)
        };
        if !cfg!(feature = "ashfall-book") || self.mode() == Mode::Combat || self.has_foes() || is_hurt() {
            return Vec::new();
        }
        let journey = &self.journey;
        let has_loot = (self.by_the_book || journey.terrain.is_some())
            && self.fallen().iter().any(|one| one.sheet.rating().quarters() > 0);
        // Their XP is the wrap-up's to offer, since only that knows whether it has been awarded.
        let take = TakeLoot { source: None, cr: None, to: None, capital: None, xp: false };
        let loot = has_loot.then(|| Choice::run("loot", say("Loot the fallen"), &take)).into_iter();
        if self.mode() == Mode::Downtime {
            let free = self.roster.party().filter(|one| !one.hidden && one.sheet.project.is_none());
            let each = free.filter_map(|one| {
                let label =
                    say(format!("{}: {} free", one.name, counted(self.free_days(one)?, "day", "days")));
                Some(Choice::begun::<Undertake>("activity", label, |form| form.name = Some(one.who())))
            });
            let left = WEEK - self.downtime.get() % WEEK;
            let is_played = self.roster.party().any(|it| !it.sheet.labour.is_empty());
            let finish = (is_played && left < WEEK).then(|| {
                let label = say(format!("Finish the week: a long rest in {}", counted(left, "day", "days")));
                Choice::run("downtime", label, &Downtime { amount: left.into(), unit: None })
            });
            return each.chain(finish).collect();
        }
        let shelter = self.storm_at(self.clock).map(|storm| {
            let label = say(format!("Wait out the {} in shelter", storm.name));
            Choice::run("shelter", label, &TakeShelter { shelter: None, wait: true })
        });
        let thirsty = self.without_water(journey.hot, false);
        let warning = if thirsty > 0 { format!(": no water for {thirsty}") } else { String::new() };
        let camp = Choice::form::<Camp>("camp", say("Make camp").warn(warning));
        let buy = Choice::begun::<Buy>("buy", say("Buy water"), |form| form.item = Some(Sought::new(WATER)));
        let onward = |label: String| {
            Choice::begun::<Travel>("travel", say(label), |form| {
                form.terrain = journey.terrain.as_ref().map(Sought::new);
            })
        };
        let road = match journey.is_done_for_the_day() {
            true => vec![camp],
            false if journey.left.get() > 0 => {
                vec![onward(format!("Travel on: {} to go", journey.miles_left())), camp]
            }
            false if journey.pace.is_some() => {
                vec![onward(format!("Travel on: {} left today", journey.time_left())), camp]
            }
            false => Vec::new(),
        };
        let buy = (thirsty > 0 && !road.is_empty()).then_some(buy);
        chain!(loot, shelter, road, buy).collect()
    }
}
