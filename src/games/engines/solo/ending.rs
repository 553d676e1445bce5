//! How a solo descent ends, and what it scores.

use super::deck::Deck;
use super::tables::{HOUSE, STORY};
use super::{DEPTHS, Fate, Solo, not_solo};
use crate::engine::text::counted;
use crate::engine::{Basis, Done, Play, Score, Sum, count, tell};
use crate::games::engines::Engines;
use crate::games::engines::descent::{Leg, narrate};

impl Solo {
    /// "Caught by The Rust"
    pub(super) fn headline(&self) -> String {
        let depth = &STORY.depths[self.way.len().clamp(1, DEPTHS) - 1].name;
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
        match fate {
            Fate::Victory => narrate(Deck::Prompts.card(seed, &STORY.victory, 0).as_str(), play),
            Fate::Wrecked => narrate(Deck::Prompts.card(seed, &STORY.wreck, 0).as_str(), play),
            Fate::Caught => narrate(&solo.pursuer().caught, play),
            Fate::Abandoned => {}
        }
        Ok(())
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
            finished: solo.fate.is_some(),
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
