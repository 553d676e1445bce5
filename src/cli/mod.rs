//! The command line.

mod dice;
mod forecast;
mod paths;
mod report;
mod run;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use strum::VariantArray;

use crate::campaign::{Content, Header, rules_card};
use crate::dice::Seed;
use crate::engine::text::printable_lines;
use crate::engine::verbs::campaign::{AskForecast, Format, RunCount};
use crate::engine::{Audience, Sought};
use crate::engine::{Name, Stop, Value};
use crate::games::GameId;
use crate::save::{self, Folder, Save, SaveError, Snapshots};
use crate::tui;

/// A full-screen campaign manager for five tabletop games, with exact odds and undo.
///
/// With no command, opens the home screen. Campaigns are kept in your data folder, or under
/// FIREBOX_HOME if that is set.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 done, 1 refused (nothing changed), 2 a wrong call.")]
struct Invocation {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open a campaign on the full-screen table
    Play { file: PathBuf },
    /// Create an empty campaign; never overwrites
    New {
        file: PathBuf,
        /// The game that it plays
        #[arg(long, value_name = "ID", ignore_case = true, value_parser = game_parser())]
        #[arg(required_unless_present = "from", conflicts_with = "from")]
        game: Option<GameId>,
        /// A scenario file to set the table from, or a game's id for its built-in scenario
        #[arg(long, value_name = "SCENARIO")]
        from: Option<PathBuf>,
        /// Fixes the program's dice [default: random]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// [default: the file's name]
        #[arg(long, value_parser = Name::read)]
        title: Option<Name>,
    },
    /// Run each LINE, or each line of standard input, printing plain text
    ///
    /// On a terminal this is the screen-reader mode: it prompts for lines, and `help` lists them.
    Run {
        file: PathBuf,
        #[arg(value_name = "LINE")]
        lines: Vec<String>,
    },
    /// Roll dice, such as 4d6kh3; the last word printed is the total
    Roll {
        #[arg(value_name = "EXPR", required = true, allow_hyphen_values = true)]
        words: Vec<String>,
    },
    /// Draw the exact odds of some dice
    Odds {
        #[arg(value_name = "EXPR", allow_hyphen_values = true)]
        expression: String,
        #[arg(hide = true)]
        more: Vec<String>,
        /// Print `mean` and `outcomes`, a list of [value, probability]
        #[arg(long)]
        json: bool,
    },
    /// Let bots play the fight or Problem at hand many times, and show the odds; writes nothing
    Forecast {
        file: PathBuf,
        /// A prepared scene, to be started on a copy first
        #[arg(long, value_name = "TITLE")]
        scene: Option<String>,
        /// From 1 to 1000000 [default: up to 5000]
        #[arg(long, value_name = "N", value_parser = RunCount::read)]
        runs: Option<RunCount>,
        /// Fixes the bots' dice, which are never the campaign's [default: 1]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Show the players' view, following the file as it is played
    Watch {
        /// A file, or the title of a campaign on the home screen [default: whichever of those was played last]
        file: Option<PathBuf>,
    },
    /// Write a campaign's story to standard output
    Export {
        file: PathBuf,
        /// md, html or json
        #[arg(long, default_value = "md", value_parser = Format::read)]
        format: Format,
        /// Leave out every secret
        #[arg(long)]
        players: bool,
    },
    /// Write the party's sheets as a web page to print
    Sheets {
        file: PathBuf,
        /// The foes' stat blocks instead, hidden ones too
        #[arg(long)]
        foes: bool,
    },
    /// Write a game's one-page rules card as a web page to print
    Card {
        #[arg(ignore_case = true, value_parser = game_parser())]
        game: GameId,
    },
    /// Validate a save, scenario, content pack or map; audit a save's rolls and facts
    Check { file: PathBuf },
    /// Set several tables' results side by side
    Compare {
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Write a shell's completion script to standard output
    Completions { shell: clap_complete::Shell },
    /// Write the man page to standard output
    Man,
}

fn game_parser() -> impl TypedValueParser<Value = GameId> {
    let games =
        GameId::VARIANTS.iter().map(|game| PossibleValue::new(game.to_string()).help(game.about().title));
    PossibleValuesParser::new(games).try_map(|word| GameId::read(&word))
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Refused(#[from] Stop),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Runs Firebox with this process's arguments.
pub fn main() -> ExitCode {
    survive_file_size_limits();
    exit_on_panic();
    let matches = paths::with_homes(Invocation::command()).get_matches_from(paths::arguments());
    match obey(Invocation::from_arg_matches(&matches).unwrap_or_else(|fault| fault.exit()).command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Io(fault)) if fault.kind() == io::ErrorKind::BrokenPipe => ExitCode::FAILURE,
        Err(failure) => {
            // With standard error gone there is nobody left to tell.
            let _ = print(&mut io::stderr(), &failure.to_string());
            ExitCode::FAILURE
        }
    }
}

/// A build that cannot unwind ends with the same status as one that can, and not by a signal.
fn exit_on_panic() {
    const STATUS: i32 = 101;
    if cfg!(panic = "abort") {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            report(panic);
            std::process::exit(STATUS);
        }));
    }
}

