//! After a fight: how it went, and the game's next steps, each on one key.

mod chart;
mod report;
mod steps;

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;
use ratatui::layout::Margin;

use super::{Context, Overlay, Reply, Spaces, Submission, cuts, form};
use crate::campaign::wrap_up::{Task, WrapUp};
use crate::engine::command::Named;
use crate::engine::fight::EndFight;
use crate::engine::verbs::campaign::{Redo, Undo};
use crate::engine::verbs::scenes::StartScene;
use crate::engine::wrap_up::Part;
use crate::engine::{Action, Done, Draft, Id, Rich};
use crate::tui::input::Key;
use crate::tui::paint::{Canvas, cells, cut_left, cut_top};
use crate::tui::play::{KeyAction, Own};

/// Of the latest fight, if it ended after the entry numbered `since`.
pub fn wrap_up(since: usize, context: &Context<'_>) -> Done<Reply> {
    let counted = context.campaign.wrap_up(since, context.selected)?;
    // Where a blow ends the fight, this screen covers the log that tells of it.
    let last = context.campaign.entry(counted.last).filter(|entry| entry.said != EndFight::NAME);
    Ok(Reply::Open(Box::new(WrappingUp {
        last_words: last.iter().flat_map(|entry| entry.events).map(ToString::to_string).collect(),
        since: counted.last - 1,
        finder: counted.finder.as_ref().map(|who| who.id),
        counted: RefCell::new(Some(Rc::new(counted))),
        chosen: None,
        taken: None,
    })))
}

struct WrappingUp {
    since: usize,
    finder: Option<Id>,
    /// Counted again after each command.
    counted: RefCell<Option<Rc<WrapUp>>>,
    /// The key of the step that the arrows have gone to. Otherwise the next to do is highlighted.
    chosen: Option<char>,
    /// The key of the latest step that was taken.
    taken: Option<char>,
    last_words: Vec<String>,
}

impl WrappingUp {
    fn counted(&self, context: &Context<'_>) -> Option<Rc<WrapUp>> {
        let mut counted = self.counted.borrow_mut();
        if counted.is_none() {
            *counted = context.campaign.wrap_up(self.since, self.finder).ok().map(Rc::new);
        }
        counted.clone()
    }

    /// What needs a figure or a name from the GM is never pressed on them.
    fn highlighted(&self, tasks: &[Task]) -> usize {
        let place = |key: Option<char>| tasks.iter().position(|task| Some(task.step.key) == key);
        let is_due = |task: &Task| {
            matches!(task.action, Some(Ok(Action::Run(_))))
                && (task.outcome.is_empty() || task.step.part == Part::Aid)
        };
        let next = tasks.iter().skip(place(self.taken).unwrap_or(0)).find(|task| is_due(task));
        place(self.chosen).or(place(next.map(|task| task.step.key))).or(place(self.taken)).unwrap_or(0)
    }

    fn take(&mut self, task: &Task, by_its_form: bool, context: &Context<'_>) -> Reply {
        let open = |draft: &Draft| form(draft, false, context);
        let reply = match (&task.action, task.step.ways.first()) {
            (Some(Ok(Action::Run(draft))), _) if draft.is::<StartScene>() => {
                Reply::Finish(Submission::new(draft.clone()))
            }
            (Some(Ok(Action::Run(draft))), _) if !by_its_form => Reply::Run(Submission::new(draft.clone())),
            (Some(Ok(Action::Run(draft) | Action::Form(draft))), _) => open(draft),
            (Some(Err(_)), Some(draft)) if by_its_form => open(draft),
            (Some(Err(why)), _) => return Reply::Say(format!("{why} Tab opens its form.")),
            (None, _) if task.outcome.is_empty() => {
                return Reply::Say("There is nothing left of that.".to_owned());
            }
            (None, _) => return Reply::Say("That is done. u takes back the latest step.".to_owned()),
        };
        (self.taken, self.chosen) = (Some(task.step.key), None);
        reply
    }

