//! Reading, explaining and overriding values.

use itertools::Itertools;

use crate::engine::command::{Group, quoted};
use crate::engine::text::{find, fold, matching};
use crate::engine::{
    Args, Done, Field, Game, Mark, Param, Pick, Play, Setting, Stop, Value, Verb, Who, refuse, tell,
};

pub fn verbs<G: Game>() -> Vec<Verb<G>> {
    let verb = |name, summary, rules| Verb::new(name, summary, rules).group(Group::Gm);
    let name = || Param::word("name", "Whose; leave it out for the campaign's").optional().someone();
    let field =
        |test: Test| Param::word("field", "Which value").picks(move |game, args| fields(game, args, test));
    let value = || Param::word("value", "What it becomes").picks(options::<G>).open();
    vec![
        verb("why", "Show how a number is worked out, and whose rule it is", why::<G>)
            .key('w')
            .param(Param::word("name", "Whose").someone())
            .param(field(|_, why| why)),
        verb("get", "Print a value", get).params([name(), field(|_, _| true).open()]),
        verb("set", "Override a value", set).params([name(), field(|set, _| set), value()]),
        verb("rule", "Switch a house rule", house_rule)
            .key('~')
            .seldom()
            .defines()
            .when(|_| match G::commands().house_rules.is_empty() {
                true => refuse!("This game has no house-rule switches."),
                false => Ok(()),
            })
            .param(Param::word("rule", "Which switch").picks(|game, _| {
                let now = |rule: &Setting<G>| (rule.get)(game, ()).unwrap_or_default();
                let pick = |rule: &Setting<G>| Pick::new(rule.name, format!("{} · {}", now(rule), rule.help));
                G::commands().house_rules.iter().map(pick).collect()
            }))
            .param(value()),
    ]
}

/// Chooses fields by whether they can be set, and whether they can be explained.
type Test = fn(bool, bool) -> bool;

fn fields<G: Game>(game: &G, args: &Args, test: Test) -> Vec<Pick> {
    let pick =
        |name, help, now: Done<String>| Pick::new(name, format!("{} · {help}", now.unwrap_or_default()));
    match args.who("name", game.roster()) {
        Ok(who) => {
            (G::commands().fields.iter().filter(|field| test(field.set.is_some(), field.why.is_some())))
                .map(|field| pick(field.name, field.help, (field.get)(game, who.id)))
                .collect()
        }
        Err(_) => (G::commands().settings.iter().filter(|setting| test(setting.set.is_some(), false)))
            .map(|setting| pick(setting.name, setting.help, (setting.get)(game, ())))
            .collect(),
    }
}

fn options<G: Game>(_: &G, args: &Args) -> Vec<Pick> {
    let options = match args.text("field").or(args.text("rule")) {
        Some(name) if args.has("name") => field::<G>(name).map(|field| &field.options).ok(),
        Some(name) => setting::<G>(name).map(|setting| &setting.options).ok(),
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

fn get<G: Game>(game: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let typed = args.word("field")?;
    let no_roll = || Stop::Nonsense(format!("No roll has given any {typed} yet."));
    let value = match fold(typed).as_str() {
        _ if args.has("name") => of_character(game, &args.who("name", game.roster())?, typed)?,
        "total" => play.common.total.ok_or_else(no_roll)?.to_string(),
        "outcome" => play.common.outcome.show(),
        "session" => play.common.session.show(),
        _ => (setting::<G>(typed)?.get)(game, ())?,
    };
    play.answer(value);
    Ok(())
}

/// A field by its full name, then an item, then a field by its beginning.
fn of_character<G: Game>(game: &G, who: &Who, typed: &str) -> Done<String> {
    let field = field::<G>(typed);
    let exact = field.as_ref().is_ok_and(|field| field.name == fold(typed));
    let character = game.roster().get(who.id)?;
    match G::commands().holds.filter(|_| !exact).and_then(|holds| holds(game, character, typed).ok()) {
        Some(count) => Ok(count.to_string()),
        None => (field?.get)(game, who.id),
    }
}

fn set<G: Game>(game: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let (typed, value) = (args.word("field")?, args.word("value")?);
    if !args.has("name") {
        let setting = setting::<G>(typed)?;
        // Only `rule` keeps a switch for a saved scenario.
        if G::commands().house_rules.iter().any(|rule| rule.name == setting.name) {
            return G::commands().run(game, &format!("rule {} {}", setting.name, quoted(value)), play);
        }
        return change(game, setting, value, "GM sets", play);
    }
    let (who, field) = (args.who("name", game.roster())?, field::<G>(typed)?);
    let Some(set) = &field.set else {
        refuse!("{} follows from other values, so set those instead.", field.name);
    };
    let before = (field.get)(game, who.id)?;
    set(game, who.id, value)?;
    let hidden = game.roster().get(who.id)?.hidden;
    play.secretly_if(hidden || who.npc, |play| tell!(play, &who, Warn, "GM sets {}", field.name));
    play.mark(Mark::Override);
    play.figures(&who, format_args!("{before} → {}", (field.get)(game, who.id)?));
    Ok(())
}

fn house_rule<G: Game>(game: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let rules = G::commands().house_rules.iter().map(|rule| (rule.name, rule));
    change(game, find(args.word("rule")?, "house rule", rules)?, args.word("value")?, "House rule", play)
}

fn change<G: Game>(
    game: &mut G,
    setting: &Setting<G>,
    value: &str,
    title: &str,
    play: &mut Play<'_>,
) -> Done {
    if let Some(verb) = setting.set_by {
        play.tell_override(format_args!("{title} {}", setting.name));
        return G::commands().run(game, &format!("{verb} {}", quoted(value)), play);
    }
    let Some(set) = &setting.set else {
        refuse!("{} follows from play, and cannot be set.", setting.name);
    };
    let before = (setting.get)(game, ()).unwrap_or_else(|_| "none".to_owned());
    set(game, (), value)?;
    play.tell_override(format_args!("{title} {}: {before} → {}", setting.name, (setting.get)(game, ())?));
    Ok(())
}

fn why<G: Game>(game: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let (who, field) = (args.who("name", game.roster())?, field::<G>(args.word("field")?)?);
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
