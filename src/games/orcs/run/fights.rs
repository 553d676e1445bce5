//! A raid's fights: how many foes come, how it opens, and what it may be expected to cost.

use itertools::Itertools;
use serde::Deserialize;

use super::RAID;
use super::figures::foe;
use super::powder::{POWDER, Powder, powder_for};
use crate::dice::Chance;
use crate::engine::fight::{Start, Status};
use crate::engine::solo::{self, Run};
use crate::engine::text::all_of;
use crate::engine::{Carrying, Character, Done, Name, Obeys, Ordered, Play, Rich, Who, tell};
use crate::games::orcs::Orcs;
use crate::games::orcs::commands::Plant;
use crate::games::orcs::explosives::explosive_in;
use crate::games::orcs::items::Item;
use crate::games::orcs::orc::{Attribute, Orc};
use crate::games::orcs::trade::EXPLOSIVE;

type One = Character<Orc>;

/// The least that anyone is taken to deal in a turn, so that no armour counts as endless HP.
const LEAST_DAMAGE: f64 = 0.15;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    /// There is one, whose HP is scaled.
    #[serde(default)]
    leader: Option<Name>,
    /// How many of each meet the usual party, on normal.
    foes: Vec<(Name, f64)>,
    #[serde(default)]
    opening: Opening,
    #[serde(default)]
    dark: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
enum Opening {
    #[default]
    Even,
    Ambush,
    Ambushed,
    /// The best sapper tries to set a charge first.
    Mined,
}

/// A kind of foe, with how many come and the HP of each.
type Company = (&'static One, i32, i32);

/// Who would set a charge, and what would come of it.
struct Mine<'g> {
    sapper: &'g One,
    chance: f64,
    damage: i32,
}

impl Orcs {
    pub(super) fn standing(&self) -> impl Iterator<Item = &One> + Clone {
        self.roster.party().filter(|one| one.status() == Status::Up)
    }

    /// What someone deals in a turn to the usual foes, and how many of their turns they last.
    pub(super) fn prowess(&self, one: &One) -> (f64, f64) {
        let foes = || RAID.yardstick.iter().filter_map(|name| foe(name).ok());
        let mean = |rate: &dyn Fn(&One) -> f64| foes().map(rate).sum::<f64>() / RAID.yardstick.len() as f64;
        let (deals, takes) = (mean(&|it| self.damage_rate(one, it)), mean(&|it| self.damage_rate(it, one)));
        (deals.max(LEAST_DAMAGE), f64::from(one.max_hp()) / takes.max(LEAST_DAMAGE))
    }

    /// In percent of the usual party's. It grows in step with their number.
    pub(super) fn strength(&self) -> f64 {
        let (deals, lasts) =
            self.standing().map(|one| self.prowess(one)).fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
        100.0 * (deals * lasts).sqrt() / RAID.usual_strength
    }

    /// Fractions of a foe are carried from one kind to the next, from a start that the seed gives.
    fn muster(&self, battle: &Battle, run: &Run) -> Done<Vec<Company>> {
        let scale = f64::from(self.raid.strength.get() * run.terms.difficulty.of(RAID.foes_in_percent)) / 1e4;
        let mut all = Vec::new();
        if let Some(leader) = battle.leader.as_ref().map(foe).transpose()? {
            all.push((leader, 1, (f64::from(leader.max_hp()) * scale).round().max(2.0) as i32));
        }
        let mut carried = 0.25 + (run.number("foes") % 50) as f64 / 100.0;
        for (name, usual) in &battle.foes {
            let (kind, due) = (foe(name)?, carried + usual * scale);
            let count = (due as i32).max(all.is_empty().into());
            carried = due - f64::from(count);
            all.extend((count > 0).then(|| (kind, count, kind.max_hp())));
        }
        Ok(all)
    }

