//! Scenes to shorten or skip, when the time plan is too long for the slot.

use itertools::Itertools;
use jiff::Timestamp;
use ratatui::layout::{Margin, Rect};

use super::timeline::{Stretch, Timeline};
use super::{Context, Overlay, Reply, Spaces, form};
use crate::engine::cuts::Cut;
use crate::engine::verbs::campaign::{Redo, Undo};
use crate::engine::verbs::timing::{OfferCuts, StartSlot};
use crate::engine::{Common, Draft, Rich, Tone};
use crate::tui::input::Key;
use crate::tui::paint::{Canvas, cells, centred, cut_bottom, cut_top, overflow, pointer, window, wrap};

pub fn cuts(context: &Context<'_>) -> Reply {
    match context.campaign.common().slot {
        Some(_) => Reply::Open(Box::new(Cutting { at: 0 })),
        None => slot_form(context),
    }
}

fn slot_form(context: &Context<'_>) -> Reply {
    form(&Draft::begun::<StartSlot>(|_| {}), false, context)
}

pub fn minutes_over(context: &Context<'_>) -> i32 {
    context.campaign.common().minutes_over(Timestamp::now())
}

/// What has been played and what is ahead, as it would be after some cuts.
pub fn timeline(common: &Common, cuts: &[Cut]) -> Timeline {
    let now = Timestamp::now();
    let gone = common.slot.as_ref().map(|slot| slot.minutes.get() - slot.minutes_left(now));
    let gone = gone.map(|minutes| Stretch { title: "Played".to_owned(), minutes, tone: Tone::Faint });
    let ahead = common.scenes_ahead(now).into_iter().map(|it| {
        let saved: i32 = cuts.iter().filter(|cut| cut.scene == it.scene.title).map(Cut::saves).sum();
        let tone = if saved > 0 || it.scene.cut_to.is_some() { Tone::Warn } else { Tone::Good };
        Stretch { title: it.scene.title.to_string(), minutes: (it.needs - saved).max(0), tone }
    });
    let limit = common.slot.as_ref().map(|slot| slot.minutes.get());
    Timeline { stretches: gone.into_iter().chain(ahead).collect(), limit, scale: 0 }
}

/// "15 minutes over", or that it fits.
pub fn fit_of(over: i32) -> Rich {
    match over {
        1.. => Rich::new().bad(format!("{over} min over")),
        0 => Rich::new().good("fits"),
        _ => Rich::new().good("fits").faint(format!(", {} min spare", -over)),
    }
}

struct Cutting {
    at: usize,
}

/// The best set of cuts, and then each by itself.
fn offers(common: &Common) -> Vec<Vec<Cut>> {
    let now = Timestamp::now();
    let best = common.best_cuts(now);
    let others = common.cuts(now).into_iter().map(|cut| vec![cut]).filter(|one| *one != best).collect_vec();
    [best].into_iter().filter(|best| !best.is_empty()).chain(others).collect()
}

