//! The book's creatures as foes: finding one, its sheet, and its stat block.

use std::fmt::Display;
use std::sync::{Arc, LazyLock};

use itertools::{Itertools, chain};
use strum::VariantArray;

use super::advancement::Level;
use super::arms::Delivery;
use super::attributes::{Ability, Attribute, Save, Score};
use super::book::creatures::{CREATURES, Creature, GivenBonus, MINIONS, Profile};
use super::book::effect::{Act, Attack, Effect, Feature, Step, described};
use super::combat::Actions;
use super::commands::{AddOptions, ShowBestiary};
use super::encounter::StatBlock;
use super::gear::Humanity;
use super::measures::{Feet, Range};
use super::sheet::Sheet;
use crate::dice::Dice;
use crate::engine::command::quoted;
use crate::engine::text::{capital, find};
use crate::engine::{Done, Name, Ordered, Pick, ReadyMade, Rich, Value, refuse};

const DEFENCES: &str = "Defences";

pub static FOES: LazyLock<Vec<ReadyMade>> = LazyLock::new(|| {
    let foe =
        |it: &Creature| ReadyMade::by_line(&it.name, it.about(), format!("creature={}", quoted(&it.name)));
    CREATURES.iter().map(foe).collect()
});

pub fn creature(typed: &str) -> Done<&'static Creature> {
    let named = |name: &str| CREATURES.iter().chain(MINIONS.iter()).find(|it| it.name.is(name));
    named(typed).or_else(|| named(&format!("The {typed}"))).map_or_else(
        || find(typed, "creature of the bestiary", CREATURES.iter().map(|it| (&it.name, it))),
        Ok,
    )
}

pub fn picks() -> Vec<Pick> {
    CREATURES.iter().map(|it| Pick::new(&it.name, it.about())).collect()
}

/// The act and its roll, if the feature is one attack that can always be made for one price.
fn plain_attack<'a>(effects: &'a [Effect]) -> Option<(&'a Act, &'a Attack)> {
    let act = effects.iter().find_map(|effect| match effect {
        Effect::Use(act) => Some(&**act),
        _ => None,
    })?;
    let is_free = act.uses.is_none() && act.spends.is_none() && act.only.is_empty() && act.actions != Some(0);
    // Where there are several, as for a swarm, the last is the usual one.
    let attack = |step: &'a Step| match step {
        Step::Attack(attack) => Some(&**attack),
        _ => None,
    };
    let mut each = act.does.iter().filter_map(|step| match step {
        Step::If(_, inner) => inner.first().and_then(attack),
        _ => attack(step),
    });
    each.next_back().filter(|_| is_free).map(|attack| (act, attack))
}

fn first_damage(steps: &[Step]) -> Option<Dice> {
    let Step::Damage(amount, _) = steps.first()? else { return None };
    Dice::read(&amount.to_string()).ok()
}

impl Creature {
    fn about(&self) -> String {
        format!("CR {}, {} {}, {}", self.profile.cr, self.size, self.tags.iter().join(" "), self.group)
    }

    /// Its first attack in melee, or else its first at range.
    pub fn usual_attack(&self) -> Option<(StatBlock, Feet)> {
        let block = |(name, effects): &(Name, Vec<Effect>)| {
            let (act, attack) = plain_attack(effects)?;
            let long = Feet::new(act.range.into());
            let normal = attack.normal.map_or(long, |feet| Feet::new(feet.into()));
            let block = StatBlock {
                attack: attack.bonus.as_ref()?.to_string().parse::<i32>().ok()?.into(),
                damage: first_damage(&attack.hit)?,
                delivery: if attack.melee { Delivery::Melee } else { Delivery::Ranged },
                range: (!attack.melee).then_some(Range { normal, long }),
                feature: Some(name.clone()),
            };
            Some((block, long))
        };
        self.features.iter().filter_map(block).min_by_key(|(block, _)| block.delivery)
    }

    /// What the `add` line gave stands.
    pub fn fill(&self, sheet: &mut Sheet, typed: &AddOptions) -> Done {
        if typed.chassis.is_some() || typed.species.is_some() || typed.method.is_some() || typed.ranged {
            refuse!(
                "{} has its own stat block, so leave out chassis=, species=, scores= and `ranged`.",
                self.name
            );
        }
        self.describe(sheet);
        sheet.scores.extend(&typed.scores);
        sheet.level = typed.level.unwrap_or(sheet.level);
        sheet.size = typed.size.unwrap_or(sheet.size);
        (sheet.given_hp, sheet.given_dv) = (typed.max_hp.or(sheet.given_hp), typed.dv.or(sheet.given_dv));
        sheet.given_reach = typed.reach.or(sheet.given_reach);
        sheet.darkvision = typed.darkvision.or(sheet.darkvision);
        Ok(())
    }

    /// As it comes, at full HP.
    pub fn sheet(&self) -> Sheet {
        let (hp, humanity, actions) = (self.hp.get().into(), Humanity::MAX, Actions::MAX);
        let mut sheet = Sheet { hp, humanity, actions, ..Sheet::default() };
        self.describe(&mut sheet);
        sheet
    }

