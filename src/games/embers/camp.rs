//! The refuge camp, the moon's clock and hunger. All are house rules, and no time is kept until the GM sets a
//! camp or a clock.

use itertools::Itertools;

use super::Embers;
use super::commands::{PassTime, SetCamp, SetClock, Travel};
use super::moon::Moon;
use super::scrapper::{Sheet, is_scrapping};
use super::tables::TABLES;
use crate::engine::text::counted;
use crate::engine::{Bounded, Character, Done, Name, Play, Who, count, recorded, refuse, rule, tell, words};

pub type Hours = Bounded<0, 99>;
pub type Span = Bounded<1, 99>;

recorded! {
    pub struct Clock {
        /// Until the moon next rises or sets.
        pub left: Span,
        /// How long it stays down, and how long up.
        pub dark: Span,
        pub night: Span,
    }
}

recorded! {
    pub struct Camp {
        pub name: Name,
        pub away: Hours,
    }
}

words! {
    pub enum Heading {
        Home,
        Out,
    }
}

pub fn hours(count: impl std::fmt::Display) -> String {
    counted(count, "hour", "hours")
}

impl Sheet {
    /// The dice that missed meals cost.
    pub fn hunger(&self) -> i32 {
        (self.unfed.get() / TABLES.time.meal.get()).min(TABLES.time.worst_hunger)
    }
}

impl Embers {
    pub(super) fn keeps_time(&self) -> bool {
        self.clock.is_some() || self.camp.is_some()
    }

    pub(super) fn hours_from_camp(&self) -> i32 {
        self.camp.as_ref().map_or(0, |camp| camp.away.get())
    }

    /// The camp, while the party is in it.
    pub(super) fn refuge(&self) -> Option<&Camp> {
        self.camp.as_ref().filter(|camp| camp.away == Hours::MIN)
    }

    /// The hours that can be spent with the walk home still made in the dark. It is below 0 when that is too late.
    pub(super) fn hours_to_spare(&self) -> Option<i32> {
        let dark = match self.moon {
            Moon::Down => self.clock.as_ref()?.left.get(),
            Moon::Up => -self.hours_of_moonlight(),
        };
        Some(dark - self.hours_from_camp())
    }

    pub(super) fn hours_of_moonlight(&self) -> i32 {
        let clock = self.clock.as_ref().filter(|_| self.moon == Moon::Up);
        clock.map_or(0, |clock| (clock.night.get() - clock.left.get()).max(0))
    }

    pub(super) fn set_clock(&mut self, asked: &SetClock, play: &mut Play<'_>) -> Done {
        let before = self.clock.take();
        if asked.hours == Hours::MIN {
            if before.is_none() {
                refuse!("The moon has no clock to stop. Give the hours until it changes: `moon-clock 8`.");
            }
            tell!(play, None, Bookkeeping, Plain, "The moon's clock stops");
            return Ok(());
        }
        let (dark, night) = before.map_or((TABLES.time.dark, TABLES.time.night), |it| (it.dark, it.night));
        let (dark, night) = (asked.dark.unwrap_or(dark), asked.night.unwrap_or(night));
        self.clock = Some(Clock { left: asked.hours.get().into(), dark, night });
        let (change, time) = (self.moon.next_change(), count(asked.hours.get(), "hour", "hours"));
        tell!(play, None, Result, Accent, "The moon {change} in {time}", change, time);
        Ok(())
    }

    pub(super) fn set_camp(&mut self, asked: &SetCamp, play: &mut Play<'_>) -> Done {
        let before = self.camp.take().map(|camp| camp.name);
        match (asked.hours, asked.gone, before) {
            (Some(_), true, _) => refuse!("Give the hours to camp or `gone`, and not both."),
            (None, true, None) => refuse!("There is no camp to lose."),
            (None, true, Some(name)) => {
                tell!(play, None, Result(Milestone), Bad, "{name} is no refuge now", name)
            }
            (None, false, _) => {
                refuse!("Say how many hours away the camp is: `camp 0` puts the party in it.")
            }
            (Some(away), false, before) => {
                let name = asked.name.clone().or(before).unwrap_or_else(|| Name::ours("camp"));
                self.camp = Some(Camp { name, away });
                self.tell_of_the_camp(play);
            }
        }
        Ok(())
    }

    fn tell_of_the_camp(&self, play: &mut Play<'_>) {
        let Some(Camp { name, away }) = &self.camp else { return };
        match away.get() {
            0 => tell!(play, None, Result(Milestone), Good, "The party is safe in {name}", name),
            away => {
                let time = count(away, "hour", "hours");
                tell!(play, None, Result, Plain, "The party is {time} from {name}", time, name)
            }
        }
    }

