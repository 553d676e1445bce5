//! A survivor's sheet, and a creature's stat block.

use itertools::{Itertools, chain};
use strum::VariantArray;

use super::Ashfall;
use super::arms::Arms;
use super::attributes::{Ability, Attribute, Rank, Save, Skill};
use super::combat::Actions;
use super::commands::{Attack, Cast, Check, Equip, Improve, SavingThrow, Unequip, UseFeature};
use super::exploration::Exhaustion;
use super::features::SLOTS;
use super::gear::Humanity;
use super::harm::Marks;
use super::sheet::Person;
use crate::engine::fight::Status;
use crate::engine::sheet::{Deed, Drawn, Fields, Figure, Item, Outline, Section, Shape, Tick};
use crate::engine::text::capital;
use crate::engine::{Basis, Gauge, Name, Rich, Sought, Sum, Tone};

const LABELS: &[(&str, &str)] = &[
    ("roll", "Latest d20's bonus"),
    ("attack", "Next attack's bonus"),
    ("loaded", "Rounds loaded"),
    ("trauma", "Stress"),
    ("unfed", "Days without food"),
    ("cp", "Character Points"),
    ("skills", "Trained skills"),
    ("casting", "Casting attribute"),
    ("boon", "Mythic Boon"),
    ("reduction", "Damage reduction"),
    ("death-successes", "Death saves passed"),
    ("death-failures", "Death saves failed"),
    ("stims", "Stims today"),
    ("own-attack", "Stat block's attack"),
    ("own-damage", "Stat block's damage"),
    ("own-reach", "Stat block's reach"),
    ("own-range", "Stat block's range"),
    ("ceiling", "Bonus ceiling"),
    ("spell-dc", "Spell DC"),
    ("spell-level", "Highest spell level"),
    ("endurance-skill", "Endurance (skill)"),
    ("free-skills", "Free skill picks"),
    ("vulnerable", "Vulnerable to"),
    ("load", "Pounds carried"),
    ("slots.1", "Level 1 slots"),
    ("slots.2", "Level 2 slots"),
    ("slots.3", "Level 3 slots"),
    ("slots.4", "Level 4 slots"),
    ("slots.5", "Level 5 slots"),
    ("slots.6", "Level 6 slots"),
    ("slots.7", "Level 7 slots"),
    ("slots.8", "Level 8 slots"),
    ("slots.9", "Level 9 slots"),
];

pub fn outline(game: &Ashfall, one: &Person, fields: &Fields) -> Outline {
    let sheet = &one.sheet;
    let health = vec![fields.track("Hit points", "hp", "max-hp"), fields.item("Temporary", "temp-hp")];
    let trees = sheet.trees.iter().map(|tree| {
        Item::new(&tree.name)
            .with(Figure::new(tree.spent, "Character Points spent in this tree").in_unit(" CP"))
    });
    let untaken = sheet.untaken().into_iter().map(|pick| Item::new("To take").noted(pick));

    let [abilities, spells, mut lasting] = abilities(game, one);
    for effect in game.lasting_on(one) {
        match lasting.iter_mut().find(|item| effect.starts_with(&item.label)) {
            Some(described) => described.label = effect,
            None => lasting.push(Item::new(effect)),
        }
    }
    let [light, heavy, most] = one.load_limits();
    let load = Item::new("Load")
        .with(fields.figure("load").in_unit(" lb"))
        .noted(format!("limits {light}, {heavy}, {most}"));
    let purse = [load, fields.item("Credits", "credits")].into_iter().filter(|_| !one.npc);
    Outline {
        title: one.name.to_string(),
        calling: Rich::new().plain(capital(sheet.summary())),
        first: "hp",
        sections: vec![
            Section::new("Health", Shape::Tracks, health),
            Section::new(
                "Attributes",
                Shape::Boxes,
                Attribute::VARIANTS.iter().map(|it| score(one, *it, fields)).collect(),
            ),
            Section::new("Defences", Shape::Boxes, defences(one, fields)),
            Section::new("Attacks", Shape::List, attacks(one)).headed(&["Hit", "Damage"]),
            Section::new("Skills", Shape::List, skills(one, fields)).with_legend("● trained ◆ expert"),
            Section::new("Gear", Shape::List, chain(gear(one), purse).collect()).with_legend("● in use"),
            Section::new("Reserves", Shape::List, reserves(one, fields)),
            Section::new("State", Shape::List, state(one, fields)).unprinted(),
            Section::new("Effects", Shape::Entries, lasting).unprinted(),
            Section::new("Character", Shape::List, character(one, fields)),
            Section::new("Trees", Shape::List, chain(trees, untaken).collect()),
            Section::new("Traits", Shape::Entries, traits(one)),
            Section::new("Abilities", Shape::Entries, abilities),
            Section::new("Spells", Shape::Entries, spells),
        ],
        labels: LABELS,
    }
}

