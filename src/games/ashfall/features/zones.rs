//! Zones and places: what works on someone because of where they are.

use std::sync::Arc;

use super::scene::Scene;
use super::standing::Via;
use super::state::{Ends, Holds, Lasting, Site};
use super::task::Run;
use super::zones_on_maps::is_a_trap;
use crate::engine::fight::Status;
use crate::engine::map::{self, Mapped};
use crate::engine::{Done, Id, Name, Play, Who, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{
    Act, Area, Effect, Feature, Knack, Lasts, Per, Place, Step, Topics,
};
use crate::games::ashfall::sheet::Person;
use crate::geometry::{Cell, CellSet, Footprint};

/// Why someone meets the zones that they are in.
#[derive(Clone, Copy, PartialEq)]
pub enum Meeting {
    TurnStarts,
    Moves,
}

/// What a `Holds::Zone` holds.
pub(super) struct Zone<'a> {
    pub maker: &'a Person,
    pub lasting: &'a Lasting,
    pub feature: &'a Feature,
    pub act: &'a Act,
    laid: Option<(Cell, Cell)>,
    named: &'a [Id],
}

impl<'a> Zone<'a> {
    fn of(maker: &'a Person, lasting: &'a Lasting) -> Option<Self> {
        let Holds::Zone(feature, laid, named) = &lasting.holds else { return None };
        let Effect::Use(act) = feature.effects().first()? else { return None };
        Some(Self { maker, lasting, feature, act, laid: *laid, named })
    }

    pub fn place(&self) -> Option<&'a Place> {
        match &self.act.does[..] {
            [Step::Place(place)] => Some(place),
            _ => None,
        }
    }

    /// It lies round its maker wherever they go. A place stays where it was laid.
    fn follows(&self) -> bool {
        matches!(self.act.area, Some(Area::Around(_))) && (self.place().is_none() || self.laid.is_none())
    }

    pub fn cells(&self, game: &Ashfall) -> Option<CellSet> {
        let template = match (self.act.area?, self.laid) {
            (area @ Area::Around(_), _) if self.follows() => {
                map::footprint(game, self.maker.id).map(|here| area.template(here, here.at))?
            }
            _ if self.lasting.site.is_some_and(|site| game.maps.current_number() != Some(site.map)) => {
                return None;
            }
            (area @ Area::Around(_), Some((from, _))) => {
                area.template(Footprint { at: from, size: game.size(self.maker) }, from)
            }
            (area, laid) => laid.map(|(from, toward)| area.template(from.into(), toward))?,
        };
        Some(template.cells(&game.maps.current()?.ground, game.metric()))
    }

    pub fn admits(&self, one: &Person) -> bool {
        let is_its_middle = one.id == self.maker.id && self.follows();
        one.sheet.status != Status::Dead
            && self.act.whom.map_or(!is_its_middle, |whom| whom.admits(self.maker, one))
    }

    pub fn holds(&self, game: &Ashfall, cells: Option<&CellSet>, one: &Person) -> bool {
        let is_inside = match (self.act.area, cells.zip(map::footprint(game, one.id))) {
            (Some(Area::Around(feet)), _) if self.follows() => {
                game.is_within(self.maker, one, feet.into()) || self.named.contains(&one.id)
            }
            (_, Some((cells, there))) => cells.meets(there),
            _ => self.named.contains(&one.id),
        };
        is_inside && self.admits(one)
    }

    /// Each list of steps that is due, with the name that it is counted under.
    fn due(&self, game: &Ashfall, one: &Person, meeting: Meeting) -> Vec<(String, &'a [Step])> {
        let name = &self.lasting.name;
        let Some(place) = self.place() else { return vec![(format!("in {name}"), &self.act.does)] };
        let was_inside = map::footprint(game, one.id).is_some()
            && one.sheet.live.lasting.iter().any(|it| it.ends == Ends::Nearby && it.name == *name);
        let moves = meeting == Meeting::Moves;
        let all = [
            ("in", !moves, &place.starts),
            ("into", moves && !was_inside, &place.enters),
            ("across", moves, &place.moves),
        ];
        all.into_iter()
            .filter(|(_, is_due, steps)| *is_due && !steps.is_empty())
            .map(|(how, _, steps)| (format!("{how} {name}"), &steps[..]))
            .collect()
    }
}

