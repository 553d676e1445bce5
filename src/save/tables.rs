//! A fresh table of a scenario for each group, titled so that they can be told apart.

use super::{Folder, Save, SaveError, disk};
use crate::campaign::{Content, Header};
use crate::engine::{Done, Draft, Name, Stop, Value};

const TABLE: &str = "table";

/// "The Night Mail" and 3, of "The Night Mail, table 3". A title with no number is the first.
fn numbered<'a>(title: &'a Name, word: &str) -> (&'a str, u32) {
    let split = title.as_str().rsplit_once(&format!(", {word} "));
    split.and_then(|(stem, number)| Some((stem, number.parse().ok()?))).unwrap_or((title.as_str(), 1))
}

impl Folder {
    /// The title, or if a campaign here or in the archive has it, the title with the next number.
    pub fn unused_title(&self, title: &Name, word: &str) -> Name {
        let stem = numbered(title, word).0;
        let listed = self.list().into_iter().chain(Self(self.0.join("archive")).list());
        let titles: Vec<Name> = listed.filter_map(|listed| Some(listed.header.ok()?.title)).collect();
        let alike = titles.iter().map(|title| numbered(title, word)).filter(|(other, _)| *other == stem);
        let next = alike.map(|(_, number)| number.saturating_add(1)).max();
        next.and_then(|next| Name::read(&format!("{stem}, {word} {next}")).ok())
            .unwrap_or_else(|| title.clone())
    }

    /// Always in a new file, so the last group's game is kept.
    pub fn set_table(&self, scenario: &Content) -> Result<Save, SaveError> {
        self.set_titled_table(scenario, self.unused_title(&scenario.title, TABLE))
    }

    fn set_titled_table(&self, scenario: &Content, title: Name) -> Result<Save, SaveError> {
        let path = self.path_for(&Name::ours(numbered(&scenario.title, TABLE).0));
        Save::create_for(&path, scenario, Header { title, ..scenario.header() })
    }
}

impl Save {
    fn folder(&self) -> Folder {
        Folder(disk::folder_of(self.path()).to_owned())
    }

    pub fn next_table_title(&self) -> Name {
        self.folder().unused_title(&self.campaign.header().title, TABLE)
    }

    /// The same scenario, as it was before its first scene, in a new file beside this one.
    pub fn next_table(&mut self, asked: &Draft) -> Done<Self> {
        self.confirm().map_err(|fault| Stop::Nonsense(fault.to_string()))?;
        let title = asked.all(0).next().map(|typed| Name::read(typed.as_str())).transpose();
        let title = title.map_err(|fault| Stop::Nonsense(format!("The title {fault}.")))?;
        let (scenario, title) = (self.campaign.unplayed()?, title.unwrap_or_else(|| self.next_table_title()));
        let made = self.folder().set_titled_table(&scenario, title);
        made.map_err(|fault| Stop::Nonsense(fault.to_string()))
    }
}
