//! One action as the log tells it: its outcome first, then what followed, with the rest folded away.

use std::rc::Rc;

use itertools::Itertools;

use super::grouping::{Group, Item, groups};
use super::hand::Hand;
use super::line::{Line, merged, sign_of};
use crate::campaign::Passage;
use crate::engine::event::{Saying, Sense};
use crate::engine::text::all_of;
use crate::engine::{EventKind, Mark, Rich, Told, Tone, Verdict};
use crate::tui::overlays::in_words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Scene,
    Round,
    Story,
    Action,
    /// Nothing but bookkeeping that can go unread.
    Quiet,
}

/// From the least to the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moment {
    Fumble,
    Critical,
    Triumph,
    FoeSlain,
    Death,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub kind: Kind,
    /// Never empty.
    pub lines: Vec<Line>,
    /// The actor's first.
    pub hands: Vec<Hand>,
    /// The verdict in a word or two.
    pub verdict: Option<(String, Tone)>,
    /// "penetration 5 vs 9", where the actor's own roll succeeded and this failed after it.
    pub stopped_by: Option<String>,
    pub moment: Option<Moment>,
    /// It gives the latest roll another verdict.
    pub revises: bool,
    /// Everything that was told of it.
    pub told: Rc<[Told]>,
}

impl Block {
    pub fn all_in(passage: &Passage, sayings: &[Saying]) -> Vec<Self> {
        groups(passage, sayings).iter().map(Self::of).collect()
    }

    /// It stands for an entry that tells of nothing, which can still be reversed.
    pub fn untold(said: &str) -> Self {
        let words = Rich::new().faint(said);
        let line = Line {
            sign: ("·", Tone::Faint),
            who: Vec::new(),
            words,
            note: Vec::new(),
            is_secret: false,
            is_indented: false,
        };
        Self {
            kind: Kind::Quiet,
            lines: vec![line],
            hands: Vec::new(),
            verdict: None,
            stopped_by: None,
            moment: None,
            revises: false,
            told: Rc::default(),
        }
    }

    pub fn is_struck(&self) -> bool {
        self.told.iter().any(|told| told.struck)
    }

    pub fn is_secret(&self) -> bool {
        self.told.iter().any(|told| told.secret && told.kind == EventKind::Roll)
    }

    fn of(group: &Group<'_>) -> Self {
        let hands = hands(group);
        let (head, harms) = headline(group, &hands);
        let is_told_already = |item: &Item<'_>| {
            let is_it = |other: &Item<'_>| std::ptr::eq(other, item);
            head.as_ref().is_some_and(|(_, of)| is_it(of))
                || harms.iter().any(|harm| is_it(harm))
                || item.is(Sense::Amount)
                || item.is(Sense::Terms)
                || item.is(Sense::Outcome) && item.told.kind == EventKind::Roll
                || group.test().is_some_and(is_it)
                    && (group.find(Sense::Outcome).is_none() || group.find(Sense::Attempt).is_some())
        };
        let is_led =
            head.is_some() || group.first().is_some_and(|first| first.told.kind != EventKind::Result);
        let (news, remarks): (Vec<_>, Vec<_>) = group.0.iter().partition(|item| !item.is_upkeep());
        // Such as what kind of Engine has just joined.
        let describes = |item: &Item<'_>| {
            !is_led
                && group.first().is_some_and(|first| !first.is(Sense::Harm))
                && item.is(Sense::Plain)
                && item.told.who.is_some()
                && item.told.who.as_ref() == group.actor()
        };
        let remarks =
            remarks.into_iter().filter(|item| describes(item) || is_worth_reading(item, news.is_empty()));
        let rest = news.iter().copied().chain(remarks).filter(|item| !is_told_already(item)).map(Line::of);
        let rest = merged(rest);
        let mut lines = head.map(|(line, _)| line).into_iter().chain(rest).collect_vec();
        lines.iter_mut().skip(1).for_each(|line| line.is_indented = is_led);
        let kind = match group.first() {
            Some(first) if first.told.mark == Some(Mark::Round) => Kind::Round,
            Some(first) if first.is_a_heading() => Kind::Scene,
            Some(first) if first.told.kind == EventKind::Story => Kind::Story,
            _ if lines.is_empty() => Kind::Quiet,
            _ => Kind::Action,
        };
        if lines.is_empty() {
            let is_news =
                |item: &&Item<'_>| !item.is(Sense::Detail) || group.0.iter().all(|it| it.is(Sense::Detail));
            lines = merged(group.0.iter().filter(is_news).map(Line::of));
        }
        lines.iter_mut().filter(|_| kind != Kind::Story).for_each(Line::spell_out_ids);
        let told = group.0.iter().map(|item| item.told.clone()).collect();
        Self {
            kind,
            verdict: verdict(group, &lines),
            stopped_by: stopped_by(group),
            lines,
            hands,
            moment: moment(group),
            revises: group.find(Sense::Revision).is_some(),
            told,
        }
    }
}

