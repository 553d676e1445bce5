//! The game's commands.

use super::advantage::TypedCover;
use super::camp::{Comfort, Helpings};
use super::coins::Coins;
use super::crafts::Batches;
use super::generic_actions::GenericAction;
use super::hiding::Cover;
use super::items::Pierce;
use super::magic::{Potential, School};
use super::missions::Regard;
use super::movement::{Gait, Metres};
use super::payment::Cost;
use super::sheet::{Adventurer, Ap, Level, Size};
use super::stats::{BaseStats, Class};
use super::tables::TABLES;
use super::teams::Team;
use super::{Chronicles, fields, homebrew, picks};
use crate::engine::command::Asked::{First, Later};
use crate::engine::command::Group;
use crate::engine::command::Meant;
use crate::engine::command::param::{after, flag, option, word, words};
use crate::engine::fight::{self, Fighting, by, in_a_fight, target};
use crate::engine::map::{Target, on_a_map};
use crate::engine::verbs::gear::Charge;
use crate::engine::wrap_up::WrapUpRules;
use crate::engine::{
    Commands, Done, Name, Prose, Rollable, Sought, Who, add, arguments, asset, commands, only_if, tell,
};
use crate::geometry::Cell;

type Param = crate::engine::Param<Chronicles>;

pub fn table() -> Commands<Chronicles> {
    let verbs =
        [actions(), timing(), magic(), rest(), add::verbs(), growth(), secrets(), gear(), homebrew::verbs()];
    fight::commands(verbs.into_iter().flatten().collect(), fields::fields(), fields::settings())
        .with_house_rules(fields::house_rules())
        .with_gear()
        .with_wrap_up(WrapUpRules::of_a_turn_list(super::wrap_up::steps))
        .with_map()
        .with_ready_made(asset::built_in(include_str!("../../../assets/chronicles/ready_made.ron")))
}

