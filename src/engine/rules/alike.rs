//! Results of a first roll that lead to the same things. The odds work through one of each kind.

use std::cell::Cell;

thread_local! {
    // The rules that look at a face only read the game, and have no `Play` to tell.
    static FACE_MATTERS: Cell<bool> = const { Cell::new(false) };
}

/// Call it wherever more of a roll counts than the kind given to [`crate::engine::Play::goes_on_as`].
pub fn the_face_matters() {
    FACE_MATTERS.set(true);
}

/// One result that has been worked through, or is being.
struct Example {
    kind: u32,
    /// Which result it is, at each roll up to here.
    path: Vec<usize>,
    weight: f64,
    /// Of the others that it stands for.
    others: f64,
    is_typical: bool,
}

#[derive(Default)]
pub(super) struct Alike {
    examples: Vec<Example>,
    /// The one that the run at hand is part of.
    current: Option<usize>,
}

impl Alike {
    pub fn start_run(&mut self) {
        FACE_MATTERS.set(false);
        self.current = None;
    }

    /// Whether an earlier result stands for this one, and has taken its weight.
    pub fn is_covered(&mut self, kind: u32, path: Vec<usize>, weight: f64) -> bool {
        if FACE_MATTERS.get() || self.current.is_some() {
            return false;
        }
        self.current = self.examples.iter().position(|it| it.path == path);
        if self.current.is_some() {
            return false;
        }
        if let Some(example) = self.examples.iter_mut().find(|it| it.kind == kind && it.is_typical) {
            example.others += weight;
            return true;
        }
        self.current = Some(self.examples.len());
        self.examples.push(Example { kind, path, weight, others: 0.0, is_typical: true });
        false
    }

    /// Gives the example that the run was part of.
    pub fn end_run(&mut self) -> Option<usize> {
        self.current.inspect(|at| self.examples[*at].is_typical &= !FACE_MATTERS.get())
    }

    /// What the weight of each of its runs is to be multiplied by.
    pub fn scale(&self, example: usize) -> f64 {
        let Example { weight, others, .. } = self.examples[example];
        if weight > 0.0 { 1.0 + others / weight } else { 1.0 }
    }
}
