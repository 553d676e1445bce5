//! Making a character: subrace, attributes, ash-name and perks.

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::Orcs;
use super::commands::{AddOptions, Baptise, Erase, GrantPerk};
use super::items::Item;
use super::orc::{Attribute, Base, Orc, Size, Subrace};
use super::tables::TABLES;
use crate::engine::add::{Add, add_characters};
use crate::engine::text::{either, find};
use crate::engine::value::{Settable, Shown};
use crate::engine::{Done, Name, Play, Value, Who, phrase, private, refuse, rule, tell};

/// Typed for an ancestor, it draws one.
pub const ROLL: &str = "roll";

/// A typed level of Arcane, or `none`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arcane(Option<Base>);

impl Value for Arcane {
    fn read(word: &str) -> Result<Self, String> {
        Settable::set_from(word).map(Self)
    }

    fn show(&self) -> String {
        self.0.shown().to_string()
    }

    fn hint() -> String {
        Base::hint()
    }
}

/// The beginning of the name of the orc whose ashes were used.
fn ash_name(ancestor: &Name, play: &mut Play<'_>) -> Done<Name> {
    let ancestor = if ancestor.is(ROLL) { play.draw("an ancestor", &TABLES.ancestors)? } else { ancestor };
    let given = ancestor.as_str().split(['\'', '’']).find(|part| !part.is_empty()).unwrap_or_default();
    Ok(Name::ours(given.graphemes(true).take(TABLES.ash_name_letters).collect::<String>()))
}

fn typed_sheet(add: &Add<AddOptions>, play: &mut Play<'_>) -> Done<Orc> {
    let (typed, npc, subrace) = (&add.own, add.npc, add.own.subrace.map(|typed| typed.0).unwrap_or_default());
    let ondon = subrace == Subrace::Ondon;
    let bases = [
        (Attribute::Brawn, typed.brawn),
        (Attribute::Craft, typed.craft),
        (Attribute::Spirit, typed.spirit),
        (Attribute::Agility, typed.agility),
        (Attribute::Senses, typed.senses),
    ];
    let bases = bases.map(|(attribute, base)| (attribute, base.unwrap_or(TABLES.usual_level)));
    let arcane = typed.arcane.map_or(ondon.then_some(TABLES.usual_level), |Arcane(base)| base);
    let attributes = bases.into_iter().chain(arcane.map(|base| (Attribute::Arcane, base))).collect();
    let magical = arcane.is_some();
    rule!(
        play,
        npc || subrace.is_orc(),
        "Players are orcs. Add `npc` to make the {subrace} one of the GM's."
    );
    rule!(
        play,
        !magical || ondon || !subrace.is_orc(),
        "Of the orcs, only the Ondon have Arcane: use subrace=ondon."
    );
    rule!(play, magical || !ondon || npc, "A player's Ondon has Arcane, from 1 to 5.");
    let flame = typed.flame.unwrap_or_default();
    Ok(Orc { subrace, attributes, flame, size: typed.size, rank: typed.rank.clone(), ..Orc::default() })
}

impl Orcs {
    pub(super) fn create(&mut self, add: &Add<AddOptions>, play: &mut Play<'_>) -> Done {
        let orc = typed_sheet(add, play)?;
        // The form offers a roll to everyone, but only orcs are baptised.
        let ancestor = add.own.ashes.as_ref().filter(|ancestor| orc.subrace.is_orc() || !ancestor.is(ROLL));
        let added = add_characters(self, add, play, |play| {
            let ash_name = ancestor.map(|ancestor| ash_name(ancestor, play)).transpose()?;
            Ok(Orc { ash_name, ..orc.clone() })
        })?;
        for who in &added {
            let character = self.roster.get_mut(who.id)?;
            character.sheet.hp = character.max_hp().into();
        }
        let Some(who) = added.first().filter(|who| !who.npc) else { return Ok(()) };
        let character = self.roster.get(who.id)?;
        tell!(
            play,
            who,
            Result,
            Plain,
            "is {who}{ash}, {subrace}, with {hp} HP",
            who,
            ash = character.sheet.ash_suffix(),
            subrace = orc.subrace.title(),
            hp = character.sheet.hp
        );
        let points: i32 = orc.attributes.values().map(|base| base.get()).sum();
        if points > TABLES.budget {
            tell!(
                play,
                who,
                Bookkeeping,
                Warn,
                "has {points} points; our house budget is {budget}",
                points,
                budget = TABLES.budget
            );
        }
        self.warn_of_limits(who, TABLES.items.iter().map(|(name, item)| (name, item)), play)
    }

