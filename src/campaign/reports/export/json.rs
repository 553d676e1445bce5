//! The chronicle as JSON.

use serde_json::{Value, json};

use crate::campaign::reports::story::Story;
use crate::engine::{Row, Stage};

pub fn story(story: &Story) -> String {
    let view = &story.view;
    let character = |row: &Row| {
        json!({
            "name": row.name,
            "health": row.gauge.map(|gauge| json!({ "now": gauge.now, "most": gauge.most })),
            "tags": row.tags.to_string(),
            "detail": row.detail.to_string(),
            "to_play": view.active == Some(row.id),
        })
    };
    let track = match &view.stage {
        Stage::Track(track) if track.length > 0 => {
            json!({ "title": track.title, "length": track.length, "laid": track.laid })
        }
        _ => Value::Null,
    };
    let all = json!({
        "title": story.title,
        "game": story.game,
        "credit": story.credit,
        "status": view.status,
        "party": view.party.iter().map(character).collect::<Value>(),
        "others": story.others().map(character).collect::<Value>(),
        "track": track,
        "clocks": story.clocks.iter().map(ToString::to_string).collect::<Value>(),
        "journal": story.journal,
        "story": story.story,
    });
    // JSON lets DEL and the C1 controls through as they are, and a terminal would obey them.
    let escaped = |letter: char| match letter {
        '\n' => letter.to_string(),
        _ if crate::engine::text::is_control(letter) => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("{all:#}").chars().map(escaped).collect()
}
