//! Named values, behind `get`, `set`, `why`, `rule` and the sheet.

use std::ops::RangeInclusive;

use crate::engine::value::{Reading, Settable, Shown, number_in};
use crate::engine::{Character, Done, Game, Id, Play, Stop, Sum};

type Get<G, K, T> = Box<dyn Fn(&G, K) -> Done<T> + Send + Sync>;
type Set<G, K> = Box<dyn Fn(&mut G, K, &str) -> Done + Send + Sync>;
type SetBy<G> = fn(&mut G, &str, &mut Play<'_>) -> Done;

/// A value of each character.
pub type Field<G> = Accessor<G, Id>;
/// A value of the campaign as a whole, or a house rule.
pub type Setting<G> = Accessor<G, ()>;

/// On whose sheets a field stands. `get` and `set` reach it on any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listed {
    Always,
    ForPlayers,
    ForFoes,
    Nowhere,
}

pub struct Accessor<G, K> {
    pub name: &'static str,
    pub help: &'static str,
    pub options: Vec<String>,
    /// What it may be set to, where there are no options and no `range`.
    pub hint: String,
    pub range: Option<Get<G, K, RangeInclusive<i32>>>,
    pub get: Get<G, K, Reading>,
    pub set: Option<Set<G, K>>,
    pub why: Option<Get<G, K, Sum>>,
    pub listed: Listed,
    /// It is set to a character's name.
    pub names_someone: bool,
    /// What `set` does instead, where setting it takes rules.
    pub set_by: Option<SetBy<G>>,
}

fn named<T>(name: &str, read: Result<T, String>) -> Done<T> {
    read.map_err(|fault| Stop::Nonsense(format!("{name} {fault}.")))
}

impl<G, K> Accessor<G, K> {
    fn new(name: &'static str, help: &'static str, get: Get<G, K, Reading>) -> Self {
        Self {
            name,
            help,
            options: Vec::new(),
            hint: String::new(),
            range: None,
            get,
            set: None,
            why: None,
            listed: Listed::Always,
            names_someone: false,
            set_by: None,
        }
    }
}

impl<G: Game> Field<G> {
    /// A value on the game's sheet.
    pub fn stored<T: Settable>(
        name: &'static str,
        help: &'static str,
        get: impl Fn(&G::Sheet) -> T + Send + Sync + 'static,
        set: impl Fn(&mut G::Sheet, T) + Send + Sync + 'static,
    ) -> Self {
        Self::shown(name, help, move |_, character| get(&character.sheet)).settable(move |game, id, value| {
            set(game.roster_mut().sheet_mut(id)?, value);
            Ok(())
        })
    }

    /// A number on the sheet whose range depends on the rest of it, as HP does.
    pub fn ranged(
        name: &'static str,
        help: &'static str,
        get: impl Fn(&G::Sheet) -> i32 + Send + Sync + 'static,
        range: impl Fn(&G, &Character<G::Sheet>) -> RangeInclusive<i32> + Copy + Send + Sync + 'static,
        set: impl Fn(&mut G::Sheet, i32) + Send + Sync + 'static,
    ) -> Self {
        let set: Set<G, Id> = Box::new(move |game, id, word| {
            let number = named(name, number_in(word, &range(game, game.roster().get(id)?)))?;
            set(game.roster_mut().sheet_mut(id)?, number);
            Ok(())
        });
        let range: Get<G, Id, _> = Box::new(move |game, id| Ok(range(game, game.roster().get(id)?)));
        let shown = Self::shown(name, help, move |_, character| get(&character.sheet));
        Self { set: Some(set), range: Some(range), ..shown }
    }

    /// A number that the rules work out, and `why` explains.
    pub fn derived(
        name: &'static str,
        help: &'static str,
        sum: impl Fn(&G, &Character<G::Sheet>) -> Sum + Clone + Send + Sync + 'static,
    ) -> Self {
        let why = sum.clone();
        let why: Get<G, Id, Sum> = Box::new(move |game, id| Ok(why(game, game.roster().get(id)?)));
        Self {
            why: Some(why),
            ..Self::shown(name, help, move |game, character| sum(game, character).total())
        }
    }

    pub fn listed(self, listed: Listed) -> Self {
        Self { listed, ..self }
    }

    pub fn is_listed_for(&self, character: &Character<G::Sheet>) -> bool {
        [Listed::Always, if character.npc { Listed::ForFoes } else { Listed::ForPlayers }]
            .contains(&self.listed)
    }

    /// Anything else that can be read.
    pub fn shown<T: Shown>(
        name: &'static str,
        help: &'static str,
        get: impl Fn(&G, &Character<G::Sheet>) -> T + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, help, Box::new(move |game, id| Ok(get(game, game.roster().get(id)?).shown())))
    }
}

impl<G: Game> Setting<G> {
    pub fn stored<T: Settable>(
        name: &'static str,
        help: &'static str,
        get: impl Fn(&G) -> T + Send + Sync + 'static,
        set: impl Fn(&mut G, T) + Send + Sync + 'static,
    ) -> Self {
        Setting::<G>::shown(name, help, move |game: &G| Ok(get(game))).settable(move |game, (), value: T| {
            set(game, value);
            Ok(())
        })
    }

    pub fn shown<T: Shown>(
        name: &'static str,
        help: &'static str,
        get: impl Fn(&G) -> Done<T> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, help, Box::new(move |game, ()| Ok(get(game)?.shown())))
    }
}

impl<G, K> Accessor<G, K> {
    pub fn naming_someone(self) -> Self {
        Self { names_someone: true, ..self }
    }

    pub fn set_by(self, rules: SetBy<G>) -> Self {
        Self { set_by: Some(rules), ..self }
    }

    /// Lets the GM set a value that is otherwise only shown or derived.
    pub fn settable<T: Settable>(self, set: impl Fn(&mut G, K, T) -> Done + Send + Sync + 'static) -> Self {
        let name = self.name;
        let set: Set<G, K> = Box::new(move |game, key, word| set(game, key, named(name, T::set_from(word))?));
        Self { options: T::choices(), hint: T::takes(), set: Some(set), ..self }
    }
}

/// A [`Field::stored`] that is simply a field of the sheet: `stored!(Engine, "boon", "Once a game", boon)`.
macro_rules! stored {
    ($sheet:ty, $name:expr, $help:expr, $($field:ident).+) => {
        $crate::engine::Field::stored(
            $name,
            $help,
            |sheet: &$sheet| Clone::clone(&sheet.$($field).+),
            |sheet: &mut $sheet, value| sheet.$($field).+ = value,
        )
    };
}
pub(crate) use stored;

/// The same for a [`Setting`]: `setting!(Orcs, "day", "Days since the portal", day)`.
macro_rules! setting {
    ($game:ty, $name:expr, $help:expr, $($field:ident).+) => {
        $crate::engine::Setting::stored(
            $name,
            $help,
            |game: &$game| game.$($field).+,
            |game: &mut $game, value| game.$($field).+ = value,
        )
    };
}
pub(crate) use setting;
