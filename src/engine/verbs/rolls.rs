//! Free dice: any notation, in any game.

use crate::dice::{Expression, NotationError, odds_report};
use crate::engine::command::Group;
use crate::engine::text::find;
use crate::engine::{
    Args, Common, DiceSource, Done, Game, Name, Param, Pick, Play, Stop, Tone, Verb, Verdict, Who, only_if,
    refuse, tell,
};

pub fn verbs<G: Game>() -> Vec<Verb<G>> {
    let verb = |name, summary, rules| Verb::new(name, summary, rules).group(Group::Dice);
    let dice = || Param::dice("dice", "Notation such as 2d6+1 vs 8, or a named roll");
    let by = || Param::option("by", "Whose roll it is").among(|_, _| true);
    vec![
        verb("roll", "Roll any dice", |game: &mut G, args, play| roll(game, args, play, false))
            .key('r')
            .params([dice(), by()]),
        verb("secret", "Roll for the GM's eyes only", |game, args, play| roll(game, args, play, true))
            .key('R')
            .seldom()
            .params([dice(), by()]),
        verb("again", "Repeat the last free roll", |game, _, play| {
            let who = play.common.last_roll_by.and_then(|id| game.roster().who(id).ok());
            let (last, secret) = (play.common.last_roll.clone(), play.common.last_roll_secret);
            last.map_or(Ok(()), |expression| throw(&expression, who.as_ref(), secret, play))
        })
        .key('.')
        .seldom()
        .needs(|_, common| {
            only_if(common.last_roll.is_some(), "There is no roll to repeat yet. Make one with `roll`.")
        }),
        verb("odds", "Draw the exact odds of any dice", |_, args, play| {
            let expression = play.common.expression(args.word("dice")?)?;
            play.answer(odds_report(&expression, 72, 40).map_err(|fault| Stop::Nonsense(fault.to_string()))?);
            Ok(())
        })
        .param(dice()),
        verb("name-roll", "Keep a roll under a name", name_roll)
            .param(Param::word("name", "What to call it"))
            .param(Param::dice("dice", "Notation such as 8d6")),
        verb("forget-roll", "Drop a named roll", |_, args, play| {
            let names = play.common.named_rolls.keys().map(|name| (name, name.clone()));
            let name = find(args.word("name")?, "named roll", names)?;
            play.common.named_rolls.remove(&name);
            tell!(play, None, Plain, "The roll {name} is forgotten");
            Ok(())
        })
        .param(Param::word("name", "Which one").common_picks(|_, common, _| {
            common.named_rolls.iter().map(|(name, roll)| Pick::new(name, roll)).collect()
        })),
        verb("dice", "Say who rolls real dice", habit)
            .key('D')
            .seldom()
            .param(Param::words("name", "Whose dice; Space picks several").someone())
            .param(Param::word("roller", "Real dice, or the program's").of::<DiceSource>()),
    ]
}

impl Common {
    /// A named roll, labelled with its name, or else notation.
    pub fn expression(&self, text: &str) -> Done<Expression> {
        match self.named_rolls.iter().find(|(name, _)| name.is(text.trim().trim_matches('"'))) {
            Some((name, kept)) => {
                Ok(Expression { label: kept.label.clone().or(Some(name.to_string())), ..kept.clone() })
            }
            None => text.parse().map_err(|fault: NotationError| Stop::Nonsense(fault.to_string())),
        }
    }
}

fn roll<G: Game>(game: &G, args: &Args, play: &mut Play<'_>, secret: bool) -> Done {
    let who = args.has("by").then(|| args.who("by", game.roster())).transpose()?;
    let expression = play.common.expression(args.word("dice")?)?;
    throw(&expression, who.as_ref(), secret, play)
}

fn throw(expression: &Expression, who: Option<&Who>, secret: bool, play: &mut Play<'_>) -> Done {
    play.common.last_roll = Some(expression.clone());
    play.common.last_roll_secret = secret || who.is_some_and(|who| who.hidden);
    play.common.last_roll_by = who.map(|who| who.id);
    play.secretly_if(secret, |play| play.free_roll(expression, who))
}

impl Play<'_> {
    /// Rolls a whole expression. The last word of each line told is that roll's total.
    pub fn free_roll(&mut self, expression: &Expression, who: Option<&Who>) -> Done {
        let Expression { repeats, dice, target, label } = expression;
        let title = label.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
        tell!(self, who, Faint, "{title}{}", expression.in_words());
        if let Some(hint) = expression.hint() {
            tell!(self, who, Warn, "{hint}");
        }
        for _ in 0..*repeats {
            let thrown = self.roll(who, label.as_deref().unwrap_or("a free roll"), dice)?;
            let verdict = target.map(|target| Verdict::of(thrown.exact_total() >= target));
            let test = target.zip(verdict).map(|(target, verdict)| format!(" vs {target}, {verdict}"));
            self.latest(thrown.exact_total(), verdict);
            let tone = verdict.map_or(Tone::Strong, Verdict::tone);
            self.tell(who, tone, format_args!("{dice}{}: {thrown}", test.unwrap_or_default()));
        }
        Ok(())
    }
}

fn name_roll<G: Game>(_: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let name: Name = args.need("name")?;
    if name.as_str().parse::<Expression>().is_ok() {
        refuse!("\"{name}\" is dice notation already. Choose another name.");
    }
    let expression = play.common.expression(args.word("dice")?)?;
    tell!(play, None, Plain, "{name} now rolls {expression}");
    play.common.named_rolls.retain(|kept, _| !kept.is(name.as_str()));
    play.common.named_rolls.insert(name, expression);
    Ok(())
}

fn habit<G: Game>(game: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let habit = args.need("roller")?;
    for who in args.everyone("name", game.roster())? {
        play.common.habits.insert(who.id, habit);
        match habit {
            DiceSource::Real => tell!(play, &who, Plain, "rolls real dice"),
            DiceSource::Program => tell!(play, &who, Plain, "lets the program roll"),
        }
    }
    Ok(())
}
