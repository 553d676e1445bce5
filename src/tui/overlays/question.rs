//! A question with an answer or two besides Esc.

use itertools::Itertools;
use ratatui::layout::Margin;

use super::{Context, Overlay, Reply, Spaces, Submission};
use crate::engine::{Rich, Tone};
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, cells, centred, cut_left, paragraph};

pub struct Question {
    pub title: &'static str,
    pub text: String,
    pub answers: Vec<Answer>,
}

pub struct Answer {
    pub key: Key,
    /// Its key as the footer names it, and what that does.
    pub words: (&'static str, &'static str),
    /// Run one after another, as far as they are accepted.
    pub then: Vec<Submission>,
}

impl Overlay for Question {
    fn press(&mut self, key: &Key, _: &Context<'_>) -> Reply {
        match self.answers.iter().find(|answer| answer.key == *key) {
            Some(answer) => Reply::RunEach(answer.then.clone()).instead(),
            None if *key == Key::Esc => Reply::Close,
            None => Reply::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, _: &Context<'_>) {
        const WIDTH: u16 = 66;
        let keys =
            self.keys().into_iter().map(|(key, brief)| Rich::new().accent(key).faint(format!(" {brief}")));
        let text = paragraph(&self.text, Tone::Plain, usize::from(WIDTH) - 6);
        let lines = text.into_iter().chain([Rich::new(), Rich::joined(keys, "   ")]).collect_vec();
        canvas.dim(spaces.body);
        let area = centred(spaces.body, WIDTH, cells(lines.len()) + 4);
        let inside = canvas.popup(area, self.title, &Rich::new()).inner(Margin::new(2, 1));
        canvas.lines(inside, &lines);
        let mut row = inside.rows().next_back().unwrap_or_default();
        for Answer { key, words, .. } in &self.answers {
            let width = cells(words.0.chars().count() + words.1.len() + 1);
            canvas.targets.add(cut_left(&mut row, width), Target::Press(key.clone()));
            cut_left(&mut row, 3);
        }
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        self.answers.iter().map(|answer| answer.words).chain([("Esc", "back")]).collect()
    }
}
