//! The book's lists for characters, and the rules for taking from them.

use itertools::Itertools;
use strum::VariantArray;

use super::{after, assert_says};
use crate::engine::Name;
use crate::games::ashfall::advancement::Tier;
use crate::games::ashfall::book::character::{
    BACKGROUNDS, BUILDS, DOCTRINES, KITS, Need, SPECIES, SPELLS, Slot, TALENTS, TREES,
};
use crate::games::ashfall::building::Entry;
use crate::games::ashfall::sheet::Species;

#[test]
fn the_counts_are_the_books() {
    // The chapter's tables have 262, and its YAML three more in Martial Combat's first tier.
    let by_tier =
        |tier: &Tier| TREES.iter().flat_map(|tree| &tree.abilities).filter(|one| one.tier == *tier).count();
    assert_eq!(Tier::VARIANTS.iter().map(by_tier).collect_vec(), [66 + 3, 83, 76, 25, 12]);
    assert_eq!(TREES.len(), 11);
    assert!(
        TREES.iter().all(|tree| tree.milestones.iter().map(|one| one.at).dedup().take(3).eq([15, 30, 50]))
    );

    let by_level = SPELLS.iter().take(62).map(|spell| spell.level).dedup_with_count().collect_vec();
    assert_eq!(by_level, [13, 9, 7, 7, 9, 9, 4, 4].into_iter().zip(0..).collect_vec());
    // The base cantrips come after the 65.
    assert_eq!((SPELLS.len(), TALENTS.len(), DOCTRINES.len()), (65 + 8, 147, 84));
    assert_eq!(TALENTS.iter().filter(|talent| talent.kind == Slot::Legendary).count(), 17);
    assert_eq!(TALENTS.iter().filter(|talent| matches!(talent.needs[..], [Need::Standing(..)])).count(), 18);

    assert_eq!(SPECIES.values().map(|one| one.subtypes.len()).collect_vec(), [0, 5, 0, 0, 0, 5, 7]);
    assert_eq!((BACKGROUNDS.len(), KITS.len(), BUILDS.len()), (15, 11, 12));
    assert!(BACKGROUNDS.iter().all(|one| one.traits.iter().map(|held| held.level.get()).eq([1, 6, 11])));
}

#[test]
fn every_name_is_one_entry_and_every_prerequisite_exists() {
    let of_species =
        SPECIES.values().flat_map(|one| one.subtypes.iter().flat_map(|one| &one.traits).chain(&one.traits));
    let traits =
        of_species.chain(BACKGROUNDS.iter().flat_map(|one| &one.traits)).map(|one| &one.name).unique();
    let names = Entry::all().map(Entry::name).collect_vec();
    assert_eq!(names.iter().copied().chain(traits).duplicates().next(), None);
    let is_tree = |name: &Name| TREES.iter().any(|tree| tree.name == *name);
    for need in Entry::all().flat_map(Entry::needs) {
        match need {
            Need::Has(name) => assert!(names.contains(&name), "{name}"),
            Need::Entered(trees) => assert!(trees.iter().all(is_tree), "{trees:?}"),
            Need::Invested(tree, _) => assert!(is_tree(tree), "{tree}"),
            _ => {}
        }
    }
    for name in BUILDS.iter().flat_map(|build| build.takes.iter().chain(build.picks.keys())) {
        assert!(names.contains(&name), "{name}");
    }
}

#[test]
fn a_build_spends_what_a_level_gives_and_never_more() {
    let (levels, species) = ([1, 5, 10, 20, 30].into_iter().cycle(), Species::VARIANTS.iter().cycle());
    for (build, species, level) in itertools::izip!(BUILDS.iter().cycle().take(24), species, levels) {
        let mut campaign = after("rule book yes");
        let said = campaign.said(&format!("add Vex build={} species={species} level={level}", build.name));
        assert!(!said.contains("too many") && !said.contains("unplaced"), "{said}");
        campaign.play("? Vex free-skills = 0");
        let left: i32 = campaign.said("get Vex cp").trim().parse().unwrap();
        assert!((0..30).contains(&left), "{} at level {level} has {left} CP left", build.name);
        assert!(!campaign.said("sheet Vex").contains("To take"), "{} at level {level}", build.name);
    }
}

#[test]
fn a_build_can_be_followed_a_level_at_a_time_to_its_signature() {
    let mut campaign =
        after("add Kade chassis=heavy might=15\nbuild Kade\n? Kade background = Military Survivor");
    let said = (2..=20).map(|_| campaign.said("level-up Kade") + &campaign.said("build Kade")).join("");
    for expected in
        ["saves for Unbreakable", "takes Unbreakable", "takes Titan's Stand", "gains Tactical Assessment"]
    {
        assert!(said.contains(expected), "{expected}: {said}");
    }
}

#[test]
fn milestones_come_and_go_with_the_points_in_a_tree() {
    let mut campaign =
        after("add Kade level=3 skills=intimidation\ntake Kade \"Power Strike\"\ntake Kade Bodyguard");
    campaign.play("! take Kade Grit # comes with 30 CP in Martial Combat");
    assert_says(&mut campaign, "take Kade \"Armor Mastery\"", "gains Martial Initiate (Intimidation)");
    assert_says(
        &mut campaign,
        "take Kade \"Martial Initiate\" athletics",
        "changes Martial Initiate to Athletics",
    );
    campaign.play(
        "! forget Kade \"Martial Initiate\" # comes by itself
         forget Kade Bodyguard\n? Kade cp = 30\n! forget Kade \"Martial Initiate\" # No spell or feature
         take Kade Cleave\nforget Kade \"Power Strike\"\n! forget Kade \"Armor Mastery\" # needs Armor Mastery for Cleave",
    );
}

