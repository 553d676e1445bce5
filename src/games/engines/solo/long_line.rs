//! The long line: the descent by a shared run's route, whose Problems have marked spaces.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::rules::{Rule, Rules};
use super::signs::{Good, Pay, Sign};
use super::tables::FIGURES;
use super::{Fate, Lead, not_solo};
use crate::engine::bots::Ending;
use crate::engine::solo::{self, Effect, Kind, RunRules};
use crate::engine::{Bounded, Done, Name, Play, Tone, Who, phrase, recorded, tell};
use crate::games::engines::Engines;
use crate::games::engines::descent::{Leg, Length};
use crate::games::engines::engine::{Charge, Structure};
use crate::games::engines::run::Own;

pub const BRASS: &str = "brass";

pub type KeptDice = Bounded<-2, 3>;

recorded! {
    #[derive(Default)]
    pub struct LongLine {
        /// The run's finds as the Problem began, since a view has only the game to go by.
        pub finds: Vec<Name>,
        /// For the next roll, whoever makes it.
        pub dice: KeptDice,
        /// The run's, for `get score`.
        pub points: i32,
    }
}

/// A Problem of the long line. It is found again by its title.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    pub title: Name,
    /// A letter for each space: `a` has the first of the marks, `b` the second, and `.` none.
    pub track: String,
    pub marks: Vec<Sign>,
    #[serde(default)]
    pub rules: Vec<Rule>,
}

impl Layout {
    /// Each, with whether it is a finale.
    pub fn all() -> impl Iterator<Item = (&'static Self, bool)> {
        Engines::content().places.iter().flat_map(|place| {
            let mut lists = Vec::from_iter(place.choices.iter().map(|choice| choice.does.as_slice()));
            let mut found = Vec::new();
            while let Some(list) = lists.pop() {
                for effect in list {
                    lists.extend(effect.branches());
                    if let Effect::Challenge { of: Own::Problem(layout), .. } = effect {
                        found.push((layout, place.kind == Kind::Finale));
                    }
                }
            }
            found
        })
    }

    pub fn titled(title: &Name) -> Option<(&'static Self, bool)> {
        static ALL: LazyLock<HashMap<&Name, (&Layout, bool)>> =
            LazyLock::new(|| Layout::all().map(|one| (&one.0.title, one)).collect());
        ALL.get(title).copied()
    }

    /// A longer train has more Powers and spreads its damage, so its Track starts further back.
    pub fn length(&self, engines: usize) -> usize {
        self.track.len() + FIGURES.more_spaces[engines.clamp(1, FIGURES.more_spaces.len()) - 1]
    }

    pub fn rules(&self, finds: &[Name]) -> Rules {
        let sign = |letter: u8| self.marks.get(usize::from(letter.checked_sub(b'a')?)).copied();
        let all = [Rule::Slowing(FIGURES.slowing)]
            .into_iter()
            .chain(self.rules.iter().copied())
            .chain(rules_of(finds));
        Rules::new(self.track.bytes().rev().map(sign).collect(), &Vec::from_iter(all))
    }
}

fn rules_of(finds: &[Name]) -> impl Iterator<Item = Rule> {
    let held = finds.iter().filter_map(|name| Engines::content().find(name)).flat_map(|find| &find.does);
    held.filter_map(|effect| if let Effect::Own(Own::Rule(rule)) = effect { Some(*rule) } else { None })
}

impl Engines {
    /// While it is under way.
    pub(in crate::games::engines) fn long_line(&self) -> Option<&LongLine> {
        self.running()?.long_line.as_ref()
    }

    pub(in crate::games::engines) fn long_line_mut(&mut self) -> Option<&mut LongLine> {
        self.running_mut()?.long_line.as_mut()
    }

    /// Of the Problem in hand, with whether it is the finale.
    pub(in crate::games::engines) fn layout(&self) -> Option<(&'static Layout, bool)> {
        self.long_line().and_then(|_| Layout::titled(&self.problem.as_ref()?.title))
    }

