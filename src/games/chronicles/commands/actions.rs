//! What is done in a turn, and when it is paid for.

use super::{Param, anyone, at, cover, distance, pay, several, spice};
use crate::engine::command::param::{flag, option};
use crate::engine::command::{Group, Meant};
use crate::engine::fight::{by, in_a_fight, target};
use crate::engine::map::{Target, on_a_map};
use crate::engine::{Name, Sought, Who, arguments, commands, only_if};
use crate::games::chronicles::advantage::TypedCover;
use crate::games::chronicles::generic_actions::GenericAction;
use crate::games::chronicles::hiding::Cover;
use crate::games::chronicles::items::Pierce;
use crate::games::chronicles::movement::{Gait, Metres};
use crate::games::chronicles::payment::Cost;
use crate::games::chronicles::sheet::{Adventurer, Ap};
use crate::games::chronicles::tables::TABLES;
use crate::games::chronicles::teams::Team;
use crate::games::chronicles::{Chronicles, picks};
use crate::geometry::Cell;

commands! {
    pub fn actions for [Chronicles] in Play;

    Attack("attack", "Take a weapon action", Chronicles::attack).key('a').common().with_odds() {
        target: Who = target(word("Who is hit")),
        action: Option<Sought> = after("with", "The first in hand if left out").picks(picks::strikes)
            .meant(Meant::Weapon(TABLES.fists.name.as_str())),
        edges: Edges,
        distance: Option<Metres> = distance(),
        intercept: Option<Who> = option("A teammate takes the blow, for 2 AP").picks(picks::targets).involved(),
        pay: Option<Cost> = pay(),
        by: Option<Who> = by(),
    }

    Move("move", "Run, walk, sneak or jump a distance", Chronicles::travel).key('v').with_odds() {
        metres: Metres = word("Pick a distance, or type any").picks(picks::distances).open(),
        gait: Option<Gait> = word("Running if left out").picks(picks::gaits),
        /// Not `involved`: one who strikes from hiding is seen to do it.
        into: Option<Who> = holder("It sets off this one's prepared action"),
        by: Option<Who> = by(),
    }

    MoveTo("move to", "Run, walk, sneak or jump to a cell of the map", Chronicles::travel_to)
        .when(on_a_map)
        .with_odds()
    {
        cell: Cell = word("Such as C4"),
        gait: Option<Gait> = word("Running if left out").picks(picks::gaits),
        by: Option<Who> = by(),
    }

    Do("do", "Take a generic action: push, search, stand up...", Chronicles::take_generic)
        .key('o')
        .with_odds()
    {
        action: GenericAction = word("What they do").picks(picks::generic_actions),
        target: Option<Target> = at().first(),
        item: Option<Sought> = option("With what").picks(picks::generic_items).first(),
        countered: bool = countered(),
        pay: Option<Cost> = pay(),
        by: Option<Who> = by(),
    }

    Use("use", "Use a potion, missile, torch or spare weapon", Chronicles::use_item)
        .key('B')
        .with_odds()
    {
        item: Sought = word("What").picks(picks::usable).meant(Meant::TakenUp),
        target: Option<Who> = at().first(),
        edges: Edges,
        distance: Option<Metres> = distance(),
        pay: Option<Cost> = pay(),
        by: Option<Who> = by(),
    }

    #[derive(Default)]
    Reload("reload", "Load the weapon in hand", |game, Reload { pay, by }, play| {
        game.take_generic(&Do { pay: *pay, ..Do::of(GenericAction::Reload, by.clone()) }, play)
    })
    .key('l')
    .at_once()
    .when(|game| anyone(game, |sheet| !sheet.unloaded.is_empty(), "No weapon is empty."))
    {
        pay: Option<Cost> = pay(),
        by: Option<Who> = by(),
    }

    Bandage("bandage", "Give first aid to one open wound", |game, Bandage { target, pay, by }, play| {
        let first_aid = Do::of(GenericAction::FirstAid, by.clone());
        game.take_generic(&Do { target: Some(target.clone().into()), pay: *pay, ..first_aid }, play)
    })
    .key('b')
    .with_odds()
    {
        target: Who = word("Whose wound").picks(picks::wounded).selected().involved().meant(Meant::Patient),
        pay: Option<Cost> = pay(),
        by: Option<Who> = by().start(picks::medic),
    }
}

