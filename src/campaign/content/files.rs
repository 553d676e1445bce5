//! Commands that read or write a file other than the save.

use std::path::Path;

use jiff::Timestamp;

use super::maps::ImportedMap;
use super::notes::Notes;
use super::{Content, no_maps};
use crate::campaign::log::decide::Decision;
use crate::campaign::log::entry::Entry;
use crate::campaign::reports::export;
use crate::campaign::reports::export::notebook::CONTENT_FILE;
use crate::campaign::{Campaign, Log, Report};
use crate::engine::text::counted;
use crate::engine::verbs::campaign::{ExportNotebook, Import};
use crate::engine::{DiceSupply, Done, Event, Game, LiveDice, Stop, refuse, tell};
use crate::import::{Batch, Format, WHAT_WE_TAKE, file_name, holds_tables};

/// The way out to the file system, which this layer does not touch itself.
pub trait Files: Send + Sync {
    fn read(&self, path: &str) -> Result<String, String>;

    /// Where a typed path leads, from the save's folder if it is within that, and with `/` between its parts.
    fn plain(&self, path: &str) -> String;

    /// Whether both exist, and are not one file.
    fn are_two(&self, one: &str, other: &str) -> bool;

    /// Nothing, if it is no folder.
    fn read_folder(&self, path: &str, is_wanted: &dyn Fn(&str) -> bool) -> Option<Result<Folder, String>>;

    /// Never overwrites. Gives the place where the file now is.
    fn write(&self, path: &str, text: &str) -> Result<String, String>;

    /// The same for a folder of files, each with its path in that.
    fn write_folder(&self, path: &str, files: &[(String, String)]) -> Result<String, String>;
}

/// Paths are within it, with `/` between their parts.
#[derive(Default)]
pub struct Folder {
    /// Each with its text, or why it could not be read.
    pub files: Vec<(String, Result<String, String>)>,
    /// Those that were not wanted.
    pub others: Vec<String>,
}

/// What a path turns out to hold.
enum Held {
    Content(Box<Content>),
    Map(String),
    Notes(Notes),
}

fn read(files: &dyn Files, Import { file: path, characters, party }: &Import) -> Done<Held> {
    let plain = &files.plain(path);
    let (format, within) = (Format::of(plain), |stop: Stop| stop.within(format_args!("{path}")));
    if (*characters || *party) && format != Some(Format::Spreadsheet) {
        refuse!("Only the rows of a CSV or TSV file can become characters.");
    }
    if let Some(folder) = files.read_folder(path, &|file| Format::of(file).is_some() || file == CONTENT_FILE)
    {
        return Notes::of_folder(plain, folder.map_err(Stop::Nonsense)?).map(Held::Notes).map_err(within);
    }
    let is_ours = format.is_some() || plain.to_lowercase().ends_with(".ron");
    let text = files
        .read(path)
        .map_err(|why| Stop::Nonsense(if is_ours { why } else { format!("{why} {WHAT_WE_TAKE}") }))?;
    let is_json = text.trim_start().starts_with(['{', '[']) && matches!(format, None | Some(Format::Json));
    let notes = || Batch::of_file(plain, &text).map(|batch| Held::Notes(Notes::Read(batch, None)));
    // Ahead of the reading as a pack, which would copy a map's whole image.
    if is_json && holds_tables(&text) {
        return notes().map_err(|stop| within(Stop::Nonsense(format!("{stop} {WHAT_WE_TAKE}"))));
    } else if is_json {
        return Ok(Held::Map(text));
    }
    let held = match (Content::read(&text), format) {
        // A pack is one whatever its file is called.
        (Ok(content), _) => Ok(Held::Content(Box::new(content))),
        _ if *characters || *party => Ok(Held::Notes(Notes::Characters { text, is_party: *party })),
        (_, Some(Format::Markdown | Format::Spreadsheet)) if !Content::is_meant(&text) => notes(),
        _ if ImportedMap::is_meant(Path::new(&**path), &text) => Ok(Held::Map(text)),
        (Err(flaw), _) if Content::is_meant(&text) => Err(Stop::Nonsense(flaw.to_string())),
        (Err(flaw), _) if is_ours => Err(Stop::Nonsense(format!("{flaw}\n{WHAT_WE_TAKE}"))),
        _ => Err(Stop::Nonsense(format!(
            "It is not a pack or a scenario, or any other file that can be imported. {WHAT_WE_TAKE}"
        ))),
    };
    held.map_err(within)
}

impl<G: Game> Log<G> {
    pub(super) fn files(&self) -> Done<&dyn Files> {
        self.files.as_deref().ok_or_else(|| Stop::Nonsense("This campaign has no files to hand.".to_owned()))
    }

    pub(in crate::campaign) fn import(&self, asked: &Import, blank: Entry<G>) -> Done<Decision<G>> {
        let (path, held) = (&*asked.file, read(self.files()?, asked)?);
        let decision = match held {
            Held::Content(content) => self.adopted(&content, blank),
            Held::Map(text) => self.import_map(path, &text, blank),
            Held::Notes(notes) => self.import_notes(file_name(&self.files()?.plain(path)), notes, blank),
        };
        decision.map_err(|stop| Stop::Nonsense(format!("{path}: {stop}")))
    }

    /// What an import of notes would say. A pack or a map has nothing to show first.
    pub(in crate::campaign) fn try_import(&self, asked: &Import) -> Done<Option<Vec<Event>>> {
        let Held::Notes(notes) = read(self.files()?, asked)? else { return Ok(None) };
        match self.import_notes(
            file_name(&self.files()?.plain(&asked.file)),
            notes,
            Entry::blank(Timestamp::UNIX_EPOCH, ""),
        )? {
            Decision::Record(_, Report::Told(events)) => Ok(Some(events)),
            _ => Ok(None),
        }
    }

    pub(in crate::campaign) fn export_notebook(&self, asked: &ExportNotebook) -> Done<Decision<G>> {
        let (mut files, mut lost) = (export::notebook::files(self, self.signature(), asked)?, String::new());
        match (!asked.players && !asked.tables).then(|| self.campaign_file()) {
            Some(Ok(text)) => files.push((CONTENT_FILE.to_owned(), text)),
            Some(Err(why)) => lost = format!("\nIts characters, scenes and maps will not import back. {why}"),
            None => {}
        }
        let place = self.files()?.write_folder(&asked.folder, &files).map_err(Stop::Nonsense)?;
        Ok(Decision::Only(Report::Answer(format!(
            "Written to {place}: {}{lost}",
            counted(files.len(), "file", "files")
        ))))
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
                let (title, summary) = (maps.add_unless_held(map.in_scale(mapped.scale()))?, map.summary());
                let news = if maps.iter().count() > mapped.all_maps().iter().count() {
                    "New map"
                } else {
                    "Back to the map"
                };
                *game = mapped.with_maps(maps);
                play.secretly(|play| {
                    tell!(play, None, Bookkeeping, Plain, "{news}: {title}, {summary}", news, title, summary)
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

    /// A secret page may be printed ahead of time. The secrets within it never are.
    pub(in crate::campaign) fn handout(&self, typed: &str) -> Done<String> {
        let pages = &self.state.common.journal.pages;
        let title = pages.find(typed, "page")?;
        let text = pages.get(&title).map(|page| self.contents().whole_for_players(page.text.as_str()));
        Ok(export::handout(&title, &text.unwrap_or_default()))
    }
}
