//! What an expedition's content can do besides the shared effects.

use itertools::Itertools;
use serde::Deserialize;

use super::fights::Fight;
use super::nights::in_store;
use super::{CASTERS, FIGHTERS};
use crate::engine::solo::{Run, needed, needed_mut};
use crate::engine::verbs::gear::Charge;
use crate::engine::{
    Basis, Carrying, Character, Done, Name, Obeys, Phrase, Play, Rich, Sought, Sum, Tone, Who, tell,
};
use crate::games::chronicles::Chronicles;
use crate::games::chronicles::commands::{Equip, Learn};
use crate::games::chronicles::items::Kind;
use crate::games::chronicles::potential::School;
use crate::games::chronicles::stats::Stat;
use crate::games::chronicles::teams::Team;

#[derive(Deserialize)]
pub enum Own {
    Fight(Fight),
    /// Their strength on easy, normal and hard, in hundredths, for the usual party.
    Foes(i32, i32, i32),
    /// A night with so many helpings each, and so much comfort besides the party's own.
    Night(i32, i32),
    /// A loss leaves at least 1 HP.
    Hp(Whom, i32),
    Stat(Whom, Stat, i32),
    Ap(Whom, i32),
    /// To the one whom the place is about.
    Give(Name, i32),
    /// To whoever it does most for.
    Gear(Name),
    /// Sugar of the caster's school, or a loss of their weakest spices.
    Spice(i32),
    Teach(Name),
    /// Of every school, for this fight.
    Potential(i32),
    /// Its name, and the ready-made foe that it is.
    Ally(Name, Name),
    /// The choice needs someone with so much of a stat, whom the place is then about.
    Skilled(Stat, i32),
    /// A ready-made character takes the place of one who has died.
    Recruit,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Whom {
    All,
    Hero,
    Foes,
}

impl Chronicles {
    fn those(&self, whom: Whom, run: &Run) -> Vec<Who> {
        let mut all = self.travellers();
        match whom {
            Whom::All => all,
            Whom::Hero => {
                let at = all.iter().position(|who| Some(who.id) == run.hero).unwrap_or(0);
                all.drain(at..).take(1).collect()
            }
            Whom::Foes => self.enemies(Team::Party).map(Character::who).collect(),
        }
    }

    fn best_at(&self, stat: Stat, least: i32) -> Option<Who> {
        let able =
            self.company(Team::Party).filter(|one| one.sheet.hp.get() > 0 && one.sheet.stat(stat) >= least);
        able.max_by_key(|one| one.sheet.stat(stat)).map(Character::who)
    }

    /// Whoever knows the highest spell that is no ritual, and its school.
    fn caster(&self) -> Option<(Who, School)> {
        let known = self
            .company(Team::Party)
            .flat_map(|one| one.sheet.spells().values().map(move |spell| (one, spell)));
        let (one, spell) = known.filter(|(_, it)| !it.ritual).max_by_key(|(_, it)| (it.level, it.minimum))?;
        Some((one.who(), spell.school))
    }

    fn is_short_handed(&self) -> bool {
        let is_free = |name: &&str| self.roster.named(&Name::ours(name)).is_none();
        self.the_dead().next().is_some() && FIGHTERS.iter().chain(&CASTERS).any(is_free)
    }

    pub(super) fn why_not(&self, effect: &Own, run: &Run) -> Option<String> {
        match effect {
            Own::Night(helpings, _) if *helpings > 1 && in_store(run) < *helpings => {
                Some(format!("It takes {helpings} Rations and {helpings} Water."))
            }
            Own::Spice(change) if self.spice() < -change => Some(format!("It takes {} Spice.", -change)),
            Own::Skilled(stat, least) if self.best_at(*stat, *least).is_none() => {
                Some(format!("It takes someone with {stat} {least}."))
            }
            Own::Recruit if !self.is_short_handed() => Some("You have no empty place to fill.".to_owned()),
            _ => None,
        }
    }

