//! Every command, searched by name or by what it does.

use itertools::Itertools;

use super::{Context, Overlay, Reply, Spaces};
use crate::engine::command::Usage;
use crate::engine::{Done, Rich, Stop, Tone};
use crate::tui::input::{Key, TextLine};
use crate::tui::paint::{Canvas, centred, cut_bottom, cut_left, cut_top, overflow, pointer, window};
use crate::tui::search::search;

pub fn menu(_: &Context<'_>) -> Reply {
    Reply::Open(Box::new(Menu::default()))
}

#[derive(Default)]
pub struct Menu {
    line: TextLine,
    at: usize,
}

impl Menu {
    fn is_open(usage: &Usage, context: &Context<'_>) -> Done {
        if context.preparing { Ok(()) } else { context.campaign.is_open(usage) }
    }

    /// Names that match come before summaries that do; with nothing typed, what works now comes first.
    fn found(&self, context: &Context<'_>) -> Vec<&'static Usage> {
        let usages = context.campaign.usages().into_iter();
        let all = usages
            .sorted_by_cached_key(|usage| (Self::is_open(usage, context).is_err(), usage.group))
            .collect_vec();
        let wanted = self.line.text().trim().to_lowercase();
        let by_summary = all.iter().copied().filter(|usage| usage.summary.to_lowercase().contains(&wanted));
        let by_name = search(&wanted, all.iter().copied(), |usage| usage.name.to_owned());
        by_name.into_iter().chain(by_summary).unique_by(|usage| usage.name).collect()
    }
}

impl Overlay for Menu {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let found = self.found(context);
        match (key, found.get(self.at)) {
            (Key::Esc, _) => return Reply::Close,
            (Key::Enter, Some(usage)) => {
                return match Self::is_open(usage, context) {
                    Ok(()) | Err(Stop::Rule(_)) => Reply::Begin(usage),
                    Err(why) => Reply::Say(why.to_string()),
                };
            }
            _ if self.line.press(key) => self.at = 0,
            _ => self.at = key.moved(self.at, found.len()).unwrap_or(self.at),
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        let (found, area) = (self.found(context), centred(spaces.body, 90, 34));
        let shown = window(found.len(), self.at, usize::from(area.height.saturating_sub(4)));
        let mut inside = canvas.popup(area, "Commands", &overflow(&shown, found.len()));
        let mut row = cut_top(&mut inside, 1);
        cut_left(&mut row, 2);
        self.line.draw(canvas, row, "type to search");
        let last = found.get(self.at).map(|usage| match Self::is_open(usage, context) {
            Ok(()) => Rich::new().faint(format!(" :{usage}")),
            Err(why) => Rich::new().warn(format!(" {why}")),
        });
        canvas.line(
            cut_bottom(&mut inside, 1),
            &last.unwrap_or_else(|| Rich::new().warn(" No command matches")),
        );
        let line = |at: usize| {
            let usage = found[at];
            let (name, summary) = match Self::is_open(usage, context) {
                Ok(()) => (Tone::Strong, Tone::Plain),
                Err(_) => (Tone::Faint, Tone::Faint),
            };
            let keyed = pointer(at == self.at)
                .accent(context.config.key_for(usage.name, usage.key).unwrap_or(' '))
                .plain(" ");
            keyed.toned(name, usage.name).pad_to(23).toned(summary, usage.summary)
        };
        canvas.targets.add_lines(inside, shown.clone(), self.at);
        canvas.lines(inside, &shown.map(line).collect_vec());
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![("⏎", "do it"), ("↑↓", "choose"), ("type", "to search"), ("Esc", "close")]
    }
}
