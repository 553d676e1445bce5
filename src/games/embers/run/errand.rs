//! A run's challenges: one roll that waits for luck, a search, or a fight.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::FIGURES;
use super::effects::{Edge, Foe, Own, edge, search_hours};
use crate::engine::add::{Add, Crowd};
use crate::engine::bots::{Ending, Tactics};
use crate::engine::record::Whole;
use crate::engine::solo::{self, Run};
use crate::engine::{Character, Done, Name, Play, Verdict, Who, only_if, refuse, rule, tell};
use crate::games::embers::Embers;
use crate::games::embers::check::{Attempt, Dc, ExtraDice, Pairing, Terms};
use crate::games::embers::commands::{AddOptions, MoveOn, TryIt};
use crate::games::embers::luck::Luck;
use crate::games::embers::scrapper::{Sheet, is_scrapping};
use crate::games::embers::scrapping::Tier;
use crate::games::embers::tables::{Figure, TABLES};

/// A search for rations finds so many for each that it would at a table.
const RATIONS_FOUND: i32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Errand {
    Trial {
        skill: Name,
        dc: Dc,
        dice: ExtraDice,
    },
    Search {
        left: Figure,
        dice: ExtraDice,
        /// The salvage that the camp still wanted as it began.
        wanted: Figure,
    },
    Fight {
        cornered: bool,
    },
}

impl Whole for Errand {}

impl Own {
    pub(super) fn errand(&self, run: &Run) -> Option<Errand> {
        Some(match self {
            Self::Try(skill, dc) => {
                Errand::Trial { skill: skill.clone(), dc: *dc, dice: edge(run, Edge::CheckDice).into() }
            }
            Self::Search { dice, .. } => Errand::Search {
                left: (FIGURES.searches + edge(run, Edge::Searches)).into(),
                dice: (dice + edge(run, Edge::SearchDice)).into(),
                wanted: (FIGURES.quota - run.stock(FIGURES.salvage.as_str())).into(),
            },
            Self::Fight(_) | Self::Stand(_) => Errand::Fight { cornered: matches!(self, Self::Stand(_)) },
            _ => return None,
        })
    }
}

/// What a search turns up in a run. Salvage is richer in a higher tier, and stands in for every poor find.
/// Medicine and tools come singly.
pub fn haul(sought: &Name, tier: Tier, outcome: Verdict) -> Option<(&Name, i32)> {
    match TABLES.rung(outcome).found {
        0 => (outcome == Verdict::Partial).then_some((&FIGURES.salvage, 1)),
        found if *sought == FIGURES.salvage => Some((sought, found * (tier.get() + 1))),
        found if *sought == TABLES.ration => Some((sought, found * RATIONS_FOUND)),
        _ => Some((sought, 1)),
    }
}

impl Embers {
    pub(in crate::games::embers) fn errand(&self) -> Option<&Errand> {
        self.trip.as_ref()?.errand.as_ref()
    }

    pub(in crate::games::embers) fn is_cornered(&self) -> bool {
        matches!(self.errand(), Some(Errand::Fight { cornered: true }))
    }

    /// In a run nobody attacks twice running, so that the best fighter does not fight alone.
    pub(in crate::games::embers) fn is_out_of_breath(&self, one: &Character<Sheet>) -> bool {
        self.trip.is_some()
            && self.latest_roll().is_some_and(|(last, _)| last.id == one.id)
            && self.roster.iter().any(|other| is_scrapping(other) && other.id != one.id)
    }

    /// Everyone searches once before anyone searches again.
    pub(super) fn searchers(&self) -> Vec<&Character<Sheet>> {
        let fresh = self.waiting().filter(|one| one.sheet.latest.0.is_none()).collect_vec();
        if fresh.is_empty() { self.waiting().collect() } else { fresh }
    }

    /// Uses up one of the place's searches, and gives the dice that it adds.
    pub(in crate::games::embers) fn take_a_search(
        &mut self,
        who: &Who,
        play: &mut Play<'_>,
    ) -> Done<Option<ExtraDice>> {
        let is_due = self.searchers().iter().any(|one| one.id == who.id);
        match self.trip.as_mut().map(|trip| &mut trip.errand) {
            None => Ok(None),
            Some(Some(Errand::Search { left, dice, .. })) if left.get() > 0 => {
                rule!(play, is_due, "{who} has searched here, and someone else has not.");
                *left -= 1;
                Ok(Some(*dice))
            }
            Some(_) => play.breach("There is nothing to search here.".to_owned()).map(|()| None),
        }
    }

