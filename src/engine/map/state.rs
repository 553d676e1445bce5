//! A campaign's maps, and how their changes are recorded.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fog::Fog;
use super::{Feature, Light, Places, Span, Waiting};
use crate::engine::record::{Mismatch, Recorded, Way, Whole, swap};
use crate::engine::text::find;
use crate::engine::{Done, Id, Name, Sequence, SmallMap, Stop, Value, recorded, refuse};
use crate::geometry::{Cell, CellSet, Compass, GeometryError, Ground, GroundChange};

/// A map keeps its number when it is renamed, and no number is used twice.
pub(super) type MapNumber = u32;

recorded! {
    #[derive(Default)]
    pub struct Maps {
        pub(super) all: Arc<SmallMap<MapNumber, Arc<BattleMap>>>,
        pub(super) last: MapNumber,
        pub(super) current: Option<MapNumber>,
        /// Where each parked fight was being fought, by its title.
        pub(super) parked: BTreeMap<Name, MapNumber>,
        pub(super) waiting: Option<Waiting>,
    }
}

recorded! {
    pub struct BattleMap {
        pub title: Name,
        pub ground: Ground,
        pub light: Light,
        pub features: Sequence<Feature>,
        /// Where people start, by their name or kind.
        pub(super) places: BTreeMap<Name, Places>,
        pub(super) stances: SmallMap<Id, Stance>,
        pub(super) fog: Fog,
    }
}

recorded! {
    /// How someone stands on one map.
    pub struct Stance {
        /// Their top left cell.
        pub at: Cell,
        pub facing: Compass,
        /// The bright radius of a light that they carry.
        pub torch: Span,
        /// They are dead or benched, so another may have taken their place by the time they are back.
        pub(super) vacated: bool,
    }
}

impl BattleMap {
    /// Lit, with nobody on it and all of it in fog.
    pub fn new(title: Name, ground: Ground) -> Self {
        let (light, features, places, stances, fog) = Default::default();
        Self { title, ground, light, features, places, stances, fog }
    }

    #[inline]
    pub fn stance(&self, id: Id) -> Option<&Stance> {
        self.stances.get(&id)
    }

    pub fn stance_mut(&mut self, id: Id) -> Option<&mut Stance> {
        self.stances.get_mut(&id)
    }

    /// Nothing is checked.
    pub fn set_down(&mut self, id: Id, at: Cell) {
        let new = Stance { at, facing: Compass::South, torch: Span::MIN, vacated: false };
        self.stances.get_or_insert(id, || new).at = at;
    }
}

impl Maps {
    pub const MOST: usize = 200;

    #[inline]
    pub fn current(&self) -> Option<&BattleMap> {
        self.all.get(&self.current?).map(Arc::as_ref)
    }

    /// It stays the same through a rename, and no other map ever has it.
    pub fn current_number(&self) -> Option<u32> {
        self.current
    }

    /// The current map, for what makes no sense without one.
    pub fn needed(&self) -> Done<&BattleMap> {
        self.current().ok_or_else(no_map)
    }

    pub fn current_mut(&mut self) -> Done<&mut BattleMap> {
        self.numbered_mut(self.current.ok_or_else(no_map)?)
    }

    pub fn iter(&self) -> impl Iterator<Item = &BattleMap> {
        self.all.values().map(Arc::as_ref)
    }

    pub fn titles(&self) -> Vec<Name> {
        self.iter().map(|map| map.title.clone()).collect()
    }

    pub fn waiting(&self) -> Option<&Waiting> {
        self.waiting.as_ref()
    }

    /// The action that waits for a reaction never goes on.
    pub fn forget_waiting(&mut self) {
        self.waiting = None;
    }

