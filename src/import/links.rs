//! Turning links between files, as Obsidian follows them, into links between titles.

use std::collections::HashMap;

use super::{Format, file_name, folder, stem};
use crate::engine::Name;
use crate::engine::notebook::links::{Link, Parts};
use crate::engine::text::fold;

/// Paths are kept folded, without their endings.
#[derive(Default)]
pub(super) struct Places {
    /// By file name: each file's path, the title that it stands for, and whether that is a table's.
    files: HashMap<String, Vec<(String, Name, bool)>>,
    /// By block id: each table's file and its title.
    blocks: HashMap<String, Vec<(String, Name)>>,
}

fn bare(path: &str) -> String {
    let path = if Format::of(path).is_some() {
        &path[..path.len() - file_name(path).len() + stem(path).len()]
    } else {
        path
    };
    fold(path)
}

/// With its `.` and `..` worked out.
fn joined(folder: &str, path: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            part => parts.push(part),
        }
    }
    parts.join("/")
}

impl Places {
    pub fn add_file(&mut self, path: &str, title: &Name, is_a_table: bool) {
        self.files.entry(fold(stem(path))).or_default().push((bare(path), title.clone(), is_a_table));
    }

    pub fn add_block(&mut self, path: &str, id: &str, title: &Name) {
        self.blocks.entry(fold(id)).or_default().push((bare(path), title.clone()));
    }

    /// The one beside the linking note comes first, then the one at that path, then the shortest path that ends so.
    fn file(&self, target: &str, from: &str) -> Option<&(String, Name, bool)> {
        /// More notes of one name than this are only found by their paths.
        const MOST_COMPARED: usize = 1000;
        let target = bare(target);
        let (beside, ending) = (joined(folder(from), &target), format!("/{}", joined("", &target)));
        let alike = self.files.get(file_name(&target))?.iter().take(MOST_COMPARED);
        let alike = alike.filter(|(path, ..)| {
            *path == beside || format!("/{path}").ends_with(&ending) || ending.ends_with(&format!("/{path}"))
        });
        alike.min_by_key(|(path, ..)| (*path != beside, *path != ending[1..], path.len()))
    }

    /// A note may have been renamed since the link was written, so an id that only one table has is enough.
    fn block(&self, target: &str, id: &str, from: &str) -> Option<&Name> {
        let (all, file) =
            (self.blocks.get(&fold(id))?, self.file(target, from).map(|(path, ..)| path.as_str()));
        let within = |file: &str| all.iter().find(|(path, _)| path == file);
        let named = || all.iter().find(|(path, _)| file_name(path) == file_name(&bare(target)));
        let found = match file {
            _ if target.is_empty() => within(from),
            Some(file) => within(file),
            None => named().or_else(|| within(from)).or(all.first().filter(|_| all.len() == 1)),
        };
        found.map(|(_, title)| title)
    }

    /// The link as it should now be written, in the note at `from`.
    pub fn settled(&self, link: &Link<'_>, from: &str, in_a_row: bool) -> Option<String> {
        let (from, parts) = (bare(from), link.parts(&|title| self.files.contains_key(&fold(title))));
        let (id, column) = match parts.section.and_then(|section| section.strip_prefix('^')) {
            Some(block) => {
                block.split_once('#').map_or((Some(block), None), |(id, column)| (Some(id), Some(column)))
            }
            None => (None, None),
        };
        if let Some(title) = id.and_then(|id| self.block(parts.title, id, &from)) {
            return Some(link.written(&Parts { title: title.as_str(), section: column, ..parts }));
        }
        let (_, title, is_a_table) =
            self.file(parts.title, &from).filter(|(_, title, _)| !title.is(parts.title))?;
        let new = Parts { title: title.as_str(), ..parts };
        let seen = Some(file_name(parts.title).trim_end_matches(".md"))
            .filter(|seen| !(title.is(seen) || link.is_embed || in_a_row && *is_a_table));
        Some(match parts.label.or(seen) {
            // An export gave it this label, since the title could not be a file's name.
            Some(label) if fold(label) == fold(&new.target()) => {
                link.written(&Parts { times: None, title: label, section: None, label: None, ..new })
            }
            label => link.written(&Parts { label, ..new }),
        })
    }
}
