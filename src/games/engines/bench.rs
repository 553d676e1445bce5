//! What benches/descent.rs measures.

use super::{Engines, advisor};
use crate::dice::Seed;
use crate::engine::{Common, DiceSupply, Focus, Game, LiveDice, Obeys, Play};

/// A campaign of Cinders and Ashes, with no file and no terminal.
pub struct Descent(Engines);

impl Descent {
    pub fn after(lines: &[&str]) -> Result<Self, String> {
        let (mut game, mut common) = (Engines::default(), Common::default());
        let mut dice = LiveDice::new(Seed(1), DiceSupply::Program);
        let play = &mut Play::new(&mut common, &mut dice);
        for line in lines {
            let done = game.obey_line(line, play).and_then(|()| game.settle(play));
            done.map_err(|stop| format!("`{line}`: {stop}"))?;
        }
        Ok(Self(game))
    }

    /// The whole view as text, with any advice.
    pub fn view(&self) -> String {
        self.0.view(&Focus::default(), None).in_words(|draft| Engines::commands().line(draft))
    }

    /// Drops every position that the advisor has solved.
    pub fn forget() {
        advisor::forget();
    }
}
