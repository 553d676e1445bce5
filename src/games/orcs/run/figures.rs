//! The raid's foes and house values, from `assets/orcs/raid.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::dice::Seed;
use crate::engine::bots::ForecastDice;
use crate::engine::{Character, Common, Done, Game, Name, Obeys, Play, ReadyMade, Stop, asset};
use crate::games::orcs::Orcs;
use crate::games::orcs::orc::Orc;

pub static RAID: LazyLock<Figures> = LazyLock::new(|| asset::tuned!("orcs/raid.ron"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figures {
    pub(super) heroes: Vec<Name>,
    pub(super) party: usize,
    pub(super) powder: BTreeMap<Name, i32>,
    pub blast_catches: usize,
    pub(super) time_to_set: i32,
    pub(super) breather: i32,
    pub(super) foes_in_percent: (i32, i32, i32),
    pub(super) yardstick: Vec<Name>,
    pub(super) usual_strength: f64,
    pub(super) ranks: Vec<Rank>,
    pub(super) points_for_rank: i32,
    pub(super) points_for_glory: i32,
    pub(super) care: Care,
    pub(super) outlooks: Vec<(f64, String)>,
    pub(super) deaths: Vec<String>,
    pub(super) wakings: Vec<String>,
    pub(super) retreats: Vec<String>,
    pub(super) defeats: Vec<String>,
    usual_foes: Vec<Name>,
    foes: Vec<ReadyMade>,
    pub(super) recruits: Vec<ReadyMade>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rank {
    pub title: Name,
    pub due: String,
    pub won: String,
    pub lost: String,
}

/// What things are worth to careful play, in HP.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Care {
    pub life: f64,
    pub level: f64,
    pub gear: f64,
    pub defeat: f64,
    pub keg: f64,
    pub shot: f64,
    pub last_shots: f64,
    pub powder_a_place: f64,
}

/// One of each foe, made once by the rules, to be copied into fights and weighed before them.
static FOES: LazyLock<Done<Orcs>> = LazyLock::new(|| {
    let (mut game, mut common, mut dice) =
        (Orcs::default(), Common::default(), ForecastDice::new(Seed(0), 0));
    let play = &mut Play::new(&mut common, &mut dice);
    RAID.usual_foes.iter().try_for_each(|name| game.obey_line(&format!("foe \"{name}\""), play))?;
    RAID.foes.iter().try_for_each(|foe| foe.bring_in(&mut game, play))?;
    Ok(game)
});

pub(super) fn foe(name: &Name) -> Done<&'static Character<Orc>> {
    let all = FOES.as_ref().map_err(|stop| Stop::Nonsense(stop.to_string()))?;
    all.roster().named(name).ok_or_else(|| Stop::Nonsense(format!("A raid has no foe called {name}.")))
}
