//! Spell slots, overcasting and Burnout.

use std::sync::LazyLock;

use serde::Deserialize;

use super::scene::{Hand, Scene};
use super::state::{Ends, Holds, Lasting};
use super::twilight::FATIGUE;
use crate::dice::Dice;
use crate::engine::{Basis, Done, Field, Listed, Name, Play, Sum, SumTerms, Verdict, Who, refuse, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::book_file;
use crate::games::ashfall::book::effect::{Caster, Effect, EffectKind, Moment, Per, Slot};
use crate::games::ashfall::gear::Humanity;
use crate::games::ashfall::powers::SpellLevel;
use crate::games::ashfall::sheet::{Person, Sheet, Small};

pub const SLOTS: [&str; 9] =
    ["slots.1", "slots.2", "slots.3", "slots.4", "slots.5", "slots.6", "slots.7", "slots.8", "slots.9"];

/// The Burnout at which each of its stages begins.
const MODERATE: i32 = 3;
const SEVERE: i32 = 6;
const CRITICAL: i32 = 9;
const COLLAPSE: i32 = 12;

static TABLES: LazyLock<SlotTables> = LazyLock::new(|| book_file!("slots.ron"));

/// A row for each level, of which the last holds from there on.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct SlotTables {
    full: Vec<Vec<i32>>,
    half: Vec<Vec<i32>>,
}

fn counter(level: i32) -> &'static str {
    place_of(level).and_then(|place| SLOTS.get(place)).unwrap_or(&"slots")
}

fn place_of(level: i32) -> Option<usize> {
    usize::try_from(level - 1).ok()
}

pub fn slot_fields() -> Vec<Field<Ashfall>> {
    let field = |(name, level): (&'static str, i32)| {
        let left = move |_: &Ashfall, one: &Person| one.slots_left(level);
        let field = Field::shown(name, "Spell slots left at that level", left).listed(Listed::Nowhere);
        field.settable(move |game, id, left: Small| {
            let one = game.roster.get_mut(id)?;
            let (most, spent) = (one.slots(level), one.sheet.live.count(Per::Long, name));
            if left.get() > most {
                refuse!("{} has at most {most} slots of level {level}.", one.name);
            }
            one.sheet.live.add(Per::Long, name, most - left.get() - spent);
            Ok(())
        })
    };
    SLOTS.into_iter().zip(1..).map(field).collect()
}

impl Sheet {
    pub fn is_burnt_out(&self) -> bool {
        self.live.burnout.get() >= MODERATE
    }

    /// Below the first stage, it weakens only the next spell.
    pub(super) fn has_a_little_burnout(&self) -> bool {
        (1..MODERATE).contains(&self.live.burnout.get())
    }

    pub(super) fn burnt_out<T: SumTerms>(&self, dc: Sum<T>) -> Sum<T> {
        dc.plus(-2 * i32::from(self.is_burnt_out()), "Burnout", Basis::Book, "from 3 points")
    }
}

impl Person {
    /// Lost Humanity counts down from their own highest slots, or with none from level 9. By the book, one with no
    /// slots has only the spells that need none.
    pub fn highest_spell(&self) -> Sum {
        let own = (1..=9).take_while(|level| self.table_slots(*level) > 0).last();
        let innate = || {
            let powers = self.sheet.powers.values().filter_map(|it| {
                it.spell.map(SpellLevel::get).filter(|level| *level == 0 || it.allowance.is_some())
            });
            powers
                .chain(self.sheet.features.values().filter_map(|it| it.spell().map(i32::from)))
                .max()
                .unwrap_or(-1)
        };
        self.sheet.highest_spell(
            own.unwrap_or_else(|| if self.sheet.by_the_book { innate() } else { SpellLevel::MAX.get() }),
        )
    }

    /// The highest level of which they have slots, spent or not.
    pub fn highest_slot(&self) -> u8 {
        (1..=9_u8).take_while(|level| self.slots(i32::from(*level)) > 0).last().unwrap_or(0)
    }

