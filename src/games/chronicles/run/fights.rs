//! The expedition's fights: how strong they are, setting them up, and clearing them away.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;
use strum::VariantArray;

use super::LIFE;
use crate::dice::Seed;
use crate::engine::add::Crowd;
use crate::engine::bots::{Ending, ForecastDice, Temperament};
use crate::engine::fight::{Start, Status};
use crate::engine::solo::{self, needed};
use crate::engine::text::{all_of, capital};
use crate::engine::{
    AddFoe, Carrying, Character, Common, Done, Game, Name, Obeys, Phrase, Play, Rich, Tone, Who, map, tell,
};
use crate::games::chronicles::Chronicles;
use crate::games::chronicles::commands::FightOptions;
use crate::games::chronicles::conditions::{BURNING, ENTANGLED, LYING};
use crate::games::chronicles::mapped::length;
use crate::games::chronicles::potential::{Pool, School};
use crate::games::chronicles::sheet::Adventurer;
use crate::games::chronicles::stats::Stat;
use crate::games::chronicles::teams::Team;
use crate::geometry::{Cell, Landscape};

/// It fits a small terminal, and two turns of running cross it.
const FIELD: (i32, i32) = (24, 14);
/// The metres between those of one side as a fight starts, where there is room.
const APART: i32 = 3;
/// At these scales the foes are as many as the story says.
const AS_LISTED: Range<f64> = 0.7..1.7;
/// What gets through of an ordinary foe's blow, which grows as its HP do.
const USUAL_BLOW: i32 = 5;
const MOST_FOES: f64 = 10.0;
/// Every school's Potential, and that of one in which a place is rich.
const POTENTIAL: (i32, i32) = (1, 3);
/// Each weapon has at least this much ammunition as a fight starts.
const QUIVER: i32 = 8;
/// The Stamina of a party that comes to a fight winded.
const WINDED: i32 = 2;
/// No bandage is spent on less.
const WORTH_BINDING: i32 = 3;
/// What a party is measured against, and how strong that is beside the usual ready-made one.
const YARDSTICK: ([&str; 3], f64) = (["Bandit", "Poacher", "Guard"], 0.72);
/// What losing the run costs careful play, in HP.
const DEFEAT: f64 = 250.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fight {
    /// What each is called, the ready-made foe that it is, and how many.
    foes: Vec<(Name, Name, usize)>,
    land: Land,
    #[serde(default)]
    opening: Opening,
    #[serde(default)]
    rich: Option<School>,
    #[serde(default)]
    winded: bool,
    /// For all of the foes.
    #[serde(default)]
    temperament: Option<Temperament>,
    /// Added to the stats of the first kind.
    #[serde(default)]
    with: Vec<(Stat, i32)>,
}

#[derive(Clone, Copy, Deserialize)]
enum Land {
    Wilds,
    Ruin,
    Cave,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
enum Opening {
    #[default]
    Even,
    Ambush,
    Ready,
    Late,
    Ambushed,
}

impl Opening {
    /// Its words, and what it does to the foes' strength.
    fn about(self) -> (&'static str, f64) {
        match self {
            Self::Even => ("", 1.0),
            Self::Ambush => ("you ambush", 0.78),
            Self::Ready => ("you open with full AP", 0.88),
            Self::Late => ("they go first", 1.15),
            Self::Ambushed => ("they ambush", 1.35),
        }
    }
}

/// The ready-made foes, for weighing a fight that has not begun.
static MUSTER: LazyLock<BTreeMap<Name, Adventurer>> = LazyLock::new(|| {
    let (mut game, mut common, mut dice) =
        (Chronicles::default(), Common::default(), ForecastDice::new(Seed(0), 0));
    let play = &mut Play::new(&mut common, &mut dice);
    let kinds = Chronicles::commands().ready_made.foes.iter().map(|foe| &foe.name);
    let sheet = |kind: &Name| {
        let who = game.enlist(kind, kind, 1, None, play).ok()?.pop()?;
        Some((kind.clone(), game.sheet(&who).ok()?.clone()))
    };
    kinds.filter_map(sheet).collect()
});

impl Adventurer {
    pub(super) fn shift_stat(&mut self, stat: Stat, by: i32) {
        *self.base_mut().entry(stat).or_default() += by;
        if stat == Stat::MaxHp {
            self.hp = (self.hp.get() + by.max(0)).min(self.stat(stat)).into();
        }
    }
}

impl Fight {
    /// Which kind each foe is, and how much stronger. Numbers change only for a party far from the usual, in the last
    /// kind listed, and one who comes alone stays alone.
    fn scaled(&self, scale: f64) -> (Vec<usize>, f64) {
        let mut each =
            (0..).zip(&self.foes).flat_map(|(at, foe)| std::iter::repeat_n(at, foe.2)).collect_vec();
        let wanted = scale * each.len() as f64;
        if each.len() > 1 && !AS_LISTED.contains(&scale) {
            each.resize(wanted.round().clamp(1.0, MOST_FOES) as usize, self.foes.len() - 1);
        }
        let might = wanted / each.len().max(1) as f64;
        (each, might.clamp(0.2, 10.0))
    }

