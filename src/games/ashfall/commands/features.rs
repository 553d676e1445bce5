//! The commands of abilities and spells.

use super::{Position, Situation, name, picks};
use crate::engine::command::Meant;
use crate::engine::fight::by;
use crate::engine::map::Target;
use crate::engine::{Bounded, Name, Prose, Sought, Who, arguments, commands, offers};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::coverage;
use crate::games::ashfall::features::Stance;
use crate::games::ashfall::powers::SpellLevel;
use crate::geometry::Cell;

commands! {
    pub fn features for [Ashfall] in Play;

    UseFeature("use", "Use an ability, spell, item or manoeuvre", Ashfall::use_feature).with_odds() {
        feature: Sought = word("Which").picks(picks::usable_features).meant(Meant::Again("")),
        target: Option<Target> = after("at", "On whom, or for an area a cell").picks(picks::feature_targets).involved()
            .meant(Meant::Target).first(),
        extras: Extras,
        position: Position,
        situation: Situation,
        by: Option<Who> = by(),
    }

    TakeOffer("yes", "Use the trigger that is offered", Ashfall::take_offer)
        .when(|game| offers::needed(game).map(drop))
        .meanwhile()
    {
        which: Option<Sought> = word("Which, if there are several").picks(picks::offered),
        target: Option<Who> = after("at", "Whom a free attack is on; else the nearest").among(|_, _| true).involved(),
        always: bool = flag("And from now on without asking"),
    }

    PassOffer("no", "Let the offered trigger pass", |game, it, play| game.pass_offer(it.never, play))
        .when(|game| offers::needed(game).map(drop))
        .meanwhile()
    {
        never: bool = flag("And do not ask again"),
    }

    Dismiss("dismiss", "End concentration, or a lasting effect", Ashfall::dismiss) {
        name: Who = name(),
        effect: Option<Sought> = word("Their concentration, if left out").picks(picks::lasting),
    }
}

commands! {
    pub fn homebrew for [Ashfall] in Characters;

    SetTrigger("trigger", "Ask about a trigger, or use it always or never", Ashfall::set_trigger) {
        name: Who = name(),
        trigger: Sought = word("Which").picks(picks::triggers),
        stance: Stance = word("What happens when it fires"),
    }

    DefineFeature("feature", "Write an ability or a spell as effects", Ashfall::define_feature).defines() {
        title: Name = word("What it is called"),
        spell: Option<SpellLevel> = option("Its level, if it is a spell"),
        effects: Prose = text("Such as [Bonus(\"dv\", 1)]"),
    }

    Grant("grant", "Give someone a feature of the campaign's own", Ashfall::grant) {
        name: Who = name(),
        title: Sought = word("Which; `feature` writes more").picks(picks::homebrew),
        picks: Vec<Name> = words("Its choices, if it has any").optional(),
    }

    Coverage("coverage", "Show how much of the book runs by itself", |_, it, play| {
        coverage::report(it.part).map(|report| play.answer(report))
    }) {
        part: Option<coverage::Part> = word("Names its entries that do not"),
    }

    Revoke("revoke", "Take a feature off a sheet", Ashfall::revoke) {
        name: Who = name(),
        title: Sought = word("Which").picks(picks::own_features),
    }
}

arguments! {
    /// What a feature may need besides its first target.
    #[derive(Default)]
    pub struct Extras for [Ashfall] {
        also: Vec<Who> = words("More targets; Space picks several").optional().among(|_, _| true).involved(),
        slot: Option<Bounded<1, 9>> = option("A higher spell slot; else the lowest"),
        overcast: bool = flag("With no slot left, for Burnout").shown_last_if(true),
        ritual: bool = flag("With no slot, for time, credits and a check").shown_last_if(true),
        to: Option<Cell> = option("Where a teleport, a summons or a wall goes").shown_last_if(true),
    }
}