fn rolled(item: Item, one: &Person, ability: Ability) -> Item {
    let named = (Some(one.who()), Some(ability));
    let item = item.doing(Deed::play::<Check>("c", "check", |it| (it.name, it.ability) = named.clone()));
    if one.npc {
        item
    } else {
        item.doing(Deed::form::<Improve>("Q", "improve", |it| (it.name, it.ability) = named))
    }
}

/// The modifier, over its score.
fn score(one: &Person, attribute: Attribute, fields: &Fields) -> Item {
    let (sheet, label) = (&one.sheet, capital(attribute));
    let (score, mortal) = (sheet.score(attribute).get(), sheet.mortal_modifier(attribute));
    let own = (score - 10).div_euclid(2);
    let modifier = Sum::of(own, format!("for a score of {score}"), Basis::Book, "1 for every 2 above 10")
        .plus(mortal - own, "raised", Basis::Book, "gear or an effect adds to the score")
        .plus(sheet.modifier(attribute) - mortal, "Boon", Basis::Book, "the Mythic Boon");
    let modifier = Figure::of(modifier, "What its rolls add").signed().named(format!("{label} modifier"));
    rolled(
        Item::new(label).with(modifier).with(fields.figure(attribute.into())),
        one,
        Ability::Attribute(attribute),
    )
}

fn defences(one: &Person, fields: &Fields) -> Vec<Item> {
    let bonus = |label: String, name: &str| Item::new(label).with(fields.figure(name).signed());
    let saves = Save::VARIANTS.iter().map(|&save| {
        let roll =
            Deed::play::<SavingThrow>("c", "save", |it| (it.name, it.save) = (Some(one.who()), Some(save)));
        bonus(capital(save), save.into()).doing(roll)
    });
    let dv = Figure {
        about: "What an attack must reach; none undoes a set one".to_owned(),
        ..fields.figure("dv")
    };
    let own = [
        Item::new("Defence Value").with(dv).briefly("Defence"),
        bonus("Initiative".to_owned(), "initiative"),
        Item::new("Speed").with(fields.figure("speed").in_unit(" ft")),
    ];
    chain(own, saves).collect()
}

fn attacks(one: &Person) -> Vec<Item> {
    let (sheet, in_hand) = (&one.sheet, one.arms());
    let spare = sheet.pack.iter().filter(|(name, ..)| **name != in_hand.name);
    let spare =
        spare.filter_map(|(name, item, _)| Some(one.honed(sheet.wielding(name, item)?))).collect_vec();
    let row = |arms: &Arms| {
        let (label, more, own) = (capital(&arms.name), one.usual_damage(arms), sheet.damage_bonus_sum(arms));
        let featured = more.flat - own.total();
        let bonus = own.plus(featured, "features", Basis::Book, "what their abilities add");
        let hit =
            Figure::of(one.attack_roll(arms).bonus.sum(), "Added to the d20 of their next attack with it");
        let damage =
            Figure::new(more.added_to(&arms.dice), format!("Its own {}, and their bonus", arms.dice));
        let range = arms.range.filter(|_| arms.reach().is_none()).map(|range| format!("{range} ft"));
        let attack = Deed::play::<Attack>("a", "attack", |it| {
            (it.weapon, it.by) =
                (sheet.pack.get(&arms.name).map(|_| Sought::new(&arms.name)), Some(one.who()));
        });
        (Item::new(&label).with(hit.signed().named(format!("{label} attack"))))
            .with(damage.summed("bonus", bonus).named(format!("{label} damage")))
            .noted(chain(range, sheet.gun_in_words(&arms.name)).join(", "))
            .doing(attack)
    };
    chain((!sheet.has_no_attack()).then_some(&in_hand), &spare).map(row).collect()
}

/// A stat block has only those that stand out.
fn skills(one: &Person, fields: &Fields) -> Vec<Item> {
    let items = Skill::VARIANTS.iter().filter_map(|&skill| {
        let is_given = one.sheet.profile.as_ref().is_some_and(|profile| profile.skills.contains_key(&skill));
        let (bonus, name) = (fields.figure(skill.into()).signed(), skill.to_string());
        let (tick, bonus) = match one.sheet.skills.get(&skill) {
            Some(Rank::Expert) => (Tick::Double, bonus),
            Some(Rank::Trained) => (Tick::Full, bonus),
            None if is_given => (Tick::Full, bonus),
            None if one.npc => return None,
            None => (Tick::Empty, bonus.toned(Tone::Plain)),
        };
        let item = Item { tick: Some(tick), ..Item::new(capital(name.trim_end_matches("-skill"))) };
        Some(rolled(item.with(bonus), one, Ability::Skill(skill)))
    });
    items.collect()
}

fn gear(one: &Person) -> impl Iterator<Item = Item> {
    one.sheet.pack.iter().map(|(name, item, count)| {
        let (is_in_use, named) =
            (one.sheet.equipped.contains(name), (Some(one.who()), Some(Sought::new(name))));
        let worn = match is_in_use {
            true => Deed::run::<Unequip>("i", "unequip", |it| (it.name, it.item) = named),
            false => Deed::run::<Equip>("i", "equip", |it| (it.name, it.item) = named),
        };
        Item::gear(&one.who(), name, count, is_in_use, item.kind.can_be_equipped().then_some(worn))
            .noted(item.figures().trim_start_matches(&format!("{name} ")))
    })
}

