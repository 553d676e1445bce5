//! Preparing scenes and starting them, and keeping a table to time.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use crate::engine::command::Group;
use crate::engine::prepared::{Minutes, Scene, TimeSlot};
use crate::engine::text::{counted, find};
use crate::engine::{
    Args, Common, Done, Game, Name, Param, Pick, Play, Rich, Stop, Tone, Verb, only_if, refuse,
    state::common::Seconds, tell,
};

pub fn verbs<G: Game>() -> Vec<Verb<G>> {
    let verb = |name, summary, rules| Verb::new(name, summary, rules).group(Group::Preparation);
    let scene = |help| {
        Param::word("scene", help).common_picks(|_, common, _| {
            common
                .prepared
                .scenes
                .iter()
                .map(|scene| Pick::new(&scene.title, scene.lines.join("; ")))
                .collect()
        })
    };
    vec![
        verb("scene start", "Start a prepared scene, as often as you like", start::<G>)
            .key(']')
            .needs(|_, common| {
                only_if(
                    !common.prepared.scenes.is_empty(),
                    "No scene is prepared. Press / to make one, or use `scene add`.",
                )
            })
            .at_once()
            .param(scene("The next one, if left out").optional()),
        verb("scene add", "Add a command to a scene, without running it", prepare).params([
            scene("Pick one, or type a new title").open(),
            Param::text("line", "Such as: foe Goblin count=4"),
        ]),
        verb("scene edit", "Give a scene its text, notes and time", describe).params([
            scene("Pick one, or type a new title").open(),
            Param::option("read", "To be read out as it starts"),
            Param::option("notes", "For the GM alone"),
            Param::option("minutes", "Its share of the time plan").of::<Minutes>(),
        ]),
        verb("scene remove", "Remove a scene, or its last command", unprepare)
            .params([scene("Which scene"), Param::flag("last", "Only its last command")]),
        verb("scene list", "List the prepared scenes", |_, _, play| {
            let scenes = play
                .common
                .prepared
                .scenes
                .iter()
                .map(|scene| format!("# {}\n{}", scene.title, scene.outline().iter().join("\n")));
            play.answer(
                scenes.reduce(|all, one| all + "\n" + &one).unwrap_or("Nothing is prepared.".to_owned()),
            );
            Ok(())
        }),
        verb("pitch", "Say what this table is about, for newcomers", |_, args, play| {
            Arc::make_mut(&mut play.common.prepared).pitch = args.need("text")?;
            tell!(play, None, Story, "{}", args.word("text")?);
            Ok(())
        })
        .param(Param::text("text", "A few sentences")),
        verb("roll-table", "Roll on a table from a content pack", draw)
            .needs(|_, common| {
                only_if(
                    !common.prepared.tables.is_empty(),
                    "No table has been brought in. `import` reads a pack.",
                )
            })
            .param(Param::word("table", "Which table").common_picks(|_, common, _| {
                common
                    .prepared
                    .tables
                    .iter()
                    .map(|(name, rows)| Pick::new(name, counted(rows.len(), "row", "rows")))
                    .collect()
            })),
        verb("slot-clock", "Start the slot clock now", slot).param(
            Param::word("minutes", "The time plan's, if left out; 0 stops it").optional().of::<Minutes>(),
        ),
        verb("timer", "Give each decision so many seconds", |_, args, play| {
            play.common.timer = args.need("seconds")?;
            match play.common.timer.get() {
                0 => tell!(play, None, Faint, "The decision timer is off"),
                seconds => {
                    tell!(play, None, Faint, "Each decision has {}", counted(seconds, "second", "seconds"))
                }
            }
            Ok(())
        })
        .param(Param::word("seconds", "0 switches it off").of::<Seconds>()),
        verb("spotlight", "Show the slot clock, and count each player's turns", spotlight),
    ]
}

