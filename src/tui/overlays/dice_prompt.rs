//! Asking for real dice, one roll at a time.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

use super::form::outlook;
use super::{Context, Overlay, Reply, Spaces, Submission};
use crate::engine::text::{capital, counted};
use crate::engine::verbs::campaign::Replace;
use crate::engine::{Ask, Done, Draft, Rich, Sought, Tone, Typed};
use crate::tui::input::{Key, TextLine};
use crate::tui::mouse::Target;
use crate::tui::paint::{Canvas, cells, cut_bottom, cut_left, cut_top, pointer, wrap};
use crate::tui::panes::dice::{self, Die, Look, Size};
use crate::tui::panes::large;

/// More dice than this are not drawn.
const MOST_DRAWN: usize = 20;

pub struct DicePrompt {
    /// The command that waits for them. With none, they replace the latest roll.
    submission: Option<Submission>,
    ask: Ask,
    line: TextLine,
    /// A number that could be a face or a total is taken as the one that it would not usually be.
    is_the_other: bool,
}

impl DicePrompt {
    pub fn new(mut submission: Submission, ask: Ask) -> Self {
        let line = TextLine::new(std::mem::take(&mut submission.typed));
        Self { line, submission: Some(submission), ask, is_the_other: false }
    }

    pub fn replacing(ask: Ask) -> Self {
        Self { line: TextLine::default(), submission: None, ask, is_the_other: false }
    }

    fn due(&self) -> usize {
        self.ask.dice.first_dice().iter().map(|(count, _)| *count as usize).sum()
    }

    /// How what has been typed is read, and then any other way that would come to something else.
    fn readings(&self) -> Done<Vec<Vec<Typed>>> {
        let text = self.line.text();
        // A space after a number says that more faces are coming.
        let is_going_on = text.ends_with(' ') && !text.trim().contains(' ') && self.due() > 1;
        let face = Typed::read_all(text)
            .ok()
            .filter(|typed| is_going_on && matches!(typed[..], [Typed::Face(..=20)]));
        let (usual, text) = (face.map_or_else(|| self.ask.read(text), Ok)?, text.trim());
        let total = |typed: &[Typed]| self.ask.sum_of(typed).map(|sum| sum.total());
        let other = match usual[..] {
            [Typed::Face(number)] => Typed::read_all(&format!("={number}")),
            [Typed::Total(_)] => Typed::read_all(&text.chars().join(" ")),
            _ => Ok(Vec::new()),
        };
        let is_another = |other: &Vec<Typed>| total(other).zip(total(&usual)).is_some_and(|(a, b)| a != b);
        let other = other.ok().filter(|other| !other.is_empty()).filter(is_another);
        Ok([usual].into_iter().chain(other).collect())
    }

    fn typed(&self) -> Done<Vec<Typed>> {
        let readings = self.readings()?.into_iter();
        Ok(readings.take(1 + usize::from(self.is_the_other)).next_back().unwrap_or_default())
    }

    fn in_words(&self, typed: &[Typed]) -> Rich {
        let (due, what) = (self.due(), if typed.len() == 1 { "the face: " } else { "the faces: " });
        match (typed, self.ask.sum_of(typed)) {
            ([], _) if self.ask.is_their_first => {
                let who = self.ask.who.iter().join("");
                let lasts = Rich::new().accent("⏎").faint(format!(" alone lets the program roll for {who} "));
                lasts.warn("from now on").faint("; ").accent("D").faint(" changes that")
            }
            ([], _) if self.submission.is_some() => {
                Rich::new().accent("⏎").faint(" alone lets the program roll this once")
            }
            ([], _) => Rich::new().faint("All that followed from the roll changes with it"),
            ([Typed::Total(total)], Some(_)) => Rich::new().faint("the total: ").strong(total),
            (_, Some(sum)) if self.ask.total_will_do => Rich::new().faint(what).strong(sum),
            (_, Some(_)) => Rich::new().faint(what).strong(typed.iter().format(" ")),
            _ if typed.len() < due => {
                Rich::new().strong(typed.iter().format(" ")).faint(format!(" and {} more", due - typed.len()))
            }
            _ if typed.len() > due && self.submission.is_none() => {
                Rich::new().strong(typed.iter().format(" ")).faint(", the last for the rolls that follow")
            }
            _ => {
                Rich::new().strong(typed.iter().format(" ")).warn(format!(" does not fit {}", self.ask.dice))
            }
        }
    }

    fn asked(&self) -> Rich {
        let who = self.ask.who.as_ref().map_or("The GM", |who| who.as_str());
        let rolls = if self.submission.is_some() { " rolls " } else { " rolled " };
        let asked = Rich::new().strong(who).plain(rolls).accent(&self.ask.dice);
        asked.plain(format!(" for {}", self.ask.purpose))
    }

