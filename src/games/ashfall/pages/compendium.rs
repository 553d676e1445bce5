//! Every entry of the book, by kind.

use itertools::{Itertools, chain};
use strum::VariantArray;

use super::ailments::{condition_line, exhaustion_line};
use super::encounter::{adding, creature_line, creature_lists};
use super::newcomer::Newcomer;
use super::{effect_lines, kind_and_chapter, labelled, origins, running};
use crate::engine::book::{Does, Line, List, Page, Place, Tab};
use crate::engine::text::{capital, sentence};
use crate::engine::verbs::gear::Give;
use crate::engine::{Carrying, Draft, Name, Ordered, Rich, Sought};
use crate::games::ashfall::book::character::{BACKGROUNDS, BUILDS, KITS};
use crate::games::ashfall::book::effect::described;
use crate::games::ashfall::book::equipment;
use crate::games::ashfall::building::subtypes;
use crate::games::ashfall::commands::{Buy, Equip};
use crate::games::ashfall::gear::{Item, Kind};
use crate::games::ashfall::sheet::{Chassis, Species};
use crate::games::ashfall::{Ashfall, conditions};

#[derive(Clone, Copy, strum::IntoStaticStr, strum::VariantArray)]
enum Part {
    All,
    Trees,
    Talents,
    Spells,
    Origins,
    Gear,
    Conditions,
    Creatures,
    #[strum(serialize = "GM")]
    Gm,
}

/// The title of its list, and the word for one of them.
fn shelf(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Melee => ("Melee weapons", "melee weapon"),
        Kind::Ranged => ("Ranged weapons", "ranged weapon"),
        Kind::Light | Kind::Medium | Kind::Heavy | Kind::Shield => ("Armour", "armour"),
        Kind::Stim | Kind::Grenade | Kind::Consumable => ("Consumables", "consumable"),
        Kind::Augment => ("Augmentations", "augmentation"),
        Kind::Worn | Kind::Tool => ("Other gear", "gear"),
    }
}

impl Ashfall {
    pub(super) fn compendium_page(&self, place: &Place) -> Page {
        let hint = match self.reader(place) {
            Some(person) => {
                format!("With the figures of {}.  ○ open   ● held   · short of CP   × locked", person.name)
            }
            None => "Type some of a name, a kind or a description.".to_owned(),
        };
        Page {
            tabs: Part::VARIANTS.iter().map(|part| Tab::plain(part.into())).collect(),
            hint,
            lists: self.lists_of(*Part::VARIANTS.get(place.tab).unwrap_or(&Part::All), place),
            ..Page::default()
        }
    }

    fn lists_of(&self, part: Part, place: &Place) -> Vec<List> {
        match part {
            Part::All => Part::VARIANTS[1..].iter().flat_map(|part| self.lists_of(*part, place)).collect(),
            Part::Trees => self.tree_lists(place),
            Part::Talents => self.talent_lists(place),
            Part::Spells => self.spell_lists(place),
            Part::Origins => self.origin_lists(),
            Part::Gear => {
                let items = self.catalogue().ordered_by(|(_, item)| item.kind).collect_vec();
                let list = |title| {
                    let own = items.iter().filter(|(_, item)| shelf(item.kind).0 == title);
                    List::new(title, own.map(|(name, item)| self.item_line(name, item, place)))
                };
                items.iter().map(|(_, item)| shelf(item.kind).0).unique().map(list).collect()
            }
            Part::Gm => super::activities::lists(),
            Part::Conditions => vec![List::new(
                "Conditions",
                conditions::listed().map(condition_line).chain([exhaustion_line()]),
            )],
            Part::Creatures => creature_lists(
                |_| true,
                |it| Line {
                    deeds: vec![Does::Run(vec![adding(&it.name, 1, false)], None).on_enter("add the foe")],
                    ..creature_line(it)
                },
            ),
        }
    }

    /// Enter begins a new character with it.
    fn origin_lists(&self) -> Vec<List> {
        let Some(new) = Newcomer::new(self) else { return Vec::new() };
        let begins = |kind: &str, line: Line, newcomer: Newcomer| Line {
            note: kind.to_owned(),
            deeds: vec![Does::Go(newcomer.at_the_start()).on_enter("make such a character")],
            ..line
        };
        let species =
            Species::VARIANTS.iter().cartesian_product([false, true]).flat_map(|(&species, is_subtype)| {
                let own = if is_subtype { subtypes(species).iter().map(Some).collect() } else { vec![None] };
                own.into_iter().map(move |subtype| (species, subtype))
            });
        let species = species.map(|(species, subtype)| {
            let kind = subtype.map_or("species".to_owned(), |_| capital(species));
            begins(&kind, origins::species(species, subtype), new.with_species(species, subtype))
        });
        let chassis = Chassis::VARIANTS
            .iter()
            .map(|it| begins("chassis", origins::chassis(*it), new.with_chassis(*it)));
        let backgrounds = BACKGROUNDS
            .iter()
            .map(|it| begins("background", origins::background(it), new.with_background(&it.name)));
        vec![
            List::new("Species", species),
            List::new("Chassis", chassis),
            List::new("Backgrounds", backgrounds),
            List::new("Kits", KITS.iter().map(|it| begins("kit", origins::kit(self, it), new.with_kit(it)))),
            List::new(
                "Builds",
                BUILDS.iter().map(|it| begins("build", origins::build(it), new.following(it))),
            ),
        ]
    }

    fn item_line(&self, name: &Name, item: &Item, place: &Place) -> Line {
        let (kind, effects) = (shelf(item.kind).1, item.feature.as_ref().map_or(&[][..], |it| it.effects()));
        let is_the_books = equipment::all().any(|listed| listed == (name, item));
        let figures = Self::describe(&Item { feature: None, ..item.clone() });
        let has_figures = figures != item.kind.to_string();
        let mut line = Line {
            name: name.to_string(),
            note: kind.to_owned(),
            lead: vec![
                match is_the_books {
                    true => kind_and_chapter(kind, "Equipment"),
                    false => Rich::new().strong(capital(kind)).faint(" · a house item"),
                },
                running(item.running()),
                labelled(
                    "Tier",
                    format!("{}, {} credits, {}", item.tier, item.price, item.weight_in_words()),
                ),
            ],
            article: chain!(
                has_figures.then(|| Rich::new().plain(sentence(figures))),
                effect_lines(effects, &described)
            )
            .collect(),
            ..Line::default()
        };
        let Some(person) = self.reader(place) else { return line };
        let (who, sought) = (person.who(), Sought::new(name));
        let give = Give::one(who.clone(), sought.clone());
        let buy = Buy { name: who.clone(), item: sought.clone(), count: None, price: None };
        line.deeds = vec![Does::run(&give, None).on_enter("give"), Does::run(&buy, None).on("$", "buy")];
        if item.kind.can_be_equipped() {
            let equip = Equip { name: who, item: sought };
            line.deeds.push(Does::run(&equip, None).on("*", "equip"));
            (line.caption, line.preview) = ("Equipped:", vec![Draft::of(&equip).forced_if(true)]);
        }
        line
    }
}
