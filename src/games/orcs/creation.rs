//! Making a character: subrace, attributes, ash-name and perks.

use itertools::Itertools;
use strum::VariantArray;
use unicode_segmentation::UnicodeSegmentation;

use super::Orcs;
use super::items::Item;
use super::orc::{Attribute, Base, Orc, Size, Subrace};
use super::tables::TABLES;
use crate::engine::add::add_characters;
use crate::engine::text::{either, find};
use crate::engine::{Args, Done, Name, Play, Who, refuse, rule, tell};

/// Typed for an ancestor, it draws one.
pub const ROLL: &str = "roll";

/// The beginning of the name of the orc whose ashes were used.
fn ash_name(ancestor: &Name, play: &mut Play<'_>) -> Done<Name> {
    let ancestor = if ancestor.is(ROLL) { play.draw("an ancestor", &TABLES.ancestors)? } else { ancestor };
    let given = ancestor.as_str().split(['\'', '’']).find(|part| !part.is_empty()).unwrap_or_default();
    Ok(Name::ours(given.graphemes(true).take(TABLES.ash_name_letters).collect::<String>()))
}

fn typed_sheet(args: &Args, play: &mut Play<'_>) -> Done<Orc> {
    let subrace: Subrace = args.get("subrace")?.unwrap_or_default();
    let (npc, ondon) = (args.has("npc"), subrace == Subrace::Ondon);
    let mut orc = Orc { subrace, size: args.get("size")?, rank: args.get("rank")?, ..Orc::default() };
    for &attribute in Attribute::VARIANTS {
        let key = attribute.to_string();
        let base = match attribute {
            Attribute::Arcane => {
                args.get::<Option<Base>>(&key)?.unwrap_or(ondon.then_some(TABLES.usual_level))
            }
            _ => args.get(&key)?.or(Some(TABLES.usual_level)),
        };
        orc.attributes.extend(base.map(|base| (attribute, base)));
    }
    let magical = orc.base(Attribute::Arcane).is_some();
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
    Ok(orc)
}

impl Orcs {
    pub(super) fn add(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (name, orc) = (args.need("name")?, typed_sheet(args, play)?);
        // The form offers a roll to everyone, but only orcs are baptised.
        let ancestor =
            args.get::<Name>("ashes")?.filter(|ancestor| orc.subrace.is_orc() || !ancestor.is(ROLL));
        let added = add_characters(self, &name, args, play, |play| {
            let ash_name = ancestor.as_ref().map(|ancestor| ash_name(ancestor, play)).transpose()?;
            Ok(Orc { ash_name, ..orc.clone() })
        })?;
        for who in &added {
            let character = self.roster.get_mut(who.id)?;
            character.sheet.hp = character.max_hp().total().into();
        }
        let Some(who) = added.first().filter(|who| !who.npc) else { return Ok(()) };
        let character = self.roster.get(who.id)?;
        tell!(
            play,
            who,
            Plain,
            "is {}, {}, with {} HP",
            character.full_name(),
            orc.subrace.title(),
            character.sheet.hp
        );
        let points: i32 = orc.attributes.values().map(|base| base.get()).sum();
        if points > TABLES.budget {
            tell!(play, who, Warn, "has {points} points; our house budget is {}", TABLES.budget);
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
            [Attribute::Senses, Attribute::Craft].map(|attribute| orc.level(attribute, 0).total());
        let (mut shoots, mut beyond) = (false, Vec::new());
        for (name, item) in items {
            shoots |= item.weapon().is_some_and(|weapon| weapon.penetration.is_some());
            let task = match item {
                Item::Weapon(weapon) => weapon.jam.map(|jam| ("unjam a", orc.unjam_rating(jam).total())),
                Item::Explosive { rating, .. } => Some(("set an", rating.get())),
                _ => None,
            };
            let task = task.filter(|(_, rating)| !self.is_within_reach(craft, *rating));
            beyond.extend(task.map(|(task, _)| format!("{task} {name}")));
        }
        if shoots && !self.is_within_reach(senses, TABLES.aim(Size::Normal)) {
            tell!(play, who, Warn, "with Senses {senses} can never shoot a normal target");
        }
        if !beyond.is_empty() {
            tell!(play, who, Warn, "with Craft {craft} can never {}", either(beyond));
        }
        Ok(())
    }

    pub(super) fn baptise(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let who = args.who("name", &self.roster)?;
        let ash_name = ash_name(&args.get("ancestor")?.unwrap_or(Name::ours(ROLL)), play)?;
        let character = self.roster.get_mut(who.id)?;
        character.sheet.ash_name = Some(ash_name);
        tell!(play, &who, Story, "is baptised {}", character.full_name());
        Ok(())
    }

    pub(super) fn grant_perk(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (who, perk) = (args.who("name", &self.roster)?, args.need::<Name>("perk")?);
        let perks = &mut self.roster.sheet_mut(who.id)?.perks;
        if perks.iter().any(|held| held.is(perk.as_str())) {
            refuse!("{who} has that perk already.");
        }
        tell!(play, &who, Good, "gains a perk: {perk}");
        perks.push(perk);
        Ok(())
    }

    pub(super) fn scar(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (who, scar) = (args.who("name", &self.roster)?, args.need::<Name>("scar")?);
        tell!(play, &who, Story, "bears a new scar: {scar}");
        self.roster.sheet_mut(who.id).map(|orc| orc.scars.push(scar))
    }

    pub(super) fn erase(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let who = args.who("name", &self.roster)?;
        let orc = self.roster.sheet_mut(who.id)?;
        let marks = orc.perks.iter().chain(&orc.scars).unique().map(|mark| (mark, mark.clone()));
        let mark = find(args.word("mark")?, &format!("custom perk or scar of {who}'s"), marks)?;
        orc.perks.retain(|perk| *perk != mark);
        orc.scars.retain(|scar| *scar != mark);
        tell!(play, &who, Plain, "no longer has: {mark}");
        Ok(())
    }
}
