//! What the game spends: a dial, and notes on whatever the dial does not draw.

mod actions;
mod ladder;
mod moon;
mod notes;
mod pips;
mod stamina;

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::engine::dial::{Dial, Spending};
use crate::engine::{Gauge, Panel, Rich, Tone};
use crate::tui::bars::Bar;
use crate::tui::paint::{Canvas, cells, centred, cut_left, cut_right};

/// A dial's picture depends on this alone, so that it stays put as notes come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Size {
    Terse,
    Comfortable,
    Large,
    Zoomed,
}

impl Size {
    fn of(inside: Rect) -> Self {
        match (inside.width, inside.height) {
            (70.., 18..) => Self::Zoomed,
            (42.., 13..) => Self::Large,
            (40.., 9..) => Self::Comfortable,
            _ => Self::Terse,
        }
    }
}

/// The room that a dial has.
struct Face {
    size: Size,
    inside: Rect,
    /// The foot of the frame, for a gauge that has no other room.
    foot: Rect,
}

/// What a dial leaves to be written: its own lines, which come before the notes, and where they may go.
#[derive(Default)]
struct Rest {
    lines: Vec<Rich>,
    places: Vec<Rect>,
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, meter: &Panel) {
    let note = match &meter.dial {
        Some(Dial::Stamina(dial)) if dial.is_timed => dial.refill.clone(),
        Some(Dial::Moon(dial)) => dial.place.clone(),
        Some(Dial::Ladder(dial)) => dial.danger.clone(),
        Some(Dial::Stamina(_) | Dial::Actions(_)) | None => Rich::new(),
    };
    // A title's second half goes whole, if it must.
    let room = usize::from(area.width).saturating_sub(if note.is_empty() { 4 } else { note.width() + 7 });
    let short = meter.title.rsplit_once(" · ").filter(|_| meter.title.width() > room);
    let mut inside = canvas.pane(area, short.map_or(&meter.title, |(name, _)| name), &note);
    if inside.is_empty() {
        return;
    }
    let size = Size::of(inside);
    let foot = Rect { x: inside.x + 1, y: inside.bottom(), width: inside.width.saturating_sub(2), height: 1 };
    let margin = if size == Size::Zoomed { 2 } else { 1 };
    cut_left(&mut inside, margin);
    cut_right(&mut inside, margin);
    if size == Size::Zoomed {
        inside = centred(
            inside,
            156,
            if inside.height > 24 { (inside.height - 2).min(44) } else { inside.height },
        );
    }
    let face = Face { size, inside, foot };
    let (rest, notes) = match &meter.dial {
        Some(Dial::Stamina(dial)) => (stamina::draw(canvas, face, dial), &meter.notes),
        Some(Dial::Moon(dial)) => (moon::draw(canvas, face, dial), &meter.notes),
        Some(Dial::Ladder(dial)) => (ladder::draw(canvas, face, dial), &meter.notes),
        Some(Dial::Actions(dial)) => (actions::draw(canvas, face, dial), &meter.notes),
        None => (Rest { places: vec![inside], ..Rest::default() }, &meter.lines),
    };
    notes::draw(canvas, foot, rest, notes);
}

/// `4`, or `4→2` where it would change.
fn change(tone: Tone, Spending { now, after, .. }: Spending) -> Rich {
    let shown = Rich::new().toned(tone, now);
    if now == after { shown } else { shown.warn(format!("→{after}")) }
}

fn in_the_middle(canvas: &mut Canvas<'_>, area: Rect, line: &Rich) {
    canvas.line(centred(area, cells(line.width()), area.height), line);
}

/// The same, over something that is drawn there.
fn set_into(canvas: &mut Canvas<'_>, area: Rect, line: &Rich) {
    let place = centred(area, cells(line.width()), 1);
    canvas.clear(place);
    canvas.line(place, line);
}

fn at_the_right(canvas: &mut Canvas<'_>, area: &mut Rect, line: &Rich) {
    canvas.line(cut_right(area, cells(line.width())), line);
}

/// `HP ██████░░ 7/10`, and `more`.
fn health(canvas: &mut Canvas<'_>, mut area: Rect, hp: Gauge, more: Rich) {
    canvas.line(cut_left(&mut area, 3), &Rich::new().faint("HP"));
    let digits = hp.most.to_string().len();
    let figures = Rich::new().strong(format!(" {:>digits$}", hp.now)).faint(format!("/{}", hp.most));
    at_the_right(canvas, &mut area, &figures.then(more));
    match area.height {
        1 => canvas.line(area, &Bar::of(hp).low(hp.tone(), area.width.into())),
        _ => Bar::of(hp).draw(canvas, area, canvas.theme.style(hp.tone())),
    }
}
