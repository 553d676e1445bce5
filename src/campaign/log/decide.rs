//! From a command to an entry. Nothing here changes the campaign.

use jiff::Timestamp;

use super::entry::{Entry, Kind, State};
use crate::campaign::{Input, Log, Report};
use crate::dice::Seed;
use crate::engine::command::{Ready, check_length, references};
use crate::engine::record::Recorded;
use crate::engine::{
    Dealer, Depth, DiceSupply, Done, Draft, Game, LiveDice, Mark, Odds, Play, Played, Roll, Stop, explore_to,
    solo,
};

pub(in crate::campaign) enum Decision<G: Game> {
    Only(Report),
    Record(Entry<G>, Report),
}

impl<G: Game> State<G> {
    pub(in crate::campaign) fn read(&self, draft: &Draft) -> Done<Ready<G>> {
        G::commands().read(draft, &self.game, &self.common)
    }

    /// Runs some rules, settles the game, and brings whatever refers to a character up to date.
    pub(in crate::campaign) fn play_out(
        &mut self,
        dice: &mut dyn Dealer,
        rules: impl FnOnce(&mut G, &mut Play<'_>) -> Done,
    ) -> Done<Played> {
        let Self { game, common } = self;
        let before = game.roster().clone();
        let maps = game.as_mapped().map(|it| it.all_maps().clone());
        let mut play = Play::new(common, dice);
        rules(game, &mut play)?;
        solo::note_help(play.has_told(Mark::Override), play.common);
        game.settle(&mut play)?;
        solo::settle(game, &mut play)?;
        let played = play.finish()?;
        common.follow_run_dice();
        common.aliases.follow(&before, game.roster());
        references::follow::<G>(&before, game.roster(), &mut common.prepared);
        references::follow_in_links(&before, game, common);
        if let Some(followed) = game.as_mapped().and_then(|it| it.following_names(&before, &common.prepared))
        {
            *game = followed;
        }
        if let Some(remembered) = game.as_mapped().zip(maps).and_then(|(it, maps)| it.remembering(&maps)) {
            *game = remembered;
        }
        Ok(played)
    }

    /// The game as a command might leave it. The dice are not the campaign's, so nothing is given away.
    pub(in crate::campaign) fn rehearse(&self, draft: &Draft, seed: Seed) -> Done<(G, Vec<Roll>)> {
        let (command, mut after) = (self.read(draft)?, self.clone());
        let dice = &mut dice_for(draft, seed, DiceSupply::Program).for_a_rehearsal();
        let played = after.play_out(dice, |game, play| {
            play.stop_logging();
            command.run(game, play)
        })?;
        Ok((after.game, played.rolls))
    }

    pub(in crate::campaign) fn odds(&self, draft: &Draft, seed: Seed) -> Done<Option<Odds>> {
        self.odds_to(Depth::Whole, draft, seed)
    }

    pub(in crate::campaign) fn odds_to(&self, depth: Depth, draft: &Draft, seed: Seed) -> Done<Option<Odds>> {
        let command = self.read(draft)?;
        if !command.usage().has_odds {
            self.rehearse(draft, seed)?;
            let spread = command.usage().spread(draft);
            return Ok(spread.map(|spread| Odds { spreads: vec![spread], ..Odds::default() }));
        }
        match explore_to(depth, &self.common, &mut |play| command.run(&mut self.game.clone(), play)) {
            Ok(odds) => Ok(Some(odds).filter(|odds| !odds.chances.is_empty() || !odds.spreads.is_empty())),
            Err(rule @ Stop::Rule(_)) => Err(rule),
            // Either the command is nonsense, or it only has too many dice to work through.
            Err(_) => self.rehearse(draft, seed).map(|_| None),
        }
    }
}

fn dice_for(draft: &Draft, seed: Seed, otherwise: DiceSupply) -> LiveDice {
    LiveDice::new(seed, draft.faces.clone().map_or(otherwise, |faces| DiceSupply::Typed(faces.into())))
}

impl<G: Game> Log<G> {
    pub(in crate::campaign) fn decide(
        &self,
        input: &Input,
        supply: DiceSupply,
        at: Timestamp,
    ) -> Done<Decision<G>> {
        let (said, draft) = match input {
            Input::Typed(line) if line.is_empty() || line.starts_with('#') => {
                return Ok(Decision::Only(Report::Nothing));
            }
            Input::Typed(line) => (line.clone(), G::commands().parse_whole(line)?),
            Input::Built(draft) => (
                G::commands().verb(draft.verb)?.usage.line_to_keep(draft),
                G::commands().unwrapped(draft.clone())?,
            ),
        };
        check_length(&said)?;
        let (blank, command) = (Entry::blank(at, &said), self.state.read(&draft)?);
        if command.usage().for_the_campaign {
            return self.carry_out(self.request(&draft)?, blank);
        }
        let mut after = self.state.clone();
        let was_taken_back = self.all().next_back().is_some_and(|entry| entry.kind != Kind::Move);
        let played = after.play_out(&mut dice_for(&draft, self.header.seed, supply), |game, play| {
            play.now = at;
            solo::note_help(was_taken_back, play.common);
            command.run(game, play)
        })?;
        Ok(self.record(blank, &after, played))
    }

    pub(in crate::campaign) fn record(
        &self,
        blank: Entry<G>,
        after: &State<G>,
        played: Played,
    ) -> Decision<G> {
        let Played { events, rolls, answer } = played;
        if let Some(answer) = answer {
            return Decision::Only(Report::Answer(answer));
        }
        let mut facts = Vec::new();
        self.state.facts(after, &mut |fact| facts.push(fact));
        Decision::Record(Entry { events: events.clone(), rolls, facts, ..blank }, Report::Told(events))
    }

    pub(in crate::campaign) fn rehearse(&self, draft: &Draft) -> Done<(G, Vec<Roll>)> {
        self.state.rehearse(draft, self.header.seed)
    }

    pub(in crate::campaign) fn odds(&self, draft: &Draft) -> Done<Option<Odds>> {
        self.state.odds(draft, self.header.seed)
    }
}
