//! Runs the manual's examples. In a `console` block, each `$ firebox ...` line must succeed, and
//! any lines under it must be among what it prints.
#![cfg(test)]
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = ["docs", "docs/rules"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(root.join(folder)).unwrap())
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let pages = paths.filter(|path| path.extension().is_some_and(|kind| kind == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_example_runs() {
    let binaries = Path::new(env!("CARGO_BIN_EXE_firebox")).parent().unwrap();
    let search = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut run = 0;
    for (page, text) in pages() {
        let home = tempfile::tempdir().unwrap();
        let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/example-pack.ron");
        fs::copy(pack, home.path().join("example-pack.ron")).unwrap();
        let blocks = text.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = Command::new("sh");
            shell.args(["-c", line]).current_dir(&home).env("PATH", &search).env("FIREBOX_HOME", home.path());
            let done = shell.stdin(Stdio::null()).output().unwrap();
            let printed = String::from_utf8_lossy(&done.stdout);
            assert!(done.status.success(), "{}: {line}: {done:?}", page.display());
            for wanted in shown.lines() {
                assert!(
                    printed.contains(wanted.trim_end()),
                    "{}: {line}: no \"{wanted}\" in\n{printed}",
                    page.display()
                );
            }
            run += 1;
        }
    }
    assert!(run > 0);
}

#[test]
fn every_link_leads_to_a_file() {
    for (page, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for link in links.filter(|link| !link.starts_with("http")) {
            assert!(page.parent().unwrap().join(link).exists(), "{}: {link}", page.display());
        }
    }
}