    fn fit(&self, kind: usize, might: f64, sheet: &mut Adventurer) {
        self.with.iter().filter(|_| kind == 0).for_each(|(stat, by)| sheet.shift_stat(*stat, *by));
        let more = |usual: i32| (f64::from(usual) * (might - 1.0)).round() as i32;
        sheet.shift_stat(Stat::MaxHp, more(sheet.stat(Stat::MaxHp)));
        [Stat::Melee, Stat::Ranged].into_iter().for_each(|stat| sheet.shift_stat(stat, more(USUAL_BLOW)));
    }
}

impl Chronicles {
    fn foe_scale(&self) -> f64 {
        f64::from(self.run_scale.get()) / 100.0
    }

    /// The foes' strength beside the party's. A side's is the root of its HP times its damage in a turn.
    pub(super) fn odds_against(&self, foes: &[&Adventurer]) -> f64 {
        let party = self
            .company(Team::Party)
            .map(|one| &one.sheet)
            .filter(|it| it.status() == Status::Up)
            .collect_vec();
        let strength = |side: &[&Adventurer], other: &[&Adventurer]| {
            let pairs = side.iter().cartesian_product(other);
            let damage =
                pairs.map(|(of, to)| self.best_harm(of, to, of.stat(Stat::ApPerTurn)).harm).sum::<f64>();
            let hp = side.iter().map(|it| f64::from(it.hp.get())).sum::<f64>();
            (hp * damage / other.len().max(1) as f64).max(1.0).sqrt()
        };
        strength(foes, &party) / strength(&party, foes)
    }

    pub(super) fn against_the_yardstick(&self) -> f64 {
        self.odds_against(&YARDSTICK.0.iter().filter_map(|kind| MUSTER.get(&Name::ours(kind))).collect_vec())
    }

    /// Fixed as they set out, so that what they find and lose on the way counts in full.
    pub(super) fn scale_the_foes(&mut self, percent: i32) {
        let mut rested = self.clone();
        for who in self.travellers() {
            rested.sheet_mut(&who).into_iter().for_each(|sheet| sheet.hp = sheet.stat(Stat::MaxHp).into());
        }
        self.run_scale =
            ((f64::from(percent) * YARDSTICK.1 / rested.against_the_yardstick()).round() as i32).into();
    }

    fn odds_in(&self, fight: &Fight) -> f64 {
        let (each, might) = fight.scaled(self.foe_scale());
        let sheet = |kind: usize| {
            let mut sheet = MUSTER.get(&fight.foes.get(kind)?.1)?.clone();
            fight.fit(kind, might, &mut sheet);
            Some(sheet)
        };
        let foes = each.into_iter().filter_map(sheet).collect_vec();
        self.odds_against(&foes.iter().collect_vec())
            * fight.opening.about().1
            * if fight.winded { 1.1 } else { 1.0 }
    }

    pub(super) fn toll_of(&self, fight: &Fight) -> f64 {
        let odds = self.odds_in(fight);
        let hp: f64 = self.company(Team::Party).map(|one| f64::from(one.sheet.hp.get().max(0))).sum();
        let is_lost = 1.0 / (1.0 + (1.05 / odds).powi(9));
        (hp + LIFE * odds) * (0.6 * odds * odds).min(0.9) + DEFEAT * is_lost
    }

