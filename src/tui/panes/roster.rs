//! A list of characters: the party, or the turn list.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::map::badge;
use crate::engine::map::MapView;
use crate::engine::{Id, Rich, Row, Tone};
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, cells, name_in, overflow, window};

pub struct Marks<'a> {
    pub active: Option<Id>,
    pub selected: Option<Id>,
    pub marked: &'a [Id],
    /// Each row shows its token.
    pub map: Option<&'a MapView>,
}

/// The lines that these rows need, at one each.
pub fn height(rows: &[Row]) -> usize {
    rows.len() + rows.iter().filter(|row| row.heading.is_some()).count()
}

/// The widths that keep a list's rows aligned.
struct Columns {
    lead: usize,
    badge: usize,
    name: usize,
    bar: usize,
    figure: usize,
}

impl Columns {
    fn of(rows: &[Row], width: usize, map: Option<&MapView>) -> Self {
        let badge = map.map_or(0, |map| 3 + usize::from(map.tokens.iter().any(|it| it.facing.is_some())));
        let widest = |of: &dyn Fn(&Row) -> usize| rows.iter().map(of).max().unwrap_or(0);
        let lead = widest(&|row| if row.lead.is_empty() { 0 } else { row.lead.width() + 1 });
        let figure = widest(&|row| row.gauge.map_or(0, |gauge| gauge.now.to_string().len()));
        let room = width.saturating_sub(lead + badge + figure + 5);
        let tags = widest(&|row| row.tags.width()).min(room / 3);
        let name = widest(&|row| row.name.as_str().width()).min(room.saturating_sub(tags + 3)).min(20);
        let bar = room.saturating_sub(name + tags.max(room / 5)).clamp(3, 12);
        // A small gauge gets a whole number of cells for each point.
        let most = widest(&|row| row.gauge.map_or(0, |gauge| gauge.most.max(0) as usize));
        Self {
            lead,
            badge,
            name,
            bar: if (1..=bar).contains(&most) { bar / most * most } else { bar },
            figure,
        }
    }
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, title: &str, rows: &[Row], empty: &str, marks: &Marks<'_>) {
    let room = usize::from(area.height.saturating_sub(2));
    let columns = Columns::of(rows, usize::from(area.width.saturating_sub(2)), marks.map);
    let detailed = height(rows) + rows.iter().filter(|row| !row.detail.is_empty()).count() <= room;
    let followed =
        [marks.selected, marks.active].into_iter().flatten().find(|id| rows.iter().any(|row| row.id == *id));
    let (mut lines, mut owners, mut at) = (Vec::new(), Vec::new(), 0);
    let mut badges = Vec::new();
    let airy = height(rows) + rows.len() * 2 <= room + 1 && rows.iter().all(|row| !row.detail.is_empty());
    for row in rows {
        lines.extend((airy && !lines.is_empty()).then(Rich::new));
        lines.extend(row.heading.as_ref().map(|heading| Rich::new().faint(format!("─ {heading} ─"))));
        if followed == Some(row.id) {
            at = lines.len();
        }
        badges.extend(marks.map.and_then(|map| map.token(row.id)).map(|token| (lines.len(), token)));
        lines.push(line(row, &columns, marks));
        if detailed && !row.detail.is_empty() {
            lines.push(Rich::new().pad_to(2 + columns.lead + columns.badge).then(row.detail.clone()));
        }
        owners.resize(lines.len(), row.id);
    }
    if rows.is_empty() {
        lines.push(Rich::new().faint(format!("  {empty}")));
    }
    let shown = window(lines.len(), at, room);
    let inside = canvas.pane(area, title, &overflow(&shown, lines.len()));
    for (place, id) in inside.rows().zip(owners.into_iter().skip(shown.start)) {
        canvas.targets.add(place, Target::Press(Key::Select(id)));
    }
    canvas.lines(inside, &lines[shown.clone()]);
    for (at, token) in badges.into_iter().filter(|(at, _)| shown.contains(at)) {
        let place = Rect::new(inside.x + cells(2 + columns.lead), inside.y + cells(at - shown.start), 3, 1);
        let (label, style) = badge(token, canvas.theme, canvas.ascii);
        canvas.glyphs(place.intersection(inside), &label, style);
    }
}

fn line(row: &Row, columns: &Columns, marks: &Marks<'_>) -> Rich {
    let selected = marks.selected == Some(row.id);
    let turn = if marks.active == Some(row.id) { "▶" } else { " " };
    let mark = match marks.marked.contains(&row.id) {
        true => "✓",
        false if selected && marks.active != marks.selected => "›",
        false => " ",
    };
    let tone = if selected && marks.active != marks.selected { Tone::Chosen } else { row.tone };
    let lead = format!("{:>width$}", format!("{} ", row.lead), width = columns.lead);
    let start = Rich::new().accent(turn).accent(mark).faint(if columns.lead == 0 { "" } else { &lead });
    let named = start
        .pad_to(2 + columns.lead + columns.badge)
        .then(name_in(row.name.as_str(), tone, columns.name))
        .plain(" ");
    let gauged = match row.gauge {
        Some(gauge) => {
            let figure = format!(" {:>width$} ", gauge.now, width = columns.figure);
            named.low_bar(gauge.tone(), gauge.now, gauge.most, columns.bar).plain(figure)
        }
        None => named,
    };
    gauged.then(row.tags.clone())
}
