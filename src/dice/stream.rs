//! The campaign's seeded dice. A stream's position is part of the state, so after an undo or a
//! restart the same roll gives the same faces.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::Die;

/// Fixes every roll that the program makes in one campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(pub u64);

impl Seed {
    pub fn random() -> Self {
        Self(u64::from(rand::random::<u32>()))
    }
}

/// Streams are separate so that none gives another away. The numbers are part of the save format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stream {
    Public = 0,
    Secret = 1,
    Scene = 2,
}

/// How many 32-bit words a stream has given out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Position(u64);

/// One stream, open at a position.
#[derive(Clone, Debug)]
pub struct Generator {
    generator: ChaCha8Rng,
    position: Position,
}

impl Generator {
    pub fn new(seed: Seed, stream: Stream, position: Position) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.0.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream as u64);
        generator.set_word_pos(u128::from(position.0));
        Self { generator, position }
    }

    pub fn position(&self) -> Position {
        self.position
    }

    /// Not `rand`'s range sampling, which may change between releases: saves must keep their dice.
    pub fn throw(&mut self, die: Die) -> i32 {
        let faces = die.faces();
        let sides = faces.end().abs_diff(*faces.start()).saturating_add(1);
        let fair_below = u32::MAX - u32::MAX % sides;
        loop {
            let word = self.generator.next_u32();
            self.position.0 = self.position.0.wrapping_add(1);
            if word < fair_below {
                return faces.start().saturating_add_unsigned(word % sides);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn throws(generator: &mut Generator, sides: u32, count: usize) -> Vec<i32> {
        (0..count).map(|_| generator.throw(Die::Sides(sides))).collect()
    }

    /// ChaCha8's published keystream for an all-zero key and nonce begins
    /// 3e00ef2f 895f40d6 7f5bb8e8 1f09a5a1.
    #[test]
    fn seed_zero_follows_the_published_keystream() {
        let words: [u32; 4] = [0x2fef_003e, 0xd640_5f89, 0xe8b8_5b7f, 0xa1a5_091f];
        let mut generator = Generator::new(Seed(0), Stream::Public, Position::default());
        assert_eq!(throws(&mut generator, 100, 4), words.map(|word| (word % 100 + 1) as i32));
    }

    #[test]
    fn a_stream_resumes_at_its_position() {
        let mut first = Generator::new(Seed(7), Stream::Public, Position::default());
        throws(&mut first, 6, 100);
        let mut resumed = Generator::new(Seed(7), Stream::Public, first.position());
        assert_eq!(throws(&mut first, 20, 50), throws(&mut resumed, 20, 50));
    }

    #[test]
    fn streams_differ() {
        let [public, secret, scene] = [Stream::Public, Stream::Secret, Stream::Scene]
            .map(|stream| throws(&mut Generator::new(Seed(7), stream, Position::default()), 20, 20));
        assert!(public != secret && secret != scene && public != scene);
    }
}
