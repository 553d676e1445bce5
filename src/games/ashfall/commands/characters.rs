//! The commands that make characters, improve them and fit them out.

use std::collections::BTreeMap;

use super::{building, damage_type, hero, name, names, names_or_party, picks};
use crate::dice::Dice;
use crate::engine::command::Asked::{First, Later};
use crate::engine::command::Meant;
use crate::engine::{Name, Rollable, Sought, Who, arguments, commands};
use crate::games::ashfall::advancement::{Boon, Level, Tier, Xp};
use crate::games::ashfall::ammunition::Rounds;
use crate::games::ashfall::attributes::{Ability, Attribute, CommaList, Scope, Score, Skill};
use crate::games::ashfall::augments::Place;
use crate::games::ashfall::combat::Actions;
use crate::games::ashfall::creation::Method;
use crate::games::ashfall::encounter::Threat;
use crate::games::ashfall::exploration::Rest;
use crate::games::ashfall::gear::{Credits, GearBonus, Grade, Humanity, Kind, Payment, Pounds, Quantity};
use crate::games::ashfall::harm::DamageType;
use crate::games::ashfall::measures::{Feet, Pattern, Range, Size};
use crate::games::ashfall::powers::{PowerBonus, SpellLevel, Uses, Working};
use crate::games::ashfall::sheet::{Chassis, MaxHp, Small, Species};
use crate::games::ashfall::weapons::Property;
use crate::games::ashfall::{Ashfall, bestiary, conditions};

arguments! {
    pub struct AddOptions for [Ashfall] {
        chassis: Option<Chassis> = option("Survivor, if left out").asked(First, Later),
        species: Option<Species> = option("Human, if left out").asked(First, Later),
        subtype: Option<Sought> = option("The species' animal, trait or element").picks(building::subtypes),
        background: Option<Sought> = option("Gives a skill, traits and two skill picks").picks(building::backgrounds)
            .of_heroes(First),
        kit: Option<Sought> = option("The chassis's starting gear").picks(building::kits).of_heroes(Later),
        build: Option<Sought> = option("Makes every choice that is left out").picks(building::builds)
            .of_heroes(First),
        method: Option<Method> = option("Supplies those not typed; else 10").called("scores"),
        level: Option<Level> = option("Mythic from 21").asked(First, Later),
        scores: BTreeMap<Attribute, Score> = option("The score, before the species"),
        raise: Option<CommaList<Attribute>> = option("Where the species' free increases go").of_heroes(Later),
        skills: Option<CommaList<Skill>> = option("Trained; `improve` can pick them later").asked(First, Later),
        credits: Option<Credits> = option("70, or rolled with the scores"),
        humanity: Option<Humanity> = option("10, or 0 for a Synthetic"),
        creature: Option<Sought> = option("Gives a stat block of the bestiary").picks(|_, _| bestiary::picks())
            .of_foes(First),
        threat: Option<Threat> = option("Gives a foe's HP, attack, damage and DV").of_foes(First),
        ranged: bool = flag("That attack is a shot").of_foes(First),
        range: Option<Range> = option("Of that shot; else as far as is seen").of_foes(Later),
        max_hp: Option<MaxHp> = option("In place of the chassis's").asked(Later, First),
        dv: Option<Small> = option("In place of Agility and armour").of_foes(First),
        reduction: Option<Small> = option("Comes off each blow"),
        resists: Option<CommaList<DamageType>> = option("Types of damage that are halved"),
        vulnerable: Option<CommaList<DamageType>> = option("Types of damage that are doubled"),
        size: Option<Size> = option("Large takes 2x2 squares, huge 3x3"),
        speed: Option<Feet> = option("Feet in a Stride; else 30"),
        reach: Option<Feet> = option("Feet, in melee; else 5"),
        darkvision: Option<Feet> = option("Feet that they see in poor light"),
    }
}

