//! What a cell is worth, with the best that can be done there.

use std::cell::OnceCell;
use std::cmp::Reverse;

use itertools::Itertools;

use super::means::MELEE;
use super::seeking::walks_to;
use super::spots::Spot;
use super::weighing::{Known, Scales, Vantage, Worths};
use super::{Angle, Budget, FightTactics, Means, Peril, Stride, Working};
use crate::engine::Reorder;
use crate::geometry::{CellSet, Flood, Footprint, HalfCells};

/// The uses that are weighed from each cell, of those that look best at first.
const MOST_USES: usize = 14;
const USES_IN_FULL: usize = 3;
/// The rough score hopes for only this much of a shot to be left by cover.
const COVER: f64 = 0.7;
/// A point that is kept for next turn, beside one that is spent on an attack now.
const KEPT: f64 = 0.5;
/// A whole turn's move toward an enemy, beside a whole turn of attacks.
const PULL: f64 = 0.3;
/// Nobody moves for less than this, for each point that it costs.
const INERTIA: f64 = 0.05;
/// Whoever minds risks no more than this does not guard against what has not come yet.
const RECKLESS: f64 = 0.1;
/// The cost of staying in a fire or the like.
const HAZARD: f64 = 4.0;

/// Some means on one target, with the rough worth of each number of uses in a row.
pub struct Use<'a, 'g, G: FightTactics> {
    pub means: &'a Means<'g, G>,
    pub target: &'a Known<'g, G>,
    rough: Worths,
    /// The same from a flank or from behind. Nothing, for a shot or a help.
    with_an_edge: Worths,
}

#[derive(Clone, Copy)]
pub enum Act {
    Nothing,
    /// Which use and how often, and whether that is before the move.
    Use {
        which: usize,
        times: usize,
        before: bool,
    },
    Guard(usize),
}

/// What so many points could do after a move, as far as that is the same for every cell.
struct Prospects {
    /// The best of doing nothing, and of acting before the move.
    anywhere: (f64, Act),
    /// The uses that would be better by their rough worth, the best first, and whether each is with an edge.
    better: Vec<(f64, usize, bool)>,
}

pub struct Chooser<'a, 'g, G: FightTactics> {
    pub scales: &'a Scales<'g, G>,
    pub here: Vantage,
    /// By the points that are left after a move.
    prospects: Vec<OnceCell<Prospects>>,
    guards: Vec<usize>,
    by_cover: Option<&'g CellSet>,
    budget: Budget,
    pub means: &'a [Means<'g, G>],
    pub uses: Vec<Use<'a, 'g, G>>,
    /// The worths of the best uses from where they stand.
    pub from_here: Vec<(usize, Worths)>,
    /// Whom they close on, and the walk to them where a straight line would mislead.
    pub goal: Option<(&'a Known<'g, G>, Option<Flood>)>,
    sees_goal: bool,
    /// The worth of a point that is left for a later plan in this turn.
    spare: f64,
}