commands! {
    fn actions for [Chronicles] in Play;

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
    fn timing for [Chronicles] in Play;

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
        .when(|game| only_if(game.holders().next().is_some(), "Nothing is prepared."))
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

commands! {
    fn magic for [Chronicles] in Play;

    Cast("cast", "Cast a spell, or begin a ritual", Chronicles::cast).key('s').with_odds() {
        spell: Sought = spell(false).meant(Meant::Again("")),
        target: Target = at().selected().meant(Meant::Target),
        spice: Option<Sought> = spice().first(),
        /// Not `involved`: one hidden victim must not hide what the spell does to the others.
        also: Vec<Who> = words("More targets of an area spell").optional().picks(picks::targets),
        distance: Option<Metres> = distance(),
        cover: Option<TypedCover> = cover(),
        pay: Option<Cost> = pay(),
        by: Option<Who> = by(),
    }

    Summon("summon", "Call up a creature", Chronicles::summon).key('S') {
        spell: Sought = spell(true),
        cell: Option<Cell> = after("at", "On a map; beside the summoner if left out"),
        spice: Option<Sought> = spice(),
        pay: Option<Cost> = pay(),
        by: Option<Who> = by(),
    }

    Control("control", "The summoner pays 1 AP to direct a creature", Chronicles::control)
        .key('O')
        .when(|game| anyone(game, |sheet| sheet.bond.is_some(), "Nothing has been summoned."))
    {
        name: Vec<Who> = several().among(|_, one| one.sheet.bond.is_some()),
    }

    SetPotential("potential", "Set the place's natural Potential", Chronicles::set_potential).key('Q') {
        school: School = word("Which school").picks(picks::schools),
        level: Potential = word("0 in a tomb, 1 by a small fire"),
    }

    Learn("learn", "Teach someone spells", Chronicles::learn).group(Group::Characters) {
        name: Who = someone(),
        spell: Vec<Sought> = words("Space picks several").picks(picks::unknown_spells),
    }

    Forget("forget", "Take a spell from someone", Chronicles::forget).group(Group::Characters) {
        name: Who = someone(),
        spell: Sought = word("Which one").picks(picks::known_spells),
    }
}

commands! {
    fn rest for [Chronicles] in Play;

    /// The odds would run through every mix of the sleepers' dice, so its list shows the sleep table's row.
    Camp("camp", "A night for the whole party, in camp or at an inn", Chronicles::camp)
        .key('Z')
        .when(at_peace)
    {
        rations: Option<Helpings> = rations().picks(picks::helpings).open(),
        lodging: Lodging,
    }

    Sleep("sleep", "A night for one character", Chronicles::sleep).with_odds().when(at_peace) {
        name: Who = a_hero().involved(),
        rations: Option<Helpings> = rations().first(),
        lodging: Lodging,
    }

    Pause("pause", "Let Stamina and Potential come back in full", |game, _, play| {
        tell!(play, None, Result, Plain, "A pause: Stamina and Potential are back in full");
        game.pause()
    })
    .when(at_peace)
    {}
}

commands! {
    fn growth for [Chronicles] in Characters;

    LevelUp("level-up", "Gain a level, and its skill points", Chronicles::level_up).key('A') {
        name: Vec<Who> = several().among(|_, one| !one.sheet.dead && one.sheet.bond.is_none()).meant(Meant::Hero),
    }

    Mission("mission", "Complete a mission: the party gains a level", Chronicles::complete_mission) {
        title: Prose = text("What was achieved"),
    }

    Relate("standing", "Change the party's standing with someone", Chronicles::relate) {
        with: Name = word("Pick someone, or type a name").picks(picks::relations).open(),
        change: Regard = word("Up or down; at +3 they teach the party"),
    }

    TakeSkill("skill", "Pick a skill or a drawback in the tree", Chronicles::take_skill).key('K') {
        name: Who = a_hero(),
        skill: Sought = word("Those within reach come first").picks(picks::skills),
    }

    DrawTree("tree", "Draw someone's skill tree", |game, it, play| {
        game.sheet(&it.name).map(|sheet| play.answer(itertools::join(sheet.tree(), "\n")))
    })
    .key('Y')
    .at_once()
    {
        name: Who = a_hero(),
    }

    Reassign("reassign", "Give back every skill, to pick afresh", Chronicles::reassign) {
        name: Who = a_hero(),
    }
}

commands! {
    fn secrets for [Chronicles] in Story;

    Discover("discover", "Record a secret, which stays with the player", Chronicles::discover) {
        who: Sought = word("A player, their character, or party").picks(picks::players).names_someone_if(|draft| {
            draft.values().next().is_some_and(|who| !who.as_str().eq_ignore_ascii_case(super::secrets::PARTY))
        }),
        secret: Prose = text("What was found out"),
    }

    ListSecrets("secrets", "List the secrets that have been discovered", Chronicles::list_secrets) {}
}

commands! {
    fn gear for [Chronicles] in Characters;

    Equip("equip", "Wield or wear an item", Chronicles::equip).key('i') {
        name: Who = someone(),
        item: Sought = word("What").picks(picks::equipment).meant(Meant::TakenUp),
        cost: Option<Charge> = Charge::param(),
    }

    Unequip("unequip", "Put away a weapon or armour", Chronicles::unequip) {
        name: Who = someone(),
        item: Sought = word("What").picks(picks::equipped),
        cost: Option<Charge> = Charge::param(),
    }

    Quick("quick", "Move an item to or from the quick slots", Chronicles::quick) {
        name: Who = someone(),
        item: Sought = word("What").picks(picks::carried),
    }

    Craft("craft", "Craft, brew, or process a spice", Chronicles::craft).key('M') {
        name: Who = a_hero(),
        item: Sought = word("What they can make comes first").picks(picks::recipes),
        batches: Option<Batches> = word("How many times; once if left out"),
    }

    Uncraft("uncraft", "Take gear apart, for half of its materials", Chronicles::uncraft).when(no_time) {
        name: Who = a_hero(),
        item: Sought = word("What").picks(picks::held_equipment),
    }

    Exchange("exchange", "Swap a weapon or armour for another", Chronicles::exchange).when(no_time) {
        name: Who = a_hero(),
        old: Sought = word("What they give up").picks(picks::held_equipment),
        new: Sought = word("What they get").picks(picks::equipment),
    }

    Repair("repair", "Mend armour that an overkill destroyed", Chronicles::repair).when(|game| {
        anyone(game, |sheet| !sheet.ruined.is_empty(), "No armour is ruined: only an overkill does that.")?;
        no_time(game)
    }) {
        name: Who = word::<Chronicles>("Whose it was").among(|_, one| !one.sheet.ruined.is_empty()).involved(),
        item: Sought = word("Which layer").picks(picks::ruined),
        by: Option<Who> = by(),
    }

    Earn("earn", "Give coins to one or many", Chronicles::earn) {
        name: Vec<Who> = several().someone().meant(Meant::Hero),
        amount: Rollable<Coins> = amount(),
    }

    PayCoins("pay", "Take coins from someone", Chronicles::pay_coins) {
        name: Who = a_hero(),
        amount: Rollable<Coins> = amount(),
        to: Option<Who> = option("Who gets them").among(|_, _| true).involved(),
    }
}

arguments! {
    pub struct AddOptions for [Chronicles] {
        class: Option<Class> = option("Its modifiers go on top of the base").picks(picks::classes).first(),
        goal: Option<Prose> = option("Their personal goal").of_heroes(First),
        team: Option<Team> = option("Party, or foes for an npc, if left out").asked(Later, First),
        level: Option<Level> = option("Each gives 3 skill points").asked(First, Later),
        purse: Option<Coins> = option("Their money"),
        size: Option<Size> = option("Metres along a side, on the map").shown_last_if(true),
        base: BaseStats,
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

arguments! {
    pub struct Lodging for [Chronicles] {
        water: Option<Helpings> = option("Each; as the rations if left out"),
        comfort: Option<Comfort> = option("From the party's kits if left out"),
        inn: bool = flag("Full board and comfort 3, for a price").first(),
        wilds: bool = flag("Animals may find sleepers with no tent"),
        price: Option<Coins> = option("The inn's, a head; 40 copper if left out"),
    }
}

impl Do {
    pub fn of(action: GenericAction, by: Option<Who>) -> Self {
        Self { action, target: None, item: None, countered: false, pay: None, by }
    }
}

fn distance() -> Param {
    option("Metres, to check against reach or range")
}

fn cover() -> Param {
    option("The target's, whatever a map says").shown_last_if(true)
}

fn pay() -> Param {
    option("Pay only this many AP now, the rest later")
}

fn at() -> Param {
    after("at", "At whom, or for whom").picks(picks::targets).involved()
}

fn holder(help: &'static str) -> Param {
    option::<Chronicles>(help).among(|_, one| one.sheet.turn.prepared.is_some())
}

fn spell(summons: bool) -> Param {
    word("Its AP, and Potential needed/taken").picks(move |game, form| picks::spells(game, form, summons))
}

fn spice() -> Param {
    option("Lifts Potential for this cast").picks(picks::spices)
}

fn countered() -> Param {
    flag("The target counters a push, for 1 AP")
}

fn rations() -> Param {
    option("Each; 1 if left out, or 3 at an inn")
}

fn amount() -> Param {
    word("Copper, unless marked s or g; or dice, as in 2d6s")
}

fn someone() -> Param {
    word("Who").someone()
}

fn a_hero() -> Param {
    word("Who").a_hero()
}

fn several() -> Param {
    words("Who; Space picks several").selected()
}

fn anyone(game: &Chronicles, test: fn(&Adventurer) -> bool, otherwise: &str) -> Done {
    only_if(game.roster.iter().any(|one| test(&one.sheet)), otherwise)
}

fn at_peace(game: &Chronicles) -> Done {
    game.at_peace("Nobody can rest while a fight is on. `end` it first.")
}

fn no_time(game: &Chronicles) -> Done {
    game.at_peace("There is no time for that while a fight is on.")
}