fn reserves(one: &Person, fields: &Fields) -> Vec<Item> {
    let slots = SLOTS.into_iter().zip(1..).map(|(name, level)| (name, level, one.slots(level)));
    let slots = slots.filter(|(.., most)| *most > 0);
    let mut items = slots
        .map(|(name, level, most)| fields.pips(&format!("Level {level} slots"), name, most, Tone::Accent))
        .collect_vec();
    if !items.is_empty() || one.sheet.powers.values().any(|power| power.spell.is_some()) {
        items.extend(fields.items(&[("Spell DC", "spell-dc"), ("Burnout", "burnout")]));
    }
    items.extend(one.pools().into_iter().map(|pool| {
        let left = Figure::new(pool.left, format!("What is left of {}", pool.size));
        Item::new(capital(&pool.name))
            .with(left)
            .drawn(Drawn::Pips(Gauge { now: pool.left, most: pool.size }, Tone::Accent))
    }));
    if !one.npc {
        items.extend([
            fields.pips("Humanity", "humanity", Humanity::MAX.get(), Tone::Good),
            fields.pips("Exhaustion", "exhaustion", Exhaustion::MAX.get(), Tone::Warn),
        ]);
    }
    if !one.npc || one.sheet.status == Status::Dying {
        items.extend([
            fields.pips("Death saves passed", "death-successes", Marks::MAX.get(), Tone::Good),
            fields.pips("Death saves failed", "death-failures", Marks::MAX.get(), Tone::Bad),
        ]);
    }
    items
}

fn state(one: &Person, fields: &Fields) -> Vec<Item> {
    let mut items = vec![fields.pips("Actions", "actions", Actions::MAX.get(), Tone::Accent)];
    items.extend(fields.with_conditions(&[("Reaction", "reaction"), ("Status", "status")]));
    items.extend(fields.notable(&[
        ("Radiation", "radiation"),
        ("Stress", "trauma"),
        ("Days without food", "unfed"),
    ]));
    items.extend(one.sheet.project.iter().map(|title| Item::new("Working on").noted(title)));
    items
}

fn character(one: &Person, fields: &Fields) -> Vec<Item> {
    let mut items = Vec::new();
    if !one.npc {
        items = fields.items(&[("Level", "level"), ("Chassis", "chassis"), ("Species", "species")]);
        items.extend(fields.notable(&[
            ("Subtype", "subtype"),
            ("Background", "background"),
            ("Mythic Boon", "boon"),
        ]));
        let next = one.sheet.xp_for_next_level().map(|xp| format!("next level at {xp}"));
        items.extend([
            Item::new("Proficiency").with(fields.figure("proficiency").signed()),
            fields.item("XP", "xp").noted(next.unwrap_or_default()),
            fields.item("Character Points", "cp"),
            fields.item("Player", "player"),
        ]);
    }
    let unusual =
        [("Damage reduction", "reduction"), ("Resists", "resists"), ("Vulnerable to", "vulnerable")];
    items.extend(fields.notable(&unusual));
    items
}

fn traits(one: &Person) -> Vec<Item> {
    let lists = one.sheet.profile.iter().flat_map(|profile| profile.lists());
    let sight = one.darkvision().filter(|_| one.sheet.profile.is_none()).map(|feet| match feet.get() {
        999.. => ("Darkvision", "at any distance".to_owned()),
        _ => ("Darkvision", format!("{feet} ft")),
    });
    chain(lists, sight).map(|(title, text)| Item::new(title).noted(text)).collect()
}

/// Their own that are not spells, those that are, and what others have laid on them.
fn abilities(game: &Ashfall, one: &Person) -> [Vec<Item>; 3] {
    let (usable, mut all) = (game.usables(one), [Vec::new(), Vec::new(), Vec::new()]);
    let named = |name: &Name| (Some(Sought::new(name)), Some(one.who()));
    for (name, words) in game.features_in_words(one) {
        let is_spell = one.sheet.features.get(&name).is_some_and(|feature| feature.spell().is_some());
        let mut item = Item::new(&name).noted(words);
        if usable.iter().any(|it| it.title().is(name.as_str())) {
            item = item.doing(Deed::play::<UseFeature>("s", "use", |it| (it.feature, it.by) = named(&name)));
        }
        let is_own = one.sheet.features.contains_key(&name) || one.sheet.pack.get(&name).is_some();
        all[if is_own { usize::from(is_spell) } else { 2 }].push(item);
    }
    for (name, power) in one.sheet.powers.iter() {
        let cast = Deed::play::<Cast>("s", "use", |it| (it.spell, it.by) = named(name));
        let item = Item::new(name).noted(power.described());
        all[usize::from(power.spell.is_some())].push(if power.is_passive() {
            item
        } else {
            item.doing(cast)
        });
    }
    all
}
