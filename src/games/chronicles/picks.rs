//! What the forms offer, each with its cost or its figures.

use itertools::Itertools;
use strum::VariantArray;

use super::Chronicles;
use super::camp::{BEST, Night};
use super::commands::{Camp, Cast, Do, Move, Repair, Summon};
use super::crafts::RECIPES;
use super::generic_actions::GenericAction;
use super::items::{BANDAGE, Item};
use super::movement::{Gait, Metres};
use super::plans::{Act, Plan};
use super::potential::School;
use super::secrets::PARTY;
use super::sheet::Adventurer;
use super::skills::{self, Standing};
use super::spells::Spell;
use super::stamina::Fatigue;
use super::tables::{Changes, TABLES};
use super::teams::Team;
use crate::engine::fight::{Fighting, Status, due_to_act};
use crate::engine::map::{self, Mapped};
use crate::engine::text::{capital, counted};
use crate::engine::{Carrying, Character, Name, Ordered, Pick, Rich, SoFar, Tone, Who};

type One = Character<Adventurer>;

/// A list for this character, or else for whoever is to act.
fn listing(game: &Chronicles, who: Option<Who>, list: impl FnOnce(&One) -> Vec<Pick>) -> Vec<Pick> {
    let named = who.and_then(|who| game.roster.get(who.id).ok());
    named.or(due_to_act(game)).or(game.roster.party().next()).map(list).unwrap_or_default()
}

/// What costs more than is in hand stands out.
fn priced(game: &Chronicles, one: &One, value: impl std::fmt::Display, cost: i32, note: String) -> Pick {
    let dear = game.is_timed(one.id) && cost > one.sheet.turn.ap.get();
    Pick::toned(value, if dear { Tone::Warn } else { Tone::Faint }, note)
}

fn act(game: &Chronicles, one: &One, act: Act) -> Pick {
    let plan = Plan::of(act);
    let cost = game.price(&one.who(), &plan).unwrap_or(0);
    let note = match &plan.act {
        Act::Strike { strike, .. } => strike.describe(cost, one.sheet.bonus(strike)),
        Act::Spell(name) => one.sheet.spells().get(name).map(Spell::describe).unwrap_or_default(),
        Act::Generic(action) => format!("{cost} AP, {}", action.about()),
    };
    priced(game, one, plan.act.name(), cost, note)
}

/// What is in hand first. With empty hands, a weapon that there are AP to draw and use comes before a punch.
pub fn strikes(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    listing(game, form.actor(), |one| {
        let sheet = &one.sheet;
        let is_worth_drawing = |act: &Act| match act {
            Act::Strike { weapon: Some(name), strike }
                if sheet.in_hand().is_none() && sheet.can_use(name) =>
            {
                !game.is_timed(one.id) || sheet.strike_price(Some(name), strike) <= sheet.turn.ap.get()
            }
            _ => false,
        };
        let all = sheet.strikes().into_iter().ordered_by(|act| !is_worth_drawing(act));
        all.map(|strike| act(game, one, strike)).collect()
    })
}

pub fn preparable(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    listing(game, form.actor(), |one| one.sheet.preparable().map(|any| act(game, one, any)).collect())
}

pub fn generic_actions(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    listing(game, form.actor(), |one| {
        let all = GenericAction::VARIANTS
            .iter()
            .filter(|action| **action != GenericAction::Reload || !one.sheet.unloaded.is_empty());
        all.map(|action| act(game, one, Act::Generic(*action))).collect()
    })
}

/// Whether the action in the form is one that its doer might aim at themselves.
fn is_harmless(game: &Chronicles, one: &One, form: &SoFar<'_>) -> bool {
    let gentle = |name: &str| game.find_spell(&one.who(), name).is_ok_and(|(_, spell)| !spell.is_hostile());
    match (form.of::<Cast>().spell.as_deref(), one.sheet.turn.prepared.as_ref().map(|plan| &plan.act)) {
        (Some(name), _) => gentle(name),
        (None, Some(Act::Spell(name))) => gentle(name.as_str()),
        (None, Some(Act::Generic(_))) => true,
        (None, _) => form.of::<Do>().action.is_some(),
    }
}