/// Of bookkeeping, only what warns or asks, unless it is all that a command has to show.
fn is_worth_reading(item: &Item<'_>, is_alone: bool) -> bool {
    match item.told.tone {
        _ if item.is(Sense::Detail) || item.is(Sense::Turn) => false,
        Tone::Faint => false,
        Tone::Warn => true,
        Tone::Accent => is_alone || item.told.who.is_some(),
        _ => is_alone,
    }
}

fn hands(group: &Group<'_>) -> Vec<Hand> {
    let all = group.0.iter().filter_map(|item| item.hand.clone());
    let all = all.map(|hand| Hand { what: in_words(&hand.what), ..hand });
    let (mut own, others): (Vec<_>, Vec<_>) = all.partition(|hand| hand.who.as_ref() == group.actor());
    if let Some((first, terms)) = own.first_mut().zip(group.find(Sense::Terms)) {
        let named = |pool: &str| pool.split(' ').filter(|word| word.parse::<i32>().is_err()).join(" ");
        let what = terms.meaning.gap("pool").map(named).or(terms.meaning.gap("what").map(str::to_owned));
        first.what = what.unwrap_or_default();
        first.against.extend(terms.meaning.gap("against"));
    }
    let is_a_contest = own.len() == 1
        && others.len() == 1
        && others[0].sense == Sense::Amount
        && group.0.iter().all(|item| !item.is(Sense::Outcome) || item.told.kind == EventKind::Result);
    own.extend(others.into_iter().map(|hand| Hand { opposes: is_a_contest, ..hand }));
    own
}

/// The first line, with the item that it stands for and any wounds that it tells of too.
type Headline<'g, 'p> = (Option<(Line, &'g Item<'p>)>, Vec<&'g Item<'p>>);

fn headline<'g, 'p>(group: &'g Group<'p>, hands: &[Hand]) -> Headline<'g, 'p> {
    let (attempt, test) = (group.find(Sense::Attempt), group.test());
    let gap = |name| [attempt, test].into_iter().flatten().find_map(|item| item.meaning.gap(name));
    let is_secret = group.0.iter().any(|item| item.told.secret && item.hand.is_some());
    let own = || hands.iter().filter(|hand| hand.who.as_ref() == group.actor() || hand.who.is_none());
    let weapon =
        own().find(|hand| hand.sense == Sense::Amount).or(hands.first()).map(|hand| hand.what.as_str());
    let what = attempt.and_then(|it| it.meaning.gap("what")).or(weapon).unwrap_or_default();
    let score = stopped_by(group).or_else(|| own().next().map(Hand::score));
    let note = vec![what.to_owned(), score.unwrap_or_default()];
    let line_for = |item: &Item<'_>| Line { is_secret: is_secret || item.told.secret, ..Line::of(item) };
    let verdict = test.and_then(|test| test.meaning.verdict);
    let is_a_victim = |item: &&Item<'_>| match (&item.told.who, gap("target").filter(|_| test.is_some())) {
        (Some(who), Some(target)) => who.as_str() == target,
        (who, _) => who.as_ref() != group.actor(),
    };
    let harms = group.0.iter().filter(|item| item.is(Sense::Harm)).filter(is_a_victim);
    let harms = harms.unique_by(|harm| &harm.told.who).collect_vec();
    let is_an_attack =
        !hands.is_empty() && (gap("target").is_some() || attempt.is_some() && !harms.is_empty());
    let head = match (attempt, test, group.find(Sense::Outcome), group.find(Sense::Amount)) {
        (Some(first), ..) | (_, Some(first), ..) if is_an_attack => {
            let is_stopped =
                group.find(Sense::Outcome).is_some_and(|it| it.meaning.verdict == Some(Verdict::Failure));
            let (words, verdict) = blow(verdict, is_stopped, gap("target").unwrap_or_default(), &harms);
            let mut line =
                Line { sign: sign_of(verdict, first.told.is_of_a_foe), words, note, ..line_for(first) };
            line.is_secret |= harms.iter().any(|harm| harm.told.secret);
            return (Some((line, first)), harms);
        }
        (Some(attempt), Some(test), ..) => {
            let line = line_for(attempt);
            let words = line.words.plain(": ").strong(test.meaning.gap("verdict").unwrap_or_default());
            Some((Line { sign: Line::of(test).sign, words, note, ..line }, attempt))
        }
        (Some(attempt), ..) if hands.is_empty() => Some((line_for(attempt), attempt)),
        (Some(attempt), ..) => Some((Line { note: note[1..].to_vec(), ..line_for(attempt) }, attempt)),
        (_, None, Some(outcome), _) => {
            let scores = hands.iter().map(Hand::score).join(" vs ");
            Some((Line { note: vec![what.to_owned(), scores], ..line_for(outcome) }, outcome))
        }
        (.., Some(outcome), _) => Some((line_for(outcome), outcome)),
        (_, Some(test), ..) => Some((Line { note, ..line_for(test) }, test)),
        (.., Some(amount)) => Some(match group.find(Sense::Harm) {
            Some(harm) => (Line { note, ..line_for(harm) }, harm),
            None => {
                let rolls =
                    Rich::new().plain(if amount.told.who.is_some() { "rolls " } else { "The dice give " });
                let words = rolls.strong(hands.iter().map(Hand::score).join(", "));
                (
                    Line {
                        sign: ("□", Tone::Accent),
                        words,
                        note: vec![what.to_owned()],
                        ..line_for(amount)
                    },
                    amount,
                )
            }
        }),
        _ => None,
    };
    (head, Vec::new())
}