    fn mine(&self, battle: &Battle) -> Option<Mine<'_>> {
        let craft = |one: &One| one.sheet.level(self, Attribute::Craft, RAID.time_to_set);
        let able =
            self.standing().filter(|one| battle.opening == Opening::Mined && !one.sheet.botched_charge);
        let sapper = able.max_by_key(|one| craft(one))?;
        let Ok((_, Item::Explosive { damage, rating })) = self.item(&Orc::default(), EXPLOSIVE) else {
            return None;
        };
        Some(Mine { sapper, chance: self.chance_to_beat(craft(sapper), rating.get()), damage: damage.get() })
    }

    /// Whoever carries no explosive makes one up from the powder, and takes it apart if it will not set.
    fn set_a_charge(&mut self, who: Who, play: &mut Play<'_>) -> Done {
        let (name, item) = self.item(&Orc::default(), EXPLOSIVE)?;
        let orc = self.roster.sheet_mut(who.id)?;
        let made = i32::from(explosive_in(&orc.pack).is_none());
        orc.pack.give(&name, &item, made);
        let usual = orc.buffs.clone();
        *orc.buffs.get_or_insert(Attribute::Craft, Default::default) += RAID.time_to_set;
        self.obey(&Plant { cell: None, by: Some(who.clone()) }, play)?;
        let orc = self.roster.sheet_mut(who.id)?;
        orc.buffs = usual;
        orc.pack.take(&name, made);
        Ok(())
    }

    pub(super) fn join_battle(&mut self, battle: &Battle, play: &mut Play<'_>) -> Done {
        let companies = self.muster(battle, solo::needed(play.common)?)?;
        if let Some(sapper) = self.mine(battle).map(|mine| mine.sapper.who()) {
            self.set_a_charge(sapper, play)?;
        }
        self.dark = battle.dark;
        let mut foes = Vec::new();
        for (kind, count, hp) in companies {
            for number in 1..=count {
                let name =
                    if count > 1 { Name::ours(format!("{} {number}", kind.name)) } else { kind.name.clone() };
                let name = if self.roster.named(&name).is_some() {
                    self.roster.next_label(&kind.name)?
                } else {
                    name
                };
                let one = self.roster.add(name, kind.sheet.clone())?;
                (one.npc, one.temperament, one.sheet.hp) = (true, kind.temperament, hp.into());
                one.sheet.extra_hp += hp - kind.max_hp();
                foes.push(one.who());
            }
        }
        tell!(play, None, Result, Plain, "Against you: {foes}", foes = all_of(&foes));
        let party = self.standing().map(One::who).collect_vec();
        let name = match battle.opening {
            Opening::Even | Opening::Mined => Vec::new(),
            Opening::Ambush => [party, foes].concat(),
            Opening::Ambushed => [foes, party].concat(),
        };
        self.obey(&Start::<Self> { name, ..Start::<Self>::default() }, play)
    }

    /// The HP that the party may expect to lose, and the rounds that it takes, if it fells the foes one by one
    /// and the most pressing first. `blast` is dealt to the stoutest beforehand.
    fn course(&self, battle: &Battle, companies: &[Company], blast: i32) -> (f64, f64) {
        let mut foes = Vec::new();
        for (kind, count, hp) in companies.iter().copied() {
            let dealt: f64 = self.standing().map(|one| self.damage_rate(one, kind).min(hp.into())).sum();
            let harms = self.standing().map(|one| self.damage_rate(kind, one)).collect_vec();
            let worst = harms.iter().copied().fold(0.0, f64::max);
            let harm = (worst + harms.iter().sum::<f64>() / harms.len().max(1) as f64) / 2.0;
            foes.extend((0..count).map(|_| (hp, dealt.max(LEAST_DAMAGE), harm)));
        }
        let foes =
            foes.into_iter().ordered_by(|(hp, ..)| -hp).enumerate().filter_map(|(at, (hp, dealt, harm))| {
                let left = hp - if at < RAID.blast_catches { blast } else { 0 };
                (left > 0).then(|| ((f64::from(left) + 0.5) / dealt, harm))
            });
        let head_start = match battle.opening {
            Opening::Even | Opening::Mined => 0.0,
            Opening::Ambush => 0.5,
            Opening::Ambushed => -0.5,
        };
        let foes = foes.ordered_with(|a, b| (b.1 / b.0).total_cmp(&(a.1 / a.0)));
        foes.fold((0.0, 0.0), |(lost, rounds): (f64, f64), (takes, harm)| {
            (lost + harm * (rounds + takes - head_start).max(0.0), rounds + takes)
        })
    }

    /// The share of the party's HP that it may expect to lose, and the whole cost in HP.
    pub(super) fn cost_of(&self, battle: &Battle, run: &Run) -> (f64, f64) {
        let mut game = Self { dark: battle.dark, ..self.clone() };
        game.raid.powder = Some(Powder::of(run));
        let companies = self.muster(battle, run).unwrap_or_default();
        let (chance, damage) = self.mine(battle).map_or((0.0, 0), |mine| (mine.chance, mine.damage));
        let hp: f64 = self.standing().map(|one| f64::from(one.sheet.hp.get())).sum();
        let guns: i32 =
            self.standing().flat_map(|one| one.sheet.weapons()).map(|(it, _)| powder_for(&it.name)).sum();
        let ways = [(1.0 - chance, 0, 0), (chance, damage, powder_for(&Name::ours(EXPLOSIVE)))];
        ways.into_iter().filter(|(chance, ..)| *chance > 0.0).fold(
            (0.0, 0.0),
            |sum, (chance, blast, powder)| {
                let (lost, rounds) = game.course(battle, &companies, blast);
                let shots =
                    (f64::from(guns) * rounds / 2.0 + f64::from(powder)).min(run.stock(POWDER).into());
                let share = lost / hp.max(1.0);
                let cost = lost + RAID.care.defeat * share.min(1.5).powi(2) + RAID.care.shot * shots;
                (sum.0 + chance * share, sum.1 + chance * cost)
            },
        )
    }

    pub(super) fn bar_to(&self, battle: &Battle, run: &Run) -> Option<String> {
        let needed = powder_for(&Name::ours(EXPLOSIVE));
        match self.mine(battle) {
            _ if battle.opening != Opening::Mined => None,
            Some(_) if run.stock(POWDER) < needed => Some(format!("It takes {needed} {POWDER}.")),
            Some(mine) if mine.chance > 0.0 => None,
            _ => Some("Nobody can set a charge.".to_owned()),
        }
    }

    pub(super) fn foretell_battle(&self, battle: &Battle, run: &Run) -> Rich {
        let companies = self.muster(battle, run).unwrap_or_default();
        let mut foes = companies.iter().map(|(kind, count, _)| match count {
            1 => kind.name.to_string(),
            _ => format!("{} ×{count}", kind.name),
        });
        let share = self.cost_of(battle, run).0;
        let outlook = RAID.outlooks.iter().rfind(|(from, _)| share >= *from).map_or("A fight", |it| &it.1);
        let opening = match (self.mine(battle), battle.opening) {
            (Some(Mine { chance, .. }), _) => Rich::new().accent(format!(
                "{} to set a charge, for {} {POWDER}",
                Chance::of(chance, (1.0 - chance).max(0.0)),
                powder_for(&Name::ours(EXPLOSIVE))
            )),
            (_, Opening::Ambush) => Rich::new().good("you go first"),
            (_, Opening::Ambushed) => Rich::new().bad("they go first"),
            _ => Rich::new(),
        };
        let dark = Rich::new().faint(if battle.dark { "in the dark" } else { "" });
        Rich::joined(
            [Rich::new().warn(outlook).plain(format!(": {}", foes.join(", "))), opening, dark],
            " · ",
        )
    }
}
