//! What the screen asks before or after a command, where the plain line might surprise the GM.

use itertools::Itertools;
use jiff::Timestamp;

use super::PlayScreen;
use crate::engine::command::Given;
use crate::engine::fight::{EndFight, Side, Status};
use crate::engine::notebook::render;
use crate::engine::prepared::Minutes;
use crate::engine::text::{counted, some_of};
use crate::engine::verbs::journal::ShowPage;
use crate::engine::verbs::people::Remove;
use crate::engine::verbs::timing::StartSlot;
use crate::engine::{Draft, Rich, Stage, Value, Who};
use crate::tui::input::Key;
use crate::tui::overlays::{Answer, Question, Submission, in_words};
use crate::tui::paint::fit;

fn on_enter(does: &'static str, then: Vec<Submission>) -> Answer {
    Answer { key: Key::Enter, words: ("⏎", does), then }
}

impl PlayScreen {
    /// What the players have read cannot be undone.
    pub(super) fn about_a_secret_page(&self, asked: &Draft, show: Submission) -> Option<Question> {
        const EXCERPT: usize = 220;
        let campaign = self.save.campaign();
        let pages = &campaign.common().journal.pages;
        let title = pages.find(asked.all(0).next()?.as_str(), "page").ok()?;
        let page = pages.get(&title).filter(|page| page.secret)?;
        let read = render::page(&campaign.contents().for_players(page.text.as_str()), None, EXCERPT);
        let lines = (0..read.lines.len()).map(|line| read.rich(line, None));
        let words = lines.filter(|line| !line.is_empty()).take(EXCERPT).join(" ");
        let begins = fit(&Rich::new().plain(words), EXCERPT);
        Some(Question {
            title: "Show a secret page?",
            text: format!("\"{title}\" will no longer be secret. The players will read:\n\n{begins}"),
            answers: vec![on_enter("show it", vec![show])],
        })
    }

    /// A scene leaves a fight running and the last scene's foes about, unless its own commands end the fight.
    pub(super) fn about_the_last_scene(&self, asked: &Draft, start: Submission) -> Option<Question> {
        const MOST_NAMED: usize = 6;
        let (campaign, end) = (self.save.campaign(), Draft::of(&EndFight {}));
        let common = campaign.common();
        let scene = match asked.all(0).next() {
            Some(typed) => common.prepared.find_scene(typed.as_str()).ok()?.1,
            None => common.prepared.scene_after(common.scene_now.as_ref())?,
        };
        // A game with no fights may have another use for the word `end`.
        let is_fighting = campaign.is_fighting() && campaign.usage(&end).is_some();
        let ends_it = |line: &str| campaign.parse(line).is_ok_and(|it| it.is::<EndFight>());
        if is_fighting && scene.lines.values().any(|line| ends_it(line.as_str())) {
            return None;
        }
        let (foes, end) = (self.foes_left_over(), Submission::new(end));
        let names = some_of(MOST_NAMED, foes.iter().map(ToString::to_string).collect());
        let leave = (!foes.is_empty()).then(|| Submission::new(Draft::of(&Remove { name: foes })));
        let keep = |does, then| Answer { key: Key::Char('k'), words: ("k", does), then };
        let asks = format!("Start \"{}\" now?", scene.title);
        if !is_fighting {
            return Some(Question {
                title: "Foes are still about",
                text: format!("{asks}\nThis leaves behind {names}."),
                answers: vec![
                    on_enter("leave them behind", vec![leave?, start.clone()]),
                    keep("keep them", vec![start]),
                ],
            });
        }
        let (left, mut answers) = match leave {
            Some(leave) => (
                format!("\nEnding it leaves behind {names}."),
                vec![
                    on_enter("end it", vec![end.clone(), leave, start.clone()]),
                    keep("end it, keep them", vec![end, start.clone()]),
                ],
            ),
            None => (String::new(), vec![on_enter("end the fight first", vec![end, start.clone()])]),
        };
        answers.push(Answer { key: Key::Char('c'), words: ("c", "carry it on"), then: vec![start] });
        let text = format!("{asks}{left}\nFor loot and rewards, go back and end the fight by itself.");
        Some(Question { title: "A fight is on", text, answers })
    }

    /// The dead stay, for their loot.
    fn foes_left_over(&self) -> Vec<Who> {
        let (campaign, Stage::Turns(turns)) = (self.save.campaign(), &self.view.stage) else {
            return Vec::new();
        };
        let rows = turns.rows.iter().filter(|_| campaign.common().scene_now.is_some());
        let foes = rows.filter(|row| row.glance.side != Side::Party && row.glance.status != Status::Dead);
        foes.filter(|row| campaign.belongs_to_a_scene(row.id))
            .filter_map(|row| campaign.who(row.id))
            .collect()
    }

    /// `slot-clock 100` starts a running clock again from nothing.
    pub(super) fn about_the_slot(&self, asked: &Draft, afresh: Submission) -> Option<Question> {
        let slot = self.save.campaign().common().slot.as_ref()?;
        let minutes = Minutes::read(asked.all(0).next()?.as_str()).ok().filter(|it| *it > Minutes::MIN)?;
        let is_kept = asked.all(1).any(|flag| flag.as_str() == true.show());
        let keep = Submission::new(Draft::of(&StartSlot { minutes: Some(minutes), keep: true }));
        let gone = counted(slot.elapsed(Timestamp::now()).as_mins(), "minute", "minutes");
        (!is_kept).then(|| Question {
            title: "The clock is running",
            text: format!("It has run for {gone}. Make the whole slot {minutes} minutes?"),
            answers: vec![
                on_enter("keep the time gone", vec![keep]),
                Answer { key: Key::Char('s'), words: ("s", "start it again"), then: vec![afresh] },
            ],
        })
    }

    /// It would cover the map, or all of the players' view while a hidden foe has the turn.
    pub(super) fn about_the_page_on_show(&self) -> Option<Question> {
        let title = self.save.campaign().common().journal.shown.as_ref()?;
        Some(Question {
            title: "A page is still shown",
            text: format!("The fight has begun, and \"{title}\" is in front of the players."),
            answers: vec![on_enter(
                "put it away",
                vec![Submission::new(Draft::of(&ShowPage { page: None }))],
            )],
        })
    }

    /// What is bought goes into the pack, where a weapon or armour does nothing.
    pub(super) fn about_a_purchase(&self, done: &Draft) -> Option<Question> {
        let (who, item) = done.all(0).next().zip(done.all(1).next()).filter(|_| done.verb == "buy")?;
        let with = |verb| Draft::blank(verb).with(0, who.clone()).with(1, Given::Word(item.to_string()));
        let is_allowed = |verb| self.save.campaign().allows(&with(verb));
        (is_allowed("equip") && !is_allowed("unequip")).then(|| Question {
            title: "Equip it?",
            text: format!("{who} has the {} in the pack.", in_words(item.as_str())),
            answers: vec![on_enter("equip it", vec![Submission::new(with("equip"))])],
        })
    }
}
