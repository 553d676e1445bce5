//! Paths on the command line, as Windows and its shells hand them over.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Command;
use clap::builder::{PathBufValueParser, TypedValueParser, ValueParser};

use crate::save::with_home;

/// A save that is dropped on the program, or opened with it, is the only argument. It is played.
pub fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    if let [_, only] = arguments.as_slice()
        && Path::new(only).extension().is_some_and(|kind| kind.eq_ignore_ascii_case("ron"))
    {
        arguments.insert(1, "play".into());
    }
    arguments
}

/// Every argument that is a path may start with `~`.
pub fn with_homes(command: Command) -> Command {
    let path = ValueParser::path_buf().type_id();
    let expanded = |path: PathBuf| if path.is_file() { path } else { with_home(path) };
    command.mut_subcommands(|command| {
        command.mut_args(|arg| match arg.get_value_parser().type_id() == path {
            true => arg.value_parser(PathBufValueParser::new().map(expanded)),
            false => arg,
        })
    })
}

/// The files that `*` and `?` stand for. A pattern that finds none stays, to be refused by name.
#[cfg(windows)]
pub fn matching(patterns: Vec<PathBuf>) -> Vec<PathBuf> {
    let found = |pattern: PathBuf| {
        let text = pattern.to_str().filter(|text| text.contains(['*', '?']));
        // Brackets are ordinary in a name here.
        let paths = text.and_then(|text| glob::glob(&text.replace('[', "[[]")).ok());
        let paths: Vec<PathBuf> = paths.into_iter().flatten().flatten().collect();
        if paths.is_empty() { vec![pattern] } else { paths }
    };
    patterns.into_iter().flat_map(found).collect()
}

#[cfg(not(windows))]
pub fn matching(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths
}
