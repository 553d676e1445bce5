//! The drawings of the three kinds of Engine, each facing right.
//!
//! `B` is the body, `L` and `D` its light and its shade, `k` iron, `g` steel, `y` brass, `w` a window or
//! lamp and `r` a buffer. `^` is where the smoke or the sparks begin.

use crate::engine::Traction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    Tiny,
    Small,
    Medium,
    Large,
}

impl Scale {
    pub const LARGEST_FIRST: [Self; 4] = [Self::Large, Self::Medium, Self::Small, Self::Tiny];

    /// In cells, with its coupling.
    pub fn width(self) -> i32 {
        [6, 13, 18, 27][self as usize]
    }

    /// With the rail that it stands on.
    pub fn rows(self) -> i32 {
        [3, 4, 6, 8][self as usize]
    }
}

pub fn pixels(traction: Traction, scale: Scale) -> &'static [&'static str] {
    [STEAM, DIESEL, ELECTRIC][traction as usize][scale as usize]
}

/// Drawn in lines, for a screen in ASCII or with no colour.
pub fn lines(traction: Traction, scale: Scale) -> &'static [&'static str] {
    [STEAM_LINES, DIESEL_LINES, ELECTRIC_LINES][traction as usize][(scale as usize).min(2)]
}

#[rustfmt::skip]
const STEAM: [&[&str]; 4] = [
    &[
        "....^.",
        ".Bw.k.",
        ".BBBBB",
        "kDDDDD",
        ".g.g.g",
    ],
    &[
        ".........^..",
        ".kkkk....k..",
        "..Bw..y..k..",
        "..BBLLLLLLk.",
        "..BBBBBBBBkw",
        "kkDDDDDDDDDr",
        "..gg.gg.gg..",
    ],
    &[
        ".............^...",
        ".kkkkkk.....kkk..",
        "..BBBB..yy...k...",
        "..BwwBLLLLLLLLk..",
        "..BwwBBByBBByBkkw",
        "..BBBBBByBBByBkk.",
        "..DDDDDDDDDDDDk..",
        "kkkggkkkggkkkkkkr",
        "..gDDg.gDDg...k..",
        "..gDDgygDDg.gg.k.",
        "...gg...gg..gg.kk",
    ],
    &[
        "....................^.....",
        "...................yyyy...",
        ".kkkkkkkk...........kk....",
        "..BBBBBB.....yy.....kk....",
        "..BwwBwB..y.yyyy....kk....",
        "..BwwBwBLLLLLLLLLLLLkkk...",
        "..BwwBwBBByBBBByBBBykkkkw.",
        "..BBBBBBBByBBBByBBBykkkkw.",
        "..BByyBBBByBBBByBBBykkkk..",
        "..DDDDDDDDDDDDDDDDDDkkk...",
        "kkkkgggkkkgggkkkgggkkkkkkr",
        "...gDDDg.gDDDg.gDDDg.kkk..",
        "...gDyDgygDyDgygDyDgykk.k.",
        "...gDDDg.gDDDg.gDDDg.gg.kk",
        "....ggg...ggg...ggg..gg.kk",
    ],
];

#[rustfmt::skip]
const DIESEL: [&[&str]; 4] = [
    &[
        "..^...",
        ".kkkk.",
        ".BDBwB",
        "kyyyyy",
        ".gg.gg",
    ],
    &[
        "...^........",
        "...k...kkk..",
        ".LLLLLLBww..",
        ".BDBDBDBBBLL",
        ".yyyyyyyyyyw",
        "kDDDDDDDDDDr",
        ".g.g.kk.g.g.",
    ],
    &[
        "....^............",
        "....k....kkkkk...",
        "..kkkk.k.BBBBB...",
        ".LLLLLLLLBwwBw...",
        ".BDBDBDBBBwwBwLL.",
        ".BDBDBDBBBBBBBBBw",
        ".yyyyyyyyyyyyyyy.",
        ".DDDDDDDDDDDDDDD.",
        "kkkkkkkkkkkkkkkkr",
        ".gg.gg.kkk.gg.gg.",
        ".gg.gg.....gg.gg.",
    ],
    &[
        "......^...................",
        "......kk........y.........",
        "......kk......kkkkkkk.....",
        "..kkk.kk.kkk..BBBBBBB.....",
        ".LLLLLLLLLLLLLBwwBwwB.....",
        ".BBBBBBBBBBBBBBwwBwwBLLL..",
        ".BDBDBDBBkkkBBBwwBwwBBBBw.",
        ".BDBDBDBBkkkBBBBBBBBBBBBw.",
        ".BBBBBBBBBBBBBBBBBBBByyky.",
        ".yyyyyyyyyyyyyyyyyyyyykyy.",
        ".DDDDDDDDDDDDDDDDDDDDkyyk.",
        "kkkkkkkkkkkkkkkkkkkkkkkkkr",
        "..ggg.ggg.kkkkkk.ggg.ggg..",
        "..gkgkgkg.kkkkkk.gkgkgkg..",
        "..ggg.ggg........ggg.ggg..",
    ],
];

