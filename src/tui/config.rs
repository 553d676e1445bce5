//! The user's own theme and keys, from a partial `config.ron`.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use serde::Deserialize;
use strum::VariantArray;

use super::play::{EDITOR, OWN_KEYS, OwnKey};
use super::theme::Theme;
use crate::campaign::{self, Header};
use crate::dice::Seed;
use crate::engine::text::find;
use crate::engine::{Name, asset};
use crate::games::GameId;
use crate::save;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub theme: Theme,
    /// Draw frames, bars and dice with ASCII alone.
    pub ascii: bool,
    pub mouse: bool,
    /// By the name of a command, or of one of the screen's own keys.
    keys: BTreeMap<String, char>,
    /// Why the file was not obeyed.
    #[serde(skip)]
    pub fault: Option<String>,
}

impl Default for Config {
    fn default() -> Self {
        Self { theme: Theme::Ember, ascii: false, mouse: true, keys: BTreeMap::new(), fault: None }
    }
}

impl Config {
    /// From the usual place, with `NO_COLOR` obeyed.
    pub fn usual() -> Self {
        let config = Self::load(&save::config_path());
        let no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Self { theme: if no_colour { Theme::NoColour } else { config.theme }, ..config }
    }

    /// A faulty file gives the defaults, and a fault to show.
    pub fn load(path: &Path) -> Self {
        if !path.exists() {
            return Self::default();
        }
        let text = save::read_text(path).map_err(|fault| fault.to_string());
        let read =
            text.and_then(|text| Self::read(&text).map_err(|fault| format!("{}: {fault}", path.display())));
        read.unwrap_or_else(|fault| Self {
            fault: Some(format!("{fault} The defaults are in use.")),
            ..Self::default()
        })
    }

    fn read(text: &str) -> Result<Self, String> {
        let config: Self = (asset::read(text))
            .map_err(|fault| format!("line {}: {}.", fault.span.end.line, asset::fault_in(text, &fault)))?;
        let header = |game: &GameId| Header { game: *game, title: Name::ours(game), seed: Seed(0) };
        let commands = GameId::VARIANTS
            .iter()
            .flat_map(|game| campaign::begin(header(game)).usages())
            .map(|usage| usage.name);
        let names = commands.chain(OWN_KEYS.iter().map(|own| own.name)).unique().collect_vec();
        let mut keys = BTreeMap::new();
        for (typed, key) in config.keys {
            let name = find(&typed, "command", names.iter().map(|name| (name, name)))
                .map_err(|stop| stop.to_string())?;
            if key.is_ascii_digit() || key.is_control() || " @jk".contains(key) {
                return Err(format!(
                    "{key:?} cannot be given to {name}: digits, Space, @, j and k are fixed."
                ));
            }
            keys.insert((*name).to_owned(), key);
        }
        // A command that loses its key is still in the menu, but these are not.
        let lost = |own: &&OwnKey| {
            own.name != EDITOR && !keys.contains_key(own.name) && keys.values().contains(&own.key)
        };
        if let Some(OwnKey { key, name, .. }) = OWN_KEYS.iter().find(lost) {
            return Err(format!("{key:?} is the only way to \"{name}\", so give that another key too."));
        }
        match keys.values().duplicates().next() {
            Some(key) => Err(format!("{key:?} is given to two commands.")),
            None => Ok(Self { keys, ..config }),
        }
    }

    /// A key that the user has given to something else is lost to its usual owner.
    pub fn key_for(&self, name: &str, usual: Option<char>) -> Option<char> {
        self.keys.get(name).copied().or(usual.filter(|usual| !self.keys.values().contains(usual)))
    }
}

#[cfg(test)]
mod tests {
    use super::Config;

    #[test]
    fn a_fault_is_told_in_plain_words_with_its_line() {
        for (text, why) in [
            ("", "line 1: it is empty."),
            ("(\nmose: true)", "line 2: `mose` is not known here. The nearest word is `mouse`."),
            ("(\nascii: 1)", "line 2: `true` or `false` belongs here."),
            ("(keys: {\"undo\": \"u\"})", "line 1: one letter belongs here, in single quotes."),
            (
                "(mouse: true",
                "line 1: it stops short: its end is cut off, or a bracket or a quote is never closed.",
            ),
        ] {
            assert_eq!(Config::read(text).unwrap_err(), why);
        }
    }
}
