//! Exploration mode: the clock, rests and Exhaustion.

use super::attributes::Attribute;
use super::book::effect::Moment;
use super::commands::{Exhaust, PassTime, TakeRest};
use super::conditions::WOUNDED;
use super::downtime::WEEK;
use super::harm::Hp;
use super::sheet::{Person, Sheet, Small};
use super::tables::TABLES;
use super::{Ashfall, Days};
use crate::dice::Dice;
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::solo;
use crate::engine::{
    Bounded, Done, Name, Phrase, Play, Roster, Tone, Value, Who, aside, count, figures, phrase, refuse, rule,
    tell, words,
};

/// Seconds since the campaign began, at eight in the morning.
pub type GameTime = Bounded<0, 2_000_000_000>;
pub type Span = Bounded<1, 999>;
pub type Exhaustion = Bounded<0, 6>;
pub type Levels = Bounded<-6, 6>;

const MINUTE: i32 = 60;
pub const HOUR: i32 = 60 * MINUTE;
pub const DAY: i32 = 24 * HOUR;
const FIRST_MORNING: i32 = 8 * HOUR;
pub const SHORT_REST: i32 = 8 * HOUR;

words! {
    pub enum Rest {
        Short,
        Long,
    }
}

words! {
    pub enum Unit {
        Minutes,
        Hours,
        Days,
    }
}

/// Minutes past midnight, as `14:05`.
pub struct TimeOfDay(i32);

impl Value for TimeOfDay {
    fn read(word: &str) -> Result<Self, String> {
        match word.split_once(':').map(|(hours, minutes)| (hours.parse(), minutes.parse())) {
            Some((Ok(hours @ 0..24), Ok(minutes @ 0..60))) => Ok(Self(hours * 60 + minutes)),
            _ => Err(format!("must be 00:00 to 23:59, not \"{word}\"")),
        }
    }

