//! Large letters and digits, in a block font of our own.

use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::tui::paint::{Canvas, cells, centred};

/// A letter is this many pixels tall.
pub const TALL: usize = 5;

/// Each letter's rows of pixels, from the top.
fn letter(letter: char) -> Option<&'static str> {
    Some(match letter.to_ascii_uppercase() {
        '0' => "### #.# #.# #.# ###",
        '1' => ".#. ##. .#. .#. ###",
        '2' => "### ..# ### #.. ###",
        '3' => "### ..# .## ..# ###",
        '4' => "#.# #.# ### ..# ..#",
        '5' => "### #.. ### ..# ###",
        '6' => "### #.. ### #.# ###",
        // A slanting stroke comes apart at the least size, and reads as a question mark.
        '7' => "### ..# ..# ..# ..#",
        '8' => "### #.# ### #.# ###",
        '9' => "### #.# ### ..# ###",
        'A' => ".##. #..# #### #..# #..#",
        'B' => "###. #..# ###. #..# ###.",
        'C' => ".### #... #... #... .###",
        'D' => "###. #..# #..# #..# ###.",
        'E' => "#### #... ###. #... ####",
        'F' => "#### #... ###. #... #...",
        'G' => ".### #... #.## #..# .###",
        'H' => "#..# #..# #### #..# #..#",
        'I' => "### .#. .#. .#. ###",
        'J' => "...# ...# ...# #..# .##.",
        'K' => "#..# #.#. ##.. #.#. #..#",
        'L' => "#.. #.. #.. #.. ###",
        'M' => "#...# ##.## #.#.# #...# #...#",
        'N' => "#..# ##.# #.## #..# #..#",
        'O' => ".##. #..# #..# #..# .##.",
        'P' => "###. #..# ###. #... #...",
        'Q' => ".##. #..# #..# #.#. .#.#",
        'R' => "###. #..# ###. #.#. #..#",
        'S' => ".### #... .##. ...# ###.",
        'T' => "### .#. .#. .#. .#.",
        'U' => "#..# #..# #..# #..# .##.",
        'V' => "#...# #...# #...# .#.#. ..#..",
        'W' => "#...# #...# #.#.# ##.## #...#",
        'X' => "#...# .#.#. ..#.. .#.#. #...#",
        'Y' => "#...# .#.#. ..#.. ..#.. ..#..",
        'Z' => "#### ...# .##. #... ####",
        ' ' => ".. .. .. .. ..",
        '+' => "... .#. ### .#. ...",
        '-' | '−' => "... ... ### ... ...",
        '=' => "... ### ... ### ...",
        '/' => "..# ..# .#. #.. #..",
        '?' => "##. ..# .#. ... .#.",
        '!' => "# # # . #",
        '.' => ". . . . #",
        ':' => ". # . # .",
        '\'' | '’' => "# # . . .",
        _ => return None,
    })
}

/// The pixels of a text, by rows. Nothing, if the font lacks any of its letters.
pub fn pixels(text: &str) -> Option<[Vec<bool>; TALL]> {
    let mut rows: [Vec<bool>; TALL] = Default::default();
    // In "2d6" a capital would be taken for a nought.
    let is_of_dice = |at: usize| {
        text[at..].strip_prefix('d').is_some_and(|it| it.starts_with(|next: char| next.is_ascii_digit()))
    };
    let letters = text
        .char_indices()
        .map(|(at, it)| if is_of_dice(at) { Some("..# ..# ### #.# ###") } else { letter(it) });
    for (index, drawn) in letters.enumerate() {
        for (row, pixels) in rows.iter_mut().zip(drawn?.split(' ')) {
            row.extend((index > 0).then_some(false));
            row.extend(pixels.bytes().map(|pixel| pixel == b'#'));
        }
    }
    Some(rows)
}

/// How many quarters of a cell a pixel takes, across and down, from the largest letters to the least.
/// ASCII has whole cells only.
fn scales(ascii: bool) -> &'static [(usize, usize)] {
    if ascii { &[(4, 2), (2, 2)] } else { &[(6, 3), (4, 2), (2, 1)] }
}

fn scale_for(wide: usize, room: Rect, ascii: bool) -> Option<((usize, usize), (u16, u16))> {
    let sizes =
        scales(ascii).iter().map(|&(x, y)| ((x, y), (cells(wide * x / 2), cells((TALL * y).div_ceil(2)))));
    sizes.into_iter().find(|(_, (width, height))| *width <= room.width && *height <= room.height)
}

/// The columns and rows that `write` would take: 3, 5 or 8 rows, or 1 for ordinary letters.
pub fn size(text: &str, room: Rect, ascii: bool) -> (u16, u16) {
    let scale = pixels(text).and_then(|rows| scale_for(rows[0].len(), room, ascii));
    scale.map_or((cells(text.width()).min(room.width), room.height.min(1)), |(_, size)| size)
}

/// Writes a text in the middle of an area, as large as fits, and gives the place that it took.
pub fn write(canvas: &mut Canvas<'_>, area: Rect, text: &str, style: Style) -> Rect {
    let (width, height) = size(text, area, canvas.ascii);
    let place = centred(area, width, height);
    match pixels(text).and_then(|rows| Some((scale_for(rows[0].len(), area, canvas.ascii)?.0, rows))) {
        Some(((across, down), rows)) => quarters(canvas, place, style, |x, y| {
            rows.get(y / down).and_then(|row| row.get(x / across)).is_some_and(|pixel| *pixel)
        }),
        None => canvas.glyphs(place, text, style.bold()),
    }
    place
}

/// Fills the quarters of cells that are lit, counted across and down from the area's corner.
pub fn quarters(canvas: &mut Canvas<'_>, area: Rect, style: Style, is_lit: impl Fn(usize, usize) -> bool) {
    const PARTS: [char; 15] = [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟'];
    // Bold would change the colour of only some cells, on some terminals.
    let style = Style { fg: style.fg, ..Style::new() };
    for at in area.positions() {
        let (x, y) = (usize::from(at.x - area.x) * 2, usize::from(at.y - area.y) * 2);
        let lit =
            (0..4).filter(|part| is_lit(x + part % 2, y + part / 2)).fold(0, |all, part| all | 1 << part);
        let Some(cell) = canvas.buffer.cell_mut(at).filter(|_| lit > 0) else { continue };
        match PARTS.get(lit) {
            Some(part) => cell.set_char(*part).set_style(style),
            None if canvas.ascii => cell.set_char('#').set_style(style),
            // A reversed space leaves no seam between rows, in any font.
            None => cell.set_char(' ').set_style(style.reversed()),
        };
    }
}
