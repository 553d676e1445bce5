//! The story in Markdown, fit to post.

use itertools::Itertools;

use super::{Placement, link, placement};
use crate::campaign::reports::story::{Passage, Story};
use crate::engine::notebook::markdown::{around, code_in, escaped as plain};
use crate::engine::text::printable_lines;
use crate::engine::{EventKind, Mark, Row, Told, aloud};

pub fn story(story: &Story) -> String {
    let mut blocks = vec![
        format!("# {}", plain(&story.title)),
        format!("*A campaign of {} ({}).*", plain(story.game), plain(story.credit)),
    ];
    let lines = story.passages.iter().flat_map(passage);
    let joined = lines.coalesce(|first, second| match first.starts_with("- ") && second.starts_with("- ") {
        true => Ok(first + "\n" + &second),
        false => Err((first, second)),
    });
    blocks.extend(joined);
    let standing = story.view.party.iter().chain(story.others()).map(standing);
    let standing =
        standing.chain(story.clocks.iter().map(|clock| format!("- {}", plain(aloud(&clock.to_string())))));
    blocks.extend(["## Where things stand".to_owned(), plain(&story.view.status), { standing }.join("\n")]);
    blocks.extend(story.score.iter().map(|score| format!("**Score:** {}.", plain(score))));
    blocks.extend((!story.journal.is_empty()).then(|| "## Journal".to_owned()));
    for page in &story.journal {
        blocks.push(format!("### {} ({})", plain(&page.title), page.kind));
        blocks.push(match page.is_imported {
            true => nested(&page.unlinked()),
            false => page.text.lines().map(plain).join("  \n"),
        });
    }
    blocks.into_iter().filter(|block| !block.is_empty()).join("\n\n")
}

/// A page's own Markdown, with its headings under the page's and any HTML as text.
fn nested(markdown: &str) -> String {
    const DEEPEST: usize = 6;
    let (code, mut all) = (code_in(markdown), String::new());
    for (at, letter) in markdown.char_indices() {
        match letter {
            _ if around(&code, at).is_some() => all.push(letter),
            '<' => all += "&lt;",
            '#' if all.is_empty() || all.ends_with('\n') => {
                let words = markdown[at..].trim_start_matches('#');
                let level = if words.starts_with(' ') { markdown.len() - at - words.len() } else { DEEPEST };
                all += &"#".repeat(1 + DEEPEST.saturating_sub(level).min(3));
            }
            _ => all.push(letter),
        }
    }
    printable_lines(all.trim()).to_string()
}

fn standing(row: &Row) -> String {
    let health = row.gauge.map(|health| format!("{} of {}", health.now, health.most)).unwrap_or_default();
    let parts = [health, row.tags.to_string(), row.detail.to_string()];
    let parts = parts.iter().map(|part| aloud(part)).filter(|part| !part.is_empty());
    format!("- **{}**: {}", plain(&row.name), plain({ parts }.join(", ")))
}

/// Headings and narration stand alone. The rest of what came of one command reads as one item.
fn passage(passage: &Passage) -> Vec<String> {
    let is_told = |line: &&Told| line.kind != EventKind::Bookkeeping || line.mark == Some(Mark::Override);
    let lines = passage.lines.iter().filter(|line| !line.struck).filter(is_told).collect_vec();
    let runs = lines.chunk_by(|one, next| apart(one).is_none() && apart(next).is_none());
    let item = |run: &[&Told]| {
        run.chunk_by(|one, next| one.who.is_some() && one.who == next.who).map(sentence).join(" ")
    };
    runs.map(|run| run.first().and_then(|line| apart(line)).unwrap_or_else(|| format!("- {}", item(run))))
        .collect()
}

fn apart(line: &Told) -> Option<String> {
    let text = plain(&line.text);
    match (placement(line), line.who.as_ref().map(plain)) {
        (Placement::Heading, _) => Some(format!("## {text}")),
        (Placement::Subheading, _) => Some(format!("### {text}")),
        (Placement::Narration, None) => Some(format!("> {text}")),
        (Placement::Narration, Some(who)) => Some(format!("> **{who}:** {text}")),
        (Placement::Line, _) => None,
    }
}

/// Lines that are all about one character.
fn sentence(lines: &[&Told]) -> String {
    let subject =
        lines.first().and_then(|line| Some(format!("**{}**{}", plain(line.who.as_ref()?), link(line))));
    let text = lines.iter().map(|line| plain(&line.text)).join("; ");
    format!("{}{text}{}", subject.unwrap_or_default(), if text.ends_with(['.', '!', '?']) { "" } else { "." })
}
