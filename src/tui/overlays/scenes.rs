//! Preparation: scenes are made from the ordinary forms, which here only write their line down.

use super::list_detail::Listing;
use super::menu::Menu;
use super::{Context, Overlay, Reply, Spaces, Submission, form};
use crate::engine::value::CommandLine;
use crate::engine::verbs::campaign::{AskForecast, Undo};
use crate::engine::verbs::scenes::{AddToScene, EditScene, RemoveScene, StartScene};
use crate::engine::{Draft, Name, Rich, Sought};
use crate::tui::input::Key;
use crate::tui::paint::Canvas;

pub fn scenes(context: &Context<'_>) -> Reply {
    at(context.campaign.common().scene_now.as_ref(), context)
}

pub(super) fn at(title: Option<&Name>, context: &Context<'_>) -> Reply {
    let prepared = &context.campaign.common().prepared;
    Reply::Open(Box::new(Scenes {
        at: prepared.index(title).unwrap_or(0),
        top: 0,
        count: prepared.scenes.len(),
    }))
}

struct Scenes {
    at: usize,
    top: usize,
    /// How many there were at the last key, so that a new scene becomes the highlighted one.
    count: usize,
}

impl Scenes {
    fn highlighted(&self, count: usize) -> usize {
        if count > self.count { count - 1 } else { self.at.min(count.saturating_sub(1)) }
    }
}

impl Overlay for Scenes {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let scenes = &context.campaign.common().prepared.scenes;
        (self.at, self.count) = (self.highlighted(scenes.len()), scenes.len());
        let edit = |given: Draft| form(&given, false, context);
        match (key.or_vim(), scenes.values().nth(self.at)) {
            (Key::Esc | Key::Char('q' | '/'), _) => return Reply::Close,
            (Key::Char('n'), _) | (Key::Enter, None) => return edit(Draft::begun::<EditScene>(|_| {})),
            (Key::Enter, Some(scene)) => {
                let start = StartScene { scene: Some(Sought::new(&scene.title)) };
                return Reply::Finish(Submission::new(Draft::of(&start)));
            }
            (Key::Char('a'), Some(scene)) => {
                return Reply::Open(Box::new(Preparing {
                    scene: scene.title.clone(),
                    inner: Box::new(Menu::default()),
                }));
            }
            (Key::Char('e'), Some(scene)) => {
                return edit(Draft::of(&EditScene {
                    scene: scene.title.clone(),
                    read: Some(scene.read.clone()),
                    notes: Some(scene.notes.clone()),
                    minutes: Some(scene.minutes),
                }));
            }
            (Key::Char('-'), Some(scene)) => {
                return Reply::run(&RemoveScene {
                    scene: Sought::new(&scene.title),
                    last: !scene.lines.is_empty(),
                });
            }
            (Key::Char('%'), Some(scene)) => {
                return Reply::run(&AskForecast {
                    scene: Some(Sought::new(&scene.title)),
                    runs: None,
                    seed: None,
                });
            }
            (Key::Char('u'), _) => return Reply::run(&Undo {}),
            (Key::PageUp, _) => self.top = self.top.saturating_sub(10),
            (Key::PageDown, _) => self.top += 10,
            (key, _) => (self.at, self.top) = (key.moved(self.at, scenes.len()).unwrap_or(self.at), 0),
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        let common = context.campaign.common();
        let scenes = &common.prepared.scenes;
        let at = self.highlighted(scenes.len());
        let note =
            |title: &Name| if common.scene_now.as_ref() == Some(title) { "now" } else { "" }.to_owned();
        let items = scenes.values().map(|scene| (&scene.title, note(&scene.title))).collect();
        let empty = "Make encounters and Problems ahead of time here; the live game is left alone. Press n for a new scene.";
        let mut text = scenes.values().nth(at).map(|scene| scene.outline()).unwrap_or_default();
        if scenes.values().nth(at).is_some_and(|scene| scene.lines.is_empty()) {
            text.push(Rich::new().warn("Press a to add foes, a Problem or any other command."));
        }
        Listing { title: "Scenes", items, at, empty }.draw(canvas, spaces.body, text, self.top);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![
            ("⏎", "start it"),
            ("n", "new"),
            ("a", "add"),
            ("e", "text, time"),
            ("%", "forecast"),
            ("-", "remove"),
            ("Esc", "back"),
        ]
    }

    fn outlasts_a_command(&self) -> bool {
        true
    }
}

/// The menu, and then a form, whose line goes into a scene instead of being run.
struct Preparing {
    scene: Name,
    inner: Box<dyn Overlay>,
}

impl Overlay for Preparing {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let context = &context.for_preparing();
        let reply = match self.inner.press(key, context) {
            Reply::Begin(usage) => form(&Draft::blank(usage.name), false, context),
            reply => reply,
        };
        match reply {
            Reply::Run(submission) => {
                let line = CommandLine::new(submission.input.line(context.campaign));
                Reply::run(&AddToScene { scene: self.scene.clone(), line })
            }
            Reply::Open(inner) => {
                self.inner = inner;
                Reply::Stay
            }
            reply => reply,
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        self.inner.draw(canvas, spaces, &context.for_preparing());
        canvas.line(
            spaces.line,
            &Rich::new().accent(format!(" Preparing {}: nothing is run yet.", self.scene)),
        );
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        self.inner.keys()
    }
}