fn stopped_by(group: &Group<'_>) -> Option<String> {
    let outcome = group.test().and(group.find(Sense::Outcome))?;
    let has_failed =
        outcome.told.kind == EventKind::Roll && outcome.meaning.verdict == Some(Verdict::Failure);
    let (figures, _) = outcome.meaning.words.split_once(':').filter(|_| has_failed)?;
    Some(figures.trim_start_matches("has ").to_owned())
}

/// "hits Bram for 6". Where blows always land, the verdict is whether it did harm.
fn blow(verdict: Option<Verdict>, is_stopped: bool, target: &str, harms: &[&Item<'_>]) -> (Rich, Verdict) {
    let amount = |harm: &&Item<'_>| harm.meaning.gap("amount").unwrap_or("0").to_owned();
    let names = |harms: &[&Item<'_>]| all_of(harms.iter().filter_map(|harm| harm.told.who.as_ref()));
    if is_stopped || !harms.is_empty() && harms.iter().all(|harm| amount(harm) == "0") && verdict.is_none() {
        let whom = if harms.is_empty() { target.to_owned() } else { names(harms) };
        return (Rich::new().plain(format!("fails to harm {whom}")), Verdict::Failure);
    }
    let verdict = verdict.unwrap_or(Verdict::Success);
    let verb = Rich::new().plain(match verdict {
        Verdict::CriticalSuccess => "crits ",
        Verdict::Partial if harms.is_empty() => "clashes with ",
        Verdict::Success | Verdict::Partial => "hits ",
        Verdict::Failure => "misses ",
        Verdict::CriticalFailure => "fumbles at ",
    });
    let wounds = harms.iter().map(amount).unique().map(|dealt| {
        let alike = harms.iter().copied().filter(|harm| amount(harm) == dealt).collect_vec();
        Rich::new().plain(format!("{} for ", names(&alike))).strong(dealt)
    });
    let wounds = wounds.reduce(|all, more| all.plain(", ").then(more));
    (verb.then(wounds.unwrap_or_else(|| Rich::new().plain(target))), verdict)
}

fn verdict(group: &Group<'_>, lines: &[Line]) -> Option<(String, Tone)> {
    let item = group.find(Sense::Revision).or(group.find(Sense::Outcome)).or(group.test())?;
    let is_a_blow = matches!(item.meaning.sense, Sense::Blow(_));
    let word = match (item.meaning.gap("verdict"), item.meaning.verdict?) {
        (Some(word), _) => word,
        _ if item.is(Sense::Outcome) => return None,
        (_, Verdict::CriticalSuccess) => "critical",
        (_, Verdict::CriticalFailure) => "fumble",
        (_, Verdict::Failure) if is_a_blow => "miss",
        (_, Verdict::Failure) => "failure",
        _ if is_a_blow => "hit",
        _ => "success",
    };
    let line = if item.is(Sense::Revision) { &Line::of(item) } else { lines.first()? };
    Some((word.to_owned(), line.sign.1))
}

fn moment(group: &Group<'_>) -> Option<Moment> {
    let of = |item: &Item<'_>| match (item.meaning.sense, item.meaning.verdict) {
        (Sense::Death, _) if item.told.is_of_a_foe => Some(Moment::FoeSlain),
        (Sense::Death, _) => Some(Moment::Death),
        (Sense::Triumph, _) => Some(Moment::Triumph),
        _ if item.told.who.as_ref() != group.actor() => None,
        (_, Some(Verdict::CriticalSuccess)) => Some(Moment::Critical),
        (_, Some(Verdict::CriticalFailure)) => Some(Moment::Fumble),
        _ => None,
    };
    group.0.iter().filter_map(of).max()
}
