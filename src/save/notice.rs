//! What the user should know about an open save's file.

use itertools::Itertools;

use super::Save;
use super::file::Backed;
use super::format::{Format, VERSION};

impl Save {
    /// The first write can change it.
    pub fn notice(&self) -> Option<String> {
        let all = [self.about_checksums(), self.about_upgrade(), self.about_writing().map(str::to_owned)];
        Some(all.into_iter().flatten().join(" ")).filter(|notice| !notice.is_empty())
    }

    /// Whether the file ends in a write that was cut short, or is still under way.
    pub fn is_torn(&self) -> bool {
        self.torn && !self.file.appendable
    }

    fn about_checksums(&self) -> Option<String> {
        const LONGEST_NAME: usize = 60;
        let (first, others) = self.altered.split_first()?;
        let first = match first.char_indices().nth(LONGEST_NAME) {
            Some((end, _)) => format!("{}…`", &first[..end]),
            None => first.clone(),
        };
        let others = match others.len() {
            0 => String::new(),
            more => format!(", and of {more} more that `firebox check` lists"),
        };
        Some(format!(
            "The checksum of {first} is wrong{others}. If you edited the entry, delete its `sum`. If not, \
             it is damaged: restore a backup."
        ))
    }

    /// A file of an older format is never appended to, so one that can be has been rewritten.
    fn about_upgrade(&self) -> Option<String> {
        (self.format != Format::CURRENT && self.file.appendable).then(|| {
            format!("Upgraded to save format {VERSION}. The old file is kept in the backups folder.")
        })
    }

    fn about_writing(&self) -> Option<&'static str> {
        let notices = [
            (self.is_torn(), "The last write was cut short. Everything before it is here."),
            (self.read_only, "This folder is read-only. To play on, save the campaign elsewhere when asked."),
            (self.file.backed == Backed::Failed, "No backup could be made in the backups folder."),
        ];
        notices.into_iter().find_map(|(holds, notice)| holds.then_some(notice)).or(self.file.disk_notice())
    }
}
