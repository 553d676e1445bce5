//! The time that activities take. Each character has five days of work in a week of downtime.

use super::job::{DOWNTIME, Job};
use crate::engine::text::counted;
use crate::engine::{Done, Name, Play, Who, phrase, recorded, rule};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::downtime::{Days, WEEK};
use crate::games::ashfall::sheet::Person;

const WORKDAYS: i32 = 5;
/// The label of what lasts until the next downtime.
pub const ADVENTURE: &str = "one adventure";

recorded! {
    #[derive(Default)]
    pub struct Labour {
        /// Worked in this stretch of downtime.
        pub days: Days,
        /// The activities since the last long rest.
        pub done: Vec<Name>,
    }
}

impl Labour {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Ashfall {
    /// Those that have gone by already, and so cost no more time.
    pub fn days_in_hand(&self, one: &Person) -> i32 {
        let passed = self.downtime.get();
        (passed / WEEK * WORKDAYS + (passed % WEEK).min(WORKDAYS) - one.sheet.labour.days.get()).max(0)
    }

    pub(super) fn book_the_week(&self, job: &Job, play: &mut Play<'_>) -> Done {
        let (who, title) = (&job.who, &job.title);
        let most = job.way.and_then(|way| way.weekly).unwrap_or(1);
        let done = self.roster.sheet(who.id)?.labour.done.iter().filter(|it| *it == title).count();
        let times = counted(most, "time", "times");
        rule!(
            play,
            most == 0 || done < most,
            "{who} can do {title} {times} a week. A long rest ends the week."
        );
        Ok(())
    }

    /// People work side by side, so the clock moves only for days that nobody has reached yet.
    pub(super) fn take_the_time(&mut self, job: &Job, play: &mut Play<'_>) -> Done {
        if job.days() == 0 {
            self.go_by(job.minutes * job.times, &job.name(), play)?;
        } else {
            self.work_days(&job.who, job.days(), play)?;
            job.help.aid.iter().try_for_each(|helper| self.work_days(helper, 1, play))?;
        }
        if job.is(DOWNTIME) && job.way.is_some_and(|way| way.weekly != Some(0)) {
            self.roster.sheet_mut(job.who.id)?.labour.done.push(job.title.clone());
        }
        Ok(())
    }

    fn work_days(&mut self, who: &Who, days: i32, play: &mut Play<'_>) -> Done {
        let worked = self.roster.sheet(who.id)?.labour.days.get() + days;
        let reached = worked + (worked - 1) / WORKDAYS * (WEEK - WORKDAYS);
        if reached > self.downtime.get() {
            self.spend_days(reached - self.downtime.get(), play)?;
        }
        self.roster.sheet_mut(who.id)?.labour.days = worked.into();
        Ok(())
    }

    /// It does not break off downtime.
    pub(super) fn go_by(&mut self, minutes: i32, what: &Name, play: &mut Play<'_>) -> Done {
        if minutes <= 0 {
            return Ok(());
        }
        let time = super::time_in_words(0, minutes);
        let days = self.elapse(minutes * 60, || phrase!("{what} takes {time}", what, time), play)?;
        self.living_party().iter().try_for_each(|who| self.mend(who, days, 1, play))
    }

    pub fn begin_downtime(&mut self) -> Done {
        for who in self.living_party() {
            let lasting = &mut self.roster.sheet_mut(who.id)?.live.lasting;
            lasting.retain(|it| !it.label.as_ref().is_some_and(|label| label.is(ADVENTURE)));
        }
        Ok(())
    }

    /// Days that were not worked are lost when downtime is broken off.
    pub fn forget_past_labour(&mut self, who: &Who) -> Done {
        if self.downtime == Days::MIN && self.roster.sheet(who.id)?.labour.days > Days::MIN {
            self.roster.sheet_mut(who.id)?.labour = Labour::default();
        }
        Ok(())
    }
}
