//! The whole log, entry by entry, from which an old mistake can be reversed.

use itertools::Itertools;
use tui_input::InputRequest;

use super::{Context, Overlay, Reply, Spaces};
use crate::engine::verbs::campaign::{EntryNumber, Reverse};
use crate::engine::{Rich, Tone};
use crate::tui::input::Key;
use crate::tui::paint::{Canvas, pointer};
use crate::tui::panes::log;

pub fn entries(context: &Context<'_>) -> Reply {
    match context.campaign.standing() {
        0 => Reply::Say("The log is empty.".to_owned()),
        latest => at(latest),
    }
}

pub(super) fn at(number: usize) -> Reply {
    Reply::Open(Box::new(EntryBrowser { number }))
}

struct EntryBrowser {
    number: usize,
}

impl Overlay for EntryBrowser {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        match key.or_vim() {
            Key::Esc | Key::Char('q' | 'L') => return Reply::Close,
            Key::Char('r') => return Reply::run(&Reverse { entry: EntryNumber(self.number) }),
            Key::Edit(InputRequest::GoToStart) => self.number = 1,
            Key::Edit(InputRequest::GoToEnd) => self.number = context.campaign.standing(),
            key => {
                let moved = key.moved(self.number - 1, context.campaign.standing());
                self.number = moved.map_or(self.number, |index| index + 1);
            }
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        let latest = context.campaign.standing();
        let inside =
            canvas.popup(spaces.body, "The log", &Rich::new().faint(format!("{} of {latest}", self.number)));
        let room = usize::from(inside.height);
        let lines = |number: usize| {
            let Some(entry) = context.campaign.entry(number) else { return Vec::new() };
            let tone = if number == self.number { Tone::Chosen } else { Tone::Faint };
            let said = pointer(number == self.number).faint(format!("{number:>4} ")).toned(tone, entry.said);
            let told = log::lines_of(&entry, usize::from(inside.width) - 9).into_iter();
            [said].into_iter().chain(told.map(|line| Rich::new().pad_to(9).then(line))).collect_vec()
        };
        let below = (self.number..=latest).flat_map(lines).take(room).collect_vec();
        let above = (1..self.number).rev().flat_map(|number| lines(number).into_iter().rev());
        let above = above.take((room / 2).max(room - below.len())).collect_vec();
        canvas.lines(inside, above.iter().rev().chain(&below));
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![("↑↓", "choose"), ("r", "reverse this entry, keeping what came since"), ("Esc", "close")]
    }
}
