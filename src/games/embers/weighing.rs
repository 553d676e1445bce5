//! The exact odds of a roll, and what they are worth to the player. The weights count in hits taken.

use std::sync::OnceLock;

use itertools::Itertools;
use strum::VariantArray;

use super::Embers;
use super::check::{Dc, Pairing, dice_of, outcome_of};
use super::commands::{Attack, Extras};
use super::luck::{Luck, lowered};
use super::scrapper::{Physical, Sheet};
use super::supplies::Aid;
use super::tables::TABLES;
use crate::dice::Chance;
use crate::engine::{Character, Name, NoWords, Ordered, Verdict};

const LARGEST_POOL: usize = 25;
const DEATH: f64 = 12.0;
/// Luck would turn it aside.
const BRUSH_WITH_DEATH: f64 = 4.0;
/// What a hit costs besides itself, when it is the last that they can survive.
const FRAILTY: f64 = 1.5;

/// The chance of each outcome, from the worst.
#[derive(Clone, Copy)]
pub struct Ladder([f64; 5]);

impl Ladder {
    pub fn of(pool: i32, dc: Dc) -> Self {
        static KNOWN: [[OnceLock<Ladder>; 10]; LARGEST_POOL] =
            [const { [const { OnceLock::new() }; 10] }; LARGEST_POOL];
        let pool = pool.clamp(1, LARGEST_POOL as i32);
        *KNOWN[pool as usize - 1][dc.count() as usize - 1].get_or_init(|| {
            let mut chances = [0.0; 5];
            for (net, chance) in dice_of(pool, dc).odds().iter().flat_map(|odds| odds.outcomes()) {
                chances[outcome_of(net as i32) as usize] += chance;
            }
            Self(chances)
        })
    }

    pub fn mean(self, value: impl Fn(Verdict) -> f64) -> f64 {
        Verdict::VARIANTS.iter().zip(self.0).map(|(outcome, chance)| chance * value(*outcome)).sum()
    }

    /// Of a partial success or better.
    pub fn passes(self) -> f64 {
        self.mean(|outcome| f64::from(u8::from(outcome >= Verdict::Partial)))
    }

    pub fn shown(self) -> Chance {
        Chance::of(self.passes(), (1.0 - self.passes()).max(0.0))
    }
}

/// Someone's largest pool for a skill, and the carried tool that it takes.
#[derive(Clone, Copy)]
pub struct Means<'s> {
    pub skill: &'static Name,
    pub pool: i32,
    pub tool: Option<&'s Name>,
}

impl Sheet {
    pub fn means(&self, skill: &'static Name) -> Means<'_> {
        let tools = self.pack.iter().filter_map(|(name, supply, _)| Some((name, supply.aids.as_ref()?)));
        let tool = tools
            .filter(|(_, aid)| aid.skill == *skill)
            .max_by_key(|(name, aid)| (aid.dice, self.holds(name)));
        Means {
            skill,
            pool: Pairing::usual(skill).pool_with::<NoWords>(self, tool).total(),
            tool: tool.map(|(name, _)| name),
        }
    }

    /// The pool for a skill, were this tool in hand.
    pub fn pool_with_tool(&self, skill: &'static Name, tool: (&Name, &Aid)) -> i32 {
        Pairing::usual(skill).pool_with::<NoWords>(self, Some(tool)).total()
    }

    pub fn holds(&self, item: &Name) -> bool {
        self.in_hand.as_ref() == Some(item)
    }

    pub fn best_attack(&self) -> Means<'_> {
        let all = TABLES.weapon_skills.iter().map(|skill| self.means(skill));
        let best = all.max_by_key(|means| (means.pool, means.tool.is_some_and(|tool| self.holds(tool))));
        best.unwrap_or_else(|| self.means(&TABLES.unarmed_skill))
    }

    /// The stat whose loss costs their attack least, and then the highest.
    pub fn best_payer(&self) -> Physical {
        let after = |stat: &Physical| {
            let mut hurt = self.clone();
            hurt.wounds.push(*stat);
            (hurt.best_attack().pool, self.left(*stat))
        };
        self.safe_stats().max_by_key(after).unwrap_or(Physical::Stamina)
    }

    /// The wounded stat, if any, whose mending would give their attack a die.
    pub fn most_missed(&self) -> Option<Physical> {
        let now = self.best_attack().pool;
        self.wounds.iter().copied().unique().find(|stat| {
            let mut mended = self.clone();
            mended.wounds.retain(|wound| wound != stat);
            mended.best_attack().pool > now
        })
    }

    pub fn spare_hits(&self) -> i32 {
        self.survivable_hits().total()
    }
}

/// One scrapper against one foe.
pub struct Matchup<'g> {
    pub one: &'g Character<Sheet>,
    pub foe: &'g Character<Sheet>,
    pub means: Means<'g>,
    pub odds: Ladder,
    cost: f64,
    dealt: f64,
}

impl Matchup<'_> {
    /// For when its tool is in hand.
    pub fn command(&self) -> Attack {
        let stat = TABLES.rating(self.means.skill).filter(|_| self.means.tool.is_none());
        Attack { target: self.foe.who(), by: Some(self.one.who()), stat, dc: None, extras: Extras::default() }
    }
}

