//! Text for a screen reader: what is drawn becomes words, or goes.

use itertools::Itertools;

/// Begins each line of a drawing, which is left out whole.
pub const DRAWING: char = '│';

pub fn aloud(text: &str) -> String {
    text.lines().filter(|line| !line.starts_with(DRAWING)).map(line).join("\n")
}

fn line(text: &str) -> String {
    let is_pip = |letter: &char| matches!(letter, '●' | '○' | '◌');
    let runs = text.chars().chunk_by(is_pip);
    let spoken = runs.into_iter().map(|(pips, run)| {
        let run: String = run.collect();
        if !pips {
            let drawn = |letter: &char| ('\u{2500}'..='\u{259f}').contains(letter);
            return run.chars().filter(|letter| !drawn(letter)).collect();
        }
        // A lone pip is a bullet, and a row of them may have its figures beside it already.
        let (all, full) = (run.chars().count(), run.matches('●').count());
        Some(format!(" {full} of {all} "))
            .filter(|count| all > 1 && !text.contains(count.trim()))
            .unwrap_or_default()
    });
    let spoken = { spoken }
        .join("")
        .replace(" · ", ", ")
        .replace('·', "")
        .replace('→', " to ")
        .replace('×', " times ");
    spoken.split_whitespace().join(" ").replace(" ,", ",")
}

#[cfg(test)]
mod tests {
    use super::aloud;

    #[test]
    fn bars_go_and_pips_and_arrows_become_words() {
        assert_eq!(aloud("HP     ████░░ 4 of 6"), "HP 4 of 6");
        assert_eq!(aloud("Structure ●●●○ · Speed 1→2"), "Structure 3 of 4, Speed 1 to 2");
        assert_eq!(aloud("AP ●●○ 2 of 3"), "AP 2 of 3");
    }
}
