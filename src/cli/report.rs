//! `firebox check` and `firebox compare`.

use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use jiff::tz::TimeZone;

use super::{Failure, print};
use crate::campaign::Audit;
use crate::engine::{Focus, Rich, Stop};
use crate::save::{self, Fault, Save, SaveError};

pub fn check(path: &Path) -> Result<(), Failure> {
    if !save::is_a_save(path) && save::is_a_map(path) {
        return Ok(print(&mut io::stdout(), &format!("A sound map. {}", save::read_map(path)?))?);
    }
    if !save::is_a_save(path) {
        let content = save::read_content(path)?;
        return Ok(print(
            &mut io::stdout(),
            &format!("Sound content for {}. {content}", content.game.about().title),
        )?);
    }
    let save = Save::open(path).map_err(with_its_origin)?;
    let (header, audit) = (save.campaign().header(), save.campaign().audit()?);
    let heading =
        format!("{}, a campaign of {}, seed {}.", header.title, header.game.about().title, header.seed.0);
    print(
        &mut io::stdout(),
        &[Some(heading.as_str()), save.notice().as_deref(), Some(&audit.to_string())]
            .into_iter()
            .flatten()
            .join("\n"),
    )?;
    // It is no fault, and so stays out of what a script reads.
    audit.unchecked_in_words().iter().try_for_each(|note| print(&mut io::stderr(), note))?;
    audit.failure().map_or(Ok(()), |why| Err(Stop::Nonsense(format!("{}: {why}", path.display())).into()))
}

/// An edited value stops a save from opening only at the next entry that changes it.
fn with_its_origin(error: SaveError) -> Failure {
    let is_damaged = matches!(error.fault, Fault::Damaged { .. });
    let audit = is_damaged.then(|| save::before_the_damage(&error.path)?.audit().ok()).flatten();
    let doubt = |audit: &Audit| Some(format!("today's rules differ at {}.", audit.doubtful.last()?));
    match audit.and_then(|audit| audit.failure().or_else(|| doubt(&audit))) {
        Some(why) => Stop::Nonsense(format!("{error}\nBefore that line, {why}")).into(),
        None => error.into(),
    }
}

/// One column for each campaign.
pub fn compare(paths: &[PathBuf]) -> Result<(), Failure> {
    const LABELS: [&str; 17] = [
        "File",
        "Title",
        "Game",
        "Seed",
        "Players",
        "Party",
        "Started",
        "Played",
        "Scene",
        "Status",
        "Standing",
        "Score",
        "Commands",
        "Undos",
        "Typed dice",
        "Overrides",
        "Audit",
    ];
    let mut columns = vec![LABELS.map(str::to_owned)];
    for path in paths {
        let save = Save::open(path)?;
        let campaign = save.campaign();
        let (header, audit, view) =
            (campaign.header(), campaign.audit()?, campaign.view(&Focus::default(), None));
        let standing = view.party.iter().filter(|row| row.gauge.is_none_or(|gauge| gauge.now > 0)).count();
        let summary = campaign.summary_of_play();
        let played =
            summary.started.zip(campaign.last_played()).map(|(first, last)| last.duration_since(first));
        columns.push([
            path.file_name().unwrap_or_default().display().to_string(),
            header.title.to_string(),
            header.game.about().title.to_owned(),
            header.seed.0.to_string(),
            summary.players.iter().join(", "),
            summary.party.iter().join(", "),
            summary
                .started
                .iter()
                .map(|at| at.to_zoned_datetime(TimeZone::system()))
                .map(|at| at.strftime("%-d %b %H:%M").to_string())
                .join(""),
            played.iter().map(|time| format!("{}:{:02}", time.as_hours(), time.as_mins() % 60)).join(""),
            summary.scene.iter().map(|(at, of, title)| format!("{title}, {at} of {of}")).join(""),
            view.status,
            format!("{standing} of {}", view.party.len()),
            campaign.score().iter().join(""),
            campaign.standing().to_string(),
            audit.undos.to_string(),
            audit.typed.len().to_string(),
            audit.overrides.len().to_string(),
            match (audit.failure().is_none(), audit.altered.len() + audit.edited.len() + audit.doubtful.len())
            {
                (false, _) => "FAILS".to_owned(),
                (true, 0) => "passes".to_owned(),
                (true, changed) => format!("passes, {changed} changed"),
            },
        ]);
    }
    let cell = |text: &String| Rich::new().plain(text);
    let widths = columns
        .iter()
        .map(|column| column.iter().map(|text| cell(text).width()).max().unwrap_or(0) + 2)
        .collect_vec();
    let rows = (0..LABELS.len()).filter(|row| columns.iter().skip(1).any(|column| !column[*row].is_empty()));
    let line = |row: usize| {
        columns.iter().zip(&widths).map(|(column, width)| cell(&column[row]).pad_to(*width)).join("")
    };
    Ok(print(&mut io::stdout(), &rows.map(|row| line(row).trim_end().to_owned()).join("\n"))?)
}
