//! Drawing the open sheet: the page, the cursor, what is being typed, and the explanation.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

use super::{Mode, SheetEditor, keys, lately, why};
use crate::engine::sheet::{Figure, Form};
use crate::engine::text::capital;
use crate::engine::{Rich, Tone};
use crate::tui::input::{Key, TextLine};
use crate::tui::mouse::Target;
use crate::tui::overlays::{Context, Spaces};
use crate::tui::paint::{
    Canvas, cells, cut_bottom, cut_left, cut_right, cut_top, overflow, pointer, window, wrap,
};
use crate::tui::panes::roster::{self, Marks};
use crate::tui::panes::sheet::{Laid, Page, Spot, ailments};

/// Of the explanation, where it has a place beside the sheet.
const SIDE: u16 = 48;
/// And where it has one below.
const FOOT: u16 = 6;
/// The frame, and a margin at the right.
const EDGES: u16 = 3;

impl SheetEditor {
    /// Draws what there is room for around the sheet. Gives its place, and its explanation's if that stays open.
    fn surround(
        &self,
        canvas: &mut Canvas<'_>,
        mut body: Rect,
        laid: &Laid,
        context: &Context<'_>,
    ) -> (Rect, Option<Rect>) {
        canvas.clear(body);
        let side = (body.width >= 112 + SIDE).then(|| cut_right(&mut body, SIDE));
        let rows = body.height.saturating_sub(2);
        let fit = laid.fit(body.width.saturating_sub(EDGES), rows, self.fit.get().rest);
        self.fit.set(fit);
        let spare = rows.saturating_sub(laid.page(fit).height);
        let foot = (spare >= FOOT).then(|| cut_bottom(&mut body, spare));
        let Some(mut side) = side else { return (body, foot) };
        let marks =
            Marks { active: context.view.active, selected: Some(laid.form.who.id), marked: &[], map: None };
        roster::draw(canvas, cut_bottom(&mut side, rows / 2), context.view, &marks);
        foot.iter().for_each(|foot| {
            lately::draw(
                canvas,
                *foot,
                self.lately
                    .borrow_mut()
                    .get_or_insert_with(|| lately::of(laid.form.who.id, context.campaign)),
            )
        });
        (body, Some(side))
    }

    pub(super) fn show(
        &self,
        canvas: &mut Canvas<'_>,
        spaces: &Spaces<'_>,
        laid: &Laid,
        context: &Context<'_>,
    ) {
        let ((area, aside), form) = (self.surround(canvas, spaces.body, laid, context), &laid.form);
        let (page, rows) = (laid.page(self.fit.get()), area.height.saturating_sub(2));
        let spot = page.spot(self.at.get());
        let top = self.scrolled_to(spot, &page, rows);
        let place = context.everyone.iter().position(|id| *id == form.who.id);
        let place = place.map(|at| format!("{} of {}", at + 1, context.everyone.len())).unwrap_or_default();
        let more = overflow(&(top.into()..usize::from(top + rows)), page.height.into());
        let hidden = Rich::new().warn(if form.who.hidden { "hidden" } else { "" });
        let inside = canvas.popup(
            area,
            &form.title,
            &Rich::joined([ailments(form), hidden, more, Rich::new().faint(place)], " · "),
        );
        page.draw(canvas, inside, top);
        let seen = |part: Rect| Page::seen(part, inside, top);
        for (index, spot) in page.spots.iter().enumerate() {
            canvas.targets.add(seen(spot.zone), Target::Press(Key::Row(index)));
        }
        let Some(spot) = spot else { return };
        let (value, whole) = (seen(spot.value), seen(spot.whole));
        canvas.raise(whole);
        canvas.line(seen(Rect::from((spot.pointer, (1, 1).into()))), &Rich::new().accent("▶"));
        // Reversed, a large figure could not be read.
        let is_large = self.fit.get().is_large && value.height == 3;
        canvas.buffer.set_style(
            seen(spot.lit),
            canvas.theme.style(if is_large { Tone::Accent } else { Tone::Chosen }),
        );

        match aside {
            Some(aside) => self.explain_in(canvas, aside, form, context),
            None if self.is_explaining => {
                let height =
                    cells(self.explanation(form, inside.width.saturating_sub(4), false, context).len() + 2);
                let cut = if whole.bottom() + height > inside.bottom() { cut_top } else { cut_bottom };
                self.explain_in(canvas, cut(&mut inside.inner(Margin::new(1, 0)), height), form, context);
            }
            None => {}
        }
        match (&self.mode, self.at.get().figure(form)) {
            (Mode::Typing(typed), Some(figure)) => type_in(canvas, value, whole, typed, figure),
            (Mode::Picking(typed, at), Some(figure)) => pick(canvas, value, inside, (typed, *at), figure),
            _ => {}
        }
        self.say(canvas, spaces, form, aside.is_some());
    }

