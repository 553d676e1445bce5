//! The links and dice in a stretch of text.

use super::{Rendered, Run, Spot};
use crate::engine::notebook::links::{self, Link};
use crate::engine::notebook::markdown::{as_dice, dice_in};
use crate::engine::notebook::{Contents, Target, secrets};
use crate::engine::{Audience, Name, Tone};

/// With no contents, as for the players, links and dice are bare words.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub contents: Option<&'a Contents<'a>>,
    /// Here a link to a table draws on it.
    pub in_a_row: bool,
}

impl Words<'_> {
    /// Text that holds no link.
    pub fn plain(self, text: &str, tone: Tone, out: &mut Rendered) -> Vec<Run> {
        let (mut runs, mut from) = (Vec::new(), 0);
        for span in self.contents.map(|_| dice_in(text)).unwrap_or_default() {
            let notation = &text[span.clone()];
            // A draw rolls only the dice in brackets, so the others must not look alike.
            let rolled = match self.in_a_row {
                true => out.spot(tone, notation, Spot::Dice(notation.to_owned(), audience(tone))),
                false => dice(notation, tone, out),
            };
            runs.extend([Run::new(tone, &text[from..span.start]), rolled]);
            from = span.end;
        }
        runs.push(Run::new(tone, &text[from..]));
        runs
    }

    pub fn link(self, link: &Link<'_>, tone: Tone, out: &mut Rendered) -> Run {
        let Some(contents) = self.contents else { return Run::new(tone, &link.parts(&|_| false).shown()) };
        let (parts, target) = contents.follow(link, self.in_a_row);
        // An embed's label is a size or a style.
        let shown = if link.is_embed { parts.title.to_owned() } else { parts.shown() };
        match target {
            Some(target) => {
                let spot = Spot::Link(target, parts.section.map(str::to_owned));
                out.spot(Tone::Blue, &format!("[{shown}]"), spot)
            }
            None if as_dice(link.inner).is_some() => dice(link.inner.trim(), tone, out),
            None if parts.title.is_empty() => Run::new(Tone::Faint, &shown),
            None if link.is_embed && parts.title.contains('.') => {
                Run::new(Tone::Faint, &format!("({})", parts.title))
            }
            None => out.spot(
                Tone::Faint,
                &format!("[{shown}?]"),
                Spot::Missing(Name::ours(parts.title), audience(tone)),
            ),
        }
    }

    /// What the Dice Roller's code span stands for.
    pub fn rolled(self, inner: &str, tone: Tone, out: &mut Rendered) -> Run {
        let link = Link { span: 0..0, is_embed: false, inner, is_in_a_table: false };
        match self.contents.and_then(|contents| contents.follow(&link, true).1) {
            Some(Target::Table(title)) => {
                out.spot(Tone::Green, &format!("‹{title}›"), Spot::Draw(title, audience(tone)))
            }
            _ => self.link(&link, tone, out),
        }
    }

    pub fn with_secrets(self, text: &str, tone: Tone, out: &mut Rendered) -> Vec<Run> {
        let (mut runs, mut from) = (Vec::new(), 0);
        for secret in secrets::stretches(text) {
            runs.extend(self.with_links(&text[from..secret.start], tone, out));
            runs.extend(self.with_links(&text[secret.clone()], SECRET, out));
            from = secret.end;
        }
        runs.extend(self.with_links(&text[from..], tone, out));
        runs
    }

    pub fn with_links(self, text: &str, tone: Tone, out: &mut Rendered) -> Vec<Run> {
        let (mut runs, mut from) = (Vec::new(), 0);
        for link in links::all(text) {
            runs.extend(self.plain(&text[from..link.span.start], tone, out));
            runs.push(self.link(&link, tone, out));
            from = link.span.end;
        }
        runs.extend(self.plain(&text[from..], tone, out));
        runs
    }
}

/// A secret is set in this tone, and what is rolled from it is the GM's too.
pub const SECRET: Tone = Tone::Bad;

pub fn audience(tone: Tone) -> Audience {
    if tone == SECRET { Audience::Gm } else { Audience::Players }
}

fn dice(notation: &str, tone: Tone, out: &mut Rendered) -> Run {
    out.spot(Tone::Green, &format!("‹{notation}›"), Spot::Dice(notation.to_owned(), audience(tone)))
}
