//! The solo run: a scavenging trip that must be back in camp before moonrise. All of it is our house rules.

mod effects;
mod errand;
mod prompt;
mod worth;

use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use errand::Errand;
pub use errand::haul;

use super::Embers;
use super::camp::{Camp, Clock, Hours, Span};
use super::luck::steps;
use super::moon::Moon;
use super::scrapper::{is_alive, is_scrapping};
use super::supplies::Supply;
use super::tables::TABLES;
use crate::engine::bots::Ending;
use crate::engine::solo::fights::bring_heroes;
use crate::engine::solo::{self, Content, NoOptions, Run, RunRules, Terms};
use crate::engine::text::all_of;
use crate::engine::{Bounded, Common, Done, Id, Name, Play, Rich, Stop, asset, only_if, recorded, tell};
use effects::{Foe, Own};

static FIGURES: LazyLock<Figures> = LazyLock::new(|| asset::tuned!("embers/run_figures.ron"));

/// `assets/embers/run_figures.ron` says what each means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Figures {
    leaders: Vec<Name>,
    followers: Vec<Name>,
    usual_might: f64,
    hours: (Span, Span, Span),
    toughness: (f64, f64, f64),
    rations: (i32, i32, i32),
    salvage: Name,
    quota: i32,
    searches: i32,
    caught: Name,
    moonrise: String,
    horrors: Vec<Foe>,
    farewells: Vec<String>,
    worth: worth::Weights,
}

recorded! {
    /// What the game keeps of a run, for as long as it lasts.
    pub struct Trip {
        errand: Option<Errand>,
        /// The player has let the errand's rolls stand.
        is_done: bool,
        /// Those who set out, and which of them have been mourned.
        party: Vec<Id>,
        fallen: Vec<Id>,
        /// Foes' hits, in per cent of those in the content.
        scale: Bounded<10, 999>,
    }
}

/// For what only a table's GM does.
pub fn at_a_table(_: &Embers, common: &Common) -> Done {
    match solo::under_way(common) {
        Some(_) => Err(Stop::Rule("In a solo run Firebox is the GM, and sees to that itself.".to_owned())),
        None => Ok(()),
    }
}

impl Embers {
    /// The run exists by now, and its route gives the way home.
    fn leave_camp(&mut self, name: &Name, play: &mut Play<'_>) -> Done {
        let run = solo::needed(play.common)?;
        let (difficulty, party) = (run.terms.difficulty, self.waiting().map(|one| one.id).collect_vec());
        let might = self.waiting().map(|one| (one.sheet.spare_hits() + 1) * one.sheet.best_attack().pool);
        let scale = (f64::from(might.sum::<i32>()) / FIGURES.usual_might).powf(0.8);
        let scale = Bounded::new((100.0 * scale * difficulty.of(FIGURES.toughness)) as i32);
        let left = difficulty.of(FIGURES.hours);
        (self.moon, self.place) = (Moon::Down, None);
        self.clock = Some(Clock { left, dark: left, night: Span::MAX });
        self.camp = Some(Camp { name: name.clone(), away: Hours::new(run.progress().1 as i32) });
        self.supplies.insert(FIGURES.salvage.clone(), Supply::default());
        let lacking = difficulty.of(FIGURES.rations) * party.len() as i32 - self.carried(&TABLES.ration);
        self.trip = Some(Trip { errand: None, is_done: false, party, fallen: Vec::new(), scale });
        if lacking > 0 { self.hand_out(&TABLES.ration, lacking, play) } else { Ok(()) }
    }

    /// After every command.
    pub(super) fn follow_the_run(&mut self, play: &mut Play<'_>) -> Done {
        match solo::under_way(play.common) {
            _ if self.trip.is_none() => Ok(()),
            Some(_) => self.take_up_tools(),
            None => {
                (self.trip, self.camp, self.clock, self.place, self.moon) = Default::default();
                self.supplies.remove(&FIGURES.salvage);
                self.for_each_sheet(|sheet| sheet.unfed = Hours::MIN)
            }
        }
    }

    /// The content asks for this find, to send a horror after the party at each step.
    pub(super) fn note_moonrise(&self, play: &mut Play<'_>) {
        let Ok(run) = solo::needed_mut(play.common) else { return };
        run.finds.retain(|find| *find != FIGURES.caught);
        if self.moon == Moon::Up {
            run.finds.push(FIGURES.caught.clone());
            tell!(play, None, Story, Story, "{text}", text = FIGURES.moonrise);
        }
    }

