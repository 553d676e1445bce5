//! Every run that a pool can roll at a Speed, with its chance.
//!
//! A run matters only through how many dice it can lay up to each Speed, so runs that begin alike
//! share those nodes. They form a tree, kept flat in the order of a depth-first walk: 246 nodes
//! for 7d6 at Speed 1, in place of 279,936 rolls.

use std::sync::OnceLock;

use crate::games::engines::placing::Face;

/// One more than the largest pool, which is 19 dice and a twist's 2.
pub const POOLS: usize = 22;

/// What it leaves to end at each Speed (from 1) with each number of dice.
pub type Grid = [[f64; POOLS]; 7];

struct Node {
    speed: u8,
    laid: u8,
    /// The chance that the run comes this way and goes no further.
    ends: f64,
}

pub struct Runs {
    pub falter: f64,
    from: usize,
    nodes: Vec<Node>,
}

impl Runs {
    pub fn of(pool: usize, speed: Face) -> &'static Self {
        static ALL: [[OnceLock<Runs>; 6]; POOLS] = [const { [const { OnceLock::new() }; 6] }; POOLS];
        let (pool, from) = (pool.min(POOLS - 1), speed.count() as u8);
        ALL[pool][usize::from(from) - 1].get_or_init(|| {
            let mut runs = Self { falter: 0.0, from: from.into(), nodes: Vec::new() };
            runs.grow(pool as u8, from, 0, 1.0);
            // The first node is the run of no dice.
            runs.falter = runs.nodes.first_mut().map_or(0.0, |none| std::mem::take(&mut none.ends));
            runs
        })
    }

    /// Adds a node for each number of dice that might show this face.
    fn grow(&mut self, pool: u8, speed: u8, laid: u8, mut weight: f64) {
        let spare = pool - laid;
        // The run ends if every other die shows a face that is not in it, and not the next.
        let other_faces = (self.from - 1 + 5usize.saturating_sub(speed.into())) as f64;
        for count in 0..=spare {
            if count > 0 || usize::from(speed) == self.from {
                let ends = weight * (other_faces / 6.0).powi((spare - count).into());
                self.nodes.push(Node { speed, laid: laid + count, ends });
                if speed < 6 {
                    self.grow(pool, speed + 1, laid + count, weight);
                }
            }
            weight *= f64::from(spare - count) / f64::from(count + 1) / 6.0;
        }
    }

    /// The sum over all runs of their chance times the least that they can leave.
    pub fn least(&self, grid: &Grid) -> f64 {
        let mut least = [f64::MAX; 7];
        let each = self.nodes.iter().map(|node| {
            let speed = usize::from(node.speed);
            least[speed] = least[speed - 1].min(grid[speed][usize::from(node.laid)]);
            node.ends * least[speed]
        });
        each.sum()
    }
}
