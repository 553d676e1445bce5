//! The red moon, and the horrors that come out in its light.

use super::Embers;
use super::commands::{MoveMoon, Prowl};
use super::scrapper::{Sheet, is_alive};
use super::tables::TABLES;
use crate::engine::add::Crowd;
use crate::engine::{AddFoe, Bounded, Character, Done, Obeys, Play, refuse, rule, tell, words};

pub type Nights = Bounded<0, 9999>;

words! {
    #[derive(Default)]
    pub enum Moon {
        #[default]
        Down,
        Up,
    }
}

impl Embers {
    pub(super) fn has_withdrawn(&self, foe: &Character<Sheet>) -> bool {
        foe.sheet.horror && self.moon == Moon::Down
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
        foe.or((self.moon == Moon::Up).then(|| "the moon is up".to_owned()))
    }

    pub(super) fn move_moon(&mut self, MoveMoon { moon: wanted }: &MoveMoon, play: &mut Play<'_>) -> Done {
        let moon = if self.moon == Moon::Up { Moon::Down } else { Moon::Up };
        if *wanted == Some(self.moon) {
            refuse!("The moon is {} already.", self.moon);
        }
        self.moon = moon;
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
        for horror in self.roster.iter().filter(|one| one.npc && one.sheet.horror && is_alive(one)) {
            match moon {
                _ if horror.benched => {}
                Moon::Up => tell!(play, &horror.who(), Result, Warn, "comes out"),
                Moon::Down => tell!(play, &horror.who(), Result, Plain, "withdraws"),
            }
        }
        Ok(())
    }

    /// Draws one of the horrors that haunt an area of this tier.
    pub(super) fn prowl(&mut self, &Prowl { hidden }: &Prowl, play: &mut Play<'_>) -> Done {
        rule!(play, self.moon == Moon::Up, "Horrors come out only under the moon: `moon up` first.");
        let kind = play.draw("a horror", &TABLES.area(self.tier).horrors)?.clone();
        self.obey(&AddFoe { kind, crowd: Crowd { hidden, ..Crowd::default() }, name: None }, play)
    }
}
