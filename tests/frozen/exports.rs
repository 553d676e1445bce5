//! The JSON export may gain fields, but keeps the released ones and their values.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::files::{SAVE, Scratch, in_every_format, read};

fn first_loss(path: &str, was: &Value, is: &Value) -> Option<String> {
    match (was, is) {
        (Value::Object(was), Value::Object(is)) => was.iter().find_map(|(key, was)| match is.get(key) {
            Some(is) => first_loss(&format!("{path}.{key}"), was, is),
            None => Some(format!("{path}.{key} is gone")),
        }),
        (Value::Array(was), Value::Array(is)) => (was.iter().zip(is).enumerate())
            .find_map(|(at, (was, is))| first_loss(&format!("{path}[{at}]"), was, is))
            .or_else(|| {
                (was.len() != is.len()).then(|| format!("{path} had {} items, not {}", was.len(), is.len()))
            }),
        _ => (was != is).then(|| format!("{path} was {was}, not {is}")),
    }
}

#[test]
fn every_frozen_save_exports_its_released_fields() {
    let mut losses = Vec::new();
    for save in in_every_format("", ".ron") {
        let scratch = Scratch::with_copy(&save);
        for (end, options) in [("gm.json", &[][..]), ("players.json", &["--players"])] {
            let path = save.with_extension(end);
            let printed = scratch.firebox(&[&["export", SAVE, "--format", "json"], options].concat());
            let [was, is] = [read(&path), printed].map(|text| serde_json::from_str(&text).unwrap());
            losses.extend(first_loss(&format!("{}: ", path.display()), &was, &is));
        }
    }
    assert!(losses.is_empty(), "{}", losses.iter().join("\n"));
}

#[test]
fn only_a_new_field_is_no_loss() {
    let loss = |is| first_loss("", &json!({"a": [{"b": null}]}), &is);
    assert_eq!(loss(json!({"a": [{"b": null, "c": 1}], "d": 2})), None);
    assert_eq!(loss(json!({"a": [{}]})).unwrap(), ".a[0].b is gone");
    assert_eq!(loss(json!({"a": [{"b": 1}]})).unwrap(), ".a[0].b was null, not 1");
    assert_eq!(loss(json!({"a": [{"b": null}, 2]})).unwrap(), ".a had 1 items, not 2");
}
