//! Declaring commands. The one declaration gives the struct, its parsing, its form and its help.

/// Declares commands, and a function that lists them for the command table.
///
/// ```text
/// commands! {
///     pub fn verbs for [Orcs] in Play;          // or, for many games, [G: Fighting]
///
///     Attack("attack", "Attack with a weapon", Orcs::attack).key('a').with_odds() {
///         target: Who = word("Who is attacked").involved(),
///         weapon: Option<Sought> = after("with", "The readiest if left out").picks(weapons),
///         edges: Edges,                         // a group, from `arguments!`
///     }
/// }
/// ```
///
/// A field's name is its key, with hyphens for underscores. The rule is a
/// `fn(&mut G, &Attack, &mut Play) -> Done`. The methods after it are those of [`super::Verb`].
macro_rules! commands {
    (
        $vis:vis fn $list:ident for $game:tt in $group:ident;
        $(
            $(#[$meta:meta])*
            $name:ident $(<$own:ident = $chosen:ty>)? ($spelling:literal, $summary:literal, $rules:expr $(,)?)
            $(.$method:ident($($argument:expr),* $(,)?))*
            { $($fields:tt)* }
        )*
    ) => {
        $(
            $crate::engine::arguments! { $(#[$meta])* pub struct $name $(<$own>)? for $game { $($fields)* } }

            impl $(<$own: $crate::engine::command::Arguments>)? $crate::engine::command::Named for $name $(<$own>)? {
                const NAME: &'static str = $spelling;
            }

            $crate::engine::commands! {
                @command $game $name $(<$chosen>)?, $summary, $group, $rules, $(.$method($($argument),*))*
            }
        )*
        $crate::engine::commands! { @list $game $vis $list $($name $(<$chosen>)?),* }
    };
    (@command [$game:ident $(: $bound:path)?] $command:ty, $summary:literal, $group:ident, $rules:expr, $($chain:tt)*) => {
        $crate::engine::commands! { @generic [$game $(: $bound)?] [impl] [
            $crate::engine::Command<$game> for $command {
                fn verb() -> $crate::engine::Verb<$game> {
                    $crate::engine::Verb::<$game>::of::<Self>($summary, $crate::engine::command::Group::$group) $($chain)*
                }

                fn rules(&self, game: &mut $game, play: &mut $crate::engine::Play<'_>) -> $crate::engine::Done {
                    let rules: fn(&mut $game, &Self, &mut $crate::engine::Play<'_>) -> $crate::engine::Done = $rules;
                    rules(game, self, play)
                }
            }
        ] }
    };
    (@list [$game:ident $(: $bound:path)?] $vis:vis $list:ident $($command:ty),*) => {
        $crate::engine::commands! { @generic [$game $(: $bound)?] [$vis fn $list] [
            () -> Vec<$crate::engine::Verb<$game>> {
                vec![$(<$command as $crate::engine::Command<$game>>::verb()),*]
            }
        ] }
    };
    (@generic [$game:ident] [$($head:tt)*] [$($rest:tt)*]) => { $($head)* $($rest)* };
    (@generic [$game:ident: $bound:path] [$($head:tt)*] [$($rest:tt)*]) => { $($head)* <$game: $bound> $($rest)* };
}
pub(crate) use commands;

/// Declares a group of fields that several commands share, or that a game adds to a shared command:
/// `arguments! { pub struct Edges for [Ashfall] { advantage: bool = flag("..."), } }`.
macro_rules! arguments {
    (
        $(#[$meta:meta])*
        pub struct $name:ident $(<$own:ident>)? for $game:tt {
            $($(#[$field_meta:meta])* $field:ident: $kind:ty $(= $param:expr)?,)*
        }
    ) => {
        #[derive(Clone)]
        $(#[$meta])*
        pub struct $name $(<$own>)? {
            $($(#[$field_meta])* pub $field: $kind,)*
        }

        #[allow(unused_variables, reason = "a command may have no fields")]
        const _: () = {
            use $crate::engine::command::{Arguments, Reader, Writer};

            pub struct Partial $(<$own: Arguments>)? {
                $(pub $field: <$kind as Arguments>::Partial,)*
            }

            impl $(<$own: Arguments>)? Default for Partial $(<$own>)? {
                fn default() -> Self {
                    Self { $($field: Default::default(),)* }
                }
            }

            impl $(<$own: Arguments>)? Arguments for $name $(<$own>)? {
                type Partial = Partial $(<$own>)?;

                fn read(reader: &mut Reader<'_>) -> $crate::engine::Done<Self> {
                    Ok(Self { $($field: <$kind as Arguments>::read(reader)?,)* })
                }

                fn read_partial(reader: &mut Reader<'_>) -> Self::Partial {
                    Partial { $($field: <$kind as Arguments>::read_partial(reader),)* }
                }

                fn write(&self, writer: &mut Writer) {
                    $(Arguments::write(&self.$field, writer);)*
                }

                fn write_partial(partial: &Self::Partial, writer: &mut Writer) {
                    $(<$kind as Arguments>::write_partial(&partial.$field, writer);)*
                }
            }
        };

        $crate::engine::arguments! { @params $game $name [$($own)?] $($field: $kind $(= $param)?,)* }
    };
    (@params [$game:ident] $name:ident [] $($fields:tt)*) => {
        impl $crate::engine::command::Params<$game> for $name {
            $crate::engine::arguments! { @list $game $($fields)* }
        }
    };
    (@params [$game:ident: $bound:path] $name:ident [$($own:ident)?] $($fields:tt)*) => {
        impl<$game: $bound $(, $own: $crate::engine::command::Params<$game>)?> $crate::engine::command::Params<$game>
            for $name $(<$own>)?
        {
            $crate::engine::arguments! { @list $game $($fields)* }
        }
    };
    (@list $game:ident $($field:ident: $kind:ty $(= $param:expr)?,)*) => {
        fn params() -> Vec<$crate::engine::Param<$game>> {
            #[allow(unused_imports)]
            use $crate::engine::command::param::{after, dice, flag, option, text, word, words};
            $crate::engine::command::joined(&mut [$($crate::engine::arguments!(@one $game $field: $kind $(= $param)?)),*])
        }
    };
    (@one $game:ident $field:ident: $kind:ty = $param:expr) => {
        <$kind as $crate::engine::command::Declared>::params::<$game>(stringify!($field), $param)
    };
    (@one $game:ident $field:ident: $kind:ty) => {
        <$kind as $crate::engine::command::Params<$game>>::params()
    };
}
pub(crate) use arguments;