    pub(super) fn describe_fight(&self, fight: &Fight) -> Rich {
        let (tone, word) = match self.odds_in(fight) {
            ..0.5 => (Tone::Plain, "An easy"),
            ..0.7 => (Tone::Warn, "A fair"),
            ..0.95 => (Tone::Bad, "A hard"),
            _ => (Tone::Bad, "A desperate"),
        };
        let each = fight.scaled(self.foe_scale()).0.into_iter().dedup_with_count();
        let foes = each.filter_map(|(count, kind)| {
            let name = &fight.foes.get(kind)?.0;
            Some(if count > 1 { format!("{name} ×{count}") } else { name.to_string() })
        });
        let rich =
            fight.rich.map(|school| format!("{} {}", capital(school), POTENTIAL.1)).unwrap_or_default();
        let notes = [fight.opening.about().0, if fight.winded { "you are winded" } else { "" }, &rich];
        let notes = notes.iter().filter(|note| !note.is_empty()).map(|note| format!("; {note}")).join("");
        Rich::new().toned(tone, format!("{word} fight: ")).plain(foes.format(", ")).faint(notes)
    }

    pub(super) fn set_the_potential(&mut self, rich: Option<School>) {
        for &school in School::VARIANTS {
            let level = if rich == Some(school) { POTENTIAL.1 } else { POTENTIAL.0 }.into();
            self.potential.insert(school, Pool { now: level, natural: level });
        }
        self.surroundings = Default::default();
    }

    fn enlist(
        &mut self,
        name: &Name,
        kind: &Name,
        count: usize,
        temperament: Option<Temperament>,
        play: &mut Play<'_>,
    ) -> Done<Vec<Who>> {
        let (last, count) =
            (self.roster.last_id(), i32::try_from(count).ok().filter(|it| *it > 1).map(Into::into));
        let crowd = Crowd { count, temperament, ..Crowd::default() };
        self.obey(&AddFoe { kind: kind.clone(), crowd, name: Some(name.clone()) }, play)?;
        Ok(self.roster.iter().filter(|one| one.id > last).map(Character::who).collect())
    }

    pub(super) fn fill_quiver(&mut self, who: &Who) -> Done {
        let sheet = self.sheet(who)?;
        let kinds =
            sheet.weapons().filter_map(|(_, weapon)| self.item(sheet, weapon.ammo.as_ref()?.as_str()).ok());
        for (name, item) in kinds.collect_vec() {
            let pack = self.sheet_mut(who)?.pack_mut();
            if pack.count(&name) < QUIVER {
                pack.give(&name, &item, QUIVER - pack.count(&name));
            }
        }
        Ok(())
    }

    pub(super) fn start_the_fight(&mut self, fight: &Fight, play: &mut Play<'_>) -> Done {
        let (each, might) = fight.scaled(self.foe_scale());
        for (count, at) in each.into_iter().dedup_with_count() {
            let Some((name, kind, _)) = fight.foes.get(at) else { continue };
            for who in self.enlist(name, kind, count, fight.temperament, play)? {
                fight.fit(at, might, self.sheet_mut(&who)?);
            }
        }
        for who in self.travellers() {
            self.fill_quiver(&who)?;
            let sheet = self.sheet_mut(&who)?;
            sheet.unloaded.clear();
            if fight.winded {
                sheet.turn.drained = (sheet.stat(Stat::MaxStamina) - WINDED).into();
            }
        }
        self.set_the_potential(fight.rich);
        let land = match fight.land {
            Land::Wilds => Landscape::Wilderness,
            Land::Ruin => Landscape::Ruin,
            Land::Cave => Landscape::Cave,
        };
        solo::fights::lay_out_a_map(self, land, FIELD, play)?;
        self.spread_out()?;
        let own = FightOptions {
            ambush: matches!(fight.opening, Opening::Ambush | Opening::Ambushed),
            first: Some(if matches!(fight.opening, Opening::Late | Opening::Ambushed) {
                Team::Foes
            } else {
                Team::Party
            }),
            full_ap: (fight.opening == Opening::Ready).then_some(Team::Party),
        };
        self.obey(&Start::<Self> { name: Vec::new(), own }, play)
    }

