//! What a cell is worth, with the best that can be done there.

use std::cell::OnceCell;
use std::cmp::Reverse;

use itertools::Itertools;

use super::means::MELEE;
use super::seeking::walks_to;
use super::spots::Spot;
use super::survey::Exposure;
use super::weighing::{Known, LatestWorths, Scales, Vantage, Worths};
use super::{Angle, Budget, FightTactics, Means, Peril, Stride, Working};
use crate::engine::{Id, Reorder};
use crate::geometry::{Cell, Flood, Footprint, HalfCells};

/// The uses that are weighed from each cell, of those that look best at first.
const MOST_USES: usize = 14;
const USES_IN_FULL: usize = 3;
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
    latest: LatestWorths,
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

/// The most that a cell at the end of a stride is hoped to score: with the best act, and with no risk or pull.
pub struct Ceiling<'c, 's> {
    pub stride: &'s Stride,
    prospects: &'c Prospects,
    inertia: f64,
    pub most: f64,
    /// The most for a guard, which is taken to be worth no more than against the peril that they are in.
    guarded: f64,
}

pub struct Chooser<'a, 'g, G: FightTactics> {
    pub scales: &'a Scales<'g, G>,
    pub here: Vantage,
    /// By the points that are left after a move.
    prospects: Vec<OnceCell<Prospects>>,
    guards: Vec<usize>,
    /// With no regard to cover.
    peril_here: OnceCell<Peril>,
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
    /// The cost of each half cell that still lies between them and where they could attack from.
    pull_rate: f64,
}

