//! Every game's table at the three sizes that it is designed for, with its colours.

use itertools::Itertools;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use strum::VariantArray;

use super::{GameId, Screen};

const SIZES: [(u16, u16); 3] = [(80, 24), (120, 36), (200, 55)];

/// For each row, how many cells have each style in turn. Then what the styles are.
fn styles(buffer: &Buffer) -> String {
    let style = |cell: &Cell| (cell.fg, cell.bg, cell.modifier);
    let all = buffer.content.iter().map(style).unique().collect_vec();
    let number = |cell: &Cell| all.iter().position(|it| *it == style(cell)).unwrap();
    let rows = buffer.content.chunks(buffer.area.width.into()).map(|row| {
        let runs = row.iter().map(number).dedup_with_count();
        runs.map(|(count, number)| format!("{count}x{number}")).join(" ")
    });
    let legend = all
        .iter()
        .enumerate()
        .map(|(number, (fg, bg, modifier))| format!("{number} = {fg} on {bg} {modifier:?}"));
    rows.chain(legend).join("\n")
}

#[test]
fn every_game_at_every_size() {
    for game in GameId::VARIANTS {
        let mut screen = Screen::sample(*game);
        for size in SIZES {
            screen.size = size;
            let picture = format!("{}\n{}", screen.text(), styles(&screen.buffer()));
            insta::assert_snapshot!(format!("{game}_{}x{}", size.0, size.1), picture);
        }
    }
}

/// By the sRGB formula of WCAG 2, for xterm's cube and greys.
fn luminance(colour: Color, unset: f64) -> f64 {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let channels = match colour {
        Color::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Indexed(cube @ 16..) => [(cube - 16) / 36, (cube - 16) / 6 % 6, (cube - 16) % 6].map(level),
        _ => return unset,
    };
    let [red, green, blue] = channels.map(|channel| match f64::from(channel) / 255.0 {
        low @ ..0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// The letters and digits that have too little contrast, on a terminal whose own background has this luminance.
fn hard_to_read(buffer: &Buffer, paper: f64, least: f64) -> Vec<String> {
    let contrast = |cell: &Cell| {
        let (one, other) = (luminance(cell.fg, 1.0 - paper), luminance(cell.bg, paper));
        (one.max(other) + 0.05) / (one.min(other) + 0.05)
    };
    let text =
        buffer.content.iter().filter(|cell| cell.symbol().contains(|it: char| it.is_ascii_alphanumeric()));
    let faults = text.filter(|cell| contrast(cell) < least).unique_by(|cell| (cell.fg, cell.bg));
    faults
        .map(|cell| format!("{:?}, {} on {}: {:.1}", cell.symbol(), cell.fg, cell.bg, contrast(cell)))
        .collect()
}

#[test]
fn each_theme_is_readable_and_keeps_to_its_colours() {
    let mut faults = Vec::new();
    for game in GameId::VARIANTS {
        let mut screen = Screen::sample(*game);
        let mut look = |keys: &str| {
            screen.keys(keys);
            SIZES.map(|size| {
                screen.size = size;
                screen.buffer()
            })
        };
        for (theme, papers, least) in
            [("dark", &[0.0][..], 4.5), ("light", &[1.0], 4.5), ("ember", &[0.0, 1.0], 3.0)]
        {
            for (buffer, paper) in look(&format!("mtheme {theme}⏎")).iter().cartesian_product(papers) {
                faults.extend(
                    hard_to_read(buffer, *paper, least).iter().map(|it| format!("{game}, {theme}: {it}")),
                );
            }
        }
        let colours = |buffers: [Buffer; 3]| {
            buffers.into_iter().flat_map(|it| it.content).flat_map(|it| [it.fg, it.bg])
        };
        assert!(colours(look("mtheme sixteen⏎")).all(|it| !matches!(it, Color::Indexed(_) | Color::Rgb(..))));
        assert!(colours(look("mtheme no colour⏎")).all(|it| it == Color::Reset));
        for buffer in look("mascii on⏎") {
            let others =
                buffer.content.iter().map(Cell::symbol).filter(|it| !it.is_ascii()).unique().join("");
            assert_eq!(others, "", "{game}");
            assert!(buffer.content.iter().any(|cell| cell.modifier.contains(Modifier::REVERSED)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.iter().unique().join("\n"));
}

#[test]
fn no_two_games_share_an_accent() {
    let accents = GameId::VARIANTS.iter().map(|game| Screen::after(*game, "").buffer()[(1, 0)].fg);
    assert_eq!(accents.unique().count(), GameId::VARIANTS.len());
}
