//! The party on a contract: who they are, how they stand, and how they rest and grow.

use itertools::Itertools;

use super::Whom;
use crate::engine::bots::Ending;
use crate::engine::fight::{self, Status};
use crate::engine::solo::{Run, Terms, fights};
use crate::engine::{Basis, Done, Game, Name, Obeys, Play, Sum, Who, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::advancement::Level;
use crate::games::ashfall::book::character::BUILDS;
use crate::games::ashfall::book::effect::Effect;
use crate::games::ashfall::commands::{FinishBuild, GrantLevel};
use crate::games::ashfall::conditions::WOUNDED;
use crate::games::ashfall::exploration::{DAY, HOUR, Rest};
use crate::games::ashfall::gear::Kind;
use crate::games::ashfall::sheet::{Person, Sheet};
use crate::games::ashfall::tactics::hindrance;

/// A ready-made party has one of each row: a front, a gun, a caster and a healer. Each is a name and its `add` line.
const CREW: [[(&str, &str); 3]; 4] = [
    [("Brakka", "build=warrior species=kromath"), ("Cargo", "build=warrior"), ("Gristle", "build=mutant")],
    [("Juno", "build=gunslinger"), ("Tycho", "build=gunslinger"), ("Magpie", "build=scavenger")],
    [("Issith", "build=mystic species=xylar"), ("Noor", "build=mystic"), ("Vey", "build=psion")],
    [("Marrow", "build=medic"), ("Saskia", "build=medic"), ("Deacon", "build=channeler")],
];
/// For a Firebox without the book.
const READY_MADE: [&str; 5] = ["Brakka", "Juno", "Tock", "Issith", "Marrow"];
const FIRST_LEVEL: i32 = 2;

impl Sheet {
    pub(super) fn carried(&self, kind: Kind) -> i32 {
        let held = self.pack.iter().filter(|(_, item, _)| item.kind == kind);
        held.map(|(name, ..)| self.pack.count(name)).sum()
    }
}

impl Person {
    fn percent_of_hp(&self, percent: i32) -> i32 {
        (self.max_hp() * percent + 99) / 100
    }

    /// To careful play. Gear counts for more the more of the route is `ahead`.
    pub(super) fn fitness(&self, ahead: f64) -> f64 {
        let sheet = &self.sheet;
        let health = f64::from(sheet.hp.get()) / f64::from(self.max_hp());
        let spent = sheet
            .live
            .counts
            .values()
            .map(|it| it.get())
            .chain(sheet.powers.values().map(|it| it.used.get()));
        let wear =
            4 * spent.sum::<i32>().min(8) + 25 * i32::from(self.has(WOUNDED)) + 25 * sheet.exhaustion.get();
        let supplies = 14 * sheet.carried(Kind::Stim) + 10 * sheet.carried(Kind::Grenade);
        let gear = 9.0 * self.best_routine().usual_harm() + 18.0 * f64::from(self.dv());
        100.0 * health * (1.0 - 0.3 * health) + f64::from(supplies - wear) + gear * ahead
    }
}

impl Ashfall {
    /// The party with its dead, and without what it has summoned.
    pub(super) fn crew(&self) -> impl Iterator<Item = &Person> {
        self.roster.party().filter(|one| !one.is_a_summons())
    }

    fn survivors(&self) -> Vec<Who> {
        self.crew().filter(|one| one.sheet.status != Status::Dead).map(Person::who).collect()
    }

    pub(super) fn those(&self, whom: Whom, run: &Run) -> Vec<Who> {
        let is_meant = |one: &&Person| match whom {
            Whom::Foes => one.npc,
            Whom::Party => !one.npc,
            Whom::Hero => run.hero == Some(one.id),
        };
        let up = self.roster.iter().filter(|one| !one.benched && one.sheet.status == Status::Up);
        up.filter(is_meant).map(Person::who).collect()
    }

    pub(super) fn share_of_hp(&self) -> f64 {
        let living = || self.crew().filter(|one| one.sheet.status != Status::Dead);
        let most: i32 = living().map(|one| one.max_hp()).sum();
        f64::from(living().map(|one| one.sheet.hp.get()).sum::<i32>()) / f64::from(most.max(1))
    }

    /// One's own party leaves its dead behind, and sets out rested.
    pub(super) fn muster(&mut self, terms: Terms, play: &mut Play<'_>) -> Done {
        for id in self.crew().filter(|one| one.sheet.status == Status::Dead).map(|one| one.id).collect_vec() {
            self.roster.get_mut(id)?.benched = true;
        }
        if !self.survivors().is_empty() {
            self.regroup(Ending::Won, play)?;
            return self.rest_on_the_road(Rest::Long, play);
        }
        // The `rule` command would count as an override, and mark the run as assisted.
        if !std::mem::replace(&mut self.by_the_book, true) {
            tell!(play, None, Bookkeeping, Faint, "The book's limits hold: `rule book` is on");
        }
        play.quietly(|play| self.bring_a_crew(terms, play))?;
        for who in self.survivors() {
            let summary = self.roster.sheet(who.id)?.summary();
            tell!(play, &who, Result, Plain, "signs on: {summary}", summary);
        }
        Ok(())
    }

    fn bring_a_crew(&mut self, terms: Terms, play: &mut Play<'_>) -> Done {
        if BUILDS.is_empty() {
            fights::bring_heroes(self, &READY_MADE.map(Name::ours), CREW.len(), terms, play)?;
            return (1..FIRST_LEVEL).try_for_each(|_| self.gain_a_level(play));
        }
        for (name, line) in CREW.iter().filter_map(|row| terms.pick(row[0].0, row)) {
            let name = Name::ours(name);
            let name =
                if self.roster.check_free(&name).is_ok() { name } else { self.roster.next_label(&name)? };
            self.obey_line(&format!("add \"{name}\" {line} level={FIRST_LEVEL}"), play)?;
            self.obey_line(&format!("give \"{name}\" stim"), play)?;
        }
        self.settle(play)
    }

    pub(super) fn gain_a_level(&mut self, play: &mut Play<'_>) -> Done {
        for who in self.survivors() {
            if self.roster.sheet(who.id)?.level < Level::MAX {
                self.grant_level(&GrantLevel { name: vec![who.clone()] }, play)?;
            }
            if !BUILDS.is_empty() {
                self.finish_build(&FinishBuild { name: who, r#as: None }, play)?;
            }
        }
        Ok(())
    }

    pub(super) fn wear_down(&mut self, all: &[Who], percent: i32, play: &mut Play<'_>) -> Done {
        for who in all {
            let one = self.roster.get(who.id)?;
            if let amount @ 1.. = one.percent_of_hp(percent).min(one.sheet.hp.get() - 1) {
                self.lose(who, Sum::of(amount, "dealt", Basis::House, "a share of max HP"), false, play)?;
            }
        }
        Ok(())
    }

    pub(super) fn patch_up(&mut self, percent: i32, play: &mut Play<'_>) -> Done {
        for who in self.survivors() {
            let one = self.roster.get(who.id)?;
            if one.sheet.hp.get() < one.max_hp() {
                self.restore(&who, one.percent_of_hp(percent), None, play)?;
            }
        }
        Ok(())
    }

    /// Any rest on a contract ends Wounded, and a long one radiation.
    pub(super) fn rest_on_the_road(&mut self, rest: Rest, play: &mut Play<'_>) -> Done {
        self.clock += DAY;
        self.day_has_passed()?;
        for who in self.survivors() {
            fight::clear(self, &who, WOUNDED, play)?;
            let sheet = self.roster.sheet_mut(who.id)?;
            sheet.rested = None;
            if rest == Rest::Short {
                self.short_rest(&who, self.clock, play)?;
            } else {
                sheet.strain.radiation = Default::default();
                self.long_rest(&who, play)?;
            }
        }
        Ok(())
    }

    /// After a fight, what its foes left on the party ends, guns are mended and loaded, and whoever fell and is not dead
    /// gets up, unless nobody is left to see to them.
    pub(super) fn regroup(&mut self, ending: Ending, play: &mut Play<'_>) -> Done {
        for id in self.roster.party().filter(|one| one.is_a_summons()).map(|one| one.id).collect_vec() {
            self.roster.remove(id);
        }
        self.clock += HOUR;
        for who in self.survivors() {
            self.shed_foes_effects(&who, play)?;
            let one = self.roster.get_mut(who.id)?;
            one.conditions.retain(|held| held.name.is(WOUNDED) || hindrance(&held.name) == 0.0);
            one.sheet.guns.clear();
            match (ending, one.sheet.status) {
                (Ending::Lost, _) => one.sheet.set_status(Status::Down),
                (_, Status::Up) => {}
                _ => drop(self.restore(&who, 1, Some(&"comes round"), play)?),
            }
        }
        Ok(())
    }

    pub(super) fn lend(&mut self, all: &[Who], name: &Name, effects: &[Effect]) -> Done {
        all.iter()
            .try_for_each(|who| self.roster.get_mut(who.id).map(|one| one.bear_for_the_fight(name, effects)))
    }
}
