//! Descriptions, made from the activities themselves.

use itertools::{Itertools, chain};

use crate::engine::Name;
use crate::engine::text::{capital, counted, either};
use crate::games::ashfall::attributes::Scope;
use crate::games::ashfall::book::activities::{
    Activity, Bands, Favour, Need, Profile, ROLLED, Recipe, Stock, Terrain, Weather, Yield,
};
use crate::games::ashfall::book::effect::{Formula, Words, described};

use super::job::WORKDAY;

const INTENSITIES: [&str; 4] = ["mild", "moderate", "severe", "extreme"];

pub fn band_label(band: i32, has_a_dc: bool) -> &'static str {
    let (by_margin, by_total) = match band {
        15.. => ("by 15+", "25 or more"),
        10.. => ("by 10+", "20 to 24"),
        5.. => ("by 5+", "15 to 19"),
        0.. => ("success", "10 to 14"),
        -4.. => ("failure", "9 or less"),
        -9.. => ("fails by 5+", "5 or less"),
        _ => ("fails by 10+", "0 or less"),
    };
    if has_a_dc { by_margin } else { by_total }
}

pub fn time_in_words(days: i32, minutes: i32) -> String {
    match minutes {
        _ if days > 0 => counted(days, "day", "days"),
        _ if minutes % 60 == 0 => counted(minutes / 60, "hour", "hours"),
        _ => counted(minutes, "minute", "minutes"),
    }
}

pub fn cost_in_words(cost: &[(Name, i32)]) -> String {
    cost.iter().map(|(name, count)| format!("{count} {name}")).join(" + ")
}

fn skills(with: &[Scope]) -> String {
    either(
        with.iter()
            .map(|it| if *it == Scope::Checks { "any skill".to_owned() } else { capital(String::from(*it)) }),
    )
}

fn tiers(low: i32, high: i32) -> String {
    if low == high { format!("tier {low}") } else { format!("tiers {low} to {high}") }
}

fn bands_in_words(bands: &Bands, has_a_dc: bool) -> impl Iterator<Item = String> {
    let each = bands.iter().rev().filter(|(_, results)| !results.is_empty());
    each.map(move |(band, results)| format!("{}: {}", band_label(*band, has_a_dc), results_in_words(results)))
}

pub fn results_in_words(results: &[Yield]) -> String {
    results.iter().map(Yield::in_words).dedup_with_count().map(times).join(", ")
}

/// In brackets, if there are several.
fn bracketed(results: &[Yield]) -> String {
    let words = results_in_words(results);
    if results.len() > 1 { format!("({words})") } else { words }
}

fn times((count, words): (usize, String)) -> String {
    if count > 1 { format!("{count} times {words}") } else { words }
}

fn edge_in_words(need: &Need, favour: Favour) -> String {
    let favour = match favour {
        Favour::Advantage => "advantage".to_owned(),
        Favour::Disadvantage => "disadvantage".to_owned(),
        Favour::Bonus(more) => format!("{more:+}"),
        Favour::Dc(more) => format!("DC {more:+}"),
        Favour::Days(more) => format!("days {more:+}"),
        Favour::Minutes(more) => format!("minutes {more:+}"),
        Favour::Sure => "no check".to_owned(),
        Favour::Immune => "immune".to_owned(),
    };
    format!("{}: {favour}", need.in_words())
}

