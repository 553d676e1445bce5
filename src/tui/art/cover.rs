//! What each game is known by before it is played: an emblem, its dice, and how it goes.

use std::sync::LazyLock;

use ratatui::layout::Rect;
use ratatui::style::Color;
use serde::Deserialize;

use super::{letter_at, pixels};
use crate::engine::{Tone, asset};
use crate::games::GameId;
use crate::tui::paint::{Canvas, centred};
use crate::tui::theme::{Ink, Theme};

static COVERS: LazyLock<Vec<Cover>> =
    LazyLock::new(|| asset::built_in(include_str!("../../../assets/covers.ron")));

const PALE: Ink = Ink::new(253, 245, 245, Color::Gray);
const HOT: Ink = Ink::new(160, 160, 160, Color::LightRed);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cover {
    pub game: GameId,
    /// A label and a few words.
    pub facts: Vec<(String, String)>,
    /// A roll that is typical of it: the sides of each die, its face, and whether it counts.
    pub dice: Vec<(u32, i32, bool)>,
    small: Vec<String>,
    large: Vec<String>,
    ascii: Vec<String>,
}

impl Cover {
    pub fn all() -> &'static [Self] {
        &COVERS
    }

    pub fn of(game: GameId) -> Option<&'static Self> {
        COVERS.iter().find(|cover| cover.game == game)
    }

    /// Draws the emblem in the middle of an area, as large as fits: 8x4, 16x6 or 32x12.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let theme = Theme { accent: self.game.about().accent, ..canvas.theme };
        if canvas.ascii {
            let rows = centred(area, 9, 4).rows().zip(&self.ascii);
            return rows.for_each(|(row, drawn)| canvas.glyphs(row, drawn, theme.style(Tone::Accent)));
        }
        let (rows, scale, place) = match (area.width, area.height) {
            (32.., 12..) => (&self.large, 2, centred(area, 32, 12)),
            (16.., 6..) => (&self.large, 1, centred(area, 16, 6)),
            _ => (&self.small, 1, centred(area, 8, 4)),
        };
        let [accent, dull] = theme.accents();
        pixels(canvas, place, &|x, y| match letter_at(rows, scale, x, y)? {
            b'#' => Some(accent),
            b'+' => Some(dull).filter(|_| theme.has_shades()),
            b'o' => Some(PALE),
            b'*' => Some(HOT),
            _ => None,
        });
    }
}
