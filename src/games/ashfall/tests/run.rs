//! The contract's own effects and rules.

use crate::dice::Seed;
use crate::engine::bots::{Ending, ForecastDice};
use crate::engine::fight::{Fighting, Status};
use crate::engine::solo::{self, RunRules};
use crate::engine::{Common, Game, Obeys, Play, asset};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::run::Own;

struct Contract(Ashfall, Common);

impl Contract {
    fn of(party: &str) -> Self {
        let mut contract = Self(Ashfall::default(), Common::default());
        party.lines().chain(["solo seed=3", "go 1"]).for_each(|line| contract.obey(line));
        contract
    }

    fn with(&mut self, work: impl FnOnce(&mut Ashfall, &mut Play<'_>)) {
        let mut dice = ForecastDice::new(Seed(0), 0);
        let play = &mut Play::new(&mut self.1, &mut dice);
        work(&mut self.0, play);
        self.0.settle(play).unwrap();
    }

    fn obey(&mut self, line: &str) {
        self.with(|game, play| game.obey_line(line, play).unwrap());
    }

    /// Gives what was foretold of it.
    fn work(&mut self, effect: &'static str) -> String {
        let effect: Own = asset::built_in(effect);
        let foretold = self.0.foretell(&effect, solo::needed(&self.1).unwrap()).to_string();
        self.with(|game, play| RunRules::work(game, &effect, play).unwrap());
        foretold
    }

    fn hp(&self) -> Vec<i32> {
        self.0.roster.party().map(|one| one.sheet.hp.get()).collect()
    }
}

#[test]
fn hardship_takes_a_share_of_max_hp_and_never_the_last() {
    let mut contract = Contract::of("add Ana max-hp=40\nadd Bo max-hp=10");
    contract.work("Hurt(Party, 25)");
    assert_eq!(contract.hp(), [30, 7]);
    contract.work("Hurt(Party, 100)");
    assert_eq!(contract.hp(), [1, 1]);
    contract.work("Mend(50)");
    assert_eq!(contract.hp(), [21, 6]);
}

#[test]
fn the_foes_who_come_are_those_who_were_named() {
    let mut contract = Contract::of("add Hero level=3 count=4");
    let foretold = contract.work(r#"Fight(tag: "beast", count: 3, budget: 40)"#);
    let foes: Vec<_> = contract.0.roster.iter().filter(|one| one.npc).collect();
    assert!(foes.len() > 1 && contract.0.fight().is_some());
    for foe in foes {
        assert!(
            foretold.contains(foe.name.as_str().trim_end_matches(|it: char| it.is_numeric() || it == ' ')),
            "{foretold}"
        );
    }
}

/// Half of 8 levels is 4, and half of 24 is 12.
#[cfg(feature = "ashfall-book")]
#[test]
fn the_threat_follows_the_partys_levels() {
    for (level, budget) in [(2, 4.0), (6, 12.0)] {
        let mut contract = Contract::of(&format!("add Hero level={level} count=4"));
        contract.work(r#"Fight(tag: "humanoid", count: 3, budget: 50)"#);
        let threat = f64::from(contract.0.threat().quarters()) / 4.0;
        assert!((0.6 * budget..=1.2 * budget).contains(&threat), "{threat} at level {level}");
    }
}

#[test]
fn after_a_victory_the_fallen_get_up_wounded_and_the_dead_do_not() {
    let mut contract = Contract::of("add Ana max-hp=10\nadd Bo max-hp=10\nadd Cy max-hp=10");
    ["damage Ana 10", "damage Bo 20", "bleed Cy"].into_iter().for_each(|line| contract.obey(line));
    contract.with(|game, play| game.wind_up(Ending::Won, play).unwrap());
    let states =
        contract.0.roster.party().map(|one| (one.sheet.status, one.has("Wounded"), one.has("Bleeding")));
    assert_eq!(
        states.collect::<Vec<_>>(),
        [(Status::Up, true, false), (Status::Dead, false, false), (Status::Up, false, false)]
    );
}

#[test]
fn better_armour_is_of_the_weight_that_is_worn() {
    let mut contract = Contract::of("add Ana chassis=adept\nequip Ana light-armor");
    assert!(contract.work("Armor(2)").contains("(+2 DV) for Ana"));
    assert_eq!(contract.0.roster.party().next().unwrap().dv(), 12);
    assert_eq!(contract.work("Armor(2)"), "no gear better than yours");
}

#[cfg(feature = "ashfall-book")]
#[test]
fn a_level_is_spent_at_once() {
    let mut contract = Contract::of("add Kade build=warrior");
    let sheet = |contract: &Contract| contract.0.roster.party().next().unwrap().sheet.clone();
    let before = sheet(&contract);
    contract.work("Level");
    let after = sheet(&contract);
    assert!(after.level.get() == 2 && after.cp_spent > before.cp_spent);
}

#[test]
fn a_ready_made_party_sets_out_unassisted() {
    let said = super::after("solo seed=3\ngive-up").said("runs");
    assert!(said.contains("Given up") && !said.contains("assisted"), "{said}");
}

#[test]
fn nobody_rests_between_the_camps() {
    super::after(
        "add Ana\nsolo seed=3\n! rest long # only along the route\n! pass 8 hours # only along the route",
    );
}
