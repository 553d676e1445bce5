//! What the rest of the program asks of a game's map, without knowing that the game has one.

use std::collections::BTreeMap;

use super::measure::needed_footprint;
use super::places::{as_they_stand, awaits_a_start, following_names};
use super::preview::banded;
use super::verbs::{Accept, Decline, Put};
use super::{
    AimChoice, MapText, MapView, Mapped, Maps, Prospect, Reachable, Scale, bearing, fog, mover, placed, view,
    waiting,
};
use crate::engine::fight::{Side, Status};
use crate::engine::prepared::Prepared;
use crate::engine::text::fold;
use crate::engine::{
    Audience, Done, Draft, Game, Id, Name, Odds, Prompt, Reading, Roster, Runs, Who, refuse,
};
use crate::geometry::Cell;

/// Every [`Mapped`] game has this.
pub trait AnyMapped<G: Game> {
    fn all_maps(&self) -> &Maps;

    /// The game with these in place of its own.
    fn with_maps(&self, maps: Maps) -> G;

    fn scale(&self) -> Scale;

    /// For a content file. A map with no starting places takes them from where people stand.
    fn written_maps(&self) -> BTreeMap<Name, MapText>;

    /// The game with its starting places under the names that people have now, if that changes any.
    fn following_names(&self, before: &Roster<G::Sheet>, prepared: &Prepared) -> Option<G>;

    /// The game with the party's memory of what has changed out of their sight, if anything has.
    fn remembering(&self, before: &Maps) -> Option<G>;

    fn is_fighting(&self) -> bool;

    fn awaits_a_start(&self) -> bool;

    fn is_in_fog(&self) -> bool;

    /// Those of these who stand where the party sees them.
    fn in_sight(&self, among: &[Id]) -> Vec<Id>;

    /// Those who are against the party, and not hidden.
    fn open_foes(&self) -> Vec<Id>;

    /// For the players, ask it of a game whose secrets have been dropped.
    fn map_view(&self, audience: Audience) -> Option<MapView>;

    /// Refuses while a reaction is waited for.
    fn hold_up(&self) -> Done;

    fn reaction_prompt(&self) -> Option<Prompt>;

    /// The field `distance.NAME` or `cover.NAME`, if this is one.
    fn field_between(&self, who: &Who, typed: &str) -> Option<Done<Reading>>;

    fn reachable(&self, who: &Who, gait: Option<&str>) -> Done<Reachable>;

    fn move_draft(&self, who: &Who, to: Cell, gait: Option<&str>) -> Done<Draft>;

    fn aim_choices(&self, who: &Who) -> Done<Vec<AimChoice>>;

    /// The game as it would be with them standing there.
    fn supposing(&self, who: &Who, at: Cell) -> Done<G>;

    /// For everyone else on the map who is alive and not hidden, or `only` one. `in_full` gives the odds that the
    /// game has no quick way to.
    fn prospects(
        &self,
        who: &Who,
        aim: &AimChoice,
        only: Option<Id>,
        in_full: &dyn Fn(&Who) -> Done<Option<Odds>>,
    ) -> Done<Vec<Prospect>>;

    /// What a bot tries, in order, when a reaction is waited for.
    fn bot_answers(&self) -> Vec<Box<dyn Runs<G>>>;
}

impl<G: Mapped> AnyMapped<G> for G {
    fn all_maps(&self) -> &Maps {
        self.maps()
    }

    fn with_maps(&self, maps: Maps) -> G {
        let mut game = self.clone();
        *game.maps_mut() = maps;
        game
    }

    fn scale(&self) -> Scale {
        G::SCALE
    }

    fn written_maps(&self) -> BTreeMap<Name, MapText> {
        let written = self.maps().iter().map(|map| {
            let places = if map.places.is_empty() { as_they_stand(self, map) } else { map.places.clone() };
            (map.title.clone(), MapText::of(map, places, G::SCALE))
        });
        written.collect()
    }

    fn following_names(&self, before: &Roster<G::Sheet>, prepared: &Prepared) -> Option<G> {
        following_names(self, before, prepared).map(|maps| self.with_maps(maps))
    }

    fn remembering(&self, before: &Maps) -> Option<G> {
        fog::remembering(self, before).map(|maps| self.with_maps(maps))
    }

    fn is_fighting(&self) -> bool {
        self.fight().is_some()
    }

    fn awaits_a_start(&self) -> bool {
        awaits_a_start(self)
    }

