//! The tutorial: a few lessons, played on a seeded table. It follows the log, so an undo goes back a
//! lesson, and whatever else is done can be undone to find the lesson again.

mod band;

use std::sync::LazyLock;

use serde::Deserialize;

use crate::campaign::{Campaign, Header};
use crate::dice::Seed;
use crate::engine::{DiceSupply, Name, asset};
use crate::games::GameId;
use crate::save::{Folder, Save};
use crate::tui::layout::Pane;

static OF_GAMES: LazyLock<[Course; 5]> = LazyLock::new(|| {
    [
        include_str!("../../../../assets/engines/tutorial.ron"),
        include_str!("../../../../assets/orcs/tutorial.ron"),
        include_str!("../../../../assets/chronicles/tutorial.ron"),
        include_str!("../../../../assets/embers/tutorial.ron"),
        include_str!("../../../../assets/ashfall/tutorial.ron"),
    ]
    .map(asset::built_in)
});

static ON_A_MAP: LazyLock<[Course; 2]> = LazyLock::new(|| {
    [
        include_str!("../../../../assets/chronicles/map_tutorial.ron"),
        include_str!("../../../../assets/ashfall/map_tutorial.ron"),
    ]
    .map(asset::built_in)
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Course {
    pub game: GameId,
    seed: Seed,
    /// The lines that set the table.
    setup: Vec<String>,
    /// The form that Enter offers is open from the start, so that the first key rolls.
    #[serde(default)]
    opens_a_form: bool,
    lessons: Vec<Lesson>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lesson {
    /// One row. Its keys stand between backticks, in the order that they are pressed.
    say: String,
    /// A pane to light up, and a few words about it.
    #[serde(default)]
    look: Option<(Pane, String)>,
    /// How the command that ends it begins. The last lesson has none.
    #[serde(default)]
    until: Vec<String>,
    /// Words that the log must then have, because the next lesson speaks of them.
    #[serde(default)]
    tells: String,
    /// Commands that may be needed on the way.
    #[serde(default)]
    allows: Vec<String>,
}

fn begins(line: &str, starts: &[String]) -> bool {
    starts.iter().any(|start| line.starts_with(start))
}

impl Course {
    pub fn of(game: GameId) -> Option<&'static Self> {
        OF_GAMES.iter().find(|course| course.game == game)
    }

    pub fn on_a_map() -> &'static [Self] {
        &*ON_A_MAP
    }

    /// A new campaign, set up for the first lesson.
    pub fn begin(&'static self, folder: &Folder) -> Result<(Save, Tutorial), Box<dyn std::error::Error>> {
        let mut save =
            folder.create(&Header { game: self.game, title: Name::ours("Tutorial"), seed: self.seed })?;
        for line in &self.setup {
            save.run(line.as_str(), DiceSupply::Program).map_err(|stop| stop.to_string())?;
        }
        let standing = save.campaign().standing();
        Ok((save, Tutorial { course: self, begun: vec![standing], standing, expected: standing }))
    }
}

pub struct Tutorial {
    course: &'static Course,
    /// How many entries stood as each lesson so far began.
    begun: Vec<usize>,
    standing: usize,
    /// How many stand when the table is as the lesson expects it.
    expected: usize,
}

impl Tutorial {
    fn lesson(&self) -> Option<&'static Lesson> {
        self.course.lessons.get(self.begun.len().checked_sub(1)?)
    }

    pub fn opens_a_form(&self) -> bool {
        self.course.opens_a_form
    }

    fn is_finished(&self) -> bool {
        self.begun.len() >= self.course.lessons.len()
    }

    /// Follows a command that has been done.
    pub fn saw(&mut self, campaign: &dyn Campaign) {
        let now = campaign.standing();
        let before = std::mem::replace(&mut self.standing, now);
        let Some(lesson) = self.lesson().filter(|_| !self.is_finished()) else { return };
        let was_expected = before == self.expected;
        if now < before && !(was_expected && begins("undo", &lesson.until)) {
            while self.begun.pop_if(|begun| *begun > now).is_some() {}
            self.begun.extend(self.begun.is_empty().then_some(self.course.setup.len()));
            self.expected = self.expected.min(now).max(self.course.setup.len());
            return;
        }
        let Some(entry) = campaign.entry(now).filter(|_| was_expected) else { return };
        let has_its_words = || entry.events.iter().any(|event| event.to_string().contains(&lesson.tells));
        if now < before || begins(entry.said, &lesson.until) && has_its_words() {
            self.begun.push(now);
        } else if !begins(entry.said, &lesson.allows) {
            return;
        }
        self.expected = now;
    }
}
