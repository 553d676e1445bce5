//! The workbench for scenes: their order, their commands, how hard they are and how long they take.

mod difficulty;
mod preparing;
mod trials;
mod view;

use std::cell::RefCell;
use std::time::Duration;

use tui_input::InputRequest;

use super::{Context, Overlay, Reply, Spaces, Submission, cuts, form};
use crate::engine::command::Given;
use crate::engine::prepared::{Minutes, Scene};
use crate::engine::value::CommandLine;
use crate::engine::verbs::campaign::{AskForecast, Redo, Undo};
use crate::engine::verbs::scenes::{
    ChangeLine, CutScene, EditScene, MoveScene, Place, RemoveScene, StartScene,
};
use crate::engine::{Draft, Name, Sought};
use crate::tui::input::Key;
use crate::tui::paint::Canvas;
use preparing::Purpose;
use trials::Trials;

pub fn scenes(context: &Context<'_>) -> Reply {
    at(context.campaign.common().scene_now.as_ref(), context)
}

pub(super) fn at(title: Option<&Name>, context: &Context<'_>) -> Reply {
    let prepared = &context.campaign.common().prepared;
    Reply::Open(Box::new(Scenes {
        at: prepared.index(title).unwrap_or(0),
        line: None,
        top: 0,
        count: prepared.scenes.len(),
        opposition: context.campaign.opposition().1,
        trials: RefCell::default(),
    }))
}

struct Scenes {
    at: usize,
    /// The highlighted command, while the keys work on the scene's commands.
    line: Option<usize>,
    top: usize,
    /// How many there were at the last key, so that a new scene becomes the highlighted one.
    count: usize,
    opposition: &'static str,
    trials: RefCell<Trials>,
}

fn place(index: usize) -> Place {
    i32::try_from(index + 1).unwrap_or(i32::MAX).into()
}

/// The place before or after, for `<` or `>`.
fn neighbour(key: char, at: usize, count: usize) -> Option<usize> {
    if key == '<' { at.checked_sub(1) } else { Some(at + 1).filter(|next| *next < count) }
}

/// The line with a `count` that is so many more. Nothing, if it has none or would come to none.
fn recounted(line: &str, more: i32, context: &Context<'_>) -> Option<String> {
    let mut draft = context.campaign.parse(line).ok()?;
    let slot = context.campaign.usage(&draft)?.slots.iter().position(|slot| slot.key == "count")?;
    let count = draft.all(slot).next().map_or(Some(1), |given| given.as_str().parse::<i32>().ok())?;
    match count.checked_add(more).filter(|count| *count > 0)? {
        1 => draft.clear(slot),
        count => draft = draft.with(slot, Given::Word(count.to_string())),
    }
    Some(context.campaign.line(&draft))
}

impl Scenes {
    fn highlighted(&self, count: usize) -> usize {
        if count > self.count { count - 1 } else { self.at.min(count.saturating_sub(1)) }
    }

    fn line_in(&self, scene: &Scene) -> Option<usize> {
        Some(self.line?.min(scene.lines.len().checked_sub(1)?))
    }

    /// Nothing, for a key that means the same as on the scene itself.
    fn press_on_a_line(
        &mut self,
        key: &Key,
        whole: &Scene,
        at: usize,
        context: &Context<'_>,
    ) -> Option<Reply> {
        let (scene, line) = (Sought::new(&whole.title), whole.lines.values().nth(at)?.as_str());
        let remove = Reply::run(&RemoveScene { scene: scene.clone(), last: false, line: Some(place(at)) });
        let change = |line| {
            Reply::run(&ChangeLine { scene: scene.clone(), number: place(at), line: CommandLine::new(line) })
        };
        match key {
            Key::Esc | Key::Left | Key::Tab | Key::BackTab => self.line = None,
            Key::Enter | Key::Char('e') => {
                return Some(match context.campaign.parse(line) {
                    Ok(draft) => {
                        preparing::by_form(&whole.title, Purpose::Change(place(at)), &draft, context)
                    }
                    Err(why) => Reply::Say(why.to_string()),
                });
            }
            Key::Char('x') | Key::Edit(InputRequest::DeleteNextChar | InputRequest::DeletePrevChar) => {
                return Some(remove);
            }
            Key::Char('-') => return Some(recounted(line, -1, context).map_or(remove, change)),
            Key::Char('+' | '=') => {
                let none = || Reply::Say("This command has no count to raise.".to_owned());
                return Some(recounted(line, 1, context).map_or_else(none, change));
            }
            Key::Char(way @ ('<' | '>')) => {
                let Some(to) = neighbour(*way, at, whole.lines.len()) else { return Some(Reply::Stay) };
                self.line = Some(to);
                return Some(Reply::run(&MoveScene { scene, place: place(to), line: Some(place(at)) }));
            }
            Key::Up | Key::Down | Key::Wheel { .. } => self.line = key.moved(at, whole.lines.len()),
            _ => return None,
        }
        Some(Reply::Stay)
    }

