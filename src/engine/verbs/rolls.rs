//! Free dice: any notation, in any game.

use crate::dice::{Expression, NotationError, Target, odds_report};
use crate::engine::command::param::{dice, option};
use crate::engine::command::references::before_removing;
use crate::engine::command::{Declared, Group, Named, Usage};
use crate::engine::{
    Common, DiceSource, Done, Game, Kept, Name, Param, Pick, Play, Sought, Stop, Verdict, Who, commands,
    only_if, phrase, refuse, tell,
};

commands! {
    pub fn verbs for [G: Game] in Dice;

    FreeRoll("roll", "Roll any dice", |_, it, play| roll(&it.dice, it.by.as_ref(), false, play)).key('r') {
        dice: Sought = notation(),
        by: Option<Who> = roller(),
    }

    SecretRoll("secret", "Roll for the GM's eyes only", |_, it, play| roll(&it.dice, it.by.as_ref(), true, play))
        .key('R')
        .seldom()
    {
        dice: Sought = notation(),
        by: Option<Who> = roller(),
    }

    Again("again", "Repeat the last free roll", again).key('.').seldom().needs(|_, common| {
        only_if(common.last_roll.is_some(), "There is no roll to repeat yet. Make one with `roll`.")
    }) {}

    DrawOdds("odds", "Draw the exact odds of any dice", odds) {
        dice: Sought = notation(),
    }

    NameRoll("name-roll", "Keep a roll under a name", name_roll) {
        name: Name = word("What to call it"),
        dice: Sought = dice("Notation such as 8d6"),
    }

    ForgetRoll("forget-roll", "Drop a named roll", forget_roll) {
        name: Sought = word("Which one").title_of(Kept::Roll).picks(|_, so_far| {
            so_far.common.named_rolls.iter().map(|(name, roll)| Pick::new(name, roll)).collect()
        }),
    }

    SetDiceSource("dice", "Say who rolls real dice", set_source).key('D').seldom() {
        name: Vec<Who> = words("Whose dice; Space picks several").a_hero(),
        roller: DiceSource = word("Real dice, or the program's"),
    }
}

impl FreeRoll {
    /// Its shape where there is no campaign.
    pub fn without_a_roller() -> Usage {
        let slots = Sought::params("dice", notation::<()>()).into_iter().map(|param| param.slot).collect();
        Usage { slots, ..Usage::new(Self::NAME, "", Group::Dice) }
    }
}

fn notation<G>() -> Param<G> {
    dice("Notation such as 2d6+1 vs 8, or a named roll")
}

fn roller<G: Game>() -> Param<G> {
    option("Whose roll it is").among(|_, _| true)
}

impl Common {
    /// A named roll, labelled with its name, or else notation.
    pub fn expression(&self, text: &str) -> Done<Expression> {
        let name = self.named_rolls.title(text.trim().trim_matches('"'));
        match name.and_then(|name| Some((name, self.named_rolls.get(name)?))) {
            Some((name, kept)) => {
                Ok(Expression { label: kept.label.clone().or(Some(name.to_string())), ..kept.clone() })
            }
            None => text.parse().map_err(|fault: NotationError| Stop::Nonsense(fault.to_string())),
        }
    }
}

fn roll(dice: &str, who: Option<&Who>, secret: bool, play: &mut Play<'_>) -> Done {
    throw(&play.common.expression(dice)?, who, secret, play)
}

fn again<G: Game>(game: &mut G, _: &Again, play: &mut Play<'_>) -> Done {
    let who = play.common.last_roll_by.and_then(|id| game.roster().who(id).ok());
    let (last, secret) = (play.common.last_roll.clone(), play.common.last_roll_secret);
    last.map_or(Ok(()), |expression| throw(&expression, who.as_ref(), secret, play))
}

fn throw(expression: &Expression, who: Option<&Who>, secret: bool, play: &mut Play<'_>) -> Done {
    play.common.last_roll = Some(expression.clone());
    play.common.last_roll_secret = secret || who.is_some_and(|who| who.hidden);
    play.common.last_roll_by = who.map(|who| who.id);
    play.secretly_if(secret, |play| play.free_roll(expression, who))
}

impl Play<'_> {
    /// Rolls a whole expression. The last word of each roll told is its total.
    pub fn free_roll(&mut self, expression: &Expression, who: Option<&Who>) -> Done {
        let Expression { repeats, dice, target, label } = expression;
        let title = label.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
        tell!(self, who, Bookkeeping, Faint, "{title}{meaning}", title, meaning = expression.in_words());
        if let Some(hint) = expression.hint() {
            tell!(self, who, Bookkeeping, Warn, "{hint}", hint);
        }
        self.make_ready(dice, *repeats);
        for _ in 0..*repeats {
            let total = self.roll(who, label.as_deref().unwrap_or("a free roll"), dice)?;
            let verdict = target.map(|target| Verdict::of(target.is_met_by(total.exact_total())));
            let test = target.zip(verdict).map(|(target, verdict)| match target {
                Target::AtLeast(target) => phrase!(" vs {target}, {verdict}", target, verdict),
                Target::AtMost(target) => phrase!(" under {target}, {verdict}", target, verdict),
            });
            self.latest(total.exact_total(), verdict);
            tell!(
                self,
                who,
                Roll,
                verdict.map_or(Strong, Verdict::tone),
                "{dice}{test}: {total}",
                dice,
                test,
                total
            );
        }
        Ok(())
    }
}

fn odds<G>(_: &mut G, DrawOdds { dice }: &DrawOdds, play: &mut Play<'_>) -> Done {
    let expression = play.common.expression(dice)?;
    play.answer(odds_report(&expression, 72, 40).map_err(|fault| Stop::Nonsense(fault.to_string()))?);
    Ok(())
}

/// The first release did not read the later notation, so its scripts may use that as a name: `d6x10`.
fn is_reserved(name: &str) -> bool {
    const LATER: [&str; 10] = ["x", "×", "÷", "–", "—", ",", "{", "floor", "ceil", "under"];
    let name = name.to_lowercase();
    let sum = name.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ').trim_start_matches('x');
    name.parse::<Expression>().is_ok() && !LATER.iter().any(|mark| sum.contains(mark))
}

fn name_roll<G>(_: &mut G, NameRoll { name, dice }: &NameRoll, play: &mut Play<'_>) -> Done {
    if is_reserved(name.as_str()) {
        refuse!("\"{name}\" is dice notation already. Choose another name.");
    }
    let expression = play.common.expression(dice)?;
    tell!(play, None, Bookkeeping, Plain, "{name} now rolls {expression}", name, expression);
    play.common.named_rolls.replace(name.clone(), expression);
    Ok(())
}

fn forget_roll<G: Game>(game: &mut G, ForgetRoll { name }: &ForgetRoll, play: &mut Play<'_>) -> Done {
    let name = play.common.named_rolls.find(name, "named roll")?;
    before_removing(Kept::Roll, &name, game, play.common);
    play.common.named_rolls.remove(&name);
    tell!(play, None, Bookkeeping, Plain, "The roll {name} is forgotten", name);
    Ok(())
}

fn set_source<G>(
    _: &mut G,
    SetDiceSource { name: all, roller }: &SetDiceSource,
    play: &mut Play<'_>,
) -> Done {
    for who in all {
        play.common.dice_sources.insert(who.id, *roller);
        match roller {
            DiceSource::Real => tell!(play, who, Bookkeeping, Plain, "rolls real dice"),
            DiceSource::Program => tell!(play, who, Bookkeeping, Plain, "lets the program roll"),
        }
    }
    Ok(())
}
