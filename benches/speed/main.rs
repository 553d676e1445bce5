//! The speed goals, each beside a baseline from the same run. docs/performance.md has the figures.
//!
//! Name some of `keys`, `fights`, `length`, `growth`, `opening`, `home`, `rules`, `forecast`, `map`, `notebook` and `idle`
//! to run only those. Criterion is not used, since the goals need percentiles and samples that alternate.

mod campaigns;
mod clock;
mod fights;
mod forecast;
mod growth;
mod idle;
mod map;
mod notebook;
mod opening;
mod screen;

use std::path::Path;

use firebox::bench::Tried;

type Bench = fn(&Path) -> Tried<()>;

const ALL: [(&str, Bench); 11] = [
    ("keys", screen::keys),
    ("fights", fights::fights),
    ("length", screen::length),
    ("growth", growth::growth),
    ("opening", opening::opening),
    ("home", screen::home),
    ("rules", forecast::rules),
    ("forecast", forecast::waiting),
    ("map", map::map),
    ("notebook", notebook::notebook),
    ("idle", idle::idle),
];

fn main() -> Tried<()> {
    if let Some(home) = std::env::var_os(opening::HOME) {
        return opening::sit_down(home.as_ref());
    }
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    if let Some(unknown) = wanted.iter().find(|wanted| ALL.iter().all(|(name, _)| name != wanted)) {
        return Err(format!("there is no benchmark {unknown}: try {:?}", ALL.map(|(name, _)| name)).into());
    }
    // The usual temporary folder may be in memory, where a sync is free.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    for (name, bench) in
        ALL.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|one| one == name))
    {
        let load = std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
        println!("\n# {name} (load average {})", load.split(' ').next().unwrap_or_default());
        bench(folder.path())?;
    }
    Ok(())
}
