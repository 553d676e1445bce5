//! This game's own effects in `assets/embers/run.ron`.

use itertools::Itertools;
use serde::Deserialize;

use super::FIGURES;
use crate::engine::bots::Temperament;
use crate::engine::solo::{self, Effect, Run, RunRules};
use crate::engine::text::counted;
use crate::engine::{Character, Done, Name, Play, Rich, Who, count, refuse, tell};
use crate::games::embers::Embers;
use crate::games::embers::camp::{Hours, hours};
use crate::games::embers::check::{Dc, hits};
use crate::games::embers::commands::Hurt;
use crate::games::embers::luck::{Luck, Steps, steps};
use crate::games::embers::moon::Moon;
use crate::games::embers::scrapper::{Sheet, is_alive, is_scrapping};
use crate::games::embers::scrapping::Tier;
use crate::games::embers::supplies::{Aid, Bonus, Supply};
use crate::games::embers::tables::TABLES;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Own {
    /// Starts the clock, with the camp's name.
    SetOut(Name),
    /// An hour nearer camp.
    Walk,
    Hours(i32),
    /// A short cut, which is worth nothing once the moon is up.
    Saves(i32),
    /// Hits for the one whom the place is about, or one for everyone.
    Hit(i32),
    HitAll,
    /// Points for everyone.
    Mend(i32),
    Feast,
    Give(Name, i32),
    Take(Name, i32),
    /// A tool that is not in the catalogue: its name, its skill and its dice.
    Tool(Name, Name, Bonus),
    RenewLuck,
    SellLuck,
    /// A debt for everyone.
    Owe(Steps),
    Forgive,
    /// In a find, it holds for as long as that is kept.
    Edge(Edge, i32),
    /// The rest are challenges. This is one roll of a skill.
    Try(Name, Dc),
    Search {
        tier: Tier,
        hours: i32,
        dice: i32,
    },
    Fight(Vec<Foe>),
    /// A fight with no way out.
    Stand(Vec<Foe>),
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Edge {
    Searches,
    SearchDice,
    SearchHours,
    CheckDice,
    /// A partial success costs no hour.
    Patience,
    /// Of every foe.
    FoeHits,
    /// Of the first foe.
    FoeDc,
    HorrorDc,
    /// After a fight that is won: salvage, rations, points for everyone, and luck for one.
    Spoils,
    Meat,
    Stitches,
    Fortune,
}

/// A name, how many, their DC, their hits and their temperament.
#[derive(Clone, Deserialize)]
pub struct Foe(pub Name, pub i32, pub Dc, pub i32, pub Temperament);

pub fn edge(run: &Run, wanted: Edge) -> i32 {
    let effects =
        run.finds.iter().filter_map(|name| Embers::content().find(name)).flat_map(|find| &find.does);
    let amount = |effect: &Effect<Own>| match effect {
        Effect::Own(Own::Edge(edge, amount)) if *edge == wanted => *amount,
        _ => 0,
    };
    effects.map(amount).sum()
}

pub fn search_hours(usual: i32, run: &Run) -> i32 {
    (usual + edge(run, Edge::SearchHours)).max(1)
}

impl Embers {
    pub(super) fn party_now(&self) -> Vec<Who> {
        self.roster.iter().filter(|one| is_scrapping(one)).map(Character::who).collect()
    }

    pub(super) fn carry_out(&mut self, effect: &Own, play: &mut Play<'_>) -> Done {
        let party = self.party_now();
        match effect {
            Own::SetOut(camp) => self.leave_camp(camp, play)?,
            Own::Walk => self.walk(-1, play)?,
            Own::Hours(time) => self.linger(*time, true, play)?,
            Own::Saves(time) => {
                if let Some(clock) = self.clock.as_mut().filter(|_| self.moon == Moon::Down) {
                    clock.left += *time;
                    tell!(
                        play,
                        None,
                        Result,
                        Good,
                        "That saves {time}",
                        time = count(*time, "hour", "hours")
                    );
                }
            }
            Own::Hit(taken) => {
                let hero = solo::needed(play.common)?.hero;
                let who = party.iter().find(|who| Some(who.id) == hero).or(party.first());
                who.into_iter().try_for_each(|who| self.wound(who, *taken, play))?;
            }
            Own::HitAll => party.iter().try_for_each(|who| self.wound(who, 1, play))?,
            Own::Mend(points) => {
                party.iter().try_for_each(|who| self.mend(who, *points, None, play).map(drop))?
            }
            Own::Feast => {
                self.for_each_sheet(|sheet| sheet.unfed = Hours::MIN)?;
                tell!(play, None, Result, Good, "Everyone eats");
            }
            Own::Give(item, count) => self.hand_out(item, *count, play)?,
            Own::Take(item, count) => {
                for _ in 0..*count {
                    let holder =
                        self.waiting().max_by_key(|one| one.sheet.pack.count(item)).map(|one| one.id);
                    holder.map_or(Ok(()), |id| self.roster.sheet_mut(id).map(|it| it.pack.take(item, 1)))?;
                }
                tell!(
                    play,
                    None,
                    Result,
                    Warn,
                    "That leaves {item} ×{left}",
                    item,
                    left = self.carried(item)
                );
            }
            Own::Tool(name, skill, dice) => {
                let aids = Some(Aid { skill: skill.clone(), dice: *dice });
                self.hand_over(name, &Supply { aids, ..Supply::default() }, 1, play)?;
            }
            Own::RenewLuck => {
                self.for_each_sheet(|sheet| sheet.luck_spent_in = None)?;
                tell!(play, None, Result, Good, "Everyone's luck is ready again");
            }
            Own::SellLuck => {
                if let Some(who) = self.first_whose_luck_is(Luck::Ready) {
                    self.set_luck(who.id, Luck::Spent)?;
                    solo::needed_mut(play.common)?.hero = Some(who.id);
                    tell!(play, &who, Result, Warn, "parts with their luck");
                }
            }
            Own::Owe(debt) => {
                self.for_each_sheet(|sheet| sheet.debts.push(*debt))?;
                tell!(
                    play,
                    None,
                    Result,
                    Warn,
                    "Everyone owes {debt}",
                    debt = count(debt.get(), "step", "steps")
                );
            }
            Own::Forgive => {
                self.for_each_sheet(|sheet| sheet.debts.clear())?;
                tell!(play, None, Result, Good, "Nobody owes anything now");
            }
            Own::Edge(..) => {}
            Own::Try(..) | Own::Search { .. } | Own::Fight(_) | Own::Stand(_) => {
                self.open_an_errand(effect, play)?
            }
        }
        self.mourn(play)
    }

    pub(super) fn for_each_sheet(&mut self, change: impl Fn(&mut Sheet)) -> Done {
        self.party_now().iter().try_for_each(|who| self.roster.sheet_mut(who.id).map(&change))
    }

    /// The hardiest of them.
    pub(super) fn first_whose_luck_is(&self, luck: Luck) -> Option<Who> {
        let all = self.waiting().filter(|one| self.luck_of(one) == luck);
        all.max_by_key(|one| one.sheet.spare_hits()).map(Character::who)
    }

    /// Between challenges nothing can wait, so the stat that pays is picked for them.
    pub(super) fn wound(&mut self, who: &Who, taken: i32, play: &mut Play<'_>) -> Done {
        for _ in 0..taken {
            let one = self.roster.get(who.id)?;
            if is_alive(one) {
                self.hurt(&Hurt { name: who.clone(), stat: one.sheet.best_payer() }, play)?;
            }
        }
        Ok(())
    }

    pub(super) fn hand_out(&mut self, item: &Name, count: i32, play: &mut Play<'_>) -> Done {
        let Some(supply) = TABLES.supplies.get(item) else { refuse!("There is no supply called {item}.") };
        self.hand_over(item, supply, count, play)
    }

    /// A tool goes to whoever it makes best, unless they have as good a one, and anything else to the hardiest.
    pub(super) fn hand_over(
        &mut self,
        item: &Name,
        supply: &Supply,
        count: i32,
        play: &mut Play<'_>,
    ) -> Done {
        let claim = |one: &&Character<Sheet>| {
            let Some((aid, skill)) =
                supply.aids.as_ref().and_then(|aid| Some((aid, TABLES.rating(&aid.skill)?)))
            else {
                return (false, one.sheet.spare_hits());
            };
            let pool = one.sheet.pool_with_tool(&skill.name, (item, aid));
            let is_weapon = TABLES.weapon_skills.contains(&skill.name);
            let now = if is_weapon { one.sheet.best_attack() } else { one.sheet.means(&skill.name) };
            (pool > now.pool, pool)
        };
        let Some(who) = self.waiting().max_by_key(claim).map(Character::who) else { return Ok(()) };
        self.roster.sheet_mut(who.id)?.pack.give(item, supply, count);
        tell!(play, &who, Result, Good, "packs {item} ×{count}", item, count);
        Ok(())
    }

    /// As they would be met now: scaled to the party, changed by its finds, and with a horror under the moon.
    pub(super) fn foes_met(&self, listed: &[Foe], run: &Run) -> Vec<Foe> {
        let scale = self.trip.as_ref().map_or(100, |trip| trip.scale.get());
        let horror = run.pick("horror", &FIGURES.horrors).filter(|_| self.moon == Moon::Up).cloned();
        let horror = horror.map(|Foe(name, count, dc, hits, temperament)| {
            let dc = (dc.get() + edge(run, Edge::HorrorDc)).into();
            Foe(name, count, dc, hits + self.hours_of_moonlight() / 2, temperament)
        });
        let each = listed.iter().cloned().chain(horror).enumerate();
        let each = each.map(|(at, Foe(name, count, dc, hits, temperament))| {
            let dc = dc.get() + if at == 0 { edge(run, Edge::FoeDc) } else { 0 };
            Foe(
                name,
                count,
                dc.into(),
                ((hits * scale + 50) / 100 + edge(run, Edge::FoeHits)).max(1),
                temperament,
            )
        });
        each.collect()
    }

    pub(super) fn in_brief(&self, effect: &Own, run: &Run) -> Rich {
        let line = Rich::new();
        match effect {
            Own::SetOut(_) | Own::Walk | Own::Edge(..) | Own::Tool(..) => line,
            Own::Hours(time) => line.warn(format!("costs {}", hours(time))),
            Own::Saves(_) if self.moon == Moon::Up => line.faint("too late to save time"),
            Own::Saves(time) => line.good(format!("saves {}", hours(time))),
            Own::Hit(taken) => line.bad(hits(*taken)),
            Own::HitAll => line.bad("a hit each"),
            Own::Mend(points) => line.good(format!("each mends {points}")),
            Own::Feast => line.good("all eat"),
            Own::Give(item, count) => line.good(format!("+{count} {item}")),
            Own::Take(item, count) => line.warn(format!("-{count} {item}")),
            Own::RenewLuck => line.good("all luck is ready"),
            Own::SellLuck => line.warn("one luck is spent"),
            Own::Owe(debt) => line.bad(format!("each owes {}", steps(debt))),
            Own::Forgive => line.good("all debts are forgiven"),
            Own::Try(skill, dc) => {
                let best = self.best_for(effect, run).map(|(one, _)| format!(" ({})", one.name));
                line.plain(format!("{skill} at DC {dc}")).faint(best.unwrap_or_default())
            }
            Own::Search { tier, hours: usual, dice } => {
                let (tries, dice) =
                    (FIGURES.searches + edge(run, Edge::Searches), dice + edge(run, Edge::SearchDice));
                let tries = counted(tries, "search", "searches");
                line.warn(hours(search_hours(*usual, run)))
                    .plain(format!(" · {tries} at tier {tier}, {dice:+} dice"))
            }
            Own::Fight(foes) | Own::Stand(foes) => {
                let foes = self.foes_met(foes, run).into_iter().map(|Foe(name, count, dc, left, _)| {
                    let count = if count > 1 { format!(" ×{count}") } else { String::new() };
                    format!("{name}{count} (DC {dc}, {})", hits(left))
                });
                let is_cornered = matches!(effect, Own::Stand(_));
                line.bad(format!("fight {}", { foes }.join(", "))).faint(if is_cornered {
                    ", no way out"
                } else {
                    ""
                })
            }
        }
    }

    pub(super) fn lack(&self, effect: &Own) -> Option<String> {
        match effect {
            Own::Take(item, count) if self.carried(item) < *count => {
                Some(format!("It takes {item} ×{count}."))
            }
            Own::SellLuck if self.first_whose_luck_is(Luck::Ready).is_none() => {
                Some("Nobody has any luck left.".to_owned())
            }
            _ => None,
        }
    }
}