/// Everyone about, enemies first. A search and a pick-up reach the dead too.
pub fn targets(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    let looting = matches!(form.of::<Do>().action, Some(GenericAction::Search | GenericAction::PickUp));
    let here = |one: &&One| game.fight().map_or(!one.benched, |fight| fight.includes(one.id));
    listing(game, form.actor(), |actor| {
        let all = game.roster.iter().filter(here).filter(|one| looting || !one.sheet.dead);
        let all = all.filter(|one| one.id != actor.id || is_harmless(game, actor, form));
        let distance = |one: &One| {
            let places = map::footprint(game, actor.id).zip(map::footprint(game, one.id));
            places.map(|(here, there)| game.metric().distance(here, there))
        };
        let order = |one: &&One| {
            (
                Team::of(one) == Team::of(actor),
                one.sheet.status() != Status::Up,
                game.is_unknown(one.id),
                one.id == actor.id,
                distance(one),
            )
        };
        let pick = |one: &One| {
            let hid = if game.is_unknown(one.id) { " hid" } else { "" };
            let far =
                distance(one).map(|far| format!(", {}", Chronicles::SCALE.written(far))).unwrap_or_default();
            Pick::toned(&one.name, game.hp(one).tone(), format!("{:>2} HP{hid}{far}", one.sheet.hp))
        };
        all.ordered_by(order).map(pick).collect()
    })
}

pub fn wounded(game: &Chronicles, _: &SoFar<'_>) -> Vec<Pick> {
    let wounded = game.roster.iter().filter(|one| !one.sheet.dead && !one.sheet.wounds.is_empty());
    let pick = |one: &One| Pick::new(&one.name, counted(one.sheet.wounds.len(), "wound", "wounds"));
    wounded.ordered_by(|one| one.npc).map(pick).collect()
}

/// Whoever is to act, or outside a fight whoever has the bandages.
pub fn medic(game: &Chronicles) -> Option<String> {
    let able = |one: &&One| one.sheet.status() == Status::Up && one.sheet.holds(BANDAGE);
    due_to_act(game).or(game.roster.party().find(able)).map(|one| one.name.to_string())
}

pub fn distances(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    listing(game, form.actor(), |one| {
        let (sheet, step) = (&one.sheet, one.sheet.stride(Gait::Walk).halves);
        let pick = |metres| {
            let (run, walk) = (sheet.move_price(metres, Gait::Run), sheet.move_price(metres, Gait::Walk));
            match sheet.turn.fatigue {
                Fatigue::Exhausted => {
                    priced(game, one, metres, walk, format!("m: {walk} AP to walk or sneak"))
                }
                _ => priced(game, one, metres, run, format!("m: {run} AP to run, {walk} to walk or sneak")),
            }
        };
        (1..=10).map(|steps| pick(Metres { halves: step * steps })).collect()
    })
}

pub fn gaits(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    listing(game, form.actor(), |one| {
        let pick = |gait: &Gait| {
            let stride = one.sheet.stride(*gait);
            let cost = one.sheet.move_price(form.of::<Move>().metres.unwrap_or(stride), *gait);
            priced(game, one, gait, cost, format!("{cost} AP, at {stride} m each"))
        };
        Gait::VARIANTS.iter().map(pick).collect()
    })
}

fn held(one: &One, test: impl Fn(&Name, &Item) -> bool) -> Vec<Pick> {
    let held = one.sheet.pack().iter().filter(|(name, item, _)| test(name, item));
    held.map(Chronicles::held_pick).collect()
}

pub fn carried(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    listing(game, form.actor().or(form.named()), |one| {
        held(one, |name, item| GenericAction::Backpack.takes(name, &item.kind))
    })
}

