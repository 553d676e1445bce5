//! The latest roll, large.

mod hands;
mod moment;

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

use hands::{Plan, Shown};
pub use moment::banner;

use super::dice::{self, Die, Look, Size};
use super::log::{Block, Hand, Kind, Line, Moment, Place, Source, rows};
use crate::campaign::Story;
use crate::engine::{Rich, Tone};
use crate::tui::input::Key;
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, cells, centred, cut_bottom, cut_left, cut_top, wrap};

/// A roll that is more entries back than this is not the latest any more.
const REMEMBERED: usize = 24;

pub struct Latest {
    pub place: Place,
    block: Block,
    /// The command just given made it, so it may move.
    pub is_new: bool,
    is_the_last_action: bool,
}

impl Latest {
    pub fn of(source: Source<'_>) -> Option<Self> {
        Self::sought(source, false)
    }

    /// Nothing, if anything else has been done since.
    pub fn of_the_last_action(source: Source<'_>) -> Option<Self> {
        Self::sought(source, true)
    }

    /// Of several actions in one entry, a moment comes before the last roll.
    fn sought(source: Source<'_>, must_be_last: bool) -> Option<Self> {
        let (mut is_the_last_action, mut revision) = (true, None::<Block>);
        for entry in (1..=source.newest()).rev().take(REMEMBERED) {
            if must_be_last && !is_the_last_action {
                break;
            }
            let blocks = source.blocks(entry).into_iter().enumerate().filter(|(_, block)| !block.is_struck());
            let blocks = blocks.collect_vec();
            let is_last = is_the_last_action;
            // What the passing of a turn brings about is no action.
            let is_an_action = |block: &Block| block.kind != Kind::Quiet && block.kind != Kind::Round;
            is_the_last_action &= !blocks.iter().any(|(_, block)| is_an_action(block));
            revision = revision
                .take()
                .or_else(|| blocks.iter().map(|(_, block)| block).find(|it| it.revises).cloned());
            let moment = |block: &Block| block.moment.filter(|_| is_last);
            let shown =
                blocks.into_iter().filter(|(_, block)| !block.hands.is_empty() || moment(block).is_some());
            let Some((index, mut block)) = shown.max_by_key(|(_, block)| moment(block)) else { continue };
            let roller = block.hands.first().and_then(|hand| hand.who.clone());
            if let Some(revision) = revision.take().filter(|it| it.lines[0].who.first() == roller.as_ref()) {
                block = Block { hands: block.hands, ..revision };
            }
            let is_new = entry == source.newest();
            return Some(Self {
                place: Place { entry, block: index },
                block,
                is_new,
                is_the_last_action: is_last,
            });
        }
        None
    }

    /// One that is still the last thing to have happened, or is being looked at again.
    pub fn moment(&self) -> Option<Moment> {
        self.block.moment.filter(|_| self.is_the_last_action)
    }

    /// Any block, at rest and with no banner.
    pub fn looked_up(place: Place, block: Block) -> Self {
        Self { place, block, is_new: false, is_the_last_action: false }
    }

