//! Notes, narration and play sessions.

use crate::engine::command::Group;
use crate::engine::{Args, Done, Game, Mark, Param, Play, Verb, refuse, tell};

pub fn verbs<G: Game>() -> Vec<Verb<G>> {
    let verb = |name, summary, rules| Verb::new(name, summary, rules).group(Group::Story);
    vec![
        verb("say", "Add a line of narration for a character", say::<G>)
            .key('t')
            .param(Param::word("name", "Whose moment it is").someone())
            .param(Param::text("text", "What they do or say")),
        verb("note", "Write a note in the log", |_, args, play| {
            tell!(play, None, Story, "{}", args.word("text")?);
            Ok(())
        })
        .key('N')
        .seldom()
        .param(Param::text("text", "Anything worth keeping")),
        verb("session start", "End this play session and start the next", |_, _, play| {
            play.common.session += 1;
            play.common.between_sessions = false;
            let session = play.common.session;
            tell!(play, None, Accent, "Play session {session} begins");
            play.mark(Mark::Session);
            Ok(())
        }),
        verb("session end", "End this play session", |_, _, play| {
            let session = play.common.session;
            if std::mem::replace(&mut play.common.between_sessions, true) {
                refuse!("Play session {session} has already ended. `session start` begins the next.");
            }
            tell!(play, None, Accent, "Play session {session} ends");
            play.mark(Mark::Session);
            Ok(())
        }),
    ]
}

fn say<G: Game>(game: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    tell!(play, &args.who("name", game.roster())?, Story, "{}", args.word("text")?);
    Ok(())
}
