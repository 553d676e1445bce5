//! Combat mode: initiative, surprise, and the three actions and one reaction of a round.

use super::attributes::Attribute;
use super::book::effect::{Knack, Moment};
use super::commands::{DamageOptions, FightOptions, React, Spend, TakeAction};
use super::conditions::{self, SURPRISED};
use super::features::Scene;
use super::harm::Blow;
use super::movement::Gait;
use super::sheet::Person;
use super::tables::ActionEffect;
use super::{Ashfall, Days, view};
use crate::engine::fight::{
    self, Condition, Fight, Fighting, Fights, Initiative, Side, Start, Status, Until,
};
use crate::engine::glance::Brief;
use crate::engine::{Bounded, Done, Gauge, Name, Pick, Play, Who, count, only_if, refuse, rule, tell, words};

pub type Actions = Bounded<0, 3>;
pub type Cost = Bounded<1, 3>;

pub const ROUND_SECONDS: i32 = 6;

words! {
    #[derive(Default)]
    pub enum Reaction {
        #[default]
        Ready,
        Spent,
    }
}

words! {
    /// What actions go on.
    pub enum Effort {
        Moving,
        Acting,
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
        Gauge { now: person.sheet.hp.get(), most: person.max_hp() }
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

    fn side(&self, person: &Person) -> Side {
        if person.is_a_foe() { Side::Foes } else { Side::Party }
    }

    fn can_act(&self, person: &Person) -> bool {
        person.sheet.actions > Actions::MIN
    }

    fn brief(&self, person: &Person) -> Brief {
        view::brief(self, person)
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

    fn has_gained(&mut self, who: &Who, condition: &Name, play: &mut Play<'_>) -> Done {
        self.moment(&Moment::Suffers(condition.clone()), who, play)
    }

    fn joins(&mut self, who: &Who, start: &Start<Self>, play: &mut Play<'_>) -> Done {
        let person = self.roster.get_mut(who.id)?;
        (person.sheet.actions, person.sheet.reaction) = (Actions::MIN, Reaction::Ready);
        let side = if who.npc { Ambushed::Foes } else { Ambushed::Party };
        let is_ambushed =
            start.own.surprised == Some(side) && !person.can(Knack::NoSurprise, Scene::default());
        if person.has(SURPRISED) || is_ambushed {
            let surprised = Condition { name: Name::ours(SURPRISED), until: Until::End(who.id) };
            play.quietly(|play| fight::impose(self, who, surprised, play))?;
            tell!(play, who, Result, Warn, "is Surprised, and loses a turn");
        }
        Ok(())
    }

    fn fight_starts(&mut self, _: &Start<Self>, play: &mut Play<'_>) -> Done {
        (self.timed_round, self.downtime) = (0, Days::MIN);
        let fighters: Vec<_> = self.fight().iter().flat_map(|fight| fight.fighters()).collect();
        fighters.into_iter().try_for_each(|id| self.moment(&Moment::FightStarts, &self.roster.who(id)?, play))
    }

    fn turn_starts(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let round = self.fight().map_or(0, Fight::round);
        self.clock += ROUND_SECONDS * round.saturating_sub(self.timed_round).max(0);
        if (1..round).contains(&self.timed_round) {
            self.burn_down(play)?;
        }
        self.timed_round = round;
        self.turn_comes(who, play)?;
        let was_dying = self.roster.sheet(who.id)?.status == Status::Dying;
        self.stand_in_fire(who, play)?;
        if self.roster.sheet(who.id)?.status != Status::Dead {
            self.bleed_and_burn(who, play)?;
        }
        if was_dying && self.roster.sheet(who.id)?.status == Status::Dying {
            self.death_save(who, play)?;
        }
        self.refresh(who, Actions::MAX)?;
        *self.counters(who.id)?.reaction = Reaction::Ready;
        self.turn_has_started(who, play)
    }

    fn turn_ends(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if self.by_the_book {
            self.save_against_burning(who, play)?;
        }
        self.turn_goes(who, play)?;
        if self.roster.sheet(who.id)?.guns.values().any(|gun| gun.has_a_fault()) {
            self.roster.sheet_mut(who.id)?.let_guns_cool();
        }
        self.refresh(who, Actions::MIN)
    }

    fn leaves(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        self.fight_is_over_for(who, play)?;
        self.roster.sheet_mut(who.id)?.ready_guns();
        self.refresh(who, Actions::MAX)?;
        self.roster.sheet_mut(who.id).map(|sheet| sheet.reaction = Reaction::Ready)
    }
}

impl Ashfall {
    fn refresh(&mut self, who: &Who, actions: Actions) -> Done {
        let it = self.counters(who.id)?;
        (*it.actions, *it.attacks_made, *it.aiming) = (actions, 0.into(), false);
        (*it.dodging, *it.effort) = (false, None);
        Ok(())
    }

    pub(super) fn react_as_typed(&mut self, React { name: who }: &React, play: &mut Play<'_>) -> Done {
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

    pub(super) fn take_action(
        &mut self,
        TakeAction { action, by }: &TakeAction,
        play: &mut Play<'_>,
    ) -> Done {
        let who = fight::actor(self, by.as_ref(), None, play)?;
        let gait = match action.does {
            Some(ActionEffect::Moves(gait)) => Some(gait),
            _ => None,
        };
        self.pay_as(&who, action.cost, gait.map_or(Effort::Acting, Gait::effort), play)?;
        let feet = gait.map(|gait| self.set_off(&who, play).map(|speed| gait.feet(speed))).transpose()?;
        match feet {
            Some(feet) => {
                tell!(play, &who, Action, Plain, "{action}: up to {feet} ft", action = action.name, feet)
            }
            None => {
                tell!(play, &who, Action, Plain, "{action}: {note}", action = action.name, note = action.note)
            }
        }
        match &action.does {
            Some(ActionEffect::Aim) => self.counters(who.id).map(|it| *it.aiming = true),
            Some(ActionEffect::Dodge) => {
                let is_whole = self.dodge_by_the_book(&who, play)?;
                self.roster.sheet_mut(who.id).map(|sheet| sheet.dodging = !is_whole)
            }
            Some(ActionEffect::Ends(name)) if !self.roster.get(who.id)?.has(name.as_str()) => {
                refuse!("{who} is not {name}.")
            }
            Some(ActionEffect::Ends(name)) => fight::clear(self, &who, name.as_str(), play),
            None if action.name.is("ready") => self.mark_readied(&who),
            _ => Ok(()),
        }
    }
}
