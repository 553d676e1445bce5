//! One search over the pages, the tables, the people, the commands, the rules and the log.

use itertools::{Itertools, chain};

use crate::campaign::Campaign;
use crate::engine::book::{Place, Section};
use crate::engine::notebook::search::{Index, Item, excerpt};
use crate::engine::notebook::{Contents, Target};
use crate::engine::{Done, Prose, Rich, refuse};

/// Of those that a typed `search` prints.
const MOST_LISTED: usize = 30;

#[derive(Clone, Debug, PartialEq)]
pub enum Found {
    Thing(Target),
    /// A part of the game's rules summary.
    Rule,
    /// An entry of the game's compendium.
    Book,
    /// By its name.
    Command(&'static str),
    Entry(usize),
}

impl Found {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Thing(target) => target.kind(),
            Self::Rule => "rules",
            Self::Book => "book",
            Self::Command(_) => "command",
            Self::Entry(_) => "log",
        }
    }
}

fn thing(target: Target, text: Prose) -> Item<Found> {
    let title = target.title().to_string();
    Item::new(Found::Thing(target), title, text)
}

pub fn pages(contents: &Contents<'_>) -> Vec<Item<Found>> {
    let pages = contents.common.journal.pages.iter();
    pages
        .map(|(title, page)| thing(Target::Page(title.clone()), page.text.clone()).also(&page.label()))
        .collect()
}

pub fn tables(contents: &Contents<'_>) -> Vec<Item<Found>> {
    let all = contents.tables().all().into_iter();
    all.map(|(title, table)| {
        thing(
            Target::Table(title.clone()),
            chain([table.about.to_string()], table.lines()).join("\n").as_str().into(),
        )
    })
    .collect()
}

/// It is the GM's, and holds every secret.
pub fn index(campaign: &dyn Campaign) -> Index<Found> {
    let contents = campaign.contents();
    let mut items = pages(&contents);
    for who in &contents.people {
        let Ok(sheet) = campaign.sheet(who.id) else { continue };
        let player = sheet
            .fields
            .iter()
            .filter(|field| field.name == "player")
            .map(|field| format!("played by {}", field.value));
        let lines = chain!(
            sheet.lines.iter().map(ToString::to_string),
            sheet.conditions.iter().map(ToString::to_string),
            player.filter(|_| !who.npc)
        );
        items.push(thing(Target::Person(who.clone()), { lines }.join("\n").as_str().into()));
    }
    items.extend(tables(&contents));
    let scenes = contents.common.prepared.scenes.values();
    items.extend(scenes.map(|scene| {
        thing(Target::Scene(scene.title.clone()), scene.outline().iter().join("\n").as_str().into())
    }));
    items.extend(contents.maps.iter().map(|title| thing(Target::Map(title.clone()), Prose::default())));
    items.extend(campaign.usages().into_iter().map(|usage| {
        let also = (!usage.also.is_empty()).then(|| format!("({})", usage.also.join(", ")));
        let text = chain([usage.summary.to_owned()], also).join(" ");
        Item::new(Found::Command(usage.name), usage.name.to_owned(), text.as_str().into())
    }));
    for part in format!("\n{}", campaign.header().game.about().rules).split("\n# ").skip(1) {
        let (heading, text) = part.split_once('\n').unwrap_or((part, ""));
        items.push(Item::new(Found::Rule, heading.to_owned(), text.into()));
    }
    for (_, line) in campaign.page(&Place::new(Section::Compendium, None)).unwrap_or_default().lines() {
        items.push(Item::new(
            Found::Book,
            line.name.clone(),
            line.lead.iter().chain(&line.article).join("\n").as_str().into(),
        ));
    }
    for (number, entry) in
        (1..=campaign.standing()).rev().filter_map(|number| Some((number, campaign.entry(number)?)))
    {
        items.push(Item::new(
            Found::Entry(number),
            String::new(),
            entry.events.iter().join("\n").as_str().into(),
        ));
    }
    Index::new(items)
}

impl Item<Found> {
    /// The words about the match, or all that a command does.
    pub fn gist(&self, typed: &str) -> Rich {
        match self.thing {
            Found::Command(_) => Rich::new().faint(&self.text),
            _ => excerpt(self.text.as_str(), typed),
        }
    }

    pub fn heading(&self) -> String {
        match self.thing {
            Found::Entry(number) => format!("Entry {number}"),
            _ => self.title.clone(),
        }
    }
}

pub fn printed(campaign: &dyn Campaign, words: Option<&str>) -> Done<String> {
    let Some(words) = words else { refuse!("Say what to look for, as in `search mill`.") };
    let index = index(campaign);
    let found = index.find(words);
    let line =
        |item: &Item<Found>| format!("{} ({}): {}", item.heading(), item.thing.kind(), item.gist(words));
    let lines = found
        .iter()
        .take(MOST_LISTED)
        .filter_map(|at| index.get(*at))
        .map(|item| line(item).trim_end_matches([' ', ':']).to_owned());
    let more = (found.len() > MOST_LISTED).then(|| format!("and {} more", found.len() - MOST_LISTED));
    Ok(if found.is_empty() {
        "Nothing holds all of those words.".to_owned()
    } else {
        lines.chain(more).join("\n")
    })
}
