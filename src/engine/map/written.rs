//! A map as a content file has it.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::places::Place;
use super::verbs::features::MOST_FEATURES;
use super::{BattleMap, Feature, FeatureKind, Light, Maps, Places, Scale, Span};
use crate::dice::Dice;
use crate::engine::text::sentence;
use crate::engine::{Bounded, Done, Name, Prose};
use crate::geometry::{CellSet, GeometryError, Ground, Rectangle};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapText {
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    spaced: bool,
    picture: Vec<String>,
    /// In the game's unit.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    heights: BTreeMap<i32, Places>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    light: Option<Light>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fog: Option<bool>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    features: Vec<FeatureText>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    places: BTreeMap<Name, Places>,
}

/// Unlike a [`Feature`], it has no owner, and is as hidden as `feature add` would make it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FeatureText {
    kind: FeatureKind,
    cells: Rectangle,
    #[serde(default, skip_serializing_if = "Prose::is_empty")]
    text: Prose,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hidden: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    damage: Option<Dice>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rating: Option<Bounded<0, 99>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    radius: Option<Span>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rounds: Option<Bounded<0, 999>>,
}

/// What is wrong with a written map, and the pieces of its text that lead there.
pub struct MapFault {
    pub trail: Vec<String>,
    pub cause: String,
}

fn fault(trail: &[&str], cause: impl std::fmt::Display) -> MapFault {
    MapFault { trail: trail.iter().map(ToString::to_string).collect(), cause: sentence(cause) }
}

impl MapText {
    pub fn of(map: &BattleMap, places: BTreeMap<Name, Places>, scale: Scale) -> Self {
        let ground = &map.ground;
        let spaced = ground.barriers().next().is_some();
        let raised: CellSet = ground.bounds().cells().filter(|&cell| ground.level(cell) != 0).collect();
        let mut heights = BTreeMap::<_, Places>::new();
        for cells in raised.rectangles_by(|cell| ground.level(cell)) {
            heights
                .entry(ground.level(cells.first()) * scale.cell.cast_signed())
                .or_default()
                .0
                .push(Place::at(cells));
        }
        let feature = |feature: &Feature| {
            let Feature { kind, cells, text, hidden, damage, rating, radius, rounds, .. } = feature.clone();
            let hidden = (hidden != kind.is_usually_hidden()).then_some(hidden);
            FeatureText { kind, cells, text, hidden, damage, rating, radius, rounds }
        };
        Self {
            spaced,
            picture: ground.picture(spaced),
            heights,
            light: Some(map.light).filter(|light| *light != Light::default()),
            fog: map.fog.off.then_some(false),
            features: map.features.values().map(feature).collect(),
            places,
        }
    }

    pub fn read(&self, title: &Name, scale: Scale) -> Result<BattleMap, MapFault> {
        let mut map = BattleMap::new(title.clone(), self.ground(scale)?);
        (map.light, map.fog.off) = (self.light.unwrap_or_default(), self.fog == Some(false));
        if self.features.len() > MOST_FEATURES {
            return Err(fault(&["features"], format!("a map holds at most {MOST_FEATURES} features")));
        }
        for FeatureText { kind, cells, text, hidden, damage, rating, radius, rounds } in self.features.clone()
        {
            map.ground.check(cells).map_err(|cause| fault(&["features", &cells.to_string()], cause))?;
            let hidden = hidden.unwrap_or(kind.is_usually_hidden());
            map.features.push(Feature {
                text,
                hidden,
                damage,
                rating,
                radius,
                rounds,
                ..Feature::new(kind, cells)
            });
        }
        for (name, places) in &self.places {
            for &Place { cells, .. } in &places.0 {
                let trail = ["places", name.as_str()];
                map.ground.check(cells).map_err(|cause| fault(&trail, cause))?;
                if !cells.cells().any(|cell| map.ground.fits(cell)) {
                    return Err(fault(
                        &trail,
                        format!("nobody can stand at {cells}, where {name} is to start"),
                    ));
                }
            }
        }
        map.places = self.places.clone();
        Ok(map)
    }

    fn ground(&self, scale: Scale) -> Result<Ground, MapFault> {
        let mut ground = Ground::from_picture(&self.picture, self.spaced).map_err(|cause| {
            let rows = match cause {
                GeometryError::UnevenRow { row, .. } | GeometryError::UnknownSymbol { row, .. } => row,
                _ => 0,
            };
            let rows = self.picture.iter().take(rows).map(String::as_str);
            fault(&["picture"].into_iter().chain(rows).collect_vec(), cause)
        })?;
        let mut raised = CellSet::new();
        for (&height, places) in &self.heights {
            let levels = scale.levels(height).map_err(|cause| fault(&["heights"], cause))?;
            for &Place { cells, .. } in &places.0 {
                ground.check(cells).map_err(|cause| fault(&["heights"], cause))?;
                if let Some(cell) = cells.cells().find(|&cell| !raised.insert(cell)) {
                    return Err(fault(&["heights"], format!("{cell} is given a height twice")));
                }
                ground.set_level(cells, levels);
            }
        }
        Ok(ground)
    }
}

impl Maps {
    /// Adds a map without going to it. One of the same title is replaced, and those on it are lifted off.
    pub fn store(&mut self, map: BattleMap) -> Done {
        match self.titled(&map.title) {
            Some(number) => Arc::make_mut(&mut self.all).insert(number, Arc::new(map)),
            None => {
                let current = self.current;
                self.add(map)?;
                self.current = current;
            }
        }
        Ok(())
    }
}
