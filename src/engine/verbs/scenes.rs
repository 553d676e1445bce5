//! Preparing scenes and starting them.

use itertools::Itertools;

use super::timing::StartSlot;
use crate::engine::command::param::word;
use crate::engine::command::references::{Arrivals, before_removing, check_present};
use crate::engine::prepared::{Minutes, Scene};
use crate::engine::record::Recorded;
use crate::engine::tables::{built_in, filled};
use crate::engine::value::CommandLine;
use crate::engine::{
    Bounded, Done, Game, Kept, Name, Obeys, Ordinal, Param, Pick, Play, Prose, Rich, Sequence, Sought, Tone,
    commands, count, only_if, refuse, tell,
};

pub type Place = Bounded<1, 9999>;

commands! {
    pub fn verbs for [G: Game] in Preparation;

    StartScene("scene start", "Start a prepared scene, as often as you like", start)
        .key(']')
        .needs(|_, common| {
            let advice = "No scene is prepared. Press / to make one, or use `scene add`.";
            only_if(!common.prepared.scenes.is_empty(), advice)
        })
        .at_once()
    {
        scene: Option<Sought> = which_scene("The next one, if left out").title_of(Kept::Scene),
    }

    AddToScene("scene add", "Add a command to a scene, without running it", prepare::<G>) {
        scene: Name = which_scene("Pick one, or type a new title").open(),
        line: CommandLine = text("Such as: foe Goblin count=4"),
        at: Option<Place> = option("Its place among the commands; else the last"),
    }

    EditScene("scene edit", "Give a scene its text, notes and time", describe) {
        scene: Name = which_scene("Pick one, or type a new title").open(),
        read: Option<Prose> = option("To be read out as it starts"),
        notes: Option<Prose> = option("For the GM alone"),
        minutes: Option<Minutes> = option("Its share of the time plan"),
    }

    RemoveScene("scene remove", "Remove a scene, or one of its commands", unprepare) {
        scene: Sought = which_scene("Which scene").title_of(Kept::Scene),
        last: bool = flag("Only its last command"),
        line: Option<Place> = option("Only this command, counted from 1"),
    }

    ChangeLine("scene change", "Put another command in the place of one of a scene's", change_line::<G>) {
        scene: Sought = which_scene("Which scene").title_of(Kept::Scene),
        number: Place = word("Which command, counted from 1"),
        line: CommandLine = text("Such as: foe Goblin count=3"),
    }

    MoveScene("scene move", "Move a scene, or one of its commands, to another place", reorder) {
        scene: Sought = which_scene("Which scene").title_of(Kept::Scene),
        place: Place = word("Where to, counted from 1"),
        line: Option<Place> = option("Move this command, and not the scene"),
    }

    CutScene("scene cut", "Shorten or skip a scene, for this table only", cut) {
        scene: Sought = which_scene("Which scene").title_of(Kept::Scene),
        minutes: Minutes = word("0 skips it; all of its minutes bring it back"),
    }

    ListScenes("scene list", "List the prepared scenes", list) {}

    Pitch("pitch", "Say what this table is about, for newcomers", pitch) {
        text: Prose = text("A few sentences"),
    }
}

pub fn which_scene<G>(help: &'static str) -> Param<G> {
    word(help).picks(|_, so_far| {
        let scenes = so_far.common.prepared.scenes.values();
        scenes.map(|scene| Pick::new(&scene.title, scene.lines.values().join("; "))).collect()
    })
}

impl Scene {
    pub fn outline(&self) -> Vec<Rich> {
        let time = (self.minutes.get() > 0).then(|| Rich::new().faint(format!("{} minutes", self.minutes)));
        let commands = self.lines.values().map(|line| format!(":{line}")).join("\n");
        let parts = [
            ("Read out", Tone::Story, self.read.as_str()),
            ("For the GM", Tone::Plain, self.notes.as_str()),
            ("It runs", Tone::Faint, &commands),
        ];
        let parts =
            parts.into_iter().filter(|(.., text)| !text.is_empty()).flat_map(|(heading, tone, text)| {
                let lines = text.lines().map(move |line| Rich::new().toned(tone, line));
                [Rich::new().accent(heading)].into_iter().chain(lines)
            });
        time.into_iter().chain(parts).collect()
    }
}

