//! One line of a block, and several like it made into one.

use itertools::Itertools;

use super::grouping::Item;
use crate::engine::event::Sense;
use crate::engine::text::all_of;
use crate::engine::{EventKind, Mark, Name, Rich, Tone, Verdict};
use crate::tui::paint::spaced;

const DAGGER: &str = "†";

/// What stands in the margin.
pub type Sign = (&'static str, Tone);

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub sign: Sign,
    pub who: Vec<Name>,
    /// What follows their names.
    pub words: Rich,
    /// It stands faintly at the right. Where room is short, its first parts go.
    pub note: Vec<String>,
    pub is_secret: bool,
    /// It follows from the line that heads its block.
    pub is_indented: bool,
}

/// A verdict's sign. What goes well for a foe goes badly for the party.
pub fn sign_of(verdict: Verdict, is_of_a_foe: bool) -> Sign {
    let (well, badly) = if is_of_a_foe { (Tone::Bad, Tone::Faint) } else { (Tone::Good, Tone::Warn) };
    match verdict {
        Verdict::CriticalSuccess => ("★", well),
        Verdict::Success => ("●", well),
        Verdict::Partial => ("◐", Tone::Warn),
        Verdict::Failure => ("○", badly),
        Verdict::CriticalFailure => ("×", if is_of_a_foe { Tone::Good } else { Tone::Bad }),
    }
}

impl Line {
    pub fn of(item: &Item<'_>) -> Self {
        let (told, (words, note)) = (item.told, item.meaning.reworded());
        let sign = match (item.meaning.sense, told.mark, item.meaning.verdict) {
            (.., Some(verdict)) => sign_of(verdict, told.is_of_a_foe),
            (Sense::Death, ..) => (DAGGER, if told.is_of_a_foe { Tone::Accent } else { Tone::Bad }),
            (Sense::Triumph, ..) => ("★", Tone::Good),
            (_, Some(Mark::Override), _) => ("!", Tone::Warn),
            (_, Some(Mark::Milestone), _) => ("◆", told.tone),
            (Sense::Hand, ..) if told.kind == EventKind::Roll => ("□", Tone::Accent),
            (Sense::Hand, ..) => ("●", Tone::Good),
            _ if told.kind == EventKind::Action => ("▸", Tone::Faint),
            _ if matches!(told.tone, Tone::Good | Tone::Warn | Tone::Bad) => ("▪", told.tone),
            _ => ("·", Tone::Faint),
        };
        let tone = match told.tone {
            Tone::Story => Tone::Story,
            _ if told.kind == EventKind::Story => Tone::Story,
            Tone::Faint => Tone::Faint,
            _ => Tone::Plain,
        };
        let line = Self {
            sign,
            who: told.who.iter().cloned().collect(),
            words: Rich::new().toned(tone, &words),
            note: vec![note.clone()],
            is_secret: told.secret,
            is_indented: false,
        };
        match &item.hand {
            Some(hand) if item.is_judged() => {
                let words = match item.meaning.gap("verdict").unwrap_or_default() {
                    "success" => "succeeds".to_owned(),
                    "failure" => "fails".to_owned(),
                    "partial" => "partly succeeds".to_owned(),
                    "critical success" => "succeeds critically".to_owned(),
                    "critical failure" => "fails critically".to_owned(),
                    "" => words,
                    other => format!(": {other}"),
                };
                let words = if line.who.is_empty() { format!("The roll {words}") } else { words };
                Self { words: Rich::new().plain(words), note: vec![hand.what.clone(), hand.score()], ..line }
            }
            _ if told.kind == EventKind::Story && told.who.is_some() => {
                Self { words: Rich::new().plain(": ").then(line.words), ..line }
            }
            // What has changed is the point of the line. Why a rule gave way is long, and is in `L`.
            _ if item.is_upkeep() && !note.is_empty() && (told.who.is_some() || told.mark.is_none()) => {
                Self { words: line.words.faint(format!(" · {note}")), note: Vec::new(), ..line }
            }
            _ => line,
        }
    }

