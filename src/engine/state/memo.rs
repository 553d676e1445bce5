//! Figures that a sheet keeps of its character, and that cannot go stale.
//!
//! A roster empties the memo and shuts it whenever it lends the character out to be changed, and opens
//! it whenever it lends them out to be read, which the borrow checker allows only once the change is
//! over. A copy starts empty and shut, so a character outside a roster keeps nothing.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Default)]
pub struct Memo<T> {
    is_open: AtomicBool,
    figures: T,
}

impl<T: Default> Memo<T> {
    /// Nothing, while the character may change.
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.is_open.load(Ordering::Relaxed).then_some(&self.figures)
    }

    /// Only a roster may.
    #[inline]
    pub fn open(&self) {
        if !self.is_open.load(Ordering::Relaxed) {
            self.is_open.store(true, Ordering::Relaxed);
        }
    }

    #[inline]
    pub fn shut(&mut self) {
        if *self.is_open.get_mut() {
            *self = Self::default();
        }
    }
}

impl<T: Default> Clone for Memo<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// It says nothing that the rest of the character does not.
impl<T> PartialEq for Memo<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Memo<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("..")
    }
}
