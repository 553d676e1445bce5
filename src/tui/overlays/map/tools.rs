//! What the editor draws with.

use crate::engine::map::{Brush, FeatureKind};
use crate::geometry::{DoorState, Terrain};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Room {
        thin: bool,
    },
    Fill(Terrain),
    Edge(Brush),
    /// By so many levels.
    Raise(i32),
    Feature(FeatureKind),
    RemoveFeature,
    RevealFeature,
    HideFeature,
    Put,
    Lift,
    Reveal,
    Cover,
    Refog,
}

/// The tools that one key takes in turn.
pub struct Shelf {
    pub key: char,
    pub tools: &'static [(&'static str, Tool)],
}

const fn door(state: DoorState) -> Terrain {
    Terrain::Door(state)
}

const fn edge(terrain: Terrain) -> Tool {
    Tool::Edge(Brush::Terrain(terrain))
}

pub const SHELVES: [Shelf; 18] = {
    use DoorState::{Locked, Open, Secret, Shut};
    use Terrain::*;
    use Tool::{Feature, Fill};
    const fn shelf(key: char, tools: &'static [(&'static str, Tool)]) -> Shelf {
        Shelf { key, tools }
    }
    [
        shelf('r', &[("room", Tool::Room { thin: false }), ("thin room", Tool::Room { thin: true })]),
        shelf('w', &[("wall", Fill(Wall))]),
        shelf('f', &[("floor", Fill(Floor))]),
        shelf(
            'd',
            const {
                &[
                    ("door", Fill(door(Shut))),
                    ("open door", Fill(door(Open))),
                    ("locked", Fill(door(Locked))),
                    ("secret", Fill(door(Secret))),
                ]
            },
        ),
        shelf(
            'e',
            const {
                &[
                    ("edge wall", edge(Wall)),
                    ("edge door", edge(door(Shut))),
                    ("edge lock", edge(door(Locked))),
                    ("edge secret", edge(door(Secret))),
                    ("window", Tool::Edge(Brush::Window)),
                    ("clear edge", edge(Floor)),
                ]
            },
        ),
        shelf('c', &[("cover", Fill(PartialCover)), ("heavy cover", Fill(HeavyCover))]),
        shelf('g', &[("rough", Fill(Rough)), ("very rough", Fill(VeryRough))]),
        shelf('a', &[("water", Fill(Water)), ("deep water", Fill(DeepWater))]),
        shelf('o', &[("tree", Fill(Tree)), ("pit", Fill(Pit))]),
        shelf('+', &[("raise", Tool::Raise(1))]),
        shelf('-', &[("lower", Tool::Raise(-1))]),
        shelf('p', &[("put", Tool::Put), ("lift", Tool::Lift)]),
        shelf('t', &[("trap", Feature(FeatureKind::Trap))]),
        shelf('i', &[("light", Feature(FeatureKind::Light))]),
        shelf('b', &[("fire", Feature(FeatureKind::Fire))]),
        shelf('n', &[("note", Feature(FeatureKind::Note))]),
        shelf(
            'x',
            &[
                ("remove", Tool::RemoveFeature),
                ("show it", Tool::RevealFeature),
                ("hide it", Tool::HideFeature),
            ],
        ),
        shelf('v', &[("reveal fog", Tool::Reveal), ("cover fog", Tool::Cover), ("reset fog", Tool::Refog)]),
    ]
};

impl Tool {
    pub fn help(self) -> &'static str {
        match self {
            Self::Room { thin: false } => "Walls round a floor. Mark two corners.",
            Self::Room { thin: true } => "Walls on the edges round a floor. Mark two corners.",
            Self::Fill(Terrain::Floor) => "Clears cells.",
            Self::Fill(_) => "Fills cells. Space or a drag stretches a rectangle.",
            Self::Edge(_) => "Goes between cells. Tab picks the side.",
            Self::Raise(_) => "By one level each time.",
            Self::Feature(FeatureKind::Trap) => "Hidden until it is sprung or shown. . gives it figures.",
            Self::Feature(FeatureKind::Note) => "For the GM's eyes, until it is shown.",
            Self::Feature(_) => "It shows on a dim or dark map. . gives it figures.",
            Self::RemoveFeature => "Takes away traps, lights, fires and notes.",
            Self::RevealFeature => "Shows a trap or a note to the players.",
            Self::HideFeature => "Hides a feature from the players.",
            Self::Put => "Tab picks who.",
            Self::Lift => "Takes characters off the map.",
            Self::Reveal => "Shows cells to the players.",
            Self::Cover => "Keeps cells from the players, even in plain sight.",
            Self::Refog => "Leaves the players only what the party sees now.",
        }
    }
}
