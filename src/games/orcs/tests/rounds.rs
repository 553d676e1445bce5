//! Whatever the GM does to the turn list, nobody's turn is skipped or repeated in a round.
//!
//! The model knows nothing of the order. It only watches whose turn the campaign says it is.

use std::collections::{BTreeMap, BTreeSet};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{TestCampaign, after, order};
use crate::campaign::Report;

type Names = BTreeSet<String>;

struct Watched {
    campaign: TestCampaign,
    round: String,
    /// Those who have been up and in the fight since the round began.
    owed: Names,
    /// Those whose turn has been passed in this round.
    played: Names,
    /// How often each one's turn has started in this round, by the reminder of a condition.
    started: BTreeMap<String, u32>,
    script: String,
}

/// Members of a band are called `Band3 1`, `Band3 2` and so on.
fn band(name: &str) -> &str {
    name.split(' ').next().unwrap()
}

impl Watched {
    fn standing(&mut self) -> Names {
        order(&self.campaign)
            .into_iter()
            .filter(|name| self.campaign.said(&format!("get {name:?} status")) == "up")
            .collect()
    }

    /// Those whose turn it is.
    fn playing(&mut self) -> Names {
        let turn = self.campaign.said("get turn");
        self.standing().into_iter().filter(|name| band(name) == band(&turn)).collect()
    }

    fn run(&mut self, line: &str) {
        let (playing, turn) = (self.playing(), self.campaign.said("get turn"));
        let Ok(Report::Told(events)) = self.campaign.run(line) else { return };
        self.script += &format!("{line}\n");
        if line == "next" {
            self.played.extend(playing);
        }
        let (standing, round) = (self.standing(), self.campaign.said("get round"));
        self.owed.retain(|name| standing.contains(name));
        if round != self.round {
            assert!(
                self.owed.is_subset(&self.played),
                "skipped: {:?}\n{}",
                &self.owed - &self.played,
                self.script
            );
            assert_eq!(round.parse(), self.round.parse().map(|round: u32| round + 1), "{}", self.script);
            (self.round, self.owed, self.played, self.started) =
                (round, standing.clone(), Names::new(), BTreeMap::new());
        }
        let now = self.campaign.said("get turn");
        assert!(!self.played.contains(&now), "{now} repeats\n{}", self.script);
        assert_eq!(now == "none", standing.is_empty(), "{}", self.script);
        assert!(now == turn || now == "none" || standing.contains(&now), "{now} has fallen\n{}", self.script);
        for told in events.iter().map(ToString::to_string) {
            let Some((name, _)) = told.split_once(": is still") else { continue };
            let starts = self.started.entry(name.to_owned()).or_default();
            *starts += 1;
            assert_eq!(*starts, 1, "{told}\n{}", self.script);
        }
    }

    fn arrive(&mut self, number: u32, chance: &mut ChaCha8Rng) {
        let count = chance.random_range(1..=3);
        self.run(&format!("add Band{number:03} npc count={count} shared"));
        for member in 1..=count {
            self.campaign.play(&format!("condition \"Band{number:03} {member}\" Watched"));
        }
    }
}

#[test]
fn nobody_is_skipped_or_repeated_in_a_round() {
    let mut rounds = 0;
    for seed in crate::campaign::testing::seeds(12) {
        let mut chance = ChaCha8Rng::seed_from_u64(seed);
        let mut campaign = after("add Ana\nadd Bok\nadd Cur\nadd Dag\ncondition Ana Bok Cur Dag Watched");
        campaign.play(if seed % 2 == 0 { "fight" } else { "fight Ana Bok Cur Dag" });
        let (owed, played, started, script) =
            (order(&campaign).into_iter().collect(), Names::new(), BTreeMap::new(), String::new());
        let mut watched = Watched { campaign, round: "1".to_owned(), owed, played, started, script };
        let mut known: Vec<String> = order(&watched.campaign);
        for step in 0..120 {
            known.extend(
                order(&watched.campaign).into_iter().filter(|name| !known.contains(name)).collect::<Vec<_>>(),
            );
            let (name, score) = (known.choose(&mut chance).unwrap(), chance.random_range(1..=8));
            match chance.random_range(0..22) {
                0 if watched.standing().len() < 9 => watched.arrive(step, &mut chance),
                1 => watched.run(&format!("remove {name:?}")),
                2 => watched.run(&format!("damage {name:?} 9")),
                3 => watched.run(&format!("force heal {name:?} 9")),
                4 => watched.run(&format!("earlier {name:?}")),
                5 => watched.run(&format!("later {name:?}")),
                6 => watched.run(&format!("initiative {name:?} {score}")),
                7 => watched.run(&format!("leave {name:?}")),
                8 | 9 => watched.run(&format!("join {name:?}")),
                // Handing the turn to someone who has had it is a repeat that the GM asks for.
                10 if !watched.played.iter().any(|played| band(played) == band(name)) => {
                    watched.run(&format!("turn {name:?}"))
                }
                11 => watched.campaign.play("park\nresume"),
                _ => watched.run("next"),
            }
        }
        rounds += watched.round.parse::<u32>().unwrap();
    }
    assert!(rounds > 80, "only {rounds} rounds were played");
}
