//! The dice in hand, what can be done with them, and the odds.

use std::time::Duration;

use ratatui::layout::{Margin, Rect};

use super::die::{self, Look, Size};
use super::{in_frame, track_of};
use crate::engine::{Choice, Going, Outlook, Prompt, Rich, Toggle, Tone, Track, View};
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::paint::{
    Canvas, cells, cut_bottom, cut_left, cut_right, cut_top, fit, overflow, pointer, window, wrap,
};

/// From so many rows inside, the dice and the odds have a place of their own.
const ROOMY: u16 = 13;
/// The dice of a roll land one after another.
const LANDING: Duration = Duration::from_millis(240);
/// Each choice has its own bar of odds, if so many columns are left for it.
const LEAST_BAR: u16 = 14;

/// The rows that show all the words of a prompt, but for its blank lines.
pub fn least_rows(prompt: &Prompt) -> u16 {
    cells(prompt.lines.iter().filter(|line| !line.is_empty()).count() + prompt.choices.len()) + 2
}

pub fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    view: &View,
    at: usize,
    toggled: &[&str],
    before: Option<&Track>,
) {
    let Some(track) = track_of(view) else { return };
    let (prompt, choice) = (&view.prompt, view.prompt.choices.get(at));
    let mut hand = Hand { dice: dice(track, choice), prompt, at };
    if before.is_some_and(|before| before.hand != track.hand)
        && !track.hand.is_empty()
        && let Some(progress) = canvas.motion.progress(LANDING)
    {
        let landed = (progress * hand.dice.len() as f32) as usize;
        hand.dice.iter_mut().skip(landed).for_each(|die| *die = Look::Unrolled);
    }
    let (mut inside, mut note) = (area.inner(Margin::new(1, 1)), Rich::new());
    let (mut table, mut odds) = (Rect::default(), Rect::default());
    if inside.height >= ROOMY && matches!(track.going, Going::Running | Going::Faltering) {
        if inside.width >= 60 {
            inside = inside.inner(Margin::new(1, 0));
        }
        let rows = (inside.height + 1) * 2 / 5 - 1;
        table = cut_top(&mut inside, rows.min(12)).inner(Margin::new(1, 0));
        odds = cut_bottom(&mut inside, 2).inner(Margin::new(1, 0));
        cut_bottom(&mut inside, 1);
    } else if !track.hand.is_empty() {
        table = hand.table_among_words(&mut inside);
        note = if table.is_empty() { hand.in_digits() } else { note };
    } else if view.active.is_none() && area.height > least_rows(prompt) + 1 && prompt.lines.len() == 1 {
        cut_top(&mut inside, 1);
    }
    let lines = question(prompt, inside);
    let mut list = inside;
    let words = cut_top(&mut list, cells(lines.len()));
    let heading = cut_top(&mut list, (!prompt.heading.is_empty()).into());
    let shown = window(prompt.choices.len(), at, list.height.into());
    canvas.pane(area, &title(view, track), &note);
    canvas.lines(words, &lines);
    canvas.line(heading, &pointer(false).then(prompt.heading.clone()));
    canvas.targets.add_lines(list, shown.clone(), at);
    for (mut row, index) in list.rows().zip(shown.clone()) {
        row.width -= if table.y <= row.y && row.y < table.bottom() { table.width } else { 0 };
        draw_choice(canvas, row, &prompt.choices[index], index == at);
        cut_left(&mut row, hand.widest_choice() + 5);
        if row.width > LEAST_BAR && !odds.is_empty() {
            let low = if canvas.ascii { SHADES } else { ["▁", "▃", "▆"] };
            canvas.line(row, &bar(&prompt.choices[index].outlook, usize::from(row.width - 1).min(60), low));
        }
    }
    if track.hand.is_empty() && view.active.is_some() {
        cut_top(&mut list, cells(shown.len()));
        draw_finds(canvas, list.inner(Margin::new(1, 0)), &track.notes);
    }
    hand.draw(canvas, table);
    if let Some(choice) = choice {
        draw_odds(canvas, odds, &choice.outlook, next_name(view, track).filter(|_| !choice.lays.is_empty()));
    }
    draw_toggles(canvas, area, prompt, toggled, &overflow(&shown, prompt.choices.len()));
}

/// At the foot of the rows that the choices leave: as many as fit whole, and a count of the rest.
fn draw_finds(canvas: &mut Canvas<'_>, mut area: Rect, finds: &[Rich]) {
    let mut ways = (0..=finds.len()).rev().map(|count| {
        let more = Rich::new().faint(format!("and {} more: ", finds.len() - count)).accent("M");
        let whole = finds[..count].iter().flat_map(|find| wrap(find, area.width.into(), 2));
        whole.chain((count < finds.len()).then(|| more.faint(" lists the finds"))).collect::<Vec<_>>()
    });
    let lines = ways.find(|lines| lines.len() <= area.height.into()).unwrap_or_default();
    canvas.lines(cut_bottom(&mut area, cells(lines.len())), &lines);
}

