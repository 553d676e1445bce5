//! A character sheet as its game would print it, as plain data for the screen, the page and plain text.

mod fields;
mod item;

use std::fmt;

use itertools::{Itertools, chain};

pub use fields::Fields;
pub use item::{Deed, Drawn, Figure, Item, Tick, Tie};

use crate::engine::text::{capital, fold, sentence};
use crate::engine::{Character, Common, Done, Game, Id, Name, Rich, Who};

/// What a game gives. The fields that it leaves out are added in a last section.
pub struct Outline {
    /// The whole name.
    pub title: String,
    /// What they are, such as "Level 3 Xylar Adept".
    pub calling: Rich,
    /// The field that is most often corrected.
    pub first: &'static str,
    pub sections: Vec<Section>,
    /// For the fields of the last section whose names would not do as labels.
    pub labels: &'static [(&'static str, &'static str)],
}

#[derive(Clone, Debug)]
pub struct Form {
    pub who: Who,
    pub title: String,
    pub calling: Rich,
    pub player: Option<Name>,
    /// What was said of the ready-made character that they began as.
    pub hook: String,
    /// Whatever ails them.
    pub ailments: Vec<String>,
    pub first: &'static str,
    /// None is empty.
    pub sections: Vec<Section>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Shape {
    /// What play wears down, side by side across the sheet.
    Tracks,
    /// A box to each item, with its first figure large and the next at its foot.
    Boxes,
    /// A row to each item, in one of the sheet's columns.
    List,
    /// The same, abreast of the two next to it.
    Third,
    /// The same, across the whole sheet.
    Wide,
    /// Names, each with a paragraph.
    Entries,
    /// Only [`Section::drawing`].
    Drawing,
    /// The rare fields and the GM's, folded away.
    Rest,
}

#[derive(Clone, Debug)]
pub struct Section {
    pub title: String,
    pub shape: Shape,
    /// One for each of an item's figures, which makes the list a table.
    pub heads: &'static [&'static str],
    /// What its ticks mean, or how full it is.
    pub legend: String,
    pub items: Vec<Item>,
    pub drawing: Vec<Rich>,
    /// It is neither a secret nor a passing state, and so may be handed to a player.
    pub is_printed: bool,
}

impl Section {
    pub fn new(title: impl ToString, shape: Shape, items: Vec<Item>) -> Self {
        let (heads, legend, drawing) = Default::default();
        Self { title: title.to_string(), shape, heads, legend, items, drawing, is_printed: true }
    }

    pub fn headed(self, heads: &'static [&'static str]) -> Self {
        Self { heads, ..self }
    }

    pub fn with_legend(self, legend: impl ToString) -> Self {
        Self { legend: legend.to_string(), ..self }
    }

    pub fn unprinted(self) -> Self {
        Self { is_printed: false, ..self }
    }
}

const LABELS: [(&str, &str); 4] =
    [("npc", "Played by the GM"), ("hidden", "Hidden from players"), ("at", "Cell on the map"), ("xp", "XP")];

impl Form {
    /// `joined_as` is the name that a hero came under, which finds their hook.
    pub fn of<G: Game>(game: &G, common: &Common, id: Id, joined_as: Option<&Name>) -> Done<Self> {
        let one = game.roster().get(id)?;
        let fields = Fields::of(game, one);
        let (prepared, built_in) = (&common.prepared, &G::commands().ready_made);
        let cast =
            if one.npc { [&*prepared.foes, &built_in.foes] } else { [&*prepared.heroes, &built_in.heroes] };
        let kind = if one.npc { one.name.kind() } else { joined_as.unwrap_or(&one.name).as_str() };
        let hook = cast.into_iter().flatten().find(|made| made.name.is(kind)).map(|made| &made.about);
        let Character { player, name, .. } = one;
        let notes = common.journal.pages.get(name).map_or("", |page| page.text.as_str());
        let Outline { title, calling, first, mut sections, labels } = game.sheet_outline(one, &fields);
        let loot = one
            .story_loot()
            .map(|(name, count)| Item { tick: None, ..Item::gear(&one.who(), name, count, false, None) });
        let after_lists = sections.iter().rposition(|it| it.shape == Shape::List).map_or(0, |last| last + 1);
        sections.insert(after_lists, Section::new("Story loot", Shape::List, loot.collect()));
        let status =
            Some(fields.figure("status").text.to_string()).filter(|it| !["", "Up"].contains(&it.as_str()));
        let ailments = chain(status, one.conditions.iter().map(|held| capital(&held.name))).collect();
        let sections = completed(sections, notes, &fields, labels);
        let hook = hook.map(|hook| beyond(hook, &calling.to_string())).unwrap_or_default();
        let (who, player) = (one.who(), player.clone());
        Ok(Self { who, title, calling, player, hook, ailments, first, sections })
    }

