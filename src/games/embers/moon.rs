//! The red moon, and the horrors that come out in its light.

use super::Embers;
use super::commands::{MoveMoon, Prowl};
use super::scrapper::{Sheet, is_alive};
use super::tables::TABLES;
use crate::engine::add::Crowd;
use crate::engine::{AddFoe, Bounded, Character, Done, Name, Obeys, Play, count, refuse, rule, tell, words};

pub type Nights = Bounded<0, 9999>;

words! {
    #[derive(Default)]
    pub enum Moon {
        #[default]
        Down,
        Up,
    }
}

impl Moon {
    pub fn next_change(self) -> &'static str {
        if self == Self::Up { "sets" } else { "rises" }
    }
}

impl Embers {
    pub(super) fn has_withdrawn(&self, foe: &Character<Sheet>) -> bool {
        foe.sheet.horror && !self.is_moonlit()
    }

    /// The moon is up, and the party is outside its camp.
    pub(super) fn is_moonlit(&self) -> bool {
        self.moon == Moon::Up && self.refuge().is_none()
    }

    pub(super) fn why_withdrawn(&self, horror: &Name) -> String {
        match self.refuge() {
            Some(camp) => format!("{horror} cannot get into {}: `travel out` first.", camp.name),
            None => format!("{horror} comes out only under the moon: `moon up` first."),
        }
    }

    pub(super) fn is_abroad(&self, one: &Character<Sheet>) -> bool {
        one.npc && !one.benched && is_alive(one) && !self.has_withdrawn(one)
    }

    /// The foes that the party is facing.
    pub(super) fn threats(&self) -> impl Iterator<Item = &Character<Sheet>> {
        self.roster.iter().filter(|one| self.is_abroad(one) && !one.hidden)
    }

    /// Why it is not safe to rest in the open.
    pub(super) fn peril(&self) -> Option<String> {
        let foe = self.threats().next().map(|foe| format!("{} is about", foe.name));
        foe.or(self.is_moonlit().then(|| "the moon is up".to_owned()))
    }

    pub(super) fn move_moon(&mut self, MoveMoon { moon: wanted }: &MoveMoon, play: &mut Play<'_>) -> Done {
        if *wanted != Some(self.moon) {
            self.turn_the_moon(play);
        } else if !play.is_prepared() {
            refuse!("The moon is {} already.", self.moon);
        }
        Ok(())
    }

    pub(super) fn turn_the_moon(&mut self, play: &mut Play<'_>) {
        let moon = if self.moon == Moon::Up { Moon::Down } else { Moon::Up };
        self.moon = moon;
        if let Some(clock) = &mut self.clock {
            clock.left = if moon == Moon::Up { clock.night } else { clock.dark };
        }
        self.nights += i32::from(moon == Moon::Up);
        match moon {
            Moon::Up => tell!(
                play,
                None,
                Result(Milestone),
                Bad,
                "The red moon rises on night {night}",
                night = self.nights
            ),
            Moon::Down => {
                tell!(play, None, Result(Milestone), Good, "The moon sets, and the dark is safe again")
            }
        }
        if let Some(camp) = self.camp.as_ref().filter(|_| self.is_moonlit()) {
            let time = count(camp.away.get(), "hour", "hours");
            tell!(
                play,
                None,
                Result,
                Bad,
                "The party is caught out, {time} from {camp}",
                time,
                camp = camp.name
            );
        }
        for horror in self.roster.iter().filter(|one| one.npc && one.sheet.horror && is_alive(one)) {
            match moon {
                _ if horror.benched || self.refuge().is_some() => {}
                Moon::Up => tell!(play, &horror.who(), Result, Warn, "comes out"),
                Moon::Down => tell!(play, &horror.who(), Result, Plain, "withdraws"),
            }
        }
        self.note_moonrise(play);
    }

    /// Time spent in the moonlight brings one, unless one is there. The GM never rolls, so they come in turn.
    pub(super) fn draw_a_horror_near(&mut self, play: &mut Play<'_>) -> Done {
        let is_there = self.roster.iter().any(|one| one.sheet.horror && self.is_abroad(one));
        if !self.is_moonlit() || is_there {
            return Ok(());
        }
        let horrors = &TABLES.area(self.tier).horrors;
        let met = self.roster.iter().filter(|one| one.sheet.horror).count() + self.nights.count() as usize;
        let Some(kind) = met.checked_rem(horrors.len()).and_then(|at| horrors.get(at)).cloned() else {
            return Ok(());
        };
        self.obey(&AddFoe { kind, crowd: Crowd::default(), name: None }, play)
    }

    /// Draws one of the horrors that haunt an area of this tier.
    pub(super) fn prowl(&mut self, &Prowl { hidden }: &Prowl, play: &mut Play<'_>) -> Done {
        rule!(play, self.moon == Moon::Up, "Horrors come out only under the moon: `moon up` first.");
        rule!(play, self.refuge().is_none(), "No horror gets into the camp: `travel out` first.");
        let kind = play.draw("a horror", &TABLES.area(self.tier).horrors)?.clone();
        self.obey(&AddFoe { kind, crowd: Crowd { hidden, ..Crowd::default() }, name: None }, play)
    }
}
