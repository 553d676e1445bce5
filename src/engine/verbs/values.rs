//! Reading, explaining and overriding values.

use itertools::Itertools;

use crate::engine::command::param::word;
use crate::engine::text::{find, fold, matching};
use crate::engine::value::Shown;
use crate::engine::{
    Done, Draft, Field, Game, Obeys, Param, Pick, Play, Reading, Setting, SoFar, Sought, Stop, Who, commands,
    figures, only_if, refuse, solo, tell,
};

commands! {
    pub fn verbs for [G: Game] in Gm;

    Why("why", "Show how a number is worked out, and whose rule it is", why).key('w') {
        name: Who = word("Whose").someone(),
        field: Sought = which_value(|_, why| why),
    }

    Get("get", "Print a value", get) {
        name: Option<Who> = whose(),
        field: Sought = which_value(|_, _| true).open(),
    }

    Set("set", "Override a value", set) {
        name: Option<Who> = whose(),
        field: Sought = which_value(|set, _| set),
        value: Sought = word("What it becomes").picks(options).open().names_someone_if(sets_someone::<G>),
    }

    HouseRule("rule", "Switch a house rule", house_rule)
        .key('~')
        .seldom()
        .defines()
        .when(|_| only_if(!G::commands().house_rules.is_empty(), "This game has no house-rule switches."))
    {
        rule: Sought = word("Which switch").picks(|game: &G, _| {
            G::commands().house_rules.iter().map(|rule| pick(rule.name, rule.help, (rule.get)(game, ()))).collect()
        }),
        value: Sought = word("What it becomes").picks(options).open(),
    }
}

fn whose<G: Game>() -> Param<G> {
    word("Whose; leave it out for the campaign's").someone()
}

/// As `set turn Gorm` does.
fn sets_someone<G: Game>(draft: &Draft) -> bool {
    // With no character named, the field is the first word.
    let first = draft.values().next().and_then(|word| setting::<G>(word.as_str()).ok());
    draft.values().count() == 2 && first.is_some_and(|setting| setting.names_someone)
}

fn pick(name: &str, help: &str, now: Done<Reading>) -> Pick {
    Pick::new(name, format!("{} · {help}", now.map(|now| now.to_string()).unwrap_or_default()))
}

/// `test` chooses fields by whether they can be set, and whether they can be explained.
fn which_value<G: Game>(test: fn(bool, bool) -> bool) -> Param<G> {
    word("Which value").picks(move |game: &G, so_far| match so_far.named() {
        Some(who) => {
            (G::commands().fields.iter().filter(|field| test(field.set.is_some(), field.why.is_some())))
                .map(|field| pick(field.name, field.help, (field.get)(game, who.id)))
                .collect()
        }
        None => (G::commands().settings.iter().filter(|setting| test(setting.set.is_some(), false)))
            .map(|setting| pick(setting.name, setting.help, (setting.get)(game, ())))
            .collect(),
    })
}

fn options<G: Game>(_: &G, so_far: &SoFar<'_>) -> Vec<Pick> {
    let options = match so_far.of::<Set>().field.or(so_far.of::<HouseRule>().rule) {
        Some(name) if so_far.named().is_some() => field::<G>(&name).map(|field| &field.options).ok(),
        Some(name) => setting::<G>(&name).map(|setting| &setting.options).ok(),
        None => None,
    };
    options.into_iter().flatten().map(|option| Pick::new(option, "")).collect()
}

fn field<G: Game>(typed: &str) -> Done<&'static Field<G>> {
    find(typed, "field of a character", G::commands().fields.iter().map(|field| (field.name, field)))
}

fn setting<G: Game>(typed: &str) -> Done<&'static Setting<G>> {
    let commands = G::commands();
    let all = || commands.settings.iter().chain(&commands.house_rules).map(|setting| (setting.name, setting));
    if matching(typed, all()).is_empty() && commands.fields.iter().any(|field| field.name == fold(typed)) {
        refuse!("{typed} belongs to a character: put the name before it.");
    }
    find(typed, "field of the campaign", all())
}

