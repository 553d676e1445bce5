//! Scenery from a descent's own seed.
//!
//! Each table is shuffled apart from the rest, on the Scene stream of that seed. So a shared seed
//! gives the same descent in any campaign, whatever is rolled or chosen on the way, and no row
//! comes twice before its table has run out.

use itertools::Itertools;

use crate::dice::{Die, Generator, Position, Seed, Stream};
use crate::engine::Bounded;

pub type DescentSeed = Bounded<0, 999_999>;

/// The order of these is part of what a seed means: add new ones at the end.
#[derive(Clone, Copy)]
pub enum Deck {
    Beginnings,
    Ends,
    Types,
    Colours,
    Pursuers,
    Routes,
    Twists,
    Problems,
    Setbacks,
    Deeds,
    Prompts,
}

impl Deck {
    /// The card at this place in the shuffled table. The tables are built in, and none is empty.
    pub fn card<T>(self, seed: DescentSeed, table: &[T], place: usize) -> &T {
        self.card_of_pile(seed, 0, table, place)
    }

    /// For a deck that is shuffled anew for each depth.
    pub fn card_of_pile<T>(self, seed: DescentSeed, pile: usize, table: &[T], place: usize) -> &T {
        let key = u64::from(seed.count()) << 32 | (self as u64) << 16 | pile as u64;
        let mut generator = Generator::new(Seed(key), Stream::Scene, Position::default());
        let mut left = table.iter().collect_vec();
        let mut deal = || left.swap_remove(generator.throw(Die::Sides(left.len() as u32)) as usize - 1);
        for _ in 0..place % table.len() {
            deal();
        }
        deal()
    }
}
