//! Every way out leaves the terminal and the save in order. A panic is tested in src/tui/terminal.rs.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtyPair, PtySize, native_pty_system};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use crate::pty::{DOWN, ENTER, FIREBOX, Pty, firebox};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

fn campaign() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    firebox(home.path(), &["new", "a.ron", "--game", "engines"]);
    home
}

/// The file ends properly, holds these notes and no others, and is free for the next writer.
#[track_caller]
fn assert_in_order(home: &Path, file: &str, notes: &[&str]) {
    assert!(fs::read_to_string(home.join(file)).unwrap().ends_with("\n])\n"));
    let log = firebox(home, &["run", file, "log"]);
    let found = log.lines().filter_map(|line| Some(line.split_once(". note ")?.1));
    assert_eq!(found.collect::<Vec<_>>(), notes);
    assert!(!home.join(format!("{file}.lock")).exists());
}

fn start(home: &Path, script: &str) -> (Box<dyn MasterPty + Send>, Box<dyn Child + Send + Sync>) {
    let size = PtySize { rows: 24, cols: 80, ..PtySize::default() };
    let PtyPair { master, slave } = native_pty_system().openpty(size).unwrap();
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", script, FIREBOX]);
    command.cwd(home);
    command.env("FIREBOX_HOME", home);
    (master, slave.spawn_command(command).unwrap())
}

/// A shell with job control, running a script in which `$0` is Firebox.
struct Shell {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    first_modes: String,
}

impl Shell {
    /// The script must end in `read`, to keep the terminal open.
    fn start(home: &Path, script: &str) -> Self {
        let (master, child) = start(home, &format!("set -m; echo ready; read go; {script}"));
        let (mut reader, (sender, output)) = (master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                drop(sender.send(bytes[..count].to_vec()));
            }
        });
        let (keyboard, first_modes) = (master.take_writer().unwrap(), modes(master.as_ref()));
        let mut shell =
            Self { master, child, keyboard, output, emulator: vt100::Parser::default(), first_modes };
        shell.sees("ready").keys(ENTER);
        shell
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        while !self.emulator.screen().contents().contains(text) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("waited in vain for \"{text}\":\n{}", self.emulator.screen().contents());
            };
            self.emulator.process(&bytes);
        }
        self
    }

    /// Signals the job in the foreground.
    fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.master.process_group_leader().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    #[track_caller]
    fn has_its_terminal(&mut self) -> &mut Self {
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(modes(self.master.as_ref()), self.first_modes);
        self
    }

    /// Waits for the table, and makes one entry.
    #[track_caller]
    fn notes(&mut self, word: &str) -> &mut Self {
        self.sees("q quit").keys(&format!(":note {word}\r:get phase\r")).sees("idle").sees(word)
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        drop(self.child.kill());
    }
}

/// Echo, line editing and the like.
fn modes(terminal: &dyn MasterPty) -> String {
    let modes = terminal.get_termios().unwrap();
    format!("{:?}", (modes.input_flags, modes.output_flags, modes.local_flags))
}

