//! Every run that a pool can roll at a Speed, with its chance.
//!
//! A run matters only through how many dice it can lay up to each Speed, so runs that begin alike
//! share those nodes. They form a tree, kept flat in the order of a depth-first walk: 246 nodes
//! for 7d6 at Speed 1, in place of 279,936 rolls.

use crate::games::engines::placing::{Face, Hand};

/// One more than the largest pool that is solved, which is 19 dice and a twist's 2.
pub const POOLS: usize = 22;

/// A figure for each Speed (from 1) and each number of dice.
pub type Grid = [[f64; POOLS]; 7];

struct Node {
    speed: u8,
    /// The Speed of the die before.
    before: u8,
    laid: u8,
    /// The chance that the run comes this way and goes no further.
    ends: f64,
}

pub struct Runs {
    pub falter: f64,
    from: u8,
    /// The chance of each face, from 1.
    faces: [f64; 7],
    nodes: Vec<Node>,
}

impl Runs {
    /// `sides` is what the six sides of a die count as.
    pub fn of(pool: usize, speed: Face, sides: Hand) -> Self {
        let chance =
            |face: usize| if face == 0 { 0.0 } else { sides.count(Face::new(face as i32)) as f64 / 6.0 };
        let from = speed.count() as u8;
        let mut runs = Self { falter: 0.0, from, faces: std::array::from_fn(chance), nodes: Vec::new() };
        runs.grow(pool.min(POOLS - 1) as u8, from, 0, 1.0);
        // The first node is the run of no dice.
        runs.falter = runs.nodes.first_mut().map_or(0.0, |none| std::mem::take(&mut none.ends));
        runs
    }

    /// Adds a node for each number of dice that might show this face.
    fn grow(&mut self, pool: u8, speed: u8, laid: u8, mut weight: f64) {
        let (spare, face) = (pool - laid, usize::from(speed));
        // The run ends if every other die shows a face that is not in it, and not the next.
        let other: f64 = self.faces[..self.from.into()].iter().chain(self.faces.iter().skip(face + 2)).sum();
        let mut before = speed - 1;
        for count in 0..=spare {
            if weight > 0.0 && (count > 0 || speed == self.from) {
                let ends = weight * other.powi((spare - count).into());
                self.nodes.push(Node { speed, before, laid: laid + count, ends });
                before = speed;
                if speed < 6 {
                    self.grow(pool, speed + 1, laid + count, weight);
                }
            }
            weight *= f64::from(spare - count) / f64::from(count + 1) * self.faces[face];
        }
    }

    /// The sum over all runs of their chance times the least that they can cost, cut short anywhere.
    /// `stops` is what it leaves to end with a die, and `dice` what laying that die costs by itself.
    pub fn least(&self, stops: &Grid, dice: &Grid) -> f64 {
        let (mut least, mut spent, mut sum) = ([f64::MAX; 7], [0.0; 7], 0.0);
        for node in &self.nodes {
            let (speed, before, laid) = (node.speed as usize, node.before as usize, node.laid as usize);
            spent[speed] = spent[before] + dice[speed][laid];
            let here = spent[speed] + stops[speed][laid];
            least[speed] = if here < least[before] { here } else { least[before] };
            sum += node.ends * least[speed];
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    /// Each of the 6^4 rolls is laid out by hand, with 1s read as 3s.
    #[test]
    fn the_tree_agrees_with_every_roll_tried_in_turn() {
        let grid = |salt: usize| -> Grid {
            std::array::from_fn(|face| {
                std::array::from_fn(|dice| ((face * salt + dice * 5) % 7 * dice.min(1)) as f64)
            })
        };
        let (stops, dice) = (grid(3), grid(2).map(|row| row.map(|cost| -cost / 4.0)));
        let (mut sum, mut falters) = (0.0, 0.0);
        for mut roll in std::iter::repeat_n([3, 2, 3, 4, 5, 6], 4).multi_cartesian_product() {
            roll.sort_unstable();
            let (mut speed, mut laid, mut spent, mut least) = (2, 0, 0.0, f64::MAX);
            for face in roll {
                if face == speed || face == speed + 1 {
                    (speed, laid) = (face, laid + 1);
                    spent += dice[face][laid];
                    least = least.min(spent + stops[face][laid]);
                }
            }
            if laid == 0 { falters += 1.0 } else { sum += least }
        }
        let runs = Runs::of(4, Face::new(2), Hand::counted(&[0, 1, 2, 1, 1, 1]));
        let stops = stops.map(|mut row| {
            row[0] = f64::MAX;
            row
        });
        assert!((runs.falter - falters / 1296.0).abs() < 1e-12);
        assert!((runs.least(&stops, &dice) - sum / 1296.0).abs() < 1e-12);
    }
}
