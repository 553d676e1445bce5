//! What a run shows, and the choices that it offers in a challenge.

use itertools::Itertools;
use strum::VariantArray;

use super::errand::haul;
use super::{Errand, FIGURES};
use crate::dice::Chance;
use crate::engine::solo::Run;
use crate::engine::text::counted;
use crate::engine::{Character, Choice, Ordered, Prompt, Rich, Tone, Verdict};
use crate::games::embers::Embers;
use crate::games::embers::check::{Stake, label};
use crate::games::embers::commands::{Flee, Hurt, MoveOn, Scrap, TryIt, UseLuck};
use crate::games::embers::luck::{steps, steps_between};
use crate::games::embers::moon::Moon;
use crate::games::embers::scrapper::{Physical, Sheet};
use crate::games::embers::tables::TABLES;
use crate::games::embers::weighing::Ladder;

pub fn gauges(game: &Embers, run: &Run) -> Vec<Rich> {
    let (Some(clock), Some(spare)) = (&game.clock, game.hours_to_spare()) else { return Vec::new() };
    let moon = match (game.moon, spare) {
        (Moon::Up, _) => Rich::new().bad("The moon is up"),
        (_, 0..) => {
            Rich::new().plain(format!("Moonrise in {}h: ", clock.left)).good(format!("{spare}h to spare"))
        }
        _ => Rich::new().plain(format!("Moonrise in {}h: ", clock.left)).bad(format!("{}h late", -spare)),
    };
    let meal = game.waiting().map(|one| TABLES.time.meal.get() - one.sheet.unfed.get()).min().unwrap_or(0);
    let food = Rich::new().plain(counted(game.carried(&TABLES.ration), "ration", "rations"));
    let food = if meal > 0 { food.faint(format!(", a meal in {meal}h")) } else { food.bad(", hungry") };
    let is_met = run.stock(FIGURES.salvage.as_str()) >= FIGURES.quota;
    let quota = format!("The camp needs {} {}", FIGURES.quota, FIGURES.salvage);
    vec![moon, food, Rich::new().toned(if is_met { Tone::Good } else { Tone::Plain }, quota)]
}

fn with_odds(does: String, pool: i32, odds: Ladder) -> Rich {
    Rich::new().plain(does).pad_to(30).faint(format!(" {:>2}d ", pool.max(1))).good(odds.shown())
}

impl Embers {
    pub(in crate::games::embers) fn errand_prompt(&self) -> Option<Prompt> {
        let errand = self.errand()?;
        let mut choices = match (self.owing(), errand) {
            (Some(one), _) => payments(one),
            (None, Errand::Trial { .. }) if self.latest_roll().is_some() => vec![moving_on("Let it stand")],
            (None, Errand::Trial { skill, dc, dice }) => {
                let all = self.triers(skill, *dc, *dice).into_iter().ordered_by(|(_, pool, _)| -pool);
                let each = all.map(|(one, pool, odds)| {
                    let debt = if self.debt_of(one) > 0 { " in debt" } else { "" };
                    let label = with_odds(format!("{} tries {skill}", one.name), pool, odds).warn(debt);
                    Choice::run("try", label, &TryIt { name: one.who() })
                });
                each.collect()
            }
            (None, Errand::Search { .. }) => self.searches(),
            (None, Errand::Fight { .. }) => self.blows(),
        };
        let (loans, usual) = (self.loans(), choices.len());
        // Enter must not kill someone whom luck would save.
        let is_fatal = self.owing().is_some_and(|one| one.sheet.left(one.sheet.best_payer()) < 2);
        let first = if is_fatal && !loans.is_empty() { usual } else { 0 };
        choices.extend(loans);
        Some(Prompt { choices, first, ..Prompt::default() })
    }

    /// Luck for a failure that has just been rolled.
    fn loans(&self) -> Vec<Choice> {
        let Some((one, attempt)) = self.open_failure() else { return Vec::new() };
        let useful = Verdict::VARIANTS.iter().filter(|outcome| match (&attempt.stake, outcome) {
            (Stake::Attack(_) | Stake::Flight(_), _) if one.sheet.owed.get() == 0 => false,
            (Stake::Check, Verdict::Partial | Verdict::Success)
            | (Stake::Attack(_), Verdict::Partial | Verdict::CriticalSuccess)
            | (Stake::Scrap(_), Verdict::Success | Verdict::CriticalSuccess)
            | (Stake::Flight(_), Verdict::Partial) => true,
            _ => false,
        });
        let each = useful.map(|&outcome| {
            let debt = format!(", owing {}", steps(steps_between(attempt.outcome, outcome)));
            let label = Rich::new().accent(format!("Luck: a {}", label(outcome))).warn(debt);
            Choice::run("luck", label, &UseLuck { name: one.who(), outcome })
        });
        each.collect()
    }

    fn searches(&self) -> Vec<Choice> {
        let mut choices = Vec::new();
        let best =
            self.searchers().into_iter().max_by_key(|one| one.sheet.means(&TABLES.scrapping_skill).pool);
        if let (Some(one), Some(Errand::Search { left, dice, wanted })) = (best, self.errand())
            && left.get() > 0
        {
            choices.extend(self.seekings(one, self.tier, *dice, wanted.get()).iter().map(|it| {
                let count = haul(it.thing, self.tier, Verdict::Success).map_or(1, |(_, count)| count);
                let found = it.odds.mean(|outcome| f64::from(u8::from(outcome >= Verdict::Success)));
                let label = Rich::new().plain(format!("{} seeks {} ×{count}", one.name, it.thing)).pad_to(32);
                Choice::run("scrap", label.good(Chance::of(found, 1.0 - found)), &it.command())
            }));
            let label = Rich::new().plain("Something else…");
            choices.push(Choice::begun::<Scrap>("scrap", label, |form| form.name = Some(one.who())));
        }
        choices.push(moving_on("Move on"));
        choices
    }

    fn blows(&self) -> Vec<Choice> {
        let attacks = self.matchups().into_iter().map(|it| {
            let label = with_odds(format!("{} attacks {}", it.one.name, it.foe.name), it.means.pool, it.odds);
            (-it.means.pool, Choice::run("attack", label, &it.command()))
        });
        let mut choices = attacks.ordered_by(|it| it.0).map(|it| it.1).collect_vec();
        choices.extend(self.dose().map(|dose| {
            let label = format!("Use {} on {}", &*dose.item, dose.on.as_ref().unwrap_or(&dose.name));
            Choice::run("use", Rich::new().good(label), &dose)
        }));
        choices.extend(self.best_flight().map(|(one, odds, _)| {
            let label = Rich::new().warn(format!("Flee for an hour, led by {}", one.name)).pad_to(35);
            Choice::run("flee", label.good(odds.shown()), &Flee { name: one.who() })
        }));
        choices
    }
}

fn moving_on(label: &str) -> Choice {
    Choice::run("move on", Rich::new().plain(label), &MoveOn {})
}

fn payments(one: &Character<Sheet>) -> Vec<Choice> {
    let (sheet, best) = (&one.sheet, one.sheet.best_payer());
    let stats = [best].into_iter().chain(sheet.safe_stats().filter(|stat| *stat != best));
    let each = stats.map(|stat: Physical| {
        let label = match sheet.left(stat) {
            left @ 2.. => Rich::new().plain(format!("{} pays with {stat}: {left} → {}", one.name, left - 1)),
            _ => Rich::new().bad(format!("{} dies", one.name)),
        };
        Choice::run("pay", label, &Hurt { name: one.who(), stat })
    });
    each.collect()
}
