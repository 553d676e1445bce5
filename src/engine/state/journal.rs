//! The journal and the progress clocks.

use serde::{Deserialize, Serialize};

use crate::engine::notebook::search::bare;
use crate::engine::record::Whole;
use crate::engine::{Bounded, Name, Prose, Rich, Titled, Tone, recorded, words};

/// In bytes.
pub const LONGEST_PAGE: usize = 1 << 20;

/// Where a page or a table was imported from, so that importing again finds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// The folder that was imported, or that the file was in, from the save's own folder.
    pub folder: Prose,
    /// Within that. A table's ends in `#` and its place in the file.
    pub path: Prose,
    /// Checksums of what the file held and of what was made of that. They tell a change there from one here.
    pub read: u32,
    pub kept: u32,
}

impl Whole for Source {}

impl Source {
    pub fn file(&self) -> String {
        let path = self.path.as_str();
        let file = path
            .rsplit_once('#')
            .filter(|(file, key)| file.contains('.') && !key.contains('.'))
            .map_or(path, |(file, _)| file);
        if self.folder.is_empty() { file.to_owned() } else { format!("{}/{file}", self.folder) }
    }

    /// Mending links is no edit of the GM's.
    pub fn follow(source: &mut Option<Self>, before: u32, after: u32) {
        source.iter_mut().filter(|source| source.kept == before).for_each(|source| source.kept = after);
    }
}

words! {
    #[derive(Default)]
    pub enum PageKind {
        #[default]
        Note,
        Person,
        Place,
        Thread,
    }
}

recorded! {
    #[derive(Default)]
    #[serde(default)]
    pub struct Page {
        pub kind: PageKind,
        pub text: Prose,
        pub secret: bool,
        /// A thread that has been tied up.
        pub closed: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub source: Option<Source>,
    }
}

pub type Segments = Bounded<1, 20>;

recorded! {
    #[derive(Default)]
    #[serde(default)]
    pub struct Clock {
        pub size: Segments,
        pub filled: Bounded<0, 20>,
        pub secret: bool,
    }
}

impl Clock {
    /// "Dawn (secret): 2 of 6"
    pub fn in_words(&self, name: &Name) -> String {
        format!("{name}{}: {} of {}", if self.secret { " (secret)" } else { "" }, self.filled, self.size)
    }

    pub fn drawn(&self, name: &Name) -> Rich {
        let tone = if self.filled.get() >= self.size.get() { Tone::Bad } else { Tone::Warn };
        let named = Rich::new().plain(name).faint(if self.secret { " (secret) " } else { " " });
        named.pips(tone, self.filled.get(), self.size.get())
    }
}

recorded! {
    #[derive(Default)]
    pub struct Journal {
        pub pages: Titled<Page>,
        pub clocks: Titled<Clock>,
        /// The page that is in front of the players.
        pub shown: Option<Name>,
    }
}

impl Journal {
    /// The pages that hold every one of these words, in their title, kind or text.
    pub fn search(&self, words: &str) -> impl Iterator<Item = (&Name, &Page)> {
        let words = bare(words);
        self.pages.iter().filter(move |(title, page)| {
            let all = bare(&format!("{title} {} {}", page.label(), page.text));
            words.split_whitespace().all(|word| all.contains(word))
        })
    }
}

impl Page {
    pub fn sum(&self) -> u32 {
        crc32fast::hash(self.text.as_str().as_bytes())
    }

    /// With the same text, but for its links.
    pub fn relinked(&self, text: &str) -> Self {
        let mut page = self.with_text(text);
        let sum = page.sum();
        Source::follow(&mut page.source, self.sum(), sum);
        page
    }

    pub fn with_text(&self, text: &str) -> Self {
        Self { text: Prose::indented(text), ..self.clone() }
    }

    /// "open thread, secret"
    pub fn label(&self) -> String {
        let state = match self.kind {
            PageKind::Thread if self.closed => "closed ",
            PageKind::Thread => "open ",
            _ => "",
        };
        format!("{state}{}{}", self.kind, if self.secret { ", secret" } else { "" })
    }
}

/// A command is one line, so there a page's line breaks are written `\n` and a backslash `\\`.
pub fn on_one_line(text: &str) -> String {
    text.replace('\\', r"\\").replace('\n', r"\n")
}

pub fn in_lines(text: &str) -> String {
    text.split(r"\\").map(|part| part.replace(r"\n", "\n")).collect::<Vec<_>>().join("\\")
}