fn get<G: Game>(game: &mut G, Get { name, field: typed }: &Get, play: &mut Play<'_>) -> Done {
    let no_roll = || Stop::Nonsense(format!("No roll has given any {typed} yet."));
    let value = match (name, fold(typed).as_str()) {
        (Some(who), _) => of_character(game, who, typed)?,
        (None, "total") => Reading::Number(play.common.total.ok_or_else(no_roll)?),
        (None, "outcome") => play.common.outcome.shown(),
        (None, "ending") => solo::score(game, play.common).and_then(|score| score.ending).shown(),
        (None, "session") => play.common.session.shown(),
        (None, "pages") => play.common.journal.pages.len().shown(),
        (None, "tables") => play.common.prepared.tables.len().shown(),
        (None, "drawn") if play.common.drawn.is_empty() => {
            refuse!("Nothing has been drawn yet. `roll-table` draws.")
        }
        (None, "drawn") => play.common.drawn.shown(),
        (None, _) => (setting::<G>(typed)?.get)(game, ())?,
    };
    play.answer(value);
    Ok(())
}

/// A field by its full name, then an item, then a field by its beginning.
fn of_character<G: Game>(game: &G, who: &Who, typed: &str) -> Done<Reading> {
    if let Some(reading) = game.as_mapped().and_then(|map| map.field_between(who, typed)) {
        return reading;
    }
    // As a field it would make a released beginning, such as `temp`, ambiguous.
    if fold(typed) == "temperament" {
        return Ok(game.roster().get(who.id)?.temperament.shown());
    }
    let field = field::<G>(typed);
    let exact = field.as_ref().is_ok_and(|field| field.name == fold(typed));
    match (!exact).then(|| super::gear::count_held(game, who.id, typed)).flatten() {
        Some(count) => Ok(count.shown()),
        None => (field?.get)(game, who.id),
    }
}

fn set<G: Game>(game: &mut G, Set { name, field: typed, value }: &Set, play: &mut Play<'_>) -> Done {
    let Some(who) = name else {
        let setting = setting::<G>(typed)?;
        // Only `rule` keeps a switch for a saved scenario.
        if G::commands().house_rules.iter().any(|rule| rule.name == setting.name) {
            return game.obey(&HouseRule { rule: Sought::new(setting.name), value: value.clone() }, play);
        }
        return change(game, setting, value, "GM sets", play);
    };
    let Field { name, get, set, .. } = field::<G>(typed)?;
    let Some(set) = set else {
        refuse!("{name} follows from other values, so set those instead.");
    };
    let before = get(game, who.id)?;
    set(game, who.id, value)?;
    let (hidden, after) = (game.roster().get(who.id)?.hidden, get(game, who.id)?);
    play.secretly_if(hidden || who.npc, |play| {
        tell!(play, who, Bookkeeping(Override), Warn, "GM sets {name}", name)
    });
    figures!(play, who, "{before} → {after}", before, after);
    Ok(())
}

fn house_rule<G: Game>(game: &mut G, HouseRule { rule, value }: &HouseRule, play: &mut Play<'_>) -> Done {
    let rules = G::commands().house_rules.iter().map(|rule| (rule.name, rule));
    change(game, find(rule, "house rule", rules)?, value, "House rule", play)
}

fn change<G: Game>(
    game: &mut G,
    setting: &Setting<G>,
    value: &str,
    title: &str,
    play: &mut Play<'_>,
) -> Done {
    let name = setting.name;
    if let Some(rules) = setting.set_by {
        tell!(play, None, Bookkeeping(Override), Warn, "{title} {name}", title, name);
        return rules(game, value, play);
    }
    let Some(set) = &setting.set else {
        refuse!("{name} follows from play, and cannot be set.");
    };
    let before = (setting.get)(game, ()).unwrap_or(Reading::Nothing);
    set(game, (), value)?;
    let after = (setting.get)(game, ())?;
    tell!(
        play,
        None,
        Bookkeeping(Override),
        Warn,
        "{title} {name}: {before} → {after}",
        title,
        name,
        before,
        after
    );
    Ok(())
}

fn why<G: Game>(game: &mut G, Why { name: who, field: typed }: &Why, play: &mut Play<'_>) -> Done {
    let field = field::<G>(typed)?;
    let Some(why) = &field.why else {
        let derived = G::commands()
            .fields
            .iter()
            .filter(|field| field.why.is_some())
            .map(|field| field.name)
            .join(", ");
        refuse!("{} is not worked out from other values. These are: {derived}.", field.name);
    };
    let sum = why(game, who.id)?;
    play.answer(format!("{who}'s {} is {} = {sum}\n{}", field.name, sum.total(), sum.explained()));
    Ok(())
}
