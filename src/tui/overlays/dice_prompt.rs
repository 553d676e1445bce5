//! Asking for real dice, one roll at a time.

use itertools::Itertools;

use super::{Context, Overlay, Reply, Spaces, Submission};
use crate::engine::{Ask, Rich, Typed};
use crate::tui::input::{Key, TextLine};
use crate::tui::paint::{Canvas, cells, cut_left, cut_top, pointer, wrap};

pub struct DicePrompt {
    submission: Submission,
    ask: Ask,
    line: TextLine,
}

impl DicePrompt {
    pub fn new(mut submission: Submission, ask: Ask) -> Self {
        Self { line: TextLine::new(std::mem::take(&mut submission.typed)), submission, ask }
    }

    /// How what has been typed will be read.
    fn reading(&self) -> Rich {
        let due: u32 = self.ask.dice.first_dice().iter().map(|(count, _)| count).sum();
        match self.ask.read(self.line.text()).as_deref() {
            Ok([]) => Rich::new().faint("⏎ alone lets the program roll"),
            Ok([Typed::Total(total)]) => Rich::new().faint("the total: ").strong(total),
            Ok(typed) if self.ask.total_will_do && self.ask.sum_of(typed).is_some() => {
                let (sum, what) =
                    (self.ask.sum_of(typed), if typed.len() == 1 { "the face: " } else { "the faces: " });
                let as_total = match typed {
                    [Typed::Face(face)] if sum.as_ref().is_some_and(|sum| sum.total() != *face) => {
                        format!(" · ={face} for a total")
                    }
                    _ => String::new(),
                };
                Rich::new().faint(what).strong(sum.iter().format("")).faint(as_total)
            }
            Ok(typed) => {
                let faces =
                    typed.iter().map(|(Typed::Face(number) | Typed::Total(number))| format!("[{number}]"));
                Rich::new().faint(format!("{} of {due}: ", typed.len())).strong(faces.format(""))
            }
            Err(stop) => Rich::new().bad(stop),
        }
    }
}

impl Overlay for DicePrompt {
    fn press(&mut self, key: &Key, _: &Context<'_>) -> Reply {
        match key {
            Key::Esc => Reply::Close,
            Key::Enter => match self.ask.read(self.line.text()) {
                Ok(typed) => {
                    let mut submission = self.submission.clone();
                    submission.answers.push(typed);
                    Reply::Run(submission)
                }
                Err(stop) => Reply::Say(stop.to_string()),
            },
            _ => {
                self.line.press(key);
                Reply::Stay
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, _: &Context<'_>) {
        let who = self.ask.who.as_ref().map_or("The GM", |who| who.as_str());
        let asked = Rich::new()
            .strong(who)
            .plain(" rolls ")
            .accent(&self.ask.dice)
            .plain(format!(": {}", self.ask.purpose));
        let asked = asked.faint(if self.ask.dice.to_string().contains(['k', '>', '{']) {
            format!(" ({})", self.ask.dice.in_words())
        } else {
            String::new()
        });
        let asked = wrap(&asked, usize::from(spaces.column.width) - 2, 2);
        let mut inside = canvas.popup(spaces.low(cells(asked.len()) + 4), "Real dice", &Rich::new());
        canvas.lines(cut_top(&mut inside, cells(asked.len())), &asked);
        let mut row = cut_top(&mut inside, 1);
        canvas.line(cut_left(&mut row, 2), &pointer(true));
        self.line.draw(
            canvas,
            row,
            if self.ask.total_will_do { "the faces, or = and the total" } else { "the faces" },
        );
        canvas.line(inside, &pointer(false).then(self.reading()));
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let enter = if self.line.text().trim().is_empty() { "let the program roll" } else { "use these" };
        vec![("⏎", enter), ("Esc", "cancel the whole command")]
    }
}
