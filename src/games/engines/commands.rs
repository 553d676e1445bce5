//! The game's commands, and when each is open.

use super::descent::{BandNumber, Leg, StartingLength};
use super::engine::{Colour, TrainLength, Type};
use super::placing::{Face, Faces, Laid};
use super::tables::TABLES;
use super::turn::ExtraDice;
use super::{Engines, Phase, advisor, solo};
use crate::engine::add::Add;
use crate::engine::command::param::words;
use crate::engine::{Command, Done, Name, Param, Pick, Sought, Stop, Verb, Who, arguments, commands, refuse};

pub fn verbs() -> Vec<Verb<Engines>> {
    [play_verbs(), solo::verbs(), advisor::verbs(), vec![add()], train_verbs()]
        .into_iter()
        .flatten()
        .collect()
}

commands! {
    fn play_verbs for [Engines] in Play;

    #[derive(Default)]
    Act("act", "Roll for the Engine whose Turn it is", Engines::act).with_odds().when(before_the_roll) {
        power: bool = flag("Spend the Power for 2 dice"),
        deed: bool = flag("Claim this Speed's deed"),
        boon: bool = flag("Red's 6 dice, or Green's three with no roll"),
        dice: Option<ExtraDice> = option("More or fewer dice, by the GM's leave"),
        deed_name: Option<Sought> = option("The deed, by name").called("as").picks(|game: &Engines, _| {
            TABLES.at(game.speed()).deeds.iter().map(|deed| Pick::new(deed, "")).collect()
        }),
    }

    PlaceDice("place", "Lay dice on the Track, and pass the Turn", Engines::place).when(after_the_roll) {
        face: Vec<Laid> = words("In the order laid, or max for the most"),
    }

    Reroll("reroll", "Blue's Boon: throw some dice again", Engines::tough).with_odds().when(after_the_roll) {
        face: Vec<Faces> = words("The faces to throw again"),
    }

    TakeDamage("setback damage", "Falter, and lose Structure", |game, _, play| game.setback_damage(play))
        .with_odds()
        .when(gm_picks_the_setback) {}

    Lengthen("setback track", "Falter, and lengthen the Track", |game, _, play| game.setback_track(play))
        .when(gm_picks_the_setback) {}

    SetProblem("problem", "Set the next Problem; what is left out is drawn", Engines::set_problem)
        .when(gm_sets_the_problem)
    {
        title: Option<Name> = word("What stands in the way"),
        length: Option<StartingLength> = option("Spaces on the Track, 10 to 25"),
        band: Option<BandNumber> = option("The band to draw from"),
    }

    Shed("downtime shed", "Each Engine regains 1d6 Structure", Engines::engine_shed).when(in_downtime) {}

    Turntable("downtime turntable", "Change the order on the rails", Engines::turntable).when(in_downtime) {
        name: Vec<Who> = order(),
    }

    PressOn("downtime skip", "Press on without a stop", Engines::press_on).when(in_downtime) {}

    EndDescent("end", "End the descent, and sum it up", Engines::end_descent).when(may_end) {}
}

commands! {
    fn train_verbs for [Engines] in Characters;

    RollTrain("train", "Roll a whole train", Engines::roll_train).when(train_is_open) {
        engines: Option<TrainLength> = word("How many; three if left out"),
    }

    Rails("rails", "Set the order on the rails, before the first Problem", |game, it, play| {
        game.reorder(&it.name, play)
    })
    .when(before_the_descent) {
        name: Vec<Who> = order(),
    }
}

arguments! {
    #[derive(Default)]
    pub struct Parts for [Engines] {
        kind: Option<Type> = option("Gives the Power; rolled if left out").called("type").first(),
        colour: Option<Colour> = option("Gives the Boon; rolled if left out").first(),
    }
}

/// The shared `add`, in this game's words.
fn add() -> Verb<Engines> {
    let mut add = Add::<Parts>::verb().when(train_is_open);
    add.usage.summary = "Make an Engine; what is left out is rolled";
    add.usage.slots[0].help = "Leave it empty to roll one";
    add
}

impl PlaceDice {
    pub fn of(dice: &[Face]) -> Self {
        Self { face: Faces::each(dice).map(Laid::These).collect() }
    }

    pub fn most() -> Self {
        Self { face: vec![Laid::Most] }
    }
}

impl Reroll {
    pub fn of(dice: &[Face]) -> Self {
        Self { face: Faces::each(dice).collect() }
    }
}

fn order() -> Param<Engines> {
    words("Every Engine, front first: Space picks each").among(|_, engine| !engine.benched)
}

fn before_the_roll(game: &Engines) -> Done {
    let who = &game.active()?.name;
    match game.phase() {
        Phase::Placing => Err(Stop::Rule(format!("{who} has rolled, and must now `place` dice."))),
        Phase::Setback => Err(Stop::Rule(format!("{who} has faltered: take {}.", game.setback_commands()))),
        _ => Ok(()),
    }
}

fn gm_picks_the_setback(game: &Engines) -> Done {
    after_the_roll(game)?;
    solo::outside_solo(game, "Firebox picks the Setback: take it with `falter`")
}

fn train_is_open(game: &Engines) -> Done {
    solo::outside_solo(game, "nobody joins the train on the way")
}

pub fn after_the_roll(game: &Engines) -> Done {
    match (game.active()?, game.phase()) {
        (engine, Phase::Ready) => refuse!("{} has not rolled yet: `act` first.", engine.name),
        _ => Ok(()),
    }
}

pub fn line_is_clear(game: &Engines) -> Done {
    let why = match game.leg {
        _ if game.rails.is_empty() => {
            refuse!("There is no Engine on the rails. Make one with `add` or `train`.")
        }
        Leg::Between => return Ok(()),
        Leg::Problem => "The last Problem is not overcome yet.",
        Leg::Downtime => "Downtime comes first: `downtime shed`, `downtime turntable` or `downtime skip`.",
        Leg::Ended => "The descent has ended.",
    };
    Err(Stop::Rule(why.to_owned()))
}

fn in_downtime(game: &Engines) -> Done {
    match game.leg {
        Leg::Downtime => Ok(()),
        _ => Err(Stop::Rule("Downtime comes once, after a Problem is overcome.".to_owned())),
    }
}

fn gm_sets_the_problem(game: &Engines) -> Done {
    line_is_clear(game)?;
    let way = if game.long_line().is_some() { "`go` on" } else { "take `route left` or `route right`" };
    solo::outside_solo(game, &format!("Firebox sets the Problems: {way}"))
}

fn before_the_descent(game: &Engines) -> Done {
    match game.problem {
        Some(_) => Err(Stop::Rule("Once under way, the order changes only on the Turntable.".to_owned())),
        None => Ok(()),
    }
}

fn may_end(game: &Engines) -> Done {
    match game.leg {
        Leg::Ended => refuse!("The descent has ended already."),
        _ if game.running().is_some() => Ok(()),
        _ if game.problem.is_none() => refuse!("The descent has not begun."),
        Leg::Problem => Err(Stop::Rule("A Problem is still in the way.".to_owned())),
        Leg::Between | Leg::Downtime => Ok(()),
    }
}
