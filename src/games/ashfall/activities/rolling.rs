//! An activity's check, and the band that its margin falls in.

use itertools::chain;
use strum::VariantArray;

use super::job::{DOWNTIME, Job};
use super::words::band_label;
use crate::engine::text::either;
use crate::engine::{Done, Name, Outcome, Play, Stop, Tone, Verdict, Who, refuse, rule, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Ability, Scope, Skill};
use crate::games::ashfall::bonus::Source;
use crate::games::ashfall::book::activities::{Bands, CRAFTING, Favour, Yield};
use crate::games::ashfall::checks::SUCCESS;
use crate::games::ashfall::d20::{Cause, D20, Edge};
use crate::games::ashfall::features::{Hand, Scene};
use crate::games::ashfall::sheet::Person;

/// The book's tables of totals begin here, and go up in fives as its margins do.
const LEAST_TOTAL: i32 = 10;
const PASSIVE: i32 = 10;

fn band_of(bands: &Bands, margin: i32) -> i32 {
    match margin {
        0.. => bands.range(0..=margin).next_back().map_or(0, |(least, _)| *least),
        _ => bands.range(margin..0).next().map_or(-1, |(most, _)| *most),
    }
}

pub fn results_at(bands: &Bands, margin: i32) -> &[Yield] {
    bands.get(&band_of(bands, margin)).map_or(&[], Vec::as_slice)
}

fn report(bands: &Bands, has_a_dc: bool, margin: i32, play: &mut Play<'_>) {
    let mut all: Vec<i32> = chain(bands.keys().copied(), [-1, 0]).collect();
    all.sort_unstable();
    all.dedup();
    if all.len() == 2 {
        return play.chance(SUCCESS, margin >= 0);
    }
    for band in all {
        let tone = match band {
            0.. => Tone::Good,
            -1 => Tone::Warn,
            _ => Tone::Bad,
        };
        play.chance(Outcome::new(band_label(band, has_a_dc), tone), band == band_of(bands, margin));
    }
}

fn cite(who: &Who, scope: Scope, roll: &D20, dc: Option<i32>, play: &mut Play<'_>) {
    let dc = dc.map(|dc| format!(" vs DC {dc}")).unwrap_or_default();
    let edge = match roll.edge() {
        Some(Edge::Advantage) => ", advantage",
        Some(Edge::Disadvantage) => ", disadvantage",
        None => "",
    };
    play.cite(format!("{who}'s {} {:+}{dc}{edge}", title(scope), roll.bonus.total()));
}

fn is_among(scope: Scope, skills: &[Skill]) -> bool {
    skills.iter().any(|it| scope == Scope::Ability(Ability::Skill(*it)))
}

fn title(scope: Scope) -> String {
    crate::engine::text::capital(String::from(scope))
}

impl Person {
    pub(super) fn is_trained_in(&self, ability: Ability) -> bool {
        let Ability::Skill(skill) = ability else { return true };
        self.sheet.skills.contains_key(&skill)
            || self.rank_by_features(&[Scope::Ability(ability)], Scene::default()).is_some()
    }
}

impl Ashfall {
    /// The best of the rolls that are allowed.
    pub(super) fn best_roll(&self, one: &Person, with: &[Scope], job: &Job) -> Done<(Scope, D20)> {
        let against = chain(job.tags.iter().cloned(), [job.name()]).collect();
        let hand = Hand { against, ..Hand::default() };
        let scene = Scene::facing(self, None, &hand);
        let any = Skill::VARIANTS.iter().map(|skill| Scope::Ability(Ability::Skill(*skill)));
        let with: Vec<Scope> = if with == [Scope::Checks] { any.collect() } else { with.to_vec() };
        let rolls = with.into_iter().filter_map(|scope| match scope {
            Scope::Save(save) => Some((scope, one.save_in(save, scene))),
            Scope::Ability(ability) => Some((scope, one.check_in(ability, false, scene))),
            _ => None,
        });
        let best = rolls.min_by_key(|(_, roll)| -worth(roll));
        let (scope, mut roll) = best.ok_or_else(|| Stop::Nonsense(format!("{} has no check.", job.title)))?;
        for (cause, favour) in self.favours(one, job) {
            match favour {
                Favour::Advantage => roll.lean(Edge::Advantage, Cause::Feature(cause)),
                Favour::Disadvantage => roll.lean(Edge::Disadvantage, Cause::Feature(cause)),
                Favour::Bonus(more) => roll.bonus.add(Source::Effect(cause), more),
                _ => {}
            }
        }
        Ok((scope, roll.declared(job.help.situation, None)))
    }

