//! What benches/ measures. Not a stable interface.

pub mod balance;
pub mod duel;
pub mod forecast;
mod screen;

use std::error::Error;
use std::fs;
use std::path::Path;

use jiff::Timestamp;
pub use screen::Sitting;

use crate::campaign::{Campaign, Header, begin};
pub use crate::dice::Dice;
use crate::dice::Seed;
use crate::engine::{DiceSupply, Focus, Name, Value};
use crate::games::GameId;
pub use crate::games::{DIFFERENCE, Descent, placements};
use crate::save::Save;

pub type Tried<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// A campaign with no file, which keeps the text of its entries.
pub struct Played {
    campaign: Box<dyn Campaign>,
    text: String,
}

impl Played {
    pub fn after(game: &str, script: &[&str]) -> Tried<Self> {
        let header =
            Header { game: GameId::read(game)?, title: Name::ours("A long campaign"), seed: Seed(1) };
        let mut played = Self { campaign: begin(header), text: String::new() };
        script.iter().try_for_each(|line| played.run(line))?;
        Ok(played)
    }

    pub fn run(&mut self, line: &str) -> Tried<()> {
        let store = &mut |_: &dyn Campaign, entry: &str| {
            self.text.extend([entry, ",\n"]);
            Ok(())
        };
        let ran = self.campaign.run(&line.into(), DiceSupply::Program, Timestamp::now(), store);
        Ok(ran.map(drop).map_err(|stop| format!("`{line}`: {stop}"))?)
    }

    pub fn entries(&self) -> usize {
        self.campaign.standing()
    }

    /// The file that playing the same lines would have left, without a sync for each.
    pub fn write(&self, path: &Path) -> Tried<()> {
        drop(Save::create(path, self.campaign.header())?);
        let empty = fs::read_to_string(path)?;
        let (header, closer) = empty.split_at(empty.rfind(']').ok_or("a save has no closer")?);
        Ok(fs::write(path, [header, &self.text, closer].concat())?)
    }

    /// What the map works out for whoever has the turn, as work to be done: where they can move, and
    /// their readiest attack against everyone else. It gives how many cells and how many odds it found.
    pub fn survey(&self) -> Tried<impl Fn() -> Tried<(usize, usize)>> {
        let campaign = &self.campaign;
        let who = campaign.view(&Focus::default(), None).active.ok_or("it is nobody's turn")?;
        Ok(move || {
            let cells = campaign.reachable(who, None)?.bands.iter().map(|(_, cells)| cells.len()).sum();
            let aim = campaign.aims(who).into_iter().next().ok_or("there is nothing to aim")?;
            let prospects = campaign.prospects(who, &aim, None)?;
            Ok((cells, prospects.iter().filter(|it| matches!(it.odds, Ok(Some(_)))).count()))
        })
    }
}

/// Opens a save, and runs one line there.
pub fn run_in(path: &Path, line: &str) -> Tried<()> {
    Ok(Save::open(path)?.run(line, DiceSupply::Program).map(drop)?)
}
