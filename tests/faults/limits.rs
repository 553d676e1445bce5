//! A disk that will take no more.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::home::{FIREBOX, Home, SAVE, done, refused};

#[test]
fn a_limit_on_file_size_refuses_the_move_that_does_not_fit() {
    let lines: Vec<String> = (0..200).map(|number| format!("note <{number}>")).collect();
    for blocks in 0..8 {
        let home = Home::with_campaign();
        let output = home.run_under(&format!("-f {blocks}"), &lines);
        assert!(refused(&output).contains("limit on the size"), "{output:?}");
        assert_eq!(home.notes().len(), String::from_utf8_lossy(&output.stdout).matches('<').count());
        assert!(home.text().ends_with("\n])\n"));
        done(&home.run(&["note later"]));
    }
}

#[test]
fn a_rewrite_that_does_not_fit_leaves_the_file_as_it_was() {
    let home = Home::with_campaign();
    let edited = home.text().replace('\n', "\r\n");
    fs::write(home.save(), &edited).unwrap();
    for blocks in [0, 1] {
        refused(&home.run_under(&format!("-f {blocks}"), &[format!("note {}", "x".repeat(2_000))]));
        assert_eq!(home.text(), edited);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "mounts a small disk in a namespace of its own, which not every system allows"]
fn a_disk_that_really_fills_up_loses_nothing() {
    let (home, disk) = (Home::with_campaign(), Home::empty());
    done(&home.run(&["note first"]));
    let script = r#"mount -t tmpfs -o size=64k none "$2" && cp a.ron "$2" || exit 9
        seq -f 'note <%g>' 9999 | "$1" run "$2/a.ron"; status=$?
        cp "$2/a.ron" .; exit $status"#;
    let mut shell = Command::new("unshare");
    shell.args(["-rm", "sh", "-c", script, "sh", FIREBOX]).arg(disk.path()).current_dir(home.path());
    let output = shell.output().unwrap();
    assert!(refused(&output).contains("the disk is full"), "{output:?}");
    assert_eq!(home.notes().len(), 1 + String::from_utf8_lossy(&output.stdout).matches('<').count());
    assert!(home.text().ends_with("),\n])\n"));
}

#[test]
fn a_read_only_folder_or_file_is_read_but_not_written() {
    const NOBODY: u32 = 65534;
    let (home, programs) = (Home::with_campaign(), Home::empty());
    let allow =
        |path: &std::path::Path, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    // Nothing is read-only to root, so root runs this as another user, from a copy in their reach.
    let is_root = home.save().metadata().unwrap().uid() == 0;
    let program = programs.path().join("firebox");
    done(&Command::new("cp").arg(FIREBOX).arg(&program).output().unwrap());
    [programs.path(), &program].into_iter().for_each(|path| allow(path, 0o755));
    let run = |args: &[&str]| {
        let mut command = Command::new(&program);
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        command.args(args).current_dir(home.path()).output().unwrap()
    };
    let before = home.text();
    for (folder, file) in [(0o555, 0o666), (0o777, 0o444)] {
        allow(home.path(), folder);
        allow(&home.save(), file);
        assert_eq!(done(&run(&["run", SAVE, "get phase"])), "idle\n");
        assert!(refused(&run(&["run", SAVE, "note one"])).contains("permission is denied"));
        assert_eq!((home.text(), fs::read_dir(home.path()).unwrap().count()), (before.clone(), 1));
    }
}
