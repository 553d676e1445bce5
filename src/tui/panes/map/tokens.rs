//! Drawing creatures. Without colour, foes are in lower case, and a token empties as it is hurt
//! where there is no room for a health bar under it.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::Painter;
use super::legend::plain;
use super::palette::Shade;
use super::viewport::Zoom;
use crate::engine::fight::{Side, Status};
use crate::engine::map::Token;
use crate::engine::{Id, Tone};
use crate::geometry::Compass;
use crate::tui::theme::Theme;

pub fn arrow(direction: Compass) -> &'static str {
    ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"][direction as usize]
}

fn label(token: &Token) -> String {
    match token.side {
        Side::Party => token.label.clone(),
        Side::Foes | Side::Third => token.label.to_lowercase(),
    }
}

fn shade(token: &Token) -> Shade {
    match token.side {
        _ if token.hidden => Shade::HIDDEN,
        Side::Party => Shade::PARTY,
        Side::Foes => Shade::FOES,
        Side::Third => Shade::THIRD,
    }
}

/// For the part that is full, and the part that wounds have emptied.
fn styles(token: &Token, theme: Theme) -> [Style; 2] {
    let ink = if theme.has_shades() { shade(token).on_wounds() } else { shade(token) };
    let emptied = ink.ink(theme).patch(Shade::WOUNDS.paper(theme)).bold();
    [shade(token).solid(theme), emptied].map(|style| match (token.hidden, token.side) {
        (true, _) => style.italic(),
        (false, Side::Third) => style.underlined(),
        (false, _) => style,
    })
}

/// As it stands beside the name in a list, with its facing, which a small token may have no room for.
pub fn badge(token: &Token, theme: Theme, ascii: bool) -> (String, Style) {
    (
        plain(&(label(token) + token.facing.map_or("", arrow)), ascii),
        styles(token, theme)[usize::from(token.status != Status::Up)],
    )
}

/// How many of a token's columns are full. It goes by the thirds that colour a health bar.
fn full_columns(token: &Token, width: u16) -> u16 {
    match token.health.tone() {
        Tone::Bad => width / 3,
        Tone::Warn => width * 2 / 3,
        _ => width,
    }
}

impl Painter<'_, '_> {
    pub(super) fn fallen(&mut self, token: &Token) {
        let (Some(place), theme) = (self.grid.place(token.footprint.rectangle()), self.theme()) else {
            return;
        };
        let (sign, shade) =
            if token.status == Status::Dead { ('†', Shade::HIDDEN) } else { ('_', shade(token)) };
        let text = match self.grid.zoom {
            Zoom::Near => format!("{}{sign}", label(token)),
            Zoom::Far => label(token).chars().take(1).chain([sign]).collect(),
        };
        self.put(place.x, place.y, &text, shade.ink(theme));
    }

    pub(super) fn token(&mut self, token: &Token) {
        let (Some(place), theme) = (self.grid.place(token.footprint.rectangle()), self.theme()) else {
            return;
        };
        let side = match token.side {
            Side::Party => "●",
            Side::Foes => "×",
            Side::Third => "◇",
        };
        let sign = if place.width > 2 { token.facing.map_or(side, arrow) } else { "" };
        let has_bar = self.grid.zoom == Zoom::Near && self.has_tints() && self.rim(token, place);
        let (width, full) =
            (usize::from(place.width), if has_bar { place.width } else { full_columns(token, place.width) });
        let text = format!("{:^width$}", label(token) + sign);
        // Small tokens in a row would run together, so every other one is not bold, and is paler.
        let at = token.footprint.at;
        let is_in_a_row = [Compass::West, Compass::East]
            .iter()
            .filter_map(|side| at.step(*side))
            .any(|it| self.is_taken(it));
        let [mut whole, emptied] = styles(token, theme);
        if place.width == 2 && is_in_a_row && (at.x + at.y) % 2 == 1 {
            whole = whole.patch(shade(token).paler().paper(theme)).not_bold();
        }
        for (row, y) in (place.y..place.bottom()).enumerate() {
            let is_middle = row == usize::from(place.height - 1) / 2;
            for (x, letter) in (place.x..).zip(text.chars()) {
                let style = if x - place.x >= full { emptied } else { whole };
                // An emptied part has no background without colour, and would lose its size.
                let blank = if x - place.x >= full && !theme.has_shades() { '░' } else { ' ' };
                let letter = if is_middle && letter != ' ' { letter } else { blank };
                self.put(x, y, letter.encode_utf8(&mut [0; 4]), style);
            }
        }
    }

    /// Grows a token to the top of its cell, and puts its health at the foot, unless a wall or a
    /// door on that edge is in the way.
    fn rim(&mut self, token: &Token, place: Rect) -> bool {
        let health = Shade::HEALTH[usize::from(full_columns(token, 3)) - 1];
        let columns = (place.x..place.right()).map(|x| {
            self.half(Position::new(x, place.y - 1), false, shade(token));
            let is_full = x - place.x < full_columns(token, place.width);
            self.half(Position::new(x, place.bottom()), true, if is_full { health } else { Shade::WOUNDS })
        });
        columns.filter(|is_drawn| !is_drawn).count() == 0
    }

    /// Colours the upper or the lower half of a character that holds nothing but colour.
    fn half(&mut self, at: Position, upper: bool, shade: Shade) -> bool {
        let (Some(colour), Some(cell)) = (shade.colour(self.theme()), self.canvas.buffer.cell_mut(at)) else {
            return false;
        };
        let other = match (cell.symbol(), upper) {
            ("▄", true) | ("▀", false) => cell.fg,
            (" " | "·" | "▀" | "▄", _) => cell.bg,
            _ => return false,
        };
        cell.set_symbol(if upper { "▀" } else { "▄" }).set_fg(colour).set_bg(other);
        true
    }

    /// A small token has no room for its arrow, which goes in the cell that it faces.
    pub(super) fn facing(&mut self, token: &Token) {
        let is_small = self.grid.zoom == Zoom::Far && token.footprint.size == 1;
        let Some(facing) = token.facing.filter(|_| is_small) else { return };
        let ahead = token.footprint.at.step(facing).filter(|cell| self.is_bare(*cell));
        if let Some(place) = ahead.and_then(|cell| self.grid.place(cell)) {
            let x = place.x + u16::from(facing.offset().0 < 0);
            self.put(x, place.y, arrow(facing), shade(token).ink(self.theme()));
        }
    }

    pub(super) fn place_of(&self, id: Id) -> Option<Rect> {
        self.grid.place(self.map.token(id)?.footprint.rectangle())
    }
}
