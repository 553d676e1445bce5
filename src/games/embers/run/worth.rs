//! Careful play in a run: what the party's state is worth, and what to do with a roll or a search.

use serde::Deserialize;

use super::effects::{Edge, Foe, Own, edge, search_hours};
use super::errand::haul;
use super::{Errand, FIGURES};
use crate::engine::bots::Plan;
use crate::engine::solo::Run;
use crate::engine::{Character, Name, Ordered, Verdict};
use crate::games::embers::Embers;
use crate::games::embers::check::{Dc, ExtraDice};
use crate::games::embers::commands::{Extras, MoveOn, Scrap, TryIt};
use crate::games::embers::luck::Luck;
use crate::games::embers::moon::Moon;
use crate::games::embers::player::{Followed, by_luck};
use crate::games::embers::scrapper::Sheet;
use crate::games::embers::scrapping::Tier;
use crate::games::embers::tables::TABLES;
use crate::games::embers::weighing::Ladder;

/// Luck is spent on a place's roll only by someone who can survive so many hits without it.
const SAFE_ENOUGH: i32 = 3;

/// In hits taken.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    life: f64,
    die: f64,
    ration: f64,
    luck: f64,
    debt: f64,
    salvage: f64,
    hour: f64,
    late_hour: f64,
    hours_at_a_place: f64,
    ruin: f64,
}

/// One search that could be made.
pub struct Seeking<'g> {
    pub one: &'g Character<Sheet>,
    pub thing: &'static Name,
    pub odds: Ladder,
    gain: f64,
}

impl Seeking<'_> {
    pub fn command(&self) -> Scrap {
        Scrap {
            name: self.one.who(),
            thing: self.thing.clone(),
            stat: None,
            dc: None,
            extras: Extras::default(),
        }
    }
}

impl Embers {
    /// The places still to come, as a share of about a whole route.
    fn way_ahead(&self) -> f64 {
        (f64::from(self.hours_from_camp()) + 3.0) / 16.0
    }

    /// Hours are worth what can still be done with them.
    fn worth_of_time(&self, spent: i32) -> f64 {
        let (weights, away) = (&FIGURES.worth, f64::from(self.hours_from_camp()));
        let spare = f64::from(self.hours_to_spare().unwrap_or(0) - spent);
        let (usable, late) = ((away - 1.0) * weights.hours_at_a_place, (-spare).max(0.0));
        let reserve = spare.clamp(0.0, usable.max(0.0) / 2.0);
        weights.hour * (reserve + spare.clamp(0.0, usable.max(0.0))) / 2.0 + 0.05 * spare
            - weights.late_hour * (late.min(away) + 0.2 * late)
    }

    /// Those that the rest of the way will take, less those carried.
    fn rations_lacking(&self) -> f64 {
        let time =
            self.hours_from_camp() + self.hours_to_spare().unwrap_or(0).clamp(0, self.hours_from_camp());
        let meals = self.waiting().map(|one| one.sheet.unfed.get().min(TABLES.time.meal.get()) + time);
        let meals = meals.map(|time| (f64::from(time) / f64::from(TABLES.time.meal.get()) - 0.5).max(0.0));
        (meals.sum::<f64>() - f64::from(self.carried(&TABLES.ration))).max(0.0)
    }

    pub(super) fn standing(&self, run: &Run) -> f64 {
        let weights = &FIGURES.worth;
        let each = self.waiting().map(|one| {
            let spare = f64::from(one.sheet.spare_hits());
            weights.life + spare - 2.0 / (spare + 1.0)
                + weights.die * self.way_ahead() * f64::from(one.sheet.best_attack().pool)
                + if self.luck_of(one) == Luck::Ready { weights.luck } else { 0.0 }
                - weights.debt * one.sheet.debts.iter().map(|debt| f64::from(debt.get())).sum::<f64>()
        });
        each.sum::<f64>() + f64::from(self.medicine()) - weights.ration * self.rations_lacking()
            + weights.salvage * f64::from(run.stock(FIGURES.salvage.as_str()).min(FIGURES.quota))
            + self.worth_of_time(0)
    }