    fn hands(&self, canvas: &mut Canvas<'_>) -> Vec<Shown<'_>> {
        let tone = self.block.verdict.as_ref().map_or(Tone::Strong, |(_, tone)| *tone);
        // The dice that stopped a blow matter more than those that aimed it.
        let skipped = usize::from(self.block.stopped_by.is_some() && self.block.hands.len() > 1);
        hands::shown(canvas, &self.block.hands, skipped, tone, self.is_new)
    }

    /// "Gorza · greataxe"
    fn title(&self) -> String {
        let (hand, line) = (self.block.hands.first(), self.block.lines.first());
        let who = hand.and_then(|hand| hand.who.as_ref()).map(ToString::to_string);
        let what = line
            .filter(|line| line.note.len() > 1)
            .and_then(|line| line.note.first())
            .or(hand.map(|hand| &hand.what));
        match who.iter().chain(what).filter(|part| !part.is_empty()).join(" · ") {
            title if title.is_empty() => "Latest roll".to_owned(),
            title => title,
        }
    }

    /// "10 vs 6 hit", or less where that is too wide.
    fn score(&self, room: u16) -> Rich {
        let verdict = self.block.verdict.as_ref().map(|(word, tone)| Rich::new().toned(*tone, word));
        let hand = self.block.hands.first();
        let scores = match &self.block.stopped_by {
            Some(figures) => {
                [Some(figures.clone()), figures.split_once(' ').map(|(_, rest)| rest.to_owned())]
            }
            None => [hand.map(Hand::score), hand.and_then(|hand| hand.total).map(|total| total.to_string())],
        };
        let mut whole = scores
            .into_iter()
            .flatten()
            .map(|score| Rich::joined([Rich::new().strong(score), verdict.clone().unwrap_or_default()], " "));
        whole.find(|it| it.width() <= room.into()).or(verdict).unwrap_or_default()
    }

    /// What came of it, a line each. For a death, that comes first.
    fn outcome(&self) -> Vec<Rich> {
        let is_a_death = |line: &&Line| self.moment().is_some() && line.is_a_death();
        let (deaths, rest): (Vec<_>, Vec<_>) = self.block.lines.iter().partition(is_a_death);
        let mut lines = deaths.into_iter().chain(rest).map(|line| line.text()).collect_vec();
        if let Some((first, figures)) = lines.first_mut().zip(self.block.stopped_by.as_ref()) {
            *first = std::mem::take(first).faint(format!(" · {figures}"));
        }
        lines
    }
}

pub fn draw_story(canvas: &mut Canvas<'_>, area: Rect, story: &Story) {
    draw(canvas, area, Source::Players(story));
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, source: Source<'_>) {
    let Some(latest) = Latest::of(source) else {
        let inside = canvas.pane(area, "Latest roll", &Rich::new());
        return draw_waiting(canvas, inside);
    };
    if matches!(source, Source::Gm(_)) {
        canvas.targets.add(area, Target::Press(Key::Block(latest.place)));
    }
    let mut inside = area.inner(Margin::new(if area.width > 40 { 2 } else { 1 }, 1));
    // A banner in a low pane leaves only the frame to say what happened.
    let is_all_banner = latest.moment().is_some() && inside.height == 3 && !canvas.ascii;
    let title =
        latest.outcome().first().filter(|_| is_all_banner).map_or_else(|| latest.title(), Rich::to_string);
    let hands = latest.hands(canvas);
    // Dice that fill a low pane leave their score and verdict to its frame.
    let is_low = inside.height == 3 && latest.moment().is_none() && !hands.is_empty();
    let filling = is_low.then(|| Plan::within(inside, &hands, false, canvas.ascii)).flatten();
    let filling = filling.filter(|_| beside_words(inside, &hands, canvas.ascii).is_none());
    let secret = Rich::new().warn(if latest.block.is_secret() && !is_all_banner { "secret" } else { "" });
    let score = filling.map(|_| latest.score(area.width / 2)).unwrap_or_default();
    canvas.pane(area, &title, &Rich::joined([secret, score], " · "));
    if let Some(plan) = filling {
        return plan.draw(canvas, inside, &hands);
    }
    if let Some(moment) = latest.moment() {
        let rows = match inside.height {
            _ if latest.block.hands.is_empty() => inside.height.saturating_sub(1).max(3),
            0..12 if canvas.ascii => 1,
            0..12 => 3,
            12..20 => 5,
            _ => 10,
        };
        banner(canvas, cut_top(&mut inside, rows), moment, latest.is_new);
    }
    draw_inside(canvas, inside, &latest);
}

/// The dice, their sums and the outcome, with no frame.
pub fn draw_inside(canvas: &mut Canvas<'_>, mut area: Rect, latest: &Latest) {
    let (hands, outcome) = (latest.hands(canvas), latest.outcome());
    if hands.is_empty() || area.height < 2 {
        return draw_outcome(canvas, area, latest, &outcome);
    }
    if area.height == 4
        && let Some(plan) = Plan::within(Rect { height: 3, ..area }, &hands, false, canvas.ascii)
    {
        draw_outcome(canvas, cut_bottom(&mut area, 1), latest, &outcome);
        return plan.draw(canvas, area, &hands);
    }
    if area.height < 5 {
        return draw_low(canvas, area, &hands, &outcome);
    }
    let room = Rect { height: area.height - 1, ..area };
    let plan = Plan::within(room, &hands, true, canvas.ascii);
    let of_dice = plan.map_or(1, Plan::height);
    let spare = area.height - of_dice;
    let told = cells(outcome.len()).min(spare.saturating_sub(1).max(1));
    let gap = u16::from(spare > told);
    // A tall pane has the arithmetic too.
    let working = rows::unfolded(&latest.block.told, usize::from(area.width.min(76)));
    let working = if usize::from(spare - told - gap) > working.len() + 2 { working } else { Vec::new() };
    let below = if working.is_empty() { 0 } else { cells(working.len()) + 1 };
    area = centred(area, area.width, of_dice + gap + told + below);
    let place = cut_top(&mut area, of_dice);
    match plan {
        Some(plan) => plan.draw(canvas, place, &hands),
        None => hands::draw_in_a_line(canvas, place, &hands),
    }
    cut_top(&mut area, gap);
    draw_outcome(canvas, cut_top(&mut area, told), latest, &outcome);
    cut_top(&mut area, 1);
    canvas.lines(
        centred(area, cells(working.iter().map(Rich::width).max().unwrap_or(0)), area.height),
        &working,
    );
}

fn beside_words(area: Rect, hands: &[Shown<'_>], ascii: bool) -> Option<Plan> {
    let words = hands.first().map_or(0, |hand| hand.caption().width()).max(22);
    Plan::within(Rect { width: area.width.saturating_sub(cells(words + 2)), ..area }, hands, false, ascii)
}

/// The dice with words beside them, or failing that as numbers over the words.
fn draw_low(canvas: &mut Canvas<'_>, mut area: Rect, hands: &[Shown<'_>], outcome: &[Rich]) {
    let caption = hands.first().map(Shown::caption).unwrap_or_default();
    let Some(plan) = beside_words(area, hands, canvas.ascii) else {
        let rows = cells(outcome.len()).min(area.height - 1);
        let told = cut_bottom(&mut area, rows);
        hands::draw_in_a_line(canvas, area, hands);
        return canvas.lines(told, outcome);
    };
    plan.draw(canvas, cut_left(&mut area, plan.width(hands)), hands);
    cut_left(&mut area, 2);
    let told = outcome.iter().flat_map(|line| wrap(line, area.width.into(), 0));
    canvas.lines(area, &[caption].into_iter().chain(told).collect_vec());
}

/// In the middle, after the verdict if there is room for that.
fn draw_outcome(canvas: &mut Canvas<'_>, area: Rect, latest: &Latest, outcome: &[Rich]) {
    let mut verdict = latest.block.verdict.as_ref().filter(|_| latest.moment().is_none());
    for (row, line) in area.rows().zip(outcome) {
        let chip = verdict.take().map(|(word, tone)| (format!(" {} ", word.to_uppercase()), *tone));
        let is_said = |word: &str| line.to_string().ends_with(&format!(": {}", word.trim().to_lowercase()));
        let chip =
            chip.filter(|(word, _)| word.len() + 1 + line.width() <= row.width.into() && !is_said(word));
        let of_chip = chip.as_ref().map_or(0, |(word, _)| cells(word.len()) + 1);
        let mut row = centred(row, of_chip.saturating_add(cells(line.width())), 1);
        if let Some((word, tone)) = chip {
            canvas.glyphs(cut_left(&mut row, of_chip), &word, canvas.theme.style(tone).bold().reversed());
        }
        canvas.line(row, line);
    }
}

pub fn draw_in_a_line(canvas: &mut Canvas<'_>, area: Rect, latest: &Latest) {
    let hands = latest.hands(canvas);
    hands::draw_in_a_line(canvas, area, &hands);
}

fn draw_waiting(canvas: &mut Canvas<'_>, mut area: Rect) {
    let look = Look::Solid(canvas.theme.border(false));
    let all = [(6, 5), (6, 3)].map(|(sides, face)| Die { sides, face, look });
    let words = wrap(&Rich::new().faint("The next roll shows here."), 14, 0);
    let room = Rect { width: area.width.saturating_sub(17), ..area };
    let size = dice::size_for(&all, room).min(Size::Medium);
    let width = dice::row_width(&all, size);
    area = centred(area, width + 17, size.height().max(2));
    dice::draw_row(canvas, cut_left(&mut area, width + 3), &all, size);
    canvas.lines(centred(area, area.width, 2), &words);
}