    pub(super) fn open_an_errand(&mut self, effect: &Own, play: &mut Play<'_>) -> Done {
        let run = solo::needed(play.common)?.clone();
        match effect {
            Own::Search { tier, hours, .. } => {
                (self.tier, self.place) = (*tier, run.place.clone());
                self.linger(search_hours(*hours, &run), true, play)?;
            }
            Own::Fight(foes) | Own::Stand(foes) => {
                self.foes_met(foes, &run).into_iter().try_for_each(|foe| self.add_foe(foe, play))?;
            }
            _ => {}
        }
        self.trip.iter_mut().for_each(|trip| trip.errand = effect.errand(&run));
        let rule = match effect {
            Own::Try(..) => "A partial takes an hour, and a critical failure hurts",
            Own::Search { .. } => "Each names what they seek, and a critical failure hurts",
            _ => "A miss hurts, and nobody attacks twice running",
        };
        tell!(play, None, Bookkeeping, Faint, "{rule}", rule);
        self.take_up_tools()
    }

    fn add_foe(&mut self, Foe(name, count, dc, hits, temperament): Foe, play: &mut Play<'_>) -> Done {
        let count = (count > 1 || self.roster.named(&name).is_some()).then(|| count.into());
        let own =
            AddOptions { ratings: Default::default(), dc: Some(dc), hits: Some(hits.into()), horror: false };
        let crowd = Crowd { count, temperament: Some(temperament), ..Crowd::default() };
        self.create(&Add { name: Some(name), npc: true, own, player: None, crowd }, play)
    }

    /// Changing tools costs nothing, so everyone holds their best for the errand.
    pub(super) fn take_up_tools(&mut self) -> Done {
        let skill = match self.errand() {
            None => return Ok(()),
            Some(Errand::Trial { skill, .. }) => TABLES.rating(skill).map(|rating| &rating.name),
            Some(Errand::Search { .. }) => Some(&TABLES.scrapping_skill),
            Some(Errand::Fight { .. }) => None,
        };
        self.for_each_sheet(|sheet| {
            let means = skill.map_or_else(|| sheet.best_attack(), |skill| sheet.means(skill));
            sheet.in_hand = means.tool.or(sheet.in_hand.as_ref()).cloned();
        })
    }

    pub(in crate::games::embers) fn can_try(&self) -> Done {
        only_if(
            matches!(self.errand(), Some(Errand::Trial { .. })),
            "No place of a solo run is asking for a roll.",
        )?;
        only_if(self.latest_roll().is_none(), "The roll is made. Raise it with `luck`, or `move-on`.")
    }

    pub(in crate::games::embers) fn try_it(
        &mut self,
        TryIt { name: who }: &TryIt,
        play: &mut Play<'_>,
    ) -> Done {
        let Some(Errand::Trial { skill, dc, dice }) = self.errand().cloned() else { return self.can_try() };
        let Some(skill) = TABLES.rating(&skill) else { refuse!("There is no skill called {skill}.") };
        let terms = Terms {
            purpose: "a check",
            pairing: Pairing::usual(&skill.name),
            dice: Some(dice),
            dc,
            foe: None,
        };
        let attempt = self.roll(who, terms, play)?;
        self.conclude(who, attempt, play)
    }

    pub(in crate::games::embers) fn can_move_on(&self) -> Done {
        match self.errand() {
            Some(Errand::Trial { .. }) => only_if(self.latest_roll().is_some(), "Someone must `try` first."),
            Some(Errand::Search { .. }) => Ok(()),
            Some(Errand::Fight { .. }) => refuse!("The way out of a fight is to win it, or to `flee`."),
            None => refuse!("No roll or search of a solo run is waiting."),
        }
    }

    pub(in crate::games::embers) fn move_on(&mut self, _: &MoveOn, play: &mut Play<'_>) -> Done {
        self.trip.iter_mut().for_each(|trip| trip.is_done = true);
        tell!(play, None, Action, Faint, "The party moves on");
        Ok(())
    }

