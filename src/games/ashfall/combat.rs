//! Combat mode: initiative, surprise, and the three actions and one reaction of a round.

use super::attributes::Attribute;
use super::commands::{DamageOptions, FightOptions, React, Spend, Stride, TakeAction};
use super::conditions::{self, Effect, SURPRISED};
use super::harm::Blow;
use super::sheet::Person;
use super::tables::{ActionEffect, TABLES};
use super::{Ashfall, Days, view};
use crate::engine::fight::{self, Condition, Fight, Fighting, Fights, Initiative, Start, Status, Until};
use crate::engine::text::counted;
use crate::engine::{
    Bounded, Done, Gauge, Name, Pick, Play, Rich, Who, count, only_if, refuse, rule, tell, words,
};

pub type Actions = Bounded<0, 3>;
pub type Cost = Bounded<1, 3>;
pub type Feet = Bounded<1, 999>;

const ROUND_SECONDS: i32 = 6;

words! {
    #[derive(Default)]
    pub enum Reaction {
        #[default]
        Ready,
        Spent,
    }
}

words! {
    /// Who is surprised as a fight starts.
    pub enum Ambushed {
        Party,
        Foes,
    }
}

impl Fighting for Ashfall {
    type FightOptions = FightOptions;
    type DamageOptions = DamageOptions;

    fn fights(&self) -> &Fights {
        &self.fights
    }

    fn fights_mut(&mut self) -> &mut Fights {
        &mut self.fights
    }

    fn hp(&self, person: &Person) -> Gauge {
        Gauge { now: person.sheet.hp.get(), most: person.max_hp().total() }
    }

    fn status(&self, person: &Person) -> Status {
        person.sheet.status
    }

    fn initiative(&mut self, who: &Who, _: &Start<Self>, play: &mut Play<'_>) -> Done<Initiative> {
        let person = self.roster.get(who.id)?;
        let (roll, tiebreak) = (person.initiative(), person.sheet.score(Attribute::Agility).get());
        let throw = self.throw(who, "initiative", &roll, play)?;
        tell!(play, who, Bookkeeping, Faint, "initiative {throw}", throw = throw.in_words());
        Ok(Initiative { score: throw.total(), tiebreak })
    }

    fn damage(&mut self, who: &Who, amount: i32, options: &DamageOptions, play: &mut Play<'_>) -> Done {
        let kind = (!options.direct).then_some(options.kind.unwrap_or_default());
        self.wound(who, Blow { amount, kind, critical: options.critical }, play).map(drop)
    }

    fn heal(&mut self, who: &Who, amount: i32, play: &mut Play<'_>) -> Done {
        self.restore(who, amount, None, play).map(drop)
    }

    fn can_act(&self, person: &Person) -> bool {
        person.sheet.actions > Actions::MIN
    }

    fn tags(&self, person: &Person) -> (Rich, Rich) {
        view::tags(self, person)
    }

    /// The dying have a death save to make, and the stable can still bleed.
    fn takes_turns(&self, person: &Person) -> bool {
        match person.sheet.status {
            Status::Up => !(person.has(SURPRISED) && self.fight().is_some_and(|fight| fight.round() == 1)),
            Status::Dying => true,
            Status::Down => person.wasting().is_some(),
            Status::Dead => false,
        }
    }

    fn conditions() -> Vec<Pick> {
        conditions::picks()
    }

    fn check_condition(name: &Name) -> Done {
        only_if(!name.is("exhaustion"), "Exhaustion comes in levels: `exhaust` adds one.")?;
        only_if(!name.is("dying"), "A character is dying at 0 HP: use `damage`, or `set` their status.")?;
        only_if(!name.is("stabilized"), "`treat` stabilizes the dying, or `set` their status.")
    }

    fn joins(&mut self, who: &Who, start: &Start<Self>, play: &mut Play<'_>) -> Done {
        let person = self.roster.get_mut(who.id)?;
        (person.sheet.actions, person.sheet.reaction) = (Actions::MIN, Reaction::Ready);
        let side = if who.npc { Ambushed::Foes } else { Ambushed::Party };
        if person.has(SURPRISED) || start.own.surprised == Some(side) {
            let surprised = Condition { name: Name::ours(SURPRISED), until: Until::End(who.id) };
            play.quietly(|play| fight::impose(self, who, surprised, play))?;
            tell!(play, who, Result, Warn, "is Surprised, and loses a turn");
        }
        Ok(())
    }

    fn fight_starts(&mut self, _: &Start<Self>, _: &mut Play<'_>) -> Done {
        (self.timed_round, self.downtime) = (0, Days::MIN);
        Ok(())
    }

    fn turn_starts(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let round = self.fight().map_or(0, Fight::round);
        self.clock += ROUND_SECONDS * round.saturating_sub(self.timed_round).max(0);
        self.timed_round = round;
        let was_dying = self.roster.sheet(who.id)?.status == Status::Dying;
        self.bleed_and_burn(who, play)?;
        if was_dying && self.roster.sheet(who.id)?.status == Status::Dying {
            self.death_save(who, play)?;
        }
        self.refresh(who, Actions::MAX)?;
        self.roster.sheet_mut(who.id).map(|sheet| sheet.reaction = Reaction::Ready)
    }

