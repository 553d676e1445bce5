//! The frozen saves must hold every field and variant that their release could write.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::files::{ending, formats, read};
use crate::schema::Schema;

#[test]
fn the_frozen_saves_hold_all_but_the_unreachable() {
    for format in formats() {
        let schema = Schema::read(&read(&format.join("schema.txt")));
        ending(&format, ".ron").iter().for_each(|save| schema.meet_save(&read(save)));
        let (members, met, list) = (schema.members(), schema.met(), read(&format.join("unreachable.txt")));
        let listed = list.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let listed: BTreeSet<_> = listed.map(str::to_owned).collect();
        let unmet = &members - &met;
        println!("{}: {} of {} fields and variants", format.display(), met.len(), members.len());
        assert!(
            unmet == listed,
            "In no save, and not in unreachable.txt:\n{}\nListed there wrongly:\n{}",
            unmet.difference(&listed).join("\n"),
            listed.difference(&unmet).join("\n"),
        );
    }
}
