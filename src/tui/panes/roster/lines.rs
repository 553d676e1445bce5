//! The list in columns, at one line each or two. With room for every column it is a table.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use unicode_width::UnicodeWidthStr;

use super::parts::{self, Spelling};
use super::{List, WIDE};
use crate::engine::glance::{Sign, Spend, Turn};
use crate::engine::{Rich, Row, Tone};
use crate::tui::paint::{
    Canvas, cells, cut_bottom, cut_left, cut_top, fit, name_in, overflow, spaced, window,
};

const LEAST_BAR: usize = 4;

/// The widths that keep the rows aligned, each with the gap after it. Conditions have no say in
/// them, so that nothing moves as those come and go.
struct Columns {
    all: usize,
    /// The gutter, and initiative where there is room.
    lead: usize,
    /// The side and the token.
    side: usize,
    name: usize,
    bar: usize,
    /// The digits of health, and those of the most where there is room.
    figures: (usize, usize),
    spelling: Spelling,
    spend: usize,
    /// Those of a table.
    facts: Vec<(&'static str, usize)>,
}

impl Columns {
    fn of(list: &List<'_>, width: u16) -> Self {
        let (all, is_a_table) = (usize::from(width), width >= WIDE);
        let widest = |of: &dyn Fn(&Row) -> usize| list.everyone().map(of).max().unwrap_or(0);
        let side = list.side_width();
        let digits = widest(&|row| row.gauge.map_or(0, |it| it.most.max(it.now).to_string().len()));
        let named = widest(&|row| row.name.as_str().width()).min(if is_a_table { 24 } else { 16 }) + 1;
        let player = |row: &Row| {
            row.glance.player.as_ref().map_or(0, |it| row.name.as_str().width() + it.as_str().width() + 2)
        };
        let with_player = widest(&player).clamp(named, named + 13);
        let looks = if widest(&|row| row.glance.looks.width()) > 0 { "badly hurt".len() } else { 0 };
        let least_bar = LEAST_BAR.max(looks.saturating_sub(digits + 1));
        // Each kind counts at its widest, whoever has it, so that the column stays as the turn moves on.
        let sorts = [Sign::Round, Sign::Diamond, Sign::Shot].map(|sign| {
            let of = |row: &Row| row.glance.spend.iter().filter(|it| it.sign == sign).copied().collect_vec();
            // Most rows are like the one above.
            list.everyone().map(of).filter(|some| !some.is_empty()).dedup().collect_vec()
        });
        let spent = [Spelling::Short, Spelling::Pips, Spelling::Words].map(|spelling| {
            let width = |some: &Vec<Spend>| parts::spend(some, Turn::Out, spelling).width();
            let kinds = sorts.each_ref().map(|sort| sort.iter().map(width).max().unwrap_or(0));
            let all =
                kinds.into_iter().chain([widest(&|row| row.glance.aside.width())]).filter(|width| *width > 0);
            all.map(|width| width + 1 + usize::from(spelling == Spelling::Words)).sum::<usize>()
        });
        let spend = |spelling: Spelling| spent[spelling as usize];

        // What is left over buys these, in order.
        let least = 2 + side + least_bar + 1 + digits + 1 + spend(Spelling::Short);
        let mut name = named.min(all.saturating_sub(least)).max(5);
        let mut spare = all.saturating_sub(least + name);
        let mut buy = |cost: usize, kept: usize| {
            let is_bought = spare >= cost + kept;
            spare -= if is_bought { cost } else { 0 };
            if is_bought { cost } else { 0 }
        };
        name += buy(with_player.saturating_sub(name), 0);
        let mut lead = 2 + buy(usize::from(list.marks.map.is_none() || all > 44), 2);
        let pips = buy(spend(Spelling::Pips).saturating_sub(spend(Spelling::Short)), 0);
        let mut spelling = if pips > 0 { Spelling::Pips } else { Spelling::Short };
        let mut bar = least_bar + buy(2, 2);
        let initiative =
            buy(widest(&|row| if row.lead.is_empty() { 0 } else { row.lead.width() + 4 - lead }), 6);
        lead += initiative;
        let most = buy(digits + 1, 7);
        bar += buy(2, 8);
        let labels = list.everyone().flat_map(|row| &row.glance.facts).map(|fact| fact.label).unique();
        let facts = labels.filter(|_| is_a_table).filter_map(|label| {
            let width = widest(&|row| value(row, label).width());
            let bought = if width > 0 { buy(width.clamp(label.len(), 36) + 2, 7) } else { 0 };
            (bought > 0).then_some((label, bought))
        });
        let facts = facts.collect();
        if buy(spend(Spelling::Words).saturating_sub(spend(spelling)), 16) > 0 {
            spelling = Spelling::Words;
        }
        bar += (0..8).map(|_| buy(2, 12)).sum::<usize>();
        let (figures, spend) = ((digits, most), spend(spelling));
        Self { all, lead, side, name, bar, figures, spelling, spend, facts }
    }

