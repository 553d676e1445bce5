//! The fork before each solo Problem.

use serde::Deserialize;

use super::deck::Deck;
use super::tables::{HOUSE, Obstacle, STORY};
use super::twist::{Effect, Twist};
use super::{DEPTHS, Solo, Stretch, TakeRoute, not_solo};
use crate::engine::{Done, Name, Phrase, Play, count, phrase, tell, words};
use crate::games::engines::Engines;
use crate::games::engines::descent::{Length, STARTING_LENGTHS, narrate};
use crate::games::engines::engine::{Charge, Engine, Tally};

words! {
    pub enum Direction {
        Left,
        Right,
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    pub name: Name,
    pub gift: Gift,
    spaces: i32,
    text: String,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Gift {
    Lead(i32),
    Deeds(i32),
    Repairs(i32),
    Boons,
    Jack,
    RunUp,
    Nothing,
}

impl Gift {
    pub fn phrase(self) -> Phrase {
        match self {
            Self::Lead(lead) => phrase!("+{lead} lead", lead),
            Self::Deeds(deeds) => phrase!("+{deeds}", deeds = count(deeds, "deed", "deeds")),
            Self::Repairs(structure) => phrase!("+{structure} Structure", structure),
            Self::Boons => phrase!("Boons come back"),
            Self::Jack => phrase!("+{jacks} jack", jacks = 1),
            Self::RunUp => phrase!("+1d6 on first roll"),
            Self::Nothing => phrase!("a shorter Track"),
        }
    }
}

/// One side of a fork.
pub struct Branch {
    pub route: &'static Route,
    pub obstacle: &'static Obstacle,
    pub twist: &'static Twist,
    pub length: Length,
}

impl Solo {
    /// The depth of the next fork, from 0.
    pub(super) fn next_depth(&self) -> usize {
        self.way.len().min(DEPTHS - 1)
    }

    pub(super) fn branch(&self, side: Direction) -> Branch {
        let (depth, side) = (self.next_depth(), side as usize);
        let route = Deck::Routes.card(self.seed, &HOUSE.routes, depth * 2 + side);
        let twist = Deck::Twists.card(self.seed, &HOUSE.twists, depth * 2 + side);
        let obstacle = Deck::Problems.card_of_pile(self.seed, depth, &STORY.depths[depth].problems, side);
        let length =
            HOUSE.lengths[self.engines.count() as usize - 1][depth] + route.spaces + twist.spaces.get();
        let length = length.clamp(*STARTING_LENGTHS.start(), *STARTING_LENGTHS.end()).into();
        Branch { route, obstacle, twist, length }
    }
}

impl Engines {
    pub(super) fn take_route(&mut self, TakeRoute { side }: &TakeRoute, play: &mut Play<'_>) -> Done {
        let solo = self.running_mut().ok_or_else(not_solo)?;
        let Branch { route, obstacle, twist, length } = solo.branch(*side);
        solo.way.push(Stretch { route: route.name.clone(), twist: twist.clone() });
        (solo.added, solo.warned) = (Tally::MIN, false);
        tell!(play, None, Result, Good, "By {route}: {gift}", route = route.name, gift = route.gift.phrase());
        narrate(&route.text, play);
        match route.gift {
            Gift::Lead(turns) => solo.lead += turns,
            Gift::Deeds(deeds) => solo.deeds += deeds,
            Gift::Jack => solo.jacks += 1,
            Gift::Repairs(points) => self.each_engine(|engine| engine.structure += points)?,
            Gift::Boons => self.each_engine(|engine| engine.boon = Charge::Ready)?,
            Gift::RunUp => self.each_engine(|engine| engine.full_speed = true)?,
            Gift::Nothing => {}
        }
        self.begin_problem(obstacle.title.clone(), length, play)?;
        tell!(play, None, Result, Warn, "{twist}", twist);
        narrate(&obstacle.scene, play);
        match twist.effect {
            Effect::Speed(speed) => self.problem_mut()?.speed = speed,
            Effect::NoPowers => self.each_engine(|engine| engine.power = Charge::Spent)?,
            _ => {}
        }
        Ok(())
    }

    fn each_engine(&mut self, change: impl Fn(&mut Engine)) -> Done {
        self.rails.iter().try_for_each(|id| self.roster.sheet_mut(*id).map(&change))
    }
}