    pub(super) fn expected_cost(&self, challenge: &Own, run: &Run) -> f64 {
        let time = |spent: i32| self.worth_of_time(0) - self.worth_of_time(spent);
        match (challenge, challenge.errand(run)) {
            (Own::Fight(foes) | Own::Stand(foes), _) => {
                let foes =
                    self.foes_met(foes, run).into_iter().map(|Foe(_, count, dc, hits, _)| (dc, count * hits));
                let hits = self.hits_to_win(foes);
                let risk = 1.0 / (1.0 + ((self.endurance() - hits) / (hits + 1.0).sqrt()).exp());
                hits + FIGURES.worth.ruin * risk
            }
            (Own::Search { tier, hours, .. }, Some(Errand::Search { left, dice, wanted })) => {
                let gains = self.waiting().map(|one| {
                    self.seekings(one, *tier, dice, wanted.get()).iter().map(|it| it.gain).fold(0.0, f64::max)
                });
                let gains = gains.ordered_with(|a, b| b.total_cmp(a)).cycle().take(left.count() as usize);
                time(search_hours(*hours, run)) - gains.sum::<f64>()
            }
            _ => self.best_for(challenge, run).map_or(0.0, |(_, odds)| {
                odds.mean(|outcome| match outcome {
                    Verdict::CriticalFailure => 1.0,
                    Verdict::Partial if edge(run, Edge::Patience) == 0 => time(1),
                    _ => 0.0,
                })
            }),
        }
    }

    /// Everyone's pool and odds for a place's roll.
    pub(super) fn triers(
        &self,
        skill: &Name,
        dc: Dc,
        dice: ExtraDice,
    ) -> Vec<(&Character<Sheet>, i32, Ladder)> {
        let Some(skill) = TABLES.rating(skill) else { return Vec::new() };
        let pools = self.waiting().map(|one| (one, (one.sheet.means(&skill.name).pool + dice.get()).max(1)));
        pools.map(|(one, pool)| (one, pool, self.odds_in_debt(one, pool, dc))).collect()
    }

    fn best_trier(&self, errand: &Errand) -> Option<(&Character<Sheet>, Ladder)> {
        let Errand::Trial { skill, dc, dice } = errand else { return None };
        let all = self.triers(skill, *dc, *dice).into_iter().map(|(one, _, odds)| (one, odds));
        all.max_by(|a, b| a.1.passes().total_cmp(&b.1.passes()))
    }

    pub(super) fn best_for(&self, challenge: &Own, run: &Run) -> Option<(&Character<Sheet>, Ladder)> {
        self.best_trier(&challenge.errand(run)?)
    }

