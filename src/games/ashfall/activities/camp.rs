//! A night's camp: food, water, a short rest, and the morning's weather.

use super::strain::Strain;
use super::travel::TITLE;
use crate::engine::fight::Status;
use crate::engine::{Done, Name, Phrase, Play, Who, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::commands::Camp;
use crate::games::ashfall::downtime::{Days, WEEK};
use crate::games::ashfall::exploration::{DAY, SHORT_REST};
use crate::games::ashfall::sheet::{Person, Small, Species};

const FOOD: &str = "day-ration";
/// The equipment chapter's, which hold a week.
const PACKED_FOOD: &str = "rations";
pub(super) const WATER: &str = "water";
/// The day without food that brings the first Exhaustion.
const STARVES: i32 = 3;

#[derive(Clone, Copy, PartialEq)]
enum Portion {
    Full,
    Half,
    Nothing,
}

/// In per cent of a unit.
fn daily_need(one: &Person, what: &'static str) -> i32 {
    match one.sheet.species {
        Species::Synthetic => 0,
        _ => one.named_figure(TITLE, what, 100, &[]).flat.clamp(0, 900),
    }
}

impl Ashfall {
    fn held_by_the_party(&self, name: &str) -> i32 {
        self.roster.party().map(|one| one.sheet.pack.count(&Name::ours(name))).sum()
    }

    /// The whole units that a need takes today.
    fn due_today(&self, need: i32) -> i32 {
        self.day() * need / 100 - (self.day() - 1) * need / 100
    }

    /// How many would find none left at tonight's camp.
    pub(super) fn without_water(&self, is_hot: bool, on_half: bool) -> i32 {
        let (mut left, mut thirsty) = (self.held_by_the_party(WATER), 0);
        for one in self.roster.party().filter(|one| one.sheet.status != Status::Dead) {
            let need = daily_need(one, WATER) * if is_hot { 2 } else { 1 } / if on_half { 2 } else { 1 };
            thirsty += i32::from(need > 0 && left <= 0);
            left -= self.due_today(need);
        }
        thirsty
    }

    /// The party's, in days for one person.
    pub(super) fn supplies_in_words(&self) -> String {
        let held = |name| self.held_by_the_party(name);
        format!("{} food and {} water in all", held(FOOD) + WEEK * held(PACKED_FOOD), held(WATER))
    }

    /// From their own pack, or else from a companion's.
    fn holder_of(&mut self, who: &Who, name: &str, play: &mut Play<'_>) -> Done<Option<Who>> {
        let (wanted, packed) = (Name::ours(name), Name::ours(PACKED_FOOD));
        for holder in std::iter::once(who.clone()).chain(self.living_party()) {
            let pack = &self.roster.sheet(holder.id)?.pack;
            if pack.count(&wanted) > 0 {
                return Ok(Some(holder));
            } else if name == FOOD && pack.count(&packed) > 0 {
                self.receive(&holder, &packed, -1, play)?;
                play.quietly(|play| self.receive(&holder, &wanted, WEEK, play))?;
                return Ok(Some(holder));
            }
        }
        Ok(None)
    }

    /// A need is in per cent of a unit. Half of one is taken on every other day.
    fn consume(
        &mut self,
        who: &Who,
        name: &str,
        need: i32,
        on_half: bool,
        play: &mut Play<'_>,
    ) -> Done<Portion> {
        let need = if on_half { need / 2 } else { need };
        let due = self.due_today(need);
        if need > 0 && self.holder_of(who, name, play)?.is_none() {
            return Ok(Portion::Nothing);
        }
        for _ in 0..due {
            let Some(holder) = self.holder_of(who, name, play)? else { return Ok(Portion::Half) };
            self.receive(&holder, &Name::ours(name), -1, play)?;
        }
        Ok(if on_half && need > 0 { Portion::Half } else { Portion::Full })
    }

    /// The rest is the last 8 hours before 08:00, so that one night's never bars the next.
    pub fn camp(&mut self, it: &Camp, play: &mut Play<'_>) -> Done {
        let (party, is_hot) = (self.named_or_party(&[])?, self.journey.hot || it.hot);
        let thirsty = if it.provided { 0 } else { self.without_water(is_hot, it.half_water) };

        play.measure("without water", thirsty);
        if play.is_preview() {
            if thirsty > 0 {
                play.cite("each gets Exhaustion, and no rest: `buy` water");
            }
            return Ok(());
        }
        let mut meals = Vec::new();
        for who in &party {
            let one = self.roster.get(who.id)?;
            let need = |what| if it.provided { 0 } else { daily_need(one, what) };
            let (food, water) = (need("food"), need("water") * if is_hot { 2 } else { 1 });
            let food = self.consume(who, FOOD, food, it.half_rations, play)?;
            meals.push((food, self.consume(who, WATER, water, it.half_water, play)?));
        }
        let seconds = (DAY - self.clock.get() % DAY).max(SHORT_REST);
        let days = self.elapse(seconds, || Phrase::words("The party camps"), play)?;
        self.downtime = Days::MIN;
        let start = (self.clock.get() - SHORT_REST).into();
        for (who, (food, water)) in party.iter().zip(meals) {
            let sheet = self.roster.sheet(who.id)?;
            if sheet.status == Status::Dead {
                continue;
            }
            if water != Portion::Nothing
                && self.storm_at(start).is_none()
                && sheet.status == Status::Up
                && Self::hours_to_rest(sheet, start) == 0
            {
                self.short_rest(who, start, play)?;
            } else if food != Portion::Nothing && water != Portion::Nothing {
                self.mend(who, days, 1, play)?;
            }
            self.go_short(who, (food, water), is_hot, play)?;
        }
        if self.living_party().is_empty() { Ok(()) } else { self.roll_weather(it.wastes, play) }
    }

    fn go_short(
        &mut self,
        who: &Who,
        (food, water): (Portion, Portion),
        is_hot: bool,
        play: &mut Play<'_>,
    ) -> Done {
        let Strain { unfed, parched, .. } = &mut self.roster.sheet_mut(who.id)?.strain;
        let was_parched = std::mem::replace(parched, water == Portion::Nothing);
        *unfed = if food == Portion::Nothing { (unfed.get() + 1).into() } else { Small::MIN };
        let (days, one) = (unfed.get(), std::slice::from_ref(who));
        match food {
            Portion::Full => {}
            Portion::Half => self.endure("Half Rations", one, 0, play)?,
            Portion::Nothing => tell!(play, who, Result, Warn, "goes without food: day {days}", days),
        }
        if days >= STARVES {
            self.tire(who, 1, play)?;
        }
        match water {
            Portion::Full => Ok(()),
            Portion::Half => self.endure("Half Water", one, 0, play),
            Portion::Nothing => {
                tell!(play, who, Result, Warn, "goes without water, and cannot rest");
                self.tire(who, 1 + i32::from(is_hot && was_parched), play)
            }
        }
    }
}
