//! What a character carries.

use std::sync::Arc;

use crate::engine::record::Recorded;
use crate::engine::{Bounded, Name, SmallMap, recorded};

pub type Count = Bounded<0, 9999>;

recorded! {
    pub struct Stack<I> {
        item: I,
        count: Count,
    }
}

recorded! {
    /// Counted items by name. Each keeps its own figures, so a save opens without the catalogue.
    pub struct Inventory<I> {
        stacks: Arc<SmallMap<Name, Stack<I>>>,
    }
}

impl<I: Recorded> Default for Inventory<I> {
    fn default() -> Self {
        Self { stacks: Arc::default() }
    }
}

impl<I: Recorded> Inventory<I> {
    /// What is held, with how many of each.
    pub fn iter(&self) -> impl Iterator<Item = (&Name, &I, i32)> + Clone {
        let stacks = self.stacks.iter().map(|(name, stack)| (name, &stack.item, stack.count.get()));
        stacks.filter(|(.., count)| *count > 0)
    }

    pub fn get(&self, name: &Name) -> Option<&I> {
        self.stacks.get(name).filter(|stack| stack.count > Count::MIN).map(|stack| &stack.item)
    }

    pub fn count(&self, name: &Name) -> i32 {
        self.stacks.get(name).map_or(0, |stack| stack.count.get())
    }

    pub fn give(&mut self, name: &Name, item: &I, count: i32) {
        let empty = || Stack { item: item.clone(), count: Count::MIN };
        let stack = Arc::make_mut(&mut self.stacks).get_or_insert(name.clone(), empty);
        // The item may have been defined anew since the stack ran out.
        if stack.count == Count::MIN {
            *stack = empty();
        }
        stack.count += count;
    }

    /// Takes up to `count`. An emptied stack stays, so that reversing an old entry can refill it.
    pub fn take(&mut self, name: &Name, count: i32) {
        if let Some(stack) = Arc::make_mut(&mut self.stacks).get_mut(name) {
            stack.count -= count;
        }
    }
}
