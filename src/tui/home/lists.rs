//! The home screen's lists.

use std::cmp::Reverse;
use std::path::Path;
use std::time::SystemTime;

use itertools::Itertools;
use strum::VariantArray;

use super::{Item, List, Question, SoloTerms};
use crate::campaign::Content;
use crate::engine::solo::PastRun;
use crate::engine::{About, Ordered, Rich, Tone};
use crate::games::GameId;
use crate::save::{self, Folder, Listed, Save};
use crate::tui::paint::name_in;
use crate::tui::play::Tutorial;

fn list(title: &str, items: impl IntoIterator<Item = (Item, Vec<Rich>)>) -> List {
    List { title: title.to_owned(), items: items.into_iter().collect(), at: 0, is_first: false }
}

fn labelled(label: &str) -> Rich {
    Rich::new().strong(label).pad_to(16)
}

fn when(time: SystemTime) -> String {
    jiff::ZonedDateTime::try_from(time)
        .map(|time| time.strftime("%e %b %H:%M").to_string())
        .unwrap_or_default()
}

pub fn first(folder: &Folder) -> List {
    let offer = |item, label, note| (item, vec![labelled(label).faint(note)]);
    let offers = [
        offer(Item::List(games), "New campaign", "pick a game and play"),
        offer(Item::Tutorial(Tutorial::first()), "Tutorial", "five minutes, on the real table"),
        offer(Item::List(samples), "Try a sample", "a game under way, to poke at"),
        offer(Item::List(scenarios), "Run a scenario", "a fresh table for a short slot"),
        offer(
            Item::List(|_| solo(SoloTerms::USUAL)),
            "Go solo",
            "Firebox is the GM, in any of the five games",
        ),
        offer(Item::List(best_runs), "Best runs", "the scores of solo runs"),
        offer(Item::List(map_tutorials), "Map tutorial", "move, flank, attack and draw"),
        offer(Item::Ask(Question::Path), "Open a file", "a campaign or scenario kept somewhere else"),
    ];
    let mut campaigns = folder.list().into_iter().enumerate().map(|(index, listed)| {
        let line = labelled(if index == 0 { "Continue" } else { "Open" }).then(described(&listed));
        (Item::Open(listed.path), vec![line])
    });
    List { is_first: true, ..list("Home", campaigns.next().into_iter().chain(offers).chain(campaigns)) }
}

fn described(listed: &Listed) -> Rich {
    let (title, game) = match &listed.header {
        Ok(header) => (header.title.to_string(), Rich::new().faint(header.game.about().title)),
        Err(_) => (
            listed.path.file_name().unwrap_or_default().display().to_string(),
            Rich::new().bad("cannot be read"),
        ),
    };
    name_in(&title, Tone::Plain, 23).plain(" ").then(game).pad_to(43).faint(when(listed.modified))
}

fn pitched(title: &str, beside: &str, pitch: &str) -> Vec<Rich> {
    vec![
        name_in(title, Tone::Strong, 28).plain(" ").faint(beside),
        Rich::new().plain("  ").toned(Tone::Story, pitch),
    ]
}

fn each_game(title: &str, item: fn(GameId) -> Item) -> List {
    let lines = |game: GameId| pitched(game.about().title, game.about().credit, game.about().pitch);
    list(title, GameId::VARIANTS.iter().map(|game| (item(*game), lines(*game))))
}

pub fn games(_: &Folder) -> List {
    each_game("Which game?", |game| match game.book_limits() {
        Some(limits) => Item::Rules(game, limits),
        None => Item::Ask(Question::Title { game, by_the_book: false }),
    })
}

pub fn solo(terms: SoloTerms) -> List {
    let item = |game: &GameId| (Item::Solo(*game, terms), pitched(game.about().title, "", game.about().solo));
    list(&format!("Go solo {terms}"), GameId::VARIANTS.iter().map(item))
}

pub fn rules(game: GameId, limits: &str) -> List {
    let ask = |by_the_book| Item::Ask(Question::Title { game, by_the_book });
    let lenient = "The table keeps track of those. `rule book yes` switches later";
    let items = [
        (ask(true), pitched("By the book", "rule book yes", limits)),
        (ask(false), pitched("Lenient", "rule book no", lenient)),
    ];
    list("Which rules?", items)
}

fn map_tutorials(_: &Folder) -> List {
    let lines = |about: About| pitched(about.title, about.credit, about.pitch);
    list("Which game?", Tutorial::on_a_map().map(|it| (Item::Tutorial(it), lines(it.game().about()))))
}

fn samples(_: &Folder) -> List {
    each_game("Which sample?", Item::Sample)
}

/// Those in the folder, and then the built-in ones.
fn scenarios(folder: &Folder) -> List {
    let own = folder.content().into_iter().map(|path| save::read_content(&path));
    let all = own
        .filter_ok(|content| !content.pitch.is_empty())
        .chain(GameId::VARIANTS.iter().map(|game| Ok(Content::built_in(*game))));
    let items = all.map(|read| match read {
        Ok(scenario) => {
            let beside = format!("{}, {} minutes", scenario.game.about().title, scenario.minutes());
            let lines = pitched(scenario.title.as_str(), &beside, scenario.pitch.as_str());
            (Item::Scenario(Box::new(scenario)), lines)
        }
        Err(fault) => {
            let name = fault.path.file_name().unwrap_or_default().display().to_string();
            (Item::Explain(fault.to_string()), pitched(&name, "cannot be read", &fault.fault.to_string()))
        }
    });
    list("Which scenario?", items)
}

/// Unassisted runs come first.
fn best_runs(folder: &Folder) -> List {
    let mut scored = Vec::new();
    for listed in folder.list() {
        let Ok(save) = Save::open(&listed.path) else { continue };
        let (campaign, line) = (save.campaign(), described(&listed));
        let own = campaign.score().filter(|score| score.ending.is_some() && campaign.common().run.is_none());
        let all = campaign.common().past_runs.iter().map(PastRun::score).chain(own);
        scored.extend(all.map(|score| (score, listed.path.clone(), line.clone())));
    }
    let ranked = scored.into_iter().ordered_by(|(score, ..)| (score.assisted, Reverse(score.points)));
    let items = ranked.map(|(score, path, line)| {
        (Item::Open(path), vec![Rich::new().strong(score), Rich::new().plain("  ").then(line)])
    });
    list("Best runs", items)
}

/// Whichever is chosen goes into a new file, so the campaign's own is left as it is.
pub fn backups(path: &Path, damaged: bool) -> List {
    let recover = (
        Item::Recover(path.to_owned()),
        vec![labelled("Recover").faint("all that comes before the damage, into a copy")],
    );
    let backups = save::backups(path).into_iter().map(|backup| {
        let line = labelled("Restore")
            .plain(format!("the backup of {}", when(backup.modified)))
            .faint(", into a copy");
        (Item::Restore { backup: backup.path, of: path.to_owned() }, vec![line])
    });
    let title = format!("Backups of {}", path.file_name().unwrap_or_default().display());
    list(&title, damaged.then_some(recover).into_iter().chain(backups))
}
