//! What a line means for the dice log, beyond its kind and mark: which one is the blow, the wound or
//! the death. Events do not record that, and those of format 1 have no figures either, so each game
//! lists how it words them. A line that no saying fits is shown as it stands.

use strum::VariantArray;

use super::{EventKind, Told};
use crate::engine::{Tone, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// It only reads better in other words.
    Plain,
    /// Arithmetic or upkeep, which is shown only on demand.
    Detail,
    /// The turn passes.
    Turn,
    /// Something is tried, with `{what}` or on `{target}`, and the rolls that follow are its own.
    Attempt,
    /// What the next roll is made with, and `{against}`.
    Terms,
    /// A roll's `{sum}`, and its `{verdict}`.
    Test,
    /// A roll to hit `{target}`.
    Blow(Verdict),
    /// A roll's `{sum}`, with no verdict of its own: damage, or one side of a contest.
    Amount,
    /// Six-sided `{faces}`, which have no sum.
    Hand,
    /// A hand that is a triumph.
    Triumph,
    /// `{amount}` of damage is taken.
    Harm,
    /// What the rolls before it come to together.
    Outcome,
    /// The latest roll has another `{verdict}` after all.
    Revision,
    Death,
}

#[derive(Clone, Copy, Debug)]
pub struct Saying {
    kind: EventKind,
    /// A `{gap}` takes all up to the words that follow it.
    pattern: &'static str,
    sense: Sense,
    reads: &'static str,
    note: &'static str,
}

pub const fn saying(kind: EventKind, sense: Sense, pattern: &'static str) -> Saying {
    Saying { kind, pattern, sense, reads: "", note: "" }
}

/// Those of every game, which are tried after its own.
const SHARED: &[Saying] = {
    use EventKind::{Bookkeeping, Result, Roll};
    &[
        saying(Bookkeeping, Sense::Turn, "takes the turn{_}"),
        saying(Bookkeeping, Sense::Detail, "initiative {_}"),
        saying(Bookkeeping, Sense::Terms, "{what}: the sum of {_}"),
        saying(Roll, Sense::Test, "{what} vs {against}, {verdict}: {sum}"),
        saying(Roll, Sense::Test, "{what} under {_}, {verdict}: {sum}"),
        saying(Roll, Sense::Test, "{sum}: {verdict}"),
        saying(Roll, Sense::Amount, "{what}: {sum}"),
        saying(Roll, Sense::Amount, "{sum}"),
        saying(Result, Sense::Death, "dies{_}"),
        saying(Result, Sense::Death, "is killed{_}"),
    ]
};

impl Saying {
    /// What the log says in its place, and faintly beside that. Both may use the pattern's gaps.
    pub const fn reads(self, reads: &'static str, note: &'static str) -> Self {
        Self { reads, note, ..self }
    }

    fn gaps<'t>(&self, text: &'t str) -> Option<Vec<(&'static str, &'t str)>> {
        let mut parts = self.pattern.split('{').peekable();
        let (mut rest, mut gaps) = (text.strip_prefix(parts.next()?)?, Vec::new());
        while let Some((name, words)) = parts.next().and_then(|part| part.split_once('}')) {
            let (gap, after) = if parts.peek().is_some() {
                rest.split_once(words)?
            } else {
                (rest.strip_suffix(words)?, "")
            };
            gaps.push((name, gap));
            rest = after;
        }
        rest.is_empty().then_some(gaps)
    }
}

/// A line, taken apart.
#[derive(Clone, Debug)]
pub struct Meaning<'t> {
    pub sense: Sense,
    /// All of it up to any figures that were added.
    pub words: &'t str,
    /// Those figures.
    pub aside: &'t str,
    /// Its verdict, if it is a test or a blow.
    pub verdict: Option<Verdict>,
    saying: Option<Saying>,
    gaps: Vec<(&'static str, &'t str)>,
}

impl<'t> Meaning<'t> {
    pub fn gap(&self, name: &str) -> Option<&'t str> {
        self.gaps.iter().find(|(it, _)| *it == name).map(|(_, text)| *text)
    }

    /// What the log says, and its note.
    pub fn reworded(&self) -> (String, String) {
        let fill = |template: &str| {
            let mut parts = template.split('{');
            let first = parts.next().unwrap_or_default().to_owned();
            let gaps = parts.filter_map(|part| part.split_once('}'));
            gaps.fold(first, |all, (name, words)| all + self.gap(name).unwrap_or_default() + words)
        };
        match self.saying.filter(|saying| !saying.reads.is_empty()) {
            Some(Saying { reads, note: "", .. }) => (fill(reads), self.aside.to_owned()),
            Some(Saying { reads, note, .. }) => (fill(reads), fill(note)),
            None => (self.words.to_owned(), self.aside.to_owned()),
        }
    }
}

impl Told {
    /// It is worked out from these words alone, so it holds nothing that their audience may not know.
    pub fn meaning(&self, own: &[Saying]) -> Meaning<'_> {
        let text = self.unmarked();
        let (words, aside) =
            text.split_once(" · ").filter(|_| self.kind != EventKind::Story).unwrap_or((text, ""));
        // A verdict is recorded as its tone, and a roll's working as a faint line.
        let judged = [Verdict::Success, Verdict::Partial, Verdict::Failure];
        let judged = judged.into_iter().find(|verdict| verdict.tone() == self.tone);
        let is_working = self.kind == EventKind::Roll && self.tone == Tone::Faint;
        let may_fit = |saying: &&Saying| match saying.sense {
            _ if saying.kind != self.kind => false,
            Sense::Test => judged.is_some(),
            Sense::Amount => !is_working,
            _ => true,
        };
        let mut fitting =
            own.iter().chain(SHARED).filter(may_fit).filter_map(|it| Some((*it, it.gaps(words)?)));
        let found = fitting.find(|(it, gaps)| it.sense != Sense::Revision || named(gaps).is_some());
        let (saying, gaps) = found.map_or((None, Vec::new()), |(saying, gaps)| (Some(saying), gaps));
        let sense = saying.map_or(if is_working { Sense::Detail } else { Sense::Plain }, |it| it.sense);
        let verdict = match sense {
            Sense::Blow(verdict) => Some(verdict),
            Sense::Test | Sense::Outcome | Sense::Revision => named(&gaps).or(judged),
            _ => None,
        };
        Meaning { sense, words, aside, verdict, saying, gaps }
    }
}

/// The `{verdict}`, if it is in the words that all games share.
fn named(gaps: &[(&str, &str)]) -> Option<Verdict> {
    let (_, words) = gaps.iter().find(|(name, _)| *name == "verdict")?;
    Verdict::VARIANTS.iter().copied().find(|verdict| verdict.to_string().replace('-', " ") == *words)
}
