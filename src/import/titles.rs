//! The title that each imported page and table gets: the one that it had last time, or else a free one.

use std::collections::{HashMap, HashSet};

use super::file_name;
use crate::engine::Name;
use crate::engine::journal::Source;
use crate::engine::text::fold;

/// A page or a table that wants a title.
pub(super) struct Claim<'a> {
    pub source: Source,
    pub wanted: &'a Name,
    pub qualifier: &'a str,
    /// If this campaign exported it, the checksum that it had then.
    pub exported_as: Option<u32>,
    /// It may have a title that is `taken`.
    pub may_share: bool,
}

/// One that the campaign has.
pub(super) struct Held<'a> {
    pub title: &'a Name,
    pub source: Option<&'a Source>,
    pub sum: u32,
}

/// Says whether two paths are two files that both exist.
pub type AreTwoFiles<'a> = &'a dyn Fn(&str, &str) -> bool;

/// More of one name or one checksum than this are not compared.
const MOST_COMPARED: usize = 20;

type Rule<'r, 'h> = &'r dyn Fn(&Claim<'_>) -> Vec<&'h Held<'h>>;

/// A browser saves "loot.json" again as "loot (1).json".
fn without_number(name: &str) -> String {
    let parts = name.rsplit_once(" (").and_then(|(start, rest)| Some((start, rest.split_once(").json")?)));
    parts
        .filter(|(_, (number, _))| number.parse::<u32>().is_ok())
        .map_or(name.to_owned(), |(start, (_, end))| format!("{start}.json{end}"))
}

fn is_a_later_download(old: &Source, new: &Source) -> bool {
    old.folder == new.folder
        && old.path != new.path
        && without_number(old.path.as_str()) == without_number(new.path.as_str())
}

/// `taken` holds, folded, other titles that a new one must avoid.
pub(super) fn settle<'h>(
    claims: &[Claim<'_>],
    held: &'h [Held<'h>],
    taken: &HashSet<String>,
    are_two: AreTwoFiles<'_>,
) -> Vec<Name> {
    let mut by: HashMap<String, Vec<&Held<'_>>> = HashMap::new();
    let place = |source: &Source| fold(&format!("place {}/{}", source.folder, source.path));
    let path = |source: &Source| fold(&format!("path {}", source.path));
    let name = |source: &Source| fold(&format!("name {}", without_number(file_name(source.path.as_str()))));
    for one in held {
        let sourced = one
            .source
            .map(|source| [place(source), path(source), name(source), format!("read {}", source.read)]);
        for key in sourced
            .into_iter()
            .flatten()
            .chain([fold(&format!("title {}", one.title)), format!("sum {}", one.sum)])
        {
            by.entry(key).or_default().push(one);
        }
    }
    let all = |key: String, test: &dyn Fn(&Held<'_>) -> bool| -> Vec<&'h Held<'h>> {
        by.get(&key).into_iter().flatten().take(MOST_COMPARED).copied().filter(|one| test(one)).collect()
    };
    let titled = |claim: &Claim<'_>| fold(&format!("title {}", claim.wanted));
    let from = |one: &Held<'_>, test: &dyn Fn(&Source) -> bool| one.source.is_some_and(test);
    let has_moved =
        |old: &Source, new: &Source| is_a_later_download(old, new) || !are_two(&old.file(), &new.file());
    // From the surest sign that it is the same thing to the weakest.
    let rules: [Rule<'_, 'h>; 8] = [
        &|claim| all(titled(claim), &|_| claim.exported_as.is_some()),
        &|claim| claim.exported_as.map(|sum| all(format!("sum {sum}"), &|_| true)).unwrap_or_default(),
        &|claim| all(place(&claim.source), &|one| from(one, &|old| old.read == claim.source.read)),
        &|claim| {
            all(format!("read {}", claim.source.read), &|one| {
                from(one, &|old| old.file() == claim.source.file())
            })
        },
        &|claim| all(place(&claim.source), &|_| true),
        &|claim| {
            all(path(&claim.source), &|one| {
                from(one, &|old| old.read == claim.source.read || has_moved(old, &claim.source))
            })
        },
        &|claim| {
            all(name(&claim.source), &|one| {
                from(one, &|old| old.read == claim.source.read || has_moved(old, &claim.source))
            })
        },
        &|claim| {
            all(titled(claim), &|one| {
                one.sum == claim.source.read || from(one, &|old| old.read == claim.source.read)
            })
        },
    ];
    let (mut given, mut known) = (HashSet::new(), vec![None; claims.len()]);
    for rule in rules.iter().filter(|_| !held.is_empty()) {
        for (claim, known) in claims.iter().zip(&mut known).filter(|(_, known)| known.is_none()) {
            *known = rule(claim)
                .into_iter()
                .find(|one| given.insert(fold(one.title.as_str())))
                .map(|one| one.title.clone());
        }
    }

    given.extend(held.iter().map(|one| fold(one.title.as_str())));
    let mut numbers = HashMap::new();
    let mut free = |claim: &Claim<'_>| {
        let mut is_free = |title: &Name| {
            (claim.may_share || !taken.contains(&fold(title.as_str()))) && given.insert(fold(title.as_str()))
        };
        let qualifier = match claim.qualifier {
            qualifier if qualifier.is_empty() || claim.wanted.is(qualifier) => "imported".to_owned(),
            qualifier => qualifier.chars().take(Name::LONGEST / 2).collect(),
        };
        let number: &mut usize = numbers.entry(fold(claim.wanted.as_str())).or_insert(1);
        let numbered = std::iter::repeat_with(|| {
            *number += 1;
            format!(" {number}")
        });
        let with = |ending: String| {
            Name::ours(
                claim
                    .wanted
                    .as_str()
                    .chars()
                    .take(Name::LONGEST - ending.chars().count())
                    .collect::<String>()
                    + &ending,
            )
        };
        [String::new(), format!(" ({qualifier})")].into_iter().chain(numbered).map(with).find(&mut is_free)
    };
    claims.iter().zip(known).filter_map(|(claim, known)| known.or_else(|| free(claim))).collect()
}
