//! The commands that make characters, improve them and fit them out.

use strum::VariantArray;

use super::{damage_type, name, names, names_or_party, picks};
use crate::dice::Dice;
use crate::engine::command::Group;
use crate::engine::{Args, Done, Param, Play, Verb, add};
use crate::games::ashfall::advancement::{Boon, Level, Tier, Xp};
use crate::games::ashfall::attributes::{Attribute, Scope, Score, Several, Skill};
use crate::games::ashfall::combat::Actions;
use crate::games::ashfall::creation::Method;
use crate::games::ashfall::encounter::Threat;
use crate::games::ashfall::exploration::Rest;
use crate::games::ashfall::gear::{Credits, GearBonus, Grade, Humanity, Kind, Payment, Pounds, Quantity};
use crate::games::ashfall::harm::DamageType;
use crate::games::ashfall::powers::{PowerBonus, SpellLevel, Uses, Working};
use crate::games::ashfall::sheet::{Chassis, MaxHp, Small, Species};
use crate::games::ashfall::{Ashfall, conditions};

fn verb(
    name: &'static str,
    summary: &'static str,
    rules: fn(&mut Ashfall, &Args, &mut Play<'_>) -> Done,
) -> Verb<Ashfall> {
    Verb::new(name, summary, rules).group(Group::Characters)
}

fn add() -> Verb<Ashfall> {
    let score = |attribute: &Attribute| {
        Param::option(attribute.into(), "The score, before the species").of::<Score>()
    };
    let mut own = vec![
        Param::option("chassis", "Survivor, if left out").of::<Chassis>(),
        Param::option("species", "Human, if left out").of::<Species>(),
        Param::option("scores", "Supplies those not typed; else 10").of::<Method>(),
        Param::option("level", "Mythic from 21").of::<Level>(),
    ];
    own.extend(Attribute::VARIANTS.iter().map(score));
    own.extend([
        Param::option("raise", "Where the species' free increases go").of::<Several<Attribute>>(),
        Param::option("skills", "Trained; `improve` can pick them later").of::<Several<Skill>>(),
        Param::option("credits", "70, or rolled with the scores").of::<Credits>(),
        Param::option("humanity", "10, or 0 for a Synthetic").of::<Humanity>(),
        Param::option("threat", "Gives a foe's HP, attack, damage and DV").of::<Threat>(),
        Param::flag("ranged", "That attack is a shot"),
        Param::option("max-hp", "In place of the chassis's").of::<MaxHp>(),
        Param::option("dv", "In place of Agility and armour").of::<Small>(),
        Param::option("reduction", "Comes off each blow").of::<Small>(),
        Param::option("resists", "Types of damage that are halved").of::<Several<DamageType>>(),
        Param::option("vulnerable", "Types of damage that are doubled").of::<Several<DamageType>>(),
    ]);
    add::verb(Ashfall::add, own)
}

pub fn growth() -> Vec<Verb<Ashfall>> {
    vec![
        add(),
        verb("xp", "Award XP to each, with any new levels", Ashfall::award_xp)
            .key('A')
            .params([names_or_party(), Param::word("amount", "For each of them").of::<Xp>()]),
        verb("level-up", "Grant a level as a milestone, mythic ones too", Ashfall::milestone)
            .param(names_or_party()),
        verb("improve", "Spend free picks or CP on an attribute or a skill", Ashfall::improve)
            .key('Q')
            .params([name(), Param::word("ability", "What to raise").picks(picks::improvements)]),
        verb("learn", "Enter a feature or a spell", Ashfall::learn).key('l').params([
            name(),
            Param::word("title", "What it is called"),
            Param::option("spell", "Its level; a feature has none").of::<SpellLevel>(),
            Param::option("effect", "An attack, a save for half, or other").of::<Working>(),
            Param::option("dice", "Of damage or healing").of::<Dice>(),
            damage_type(),
            Param::option("inflicts", "A condition, on a hit or a failed save")
                .picks(|_, _| conditions::picks())
                .open(),
            Param::option("bonus", "To its own roll, unless `to` says").of::<PowerBonus>(),
            Param::option("to", "What the bonus always helps").of::<Scope>(),
            Param::option("actions", "To use it; one if left out").of::<Actions>(),
            Param::option("uses", "Between rests; no limit if left out").of::<Uses>(),
            Param::option("per", "The rest that renews them; else long").of::<Rest>(),
            Param::option("tier", "Sets its price in CP; else it is free").of::<Tier>(),
            Param::option("tree", "Its skill tree, which bends the price"),
        ]),
        verb("forget", "Strike off a feature or a spell", Ashfall::forget)
            .params([name(), Param::word("power", "Which one").picks(picks::known_powers)]),
        verb("boon", "Grant the one Mythic Boon", Ashfall::grant_boon)
            .params([name(), Param::word("category", "What gains +1").of::<Boon>()]),
    ]
}

pub fn gear() -> Vec<Verb<Ashfall>> {
    vec![
        verb("equip", "Ready a weapon, wear armour or install an augment", Ashfall::equip)
            .key('i')
            .params([name(), Param::word("item", "Given too, if not held").picks(picks::equipment)]),
        verb("unequip", "Put something away", Ashfall::unequip)
            .params([name(), Param::word("item", "What").picks(picks::equipped)]),
        verb("buy", "Buy gear with credits", Ashfall::buy).key('b').params([
            name(),
            Param::word("item", "Prices are house values").picks(picks::wares),
            Param::word("count", "How many; one if left out").optional().of::<Quantity>(),
            Param::option("price", "For each, after haggling").of::<Credits>(),
        ]),
        verb("credits", "Pay credits to each, or take them", Ashfall::credits)
            .key('$')
            .params([names(), Param::word("amount", "Below 0 to take").of::<Payment>()]),
        verb("item", "Add an item or an augment to the catalogue", Ashfall::define_item).defines().params([
            Param::word("title", "What it is called"),
            Param::word("kind", "Light, medium and heavy are armour").of::<Kind>(),
            Param::option("dice", "Of damage or healing").of::<Dice>(),
            damage_type(),
            Param::option("dv", "Added while it is equipped").of::<Small>(),
            Param::option("bonus", "Its equipment bonus").of::<GearBonus>(),
            Param::option("to", "What that helps; a weapon's attacks").of::<Scope>(),
            Param::option("tier", "An augment costs as much Humanity").of::<Grade>(),
            Param::option("price", "In credits").of::<Credits>(),
            Param::option("weight", "In pounds").of::<Pounds>(),
        ]),
    ]
}