    /// A side that starts in a huddle loses to one bomb.
    fn spread_out(&mut self) -> Done {
        let mut taken: Vec<Cell> = Vec::new();
        for who in map::placed(self).map(|(one, _)| one.who()).collect_vec() {
            let mover = map::mover(self, &who)?;
            let room = |at| {
                taken.iter().map(|there| mover.metric.distance(at, *there)).fold(length(APART), Ord::min)
            };
            let best =
                mover.flood(length(APART + 2)).iter().max_by_key(|(at, cost)| (room(*at), Reverse(*cost)));
            if let Some((at, _)) = best {
                taken.push(map::put_near(self, &who, at)?);
            }
        }
        Ok(())
    }

    /// Someone who fights this one fight beside the party, and plays itself.
    pub(super) fn bring_an_ally(&mut self, name: &Name, kind: &Name, play: &mut Play<'_>) -> Done {
        let leader = self.travellers().into_iter().find(|who| map::footprint(self, who.id).is_some());
        let Some((leader, place)) = leader.and_then(|who| Some((who.id, map::footprint(self, who.id)?)))
        else {
            return Ok(());
        };
        let cover = self.roster.sheet(leader)?.turn.cover;
        for who in self.enlist(name, kind, 1, Some(Temperament::Fearless), play)? {
            let sheet = self.sheet_mut(&who)?;
            (sheet.team, sheet.turn.cover) = (Some(Team::Party), cover);
            map::put_near(self, &who, place.at)?;
        }
        self.settle(play)
    }

    pub(super) fn bring_round(&mut self, play: &mut Play<'_>) -> Done {
        for who in self.travellers() {
            let hp = self.sheet(&who)?.hp.get();
            if hp < 1 {
                self.restore(&who, 1 - hp, || Phrase::words("their friends' care"), play)?;
            }
        }
        Ok(())
    }

    pub(super) fn after_the_fight(&mut self, ending: Ending, play: &mut Play<'_>) -> Done {
        let dead = all_of(self.fighters().filter(|one| !one.npc && one.sheet.dead).map(|one| &one.name));
        solo::fights::clear_the_field(self, ending, play)?;
        for who in self.travellers() {
            let conditions = &mut self.roster.get_mut(who.id)?.conditions;
            conditions.retain(|held| ![BURNING, ENTANGLED, LYING].iter().any(|name| held.name.is(name)));
        }
        self.set_the_potential(None);
        if ending == Ending::Lost {
            return Ok(());
        } else if ending == Ending::Stalemate {
            tell!(play, None, Story, Story, "The thing is left unfinished, and you come away with nothing.");
        }
        if !dead.is_empty() {
            let farewells = [
                "You dig, with what you have, for",
                "You pile stones until dusk over",
                "Nobody knows the words for",
            ];
            let farewell = needed(play.common)?.pick("grave", &farewells).copied().unwrap_or_default();
            tell!(play, None, Story, Story, "{farewell} {dead}.", farewell, dead);
        }
        self.bring_round(play)?;
        self.bind_wounds(play)
    }

    /// Whoever has least HP left comes first.
    fn bind_wounds(&mut self, play: &mut Play<'_>) -> Done {
        loop {
            let is_hurt = |one: &&Character<Adventurer>| {
                one.sheet.wounds.iter().any(|wound| wound.get() >= WORTH_BINDING)
                    && one.sheet.hp.get() + WORTH_BINDING <= one.sheet.stat(Stat::MaxHp)
            };
            let patient =
                self.company(Team::Party).filter(is_hurt).min_by_key(|one| one.sheet.hp).map(Character::who);
            let Some(patient) = patient else { return Ok(()) };
            let helper =
                self.travellers().into_iter().find(|who| self.bandage_owner(who, &patient).is_some());
            let Some(helper) = helper else { return Ok(()) };
            self.bandage(&helper, &patient, play)?;
        }
    }
}
