//! Laying out a route from a seed.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::content::{Content, Kind};
use super::state::Terms;
use crate::engine::{Name, Ordered};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub stage: Name,
    pub stops: Vec<Stop>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stop {
    pub place: Name,
    pub kind: Kind,
    /// The stops of the next row that it leads to.
    pub next: Vec<u32>,
}

pub(super) fn lay_out<E>(content: &Content<E>, premise: &Name, terms: Terms) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let stages = (1..)
        .zip(&content.stages)
        .flat_map(|(number, stage)| stage.rows.iter().map(move |row| (number, stage, row)));
    for (depth, (number, stage, kinds)) in stages.enumerate() {
        let mut stops: Vec<Stop> = Vec::new();
        let shuffled =
            kinds.iter().enumerate().ordered_by(|(at, _)| terms.number(&format!("lane {depth} {at}")));
        for (_, &kind) in shuffled {
            let fitting = content.places.iter().filter(|place| {
                let is_here = place.stages.is_empty() || place.stages.contains(&number);
                place.kind == kind && is_here && place.premise.as_ref().is_none_or(|own| own == premise)
            });
            // No place comes twice before the rest have come once, and a premise's own come first.
            let laid = || rows.iter().flat_map(|row| &row.stops).chain(&stops);
            let place = fitting.min_by_key(|place| {
                let times = laid().filter(|stop| stop.place == place.title).count();
                (times, place.premise.is_none(), terms.number(&format!("place {depth} {}", place.title)))
            });
            stops.extend(place.map(|place| Stop { place: place.title.clone(), kind, next: Vec::new() }));
        }
        if let Some(last) = rows.last_mut() {
            link(&mut last.stops, stops.len(), &|purpose| terms.number(&format!("link {depth} {purpose}")));
        }
        // The walk leans one way, so half the rows are linked from the other side.
        if let Some(last) = rows.last_mut().filter(|_| terms.number(&format!("side {depth}")) % 2 == 1) {
            let far = u32::try_from(stops.len()).unwrap_or(0).saturating_sub(1);
            let mirrored = last
                .stops
                .iter()
                .rev()
                .map(|stop| stop.next.iter().rev().map(|at| far - at).collect())
                .collect_vec();
            last.stops.iter_mut().zip(mirrored).for_each(|(stop, next)| stop.next = next);
        }
        rows.push(Row { stage: stage.name.clone(), stops });
    }
    rows
}

/// Walks down both rows at once, so that every stop is linked and no links cross. Most steps move on in only one
/// of the rows, which makes a fork or a junction.
fn link(stops: &mut [Stop], count: usize, number: &dyn Fn(usize) -> u64) {
    let (mut from, mut to) = (0, 0);
    while let Some(stop) = stops.get_mut(from) {
        stop.next.push(u32::try_from(to).unwrap_or(0));
        let (links, is_last) = (stop.next.len(), from + 1 == stops.len());
        // How far ahead the walk is in the next row, in halves of a stop, with both rows centred.
        let ahead = (2 * to + stops.len()) as i64 - (2 * from + count) as i64;
        match (is_last, to + 1 >= count) {
            (true, true) => break,
            (true, false) => to += 1,
            (false, true) => from += 1,
            _ if ahead > 0 || links > 2 => from += 1,
            _ if ahead < 0 || links < 2 || number(from * 8 + to).is_multiple_of(2) => to += 1,
            _ => from += 1,
        }
    }
}