impl<'a, 'g, G: FightTactics> Chooser<'a, 'g, G> {
    pub fn new(
        scales: &'a Scales<'g, G>,
        budget: Budget,
        means: &'a [Means<'g, G>],
        strides: &[Stride],
    ) -> Self {
        let (here, mut uses) = (scales.vantage(scales.here), Vec::new());
        for (means, target) in means.iter().cartesian_product(&scales.known) {
            let is_for = match means.working {
                Working::Harm(_) | Working::Area(..) => target.is_enemy,
                Working::Help(_) => !target.is_enemy,
                Working::Guard(_) => false,
            };
            // A walk is never more than a cell shorter than the straight line.
            let is_within_a_move = |stride: &Stride| {
                stride.price + means.price <= budget.points
                    && scales.reaches(&here, target, means.reach + stride.up_to + HalfCells::cells(1))
            };
            if is_for && (scales.reaches(&here, target, means.reach) || strides.iter().any(is_within_a_move))
            {
                let rough = scales.worths(means, target, scales.here, &Angle::default());
                let with_an_edge = match means.working {
                    Working::Harm(_) if means.reach <= MELEE && scales.here.is_some() => scales.worths(
                        means,
                        target,
                        scales.here,
                        &Angle { is_flanked: true, ..Angle::default() },
                    ),
                    _ => Worths::new(),
                };
                if !rough.is_empty() || !with_an_edge.is_empty() {
                    uses.push(Use { means, target, rough, with_an_edge });
                }
            }
        }
        let most = |it: &Use<'_, '_, G>| {
            let paid_for =
                |worths: &[f64]| worths[..Self::times(it.means, worths, budget.points)].last().copied();
            paid_for(&it.with_an_edge).or(paid_for(&it.rough)).unwrap_or(0.0)
        };
        uses.order_by(|it| Reverse((most(it) * 1000.0) as i64));
        uses.truncate(MOST_USES);
        let mut chooser = Self {
            scales,
            here,
            prospects: (0..=budget.points).map(|_| OnceCell::new()).collect(),
            by_cover: scales.here.and(scales.game.maps().current()).map(|map| map.ground.by_cover()),
            guards: means.iter().positions(|means| matches!(means.working, Working::Guard(_))).collect(),
            budget,
            means,
            uses,
            from_here: Vec::new(),
            goal: None,
            sees_goal: true,
            spare: 0.0,
        };
        chooser.from_here = chooser.in_full(&chooser.here, budget.points).take(MOST_USES).collect();
        let each = chooser.from_here.iter().map(|(which, worths)| (chooser.uses[*which].means, worths[0]));
        let repeatable = each.filter(|(means, _)| means.uses > 1 && means.price == 1);
        chooser.spare = G::SPARE_POINT * repeatable.map(|(_, worth)| worth).fold(0.0, f64::max);
        let distance =
            |it: &&Known<'_, G>| scales.here.zip(it.place).map(|(a, b)| scales.game.metric().distance(a, b));
        if let Some((goal, there)) =
            scales.enemies().min_by_key(distance).and_then(|it| Some((it, it.place?)))
        {
            let ground = scales.game.maps().current().map(|map| &map.ground);
            chooser.sees_goal = ground.zip(scales.here).is_none_or(|(ground, here)| ground.sees(here, there));
            let needs_a_way = chooser.from_here.is_empty() && !strides.is_empty();
            chooser.goal =
                Some((goal, needs_a_way.then(|| walks_to(scales.game, scales.one, there.at)).flatten()));
        }
        chooser
    }

    fn times(means: &Means<'_, G>, worths: &[f64], points: i32) -> usize {
        usize::try_from(points.checked_div(means.price).unwrap_or(i32::MAX)).unwrap_or(0).min(worths.len())
    }

    #[inline]
    fn is_in_reach(&self, from: &Vantage, it: &Use<'_, '_, G>) -> bool {
        let is_open = || self.sees_goal || self.scales.is_in_view(from.at, it.target);
        it.target.one.id == self.scales.one.id
            || self.scales.reaches(from, it.target, it.means.reach) && is_open()
    }

    fn in_full(&self, from: &Vantage, points: i32) -> impl Iterator<Item = (usize, Worths)> {
        let in_reach = self
            .uses
            .iter()
            .enumerate()
            .filter(move |(_, it)| it.means.price <= points && self.is_in_reach(from, it));
        in_reach.filter_map(|(which, it)| {
            let angle = self.scales.angle(from.at, it.target, it.means.reach)?;
            let is_as_first_seen = angle.bearing.is_none() && from.at == self.scales.here;
            let worths = if is_as_first_seen {
                it.rough.clone()
            } else {
                self.scales.worths(it.means, it.target, from.at, &angle)
            };
            (!worths.is_empty()).then_some((which, worths))
        })
    }

    /// What a blow from there is called, if it has an edge.
    pub fn edge(&self, from: Option<Footprint>, it: &Use<'_, '_, G>) -> Option<&'static str> {
        match it.with_an_edge.is_empty() {
            false if self.scales.is_flanked(from, it.target) => Some("flanks"),
            false if self.scales.is_behind(from, it.target) => Some("backstabs"),
            _ => None,
        }
    }

    /// What it is worth to be left with so many points, having spent the rest.
    fn left_with(&self, points: i32) -> f64 {
        let own = &self.scales.own;
        let kept = f64::from(points.min(self.budget.kept)) * KEPT * own.harm / f64::from(own.points.max(1));
        kept - f64::from(self.budget.points - points) * self.budget.strain
    }

    /// A plan holds one kind of act, and the next plan can spend what it leaves.
    fn left_after_acting(&self, points: i32) -> f64 {
        self.left_with(points) + f64::from(points) * self.spare
    }

    fn risk(&self, which: usize, from: &Vantage) -> f64 {
        if self.uses[which].means.provokes {
            self.scales.provoked_by_acting(from) * self.scales.safety
        } else {
            0.0
        }
    }

    /// Makes the best number of a use in a row the `best`, if it is better.
    fn weigh(
        &self,
        best: &mut (f64, Act),
        (which, worths): (usize, &[f64]),
        risk: f64,
        points: i32,
        before: bool,
    ) {
        let means = self.uses[which].means;
        for (times, worth) in (1..=Self::times(means, worths, points)).zip(worths) {
            let score = worth - risk + self.left_after_acting(points - means.price * times as i32);
            if score > best.0 {
                *best = (score, Act::Use { which, times, before });
            }
        }
    }

    #[inline]
    fn prospects(&self, points: i32) -> Option<&Prospects> {
        Some(self.prospects.get(usize::try_from(points).ok()?)?.get_or_init(|| self.prospects_with(points)))
    }

    fn prospects_with(&self, points: i32) -> Prospects {
        let (mut anywhere, mut better) = ((self.left_with(points), Act::Nothing), Vec::new());
        for (which, worths) in &self.from_here {
            self.weigh(&mut anywhere, (*which, worths), self.risk(*which, &self.here), points, true);
        }
        for (which, it) in self.uses.iter().enumerate().filter(|_| self.here.at.is_some()) {
            for (worths, with_an_edge) in [(&it.rough, false), (&it.with_an_edge, true)] {
                let mut best = anywhere;
                self.weigh(&mut best, (which, worths), 0.0, points, false);
                better.extend((best.0 > anywhere.0).then_some((best.0, which, with_an_edge)));
            }
        }
        better.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        Prospects { anywhere, better }
    }

    /// The best act with so many points, after a move. Unless `is_full`, only its score is to be trusted.
    #[inline]
    fn best_act(&self, from: &Vantage, points: i32, peril: &Peril, is_full: bool) -> (f64, Act) {
        let Some(&Prospects { anywhere: mut best, ref better }) = self.prospects(points) else {
            return (self.left_with(points), Act::Nothing);
        };
        match is_full {
            _ if from.at == self.scales.here => {}
            true => self.in_full(from, points).take(USES_IN_FULL).for_each(|(which, worths)| {
                self.weigh(&mut best, (which, &worths), self.risk(which, from), points, false);
            }),
            false => {
                for &(score, which, with_an_edge) in better {
                    let it = &self.uses[which];
                    if score <= best.0 {
                        break;
                    } else if self.is_in_reach(from, it) && self.edge(from.at, it).is_some() == with_an_edge {
                        best.0 = best.0.max(score - self.risk(which, from));
                    }
                }
            }
        }
        let peril = if self.scales.safety > RECKLESS || peril.is_engaged { peril } else { &Peril::default() };
        let guards = self.guards.iter().map(|which| (*which, &self.means[*which]));
        for (which, means) in guards.filter(|(_, means)| means.price <= points) {
            let Working::Guard(worth) = &means.working else { continue };
            let worth = worth(peril) - means.waste;
            if worth > 0.0
                && let score = worth + self.left_after_acting(points - means.price)
                && score > best.0
            {
                best = (score, Act::Guard(which));
            }
        }
        best
    }

    /// The cost of being as far as this from where they could attack.
    #[inline]
    pub fn pull(&self, at: Option<Footprint>) -> f64 {
        let Scales { game, own, eagerness, .. } = self.scales;
        let Some((at, (goal, walks))) = at.zip(self.goal.as_ref()) else { return 0.0 };
        let straight = || goal.place.map(|there| game.metric().distance(at, there)).unwrap_or_default();
        let walk = walks.as_ref().and_then(|walks| walks.cost(at.at)).unwrap_or_else(straight);
        let gap = walk.0.saturating_sub(if self.sees_goal { own.reach.0 } else { 0 });
        let pace = f64::from(own.stride.0.max(1)) * f64::from(own.points.max(1));
        // What a point would be worth if it were kept must not hold them back for ever.
        let is_restless = self.scales.safety == 0.0 || self.budget.kept == 0;
        let pull = if is_restless { PULL + KEPT } else { PULL } * own.harm.max(1.0);
        eagerness * (pull + self.budget.strain * f64::from(own.points)) * f64::from(gap) / pace
    }

    fn is_by_cover(&self, at: Footprint) -> bool {
        self.by_cover.is_some_and(|cells| cells.contains(at.at))
    }

    /// The most that a cell at the end of this stride is hoped to score: with the best act, and with no risk or pull.
    /// A guard is taken to be worth no more than against the peril that they are in.
    pub fn ceiling(&self, stride: &Stride) -> f64 {
        let points = self.budget.points - stride.price;
        let peril = Peril { is_sought: true, ..self.scales.peril(&self.here, |_| 1.0).0 };
        let guarded = [(false, false), (true, false), (false, true)].map(|(is_charged, is_engaged)| {
            self.best_act(&self.here, points, &Peril { is_charged, is_engaged, ..peril }, false).0
        });
        let used = self.prospects(points).and_then(|it| it.better.first()).map(|(score, ..)| *score);
        guarded.into_iter().chain(used).fold(f64::MIN, f64::max) - inertia(stride)
    }

    pub fn score(&self, spot: &Spot<'_>, vantage: &Vantage, is_full: bool) -> (f64, Act) {
        self.score_with_pull(spot, vantage, self.pull(spot.at), is_full)
    }

    #[inline]
    pub fn score_with_pull(
        &self,
        spot: &Spot<'_>,
        vantage: &Vantage,
        pull: f64,
        is_full: bool,
    ) -> (f64, Act) {
        let scales = self.scales;
        let (peril, minded) = scales.peril(vantage, |from| match spot.at {
            Some(at) if is_full => scales.past_cover(from, at),
            Some(at) if self.is_by_cover(at) => COVER,
            _ => 1.0,
        });
        let provoked =
            spot.stride.filter(|it| !it.is_safe).map_or(0.0, |_| scales.provoked_by_moving(vantage));
        let peril = Peril { is_sought: spot.stride.is_some(), ..peril };
        let (gain, act) = self.best_act(vantage, self.budget.points - spot.price(), &peril, is_full);
        let inertia = spot.stride.map_or(0.0, inertia);
        let hazard = if spot.is_hazard { HAZARD } else { 0.0 };
        (gain - scales.safety * (minded + provoked) - pull - inertia - hazard, act)
    }
}

fn inertia(stride: &Stride) -> f64 {
    INERTIA * f64::from(stride.price.max(1))
}
