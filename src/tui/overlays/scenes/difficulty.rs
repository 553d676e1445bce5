//! How hard a scene is, in words and bars.

use itertools::Itertools;

use super::trials::Trial;
use crate::campaign::forecast::Figures;
use crate::engine::prepared::Scene;
use crate::engine::text::so_many;
use crate::engine::{Ordered, Rich, Tone};
use crate::tui::paint::{name_in, paragraph, wrap};

/// Ours. A scene is the first of these whose chance of not being won, and greatest risk to one character, it stays under.
const SCALE: [(&str, Tone, f64, f64); 4] = [
    ("easy", Tone::Good, 0.03, 0.15),
    ("fair", Tone::Good, 0.10, 0.50),
    ("hard", Tone::Warn, 0.35, 2.0),
    ("deadly", Tone::Bad, 2.0, 2.0),
];

fn grade(figures: &Figures) -> (usize, Rich, Tone) {
    let risk = figures.falls.iter().map(|(_, chance)| *chance).fold(0.0, f64::max);
    let at = SCALE.iter().position(|(.., loss, fall)| 1.0 - figures.won < *loss && risk < *fall).unwrap_or(3);
    let (word, tone, ..) = SCALE[at];
    (at + 1, Rich::new().toned(tone, word), tone)
}

/// For the list of scenes.
pub fn in_a_word(trial: Option<&Trial>) -> Rich {
    match trial.map(|trial| (trial.tried(), trial.figures().filter(|_| trial.is_finished()))) {
        Some((Some(Err(_)), _)) => Rich::new().bad("faulty"),
        Some((_, Some(figures))) => grade(&figures).1,
        _ => Rich::new(),
    }
}

fn chance(label: Rich, tone: Tone, chance: f64, width: usize) -> Rich {
    let (percent, bar) = ((chance * 100.0).round() as i32, width.saturating_sub(label.width() + 6));
    label.plain(" ").low_bar(tone, percent, 100, bar).strong(format!("{percent:>4}%"))
}

fn forecast(figures: &Figures, scene: &Scene, width: usize, gap: &[Rich]) -> Vec<Rich> {
    let ((steps, word, tone), column) = (grade(figures), (width / 3).min(14));
    let verdict = Rich::new()
        .toned(tone, "■ ".repeat(steps))
        .faint("□ ".repeat(SCALE.len() - steps))
        .plain(" ")
        .then(word);
    let mut lines = vec![
        verdict.faint(" on our scale"),
        chance(name_in("Win", Tone::Strong, column), Tone::Good, figures.won, width),
    ];
    lines.extend(figures.length.iter().flat_map(|(rounds, minutes)| {
        let is_over = scene.allowed() > 0 && i64::from(*minutes) > i64::from(scene.allowed());
        let time = Rich::new()
            .plain(rounds)
            .faint(", about ")
            .toned(if is_over { Tone::Warn } else { Tone::Strong }, format!("{minutes} min"));
        wrap(&time, width, 0)
    }));
    lines.extend_from_slice(gap);
    lines.push(Rich::new().faint(format!("Risk of {}", figures.falling)));
    let falls = figures.falls.iter().ordered_with(|a, b| b.1.total_cmp(&a.1));
    lines.extend(
        falls.map(|(name, risk)| {
            chance(name_in(name.as_str(), Tone::Plain, column), Tone::Warn, *risk, width)
        }),
    );
    lines
}

/// What matters most comes first, since the rest may not fit. Gives a note for the frame too.
pub fn lines(trial: Option<&Trial>, scene: &Scene, width: usize, is_roomy: bool) -> (Vec<Rich>, Rich) {
    let say = |text: &str, tone| (paragraph(text, tone, width), Rich::new());
    let (trial, tried) = match trial.and_then(|trial| Some((trial, trial.tried()?))) {
        _ if scene.lines.is_empty() => {
            return say("Nothing is set up, so there is nothing to forecast.", Tone::Faint);
        }
        None => return say("Setting it up on a copy.", Tone::Faint),
        Some((_, Err(why))) => return say(&format!("It would be refused. {why}"), Tone::Warn),
        Some((trial, Ok(tried))) => (trial, tried),
    };
    let gap = Vec::from_iter(is_roomy.then(Rich::new));
    let mut lines = Vec::new();
    if let Some(budget) = &tried.budget {
        let figures = budget
            .figures
            .iter()
            .rev()
            .map(|(label, figure)| Rich::new().faint(format!("{label} ")).strong(figure));
        lines.push(Rich::joined(figures, " · "));
        lines.extend(
            budget.lines.last().filter(|_| is_roomy).into_iter().flat_map(|line| wrap(line, width, 0)),
        );
        lines.extend_from_slice(&gap);
    }
    let figures = trial.figures();
    lines.extend(match &figures {
        Some(figures) => forecast(figures, scene, width, &gap),
        None if trial.is_finished() => paragraph("Nothing in it for the bots to play.", Tone::Faint, width),
        None => paragraph("The bots are playing.", Tone::Faint, width),
    });
    if figures.is_some() {
        let whom = if tried.are_stand_ins {
            "ready-made characters, as there is no party yet"
        } else {
            "the party as it is now"
        };
        let foes = tried
            .foes
            .iter()
            .map(|(kind, count)| so_many(kind, i32::try_from(*count).unwrap_or(i32::MAX)))
            .join(", ");
        let against = if foes.is_empty() { "Played by".to_owned() } else { format!("{foes} against") };
        lines.extend(gap.into_iter().chain(paragraph(&format!("{against} {whom}."), Tone::Faint, width)));
    }
    let runs = figures
        .iter()
        .map(|figures| format!("{} runs, ±{:.0}", figures.runs, (100.0 * figures.margin).ceil()))
        .join("");
    (lines, Rich::new().toned(if trial.is_finished() { Tone::Faint } else { Tone::Warn }, runs))
}