commands! {
    pub fn growth for [Ashfall] in Characters;

    AwardXp("xp", "Award XP to each, with any new levels", Ashfall::award_xp).key('A') {
        name: Vec<Who> = names_or_party(),
        amount: Rollable<Xp> = word("For each of them; or dice"),
    }

    GrantLevel("level-up", "Grant a level as a milestone, mythic ones too", Ashfall::grant_level) {
        name: Vec<Who> = names_or_party(),
    }

    Improve("improve", "Spend free picks or CP on an attribute or a skill", Ashfall::improve).key('Q') {
        name: Who = hero(),
        ability: Ability = word("What to raise").picks(picks::improvements),
    }

    Learn("learn", "Enter a feature or a spell", Ashfall::learn).key('l') {
        name: Who = name(),
        title: Name = word("What it is called"),
        spell: Option<SpellLevel> = option("Its level; a feature has none").first(),
        effect: Option<Working> = option("An attack, a save for half, or other").first(),
        dice: Option<Dice> = option("Of damage or healing").first(),
        damage: Option<DamageType> = damage_type(),
        inflicts: Option<Name> = option("A condition, on a hit or a failed save")
            .picks(|_, _| conditions::picks())
            .open(),
        range: Option<Range> = option("5 to touch; else as far as is seen").first(),
        area: BTreeMap<Pattern, Feet> = option("Feet: a burst's radius, or the length"),
        push: Option<Feet> = option("Feet away, on a hit or a failed save"),
        bonus: Option<PowerBonus> = option("To its own roll, unless `to` says"),
        to: Option<Scope> = option("What the bonus always helps"),
        actions: Option<Actions> = option("To use it; one if left out"),
        uses: Option<Uses> = option("Between rests; no limit if left out"),
        per: Option<Rest> = option("The rest that renews them; else long"),
        tier: Option<Tier> = option("Sets its price in CP; else it is free"),
        tree: Option<Name> = option("Its skill tree, which bends the price"),
    }

    Forget("forget", "Strike off a feature or a spell", Ashfall::forget) {
        name: Who = name(),
        power: Sought = word("Which one").picks(picks::known_powers),
    }

    GrantBoon("boon", "Grant the one Mythic Boon", Ashfall::grant_boon) {
        name: Who = hero(),
        category: Boon = word("What gains +1"),
    }
}

commands! {
    pub fn gear for [Ashfall] in Characters;

    Equip("equip", "Ready a weapon, wear armour or install an augment", Ashfall::equip).key('i') {
        name: Who = name(),
        item: Sought = word("Given too, if not held").picks(picks::equipment).meant(Meant::TakenUp),
    }

    Unequip("unequip", "Put something away", Ashfall::unequip) {
        name: Who = name(),
        item: Sought = word("What").picks(picks::equipped),
    }

    Buy("buy", "Buy gear with credits", Ashfall::buy).key('b') {
        name: Who = hero(),
        item: Sought = word("What to buy").picks(picks::wares),
        count: Option<Quantity> = word("How many; one if left out"),
        price: Option<Credits> = option("For each, after haggling"),
    }

    PayCredits("credits", "Pay credits to each, or take them", |game, it, play| {
        let amount = it.amount.roll("credits", &it.name, play)?;
        it.name.iter().try_for_each(|who| game.charge(who, -amount, play))
    })
    .key('$') {
        name: Vec<Who> = names().meant(Meant::Hero),
        amount: Rollable<Payment> = word("Below 0 to take; or dice"),
    }

    DefineItem("item", "Add an item or an augment to the catalogue", Ashfall::define_item).defines() {
        title: Name = word("What it is called"),
        kind: Kind = word("Light, medium and heavy are armour"),
        dice: Option<Dice> = option("Of damage or healing").first(),
        damage: Option<DamageType> = damage_type(),
        reach: Option<Feet> = option("Feet, for a melee weapon; else 5"),
        range: Option<Range> = option("Normal/long; else as far as is seen"),
        spread: bool = flag("Advantage within half its normal range"),
        burst: Option<Feet> = option("A grenade's radius, in feet"),
        inflicts: Option<Name> = option("A grenade's condition, on a failed save")
            .picks(|_, _| conditions::picks())
            .open(),
        dv: Option<Small> = option("Added while it is equipped").first(),
        bonus: Option<GearBonus> = option("Its equipment bonus"),
        to: Option<Scope> = option("What that helps; a weapon's attacks"),
        properties: Option<CommaList<Property>> = option("A weapon's, such as finesse"),
        magazine: Option<Rounds> = option("The rounds in one of a weapon's"),
        loading: Option<Actions> = option("Actions to reload after every shot"),
        place: Option<Place> = option("Where in the body an augment goes"),
        feature: Option<Sought> = option("Its effects, from `feature`").picks(picks::homebrew),
        tier: Option<Grade> = option("An augment costs as much Humanity"),
        price: Option<Credits> = option("In credits").first(),
        weight: Option<Pounds> = option("In pounds"),
    }
}
