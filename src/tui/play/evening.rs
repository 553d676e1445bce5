//! What the table offers by itself as an evening goes on: a fight's wrap-up, cuts, and the next table.

use itertools::Itertools;
use jiff::Timestamp;

use super::PlayScreen;
use crate::engine::command::Named;
use crate::engine::fight::EndFight;
use crate::engine::notebook::render;
use crate::engine::prepared::TimeSlot;
use crate::engine::verbs::campaign::{NextTable, Redo, Reverse, ShowWrapUp, Undo};
use crate::engine::verbs::gear::{AS_STORY_LOOT, Give};
use crate::engine::verbs::journal::ShowPage;
use crate::engine::verbs::scenes::StartScene;
use crate::engine::verbs::timing::OfferCuts;
use crate::engine::{Draft, Name, Rich, Tone, solo};
use crate::save::Save;
use crate::tui::input::Key;
use crate::tui::overlays::{self, Answer, Question, Reply, Submission};
use crate::tui::paint::fit;

/// A scene that starts fewer minutes late than this is not interrupted with cuts.
const LATE: i32 = 5;

/// How things stood before a command.
pub(super) struct Before {
    standing: usize,
    was_fighting: bool,
    was_solo: bool,
    slot: Option<TimeSlot>,
    scene: Option<Name>,
}

impl PlayScreen {
    pub(super) fn before_a_command(&self) -> Before {
        let (campaign, common) = (self.save.campaign(), self.save.campaign().common());
        Before {
            standing: campaign.standing(),
            was_fighting: campaign.is_fighting(),
            was_solo: solo::under_way(common).is_some(),
            slot: common.slot.clone(),
            scene: common.scene_now.clone(),
        }
    }

    pub(super) fn offer_what_follows(&mut self, before: &Before, done: &Draft) {
        if done.is::<StartScene>() {
            self.overlays.retain(|overlay| !overlay.is_a_wrap_up());
        }
        let is_a_correction = done.is::<Undo>() || done.is::<Redo>() || done.is::<Reverse>();
        if before.was_solo || is_a_correction || self.tutorial.is_some() {
            return;
        }
        let (context, common) = (&self.context(), self.save.campaign().common());
        let slot = |slot: &Option<TimeSlot>| slot.as_ref().map(|slot| (slot.started, slot.minutes));
        let (is_new_slot, is_new_scene) =
            (slot(&common.slot) != slot(&before.slot), common.scene_now != before.scene);
        let over = overlays::minutes_over(context);
        let reply = if before.was_fighting && !context.campaign.is_fighting() && !is_new_scene {
            overlays::wrap_up(before.standing, context).ok()
        } else {
            let is_late = is_new_slot && over > 0 || is_new_scene && over >= LATE;
            let can_cut = !common.cuts(Timestamp::now()).is_empty();
            (is_late && (can_cut || is_new_slot) && self.overlays.last().is_none_or(|it| !it.offers_cuts()))
                .then(|| overlays::cuts(context))
        };
        reply.into_iter().for_each(|reply| self.obey(reply));
    }

    pub(super) fn evening_screen(&self, asked: &Draft, submission: &Submission) -> Option<Reply> {
        let context = &self.context();
        let confirmed = || Submission { is_confirmed: true, ..submission.clone() };
        match asked.verb {
            ShowWrapUp::NAME => overlays::wrap_up(0, context).ok(),
            OfferCuts::NAME
                if *asked == Draft::blank(asked.verb) || *asked == Draft::of(&OfferCuts { take: false }) =>
            {
                Some(overlays::cuts(context))
            }
            NextTable::NAME
                if !submission.is_confirmed
                    && context
                        .campaign
                        .usage(asked)
                        .is_some_and(|it| context.campaign.is_open(it).is_ok()) =>
            {
                let title = asked
                    .all(0)
                    .next()
                    .map_or_else(|| self.save.next_table_title().to_string(), ToString::to_string);
                let text = format!(
                    "Go on to \"{title}\": the same scenario from its start, with nobody seated, in a new file.\n\
                     This table is kept as it is, on the home screen."
                );
                let answer =
                    Answer { key: Key::Enter, words: ("⏎", "set the table"), then: vec![confirmed()] };
                Some(Reply::Open(Box::new(Question { title: "The next group", text, answers: vec![answer] })))
            }
            ShowPage::NAME if !submission.is_confirmed => {
                Some(Reply::Open(Box::new(self.about_a_secret_page(asked, confirmed())?)))
            }
            StartScene::NAME if !submission.is_confirmed => {
                Some(Reply::Open(Box::new(self.about_the_fight(asked, confirmed())?)))
            }
            _ => None,
        }
    }

    /// What the players have read cannot be undone.
    fn about_a_secret_page(&self, asked: &Draft, show: Submission) -> Option<Question> {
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
            answers: vec![Answer { key: Key::Enter, words: ("⏎", "show it"), then: vec![show] }],
        })
    }

    /// A scene leaves a fight running, unless one of its own commands ends it.
    fn about_the_fight(&self, asked: &Draft, start: Submission) -> Option<Question> {
        let (campaign, end) = (self.save.campaign(), Draft::of(&EndFight {}));
        // A game with no fights may have another use for the word `end`.
        campaign.usage(&end).filter(|_| campaign.is_fighting())?;
        let common = campaign.common();
        let scene = match asked.all(0).next() {
            Some(typed) => common.prepared.find_scene(typed.as_str()).ok()?.1,
            None => common.prepared.scene_after(common.scene_now.as_ref())?,
        };
        let ends_it = scene
            .lines
            .values()
            .any(|line| campaign.parse(line.as_str()).is_ok_and(|it| it.is::<EndFight>()));
        (!ends_it).then(|| Question {
            title: "A fight is on",
            text: format!(
                "Start \"{}\" now?\nFor loot and rewards, go back and end the fight by itself.",
                scene.title
            ),
            answers: vec![
                Answer {
                    key: Key::Enter,
                    words: ("⏎", "end the fight first"),
                    then: vec![Submission::new(end), start.clone()],
                },
                Answer { key: Key::Char('c'), words: ("c", "carry it on"), then: vec![start] },
            ],
        })
    }

    pub(super) fn go_to_the_next_table(&mut self, asked: &Draft) {
        let locked = |mut next: Save| next.lock().map(|()| next).map_err(|fault| fault.to_string());
        match self.save.next_table(asked).map_err(|why| why.to_string()).and_then(locked) {
            Ok(next) => {
                let kept = format!("A fresh table. The last one is kept in {}.", self.save.path().display());
                *self = Self::new(next, self.folder.clone(), self.config.clone()).saying(&kept);
            }
            Err(why) => self.say(Tone::Bad, why),
        }
    }

    /// A name that is nearly a known item's is refused, and one more key makes story loot of it.
    pub(super) fn refuse(&mut self, why: String, refused: Option<Draft>) {
        let given = refused.filter(|draft| draft.is::<Give>()).zip(why.strip_suffix(AS_STORY_LOOT));
        let Some((mut draft, text)) = given else { return self.say(Tone::Bad, why) };
        let slots =
            self.save.campaign().usage(&draft).map(|usage| usage.slots.as_slice()).unwrap_or_default();
        slots
            .iter()
            .position(|slot| slot.key == "story")
            .into_iter()
            .for_each(|flag| draft.push(flag, "yes"));
        let words = ("s", "give it as story loot");
        let answers = vec![Answer { key: Key::Char('s'), words, then: vec![Submission::new(draft)] }];
        self.overlays.push(Box::new(Question {
            title: "Nearly a known name",
            text: text.to_owned(),
            answers,
        }));
    }
}