    pub(super) fn in_a_few_words(&self, effect: &Own, run: &Run) -> Rich {
        let change = |by: i32, what: &dyn std::fmt::Display, whom: Whom| {
            let (whose, is_ours) = match whom {
                Whom::All => (" each".to_owned(), true),
                Whom::Hero => (self.those(whom, run).iter().map(|who| format!(" for {who}")).collect(), true),
                Whom::Foes => (" for the foes".to_owned(), false),
            };
            Rich::new().toned(
                if (by > 0) == is_ours { Tone::Good } else { Tone::Warn },
                format!("{by:+} {what}{whose}"),
            )
        };
        let plain = |by: i32, what: &dyn std::fmt::Display| {
            Rich::new().toned(if by > 0 { Tone::Good } else { Tone::Warn }, format!("{by:+} {what}"))
        };
        match effect {
            Own::Fight(fight) => self.describe_fight(fight),
            Own::Night(helpings, shelter) => {
                let gain =
                    Rich::new().good(format!("{} each", self.night_for(*helpings, *shelter).describe()));
                gain.plain(" · ").warn(format!("-{helpings} Rations and Water"))
            }
            Own::Hp(whom, by) => change(*by, &"HP", *whom),
            Own::Stat(whom, stat, by) => change(*by, stat, *whom),
            Own::Ap(whom, by) => change(*by, &"AP", *whom),
            Own::Give(item, count) => plain(*count, item),
            Own::Spice(by) => plain(*by, &"Spice"),
            Own::Potential(by) => plain(*by, &"Potential"),
            Own::Gear(name) | Own::Teach(name) | Own::Ally(name, _) => Rich::new().good(name),
            Own::Skilled(stat, least) => Rich::new()
                .plain(self.best_at(*stat, *least).map(|who| format!("{who}'s {stat}")).unwrap_or_default()),
            Own::Recruit => Rich::new().good("a new companion"),
            Own::Foes(..) => Rich::new(),
        }
    }

    pub(super) fn work_own(&mut self, effect: &Own, play: &mut Play<'_>) -> Done {
        let run = needed(play.common)?;
        match effect {
            Own::Fight(fight) => self.start_the_fight(fight, play)?,
            Own::Foes(easy, normal, hard) => {
                self.scale_the_foes(run.terms.difficulty.of((*easy, *normal, *hard)))
            }
            Own::Night(helpings, shelter) => self.spend_a_night(*helpings, *shelter, play)?,
            Own::Hp(whom, by) => {
                self.those(*whom, run).iter().try_for_each(|who| self.shift_hp(who, *by, play))?
            }
            Own::Stat(whom, stat, by) => {
                for who in self.those(*whom, run) {
                    self.sheet_mut(&who)?.shift_stat(*stat, *by);
                    tell!(play, &who, Bookkeeping, Faint, "has {stat} {by:+}", stat, by = *by);
                }
            }
            Own::Ap(whom, by) => {
                for who in
                    self.those(*whom, run).into_iter().filter(|who| self.is_timed(who.id)).collect_vec()
                {
                    let sheet = self.sheet_mut(&who)?;
                    sheet.turn.ap = (sheet.turn.ap.get() + by).min(sheet.stat(Stat::MaxAp)).into();
                }
            }
            Own::Give(item, count) => {
                self.those(Whom::Hero, run)
                    .iter()
                    .try_for_each(|who| self.hand_over(who, item, *count, play))?;
            }
            Own::Gear(item) => self.fit_out(item, play)?,
            Own::Spice(change) => self.change_spice(*change, play)?,
            Own::Teach(spell) => {
                let Some(who) = self.best_at(Stat::Spellcasting, 0) else { return Ok(()) };
                let level = self.find_spell(&who, spell.as_str())?.1.level.get();
                let sheet = self.sheet_mut(&who)?;
                sheet.shift_stat(Stat::Spellcasting, (level - sheet.stat(Stat::Spellcasting)).max(0));
                self.obey(&Learn { name: who, spell: vec![Sought::new(spell)] }, play)?;
            }
            Own::Potential(by) => {
                self.potential.values_mut().filter(|_| self.fights.now.is_some()).for_each(|pool| {
                    pool.natural += *by;
                    pool.now += *by;
                })
            }
            Own::Ally(name, kind) => self.bring_an_ally(name, kind, play)?,
            Own::Skilled(stat, least) => {
                needed_mut(play.common)?.hero = self.best_at(*stat, *least).map(|who| who.id)
            }
            Own::Recruit => {
                for who in self.take_on(&[&FIGHTERS[..], &CASTERS].concat(), 1, run.terms, play)? {
                    let gone = self.the_dead().next().map(|one| one.id);
                    gone.map_or(Ok(()), |id| self.roster.get_mut(id).map(|one| one.benched = true))?;
                    let run = needed_mut(play.common)?;
                    run.hero = Some(who.id);
                    run.brought.push(who.id);
                }
            }
        }
        Ok(())
    }

