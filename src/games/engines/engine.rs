//! An Engine, how it is made, and the pool that it rolls.

use super::Engines;
use super::tables::TABLES;
use crate::engine::add::add_characters;
use crate::engine::text::capital;
use crate::engine::{Args, Basis, Bounded, Done, Name, Play, Sum, recorded, refuse, tell, words};

pub type Structure = Bounded<0, 6>;
pub type Tally = Bounded<0, 999_999>;
pub type TrainLength = Bounded<1, 12>;

pub const USUAL_TRAIN: TrainLength = TrainLength::new(3);

words! {
    pub enum Type {
        Electric,
        Diesel,
        Steam,
    }
}

words! {
    pub enum Colour {
        Green,
        Red,
        Blue,
    }
}

words! {
    pub enum Charge {
        Ready,
        Spent,
    }
}

recorded! {
    pub struct Engine {
        pub kind: Type,
        pub colour: Colour,
        pub structure: Structure,
        pub power: Charge,
        pub boon: Charge,
        /// Its last Turn was a triumph.
        pub triumphant: bool => fleeting,
        /// The last Problem ended at Speed 6, and it has not rolled since.
        pub full_speed: bool => fleeting,
        pub dice_laid: Tally => fleeting,
        pub triumphs: Tally => fleeting,
        pub setbacks: Tally => fleeting,
    }
}

impl Engine {
    fn new(kind: Type, colour: Colour) -> Self {
        Self {
            kind,
            colour,
            structure: Structure::MAX,
            power: Charge::Ready,
            boon: Charge::Ready,
            triumphant: false,
            full_speed: false,
            dice_laid: Tally::MIN,
            triumphs: Tally::MIN,
            setbacks: Tally::MIN,
        }
    }

    pub fn damage(&self) -> i32 {
        Structure::MAX.get() - self.structure.get()
    }

    /// Its next roll, before the dice that it may choose to add.
    pub fn pool(&self) -> Sum {
        Sum::of(TABLES.base_pool, "base", Basis::Book, "every Turn starts from 6d6")
            .plus(-self.damage(), "damage", Basis::Book, "one die for each point of Structure lost")
            .at_least(1, "minimum", Basis::Ruling, "damage leaves one die, before any bonus")
            .plus(self.triumphant.into(), "triumph", Basis::Book, "its last Turn laid three dice or more")
            .plus(
                self.full_speed.into(),
                "full Speed",
                Basis::Ruling,
                "a finish at Speed 6 helps every Engine",
            )
    }

    /// How many dice Blue's Boon would throw again.
    pub fn tough_dice(&self) -> usize {
        self.damage().unsigned_abs() as usize * TABLES.tough_dice_for_each_damage
    }
}

impl Engines {
    /// What is not given is rolled: the name, then the Type, then the Colour.
    pub(super) fn add(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (kind, colour) = (args.get("type")?, args.get("colour")?);
        let name = args.get("name")?.map_or_else(|| self.roll_name(play), Ok)?;
        let added = add_characters(self, &name, args, play, |play| {
            let kind = kind.map_or_else(|| play.draw("the Engine's Type", &TABLES.types).copied(), Ok)?;
            let colour =
                colour.map_or_else(|| play.draw("the Engine's Colour", &TABLES.colours).copied(), Ok)?;
            Ok(Engine::new(kind, colour))
        })?;
        for who in added {
            let Engine { kind, colour, .. } = *self.roster.sheet(who.id)?;
            let (power, boon) = (TABLES.power(kind), TABLES.boon(colour));
            tell!(play, &who, Faint, "is a {} {}: {power}, {boon}", capital(colour), capital(kind));
        }
        Ok(())
    }

    pub(super) fn train(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let length = args.get("engines")?.unwrap_or(USUAL_TRAIN);
        (0..length.get()).try_for_each(|_| self.add(&Args::default(), play))
    }

    /// A name already in use is rolled again.
    fn roll_name(&self, play: &mut Play<'_>) -> Done<Name> {
        let is_free = |beginning: &String, end: &String| {
            Some(Name::ours(format!("{beginning}{end}"))).filter(|name| self.roster.named(name).is_none())
        };
        let mut all = itertools::iproduct!(&TABLES.name_beginnings, &TABLES.name_ends);
        if all.all(|(beginning, end)| is_free(beginning, end).is_none()) {
            refuse!("Every name on the table is in use. Give this Engine one of your own.");
        }
        loop {
            let beginning = play.draw("the beginning of the name", &TABLES.name_beginnings)?;
            if let Some(name) = is_free(beginning, play.draw("the end of the name", &TABLES.name_ends)?) {
                return Ok(name);
            }
        }
    }
}
