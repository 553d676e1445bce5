//! Hell behind the train: a landscape for each depth, the viaduct, and whatever gives chase.

use std::ops::Range;

use ratatui::style::Color;

use super::picture::{Paint, Picture, scatter};

const DUSK: Paint = Paint::new([235, 255, 235], Color::Black, ' ');

/// For each depth: the glow of the sky, what fills the pit and its crests, and what drifts in the air.
fn colours(level: usize) -> [Paint; 4] {
    let (dark, light, sixteen) = match level {
        0 => ([52, 52, 130, 95], [224, 217, 173, 181], Color::Red),
        1 => ([23, 23, 30, 30], [195, 152, 73, 152], Color::Cyan),
        2 => ([52, 124, 208, 166], [223, 209, 220, 216], Color::LightRed),
        3 => ([17, 24, 117, 67], [189, 153, 75, 153], Color::LightBlue),
        _ => ([53, 53, 161, 89], [225, 182, 168, 218], Color::Magenta),
    };
    [0, 1, 2, 3].map(|at| Paint::new([dark[at], light[at], dark[at]], sixteen, '~'))
}

/// Rises from 0 to 100 and falls again, once in a period.
fn zigzag(x: i32, period: i32) -> i32 {
    (200 * x.rem_euclid(period) / period - 100).abs()
}

/// How high the land stands, in hundredths: slag heaps, low banks, chimneys, ice and spikes.
fn skyline(level: usize, x: i32) -> i32 {
    match level {
        0 => 10 + zigzag(x, 37) / 2 + zigzag(x, 15) / 4,
        1 => 25 + zigzag(x, 61) / 4 + zigzag(x, 23) / 6,
        2 if x.rem_euclid(13) < 2 => 60 + scatter(x.div_euclid(13), 0, 35),
        2 => 15 + scatter(x.div_euclid(6), 1, 35),
        3 => zigzag(x, 29) / 2 + zigzag(x, 11) * 2 / 5,
        _ => 15 + (100 - zigzag(x, 8)) * (20 + scatter(x.div_euclid(8), 2, 65)) / 100,
    }
}

/// It needs shades close to the background. The further parts slide by more slowly.
pub fn paint_landscape(picture: &mut Picture, level: usize, horizon: i32, travelled: i32) {
    let [glow, .., mote] = colours(level);
    for x in 0..picture.width {
        let (far, near) = (x + travelled / 6, x + travelled / 3);
        // The land stands high behind the train, so that the glow does not swallow a red Engine.
        let ridge = horizon * (115 - skyline(level, far)) / 140;
        picture.fill(x..x + 1, 0..ridge, if horizon > 12 { glow } else { DUSK });
        if horizon > 12 && scatter(near, 4, 14) == 0 {
            let y = scatter(near, 5, horizon);
            // At the second depth it rains.
            picture.fill(x..x + 1, y..y + 1 + i32::from(level == 1), mote);
        }
    }
}

/// What lies under the dice, from a row of pixels down.
pub fn paint_pit(picture: &mut Picture, level: usize, top: i32, travelled: i32) {
    let [_, body, crest, _] = colours(level);
    for (x, y) in itertools::iproduct!(0..picture.width, top..picture.height) {
        let is_crest = scatter((x + travelled + 2 * y).div_euclid(3), y - top, 3 + 2 * (y - top)) == 0;
        picture.dot(x, y, if is_crest { crest } else { body });
    }
}

/// Arches, counted back from where they end.
pub fn paint_viaduct(picture: &mut Picture, end: i32, down: Range<i32>, travelled: i32) {
    let span = down.len() as i32 + 4;
    for x in 0..end.min(picture.width) {
        let from_pier = (x + travelled).rem_euclid(span);
        let depth = match from_pier.min(span - 1 - from_pier) {
            0 => span,
            from_pier => 1 + (span / 2 - 1) / (from_pier + 1),
        };
        picture.fill(x..x + 1, down.start..down.end.min(down.start + depth), Paint::STONE);
    }
}

/// A wall of smoke with eyes, that has come so far in from the left.
pub fn paint_pursuer(picture: &mut Picture, reach: i32, rail: i32) {
    let top = rail / 4;
    for y in top..rail {
        let edge = reach - (rail - top) / (2 * (y - top) + 2) - scatter(y, reach, 2);
        picture.fill(0..edge, y..y + 1, Paint::CLOT);
        picture.dot(edge, y, Paint::BLOOD);
    }
    for back in [2, 3, 5, 6] {
        picture.fill(reach - back..reach - back + 1, top.midpoint(rail) - 1..top.midpoint(rail), Paint::GLOW);
    }
}