pub fn equipped(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    listing(game, form.named(), |one| held(one, |name, _| one.sheet.equipped().contains(name)))
}

/// What they hold, then the rest of the catalogue.
pub fn equipment(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    let spare =
        |one: &One| held(one, |name, item| item.kind.is_equipment() && !one.sheet.equipped().contains(name));
    let all =
        listing(game, form.named(), spare).into_iter().chain(game.offered(|item| item.kind.is_equipment()));
    all.unique_by(|pick| pick.value.clone()).collect()
}

pub fn generic_items(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    let so_far = form.of::<Do>();
    match (so_far.action, so_far.target.and_then(|target| game.roster.get(target.who()?.id).ok())) {
        (Some(GenericAction::PickUp), Some(from)) => held(from, |_, item| !item.is_natural()),
        (Some(GenericAction::PickUp), None) => game.offered(|item| !item.is_natural()),
        (Some(action), _) => {
            listing(game, form.actor(), |one| held(one, |name, item| action.takes(name, &item.kind)))
        }
        (None, _) => Vec::new(),
    }
}

pub fn usable(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    listing(game, form.actor(), |one| {
        let spare = one.sheet.pack().iter().filter(|(name, ..)| one.sheet.in_hand() != Some(name));
        let pick = |(name, item, count): (&Name, &Item, i32)| {
            let action = item.kind.use_as(name)?;
            let cost = one.sheet.generic_price(action, Some(name));
            let what = match action {
                GenericAction::Potion => item.describe(),
                GenericAction::Throw => "throw it".to_owned(),
                GenericAction::Kindle => "light it".to_owned(),
                _ => "switch to it".to_owned(),
            };
            Some(priced(game, one, name, cost, format!("×{count} {cost} AP, {what}")))
        };
        spare.filter_map(pick).collect()
    })
}

/// Those that the place's Potential allows come first, then those that a spice would.
pub fn spells(game: &Chronicles, form: &SoFar<'_>, summons: bool) -> Vec<Pick> {
    listing(game, form.actor(), |one| {
        let known = one.sheet.spells().iter().filter(|(_, spell)| spell.is_summons() == summons);
        let ranked = known.map(|(name, spell)| {
            let plain = act(game, one, Act::Spell(name.clone()));
            let (rank, lack) = match game.spice_needed(&one.sheet, spell) {
                _ if game.has_potential_for(spell) => (0, Rich::new()),
                Some(_) => (1, Rich::new().warn("needs spice: ")),
                None => (2, Rich::new().bad("too weak here: ")),
            };
            ((rank, -spell.level.get()), Pick { note: lack.then(plain.note), ..plain })
        });
        ranked.ordered_by(|(rank, _)| *rank).map(|(_, pick)| pick).collect()
    })
}

/// The spices that would do come first.
pub fn spices(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    listing(game, form.actor(), |one| {
        let turn = &one.sheet.turn;
        let waiting = turn.prepared.as_ref().or(turn.task.as_ref().map(|task| &task.deed));
        let typed = form.of::<Cast>().spell.or(form.of::<Summon>().spell);
        let name = typed.map(|typed| typed.to_string()).or(waiting.map(|plan| plan.act.name()));
        let Some((_, spell)) = name.and_then(|name| game.find_spell(&one.who(), &name).ok()) else {
            return Vec::new();
        };
        let now = game.pool(spell.school).now;
        let spices = one.sheet.spices(spell.school).map(|(name, lift, count)| (name, lift.of(now), count));
        let pick = |(name, level, count)| {
            let (tone, verdict) = match level {
                _ if now >= spell.minimum => (Tone::Faint, "not needed"),
                level if level >= spell.minimum => (Tone::Good, "enough"),
                _ => (Tone::Bad, "too little"),
            };
            Pick::toned(name, tone, format!("×{count} {} {now} → {level}, {verdict}", capital(spell.school)))
        };
        spices.ordered_by(|(_, level, _)| *level < spell.minimum).map(pick).collect()
    })
}