commands! {
    pub fn timing for [Chronicles] in Play;

    #[derive(Default)]
    Continue("continue", "Pay on for the action under way", Chronicles::pay_on)
        .key('C')
        .with_odds()
        .when(|game| anyone(game, |sheet| sheet.turn.task.is_some(), "No action is under way."))
    {
        pay: Option<Cost> = pay().first(),
        target: Option<Target> = at().first(),
        finish: Finish,
        by: Option<Who> = by(),
    }

    Prepare("prepare", "Pay now for an action in the enemy's turn", Chronicles::prepare).key('p') {
        action: Sought = word("It will have advantage").picks(picks::preparable),
        item: Option<Sought> = option("The item or spice for it").picks(picks::carried),
        pay: Option<Cost> = pay(),
        by: Option<Who> = by(),
    }

    Brace("brace", "Block blows with kept AP, until the next turn", Chronicles::brace).when(in_a_fight).at_once() {
        by: Option<Who> = by(),
    }

    Release("release", "Carry out a prepared action", Chronicles::release)
        .key('y')
        .with_odds()
        .when(|game| only_if(game.is_anyone_prepared(), "Nothing is prepared."))
    {
        target: Target = word("At whom").picks(picks::targets).selected().involved().meant(Meant::Target),
        finish: Finish,
        by: Option<Who> = holder("Whose action it is")
            .actor()
            .start(|game| game.holders().next().map(|one| one.name.to_string())),
    }

    Cancel("cancel", "Give up an action that is prepared or under way", Chronicles::cancel)
        .when(|game| anyone(game, Adventurer::is_busy, "Nothing is prepared or under way."))
    {
        name: Who = word::<Chronicles>("Whose").among(|_, one| one.sheet.is_busy()).selected(),
    }

    Pass("pass", "End the whole team's turn", |game, _, play| game.pass(play))
        .key('P')
        .when(in_a_fight)
        .group(Group::Fights)
    {}

    Spend("spend", "Spend AP on anything else, or on a reaction", Chronicles::spend).key('W') {
        ap: Ap = word("How many"),
        on: Option<Name> = option("What for"),
        by: Option<Who> = by(),
    }

    Lurk("lurk", "The enemy loses sight of someone", |game, it, play| {
        game.set_cover(&it.name, Cover::Unseen, play)
    })
    .group(Group::Fights)
    {
        name: Vec<Who> = several().among(|_, one| one.sheet.turn.cover != Cover::Unseen),
    }

    Spot("spot", "The enemy finds someone who was unseen", |game, it, play| {
        game.set_cover(&it.name, Cover::Seen, play)
    })
    .group(Group::Fights)
    {
        name: Vec<Who> = several().among(|_, one| one.sheet.turn.cover != Cover::Seen),
    }
}

arguments! {
    #[derive(Default)]
    pub struct FightOptions for [Chronicles] {
        ambush: bool = flag("The first team is unseen, with full AP"),
        first: Option<Team> = option("The team that goes first, or ambushes"),
        full_ap: Option<Team> = option("A team that had time to get ready"),
    }
}

arguments! {
    pub struct DamageOptions for [Chronicles] {
        pierce: Option<Pierce> = option("Its armour piercing class; 0 if left out").first(),
        magic: bool = flag("Only magic reduction applies"),
        edges: Edges,
    }
}

arguments! {
    #[derive(Copy, Default)]
    pub struct Edges for [Chronicles] {
        block: bool = flag("The target blocks: 2 AP, half damage").first(),
        dodge: bool = flag("The target dodges: 1 AP, piercing -1").first(),
        advantage: bool = flag("A flank or the like: piercing +1").first(),
        disadvantage: bool = flag("Piercing -1"),
        cover: Option<TypedCover> = cover(),
    }
}

arguments! {
    /// What can still be said of an action of any kind that has been waiting.
    #[derive(Default)]
    pub struct Finish for [Chronicles] {
        spice: Option<Sought> = spice(),
        countered: bool = countered(),
        edges: Edges,
        distance: Option<Metres> = distance(),
    }
}

impl Attack {
    pub fn with(action: &Name, target: Who, by: Option<Who>) -> Self {
        let (action, edges) = (Some(Sought::new(action.as_str())), Edges::default());
        Self { target, action, edges, distance: None, intercept: None, pay: None, by }
    }
}

impl Do {
    pub fn reload(weapon: &Name, by: Option<Who>) -> Self {
        Self { item: Some(Sought::new(weapon.as_str())), ..Self::of(GenericAction::Reload, by) }
    }

    pub fn of(action: GenericAction, by: Option<Who>) -> Self {
        Self { action, target: None, item: None, countered: false, pay: None, by }
    }
}

fn holder(help: &'static str) -> Param {
    option::<Chronicles>(help).among(|_, one| one.sheet.turn.prepared.is_some())
}

fn countered() -> Param {
    flag("The target counters a push, for 1 AP")
}