    /// Those typed so far, and the rest hollow.
    fn draw_dice(&self, canvas: &mut Canvas<'_>, mut area: Rect) {
        let typed = self.typed().unwrap_or_default();
        let mut faces =
            typed.iter().map_while(|typed| if let Typed::Face(face) = typed { Some(*face) } else { None });
        let kinds = self.ask.dice.first_dice().into_iter();
        let kinds = kinds.flat_map(|(count, die)| std::iter::repeat_n(die, count as usize));
        let all = kinds.take(MOST_DRAWN).map(|die| {
            let (most, face) = (*die.faces().end(), faces.next());
            let look = if face.is_some_and(|it| die.face_read_as(it).is_none()) {
                Look::Failure
            } else {
                Look::Kept
            };
            let shown = face.map_or(most, |face| die.face_read_as(face).unwrap_or(face));
            (Die { sides: most.unsigned_abs(), face: shown, look }, face.is_some())
        });
        let (all, are_typed): (Vec<Die>, Vec<bool>) = all.unzip();
        let size = dice::size_for(&all, area);
        let after = dice::row_width(&all, size) + 2;
        let total = self.ask.sum_of(&typed).filter(|_| self.ask.total_will_do && !typed.is_empty());
        if let Some(total) = total.filter(|_| size != Size::Line).map(|sum| format!("={}", sum.total())) {
            let mut rest = area;
            cut_left(&mut rest, after);
            let (width, _) = large::size(&total, Rect { height: rest.height.min(3), ..rest }, canvas.ascii);
            large::write(canvas, cut_left(&mut rest, width), &total, canvas.theme.style(Tone::Accent));
        }
        for (die, is_typed) in all.into_iter().zip(are_typed) {
            let place = Rect { height: size.height(), ..cut_left(&mut area, die.width(size) + 1) };
            match is_typed {
                true => dice::draw(canvas, place, die, size),
                false => {
                    draw_awaited(canvas, Rect { width: place.width.saturating_sub(1), ..place }, die, size)
                }
            }
        }
    }
}

fn draw_awaited(canvas: &mut Canvas<'_>, place: Rect, die: Die, size: Size) {
    if size == Size::Line {
        return canvas.line(place, &Rich::new().faint("(·)"));
    }
    let size = (place.width.into(), place.height.into());
    let rows = dice::outline(dice::ROUNDED, size, &format!("d{}", die.sides)).into_iter();
    canvas.lines(place, &rows.map(|row| Rich::new().faint(row)).collect_vec());
}

impl Overlay for DicePrompt {
    fn press(&mut self, key: &Key, _: &Context<'_>) -> Reply {
        match key {
            Key::Esc => return Reply::Close,
            Key::Enter => {
                return match (self.typed(), self.submission.clone()) {
                    (Ok(typed), Some(mut submission)) => {
                        submission.answers.push(typed);
                        Reply::Run(submission)
                    }
                    (Ok(typed), None) if typed.is_empty() => Reply::Say("Type the faces instead.".to_owned()),
                    (Ok(typed), None) => {
                        Reply::run(&Replace { face: typed.iter().map(Sought::new).collect() })
                    }
                    (Err(stop), _) => Reply::Say(stop.to_string()),
                };
            }
            Key::Tab | Key::BackTab | Key::Up | Key::Down => self.is_the_other = !self.is_the_other,
            Key::Row(at) => self.is_the_other = *at > 0,
            _ => self.is_the_other &= !self.line.press(key),
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        let width = usize::from(spaces.prompt(0).width.saturating_sub(4));
        let mut asked = wrap(&self.asked(), width, 0);
        if self.ask.dice.to_string().contains(['k', '>', '{']) {
            asked.extend(wrap(&Rich::new().faint(capital(self.ask.dice.in_words())), width, 0));
        }
        let replace =
            context.campaign.usage(&Draft::begun::<Replace>(|_| {})).filter(|_| self.submission.is_none());
        asked.extend(replace.and_then(|usage| outlook::assistance(usage, context)));
        let dice = match spaces.log.height.saturating_sub(cells(asked.len()) + 6) {
            _ if self.due() > MOST_DRAWN => 0,
            12.. if self.due() <= width / 14 => 5,
            _ if self.due() <= width / 9 => 3,
            _ => 1,
        };
        let title = if self.submission.is_some() { "Real dice" } else { "Correct the roll" };
        let inside = canvas.popup(spaces.prompt(cells(asked.len()) + dice + 6), title, &Rich::new());
        let mut inside = inside.inner(Margin::new(1, 0));
        canvas.lines(cut_top(&mut inside, cells(asked.len())), &asked);
        let mut under = cut_bottom(&mut inside, 4);
        self.draw_dice(canvas, inside);

        let faces =
            if self.due() == 1 { "its face".to_owned() } else { counted(self.due(), "face", "faces") };
        let wanted = format!("Type {faces}{}", if self.ask.total_will_do { ", or the total" } else { "" });
        canvas.rule(cut_top(&mut under, 1), &Rich::new().faint(wanted));
        let whole = cut_top(&mut under, 1);
        let mut row = whole;
        canvas.line(cut_left(&mut row, 2), &pointer(true));
        self.line.draw(canvas, row, "");
        canvas.raise(whole);
        match self.readings() {
            Ok(readings) if readings.len() > 1 => {
                for (at, (row, typed)) in under.rows().zip(&readings).enumerate() {
                    let line = match (at > 0) == self.is_the_other {
                        true => Rich::new().accent("● ").then(self.in_words(typed)),
                        false => Rich::new().faint(format!("○ {}  ", self.in_words(typed))).accent("Tab"),
                    };
                    canvas.line(row, &line);
                    canvas.targets.add(row, Target::Press(Key::Row(at)));
                }
            }
            Ok(readings) => {
                canvas.lines(under, &wrap(&pointer(false).then(self.in_words(&readings.concat())), width, 2))
            }
            Err(stop) => canvas.lines(under, &wrap(&pointer(false).toned(Tone::Bad, stop), width, 2)),
        }
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let is_blank = self.line.text().trim().is_empty() && self.submission.is_some();
        let other = self.readings().is_ok_and(|all| all.len() > 1).then_some(("Tab", "face or total"));
        let enter = ("⏎", if is_blank { "let the program roll" } else { "use these" });
        [enter].into_iter().chain(other).chain([("Esc", "back")]).collect()
    }
}
