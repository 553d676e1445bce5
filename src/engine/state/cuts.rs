//! Fitting the time plan into what is left of the slot. All of these figures are ours.

use std::fmt;

use itertools::Itertools;
use jiff::Timestamp;

use super::prepared::{Minutes, Prepared, Scene};
use crate::engine::text::counted;
use crate::engine::verbs::scenes::CutScene;
use crate::engine::{Common, Name, Sought};

/// Scenes are shortened by so many minutes at a time, to no less than half.
const STEP: i32 = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Cut {
    pub scene: Name,
    pub from: i32,
    /// None at all, for a scene that is skipped.
    pub to: i32,
    /// How to play it faster, or what is lost with it.
    pub advice: String,
}

impl Cut {
    fn of(scene: &Scene, to: i32) -> Self {
        let has = |verb: &str| scene.lines.values().any(|line| line.as_str().split(' ').next() == Some(verb));
        let advice = match to {
            0 if scene.lines.is_empty() => "tell it in a sentence".to_owned(),
            0 => format!("leaves out {}", scene.lines.values().join("; ")),
            _ if has("foe") || has("fight") => "have the foes break early".to_owned(),
            _ if has("problem") => "allow every deed".to_owned(),
            _ => "one roll for the party, not one each".to_owned(),
        };
        Self { scene: scene.title.clone(), from: scene.allowed(), to, advice }
    }

    pub fn saves(&self) -> i32 {
        self.from - self.to
    }

    pub fn command(&self) -> CutScene {
        CutScene { scene: Sought::new(&self.scene), minutes: Minutes::new(self.to) }
    }
}

impl fmt::Display for Cut {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to {
            0 => write!(out, "Skip {}", self.scene),
            to => write!(out, "Shorten {} to {}", self.scene, counted(to, "minute", "minutes")),
        }
    }
}

impl Prepared {
    /// The place of the last scene, or of the one before if the last is an epilogue of half its length or
    /// less. No cut is offered from there on.
    pub fn finale(&self) -> usize {
        let mut minutes = self.scenes.values().rev().map(|scene| scene.minutes.get());
        let has_epilogue =
            minutes.next_tuple().is_some_and(|(last, before)| before > 0 && last * 2 <= before);
        self.scenes.len().saturating_sub(1 + usize::from(has_epilogue))
    }
}

/// A scene that is still to be played, or is being.
#[derive(Clone, Copy)]
pub struct Ahead<'a> {
    pub scene: &'a Scene,
    /// The minutes that it still needs.
    pub needs: i32,
    /// How many of them could go.
    spare: i32,
    can_be_skipped: bool,
}

impl Common {
    pub fn scenes_ahead(&self, now: Timestamp) -> Vec<Ahead<'_>> {
        let (at_hand, finale) = (self.prepared.index(self.scene_now.as_ref()), self.prepared.finale());
        let spent = self.slot.as_ref().map_or(0, |slot| slot.spent_on_the_scene(now));
        let scenes = self.prepared.scenes.values().enumerate().skip(at_hand.unwrap_or(0));
        let ahead = scenes.map(|(at, scene)| {
            let needs = (scene.allowed() - if Some(at) == at_hand { spent } else { 0 }).max(0);
            let least = (scene.minutes.get() + 2 * STEP - 1) / (2 * STEP) * STEP;
            let spare = if at < finale { (scene.allowed() - least).clamp(0, needs) } else { 0 };
            // The opening sets the story up.
            Ahead {
                scene,
                needs,
                spare,
                can_be_skipped: needs > 0 && at > at_hand.unwrap_or(0) && at < finale,
            }
        });
        ahead.collect()
    }

    /// By how much the rest of the plan is longer than the rest of the slot. Below 0, there is time to spare.
    pub fn minutes_over(&self, now: Timestamp) -> i32 {
        let needed = self.scenes_ahead(now).iter().fold(0, |sum: i32, it| sum.saturating_add(it.needs));
        self.slot
            .as_ref()
            .filter(|_| needed > 0)
            .map_or(0, |slot| needed.saturating_sub(slot.minutes_left(now)))
    }

    /// Cuts that together make the plan fit, or come as near as can be. As few scenes as possible are skipped,
    /// those that set up least first, and the shortening is spread over the rest.
    pub fn best_cuts(&self, now: Timestamp) -> Vec<Cut> {
        let (mut ahead, mut over) = (self.scenes_ahead(now), self.minutes_over(now));
        let mut saved = vec![0; ahead.len()];
        while over > ahead.iter().map(|it| it.spare).sum() {
            let open = ahead.iter_mut().zip(&mut saved).filter(|(it, _)| it.can_be_skipped);
            let Some((it, saved)) = open.min_by_key(|(it, _)| (it.scene.lines.len(), -it.needs)) else {
                break;
            };
            (*saved, it.spare, it.can_be_skipped, over) = (it.needs, 0, false, over - it.needs);
        }
        while let Some((it, saved)) = ahead
            .iter_mut()
            .zip(&mut saved)
            .filter(|(it, _)| over > 0 && it.spare > 0)
            .max_by_key(|(it, _)| it.spare)
        {
            let step = it.spare.min(STEP);
            (*saved, it.spare, over) = (*saved + step, it.spare - step, over - step);
        }
        let cut = ahead.iter().zip(saved).filter(|(_, saved)| *saved > 0);
        cut.map(|(it, saved)| Cut::of(it.scene, it.scene.allowed() - saved)).collect()
    }

    /// Every single cut that would help, in the order of the scenes.
    pub fn cuts(&self, now: Timestamp) -> Vec<Cut> {
        let wanted = self.minutes_over(now).max(0).saturating_add(STEP - 1) / STEP * STEP;
        let of = |it: Ahead<'_>| {
            let shortened =
                (it.spare > 0).then(|| Cut::of(it.scene, it.scene.allowed() - it.spare.min(wanted)));
            shortened.into_iter().chain(it.can_be_skipped.then(|| Cut::of(it.scene, 0)))
        };
        self.scenes_ahead(now).into_iter().filter(|_| wanted > 0).flat_map(of).collect()
    }
}
