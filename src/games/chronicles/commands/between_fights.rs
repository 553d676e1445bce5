//! New characters, rest, growth and secrets.

use super::{Param, a_hero, several};
use crate::engine::command::Asked::{First, Later};
use crate::engine::command::Meant;
use crate::engine::command::param::option;
use crate::engine::fight::Fighting;
use crate::engine::{Done, Name, Prose, Sought, Who, arguments, commands, tell};
use crate::games::chronicles::camp::{Comfort, Helpings};
use crate::games::chronicles::coins::Coins;
use crate::games::chronicles::missions::Regard;
use crate::games::chronicles::secrets::PARTY;
use crate::games::chronicles::sheet::{Level, Size};
use crate::games::chronicles::stats::{BaseStats, Class};
use crate::games::chronicles::teams::Team;
use crate::games::chronicles::{Chronicles, picks};

commands! {
    pub fn rest for [Chronicles] in Play;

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
    pub fn growth for [Chronicles] in Characters;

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
    pub fn secrets for [Chronicles] in Story;

    Discover("discover", "Record a secret, which stays with the player", Chronicles::discover) {
        who: Sought = word("A player, their character, or party").picks(picks::players).names_someone_if(|draft| {
            draft.values().next().is_some_and(|who| !who.as_str().eq_ignore_ascii_case(PARTY))
        }),
        secret: Prose = text("What was found out"),
    }

    ListSecrets("secrets", "List the secrets that have been discovered", Chronicles::list_secrets) {}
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
    pub struct Lodging for [Chronicles] {
        water: Option<Helpings> = option("Each; as the rations if left out"),
        comfort: Option<Comfort> = option("From the party's kits if left out"),
        inn: bool = flag("Full board and comfort 3, for a price").first(),
        wilds: bool = flag("Animals may find sleepers with no tent"),
        price: Option<Coins> = option("The inn's, a head; 40 copper if left out"),
    }
}

fn rations() -> Param {
    option("Each; 1 if left out, or 3 at an inn")
}

fn at_peace(game: &Chronicles) -> Done {
    game.at_peace("Nobody can rest while a fight is on. `end` it first.")
}
