//! What features do to a move: ways of moving, the ground, and what a move sets off.

use super::scene::{Hand, Scene};
use super::standing::Via;
use super::zones::Meeting;
use crate::engine::map::{self, Mapped};
use crate::engine::{Done, Play, Who};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{Effect, Knack, Moment, Per, Topics};
use crate::games::ashfall::conditions::PRONE;
use crate::games::ashfall::sheet::Person;
use crate::geometry::{Cell, Passage};

impl Ashfall {
    pub fn passage_of(&self, one: &Person) -> Passage {
        use Knack::{Climbs, Flies, OnDifficultGround, PassesCreatures, PassesWalls, Swims};
        let ways = [Climbs, Flies, OnDifficultGround, PassesCreatures, PassesWalls, Swims].map(Topics::knack);
        if !self.has_features() {
            return Passage::default();
        } else if one.sheet.profile.is_none() && !ways.into_iter().any(|way| one.may_have(way)) {
            return Passage { difficult: self.difficult_ground(one), ..Passage::default() };
        }
        let scene = Scene::of(self);
        let can = |knack, way: &str| {
            let listed = one
                .sheet
                .profile
                .iter()
                .flat_map(|it| &it.speeds)
                .any(|(name, feet)| name.is(way) && *feet > 0);
            listed || one.can(knack, scene)
        };
        let mired = one.held(Topics::knack(Knack::OnDifficultGround), scene, &|effect| {
            *effect == Effect::Can(Knack::OnDifficultGround)
        });
        let difficult = match self.maps.current() {
            Some(map) if mired.iter().any(|it| it.via != Via::Aura) => map.ground.bounds().cells().collect(),
            _ => self.difficult_ground(one),
        };
        Passage {
            flies: can(Knack::Flies, "fly") && !one.has(PRONE),
            climbs: can(Knack::Climbs, "climb"),
            swims: can(Knack::Swims, "swim"),
            creatures: one.can(Knack::PassesCreatures, scene),
            walls: one.can(Knack::PassesWalls, scene),
            difficult,
        }
    }

    /// For a move with no map.
    pub fn is_on_difficult_ground(&self, one: &Person) -> bool {
        let can = |knack| one.can(knack, Scene::of(self));
        can(Knack::OnDifficultGround) && !can(Knack::IgnoreTerrain) && !self.passage_of(one).flies
    }

    /// What keeps them from ending a move there.
    pub fn bar_to_going(&self, one: &Person, cell: Cell) -> Option<String> {
        [(Knack::KeepsAway, "nearer to"), (Knack::KeepsNear, "away from")].into_iter().find_map(
            |(knack, way)| {
                let cause = one.knack(knack, Scene::of(self))?;
                let giver =
                    self.roster.get(one.giver_of(cause)?).ok().filter(|it| !it.hidden && it.id != one.id)?;
                let (here, there) = self.places(one, giver)?;
                let [before, after] = [here, here.moved_to(cell)].map(|at| self.metric().distance(at, there));
                let is_barred = if knack == Knack::KeepsAway { after < before } else { after > before };
                is_barred.then(|| format!("{} cannot move {way} {}: {cause}.", one.name, giver.name))
            },
        )
    }

    /// After each step of a move on the map.
    pub fn has_stepped(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let crossing = Topics::moment(&Moment::Crosses, true);
        if play.is_preview() || !self.traits().bears_more_than_auras && !self.anyone_may_have(crossing) {
            return Ok(());
        }
        self.drag_along(who)?;
        self.meet_zones(who, Meeting::Moves, play)?;
        let (one, Some(here)) = (self.roster.get(who.id)?, map::footprint(self, who.id)) else {
            return Ok(());
        };
        if !one.minds(&Moment::Crosses, Scene::of(self)) {
            return Ok(());
        }
        let mark = "crossed";
        let crossed = map::placed(self).filter(|(other, there)| {
            other.id != who.id
                && !other.hidden
                && there.overlaps(here)
                && other.sheet.live.count(Per::Turn, mark) == 0
        });
        for other in crossed.map(|(other, _)| other.who()).collect::<Vec<_>>() {
            self.roster.sheet_mut(other.id)?.live.add(Per::Turn, mark, 1);
            self.fire(&Moment::Crosses, who, Some(&other), &mut Hand::default(), play)?;
        }
        Ok(())
    }

    /// `straight` is the length of the move if it went in a line, and otherwise 0.
    pub fn has_arrived(&mut self, who: &Who, straight: i32, play: &mut Play<'_>) -> Done {
        self.fire(&Moment::Arrives, who, None, &mut Hand::of_amount(straight), play)
    }
}
