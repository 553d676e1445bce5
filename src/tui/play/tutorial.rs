//! The tutorial: a few lessons beside the real panes.

use std::sync::LazyLock;

use ratatui::layout::Rect;
use serde::Deserialize;

use crate::dice::Seed;
use crate::engine::{Rich, Tone, asset};
use crate::tui::paint::{Canvas, cells, cut_bottom, paragraph};

static COURSE: LazyLock<Course> =
    LazyLock::new(|| asset::built_in(include_str!("../../../assets/tutorial.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Course {
    seed: Seed,
    lessons: Vec<Lesson>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lesson {
    say: String,
    until: Vec<String>,
}

#[derive(Default)]
pub struct Tutorial {
    at: usize,
}

impl Tutorial {
    pub fn seed() -> Seed {
        COURSE.seed
    }

    /// Moves on if this line is what the lesson was waiting for.
    pub fn saw(&mut self, line: &str) {
        let lesson = COURSE.lessons.get(self.at);
        self.at +=
            usize::from(lesson.is_some_and(|lesson| lesson.until.iter().any(|word| line.starts_with(word))));
    }

    /// Takes the rows that it needs from the foot of an area.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: &mut Rect) {
        if let Some(lesson) = COURSE.lessons.get(self.at) {
            let lines = paragraph(&lesson.say, Tone::Strong, usize::from(area.width.saturating_sub(2)));
            let progress = Rich::new().faint(format!("{} of {}", self.at + 1, COURSE.lessons.len()));
            let inside = canvas.popup(cut_bottom(area, cells(lines.len()) + 2), "Tutorial", &progress);
            canvas.lines(inside, &lines);
        }
    }
}
