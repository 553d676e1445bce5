//! Editing a page in the user's own editor.

use std::process::Command;
use std::{env, fs};

use crate::save;

/// From `$VISUAL` or `$EDITOR`. It may have arguments, as `code --wait` has.
pub fn chosen() -> Option<String> {
    let set = ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(|name| env::var(name).ok())
        .find(|editor| !editor.trim().is_empty());
    set.or(cfg!(windows).then(|| "notepad".to_owned()))
}

/// The path goes by a variable, so that the shell never reads it.
#[cfg(unix)]
fn command(editor: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{editor} \"$FIREBOX_PAGE\"")]);
    command
}

#[cfg(windows)]
fn command(editor: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    command.raw_arg(format!("/S /C \"{editor} \"%FIREBOX_PAGE%\"\""));
    command
}

/// Gives the text as the editor left it. If that cannot be read, the file is kept.
pub fn edit(editor: &str, text: &str) -> Result<String, String> {
    let failed = |fault: std::io::Error| format!("The editor could not be started: {fault}.");
    let folder = tempfile::Builder::new().prefix("firebox").tempdir().map_err(failed)?;
    let (path, text) = (folder.path().join("page.md"), format!("{text}\n"));
    fs::write(&path, &text).map_err(failed)?;
    let status = command(editor).env("FIREBOX_PAGE", &path).status().map_err(failed)?;
    match save::read_text(&path) {
        Ok(left) if left == text && !status.success() => {
            Err(format!("`{editor}` ended with {status}, and the page is as it was."))
        }
        Ok(left) => Ok(left),
        Err(fault) => {
            drop(folder.keep());
            Err(format!("{fault} That file is kept, and the page is as it was."))
        }
    }
}
