//! The picture itself: the train on its dice, the spaces ahead, and the Problem at the end.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Color;

use super::die::{self, Look};
use super::locomotive::{Standing, is_wrecked};
use super::models::Scale;
use super::moment::{Banner, Moment};
use super::picture::{Paint, Picture, is_plain, scatter, write};
use super::spacing::Spacing;
use super::{backdrop, obstacle};
use crate::engine::{Going, Id, Tone, Track};
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, cells, name_in};
use crate::tui::panes::large;

const RAIL: Paint = Paint::new([137, 137, 137], Color::Yellow, '=');

pub struct Scene<'a> {
    pub track: &'a Track,
    pub active: Option<Id>,
    /// The dice of the highlighted choice.
    pub lays: &'a [i32],

    pub moment: Moment,
}

/// The columns that the motion gives.
struct Reach {
    front: i32,
    /// Of the first die, and after the last.
    start: i32,
    laid: i32,
}

impl Scene<'_> {
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let (spacing, track) = (&Spacing::of(area, self.track), self.track);
        let (front, pitch) = (spacing.front(self.moment.travelled), spacing.die.width());
        let start = match track.length {
            0 => i32::from(area.width) + 1,
            _ => front - (self.moment.travelled * pitch as f32) as i32,
        };
        let reach = &Reach { front, start, laid: start + track.laid.len() as i32 * pitch };
        let (mut picture, train) = (Picture::over(area), self.train(spacing, front));
        self.paint_ground(canvas, &mut picture, spacing, reach);
        if !is_plain(canvas) {
            let speed = if track.going == Going::Faltering { 0 } else { track.speed.now };
            train.iter().for_each(|one| one.paint_exhaust(&mut picture, speed, self.moment.frame));
            train.iter().for_each(|one| one.paint(&mut picture, self.moment.frame));
            self.paint_sparks(&mut picture, &train);
        }
        let banner = self.moment.banner;
        let lettered =
            banner.filter(|_| !canvas.ascii).and_then(|it| paint_banner(&mut picture, it, spacing, front));
        picture.show(canvas, area);
        if is_plain(canvas) {
            let lines = [("═", reach.laid - 1, spacing.row - 1), ("~ ", spacing.end / 2, spacing.pit)];
            for (piece, count, row) in lines {
                write(
                    canvas,
                    area,
                    (0, row),
                    &piece.repeat(count.max(0) as usize),
                    canvas.theme.style(Tone::Faint),
                );
            }
            train.iter().for_each(|one| one.write(canvas, area, track.speed.now));
        }
        self.draw_spaces(canvas, area, spacing, reach);
        let is_covered = |one: &Standing<'_>| {
            lettered.as_ref().is_some_and(|it| it.start < one.left + one.scale.width() && one.left < it.end)
        };
        train.iter().filter(|one| !is_covered(one)).for_each(|one| self.label(canvas, area, *one));
        if let Some(Banner { text, tone }) = banner.filter(|_| lettered.is_none()) {
            let style = canvas.theme.style(tone).bold().reversed();
            let x = (spacing.end - 12).min(front.midpoint(spacing.end) - 5);
            write(canvas, area, (x, 0), &format!("  {text}  "), style);
        }
    }

    /// Front first.
    fn train(&self, spacing: &Spacing, front: i32) -> Vec<Standing<'_>> {
        let on_rails = (1..).zip(self.track.train.iter().filter(|engine| !engine.benched));
        let standing = |(place, engine): (i32, _)| {
            let left = front - place * spacing.scale.width();
            let one = Standing { engine, scale: spacing.scale, left, rail: 2 * spacing.row - 1 };
            let is_shaken = matches!(self.moment.burst, Some((id, Tone::Bad, ..0.6)) if id == engine.id);
            Standing { left: left - if is_shaken { self.moment.frame % 2 } else { 0 }, ..one }
        };
        on_rails.map(standing).take_while(|one| one.left + one.scale.width() > 0).collect()
    }

    fn paint_ground(&self, canvas: &Canvas<'_>, picture: &mut Picture, spacing: &Spacing, reach: &Reach) {
        let (track, rail, pit) = (self.track, 2 * spacing.row - 1, 2 * spacing.pit);
        if canvas.theme.raised().bg.is_some() && !canvas.ascii {
            backdrop::paint_landscape(picture, track.depth.level, rail, -reach.start);
        }

        backdrop::paint_viaduct(picture, reach.start - 1, rail + 1..pit, 1 - reach.start);
        if !is_plain(canvas) {
            backdrop::paint_pit(picture, track.depth.level, pit, -reach.start);
        }
        self.paint_obstacle(picture, spacing);
        if !is_plain(canvas) {
            picture.fill(0..reach.laid - 1, rail..rail + 1, RAIL);
        }
        if let Some(lead) = track.pursuit.as_ref().map(|pursuit| pursuit.lead) {
            let nearness =
                (lead.most - lead.now).max(0) * (spacing.margin - spacing.margin / 2) / lead.most.max(1);
            let caught = reach.front - spacing.scale.width();
            backdrop::paint_pursuer(
                picture,
                if lead.now == 0 { caught } else { spacing.margin / 2 + nearness },
                rail,
            );
        }
    }

    /// Under a tall sky it outgrows its own columns, and towers behind the last spaces.
    fn paint_obstacle(&self, picture: &mut Picture, spacing: &Spacing) {
        let most = spacing.side.max((picture.height * 4 / 5).min(picture.width * 2 / 5));
        let (side, foot) = match self.track.length {
            0 => (spacing.side.min(2 * spacing.row - 1), 2 * spacing.row - 1),
            length => {
                let nearness = 0.72 + 0.28 * self.moment.travelled / length as f32;
                ((most as f32 * nearness / 2.0).round() as i32 * 2, picture.height)
            }
        };
        let left = spacing.end + ((spacing.side - side) / 2).min(spacing.side - side);
        obstacle::paint(
            picture,
            self.track,
            (left, foot),
            side,
            (self.moment.fallen * side as f32 * 0.4) as i32,
        );
    }

    /// From the wheels at high Speed, and all about an Engine that triumphs or is hurt.
    fn paint_sparks(&self, picture: &mut Picture, train: &[Standing<'_>]) {
        for one in train {
            let width = one.scale.width();
            for spark in 0..(self.track.speed.now - 4) * one.scale as i32 {
                let x = one.left + scatter(spark, self.moment.frame, width);
                picture.dot(x, one.rail, [Paint::GLOW, Paint::FLAME][spark as usize % 2]);
            }
            let Some((_, tone, progress)) = self.moment.burst.filter(|(id, ..)| *id == one.engine.id) else {
                continue;
            };
            let paints =
                if tone == Tone::Bad { [Paint::BLOOD, Paint::FLAME] } else { [Paint::GOLD, Paint::BONE] };
            for spark in 0..2 * width {
                let (sin, cos) = (scatter(spark, 1, 314) as f32 / 100.0).sin_cos();
                let flown = progress * (width / 2 + scatter(spark, 2, width)) as f32;
                let y = one.rail - one.scale.rows() - (sin * flown - progress * progress * 6.0) as i32;
                picture.dot(one.left + width / 2 + (cos * flown) as i32, y, paints[spark as usize % 2]);
            }
        }
    }

    fn draw_spaces(&self, canvas: &mut Canvas<'_>, area: Rect, spacing: &Spacing, reach: &Reach) {
        let (track, size, row) = (self.track, spacing.die, spacing.row);
        let laid = (reach.start..).step_by(size.width() as usize).zip(&track.laid);
        for (x, face) in laid.filter(|(x, _)| *x > -size.width()) {
            die::draw(canvas, area, (x, row), size.width(), size, Look::Solid(*face));
        }
        let (widths, mut x) = (spacing.ahead(track, spacing.end - reach.laid, self.lays.len()), reach.laid);
        for (at, width) in widths.iter().enumerate() {
            let look = self.lays.get(at).map_or(Look::Empty, |face| Look::Ghost(*face));
            die::draw(canvas, area, (x, row), *width, size, look);
            if let Some(mark) = track.marks.iter().find(|mark| mark.space == track.laid.len() + at) {
                let sign = format!("{:^1$}", mark.sign, (width - 1).max(1) as usize);
                write(canvas, area, (x, row - 1), &sign, canvas.theme.style(mark.tone).bold());
            }
            x += width;
        }
        let left_out = track.length.saturating_sub(track.laid.len() + widths.len());
        if left_out > 0 {
            let middle = row + (size.rows() - 1) / 2;
            write(canvas, area, (x, middle), &format!(" +{left_out}"), canvas.theme.style(Tone::Faint));
        }
    }

    /// Its name, over it. Whose Turn it is stands out, and a star is a die that it has earned.
    fn label(&self, canvas: &mut Canvas<'_>, area: Rect, one: Standing<'_>) {
        let (engine, width) = (one.engine, one.scale.width());
        let (row, is_active) =
            (((one.rail + 1) / 2 - one.scale.rows() - 1).max(0), self.active == Some(engine.id));
        let (x, y) = (cells(one.left.max(0) as usize), cells(row as usize));
        let place = Rect::new(area.x + x, area.y + y, width as u16, one.scale.rows() as u16 + 1);
        canvas.targets.add(place.intersection(area), Target::Press(Key::Select(engine.id)));
        if !is_active && one.scale < Scale::Medium {
            return;
        }
        let earned = engine.figures.as_ref().map_or(0, |figures| figures.earned.max(0) as usize);
        let room = (width as usize).max(12) - 2 - earned - 2 * usize::from(is_active);
        let name = name_in(engine.name.as_str(), engine.tone, room).to_string();
        let (name, stars) = (name.trim_end(), "★".repeat(earned));
        let style = canvas.theme.style(if is_wrecked(engine) { Tone::Faint } else { engine.tone });
        match is_active {
            true => {
                write(canvas, area, (one.left.max(0), row), &format!("▼ {name}{stars} "), style.reversed())
            }
            false => write(canvas, area, (one.left + 1, row), &format!("{name}{stars}"), style),
        }
    }
}

