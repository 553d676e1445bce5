//! Species traits, backgrounds and starting kits.

use itertools::Itertools;

use super::{find_build, look_up};
use crate::engine::text::capital;
use crate::engine::{Carrying, Done, Name, Obeys, Play, Sought, Who, figures, refuse, rule, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::Rank;
use crate::games::ashfall::book::character::{BACKGROUNDS, Build, KITS, Kit, SPECIES, Subtype, Trait};
use crate::games::ashfall::book::effect::Feature;
use crate::games::ashfall::commands::{AddOptions, Equip};
use crate::games::ashfall::sheet::{Chassis, Sheet, Species};

pub fn subtypes(species: Species) -> &'static [Subtype] {
    SPECIES.get(&species).map_or(&[], |heritage| &heritage.subtypes)
}

fn find_subtype(species: Species, typed: &str) -> Done<&'static Subtype> {
    if SPECIES.get(&species).is_some_and(|heritage| heritage.subtypes.is_empty()) {
        refuse!("The {} species has no subtypes.", capital(species));
    }
    look_up(typed, "subtype", subtypes(species).iter().map(|subtype| (&subtype.name, subtype)))
}

/// What an `add` line names of the book. A build supplies what the line leaves out.
pub struct Origin {
    pub build: Option<&'static Build>,
    pub chassis: Chassis,
    pub subtype: Option<&'static Subtype>,
    pub background: Option<String>,
    pub kit: Option<&'static Kit>,
}

impl Origin {
    pub fn of(typed: &AddOptions, play: &mut Play<'_>) -> Done<Self> {
        let (species, build) =
            (typed.species.unwrap_or_default(), typed.build.as_deref().map(find_build).transpose()?);
        let find_kit = |typed: &str| look_up(typed, "kit", KITS.iter().map(|kit| (&kit.name, kit)));
        let kit = typed.kit.as_deref().map(find_kit).transpose()?;
        let implied = kit.map(|kit| kit.chassis).or(build.map(|build| build.chassis));
        let chassis = typed.chassis.or(implied).unwrap_or_default();
        if let Some(Kit { name, chassis: own, .. }) = kit {
            rule!(play, *own == chassis, "{name} is a kit of the {} chassis.", capital(own));
        }
        let own_kits = KITS.iter().filter(|kit| kit.chassis == chassis);
        let subtype = typed.subtype.as_deref().map(|typed| find_subtype(species, typed)).transpose()?;
        let background = typed.background.as_deref().or(build.map(|build| build.background.as_str()));
        Ok(Self {
            build,
            chassis,
            subtype: subtype
                .or_else(|| subtypes(species).first().filter(|_| build.is_some() && typed.raise.is_none())),
            background: background.map(str::to_owned),
            kit: kit.or_else(|| build.and_then(|build| own_kits.min_by_key(|kit| kit.name != build.kit))),
        })
    }
}

impl Sheet {
    fn species_traits(&self) -> Vec<&'static Trait> {
        let subtype = subtypes(self.species).iter().filter(|one| Some(&one.name) == self.subtype.as_ref());
        let shared = SPECIES.get(&self.species).into_iter().flat_map(|heritage| &heritage.traits);
        shared.chain(subtype.flat_map(|subtype| &subtype.traits)).collect()
    }

    fn background_traits(&self) -> &'static [Trait] {
        let background =
            self.background.as_ref().and_then(|name| BACKGROUNDS.iter().find(|one| one.name == *name));
        background.map_or(&[], |background| &background.traits)
    }

    /// Changes the traits, and leaves the scores alone.
    pub fn set_species(&mut self, species: Species, subtype: Option<&Subtype>) {
        for old in self.species_traits() {
            self.features.remove(&old.name);
        }
        (self.species, self.subtype) = (species, subtype.map(|subtype| subtype.name.clone()));
        let traits = self.species_traits().into_iter();
        self.features.extend(traits.map(|new| (new.name.clone(), Feature::new(&new.effects))));
    }

    pub fn set_subtype(&mut self, typed: Option<&str>) -> Done {
        let subtype = typed.map(|typed| find_subtype(self.species, typed)).transpose()?;
        self.set_species(self.species, subtype);
        Ok(())
    }

    /// A background trains its skill. If that was picked already, the pick is free again.
    pub fn set_background(&mut self, typed: Option<&str>) -> Done {
        let all = || BACKGROUNDS.iter().map(|background| (&background.name, background));
        let new = typed.map(|typed| look_up(typed, "background", all())).transpose()?;
        for old in self.background_traits() {
            self.features.remove(&old.name);
        }
        if let Some((_, old)) = all().find(|(name, _)| Some(*name) == self.background.as_ref()) {
            self.skills.retain(|skill, rank| (*skill, *rank) != (old.skill, Rank::Trained));
        }
        self.background = new.map(|new| new.name.clone());
        if let Some(new) = new {
            self.skills_taken -= i32::from(self.skills.contains_key(&new.skill));
            self.skills.entry(new.skill).or_insert(Rank::Trained);
        }
        self.catch_up_with_background();
        Ok(())
    }

    pub(super) fn catch_up_with_background(&mut self) -> Vec<Name> {
        let mut gained = Vec::new();
        for Trait { name, level, effects } in self.background_traits() {
            if *level > self.level {
                self.features.remove(name);
            } else if !self.features.contains_key(name) {
                self.features.insert(name.clone(), Feature::new(effects));
                gained.push(name.clone());
            }
        }
        gained
    }
}

impl Ashfall {
    /// What they are not fit to wear stays in the pack.
    pub(in crate::games::ashfall) fn issue(&mut self, who: &Who, kit: &Kit, play: &mut Play<'_>) -> Done {
        let items = kit.equipped.iter().map(|name| (name, &1)).chain(&kit.carried).collect_vec();
        for (name, count) in &items {
            let (name, item) = self.item(self.roster.sheet(who.id)?, name.as_str())?;
            self.roster.sheet_mut(who.id)?.pack.give(&name, &item, **count);
        }
        let items = items.iter().map(|(name, count)| match count {
            1 => name.to_string(),
            _ => format!("{name} ×{count}"),
        });
        tell!(play, who, Result, Faint, "has the {kit} kit", kit = kit.name);
        figures!(play, who, "{items}", items = items.format(", ").to_string());
        for name in &kit.equipped {
            let equip = Equip { name: who.clone(), item: Sought::new(name) };
            if !play.quietly(|play| self.attempt(&equip, play)) {
                tell!(play, who, Bookkeeping, Warn, "cannot wear {name} yet: `equip` says why", name);
            }
        }
        Ok(())
    }
}
