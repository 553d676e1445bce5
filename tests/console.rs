//! The real binary in a Windows console, or from Linux in wine's. That one does not draw escape
//! codes properly, so the screen only tells us when to go on, and the save says what happened.
#![cfg(test)]

use std::ffi::OsString;
use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, PtyPair, PtySize, native_pty_system};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// Wine lacks the kind of pseudo-console that we would open, so there the terminal is Linux's.
fn call(args: &[&str]) -> Vec<OsString> {
    let program = match cfg!(windows) {
        true => vec![env!("CARGO_BIN_EXE_firebox").into()],
        false => vec!["wine".into(), std::env::var_os("FIREBOX_EXE").expect("the Windows binary is named")],
    };
    program.into_iter().chain(args.iter().map(OsString::from)).collect()
}

struct Console {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    _pair: PtyPair,
}

impl Console {
    fn start(home: &Path, args: &[&str]) -> Self {
        // Wide enough that wine, which counts escape codes as text, does not wrap within one.
        let (rows, cols) = (24, 200);
        let pair = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::from_argv(call(args));
        command.cwd(home);
        command.env("FIREBOX_HOME", ".");
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                drop(sender.send(bytes[..count].to_vec()));
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let emulator = vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0);
        Self { child, keyboard, output, emulator, _pair: pair }
    }

    /// Several characters at once are a paste.
    fn send(&mut self, text: &str) -> &mut Self {
        self.keyboard.write_all(text.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        while !self.emulator.screen().contents().contains(text) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("waited in vain for \"{text}\":\n{}", self.emulator.screen().contents());
            };
            // Windows asks where the cursor is before it starts.
            if bytes.windows(4).any(|code| code == b"\x1b[6n") {
                self.send("\x1b[1;1R");
            }
            self.emulator.process(&bytes);
        }
        self
    }

    fn quits(&mut self) {
        assert!(self.send("\x03").child.wait().unwrap().success());
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        drop(self.child.kill());
    }
}

fn firebox(home: &Path, args: &[&str]) -> String {
    let call = call(args);
    let done = Command::new(&call[0]).args(&call[1..]).current_dir(home).output().unwrap();
    assert!(done.status.success(), "{done:?}");
    String::from_utf8(done.stdout).unwrap()
}

fn campaign() -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    firebox(home.path(), &["new", "a.ron", "--game", "engines"]);
    home
}

#[test]
#[cfg_attr(unix, ignore = "needs wine: scripts/test-windows runs it")]
fn a_paste_is_text_and_never_runs() {
    let home = campaign();
    let mut console = Console::start(home.path(), &["play", "a.ron"]);
    console.sees("quit").send(":").sees("history").send("note the bridge\ru\ré🔥 Zzz").sees("Zzz");
    console.send("\r").sees("undo").quits();
    let save = std::fs::read_to_string(home.path().join("a.ron")).unwrap();
    assert!(save.contains("said:\"note the bridge u é🔥 Zzz\"") && save.lines().count() == 4, "{save}");
}

#[test]
#[cfg_attr(unix, ignore = "needs wine: scripts/test-windows runs it")]
fn a_long_paste_is_read_whole() {
    let home = campaign();
    let mut console = Console::start(home.path(), &["play", "a.ron"]);
    console.sees("quit").send(":").sees("history").send(&format!("note {}Zzz", "uu\r".repeat(700)));
    console.sees("Zzz").send("\r").sees("undo").quits();
    assert!(firebox(home.path(), &["export", "a.ron"]).contains(&format!("{}Zzz", "uu ".repeat(700))));
}

#[test]
#[cfg_attr(unix, ignore = "needs wine: scripts/test-windows runs it")]
fn with_no_arguments_it_opens_the_home_screen() {
    let home = tempfile::tempdir().unwrap();
    let mut console = Console::start(home.path(), &[]);
    console.sees("Tutorial").send("j\r").sees("Which game?").send("\r").sees("Begun").send("Nul").sees("Nul");
    console.send("\r").sees("train").quits();
    assert!(firebox(home.path(), &["check", "nul-campaign.ron"]).starts_with("Nul, a campaign"));
}

#[test]
#[cfg_attr(unix, ignore = "needs wine: scripts/test-windows runs it")]
fn a_save_is_rewritten_while_it_is_watched() {
    let home = campaign();
    let path = home.path().join("a.ron");
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace('\n', "\r\n")).unwrap();
    let mut console = Console::start(home.path(), &["watch", "a.ron"]);
    console.sees("quit");
    firebox(home.path(), &["run", "a.ron", "add Zzz"]);
    console.sees("Zzz").quits();
}
