//! The commands of Exploration and Downtime.

use super::{Situation, hero, names, names_or_party, picks};
use crate::engine::command::Meant;
use crate::engine::command::param::word;
use crate::engine::{Done, Param, Sought, Who, commands, only_if};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::checks::Dc;
use crate::games::ashfall::downtime::{Pursuit, Stretch};
use crate::games::ashfall::exploration::{Levels, Rest, Span, Unit, out_of_combat};
use crate::games::ashfall::gear::Credits;

commands! {
    pub fn time for [Ashfall] in Play;

    PassTime("pass", "Let minutes, hours or days go by", Ashfall::pass).key('p').when(out_of_combat) {
        amount: Span = word("How many"),
        unit: Option<Unit> = word("Hours, if left out"),
    }

    TakeRest("rest", "A short rest of 8 hours, or a long rest of a week", Ashfall::rest)
        .key('Z')
        .with_odds()
        .when(out_of_combat)
    {
        length: Rest = word("Short is 8 hours; long is 7 days"),
        name: Vec<Who> = names_or_party(),
    }

    Downtime("downtime", "Spend days or weeks on recovery and projects", Ashfall::take_downtime)
        .key('W')
        .when(out_of_combat)
    {
        amount: Span = word("How many"),
        unit: Option<Stretch> = word("Days, if left out"),
    }

    StartProject("project", "Start to train, craft, research or build (house rules)", Ashfall::start_project)
        .key('P')
        .when(out_of_combat)
    {
        name: Who = hero(),
        kind: Pursuit = word("What sort of work"),
        subject: Sought = word("A skill, an item, a question or a room").picks(picks::subjects).open(),
        days: Option<Span> = option("Of work, in place of the house value"),
        cost: Option<Credits> = option("In credits, paid now"),
        dc: Option<Dc> = option("Of the check that finishes it").picks(picks::ladder).open(),
    }

    Work("work", "Put more hands to a project", Ashfall::work).when(has_projects) {
        name: Vec<Who> = names().meant(Meant::Hero),
        project: Sought = project(),
    }

    Finish("finish", "Make the check that ends a project", Ashfall::finish).when(has_projects).with_odds() {
        project: Sought = project(),
        situation: Situation,
    }

    Abandon("abandon", "Give up a project", Ashfall::abandon).when(has_projects) {
        project: Sought = project(),
    }

    Exhaust("exhaust", "Add a level of Exhaustion", Ashfall::exhaust).key('O') {
        name: Vec<Who> = names().meant(Meant::Hero),
        levels: Option<Levels> = option("More than one, or below 0 to ease it"),
    }
}

fn project() -> Param<Ashfall> {
    word("Which project").picks(picks::projects)
}

fn has_projects(game: &Ashfall) -> Done {
    only_if(!game.projects.is_empty(), "No project is under way. Start one with `project`.")?;
    out_of_combat(game)
}
