//! Preparation: scenes are made from the ordinary forms, which here only write their line down.

use super::list_detail::Listing;
use super::menu::Menu;
use super::{Context, Overlay, Reply, Spaces, Submission, form};
use crate::engine::command::{Usage, quoted};
use crate::engine::{Name, Rich};
use crate::tui::input::Key;
use crate::tui::paint::Canvas;

pub fn scenes(context: &Context<'_>) -> Reply {
    let common = context.campaign.common();
    let at = common.prepared.position(common.scene_now.as_ref()).unwrap_or(0);
    Reply::Open(Box::new(Scenes { at, top: 0, count: common.prepared.scenes.len() }))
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

fn named(name: &str, context: &Context<'_>) -> Option<&'static Usage> {
    context.campaign.usages().into_iter().find(|usage| usage.name == name)
}

impl Overlay for Scenes {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let scenes = &context.campaign.common().prepared.scenes;
        (self.at, self.count) = (self.highlighted(scenes.len()), scenes.len());
        let edit = |given: &[(&'static str, String)]| {
            named("scene edit", context).map_or(Reply::Stay, |usage| form(usage, given, false, context))
        };
        match (key.or_vim(), scenes.get(self.at)) {
            (Key::Esc | Key::Char('q' | '/'), _) => return Reply::Close,
            (Key::Char('n'), _) | (Key::Enter, None) => return edit(&[]),
            (Key::Enter, Some(scene)) => {
                return Reply::Finish(Submission::new(format!("scene start {}", quoted(&scene.title))));
            }
            (Key::Char('a'), Some(scene)) => {
                return Reply::Open(Box::new(Preparing {
                    scene: scene.title.clone(),
                    inner: Box::new(Menu::default()),
                }));
            }
            (Key::Char('e'), Some(scene)) => {
                let values = [
                    scene.title.to_string(),
                    scene.read.to_string(),
                    scene.notes.to_string(),
                    scene.minutes.to_string(),
                ];
                return edit(
                    &["scene", "read", "notes", "minutes"].into_iter().zip(values).collect::<Vec<_>>(),
                );
            }
            (Key::Char('-'), Some(scene)) => {
                let last = if scene.lines.is_empty() { "" } else { " last" };
                return Reply::Run(Submission::new(format!("scene remove {}{last}", quoted(&scene.title))));
            }
            (Key::Char('%'), Some(scene)) => {
                return Reply::Run(Submission::new(format!("forecast {}", quoted(&scene.title))));
            }
            (Key::Char('u'), _) => return Reply::Run(Submission::new("undo")),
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
        let items = scenes.iter().map(|scene| (&scene.title, note(&scene.title))).collect();
        let empty = "Make encounters and Problems ahead of time here; the live game is left alone. Press n for a new scene.";
        let mut text = scenes.get(at).map(|scene| scene.outline()).unwrap_or_default();
        if scenes.get(at).is_some_and(|scene| scene.lines.is_empty()) {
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
            Reply::Begin(usage) => form(usage, &[], false, context),
            reply => reply,
        };
        match reply {
            Reply::Run(submission) => {
                Reply::Run(Submission::new(format!("scene add {} {}", quoted(&self.scene), submission.line)))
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