impl Ashfall {
    pub(super) fn laid_zones(&self) -> impl Iterator<Item = Zone<'_>> {
        let makers = self.traits().bears_more_than_auras.then(|| self.roster.iter()).into_iter().flatten();
        makers.flat_map(|maker| maker.sheet.live.lasting.iter().filter_map(move |it| Zone::of(maker, it)))
    }

    pub(super) fn lay_zone(
        &mut self,
        run: &Run,
        lasts: Lasts,
        steps: &[Step],
        inside: &[Who],
        play: &mut Play<'_>,
    ) -> Done {
        let (task, who) = (&run.task, &run.task.user);
        let whom = task.usable.act.whom.filter(|_| !task.usable.is_trigger);
        let only = task.usable.act.only.iter().filter(|test| test.needs_the_other()).cloned().collect();
        let act = Act { area: task.area, whom, only, does: steps.to_vec(), ..Act::default() };
        let feature = run.reading(self.roster.get(who.id)?).give(&[Effect::Use(Arc::new(act))], task.dc);
        // A trigger is aimed nowhere.
        let here = map::footprint(self, who.id).filter(|_| matches!(task.area, Some(Area::Around(_))));
        let laid = task.laid.or(here.map(|here| (here.at, here.at)));
        let inside = inside.iter().map(|who| who.id).filter(|_| laid.is_none()).collect();
        let mut zone = self.lasting_for(run, lasts, Holds::Zone(feature, laid, inside), who.id);
        let hidden = (who.npc || who.hidden) && steps.iter().any(is_a_trap);
        zone.site = laid.and(self.maps.current_number()).map(|map| Site { map, hidden });
        play.secretly_if(hidden, |play| self.leave_on(who, zone, &lasts.in_words(), play))?;
        self.spread_auras()
    }

    /// A use with no area that ends its own zones ends only one of several: the nearest to whom it is for.
    pub(super) fn end_step(&mut self, run: &Run, name: &Name, bearer: &Who, play: &mut Play<'_>) -> Done {
        let (task, mut zones) = (&run.task, Vec::new());
        let here = map::footprint(self, task.targets.first().unwrap_or(bearer).id);
        for zone in self.laid_zones().filter(|it| it.maker.id == bearer.id && it.lasting.name == *name) {
            zones.push((
                here.zip(zone.laid).map(|(here, (_, at))| self.metric().distance(here, at)),
                zone.lasting,
            ));
        }
        let is_by_hand =
            !task.usable.is_trigger && task.area.is_none() && task.usable.origin.via == Via::Given;
        let nearest = zones.iter().min_by_key(|(far, _)| *far).filter(|_| is_by_hand && zones.len() > 1);
        let Some(nearest) = nearest.map(|(_, it)| Lasting::clone(it)) else {
            return self.end_where(bearer, &|it| it.answers_to(name), play);
        };
        // Two that were laid with no map can be alike.
        let is_done = std::cell::Cell::new(false);
        self.roster.sheet_mut(bearer.id)?.live.lasting.retain(|it| *it != nearest || is_done.replace(true));
        tell!(play, bearer, Bookkeeping, Faint, "one {name} ends", name);
        Ok(())
    }

    /// Each zone that they are in works on them, once a turn.
    pub fn meet_zones(&mut self, who: &Who, meeting: Meeting, play: &mut Play<'_>) -> Done {
        if play.is_preview() || self.laid_zones().next().is_none() {
            return Ok(());
        }
        let (one, mut met) = (self.roster.get(who.id)?, Vec::new());
        for zone in self.laid_zones().filter(|zone| zone.holds(self, zone.cells(self).as_ref(), one)) {
            for (mark, steps) in zone.due(self, one, meeting) {
                let act = Arc::new(Act { does: steps.to_vec(), ..zone.act.clone() });
                let once = zone.place().is_some_and(|place| place.once);
                met.push((
                    mark,
                    zone.maker.who(),
                    zone.lasting.clone(),
                    zone.feature.clone(),
                    act,
                    once,
                    zone.laid,
                ));
            }
        }
        self.spread_auras()?;
        for (mark, maker, zone, feature, act, once, laid) in met {
            let sheet = self.roster.sheet(who.id)?;
            if sheet.status == Status::Dead || !once && sheet.live.count(Per::Turn, &mark) > 0 {
                continue;
            }
            self.roster.sheet_mut(who.id)?.live.add(Per::Turn, &mark, 1);
            tell!(play, who, Result, Warn, "is in {name}", name = zone.title());
            self.end_where(&maker, &|it| once && *it == zone, play)?;
            self.take_effect(&maker, &zone.name, &feature, &act, (who, laid), play)?;
            if !who.hidden && !who.npc {
                self.set_hidden(maker.id, &zone, false);
            }
        }
        Ok(())
    }

    /// The cells that places and auras make difficult for them.
    pub(super) fn difficult_ground(&self, one: &Person) -> CellSet {
        let (mut all, difficult) = (CellSet::new(), Effect::Can(Knack::OnDifficultGround));
        for zone in self.laid_zones().filter(|zone| !zone.maker.hidden && zone.admits(one)) {
            if zone.place().is_some_and(|place| place.inside.contains(&difficult)) {
                all = all.union(&zone.cells(self).unwrap_or_default());
            }
        }
        let auras = Topics::knack(Knack::OnDifficultGround);
        let Some(map) = self.maps.current().filter(|_| self.anyone_may_have(auras)) else { return all };
        let makers =
            self.roster.iter().filter(|it| it.may_have(auras) && !it.hidden && it.sheet.status == Status::Up);
        for (maker, here) in makers.filter_map(|maker| Some((maker, map::footprint(self, maker.id)?))) {
            let hinders = |effect: &Effect| matches!(effect, Effect::Aura(_, whom, inner) if inner.contains(&difficult) && whom.admits(maker, one));
            for held in maker.held(auras, Scene::of(self), &hinders) {
                let Effect::Aura(feet, ..) = held.effect else { continue };
                all =
                    all.union(&Area::Around(*feet).template(here, here.at).cells(&map.ground, self.metric()));
            }
        }
        all
    }
}
