//! Sneaking and being spotted, on the map. The rules have no roll for it and no distances, so the
//! figures are ours. Those whom the GM has hidden neither spot nor are spotted.

use itertools::Itertools;

use super::Chronicles;
use super::advantage::is_behind;
use super::hiding::Cover;
use super::mapped::length;
use super::movement::Gait;
use super::sheet::Adventurer;
use super::tables::TABLES;
use super::teams::Team;
use crate::engine::fight::Status;
use crate::engine::map::{self, Mapped};
use crate::engine::{Character, Done, Ordered, Outcome, Play, Tone, Who, tell, words};
use crate::geometry::CoverGrade;

type One = Character<Adventurer>;

const SPOTTED: Outcome = Outcome::new("spotted", Tone::Bad);

words! {
    /// Who says when the unseen are found, and when someone slips away.
    #[derive(Default)]
    pub enum Spotting {
        #[default]
        Map,
        Gm,
    }
}

impl Chronicles {
    /// Their enemies on the map who are up, and not hidden.
    fn watchers_of<'a>(&'a self, one: &'a One) -> impl Iterator<Item = &'a One> {
        let all = map::placed(self).map(|(other, _)| other).filter(|other| Team::of(other) != Team::of(one));
        all.filter(|other| !other.hidden && other.sheet.status() == Status::Up)
    }

    fn can_be_spotted(&self, one: &One) -> bool {
        self.spotting == Spotting::Map && one.sheet.turn.cover == Cover::Unseen && !one.hidden
    }

    /// How a watcher notices someone at this gait, if they do. To keep still is to sneak.
    fn notices(&self, watcher: &One, lurker: &One, gait: Gait) -> Option<&'static str> {
        let from_the_lurker = map::bearing(self, lurker.id, watcher.id)?;
        if from_the_lurker.cover == CoverGrade::Total {
            return None;
        }
        let (noise, light) = (TABLES.map.heard.get(&gait), map::light_on(self, lurker.id));
        let sight = if noise.is_some() { &TABLES.map.seen } else { &TABLES.map.seen_sneaking };
        let cover = self.maps.current()?.ground.cover(from_the_lurker.to, from_the_lurker.from);
        let sight =
            sight.get(&light).map(|far| if cover == CoverGrade::None { *far } else { (far / 2).max(1) });
        let is_within = |metres: i32| from_the_lurker.is_within(length(metres));
        if !is_behind(&from_the_lurker) && sight.is_some_and(is_within) {
            return Some("seen");
        }
        noise.copied().is_some_and(is_within).then_some("heard")
    }

    fn spot(&mut self, lurker: &Who, watcher: &Who, how: &str, play: &mut Play<'_>) -> Done {
        self.sheet_mut(lurker)?.turn.cover = Cover::Seen;
        tell!(play, lurker, Result, Warn, "is spotted: {how} by {watcher}", how, watcher);
        self.face(watcher, lurker)
    }

    /// Someone who moves, or whose team's turn starts, finds the unseen enemies in front of them.
    pub(super) fn look_about(&mut self, watcher: &Who, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(watcher.id)?;
        if one.hidden
            || one.sheet.status() != Status::Up
            || !self.roster.iter().any(|other| self.can_be_spotted(other))
        {
            return Ok(());
        }
        let lurkers = map::placed(self).map(|(other, _)| other).filter(|other| self.can_be_spotted(other));
        let found = lurkers.filter(|other| Team::of(other) != Team::of(one));
        let found = found.filter_map(|other| Some((other.who(), self.notices(one, other, Gait::Sneak)?)));
        found.collect_vec().into_iter().try_for_each(|(lurker, how)| self.spot(&lurker, watcher, how, play))
    }

    /// One step of a move that began unseen. Once they are spotted, prepared attacks find them.
    pub(super) fn steal_a_step(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(who.id)?;
        let Some(gait) = one.sheet.turn.stealing else { return Ok(()) };
        if self.can_be_spotted(one) {
            let found =
                self.watchers_of(one).find_map(|other| Some((other.who(), self.notices(other, one, gait)?)));
            play.chance(SPOTTED, found.is_some());
            let Some((watcher, how)) = found else { return Ok(()) };
            if let Some(here) = map::footprint(self, who.id) {
                play.cite(format_args!("{how} by {watcher} at {}", here.at));
            }
            self.spot(who, &watcher, how, play)?;
        }
        let holders =
            self.lying_in_wait(self.roster.get(who.id)?, |_, _, on_the_map| on_the_map == Some(true));
        self.strike_first(&holders, who, play)
    }

    /// After sneaking to where no enemy could see them, whichever way that enemy faced.
    pub(super) fn slip_away(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(who.id)?;
        if self.spotting == Spotting::Gm || self.is_unknown(who.id) || one.sheet.status() != Status::Up {
            return Ok(());
        }
        let sight = TABLES.map.seen.get(&map::light_on(self, who.id)).copied().unwrap_or(0);
        let in_view = |other: &One| self.reaches(other.id, who.id, sight) == Some(true);
        if self.watchers_of(one).next().is_none() || self.watchers_of(one).any(in_view) {
            return Ok(());
        }
        self.set_cover(std::slice::from_ref(who), Cover::Unseen, play)
    }

    /// Turns one toward another, if both are on the map and the first is up.
    pub(super) fn face(&mut self, who: &Who, other: &Who) -> Done {
        let is_up = self.sheet(who)?.status() == Status::Up;
        let place = map::footprint(self, other.id).filter(|_| is_up);
        place.map_or(Ok(()), |place| map::turn_toward(self, who.id, place))
    }

    /// As a fight starts, each faces the nearest enemy that they know of and have a line to.
    pub(super) fn face_the_enemy(&mut self) -> Done {
        let nearest = |one: &One| {
            let (here, ground) = (map::footprint(self, one.id)?, &self.maps.current()?.ground);
            let known = self.watchers_of(one).filter(|other| !self.is_unknown(other.id));
            let places = known.filter_map(|other| map::footprint(self, other.id));
            let mut places = places.ordered_by(|there| self.metric().distance(here, *there));
            Some((one.id, places.find(|there| ground.sees(here, *there))?))
        };
        let turns = self.fighters().filter_map(nearest).collect_vec();
        turns.into_iter().try_for_each(|(id, place)| map::turn_toward(self, id, place))
    }
}
