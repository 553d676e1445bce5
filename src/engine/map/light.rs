//! Light and dark. A source is bright to its radius, and dim to twice that.

use super::{FeatureKind, Mapped, footprint, placed};
use crate::engine::{Id, words};
use crate::geometry::{CellSet, Footprint, HalfCells};

/// House values, for a source that is given no radius.
const LAMP: HalfCells = HalfCells::cells(4);
const FIRE: HalfCells = HalfCells::cells(2);

words! {
    #[derive(Default)]
    pub enum Light {
        Dark,
        Dim,
        #[default]
        Bright,
    }
}

/// Each with its bright radius. What is hidden sheds no light.
fn sources<G: Mapped>(game: &G) -> Vec<(Footprint, HalfCells)> {
    let Some(map) = game.maps().current() else { return Vec::new() };
    let mut all = Vec::new();
    for feature in map.features.values().filter(|feature| !feature.hidden) {
        let usual = match feature.kind {
            FeatureKind::Light => LAMP,
            FeatureKind::Fire => FIRE,
            _ => continue,
        };
        let radius = feature.radius.map_or(usual, |radius| G::SCALE.length(radius.get()));
        // A wide source shines from points of its own that lie a radius apart.
        let (first, last, apart) = (feature.cells.first(), feature.cells.last(), radius.whole_cells().max(2));
        let is_on = |at: u16, first: u16, last: u16| (at - first).is_multiple_of(apart) || at == last;
        let points =
            feature.cells.cells().filter(|at| is_on(at.x, first.x, last.x) && is_on(at.y, first.y, last.y));
        all.extend(points.map(|cell| (cell.into(), radius)));
    }
    let carried = placed(game).filter(|(one, _)| !one.hidden).filter_map(|(one, there)| {
        let radius = G::SCALE.length(map.stance(one.id)?.torch.get()).max(game.own_light(one));
        (radius > HalfCells(0)).then_some((there, radius))
    });
    all.extend(carried);
    all
}

/// The light where someone stands. Off the map it is bright.
pub fn light_on<G: Mapped>(game: &G, id: Id) -> Light {
    let in_gloom = game.maps().current().filter(|map| map.light != Light::Bright);
    let Some((map, there)) = in_gloom.and_then(|map| Some((map, footprint(game, id)?))) else {
        return Light::Bright;
    };
    let from = |(source, radius): (Footprint, HalfCells)| match game.metric() {
        metric if !metric.within(source, there, radius + radius) || !map.ground.sees(source, there) => {
            Light::Dark
        }
        metric if metric.within(source, there, radius) => Light::Bright,
        _ => Light::Dim,
    };
    sources(game).into_iter().map(from).fold(map.light, Light::max)
}

/// The cells that are not dark. Nothing, if none is.
pub(super) fn lit<G: Mapped>(game: &G) -> Option<CellSet> {
    let map = game.maps().current().filter(|map| map.light == Light::Dark)?;
    let shone = |(source, radius): (Footprint, HalfCells)| {
        map.ground.field_of_view(source, game.metric(), radius + radius)
    };
    Some(sources(game).into_iter().map(shone).fold(CellSet::new(), |all, more| all.union(&more)))
}

/// The cells that the sources make bright, and those that they make at least dim. None, by day.
pub(super) fn shone<G: Mapped>(game: &G) -> [CellSet; 2] {
    let Some(map) = game.maps().current().filter(|map| map.light != Light::Bright) else {
        return Default::default();
    };
    let sources = sources(game);
    [1, 2].map(|times| {
        let each = sources
            .iter()
            .map(|(at, radius)| map.ground.field_of_view(*at, game.metric(), HalfCells(radius.0 * times)));
        each.fold(CellSet::new(), |all, more| all.union(&more))
    })
}
