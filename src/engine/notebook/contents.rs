//! What a link can reach.

use super::links::{self, Link, Parts};
use crate::engine::tables::{self, Table, Tables};
use crate::engine::text::fold;
use crate::engine::{Common, Game, Name, Prose, Titled, Who};

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Page(Name),
    Table(Name),
    Person(Who),
    Scene(Name),
    Map(Name),
}

impl Target {
    pub fn title(&self) -> &Name {
        match self {
            Self::Page(title) | Self::Table(title) | Self::Scene(title) | Self::Map(title) => title,
            Self::Person(who) => &who.name,
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Page(_) => "page",
            Self::Table(_) => "table",
            Self::Person(_) => "character",
            Self::Scene(_) => "scene",
            Self::Map(_) => "map",
        }
    }
}

/// Everything in a campaign that has a title, whatever the game.
pub struct Contents<'a> {
    pub common: &'a Common,
    pub built_in: &'static Titled<Table>,
    pub people: Vec<Who>,
    pub maps: Vec<Name>,
}

impl<'a> Contents<'a> {
    pub fn of<G: Game>(game: &G, common: &'a Common) -> Self {
        let (mut people, mut maps) = (Vec::new(), Vec::new());
        for one in game.roster().iter() {
            people.push(one.who());
        }
        if let Some(mapped) = game.as_mapped() {
            maps = mapped.all_maps().titles();
        }
        Self { common, built_in: tables::built_in::<G>(), people, maps }
    }

    pub fn tables(&self) -> Tables<'a> {
        Tables { own: &self.common.prepared.tables, built_in: self.built_in }
    }

    pub fn titles(&self) -> Vec<&Name> {
        let mut all = Vec::new();
        all.extend(self.common.journal.pages.iter().map(|(title, _)| title));
        all.extend(self.tables().all().into_iter().map(|(title, _)| title));
        all.extend(self.people.iter().map(|who| &who.name));
        all.extend(self.common.prepared.scenes.values().map(|scene| &scene.title));
        all.extend(&self.maps);
        all
    }

    /// The campaign's own things come before a built-in table of the same title.
    pub fn titled(&self, title: &str) -> Option<Target> {
        let Common { journal, prepared, .. } = self.common;
        let scene = || prepared.scenes.values().find(|scene| scene.title.is(title));
        (journal.pages.title(title).cloned().map(Target::Page))
            .or_else(|| prepared.tables.title(title).cloned().map(Target::Table))
            .or_else(|| self.people.iter().find(|who| who.name.is(title)).cloned().map(Target::Person))
            .or_else(|| scene().map(|scene| Target::Scene(scene.title.clone())))
            .or_else(|| self.maps.iter().find(|map| map.is(title)).cloned().map(Target::Map))
            .or_else(|| self.built_in.title(title).cloned().map(Target::Table))
    }

    /// A table comes first for an embed, a count, and any link of a table's row.
    pub fn follow<'l>(&self, link: &Link<'l>, in_a_row: bool) -> (Parts<'l>, Option<Target>) {
        let parts = link.parts(&|title| self.titled(title).is_some());
        let prefers_a_table = in_a_row && parts.label.is_none() || link.is_embed || parts.times.is_some();
        let table = self.tables().get(parts.title).filter(|_| prefers_a_table);
        let file = parts.title.rsplit('/').next().unwrap_or_default().trim_end_matches(".md");
        let target =
            table.map(|(title, _)| Target::Table(title.clone())).or_else(|| self.titled(parts.title));
        (parts, target.or_else(|| self.titled(file).filter(|_| file != parts.title)))
    }
}

/// Points every link that reaches `old` at its new title. `contents` is the campaign before the
/// rename. Gives the number of pages and tables that changed.
///
/// The new title of a secret thing may be a secret too, so an open page goes on showing the old.
pub fn mend_links(contents: &Contents<'_>, old: &Target, new: &Name, common: &mut Common) -> usize {
    let (folded, is_secret) = (fold(old.title().as_str()), !contents.is_open(old));
    let mended = |link: &Link<'_>, in_a_row: bool, is_open: bool| {
        fold(link.inner).contains(&folded).then_some(())?;
        let (parts, target) = contents.follow(link, in_a_row);
        target.filter(|target| target == old)?;
        let is_drawn = matches!(old, Target::Table(_)) && (in_a_row || link.is_embed);
        let kept = (is_secret && is_open && !is_drawn).then_some(parts.title);
        Some(link.written(&Parts { title: new.as_str(), label: parts.label.or(kept), ..parts }))
    };
    let mut changed = 0;
    for (title, page) in contents.common.journal.pages.iter() {
        if let Some(text) =
            links::page_rewritten(page.text.as_str(), &mut |link| mended(link, false, !page.secret))
        {
            common.journal.pages.insert(title.clone(), page.relinked(&text));
            changed += 1;
        }
    }
    for (title, table) in contents.common.prepared.tables.iter() {
        if let Some(table) = table.relinked(&mut |link| mended(link, true, !table.secret)) {
            common.prepared.tables.insert(title.clone(), table);
            changed += 1;
        }
    }
    for (at, scene) in contents.common.prepared.scenes.iter() {
        let [read, notes] = [(&scene.read, true), (&scene.notes, false)].map(|(text, is_open)| {
            links::cell_rewritten(text.as_str(), &mut |link| mended(link, true, is_open))
                .map(|text| Prose::from(&*text))
        });
        if let Some(scene) =
            (read.is_some() || notes.is_some()).then(|| common.prepared.scenes.get_mut(at)).flatten()
        {
            scene.read = read.unwrap_or_else(|| scene.read.clone());
            scene.notes = notes.unwrap_or_else(|| scene.notes.clone());
            changed += 1;
        }
    }
    changed
}
