//! A prepared weapon action goes off by itself, at the first known enemy to come within its reach.

use itertools::Itertools;

use super::Chronicles;
use super::items::Strike;
use super::movement::Metres;
use super::plans::{Act, Moment, Plan};
use super::sheet::Adventurer;
use super::spells::Effect;
use super::teams::Team;
use crate::engine::fight::Status;
use crate::engine::{Character, Done, Play, Who, tell};

type One = Character<Adventurer>;

impl Chronicles {
    /// The wait ends with their team's turn, even if `turn` hands it to a team that has had its AP.
    pub(super) fn has_just_prepared(&self, one: &One) -> bool {
        one.sheet.turn.just_prepared && self.has_the_turn(one.id)
    }

    /// What `holder` has ready for `actor`, wherever the two stand.
    pub(super) fn prepared_for<'a>(&self, holder: &'a One, actor: &One) -> Option<(&'a Plan, &'a Strike)> {
        let sheet = &holder.sheet;
        let plan =
            sheet.turn.prepared.as_ref().filter(|_| !self.has_just_prepared(holder) && !holder.benched)?;
        let Act::Strike { weapon, strike } = &plan.act else { return None };
        let is_loaded =
            weapon.as_ref().is_none_or(|name| sheet.can_use(name) && !sheet.unloaded.contains(name));
        let is_a_mark = Team::of(holder) != Team::of(actor) && !self.is_unknown(actor.id);
        let are_up = [sheet, &actor.sheet].iter().all(|sheet| sheet.status() == Status::Up);
        (is_loaded && is_a_mark && are_up).then_some((plan, strike))
    }

    /// It has been found ready and in reach.
    pub(super) fn set_off(&mut self, holder: &Who, actor: &Who, play: &mut Play<'_>) -> Done {
        let Some(plan) = self.sheet_mut(holder)?.turn.prepared.take() else { return Ok(()) };
        let plan = Plan { targets: vec![actor.id], ..plan };
        self.let_fly(holder, &plan, Moment { prepared: true, ..Moment::default() }, play)
    }

    /// Those who are ready for `actor` and near enough, given their reach and what the map says of it.
    pub(super) fn lying_in_wait(
        &self,
        actor: &One,
        is_near: impl Fn(&One, i32, Option<bool>) -> bool,
    ) -> Vec<Who> {
        let is_set_off = |holder: &&One| {
            self.prepared_for(holder, actor).is_some_and(|(_, strike)| {
                is_near(holder, strike.reach.get(), self.reaches(holder.id, actor.id, strike.reach.get()))
            })
        };
        self.roster.iter().filter(is_set_off).map(Character::who).collect_vec()
    }

    /// Who strikes ahead of an attack. Off the map only its target can, when the attacker is known to
    /// be near enough: by the typed distance, or with the book's limits by the attack's own reach.
    pub(super) fn first_strikers(&self, who: &Who, plan: &Plan, moment: Moment) -> Done<Vec<Who>> {
        let one = self.roster.get(who.id)?;
        let is_aimed = plan.cell.is_some() || !plan.targets.is_empty();
        if moment.prepared || !is_aimed || !one.sheet.is_hostile(&plan.act) || !self.is_anyone_prepared() {
            return Ok(Vec::new());
        }
        let own_reach = self.reach_of(who, plan)?;
        Ok(self.lying_in_wait(one, |holder, reach, on_the_map| {
            let is_target = plan.targets.first() == Some(&holder.id);
            let as_typed = moment.distance.filter(|_| is_target).map(|far| far <= Metres::whole(reach));
            let is_sure = self.book && is_target && own_reach <= reach;
            as_typed.or(on_the_map).unwrap_or(is_sure)
        }))
    }

    /// Says whether the attacker is still on their feet.
    pub(super) fn face_first_strikes(
        &mut self,
        who: &Who,
        plan: &Plan,
        moment: Moment,
        play: &mut Play<'_>,
    ) -> Done<bool> {
        let holders = self.first_strikers(who, plan, moment)?;
        if holders.is_empty() {
            return Ok(true);
        }
        let own_dice = match &plan.act {
            Act::Spell(name) => match &self.known_spell(who, name)?.effect {
                Effect::Harm(dice) => Some(dice.clone()),
                _ => None,
            },
            _ => self.sheet(who)?.strike_in(plan).map(|strike| strike.dice.clone()),
        };
        play.ahead_of(own_dice.as_ref(), |play| {
            self.strike_first(&holders, who, play)?;
            let is_up = self.sheet(who)?.status() == Status::Up;
            if !is_up {
                tell!(play, who, Result, Warn, "never finishes the {what}", what = plan.title());
            }
            Ok(is_up)
        })
    }

    /// The odds name these blows and allow for them, but stay those of the actor's own action.
    pub(super) fn strike_first(&mut self, holders: &[Who], actor: &Who, play: &mut Play<'_>) -> Done {
        for holder in holders {
            let ready = self.prepared_for(self.roster.get(holder.id)?, self.roster.get(actor.id)?);
            let Some((plan, _)) = ready.filter(|_| !holder.hidden || !play.is_preview()) else { continue };
            play.cite(format_args!("{holder}'s prepared {} strikes first", plan.title()));
            play.apart_from_the_odds(|play| self.set_off(holder, actor, play))?;
        }
        Ok(())
    }
}