impl Overlay for Cutting {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let offers = offers(context.campaign.common());
        let at = match key.or_vim() {
            Key::Esc | Key::Char('q') => return Reply::Close,
            Key::Enter if offers.is_empty() => return Reply::Close,
            Key::Enter => self.at.min(offers.len() - 1),
            Key::Char(digit @ '1'..='9') => *digit as usize - '1' as usize,
            Key::Char('u') => return Reply::run(&Undo {}),
            Key::Char('U') => return Reply::run(&Redo {}),
            Key::Char('t') => return slot_form(context),
            key => {
                self.at = key.moved(self.at, offers.len()).unwrap_or(self.at);
                return Reply::Stay;
            }
        };
        match offers.get(at).map(Vec::as_slice) {
            Some([cut]) => Reply::run(&cut.command()),
            Some(_) => Reply::run(&OfferCuts { take: true }),
            None => Reply::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        canvas.dim(spaces.body);
        let common = context.campaign.common();
        let (offers, over) = (offers(common), minutes_over(context));
        let at = self.at.min(offers.len().saturating_sub(1));
        let width = spaces.body.width.min(124);
        let room = usize::from(width) - 4;
        let rows = offers.iter().enumerate().flat_map(|(index, cuts)| {
            let saved: i32 = cuts.iter().map(Cut::saves).sum();
            let key = if index < 9 { (index + 1).to_string() } else { " ".to_owned() };
            let line = pointer(index == at).accent(key).strong(format!(" {:>4}", -saved)).faint(" min  ");
            let line = line.plain(cuts.iter().join(" · ")).good(if index == 0 { "  best" } else { "" });
            wrap(&line, room, 14).into_iter().map(move |line| (index, line))
        });
        let rows = rows.collect_vec();
        let advice = offers
            .get(at)
            .into_iter()
            .flatten()
            .unique_by(|cut| &cut.advice)
            .map(|cut| Rich::new().faint(format!("{}: ", cut.scene)).toned(Tone::Story, &cut.advice));
        let taken =
            common.prepared.scenes.values().filter_map(|scene| Some((&scene.title, scene.cut_to?.get())));
        let taken = taken
            .map(|(title, to)| if to == 0 { format!("{title} skipped") } else { format!("{title} in {to}") })
            .join(", ");
        let finale = common.prepared.scenes.values().nth(common.prepared.finale()).map(|scene| &scene.title);
        let last = match (taken.is_empty(), finale) {
            (true, Some(finale)) => Rich::new().faint(format!("The finale, {finale}, is never cut.")),
            _ => Rich::new().good("✓ ").plain(taken),
        };
        let stuck = (over > 0 && offers.is_empty())
            .then(|| Rich::new().warn("Nothing before the finale is left to cut."));
        let foot =
            advice.take(3).chain(stuck).chain([last]).flat_map(|line| wrap(&line, room, 2)).collect_vec();
        let height = if offers.is_empty() { 7 + foot.len() } else { 16 + rows.len() };
        let slot =
            common.slot.iter().map(|slot| format!("Cuts for a slot of {} minutes", slot.minutes)).join("");
        let mut inside = canvas
            .popup(centred(spaces.body, width, cells(height)), &slot, &fit_of(over))
            .inner(Margin::new(1, 0));
        let plan = timeline(common, &[]);
        let after =
            offers.get(at).map(|cuts| (cuts, Timeline { scale: plan.total(), ..timeline(common, cuts) }));
        canvas.line(cut_top(&mut inside, 1), &Rich::new().accent("The plan"));
        plan.draw(canvas, cut_top(&mut inside, 3));
        if let Some((cuts, after)) = after {
            let left = over - cuts.iter().map(Cut::saves).sum::<i32>();
            canvas.line(cut_top(&mut inside, 1), &Rich::new().accent("With this cut  ").then(fit_of(left)));
            after.draw(canvas, cut_top(&mut inside, 4));
        }
        canvas.lines(cut_bottom(&mut inside, cells(foot.len())), &foot);
        let here = rows.iter().position(|(index, _)| *index == at).unwrap_or(0);
        let shown = window(rows.len(), here, inside.height.into());
        let above = Rect { y: inside.y.saturating_sub(1), height: 1, ..inside };
        canvas.line(above.inner(Margin::new(2, 0)), &overflow(&shown, rows.len()));
        let shown = &rows[shown];
        canvas.targets.add_lines(inside, shown.iter().map(|(index, _)| *index), at);
        for (row, (index, line)) in inside.rows().zip(shown) {
            canvas.line(row, line);
            if *index == at {
                canvas.raise(row);
            }
        }
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![("⏎", "take it"), ("1-9", "that one"), ("u", "undo"), ("t", "another slot"), ("Esc", "back")]
    }

    fn outlasts_a_command(&self) -> bool {
        true
    }

    fn offers_cuts(&self) -> bool {
        true
    }

    fn moved_on(&mut self) {
        self.at = 0;
    }
}
