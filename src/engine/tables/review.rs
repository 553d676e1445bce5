//! The chance of each row, and what is wrong with a table.

use std::collections::{HashMap, VecDeque};

use itertools::Itertools;

use super::markup::Meaning;
use super::{Row, Table, Totals};
use crate::dice::Chance;
use crate::engine::notebook::{Contents, links};
use crate::engine::text::some_of;
use crate::engine::{Done, Name, Stop};

/// Of the totals, rows or links in one fault.
const MOST_NAMED: usize = 8;

pub struct Review {
    /// Of each row in the next draw. A total with no row, or a row that is spent, is rolled again.
    pub chances: Vec<Chance>,
    pub gaps: Option<Totals>,
    pub overlaps: Option<Totals>,
    /// Rows that the dice cannot come to.
    pub beyond: Vec<Totals>,
}

impl Review {
    pub fn of(table: &Table) -> Done<Self> {
        let spent = table.spent();
        Self::among(table, 0, &|row| !spent.contains(&row.on))
    }

    /// As if only some rows could be drawn, with something added to the roll.
    pub(super) fn among(table: &Table, plus: i64, is_open: &dyn Fn(&Row) -> bool) -> Done<Self> {
        let dice = table.dice();
        let odds = dice
            .odds()
            .map_err(|fault| Stop::Nonsense(format!("{dice} is too much for a table: {fault}")))?;
        let (rolled, weights): (Vec<i64>, Vec<f64>) = odds.outcomes().unzip();
        let total_for = table.total_for(plus);
        let totals = rolled.into_iter().map(total_for).collect_vec();
        let mut sums = vec![0.0];
        weights.iter().for_each(|weight| sums.push(sums[sums.len() - 1] + weight));
        // How many more rows, and open rows, hold each total than hold the one before.
        let mut steps = vec![(0, 0); totals.len() + 1];
        let (mut shares, mut beyond) = (Vec::new(), Vec::new());
        for row in table.rows.iter() {
            let (open, mut share, mut is_reached) = (i32::from(is_open(row)), 0.0, false);
            for (low, high) in row.on.ranges() {
                let (from, to) =
                    (totals.partition_point(|it| it < low), totals.partition_point(|it| it <= high));
                steps[from] = (steps[from].0 + 1, steps[from].1 + open);
                steps[to] = (steps[to].0 - 1, steps[to].1 - open);
                // A difference of sums loses a very small weight altogether.
                share += weights
                    .get(from)
                    .filter(|_| from < to)
                    .map_or(0.0, |first| first.max(sums[to] - sums[from]));
                is_reached |= from < to;
            }
            shares.push(share * f64::from(open));
            beyond.extend((!is_reached).then(|| row.on.clone()));
        }
        let (mut held, mut live, mut gaps, mut overlaps) = ((0, 0), 0.0, Vec::new(), Vec::new());
        for ((total, weight), step) in totals.iter().zip(&weights).zip(steps) {
            held = (held.0 + step.0, held.1 + step.1);
            live += if held.1 > 0 { *weight } else { 0.0 };
            gaps.extend((held.0 == 0).then_some((*total, *total)));
            overlaps.extend((held.0 > 1).then_some((*total, *total)));
        }
        let chance = |share: f64| {
            Chance::of(share, Some(live - share).filter(|rest| *rest > live * 1e-12).unwrap_or(0.0))
        };
        Ok(Self {
            chances: shares.into_iter().map(chance).collect(),
            gaps: Totals::of(gaps),
            overlaps: Totals::of(overlaps),
            beyond,
        })
    }
}

/// Which tables each draws on, as far as that has been looked up.
#[derive(Default)]
pub struct Loops(HashMap<Name, Vec<Name>>);