    /// Of those who have what it needs. The first, among equals.
    pub(super) fn best_among(&self, people: &[Who], job: &Job) -> Done<Who> {
        let mut best = (i32::MIN, &job.who);
        for who in people.iter().filter(|_| !job.with.is_empty()) {
            let one = self.roster.get(who.id)?;
            let own = match self.cause_of_favour(one, job, Favour::Sure) {
                _ if !job.way.iter().flat_map(|way| &way.needs).all(|it| self.fulfils(one, it, job)) => {
                    continue;
                }
                Some(_) => i32::MAX,
                None => worth(&self.best_roll(one, &job.with, job)?.1),
            };
            if own > best.0 {
                best = (own, who);
            }
        }
        Ok(best.1.clone())
    }

    /// A natural 20 is at least a bare success, and a natural 1 at best a bare failure.
    fn margin(
        &mut self,
        job: &mut Job,
        (scope, roll): &(Scope, D20),
        dc: i32,
        play: &mut Play<'_>,
    ) -> Done<i32> {
        let who = &job.who;
        if let Some(cause) = self.cause_of_favour(self.roster.get(who.id)?, job, Favour::Sure) {
            tell!(play, who, Result, Good, "needs no check: {cause}", cause);
            return Ok(0);
        } else if job.is_passive {
            let (skill, score) = (title(*scope), PASSIVE + worth(roll));
            tell!(play, who, Result, Plain, "passive {skill} {score} vs DC {dc}", skill, score, dc);
            return Ok(score - dc);
        }
        let passed = play.apart_from_the_odds(|play| match *scope {
            Scope::Save(save) => self.make_save(who, save, roll, dc, None, play),
            Scope::Ability(ability) => Ok(self.make_check(who, ability, roll, dc, play)? >= Verdict::Success),
            _ => Ok(false),
        })?;
        job.total = play.common.total.and_then(|total| i32::try_from(total).ok()).unwrap_or(dc);
        let margin = job.total - dc;
        Ok(if passed { margin.max(0) } else { margin.min(-1) })
    }