    fn show(&self) -> String {
        format!("{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

/// The seconds since something in the last 24 hours. Turning the calendar back can leave it in the future.
pub fn within_a_day(then: GameTime, now: GameTime) -> Option<i32> {
    Some(now.get() - then.get()).filter(|since| (0..DAY).contains(since))
}

fn day_of(time: GameTime) -> i32 {
    (time.get() + FIRST_MORNING) / DAY + 1
}

pub fn out_of_combat(game: &Ashfall) -> Done {
    game.at_peace("A fight is on, and time goes by in rounds. `end` it first.")
}

impl Sheet {
    /// What a day without a rest heals.
    pub fn daily_healing(&self) -> i32 {
        self.modifier(Attribute::Endurance).max(1)
    }

    fn regain_uses(&mut self, rest: Rest) {
        let due =
            self.powers.values_mut().filter(|power| power.allowance.is_some_and(|uses| uses.per <= rest));
        due.for_each(|power| power.used = Small::MIN);
    }
}

impl Ashfall {
    pub(super) fn day(&self) -> i32 {
        day_of(self.clock)
    }

    pub(super) fn time(&self) -> TimeOfDay {
        TimeOfDay((self.clock.get() + FIRST_MORNING) % DAY / MINUTE)
    }

    pub(super) fn date(&self) -> String {
        format!("Day {}, {}", self.day(), self.time().show())
    }

    pub(super) fn set_clock(&mut self, day: i32, TimeOfDay(minutes): TimeOfDay) -> Done {
        match (day - 1) * DAY + minutes * MINUTE - FIRST_MORNING {
            ..0 => refuse!("The campaign begins on day 1 at 08:00, so set a later time."),
            seconds => self.clock = seconds.into(),
        }
        Ok(())
    }

    /// Those named, or else everyone alive in the party.
    pub(super) fn named_or_party(&self, named: &[Who]) -> Done<Vec<Who>> {
        let living = self.roster.party().filter(|one| one.sheet.status != Status::Dead);
        Roster::named_or(named, living, "Nobody in the party is alive. Add characters first.")
    }

    pub(super) fn living_party(&self) -> Vec<Who> {
        self.roster.party().filter(|one| one.sheet.status != Status::Dead).map(Person::who).collect()
    }

    /// Moves the clock on. Gives the midnights passed.
    pub(super) fn elapse(
        &mut self,
        seconds: i32,
        what: impl FnOnce() -> Phrase,
        play: &mut Play<'_>,
    ) -> Done<i32> {
        self.may_elapse(seconds, play)?;
        let start = self.clock;
        self.clock += seconds;
        self.journey.pause_for(seconds);
        let days = self.has_elapsed(start, what, play)?;
        self.weather_the_hours(start, play).map(|()| days)
    }

    pub(super) fn may_elapse(&self, seconds: i32, play: &mut Play<'_>) -> Done {
        let is_free = solo::under_way(play.common).is_none();
        rule!(
            play,
            is_free,
            "On a contract, time passes only along the route. Its camps are where you rest."
        );
        for one in self.roster.party().filter(|one| one.sheet.status != Status::Dead) {
            let name = &one.name;
            rule!(
                play,
                one.sheet.status != Status::Dying,
                "{name} is dying: `treat` them, or roll `death-save`."
            );
            if let Some(condition) = one.wasting() {
                play.breach(format!("{name} is {condition}, which cannot wait. `treat` or `cure` it."))?;
            }
        }
        if seconds > GameTime::MAX.get() - self.clock.get() {
            refuse!("The calendar ends on day {}. `set day` turns it back.", GameTime::MAX.get() / DAY);
        }
        Ok(())
    }

    /// Tells of the time since `start`, and wakes the stable whose time has come. Gives the midnights passed.
    pub(super) fn has_elapsed(
        &mut self,
        start: GameTime,
        what: impl FnOnce() -> Phrase,
        play: &mut Play<'_>,
    ) -> Done<i32> {
        let (seconds, first_day) = (self.clock.get() - start.get(), day_of(start));
        tell!(play, None, Result(Chapter), Accent, "{what} · {date}", what = what(), date = self.date());
        let stable = self.roster.iter().filter(|one| one.sheet.status == Status::Down);
        for who in stable.map(Person::who).collect::<Vec<_>>() {
            let dice = &TABLES.combat.waking_hours;
            let surely = dice.odds().is_ok_and(|odds| odds.max() <= i64::from(seconds / HOUR));
            let wakes = match self.roster.sheet(who.id)?.wakes {
                Some(wakes) => wakes,
                None if surely => start,
                None => (start.get() + play.roll(&who, "hours to wake", dice)?.total() * HOUR).into(),
            };
            if wakes <= self.clock {
                self.restore(&who, 1, Some(&"wakes"), play)?;
            } else {
                self.roster.sheet_mut(who.id)?.wakes = Some(wakes);
                tell!(play, &who, Result, Faint, "sleeps on");
                aside!(play, "{minutes} minutes more", minutes = (wakes.get() - self.clock.get()) / MINUTE);
            }
        }
        self.sicken(start, play)?;
        if self.day() > first_day {
            self.day_has_passed()?;
        }
        Ok(self.day() - first_day)
    }

    /// The slow healing of days without a rest, for someone awake and hurt.
    pub(super) fn mend(&mut self, who: &Who, days: i32, pace: i32, play: &mut Play<'_>) -> Done {
        let person = self.roster.get(who.id)?;
        if days > 0 && person.sheet.status == Status::Up && person.sheet.hp.get() < person.max_hp() {
            let daily = person.sheet.daily_healing() * pace;
            self.restore(who, days * daily, Some(&format_args!("{daily} a day")), play)?;
        }
        Ok(())
    }

    pub(super) fn pass(&mut self, PassTime { amount, unit }: &PassTime, play: &mut Play<'_>) -> Done {
        let (seconds, one, many) = match unit.unwrap_or(Unit::Hours) {
            Unit::Minutes => (MINUTE, "minute passes", "minutes pass"),
            Unit::Hours => (HOUR, "hour passes", "hours pass"),
            Unit::Days => (DAY, "day passes", "days pass"),
        };
        let what = || phrase!("{span}", span = count(amount.get(), one, many));
        self.let_pass(amount.get() * seconds, what, play)
    }

    /// It breaks off downtime.
    pub(super) fn let_pass(
        &mut self,
        seconds: i32,
        what: impl FnOnce() -> Phrase,
        play: &mut Play<'_>,
    ) -> Done {
        let days = self.elapse(seconds, what, play)?;
        self.downtime = Days::MIN;
        self.living_party().iter().try_for_each(|who| self.mend(who, days, 1, play))
    }

    pub(super) fn rest(&mut self, TakeRest { length, name }: &TakeRest, play: &mut Play<'_>) -> Done {
        match length {
            Rest::Long if !name.is_empty() => {
                refuse!("A long rest is a week for the whole party, so name nobody.")
            }
            Rest::Long => self.spend_days(WEEK, play),
            Rest::Short => {
                self.may_rest_here(play)?;
                let (resting, start) = (self.named_or_party(name)?, self.clock);
                let days = self.elapse(SHORT_REST, || Phrase::words("A short rest"), play)?;
                resting.iter().try_for_each(|who| self.short_rest(who, start, play))?;
                let others = self.living_party().into_iter().filter(|who| !resting.contains(who));
                others.into_iter().try_for_each(|who| self.mend(&who, days, 1, play))
            }
        }
    }

    /// Whole hours, rounded up, from `now` until another short rest may begin.
    pub(super) fn hours_to_rest(sheet: &Sheet, now: GameTime) -> i32 {
        let since = sheet.rested.and_then(|rested| within_a_day(rested, now)).unwrap_or(DAY);
        (DAY - since + HOUR - 1) / HOUR
    }

    pub(super) fn short_rest(&mut self, who: &Who, start: GameTime, play: &mut Play<'_>) -> Done {
        let sheet = self.roster.sheet_mut(who.id)?;
        let wait = Self::hours_to_rest(sheet, start);
        rule!(play, wait == 0, "{who} can take one short rest in 24 hours. `pass {wait} hours` first.");
        rule!(play, sheet.status == Status::Up, "{who} is {}, and gains nothing from a rest.", sheet.status);
        sheet.rested = Some(start);
        sheet.regain_uses(Rest::Short);
        if matches!(sheet.exhaustion.get(), 1 | 2) {
            self.tire(who, -1, play)?;
        }
        let person = self.roster.get(who.id)?;
        let sheet = &person.sheet;
        if sheet.hp.get() < person.max_hp() {
            let count =
                (sheet.level.get() / 2).max(1) + person.rule_figure("rest", "hit-dice", 0).clamp(0, 9);
            let dice = Dice::of(count.unsigned_abs(), TABLES.chassis(sheet.chassis).hit_die);
            let thrown =
                play.roll(who, "hit dice", &dice.plus(count * sheet.modifier(Attribute::Endurance)))?;
            let gain = self.restore(who, thrown.total(), Some(&thrown.dice()), play)?;
            play.measure("heals", gain);
        }
        self.has_rested(who, Rest::Short, play)
    }

    pub(super) fn long_rest(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        self.end_drains(who, play)?;
        let sheet = self.roster.sheet_mut(who.id)?;
        sheet.regain_uses(Rest::Long);
        sheet.temp_hp = Hp::MIN;
        match sheet.exhaustion.get() {
            0 => {}
            5 => self.tire(who, -2, play)?,
            levels => self.tire(who, -levels, play)?,
        }
        let person = self.roster.get(who.id)?;
        let missing = person.max_hp() - person.sheet.hp.get();
        if missing > 0 {
            self.restore(who, missing, Some(&"long rest"), play)?;
        }
        fight::clear(self, who, WOUNDED, play)?;
        self.unwind(who, play)?;
        self.has_rested(who, Rest::Long, play)
    }

    pub(super) fn tire(&mut self, who: &Who, levels: i32, play: &mut Play<'_>) -> Done {
        if let Some(cause) = self.roster.get(who.id)?.immunity_to("Exhaustion").filter(|_| levels > 0) {
            tell!(play, who, Result, Plain, "is immune to Exhaustion");
            figures!(play, who, "{cause}", cause);
            return Ok(());
        }
        let exhaustion = &mut self.roster.sheet_mut(who.id)?.exhaustion;
        let before = *exhaustion;
        *exhaustion += levels;
        let tone = if levels > 0 { Tone::Bad } else { Tone::Good };
        tell!(play, who, Result, tone, "Exhaustion {before} → {after}", before, after = exhaustion);
        if levels > 0 { self.moment(&Moment::Suffers(Name::ours("Exhaustion")), who, play) } else { Ok(()) }
    }

    pub(super) fn exhaust(&mut self, Exhaust { name, levels }: &Exhaust, play: &mut Play<'_>) -> Done {
        let levels = levels.map_or(1, Levels::get);
        name.iter().try_for_each(|who| self.tire(who, levels, play))
    }
}
