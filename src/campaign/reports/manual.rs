//! Help, written from the command table.

use itertools::Itertools;

use crate::engine::command::{Slot, Usage, which};
use crate::engine::{Done, Game, Ordered};

pub(in crate::campaign) fn help<G: Game>(topic: Option<&str>) -> Done<String> {
    match topic {
        Some(topic) if topic.eq_ignore_ascii_case("rules") => Ok(G::ABOUT.rules.trim_end().to_owned()),
        Some(topic) => {
            let is_headed = |usage: &&Usage| usage.name.split(' ').next() == Some(&topic.to_lowercase());
            let mut found = G::commands().usages().filter(is_headed).collect_vec();
            if found.is_empty() {
                found.push(which(topic, G::commands().usages())?.0);
            }
            Ok(found.into_iter().map(explained).join("\n"))
        }
        None => {
            let groups = G::commands().usages().ordered_by(|usage| usage.group).chunk_by(|usage| usage.group);
            let lines = groups.into_iter().flat_map(|(group, usages)| {
                [group.to_string()]
                    .into_iter()
                    .chain(usages.map(|usage| format!("  {:<19}{}", usage.name, usage.summary)))
            });
            let last =
                "`help COMMAND` explains one, and `help rules` the game. `@ 3 8` at the end gives real dice.";
            Ok(lines.chain([last.to_owned()]).join("\n"))
        }
    }
}

fn explained(usage: &Usage) -> String {
    let slot = |slot: &Slot| {
        let values = if slot.options.is_empty() { slot.hint.clone() } else { slot.options.join(", ") };
        let values = if values.is_empty() { values } else { format!(" ({values})") };
        format!("\n  {:<13} {}{values}", slot.key, slot.help)
    };
    format!("{usage}\n{}.{}", usage.summary, usage.as_shown().map(|(_, one)| slot(one)).join(""))
}
