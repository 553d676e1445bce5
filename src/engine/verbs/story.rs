//! Notes, narration and play sessions.

use crate::engine::{Done, Game, Play, Prose, Who, commands, refuse, tell};

commands! {
    pub fn verbs for [G: Game] in Story;

    Say("say", "Add a line of narration for a character", say).key('t') {
        name: Who = word("Whose moment it is").someone(),
        text: Prose = text("What they do or say"),
    }

    Note("note", "Write a note in the log", note).key('N').seldom() {
        text: Prose = text("Anything worth keeping"),
    }

    StartSession("session start", "End this play session and start the next", start_session) {}

    EndSession("session end", "End this play session, and show its recap", end_session) {}
}

fn say<G>(_: &mut G, Say { name: who, text }: &Say, play: &mut Play<'_>) -> Done {
    tell!(play, who, Story, Story, "{text}", text);
    Ok(())
}

fn note<G>(_: &mut G, Note { text }: &Note, play: &mut Play<'_>) -> Done {
    tell!(play, None, Story, Story, "{text}", text);
    Ok(())
}

fn start_session<G>(_: &mut G, _: &StartSession, play: &mut Play<'_>) -> Done {
    play.common.session += 1;
    play.common.between_sessions = false;
    let session = play.common.session;
    tell!(play, None, Story(SessionStart), Accent, "Play session {session} begins", session);
    Ok(())
}

fn end_session<G>(_: &mut G, _: &EndSession, play: &mut Play<'_>) -> Done {
    let session = play.common.session;
    if std::mem::replace(&mut play.common.between_sessions, true) {
        refuse!("Play session {session} has already ended. `session start` begins the next.");
    }
    tell!(play, None, Bookkeeping(SessionEnd), Accent, "Play session {session} ends", session);
    Ok(())
}