impl Yield {
    fn in_words(&self) -> String {
        match self {
            Self::Gain(name, count) if count.to_string() == "-99" => format!("every {name} is lost"),
            Self::Gain(name, count) => format!("{count} {name}"),
            Self::Gear(count, low, high) => format!("{count} gear of {}", tiers(*low, *high)),
            Self::Consumables(count, low, high) => format!("{count} consumables of {}", tiers(*low, *high)),
            Self::Chance(percent, inner) => format!("{percent}% chance: {}", bracketed(inner)),
            Self::Roll(table) => match ROLLED.get(table).map_or(&[][..], Vec::as_slice) {
                [only] => results_in_words(only),
                rows => format!("a d{} on {table}", rows.len()),
            },
            Self::Reroll => "roll again".to_owned(),
            Self::Check(with, dc, bands) => {
                format!("{} DC {dc} ({})", skills(with), bands_in_words(bands, true).join("; "))
            }
            Self::With(Need::Always, inner) => format!("for each: {}", results_in_words(inner)),
            Self::Unless(need, usual, other) => {
                format!("{} (with {}: {})", results_in_words(usual), need.in_words(), results_in_words(other))
            }
            Self::With(need, inner) => format!("with {}: {}", need.in_words(), bracketed(inner)),
            Self::Everyone(inner) => format!("for everyone: {}", results_in_words(inner)),
            Self::Edge(need, favour) => edge_in_words(need, *favour),
            Self::Alone(inner) => format!("for whoever tried: {}", results_in_words(inner)),
            Self::As(_, inner) => results_in_words(inner),
            Self::Times(count, inner) => format!("{count} times {}", results_in_words(inner)),
            Self::Heal(amount) => format!("heals {amount}"),
            Self::Cure(usual) => format!("ends the condition named, or else {}", either(usual)),
            Self::Shelter(shelter) => format!("{shelter} shelter"),
            Self::Twilight => "a Twilight Event".to_owned(),
            Self::Repair(percent) => format!("{percent}% of its price for repairs"),
            Self::RunBase(_) => "a week's upkeep is paid, and its income rolled".to_owned(),
            Self::BaseHp(change) => format!("{change} HP for the base"),
            Self::Promote => "the base's next income is doubled".to_owned(),
            Self::Insight(bonus) => format!("{bonus:+} to research one like item of no higher tier"),
            Self::Rated(text, figure) => {
                format!("{text} {}", figure.to_string().replace("amount", "the total"))
            }
            Self::ForEachFoe(inner) => format!("for each foe: {}", results_in_words(inner)),
            Self::Do(steps) => Words(&Formula::to_string).steps(steps),
            Self::Shot(bonus, steps) => {
                format!("{bonus:+} to hit for {}", Words(&Formula::to_string).steps(steps))
            }
            Self::Half(dice, kind) => format!("half of {dice} {kind} damage"),
            Self::Adventure(true, effects) => format!("once in the next adventure, {}", described(effects)),
            Self::Adventure(false, effects) => format!("for the next adventure, {}", described(effects)),
            Self::Radiation(intensity) => {
                let word = usize::try_from(intensity - 1).ok().and_then(|it| INTENSITIES.get(it));
                format!("a save against {} radiation", word.unwrap_or(&"the"))
            }
            Self::Stress(points) => format!("{points:+} Stress"),
            Self::Delay(hours) => format!("{hours} h lost"),
            Self::Weather(name) => name.to_string(),
            Self::Train => "training in the skill".to_owned(),
            Self::Prepare => "+amount on one check of the skill".to_owned(),
            Self::Install => "it is installed".to_owned(),
            Self::Build => "the base gains it".to_owned(),
            Self::Again(bonus) => format!("{bonus:+} on the next try"),
            Self::Quick => "half the time".to_owned(),
            Self::Refund(percent @ 0..) => format!("{percent}% of the cost back"),
            Self::Refund(percent) => format!("{}% more of the cost lost", -percent),
            Self::Recover(percent) => format!("{percent}% of its materials"),
            Self::Make(false) => "the item".to_owned(),
            Self::Make(true) => "a masterwork".to_owned(),
            Self::Learn => "the formula".to_owned(),
            Self::Count(count, text) => format!("{count} {text}"),
            Self::Remind(text) => format!("reminder: {text}"),
            Self::Record(text) | Self::Note(text) => text.clone(),
        }
    }
}

impl Need {
    pub fn in_words(&self) -> String {
        match self {
            Self::Has(names) | Self::Carries(names) => either(names),
            Self::Trained(skills) => format!("training in {}", either(skills.iter().map(capital))),
            Self::Caster => "a spell".to_owned(),
            Self::Tools => "a toolkit".to_owned(),
            Self::Laden => "a heavy load".to_owned(),
            Self::Income => "an upgrade that earns".to_owned(),
            Self::Pace(pace) => format!("a {pace} pace"),
            Self::On(word) => format!("on={word}"),
            Self::Not(need) => format!("no {}", need.in_words().trim_start_matches("a ")),
            Self::All(needs) => needs.iter().map(Self::in_words).join(" and "),
            Self::HeavyArmor => "heavy armour".to_owned(),
            Self::Stress(least, most) if least == most => format!("Stress {least}"),
            Self::Stress(least, most) => format!("Stress {least} to {most}"),
            Self::Irradiated(least, most) => format!("Irradiated {least} to {most}"),
            Self::Given(what) => what.to_string(),
            Self::Always => "anyone".to_owned(),
        }
    }
}

