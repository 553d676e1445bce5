//! What links to a page or a table.

use std::collections::HashMap;

use crate::engine::notebook::links::{self, Link};
use crate::engine::notebook::{Contents, Target};
use crate::engine::text::fold;

/// The rest are counted.
const MOST_LISTED: usize = 40;

/// By folded title, whatever may link to it. Code is only told apart when a title is asked about.
pub struct Backlinks(HashMap<String, Vec<Target>>);

impl Backlinks {
    pub fn of(contents: &Contents<'_>) -> Self {
        let mut all: HashMap<String, Vec<Target>> = HashMap::new();
        let mut note = |text: &str, source: &Target| {
            for link in links::all(text) {
                let (whole, title) =
                    (link.parts(&|title| !title.contains('|')).title, link.parts(&|_| false).title);
                let file = title.rsplit('/').next().unwrap_or(title).trim_end_matches(".md");
                for title in
                    [Some(title), Some(whole).filter(|it| *it != title), Some(file).filter(|it| *it != title)]
                        .into_iter()
                        .flatten()
                {
                    let sources = all.entry(fold(title)).or_default();
                    sources.extend((sources.last() != Some(source)).then(|| source.clone()));
                }
            }
        };
        for (title, page) in contents.common.journal.pages.iter() {
            note(page.text.as_str(), &Target::Page(title.clone()));
        }
        for (title, table) in contents.tables().all() {
            table
                .rows
                .iter()
                .flat_map(|row| &row.cells)
                .for_each(|cell| note(cell.as_str(), &Target::Table(title.clone())));
        }
        for scene in contents.common.prepared.scenes.values() {
            note(&format!("{}\n{}", scene.read, scene.notes), &Target::Scene(scene.title.clone()));
        }
        Self(all)
    }

    /// With how many more there may be.
    pub fn to(&self, target: &Target, contents: &Contents<'_>) -> (Vec<Target>, usize) {
        let reaches =
            |link: &Link<'_>, in_a_row: bool| contents.follow(link, in_a_row).1.as_ref() == Some(target);
        let is_a_source = |source: &&Target| match (source, contents.common.journal.pages.get(source.title()))
        {
            (Target::Page(_), Some(page)) => {
                links::live(page.text.as_str()).iter().any(|link| reaches(link, false))
            }
            // A built-in table reaches only other built-in ones.
            (Target::Table(title), _) if contents.tables().is_built_in(title) => {
                matches!(target, Target::Table(own) if contents.tables().is_built_in(own))
            }
            _ => true,
        };
        let all = self.0.get(&fold(target.title().as_str())).map_or(&[][..], Vec::as_slice);
        let sources = all.iter().take(MOST_LISTED).filter(|source| *source != target).filter(is_a_source);
        (sources.cloned().collect(), all.len().saturating_sub(MOST_LISTED))
    }
}
