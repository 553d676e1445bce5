//! Places and paints as they are typed.

use std::fmt;

use super::{Mapped, footprint};
use crate::engine::command::{Argument, Given, Holds, People, Slot};
use crate::engine::value::one_of;
use crate::engine::{Done, Value, Who};
use crate::geometry::{Barrier, Border, Cell, Compass, Footprint, Rectangle, Terrain};

macro_rules! parsed {
    ($($name:ty: $hint:literal,)*) => {$(
        impl Value for $name {
            fn read(word: &str) -> Result<Self, String> {
                word.parse().map_err(|_| format!("must be {}, not \"{word}\"", $hint))
            }

            fn show(&self) -> String {
                self.to_string()
            }

            fn hint() -> String {
                $hint.to_owned()
            }
        }
    )*};
}

parsed! {
    Cell: "a cell such as C4",
    Rectangle: "a cell such as C4, or a rectangle such as B2:D5",
    Compass: "a direction such as north or sw",
    Patch: "a cell such as C4, a rectangle such as B2:D5, or an edge such as C4:north or B2:D2:north",
}

/// Somewhere to paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patch {
    Cells(Rectangle),
    /// The edges along one side of a rectangle.
    Side(Rectangle, Compass),
}

impl Patch {
    pub fn cells(self) -> Rectangle {
        let (Self::Cells(cells) | Self::Side(cells, _)) = self;
        cells
    }

    pub fn borders(self) -> Vec<Border> {
        let Self::Side(cells, side) = self else { return Vec::new() };
        let outer = cells.rim().filter(|cell| !cell.step(side).is_some_and(|next| cells.contains(next)));
        outer.filter_map(|cell| Border::of(cell, side)).collect()
    }
}

impl From<Border> for Patch {
    fn from(border: Border) -> Self {
        Self::Side(border.cell().into(), border.side())
    }
}

impl std::str::FromStr for Patch {
    type Err = ();

    fn from_str(word: &str) -> Result<Self, ()> {
        let side = || {
            let (cells, side) = word.rsplit_once(':')?;
            let side = side.parse().ok().filter(|side: &Compass| !side.is_diagonal())?;
            Some(Self::Side(cells.parse().ok()?, side))
        };
        word.parse().ok().map(Self::Cells).or_else(side).ok_or(())
    }
}

impl fmt::Display for Patch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cells(cells) => cells.fmt(out),
            Self::Side(cells, side) => write!(out, "{cells}:{side}"),
        }
    }
}

/// What is painted. Walls and doors go in cells or on edges, and floor clears either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Terrain(Terrain),
    /// Only on an edge.
    Window,
}

impl Brush {
    pub fn all() -> Vec<Self> {
        Terrain::all().map(Self::Terrain).chain([Self::Window]).collect()
    }

    /// What it leaves on an edge, if it can go on one.
    pub fn on_an_edge(self) -> Option<Option<Barrier>> {
        match self {
            Self::Window => Some(Some(Barrier::Window)),
            Self::Terrain(Terrain::Floor) => Some(None),
            Self::Terrain(terrain) => Barrier::all().find(|it| it.name() == terrain.name()).map(Some),
        }
    }
}

impl Value for Brush {
    fn read(word: &str) -> Result<Self, String> {
        one_of(word, &Self::all())
    }

    fn show(&self) -> String {
        match self {
            Self::Terrain(terrain) => terrain.to_string(),
            Self::Window => Barrier::Window.to_string(),
        }
    }

    fn options() -> Vec<String> {
        Self::all().iter().map(Self::show).collect()
    }
}

/// What an action is aimed at. A word that names a character means them, even if it looks like a
/// cell; `C4:C4` is always the cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Someone(Who),
    Cell(Cell),
}

impl Target {
    pub fn who(&self) -> Option<&Who> {
        match self {
            Self::Someone(who) => Some(who),
            Self::Cell(_) => None,
        }
    }

    /// Nothing for someone who is not on the map. A cell is refused unless it is on it.
    pub fn place<G: Mapped>(&self, game: &G) -> Done<Option<Footprint>> {
        match self {
            Self::Someone(who) => Ok(footprint(game, who.id)),
            Self::Cell(cell) => {
                game.maps().needed()?.ground.check(*cell)?;
                Ok(Some((*cell).into()))
            }
        }
    }

    /// The value that is read back as this one, whatever the characters are called.
    pub fn given_among(&self, people: &dyn People) -> Given {
        match self {
            Self::Cell(cell) if people.called(&cell.to_string()).is_ok() => {
                Given::Word(format!("{cell}:{cell}"))
            }
            _ => self.given(),
        }
    }
}

impl From<Who> for Target {
    fn from(who: Who) -> Self {
        Self::Someone(who)
    }
}

impl Argument for Target {
    fn describe(slot: &mut Slot) {
        (slot.holds, slot.open, slot.takes_cell) = (Holds::Person, true, true);
    }

    fn read(given: &Given, slot: &Slot, people: &dyn People) -> Done<Self> {
        <Who as Argument>::read(given, slot, people).map(Self::Someone).or_else(|nobody| match given {
            Given::Word(word) => match word.parse::<Rectangle>() {
                Ok(cells) if cells.first() == cells.last() => Ok(Self::Cell(cells.first())),
                _ => Err(nobody),
            },
            Given::Person(_) => Err(nobody),
        })
    }

    fn given(&self) -> Given {
        match self {
            Self::Someone(who) => Given::Person(who.clone()),
            Self::Cell(cell) => Given::Word(cell.to_string()),
        }
    }
}