    fn name_at(&self) -> usize {
        self.lead + self.side
    }

    fn spend_at(&self) -> usize {
        self.name_at() + self.name + self.bar + 1 + self.figures.0 + self.figures.1 + 1
    }

    fn header(&self, list: &List<'_>) -> Rich {
        let spends = list.everyone().any(|row| !row.glance.spend.is_empty());
        let start = Rich::new().pad_to(self.name_at()).faint("Name").pad_to(self.name_at() + self.name);
        let start = start.faint("Health").pad_to(self.spend_at()).faint(if spends && self.spend >= 4 {
            "Left"
        } else {
            ""
        });
        let start = start.pad_to(self.spend_at() + self.spend);
        let facts = self
            .facts
            .iter()
            .fold(start, |line, (label, width)| line.faint(format!(" {label:0$}", width - 1)));
        facts.faint("State")
    }

    /// All of a row's first line but its states.
    fn start(&self, list: &List<'_>, row: &Row) -> Rich {
        let lead = if self.lead > 3 { format!("{:>1$} ", row.lead, self.lead - 3) } else { String::new() };
        let name = Rich::new().toned(list.name_tone(row), &row.name);
        let with_player = row.glance.player.as_ref().map(|player| name.clone().faint(format!(" {player}")));
        let name = match with_player.filter(|both| both.width() < self.name).unwrap_or(name) {
            name if name.width() < self.name => name,
            _ => name_in(row.name.as_str(), list.name_tone(row), self.name - 1),
        };
        let line =
            list.gutter(row).faint(lead).pad_to(self.name_at()).then(name).pad_to(self.name_at() + self.name);
        let health = match row.gauge {
            Some(gauge) => {
                let change = list.change(row).filter(|change| change.width() < self.bar).unwrap_or_default();
                // A figure far below zero takes its room from the bar, which is empty.
                let over = gauge.now.to_string().len().saturating_sub(self.figures.0);
                let bar = list.bar(row, gauge).low(gauge.tone(), self.bar.saturating_sub(over));
                let bar = over_the_end(bar, change).plain(" ");
                let bar =
                    bar.toned(parts::figure_tone(gauge), format_args!("{:>1$}", gauge.now, self.figures.0));
                if self.figures.1 > 0 { bar.faint(format_args!("/{}", gauge.most)) } else { bar }
            }
            None => row.glance.looks.clone(),
        };
        let line = line.then(health).pad_to(self.spend_at()).then(parts::left(row, self.spelling));
        let mut at = self.spend_at() + self.spend;
        self.facts.iter().fold(line, |line, (label, width)| {
            let line = line.pad_to(at + 1).then(fit(&value(row, label), width - 2));
            at += width;
            line
        })
    }