/// In large letters: ahead of the train, behind it, or over it. Gives the columns that they take.
fn paint_banner(picture: &mut Picture, banner: Banner, spacing: &Spacing, front: i32) -> Option<Range<i32>> {
    let rows = large::pixels(banner.text)?;
    let (wide, tall) = (rows[0].len() as i32, rows.len() as i32);
    let (sky, roofs) = (2 * spacing.row - 2, 2 * (spacing.row - spacing.scale.rows()));
    let places = [(front, spacing.end + 2, sky), (0, spacing.rear(front), sky), (0, picture.width, roofs)];
    let fits = |(zoom, (left, right, foot)): &(i32, (i32, i32, i32))| {
        wide * zoom + 2 < right - left && tall * zoom < *foot
    };
    let (zoom, (left, right, foot)) = itertools::iproduct!([2, 1], places).find(fits)?;
    let (left, top) = (left.midpoint(right) - wide * zoom / 2, (foot - tall * zoom + 1) / 3);
    picture.fill(left - 2..left + wide * zoom + 2, top - 1..top + tall * zoom + 1, Paint::PAPER);
    for (y, row) in (0..).zip(&rows) {
        for (x, _) in (0..).zip(row).filter(|(_, is_lit)| **is_lit) {
            let (x, y) = (left + x * zoom, top + y * zoom);
            picture.fill(x..x + zoom, y..y + zoom, banner.paint());
        }
    }
    Some(left..left + wide * zoom)
}