    /// With the skill, the capital and the aid that were asked for. Gives the margin.
    pub(super) fn make_the_check(&mut self, job: &mut Job, bands: &Bands, play: &mut Play<'_>) -> Done<i32> {
        let (who, mut with) = (&job.who.clone(), job.with.clone());
        if let Some(skill) = job.help.skill {
            let is_listed = with.contains(&Scope::Ability(skill)) || with == [Scope::Checks];
            rule!(
                play,
                is_listed,
                "{} takes {}, not {skill}.",
                job.name(),
                either(with.iter().copied().map(title))
            );
            with = vec![Scope::Ability(skill)];
        }
        let is_boosted = |scope: &Scope| CRAFTING.boosts.iter().any(|(.., skills)| is_among(*scope, skills));
        if job.help.boost.is_some()
            && job.way.is_some_and(|way| way.boost.is_none())
            && with.iter().any(is_boosted)
        {
            with.retain(is_boosted);
        }
        let (scope, mut roll) = self.best_roll(self.roster.get(who.id)?, &with, job)?;
        if let Some(helper) = &job.help.aid {
            if helper == who {
                refuse!("{who} needs someone else's aid.");
            }
            let is_trained = |it| self.roster.get(helper.id).is_ok_and(|one| one.is_trained_in(it));
            let can = matches!(scope, Scope::Ability(ability) if is_trained(ability));
            rule!(play, can, "{helper} is not trained in {}, and cannot aid.", title(scope));
            roll.lean(Edge::Advantage, Cause::Aid(helper.clone()));
        }
        if let Some(points) = job.help.boost {
            rule!(play, job.is(DOWNTIME), "Capital boosts only the checks of downtime and crafting.");
            let (capital, bonus) = self.boost(job, scope, points.get(), play)?;
            roll.bonus.add(Source::Effect(capital), bonus);
        }
        cite(who, scope, &roll, job.dc, play);
        let margin = self.margin(job, &(scope, roll), job.dc.unwrap_or(LEAST_TOTAL), play)?;
        if !std::mem::replace(&mut job.has_checked, true) {
            report(bands, job.dc.is_some(), margin, play);
        }
        let band = band_of(bands, margin);
        if job.dc.is_none() || !matches!(band, -1 | 0) {
            let verb = match job.dc {
                None => "totals ",
                Some(_) if band > 0 => "succeeds ",
                Some(_) => "",
            };
            tell!(play, who, Result, Faint, "{verb}{band}", verb, band = band_label(band, job.dc.is_some()));
        }
        Ok(margin)
    }

    /// Of the types that suit the skill, the chosen one is spent, or else the first that they hold enough of.
    fn boost(&mut self, job: &Job, scope: Scope, points: i32, play: &mut Play<'_>) -> Done<(Name, i32)> {
        let (pack, chosen) = (&self.roster.sheet(job.who.id)?.pack, job.help.capital.map(Name::ours));
        let suited = CRAFTING.boosts.iter().filter(|(.., skills)| is_among(scope, skills));
        let usual =
            suited.min_by_key(|(name, ..)| (pack.count(name) < points, Some(name) != chosen.as_ref()));
        let own = job.way.and_then(|way| way.boost.as_ref()).map(|(name, each, most)| (name, each, most));
        let Some((capital, each, most)) = own.or(usual.map(|(name, each, most, _)| (name, each, most)))
        else {
            refuse!("No capital boosts {}.", title(scope))
        };
        rule!(
            play,
            points * each <= *most,
            "{capital} adds at most +{most}, which is boost={}.",
            most / each
        );
        self.pay_in_goods(&job.who, &[(capital.clone(), points)], play)?;
        Ok((capital.clone(), points * each))
    }

    /// Several rolls could fall in too many ways, so the odds follow the first, and name the others' chances.
    pub(super) fn check_each(
        &mut self,
        job: &mut Job,
        (with, dc, bands): (&[Scope], i32, &'static Bands),
        play: &mut Play<'_>,
    ) -> Done {
        for who in self.standing(&job.targets) {
            let is_first = !std::mem::replace(&mut job.has_checked, true);
            let (mut own, one) = (job.of_one(&who), self.roster.get(who.id)?);
            let best = self.best_roll(one, with, &own)?;
            if is_first {
                cite(&who, best.0, &best.1, Some(dc), play);
            } else if play.is_preview() {
                match best.0 {
                    Scope::Save(_) => play.cite(format!("{who} fails {}", best.1.chance_to_fail(dc))),
                    _ => play.cite(format!("{who} passes {}", best.1.chance_against(dc))),
                }
                continue;
            }
            let margin = self.margin(&mut own, &best, dc, play)?;
            if is_first {
                report(bands, true, margin, play);
            }
            if !play.is_preview() {
                self.take_results(&mut own, results_at(bands, margin), play)?;
            }
        }
        Ok(())
    }
}

/// Its bonus, with 5 for advantage or disadvantage, as a fast pace has it for a passive score.
fn worth(roll: &D20) -> i32 {
    let edge = match roll.edge() {
        Some(Edge::Advantage) => 5,
        Some(Edge::Disadvantage) => -5,
        None => 0,
    };
    roll.bonus.total() + edge
}