    /// The first line, and the states that it has no room for.
    fn first_line(&self, list: &List<'_>, row: &Row) -> (Rich, Vec<Rich>) {
        let (start, states) = (self.start(list, row), parts::states(row, self.spelling));
        let all = Rich::joined(states.iter().cloned(), " ");
        let aligned = self.spend_at() + self.spend + self.facts.iter().map(|(_, width)| width).sum::<usize>();
        let tight = if start.width() > self.spend_at() { start.width() + 1 } else { start.width() };
        match [aligned, tight].into_iter().find(|at| at + all.width() <= self.all) {
            Some(at) => (start.pad_to(at).then(all), Vec::new()),
            None => (start.pad_to(tight.min(self.all)), states),
        }
    }
}

fn value(row: &Row, label: &str) -> Rich {
    row.glance
        .facts
        .iter()
        .find(|fact| fact.label == label)
        .map(|fact| spaced(&fact.value))
        .unwrap_or_default()
}

/// A bar with its last cells given to a figure.
fn over_the_end(bar: Rich, figure: Rich) -> Rich {
    if figure.is_empty() {
        return bar;
    }
    let mut room = bar.width().saturating_sub(figure.width());
    let kept = bar.spans().fold(Rich::new(), |kept, (tone, cells): (Tone, &str)| {
        let cells: String = cells.chars().take(room).collect();
        room -= cells.width();
        kept.toned(tone, cells)
    });
    kept.then(figure)
}

pub fn least_height(list: &List<'_>, width: u16) -> usize {
    let columns = Columns::of(list, width);
    list.height(1) + list.everyone().filter(|row| !columns.first_line(list, row).1.is_empty()).count()
}

enum Line<'a> {
    Between(Rich),
    First(&'a Row, Rich),
    Second(&'a Row, Rich),
}

/// Everyone gets a second line if all can. Otherwise those whose states need one do, while room lasts.
fn lines<'a>(list: &List<'a>, columns: &Columns, room: usize) -> Vec<Line<'a>> {
    let (is_roomy, is_airy) = (list.height(2) <= room, list.height(3) <= room + 1);
    let firsts = list.everyone().map(|row| columns.first_line(list, row)).collect_vec();
    let kept =
        list.everyone().zip(&firsts).filter(|(row, (_, rest))| list.is_selected(row) && !rest.is_empty());
    let mut spare = room.saturating_sub(list.height(1) + kept.count());
    let (mut lines, indent) = (Vec::new(), columns.name_at());
    for ((heading, row), (mut first, rest)) in list.rows.iter().copied().zip(firsts) {
        lines.extend((is_airy && !lines.is_empty()).then(|| Line::Between(Rich::new())));
        lines.extend(heading.map(|text| Line::Between(parts::heading(text, columns.all))));
        let is_given = !rest.is_empty() && (list.is_selected(row) || spare > 0);
        spare -= usize::from(is_given && !list.is_selected(row));
        let second = (is_roomy || is_given).then(|| {
            let in_no_column = |label| columns.facts.iter().all(|(other, _)| *other != label);
            let facts = row.glance.facts.iter().filter(|fact| is_roomy && in_no_column(fact.label));
            parts::particulars(&rest, facts, columns.all.saturating_sub(indent))
        });
        if second.is_none() && !rest.is_empty() {
            let room = columns.all.saturating_sub(first.width());
            first = first.then(parts::some(&rest, room));
        }
        lines.push(Line::First(row, first));
        let second = second.filter(|line| !line.is_empty());
        lines.extend(second.map(|line| Line::Second(row, Rich::new().pad_to(indent).then(line))));
    }
    lines
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, list: &List<'_>) {
    let width = area.width.saturating_sub(2);
    let (columns, header) = (Columns::of(list, width), u16::from(width >= WIDE && area.height > 5));
    let room = usize::from(area.height.saturating_sub(2 + header));
    let lines = lines(list, &columns, room);
    let place = |id| lines.iter().position(|line| matches!(line, Line::First(row, _) if row.id == id));
    let at = [list.marks.selected, list.marks.active].into_iter().flatten().find_map(place);
    let shown = window(lines.len(), at.unwrap_or(0), room);

    // The arrows count people, not lines.
    let people = |lines: &[Line<'_>]| lines.iter().filter(|line| matches!(line, Line::First(..))).count();
    let more = overflow(&(people(&lines[..shown.start])..people(&lines[..shown.end])), list.rows.len());
    let mut inside = list.frame(canvas, area, more);
    if header > 0 {
        canvas.line(cut_top(&mut inside, header), &columns.header(list));
    }
    if lines.len() < room && columns.spelling != Spelling::Words {
        let legend = parts::legend(list.everyone(), columns.spelling, columns.all.saturating_sub(2));
        canvas.line(cut_bottom(&mut inside, 1).inner(Margin::new(1, 0)), &legend);
    }
    for (mut place, line) in inside.rows().zip(&lines[shown]) {
        let (Line::Between(text) | Line::First(_, text) | Line::Second(_, text)) = line;
        if let Line::First(row, _) | Line::Second(row, _) = line {
            list.claim(canvas, place, row);
        }
        canvas.line(place, text);
        if let Line::First(row, _) = line {
            cut_left(&mut place, cells(columns.lead));
            list.draw_side(canvas, cut_left(&mut place, cells(columns.side + columns.name)), row);
            parts::calm(canvas, cut_left(&mut place, cells(columns.bar)), row);
        }
    }
}
