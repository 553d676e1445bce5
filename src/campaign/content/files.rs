//! Commands that read or write a file other than the save.

use std::path::Path;

use super::maps::ImportedMap;
use super::{Content, no_maps};
use crate::campaign::log::decide::Decision;
use crate::campaign::log::entry::Entry;
use crate::campaign::reports::export;
use crate::campaign::{Campaign, Log, Report};
use crate::engine::{DiceSupply, Done, Game, LiveDice, Stop, tell};

/// The way out to the file system, which this layer does not touch itself.
pub trait Files: Send + Sync {
    fn read(&self, path: &str) -> Result<String, String>;

    /// Never overwrites. Gives the place where the file now is.
    fn write(&self, path: &str, text: &str) -> Result<String, String>;
}

impl<G: Game> Log<G> {
    fn files(&self) -> Done<&dyn Files> {
        self.files.as_deref().ok_or_else(|| Stop::Nonsense("This campaign has no files to hand.".to_owned()))
    }

    pub(in crate::campaign) fn import(&self, path: &str, blank: Entry<G>) -> Done<Decision<G>> {
        let text = self.files()?.read(path).map_err(Stop::Nonsense)?;
        if ImportedMap::is_meant(Path::new(path), &text) {
            return self
                .import_map(path, &text, blank)
                .map_err(|stop| Stop::Nonsense(format!("{path}: {stop}")));
        }
        let content = Content::read(&text).map_err(|flaw| Stop::Nonsense(format!("{path}: {flaw}")))?;
        self.adopted(&content, blank).map_err(|stop| Stop::Nonsense(format!("{path}: {stop}")))
    }

    /// It becomes the current map.
    fn import_map(&self, path: &str, text: &str, blank: Entry<G>) -> Done<Decision<G>> {
        let map =
            ImportedMap::read(Path::new(path), text).map_err(|fault| Stop::Nonsense(fault.to_string()))?;
        let mut after = self.state.clone();
        let played =
            after.play_out(&mut LiveDice::new(self.header.seed, DiceSupply::Program), |game, play| {
                let mapped = game.as_mapped().ok_or_else(|| Stop::Nonsense(no_maps::<G>()))?;
                let mut maps = mapped.all_maps().clone();
                let (title, summary) = (maps.add(map.in_scale(mapped.scale()))?, map.summary());
                *game = mapped.with_maps(maps);
                play.secretly(|play| {
                    tell!(play, None, Bookkeeping, Plain, "New map: {title}, {summary}", title, summary)
                });
                Ok(())
            })?;
        Ok(self.record(blank, &after, played))
    }

    pub(in crate::campaign) fn adopted(&self, content: &Content, blank: Entry<G>) -> Done<Decision<G>> {
        let mut after = self.state.clone();
        let dice = &mut LiveDice::new(self.header.seed, DiceSupply::Program);
        let played = after.play_out(dice, |game, play| content.adopt(self.header.game, game, play))?;
        Ok(self.record(blank, &after, played))
    }

    pub(in crate::campaign) fn write_file(&self, path: &str, text: &str) -> Done<Decision<G>> {
        let place = self.files()?.write(path, text).map_err(Stop::Nonsense)?;
        Ok(Decision::Only(Report::Answer(format!("Written to {place}"))))
    }

    pub(in crate::campaign) fn sheets_page(&self, of_foes: bool) -> Done<String> {
        let all =
            self.state.game.roster().iter().filter(|one| one.npc == of_foes && (of_foes || !one.hidden));
        let sheets: Vec<_> = all.map(|one| self.sheet(one.id)).collect::<Done<_>>()?;
        match of_foes {
            true if sheets.is_empty() => {
                Err(Stop::Nonsense("There are no foes to print. `foe` adds some.".to_owned()))
            }
            true => Ok(export::stat_blocks(&self.header.title, &sheets)),
            false => Ok(export::sheets(&self.header.title, &G::ABOUT, &sheets)),
        }
    }
}
