//! A scratch folder, and the command line run in it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Output, Stdio};

use tempfile::TempDir;

pub const FIREBOX: &str = env!("CARGO_BIN_EXE_firebox");
pub const SAVE: &str = "a.ron";

pub struct Home(TempDir);

impl Home {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with_campaign() -> Self {
        let home = Self::empty();
        done(&home.firebox(&["new", SAVE, "--game", "engines", "--seed", "1"]).output().unwrap());
        home
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn save(&self) -> PathBuf {
        self.path().join(SAVE)
    }

    pub fn text(&self) -> String {
        fs::read_to_string(self.save()).unwrap()
    }

    pub fn firebox(&self, args: &[&str]) -> Command {
        let mut command = Command::new(FIREBOX);
        command.args(args).current_dir(self.path()).env("FIREBOX_HOME", self.path());
        command
    }

    pub fn run(&self, lines: &[&str]) -> Output {
        self.firebox(&["run", SAVE]).args(lines).output().unwrap()
    }

    /// `limit` is an option of the shell's `ulimit`, with its number.
    #[cfg(unix)]
    pub fn run_under(&self, limit: &str, lines: &[String]) -> Output {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("ulimit {limit} && exec \"$@\""), "sh", FIREBOX, "run", SAVE]).args(lines);
        // Each thread takes address space of its own.
        shell.current_dir(self.path()).env("RAYON_NUM_THREADS", "2").output().unwrap()
    }

    pub fn script(&self, script: impl AsRef<[u8]>) -> Output {
        let path = self.path().join("script.txt");
        fs::write(&path, script).unwrap();
        self.firebox(&["run", SAVE]).stdin(File::open(path).unwrap()).output().unwrap()
    }

    /// The first word of each note, as a fresh process reads them.
    #[track_caller]
    pub fn notes(&self) -> Vec<String> {
        let log = done(&self.run(&["log 999999"]));
        let notes = log.lines().filter_map(|line| line.split_once(". note ")?.1.split(' ').next());
        notes.map(str::to_owned).collect()
    }

    /// Starts a script that stays open for more, and waits for its first line of output.
    pub fn start(&self, script: &str) -> (Child, BufReader<ChildStdout>) {
        let mut command = self.firebox(&["run", SAVE]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.as_ref().unwrap().write_all(script.as_bytes()).unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        assert!(output.read_line(&mut String::new()).unwrap() > 0, "{:?}", child.wait_with_output());
        (child, output)
    }
}

/// What a call printed, which must have worked.
#[track_caller]
pub fn done(output: &Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// The reason for a refusal.
#[track_caller]
pub fn refused(output: &Output) -> String {
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8_lossy(&output.stderr).into_owned()
}
