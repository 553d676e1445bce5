//! Boxed scores: the label set into the top of the frame, the figure within, and a lesser one at its foot.

use ratatui::layout::{Position, Rect};

use super::flow::MARGIN;
use super::page::{At, LARGE_ROWS, Page, Spot};
use crate::engine::Rich;
use crate::engine::sheet::{Item, Section};
use crate::tui::paint::{cells, fit};

const NARROWEST: u16 = 12;
const WIDEST: u16 = 40;

pub(super) fn boxes(index: usize, section: &Section, width: u16, is_large: bool) -> Page {
    let (count, room) = (cells(section.items.len()).max(1), width.saturating_sub(MARGIN) + 1);
    let abreast = count.div_ceil(count.div_ceil((room / NARROWEST).max(1)));
    let (mut page, room) = (Page::default(), room.min(WIDEST * abreast));
    let gap = u16::from(room / abreast > NARROWEST + 2);
    let room = room + gap - 1;
    let edge = |column: u16| cells(usize::from(column) * usize::from(room) / usize::from(abreast));
    let mut top = 0;
    for ((item, it), column) in section.items.iter().enumerate().zip((0..abreast).cycle()) {
        top = if column == 0 { page.height } else { top };
        let at = At { section: index, item: Some(item), figure: 0 };
        let width = (edge(column + 1) - edge(column)).saturating_sub(gap);
        page.place(MARGIN + edge(column), top, boxed(at, it, width, is_large));
    }
    page
}

fn boxed(at: At, item: &Item, width: u16, is_large: bool) -> Page {
    let (mut page, inside) = (Page::default(), usize::from(width.saturating_sub(2)));
    let text = item.figures.first().map(|figure| fit(&figure.text, inside)).unwrap_or_default();
    let (foot, line) = (if is_large { LARGE_ROWS + 1 } else { 2 }, "─".repeat(inside));
    page.rule(0, 0, format!("╭{line}╮"));
    (1..foot).for_each(|y| page.rule(0, y, format!("│{}│", " ".repeat(inside))));
    page.rule(0, foot, format!("╰{line}╯"));
    let middle = |text: &Rich| width.saturating_sub(cells(text.width())) / 2;
    let spaced = |text: Rich| {
        if text.width() + 2 <= inside {
            Rich::new().plain(" ").then(text).plain(" ")
        } else {
            fit(&text, inside)
        }
    };
    let label = spaced(
        Rich::new().faint(item.brief.filter(|_| item.label.len() + 2 > inside).unwrap_or(&item.label)),
    );
    page.text(middle(&label), 0, label);

    let whole = Rect::new(0, 0, width, foot + 1);
    let value =
        if is_large { page.large(1, 1, cells(inside), &text) } else { page.text(middle(&text), 1, text) };
    let pointer = |value: Rect| Position { x: value.x.saturating_sub(2), y: value.y + value.height / 2 };
    let zone = Rect { height: if item.figures.len() > 1 { foot } else { foot + 1 }, ..whole };
    page.spots.push(Spot { at, value, lit: value, zone, whole, pointer: pointer(value) });
    if let Some(figure) = item.figures.get(1) {
        let before = if figure.before.is_empty() { String::new() } else { format!("{} ", figure.before) };
        let text = spaced(Rich::new().faint(before).plain(&figure.text));
        let (all, own) = (page.text(middle(&text), foot, text), cells(figure.text.width()));
        let value = Rect { x: all.right().saturating_sub(own + 1), width: own, ..all };
        let (zone, pointer) =
            (Rect { y: foot, height: 1, ..whole }, Position { x: all.x.saturating_sub(1), y: foot });
        page.spots.push(Spot { at: At { figure: 1, ..at }, value, lit: value, zone, whole, pointer });
    }
    page
}
