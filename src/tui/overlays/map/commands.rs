//! The commands for whole maps, each on a key.

use crate::engine::map::verbs::NewMap;
use crate::engine::{Done, Draft, Rich, Stop, Tone};
use crate::tui::input::Key;
use crate::tui::overlays::{self, Context, Overlay, Reply, Spaces, Submission};
use crate::tui::paint::{Canvas, cells, centred, pointer};

/// It fills the map pane of the smallest terminal.
const BLANK: (i32, i32) = (22, 13);

/// A key, a command and what it is for. With no command, it is a blank map with nothing asked.
const COMMANDS: [(char, Option<&str>, &str); 15] = [
    ('b', None, "A blank map, 22 by 13"),
    ('n', Some("map new"), "A new map of any size"),
    ('g', Some("map generate"), "Generate a ruin, a cave or a wilderness"),
    ('i', Some("import"), "Import a Universal VTT or Watabou file"),
    ('s', Some("map switch"), "Switch to another map"),
    ('r', Some("map rename"), "Rename this map"),
    ('z', Some("map resize"), "Resize it"),
    ('l', Some("map light"), "Make it bright, dim or dark"),
    ('t', Some("torch"), "Give someone a light to carry"),
    ('f', Some("fog off"), "Fog off: the players see all of it"),
    ('F', Some("fog on"), "Fog on"),
    ('p', Some("map start"), "Put everyone at its starting places"),
    ('P', Some("map mark"), "Keep these as its starting places"),
    ('o', Some("map none"), "Play on with no map"),
    ('x', Some("map remove"), "Remove a map"),
];

#[derive(Default)]
pub struct MapCommands {
    at: usize,
}

fn is_open(verb: Option<&'static str>, context: &Context<'_>) -> Done {
    let usage = verb.and_then(|verb| context.campaign.usage(&Draft::blank(verb)));
    match usage.map(|usage| context.campaign.is_open(usage)) {
        Some(Err(Stop::Rule(_))) | None => Ok(()),
        Some(open) => open,
    }
}

fn begin(verb: Option<&'static str>, context: &Context<'_>) -> Reply {
    let blank = NewMap { width: BLANK.0.into(), height: BLANK.1.into(), title: None };
    match (is_open(verb, context), verb) {
        (Err(why), _) => Reply::Say(why.to_string()),
        (Ok(()), Some(verb)) => overlays::form(&Draft::blank(verb), false, context).instead(),
        (Ok(()), None) => Reply::Run(Submission::new(Draft::of(&blank))),
    }
}

impl Overlay for MapCommands {
    fn press(&mut self, key: &Key, context: &Context<'_>) -> Reply {
        let keyed = COMMANDS.iter().find(|(letter, ..)| *key == Key::Char(*letter));
        match (key, keyed) {
            (Key::Esc, _) => return Reply::Close,
            (Key::Enter, _) => return begin(COMMANDS[self.at].1, context),
            (_, Some((_, verb, _))) => return begin(*verb, context),
            _ => self.at = key.or_vim().moved(self.at, COMMANDS.len()).unwrap_or(self.at),
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, spaces: &Spaces<'_>, context: &Context<'_>) {
        let inside = canvas.popup(centred(spaces.body, 48, cells(COMMANDS.len()) + 2), "Maps", &Rich::new());
        let lines = COMMANDS.iter().enumerate().map(|(at, (key, verb, label))| {
            let tone = if is_open(*verb, context).is_ok() { Tone::Plain } else { Tone::Faint };
            pointer(at == self.at).accent(key).plain("  ").toned(tone, label)
        });
        canvas.lines(inside, &lines.collect::<Vec<_>>());
        canvas.targets.add_lines(inside, 0..COMMANDS.len(), self.at);
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![("⏎", "do it"), ("↑↓", "choose"), ("letter", "at once"), ("Esc", "close")]
    }
}

#[cfg(test)]
mod tests {
    use super::COMMANDS;
    use crate::campaign::{begin, testing::header};
    use crate::engine::Draft;
    use crate::games::GameId;

    #[test]
    fn every_key_has_a_command() {
        let campaign = begin(header(GameId::Orcs, 1));
        for verb in COMMANDS.iter().filter_map(|(_, verb, _)| *verb) {
            assert!(campaign.usage(&Draft::blank(verb)).is_some(), "{verb}");
        }
    }
}
