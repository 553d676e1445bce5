//! How a solo descent ends, and what it scores.

use std::sync::Arc;

use super::deck::Deck;
use super::tables::{HOUSE, STORY};
use super::{DEPTHS, Fate, Solo, not_solo};
use crate::engine::bots::Ending;
use crate::engine::solo::{PastRun, Terms};
use crate::engine::text::counted;
use crate::engine::{Basis, Done, Name, Play, Score, Sum, count, tell};
use crate::games::engines::Engines;
use crate::games::engines::descent::{Leg, narrate};

impl Solo {
    /// "Caught by The Rust"
    pub(super) fn headline(&self) -> String {
        self.headline_at(self.way.len())
    }

    /// At a depth, from 1.
    pub fn headline_at(&self, depth: usize) -> String {
        let depth = &STORY.depths[depth.clamp(1, DEPTHS) - 1].name;
        match self.fate {
            None => format!("Under way in {depth}"),
            Some(Fate::Victory) => "Victory".to_owned(),
            Some(Fate::Caught) => format!("Caught by {}", self.pursuer().name),
            Some(Fate::Wrecked) => format!("Wrecked in {depth}"),
            Some(Fate::Abandoned) => format!("Gave up in {depth}"),
        }
    }
}

impl Engines {
    pub(in crate::games::engines) fn meet(&mut self, fate: Fate, play: &mut Play<'_>) -> Done {
        self.running_mut().ok_or_else(not_solo)?.fate = Some(fate);
        self.leg = Leg::Ended;
        let solo = self.solo.as_ref().ok_or_else(not_solo)?;
        let last_words = match fate {
            Fate::Victory => Some(Deck::Prompts.card(solo.seed, &STORY.victory, 0)),
            Fate::Wrecked => Some(Deck::Prompts.card(solo.seed, &STORY.wreck, 0)),
            Fate::Caught => Some(&solo.pursuer().caught),
            Fate::Abandoned => None,
        };
        // The long line's run gives its own headline and score.
        if solo.long_line.is_none() {
            self.sum_up(solo, last_words.map_or("", String::as_str), play);
        }
        last_words.into_iter().for_each(|text| narrate(text, play));
        Ok(())
    }

    fn sum_up(&self, solo: &Solo, last_words: &str, play: &mut Play<'_>) {
        let (points, turns) = (self.points(solo), count(self.turns(), "Turn", "Turns"));
        tell!(
            play,
            None,
            Result(Milestone),
            Accent,
            "{headline}, after {turns}",
            headline = solo.headline(),
            turns
        );
        let (score, seed) = (points.total(), solo.seed);
        tell!(
            play,
            None,
            Result(Milestone),
            Faint,
            "Score {score} = {points}. Seed {seed}",
            score,
            points,
            seed
        );
        Arc::make_mut(&mut play.common.past_runs).push(PastRun {
            terms: Terms { difficulty: solo.difficulty, seed },
            premise: Name::ours("The short line"),
            ending: if solo.fate == Some(Fate::Victory) { Ending::Won } else { Ending::Lost },
            headline: solo.headline().as_str().into(),
            epilogue: last_words.into(),
            places: u32::try_from(solo.way.len()).unwrap_or(0),
            points: score,
            assisted: self.advice.has_been_given(),
        });
    }

    /// Every Turn so far, with those of a Problem that is not overcome.
    pub(in crate::games::engines) fn turns(&self) -> i64 {
        let unfinished = self.problem.iter().filter(|problem| problem.spaces() > 0).map(|one| one.turns);
        self.overcome.iter().map(|one| one.turns).chain(unfinished).map(|turns| i64::from(turns.get())).sum()
    }

    pub(super) fn points(&self, solo: &Solo) -> Sum {
        let (each, times) = (&HOUSE.score, HOUSE.level(solo.difficulty).points);
        let won = i32::from(solo.fate == Some(Fate::Victory)) * times;
        let problems = self.overcome.len().min(DEPTHS) as i32;
        Sum::of(problems * each.problem * times, "for Problems", Basis::House, "each Problem overcome")
            .plus(won * each.victory, "victory", Basis::House, "the weapon is claimed")
            .plus(won * each.lead * solo.lead.get(), "lead", Basis::House, "the lead at a victory")
            .plus(won * each.deed * solo.deeds.get(), "deeds", Basis::House, "deeds left at a victory")
            .plus(won * each.jack * solo.jacks.get(), "jacks", Basis::House, "jacks left at a victory")
    }

    pub(in crate::games::engines) fn solo_score(&self) -> Option<Score> {
        let solo = self.solo.as_ref()?;
        let fate = solo.fate.map_or("under way".to_owned(), |fate| fate.to_string());
        Some(Score {
            points: self.points(solo).total(),
            summary: format!("{fate}, {}, {}", counted(self.turns(), "Turn", "Turns"), solo.terms().for_gm()),
            ending: solo.fate.map(|fate| if fate == Fate::Victory { Ending::Won } else { Ending::Lost }),
            assisted: self.advice.has_been_given(),
        })
    }

    pub(in crate::games::engines) fn solo_owed(&self) -> Option<String> {
        let solo = self.running()?;
        Some(format!(
            "{} is {} behind; {} and {} left",
            solo.pursuer().name,
            counted(solo.lead, "Turn", "Turns"),
            counted(solo.deeds, "deed", "deeds"),
            counted(solo.jacks, "jack", "jacks")
        ))
    }
}
