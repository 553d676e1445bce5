//! The GM's say in what the players see of the map.

use std::sync::Arc;

use itertools::Itertools;

use super::painting::rectangles;
use crate::engine::map::fog::Fog;
use crate::engine::map::{Mapped, on_a_map};
use crate::engine::{Done, Play, commands, tell};
use crate::geometry::{CellSet, Rectangle};

commands! {
    pub fn verbs for [G: Mapped] in Map;

    RevealCells("fog reveal", "Show cells to the players, and whoever is in them", |game, it, play| {
        change(game, &it.cells, "Revealed", play, |fog, cells| {
            (fog.revealed, fog.covered) = (Arc::new(fog.revealed.union(cells)), Arc::new(fog.covered.without(cells)));
        })
    })
    .when(on_a_map) {
        cells: Vec<Rectangle> = rectangles(),
    }

    CoverCells("fog cover", "Keep cells from the players, even in plain sight", |game, it, play| {
        change(game, &it.cells, "Covered", play, |fog, cells| {
            (fog.revealed, fog.covered) = (Arc::new(fog.revealed.without(cells)), Arc::new(fog.covered.union(cells)));
        })
    })
    .when(on_a_map) {
        cells: Vec<Rectangle> = rectangles(),
    }

    ResetFog("fog reset", "Leave the players only what the party sees now", |game, it, play| {
        let all = [game.maps().needed()?.ground.bounds()];
        change(game, if it.cells.is_empty() { &all } else { &it.cells }, "Fog reset", play, |fog, cells| {
            for known in [&mut fog.seen, &mut fog.revealed, &mut fog.covered] {
                *known = Arc::new(known.without(cells));
            }
            fog.memory.forget(cells);
        })
    })
    .when(on_a_map) {
        cells: Vec<Rectangle> = rectangles().optional(),
    }

    FogOff("fog off", "Show the players the whole map", |game, _, play| switch(game, true, play)).when(on_a_map) {}

    FogOn("fog on", "Show the players only what the party has seen", |game, _, play| switch(game, false, play))
        .when(on_a_map) {}
}

fn change<G: Mapped>(
    game: &mut G,
    places: &[Rectangle],
    what: &str,
    play: &mut Play<'_>,
    change: impl FnOnce(&mut Fog, &CellSet),
) -> Done {
    let map = game.maps_mut().current_mut()?;
    places.iter().try_for_each(|cells| map.ground.check(*cells))?;
    change(&mut map.fog, &places.iter().unique().flat_map(|cells| cells.cells()).collect());
    play.secretly(|play| {
        tell!(play, None, Bookkeeping, Faint, "{what}: {cells}", what, cells = places.iter().join(" "))
    });
    Ok(())
}

fn switch<G: Mapped>(game: &mut G, off: bool, play: &mut Play<'_>) -> Done {
    let fog = &mut game.maps_mut().current_mut()?.fog;
    fog.off = off;
    if off {
        fog.memory = Default::default();
    }
    play.secretly(|play| {
        tell!(play, None, Bookkeeping, Faint, "The fog is {now}", now = if off { "off" } else { "on" })
    });
    Ok(())
}