#[rustfmt::skip]
const ELECTRIC: [&[&str]; 4] = [
    &[
        "..^...",
        "..g...",
        ".LLw..",
        "kBBBBw",
        ".g..g.",
    ],
    &[
        "...gg^......",
        "....g.......",
        ".LLLLLLLL...",
        ".BwBwBwBww..",
        ".BBBBBBBBBB.",
        "kDDDDDDDDDDw",
        "..g.g..g.g..",
    ],
    &[
        "....ggg^.........",
        "......g..........",
        ".....g...........",
        "....kkk..kk......",
        ".LLLLLLLLLLLL....",
        ".BwwBwwBwwBBwww..",
        ".BBBBBBBBBBBBwww.",
        ".LLLLLLLLLLLBBBBB",
        "kDDDDDDDDDDDDDDDw",
        ".kggkggkkkggkggk.",
        "..gg.gg...gg.gg..",
    ],
    &[
        ".....ggggg^...............",
        ".......g..................",
        "......g.g.................",
        ".....g...g................",
        "......g.g....kkk..........",
        ".LLLLLLLLLLLLLLLLLL.......",
        ".BBBBBBBBBBBBBBBBBBLL.....",
        ".BwwwBwwwBwwwBBDBBwwww....",
        ".BwwwBwwwBwwwBBDBBBwwwwL..",
        ".BBBBBBBBBBBBBBDBBBBBBBBL.",
        ".LLLLLLLLLLLLLLLLLLLBBBBBw",
        "kDDDDDDDDDDDDDDDDDDDDDDDDD",
        ".kgggkgggkkkkkkkgggkgggkk.",
        "..gkgkgkg.kkkkk.gkgkgkg...",
        "..ggg.ggg.......ggg.ggg...",
    ],
];

#[rustfmt::skip]
const STEAM_LINES: [&[&str]; 3] = [
    &[
        " []_Y ",
        "-O-Oo>",
    ],
    &[
        " .--.    Y  ",
        " |[]|_n__|_ ",
        " |__|______)",
        "-(O)=(O)-oo\\",
    ],
    &[
        " .-----.    \\ /  ",
        "  |[ ]|__n__| |_ ",
        "  |   |  |  |   )",
        "  |___|__|__|___)",
        "--( O )=( O )-oo\\",
    ],
];

#[rustfmt::skip]
const DIESEL_LINES: [&[&str]; 3] = [
    &[
        " ##[]_",
        "-oo-oo",
    ],
    &[
        "  _i___.--. ",
        " |#### |[]|_",
        " |=========|",
        "--oOo---oOo-",
    ],
    &[
        "  __ii___.----.  ",
        " | ## ## |[][]|_ ",
        " | ## ## |      |",
        " |==============|",
        "--(o)(o)--(o)(o)-",
    ],
];

#[rustfmt::skip]
const ELECTRIC_LINES: [&[&str]; 3] = [
    &[
        " _<_  ",
        "-o==o>",
    ],
    &[
        "  __<____   ",
        " |[][][] \\\\ ",
        " |~~~~~~~~~>",
        "--o-o---o-o ",
    ],
    &[
        "    -.-          ",
        "  ___<_______    ",
        " | [] [] []  \\\\  ",
        " |~~~~~~~~~~~~~~>",
        "--(o)(o)--(o)(o) ",
    ],
];
