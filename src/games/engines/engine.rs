//! An Engine, how it is made, and the pool that it rolls.

use super::Engines;
use super::commands::{Parts, RollTrain};
use super::tables::TABLES;
use crate::engine::add::{Add, Crowd, add_characters};
use crate::engine::text::capital;
use crate::engine::{
    Basis, Bounded, Done, Name, Phrase, Play, Sum, Who, count, phrase, private, recorded, refuse, tell, words,
};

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
        pub triumphant: bool,
        /// The last Problem ended at Speed 6, and it has not rolled since.
        pub full_speed: bool,
        pub dice_laid: Tally,
        pub triumphs: Tally,
        pub setbacks: Tally,
    }
}

impl Engine {
    pub fn new(kind: Type, colour: Colour) -> Self {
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

    pub fn record(&self) -> Phrase {
        phrase!(
            "{dice} laid, {triumphs}, {setbacks}",
            dice = count(self.dice_laid.get(), "die", "dice"),
            triumphs = count(self.triumphs.get(), "triumph", "triumphs"),
            setbacks = count(self.setbacks.get(), "Setback", "Setbacks"),
        )
    }
}

/// ", Structure 6 → 4"
pub fn structure_change(who: &Who, before: Structure, after: Structure) -> Phrase {
    private(who, phrase!(", Structure {before} → {after}", before, after))
}

/// `add` for one Engine of the party.
pub fn one_engine(name: Option<Name>, own: Parts) -> Add<Parts> {
    Add { name, npc: false, own, player: None, crowd: Crowd::default() }
}

impl Engines {
    /// What is not given is rolled: the name, then the Type, then the Colour.
    pub(super) fn make_engines(&mut self, add: &Add<Parts>, play: &mut Play<'_>) -> Done {
        let Parts { kind, colour } = add.own;
        let name = add.name.clone().map_or_else(|| self.roll_name(false, play), Ok)?;
        let added = add_characters(self, &Add { name: Some(name), ..add.clone() }, play, |play| {
            let kind = kind.map_or_else(|| play.draw("the Engine's Type", &TABLES.types).copied(), Ok)?;
            let colour =
                colour.map_or_else(|| play.draw("the Engine's Colour", &TABLES.colours).copied(), Ok)?;
            Ok(Engine::new(kind, colour))
        })?;
        for who in added {
            let Engine { kind, colour, .. } = *self.roster.sheet(who.id)?;
            let (power, boon) = (TABLES.power(kind), TABLES.boon(colour));
            tell!(
                play,
                &who,
                Bookkeeping,
                Faint,
                "is a {colour} {kind}: {power}, {boon}",
                colour = capital(colour),
                kind = capital(kind),
                power,
                boon
            );
        }
        Ok(())
    }

    pub(super) fn roll_train(&mut self, RollTrain { engines }: &RollTrain, play: &mut Play<'_>) -> Done {
        for _ in 0..engines.unwrap_or(USUAL_TRAIN).get() {
            let name = self.roll_name(true, play)?;
            self.make_engines(&one_engine(Some(name), Parts::default()), play)?;
        }
        Ok(())
    }

    /// The part itself, or else the next on its table that no Engine's name has.
    fn unshared<'t>(&self, part: &'t String, table: &'t [String], has: fn(&str, &str) -> bool) -> &'t String {
        let mut from_here = table.iter().chain(table).skip_while(|row| *row != part);
        from_here.find(|row| !self.roster.iter().any(|engine| has(engine.name.as_str(), row))).unwrap_or(part)
    }

    /// A name already in use is rolled again. One that must be `unlike` the rest shares neither half with
    /// another, while the table allows.
    fn roll_name(&self, unlike: bool, play: &mut Play<'_>) -> Done<Name> {
        let is_free = |beginning: &String, end: &String| {
            Some(Name::ours(format!("{beginning}{end}"))).filter(|name| self.roster.named(name).is_none())
        };
        let mut all = itertools::iproduct!(&TABLES.name_beginnings, &TABLES.name_ends);
        if all.all(|(beginning, end)| is_free(beginning, end).is_none()) {
            refuse!("Every name on the table is in use. Give this Engine one of your own.");
        }
        loop {
            let beginning = play.draw("the beginning of the name", &TABLES.name_beginnings)?;
            let end = play.draw("the end of the name", &TABLES.name_ends)?;
            let moved_on = (
                self.unshared(beginning, &TABLES.name_beginnings, |name, part| name.starts_with(part)),
                self.unshared(end, &TABLES.name_ends, |name, part| name.ends_with(part)),
            );
            let (beginning, end) = if unlike { moved_on } else { (beginning, end) };
            if let Some(name) = is_free(beginning, end) {
                return Ok(name);
            }
        }
    }
}
