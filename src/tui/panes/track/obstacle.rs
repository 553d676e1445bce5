//! What stands at the end of the line. It is drawn from shapes, so that it can grow by degrees.

use ratatui::style::Color;

use super::picture::{Paint, Picture};
use crate::engine::{Going, Obstacle, Track};

/// In hundredths of the drawing's width and height, from its top left.
#[derive(Clone, Copy)]
enum Shape {
    /// Left, top, right and bottom.
    Block(u8, u8, u8, u8),
    /// The centre and the two radii.
    Oval(u8, u8, u8, u8),
    Corners(&'static [(u8, u8)]),
}

use Shape::{Block, Corners, Oval};

/// Its parts from the back to the front, and whether the right side mirrors the left.
type Drawing = (&'static [(Paint, Shape)], bool);

const ROCK: Paint = Paint::new([95, 95, 95], Color::DarkGray, '#');
const DEEP: Paint = Paint::new([25, 25, 25], Color::Blue, '#');
const ICE: Paint = Paint::new([74, 74, 74], Color::Cyan, '/');
const DUSK: Paint = Paint::new([60, 60, 60], Color::Magenta, '%');
const HAZE: Paint = Paint::new([103, 103, 103], Color::LightMagenta, '&');
const GREEN: Paint = Paint::new([46, 34, 34], Color::LightGreen, '*');

#[rustfmt::skip]
const DEMON: Drawing = (&[
    (Paint::CLOT, Corners(&[(0, 100), (6, 86), (32, 74), (50, 74), (50, 100)])),
    (Paint::BONE, Corners(&[(28, 38), (10, 30), (2, 14), (9, 0), (14, 14), (26, 20), (40, 24)])),
    (Paint::BLOOD, Corners(&[(50, 20), (32, 23), (19, 38), (20, 60), (31, 82), (43, 96), (50, 98)])),
    (Paint::CLOT, Corners(&[(22, 36), (50, 48), (50, 56), (24, 48)])),
    (Paint::GLOW, Corners(&[(25, 42), (45, 51), (44, 57), (29, 54)])),
    (Paint::BLACK, Corners(&[(50, 68), (28, 63), (36, 81), (50, 87)])),
    (Paint::BONE, Corners(&[(34, 65), (44, 67), (39, 80)])),
], true);

#[rustfmt::skip]
const HORDE: Drawing = (&[
    (Paint::STEEL, Block(8, 12, 14, 60)),
    (Paint::BLOOD, Corners(&[(11, 0), (20, 20), (2, 20)])),
    (Paint::CLOT, Corners(&[(0, 100), (0, 60), (24, 40), (28, 14), (50, 2), (50, 100)])),
    (Paint::BONE, Oval(50, 26, 19, 15)),
    (Paint::BONE, Block(39, 34, 50, 47)),
    (Paint::BLACK, Block(37, 22, 46, 32)),
    (Paint::BONE, Oval(24, 68, 20, 16)),
    (Paint::BONE, Block(13, 76, 35, 92)),
    (Paint::BLACK, Block(11, 63, 21, 73)),
    (Paint::BLACK, Block(27, 63, 37, 73)),
    (Paint::BLACK, Block(17, 86, 21, 92)),
    (Paint::BLACK, Block(27, 86, 31, 92)),
], true);

#[rustfmt::skip]
const GATE: Drawing = (&[
    (Paint::IRON, Block(20, 34, 50, 100)),
    (Paint::IRON, Block(31, 26, 39, 36)),
    (Paint::IRON, Block(45, 26, 50, 36)),
    (ROCK, Block(3, 22, 24, 100)),
    (Paint::BLOOD, Corners(&[(0, 25), (13, 0), (27, 25)])),
    (Paint::GLOW, Block(10, 34, 17, 46)),
    (Paint::BLACK, Block(10, 62, 17, 72)),
    (Paint::FLAME, Corners(&[(30, 100), (30, 60), (38, 48), (50, 43), (50, 100)])),
    (Paint::GLOW, Corners(&[(36, 100), (38, 80), (50, 68), (50, 100)])),
    (Paint::BLACK, Block(35, 50, 39, 88)),
    (Paint::BLACK, Block(44, 44, 48, 88)),
    (Paint::BLACK, Block(30, 62, 50, 65)),
], true);

#[rustfmt::skip]
const LAVA: Drawing = (&[
    (Paint::BLOOD, Corners(&[(42, 40), (18, 10), (38, 20), (40, 0), (52, 16), (66, 2), (64, 22), (86, 12), (60, 40)])),
    (Paint::FLAME, Corners(&[(42, 40), (34, 20), (46, 25), (51, 9), (57, 25), (70, 20), (60, 40)])),
    (ROCK, Corners(&[(0, 96), (22, 68), (36, 36), (50, 41), (65, 36), (78, 66), (100, 96)])),
    (Paint::IRON, Corners(&[(58, 40), (65, 36), (78, 66), (100, 96), (68, 96), (68, 66)])),
    (Paint::FLAME, Corners(&[(38, 36), (63, 36), (57, 52), (64, 72), (58, 92), (50, 66), (42, 78), (38, 94), (24, 94), (34, 70), (44, 54)])),
    (Paint::GLOW, Corners(&[(44, 32), (51, 22), (57, 32), (52, 56), (47, 56)])),
    (Paint::FLAME, Block(0, 90, 100, 100)),
    (Paint::GOLD, Block(18, 90, 48, 95)),
    (Paint::GOLD, Oval(10, 26, 2, 2)),
    (Paint::GOLD, Oval(90, 32, 2, 2)),
], false);

#[rustfmt::skip]
const FLOOD: Drawing = (&[
    (Paint::FROST, Corners(&[(2, 40), (10, 16), (34, 2), (62, 4), (86, 24), (60, 30), (30, 30), (24, 46), (18, 32), (12, 50), (9, 34)])),
    (DEEP, Corners(&[(0, 100), (0, 90), (30, 82), (48, 64), (48, 42), (36, 30), (20, 28), (36, 13), (62, 12), (86, 24), (100, 52), (100, 100)])),
    (ICE, Corners(&[(30, 92), (56, 72), (62, 44), (50, 22), (68, 34), (72, 62), (56, 86)])),
    (ICE, Corners(&[(66, 96), (82, 70), (82, 42), (90, 64), (82, 90)])),
    (Paint::FROST, Block(0, 86, 22, 91)),
    (Paint::FROST, Oval(14, 62, 2, 2)),
    (Paint::FROST, Oval(28, 58, 2, 2)),
], false);

#[rustfmt::skip]
const THORNS: Drawing = (&[
    (Paint::CLOT, Corners(&[(2, 100), (8, 66), (0, 48), (12, 58), (18, 44), (18, 100)])),
    (ROCK, Corners(&[(18, 100), (30, 86), (30, 50), (14, 38), (0, 14), (17, 28), (20, 8), (26, 32), (38, 34), (33, 0), (46, 24), (50, 10), (50, 100)])),
    (Paint::BONE, Corners(&[(30, 64), (16, 56), (30, 74)])),
    (Paint::BLOOD, Oval(8, 36, 3, 4)),
    (Paint::BLOOD, Oval(28, 14, 3, 4)),
    (Paint::GLOW, Corners(&[(35, 44), (45, 49), (45, 56), (36, 54)])),
    (Paint::BLACK, Oval(50, 76, 7, 11)),
], true);

#[rustfmt::skip]
const STORM: Drawing = (&[
    (Paint::BLOOD, Corners(&[(20, 46), (24, 46), (12, 80), (8, 80)])),
    (Paint::BLOOD, Corners(&[(32, 60), (36, 60), (24, 96), (20, 96)])),
    (Paint::BLOOD, Corners(&[(78, 46), (82, 46), (70, 86), (66, 86)])),
    (Paint::BLOOD, Corners(&[(92, 58), (96, 58), (84, 96), (80, 96)])),
    (Paint::GOLD, Corners(&[(50, 40), (68, 40), (56, 62), (67, 62), (38, 100), (47, 72), (37, 72)])),
    (HAZE, Oval(42, 18, 22, 18)),
    (HAZE, Oval(72, 23, 19, 15)),
    (HAZE, Oval(17, 31, 17, 13)),
    (DUSK, Oval(55, 35, 45, 13)),
    (Paint::GLOW, Corners(&[(28, 22), (44, 29), (42, 35), (31, 32)])),
    (Paint::GLOW, Corners(&[(72, 22), (56, 29), (58, 35), (69, 32)])),
], false);

#[rustfmt::skip]
const GLACIER: Drawing = (&[
    (DEEP, Corners(&[(60, 100), (90, 24), (100, 100)])),
    (ICE, Corners(&[(4, 100), (12, 36), (42, 100)])),
    (Paint::FROST, Corners(&[(4, 100), (12, 36), (18, 100)])),
    (ICE, Corners(&[(26, 100), (36, 30), (54, 0), (72, 34), (80, 100)])),
    (Paint::FROST, Corners(&[(26, 100), (36, 30), (54, 0), (46, 36), (42, 100)])),
    (DEEP, Corners(&[(62, 100), (64, 38), (54, 0), (72, 34), (80, 100)])),
    (Paint::BLACK, Block(46, 46, 52, 53)),
    (Paint::BLACK, Block(58, 46, 64, 53)),
    (Paint::BLACK, Oval(55, 68, 4, 8)),
    (Paint::FROST, Corners(&[(68, 100), (84, 64), (90, 100)])),
], false);

#[rustfmt::skip]
const MAW: Drawing = (&[
    (DUSK, Corners(&[(0, 100), (2, 46), (12, 20), (10, 2), (28, 10), (50, 4), (50, 100)])),
    (Paint::GLOW, Corners(&[(22, 15), (40, 20), (38, 26), (25, 24)])),
    (Paint::BLOOD, Oval(50, 66, 42, 34)),
    (Paint::BLACK, Oval(50, 66, 36, 28)),
    (Paint::CLOT, Oval(50, 70, 9, 7)),
    (Paint::BONE, Corners(&[(20, 48), (32, 40), (29, 64)])),
    (Paint::BONE, Corners(&[(36, 39), (49, 38), (43, 58)])),
    (Paint::BONE, Corners(&[(22, 85), (35, 93), (31, 72)])),
    (Paint::BONE, Corners(&[(38, 94), (49, 95), (44, 80)])),
], true);

#[rustfmt::skip]
const ENGINE: Drawing = (&[
    (Paint::STONE, Block(10, 24, 50, 80)),
    (Paint::FLAME, Block(14, 29, 24, 38)),
    (Paint::FLAME, Corners(&[(40, 10), (36, 0), (50, 4), (50, 10)])),
    (Paint::IRON, Corners(&[(36, 8), (50, 8), (50, 30), (42, 30)])),
    (Paint::STEEL, Oval(50, 50, 32, 27)),
    (Paint::IRON, Oval(50, 50, 27, 23)),
    (Paint::GLOW, Corners(&[(30, 39), (46, 46), (45, 52), (33, 50)])),
    (Paint::BLACK, Corners(&[(36, 66), (42, 58), (50, 58), (50, 66)])),
    (Paint::BLOOD, Block(4, 76, 50, 84)),
    (Paint::STEEL, Oval(14, 80, 6, 6)),
    (Paint::IRON, Corners(&[(10, 100), (24, 84), (50, 84), (50, 100)])),
    (Paint::BLACK, Corners(&[(26, 100), (34, 86), (38, 86), (32, 100)])),
    (Paint::BLACK, Block(43, 86, 47, 100)),
], true);

#[rustfmt::skip]
const WEAPON: Drawing = (&[
    (ROCK, Corners(&[(10, 100), (26, 88), (50, 84), (50, 100)])),
    (Paint::STEEL, Corners(&[(50, 0), (38, 18), (38, 60), (50, 60)])),
    (Paint::FROST, Block(45, 10, 50, 60)),
    (Paint::GOLD, Corners(&[(20, 52), (28, 58), (50, 58), (50, 67), (24, 67)])),
    (Paint::BLOOD, Block(44, 67, 50, 86)),
], true);

#[rustfmt::skip]
const BUFFERS: Drawing = (&[
    (Paint::IRON, Corners(&[(20, 100), (20, 40), (36, 40), (90, 100), (70, 100), (36, 62), (36, 100)])),
    (Paint::BLOOD, Block(10, 44, 24, 74)),
    (Paint::STEEL, Block(0, 54, 10, 64)),
    (Paint::BLOOD, Oval(28, 28, 8, 8)),
], false);

#[rustfmt::skip]
const SIGNAL: Drawing = (&[
    (Paint::STEEL, Block(56, 4, 69, 100)),
    (Paint::IRON, Block(50, 90, 74, 100)),
    (Paint::BLOOD, Corners(&[(58, 12), (62, 26), (14, 52), (8, 38)])),
    (Paint::BONE, Corners(&[(20, 32), (28, 28), (33, 42), (25, 46)])),
    (GREEN, Oval(76, 22, 9, 9)),
], false);

fn drawing(track: &Track) -> Drawing {
    match (track.going, track.obstacle) {
        (Going::Waiting, _) => SIGNAL,
        (Going::Arrived, _) => WEAPON,
        (Going::Stopped, _) => BUFFERS,
        (_, Obstacle::Demon) => DEMON,
        (_, Obstacle::Horde) => HORDE,
        (_, Obstacle::Gate) => GATE,
        (_, Obstacle::Lava) => LAVA,
        (_, Obstacle::Flood) => FLOOD,
        (_, Obstacle::Thorns) => THORNS,
        (_, Obstacle::Storm) => STORM,
        (_, Obstacle::Ice) => GLACIER,
        (_, Obstacle::Maw) => MAW,
        (_, Obstacle::Engine) => ENGINE,
    }
}

impl Shape {
    fn corners(self) -> Vec<(f32, f32)> {
        let exact = |(x, y): (u8, u8)| (f32::from(x), f32::from(y));
        match self {
            Block(left, top, right, bottom) => {
                [(left, top), (right, top), (right, bottom), (left, bottom)].map(exact).into()
            }
            Corners(corners) => corners.iter().copied().map(exact).collect(),
            Oval(x, y, across, down) => {
                let ((x, y), (across, down)) = (exact((x, y)), exact((across, down)));
                let turns = (0..16u8).map(|step| (f32::from(step) * std::f32::consts::FRAC_PI_8).sin_cos());
                turns.map(|(sin, cos)| (x + across * cos, y + down * sin)).collect()
            }
        }
    }

    /// The pixels within it, in a drawing so many across. It has one at the least, so that no eye is lost.
    fn pixels(self, side: i32) -> Vec<(i32, i32)> {
        let unit = side as f32 / 100.0;
        let corners: Vec<_> = self.corners().into_iter().map(|(x, y)| (x * unit, y * unit)).collect();
        let edges = || corners.iter().zip(corners.iter().cycle().skip(1));
        let mut pixels = Vec::new();
        for y in 0..side {
            let middle = y as f32 + 0.5;
            let crossed = edges().filter(|(from, to)| (from.1 <= middle) != (to.1 <= middle));
            let mut crossings: Vec<i32> = crossed
                .map(|(from, to)| {
                    (from.0 + (middle - from.1) / (to.1 - from.1) * (to.0 - from.0)).round() as i32
                })
                .collect();
            crossings.sort_unstable();
            pixels.extend(crossings.chunks_exact(2).flat_map(|ends| ends[0]..ends[1]).map(|x| (x, y)));
        }
        if pixels.is_empty() {
            let (x, y) = corners.iter().fold((0.0, 0.0), |sum, corner| (sum.0 + corner.0, sum.1 + corner.1));
            pixels.push(((x / corners.len() as f32) as i32, (y / corners.len() as f32) as i32));
        }
        pixels
    }
}

/// A square so many pixels across, from its bottom left. One that is overcome has turned to stone, and
/// has `sunk` so far.
pub fn paint(picture: &mut Picture, track: &Track, (left, foot): (i32, i32), side: i32, sunk: i32) {
    let (parts, is_mirrored) = drawing(track);
    for (paint, shape) in parts {
        let paint = match *paint {
            paint if track.going != Going::Overcome => paint,
            Paint::GLOW | Paint::BLACK => Paint::BLACK,
            Paint::BONE | Paint::FROST | Paint::FLAME | Paint::GOLD | Paint::STEEL => Paint::STEEL,
            Paint::CLOT | DEEP | DUSK => Paint::STONE,
            _ => Paint::IRON,
        };
        for (x, y) in shape.pixels(side).into_iter().filter(|(_, y)| y + sunk < side) {
            for x in [x, if is_mirrored { side - 1 - x } else { x }] {
                picture.dot(left + x, foot - side + y + sunk, paint);
            }
        }
    }
}
