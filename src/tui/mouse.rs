//! The mouse. Drawing notes what stands where, and a click becomes the keys that would do the same.

use ratatui::layout::{Position, Rect};

use super::input::{Button, Key};
use super::panes::map::Grid;

#[derive(Clone, Debug)]
pub enum Target {
    Press(Key),
    /// A line of a list, and the highlighted one. A click highlights it, and another takes it.
    Line {
        index: usize,
        highlighted: usize,
    },
    Map(Grid),
    /// Something drawn in front, which hides whatever is behind it.
    Nothing,
}

/// In the order drawn.
#[derive(Default)]
pub struct Targets(Vec<(Rect, Target)>);

impl Targets {
    pub fn add(&mut self, area: Rect, target: Target) {
        self.0.push((area, target));
    }

    /// One row for each of these lines of a list.
    pub fn add_lines(&mut self, area: Rect, lines: impl Iterator<Item = usize>, highlighted: usize) {
        area.rows().zip(lines).for_each(|(row, index)| self.add(row, Target::Line { index, highlighted }));
    }

    fn at(&self, click: Position) -> Option<&Target> {
        self.0.iter().rev().find(|(area, _)| area.contains(click)).map(|(_, target)| target)
    }

    pub fn map_at(&self, click: Position) -> Option<Grid> {
        match self.at(click)? {
            Target::Map(grid) => Some(*grid),
            _ => None,
        }
    }

    pub fn keys_for(&self, click: Position) -> Vec<Key> {
        match self.at(click).cloned() {
            Some(Target::Map(grid)) => vec![Key::Point(Button::Pressed, grid.spot_at(click))],
            Some(Target::Press(key)) => vec![key],
            Some(Target::Line { index, highlighted }) if index == highlighted => vec![Key::Enter],
            Some(Target::Line { index, highlighted }) => {
                vec![if index < highlighted { Key::Up } else { Key::Down }; index.abs_diff(highlighted)]
            }
            Some(Target::Nothing) | None => Vec::new(),
        }
    }
}