    /// The latest roll, if it failed and luck could still save it.
    pub(super) fn open_failure(&self) -> Option<(&Character<Sheet>, &Attempt)> {
        self.latest_roll()
            .filter(|(one, it)| it.outcome < Verdict::Partial && is_scrapping(one) && self.can_use_luck(one))
    }

    pub(super) fn end_of_the_errand(&self) -> Option<Ending> {
        let is_done = self.trip.as_ref().is_some_and(|trip| trip.is_done);
        let is_settled = is_done || self.open_failure().is_none();
        match self.errand() {
            None => Some(Ending::Stalemate),
            Some(_) if self.waiting().next().is_none() => Some(Ending::Lost),
            Some(_) if self.owing().is_some() => None,
            Some(Errand::Fight { .. }) => self.ending(),
            Some(Errand::Search { left, .. }) => {
                (is_done || left.get() == 0 && is_settled).then_some(Ending::Won)
            }
            Some(Errand::Trial { .. }) => match self.latest_roll()?.1.outcome >= Verdict::Partial {
                true => Some(Ending::Won),
                false => is_settled.then_some(Ending::Stalemate),
            },
        }
    }

    pub(super) fn close_the_errand(&mut self, ending: Ending, play: &mut Play<'_>) -> Done {
        let (run, latest) = (solo::needed(play.common)?.clone(), self.latest_roll());
        let latest = latest.map(|(one, attempt)| (one.who(), attempt.outcome));
        let errand = self.trip.as_mut().and_then(|trip| {
            trip.is_done = false;
            trip.errand.take()
        });
        if let Some((who, _)) = latest.as_ref().filter(|(who, _)| !self.has_fallen(who.id)) {
            solo::needed_mut(play.common)?.hero = Some(who.id);
        }
        // Luck cannot reach back to a place that has been left.
        for id in self.roster.party().map(|one| one.id).collect_vec() {
            self.roster.sheet_mut(id)?.latest.0 = None;
        }
        let foes =
            self.roster.iter().filter(|one| one.npc && one.id > run.known).map(|one| one.id).collect_vec();
        foes.into_iter().for_each(|id| self.roster.remove(id));
        match (errand, latest) {
            (Some(Errand::Trial { .. }), Some((who, Verdict::CriticalFailure))) => self.wound(&who, 1, play),
            (Some(Errand::Trial { .. }), Some((_, Verdict::Partial))) if edge(&run, Edge::Patience) == 0 => {
                self.linger(1, true, play)
            }
            (Some(Errand::Search { .. }), _) => {
                let found = self.carried(&FIGURES.salvage);
                self.for_each_sheet(|sheet| sheet.pack.take(&FIGURES.salvage, found))?;
                add_salvage(found, play)
            }
            (Some(Errand::Fight { .. }), _) if ending == Ending::Won => self.after_a_win(&run, play),
            (Some(Errand::Fight { cornered: false }), _) if ending == Ending::Stalemate => {
                self.linger(1, true, play)
            }
            _ => Ok(()),
        }
    }

    fn after_a_win(&mut self, run: &Run, play: &mut Play<'_>) -> Done {
        add_salvage(edge(run, Edge::Spoils), play)?;
        if let meat @ 1.. = edge(run, Edge::Meat) {
            self.hand_out(&TABLES.ration, meat, play)?;
        }
        let worst = self
            .waiting()
            .filter(|one| !one.sheet.wounds.is_empty())
            .min_by_key(|one| one.sheet.spare_hits());
        if let Some(who) = worst.map(Character::who) {
            self.mend(&who, edge(run, Edge::Stitches), None, play)?;
        }
        if let Some(who) = self.first_whose_luck_is(Luck::Spent).filter(|_| edge(run, Edge::Fortune) > 0) {
            self.set_luck(who.id, Luck::Ready)?;
            tell!(play, &who, Result, Good, "has their luck back");
        }
        Ok(())
    }
}

fn add_salvage(found: i32, play: &mut Play<'_>) -> Done {
    let (run, salvage) = (solo::needed_mut(play.common)?, &FIGURES.salvage);
    let before = run.stock(salvage.as_str());
    run.spend(salvage.as_str(), -found);
    if found > 0 {
        tell!(
            play,
            None,
            Result,
            Good,
            "{salvage} {before} → {after}",
            salvage,
            before,
            after = before + found
        );
    }
    Ok(())
}