/// Changes a scene, making it first if it is new. Preparation is the GM's secret.
pub fn change(title: &Name, play: &mut Play<'_>, change: impl FnOnce(&mut Scene)) -> Done {
    let prepared = &mut play.common.prepared;
    let at =
        prepared.scene_called(title).unwrap_or_else(|| prepared.scenes.push(Scene::titled(title.clone())));
    let Some(scene) = prepared.scenes.get_mut(&at) else { return Ok(()) };
    change(scene);
    let lines = count(scene.lines.len(), "command", "commands");
    play.secretly(|play| tell!(play, None, Bookkeeping, Faint, "Prepared: {title}, {lines}", title, lines));
    Ok(())
}

fn prepare<G: Game>(_: &mut G, AddToScene { scene, line, at }: &AddToScene, play: &mut Play<'_>) -> Done {
    G::commands().parse_prepared(line)?;
    let prepared = &play.common.prepared;
    let held = prepared.scenes.values().find(|held| held.title.is(scene.as_str()));
    let mut lines = held.map(|held| held.lines.clone()).unwrap_or_default();
    let last = lines.push(Prose::from(&**line));
    let lines = at.map_or(Ok(lines.clone()), |at| moved(&lines, last, at, "command"))?;
    change(scene, play, |scene| scene.lines = lines)
}

fn describe<G>(_: &mut G, edit: &EditScene, play: &mut Play<'_>) -> Done {
    change(&edit.scene, play, |scene| {
        scene.read = edit.read.as_ref().unwrap_or(&scene.read).clone();
        scene.notes = edit.notes.as_ref().unwrap_or(&scene.notes).clone();
        scene.minutes = edit.minutes.unwrap_or(scene.minutes);
    })
}

fn unprepare<G: Game>(
    game: &mut G,
    RemoveScene { scene, last, line }: &RemoveScene,
    play: &mut Play<'_>,
) -> Done {
    let (at, title) = play.common.prepared.find_scene(scene).map(|(at, scene)| (at, scene.title.clone()))?;
    if !last && line.is_none() {
        before_removing(Kept::Scene, &title, game, play.common);
    }
    let scenes = &mut play.common.prepared.scenes;
    let gone = match (line, scenes.get_mut(&at)) {
        (Some(line), Some(scene)) => {
            let at = nth(&scene.lines, *line, "command")?;
            scene.lines.remove(&at).map(|line| line.to_string())
        }
        (None, Some(scene)) if *last => scene.lines.pop().map(|line| line.to_string()),
        _ => scenes.remove(&at).map(|scene| scene.title.to_string()),
    };
    let Some(gone) = gone else { refuse!("That scene has no commands.") };
    play.secretly(|play| tell!(play, None, Bookkeeping, Faint, "No longer prepared: {gone}", gone));
    Ok(())
}

fn nth<V: Recorded>(all: &Sequence<V>, place: Place, what: &str) -> Done<Ordinal> {
    match all.iter().nth(place.count() as usize - 1) {
        Some((at, _)) => Ok(*at),
        None => refuse!("There is no {what} {place}: the last is {}.", all.len()),
    }
}

fn change_line<G: Game>(
    _: &mut G,
    ChangeLine { scene, number, line }: &ChangeLine,
    play: &mut Play<'_>,
) -> Done {
    G::commands().parse_prepared(line)?;
    let (_, scene) = play.common.prepared.find_scene(scene)?;
    let (title, at) = (scene.title.clone(), nth(&scene.lines, *number, "command")?);
    change(&title, play, |scene| scene.lines.insert(at, Prose::from(&**line)))
}

/// Those between take one another's ordinals, so nothing else changes.
fn moved<V: Recorded>(all: &Sequence<V>, from: Ordinal, to: Place, what: &str) -> Done<Sequence<V>> {
    nth(all, to, what)?;
    let (mut values, mut moved): (Vec<_>, _) =
        (all.iter().filter(|(at, _)| **at != from).collect(), all.clone());
    values.splice(to.count() as usize - 1..to.count() as usize - 1, all.iter().find(|(at, _)| **at == from));
    all.iter().zip(values).for_each(|((at, _), (_, value))| moved.insert(*at, value.clone()));
    Ok(moved)
}