    pub fn slots(&self, level: i32) -> i32 {
        let is_lost = self.sheet.humanity < Humanity::MAX && level > self.highest_spell().total();
        if is_lost { 0 } else { self.table_slots(level) }
    }

    /// By the best of their tables.
    fn table_slots(&self, level: i32) -> i32 {
        let all = self.kept(
            |it| &it.slots,
            || {
                let mut best = [0; SLOTS.len()];
                for held in self.held_of(EffectKind::Slots, Scene::default()) {
                    let Effect::Slots(caster, most) = *held.effect else { continue };
                    let rows = if caster == Caster::Full { &TABLES.full } else { &TABLES.half };
                    let row = rows.iter().take(self.sheet.level.count() as usize).next_back();
                    for (best, count) in best.iter_mut().zip(row.into_iter().flatten()).take(most.into()) {
                        *best = (*best).max(*count);
                    }
                }
                best
            },
        );
        place_of(level).and_then(|place| all.get(place).copied()).unwrap_or(0)
    }

    pub(super) fn slots_left(&self, level: i32) -> i32 {
        (self.slots(level) - self.sheet.live.count(Per::Long, counter(level))).max(0)
    }

    /// The slot that is asked for, or else the lowest that will do.
    pub fn slot_for(
        &self,
        name: &dyn std::fmt::Display,
        least: i32,
        asked: Option<i32>,
    ) -> Result<i32, String> {
        let (who, has) = (&self.name, |level: &i32| self.slots_left(*level) > 0);
        match asked {
            Some(level) if level < least => Err(format!("{name} needs a slot of level {least} or more.")),
            Some(level) => {
                Some(level).filter(has).ok_or_else(|| format!("{who} has no level {level} slot left."))
            }
            None if self.slots(least) == 0 => {
                Err(format!("{who} has no slots of level {least}, which {name} needs."))
            }
            None => (least..=9).find(has).ok_or_else(|| {
                format!("{who} has no slot left for {name}. `overcast` casts it for Burnout.")
            }),
        }
    }

    /// What Humanity and Burnout have against a spell of this level.
    pub(super) fn bar_to_casting(&self, name: &Name, level: i32) -> Option<String> {
        let (who, burnout) = (&self.name, self.sheet.live.burnout.get());
        if self.sheet.humanity < Humanity::MAX && level > self.highest_spell().total() {
            return Some(format!("Humanity {} leaves {who} no spell of level {level}.", self.sheet.humanity));
        }
        (burnout >= CRITICAL && level > 0 || burnout >= SEVERE && level > 3)
            .then(|| format!("With Burnout {burnout}, {who} cannot cast {name} at level {level}."))
    }
}

impl Ashfall {
    pub fn spend_slot(&mut self, who: &Who, level: i32) -> Done {
        self.roster.sheet_mut(who.id).map(|sheet| sheet.live.add(Per::Long, counter(level), 1))
    }

    /// Gives the level of the slot, or 0 if they have none.
    pub(super) fn lose_slot(&mut self, who: &Who, which: Slot, play: &mut Play<'_>) -> Done<i32> {
        let one = self.roster.get(who.id)?;
        let mut held = (1..=9).filter(|level| one.slots_left(*level) > 0);
        let Some(level) = (if which == Slot::Lowest { held.next() } else { held.next_back() }) else {
            return Ok(0);
        };
        tell!(play, who, Result, Bad, "loses a level {level} slot", level);
        self.spend_slot(who, level).map(|()| level)
    }

    /// A rest gives back one slot of level 3 or less, unless a feature gives so many levels in its place.
    pub(super) fn recover_slots(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(who.id)?;
        let usual = (1..=3).rev().find(|level| one.slots_left(*level) < one.slots(*level)).unwrap_or(0);
        let own = one.figure(&Name::ours("slots"), "recovery", 0.into(), Scene::of(self)).flat;
        let restored = one.figure(&Name::ours("slots"), "restored", 0.into(), Scene::of(self)).flat.min(9);
        if restored < 1 {
            return self.regain_slots(who, usual.max(own), play);
        }
        for level in 1..=restored {
            let spent = self.roster.sheet(who.id)?.live.count(Per::Long, counter(level));
            self.give_back(who, level, spent, play)?;
        }
        self.regain_slots(who, own, play)
    }

