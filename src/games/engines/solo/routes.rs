//! The fork before each Problem of the short line.

use serde::Deserialize;

use super::deck::Deck;
use super::tables::{HOUSE, Obstacle, STORY};
use super::twist::Twist;
use super::{DEPTHS, Solo, Stretch, TakeRoute, not_solo};
use crate::engine::{Done, Name, Phrase, Play, count, phrase, refuse, tell, words};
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
        if solo.long_line.take().is_some() {
            play.common.run = None;
            tell!(play, None, Result(Chapter), Accent, "Solo descent: {terms}", terms = solo.terms());
            let (gain, most) = (solo.gain, solo.longest_lead());
            tell!(
                play,
                None,
                Bookkeeping,
                Plain,
                "The short line has five Problems. Each wins back {gain} lead, up to {most}",
                gain,
                most
            );
        } else if side.is_none() {
            refuse!("Give a side: `route left` or `route right`.");
        }
        let Some(side) = side else { return Ok(()) };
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
        self.start_by_the_rules()
    }

    pub(super) fn each_engine(&mut self, change: impl Fn(&mut Engine)) -> Done {
        self.rails.iter().try_for_each(|id| self.roster.sheet_mut(*id).map(&change))
    }
}