fn title(view: &View, track: &Track) -> String {
    let active = track.train.iter().find(|engine| Some(engine.id) == view.active);
    match (active, track.going) {
        (Some(engine), _) if track.hand.is_empty() => format!("{} to roll", engine.name),
        (Some(engine), _) => format!("{} rolled", engine.name),
        (None, Going::Overcome) => "Downtime".to_owned(),
        (None, Going::Arrived | Going::Stopped) => "Journey's end".to_owned(),
        (None, _) => "What next?".to_owned(),
    }
}

fn next_name<'t>(view: &View, track: &'t Track) -> Option<&'t str> {
    let on_rails = track.train.iter().filter(|engine| !engine.benched);
    let mut from_here = on_rails.clone().chain(on_rails).skip_while(|engine| Some(engine.id) != view.active);
    from_here.nth(1).map(|engine| engine.name.as_str())
}

/// The choices come first: where wrapping would push them out, blank lines go and long ones are cut.
fn question(prompt: &Prompt, area: Rect) -> Vec<Rich> {
    let indented = |line: &Rich| Rich::new().plain(" ").then(line.clone());
    let wrapped: Vec<Rich> =
        prompt.lines.iter().flat_map(|line| wrap(&indented(line), area.width.into(), 3)).collect();
    let (rows, heading) = (usize::from(area.height), usize::from(!prompt.heading.is_empty()));
    let has_gaps = prompt.lines.iter().any(Rich::is_empty);
    if wrapped.len() + heading + prompt.choices.len().min(if has_gaps { rows } else { 2 }) <= rows {
        return wrapped;
    }
    let said = prompt.lines.iter().filter(|line| !line.is_empty());
    said.take(rows.saturating_sub(heading + 1)).map(indented).collect()
}

/// A label that begins with the dice that it lays shows them in their colours.
fn draw_choice(canvas: &mut Canvas<'_>, mut row: Rect, choice: &Choice, is_highlighted: bool) {
    if is_highlighted {
        canvas.raise(row);
    }
    canvas.line(row, &pointer(is_highlighted).then(choice.label.clone()));
    cut_left(&mut row, 2);
    let mut lays = choice.lays.iter().peekable();
    for (place, letter) in
        row.columns().zip(choice.label.to_string().chars()).filter(|(_, letter)| *letter != ' ')
    {
        let Some(face) = lays.next_if(|face| letter.to_digit(10) == Some(face.unsigned_abs())) else { break };
        canvas.buffer.set_style(place, canvas.theme.heat(*face));
    }
}

/// Those that were rolled, or else as many blanks as the highlighted choice would roll.
fn dice(track: &Track, choice: Option<&Choice>) -> Vec<Look> {
    let mut to_lay = choice.map(|choice| choice.lays.clone()).unwrap_or_default();
    if track.hand.is_empty() {
        let unrolled = vec![Look::Unrolled; choice.map_or(0, |choice| choice.outlook.dice)];
        return to_lay.into_iter().map(Look::Solid).chain(unrolled).collect();
    }
    let look = |face: &i32| match to_lay.iter().position(|die| die == face) {
        Some(at) => Look::Solid(to_lay.remove(at)),
        None => Look::Spare(*face),
    };
    track.hand.iter().map(look).collect()
}

struct Hand<'a> {
    dice: Vec<Look>,
    prompt: &'a Prompt,
    at: usize,
}