    fn shift_hp(&mut self, who: &Who, by: i32, play: &mut Play<'_>) -> Done {
        let sheet = self.sheet(who)?;
        let (hp, most) = (sheet.hp.get(), sheet.stat(Stat::MaxHp));
        match by {
            1.. if hp < most => self.restore(who, by, || Phrase::words("on the road"), play),
            ..=0 if hp > 1 => {
                let loss = Sum::of((-by).min(hp - 1), "hardship", Basis::House, "it leaves at least 1 HP");
                self.hurt(who, &loss, false, "", play)?;
                self.sheet_mut(who).map(|sheet| sheet.turn.battered = 0.into())
            }
            _ => Ok(()),
        }
    }

    /// The expedition's mule carries what the slots would not. What is used in a fight is kept at hand.
    fn hand_over(&mut self, who: &Who, item: &Name, count: i32, play: &mut Play<'_>) -> Done {
        let (name, item) = self.item(self.sheet(who)?, item.as_str())?;
        let sheet = self.sheet_mut(who)?;
        sheet.pack_mut().give(&name, &item, count);
        let is_quick = matches!(item.kind, Kind::Potion { .. } | Kind::Missile(_));
        if is_quick && !sheet.quick().contains(&name) && sheet.has_a_free_quick_slot() {
            sheet.quick_mut().push(name.clone());
        }
        tell!(play, who, Result, Good, "gains {count} {name}", count, name);
        Ok(())
    }

    fn fit_out(&mut self, item: &Name, play: &mut Play<'_>) -> Done {
        let equip = |name: Who| Equip { name, item: Sought::new(item), cost: Some(Charge::Free) };
        let odds_with = |who: Who| {
            let mut game = self.clone();
            play.quietly(|play| game.obey(&equip(who.clone()), play)).ok()?;
            Some((game.against_the_yardstick(), who))
        };
        let best = self.travellers().into_iter().filter_map(odds_with).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, who)) = best else { return Ok(()) };
        self.obey(&equip(who.clone()), play)?;
        self.fill_quiver(&who)
    }

    fn change_spice(&mut self, change: i32, play: &mut Play<'_>) -> Done {
        if let Some((who, school)) = self.caster().filter(|_| change > 0) {
            let spices = self.catalogue().filter_map(|(name, item)| match item.kind {
                Kind::Spice { school: own, lift } if own == school => Some((lift.up_to, name.clone())),
                _ => None,
            });
            return spices.max().map_or(Ok(()), |(_, sugar)| self.hand_over(&who, &sugar, change, play));
        }
        for _ in change..0 {
            let held = self.company(Team::Party).flat_map(|one| {
                one.sheet.pack().iter().filter_map(move |(name, item, _)| match item.kind {
                    Kind::Spice { lift, .. } => Some(((lift.up_to, lift.adds), one.who(), name.clone())),
                    _ => None,
                })
            });
            let Some((_, who, name)) = held.min_by_key(|(strength, ..)| *strength) else { break };
            self.use_up(&who, &name, 1, play)?;
        }
        Ok(())
    }
}