    /// Only what is told of a character names gear. A command to type keeps its hyphens.
    pub fn spell_out_ids(&mut self) {
        if !self.who.is_empty() && self.words.spans().all(|(_, text)| !text.contains('`')) {
            self.words = spaced(&self.words);
            for part in self.note.iter_mut().filter(|part| part.contains('-') && !part.contains('`')) {
                *part = spaced(&Rich::new().plain(&*part)).to_string();
            }
        }
    }

    /// It says the same of other people.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.words, self.sign, self.is_secret) == (&other.words, other.sign, other.is_secret)
            && !self.who.is_empty()
            && !other.who.is_empty()
            && !other.who.iter().any(|who| self.who.contains(who))
    }

    pub fn take_in(&mut self, other: Self) {
        self.note.retain(|part| other.note.contains(part));
        self.who.extend(other.who);
    }

    pub fn is_a_death(&self) -> bool {
        self.sign.0 == DAGGER
    }

    pub fn text(&self) -> Rich {
        const MOST_NAMED: usize = 3;
        let names = match self.who.as_slice() {
            [first, second, rest @ ..] if self.who.len() > MOST_NAMED => {
                format!("{first}, {second} and {} more", rest.len())
            }
            all => all_of(all),
        };
        let words = self.words.to_string();
        let gap = match words.split(' ').next().unwrap_or_default() {
            _ if names.is_empty() || words.starts_with(':') => "",
            first
                if is_a_verb(first)
                    || matches!(
                        first,
                        "cannot"
                            | "may"
                            | "will"
                            | "must"
                            | "can"
                            | "now"
                            | "still"
                            | "no"
                            | "partly"
                            | "never"
                            | "had"
                            | "would"
                    ) =>
            {
                " "
            }
            _ if words.contains(": ") => " · ",
            _ => ": ",
        };
        let is_lesser = self.is_indented || self.words.spans().all(|(tone, _)| tone == Tone::Faint);
        let tone =
            if is_lesser { self.words.spans().next().map_or(Tone::Plain, |it| it.0) } else { Tone::Strong };
        let said = self.words.spans().enumerate().fold(Rich::new(), |all, (index, (tone, text))| {
            all.toned(tone, if index == 0 && self.who.len() > 1 { of_several(text) } else { text.to_owned() })
        });
        Rich::new()
            .warn(if self.is_secret { "(secret) " } else { "" })
            .toned(tone, names)
            .plain(gap)
            .then(said)
    }
}

/// Like lines become one, where the first of them stood.
pub fn merged(lines: impl IntoIterator<Item = Line>) -> Vec<Line> {
    let mut all: Vec<Line> = Vec::new();
    for line in lines {
        match all.iter_mut().find(|other| other.is_like(&line)) {
            Some(like) => like.take_in(line),
            None => all.push(line),
        }
    }
    all
}

fn is_a_verb(word: &str) -> bool {
    let word = word.trim_end_matches([',', '!', ':', ';']);
    word.ends_with('s') && word.chars().all(|letter| letter.is_ascii_lowercase())
}

/// "is Surprised, and loses a turn", said of more than one.
fn of_several(words: &str) -> String {
    let clause = |clause: &str| {
        let (verb, rest) = clause.split_at(clause.find([' ', ',', '!', ':', ';']).unwrap_or(clause.len()));
        let verb = match verb {
            "is" => "are".to_owned(),
            "has" => "have".to_owned(),
            _ if !is_a_verb(verb) => verb.to_owned(),
            _ if verb.len() > 4 && verb.ends_with("ies") => format!("{}y", &verb[..verb.len() - 3]),
            _ if ["ches", "shes", "sses", "oes"].iter().any(|end| verb.ends_with(end)) => {
                verb[..verb.len() - 2].to_owned()
            }
            _ => verb[..verb.len() - 1].to_owned(),
        };
        verb + rest
    };
    words.split(", and ").map(clause).join(", and ")
}