    fn pass_the_loot(&mut self, counted: &WrapUp, key: &Key) {
        let able = counted.fighters.iter().filter(|one| !one.who.npc && one.health.gauge.now > 0);
        let able = able.map(|one| one.who.id).collect_vec();
        let at = able.iter().position(|id| Some(*id) == self.finder).unwrap_or(0);
        let step = if *key == Key::Left { Key::Up } else { Key::Down };
        self.finder = step.moved(at, able.len()).and_then(|at| able.get(at).copied());
        self.counted.take();
    }
}

impl Overlay for WrappingUp {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let Some(counted) = self.counted(context) else { return Reply::Close };
        let (tasks, at) = (&counted.tasks, self.highlighted(&counted.tasks));
        let keyed = tasks.iter().find(|task| *key == Key::Char(task.step.key));
        match (key.or_vim(), keyed.or(tasks.get(at))) {
            (Key::Esc | Key::Char('q'), _) => return Reply::Close,
            (Key::Char('u'), _) if context.campaign.standing() == counted.last => {
                return Reply::Close.and(Reply::run(&Undo {}));
            }
            (Key::Char('u'), _) => {
                (self.taken, self.chosen) = (None, None);
                return Reply::run(&Undo {});
            }
            (Key::Char('U'), _) => return Reply::run(&Redo {}),
            (Key::Char('/'), _) => return cuts(context),
            (Key::Char(letter), _) if context.config.key_of(Own::Overrule) == Some(*letter) => {
                return Reply::Perform(KeyAction::Overrule);
            }
            (Key::Left | Key::Right, _) => self.pass_the_loot(&counted, key),
            (Key::Tab, Some(task)) => return self.take(task, true, context),
            (_, Some(task)) if keyed.is_some() || *key == Key::Enter => {
                return self.take(task, false, context);
            }
            (key, _) => {
                let moved = key.moved(at, tasks.len()).and_then(|at| tasks.get(at));
                self.chosen = moved.map(|task| task.step.key).or(self.chosen);
            }
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        let Some(counted) = self.counted(context) else { return };
        let body = spaces.body;
        let scale = u16::from(body.width >= 110 && body.height >= 28)
            + u16::from(body.width >= 170 && body.height >= 44);
        let scene = counted.scene.iter().map(|title| Rich::new().plain(title));
        let note = Rich::joined(scene.chain([Rich::new().strong(&counted.length)]), " · ");
        let title = if scale == 0 { counted.verdict() } else { "After the fight" };
        let mut inside = canvas.popup(body, title, &note).inner(Margin::new(1 + 2 * (scale / 2), 0));
        let at = self.highlighted(&counted.tasks);
        let shown =
            self.chosen.or(self.taken).and_then(|key| counted.tasks.iter().find(|task| task.step.key == key));
        let news = shown.map_or(&self.last_words, |task| &task.outcome);
        // Where there is room, all that has come of the steps is shown.
        let latest = context.campaign.standing();
        let entries = counted.last.max(latest.saturating_sub(40)) + 1..=latest;
        let entries =
            entries.filter_map(|number| context.campaign.entry(number)).filter(|entry| !entry.reversed);
        let since = entries.flat_map(|entry| entry.events).map(ToString::to_string).collect_vec();
        let news = if scale == 0 || since.is_empty() { news } else { &since };
        let next = context.campaign.common().next_scene().filter(|_| scale == 2);
        let list = steps::List { counted: &counted, at, news, next, over: cuts::minutes_over(context) };
        if scale == 0 {
            let rows = report::brief(&counted, inside.width.into());
            canvas.lines(cut_top(&mut inside, cells(rows.len())), &rows);
            return list.draw(canvas, inside, false);
        }
        report::head(canvas, cut_top(&mut inside, 2 + 3 * scale), &counted, scale);
        let half = inside.width / 2 - 2;
        report::full(canvas, cut_left(&mut inside, half), &counted);
        cut_left(&mut inside, 3 * scale);
        list.draw(canvas, inside, true);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![
            ("⏎", "do it"),
            ("Tab", "change it first"),
            ("←→", "who takes loot"),
            ("u", "undo"),
            ("Esc", "back to the table"),
        ]
    }

    fn outlasts_a_command(&self) -> bool {
        true
    }

    fn is_a_wrap_up(&self) -> bool {
        true
    }

    fn moved_on(&mut self) {
        self.counted.take();
    }

    fn stays_in_view(&self) -> bool {
        true
    }
}
