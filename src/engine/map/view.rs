//! The map as the screen and the exports draw it.

use std::collections::HashSet;

use super::light::shone;
use super::{Feature, FeatureKind, Light, Mapped, Scale, Zone, ZoneKind, fog, footprint, placed};
use crate::engine::fight::{Side, Status};
use crate::engine::notebook::secrets;
use crate::engine::{Audience, Character, Gauge, Id, Name, Ordered, Reorder, Tone, Who};
use crate::geometry::{
    Barrier, Border, Cell, CellSet, Compass, DoorState, Footprint, Ground, Metric, Terrain, Tile,
};

/// The players' one holds nothing that they may not know.
#[derive(Clone, Debug, PartialEq)]
pub struct MapView {
    /// The players are not told it.
    pub title: Option<Name>,
    /// For the players, all that they do not know is wall.
    pub ground: Ground,
    pub scale: Scale,
    pub metric: Metric,
    pub light: Light,
    /// The cells that lamps and fires make bright, and those that they make at least dim.
    pub lit: [CellSet; 2],
    /// In the order added. The dead may lie under others.
    pub tokens: Vec<Token>,
    pub features: Vec<Feature>,
    pub zones: Vec<Zone>,
    /// Those who are up and in the fight, and not on the map. Only the GM's map has them.
    pub absent: Vec<Who>,
    /// The cells that the players know. Nothing, with the fog off.
    pub known: Option<CellSet>,
    /// Of those, the ones that they see now. Only the players' map has it.
    pub in_sight: Option<CellSet>,
    /// Who may react, and to whom.
    pub waiting: Option<(Id, Id)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub id: Id,
    pub name: Name,
    /// Two ASCII characters that no other token has, such as `Ve` or `G3`.
    pub label: String,
    pub footprint: Footprint,
    /// In a game where it matters.
    pub facing: Option<Compass>,
    pub side: Side,
    pub status: Status,
    /// For the players, a foe's is in thirds.
    pub health: Gauge,
    pub hidden: bool,
}

impl Token {
    pub fn is_up(&self) -> bool {
        self.status == Status::Up
    }
}

impl MapView {
    pub fn token(&self, id: Id) -> Option<&Token> {
        self.tokens.iter().find(|token| token.id == id)
    }

    /// Whoever is in a cell, the living before the dead.
    pub fn token_at(&self, cell: Cell) -> Option<&Token> {
        let there = self.tokens.iter().filter(|token| token.footprint.contains(cell));
        there.min_by_key(|token| token.status == Status::Dead)
    }

    /// Of those that cover a cell, the one that matters most.
    pub fn zone_at(&self, cell: Cell) -> Option<&Zone> {
        self.zones.iter().find(|zone| zone.cells.contains(cell))
    }

    pub fn middle(&self) -> Cell {
        Cell::new(self.ground.width() / 2, self.ground.height() / 2)
    }
}

/// For the players, `game` has had its secrets dropped.
pub(super) fn view<G: Mapped>(game: &G, audience: Audience) -> Option<MapView> {
    let (map, for_gm) = (game.maps().current()?, audience == Audience::Gm);
    let in_sight = if for_gm { None } else { fog::watched(game) };
    let known = (!map.fog.off).then(|| map.fog.known().union(in_sight.as_ref().unwrap_or(&CellSet::new())));
    let mut labels = HashSet::new();
    let is_shown = |npc: bool, there| !npc || in_sight.as_ref().is_none_or(|cells| cells.meets(there));
    // Labels are given before the fog is applied, so that they do not change as people come into view.
    let labelled = placed(game).map(|(one, there)| (one, there, label(&one.name, &mut labels)));
    let tokens =
        labelled.filter(|(one, there, _)| is_shown(one.npc, *there)).map(|(one, footprint, label)| Token {
            id: one.id,
            name: one.name.clone(),
            label,
            footprint,
            facing: map.stance(one.id).filter(|_| G::HAS_FACING).map(|stance| stance.facing),
            side: game.side(one),
            status: game.status(one),
            health: if one.npc && !for_gm { in_thirds(game.hp(one)) } else { game.hp(one) },
            hidden: one.hidden,
        });
    let tokens = tokens.collect();
    let features = map.features.values().cloned();
    // Fires and lights come and go, so ground that is only remembered must not show them.
    let shown_parts = |it: Feature| {
        let shown =
            if matches!(it.kind, FeatureKind::Fire | FeatureKind::Light) { &in_sight } else { &known };
        known_parts(it, shown.as_ref())
    };
    let shown_zone = |zone: Zone| {
        let shown = if zone.kind == ZoneKind::Trap { &known } else { &in_sight };
        let cells = shown.as_ref().map_or_else(|| zone.cells.clone(), |shown| zone.cells.intersection(shown));
        (!zone.hidden && !cells.is_empty()).then_some(Zone { cells, ..zone })
    };
    let mut zones = game.zones(None);
    zones.order_by(|zone| zone.kind as u8);
    let (ground, features, zones) = match for_gm {
        true => (map.ground.clone(), features.collect(), zones),
        false => {
            let believed = in_sight.as_ref().map(|watched| map.fog.memory.ground(&map.ground, watched));
            let features = features.filter(|it| !it.hidden).chain(map.fog.memory.traps());
            let features =
                features.map(|it| Feature { text: secrets::removed(it.text.as_str()).as_str().into(), ..it });
            // Their order would tell which traps are only remembered.
            let features = features.flat_map(shown_parts).ordered_by(|it| it.cells.first());
            (
                as_known(believed.as_ref().unwrap_or(&map.ground), known.as_ref()),
                features.collect(),
                zones.into_iter().filter_map(shown_zone).collect(),
            )
        }
    };
    let is_absent = |one: &&Character<G::Sheet>| {
        for_gm
            && footprint(game, one.id).is_none()
            && game.status(one) == Status::Up
            && game.fight().is_some_and(|fight| fight.includes(one.id))
    };
    Some(MapView {
        title: for_gm.then(|| map.title.clone()),
        ground,
        scale: G::SCALE,
        metric: game.metric(),
        light: map.light,
        lit: shone(game).map(|cells| in_sight.as_ref().map(|seen| cells.intersection(seen)).unwrap_or(cells)),
        tokens,
        features,
        zones,
        absent: game.roster().iter().filter(is_absent).map(Character::who).collect(),
        known,
        in_sight,
        waiting: game.maps().waiting().map(|waiting| (waiting.reactor, waiting.actor)),
    })
}

