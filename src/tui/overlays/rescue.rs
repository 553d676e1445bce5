//! What to do when the save cannot be written.

use std::path::{Path, PathBuf};

use super::{Context, Overlay, Reply, Spaces};
use crate::engine::{Rich, Tone};
use crate::tui::input::{Key, TextLine};
use crate::tui::paint::{Canvas, cells, centred, cut_left, cut_top, paragraph, pointer};

pub enum Rescue {
    SaveAs(PathBuf),
    Reload,
}

pub struct RescuePrompt {
    why: String,
    path: TextLine,
    reload: bool,
}

impl RescuePrompt {
    pub fn new(why: String, elsewhere: &Path) -> Self {
        Self { why, path: TextLine::new(elsewhere.display().to_string()), reload: false }
    }
}

impl Overlay for RescuePrompt {
    fn press(&mut self, key: &Key, _: &Context<'_>) -> Reply {
        match key {
            Key::Esc => return Reply::Close,
            Key::Enter if self.reload => return Reply::Rescue(Rescue::Reload),
            Key::Enter => return Reply::Rescue(Rescue::SaveAs(self.path.text().trim().into())),
            Key::Up | Key::Down | Key::Tab => self.reload = !self.reload,
            _ if self.reload => {}
            _ => drop(self.path.press(key)),
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, _: &Context<'_>) {
        let why = paragraph(&self.why, Tone::Bad, 74);
        let mut inside =
            canvas.popup(centred(spaces.body, 76, cells(why.len()) + 5), "Not saved", &Rich::new());
        canvas.lines(cut_top(&mut inside, cells(why.len()) + 1), &why);
        let mut row = cut_top(&mut inside, 1);
        canvas.line(cut_left(&mut row, 19), &pointer(!self.reload).plain("Save elsewhere:"));
        self.path.draw(canvas, row, "a new file");
        canvas.line(inside, &pointer(self.reload).plain("Open the file again, as it is on disk now"));
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![("⏎", "do it"), ("↑↓", "choose"), ("Esc", "back to the table")]
    }
}
