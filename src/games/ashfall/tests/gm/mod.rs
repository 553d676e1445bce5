//! The GM's side of the book.

mod crafting;
mod downtime;
mod every_entry;
mod hazards;
mod loot;
mod travel;

use super::{after, assert_chance, assert_says};
use crate::campaign::testing::TestCampaign;
use crate::engine::Audience;

/// Ana is +2 in Survival, Technology, Science and Medicine. Both are +2 on Fortitude and Reflex, and +0 otherwise.
#[track_caller]
fn party(script: &str) -> TestCampaign {
    after(&format!(
        "add Ana skills=survival,technology,science,medicine credits=1000 max-hp=60\nadd Bo credits=0 max-hp=60\n{script}"
    ))
}

/// How many of an item someone holds, by their sheet.
fn held(campaign: &mut TestCampaign, who: &str, item: &str) -> usize {
    let sheet = campaign.said(&format!("sheet {who}"));
    let pack = sheet.split_once("Pack ").map_or("", |(_, rest)| rest);
    let end = pack.match_indices('\n').find(|(at, _)| !pack[at + 1..].starts_with(' '));
    let pack = &pack[..end.map_or(pack.len(), |(at, _)| at)];
    let mut words = pack.split([' ', ',', '\n']).filter(|it| !it.is_empty()).skip_while(|it| *it != item);
    match (words.next(), words.next().and_then(|it| it.strip_prefix('×'))) {
        (None, _) => 0,
        (_, count) => count.map_or(1, |it| it.parse().unwrap()),
    }
}

#[track_caller]
fn assert_holds(campaign: &mut TestCampaign, who: &str, expected: &[(&str, usize)]) {
    let found: Vec<_> = expected.iter().map(|(item, _)| (*item, held(campaign, who, item))).collect();
    assert_eq!(found, expected);
}

fn told_to_the_players(campaign: &TestCampaign) -> String {
    format!("{:?}", campaign.0.story(Audience::Players, Some(usize::MAX)).unwrap())
}