    /// Names what this character's dice can never do with these items.
    pub(super) fn warn_of_limits<'i>(
        &self,
        who: &Who,
        items: impl IntoIterator<Item = (&'i Name, &'i Item)>,
        play: &mut Play<'_>,
    ) -> Done {
        let orc = self.roster.sheet(who.id)?;
        let [senses, craft] =
            [Attribute::Senses, Attribute::Craft].map(|attribute| orc.level(self, attribute, 0));
        let (mut shoots, mut beyond) = (false, Vec::new());
        for (name, item) in items {
            shoots |= item.weapon().is_some_and(|weapon| weapon.penetration.is_some());
            let task = match item {
                Item::Weapon(weapon) => weapon.jam.map(|jam| ("unjam a", orc.unjam_rating(jam))),
                Item::Explosive { rating, .. } => Some(("set an", rating.get())),
                _ => None,
            };
            let task = task.filter(|(_, rating)| !self.is_within_reach(craft, *rating));
            beyond.extend(task.map(|(task, _)| format!("{task} {name}")));
        }
        let with = |attribute: &str, level: i32| {
            private(who, phrase!("with {attribute} {level} ", attribute, level))
        };
        if shoots && !self.is_within_reach(senses, TABLES.aim(Size::Normal)) {
            tell!(
                play,
                who,
                Bookkeeping,
                Warn,
                "{with}can never shoot a normal target",
                with = with("Senses", senses)
            );
        }
        if !beyond.is_empty() {
            tell!(
                play,
                who,
                Bookkeeping,
                Warn,
                "{with}can never {tasks}",
                with = with("Craft", craft),
                tasks = either(beyond)
            );
        }
        Ok(())
    }

    pub(super) fn baptise(&mut self, Baptise { name: who, ancestor }: &Baptise, play: &mut Play<'_>) -> Done {
        let ash_name = ash_name(ancestor.as_ref().unwrap_or(&Name::ours(ROLL)), play)?;
        let orc = self.roster.sheet_mut(who.id)?;
        orc.ash_name = Some(ash_name);
        tell!(play, who, Result(Milestone), Story, "is baptised {who}{ash}", who, ash = orc.ash_suffix());
        Ok(())
    }

    pub(super) fn grant_perk(
        &mut self,
        GrantPerk { name: who, perk }: &GrantPerk,
        play: &mut Play<'_>,
    ) -> Done {
        let perks = &mut self.roster.sheet_mut(who.id)?.perks;
        if perks.iter().any(|held| held.is(perk.as_str())) {
            refuse!("{who} has that perk already.");
        }
        tell!(play, who, Result(Milestone), Good, "gains a perk: {perk}", perk);
        perks.push(perk.clone());
        Ok(())
    }

    pub(super) fn scar(&mut self, who: &Who, scar: Name, play: &mut Play<'_>) -> Done {
        tell!(play, who, Result(Milestone), Story, "bears a new scar: {scar}", scar);
        self.roster.sheet_mut(who.id).map(|orc| orc.scars.push(scar))
    }

    pub(super) fn erase(&mut self, Erase { name: who, mark }: &Erase, play: &mut Play<'_>) -> Done {
        let orc = self.roster.sheet_mut(who.id)?;
        let marks = orc.perks.iter().chain(&orc.scars).unique().map(|mark| (mark, mark.clone()));
        let mark = find(mark, format_args!("custom perk or scar of {who}'s"), marks)?;
        orc.perks.retain(|perk| *perk != mark);
        orc.scars.retain(|scar| *scar != mark);
        tell!(play, who, Result, Plain, "no longer has: {mark}", mark);
        Ok(())
    }
}
