//! Where everything stands in the picture of a Track.
//!
//! The train is always in view, and so is the end of the line. Dice that are long past slide off to the
//! left, and the spaces ahead narrow into the distance unless some are marked.

use ratatui::layout::Rect;

use super::die::Size;
use super::models::Scale;
use crate::engine::Track;

/// The columns of "+999", for the spaces that there is no room for.
const MORE: i32 = 5;
/// The columns of the longest mark.
const MARKED: i32 = 3;

pub struct Spacing {
    pub die: Size,
    pub scale: Scale,
    /// The first row of the dice. The rail is the lower half of the row above.
    pub row: i32,
    /// The first row under the dice.
    pub pit: i32,
    /// The columns kept behind the train, and the last that the spaces may reach.
    pub margin: i32,
    pub end: i32,
    /// The pixels across the Problem, at its nearest.
    pub side: i32,
    train: i32,
    length: i32,
}

impl Spacing {
    /// It depends on nothing that changes from Turn to Turn, but the Track's length.
    pub fn of(area: Rect, track: &Track) -> Self {
        let (width, height) = (i32::from(area.width), i32::from(area.height));
        let engines = (track.train.iter().filter(|engine| !engine.benched).count() as i32).max(1);
        let side = (2 * height).min(width * 5 / 24) / 2 * 2;
        let (end, length) = (width - side - 1, track.length as i32);
        let tall_enough = |size: &Size| height >= 7 * size.rows() / 2;
        // Most of the Track should be in view at once, but pips matter more.
        let long_enough = |size: &Size| *size <= Size::Narrow || size.width() * length * 4 <= end * 5;
        let die = Size::LARGEST_FIRST.into_iter().filter(tall_enough).find(long_enough);
        let die = die.unwrap_or(Size::Digit).max(if height >= 6 { Size::Narrow } else { Size::Digit });
        let pit = height - height / 11;
        let row = pit - die.rows();
        let margin = if track.pursuit.is_some() { (width / 8 - 2).clamp(1, 20) } else { 1 };
        // Only a solo Track has marks, and each of those needs room ahead.
        let ahead = if track.pursuit.is_some() { 2 * length } else { 0 };
        let room = (width * 52 / 100).min(end - ahead) - margin;
        let fits = |scale: &Scale| scale.rows() + *scale as i32 <= row && scale.width() * engines <= room;
        let scale = Scale::LARGEST_FIRST.into_iter().find(fits).unwrap_or(Scale::Tiny);
        let train = (scale.width() * engines).min(width * 5 / 8 - margin);
        Self { die, scale, row, pit, margin, end, side, train, length }
    }

    /// The column that the front Engine has reached, with so many dice behind it.
    pub fn front(&self, laid: f32) -> i32 {
        let least = self.margin + self.train;
        match self.length {
            0 => least.max((self.end + self.train) / 2),
            length => least.max(self.end - ((length as f32 - laid) * self.die.width() as f32) as i32),
        }
    }

    pub fn rear(&self, front: i32) -> i32 {
        front - self.train
    }

    /// The width of each space ahead that fits in the room. So many of them are offered a die.
    pub fn ahead(&self, track: &Track, room: i32, offered: usize) -> Vec<i32> {
        let (count, full) = (track.length.saturating_sub(track.laid.len()), self.die.width());
        // Where one stops among marks is the whole choice, so those spaces are alike, to be counted.
        if !track.marks.is_empty() {
            let width = (room / (count as i32).max(1)).clamp(MARKED, full);
            let shown =
                if width * count as i32 <= room { count } else { ((room - MORE).max(0) / width) as usize };
            return vec![width; shown];
        }
        let mut least = vec![1; count];
        let kept = (count.saturating_sub(offered) as i32).min(MORE);
        // Pips on the offered dice are worth leaving far spaces out, and digits are not.
        let (near, most) = if full * offered as i32 + kept <= room { (full, full) } else { (2, full - 1) };
        least.iter_mut().take(offered).for_each(|width| *width = near.max(*width));
        if least.iter().sum::<i32>() > room {
            let mut left = room - MORE;
            least.retain(|width| {
                left -= width;
                left >= 0
            });
            return least;
        }
        let widths =
            |nearness: i32| (3..).zip(&least).map(move |(far, least)| (nearness / far).clamp(*least, most));
        let nearnesses: Vec<i32> = (0..=full * (least.len() as i32 + 3)).collect();
        let too_near = nearnesses.partition_point(|nearness| widths(*nearness).sum::<i32>() <= room);
        widths(too_near as i32 - 1).collect()
    }
}
