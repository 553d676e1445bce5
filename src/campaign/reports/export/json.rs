//! The story as JSON. docs/exports.md describes it.

use serde_json::{Map, Value, json};

use crate::campaign::Sheet;
use crate::campaign::reports::story::{Passage, Story};
use crate::engine::{Row, Stage, Told};

fn passage(passage: &Passage) -> Value {
    let line = |line: &Told| json!({ "who": line.who, "text": line.text, "tone": line.tone });
    let mut all = json!({ "lines": passage.lines.iter().map(line).collect::<Value>(), "dice": passage.dice });
    if !passage.track.is_empty() {
        all["track"] = json!(passage.track);
    }
    all
}

fn event(passage: usize, told: &Told) -> Value {
    let figures = told.figures.iter().map(|(name, value)| json!({ "name": name, "value": value }));
    json!({
        "passage": passage,
        "kind": told.kind.to_string(),
        "mark": told.mark.map(|mark| mark.to_string()),
        "who": told.who,
        "people": told.people,
        "figures": figures.collect::<Value>(),
        "text": told.text,
        "secret": told.secret,
        "struck": told.struck,
    })
}

fn sheet(sheet: &Sheet) -> Value {
    let fields = sheet.fields.iter().map(|field| (field.name.to_owned(), json!(field.value)));
    let mut all = json!({
        "name": sheet.who.name,
        "npc": sheet.who.npc,
        "conditions": sheet.conditions,
        "fields": fields.collect::<Map<_, _>>(),
    });
    if !sheet.story_loot.is_empty() {
        all["story_loot"] = sheet.story_loot.iter().map(|(name, count)| (name.to_string(), *count)).collect();
    }
    all
}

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
    let passages = story.passages.iter().enumerate();
    let events = passages.flat_map(|(at, passage)| passage.lines.iter().map(move |told| event(at, told)));
    let score = story.score.as_ref().map(|score| {
        json!({ "points": score.points, "summary": score.summary, "finished": score.ending.is_some(), "assisted": score.assisted })
    });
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
        "story": story.passages.iter().map(passage).collect::<Value>(),
        "sheets": story.sheets.iter().map(sheet).collect::<Value>(),
        "events": events.collect::<Value>(),
        "score": score,
    });
    // JSON lets DEL and the C1 controls through as they are, and a terminal would obey them.
    let escaped = |letter: char| match letter {
        '\n' => letter.to_string(),
        _ if crate::engine::text::is_control(letter) => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("{all:#}").chars().map(escaped).collect()
}
