//! A set of cells, such as all that the party has seen.

use std::fmt;
use std::str::FromStr;

use super::text::saved_as_text;
use super::{Cell, Footprint, GeometryError, MAX_SIDE, Rectangle};

const ROW: usize = MAX_SIDE as usize;

/// A bit to each cell, whatever the map's size. A change to one is the [`toggled`](Self::toggled) cells,
/// which apply forwards and backwards alike.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct CellSet {
    /// Never ends with an empty word, so that equal sets compare equal.
    words: Vec<u64>,
}

fn bit_of(cell: Cell) -> Option<usize> {
    (cell.x < MAX_SIDE && cell.y < MAX_SIDE).then(|| usize::from(cell.y) * ROW + usize::from(cell.x))
}

fn cell_of(bit: usize) -> Cell {
    Cell::new((bit % ROW) as u16, (bit / ROW) as u16)
}

impl CellSet {
    pub const fn new() -> Self {
        Self { words: Vec::new() }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        bit_of(cell)
            .is_some_and(|bit| self.words.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1))
    }

    /// Whether any of a creature's cells is in the set.
    pub fn meets(&self, footprint: Footprint) -> bool {
        footprint.greatest(|cell| self.contains(cell))
    }

    /// Whether it was new. A cell that no map could hold is left out.
    #[inline]
    pub fn insert(&mut self, cell: Cell) -> bool {
        let Some(bit) = bit_of(cell) else { return false };
        if self.words.len() <= bit / 64 {
            // Room for the rows of a usual map, since cells come in any order.
            self.words.reserve(if self.words.capacity() == 0 { 30 * ROW / 64 } else { 0 });
            self.words.resize(bit / 64 + 1, 0);
        }
        let before = self.words[bit / 64];
        self.words[bit / 64] |= 1 << (bit % 64);
        self.words[bit / 64] != before
    }

    pub fn remove(&mut self, cell: Cell) {
        if let Some(bit) = bit_of(cell)
            && let Some(word) = self.words.get_mut(bit / 64)
        {
            *word &= !(1 << (bit % 64));
            self.trim();
        }
    }

    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + Clone {
        self.bits().map(cell_of)
    }

    pub fn union(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a | b)
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a & b)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }

    /// The cells that are in just one of the two.
    pub fn toggled(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a ^ b)
    }

    /// The same cells, as few rectangles.
    pub fn rectangles(&self) -> Vec<Rectangle> {
        self.rectangles_by(|_| ())
    }

    /// The same cells, as rectangles throughout each of which `key` is the same.
    pub fn rectangles_by<K: PartialEq>(&self, key: impl Fn(Cell) -> K) -> Vec<Rectangle> {
        let mut left = self.clone();
        let mut rectangles = Vec::new();
        for first in self.iter() {
            if !left.contains(first) {
                continue;
            }
            let wanted = key(first);
            let joins = |x, y| left.contains(Cell::new(x, y)) && key(Cell::new(x, y)) == wanted;
            let right = (first.x..).take_while(|&x| joins(x, first.y)).last().unwrap_or(first.x);
            let bottom = (first.y..).take_while(|&y| (first.x..=right).all(|x| joins(x, y))).last();
            let rectangle = Rectangle::new(first, Cell::new(right, bottom.unwrap_or(first.y)));
            rectangle.cells().for_each(|cell| left.remove(cell));
            rectangles.push(rectangle);
        }
        rectangles
    }

    fn bits(&self) -> impl Iterator<Item = usize> + Clone {
        self.words.iter().enumerate().filter(|(_, word)| **word != 0).flat_map(|(index, &word)| {
            let some = |word: u64| (word != 0).then_some(word);
            std::iter::successors(some(word), move |word| some(word & (word - 1)))
                .map(move |word| index * 64 + word.trailing_zeros() as usize)
        })
    }

    fn combined(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let word = |set: &Self, index: usize| set.words.get(index).copied().unwrap_or(0);
        let length = self.words.len().max(other.words.len());
        let mut set = Self { words: (0..length).map(|i| combine(word(self, i), word(other, i))).collect() };
        set.trim();
        set
    }

    fn trim(&mut self) {
        while self.words.pop_if(|word| *word == 0).is_some() {}
    }
}

impl Extend<Cell> for CellSet {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        for cell in cells {
            self.insert(cell);
        }
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::new();
        set.extend(cells);
        set
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.rectangles().iter().map(ToString::to_string)).finish()
    }
}

/// Only the cells that differ from the one above them are written, since the outline of a shape is
/// far shorter than its rows. Each is the count of cells skipped since the last, in base 26 with
/// its last digit in lower case, and then, in decimal, the length of its run if that is over 1.
impl fmt::Display for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let above = [0; ROW / 64].iter().chain(&self.words).copied().take(ROW * ROW / 64);
        let bits: Vec<usize> = self.toggled(&Self { words: above.collect() }).bits().collect();
        let mut next = 0;
        for run in bits.chunk_by(|a, b| a + 1 == *b) {
            let skipped = run[0] - next;
            for place in [26 * 26 * 26, 26 * 26, 26].into_iter().filter(|&place| skipped >= place) {
                write!(f, "{}", char::from(b'A' + (skipped / place % 26) as u8))?;
            }
            write!(f, "{}", char::from(b'a' + (skipped % 26) as u8))?;
            if run.len() > 1 {
                write!(f, "{}", run.len())?;
            }
            next = run[0] + run.len();
        }
        Ok(())
    }
}

impl FromStr for CellSet {
    type Err = GeometryError;

    fn from_str(text: &str) -> Result<Self, GeometryError> {
        let read = || {
            let mut words = vec![0u64; ROW * ROW / 64];
            let mut bytes = text.bytes().peekable();
            let mut next = 0usize;
            while bytes.peek().is_some() {
                let (mut skipped, mut length) = (0u32, 0u32);
                while let Some(digit) = bytes.next_if(u8::is_ascii_uppercase) {
                    skipped = skipped.checked_add((digit - b'A').into())?.checked_mul(26)?;
                }
                skipped = skipped.checked_add((bytes.next_if(u8::is_ascii_lowercase)? - b'a').into())?;
                while let Some(digit) = bytes.next_if(u8::is_ascii_digit) {
                    length = length.checked_mul(10)?.checked_add((digit - b'0').into())?;
                }
                next = next.checked_add(skipped as usize)?;
                for _ in 0..length.max(1) {
                    *words.get_mut(next / 64)? |= 1 << (next % 64);
                    next += 1;
                }
            }
            for index in ROW / 64..words.len() {
                words[index] ^= words[index - ROW / 64];
            }
            let mut set = Self { words };
            set.trim();
            Some(set)
        };
        read().ok_or(GeometryError::Unreadable)
    }
}

saved_as_text!(CellSet);