    fn describe(&self, sheet: &mut Sheet) {
        let (profile, (natural, reach)) = (&self.profile, self.usual_attack().unzip());
        let is_melee = natural.as_ref().is_some_and(|block| block.delivery == Delivery::Melee);
        let scores = Attribute::VARIANTS.iter().zip(profile.scores);
        sheet.scores = scores.map(|(attribute, score)| (*attribute, Score::new(score.get()))).collect();
        (sheet.level, sheet.size) = (Level::new(profile.cr.quarters() / 4), self.size);
        (sheet.given_hp, sheet.given_dv) = (Some(self.hp), Some(self.dv));
        sheet.given_reach = reach.filter(|_| is_melee);
        sheet.darkvision = profile.dark_sight().map(|feet| Feet::new(feet.into()));
        (sheet.natural, sheet.profile) = (natural, Some(Arc::new(profile.clone())));

        let defences = chain(self.tags.iter().cloned().map(Effect::Tag), self.defences.clone()).collect_vec();
        sheet.features.insert(Name::ours(DEFENCES), Feature::new(&defences));
        sheet
            .features
            .extend(self.features.iter().map(|(name, effects)| (name.clone(), Feature::new(effects))));
    }

    /// HP, DV and saves, and then the scores.
    pub fn figures(&self) -> [String; 2] {
        let profile = &self.profile;
        let scores = Attribute::VARIANTS.iter().zip(profile.scores).map(|(attribute, score)| {
            format!("{} {score} ({:+})", attribute.short(), (score.get() - 10).div_euclid(2))
        });
        let saves = Save::VARIANTS.iter().zip(profile.saves);
        let saves = saves.map(|(save, bonus)| format!("{} {:+}", capital(save), bonus.get())).join(", ");
        let dice = profile.hit_dice.as_ref().map(|dice| format!(" ({dice})")).unwrap_or_default();
        [format!("{} HP{dice}, DV {}. {saves}", self.hp, self.dv), scores.format("  ").to_string()]
    }

    fn stat_block(&self) -> String {
        let profile = &self.profile;
        let head =
            chain([format!("{}: {}. {} XP", self.name, self.about(), profile.cr.xp())], self.figures());
        let defences = (DEFENCES, described(&self.defences));
        let features = self.features.iter().map(|(name, effects)| (name.as_str(), described(effects)));
        let parts = chain!(profile.lists(), [defences], features).filter(|(_, text)| !text.is_empty());
        chain(head, parts.map(|(title, text)| format!("{title}: {text}"))).join("\n")
    }
}

impl Sheet {
    /// A creature whose stat block has no plain attack does not fall back on fists by itself.
    pub fn has_no_attack(&self) -> bool {
        self.profile.is_some()
            && self.natural.is_none()
            && self.worn().all(|(_, item)| !item.kind.is_weapon())
    }
}

impl Profile {
    /// Titles and their text, for those that it has.
    pub fn lists<'a>(&self) -> Vec<(&'a str, String)> {
        let feet = |(name, feet): (&Name, &u16)| match feet {
            5280 => format!("{name} 1 mile"),
            _ => format!("{name} {feet} ft"),
        };
        let signed = |name: &dyn Display, bonus: &GivenBonus| format!("{name} {:+}", bonus.get());
        let mut skills = chain(
            self.skills.iter().map(|(skill, bonus)| signed(&Ability::Skill(*skill), bonus)),
            self.other_skills.iter().map(|(skill, bonus)| signed(skill, bonus)),
        );
        let passive = self.passive.map(|score| format!("passive Perception {score}"));
        let mut saves = self.attribute_saves.iter().map(|(of, bonus)| signed(&of.short(), bonus));
        let all = [
            ("Saves", saves.join(", ")),
            ("Speed", self.speeds.iter().rev().map(feet).join(", ")),
            ("Skills", skills.join(", ")),
            ("Senses", chain(self.senses.iter().map(feet), passive).join(", ")),
            ("Speech", self.languages.to_string()),
            ("Nature", self.alignment.to_string()),
            ("Remarks", self.remarks.to_string()),
        ];
        all.into_iter().filter(|(_, text)| !text.is_empty()).collect()
    }

    pub fn sheet_lines(&self) -> Vec<Rich> {
        self.lists()
            .into_iter()
            .flat_map(|(title, text)| Rich::new().faint(title).hanging(9, &text))
            .collect()
    }
}

/// One creature's stat block, or a list of those that pass the filters.
pub fn look_up(ShowBestiary { kind, group, from, to }: &ShowBestiary) -> Done<String> {
    if let Some(kind) = kind {
        return creature(kind).map(Creature::stat_block);
    }
    let groups = CREATURES.iter().map(|it| &it.group).unique().map(|group| (group, group));
    let group = group.as_ref().map(|typed| find(typed, "part of the bestiary", groups)).transpose()?;
    let passes = |it: &&Creature| {
        let cr = it.profile.cr;
        group.is_none_or(|group| it.group == *group) && (from.unwrap_or(cr)..=to.unwrap_or(cr)).contains(&cr)
    };
    let found = CREATURES.iter().filter(passes).ordered_by(|it| it.profile.cr);
    match found.map(|it| format!("{}: {}; {} HP, DV {}", it.name, it.about(), it.hp, it.dv)).join("\n") {
        list if list.is_empty() => refuse!("No creature of the bestiary fits that."),
        list => Ok(list),
    }
}

pub fn groups() -> Vec<Pick> {
    let groups = CREATURES.iter().map(|it| &it.group).dedup_with_count();
    groups.map(|(count, group)| Pick::new(group, format!("{count} creatures"))).collect()
}
