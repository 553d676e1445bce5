//! One Engine in its colour, with its damage, and its smoke or sparks.

use ratatui::layout::Rect;
use ratatui::style::Color;

use super::models::{self, Scale};
use super::picture::{Paint, Picture, scatter, write};
use crate::engine::{Gauge, Locomotive, Tone, Traction};
use crate::tui::paint::Canvas;

const SOOT: Paint = Paint::new([236, 236, 236], Color::Black, ' ');
const WINDOW: Paint = Paint::new([229, 222, 222], Color::LightYellow, ' ');

/// The light, the body and the shade.
fn livery(tone: Tone) -> [Paint; 3] {
    let (shades, [bright, dull]) = match tone {
        Tone::Red => ([203, 160, 88], [Color::LightRed, Color::Red]),
        Tone::Green => ([114, 35, 22], [Color::LightGreen, Color::Green]),
        Tone::Blue => ([75, 32, 24], [Color::LightBlue, Color::Blue]),
        _ => ([245, 242, 239], [Color::Gray, Color::DarkGray]),
    };
    [(shades[0], bright), (shades[1], bright), (shades[2], dull)]
        .map(|(shade, sixteen)| Paint::new([shade; 3], sixteen, '#'))
}

fn structure(engine: &Locomotive) -> Gauge {
    engine.figures.as_ref().map_or(Gauge { now: 1, most: 1 }, |figures| figures.structure)
}

pub fn is_wrecked(engine: &Locomotive) -> bool {
    structure(engine).now == 0
}

/// An Engine where it stands.
#[derive(Clone, Copy)]
pub struct Standing<'a> {
    pub engine: &'a Locomotive,
    pub scale: Scale,
    pub left: i32,
    /// The row of pixels under its wheels.
    pub rail: i32,
}

impl Standing<'_> {
    /// Each pixel of its drawing, counted from the top left.
    fn pixels(self) -> impl Iterator<Item = (i32, i32, u8)> {
        let rows = (0..).zip(models::pixels(self.engine.traction, self.scale));
        rows.flat_map(|(y, row)| (0..).zip(row.bytes()).map(move |(x, letter)| (x, y, letter)))
    }

    fn top(self) -> i32 {
        self.rail - 2 * self.scale.rows() + 1
    }

    /// Each point of damage holes more of it. A wreck loses its colour and its lights, and burns.
    pub fn paint(self, picture: &mut Picture, frame: i32) {
        let (structure, is_wreck) = (structure(self.engine), is_wrecked(self.engine));
        let [light, body, shade] =
            livery(if is_wreck || self.engine.benched { Tone::Faint } else { self.engine.tone });
        let mut flames = Vec::new();
        for (x, y, letter) in self.pixels() {
            let paint = match letter {
                b'B' | b'L'
                    if scatter(x / 2 + 1, y / 2, 2 * structure.most + 2) < structure.most - structure.now =>
                {
                    SOOT
                }
                b'B' => body,
                b'L' => light,
                b'D' => shade,
                b'k' => Paint::IRON,
                b'g' => Paint::STEEL,
                b'w' if is_wreck => Paint::BLACK,
                b'y' if is_wreck => Paint::CLOT,
                b'w' => WINDOW,
                b'y' => Paint::GOLD,
                b'r' => Paint::BLOOD,
                _ => continue,
            };
            // A wreck has gone down by the nose.
            let sag = i32::from(is_wreck && 2 * x > self.scale.width());
            picture.dot(self.left + x, self.top() + y + sag, paint);
            if letter == b'L' && structure.tone() == Tone::Bad && scatter(x, frame, 4) >= structure.now.max(1)
            {
                flames.push((self.left + x, self.top() + y + sag));
            }
        }
        for (x, y) in flames {
            let tall = 1 + scatter(x - self.left, frame + 7, 1 + self.scale as i32);
            picture.fill(x..x + 1, y - tall..y, Paint::FLAME);
            picture.dot(x, y, Paint::GOLD);
        }
    }

    /// More of it, and blown flatter, the greater the Speed.
    pub fn paint_exhaust(self, picture: &mut Picture, speed: i32, frame: i32) {
        const STEAM: [Paint; 3] = [
            Paint::new([253, 247, 248], Color::White, 'O'),
            Paint::new([247, 250, 245], Color::Gray, 'o'),
            Paint::new([241, 253, 243], Color::DarkGray, '.'),
        ];
        const SMOG: [Paint; 3] = [
            Paint::new([101, 101, 101], Color::DarkGray, '@'),
            Paint::new([59, 144, 59], Color::DarkGray, 'o'),
            Paint::new([237, 187, 241], Color::DarkGray, '.'),
        ];
        let source = self.pixels().find(|(.., letter)| *letter == b'^').filter(|_| !is_wrecked(self.engine));
        let Some((x, y)) = source.map(|(x, y, _)| (self.left + x, self.top() + y)) else { return };
        let (size, puffs) = (self.scale as i32, speed + 1);
        for puff in (0..puffs).rev() {
            let back = puff * (size + 1) * (speed + 4) / 9 + puff * (frame % 2) / 2;
            let up = (puff * (size + 1) * (8 - speed) / 9).min(y.max(0));
            let shades = match self.engine.traction {
                Traction::Steam => STEAM,
                Traction::Diesel => SMOG,
                Traction::Electric => {
                    let paint = if puff % 2 == 0 { Paint::FROST } else { Paint::GOLD };
                    picture.dot(x - back, y - puff.min(1) * scatter(puff, frame, size + 2), paint);
                    continue;
                }
            };
            let radius = (size * (puff + 2) + 2) * 10 / 9;
            for (dx, dy) in itertools::iproduct!(-3..=3, -3..=3) {
                if (dx * dx * 2 + dy * dy * 3) * 4 <= radius.min(30) * 2 {
                    picture.dot(x - back + dx, y - up + dy - size / 2, shades[(puff * 3 / puffs) as usize]);
                }
            }
        }
    }

    /// In lines, where the screen is plain, with its wheels on the rail's row.
    pub fn write(self, canvas: &mut Canvas<'_>, area: Rect, speed: i32) {
        let (lines, is_wreck) = (models::lines(self.engine.traction, self.scale), is_wrecked(self.engine));
        let structure = structure(self.engine);
        let style = canvas.theme.style(if is_wreck { Tone::Faint } else { self.engine.tone });
        let top = self.rail / 2 + 1 - lines.len() as i32;
        for (y, line) in (0..).zip(lines) {
            let dented = (0..).zip(line.chars()).map(|(x, letter)| match letter {
                '_' | '=' | '~' | '#'
                    if scatter(x, y, 2 * structure.most) < structure.most - structure.now =>
                {
                    'x'
                }
                letter => letter,
            });
            write(canvas, area, (self.left, top + y), &dented.collect::<String>(), style);
        }
        let (trail, tone) = match self.engine.traction {
            _ if is_wreck => ("^^^^^^", Tone::Bad),
            Traction::Steam => ("(@Oo..", Tone::Plain),
            Traction::Diesel => ("%%::..", Tone::Faint),
            Traction::Electric => ("'*+*+*", Tone::Warn),
        };
        let trail = &trail[if is_wreck { 0 } else { 6 - speed.clamp(0, 6) as usize }..];
        let right = self.left + (self.scale.width() * 3 / 4).max(6);
        write(canvas, area, (right - trail.len() as i32, top - 1), trail, canvas.theme.style(tone));
    }
}