impl<'a, 'g, G: FightTactics> Chooser<'a, 'g, G> {
    pub fn new(
        scales: &'a Scales<'g, G>,
        budget: Budget,
        means: &'a [Means<'g, G>],
        strides: &[Stride],
    ) -> Self {
        let (here, mut uses) = (scales.vantage(scales.here), Vec::with_capacity(MOST_USES));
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
                let latest = LatestWorths::default();
                let rough = scales.worths(means, target, scales.here, &Angle::default(), &latest);
                let with_an_edge = match means.working {
                    Working::Harm(_) if means.reach <= MELEE && scales.here.is_some() => scales.worths(
                        means,
                        target,
                        scales.here,
                        &Angle { is_flanked: true, ..Angle::default() },
                        &latest,
                    ),
                    _ => Worths::new(),
                };
                if !rough.is_empty() || !with_an_edge.is_empty() {
                    uses.push(Use { means, target, rough, with_an_edge, latest });
                }
            }
        }
        let most = |it: &Use<'_, '_, G>| {
            let paid_for =
                |worths: &[f64]| worths[..Self::times(it.means, worths, budget.points)].last().copied();
            paid_for(&it.with_an_edge).or(paid_for(&it.rough)).unwrap_or(0.0)
        };
        uses.order_by_cached(|it| Reverse((most(it) * 1000.0) as i64));
        uses.truncate(MOST_USES);
        let mut chooser = Self {
            scales,
            here,
            prospects: (0..=budget.points).map(|_| OnceCell::new()).collect(),
            guards: means.iter().positions(|means| matches!(means.working, Working::Guard(_))).collect(),
            peril_here: OnceCell::new(),
            budget,
            means,
            uses,
            from_here: Vec::new(),
            goal: None,
            sees_goal: true,
            spare: 0.0,
            pull_rate: pull_rate(scales, budget),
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
    fn is_open(&self, from: Option<Footprint>, it: &Use<'_, '_, G>) -> bool {
        self.sees_goal || it.target.one.id == self.scales.one.id || self.scales.is_in_view(from, it.target)
    }

    #[inline]
    fn is_in_reach(&self, from: &Vantage, it: &Use<'_, '_, G>) -> bool {
        it.target.one.id == self.scales.one.id
            || self.scales.reaches(from, it.target, it.means.reach) && self.is_open(from.at, it)
    }

    fn in_full(&self, from: &Vantage, points: i32) -> impl Iterator<Item = (usize, Worths)> {
        let mut latest: Option<(Id, Angle)> = None;
        let in_reach = self
            .uses
            .iter()
            .enumerate()
            .filter(move |(_, it)| it.means.price <= points && self.is_in_reach(from, it));
        in_reach.filter_map(move |(which, it)| {
            // The best uses often share a target.
            latest.take_if(|(id, _)| *id != it.target.one.id);
            let (_, angle) =
                *latest.get_or_insert_with(|| (it.target.one.id, self.scales.angle(from.at, it.target)));
            if !angle.is_open(it.means.reach) {
                return None;
            }
            let is_as_first_seen = angle.bearing.is_none() && from.at == self.scales.here;
            let worths = if is_as_first_seen {
                Worths::from_slice(&it.rough)
            } else {
                self.scales.worths(it.means, it.target, from.at, &angle, &it.latest)
            };
            (!worths.is_empty()).then_some((which, worths))
        })
    }

    /// What a blow from there is called, if it has an edge.
    #[inline]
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
        for (times, worth) in (1..Self::times(means, worths, points) + 1).zip(worths) {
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
        let (mut anywhere, mut better) =
            ((self.left_with(points), Act::Nothing), Vec::with_capacity(self.uses.len()));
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

    /// Makes the best guard the `best`, if it is better.
    fn weigh_guards(&self, best: &mut (f64, Act), peril: &Peril, points: i32) {
        let peril = if self.scales.safety > RECKLESS || peril.is_engaged { peril } else { &Peril::default() };
        let guards = self.guards.iter().map(|which| (*which, &self.means[*which]));
        for (which, means) in guards.filter(|(_, means)| means.price <= points) {
            let Working::Guard(worth) = &means.working else { continue };
            let worth = worth(peril) - means.waste;
            if worth > 0.0
                && let score = worth + self.left_after_acting(points - means.price)
                && score > best.0
            {
                *best = (score, Act::Guard(which));
            }
        }
    }

    /// The best act with so many points, after a move.
    fn best_act(&self, from: &Vantage, points: i32, peril: &Peril) -> (f64, Act) {
        let Some(&Prospects { anywhere: mut best, .. }) = self.prospects(points) else {
            return (self.left_with(points), Act::Nothing);
        };
        if from.at != self.scales.here {
            self.in_full(from, points).take(USES_IN_FULL).for_each(|(which, worths)| {
                self.weigh(&mut best, (which, &worths), self.risk(which, from), points, false);
            });
        }
        self.weigh_guards(&mut best, peril, points);
        best
    }

    /// The cost of being as far as this from where they could attack.
    pub fn pull(&self, at: Option<Footprint>) -> f64 {
        let straight = |at| Some(self.scales.metric.distance(at, self.goal.as_ref()?.0.place?));
        at.map_or(0.0, |at| self.pull_from(at.at, || straight(at).unwrap_or_default()))
    }

    /// The same, given the straight line to their goal.
    #[inline]
    pub fn pull_from(&self, at: Cell, straight: impl FnOnce() -> HalfCells) -> f64 {
        let Some((_, walks)) = &self.goal else { return 0.0 };
        let walk = walks.as_ref().and_then(|walks| walks.cost(at)).unwrap_or_else(straight);
        self.pull_rate
            * f64::from(walk.0.saturating_sub(if self.sees_goal { self.scales.own.reach.0 } else { 0 }))
    }

    pub fn ceiling<'s>(&self, stride: &'s Stride) -> Option<Ceiling<'_, 's>> {
        let (points, mut guard) = (self.budget.points - stride.price, (f64::MIN, Act::Nothing));
        let peril = Peril {
            is_sought: true,
            ..*self.peril_here.get_or_init(|| self.scales.peril(&self.here, |_| 1.0).0)
        };
        for (is_charged, is_engaged) in [(false, false), (true, false), (false, true)] {
            self.weigh_guards(&mut guard, &Peril { is_charged, is_engaged, ..peril }, points);
        }
        let (prospects, inertia) = (self.prospects(points)?, inertia(stride));
        let most = prospects.better.first().map_or(prospects.anywhere.0, |(score, ..)| *score).max(guard.0);
        Some(Ceiling { stride, prospects, inertia, most: most - inertia, guarded: guard.0 })
    }

    /// The rough score of a cell. Where that could not pass the `bar`, it may be less.
    #[inline]
    pub fn hope(
        &self,
        at: Footprint,
        ceiling: &Ceiling<'_, '_>,
        exposure: &Exposure,
        pull: f64,
        bar: f64,
    ) -> f64 {
        let (&Ceiling { stride, prospects, inertia, .. }, safety) = (ceiling, self.scales.safety);
        let risk = safety * (exposure.minded + if stride.is_safe { 0.0 } else { exposure.on_moving });
        if ceiling.most - risk - pull <= bar {
            return f64::MIN;
        }
        let (mut best, net) = (prospects.anywhere, |gain: f64| gain - risk - pull - inertia);
        for &(score, which, with_an_edge) in if exposure.reaches_any() { &prospects.better[..] } else { &[] }
        {
            if score <= best.0 {
                break;
            }
            if exposure.reaches(which)
                && let it = &self.uses[which]
                && self.is_open(Some(at), it)
                && self.edge(Some(at), it).is_some() == with_an_edge
            {
                best.0 =
                    best.0.max(score - if it.means.provokes { exposure.on_acting * safety } else { 0.0 });
            }
        }
        if ceiling.guarded > best.0 && net(ceiling.guarded) > bar {
            self.weigh_guards(&mut best, &exposure.peril(), self.budget.points - stride.price);
        }
        net(best.0)
    }

    pub fn score(&self, spot: &Spot<'_>, vantage: &Vantage) -> (f64, Act) {
        let scales = self.scales;
        let (peril, minded) =
            scales.peril(vantage, |from| spot.at.map_or(1.0, |at| scales.past_cover(from, at)));
        let provoked =
            spot.stride.filter(|it| !it.is_safe).map_or(0.0, |_| scales.provoked_by_moving(vantage));
        let peril = Peril { is_sought: spot.stride.is_some(), ..peril };
        let (gain, act) = self.best_act(vantage, self.budget.points - spot.price(), &peril);
        let inertia = spot.stride.map_or(0.0, inertia);
        let hazard = if spot.is_hazard { HAZARD } else { 0.0 };
        (gain - scales.safety * (minded + provoked) - self.pull(spot.at) - inertia - hazard, act)
    }
}

fn inertia(stride: &Stride) -> f64 {
    INERTIA * f64::from(stride.price.max(1))
}

fn pull_rate<G: FightTactics>(scales: &Scales<'_, G>, budget: Budget) -> f64 {
    let own = &scales.own;
    let pace = f64::from(own.stride.0.max(1)) * f64::from(own.points.max(1));
    // What a point would be worth if it were kept must not hold them back for ever.
    let is_restless = scales.safety == 0.0 || budget.kept == 0;
    let pull = if is_restless { PULL + KEPT } else { PULL } * own.harm.max(1.0);
    scales.eagerness * (pull + budget.strain * f64::from(own.points)) / pace
}
