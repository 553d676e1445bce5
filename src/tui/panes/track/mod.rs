//! The Problem Track as a picture, and the panes that go with it: the Engines, Speed and the dice in hand.

mod backdrop;
mod die;
pub mod engines;
pub mod hand;
mod locomotive;
mod models;
mod moment;
mod obstacle;
mod picture;
mod scene;
mod spacing;
pub mod speed;

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

use crate::engine::{Going, Rich, Stage, Tone, Track, View};
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_right, fit, packed};
use moment::Moment;
use scene::Scene;

/// The picture gives up rows to the legend until it has only these.
const LEAST_PICTURE: u16 = 6;

pub fn track_of(view: &View) -> Option<&Track> {
    match &view.stage {
        Stage::Track(track) => Some(track),
        Stage::Turns(_) => None,
    }
}

/// `lays` are the dice on offer, which show as ghosts.
pub fn draw(canvas: &mut Canvas<'_>, area: Rect, view: &View, lays: &[i32]) {
    draw_since(canvas, area, view, lays, None);
}

/// The same, moving on from how it stood `before` the latest command.
pub fn draw_since(canvas: &mut Canvas<'_>, area: Rect, view: &View, lays: &[i32], before: Option<&Track>) {
    let Some(track) = track_of(view) else { return };
    // Between a run's challenges, the route has the way down.
    let (title, depth) = match view.run {
        Some(_) => (&track.depth.name, Rich::new()),
        None => (&track.title, depth(track, area.width)),
    };
    let mut inside = canvas.pane(area, title, &filled(track));
    let legend = legend(track, area.width);
    // In a short pane the legend's last line takes the frame from the depth, which the top line has too.
    let is_short = inside.height < cells(legend.len()) + 2 * LEAST_PICTURE - 2;
    match legend.split_last().filter(|_| is_short) {
        Some((last, _)) => in_frame(canvas, area, last, &Rich::new()),
        None => in_frame(canvas, area, &depth, &pursuit(track)),
    }
    let rows =
        cells(legend.len().saturating_sub(is_short.into())).min(inside.height.saturating_sub(LEAST_PICTURE));
    canvas.lines(cut_bottom(&mut inside, rows).inner(Margin::new(1, 0)), &legend);

    let moment = Moment::of(track, before, &mut canvas.motion);
    Scene { track, active: view.active, lays, moment }.draw(canvas, inside);
}

/// Sets words into the foot of a pane's frame, and others at its right if both fit.
fn in_frame(canvas: &mut Canvas<'_>, mut area: Rect, left: &Rich, right: &Rich) {
    let mut foot = cut_bottom(&mut area, 1).inner(Margin::new(1, 0));
    let room = usize::from(foot.width).saturating_sub(2);
    let spaced = |words: &Rich| Rich::new().plain(" ").then(fit(words, room)).plain(" ");
    let mut set = |place: Rect, words: Rich| {
        canvas.clear(Rect { width: cells(words.width()).min(place.width), ..place });
        canvas.line(place, &words);
    };
    if !right.is_empty() && left.width() + right.width() + 3 * usize::from(!left.is_empty()) <= room {
        set(cut_right(&mut foot, cells(right.width() + 2)), spaced(right));
    }
    if !left.is_empty() {
        set(foot, spaced(left));
    }
}

fn filled(track: &Track) -> Rich {
    let count = Rich::new().strong(format!("{} of {}", track.laid.len(), track.length));
    match track.length.saturating_sub(track.laid.len()) {
        _ if track.length == 0 => Rich::new(),
        0 => count,
        left => count.faint(format!(" · {left} to go")),
    }
}

/// `●━━●━━◉──○──○─◇ The Fifth Circle`
fn depth(track: &Track, width: u16) -> Rich {
    let way = &track.depth;
    let link = (usize::from(width).saturating_sub(way.name.len() + 6) * 2 / 3 / way.stops.max(1)).min(4);
    if link < 2 || way.stops == 0 {
        return Rich::new().plain(&way.name);
    }
    let is_met = matches!(track.going, Going::Running | Going::Faltering);
    let line = (0..way.stops).fold(Rich::new(), |line, stop| {
        let rail = |glyph: &str| glyph.repeat(if stop == 0 { 0 } else { link - 1 });
        match stop.cmp(&way.passed) {
            std::cmp::Ordering::Less => line.accent(rail("━")).accent("●"),
            std::cmp::Ordering::Equal if is_met => line.accent(rail("━")).strong("◉"),
            _ => line.faint(rail("╌")).faint("○"),
        }
    });
    line.plain("  ").plain(&way.name)
}

fn pursuit(track: &Track) -> Rich {
    let told = track.pursuit.as_ref().map(|pursuit| match pursuit.lead.now {
        0 => Rich::new().toned(Tone::Bad, &pursuit.name).faint(" has caught you"),
        lead => {
            Rich::new().plain(&pursuit.name).faint(" is ").toned(pursuit.lead.tone(), lead).faint(" behind")
        }
    });
    told.unwrap_or_default()
}

/// The rows that the legend takes in a pane so wide.
pub fn legend_rows(view: &View, width: u16) -> u16 {
    cells(track_of(view).map_or(0, |track| legend(track, width).len()))
}

/// Each kind of mark that lies ahead and each twist, as many to a line as fit.
fn legend(track: &Track, width: u16) -> Vec<Rich> {
    let marks = track.marks.iter().unique_by(|mark| &mark.meaning).map(|mark| {
        let meaning =
            mark.meaning.strip_prefix(&mark.sign).map_or(format!(" {}", mark.meaning), str::to_owned);
        Rich::new().toned(mark.tone, &mark.sign).plain(meaning)
    });
    packed(marks.chain(track.twists.iter().cloned()).collect(), width.saturating_sub(4).into()).collect()
}