    /// Makes it the current map. A title that is in use gains a number, so that a scene can be
    /// started again. Gives the title that it has.
    pub fn add(&mut self, mut map: BattleMap) -> Done<Name> {
        if self.all.len() >= Self::MOST {
            refuse!("A campaign holds at most {} maps. `map remove` makes room.", Self::MOST);
        }
        let stem = map.title.clone();
        for number in 2.. {
            if self.titled(&map.title).is_none() {
                break;
            }
            map.title = Name::read(&format!("{stem} {number}"))
                .map_err(|fault| Stop::Nonsense(format!("With its number, the title {fault}.")))?;
        }
        let title = map.title.clone();
        self.last = self.last.saturating_add(1);
        Arc::make_mut(&mut self.all).insert(self.last, Arc::new(map));
        self.current = Some(self.last);
        Ok(title)
    }

    /// The same, but a map that is here already is only gone back to.
    pub fn add_unless_held(&mut self, map: BattleMap) -> Done<Name> {
        match self
            .titled(&map.title)
            .filter(|number| self.all.get(number).is_some_and(|held| held.ground == map.ground))
        {
            Some(number) => {
                self.current = Some(number);
                Ok(map.title)
            }
            None => self.add(map),
        }
    }

    pub(super) fn titled(&self, title: &Name) -> Option<MapNumber> {
        self.all.iter().find(|(_, map)| map.title.is(title.as_str())).map(|(number, _)| *number)
    }

    pub(super) fn find(&self, typed: &str) -> Done<MapNumber> {
        find(typed, "map", self.all.iter().map(|(number, map)| (&map.title, *number)))
    }

    pub(super) fn numbered_mut(&mut self, number: MapNumber) -> Done<&mut BattleMap> {
        Arc::make_mut(&mut self.all).get_mut(&number).map(Arc::make_mut).ok_or_else(no_map)
    }
}

fn no_map() -> Stop {
    Stop::Nonsense("No map is in use. Make one with `map new`, or `import` one.".to_owned())
}

impl From<GeometryError> for Stop {
    fn from(fault: GeometryError) -> Self {
        Self::Nonsense(crate::engine::text::sentence(fault))
    }
}

impl Whole for Cell {}
impl Whole for Compass {}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum GroundFact {
    Painted(GroundChange),
    Resized(Box<(Ground, Ground)>),
}

impl Recorded for Ground {
    type Fact = GroundFact;

    fn facts(&self, after: &Self, out: &mut dyn FnMut(GroundFact)) {
        match GroundChange::between(self, after) {
            Some(change) if change.is_empty() => {}
            Some(change) => out(GroundFact::Painted(change)),
            None => out(GroundFact::Resized(Box::new((self.clone(), after.clone())))),
        }
    }

    fn apply(&mut self, fact: &GroundFact, way: Way) -> Result<(), Mismatch> {
        let change = match (fact, way) {
            (GroundFact::Resized(both), _) => return swap(self, both, way),
            (GroundFact::Painted(change), Way::Forward) => change.clone(),
            (GroundFact::Painted(change), Way::Back) => change.reversed(),
        };
        if change.follows(self) { change.apply(self).map_err(|_| Mismatch) } else { Err(Mismatch) }
    }

    fn carry(&mut self, fact: &GroundFact) {
        match fact {
            // Paint that reaches off this map is left out.
            GroundFact::Painted(change) => drop(change.apply(self)),
            GroundFact::Resized(both) => self.clone_from(&both.1),
        }
    }
}

/// The fact is the cells that went, and those that came.
impl Recorded for CellSet {
    type Fact = Box<(Self, Self)>;

    fn facts(&self, after: &Self, out: &mut dyn FnMut(Self::Fact)) {
        if self != after {
            out(Box::new((self.without(after), after.without(self))));
        }
    }

    fn apply(&mut self, fact: &Self::Fact, way: Way) -> Result<(), Mismatch> {
        let (went, came) = if way == Way::Forward { (&fact.0, &fact.1) } else { (&fact.1, &fact.0) };
        if !went.without(self).is_empty() || !came.intersection(self).is_empty() {
            return Err(Mismatch);
        }
        *self = self.without(went).union(came);
        Ok(())
    }

    fn carry(&mut self, fact: &Self::Fact) {
        *self = self.without(&fact.0).union(&fact.1);
    }
}
