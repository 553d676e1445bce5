//! The ordinary menu and forms, which here only write their line into a scene.

use crate::engine::value::CommandLine;
use crate::engine::verbs::scenes::{AddToScene, ChangeLine, Place};
use crate::engine::{Draft, Name, Rich, Sought};
use crate::tui::input::Key;
use crate::tui::overlays::menu::Menu;
use crate::tui::overlays::{Context, Overlay, Reply, Spaces, form};
use crate::tui::paint::Canvas;

#[derive(Clone, Copy)]
pub enum Purpose {
    /// At a place, or else last.
    Add(Option<Place>),
    Change(Place),
}

struct Preparing {
    scene: Name,
    purpose: Purpose,
    inner: Box<dyn Overlay>,
}

pub fn by_menu(scene: &Name) -> Reply {
    Reply::Open(Box::new(Preparing {
        scene: scene.clone(),
        purpose: Purpose::Add(None),
        inner: Box::new(Menu::default()),
    }))
}

pub fn by_form(scene: &Name, purpose: Purpose, given: &Draft, context: &Context<'_>) -> Reply {
    match form(given, false, &context.for_preparing()) {
        Reply::Open(inner) => Reply::Open(Box::new(Preparing { scene: scene.clone(), purpose, inner })),
        _ => Reply::Say("This command has nothing to change. x removes it.".to_owned()),
    }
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
                match self.purpose {
                    Purpose::Add(at) => Reply::run(&AddToScene { scene: self.scene.clone(), line, at }),
                    Purpose::Change(number) => {
                        Reply::run(&ChangeLine { scene: Sought::new(&self.scene), number, line })
                    }
                }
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