fn with_level((name, spell): (&Name, &Spell)) -> Pick {
    Pick::new(name, format!("level {}, {}", spell.level, spell.describe()))
}

pub fn known_spells(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    listing(game, form.named(), |one| one.sheet.spells().iter().map(with_level).collect())
}

pub fn unknown_spells(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    listing(game, form.named(), |one| {
        game.grimoire().filter(|(name, _)| !one.sheet.spells().contains_key(name)).map(with_level).collect()
    })
}

pub fn schools(game: &Chronicles, _: &SoFar<'_>) -> Vec<Pick> {
    School::VARIANTS
        .iter()
        .map(|school| Pick::new(school, format!("{} here", game.pool(*school).natural)))
        .collect()
}

pub fn classes(_: &Chronicles, _: &SoFar<'_>) -> Vec<Pick> {
    let changes =
        |changes: &Changes| changes.iter().map(|(stat, by)| format!("{}{by:+}", stat.brief())).join(" ");
    TABLES.classes.iter().map(|(class, own)| Pick::new(class, changes(own))).collect()
}

pub fn skills(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    listing(game, form.named(), |One { sheet, .. }| {
        let open = skills::nodes().filter(|node| sheet.standing(*node) == Standing::Open);
        let open = open
            .ordered_by(|node| (!sheet.can_afford(*node), node.is_drawback(), !node.is_of(sheet.class())));
        let tone = |node: skills::Node| match sheet.can_afford(node) {
            _ if node.is_drawback() => Tone::Red,
            true => Tone::Plain,
            false => Tone::Faint,
        };
        open.map(|node| Pick::toned(&node.skill.name, tone(node), node.describe(sheet))).collect()
    })
}

pub fn recipes(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    listing(game, form.named(), |One { sheet, .. }| {
        let all = RECIPES.iter().map(|recipe| {
            let skilled = recipe.needs.is_none_or(|(stat, level)| sheet.stat(stat) >= level);
            (skilled && recipe.from.iter().all(|(name, count)| sheet.pack().count(name) >= *count), recipe)
        });
        let tone = |able| if able { Tone::Good } else { Tone::Faint };
        all.ordered_by(|(able, _)| !able)
            .map(|(able, recipe)| Pick::toned(&recipe.makes, tone(able), recipe.describe()))
            .collect()
    })
}

pub fn helpings(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    let lodging = form.of::<Camp>().lodging;
    let inn = lodging.inn == Some(true);
    let own = if inn { BEST } else { game.comfort(Team::Party) };
    let comfort = lodging.comfort.map_or(own, |comfort| comfort.get());
    let pick = |each| {
        let lasts = (each > 0 && !inn).then(|| counted(game.days_of_supplies(each), "day", "days"));
        let lasts = lasts.map(|days| format!(", for {days}")).unwrap_or_default();
        Pick::new(each, format!("{} (comfort {comfort}){lasts}", Night::after(each, comfort).describe()))
    };
    (1..=BEST).chain([0]).map(pick).collect()
}

pub fn players(game: &Chronicles, _: &SoFar<'_>) -> Vec<Pick> {
    let known = |player| Pick::new(player, counted(game.secrets_of(player).count(), "secret", "secrets"));
    game.players().map(known).chain([Pick::new(PARTY, "everyone")]).collect()
}

pub fn relations(game: &Chronicles, _: &SoFar<'_>) -> Vec<Pick> {
    game.relations.iter().map(|(name, relation)| Pick::new(name, relation.describe())).collect()
}

pub fn held_equipment(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    listing(game, form.named(), |one| held(one, |_, item| item.kind.is_equipment() && !item.is_natural()))
}

pub fn ruined(game: &Chronicles, form: &SoFar<'_>) -> Vec<Pick> {
    listing(game, form.of::<Repair>().name, |one| {
        one.sheet.ruined.iter().map(|name| Pick::new(name, "")).collect()
    })
}