impl Loops {
    /// The shortest way from a table back to itself. `table` stands in for what is kept under its title.
    fn through(&mut self, title: &Name, table: &Table, contents: &Contents<'_>) -> Option<Vec<Name>> {
        /// A longer loop is still stopped when it is drawn on.
        const MOST_VISITED: usize = 200;
        let tables = contents.tables();
        let drawn_on = |table: &Table| {
            let mut titles = Vec::new();
            for cell in table.rows.iter().flat_map(|row| &row.cells) {
                titles.extend(links::all(&tables.with_links(cell.as_str())).filter_map(|link| {
                    match tables.meaning(&link) {
                        Meaning::Draw { title, .. } => Some(title),
                        _ => title.is(link.inner.trim()).then(|| title.clone()),
                    }
                }));
            }
            titles.into_iter().unique().collect_vec()
        };
        self.0.insert(title.clone(), drawn_on(table));
        let (mut came_from, mut next) = (HashMap::new(), VecDeque::from([title.clone()]));
        while let Some(here) = next.pop_front().filter(|_| came_from.len() < MOST_VISITED) {
            // A built-in table draws only on other built-in ones.
            let onward = self
                .0
                .entry(here.clone())
                .or_insert_with(|| tables.own.get(&here).map(drawn_on).unwrap_or_default());
            if onward.contains(title) {
                let mut way =
                    std::iter::successors(Some(&here), |at| came_from.get(*at)).cloned().collect_vec();
                way.reverse();
                way.push(title.clone());
                return Some(way);
            }
            for other in onward.iter().take(MOST_VISITED) {
                came_from.entry(other.clone()).or_insert_with(|| {
                    next.push_back(other.clone());
                    here.clone()
                });
            }
        }
        None
    }
}

fn listed(totals: &Totals) -> String {
    some_of(
        MOST_NAMED,
        totals.ranges().iter().filter_map(|range| Totals::of(vec![*range])).map(String::from).collect(),
    )
}

impl Table {
    /// From a roll to the total that is looked up. A bonus cannot carry it off either end.
    pub(super) fn total_for(&self, plus: i64) -> impl Fn(i64) -> i64 + use<> {
        let low = self.rows.iter().map(|row| row.on.low()).min().unwrap_or(0);
        let high = self.rows.iter().map(|row| row.on.high()).max().unwrap_or(0);
        move |rolled| if plus == 0 { rolled } else { rolled.saturating_add(plus).clamp(low, high) }
    }

    /// A sentence for each.
    pub fn faults(&self, title: &Name, contents: &Contents<'_>, loops: &mut Loops) -> Vec<String> {
        if self.rows.is_empty() {
            return Vec::new();
        }
        let mut faults = Vec::new();
        match Review::of(self) {
            Ok(Review { gaps, overlaps, beyond, .. }) => {
                faults.extend(
                    gaps.map(|gaps| format!("A gap: no row has {}, so that is rolled again.", listed(&gaps))),
                );
                faults.extend(overlaps.map(|both| {
                    format!("An overlap: several rows have {}, and come together.", listed(&both))
                }));
                let beyond = some_of(MOST_NAMED, beyond.into_iter().map(String::from).collect());
                faults.extend(
                    (!beyond.is_empty()).then(|| format!("{} cannot come to {beyond}.", self.dice())),
                );
            }
            Err(stop) => faults.push(stop.to_string()),
        }
        if self.dice.is_none() && self.rows.iter().any(|row| row.on.is_open()) {
            faults.push(format!("A range is open, so its dice are a guess: {}.", self.dice()));
        }
        let way = loops.through(title, self, contents);
        faults.extend(way.map(|way| {
            format!("A loop: {}. A draw that does not get out of it is refused.", way.iter().join(" → "))
        }));
        let linked = self.rows.iter().flat_map(|row| &row.cells).flat_map(|cell| links::all(cell.as_str()));
        let is_lost = |link: &links::Link<'_>| {
            matches!(contents.tables().meaning(link), Meaning::Words(_))
                && contents.follow(link, true).1.is_none()
                && !title.is(link.inner)
        };
        let lost = some_of(
            MOST_NAMED,
            linked.filter(is_lost).map(|link| format!("[[{}]]", link.inner)).unique().collect(),
        );
        faults.extend((!lost.is_empty()).then(|| format!("No table or page stands behind {lost} yet.")));
        faults
    }
}
