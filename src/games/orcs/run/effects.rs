//! What the places and finds of a raid can do, besides what those of any run can.

use itertools::Itertools;
use serde::Deserialize;

use super::fights::Battle;
use super::figures::foe;
use super::{RAID, rank_after};
use crate::engine::fight::{self, Condition, Fighting, Status, Until};
use crate::engine::solo::{self, Run};
use crate::engine::text::capital;
use crate::engine::{Character, Done, Name, Obeys, Ordered, Play, Rich, Sought, Who, only_if, tell};
use crate::games::orcs::Orcs;
use crate::games::orcs::commands::{Baptise, Equip};
use crate::games::orcs::items::Figure;
use crate::games::orcs::orc::{Attribute, Orc, Subrace};

#[derive(Deserialize)]
pub enum Own {
    Fight(Battle),
    /// It takes an orc of this kind, whom the place is then about.
    By(Subrace),
    /// All the party.
    Heal(i32),
    /// The one whom the place is about, and all the party. Neither takes a last HP.
    Hurt(i32),
    HurtAll(i32),
    /// All the party's armour.
    Mend,

    /// Levels for all the party, until a fight has ended.
    Buff(Attribute, i32),
    /// Everyone's next Spirit check at 0 HP is the first again.
    Absolve,
    /// Whoever gains most by an item takes it up.
    Arm(Name),
    /// A new orc joins, baptised with the ashes of one who has died.
    Recruit,
    /// This foe stands by with the next rank, for a `challenge`, until `Dismiss`.
    Holder(Name),
    Dismiss,
    /// In a fight, on so many of the foes with most HP: damage, lost armour, and a condition for a round.
    Strike(usize, i32),
    Rust(usize, i32),
    Afflict(usize, Name),
}

fn equip(who: Who, item: &Name) -> Equip {
    Equip { name: who, item: Sought::new(item), swap: true, cost: None }
}

impl Orcs {
    fn of_kind(&self, subrace: Subrace) -> Option<&Character<Orc>> {
        self.standing().find(|one| one.sheet.subrace == subrace)
    }

    /// Nobody, if it would make nobody stronger.
    fn fittest_for(&self, item: &Name) -> Option<Who> {
        let gains = self.standing().filter_map(|one| {
            let after = self.after(&equip(one.who(), item))?;
            let (old, new) = (self.prowess(one), after.prowess(after.roster.get(one.id).ok()?));
            Some((one.who(), new.0 * new.1 / (old.0 * old.1)))
        });
        gains.filter(|(_, gain)| *gain > 1.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(who, _)| who)
    }

    /// Of the first of the dead whom nobody is named for yet.
    fn ashes(&self) -> Option<&Character<Orc>> {
        self.roster.get(*self.raid.urns.get(self.raid.heirs.len())?).ok()
    }

    fn recruit(&mut self, play: &mut Play<'_>) -> Done {
        let (run, ancestor) = (solo::needed(play.common)?, self.ashes().map(|one| one.name.clone()));
        let free = RAID.recruits.iter().filter(|it| self.roster.named(&it.name).is_none()).collect_vec();
        let Some(recruit) = run.pick("recruit", &free) else { return Ok(()) };
        recruit.bring_in(self, play)?;
        let name = self.roster.who(self.roster.last_id())?;
        solo::needed_mut(play.common)?.hero = Some(name.id);
        self.raid.heirs.push(name.id);
        self.obey(&Baptise { name, ancestor }, play)
    }

    /// The holder is benched, so that one who is left by `give-up` is in nobody's way.
    fn bring_holder(&mut self, name: &Name, play: &mut Play<'_>) -> Done {
        let rank = rank_after(solo::needed(play.common)?, 1).map(|rank| rank.title.clone());
        if let Some(old) = self.roster.named(name).filter(|one| one.npc && one.benched).map(|one| one.id) {
            self.roster.remove(old);
        }
        let holder = self.roster.add(name.clone(), Orc { rank, ..foe(name)?.sheet.clone() })?;
        (holder.npc, holder.benched) = (true, true);
        Ok(())
    }

    fn stoutest(&self, count: usize) -> Vec<Who> {
        let foes = self
            .roster
            .iter()
            .filter(|one| one.npc && one.status() == Status::Up && self.is_fighting(one.id));
        foes.ordered_by(|one| -one.sheet.hp.get()).take(count).map(Character::who).collect()
    }

    pub(super) fn hurt(&mut self, who: &Who, amount: i32, play: &mut Play<'_>) -> Done {
        match amount.min(self.roster.sheet(who.id)?.hp.get() - 1) {
            amount @ 1.. => self.wound(who, amount, "damage", play).map(drop),
            _ => Ok(()),
        }
    }

    pub(super) fn heal_party(&mut self, amount: i32, play: &mut Play<'_>) -> Done {
        let hurt = self.standing().filter(|one| amount > 0 && one.sheet.hp.get() < one.max_hp());
        hurt.map(Character::who).collect_vec().iter().try_for_each(|who| self.mend(who, amount, play))
    }

    pub(super) fn change_party(&mut self, change: &dyn Fn(&mut Orc)) -> Done {
        let party = self.standing().map(|one| one.id).collect_vec();
        party.into_iter().try_for_each(|id| self.roster.sheet_mut(id).map(change))
    }

