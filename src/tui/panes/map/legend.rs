//! The map's signs on their own: in ASCII, as samples, and explained.

use itertools::Itertools;
use ratatui::style::Style;
use strum::VariantArray;

use super::ground::{feature_glyphs, terrain_glyphs, zone_glyphs};
use super::palette::Shade;
use crate::engine::map::{FeatureKind, ZoneKind};
use crate::geometry::Terrain;
use crate::tui::theme::Theme;

/// The nearest in ASCII to a glyph that only the map has, or that means something else here.
pub(super) fn in_ascii(glyph: char) -> char {
    match glyph {
        '∴' | '∵' => ',',
        '∷' => ';',
        '≈' => 'W',
        '▄' | '▖' => 'o',
        '▓' => 'O',
        '♣' => 'T',
        '╱' | '↗' | '↙' => '/',
        '╲' | '↘' | '↖' => '\\',
        '╞' | '╡' | '║' | '═' => '+',
        '╫' => 'x',
        '§' => 'S',
        '▒' => '#',
        '▲' | '▴' => '&',
        '☼' | '•' => '*',
        '¶' => '?',
        '¤' => '!',
        '━' | '╸' | '╺' | '▔' | '▀' => '-',
        '▁' => '_',
        '▕' | '▌' | '▐' | '╹' | '╻' => '|',
        '┄' | '┆' => ':',
        '∘' => '\'',
        '░' => '%',
        '○' => '"',
        '»' => '>',
        '«' | '‹' => '<',
        '†' => 'x',
        other => "¹²³⁴⁵⁶⁷⁸⁹"
            .chars()
            .zip('1'..='9')
            .find(|(small, _)| *small == other)
            .map_or(other, |(_, digit)| digit),
    }
}

pub(super) fn plain(glyphs: &str, ascii: bool) -> String {
    glyphs.chars().map(|glyph| if ascii { in_ascii(glyph) } else { glyph }).collect()
}

fn sample((glyphs, shade): ([&str; 2], Shade), theme: Theme, ascii: bool) -> (String, Style) {
    (plain(glyphs[0], ascii), shade.ink(theme).patch(Shade::FLOOR.paper(theme)))
}

pub fn terrain_sample(terrain: Terrain, theme: Theme, ascii: bool) -> (String, Style) {
    sample(terrain_glyphs(terrain), theme, ascii)
}

pub fn feature_sample(kind: FeatureKind, theme: Theme, ascii: bool) -> (String, Style) {
    sample(feature_glyphs(kind), theme, ascii)
}

pub fn legend(ascii: bool) -> String {
    let terrains = Terrain::all().map(|it| (terrain_glyphs(it).0[0], it.name().replace('-', " ")));
    let features = FeatureKind::VARIANTS.iter().map(|it| (feature_glyphs(*it).0[0], it.to_string()));
    let zones = [ZoneKind::Hazard, ZoneKind::Smoke, ZoneKind::Other]
        .map(|it| (zone_glyphs(it).0[0], it.name().to_owned()));
    let cells = terrains
        .chain(features)
        .chain(zones)
        .map(|(glyphs, name)| format!("{} {name:15}", plain(glyphs, ascii)));
    let rows = cells.chunks(4).into_iter().map(|mut row| row.join("").trim_end().to_owned()).collect_vec();
    let others = "Ve is of the party and g1 is not. Its bar or its fill empties by thirds as it is hurt; _ is down, and † dead.\n\
                  An arrow on or before a token is its facing. ▶ has the turn, and »g1« is aimed at.\n\
                  65% is the chance to hit a token, and ~4 the mean damage where blows always land.\n\
                  ·² is two levels up; close in, +10 is a height in the game's unit.\n\
                  ∘ and : are within a move, for one price and the next. ! provokes or hurts. * is in the area.\n\
                  Without colour, floor in the dark or out of sight is blank, or close in ░.";
    format!("{}\n\n{}", rows.join("\n"), plain(others, ascii))
}
