//! Shoves, forced movement and falls.

use super::Ashfall;
use super::attributes::{Ability, Skill};
use super::book::effect::{Knack, Stat};
use super::checks::WIN;
use super::commands::{Fall, Position, Shove};
use super::conditions::{Effect, PRONE};
use super::d20::D20;
use super::features::{Hand, Scene};
use super::harm::{Blow, DamageType};
use super::measures::{self, Range};
use super::position::Gap;
use super::sheet::Person;
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::fight::{self, Status};
use crate::engine::map::{self, Bearing};
use crate::engine::{Done, Play, Verdict, Who, refuse, rule, tell};
use crate::geometry::{Footprint, PushEnd};

pub const ATHLETICS: Ability = Ability::Skill(Skill::Athletics);
const ACROBATICS: Ability = Ability::Skill(Skill::Acrobatics);

impl Person {
    pub fn can_resist(&self) -> bool {
        self.sheet.status == Status::Up && self.cause_of(&Effect::NoActions).is_none()
    }

    /// The better of Athletics and Acrobatics. Whoever cannot act has no roll.
    pub fn against_a_shove(&self) -> Option<(Ability, D20)> {
        let rolls = [ACROBATICS, ATHLETICS].map(|skill| (skill, self.check(skill, false)));
        rolls.into_iter().max_by_key(|(_, roll)| roll.bonus.total()).filter(|_| self.can_resist())
    }
}

pub fn bar_to_shoving(target: &Person, bearing: Option<&Bearing>) -> Option<String> {
    Gap::of(Position::default(), bearing).bar(&target.name, "a shove", Some(Range::of(TABLES.space.reach)))
}

impl Ashfall {
    pub(super) fn shove(&mut self, it: &Shove, play: &mut Play<'_>) -> Done {
        let target = &it.target;
        let who = fight::actor(self, it.by.as_ref(), Some(target), play)?;
        if who.id == target.id {
            refuse!("A shove takes two: name someone besides {who}.");
        }
        self.pay(&who, TABLES.space.shove_actions, play)?;
        let defender = self.roster.get(target.id)?;
        rule!(play, defender.sheet.status != Status::Dead, "{target} is dead already.");
        let bar = bar_to_shoving(defender, map::bearing(self, who.id, target.id).as_ref());
        bar.map_or(Ok(()), |why| play.breach(why))?;

        tell!(play, &who, Action, Accent, "shoves {target}", target);
        let mut won = true;
        if let Some((skill, theirs)) = defender.against_a_shove() {
            let own = self.roster.get(who.id)?.check(ATHLETICS, false).declared(it.situation, None);
            let total = self.contend(&who, ATHLETICS, &own, play)?;
            won = total > self.contend(target, skill, &theirs, play)?;
            play.latest(total, Verdict::of(won));
        }
        play.chance(WIN, won);
        // A preview shows where they would go, whatever its dice say.
        if !won && !play.is_preview() {
            tell!(play, target, Result, Strong, "stands firm");
            Ok(())
        } else if it.prone {
            self.inflict(target, PRONE, play)
        } else {
            self.push(target, map::footprint(self, who.id), TABLES.space.shove, play)
        }
    }

    /// Off the map, the GM is left to move them.
    pub(super) fn push(
        &mut self,
        who: &Who,
        from: Option<Footprint>,
        feet: i32,
        play: &mut Play<'_>,
    ) -> Done {
        if let Some(cause) = self.roster.get(who.id)?.knack(Knack::Immovable, Scene::of(self)) {
            tell!(play, who, Result, Strong, "cannot be moved: {cause}", cause);
            return Ok(());
        }
        let pushed = from.map(|from| map::push(self, who, from, measures::length(feet), play)).transpose()?;
        let pushed = pushed.flatten();
        if let Some(pushed) = &pushed {
            self.pass_through_zones(who, &pushed.path, play)?;
        }
        match pushed.map(|pushed| pushed.end) {
            None => tell!(play, who, Result, Plain, "is pushed {feet} ft", feet),
            Some(PushEnd::Fall { levels }) => {
                let feet = measures::height(i32::try_from(levels).unwrap_or(i32::MAX));
                if !play.is_preview() {
                    return self.fall_from(who, feet, play);
                }
                play.cite(format!("{who} would fall {feet} ft"));
            }
            Some(_) => {}
        }
        Ok(())
    }

    pub(super) fn fall_as_typed(&mut self, Fall { name: who, feet }: &Fall, play: &mut Play<'_>) -> Done {
        rule!(play, self.roster.sheet(who.id)?.status != Status::Dead, "{who} is dead already.");
        self.fall_from(who, feet.get(), play)
    }

    /// Acrobatics takes off dice, and whoever has any left to roll lands Prone.
    pub(super) fn fall_from(&mut self, who: &Who, feet: i32, play: &mut Play<'_>) -> Done {
        let (falls, person) = (&TABLES.space.fall, self.roster.get(who.id)?);
        if person.sheet.status == Status::Dead {
            return Ok(());
        }
        tell!(play, who, Result, Bad, "falls {feet} ft", feet);
        let felt = (feet - person.bonus(Stat::SoftFall, Scene::of(self))).max(0);
        let mut dice = (felt / falls.feet_a_die).min(falls.most_dice);
        if dice > 0 && person.can_resist() {
            let roll = person.check(ACROBATICS, false);
            let throw = self.throw(who, "acrobatics check", &roll, play)?;
            let reached = falls.acrobatics.iter().filter(|dc| throw.against(**dc) >= Verdict::Success);
            let spared = dice.min(reached.count() as i32);
            tell!(
                play,
                who,
                Roll,
                Plain,
                "acrobatics {throw}: {spared} of {dice} dice off",
                throw = throw.in_words(),
                spared,
                dice
            );
            roll.explain(who, play);
            dice -= spared;
        }
        if dice == 0 {
            tell!(play, who, Result, Good, "lands unhurt");
            play.measure("damage", 0);
            return Ok(());
        }
        let thrown = play.roll(who, "fall", &Dice::of(dice.unsigned_abs(), falls.die))?;
        tell!(play, who, Roll, Warn, "fall {dice}", dice = thrown.dice());
        let blow = Blow { amount: thrown.total(), kind: Some(DamageType::Physical), critical: false };
        let taken = self.wound_by(who, vec![blow], None, &Hand::of_cause("fall", &["bludgeoning"]), play)?;
        play.measure("damage", taken);
        self.inflict_on_the_living(who, PRONE, play)
    }
}