    fn is_in_fog(&self) -> bool {
        self.maps().current().is_some_and(|map| !map.fog.off)
    }

    fn in_sight(&self, among: &[Id]) -> Vec<Id> {
        let mut there = placed(self).filter(|(one, _)| among.contains(&one.id)).peekable();
        let watched = there.peek().and_then(|_| fog::watched(self));
        let seen = there.filter(|(_, place)| watched.as_ref().is_none_or(|cells| cells.meets(*place)));
        seen.map(|(one, _)| one.id).collect()
    }

    fn open_foes(&self) -> Vec<Id> {
        let foes = self.roster().iter().filter(|one| one.npc && !one.hidden && self.side(one) != Side::Party);
        foes.map(|one| one.id).collect()
    }

    fn map_view(&self, audience: Audience) -> Option<MapView> {
        view::view(self, audience)
    }

    fn hold_up(&self) -> Done {
        waiting::hold_up(self)
    }

    fn reaction_prompt(&self) -> Option<Prompt> {
        waiting::prompt(self)
    }

    fn field_between(&self, who: &Who, typed: &str) -> Option<Done<Reading>> {
        let (field, name) = typed.split_once('.')?;
        let is_cover = ["distance", "cover"].iter().position(|known| *known == fold(field))? == 1;
        let read = || {
            let other = self.roster().find(name)?;
            let (own, theirs) = (needed_footprint(self, who)?, needed_footprint(self, &other)?);
            Ok(match is_cover {
                true => Reading::Words(self.maps().needed()?.ground.cover(theirs, own).to_string()),
                false => G::SCALE.reading(self.maps().needed()?.ground.distance(self.metric(), own, theirs)),
            })
        };
        Some(read())
    }

    fn reachable(&self, who: &Who, gait: Option<&str>) -> Done<Reachable> {
        let (one, mover) = (self.roster().get(who.id)?, mover(self, who)?);
        let gaits = self.gaits(one);
        let Some(gait) = gait.or(gaits.first().copied()) else { return Ok(Reachable::default()) };
        let bands = banded(&mover, self.course(gait), self.bands(one, gait));
        Ok(Reachable { gaits, bands })
    }

    fn move_draft(&self, who: &Who, to: Cell, gait: Option<&str>) -> Done<Draft> {
        let gait = gait.or(self.gaits(self.roster().get(who.id)?).first().copied());
        let own = gait
            .filter(|_| super::footprint(self, who.id).is_some())
            .and_then(|gait| self.move_command(who, to, gait));
        Ok(own.map_or_else(
            || Draft::of(&Put { name: vec![who.clone()], cell: to.into(), facing: None }),
            |own| own.draft(),
        ))
    }

    fn aim_choices(&self, who: &Who) -> Done<Vec<AimChoice>> {
        Ok(self.aims(self.roster().get(who.id)?))
    }

    fn supposing(&self, who: &Who, at: Cell) -> Done<G> {
        if !mover(self, who)?.can_stop(at) {
            refuse!("{who} cannot stand at {at}.");
        }
        let mut moved = self.clone();
        moved.maps_mut().current_mut()?.set_down(who.id, at);
        Ok(moved)
    }

    fn prospects(
        &self,
        who: &Who,
        aim: &AimChoice,
        only: Option<Id>,
        in_full: &dyn Fn(&Who) -> Done<Option<Odds>>,
    ) -> Done<Vec<Prospect>> {
        let one = self.roster().get(who.id)?;
        needed_footprint(self, who)?;
        let others =
            placed(self).map(|(other, _)| other).filter(|other| only.is_none_or(|id| other.id == id));
        let others =
            others.filter(|other| other.id != who.id && !other.hidden && self.status(other) != Status::Dead);
        let quick_odds = self.quick_odds(aim, one);
        let prospects = others.filter_map(|other| {
            let bearing = bearing(self, who.id, other.id)?;
            let quick = quick_odds.as_ref().and_then(|odds| odds(other, &bearing));
            Some(Prospect {
                id: other.id,
                is_ally: self.side(other) == self.side(one),
                distance: bearing.distance,
                cover: bearing.cover,
                odds: quick.map_or_else(|| in_full(&other.who()), |odds| odds.map(Some)),
            })
        });
        Ok(prospects.collect())
    }

    fn bot_answers(&self) -> Vec<Box<dyn Runs<G>>> {
        match self.maps().waiting() {
            Some(_) => vec![Box::new(Accept {}), Box::new(Decline {})],
            None => Vec::new(),
        }
    }
}