    /// The highest that is spent, of at most this level.
    pub(super) fn regain_one_slot(&mut self, who: &Who, most: i32, play: &mut Play<'_>) -> Done {
        let live = &self.roster.sheet(who.id)?.live;
        let level = (1..=most.min(9)).rev().find(|level| live.count(Per::Long, counter(*level)) > 0);
        level.map_or(Ok(()), |level| self.give_back(who, level, 1, play))
    }

    fn give_back(&mut self, who: &Who, level: i32, back: i32, play: &mut Play<'_>) -> Done {
        if back > 0 {
            self.roster.sheet_mut(who.id)?.live.add(Per::Long, counter(level), -back);
            tell!(play, who, Result, Good, "regains level {level} slots: {back}", level, back);
        }
        Ok(())
    }

    /// Slots that add up to so many levels, the highest first.
    pub(super) fn regain_slots(&mut self, who: &Who, mut levels: i32, play: &mut Play<'_>) -> Done {
        for level in (1..=9).rev() {
            let back =
                self.roster.sheet(who.id)?.live.count(Per::Long, counter(level)).min(levels / level).max(0);
            levels -= back * level;
            self.give_back(who, level, back, play)?;
        }
        Ok(())
    }

    /// Says whether the spell works.
    pub(super) fn overcast(&mut self, who: &Who, level: i32, play: &mut Play<'_>) -> Done<bool> {
        let one = self.roster.get(who.id)?;
        let dc = 10 + level + one.sheet.live.burnout.get() + level;
        let roll = one.d20(one.sheet.casting_attribute(), None, &[]);
        let throw = self.throw(who, "overcasting", &roll, play)?;
        let short = dc - throw.total();
        let (result, exhaustion) = match short {
            ..=0 => ("it works", 0),
            1..=4 => ("it works, at a price", 1),
            5..=9 => ("it fizzles", 2),
            _ => ("it fails, with a Twilight Event", 0),
        };
        let tone = Verdict::of(short <= 0).tone();
        tell!(
            play,
            who,
            Roll,
            tone,
            "overcasts {throw} vs DC {dc}: {result}",
            throw = throw.in_words(),
            dc,
            result
        );
        if exhaustion > 0 {
            self.tire(who, exhaustion, play)?;
        }
        self.burn_out(who, level, play)?;
        if short >= 10 {
            self.twilight_event(who, play)?;
        }
        Ok(short < 5)
    }

    pub(super) fn burn_out(&mut self, who: &Who, points: i32, play: &mut Play<'_>) -> Done {
        let burnout = &mut self.roster.sheet_mut(who.id)?.live.burnout;
        let before = burnout.get();
        *burnout += points;
        let after = burnout.get();
        if after == before {
            return Ok(());
        }
        tell!(play, who, Result, Warn, "Burnout {before} → {after}", before, after);
        self.end_where(who, &|it| it.name.is(FATIGUE), play)?;
        if after > before && after < MODERATE {
            self.tire_magically(who, play)?;
        }
        if after > before {
            self.fire(
                &Moment::Gains(Name::ours("burnout")),
                who,
                None,
                &mut Hand::of_amount(after - before),
                play,
            )?;
        }
        let after = self.roster.sheet(who.id)?.live.burnout.get();
        if after >= COLLAPSE {
            let hours = play.roll(who, "hours unconscious", &Dice::of(1, 4))?.total();
            self.roster.sheet_mut(who.id)?.live.burnout = Small::MIN;
            self.tire(who, 2, play)?;
            let collapse = Lasting {
                by: Some((self.clock.get().saturating_add(hours * 3600)).into()),
                ..Lasting::of(
                    Name::ours("Burnout"),
                    who.id,
                    Holds::Condition(Name::ours("Unconscious")),
                    Ends::Never,
                )
            };
            self.leave_on(who, collapse, &format!("for {hours} h"), play)?;
        } else if before < CRITICAL && after >= CRITICAL {
            self.tire(who, 1, play)?;
        }
        Ok(())
    }
}