    /// Each that bears on the Problem in hand, with its rules.
    pub(in crate::games::engines) fn finds(
        &self,
    ) -> impl Iterator<Item = (&Name, impl Iterator<Item = Rule>)> {
        let finds = self.long_line().into_iter().flat_map(|line| &line.finds);
        finds.map(|name| (name, rules_of(std::slice::from_ref(name))))
    }

    pub(in crate::games::engines) fn kept_dice(&self) -> i32 {
        self.long_line().map_or(0, |line| line.dice.get())
    }

    pub(in crate::games::engines) fn begin_layout(&mut self, layout: &Layout, play: &mut Play<'_>) -> Done {
        let run = solo::needed(play.common)?;
        let solo = self.running_mut().ok_or_else(not_solo)?;
        solo.gain = FIGURES.gain(run).into();
        solo.long_line.iter_mut().for_each(|line| line.finds.clone_from(&run.finds));
        let length = Length::new(layout.length(self.rails.len()) as i32);
        self.begin_problem(layout.title.clone(), length, play)?;
        self.start_by_the_rules()
    }

    /// From the marks on one Engine's Turn, or from a place to the whole train. Neither takes the last
    /// point of Structure, and a place does not take the last of the lead.
    pub(in crate::games::engines) fn receive(
        &mut self,
        pay: Pay,
        by: Option<&Who>,
        play: &mut Play<'_>,
    ) -> Done {
        if pay == Pay::default() {
            return Ok(());
        }
        let solo = self.running_mut().ok_or_else(not_solo)?;
        let longest = solo.longest_lead().max(solo.lead.get());
        solo.lead = Lead::new((solo.lead.get() + pay.get(Good::Lead)).min(longest).max(by.is_none().into()));
        solo.deeds += pay.get(Good::Deed);
        solo.jacks += pay.get(Good::Jack);
        solo.long_line.iter_mut().for_each(|line| line.dice += pay.get(Good::Dice));
        play.common.run.iter_mut().for_each(|run| run.spend(BRASS, -pay.get(Good::Brass)));
        let speeds = self.problem_mut().ok().map(|problem| {
            let before = problem.speed;
            problem.speed += pay.get(Good::Speed);
            (before, problem.speed)
        });
        let speeds = speeds.filter(|(before, after)| before != after);
        let charged = |charge: Charge, good: Good| match pay.get(good) {
            0 => charge,
            1.. => Charge::Ready,
            _ => Charge::Spent,
        };
        for id in by.map_or_else(|| self.rails.clone(), |who| vec![who.id]) {
            let engine = self.roster.sheet_mut(id)?;
            engine.structure = after_marks(engine.structure, pay);
            (engine.power, engine.boon) =
                (charged(engine.power, Good::Power), charged(engine.boon, Good::Boon));
        }
        let tone = if pay.each().all(|(good, amount)| good.tone(amount) == Tone::Good) {
            Tone::Good
        } else {
            Tone::Warn
        };
        play.involving(by, |play| {
            let speed = || speeds.map(|(before, after)| phrase!(": Speed {before} → {after}", before, after));
            tell!(
                play,
                None,
                Result,
                tone,
                "That brings {gifts}{speed}",
                gifts = pay.shown().to_string(),
                speed = speed()
            )
        });
        Ok(())
    }

    /// The shared run may have ended by itself, and keeps the score.
    pub(in crate::games::engines) fn follow_the_run(&mut self, play: &mut Play<'_>) {
        let Some(ending) = play.common.run.as_ref().map(|run| run.ending) else { return };
        solo::note_help(self.advice.has_been_given(), play.common);
        let score = play.is_watched().then(|| solo::score(self, play.common)).flatten();
        let Some(solo) = self.solo.as_mut() else { return };
        let Some(line) = &mut solo.long_line else { return };
        line.points = score.map_or(line.points, |score| score.points);
        if let Some(ending) = ending.filter(|_| solo.fate.is_none()) {
            solo.fate = Some(if ending == Ending::Won { Fate::Victory } else { Fate::Abandoned });
            self.leg = Leg::Ended;
        }
    }
}

pub fn after_marks(structure: Structure, pay: Pay) -> Structure {
    Structure::new((structure.get() + pay.get(Good::Structure)).max(structure.get().min(1)))
}
