//! The solo run's own effects.

use super::super::Chronicles;
use super::super::sheet::Adventurer;
use super::super::stats::Stat;
use super::{after, assert_has};
use crate::dice::Seed;
use crate::engine::bots::{Ending, ForecastDice};
use crate::engine::solo::{RunRules, needed};
use crate::engine::{Character, Common, Game, Obeys, Play, asset};

struct Trek(Chronicles, Common);

impl Trek {
    /// At the first place, with this party.
    fn of(party: &str) -> Self {
        let mut trek = Self(Chronicles::default(), Common::default());
        trek.play(&format!("{party}\n solo seed=1\n go 1"));
        trek
    }

    fn with<T>(&mut self, work: impl FnOnce(&mut Chronicles, &mut Play<'_>) -> T) -> T {
        work(&mut self.0, &mut Play::new(&mut self.1, &mut ForecastDice::new(Seed(0), 0)))
    }

    fn play(&mut self, script: &str) {
        for line in script.lines().map(str::trim).filter(|line| !line.is_empty()) {
            self.with(|game, play| game.obey_line(line, play).and_then(|()| game.settle(play))).unwrap();
        }
    }

    fn work(&mut self, effect: &str) {
        self.with(|game, play| game.work(&asset::read(effect).unwrap(), play)).unwrap();
    }

    fn bar(&self, effect: &str) -> String {
        self.0.bars(&asset::read(effect).unwrap(), needed(&self.1).unwrap()).unwrap_or_default()
    }

    fn stock(&self, name: &str) -> i32 {
        needed(&self.1).unwrap().stock(name)
    }

    fn hp(&self) -> Vec<i32> {
        self.0.roster.party().map(|one| one.sheet.hp.get()).collect()
    }

    fn foes(&self) -> impl Iterator<Item = &Character<Adventurer>> {
        self.0.roster.iter().filter(|one| one.npc)
    }
}

const BANDITS: &str = r#"Fight(foes: [("Thug", "Bandit", 3)], land: Wilds)"#;

/// The sleep table: two of each at comfort 1 give 3 HP, and none at comfort 0 take 2d6.
#[test]
fn a_night_is_served_from_the_stocks_by_the_sleep_table() {
    let mut trek = Trek::of("add Ada\n add Bo\n damage Ada Bo 5");
    let before = (trek.stock("Rations"), trek.stock("Water"));
    trek.work("Night(2, 1)");
    assert_eq!(
        (trek.hp(), trek.stock("Rations"), trek.stock("Water")),
        (vec![23, 23], before.0 - 2, before.1 - 2)
    );
    trek.1.run.as_mut().unwrap().spend("Water", 99);
    assert_has(trek.bar("Night(3, 2)"), "3 Rations and 3 Water");
    trek.work("Night(1, 0)");
    assert!(trek.hp().iter().all(|hp| (11..=21).contains(hp)), "{:?}", trek.hp());
    assert_eq!(trek.stock("Rations"), before.0 - 2, "food is no good without water");
}

#[test]
fn hardship_leaves_1_hp() {
    let mut trek = Trek::of("add Ada\n add Bo\n damage Bo 22");
    trek.work("Hp(All, -5)");
    assert_eq!(trek.hp(), [20, 1]);
}

#[test]
fn twice_the_party_meets_foes_with_twice_the_hp() {
    let foes = |count| {
        let mut trek = Trek::of(
            &(1..=count).map(|it| format!("add P{it}\n equip P{it} longsword\n")).collect::<String>(),
        );
        trek.work(r#"Fight(foes: [("Thug", "Bandit", 4)], land: Wilds)"#);
        f64::from(trek.foes().map(|one| one.sheet.stat(Stat::MaxHp)).sum::<i32>())
    };
    assert!((1.9..2.1).contains(&(foes(6) / foes(3))), "{} and {}", foes(6), foes(3));
}

#[test]
fn after_a_win_the_fallen_come_round_and_the_field_is_cleared() {
    let mut trek = Trek::of("add Ada\n add Bo");
    trek.work(BANDITS);
    trek.play("set Bo hp -4\n condition Ada Burning");
    trek.with(|game, play| game.wind_up(Ending::Won, play)).unwrap();
    assert_eq!((trek.hp(), trek.foes().count()), (vec![25, 1], 0));
    assert!(trek.0.maps.current().is_none() && trek.0.roster.iter().all(|one| one.conditions.is_empty()));
}

#[test]
fn a_choice_says_what_it_lacks() {
    let mut trek = Trek::of("add Ada\n add Bo crafting=1");
    assert_has(trek.bar("Spice(-2)"), "2 Spice");
    assert_has(trek.bar("Skilled(Alchemy, 1)"), "someone with alchemy 1");
    assert_eq!(trek.bar("Skilled(Crafting, 1)"), "");
    assert_has(trek.bar("Recruit"), "no empty place");
    trek.play("set Bo status dead");
    assert_eq!(trek.bar("Recruit"), "");
    trek.work("Recruit");
    assert_eq!(trek.hp().len(), 2);
    assert_has(trek.bar("Recruit"), "no empty place");
}

#[test]
fn nobody_sets_out_from_a_fight() {
    after("add Ada\n foe Wolf\n fight\n ! solo # A fight is on");
}
