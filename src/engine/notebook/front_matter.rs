//! The YAML properties at the head of a note.

use std::rc::Rc;

use saphyr_parser::{Event, Parser};

/// The lines between the two rules, and the rest of the note. A note that merely opens with a rule has none.
pub fn split(text: &str) -> (Option<&str>, &str) {
    let found = || {
        let inside = text.strip_prefix("---")?.trim_start_matches(' ').strip_prefix('\n')?;
        let first = inside.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'))?;
        first.split_once(':')?;
        let mut at = 0;
        inside.split_inclusive('\n').find_map(|line| {
            at += line.len();
            matches!(line.trim_end(), "---" | "...")
                .then(|| (Some(&inside[..at - line.len()]), &inside[at..]))
        })
    };
    found().unwrap_or((None, text))
}

/// Each plain value with its key, which the items of a list share.
#[derive(Debug, Default)]
pub struct Properties(Vec<(Rc<str>, String)>);

impl Properties {
    /// As far as the YAML is sound.
    pub fn read(yaml: &str) -> Self {
        let (mut all, mut depth, mut in_a_list, mut key) = (Vec::new(), 0, false, None);
        for (event, _) in Parser::new_from_str(yaml).map_while(Result::ok) {
            match event {
                Event::MappingStart(..) | Event::SequenceStart(..) => {
                    depth += 1;
                    in_a_list =
                        if depth == 2 { matches!(event, Event::SequenceStart(..)) } else { in_a_list };
                }
                Event::MappingEnd | Event::SequenceEnd => {
                    depth -= 1;
                    key.take_if(|_| depth == 1);
                }
                Event::Alias(_) => drop(key.take_if(|_| depth == 1)),
                Event::Scalar(value, ..) if depth == 1 => match key.take() {
                    Some(key) => all.push((key, value.into_owned())),
                    None => key = Some(Rc::<str>::from(value.to_lowercase())),
                },
                Event::Scalar(value, ..) if depth == 2 && in_a_list => {
                    all.extend(key.clone().zip(Some(value.into_owned())))
                }
                _ => {}
            }
        }
        Self(all)
    }

    pub fn all<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(held, _)| **held == *key).map(|(_, value)| value.as_str())
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| &**key)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(held, _)| **held == *key).map(|(_, value)| value.as_str())
    }
}

/// Whether a note has this tag, or one under it, in its text or its properties.
pub fn has_tag(text: &str, tag: &str) -> bool {
    let is_it =
        |word: &str| word.strip_prefix(tag).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
    if !text.contains(tag) {
        return false;
    }
    let ((yaml, body), ends) =
        (split(text), |letter: char| !letter.is_alphanumeric() && !"#/_-".contains(letter));
    let properties = Properties::read(yaml.unwrap_or_default());
    let listed =
        properties.all("tags").flat_map(|tags| tags.split(ends)).map(|tag| tag.trim_start_matches('#'));
    listed.chain(body.split(ends).filter_map(|word| word.strip_prefix('#'))).any(is_it)
}
