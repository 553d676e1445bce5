//! What the shared solo run asks of this game.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use super::descent::Leg;
use super::engine::Charge;
use super::prompt::review;
use super::solo::{FIGURES, Fate, Good, HOUSE, Layout, Pay, Rule, SoloTrain, screen};
use super::{Engines, advisor};
use crate::engine::bots::Ending;
use crate::engine::solo::{Content, Run, RunRules, Terms};
use crate::engine::text::counted;
use crate::engine::{Choice, Done, Play, Rich, arguments, asset, only_if};

#[derive(Deserialize)]
pub enum Own {
    /// For the whole train.
    Get(Good, i32),
    Problem(Layout),
    /// Among what a find `does`, it holds in every Problem.
    Rule(Rule),
}

arguments! {
    #[derive(Default)]
    pub struct Train for [Engines] {
        engines: Option<SoloTrain> = option("How many; one if left out"),
    }
}

impl RunRules for Engines {
    type Effect = Own;
    type RunOptions = Train;

    fn content() -> &'static Content<Own> {
        static CONTENT: LazyLock<Content<Own>> = LazyLock::new(|| asset::tuned!("engines/run.ron"));
        &CONTENT
    }

    fn can_set_out(&self) -> Done {
        let is_clear = self.leg == Leg::Ended || self.problem.is_none() && self.running().is_none();
        only_if(is_clear, "A descent is under way. Play it out, or `end` it.")?;
        let (made, most) = (self.rails.len(), SoloTrain::MAX);
        let too_many = format!(
            "{made} Engines are on the rails, and this descent takes {most}. Bench or remove the rest."
        );
        only_if(made <= most.count() as usize, &too_many)
    }

    fn set_out(&mut self, train: &Train, terms: Terms, play: &mut Play<'_>) -> Done {
        self.go_solo(train.engines, terms, play)
    }

    fn work(&mut self, effect: &Own, play: &mut Play<'_>) -> Done {
        match effect {
            Own::Get(good, amount) => self.receive(Pay::of(*good, *amount), None, play),
            Own::Problem(layout) => self.begin_layout(layout, play),
            Own::Rule(_) => Ok(()),
        }
    }

    fn foretell(&self, effect: &Own, run: &Run) -> Rich {
        match effect {
            Own::Get(good, amount) => Pay::of(*good, *amount).shown(),
            Own::Problem(layout) => {
                let (length, rules) = (layout.length(self.rails.len()), layout.rules(&run.finds));
                let signs = (1..=length).rev().filter_map(|left| rules.sign(left)).collect_vec();
                let marks = signs.iter().unique().map(|sign| {
                    let times = signs.iter().filter(|other| *other == sign).count();
                    Rich::new().faint(format!("{times}× ")).toned(sign.1.tone(sign.2), sign)
                });
                let twists = layout.rules.iter().map(|rule| Rich::new().warn(rule));
                let spaces = Rich::new().strong(format!("{length} spaces"));
                Rich::joined([spaces].into_iter().chain(twists).chain(marks), " · ")
            }
            Own::Rule(rule) => Rich::new().plain(rule),
        }
    }

    fn bars(&self, effect: &Own, _: &Run) -> Option<String> {
        let (Own::Get(good, amount @ ..0), Some(solo)) = (effect, self.running()) else { return None };
        let (spare, lack) = match good {
            Good::Lead => (solo.lead.get() - 1, "You would be caught."),
            Good::Deed => (solo.deeds.get(), "You have too few deeds."),
            Good::Jack => (solo.jacks.get(), "You have too few jacks."),
            Good::Boon => {
                (self.train().any(|engine| engine.boon == Charge::Ready).into(), "No Boon is left.")
            }
            Good::Structure => {
                (self.train().map(|engine| engine.structure.get() - 1).max()?, "It would break you.")
            }
            Good::Brass | Good::Dice | Good::Speed | Good::Power => return None,
        };
        (spare < -amount).then(|| lack.to_owned())
    }

    fn verdict(&self) -> Option<Ending> {
        match self.leg {
            Leg::Problem => None,
            Leg::Between | Leg::Downtime => Some(Ending::Won),
            Leg::Ended => Some(Ending::Lost),
        }
    }

    /// The route's sheds take the place of Downtime.
    fn wind_up(&mut self, _: Ending, _: &mut Play<'_>) -> Done {
        if self.leg != Leg::Ended {
            self.leg = Leg::Between;
        }
        Ok(())
    }

    fn downfall(&self, run: &Run) -> Option<String> {
        match &self.solo {
            Some(solo) if solo.fate.is_some() => Some(solo.headline_at(run.stage())),
            Some(_) if !self.rails.is_empty() => None,
            _ => Some("No train is left".to_owned()),
        }
    }

    fn worth(&self, _: &Run) -> f64 {
        let (Some(solo), worth) = (self.running(), &FIGURES.worth) else { return 0.0 };
        let engines = self.train().map(|engine| {
            worth.structure[engine.structure.count() as usize]
                + f64::from(engine.boon == Charge::Ready) * worth.boon
        });
        let lead =
            f64::from(solo.lead.get()) + worth.short_lead * f64::from(solo.lead.get().min(worth.short));
        lead + engines.sum::<f64>() / self.rails.len().max(1) as f64
            + worth.jacks.iter().take(solo.jacks.count() as usize).sum::<f64>()
            + worth.deeds.iter().take(solo.deeds.count() as usize).sum::<f64>()
            + FIGURES.ahead.dice * f64::from(self.kept_dice())
    }

    fn toll(&self, challenge: &Own, run: &Run) -> f64 {
        let (Own::Problem(layout), Some(solo)) = (challenge, self.running()) else { return 0.0 };
        let (cost, worth) = (advisor::cost_of(self, layout), &FIGURES.worth);
        let shortfall = (cost + f64::from(worth.margin - solo.lead.get())).max(0.0);
        cost + worth.risk * shortfall - f64::from(FIGURES.gain(run))
    }

    fn gauges(&self, _: &Run) -> Vec<Rich> {
        self.solo.iter().flat_map(|solo| screen::gauges(self, solo)).collect()
    }

    fn word(&self, key: &str, _: &Run) -> Option<String> {
        let pursuer = self.solo.as_ref()?.pursuer();
        match key {
            "Pursuer" => Some(pursuer.name.to_string()),
            "pursuer" => Some(pursuer.name.as_str().replacen("The ", "the ", 1)),
            "chase" => Some(pursuer.start.clone()),
            _ => None,
        }
    }

    fn epilogue(&self, run: &Run) -> Vec<String> {
        let Some(solo) = self.solo.as_ref().filter(|_| !self.overcome.is_empty()) else { return Vec::new() };
        let (pursuer, behind) = (&solo.pursuer().name, counted(solo.lead, "Turn", "Turns"));
        let chase = match solo.lead.get() {
            _ if run.ending != Some(Ending::Won) => None,
            0 => Some(format!("{pursuer} had hold of your last coupling as you broke through.")),
            1..=3 => Some(format!("{pursuer} was {behind} behind, and has not forgiven you.")),
            4..=9 => Some(format!("{pursuer} pulled in {behind} late, to an empty platform.")),
            _ => Some(format!("{pursuer} never came within sight of your smoke.")),
        };
        let engines = self.rails.iter().filter_map(|id| self.roster.get(*id).ok());
        let worn = engines.max_by_key(|engine| engine.sheet.setbacks).and_then(|engine| {
            let (name, falters) = (&engine.name, engine.sheet.setbacks.get());
            match falters {
                _ if solo.fate == Some(Fate::Wrecked) => None,
                0 => Some(format!("{name} never faltered once.")),
                1..=5 => None,
                _ => Some(format!("{name} faltered {falters} times on the way down.")),
            }
        });
        chase.into_iter().chain(worn).collect()
    }

    fn points_for(&self, run: &Run) -> i32 {
        let (each, won) = (&HOUSE.score, self.solo.as_ref().filter(|_| run.ending == Some(Ending::Won)));
        won.map_or(0, |solo| {
            each.lead * solo.lead.get() + each.deed * solo.deeds.get() + each.jack * solo.jacks.get()
        })
    }

    fn offers(&self, run: &Run) -> Vec<Choice> {
        vec![if run.ending.is_some() { review() } else { screen::short_line() }]
    }
}
