//! The home screen's lists.

use std::cmp::Reverse;
use std::path::Path;

use itertools::Itertools;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use strum::VariantArray;

use super::{Entry, Item, List, Question, SoloTerms};
use crate::campaign::Content;
use crate::engine::bots::Ending;
use crate::engine::solo::PastRun;
use crate::engine::{Ordered, Rich};
use crate::games::GameId;
use crate::save::{self, Folder, Listed, Save, Snapshots};
use crate::tui::play::Course;

fn list(title: &str, entries: impl IntoIterator<Item = Entry>) -> List {
    List { title: title.to_owned(), entries: entries.into_iter().collect(), at: 0, campaigns: None }
}

fn entry(item: Item, label: impl ToString, note: impl ToString, about: &str) -> Entry {
    Entry {
        item,
        label: label.to_string(),
        note: Rich::new().faint(note.to_string()),
        about: about.to_owned(),
        game: None,
    }
}

pub fn when(time: impl TryInto<Timestamp>) -> String {
    let written =
        |time: Timestamp| time.to_zoned_datetime(TimeZone::system()).strftime("%-d %b %H:%M").to_string();
    time.try_into().map(written).unwrap_or_default()
}

/// The campaigns, latest first, and then what can be started. With no campaigns, Enter is the tutorial.
pub fn first(folder: &Folder) -> List {
    let offers = [
        entry(Item::Learn, "Tutorial", "two minutes", "Learn it by playing, in two minutes."),
        entry(Item::List(games), "New campaign", "your own", "An empty table, for your own story."),
        entry(Item::List(samples), "Try a sample", "under way", "A copy of a game under way, to poke at."),
        entry(
            Item::List(scenarios),
            "Run a scenario",
            "one-shot",
            "A cast, scenes and a clock: a short slot.",
        ),
        entry(
            Item::List(|_| solo(SoloTerms::USUAL)),
            "Go solo",
            "no GM needed",
            "Firebox is the GM, and keeps your score.",
        ),
        entry(
            Item::List(best_runs),
            "Best runs",
            "solo scores",
            "The scores of your solo runs, in every game.",
        ),
        entry(
            Item::List(map_tutorials),
            "Map tutorial",
            "on a grid",
            "Move, flank, attack and draw on a map.",
        ),
        entry(
            Item::Ask(Question::Path),
            "Open a file",
            "by its path",
            "A campaign or scenario kept somewhere else.",
        ),
    ];
    let campaigns = folder.list();
    List { campaigns: Some(campaigns.len()), ..list("Start", campaigns.iter().map(campaign).chain(offers)) }
}

fn campaign(listed: &Listed) -> Entry {
    let (item, file) =
        (Item::Open(listed.path.clone()), listed.path.file_name().unwrap_or_default().display());
    match &listed.header {
        Ok(header) => {
            Entry { game: Some(header.game), ..entry(item, &header.title, when(listed.modified), "") }
        }
        Err(fault) => unreadable(item, &file.to_string(), &fault.to_string()),
    }
}

fn unreadable(item: Item, file: &str, why: &str) -> Entry {
    Entry { note: Rich::new().bad("cannot be read"), ..entry(item, file, "", why) }
}

fn of_game(game: GameId, item: Item, about: &str) -> Entry {
    Entry { game: Some(game), ..entry(item, game.about().title, "", about) }
}

pub fn games(_: &Folder) -> List {
    let item = |game: GameId| match game.book_limits() {
        Some(limits) => Item::Rules(game, limits),
        None => Item::Ask(Question::Title { game, by_the_book: false }),
    };
    list("Which game?", GameId::VARIANTS.iter().map(|game| of_game(*game, item(*game), "")))
}

pub fn solo(terms: SoloTerms) -> List {
    let each = |game: &GameId| of_game(*game, Item::Solo(*game, terms), game.about().solo);
    list("Go solo", GameId::VARIANTS.iter().map(each))
}

pub fn rules(game: GameId, limits: &str) -> List {
    let each = |by_the_book, label, note, about| Entry {
        game: Some(game),
        ..entry(Item::Ask(Question::Title { game, by_the_book }), label, note, about)
    };
    let lenient = "The table keeps track of ammunition, slots and the like. `rule book yes` switches later";
    list(
        "Which rules?",
        [each(true, "By the book", "rule book yes", limits), each(false, "Lenient", "rule book no", lenient)],
    )
}

fn map_tutorials(_: &Folder) -> List {
    list(
        "Which game?",
        Course::on_a_map()
            .iter()
            .map(|it| of_game(it.game, Item::Course(it), "Move, flank, attack and draw on a map.")),
    )
}

fn samples(_: &Folder) -> List {
    list("Which sample?", GameId::VARIANTS.iter().map(|game| of_game(*game, Item::Sample(*game), "")))
}

/// Those in the folder, and then the built-in ones.
fn scenarios(folder: &Folder) -> List {
    let own = folder.content().into_iter().map(|path| save::read_content(&path));
    let all = own
        .filter_ok(|content| !content.pitch.is_empty())
        .chain(GameId::VARIANTS.iter().map(|game| Ok(Content::built_in(*game))));
    let entries = all.map(|read| match read {
        Ok(scenario) => Entry {
            label: scenario.title.to_string(),
            note: Rich::new().faint(format!("{} minutes", scenario.minutes())),
            about: scenario.pitch.to_string(),
            game: Some(scenario.game),
            item: Item::Scenario(Box::new(scenario)),
        },
        Err(fault) => {
            let name = fault.path.file_name().unwrap_or_default().display().to_string();
            unreadable(Item::Explain(fault.to_string()), &name, &fault.fault.to_string())
        }
    });
    list("Which scenario?", entries)
}

/// Unassisted runs come first. One that scored nothing is left out.
fn best_runs(folder: &Folder) -> List {
    let mut scored = Vec::new();
    for listed in folder.list() {
        let Ok(save) = Save::resume(&listed.path, &Snapshots::usual()) else { continue };
        let played = save.campaign();
        let own = played.score().filter(|score| score.ending.is_some() && played.common().run.is_none());
        let all = played.common().past_runs.iter().map(PastRun::score).chain(own);
        let all = all.filter(|score| score.points > 0);
        scored.extend(all.map(|score| (score, campaign(&listed))));
    }
    let ranked = scored.into_iter().ordered_by(|(score, _)| (score.assisted, Reverse(score.points)));
    let entries = ranked.map(|(score, entry)| {
        let note =
            Rich::new().strong(score.points).faint(if score.assisted { " assisted" } else { " points" });
        let how = if score.ending == Some(Ending::Won) { "Won" } else { "Lost" };
        let label = format!("{how} {}", entry.game.map_or("", |game| game.about().title));
        Entry { note, label, about: format!("{score}, in {}", entry.label), ..entry }
    });
    list("Best runs, the assisted last", entries)
}

/// Whichever is chosen goes into a new file, so the campaign's own is left as it is.
pub fn backups(path: &Path, damaged: bool) -> List {
    let file = path.file_name().unwrap_or_default().display();
    let recover = entry(
        Item::Recover(path.to_owned()),
        "Recover",
        "",
        &format!("All of {file} that comes before the damage, into a copy."),
    );
    let backups = save::backups(path).into_iter().map(|backup| {
        let (when, item) =
            (when(backup.modified), Item::Restore { backup: backup.path, of: path.to_owned() });
        entry(item, "Restore", &when, &format!("The backup of {when} of {file}, into a copy."))
    });
    list(&format!("Backups of {file}"), damaged.then_some(recover).into_iter().chain(backups))
}
