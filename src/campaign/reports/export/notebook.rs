//! The campaign as a folder of Markdown for Obsidian. Every link leads to a file, and it imports back the same.

use std::collections::{HashMap, HashSet};

use itertools::{Itertools, chain};

use crate::campaign::{Campaign, Sheet, Story};
use crate::engine::journal::{PageKind, Source};
use crate::engine::notebook::links::{self, Link, Parts};
use crate::engine::notebook::markdown::{as_dice, escaped};
use crate::engine::notebook::{Contents, Target};
use crate::engine::text::{fold, is_device, printable_lines};
use crate::engine::verbs::campaign::{ExportNotebook, Format};
use crate::engine::{Audience, Done, Name, Reading, refuse};
use crate::import::exported::{self, Signature};

/// Obsidian ignores it. It holds the characters, scenes, maps and clocks.
pub const CONTENT_FILE: &str = "Campaign.ron";
/// In bytes, with room for a number and the ending.
const LONGEST_FILE_NAME: usize = 200;

/// One that every system allows, and that a link can hold.
fn file_name(title: &str) -> String {
    let name =
        title.replace(|letter: char| r#"/\:*?"<>|#^[]%`"#.contains(letter) || letter.is_control(), "-");
    let name: String =
        name.char_indices().take_while(|(at, _)| *at < LONGEST_FILE_NAME).map(|(_, letter)| letter).collect();
    match name.trim_matches(['.', ' ']) {
        name if name.is_empty() || is_device(name) => format!("-{name}"),
        name => name.to_owned(),
    }
}

struct Writer<'a> {
    contents: &'a Contents<'a>,
    audience: Audience,
    signature: Signature,
    /// By kind and title. No two are alike, so a bare name is enough for a link.
    names: HashMap<(&'static str, Name), String>,
    taken: HashSet<String>,
    /// The built-in tables that something links to.
    borrowed: Vec<Name>,
    files: Vec<(String, String)>,
}

impl Writer<'_> {
    fn name(&mut self, target: &Target) -> String {
        let key = (target.kind(), target.title().clone());
        if !self.names.contains_key(&key) {
            let plain = file_name(target.title().as_str());
            let others = (1..).map(|number| {
                format!(
                    "{plain} ({}{})",
                    target.kind(),
                    if number > 1 { format!(" {number}") } else { String::new() }
                )
            });
            let free = chain([plain.clone()], others).find(|name| self.taken.insert(fold(name)));
            self.names.insert(key.clone(), free.unwrap_or_default());
            self.borrowed.extend(
                Some(&key.1)
                    .filter(|title| {
                        matches!(target, Target::Table(_)) && self.contents.tables().is_built_in(title)
                    })
                    .cloned(),
            );
        }
        self.names.get(&key).cloned().unwrap_or_default()
    }

    fn link(&mut self, link: &Link<'_>, in_a_row: bool) -> Option<String> {
        let (parts, target) = self.contents.follow(link, in_a_row);
        let target =
            target.filter(|target| self.audience == Audience::Gm || self.contents.is_open(target))?;
        let (name, label) = (self.name(&target), parts.target());
        (fold(&name) != fold(parts.title))
            .then(|| link.written(&Parts { title: &name, label: parts.label.or(Some(&label)), ..parts }))
    }

    /// Obsidian would take dice or a count in brackets for a note, so they are written for its Dice Roller.
    fn link_in_a_row(&mut self, link: &Link<'_>) -> String {
        let (parts, target) = self.contents.follow(link, true);
        let (written, mark) = (self.link(link, true), if link.is_embed { "!" } else { "" });
        let written = written.unwrap_or_else(|| format!("{mark}[[{}]]", link.inner));
        match (parts.times, target) {
            (Some(times), Some(_)) => {
                format!("{mark}`dice: {times}[[{}`", written.split_once("x ").map_or("", |(_, rest)| rest))
            }
            (_, None) if as_dice(link.inner).is_some() || link.inner.starts_with('#') => {
                format!("{mark}`dice: {}`", link.inner)
            }
            (_, None) if link.inner.contains('<') => escaped(written),
            _ => written,
        }
    }

    /// What was imported goes back to the folder that it came from.
    fn add(&mut self, folder: &str, source: Option<&Source>, target: &Target, text: &str) {
        let own = source
            .filter(|_| self.audience == Audience::Gm)
            .map(|source| source.path.as_str().rsplit_once('/').map_or("", |(folder, _)| folder));
        let folders =
            own.unwrap_or(folder).split('/').filter(|part| !part.is_empty()).map(file_name).collect_vec();
        let path = chain(folders, [format!("{}.md", self.name(target))]).join("/");
        self.files.push((path, printable_lines(text).into_owned()));
    }

    fn stamped(&self, note: String, sum: u32) -> String {
        if self.audience == Audience::Gm { exported::stamped(&note, self.signature, sum) } else { note }
    }

    fn pages(&mut self) {
        let contents = self.contents;
        for (title, page) in contents
            .common
            .journal
            .pages
            .iter()
            .filter(|(_, page)| self.audience == Audience::Gm || !page.secret)
            .collect_vec()
        {
            let text = if self.audience == Audience::Gm {
                page.text.to_string()
            } else {
                contents.for_players(page.text.as_str())
            };
            let text = links::page_rewritten(&text, &mut |link| self.link(link, false)).unwrap_or(text);
            let folder = match page.kind {
                PageKind::Note => "Notes",
                PageKind::Person => "People",
                PageKind::Place => "Places",
                PageKind::Thread => "Threads",
            };
            self.add(
                folder,
                page.source.as_ref(),
                &Target::Page(title.clone()),
                &self.stamped(exported::page(title, page, &text), page.sum()),
            );
        }
    }

    fn tables(&mut self) {
        let contents = self.contents;
        for (title, table) in contents
            .common
            .prepared
            .tables
            .iter()
            .filter(|(_, table)| self.audience == Audience::Gm || !table.secret)
            .collect_vec()
        {
            let table =
                if self.audience == Audience::Gm { table.clone() } else { table.for_players(contents) };
            let markdown = table.as_markdown(&mut |link| self.link_in_a_row(link));
            self.add(
                "Tables",
                None,
                &Target::Table(title.clone()),
                &self.stamped(exported::table(title, &table, &markdown), table.sum()),
            );
        }
        while let Some((title, table)) =
            self.borrowed.pop().and_then(|title| contents.built_in.titled(title.as_str()))
        {
            let markdown = table.as_markdown(&mut |link| self.link_in_a_row(link));
            self.add(
                "Tables",
                None,
                &Target::Table(title.clone()),
                &exported::written("built-in", title, &markdown),
            );
        }
    }

    fn written(&mut self, folder: &str, target: &Target, lines: &[String]) {
        let text = lines.iter().map(escaped).join("  \n");
        self.add(folder, None, target, &exported::written(target.kind(), target.title(), &text));
    }

    fn others(&mut self, story: Story) {
        for Sheet { who, lines, fields, .. } in &story.sheets {
            let fields =
                fields.iter().filter(|field| !field.is_for_the_gm() && field.value != Reading::Nothing);
            let lines = chain(
                lines.iter().map(ToString::to_string),
                fields.map(|field| format!("{}: {}", field.name, field.value)),
            );
            self.written("Characters", &Target::Person(who.clone()), &lines.collect_vec());
        }
        let contents = self.contents;
        if self.audience == Audience::Gm {
            for scene in contents.common.prepared.scenes.values() {
                self.written(
                    "Scenes",
                    &Target::Scene(scene.title.clone()),
                    &scene.outline().iter().map(ToString::to_string).collect_vec(),
                );
            }
            for title in &contents.maps {
                self.written(
                    "Maps",
                    &Target::Map(title.clone()),
                    &[format!("A battle map. {CONTENT_FILE} holds it, for Firebox.")],
                );
            }
        }
        let (title, text) =
            (Name::ours("The story so far"), Story { journal: Vec::new(), ..story }.written(Format::Md));
        let name = (1..).map(|number| {
            format!("{title}{}", if number > 1 { format!(" {number}") } else { String::new() })
        });
        let name = { name }.find(|name| self.taken.insert(fold(name))).unwrap_or_default();
        self.files.push((format!("{name}.md"), exported::written("story", &title, &text)));
    }
}

/// Each file's path within the folder, and its text.
pub fn files(
    campaign: &dyn Campaign,
    signature: Signature,
    asked: &ExportNotebook,
) -> Done<Vec<(String, String)>> {
    let (contents, audience) =
        (&campaign.contents(), if asked.players { Audience::Players } else { Audience::Gm });
    let (names, taken, borrowed, files) = Default::default();
    let mut writer = Writer { contents, audience, signature, names, taken, borrowed, files };
    // In the order that links look for them, so that each keeps its title where it can.
    let pages = contents
        .common
        .journal
        .pages
        .iter()
        .filter(|_| !asked.tables)
        .map(|(title, _)| Target::Page(title.clone()));
    let tables = contents.common.prepared.tables.iter().map(|(title, _)| Target::Table(title.clone()));
    for target in pages.chain(tables).filter(|target| audience == Audience::Gm || contents.is_open(target)) {
        writer.name(&target);
    }
    if !asked.tables {
        writer.others(campaign.story(audience, None)?);
        writer.pages();
    }
    writer.tables();
    if writer.files.is_empty() {
        refuse!("The campaign has no tables of its own to write.");
    }
    Ok(writer.files)
}
