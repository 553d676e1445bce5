//! What to do when the save cannot be written.

use std::path::{Path, PathBuf};

use super::{Context, Overlay, Reply, Spaces};
use crate::engine::{Rich, Tone};
use crate::save::new_path;
use crate::tui::input::{Key, TextLine};
use crate::tui::paint::{Canvas, cells, centred, cut_left, cut_top, paragraph, pointer};
use crate::tui::paths::Completions;

pub enum Rescue {
    SaveAs(PathBuf),
    Reload,
}

pub struct RescuePrompt {
    why: String,
    path: TextLine,
    completions: Completions,
    reload: bool,
}

impl RescuePrompt {
    pub fn new(why: String, elsewhere: &Path) -> Self {
        let path = TextLine::new(elsewhere.display().to_string());
        Self { why, completions: Completions::of(&path), path, reload: false }
    }
}

impl Overlay for RescuePrompt {
    fn press(&mut self, key: &Key, _: &Context<'_>) -> Reply {
        match key {
            Key::Esc => return Reply::Close,
            Key::Enter if self.reload => return Reply::Rescue(Rescue::Reload),
            Key::Enter => return Reply::Rescue(Rescue::SaveAs(new_path(self.path.text()))),
            Key::Up | Key::Down => self.reload = !self.reload,
            _ if self.reload => {}
            _ => self.completions.press(key, &mut self.path),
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
        vec![("⏎", "do it"), ("↑↓", "choose"), ("Tab", "complete"), ("Esc", "back to the game")]
    }
}
