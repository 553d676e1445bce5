//! How a rule writes to the log, and how it refuses.

/// Logs an event: `tell!(play, &who, Result, Bad, "takes {damage}", damage)`.
///
/// After whom it is told of come its [`EventKind`], with any [`Mark`] in brackets, its [`Tone`], and
/// a [`phrase!`](crate::engine::phrase). If nobody will read it, none of this is worked out.
macro_rules! tell {
    ($play:expr, $who:expr, $kind:ident $(($mark:ident))?, $tone:expr, $($says:tt)+) => {
        if $play.is_logging() {
            let tone = {
                #[allow(unused_imports)]
                use $crate::engine::Tone::*;
                $tone
            };
            let mark = None$(.or(Some($crate::engine::Mark::$mark)))?;
            let says = $crate::engine::phrase!($($says)+);
            $play.tell(Into::<Option<&$crate::engine::Who>>::into($who), $crate::engine::EventKind::$kind, mark, tone, says)
        }
    };
}
pub(crate) use tell;

/// Adds someone's figures to the event just told. A foe's are for the GM alone.
macro_rules! figures {
    ($play:expr, $who:expr, $($says:tt)+) => {
        if $play.is_logging() {
            let more = $crate::engine::phrase!(" · {more}", more = $crate::engine::phrase!($($says)+));
            $play.add_to_latest($crate::engine::private($who, more))
        }
    };
}
pub(crate) use figures;

/// Adds a remark for the GM alone to the event just told.
macro_rules! aside {
    ($play:expr, $($says:tt)+) => {
        if $play.is_logging() {
            let more = $crate::engine::phrase!(" · {more}", more = $crate::engine::phrase!($($says)+));
            $play.add_to_latest(more.aside())
        }
    };
}
pub(crate) use aside;

/// A rule that must hold unless the GM overrules it: `rule!(play, ap >= cost, "...")`.
macro_rules! rule {
    ($play:expr, $holds:expr, $($text:tt)+) => {{
        let holds: bool = $holds;
        if !holds {
            $play.breach(format!($($text)+))?;
        }
    }};
}
pub(crate) use rule;
