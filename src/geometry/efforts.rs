//! How many times the plain cost each step takes. What the tiles decide is kept, for searches to look up.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Cell, Compass, Mover, Passage};

/// An effort is kept in a byte, with two values set apart.
const BARRED: u8 = u8::MAX;
const TOO_GREAT: u8 = BARRED - 1;

/// All that the effort of a step depends on, besides the tiles and what is particular to one move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Walker {
    size: u8,
    ways: [bool; 5],
}

impl Mover<'_> {
    pub(super) fn walker(&self) -> Walker {
        let Passage { flies, climbs, swims, walls, creatures: _, difficult: _ } = self.passage;
        Walker { size: self.from.size, ways: [self.flies, flies, climbs, swims, walls] }
    }
}

/// They take no account of enemies, whom a search must keep out of by itself.
pub(super) struct Efforts<'m> {
    mover: &'m Mover<'m>,
    kept: Arc<[AtomicU64]>,
}

impl<'m> Efforts<'m> {
    pub fn of(mover: &'m Mover<'m>) -> Self {
        let ground = mover.ground;
        let blank = || (0..ground.cell_count()).map(|_| AtomicU64::new(0)).collect();
        Self { mover, kept: ground.worked_out().steps.get(ground.cell_count(), mover.walker(), blank) }
    }

    /// The least that each way of the compass can take.
    #[inline]
    pub fn out_of(&self, cell: Cell) -> [u8; 8] {
        let kept = self.mover.ground.bounds().index(cell).and_then(|index| self.kept.get(index));
        match kept.map_or(0, |kept| kept.load(Ordering::Relaxed)) {
            0 => {
                let efforts = self.anew(cell);
                kept.inspect(|kept| kept.store(u64::from_le_bytes(efforts), Ordering::Relaxed));
                efforts
            }
            efforts => efforts.to_le_bytes(),
        }
    }

    #[cold]
    fn anew(&self, cell: Cell) -> [u8; 8] {
        let alone = self.mover.alone();
        let byte = |effort: u32| u8::try_from(effort).unwrap_or(TOO_GREAT).min(TOO_GREAT);
        Compass::ALL.map(|direction| alone.effort(cell, direction).map_or(BARRED, byte))
    }

    /// Nothing, if the step cannot be taken.
    #[inline]
    pub fn exact(&self, cell: Cell, direction: Compass, least: u8) -> Option<u32> {
        match least {
            BARRED => None,
            _ if least != TOO_GREAT && self.mover.passage.difficult.is_empty() => Some(least.into()),
            _ => self.mover.effort(cell, direction),
        }
    }
}
