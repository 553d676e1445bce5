//! The journal and the progress clocks.

use crate::engine::text::fold;
use crate::engine::{Bounded, Name, Prose, Rich, Titled, Tone, recorded, words};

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
    }
}

impl Journal {
    /// The pages that hold every one of these words, in their title, kind or text.
    pub fn search(&self, words: &str) -> impl Iterator<Item = (&Name, &Page)> {
        let words = fold(words);
        self.pages.iter().filter(move |(title, page)| {
            let all = fold(&format!("{title} {} {}", page.label(), page.text));
            words.split_whitespace().all(|word| all.contains(word))
        })
    }
}

impl Page {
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