    pub(super) fn carry_out(&mut self, effect: &Own, play: &mut Play<'_>) -> Done {
        let (run, party) =
            (solo::needed_mut(play.common)?, self.standing().map(Character::who).collect_vec());
        let is_news = match effect {
            Own::Mend => self.standing().any(|one| one.sheet.is_worn()),
            Own::Absolve => self.standing().any(|one| one.sheet.spirit_checks.get() > 0),
            _ => matches!(effect, Own::Buff(..)),
        };
        match effect {
            Own::Fight(battle) => self.join_battle(battle, play)?,
            Own::By(subrace) => run.hero = self.of_kind(*subrace).map(|one| one.id).or(run.hero),
            Own::Heal(amount) => self.heal_party(*amount, play)?,
            Own::Hurt(amount) => {
                let hero = party.iter().find(|who| Some(who.id) == run.hero).or(party.first());
                hero.map_or(Ok(()), |who| self.hurt(who, *amount, play))?;
            }
            Own::HurtAll(amount) => party.iter().try_for_each(|who| self.hurt(who, *amount, play))?,
            Own::Mend => {
                self.change_party(&|orc| orc.wear.values_mut().for_each(|wear| *wear = Figure::MIN))?
            }

            Own::Buff(attribute, levels) => self.change_party(&|orc| {
                if orc.base(*attribute).is_some() {
                    *orc.buffs.get_or_insert(*attribute, Default::default) += *levels;
                }
            })?,
            Own::Absolve => self.change_party(&|orc| orc.spirit_checks = Figure::MIN)?,
            Own::Arm(item) => {
                if let Some(who) = self.fittest_for(item) {
                    run.hero = Some(who.id);
                    self.obey(&equip(who, item), play)?;
                }
            }
            Own::Recruit => self.recruit(play)?,
            Own::Holder(name) => self.bring_holder(name, play)?,
            Own::Dismiss => {
                let holders = self.roster.iter().filter(|one| one.npc && one.benched && one.id > run.known);
                holders.map(|one| one.id).collect_vec().into_iter().for_each(|id| self.roster.remove(id));
            }
            Own::Strike(count, damage) => {
                self.stoutest(*count)
                    .iter()
                    .try_for_each(|who| self.wound(who, *damage, "damage", play).map(drop))?;
            }
            Own::Rust(count, points) => {
                for who in self.stoutest(*count) {
                    (0..*points).try_for_each(|_| self.dent(&who, play))?;
                }
            }
            Own::Afflict(count, name) => {
                let condition = Condition { name: name.clone(), until: Until::Rounds(1.into()) };
                self.stoutest(*count)
                    .iter()
                    .try_for_each(|who| fight::impose(self, who, condition.clone(), play))?;
            }
        }
        if is_news && play.is_logging() {
            let done = capital(self.in_a_few_words(effect, solo::needed(play.common)?));
            tell!(play, None, Result, Plain, "{done}", done);
        }
        Ok(())
    }

    pub(super) fn in_a_few_words(&self, effect: &Own, run: &Run) -> Rich {
        let say = Rich::new();
        match effect {
            Own::Fight(battle) => self.foretell_battle(battle, run),
            Own::By(subrace) => say.plain(self.of_kind(*subrace).map_or("", |one| one.name.as_str())),
            Own::Heal(amount) => say.good(format!("all heal {amount}")),
            Own::Hurt(amount) => say.bad(format!("one orc -{amount} HP")),
            Own::HurtAll(amount) => say.bad(format!("all -{amount} HP")),
            Own::Mend => say.good("armour is mended"),

            Own::Buff(attribute, levels) => {
                let words = format!("{levels:+} {} for a fight", capital(attribute));
                if *levels > 0 { say.good(words) } else { say.bad(words) }
            }
            Own::Absolve => say.good("Spirit checks are easy again"),
            Own::Arm(item) => match self.fittest_for(item) {
                Some(who) => say.good(format!("{item} for {who}")),
                None => say.faint(format!("{item}, which suits nobody")),
            },
            Own::Recruit => say.good("a new orc joins"),
            Own::Holder(_) => {
                say.accent(rank_after(run, 1).map(|it| format!("for {}", it.title)).unwrap_or_default())
            }
            Own::Dismiss | Own::Strike(..) | Own::Rust(..) | Own::Afflict(..) => say,
        }
    }

    pub(super) fn check_open(&self, effect: &Own, run: &Run) -> Done {
        match effect {
            Own::Fight(battle) => self.bar_to(battle, run).map_or(Ok(()), |why| only_if(false, &why)),
            Own::By(kind) => {
                only_if(self.of_kind(*kind).is_some(), &format!("The warband has no {}.", kind.title()))
            }
            Own::Recruit => only_if(self.ashes().is_some(), "It takes the ashes of one of your own."),
            Own::Holder(_) => only_if(rank_after(run, 1).is_some(), "There is no higher rank."),
            Own::Arm(item) => only_if(self.fittest_for(item).is_some(), &format!("The {item} suits nobody.")),
            _ => Ok(()),
        }
    }
}