impl Activity {
    /// Its time, cost and check. With ways, their names.
    pub fn terms(&self) -> String {
        if !self.ways.is_empty() {
            let time = self.ways.iter().map(|it| (it.days, it.minutes)).all_equal_value().ok();
            let time = time.filter(|it| *it != (0, 0)).map(|(days, minutes)| time_in_words(days, minutes));
            return chain(time, [either(self.ways.iter().map(|it| &it.name))]).join("; ");
        }
        let time = (self.days + self.minutes > 0).then(|| time_in_words(self.days, self.minutes));
        let cost = self.cost.iter().map(|(name, count)| format!("{count} {name}"));
        let dc = self.dc.map(|dc| format!(" DC {dc}")).unwrap_or_default();
        let check = (!self.with.is_empty()).then(|| format!("{}{dc}", skills(&self.with)));
        chain!(time, cost, check).join(", ")
    }

    /// A line for each need, edge and band of one way.
    pub fn details(&self) -> Vec<String> {
        chain!(
            bands_in_words(&self.bands, self.dc.is_some() || self.with.is_empty()),
            (!self.does.is_empty()).then(|| results_in_words(&self.does)),
            self.scale.iter().map(|_| "more from levels 6, 11 and 16".to_owned()),
            self.needs.iter().map(|need| format!("needs {}", need.in_words())),
            self.limit.iter().map(|(_, hours)| format!("once in {hours} hours")),
            self.boost.iter().map(|(name, each, most)| format!("+{each} for each {name}, up to +{most}")),
            self.edges.iter().map(|(need, favour)| edge_in_words(need, *favour)),
        )
        .collect()
    }

    /// For a picker.
    pub fn in_brief(&self) -> String {
        let details = if self.ways.is_empty() { self.details() } else { Vec::new() };
        chain([self.terms()], details).filter(|it| !it.is_empty()).join("; ")
    }
}

impl Recipe {
    pub fn in_words(&self) -> String {
        let time = time_in_words(self.minutes / WORKDAY, self.minutes);
        let makes = self.makes.map(|count| format!(", makes {count}")).unwrap_or_default();
        let (skills, capital) = (self.skills.iter().map(capital).join(" and "), cost_in_words(&self.capital));
        format!("{skills} DC {}, {time}, {} cr or {capital}{makes}", self.dc, self.credits)
    }
}

impl Profile {
    pub fn in_words(&self) -> String {
        let stock = |what: &str, (low, high, kinds): &Stock| {
            let kinds = if kinds.is_empty() { what.to_owned() } else { either(kinds) };
            format!("{kinds} of {}", tiers(*low, *high))
        };
        let table = chain!(
            [format!("{}% of the credits", self.credits)],
            (!self.capital.is_empty()).then(|| format!("capital as {}", either(&self.capital))),
            self.gear.iter().map(|it| stock("gear", it)),
            self.consumables.iter().map(|it| stock("consumables", it)),
        );
        let own = results_in_words(&self.does).replace("amount", "CR");
        table.filter(|_| self.tags.is_empty()).chain([own]).join("; ")
    }
}

impl Terrain {
    pub fn in_words(&self) -> String {
        let parts = [
            Some(format!("{}% speed, DC {}", self.speed, self.dc)),
            self.confusing.then(|| "at disadvantage".to_owned()),
            self.hot.then(|| "double water".to_owned()),
            (!self.does.is_empty()).then(|| format!("each 4 hours {}", results_in_words(&self.does))),
            (!self.daily.is_empty()).then(|| format!("each day {}", results_in_words(&self.daily))),
            self.obstacle.as_ref().map(|it| format!("each 4 hours {}, or an hour is lost", it.in_brief())),
        ];
        parts.into_iter().flatten().join(", ")
    }
}

impl Weather {
    /// What it does to a journey.
    pub fn in_brief(&self) -> String {
        let parts = [
            (self.dc > 0).then(|| format!("DC +{} to navigate", self.dc)),
            self.confusing.then(|| "disadvantage to navigate".to_owned()),
            self.slows.then(|| "half the miles".to_owned()),
            self.hot.then(|| "double water".to_owned()),
            self.is_harmful().then(|| format!("each hour, {}", results_in_words(&self.does))),
            self.sight.map(|feet| format!("sight ends at {feet} ft")),
            (!self.effects.is_empty()).then(|| described(&self.effects)),
        ];
        parts.into_iter().flatten().join("; ")
    }

    pub fn in_words(&self) -> String {
        let begins =
            (!self.begins.is_empty()).then(|| format!("as it begins, {}", results_in_words(&self.begins)));
        let edges = self.edges.iter().map(|(need, favour)| edge_in_words(need, *favour));
        chain!([self.in_brief()], begins, edges).filter(|it| !it.is_empty()).join("; ")
    }
}
