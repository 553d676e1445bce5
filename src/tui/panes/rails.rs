//! Dice on rails, as large as there is room for.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::engine::{Rich, Tone, Track};
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, cells, cut_left, cut_top};

const LOCOMOTIVE: [&str; 3] = ["┏━━┓   ┳", "┃▪ ┣━━━┻━┓", "┗◉━◉━━o━o┛◣"];
const SMOKE: &str = "( O o ∘·";

#[derive(Clone, Copy, PartialEq)]
enum Space {
    Laid(i32),
    /// Where the highlighted choice would lay a die.
    Offered(i32),
    /// A die in hand that it would not lay.
    Spare(i32),
    Empty,
}

#[derive(Clone, Copy, PartialEq)]
enum Size {
    Pips,
    Boxed,
    Small,
    Tiny,
}

impl Size {
    fn cell(self) -> (u16, u16) {
        match self {
            Self::Pips => (8, 3),
            Self::Boxed => (4, 1),
            Self::Small => (3, 1),
            Self::Tiny => (2, 1),
        }
    }
}

/// Draws the Track from the top of an area, and gives the rows used.
pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, track: &Track, lays: &[i32]) -> u16 {
    let top = area.y;
    cut_left(&mut area, 1);
    if track.length == 0 {
        if area.height > cells(LOCOMOTIVE.len()) + 1 {
            locomotive(canvas, &mut area, 0.1, 3);
            rail(canvas, cut_top(&mut area, 1), area.width - 1, 0);
        }
        return area.y - top;
    }
    let spaces =
        track.laid.iter().map(|face| Space::Laid(*face)).chain(lays.iter().map(|face| Space::Offered(*face)));
    let spaces: Vec<Space> = spaces.chain(std::iter::repeat(Space::Empty)).take(track.length).collect();
    let across = |size: Size| usize::from(area.width / size.cell().0).max(1);
    let needs = |size: Size| cells(spaces.len().div_ceil(across(size))).saturating_mul(size.cell().1 + 1);
    // What the marks mean comes before the size of the dice, and the other notes after it.
    let legend = legend(track, area.width.into());
    let below = cells(legend.len()).min(area.height.saturating_sub(needs(Size::Small)));
    let whole = area;
    area.height -= below;
    let sizes = [Size::Pips, Size::Boxed, Size::Small].into_iter();
    // Gaps between the dice are not worth another row.
    let size = sizes
        .filter(|size| *size != Size::Boxed || needs(*size) == needs(Size::Small))
        .find(|size| needs(*size) <= area.height);
    let size = size.unwrap_or(Size::Tiny);
    let (needed, (width, height)) = (needs(size), size.cell());
    let rows = spaces.len().div_ceil(across(size));
    let across = spaces.len().div_ceil(rows);
    if area.height >= needed.saturating_add(4).saturating_add(cells(track.notes.len())) {
        let speed = track.laid.last().copied().unwrap_or(1);
        let mut beside = Rect { width: cells(across) * width, ..area };
        locomotive(canvas, &mut beside, track.laid.len() as f64 / track.length as f64, speed);
        cut_top(&mut area, 4);
    }
    // A Track too long for a rail under each row shares one, and shows the rows about the train.
    let railed = needed <= area.height;
    let room = if railed { rows } else { usize::from(area.height.saturating_sub(1)).min(rows) };
    let first = (track.laid.len() / across).saturating_sub(room / 2).min(rows - room);
    for (index, row) in spaces.chunks(across).enumerate().skip(first).take(room) {
        let mut line = cut_top(&mut area, height);
        row.iter().for_each(|space| die(canvas, cut_left(&mut line, width), *space, size));
        if railed || index + 1 == first + room {
            let hot = row.iter().filter(|space| matches!(space, Space::Laid(_))).count();
            let under = cut_top(&mut area, 1);
            rail(canvas, under, cells(if railed { row.len() } else { across }) * width, cells(hot) * width);
            for mark in track.marks.iter().filter(|mark| mark.space / across == index) {
                let (mut place, face) = (under, usize::from(width - u16::from(width > 3)));
                cut_left(&mut place, cells(mark.space % across) * width);
                let sign: String = format!("{:^face$}", mark.sign).chars().take(face).collect();
                canvas.line(cut_left(&mut place, width), &Rich::new().toned(mark.tone, sign));
            }
        }
    }
    area.height = whole.bottom().saturating_sub(area.y);
    let lines = legend.iter().chain(&track.notes).take(area.height.into()).cloned().collect_vec();
    canvas.lines(cut_top(&mut area, cells(lines.len())), &lines);
    area.y - top
}

/// The rows that small dice and the legend take.
pub fn least_rows(track: &Track, width: u16) -> u16 {
    let width = width.saturating_sub(1);
    let rows = track.length.div_ceil(usize::from(width / Size::Small.cell().0).max(1));
    cells(2 * rows + legend(track, width.into()).len())
}

