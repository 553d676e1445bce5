//! The tutorial: a few lessons beside the real panes.

use std::sync::LazyLock;

use ratatui::layout::Rect;
use serde::Deserialize;

use crate::campaign::Header;
use crate::dice::Seed;
use crate::engine::{DiceSupply, Name, Rich, Tone, asset};
use crate::games::GameId;
use crate::save::{Folder, Save};
use crate::tui::paint::{Canvas, cells, cut_bottom, paragraph};

/// The first teaches the table itself, and the others the battle map.
static COURSES: LazyLock<[Course; 3]> = LazyLock::new(|| {
    [
        include_str!("../../../assets/engines/tutorial.ron"),
        include_str!("../../../assets/chronicles/tutorial.ron"),
        include_str!("../../../assets/ashfall/tutorial.ron"),
    ]
    .map(asset::built_in)
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Course {
    game: GameId,
    seed: Seed,
    /// The lines that set the table.
    setup: Vec<String>,
    lessons: Vec<Lesson>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lesson {
    say: String,
    until: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Tutorial {
    course: &'static Course,
    at: usize,
}

impl Tutorial {
    pub fn first() -> Self {
        Self { course: &COURSES[0], at: 0 }
    }

    pub fn on_a_map() -> impl Iterator<Item = Self> {
        COURSES[1..].iter().map(|course| Self { course, at: 0 })
    }

    pub fn game(self) -> GameId {
        self.course.game
    }

    /// A new campaign, set up for the first lesson.
    pub fn table(self, folder: &Folder) -> Result<Save, Box<dyn std::error::Error>> {
        let Course { game, seed, setup, .. } = self.course;
        let mut save = folder.create(&Header { game: *game, title: Name::ours("Tutorial"), seed: *seed })?;
        for line in setup {
            save.run(line.as_str(), DiceSupply::Program).map_err(|stop| stop.to_string())?;
        }
        Ok(save)
    }

    /// Moves on if this line is what the lesson was waiting for.
    pub fn saw(&mut self, line: &str) {
        let lesson = self.course.lessons.get(self.at);
        self.at +=
            usize::from(lesson.is_some_and(|lesson| lesson.until.iter().any(|word| line.starts_with(word))));
    }

    /// Takes the rows that it needs from the foot of an area.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: &mut Rect) {
        if let Some(lesson) = self.course.lessons.get(self.at) {
            let lines = paragraph(&lesson.say, Tone::Strong, usize::from(area.width.saturating_sub(2)));
            let progress = Rich::new().faint(format!("{} of {}", self.at + 1, self.course.lessons.len()));
            let inside = canvas.popup(cut_bottom(area, cells(lines.len()) + 2), "Tutorial", &progress);
            canvas.lines(inside, &lines);
        }
    }
}