    /// Keeps the cursor in sight, with the heading over it.
    fn scrolled_to(&self, spot: Option<&Spot>, page: &Page, rows: u16) -> u16 {
        let mut top = self.top.get();
        if let Some(Spot { whole, at, .. }) = spot.filter(|_| !self.is_scrolled) {
            // An unfolded heading brings its section into sight.
            let bottom = if at.item.is_none() { page.height } else { whole.bottom().saturating_add(1) };
            top = top.max(bottom.saturating_sub(rows)).min(if whole.y < 4 { 0 } else { whole.y - 1 });
        }
        self.top.set(top.min(page.height.saturating_sub(rows)));
        self.rows.set(rows);
        self.top.get()
    }

    fn explanation(&self, form: &Form, width: u16, is_roomy: bool, context: &Context<'_>) -> Vec<Rich> {
        let (at, mut kept) = (self.at.get(), self.changes.borrow_mut());
        let field = at.figure(form).and_then(|figure| Some(figure.tie.as_ref()?.name));
        kept.take_if(|(name, _)| Some(*name) != field);
        let changes = field
            .map(|name| &kept.get_or_insert_with(|| (name, context.campaign.changes(form.who.id, name))).1);
        let parts = why::in_full(at, form, changes.map_or(&[], Vec::as_slice), width.into());
        parts.join(&[Rich::new()][..usize::from(is_roomy)])
    }

    fn explain_in(&self, canvas: &mut Canvas<'_>, area: Rect, form: &Form, context: &Context<'_>) {
        let lines = self.explanation(form, area.width.saturating_sub(4), area.height > FOOT * 3, context);
        let (title, note) = (self.at.get().name(form), Rich::new().faint("why"));
        canvas.clear(area);
        let inside = if self.is_explaining {
            canvas.popup(area, title, &note)
        } else {
            canvas.pane(area, title, &note)
        };
        canvas.lines(inside.inner(Margin::new(1, 0)), &lines);
    }

    /// The row for messages has the search, a refusal, or the explanation in brief.
    fn say(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, form: &Form, is_explained: bool) {
        let (mut line, at) = (spaces.line.inner(Margin::new(1, 0)), self.at.get());
        match (&self.refusal, &self.mode) {
            (Some(refusal), _) => {
                let lines = wrap(&Rich::new().bad("× ").plain(&refusal.why), line.width.into(), 2);
                let area = cut_bottom(&mut spaces.body.union(spaces.line), cells(lines.len()));
                canvas.clear(area);
                canvas.lines(area.inner(Margin::new(1, 0)), &lines);
            }
            (None, Mode::Finding(typed, ..)) => {
                canvas.line(cut_left(&mut line, 5), &Rich::new().accent("Find"));
                typed.draw(canvas, cut_left(&mut line, 20), "a few letters");
                let is_lost = keys::found(form, typed).is_empty();
                let text = if is_lost {
                    Rich::new().warn("Nothing here is called that")
                } else {
                    why::in_a_line(at, form)
                };
                canvas.line(line, &text);
            }
            (None, Mode::Typing(_)) => {
                let takes = at.figure(form).and_then(why::takes).map(|takes| format!(": {takes}"));
                canvas.line(line, &Rich::new().plain(at.name(form)).faint(takes.unwrap_or_default()));
            }
            _ if is_explained => {}
            _ => canvas.line(line, &why::in_a_line(at, form)),
        }
    }
}

/// Over the figure, and growing to the left as far as its item goes.
fn type_in(canvas: &mut Canvas<'_>, value: Rect, whole: Rect, typed: &TextLine, figure: &Figure) {
    let now = figure.tie.as_ref().map(|tie| tie.value.to_string()).unwrap_or_default();
    let width = (cells(Rich::new().plain(typed.text()).width()) + 1)
        .max(value.width)
        .min(whole.width.saturating_sub(1));
    let x = value.x.min((whole.right() + 1).saturating_sub(width)).max(whole.x + 1);
    let field = Rect::new(x, value.y + value.height / 2, width, 1);
    canvas.clear(value);
    canvas.raise(value);
    canvas.clear(field);
    typed.draw(canvas, field, &now);
    canvas.buffer.set_style(
        field,
        canvas.theme.style(if typed.text().is_empty() { Tone::Faint } else { Tone::Accent }).underlined(),
    );
}

/// A list that hangs from the figure.
fn pick(
    canvas: &mut Canvas<'_>,
    value: Rect,
    within: Rect,
    (typed, at): (&TextLine, usize),
    figure: &Figure,
) {
    let Some(tie) = &figure.tie else { return };
    let widest = tie.options.iter().map(String::len).max().unwrap_or(0).max(figure.name.len());
    let (width, height) = (cells(widest + 8).max(20), cells(tie.options.len().min(10) + 3));
    let area = Rect::new(value.right().saturating_sub(width - 2), value.y.saturating_sub(1), width, height)
        .clamp(within);
    let mut inside = canvas.popup(area, &figure.name, &Rich::new());
    typed.draw(canvas, cut_top(&mut inside, 1).inner(Margin::new(2, 0)), "type to pick");
    let listed = keys::options(tie, typed);
    let shown = window(listed.len(), at, inside.height.into());
    let line = |index: usize| pointer(index == at).plain(capital(listed[index]));
    canvas.lines(inside, &shown.clone().map(line).collect_vec());
    inside.rows().zip(shown.clone()).filter(|(_, index)| *index == at).for_each(|(row, _)| canvas.raise(row));
    canvas.targets.add_lines(inside, shown, at);
}
