//! A character's sheet, edited in place. Every change is one of the usual commands.

mod keys;
mod lately;
mod view;
mod why;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Context, Overlay, Reply, Spaces};
use crate::campaign::Change;
use crate::engine::sheet::{Form, Shape};
use crate::engine::{Draft, Id, Rich};
use crate::tui::input::{Key, TextLine};
use crate::tui::paint::Canvas;
use crate::tui::panes::sheet::{At, Fit, Laid, Rest};

pub fn sheet(context: &Context<'_>) -> Reply {
    match context.selected {
        Some(id) => sheet_of(id, context),
        None => Reply::Say("There is no character yet.".to_owned()),
    }
}

/// For `sheet NAME`.
pub fn named_sheet(asked: &Draft, context: &Context<'_>) -> Option<Reply> {
    let who = context.campaign.find(asked.all(0).next()?.as_str()).ok()?;
    (!asked.has(1)).then(|| sheet_of(who.id, context))
}

pub(super) fn sheet_of(id: Id, context: &Context<'_>) -> Reply {
    Reply::open(context.campaign.sheet_form(id).ok().map(SheetEditor::new))
}

enum Mode {
    Moving,
    Typing(TextLine),
    /// Which of the options that match is highlighted.
    Picking(TextLine, usize),
    /// Which of the matches the cursor is on, and where it came from.
    Finding(TextLine, usize, At),
}

struct Refusal {
    why: String,
    /// What `!` would force, where a rule refused it.
    overruled: Option<Draft>,
}

struct SheetEditor {
    laid: RefCell<Rc<Laid>>,
    is_stale: Cell<bool>,
    at: Cell<At>,
    mode: Mode,
    is_explaining: bool,
    refusal: Option<Refusal>,
    /// How it was last drawn, which the arrows follow.
    fit: Cell<Fit>,
    rows: Cell<u16>,
    top: Cell<u16>,
    /// It has been scrolled away from the cursor on purpose.
    is_scrolled: bool,
    /// Of the field that was last explained.
    changes: RefCell<Option<(&'static str, Vec<Change>)>>,
    lately: RefCell<Option<Vec<Rich>>>,
}

fn first_of(form: &Form) -> At {
    let is_first =
        |at: &At| at.figure(form).and_then(|it| it.tie.as_ref()).is_some_and(|tie| tie.name == form.first);
    At::all(form).find(is_first).unwrap_or_default()
}

/// The same thing on another form, even if it has moved to another section.
fn same_place(at: At, old: &Form, new: &Form) -> Option<At> {
    let title = |at: At, form: &Form| form.sections.get(at.section).map(|section| section.title.clone());
    if at.item.is_none() {
        return Some(At { section: new.sections.len().checked_sub(1)?, ..at });
    }
    let alike = At::all(new).filter(|other| other.name(new) == at.name(old));
    alike.min_by_key(|other| (title(*other, new) != title(at, old), other.figure != at.figure))
}

impl SheetEditor {
    fn new(form: Form) -> Self {
        Self {
            at: Cell::new(first_of(&form)),
            laid: RefCell::new(Rc::new(Laid::new(form))),
            is_stale: Cell::new(false),
            mode: Mode::Moving,
            is_explaining: false,
            refusal: None,
            fit: Cell::new(Fit { width: 77, is_large: false, rest: Rest::Folded }),
            rows: Cell::new(19),
            top: Cell::new(0),
            is_scrolled: false,
            changes: RefCell::default(),
            lately: RefCell::default(),
        }
    }

    fn laid(&self) -> Rc<Laid> {
        Rc::clone(&self.laid.borrow())
    }

    /// Nothing, once they have left the campaign.
    fn current(&self, context: &Context<'_>) -> Option<Rc<Laid>> {
        if self.is_stale.get() {
            self.take_up(context.campaign.sheet_form(self.laid().form.who.id).ok()?);
        }
        Some(self.laid())
    }

    fn take_up(&self, form: Form) {
        let (old, at) = (self.laid(), self.at.get());
        let near =
            At::all(&form).take_while(|other| *other <= at).last().filter(|_| form.who.id == old.form.who.id);
        self.go_to(same_place(at, &old.form, &form).or(near).unwrap_or_else(|| first_of(&form)), &form);
        self.laid.replace(Rc::new(Laid::new(form)));
        self.changes.take();
        self.lately.take();
        self.is_stale.set(false);
    }

    fn fold(&self, rest: Rest) {
        self.fit.set(Fit { rest, ..self.fit.get() });
    }

    fn go_to(&self, at: At, form: &Form) {
        if at.item.is_some() && form.sections.get(at.section).is_some_and(|it| it.shape == Shape::Rest) {
            self.fold(Rest::Unfolded);
        }
        self.at.set(at);
    }
}

impl Overlay for SheetEditor {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        self.current(context).map_or(Reply::Close, |laid| self.obey(key, &laid, context))
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        self.current(context).iter().for_each(|laid| self.show(canvas, spaces, laid, context));
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        self.hints(&self.laid().form)
    }

    fn outlasts_a_command(&self) -> bool {
        true
    }

    fn stays_in_view(&self) -> bool {
        true
    }

    fn moved_on(&mut self) {
        self.is_stale.set(true);
        self.mode = Mode::Moving;
    }
}