    /// Salvage, food, the best medicine here, and the best weapon here if it would be a better one.
    pub(super) fn seekings<'g>(
        &self,
        one: &'g Character<Sheet>,
        tier: Tier,
        dice: ExtraDice,
        wanted: i32,
    ) -> Vec<Seeking<'g>> {
        let (weights, sheet) = (&FIGURES.worth, &one.sheet);
        let odds = Ladder::of(sheet.means(&TABLES.scrapping_skill).pool + dice.get(), TABLES.area(tier).dc);
        let here = || TABLES.supplies.iter().filter(|(_, supply)| supply.tier <= tier);
        let medicine =
            here().filter_map(|(name, supply)| Some((name, supply.mends?.get()))).max_by_key(|it| it.1);
        let now = sheet.best_attack().pool;
        let weapons = here().filter_map(|(name, supply)| {
            let aid = supply.aids.as_ref().filter(|aid| TABLES.weapon_skills.contains(&aid.skill))?;
            Some((name, sheet.pool_with_tool(&aid.skill, (name, aid)) - now))
        });
        let weapon = weapons.filter(|(_, better)| *better > 0).max_by_key(|it| it.1);
        let (wanted, lacking) = (wanted - self.carried(&FIGURES.salvage), self.rations_lacking());
        let value = |(thing, count): (&Name, i32)| match (medicine, weapon) {
            _ if *thing == FIGURES.salvage => weights.salvage * f64::from(count.min(wanted).max(0)),
            _ if *thing == TABLES.ration => weights.ration * lacking.min(count.into()),
            (Some((name, mends)), _) if name == thing => f64::from(count * mends),
            (_, better) => weights.die * self.way_ahead() * f64::from(better.map_or(0, |it| it.1)),
        };
        let danger = if sheet.spare_hits() > 0 { 1.0 } else { weights.life };
        let things = [&FIGURES.salvage, &TABLES.ration]
            .into_iter()
            .chain(medicine.into_iter().chain(weapon).map(|it| it.0));
        let each = things.map(|thing| {
            let gain = odds.mean(|outcome| match outcome {
                Verdict::CriticalFailure => -danger,
                _ => haul(thing, tier, outcome).map_or(0.0, value),
            });
            Seeking { one, thing, odds, gain }
        });
        each.collect()
    }

    /// For a place's roll that has failed, or a search that has run out.
    pub(in crate::games::embers) fn after_a_roll_on_the_way(&self) -> Option<Plan<Self>> {
        let (one, attempt) = self.open_failure().filter(|_| self.end_of_the_errand().is_none())?;
        let accepting = Plan::new(one.id, "lets it stand").by(MoveOn {}).because("luck is better kept");
        let is_safe = one.sheet.spare_hits() >= SAFE_ENOUGH && attempt.outcome == Verdict::Failure;
        let is_dire = one.sheet.spare_hits() == 0 && attempt.outcome == Verdict::CriticalFailure;
        match self.errand()? {
            Errand::Trial { .. } if is_safe || is_dire || self.moon == Moon::Up => {
                Some(by_luck(one, attempt.outcome, Verdict::Partial, "that is enough to pass"))
            }
            Errand::Trial { .. } => Some(accepting),
            Errand::Search { left, .. } => (left.get() == 0).then_some(accepting),
            Errand::Fight { .. } => None,
        }
    }

    /// Nothing, in a fight or at a table.
    pub(in crate::games::embers) fn on_the_way(&self) -> Option<Plan<Self>> {
        let plan = match self.errand()? {
            Errand::Fight { .. } => return None,
            trial @ Errand::Trial { skill, .. } => {
                let (one, odds) = self.best_trier(trial)?;
                let plan =
                    Plan::new(one.id, format!("tries {skill}")).by(Followed(TryIt { name: one.who() }));
                plan.because(format!("{} to pass, the best in the party", odds.shown()))
            }
            Errand::Search { dice, wanted, .. } => {
                let all = self
                    .searchers()
                    .into_iter()
                    .flat_map(|one| self.seekings(one, self.tier, *dice, wanted.get()));
                match all.max_by(|a, b| a.gain.total_cmp(&b.gain))? {
                    best if best.gain > 0.0 => Plan::new(best.one.id, format!("scraps for {}", best.thing))
                        .by(Followed(best.command()))
                        .because(format!("it is needed most, with {} to find something", best.odds.shown())),
                    best => Plan::new(best.one.id, "moves on")
                        .by(MoveOn {})
                        .because("a search would risk more than it found"),
                }
            }
        };
        Some(plan.ending_the_turn())
    }

    /// The plain tactic: whoever has waited longest rolls, seeks salvage, and spends no luck.
    #[cfg(any(test, feature = "bench"))]
    pub(in crate::games::embers) fn plainly_on_the_way(&self) -> Option<Box<dyn crate::engine::Runs<Self>>> {
        let (errand, name) = (self.errand()?, self.searchers().first()?.who());
        Some(match errand {
            Errand::Fight { .. } => return None,
            Errand::Trial { .. } if self.latest_roll().is_none() => Box::new(TryIt { name }),
            Errand::Search { left, .. } if left.get() > 0 => {
                let thing = FIGURES.salvage.clone();
                Box::new(Scrap { name, thing, stat: None, dc: None, extras: Extras::default() })
            }
            _ => Box::new(MoveOn {}),
        })
    }
}