#[test]
fn choices_are_asked_for_and_checked() {
    after(
        "add Vex level=9 skills=stealth,insight
         ! take Vex \"Elemental Focus\" # asks for 1 choice after its name: Acid, Cold, Electric, Fire or Force
         ! take Vex \"Elemental Focus\" psychic # No choice of Elemental Focus\ntake Vex \"Elemental Focus\" fire
         ! take Vex Locksmith twice # asks for no choice
         ! take Vex Expertise stealth arcana # No choice of Expertise\n! take Vex Expertise stealth stealth # asks for 2 choices
         take Vex Expertise stealth insight
         take Vex Mutations carapace venomous regeneration\n! take Vex \"Third Slot\" carapace # asks for no choice",
    );
}

#[test]
fn some_abilities_need_more_than_their_tier() {
    let mut campaign = after(
        "add Vex level=13\n! take Vex \"Divine Strike\" # needs a tier 1 ability in Divine Channeling
         take Vex \"Subdermal Plating\"\n? Vex humanity = 9\nset Vex humanity 0\n! take Vex \"Reflex Boosters\" # costs 1 Humanity
         ! take Vex \"Weapon Bond\" # needs 10 CP in Martial Combat and needs Weapon Specialization
         ! take Vex \"Veil Mastery\" # needs standing +3\nforce take Vex \"Veil Mastery\"
         ! take Vex Armistice # the next comes at level 18",
    );
    assert_says(&mut campaign, "add Zi build=mystic level=13", "gains 7th-Level Spell Access");
    campaign.play("add Ps build=psion level=20\n! take Ps \"Psionic Fortress\" # second capstone");
}

#[test]
fn armour_and_a_third_save_can_be_trained() {
    after(
        "add Zi chassis=adept might=15 level=6\n! take Zi \"Heavy Armor\" # needs training for medium armour
         take Zi \"Medium Armor\"\n! equip Zi heavy-armor # not trained\ntake Zi \"Heavy Armor\"\nequip Zi heavy-armor\n? Zi cp = 45
         ! take Zi \"Reflex Proficiency\" # needs level 7\nlevel-up Zi\n! take Zi \"Will Proficiency\" # comes with the Adept chassis
         take Zi \"Reflex Proficiency\"\n? Zi cp = 35",
    );
}

#[test]
fn a_cantrip_costs_less_in_a_healers_tree() {
    after(
        "add Kira level=6\n! take Kira \"Minor Heal\" # needs a tier 1 ability in Medicine or Divine Channeling
         take Kira Light\n? Kira cp = 55\ntake Kira \"Field Medic\"\ntake Kira Triage\ntake Kira \"Rapid Suture\"
         take Kira \"Minor Heal\"\n? Kira cp = 30\ntake Kira \"Spell Slots (Medical)\"\ntake Kira \"Healing Touch\"
         ! take Kira \"Burning Hands\" # from Arcane Arts or Divine Channeling",
    );
}

#[test]
fn subtypes_place_scores_and_kits_give_gear() {
    let mut campaign = after(
        "add Rex species=neo-bestial subtype=canine\n? Rex might = 11\n? Rex wisdom = 11\n? Rex subtype = Canine
         ! add Cat species=neo-bestial subtype=feline raise=might # raises 0 attributes\n! add Hu subtype=canine # has no subtypes
         add Kade kit=frontliner might=15\n? Kade chassis = heavy\n? Kade dv = 16\n? Kade credits = 120
         ! add Zi chassis=adept kit=frontliner # a kit of the Heavy chassis\n! add Zi background=pirate # No background is called",
    );
    assert_says(&mut campaign, "add Weak kit=frontliner", "cannot wear");
}

#[test]
fn a_background_can_be_set_afterwards_and_frees_its_skill() {
    after(
        "add Vex species=xylar skills=survival\n? Vex free-skills = 3\nset Vex background wastelander\n? Vex free-skills = 6
         set Vex background nomad\n? Vex skills = athletics\n? Vex free-skills = 6",
    );
}

#[test]
fn by_the_book_what_is_learnt_has_the_same_prices_and_prerequisites() {
    after(
        "add Vex level=4\nlearn Vex Early tier=3 tree=Old\nrule book yes\nadd Bo level=4
         learn Bo A tier=1 tree=One\nlearn Bo B tier=1 tree=Two\nlearn Bo C tier=1 tree=Three\n? Bo cp = 35
         learn Bo D tier=1 tree=One\n? Bo cp = 29\n! learn Bo Big tier=3 tree=One # needs 1 tier 2 ability in One and needs level 5",
    );
}

#[test]
fn a_build_takes_no_spell_before_its_slots() {
    // A full caster has slots of level 3 at level 5, and of level 4 at level 7.
    let mut game =
        after("rule book yes\nadd Mira chassis=adept intellect=18\nxp Mira 6500\nbuild Mira as=Mystic");
    let sheet = game.said("sheet Mira");
    assert!(sheet.contains("level 3;") && !sheet.contains("level 4;"), "{sheet}");
}

#[test]
fn pages_read_plainly() {
    let mut game = after("");
    for (name, words) in [
        (
            "Blight",
            "the target counts as plant or water elemental, disadvantage on Fortitude saves once this turn; then 8d8",
        ),
        ("Hold Person", "Will save or be Paralyzed until they save"),
        ("Rain", "advantage on checks for tracking"),
        ("Combat Stance", "for the fight (+2 damage; -1 DV; on dropping someone"),
        ("crossbow", "holds 1 shot, ammunition in 20s, reloads in 2 actions"),
        ("Prone", "Ranged attacks on them have disadvantage"),
        ("Prone", "To stand ends it, for 1 action"),
        ("Wounded", "-2 to attacks"),
    ] {
        assert_says(&mut game, &format!("lookup {name}"), words);
    }
}