impl Embers {
    /// As they stand once the program, as GM, has collected a debt wherever that makes a failure.
    pub(super) fn odds_in_debt(&self, one: &Character<Sheet>, pool: i32, dc: Dc) -> Ladder {
        let (Ladder(fair), mut chances) = (Ladder::of(pool, dc), [0.0; 5]);
        for (outcome, chance) in Verdict::VARIANTS.iter().zip(fair) {
            let debt = self.debt_that_spoils(one, *outcome).filter(|_| self.trip.is_some());
            chances[debt.map_or(*outcome, |debt| lowered(*outcome, debt)) as usize] += chance;
        }
        Ladder(chances)
    }

    fn cost_of_hits(&self, one: &Character<Sheet>, hits: i32) -> f64 {
        let spare = one.sheet.spare_hits();
        let death = if self.luck_of(one) == Luck::Ready { BRUSH_WITH_DEATH } else { DEATH };
        let wounds = (0..hits.min(spare)).map(|taken| 1.0 + FRAILTY / f64::from(spare - taken));
        wounds.sum::<f64>() + if hits > spare { death } else { 0.0 }
    }

    pub(super) fn matchups(&self) -> Vec<Matchup<'_>> {
        let mut all = Vec::new();
        for one in self.waiting().filter(|one| !self.is_out_of_breath(one)) {
            let (means, costs) =
                (one.sheet.best_attack(), [0, 1, 2].map(|hits| self.cost_of_hits(one, hits)));
            for foe in self.threats().unique_by(|foe| (foe.sheet.dc, foe.sheet.hits_left())) {
                let odds = match self.is_pressed(one) {
                    true => self.odds_in_debt(one, means.pool, foe.sheet.dc),
                    false => Ladder::of(means.pool, foe.sheet.dc),
                };
                let cost = odds.mean(|outcome| costs[self.hits_taken(outcome).clamp(0, 2) as usize]);
                let dealt = odds.mean(|outcome| TABLES.rung(outcome).dealt.min(foe.sheet.hits_left()).into());
                all.push(Matchup { one, foe, means, odds, cost, dealt });
            }
        }
        all
    }

    /// Every foe must be slain sooner or later, so the best attack is the one that most undercuts what the
    /// party would usually pay for the same hits.
    pub(super) fn best_matchup(&self) -> Option<Matchup<'_>> {
        let all = self.matchups();
        let usual = |dc: Dc| {
            let alike = all.iter().filter(|it| it.foe.sheet.dc == dc);
            let (cost, dealt) =
                alike.fold((0.0, 0.0), |sum, it| (sum.0 + it.cost.min(1.0), sum.1 + it.dealt));
            cost / f64::max(dealt, 0.01)
        };
        let scores = all.iter().map(|it| it.cost - it.dealt * usual(it.foe.sheet.dc)).collect_vec();
        all.into_iter().zip(scores).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(best, _)| best)
    }

    /// Who should lead a flight, their odds, and the hits that it should take to get away.
    pub(super) fn best_flight(&self) -> Option<(&Character<Sheet>, Ladder, f64)> {
        let (_, dc) = self.pursuer().filter(|_| !self.is_cornered())?;
        let each = self.waiting().map(|one| {
            let odds =
                self.odds_in_debt(one, Pairing::usual(&TABLES.fleeing_skill).pool(&one.sheet).total(), dc);
            let until_away = |cost: &dyn Fn(i32) -> f64| {
                odds.mean(|outcome| cost(TABLES.rung(outcome).taken)) / odds.passes().max(0.01)
            };
            (until_away(&|hits| self.cost_of_hits(one, hits)), (one, odds, until_away(&f64::from)))
        });
        each.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, best)| best)
    }

    /// The hits that the two best fighters should take in slaying foes of these DCs and hits. Wounds will
    /// shrink their pools, so each counts a die fewer.
    pub(super) fn hits_to_win(&self, foes: impl Iterator<Item = (Dc, i32)>) -> f64 {
        let pools =
            self.waiting().map(|one| one.sheet.best_attack().pool - i32::from(one.sheet.spare_hits() < 2));
        let pools = pools.ordered().rev().take(2).collect_vec();
        let each = foes.map(|(dc, hits)| {
            let total = |amount: &dyn Fn(Verdict) -> i32| -> f64 {
                pools.iter().map(|pool| Ladder::of(pool - 1, dc).mean(|outcome| amount(outcome).into())).sum()
            };
            f64::from(hits) * total(&|it| self.hits_taken(it)) / total(&|it| TABLES.rung(it).dealt).max(0.01)
        });
        each.sum()
    }

    /// The points that the party's medicine can give back.
    pub(super) fn medicine(&self) -> i32 {
        let all = self.waiting().flat_map(|one| one.sheet.pack.iter());
        all.filter_map(|(_, supply, count)| Some(supply.mends?.get() * count)).sum()
    }

    /// The hits that the party can take before someone dies.
    pub(super) fn endurance(&self) -> f64 {
        let each =
            self.waiting().map(|one| one.sheet.spare_hits() + i32::from(self.luck_of(one) == Luck::Ready));
        f64::from(each.sum::<i32>() + self.medicine())
    }
}
