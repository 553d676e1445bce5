//! The fork before each solo Problem.

use std::fmt;

use serde::Deserialize;

use super::deck::Deck;
use super::tables::{HOUSE, STORY, Scene};
use super::twist::{Effect, Twist};
use super::{DEPTHS, Solo, Stage, not_solo};
use crate::engine::text::counted;
use crate::engine::{Done, Name, Play, tell, words};
use crate::games::engines::Engines;
use crate::games::engines::descent::{Length, STARTING_LENGTHS};
use crate::games::engines::engine::{Charge, Engine, Tally};

words! {
    pub enum Side {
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

impl fmt::Display for Gift {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lead(turns) => write!(out, "+{turns} lead"),
            Self::Deeds(deeds) => write!(out, "+{}", counted(deeds, "deed", "deeds")),
            Self::Repairs(points) => write!(out, "+{points} Structure"),
            Self::Boons => out.write_str("Boons come back"),
            Self::Jack => out.write_str("+1 jack"),
            Self::RunUp => out.write_str("+1d6 on first roll"),
            Self::Nothing => out.write_str("a shorter Track"),
        }
    }
}

/// One side of a fork.
pub struct Branch {
    pub route: &'static Route,
    pub scene: &'static Scene,
    pub twist: &'static Twist,
    pub length: Length,
}

impl Solo {
    /// The depth of the next fork, from 0.
    pub(super) fn next_depth(&self) -> usize {
        self.way.len().min(DEPTHS - 1)
    }

    pub(super) fn branch(&self, side: Side) -> Branch {
        let (depth, side) = (self.next_depth(), side as usize);
        let route = Deck::Routes.card(self.seed, &HOUSE.routes, depth * 2 + side);
        let twist = Deck::Twists.card(self.seed, &HOUSE.twists, depth * 2 + side);
        let scene = Deck::Problems.card_of_pile(self.seed, depth, &STORY.depths[depth].problems, side);
        let length =
            HOUSE.lengths[self.engines.count() as usize - 1][depth] + route.spaces + twist.spaces.get();
        let length = length.clamp(*STARTING_LENGTHS.start(), *STARTING_LENGTHS.end()).into();
        Branch { route, scene, twist, length }
    }
}

impl Engines {
    pub(in crate::games::engines) fn take_route(&mut self, side: Side, play: &mut Play<'_>) -> Done {
        let solo = self.running_mut().ok_or_else(not_solo)?;
        let Branch { route, scene, twist, length } = solo.branch(side);
        solo.way.push(Stage { route: route.name.clone(), twist: twist.clone() });
        (solo.added, solo.warned) = (Tally::MIN, false);
        tell!(play, None, Good, "By {}: {}", route.name, route.gift);
        tell!(play, None, Story, "{}", route.text);
        match route.gift {
            Gift::Lead(turns) => solo.lead += turns,
            Gift::Deeds(deeds) => solo.deeds += deeds,
            Gift::Jack => solo.jacks += 1,
            Gift::Repairs(points) => self.each_engine(|engine| engine.structure += points)?,
            Gift::Boons => self.each_engine(|engine| engine.boon = Charge::Ready)?,
            Gift::RunUp => self.each_engine(|engine| engine.full_speed = true)?,
            Gift::Nothing => {}
        }
        self.begin_problem(scene.title.clone(), length, play)?;
        tell!(play, None, Warn, "{twist}");
        tell!(play, None, Story, "{}", scene.scene);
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
