//! The palette: every command, and all that the screen can do, found by a few letters.

use std::cell::OnceCell;

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

use super::{Context, Overlay, Reply, Spaces};
use crate::engine::command::Usage;
use crate::engine::text::fold;
use crate::engine::{Done, Ordered, Rich, Stop, Tone};
use crate::tui::input::{Key, TextLine};
use crate::tui::paint::{
    Canvas, cells, centred, cut_bottom, cut_left, cut_right, cut_top, overflow, pointer, window,
};
use crate::tui::play::KeyAction;
use crate::tui::search::{begins_words, search};

/// Something that the screen does itself.
pub struct Offer {
    pub key: Option<char>,
    pub name: String,
    pub help: String,
    /// Other words that find it.
    pub also: &'static [&'static str],
    pub action: KeyAction,
}

#[derive(Clone, Copy)]
enum Item<'a> {
    /// With why it does not work now.
    Command(&'static Usage, &'a Done),
    Screen(&'a Offer),
}

impl<'a> Item<'a> {
    fn name(self) -> &'a str {
        match self {
            Self::Command(usage, _) => usage.name,
            Self::Screen(offer) => &offer.name,
        }
    }

    fn help(self) -> &'a str {
        match self {
            Self::Command(usage, _) => usage.summary,
            Self::Screen(offer) => &offer.help,
        }
    }

    fn other_names(self) -> &'static [&'static str] {
        match self {
            Self::Command(usage, _) => usage.also,
            Self::Screen(offer) => offer.also,
        }
    }

    fn works(self) -> bool {
        !matches!(self, Self::Command(_, Err(_)))
    }
}

#[derive(Default)]
pub struct Menu {
    line: TextLine,
    at: usize,
    offers: Vec<Offer>,
    /// The commands that it opens on.
    likely: Vec<&'static str>,
    /// Nothing changes while it is open, so each is asked once.
    commands: OnceCell<Vec<(&'static Usage, Done)>>,
}

impl Menu {
    pub fn with(offers: Vec<Offer>, likely: Vec<&'static str>) -> Self {
        Self { offers, likely, ..Self::default() }
    }

    /// The likely, then what works now, then the rest.
    fn all(&self, context: &Context<'_>) -> Vec<Item<'_>> {
        let commands = self.commands.get_or_init(|| {
            let is_open = |usage| if context.preparing { Ok(()) } else { context.campaign.is_open(usage) };
            let place = |usage: &Usage| self.likely.iter().position(|name| *name == usage.name);
            let all = context.campaign.usages().into_iter().map(|usage| (usage, is_open(usage)));
            all.ordered_by(|(usage, _)| (place(usage).unwrap_or(usize::MAX), usage.group)).collect()
        });
        let commands = commands.iter().map(|(usage, open)| Item::Command(usage, open));
        commands.chain(self.offers.iter().map(Item::Screen)).ordered_by(|item| !item.works()).collect()
    }

    /// Names that begin so come first, then other names for the same, then what it does, and, if
    /// those are few, names that only hold the letters. What does not work now goes after what
    /// does, unless its whole name is typed.
    fn found(&self, context: &Context<'_>) -> Vec<Item<'_>> {
        const FEW: usize = 8;
        let (all, wanted) = (self.all(context), fold(self.line.text().trim()));
        let begins_words = |text: &str| begins_words(&wanted, text);
        let by_name = search(&wanted, all.iter().copied(), |item| item.name().to_owned());
        let (close, loose): (Vec<_>, Vec<_>) =
            by_name.into_iter().partition(|item| begins_words(item.name()));
        let by_other_name =
            all.iter().filter(|item| item.other_names().iter().any(|name| begins_words(name)));
        let by_help = all.iter().filter(|item| begins_words(&format!("{} {}", item.name(), item.help())));
        let found = close.into_iter().chain(by_other_name.chain(by_help).copied());
        let mut found = found.ordered_by(|item| !item.works() && item.name() != wanted).collect_vec();
        let loose = loose.into_iter().ordered_by(|item| !item.works());
        found.extend(loose.take(FEW.saturating_sub(found.len())));
        found.into_iter().unique_by(|item| (item.name(), item.help())).collect()
    }

    fn draw_item(
        &self,
        canvas: &mut Canvas<'_>,
        mut row: Rect,
        item: Item<'_>,
        here: bool,
        context: &Context<'_>,
    ) {
        let (key, group) = match item {
            Item::Command(usage, _) => {
                (context.config.key_for(usage.name, usage.key), usage.group.to_string())
            }
            Item::Screen(offer) => (offer.key, "The screen".to_owned()),
        };
        if here {
            canvas.raise(row);
        }
        if row.width > 90 {
            canvas.line(cut_right(&mut row, 13), &Rich::new().faint(format!("{group:>12}")));
        }
        let (name, help) =
            if item.works() { (Tone::Strong, Tone::Plain) } else { (Tone::Faint, Tone::Faint) };
        let line = pointer(here).accent(key.unwrap_or(' ')).plain("  ").toned(name, item.name()).plain(" ");
        canvas.line(row, &line.pad_to(24).toned(help, item.help()));
    }
}

impl Overlay for Menu {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let found = self.found(context);
        let count = found.len();
        match (key, found.get(self.at)) {
            (Key::Esc, _) => return Reply::Close,
            (Key::Enter, Some(Item::Command(usage, Ok(()) | Err(Stop::Rule(_))))) => {
                return Reply::Begin(usage);
            }
            (Key::Enter, Some(Item::Command(_, Err(why)))) => return Reply::Say(why.to_string()),
            (Key::Enter, Some(Item::Screen(offer))) => return Reply::Perform(offer.action.clone()).instead(),
            _ => {}
        }
        self.at = if self.line.press(key) { 0 } else { key.moved(self.at, count).unwrap_or(self.at) };
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        /// The frame, the line that is typed, and the two under the list.
        const AROUND: u16 = 6;
        let (found, mut area) = (self.found(context), centred(spaces.body, 100, 28));
        area.height = area.height.min(cells(found.len()) + AROUND);
        let shown = window(found.len(), self.at, usize::from(area.height.saturating_sub(AROUND)));
        canvas.dim(spaces.body);
        let mut inside = canvas.popup(area, "Commands", &overflow(&shown, found.len()));
        let mut row = cut_top(&mut inside, 1);
        canvas.line(cut_left(&mut row, 5), &Rich::new().accent("  ›"));
        self.line.draw(canvas, row, "a few letters of an action, a name or a theme");
        canvas.rule(cut_top(&mut inside, 1), &Rich::new());
        let last = match found.get(self.at) {
            Some(Item::Command(usage, Ok(()))) => Rich::new().faint(format!(":{usage}")),
            Some(Item::Command(_, Err(why))) => Rich::new().warn(why),
            Some(Item::Screen(_)) => Rich::new(),
            None => Rich::new().warn("No command matches. Esc and then \\ searches the notes and the rules."),
        };
        canvas.line(cut_bottom(&mut inside, 1).inner(Margin::new(2, 0)), &last);
        canvas.rule(cut_bottom(&mut inside, 1), &Rich::new());
        canvas.targets.add_lines(inside, shown.clone(), self.at);
        for (row, at) in inside.rows().zip(shown) {
            self.draw_item(canvas, row, found[at], at == self.at, context);
        }
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![("⏎", "do it"), ("↑↓", "choose"), ("type", "to search"), ("Esc", "close")]
    }
}
