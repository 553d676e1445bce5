//! What the GM would otherwise look up: the scene in play, and the rule for what comes next.

use std::cmp::Reverse;

use ratatui::layout::{Margin, Rect};

use crate::campaign::Campaign;
use crate::engine::{Choice, Ordered, Rich, Tone, View, solo};
use crate::tui::paint::{Canvas, paragraph};
use crate::tui::search::begins_words;

/// Longer lines are hard to read.
const WIDEST: u16 = 100;

pub fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    campaign: &dyn Campaign,
    view: &View,
    next: Option<&Choice>,
) {
    let common = campaign.common();
    let scene = common.scene_at_hand();
    let (title, key) = match scene {
        Some(scene) => (scene.title.as_str(), Rich::new().accent("/").faint(" scenes")),
        None => ("Rules", Rich::new().accent("?").faint(" all")),
    };
    let inside = canvas.pane(area, title, &key).inner(Margin::new(1, 0));
    let (width, rows) = (usize::from(inside.width.min(WIDEST)), usize::from(inside.height));
    let pitch = scene.is_none().then_some((&common.prepared.pitch, Tone::Story));
    let own =
        scene.iter().flat_map(|scene| [(&scene.notes, Tone::Plain), (&scene.read, Tone::Story)]).chain(pitch);
    let own = own.map(|(text, tone)| paragraph(text.as_str(), tone, width));
    // Beside other panes the rules stand back.
    let tone = if inside.width > WIDEST { Tone::Plain } else { Tone::Faint };
    let rules = rules_from(campaign, view, next.map_or("", |choice| choice.brief));
    let rules = rules.into_iter().map(|(heading, text)| {
        let text = text.lines().filter(|line| !line.is_empty()).flat_map(|line| paragraph(line, tone, width));
        [Rich::new().strong(heading)].into_iter().chain(text).collect()
    });
    let parts = own.chain(rules).filter(|part: &Vec<Rich>| !part.is_empty());
    let mut lines: Vec<Rich> =
        parts.flat_map(|part| part.into_iter().chain([Rich::new()])).take(rows + 1).collect();
    if let [.., last, _] = &mut lines[..].get_mut(..=rows).unwrap_or_default() {
        *last = Rich::new().faint("…");
    }
    canvas.lines(inside, &lines);
}

/// How a section bears on a fight, by the words of its heading.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Fighting,
    Harm,
    AnyTime,
    BetweenFights,
}

impl Topic {
    fn of(heading: &str) -> Self {
        const BETWEEN_FIGHTS: [&str; 14] = [
            "downtime",
            "exploration",
            "encounters",
            "characters",
            "sleep",
            "rest",
            "camp",
            "scrapping",
            "rank",
            "folklore",
            "world",
            "squad",
            "precepts",
            "subraces",
        ];
        let has = |words: &[&str]| words.iter().any(|word| begins_words(word, heading));
        match () {
            () if has(&["combat", "fight", "turn", "attack"]) => Self::Fighting,
            () if has(&["harm", "wounds", "dying", "death"]) => Self::Harm,
            () if has(&BETWEEN_FIGHTS) => Self::BetweenFights,
            () => Self::AnyTime,
        }
    }
}

/// The sections of the summary that fit what is going on, after the one that has most to say of a word.
fn rules_from(campaign: &dyn Campaign, view: &View, word: &str) -> Vec<(&'static str, &'static str)> {
    const HEADING_COUNTS: usize = 10;
    let is_fighting = campaign.is_fighting() || view.active.is_some();
    let fits = |(heading, _): &(&str, &str)| match Topic::of(heading) {
        _ if begins_words("map", heading) => view.map.is_some(),
        _ if begins_words("solo", heading) => solo::under_way(campaign.common()).is_some(),
        topic => !is_fighting || topic != Topic::BetweenFights,
    };
    let all = campaign.header().game.about().rules.split("# ").filter_map(|section| section.split_once('\n'));
    let mut sections: Vec<_> = match is_fighting {
        true => all.filter(fits).ordered_by(|(heading, _)| Topic::of(heading)).collect(),
        false => all.filter(fits).ordered_by(|(heading, _)| Topic::of(heading) < Topic::AnyTime).collect(),
    };
    let mentions = |text: &str| text.to_lowercase().matches(word).count();
    // "Combat" is about attacks, though other sections may name them as often.
    let is_about_it = |heading| Topic::of(word) == Topic::Fighting && Topic::of(heading) == Topic::Fighting;
    let most = |at: &usize| {
        let (heading, text) = sections[*at];
        Reverse((is_about_it(heading), mentions(heading) * HEADING_COUNTS + mentions(text)))
    };
    if let Some(first) = (0..sections.len()).filter(|_| !word.is_empty()).min_by_key(most) {
        sections[..=first].rotate_right(1);
    }
    sections
}
