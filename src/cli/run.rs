//! `firebox run`: scripts, and the plain mode for screen readers.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};

use jiff::Timestamp;

use super::{Failure, print};
use crate::campaign::Report;
use crate::engine::command::LONGEST_LINE;
use crate::engine::verbs::timing::cuts_in_words;
use crate::engine::{DiceSupply, Event, Stop, aloud};
use crate::save::{Save, decoded, new_path};

pub fn run(mut save: Save, lines: &[String]) -> Result<(), Failure> {
    tell(save.notice())?;
    if !lines.is_empty() {
        return lines
            .iter()
            .flat_map(|lines| lines.split(['\n', '\r']))
            .try_for_each(|line| run_line(&mut save, line));
    }
    if io::stdin().is_terminal() {
        return converse(save);
    }
    let mut script = BufReader::new(decoded(io::stdin()));
    for number in 1.. {
        let numbered = |failure| match failure {
            Failure::Refused(stop) => Stop::Nonsense(format!("Line {number}: {stop}")).into(),
            other => other,
        };
        let Some(line) = read_line(&mut script).map_err(numbered)? else { break };
        // A carriage return alone ends a line too, or a whole script could become one note.
        line.split('\r').try_for_each(|line| run_line(&mut save, line)).map_err(numbered)?;
    }
    Ok(())
}

/// At a prompt a refusal is only an answer, and the conversation goes on.
fn converse(mut save: Save) -> Result<(), Failure> {
    let known = save.notice();
    save.lock()?;
    tell(save.notice().filter(|notice| Some(notice) != known.as_ref()))?;
    let header = save.campaign().header();
    let hello = format!("{}, a campaign of {}.", header.title, header.game.about().title);
    print(&mut io::stdout(), &format!("{hello} Type show for the table, help for commands, or quit."))?;
    loop {
        write!(io::stdout(), "> ").and_then(|()| io::stdout().flush())?;
        let ran = match read_line(&mut io::stdin().lock()) {
            Ok(Some(line)) if !line.trim().eq_ignore_ascii_case("quit") => answer(&mut save, line.trim()),
            Ok(_) => return Ok(()),
            Err(failure) => Err(failure),
        };
        match ran {
            Err(Failure::Refused(stop @ Stop::Rule(_))) => {
                print(&mut io::stderr(), &format!("{stop} Put force before the line to overrule this."))?;
            }
            Err(Failure::Refused(stop @ Stop::Unsaved(_))) => {
                let advice =
                    "Type save-as and a new file's name to go on there, or reopen to read this one again.";
                print(&mut io::stderr(), &format!("{stop} {advice}"))?;
            }
            Err(failure @ (Failure::Refused(_) | Failure::Save(_))) => {
                print(&mut io::stderr(), &failure.to_string())?;
            }
            other => other?,
        }
    }
}

/// At a prompt, two more words do what the full screen offers when a save fails.
fn answer(save: &mut Save, line: &str) -> Result<(), Failure> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    match (word.to_ascii_lowercase().as_str(), rest.trim()) {
        ("save-as", "") => return Err(Stop::Nonsense("Say where: save-as FILE.".to_owned()).into()),
        ("save-as", path) => save.move_to(&new_path(path))?,
        ("reopen", "") => save.reload()?,
        _ => return run_line_as(save, line, aloud),
    }
    tell(save.notice())?;
    Ok(print(&mut io::stdout(), &format!("Now playing in {}.", save.path().display()))?)
}

fn read_line(input: &mut impl BufRead) -> Result<Option<String>, Failure> {
    let mut line = Vec::new();
    input.take(LONGEST_LINE as u64 + 3).read_until(b'\n', &mut line)?;
    let ending = line.iter().rev().take(2).take_while(|byte| b"\r\n".contains(byte)).count();
    let refusal = match line.len() - ending {
        0..=LONGEST_LINE => match String::from_utf8(line) {
            Ok(line) if !line.contains('\0') => return Ok(Some(line).filter(|line| !line.is_empty())),
            _ => "This is not UTF-8 text. Save the script as UTF-8.".to_owned(),
        },
        _ => format!("A line holds at most {LONGEST_LINE} bytes."),
    };
    Err(Stop::Nonsense(refusal).into())
}

fn run_line(save: &mut Save, line: &str) -> Result<(), Failure> {
    run_line_as(save, line, str::to_owned)
}

fn run_line_as(save: &mut Save, line: &str, voice: fn(&str) -> String) -> Result<(), Failure> {
    let (out, known) = (&mut io::stdout(), save.notice());
    let print_events = |events: &[Event]| {
        events.iter().try_for_each(|event| print(&mut io::stdout(), &voice(&event.to_string())))
    };
    let timing =
        |save: &Save| (save.campaign().common().slot.clone(), save.campaign().common().scene_now.clone());
    let before = timing(save);
    // Scripts that were joined with `cat` keep their byte-order marks.
    match save.run(line.trim_start_matches('\u{feff}'), DiceSupply::Program)? {
        Report::Nothing => {}
        Report::Answer(text) | Report::Stepped(text) => print(out, &voice(&text))?,
        Report::Told(events) => print_events(&events)?,
        Report::Ended(events, recap) => print_events(&events).and_then(|()| print(out, &voice(&recap)))?,
    }
    // It is advice, and so stays out of what a script reads.
    let cuts = (timing(save) != before).then(|| cuts_in_words(save.campaign().common(), Timestamp::now()));
    tell(cuts.flatten())?;
    Ok(tell(save.notice().filter(|notice| Some(notice) != known.as_ref()))?)
}

fn tell(notice: Option<String>) -> io::Result<()> {
    notice.map_or(Ok(()), |notice| print(&mut io::stderr(), &notice))
}