    /// It stops where moonrise finds the party.
    pub(super) fn travel(&mut self, &Travel { heading, hours: asked }: &Travel, play: &mut Play<'_>) -> Done {
        let away = self.hours_from_camp();
        let wanted = match (heading, asked.map(Span::get)) {
            (Heading::Home, _) if away == 0 => refuse!("The party is in camp already."),
            (Heading::Home, asked) => asked.unwrap_or(away).min(away),
            (Heading::Out, asked) => asked.unwrap_or(1),
        };
        if let Some(foe) = self.threats().next() {
            play.breach(format!("{} is in the way: fight it, or `flee`.", foe.name))?;
        }
        rule!(
            play,
            heading == Heading::Home || away + wanted <= Hours::MAX.get(),
            "That is too far from camp."
        );
        let dark = self.clock.as_ref().filter(|_| self.moon == Moon::Down).map(|clock| clock.left.get());
        let walked = wanted.min(dark.unwrap_or(wanted));
        self.walk(if heading == Heading::Home { -walked } else { walked }, play)?;
        self.tell_of_the_camp(play);
        self.draw_a_horror_near(play)
    }

    /// So many hours further from camp, or nearer if it is negative.
    pub(super) fn walk(&mut self, further: i32, play: &mut Play<'_>) -> Done {
        self.spend_hours(further.abs(), further.signum(), play)
    }

    pub(super) fn pass_time(&mut self, asked: &PassTime, play: &mut Play<'_>) -> Done {
        self.linger(asked.hours.get(), asked.sheltered, play)
    }

    pub(super) fn linger(&mut self, time: i32, sheltered: bool, play: &mut Play<'_>) -> Done {
        if !self.keeps_time() {
            return Ok(());
        }
        self.spend_hours(time, 0, play)?;
        if sheltered { Ok(()) } else { self.draw_a_horror_near(play) }
    }

    /// The party searches side by side, so the hours go by again only when someone searches twice.
    pub(super) fn take_time_to_search(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if !self.keeps_time() || self.trip.is_some() {
            return Ok(());
        } else if self.searched.is_empty() || self.searched.contains(&who.id) {
            self.linger(TABLES.area(self.tier).hours.get(), false, play)?;
        }
        self.searched.push(who.id);
        Ok(())
    }

    /// `pace` is what each of them adds to the way home.
    fn spend_hours(&mut self, time: i32, pace: i32, play: &mut Play<'_>) -> Done {
        self.searched.clear();
        tell!(play, None, Result, Faint, "{time}", time = count(time, "hour passes", "hours pass"));
        for _ in 0..time {
            self.camp.iter_mut().for_each(|camp| camp.away += pace);
            self.go_without_food(play)?;
            match &mut self.clock {
                Some(clock) if clock.left > Span::MIN => clock.left -= 1,
                Some(_) => self.turn_the_moon(play),
                None => {}
            }
        }
        Ok(())
    }

    /// For an hour. The camp feeds whoever is in it.
    fn go_without_food(&mut self, play: &mut Play<'_>) -> Done {
        let is_fed = self.refuge().is_some();
        for who in self.roster.iter().filter(|one| is_scrapping(one)).map(Character::who).collect_vec() {
            let sheet = self.roster.sheet_mut(who.id)?;
            let before = sheet.hunger();
            sheet.unfed = if is_fed { Hours::MIN } else { (sheet.unfed.get() + 1).into() };
            let after = sheet.hunger();
            if after > 0 && !self.eat(&who, play)? && after > before {
                let dice = count(after, "die", "dice");
                tell!(play, &who, Result, Warn, "goes hungry, and rolls {dice} fewer", dice);
            }
        }
        Ok(())
    }

    /// From their own pack, or else from the fullest. Says whether there was a ration.
    pub(super) fn eat(&mut self, who: &Who, play: &mut Play<'_>) -> Done<bool> {
        let rations = |one: &Character<Sheet>| one.sheet.pack.count(&TABLES.ration);
        let holders = self.roster.iter().filter(|one| is_scrapping(one) && rations(one) > 0);
        let Some(holder) = holders.max_by_key(|one| (one.id == who.id, rations(one))).map(|one| one.id)
        else {
            return Ok(false);
        };
        self.roster.sheet_mut(holder)?.pack.take(&TABLES.ration, 1);
        self.roster.sheet_mut(who.id)?.unfed = Hours::MIN;
        tell!(play, who, Result, Plain, "eats a ration, leaving {left}", left = self.carried(&TABLES.ration));
        Ok(true)
    }

    /// By the whole party.
    pub(super) fn carried(&self, item: &Name) -> i32 {
        self.roster.iter().filter(|one| is_scrapping(one)).map(|one| one.sheet.pack.count(item)).sum()
    }
}
