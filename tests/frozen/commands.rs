//! Scenes and packs store command lines, so a released command may gain but never lose.
//!
//! Each frozen file is `help NAME` for every command of a game, less the descriptions.

use itertools::Itertools;

use crate::files::{Scratch, in_every_format, read, stem};

#[derive(Debug)]
struct Argument {
    /// `key=`, a flag or a keyword. An argument that is known by its place has none.
    word: Option<String>,
    takes_value: bool,
    required: bool,
    many: bool,
    options: Vec<String>,
    range: Option<(i64, i64)>,
}

impl Argument {
    /// From its part of the usage line, and the line of help about it.
    fn read(usage: &str, help: &str) -> Self {
        let bare = usage.trim_matches(['[', ']']);
        let word = match bare.split_inclusive(['=', ' ']).next().unwrap() {
            keyed if keyed.ends_with(['=', ' ']) => Some(keyed),
            _ if bare.contains(|letter: char| letter == '|' || letter.is_uppercase()) => None,
            flag => Some(flag),
        };
        let values = help.strip_suffix(')').and_then(|help| help.rsplit_once('(')).map_or("", |end| end.1);
        let options = values.split(", ").map(str::to_owned).collect_vec();
        let is_list = options.len() > 1 && options.iter().all(|option| !option.contains(' '));
        Self {
            word: word.map(str::to_owned),
            takes_value: word.is_none_or(|word| word.ends_with(['=', ' '])),
            required: bare == usage,
            many: bare.ends_with("..."),
            options: if is_list { options } else { Vec::new() },
            range: values
                .split(" to ")
                .map(|end| end.parse().ok())
                .collect_tuple()
                .and_then(|(a, b)| Option::zip(a, b)),
        }
    }

    /// `is_alone` when no other argument could be given by a bare word.
    fn accepts_all_of(&self, old: &Self, is_alone: bool) -> bool {
        (self.takes_value, self.many) == (old.takes_value, old.many)
            // Which words fill which places depends on which places are required.
            && (self.required == old.required || (self.word.is_some() || is_alone) && old.required)
            && old.options.iter().all(|option| self.options.contains(option))
            && old.range.is_none_or(|(low, high)| self.range.is_some_and(|now| now.0 <= low && high <= now.1))
    }
}

/// The arguments in a command's help: a usage line, then an indented line for each.
fn arguments(name: &str, help: &str) -> Vec<Argument> {
    let mut lines = help.lines().skip_while(|line| !format!("{line} ").starts_with(&format!("{name} ")));
    let usage = lines.next().unwrap_or_else(|| panic!("`{name}` is gone: {help}"));
    let helps = lines.skip_while(|line| !line.starts_with("  ")).take_while(|line| line.starts_with("  "));
    let mut words = usage[name.len()..].split_whitespace().peekable();
    let mut parts = Vec::new();
    while let Some(word) = words.next() {
        let is_open = word.starts_with('[') && !word.ends_with(']');
        let is_keyword = word.chars().all(char::is_lowercase);
        parts.push(
            words
                .next_if(|_| is_open || is_keyword)
                .map_or(word.to_owned(), |value| format!("{word} {value}")),
        );
    }
    parts
        .iter()
        .zip(helps.pad_using(parts.len(), |_| ""))
        .map(|(part, help)| Argument::read(part, help))
        .collect()
}

fn losses(name: &str, frozen: &str, help: &str) -> Vec<String> {
    let (mut now, mut losses) = (arguments(name, help), Vec::new());
    let is_alone = now.iter().filter(|new| new.word.is_none() || !new.takes_value).count() == 1;
    for old in arguments(name, frozen) {
        // Those with no word pair off in order.
        match now.iter().position(|new| new.word == old.word).map(|at| now.remove(at)) {
            Some(new) if new.accepts_all_of(&old, is_alone) => {}
            new => losses.push(format!("`{name}`: {old:?} is now {new:?}")),
        }
    }
    losses.extend(now.iter().filter(|new| new.required).map(|new| format!("`{name}` now needs {new:?}")));
    losses
}

#[test]
fn every_released_command_is_still_read_the_same_way() {
    let mut lost = Vec::new();
    for path in in_every_format("commands", ".txt") {
        let (scratch, frozen) = (Scratch::with_campaign(stem(&path)), read(&path));
        let commands = frozen.split("> help ").filter_map(|block| block.split_once('\n')).collect_vec();
        assert!(!commands.is_empty(), "{}", path.display());
        for (name, frozen) in commands {
            let losses = losses(name, frozen, &scratch.run(&[&format!("help {name}")]));
            lost.extend(losses.iter().map(|loss| format!("{}: {loss}", stem(&path))));
        }
    }
    assert!(lost.is_empty(), "Stored command lines would change their meaning:\n{}", lost.join("\n"));
}

#[test]
fn only_additions_are_no_loss() {
    let frozen =
        "hit WHO... vs DC [with ARM] [by=] [hard]\n  who\n  dc (1 to 9)\n  arm (axe, bow)\n  by\n  hard";
    let count = |from, to| losses("hit", frozen, &frozen.replace(from, to)).len();
    for (from, to) in
        [("[hard]", "[hard] [soft] [N]"), ("bow", "bow, club"), ("to 9", "to 10"), ("WHO", "FOE")]
    {
        assert_eq!(count(from, to), 0, "{to}");
    }
    let harmful = [
        ("WHO...", "WHO"),
        ("WHO...", "[WHO...]"),
        ("[hard]", "[hard] N"),
        ("[hard]", "[hard=]"),
        ("[by=]", "[from=]"),
        ("[with", "[using"),
        ("bow", "club"),
        ("to 9", "to 8"),
    ];
    for (from, to) in harmful {
        assert_eq!(count(from, to), 1, "{to}");
    }
}