    fn turn_ends(&mut self, who: &Who, _: &mut Play<'_>) -> Done {
        self.refresh(who, Actions::MIN)
    }

    fn leaves(&mut self, who: &Who, _: &mut Play<'_>) -> Done {
        self.refresh(who, Actions::MAX)?;
        self.roster.sheet_mut(who.id).map(|sheet| sheet.reaction = Reaction::Ready)
    }
}

impl Ashfall {
    fn refresh(&mut self, who: &Who, actions: Actions) -> Done {
        let sheet = self.roster.sheet_mut(who.id)?;
        (sheet.actions, sheet.attacks_made, sheet.aiming) = (actions, 0.into(), false);
        Ok(())
    }

    pub(super) fn is_waiting(&self, who: &Who) -> bool {
        self.fight().is_some_and(|fight| fight.includes(who.id) && !fight.is_turn_of(who.id))
    }

    /// Actions are counted only in a fight.
    pub(super) fn pay(&mut self, who: &Who, cost: i32, play: &mut Play<'_>) -> Done {
        if let Some(cause) = self.roster.get(who.id)?.cause_of(&Effect::NoActions) {
            play.breach(format!("{who} is {cause}, and has no actions. `cure` ends it."))?;
        }
        if !self.is_fighting(who.id) {
            return Ok(());
        }
        let advice = if self.is_waiting(who) { "It is not their turn" } else { "`next` passes the turn" };
        let actions = &mut self.roster.sheet_mut(who.id)?.actions;
        rule!(
            play,
            actions.get() >= cost,
            "That takes {}, and {who} has {actions}. {advice}.",
            counted(cost, "action", "actions")
        );
        *actions -= cost;
        Ok(())
    }

    pub(super) fn use_reaction(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let person = self.roster.get_mut(who.id)?;
        if let Some(cause) = person.cause_of(&Effect::NoReactions) {
            play.breach(format!("{who} has no reactions: {cause}."))?;
        }
        let reaction = std::mem::replace(&mut person.sheet.reaction, Reaction::Spent);
        rule!(
            play,
            reaction == Reaction::Ready,
            "{who} has reacted, and cannot again until their turn starts."
        );
        tell!(play, who, Bookkeeping, Plain, "uses their reaction");
        Ok(())
    }

    pub(super) fn react(&mut self, React { name: who }: &React, play: &mut Play<'_>) -> Done {
        if !self.is_fighting(who.id) {
            refuse!("{who} is not in this fight. `join` brings them in.");
        }
        let status = self.roster.sheet(who.id)?.status;
        rule!(play, status == Status::Up, "{who} is {status}, and cannot react.");
        self.use_reaction(who, play)
    }

    pub(super) fn spend(&mut self, Spend { actions, by }: &Spend, play: &mut Play<'_>) -> Done {
        let (who, cost) = (fight::actor(self, by.as_ref(), None, play)?, actions.get());
        self.pay(&who, cost, play)?;
        tell!(play, &who, Bookkeeping, Plain, "spends {actions}", actions = count(cost, "action", "actions"));
        Ok(())
    }

    /// Someone's speed, if they have any.
    fn pace(&self, who: &Who, play: &mut Play<'_>) -> Done<i32> {
        let speed = self.roster.get(who.id)?.speed();
        rule!(play, speed.total() > 0, "{who} cannot move: {speed}.");
        Ok(if speed.total() > 0 { speed.total() } else { TABLES.speed })
    }

    /// As many Strides as the distance takes.
    pub(super) fn stride(&mut self, Stride { feet, by }: &Stride, play: &mut Play<'_>) -> Done {
        let who = fight::actor(self, by.as_ref(), None, play)?;
        let speed = self.pace(&who, play)?;
        let feet = feet.map_or(speed, Feet::get);
        let strides = (feet + speed - 1) / speed;
        self.pay(&who, strides, play)?;
        tell!(
            play,
            &who,
            Action,
            Plain,
            "moves {feet} ft in {strides}",
            feet,
            strides = count(strides, "Stride", "Strides")
        );
        Ok(())
    }

    pub(super) fn take_action(
        &mut self,
        TakeAction { action, by }: &TakeAction,
        play: &mut Play<'_>,
    ) -> Done {
        let who = fight::actor(self, by.as_ref(), None, play)?;
        self.pay(&who, action.cost, play)?;
        let feet = match action.does {
            Some(ActionEffect::Step(feet)) => Some(self.pace(&who, play)?.min(feet)),
            Some(ActionEffect::Strides(strides)) => Some(self.pace(&who, play)? * strides),
            _ => None,
        };
        match feet {
            Some(feet) => {
                tell!(play, &who, Action, Plain, "{action}: up to {feet} ft", action = action.name, feet)
            }
            None => {
                tell!(play, &who, Action, Plain, "{action}: {note}", action = action.name, note = action.note)
            }
        }
        match &action.does {
            Some(ActionEffect::Aim) => self.roster.sheet_mut(who.id).map(|sheet| sheet.aiming = true),
            Some(ActionEffect::Ends(name)) if !self.roster.get(who.id)?.has(name.as_str()) => {
                refuse!("{who} is not {name}.")
            }
            Some(ActionEffect::Ends(name)) => fight::clear(self, &who, name.as_str(), play),
            _ => Ok(()),
        }
    }
}
