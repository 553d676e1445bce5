//! What a cell holds.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DoorState {
    Open,
    Shut,
    Locked,
    /// Shut, and a wall to all who have not found it.
    Secret,
}

/// What fills a cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Terrain {
    #[default]
    Floor,
    Rough,
    VeryRough,
    /// Shallow enough to wade.
    Water,
    DeepWater,
    /// Nobody walks into one, but they can be pushed.
    Pit,
    /// Low: it can be seen over and climbed on.
    PartialCover,
    HeavyCover,
    Wall,
    /// A wall in all but looks.
    Tree,
    Door(DoorState),
}

impl Terrain {
    /// Each with its name in commands, and its symbol in pictures and saves.
    const TABLE: [(Self, &'static str, char); 14] = [
        (Self::Floor, "floor", '.'),
        (Self::Wall, "wall", '#'),
        (Self::Rough, "rough", ','),
        (Self::VeryRough, "very-rough", ';'),
        (Self::Water, "water", '~'),
        (Self::DeepWater, "deep-water", 'W'),
        (Self::Pit, "pit", 'V'),
        (Self::PartialCover, "partial-cover", 'o'),
        (Self::HeavyCover, "heavy-cover", 'O'),
        (Self::Tree, "tree", 'T'),
        (Self::Door(DoorState::Shut), "door", '+'),
        (Self::Door(DoorState::Open), "open-door", '/'),
        (Self::Door(DoorState::Locked), "locked-door", 'L'),
        (Self::Door(DoorState::Secret), "secret-door", 'S'),
    ];

    /// Stops both sight and movement.
    pub fn is_solid(self) -> bool {
        !matches!(self, Self::Door(DoorState::Open))
            && matches!(self, Self::Wall | Self::Tree | Self::Door(_))
    }

    /// How many times the usual cost it takes to walk in. `None` if nobody can.
    pub fn cost(self) -> Option<u32> {
        match self {
            Self::Floor | Self::Door(DoorState::Open) => Some(1),
            Self::Rough | Self::Water | Self::PartialCover => Some(2),
            Self::VeryRough | Self::DeepWater | Self::HeavyCover => Some(3),
            Self::Pit | Self::Wall | Self::Tree | Self::Door(_) => None,
        }
    }
}

/// What stands on the edge between two cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Barrier {
    Wall,
    /// Or bars: it stops movement, and not sight.
    Window,
    Door(DoorState),
}

impl Barrier {
    const TABLE: [(Self, &'static str, char); 6] = [
        (Self::Wall, "wall", '#'),
        (Self::Window, "window", ':'),
        (Self::Door(DoorState::Shut), "door", '+'),
        (Self::Door(DoorState::Open), "open-door", '/'),
        (Self::Door(DoorState::Locked), "locked-door", 'L'),
        (Self::Door(DoorState::Secret), "secret-door", 'S'),
    ];

    pub fn blocks_movement(self) -> bool {
        self != Self::Door(DoorState::Open)
    }

    pub fn blocks_sight(self) -> bool {
        !matches!(self, Self::Window | Self::Door(DoorState::Open))
    }
}

/// Reads a type's `TABLE`.
macro_rules! looked_up {
    ($($kind:ty),+) => {$(
        impl $kind {
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                Self::TABLE.into_iter().map(|row| row.0)
            }

            pub fn name(self) -> &'static str {
                Self::TABLE.iter().find(|row| row.0 == self).map_or("", |row| row.1)
            }

            pub fn symbol(self) -> char {
                Self::TABLE.iter().find(|row| row.0 == self).map_or('?', |row| row.2)
            }

            pub fn from_symbol(symbol: char) -> Option<Self> {
                Self::TABLE.iter().find(|row| row.2 == symbol).map(|row| row.0)
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(self.name())
            }
        }
    )+};
}

looked_up!(Terrain, Barrier);

/// All that is known of one cell. Its other two edges belong to its neighbours.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tile {
    pub terrain: Terrain,
    /// In levels, each as high as a cell is wide.
    pub height: i8,
    pub north: Option<Barrier>,
    pub west: Option<Barrier>,
}

impl Tile {
    pub const fn of(terrain: Terrain) -> Self {
        Self { terrain, height: 0, north: None, west: None }
    }

    /// With its secret doors as the walls that they seem.
    pub fn without_secrets(self) -> Self {
        let seeming =
            |barrier| if barrier == Barrier::Door(DoorState::Secret) { Barrier::Wall } else { barrier };
        let terrain =
            if self.terrain == Terrain::Door(DoorState::Secret) { Terrain::Wall } else { self.terrain };
        Self { terrain, north: self.north.map(seeming), west: self.west.map(seeming), ..self }
    }

    /// Reads one tile, as it is displayed, off the front of the text.
    pub fn with_doors_open(self) -> Self {
        let opened = |barrier| {
            if matches!(barrier, Barrier::Door(_)) { Barrier::Door(DoorState::Open) } else { barrier }
        };
        let terrain = if matches!(self.terrain, Terrain::Door(_)) {
            Terrain::Door(DoorState::Open)
        } else {
            self.terrain
        };
        Self { terrain, north: self.north.map(opened), west: self.west.map(opened), ..self }
    }

    pub(super) fn take(text: &mut &str) -> Option<Self> {
        let mut tile = Self::of(Terrain::from_symbol(take_char(text)?)?);
        for (mark, barrier) in [('^', &mut tile.north), ('<', &mut tile.west)] {
            if let Some(rest) = text.strip_prefix(mark) {
                *text = rest;
                *barrier = Some(Barrier::from_symbol(take_char(text)?)?);
            }
        }
        if let Some(rest) = text.strip_prefix('(') {
            let (height, rest) = rest.split_once(')')?;
            tile.height = height.parse().ok()?;
            *text = rest;
        }
        Some(tile)
    }
}

fn take_char(text: &mut &str) -> Option<char> {
    let mut chars = text.chars();
    let first = chars.next();
    *text = chars.as_str();
    first
}

/// `.` is plain floor; `.^#<+(2)` has a wall to the north, a door to the west and a height of 2.
impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.terrain.symbol())?;
        for (mark, barrier) in [('^', self.north), ('<', self.west)] {
            if let Some(barrier) = barrier {
                write!(f, "{mark}{}", barrier.symbol())?;
            }
        }
        if self.height != 0 {
            write!(f, "({})", self.height)?;
        }
        Ok(())
    }
}