    /// Tells of whoever has died since it was last asked, and shares out what they carried.
    fn mourn(&mut self, play: &mut Play<'_>) -> Done {
        let Some(trip) = self.trip.clone() else { return Ok(()) };
        for id in trip.party.iter().filter(|id| !trip.fallen.contains(id)) {
            let Some(one) = self.roster.get(*id).ok().filter(|one| !is_alive(one)).cloned() else { continue };
            self.trip.iter_mut().for_each(|trip| trip.fallen.push(*id));
            if self.waiting().next().is_none() {
                continue;
            }
            if let Some(farewell) = solo::needed(play.common)?.pick(one.name.as_str(), &FIGURES.farewells) {
                tell!(play, None, Story, Story, "{text}", text = farewell.replace('$', one.name.as_str()));
            }
            for (name, supply, count) in one.sheet.pack.iter() {
                self.roster.sheet_mut(*id)?.pack.take(name, count);
                play.quietly(|play| self.hand_over(name, supply, count, play))?;
            }
        }
        Ok(())
    }
}

impl RunRules for Embers {
    type Effect = Own;
    type RunOptions = NoOptions;

    fn content() -> &'static Content<Own> {
        static CONTENT: LazyLock<Content<Own>> = LazyLock::new(|| asset::tuned!("embers/run.ron"));
        &CONTENT
    }

    fn can_set_out(&self) -> Done {
        only_if(
            !self.roster.iter().any(|one| one.npc && !one.benched && is_alive(one)),
            "The GM's characters are about. Bench or remove them, or go solo in a new campaign.",
        )?;
        only_if(
            !self.keeps_time() || self.trip.is_some(),
            "A run has its own camp and clock. Give `camp gone` and `moon-clock 0`, or go solo in a new campaign.",
        )
    }

    fn set_out(&mut self, _: &NoOptions, terms: Terms, play: &mut Play<'_>) -> Done {
        if !self.roster.iter().any(is_scrapping) {
            bring_heroes(self, &FIGURES.leaders, 1, terms, play)?;
            bring_heroes(self, &FIGURES.followers, 2, terms, play)?;
        }
        self.for_each_sheet(|sheet| {
            (sheet.wounds, sheet.owed, sheet.unfed, sheet.latest, sheet.acted_at, sheet.luck_spent_in) =
                Default::default();
        })
    }

    fn work(&mut self, effect: &Own, play: &mut Play<'_>) -> Done {
        self.carry_out(effect, play)
    }

    fn foretell(&self, effect: &Own, run: &Run) -> Rich {
        self.in_brief(effect, run)
    }

    fn bars(&self, effect: &Own, _: &Run) -> Option<String> {
        self.lack(effect)
    }

    fn verdict(&self) -> Option<Ending> {
        self.end_of_the_errand()
    }

    fn wind_up(&mut self, ending: Ending, play: &mut Play<'_>) -> Done {
        self.close_the_errand(ending, play)?;
        self.mourn(play)
    }

    fn downfall(&self, _: &Run) -> Option<String> {
        let headline = if self.moon == Moon::Up { "Taken under the moon" } else { "Lost in the dark" };
        (!self.roster.iter().any(is_scrapping)).then(|| headline.to_owned())
    }

    fn worth(&self, run: &Run) -> f64 {
        self.standing(run)
    }

    fn toll(&self, challenge: &Own, run: &Run) -> f64 {
        self.expected_cost(challenge, run)
    }

    fn chance_of(&self, challenge: &Own, run: &Run) -> Option<f64> {
        self.best_for(challenge, run).map(|(_, odds)| odds.passes())
    }

    fn gauges(&self, run: &Run) -> Vec<Rich> {
        prompt::gauges(self, run)
    }

    fn word(&self, key: &str, _: &Run) -> Option<String> {
        self.camp.as_ref().filter(|_| key == "camp").map(|camp| camp.name.to_string())
    }

    fn epilogue(&self, run: &Run) -> Vec<String> {
        let fallen =
            self.trip.iter().flat_map(|trip| &trip.fallen).filter_map(|id| self.roster.get(*id).ok());
        let fallen = fallen.map(|one| &one.name).collect_vec();
        let (is_won, debtor) =
            (run.ending == Some(Ending::Won), self.waiting().max_by_key(|one| self.debt_of(one)));
        let sentences = [
            (!fallen.is_empty())
                .then(|| format!("A place was laid for {}, and not cleared.", all_of(fallen))),
            debtor.filter(|one| self.debt_of(one) > 0).map(|one| {
                format!(
                    "{} still owes the dark {} of luck, and it does not forget.",
                    one.name,
                    steps(self.debt_of(one))
                )
            }),
            match self.hours_to_spare().filter(|_| is_won) {
                Some(..0) => {
                    Some("Those who walked under the moon sleep with a cloth over their eyes.".to_owned())
                }
                Some(0) => Some("The bar was still dropping when the roofs turned red.".to_owned()),
                _ => None,
            },
        ];
        sentences.into_iter().flatten().collect()
    }

    fn points_for(&self, run: &Run) -> i32 {
        let brought_home = self.waiting().map(|one| 30 - 10 * self.debt_of(one)).sum::<i32>()
            + 5 * (run.stock(FIGURES.salvage.as_str()) + self.hours_to_spare().unwrap_or(0).max(0));
        if run.ending == Some(Ending::Won) { brought_home.max(0) } else { 0 }
    }
}