/// Each kind of mark that lies ahead and each twist, as many to a line as fit.
fn legend(track: &Track, width: usize) -> Vec<Rich> {
    let marks = track.marks.iter().unique_by(|mark| &mark.meaning).map(|mark| {
        let meaning =
            mark.meaning.strip_prefix(&mark.sign).map_or(format!(" {}", mark.meaning), str::to_owned);
        Rich::new().toned(mark.tone, &mark.sign).plain(meaning)
    });
    let mut lines: Vec<Rich> = Vec::new();
    for entry in marks.chain(track.twists.iter().cloned()) {
        match lines.last_mut().filter(|line| line.width() + 2 + entry.width() <= width) {
            Some(line) => *line = std::mem::take(line).plain("  ").then(entry),
            None => lines.push(entry),
        }
    }
    lines
}

/// Draws the dice in hand, lifting those that would be laid, and gives the rows used.
pub fn draw_hand(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    hand: &[i32],
    lays: &[i32],
    roomy: bool,
    target: impl Fn(i32) -> Target,
) -> u16 {
    canvas.line(cut_left(&mut area, 8), &Rich::new().faint(" Rolled"));
    let fits = |size: &Size| {
        cells(hand.len()).saturating_mul(size.cell().0) <= area.width && (roomy || *size != Size::Pips)
    };
    let size = [Size::Pips, Size::Boxed, Size::Small].into_iter().find(fits).unwrap_or(Size::Tiny);
    let mut line = cut_top(&mut area, size.cell().1);
    let mut to_lay = lays.to_vec();
    for face in hand {
        let laid = to_lay.iter().position(|die| die == face).map(|at| to_lay.remove(at));
        let place = cut_left(&mut line, size.cell().0);
        canvas.targets.add(place, target(*face));
        die(canvas, place, laid.map_or(Space::Spare(*face), Space::Laid), size);
    }
    size.cell().1 + u16::from(roomy)
}

fn die(canvas: &mut Canvas<'_>, area: Rect, space: Space, size: Size) {
    let faint = canvas.theme.style(Tone::Faint);
    let (face, style): (i32, Style) = match space {
        Space::Laid(face) => (face, canvas.theme.heat(face).bold().reversed()),
        Space::Offered(face) => (face, canvas.theme.heat(face).bold()),
        Space::Spare(face) if size == Size::Pips => (face, faint.reversed()),
        Space::Spare(face) => (face, faint),
        Space::Empty => (0, faint),
    };
    let rows: Vec<String> = match (size, space) {
        (Size::Pips, Space::Empty) => ["", "   ·", ""].map(str::to_owned).into(),
        (Size::Pips, Space::Offered(_)) => {
            vec!["╭╌╌╌╌╌╮".to_owned(), format!("╎  {face}  ╎"), "╰╌╌╌╌╌╯".to_owned()]
        }
        (Size::Pips, _) => pips(face).map(|row| format!(" {row} ")).into(),
        (Size::Tiny, Space::Empty) => vec!["·".to_owned()],
        (Size::Tiny, _) => vec![face.to_string()],
        (_, Space::Empty) => vec![" · ".to_owned()],
        (_, Space::Offered(_)) => vec![format!("({face})")],
        (_, Space::Spare(_)) => vec![format!(" {face} ")],
        (_, Space::Laid(_)) => vec![format!("[{face}]")],
    };
    area.rows().zip(rows).for_each(|(row, text)| canvas.glyphs(row, &text, style));
}

fn pips(face: i32) -> [&'static str; 3] {
    match face {
        1 => ["     ", "  ●  ", "     "],
        2 => ["    ●", "     ", "●    "],
        3 => ["    ●", "  ●  ", "●    "],
        4 => ["●   ●", "     ", "●   ●"],
        5 => ["●   ●", "  ●  ", "●   ●"],
        _ => ["●   ●", "●   ●", "●   ●"],
    }
}

/// The rail glows as far as dice have been laid.
fn rail(canvas: &mut Canvas<'_>, area: Rect, length: u16, hot: u16) {
    let piece =
        |range: std::ops::Range<u16>| range.map(|at| if at % 3 == 1 { '╪' } else { '═' }).collect::<String>();
    canvas.line(area, &Rich::new().accent(piece(0..hot)).faint(piece(hot..length)));
}

/// It stands as far along as the Track is filled, and smokes harder with Speed.
fn locomotive(canvas: &mut Canvas<'_>, area: &mut Rect, progress: f64, speed: i32) {
    let mut rows = cut_top(area, 4);
    let along = f64::from(rows.width.saturating_sub(11)) * progress.clamp(0.0, 1.0);
    cut_left(&mut rows, along as u16);
    let puffs: String = SMOKE.chars().skip(6 - speed.clamp(1, 6) as usize).collect();
    canvas.line(cut_top(&mut rows, 1), &Rich::new().faint(format!("{puffs:>8}")));
    rows.rows()
        .zip(LOCOMOTIVE)
        .for_each(|(row, text)| canvas.glyphs(row, text, canvas.theme.heat(speed.max(3))));
}