fn in_thirds(health: Gauge) -> Gauge {
    let now = match health {
        Gauge { now: ..=0, .. } => 0,
        Gauge { now, most } if now >= most => 3,
        _ if health.tone() == Tone::Bad => 1,
        _ => 2,
    };
    Gauge { now, most: 3 }
}

/// Nobody can see that a door is locked.
fn as_known(ground: &Ground, known: Option<&CellSet>) -> Ground {
    const LOCKED: DoorState = DoorState::Locked;
    let knows = |cell: Option<Cell>| cell.is_some_and(|cell| known.is_none_or(|known| known.contains(cell)));
    ground.mapped(|cell, tile| {
        let tile = tile.without_secrets();
        let edge = |barrier: Option<Barrier>, border: Border| match barrier {
            _ if !knows(Some(cell)) && !knows(border.other_cell()) => None,
            Some(Barrier::Door(LOCKED)) => Some(Barrier::Door(DoorState::Shut)),
            barrier => barrier,
        };
        let (terrain, height) = match tile.terrain {
            _ if !knows(Some(cell)) => (Terrain::Wall, 0),
            Terrain::Door(LOCKED) => (Terrain::Door(DoorState::Shut), tile.height),
            terrain => (terrain, tile.height),
        };
        Tile {
            terrain,
            height,
            north: edge(tile.north, Border::NorthOf(cell)),
            west: edge(tile.west, Border::WestOf(cell)),
        }
    })
}

/// As much of a feature as lies in known cells, without its figures.
fn known_parts(feature: Feature, known: Option<&CellSet>) -> Vec<Feature> {
    let cells: CellSet =
        feature.cells.cells().filter(|cell| known.is_none_or(|known| known.contains(*cell))).collect();
    let part = |cells| Feature { text: feature.text.clone(), ..Feature::new(feature.kind, cells) };
    cells.rectangles().into_iter().map(part).collect()
}

/// An initial with the name's number, its next word's initial, or another of its letters.
fn label(name: &Name, taken: &mut HashSet<[char; 2]>) -> String {
    use unicode_normalization::UnicodeNormalization;
    let plain = |word: &str| word.nfd().filter(char::is_ascii_alphanumeric).collect::<Vec<_>>();
    let letters = plain(name.as_str());
    let first = letters.first().map_or('X', char::to_ascii_uppercase);
    let number = name.as_str().rsplit_once(' ').and_then(|(_, last)| last.parse::<u32>().ok());
    let numbered = number.and_then(|number| match number {
        ..10 => Some([first, char::from_digit(number, 10)?]),
        _ => Some([char::from_digit(number / 10, 10)?, char::from_digit(number % 10, 10)?]),
    });
    let other_initials = letters.iter().skip(1).filter(|letter| letter.is_ascii_alphabetic());
    let renumbered = other_initials
        .filter_map(|letter| Some([letter.to_ascii_uppercase(), char::from_digit(number?, 10)?]));
    let lettered =
        letters.iter().skip(1).map(char::to_ascii_lowercase).chain('a'..='z').map(|second| [first, second]);
    let spare = ('A'..='Z').flat_map(|first| ('a'..='z').map(move |second| [first, second]));
    let mut all = numbered.into_iter().chain(renumbered).chain(lettered).chain(spare);
    all.find(|label| taken.insert(*label)).unwrap_or(['?'; 2]).iter().collect()
}
