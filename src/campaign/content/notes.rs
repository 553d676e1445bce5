//! Importing notes, tables and characters from other programs, as one entry.

use itertools::Itertools;

use super::Content;
use super::files::Folder;
use crate::campaign::Log;
use crate::campaign::log::decide::Decision;
use crate::campaign::log::entry::Entry;
use crate::campaign::reports::export::notebook::CONTENT_FILE;
use crate::engine::notebook::Contents;
use crate::engine::text::{all_of, counted};
use crate::engine::{DiceSupply, Done, Game, LiveDice, Obeys, Play, Tone, refuse, tell};
use crate::import::characters::Destination;
use crate::import::exported::Signature;
use crate::import::{self, Batch, Summary, WHAT_WE_TAKE};

/// What is ready to come in.
pub(super) enum Notes {
    /// With the scenes, maps and characters of an exported campaign.
    Read(Batch, Option<Box<Content>>),
    Characters {
        text: String,
        is_party: bool,
    },
}

impl Notes {
    pub fn of_folder(path: &str, Folder { mut files, others }: Folder) -> Done<Self> {
        let content = files.iter().position(|(path, _)| path == CONTENT_FILE).map(|at| files.remove(at).1);
        let mut batch = Batch::of_folder(path, &files)?;
        let content = content.map(|text| Content::read(&text?).map_err(|flaw| flaw.to_string()));
        let content = content
            .and_then(|read| read.map_err(|why| batch.left_out.push(format!("{CONTENT_FILE}: {why}"))).ok());
        if batch.is_empty() && content.is_none() {
            refuse!(
                "{} {WHAT_WE_TAKE}",
                batch.left_out.first().map_or("It holds no notes or tables.", String::as_str)
            );
        }
        if !others.is_empty() {
            let endings = others
                .iter()
                .filter_map(|name| Some(format!(".{}", name.rsplit_once('.')?.1.to_lowercase())))
                .unique()
                .take(8);
            let endings = Some(all_of(endings))
                .filter(|all| !all.is_empty())
                .map(|all| format!(" ({all})"))
                .unwrap_or_default();
            batch.left_out.push(format!(
                "{} no note or table{endings}.",
                counted(others.len(), "file that is", "files that are")
            ));
        }
        Ok(Self::Read(batch, content.map(Box::new)))
    }
}

fn report(lines: Vec<(Tone, String)>, play: &mut Play<'_>) {
    for (tone, line) in lines {
        play.secretly(|play| tell!(play, None, Bookkeeping, tone, "{line}", line));
    }
}

fn characters<G: Game>(
    game: &mut G,
    path: &str,
    text: &str,
    is_party: bool,
    play: &mut Play<'_>,
) -> Done<Summary> {
    let (commands, people) = (G::commands(), Contents::of(game, play.common).people);
    let rows_read = play.common.prepared.rows_read.clone();
    let run = &mut |line: &str, is_kept: bool| {
        let mut after = game.clone();
        play.secretly(|play| play.quietly(|play| after.obey_line(line, play)))?;
        let has_changed = after != *game;
        if is_kept {
            *game = after;
        }
        Ok(has_changed)
    };
    let fields = commands.fields.iter().filter(|field| field.set.is_some()).map(|field| field.name).collect();
    let mut destination = Destination { add: &commands.verb("add")?.usage, fields, people, rows_read, run };
    let (summary, rows_read) = (destination.import(path, text, is_party), destination.rows_read);
    play.common.prepared.rows_read = rows_read;
    summary
}

impl<G: Game> Log<G> {
    pub(super) fn signature(&self) -> Signature {
        let first = self.all().next().map(|entry| format!("{} {}", entry.at, entry.said));
        Signature(crc32fast::hash(format!("{} {}", self.header.seed.0, first.unwrap_or_default()).as_bytes()))
    }

    pub(super) fn import_notes(&self, name: &str, notes: Notes, blank: Entry<G>) -> Done<Decision<G>> {
        let (files, mut after) = (self.files()?, self.state.clone());
        let played =
            after.play_out(&mut LiveDice::new(self.header.seed, DiceSupply::Program), |game, play| {
                let (mut summary, content) = match notes {
                    Notes::Read(batch, content) => (
                        import::merge(
                            batch,
                            self.signature(),
                            &|one, other| files.are_two(one, other),
                            play.common,
                        ),
                        content,
                    ),
                    Notes::Characters { text, is_party } => {
                        (characters(game, name, &text, is_party, play)?, None)
                    }
                };
                match content.and_then(|content| content.missing_from(&Contents::of(game, play.common))) {
                    Some(content) if content.game != self.header.game => {
                        summary.left_out.push(format!(
                            "its characters, scenes and maps, which are for {}.",
                            content.game.about().title
                        ));
                    }
                    Some(content) => {
                        play.quietly(|play| content.adopt(self.header.game, game, play))?;
                        summary.remarks.push(format!("Also from {content}."));
                    }
                    None => {}
                }
                report(
                    summary.lines(
                        if name.is_empty() { "this folder" } else { name },
                        &Contents::of(game, play.common),
                    ),
                    play,
                );
                Ok(())
            })?;
        Ok(self.record(blank, &after, played))
    }
}
