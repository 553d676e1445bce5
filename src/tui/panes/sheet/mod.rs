//! A character's sheet. It is laid out once for each width, and kept until a command changes it.

mod boxes;
mod flow;
mod lists;
mod page;

use std::cell::RefCell;
use std::rc::Rc;

use ratatui::layout::Rect;

pub use flow::{Fit, Rest};
pub use page::{At, Page, Spot};

use crate::campaign::Campaign;
use crate::engine::sheet::Form;
use crate::engine::{Id, Rich};
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, overflow};

pub struct Laid {
    pub form: Form,
    pages: RefCell<Vec<(Fit, Rc<Page>)>>,
}

impl Laid {
    pub fn new(form: Form) -> Self {
        Self { form, pages: RefCell::default() }
    }

    pub fn page(&self, fit: Fit) -> Rc<Page> {
        // A frame tries only a few.
        const KEPT: usize = 8;
        let mut pages = self.pages.borrow_mut();
        if let Some((_, page)) = pages.iter().find(|(kept, _)| *kept == fit) {
            return Rc::clone(page);
        }
        let page = Rc::new(flow::page(&self.form, fit));
        pages.truncate(KEPT);
        pages.insert(0, (fit, Rc::clone(&page)));
        page
    }

    /// With large figures, if all of it then fits in so many rows.
    pub fn fit(&self, width: u16, rows: u16, rest: Rest) -> Fit {
        let large = Fit { width, is_large: true, rest };
        let folded = self.page(Fit { rest: rest.min(Rest::Folded), ..large });
        Fit { is_large: folded.height - folded.drawing <= rows, ..large }
    }
}

/// The selected character's, which is made only if it is not the one that is held.
pub fn kept<'h>(
    held: &'h mut Option<Laid>,
    selected: Option<Id>,
    campaign: &dyn Campaign,
) -> Option<&'h Laid> {
    if held.as_ref().map(|laid| laid.form.who.id) != selected {
        *held = selected.and_then(|id| campaign.sheet_form(id).ok()).map(Laid::new);
    }
    held.as_ref()
}

pub fn ailments(form: &Form) -> Rich {
    Rich::new().warn(form.ailments.join(", "))
}

/// To be read, beside the other panes.
pub fn draw(canvas: &mut Canvas<'_>, area: Rect, laid: &Laid) {
    let (width, rows) = (area.width.saturating_sub(3), area.height.saturating_sub(2));
    let page = laid.page(laid.fit(width, rows, Rest::LeftOut));
    let more = overflow(&(0..rows.into()), page.height.into());
    let note = Rich::joined([ailments(&laid.form), more, Rich::new().accent("e").faint(" edit")], "  ");
    let inside = canvas.pane(area, &laid.form.title, &note);
    page.draw(canvas, inside, 0);
    canvas.targets.add(area, Target::Press(Key::Char('e')));
}