    pub fn printed(&self) -> impl Iterator<Item = &Section> {
        self.sections.iter().filter(|section| section.is_printed)
    }
}

/// "Mage: owes a debt", without what the calling says already.
fn beyond(hook: &str, calling: &str) -> String {
    let is_said = |(start, _): &(&str, &str)| fold(start).split(' ').all(|word| fold(calling).contains(word));
    hook.split_once(": ")
        .or(hook.split_once(", "))
        .filter(is_said)
        .map_or_else(|| hook.to_owned(), |(_, rest)| sentence(rest))
}

/// Adds the start of their page in the notebook, and every field that has no place yet.
fn completed(
    mut sections: Vec<Section>,
    notes: &str,
    fields: &Fields,
    labels: &[(&str, &str)],
) -> Vec<Section> {
    const MOST_OF_NOTES: usize = 400;
    if !notes.is_empty() {
        let text = notes.replace("[[", "").replace("]]", "").split_whitespace().join(" ");
        let cut = text.char_indices().nth(MOST_OF_NOTES).map(|(at, _)| format!("{}…", &text[..at]));
        let page = Item::new("Notebook").noted(cut.unwrap_or(text));
        sections.push(Section::new("Notes", Shape::Entries, vec![page]).unprinted());
    }
    let figures = sections.iter().flat_map(|section| &section.items).flat_map(|item| &item.figures);
    let placed = figures.filter_map(|figure| Some(figure.tie.as_ref()?.name)).collect_vec();
    let rest = fields.names().filter(|name| !placed.contains(name)).map(|name| {
        let label = chain(labels, &LABELS).find(|(field, _)| *field == name);
        fields.item(label.map_or_else(|| capital(name), |(_, label)| (*label).to_owned()), name)
    });
    sections.push(Section::new("More", Shape::Rest, rest.collect()).unprinted());
    sections.retain(|section| !section.items.is_empty() || !section.drawing.is_empty());
    sections
}

/// What would be printed, an item to a line.
impl fmt::Display for Form {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.title)?;
        let lines = [self.calling.to_string(), self.hook.clone()];
        lines.iter().filter(|line| !line.is_empty()).try_for_each(|line| write!(out, "\n{line}"))?;
        for section in self.printed().filter(|section| !section.items.is_empty()) {
            write!(out, "\n\n{}", section.title)?;
            for item in &section.items {
                let figures = item.figures.iter().enumerate().map(|(at, figure)| {
                    chain(section.heads.get(at).copied(), [figure.before, &figure.text.to_string()])
                        .filter(|part| !part.is_empty())
                        .join(" ")
                });
                let figures = { figures }.join(if section.heads.is_empty() { " " } else { ", " });
                let tick =
                    item.tick.filter(|tick| *tick != Tick::Empty).map(|tick| format!(" {}", tick.sign()));
                let line = format!("{}{} {figures}", item.label, tick.unwrap_or_default());
                write!(out, "\n  {}", line.trim_end())?;
                if !item.note.is_empty() {
                    write!(out, ": {}", item.note)?;
                }
            }
        }
        Ok(())
    }
}