impl Scene {
    pub fn outline(&self) -> Vec<Rich> {
        let time = (self.minutes.get() > 0).then(|| Rich::new().faint(format!("{} minutes", self.minutes)));
        let commands = self.lines.iter().map(|line| format!(":{line}")).join("\n");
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

fn position(common: &Common, typed: &str) -> Done<usize> {
    find(typed, "scene", common.prepared.scenes.iter().enumerate().map(|(at, scene)| (&scene.title, at)))
}

/// Changes a scene, making it first if it is new. Preparation is the GM's secret.
fn change(args: &Args, play: &mut Play<'_>, change: impl FnOnce(&mut Scene) -> Done) -> Done {
    let title: Name = args.need("scene")?;
    let scenes = &mut Arc::make_mut(&mut play.common.prepared).scenes;
    let at = scenes.iter().position(|scene| scene.title.is(title.as_str())).unwrap_or_else(|| {
        let (minutes, read, notes, lines) = Default::default();
        scenes.push(Scene { title: title.clone(), minutes, read, notes, lines });
        scenes.len() - 1
    });
    change(&mut scenes[at])?;
    let steps = counted(scenes[at].lines.len(), "command", "commands");
    play.secretly(|play| tell!(play, None, Faint, "Prepared: {title}, {steps}"));
    Ok(())
}

fn prepare<G: Game>(_: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let line = args.word("line")?;
    G::commands().read(line)?;
    change(args, play, |scene| {
        scene.lines.push(line.to_owned());
        Ok(())
    })
}

fn describe<G: Game>(_: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    change(args, play, |scene| {
        scene.read = args.get("read")?.unwrap_or(scene.read.clone());
        scene.notes = args.get("notes")?.unwrap_or(scene.notes.clone());
        scene.minutes = args.get("minutes")?.unwrap_or(scene.minutes);
        Ok(())
    })
}

fn unprepare<G: Game>(_: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let at = position(play.common, args.word("scene")?)?;
    let scenes = &mut Arc::make_mut(&mut play.common.prepared).scenes;
    let gone = match args.has("last") {
        true => {
            scenes[at].lines.pop().ok_or_else(|| Stop::Nonsense("That scene has no commands.".to_owned()))?
        }
        false => scenes.remove(at).title.into(),
    };
    play.secretly(|play| tell!(play, None, Faint, "No longer prepared: {gone}"));
    Ok(())
}

fn start<G: Game>(game: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let prepared = Arc::clone(&play.common.prepared);
    let scene = match (args.text("scene"), prepared.scene_after(play.common.scene_now.as_ref())) {
        (Some(typed), _) => &prepared.scenes[position(play.common, typed)?],
        (None, Some(next)) => next,
        (None, None) => refuse!("That was the last scene. Name one to start it again."),
    };
    if play.common.scene_now.replace(scene.title.clone()).is_none()
        && play.common.slot.is_none()
        && prepared.planned(None) > 0
    {
        slot(game, &Args::default(), play)?;
    }
    tell!(play, None, Accent, "{}", scene.title);
    // The notes come first, so that in a short log pane they do not push out what is to be read.
    if !scene.notes.as_str().is_empty() {
        play.secretly(|play| tell!(play, None, Story, "{}", scene.notes));
    }
    if !scene.read.as_str().is_empty() {
        tell!(play, None, Story, "{}", scene.read);
    }
    for line in &scene.lines {
        G::commands()
            .run(game, line, play)
            .map_err(|stop| stop.within(format_args!("{}, `{line}`", scene.title)))?;
        game.settle(play)?;
    }
    Ok(())
}

fn draw<G: Game>(_: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let prepared = Arc::clone(&play.common.prepared);
    let (name, rows) =
        find(args.word("table")?, "table", prepared.tables.iter().map(|table| (table.0, table)))?;
    let row = play.draw(name.as_str(), rows)?;
    tell!(play, None, Story, "{name}: {row}");
    Ok(())
}

fn slot<G: Game>(_: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let planned = Minutes::new(i32::try_from(play.common.prepared.planned(None)).unwrap_or(i32::MAX));
    let minutes = args.get("minutes")?.unwrap_or(planned);
    match (minutes.get(), play.common.slot.take()) {
        (0, None) => refuse!("There is no time plan, so say how long the slot is: `slot-clock 90`."),
        (0, Some(_)) => tell!(play, None, Faint, "The slot clock stops"),
        _ => {
            play.common.slot = Some(TimeSlot { started: play.now, minutes });
            tell!(play, None, Faint, "The slot clock starts: {minutes} minutes");
        }
    }
    Ok(())
}

fn spotlight<G: Game>(game: &mut G, _: &Args, play: &mut Play<'_>) -> Done {
    let common = &*play.common;
    let mut turns = BTreeMap::<&Name, u32>::new();
    for character in game.roster().iter().filter(|character| !character.npc) {
        let taken = common.turns.get(&character.id).copied().unwrap_or(0);
        let count = turns.entry(character.player.as_ref().unwrap_or(&character.name)).or_default();
        *count = count.saturating_add(taken);
    }
    let clock = common
        .slot
        .as_ref()
        .map(|slot| slot.against(&common.prepared, common.scene_now.as_ref(), play.now).0);
    let players = turns.iter().sorted_by_key(|(_, turns)| **turns);
    let players = players.map(|(player, turns)| format!("{player}: {}", counted(turns, "turn", "turns")));
    let report =
        [clock.unwrap_or("No slot clock is running.".to_owned())].into_iter().chain(players).join("\n");
    play.answer(report);
    Ok(())
}
