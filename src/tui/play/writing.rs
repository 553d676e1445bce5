//! Keeping a page that is being written, here or in the user's own editor.

use super::PlayScreen;
use crate::engine::Tone;
use crate::tui::input::Key;
use crate::tui::overlays;

impl PlayScreen {
    pub fn keep_writing(&mut self) {
        if self.players_view.is_none() && self.overlays.last().is_some_and(|overlay| overlay.holds_writing())
        {
            self.press(&Key::Esc);
        }
    }

    /// The text of a page that waits for the user's own editor.
    pub fn text_to_edit(&self) -> Option<&str> {
        self.save.campaign().common().journal.pages.get(self.outside.as_ref()?).map(|page| page.text.as_str())
    }

    /// It is kept through our own editor, which stays open if it is refused.
    pub fn take_edited(&mut self, edited: Result<String, String>) {
        let Some(title) = self.outside.take() else { return };
        let page = self.save.campaign().common().journal.pages.get(&title).cloned().unwrap_or_default();
        match edited {
            Ok(text) => {
                self.overlays.push(Box::new(overlays::PageEditor::new(Some(&title), &page.with_text(&text))));
                self.press(&Key::Esc);
            }
            Err(why) => self.say(Tone::Warn, why),
        }
    }
}
