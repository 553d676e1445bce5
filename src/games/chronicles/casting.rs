//! Casting a spell: what it needs, and what it does.

use itertools::Itertools;

use super::Chronicles;
use super::advantage::cite_cover;
use super::areas::Caught;
use super::commands::{Cast, Summon};
use super::harm::{Bandaging, Blow};
use super::plans::{Act, Moment, Plan};
use super::spells::Effect;
use crate::engine::fight::{self, Condition, Until};
use crate::engine::text::capital;
use crate::engine::{Done, Name, Play, Who, map, refuse, rule, tell};

impl Chronicles {
    pub(super) fn cast(&mut self, typed: &Cast, play: &mut Play<'_>) -> Done {
        let Cast { spell, target, spice, also, distance, cover, pay, by } = typed;
        let who = self.actor(by.as_ref(), target.who(), play)?;
        let plan = Plan::of(Act::Spell(self.find_spell(&who, spell)?.0.clone()));
        let mut plan = self.amended(&who, plan, Some(target), spice.as_deref())?;
        plan.targets = target.who().into_iter().chain(also).map(|target| target.id).unique().collect();
        let moment = Moment { distance: *distance, cover: cover.map(Into::into), ..Moment::default() };
        self.undertake(&who, plan, moment, *pay, play)
    }

    pub(super) fn summon(
        &mut self,
        Summon { spell, cell, spice, pay, by }: &Summon,
        play: &mut Play<'_>,
    ) -> Done {
        let who = self.actor(by.as_ref(), None, play)?;
        let (name, spell) = self.find_spell(&who, spell)?;
        if !spell.is_summons() {
            refuse!("{name} is not a summons: `cast {name} at NAME`.");
        }
        let plan = self.amended(
            &who,
            Plan { cell: *cell, ..Plan::of(Act::Spell(name.clone())) },
            None,
            spice.as_deref(),
        )?;
        self.undertake(&who, plan, Moment::default(), *pay, play)
    }

    pub(super) fn vet_spell(&self, who: &Who, name: &Name, plan: &Plan, play: &mut Play<'_>) -> Done {
        let (sheet, spell) = (self.sheet(who)?, self.known_spell(who, name)?);
        rule!(play, sheet.spells().contains_key(name), "{who} does not know {name}. `learn` teaches it.");
        let art = spell.art();
        rule!(play, !spell.is_summons() || sheet.may_summon(), "{who} is a Soldier, and cannot summon.");
        let skill = sheet.stat(art);
        rule!(play, skill >= spell.level.get(), "{name} needs {art} {}, and {who} has {skill}.", spell.level);
        let level = self.level_for(who, spell, plan.item.as_ref())?;
        if let Some(spice) = &plan.item {
            rule!(play, sheet.pack().count(spice) > 0, "{who} has no {spice}.");
        }
        if level < spell.minimum {
            let (school, advice) = (capital(spell.school), self.spice_advice(sheet, spell));
            play.breach(format!("{name} needs {school} {}, and finds {level}. {advice}", spell.minimum))?;
        }
        let aims = plan.targets.len() + usize::from(plan.cell.is_some());
        rule!(play, spell.area || aims < 2, "{name} takes a single target.");
        match (&spell.effect, self.target(plan)?) {
            (Effect::Bind(_), Some(patient)) => self.check_wounded(&patient, play),
            (Effect::Bind(_), None) if plan.cell.is_some() && !spell.area => {
                refuse!("{name} is cast on someone, not on a cell.")
            }
            _ => Ok(()),
        }
    }

    pub(super) fn work_spell(
        &mut self,
        who: &Who,
        name: &Name,
        plan: &Plan,
        moment: Moment,
        play: &mut Play<'_>,
    ) -> Done {
        let (spell, mut who) = (self.known_spell(who, name)?.clone(), who.clone());
        if moment.resisted || moment.dodged {
            refuse!("Magic cannot be blocked or dodged.");
        }
        if spell.is_hostile() {
            self.break_cover(&mut who, play)?;
        }
        self.draw_potential(&who, &spell, plan.item.as_ref(), play)?;
        if let Effect::Summon { hp, attack } = &spell.effect {
            let near = self.place_of(plan)?.or(map::footprint(self, who.id)).map(|place| place.at);
            return self.call_up(&who, name, *hp, attack, near, play);
        }
        let Caught { all, origin, cells } = self.caught_by(&who, &spell, plan, play)?;
        match &spell.effect {
            Effect::Harm(dice) => {
                let thrown = play.roll(&who, "damage", dice)?;
                play.latest(thrown.total(), None);
                tell!(play, &who, Roll, Strong, "rolls {dice}: {damage}", dice, damage = thrown);
                map::each_caught(self, &all, play, |game, target, play| {
                    let cover = game.cover_from(origin, target, moment);
                    cite_cover(cover, play);
                    game.land(target, Blow { cover, ..Blow::of(thrown.total()) }, play)
                })?;
            }
            Effect::Bind(dice) => map::each_caught(self, &all, play, |game, target, play| {
                game.close_wound(&who, target, dice, Bandaging::Capped, play)
            })?,
            Effect::Drain(stamina) => map::each_caught(self, &all, play, |game, target, play| {
                game.shift_stamina(target, -stamina.get(), name.as_str(), play)
            })?,
            Effect::Summon { .. } | Effect::Told => {}
        }
        if let Some(name) = &spell.leaves {
            let condition = Condition { name: name.clone(), until: Until::Cleared };
            all.iter().try_for_each(|target| fight::impose(self, target, condition.clone(), play))?;
        }
        self.touch_the_ground(&spell, cells, play)
    }
}
