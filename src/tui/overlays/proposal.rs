//! The turn that Firebox would play, to take, change or leave.

use super::{Context, Overlay, Reply, Spaces, Submission};
use crate::engine::bots::Proposal;
use crate::engine::bots::verbs::{Auto, AutoFoes};
use crate::engine::{Asking, Draft, Rich, Tone};
use crate::tui::input::Key;
use crate::tui::paint::{Canvas, cells, wrap};
use crate::tui::panes::map::Highlights;

pub fn proposal(context: &Context<'_>) -> Reply {
    match context.campaign.proposal() {
        Ok(proposal) => Reply::Open(Box::new(Proposing(proposal))),
        Err(why) => Reply::Say(why.to_string()),
    }
}

struct Proposing(Proposal);

impl Proposing {
    fn is_a_foes(&self) -> bool {
        self.0.who.as_ref().is_some_and(|who| who.npc)
    }

    fn lines(&self) -> Vec<Rich> {
        let Proposal { who, reason, first, commands, is_help, .. } = &self.0;
        let who = who.as_ref().map(|who| format!("{who} ")).unwrap_or_default();
        let steps = commands.chunk_by(|a, b| a == b).map(|same| {
            let times = if same.len() > 1 { format!(" ×{}", same.len()) } else { String::new() };
            // The title says whose they are.
            let line = same[0].1.split(" by=").next().unwrap_or_default();
            Rich::new().faint(format!("› {line}")).accent(times)
        });
        let help = is_help.then(|| Rich::new().warn("Taking it marks this run as assisted."));
        let first = first.iter().map(|first| Rich::new().warn(first));
        first.chain([Rich::new().strong(who).plain(reason)]).chain(steps).chain(help).collect()
    }
}

impl Overlay for Proposing {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let whole = Submission { asking: Asking::Known, ..Submission::new(Draft::of(&Auto {})) };
        match (key, self.0.commands.first().map(|(draft, _)| draft)) {
            (Key::Enter | Key::Char('\''), _) => Reply::Finish(whole),
            (Key::Char('@'), _) => Reply::Finish(Submission { asking: Asking::Everyone, ..whole }),
            (Key::Char('"'), _) if self.is_a_foes() => {
                Reply::Finish(Submission::new(Draft::of(&AutoFoes {})))
            }
            (Key::Char('s'), Some(first)) => Reply::Finish(Submission::new(first.clone())),
            (Key::Char('e'), Some(first)) => super::form(first, false, context).instead(),
            (Key::Esc | Key::Char('q'), _) => Reply::Close,
            _ => Reply::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, _: &Context<'_>) {
        let width = usize::from(spaces.column.width.saturating_sub(2));
        let lines: Vec<Rich> = self.lines().iter().flat_map(|line| wrap(line, width, 2)).collect();
        let inside = canvas.popup(spaces.low(cells(lines.len()) + 2), "Firebox would play", &Rich::new());
        canvas.lines(inside, &lines);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let steps =
            [("s", "first step"), ("e", "change it")].into_iter().filter(|_| !self.0.commands.is_empty());
        let foes = self.is_a_foes().then_some(("\"", "all foes"));
        [("⏎", "take it"), ("@", "real dice")]
            .into_iter()
            .chain(steps)
            .chain(foes)
            .chain([("Esc", "leave it")])
            .collect()
    }

    fn highlights(&self, context: &Context<'_>) -> Option<Highlights> {
        let Proposal { who, target, caption, trace, .. } = &self.0;
        let mut shown = Highlights::of(trace, who.as_ref().map(|who| who.id), context.map?);
        let caption = target.filter(|_| !caption.is_empty()).map(|id| (id, Tone::Good, caption.clone()));
        shown.captions.splice(..0, caption);
        Some(Highlights { target: *target, ..shown })
    }
}
