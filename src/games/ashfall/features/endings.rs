//! What ends something before its time: a moment, a dispelling, or a save that is repeated.

use itertools::Itertools;

use super::scene::{Hand, Scene};
use super::state::{Ends, Holds, Lasting};
use super::steps::is_beyond_the_odds;
use super::task::Run;
use crate::engine::{Done, Name, Play, Verdict, Who, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::Ability;
use crate::games::ashfall::book::effect::{Effect, Formula, Knack, Moment, Stat};
use crate::games::ashfall::d20::{Cause, Edge};
use crate::games::ashfall::sheet::Person;

impl Person {
    /// The features whose `Until` this moment is.
    pub fn ending_at(&self, moment: &Moment, rolled: &[Stat]) -> Vec<Name> {
        let is_now =
            |own: &Moment| own.is_like(moment) && own.roll().is_none_or(|stat| rolled.contains(&stat));
        let ends = |it: &&Lasting| match &it.holds {
            Holds::Effects(feature) | Holds::Once(feature) => {
                feature.effects().iter().any(|effect| matches!(effect, Effect::Until(own) if is_now(own)))
            }
            _ => false,
        };
        self.sheet.live.lasting.iter().filter(ends).map(|it| it.name.clone()).collect()
    }
}

impl Ashfall {
    pub fn end_named(&mut self, who: &Who, names: &[Name], play: &mut Play<'_>) -> Done {
        if names.is_empty() || play.is_preview() {
            return Ok(());
        }
        self.end_where(who, &|it| names.contains(&it.name) && it.ends != Ends::Nearby, play)
    }

    /// The level of the spell that left it, unless that is proof against dispelling.
    fn dispellable(&self, it: &Lasting) -> Option<i32> {
        let maker = self.roster.get(it.from).ok();
        let own = maker.and_then(|maker| maker.sheet.features.get(&it.name));
        let feature = match &it.holds {
            Holds::Effects(feature) | Holds::Once(feature) | Holds::Zone(feature, ..) => feature,
            Holds::Condition(_) | Holds::Summons => own?,
        };
        let level = feature.spell().or_else(|| own?.spell_called(it.label.as_ref()))?;
        let level = i32::from(level).max(feature.giver().map_or(0, |giver| giver.slot));
        (!maker.is_some_and(|maker| maker.can(Knack::NoCountering, Scene::of(self)))).then_some(level)
    }

    /// An enemy's spell goes before an ally's, and a higher one before a lower.
    pub(super) fn dispel(&mut self, run: &Run, most: &Formula, target: &Who, play: &mut Play<'_>) -> Done {
        let (who, most) = (&run.task.user, self.amount_of(run, most)?.flat);
        let (user, one) = (self.roster.get(who.id)?, self.roster.get(target.id)?);
        let is_hostile = |it: &Lasting| self.roster.get(it.from).is_ok_and(|maker| maker.npc != user.npc);
        let spells = one.sheet.live.lasting.iter().filter_map(|it| Some((it, self.dispellable(it)?)));
        let Some((spell, level)) = spells.max_by_key(|(it, level)| (is_hostile(it), *level)) else {
            tell!(play, target, Result, Faint, "bears no spell to end");
            return Ok(());
        };
        let (name, from) = (spell.name.clone(), spell.from);
        if level > most {
            let ability = Ability::Attribute(user.sheet.casting_attribute());
            let roll = user.check_in(ability, false, Scene::acting(self, Some(one), &run.hand));
            if is_beyond_the_odds(play)
                || self.make_check(who, ability, &roll, 10 + level, play)? < Verdict::Success
            {
                return Ok(());
            }
        }
        tell!(play, who, Result, Good, "dispels {name}", name);
        self.end_everywhere(
            &|it| it.name == name && it.from == from && matches!(it.holds, Holds::Zone(..)),
            play,
        )?;
        self.end_where(target, &|it| it.name == name && it.from == from, play)
    }

    /// The save that ends what this feature left.
    pub(super) fn shake_off(&mut self, who: &Who, name: &Name, is_helped: bool, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(who.id)?;
        let parts = one.sheet.live.lasting.iter().filter(|it| it.name == *name).collect_vec();
        let Some((save, dc)) = parts.iter().find_map(|it| it.save) else { return Ok(()) };
        let conditions = parts.iter().filter_map(|it| match &it.holds {
            Holds::Condition(condition) => Some(condition.clone()),
            _ => None,
        });
        let mut hand = Hand { against: conditions.chain([name.clone()]).collect(), ..Hand::default() };
        let mut roll = one.save_in(save, Scene::facing(self, None, &hand));
        if is_helped {
            roll.lean(Edge::Advantage, Cause::Plain("a second try"));
        }
        tell!(play, who, Bookkeeping, Faint, "tries to shake off {name}", name);
        if !self.make_save(who, save, &roll, dc.get(), None, play)? {
            return Ok(());
        }
        self.end_where(who, &|it| it.name == *name && it.save.is_some(), play)?;
        self.fire(&Moment::Recovers, who, None, &mut hand, play)
    }

    pub(super) fn save_again(&mut self, who: &Who, conditions: &[Name], play: &mut Play<'_>) -> Done {
        let is_meant = |it: &&Lasting| {
            let is_listed = matches!(&it.holds, Holds::Condition(own) if conditions.iter().any(|name| name.is(own.as_str())));
            it.save.is_some() && (is_listed || conditions.is_empty())
        };
        match self.roster.sheet(who.id)?.live.lasting.iter().find(is_meant).map(|it| it.name.clone()) {
            _ if is_beyond_the_odds(play) => {}
            Some(name) => self.shake_off(who, &name, true, play)?,
            None => tell!(play, who, Result, Faint, "has nothing that a save would end"),
        }
        Ok(())
    }

    pub(super) fn lose_temp_hp(&mut self, who: &Who, amount: i32, play: &mut Play<'_>) -> Done {
        let held = &mut self.roster.sheet_mut(who.id)?.temp_hp;
        let lost = amount.min(held.get());
        if lost > 0 {
            *held -= lost;
            tell!(play, who, Result, Plain, "loses {lost} temporary HP", lost);
        }
        Ok(())
    }
}
