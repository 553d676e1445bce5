//! The user's own theme and keys, from a partial `config.ron`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Deserialize;
use strum::VariantArray;

use super::looks::{self, Looks};
use super::play::Own;
use super::theme::Scheme;
use crate::campaign::{self, Header};
use crate::dice::Seed;
use crate::engine::text::find;
use crate::engine::{Name, asset};
use crate::games::GameId;
use crate::save;

#[derive(Clone, Debug)]
pub struct Config {
    pub theme: Scheme,
    pub ascii: bool,
    pub motion: bool,
    pub mouse: bool,
    /// By the name of a command, or of one of the screen's own keys.
    keys: BTreeMap<String, char>,
    /// Why the file was not obeyed.
    pub fault: Option<String>,
    /// The looks that it fixes, and where the others are remembered.
    written: Written,
    looks_path: Option<PathBuf>,
}

/// The file itself.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    theme: Option<Scheme>,
    ascii: Option<bool>,
    motion: Option<bool>,
    mouse: Option<bool>,
    keys: BTreeMap<String, char>,
}

impl Written {
    fn over(&self, looks: Looks) -> Looks {
        Looks {
            theme: self.theme.unwrap_or(looks.theme),
            ascii: self.ascii.unwrap_or(looks.ascii),
            motion: self.motion.unwrap_or(looks.motion),
        }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::of(Written::default(), Looks::default())
    }
}

impl Config {
    fn of(mut written: Written, remembered: Looks) -> Self {
        let (Looks { theme, ascii, motion }, keys) =
            (written.over(remembered), std::mem::take(&mut written.keys));
        let mouse = written.mouse.unwrap_or(true);
        Self { theme, ascii, motion, mouse, keys, fault: None, written, looks_path: None }
    }

    /// From the usual place, with `NO_COLOR` obeyed.
    pub fn usual() -> Self {
        let config = Self::load(&save::config_path());
        Self { theme: if is_colour_forbidden() { Scheme::NoColour } else { config.theme }, ..config }
    }

    /// A faulty file gives the defaults, and a fault to show.
    pub fn load(path: &Path) -> Self {
        let read = || {
            let text = save::read_text(path).map_err(|fault| fault.to_string())?;
            Self::read(&text).map_err(|fault| format!("{}: {fault}", path.display()))
        };
        let written = if path.exists() { read() } else { Ok(Written::default()) };
        let fault = written.as_ref().err().map(|fault| format!("{fault} The defaults are in use."));
        let looks_path = path.with_file_name(looks::FILE);
        let config = Self::of(written.unwrap_or_default(), Looks::remembered(&looks_path));
        Self { fault, looks_path: Some(looks_path), ..config }
    }

    pub fn looks(&self) -> Looks {
        Looks { theme: self.theme, ascii: self.ascii, motion: self.motion }
    }

    /// Takes them on and remembers them, or says what stands in the way of either.
    pub fn choose(&mut self, looks: Looks) -> Result<(), String> {
        if is_colour_forbidden() && looks.theme != Scheme::NoColour {
            return Err("NO_COLOR is set, which switches every colour off.".to_owned());
        }
        let (before, path) = (self.looks(), self.looks_path.as_deref());
        let mut kept = path.map(Looks::remembered).unwrap_or_default();
        (self.theme, self.ascii, self.motion) = (looks.theme, looks.ascii, looks.motion);
        // Only the change is remembered: the rest may have come from the file or from `NO_COLOR`.
        match () {
            () if looks.ascii != before.ascii => kept.ascii = looks.ascii,
            () if looks.motion != before.motion => kept.motion = looks.motion,
            () => kept.theme = looks.theme,
        }
        if self.written.over(looks) != looks {
            return Err("That lasts until you quit, since config.ron says otherwise.".to_owned());
        }
        let remembered = path.into_iter().try_for_each(|path| kept.remember(path));
        remembered.map_err(|fault| format!("That lasts until you quit, since it cannot be kept: {fault}."))
    }

    fn read(text: &str) -> Result<Written, String> {
        let config: Written = (asset::read(text))
            .map_err(|fault| format!("line {}: {}.", fault.span.end.line, asset::fault_in(text, &fault)))?;
        let header = |game: &GameId| Header { game: *game, title: Name::ours(game), seed: Seed(0) };
        // A game's commands take time to list, so no more games are asked than need be.
        let names = || {
            let commands = GameId::VARIANTS.iter().flat_map(|game| campaign::begin(header(game)).usages());
            Own::VARIANTS.iter().map(|own| own.name()).chain(commands.map(|usage| usage.name))
        };
        let mut keys = BTreeMap::new();
        for (typed, key) in config.keys {
            let nearest = || find(&typed, "command", names().unique().map(|name| (name, name)));
            let name = names().find(|name| *name == typed).map_or_else(nearest, Ok);
            let name = name.map_err(|stop| stop.to_string())?;
            if key.is_ascii_digit() || key.is_control() || " @jk".contains(key) {
                return Err(format!(
                    "{key:?} cannot be given to {name}: digits, Space, @, j and k are fixed."
                ));
            }
            keys.insert(name.to_owned(), key);
        }
        // A command that loses its key is still in the menu, but these are not.
        let lost = |own: &&Own| {
            !own.can_do_without_a_key()
                && !keys.contains_key(own.name())
                && keys.values().contains(&own.usual_key())
        };
        if let Some((key, name)) = Own::VARIANTS.iter().find(lost).map(|own| (own.usual_key(), own.name())) {
            return Err(format!("{key:?} is the only way to \"{name}\", so give that another key too."));
        }
        match keys.values().duplicates().next() {
            Some(key) => Err(format!("{key:?} is given to two commands.")),
            None => Ok(Written { keys, ..config }),
        }
    }

    pub fn has_own_keys(&self) -> bool {
        !self.keys.is_empty()
    }

    pub fn key_of(&self, own: Own) -> Option<char> {
        self.key_for(own.name(), Some(own.usual_key()))
    }

    /// A key that the user has given to something else is lost to its usual owner.
    pub fn key_for(&self, name: &str, usual: Option<char>) -> Option<char> {
        self.keys.get(name).copied().or(usual.filter(|usual| !self.keys.values().contains(usual)))
    }
}

fn is_colour_forbidden() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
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