/// A write past the limit should fail like any other, and not kill us half way through it.
fn survive_file_size_limits() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

fn obey(command: Option<Command>) -> Result<(), Failure> {
    let out = &mut io::stdout();
    let meant = |typed: PathBuf| Folder::usual().meant(typed);
    match command {
        None => Ok(tui::run(None)?),
        Some(Command::Play { file }) => {
            let mut save = Save::resume_at_once(&meant(file), &Snapshots::usual())?;
            save.lock()?;
            Ok(tui::run(Some(save))?)
        }
        Some(Command::New { file, game, from, seed, title }) => {
            new(&file, game, from.as_deref(), seed.map(Seed), title)
        }
        Some(Command::Forecast { file, scene, runs, seed }) => forecast::forecast(
            &file,
            &AskForecast { scene: scene.map(Sought::new), runs, seed: seed.map(Seed) },
        ),
        Some(Command::Watch { file: Some(file) }) => Ok(tui::watch(resume(&meant(file))?, None)?),
        Some(Command::Watch { file: None }) => {
            let folder = Folder::usual();
            let none = || Stop::Nonsense("The home screen has no campaign to watch. Name a file.".to_owned());
            Ok(tui::watch(resume(&folder.latest().ok_or_else(none)?)?, Some(&folder))?)
        }
        Some(Command::Export { file, format, players }) => {
            let audience = if players { Audience::Players } else { Audience::Gm };
            Ok(print(out, &Save::open(&meant(file))?.campaign().story(audience, None)?.written(format))?)
        }
        Some(Command::Sheets { file, foes }) => {
            Ok(print(out, &resume(&meant(file))?.campaign().sheets(foes)?)?)
        }
        Some(Command::Card { game }) => Ok(print(out, &rules_card(&game.about()))?),
        Some(Command::Check { file }) => report::check(&file),
        Some(Command::Compare { files }) => report::compare(&paths::matching(files)),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Invocation::command(), "firebox", &mut script);
            Ok(out.write_all(&script)?)
        }
        Some(Command::Man) => Ok(clap_mangen::Man::new(Invocation::command()).render(out)?),
        Some(Command::Run { file, lines }) => run::run(resume(&file)?, &lines),
        Some(Command::Roll { words }) => dice::roll(&words.join(" ")),
        Some(Command::Odds { expression, more, json }) => {
            dice::odds(&[vec![expression], more].concat().join(" "), json)
        }
    }
}

fn resume(file: &Path) -> Result<Save, SaveError> {
    Save::resume(file, &Snapshots::usual())
}

fn new(
    file: &Path,
    game: Option<GameId>,
    from: Option<&Path>,
    seed: Option<Seed>,
    title: Option<Name>,
) -> Result<(), Failure> {
    let save = match (from, game) {
        (Some(from), _) => {
            let built_in =
                GameId::VARIANTS.iter().find(|game| from == Path::new(&game.to_string()) && !from.is_file());
            let scenario =
                built_in.map_or_else(|| save::read_content(from), |game| Ok(Content::built_in(*game)))?;
            let own = scenario.header();
            let header =
                Header { title: title.unwrap_or(own.title), seed: seed.unwrap_or(own.seed), game: own.game };
            Save::create_for(file, &scenario, header)?
        }
        (None, Some(game)) => {
            let title = title.unwrap_or_else(|| Name::ours(file.file_stem().unwrap_or_default().display()));
            Save::create(file, &Header { game, title, seed: seed.unwrap_or_else(Seed::random) })?
        }
        (None, None) => return Err(Stop::Nonsense("Give --game or --from.".to_owned()).into()),
    };
    Ok(print(
        &mut io::stdout(),
        &format!("Created {}: {}", file.display(), save.campaign().header().game.about().title),
    )?)
}

/// Everything printed goes through here, so that no control character reaches a terminal.
fn print(out: &mut impl Write, text: &str) -> io::Result<()> {
    let lines = format!("{}\n", printable_lines(text));
    out.write_all(lines.as_bytes())?;
    out.flush()
}