    fn press_on_a_scene(&mut self, key: &Key, whole: &Scene, context: &Context<'_>) -> Option<Reply> {
        let (title, scene) = (&whole.title, Sought::new(&whole.title));
        Some(match key {
            Key::Enter => Reply::Finish(Submission::new(Draft::of(&StartScene { scene: Some(scene) }))),
            Key::Char('a') => preparing::by_menu(title),
            Key::Char('e') => {
                let (read, notes) = (Some(whole.read.clone()), Some(whole.notes.clone()));
                let edit = EditScene { scene: title.clone(), read, notes, minutes: Some(whole.minutes) };
                form(&Draft::of(&edit), false, context)
            }
            Key::Char('-') => Reply::run(&RemoveScene { scene, last: !whole.lines.is_empty(), line: None }),
            Key::Char('x') => Reply::run(&RemoveScene { scene, last: false, line: None }),
            Key::Char('%') => Reply::run(&AskForecast { scene: Some(scene), runs: None, seed: None }),
            Key::Char('s') => {
                let minutes = if whole.cut_to.is_some() { Minutes::MAX } else { Minutes::MIN };
                Reply::run(&CutScene { scene, minutes })
            }
            Key::Char(way @ ('[' | ']')) => {
                let minutes = Some((whole.minutes.get() + if *way == '[' { -5 } else { 5 }).into());
                Reply::run(&EditScene { scene: title.clone(), read: None, notes: None, minutes })
            }
            Key::Char(way @ ('<' | '>')) => {
                self.at = neighbour(*way, self.at, self.count)?;
                Reply::run(&MoveScene { scene, place: place(self.at), line: None })
            }
            Key::Right | Key::Tab if whole.lines.is_empty() => {
                Reply::Say("It has no commands yet. f or a adds one.".to_owned())
            }
            Key::Right | Key::Tab => {
                self.line = Some(0);
                Reply::Stay
            }
            _ => return None,
        })
    }
}

/// Foes go after those that the scene has, and so ahead of whatever sets them down or starts the fight.
fn add_opposition(scene: Option<&Scene>, context: &Context<'_>) -> Reply {
    let verb = context.campaign.opposition().0;
    let lines = scene.into_iter().flat_map(|scene| scene.lines.values());
    let alike = lines
        .enumerate()
        .filter(|(_, line)| context.campaign.parse(line.as_str()).is_ok_and(|it| it.verb == verb));
    let title = scene.map_or_else(|| Name::ours("Scene 1"), |scene| scene.title.clone());
    preparing::by_form(
        &title,
        Purpose::Add(alike.last().map(|(at, _)| place(at + 1))),
        &Draft::blank(verb),
        context,
    )
}

impl Overlay for Scenes {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let (scenes, key) = (&context.campaign.common().prepared.scenes, key.or_vim());
        (self.at, self.count) = (self.highlighted(scenes.len()), scenes.len());
        let scene = scenes.values().nth(self.at);
        self.line = scene.and_then(|scene| self.line_in(scene));
        let own = scene.and_then(|scene| {
            let on_a_line = self.line.and_then(|line| self.press_on_a_line(key, scene, line, context));
            on_a_line.or_else(|| self.press_on_a_scene(key, scene, context))
        });
        if let Some(reply) = own {
            return reply;
        }
        match key {
            Key::Esc | Key::Char('q' | '/') => return Reply::Close,
            Key::Char('n') | Key::Enter => {
                self.line = None;
                return form(&Draft::begun::<EditScene>(|_| {}), false, context);
            }
            Key::Char('f' | 'F') => return add_opposition(scene, context),
            Key::Char('c') => return cuts(context),
            // These may change the party too, against which the scenes were tried.
            Key::Char(step @ ('u' | 'U')) => {
                self.trials.take();
                return if *step == 'u' { Reply::run(&Undo {}) } else { Reply::run(&Redo {}) };
            }
            Key::Row(line) if self.line == Some(*line) => return self.press(&Key::Enter, context),
            Key::Row(line) => self.line = Some(*line),
            Key::PageUp => self.top = self.top.saturating_sub(10),
            Key::PageDown => self.top += 10,
            key => {
                if let Some(at) = key.moved(self.at, scenes.len()) {
                    (self.at, self.top) = (at, 0);
                }
            }
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        let scenes = &context.campaign.common().prepared.scenes;
        let at = self.highlighted(scenes.len());
        let mut trials = self.trials.borrow_mut();
        trials.keep_up(at, context.campaign);
        let line = scenes.values().nth(at).and_then(|scene| self.line_in(scene));
        let (common, opposition) = (context.campaign.common(), self.opposition);
        view::Bench { common, at, line, top: self.top, opposition, trials: &trials }
            .draw(canvas, spaces.body);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let own = match self.line {
            Some(_) => vec![
                ("⏎", "edit"),
                ("+ -", "more, fewer"),
                ("x", "remove"),
                ("< >", "move"),
                ("Esc", "scenes"),
            ],
            None => vec![
                ("⏎", "start it"),
                ("n", "new"),
                ("e", "text, time"),
                ("< >", "move"),
                ("x", "remove"),
                ("s", "skip"),
                ("c", "cuts"),
                ("Esc", "back"),
                ("[ ]", "minutes"),
                ("%", "full forecast"),
            ],
        };
        own.into_iter().chain([("u", "undo")]).collect()
    }

    fn next_tick(&self) -> Option<Duration> {
        self.trials.borrow().next_tick()
    }

    fn outlasts_a_command(&self) -> bool {
        true
    }

    fn stays_in_view(&self) -> bool {
        true
    }
}
