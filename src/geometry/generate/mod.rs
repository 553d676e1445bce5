//! Maps made from a seed.

mod cave;
mod connect;
mod randomness;
mod ruin;
mod wilderness;

use super::{Cell, Compass, GeometryError, Ground, Terrain};
use randomness::Randomness;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Landscape {
    Ruin,
    Cave,
    Wilderness,
}

impl Landscape {
    pub const ALL: [Self; 3] = [Self::Ruin, Self::Cave, Self::Wilderness];

    pub fn name(self) -> &'static str {
        ["ruin", "cave", "wilderness"][self as usize]
    }

    /// The same seed and size give the same map. Every open cell can be walked to from every other,
    /// through no door that is locked or secret.
    pub fn generate(self, width: u64, height: u64, seed: u64) -> Result<Ground, GeometryError> {
        let mut ground = Ground::new(width, height)?;
        let random = &mut Randomness::new(seed);
        match self {
            Self::Ruin => ruin::draw(&mut ground, random),
            Self::Cave => cave::draw(&mut ground, random),
            Self::Wilderness => wilderness::draw(&mut ground, random),
        }
        connect::join_up(&mut ground, if self == Self::Cave { Terrain::Floor } else { Terrain::Rough });
        Ok(ground)
    }
}

/// How many of the eight cells around are of a kind. Those off the map are wall.
fn around(ground: &Ground, cell: Cell, is: impl Fn(Terrain) -> bool) -> usize {
    let (x, y) = cell.xy();
    let offsets = Compass::ALL.into_iter().map(Compass::offset);
    offsets.filter(|(dx, dy)| is(ground.tile_at(x + dx, y + dy).terrain)).count()
}

/// Puts `terrain` on about one in `rarity` of the cells that have only bare floor around them.
fn scatter(ground: &mut Ground, random: &mut Randomness, terrain: Terrain, rarity: u16) {
    let is_bare = |terrain| terrain == Terrain::Floor;
    for cell in ground.bounds().cells() {
        if random.one_in(rarity) && is_bare(ground.terrain(cell)) && around(ground, cell, is_bare) == 8 {
            ground.paint(cell, terrain);
        }
    }
}