fn reorder<G>(_: &mut G, MoveScene { scene, place, line }: &MoveScene, play: &mut Play<'_>) -> Done {
    let (at, scene) = play.common.prepared.find_scene(scene)?;
    let title = scene.title.clone();
    if let Some(line) = line {
        let lines = moved(&scene.lines, nth(&scene.lines, *line, "command")?, *place, "command")?;
        return change(&title, play, |scene| scene.lines = lines);
    }
    play.common.prepared.scenes = moved(&play.common.prepared.scenes, at, *place, "scene")?;
    play.secretly(|play| tell!(play, None, Bookkeeping, Faint, "{title} is now scene {place}", title, place));
    Ok(())
}

fn cut<G>(_: &mut G, CutScene { scene, minutes }: &CutScene, play: &mut Play<'_>) -> Done {
    let at = play.common.prepared.find_scene(scene)?.0;
    let Some(scene) = play.common.prepared.scenes.get_mut(&at) else { return Ok(()) };
    scene.cut_to = (minutes.get() == 0 || *minutes < scene.minutes).then_some(*minutes);
    let (title, cut_to) = (scene.title.clone(), scene.cut_to);
    play.secretly(|play| match cut_to.map(Minutes::get) {
        None => tell!(play, None, Bookkeeping, Faint, "{title} has all of its time again", title),
        Some(0) => tell!(play, None, Bookkeeping, Faint, "{title} will be skipped", title),
        Some(minutes) => {
            tell!(play, None, Bookkeeping, Faint, "{title} is cut to {minutes} minutes", title, minutes)
        }
    });
    Ok(())
}

fn list<G>(_: &mut G, _: &ListScenes, play: &mut Play<'_>) -> Done {
    let scenes = play.common.prepared.scenes.values();
    let all =
        scenes.map(|scene| format!("# {}\n{}", scene.title, scene.outline().iter().join("\n"))).join("\n");
    play.answer(if all.is_empty() { "Nothing is prepared." } else { &all });
    Ok(())
}

fn pitch<G>(_: &mut G, Pitch { text }: &Pitch, play: &mut Play<'_>) -> Done {
    play.common.prepared.pitch = text.clone();
    tell!(play, None, Story, Story, "{text}", text);
    Ok(())
}

fn start<G: Game>(game: &mut G, StartScene { scene }: &StartScene, play: &mut Play<'_>) -> Done {
    let prepared = play.common.prepared.clone();
    let Scene { title, read, notes, lines, departed, .. } =
        match (scene, prepared.scene_after(play.common.scene_now.as_ref())) {
            (Some(typed), _) => prepared.find_scene(typed)?.1,
            (None, Some(next)) => next,
            (None, None) => refuse!("That was the last scene. Name one to start it again."),
        };
    let is_first = play.common.scene_now.replace(title.clone()).is_none();
    if is_first && play.common.slot.is_none() && prepared.planned(None) > 0 {
        game.obey(&StartSlot { minutes: None, keep: false }, play)?;
    }
    play.common.slot.iter_mut().for_each(|slot| slot.begin_scene(play.now));
    play.common.journal.shown = None;
    tell!(play, None, Story(Chapter), Accent, "{title}", title);
    // The notes come first, so that in a short log pane they do not push out what is to be read.
    if !notes.is_empty() {
        let notes = play.secretly(|play| filled(notes.as_str(), built_in::<G>(), play))?;
        play.secretly(|play| tell!(play, None, Story, Story, "{notes}", notes));
    }
    if !read.is_empty() {
        let read = filled(read.as_str(), built_in::<G>(), play)?;
        tell!(play, None, Story, Story, "{read}", read);
    }
    let mut arrivals = Arrivals::default();
    for written in lines.values() {
        let (meant, last) = (arrivals.meant_in::<G>(written.as_str()), game.roster().last_id());
        let line = meant.as_deref().unwrap_or(written.as_str());
        check_present(game, play.common, line, departed)
            .and_then(|()| game.obey_line(line, play))
            .map_err(|stop| stop.within(format_args!("{title}, `{written}`")))?;
        arrivals.note(line, game, last);
        game.settle(play)?;
    }
    Ok(())
}