impl Hand<'_> {
    fn widest_choice(&self) -> u16 {
        cells(self.prompt.choices.iter().map(|choice| choice.label.width()).max().unwrap_or(0))
    }

    /// The largest size that fits, and how many go in a row.
    fn arrangement(&self, table: Rect) -> Option<(Size, i32)> {
        let (count, width, height) =
            (self.dice.len() as i32, i32::from(table.width), i32::from(table.height));
        Size::LARGEST_FIRST.into_iter().find_map(|size| {
            let across = Some((width + 1) / size.width()).filter(|across| *across > 0)?;
            let rows = ((count + across - 1) / across).max(1);
            // In a tall place a smaller die is better than one that cannot be lifted.
            (rows * (size.rows() + 1) - i32::from(height < 5 || size <= Size::Compact) <= height)
                .then_some((size, (count + rows - 1) / rows))
        })
    }

    /// Where the pane is short: above the choices or beside them, if they leave room for pips.
    fn table_among_words(&self, inside: &mut Rect) -> Rect {
        let above =
            cells(question(self.prompt, *inside).len() + usize::from(!self.prompt.heading.is_empty()));

        let mut beside = *inside;
        cut_top(&mut beside, above);
        let spare = beside.height.saturating_sub(cells(self.prompt.choices.len()));
        cut_left(&mut beside, self.widest_choice() + 4);
        cut_right(&mut beside, 1);
        let has_pips = |table| self.arrangement(table).is_some_and(|(size, _)| size > Size::Digit);
        if has_pips(Rect { height: spare, ..*inside }.inner(Margin::new(1, 0))) {
            return cut_top(inside, spare.min(4)).inner(Margin::new(1, 0));
        }
        if has_pips(beside) { beside } else { Rect::default() }
    }

    fn in_digits(&self) -> Rich {
        let digit = |look: &Look| match look {
            Look::Solid(face) => Rich::new().toned(Tone::Chosen, face),
            Look::Spare(face) => Rich::new().plain(face),
            _ => Rich::new(),
        };
        Rich::joined(self.dice.iter().map(digit), if self.dice.len() > 12 { "" } else { " " })
    }

    /// Those to be laid are lifted, where there is a row to spare. A click chooses the run that ends with a die.
    fn draw(&self, canvas: &mut Canvas<'_>, table: Rect) {
        let Some((size, across)) = self.arrangement(table).filter(|(_, across)| *across > 0) else { return };
        let rows = (self.dice.len() as i32 + across - 1) / across;
        let spare = i32::from(table.height) + 1 - rows * (size.rows() + 1);
        let margin = (i32::from(table.width) + 1 - across * size.width()) / 2;
        for (at, look) in (0..).zip(&self.dice) {
            let dropped = i32::from(spare > 0 && !matches!(look, Look::Solid(_)));
            let (x, row) = (
                margin + at % across * size.width(),
                at / across * (size.rows() + 1) + (spare - 1) / 2 + dropped,
            );
            die::draw(canvas, table, (x, row), size.width(), size, *look);
            let (Look::Solid(face) | Look::Spare(face)) = look else { continue };
            if let Some(index) =
                self.prompt.choices.iter().position(|choice| choice.lays.last() == Some(face))
            {
                let place = Rect::new(
                    table.x + x as u16,
                    table.y + row as u16,
                    size.width() as u16,
                    size.rows() as u16,
                );
                canvas.targets.add(place.intersection(table), Target::Line { index, highlighted: self.at });
            }
        }
    }
}

/// What stands for each outcome, from the worst to the best.
const SHADES: [&str; 3] = ["░", "▒", "█"];

/// One bar, shared out among the outcomes.
fn bar(outlook: &Outlook, width: usize, shades: [&str; 3]) -> Rich {
    let (mut sum, mut drawn) = (0.0, 0);
    outlook.chances.iter().zip(shades).fold(Rich::new(), |bar, ((outcome, chance), shade)| {
        sum += chance.value();
        let length = ((sum * width as f64).round() as usize).saturating_sub(drawn);
        drawn += length;
        bar.toned(outcome.tone, shade.repeat(length))
    })
}

/// A bar and its key. `next` is who would roll, if that is not the one who chooses.
fn draw_odds(canvas: &mut Canvas<'_>, area: Rect, outlook: &Outlook, next: Option<&str>) {
    let key = outlook.chances.iter().zip(SHADES).map(|((outcome, chance), shade)| {
        Rich::new()
            .toned(outcome.tone, shade)
            .faint(format!(" {} ", outcome.label))
            .toned(outcome.tone, chance)
    });
    let name =
        next.filter(|_| !outlook.chances.is_empty()).map(|name| Rich::new().faint("then ").plain(name));
    let lead = name.map(|name| fit(&name, usize::from(area.width) / 3).plain(" ")).unwrap_or_default();
    let bar = bar(outlook, usize::from(area.width).saturating_sub(lead.width()), SHADES);
    canvas.lines(area, &[lead.then(bar), Rich::joined(key, "  ")]);
}

fn draw_toggles(canvas: &mut Canvas<'_>, mut area: Rect, prompt: &Prompt, toggled: &[&str], more: &Rich) {
    let toggles: Vec<Rich> =
        prompt.toggles.iter().map(|one| toggle(one, toggled.contains(&one.word))).collect();
    in_frame(canvas, area, &Rich::joined(toggles.clone(), "   "), more);
    let mut foot = cut_bottom(&mut area, 1);
    cut_left(&mut foot, 1);
    for (toggle, shown) in prompt.toggles.iter().zip(toggles) {
        canvas
            .targets
            .add(cut_left(&mut foot, cells(shown.width() + 3)), Target::Press(Key::Char(toggle.key)));
    }
}

fn toggle(toggle: &Toggle, on: bool) -> Rich {
    match (&toggle.barred, on) {
        (Some(_), _) => Rich::new().faint(format!("{} [-] {}", toggle.key, toggle.label)),
        (None, true) => {
            Rich::new().accent(toggle.key).plain(" ").toned(Tone::Chosen, format!("[x] {}", toggle.label))
        }
        (None, false) => Rich::new().accent(toggle.key).plain(format!(" [ ] {}", toggle.label)),
    }
}