#[test]
fn a_signal_or_control_c_ends_it_in_order() {
    for signal in [Some("TERM"), Some("HUP"), Some("INT"), Some("QUIT"), None] {
        let home = campaign();
        let mut shell = Shell::start(home.path(), r#""$0" play a.ron; echo "ended $?"; read x"#);
        shell.notes("kept").keys(":note half typed").sees("half typed");
        match signal {
            Some(signal) => shell.signal(signal),
            None => shell.keys("\x03"),
        };
        shell.sees("ended 0").has_its_terminal();
        assert_in_order(home.path(), "a.ron", &["kept"]);
    }
}

#[test]
fn control_z_lends_the_terminal_to_the_shell_until_fg() {
    let home = campaign();
    let script = r#""$0" play a.ron; echo once; read x; fg; echo twice; read x; fg; echo "ended $?"; read x"#;
    let mut shell = Shell::start(home.path(), script);
    shell.notes("before").keys("\x1a").sees("once").has_its_terminal();
    shell.keys(ENTER).sees("before").signal("TSTP").sees("twice").has_its_terminal();
    shell.keys(ENTER).sees("before").keys(":note after\rq").sees("ended 0").has_its_terminal();
    assert_in_order(home.path(), "a.ron", &["before", "after"]);
}

#[test]
fn a_suspended_firebox_can_be_told_to_end() {
    let home = campaign();
    let script = r#""$0" play a.ron; kill %1; bg; wait %1; echo "ended $?"; read x"#;
    Shell::start(home.path(), script).notes("kept").keys("\x1a").sees("ended 0").has_its_terminal();
    assert_in_order(home.path(), "a.ron", &["kept"]);
}

#[test]
fn the_process_ends_when_its_terminal_closes() {
    // In the second, the hang-up goes to a shell that does not pass it on.
    for script in [r#"exec "$0" play a.ron"#, r#"trap '' HUP; "$0" play a.ron; exit $?"#] {
        let home = campaign();
        firebox(home.path(), &["run", "a.ron", "note kept"]);
        let (master, mut child) = start(home.path(), script);
        let mut reader = master.try_clone_reader().unwrap();
        let mut emulator = vt100::Parser::default();
        while !emulator.screen().contents().contains("q quit") {
            let mut byte = [0];
            reader.read_exact(&mut byte).unwrap();
            emulator.process(&byte);
        }
        drop((reader, master));
        let closed = Instant::now();
        while child.try_wait().unwrap().is_none() {
            assert!(closed.elapsed() < PATIENCE, "it outlived its terminal");
            std::thread::sleep(Duration::from_millis(10));
        }
        let status = child.wait().unwrap();
        assert!(status.signal().is_none() && status.exit_code() <= 1, "{status}");
        assert_in_order(home.path(), "a.ron", &["kept"]);
    }
}

#[test]
fn with_a_pipe_for_a_screen_the_terminal_is_not_touched() {
    let home = campaign();
    let mut shell = Shell::start(home.path(), r#""$0" play a.ron | true; echo ended; read x"#);
    shell.sees("needs a terminal").sees("ended").has_its_terminal();
    assert_in_order(home.path(), "a.ron", &[]);
}

#[test]
fn a_failed_save_stays_on_the_screen_until_it_is_saved_elsewhere() {
    let home = campaign();
    let mut shell = Shell::start(home.path(), r#""$0" play a.ron; echo "ended $?"; read x"#);
    shell.notes("kept");
    fs::write(home.path().join("a.ron"), "someone else's").unwrap();
    shell.keys(":note refused\r").sees("Not saved").sees("Save elsewhere");
    shell.keys(DOWN).keys(ENTER).sees("line 1 is damaged").sees("Not saved");
    shell.keys(DOWN).keys(ENTER).sees("Now playing in").keys(":note again\rq").sees("ended 0");
    assert_eq!(fs::read_to_string(home.path().join("a.ron")).unwrap(), "someone else's");
    assert_in_order(home.path(), "a-2.ron", &["kept", "again"]);
}

#[test]
fn the_plain_mode_can_save_elsewhere_too() {
    let home = campaign();
    let mut pty = Pty::start(home.path(), &["run", "a.ron"]);
    pty.sees(">").keys("note kept\rget phase\r").sees("idle");
    fs::remove_file(home.path().join("a.ron")).unwrap();
    pty.keys("note refused\r").sees("Not saved").keys("reopen\r").sees("firebox new");
    pty.keys("save-as my game.ron\r").sees("Now playing in").keys("note again\rquit\r").ends();
    assert_in_order(home.path(), "my game.ron", &["kept", "again"]);
}

/// A sample up to some entry, with one number among that entry's facts made absurd.
fn with_an_absurd_number(sample: &str, chance: &mut ChaCha8Rng) -> Option<String> {
    const ABSURD: [&str; 7] = ["0", "99", "9999", "65536", "2147483647", "4294967295", "9223372036854775807"];
    let lines: Vec<&str> = sample.lines().collect();
    let at = chance.random_range(2..lines.len() - 1);
    let (told, facts) = lines[at].split_once("facts:")?;
    let digits: Vec<usize> =
        facts.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at).collect();
    let (before, after) = facts.split_at(*digits.choose(chance)?);
    let (before, after) =
        (before.trim_end_matches(char::is_numeric), after.trim_start_matches(char::is_numeric));
    Some(format!("{}\n{told}facts:{before}{}{after}\n])\n", lines[..at].join("\n"), ABSURD.choose(chance)?))
}

fn play_absurd_saves(tries: u64) {
    let (mut played, home) = (0, tempfile::tempdir().unwrap());
    for sample in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/saves")).unwrap() {
        let path = sample.unwrap().path();
        for seed in (0..tries).filter(|_| path.extension().is_some_and(|kind| kind == "ron")) {
            let sample = fs::read_to_string(&path).unwrap();
            let Some(text) = with_an_absurd_number(&sample, &mut ChaCha8Rng::seed_from_u64(seed)) else {
                continue;
            };
            fs::write(home.path().join("a.ron"), text).unwrap();
            let mut pty = Pty::start(home.path(), &["play", "a.ron"]);
            let has_ended = |pty: &mut Pty| pty.child.try_wait().unwrap().is_some();
            let is_drawn = |pty: &mut Pty| pty.screen().contains("saved");
            pty.until("the table or a refusal", |pty| is_drawn(pty) || has_ended(pty));
            if is_drawn(&mut pty) {
                played += 1;
                pty.keys("\x03").until("the exit", has_ended);
            }
            let status = pty.child.wait().unwrap();
            assert!(
                status.signal().is_none() && status.exit_code() <= 1,
                "{path:?}, {seed}:\n{}",
                pty.screen()
            );
        }
    }
    println!("{played} absurd saves opened and were drawn");
    assert!(played > 0);
}

#[test]
fn a_save_with_an_absurd_number_is_drawn_or_refused() {
    play_absurd_saves(15);
}

#[test]
#[ignore = "long: for the figures in docs/trust.md"]
fn many_saves_with_an_absurd_number_are_drawn_or_refused() {
    play_absurd_saves(400);
}
