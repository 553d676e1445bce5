//! How a form asks for a value, and what it starts with. None of this bears on a typed line.

/// What the GM most likely means by a slot. For people, a selection or marks come before any of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meant {
    /// Nothing more is known.
    Anything,
    /// One of the party, as for loot, growth and checks.
    Hero,
    /// The worst hurt of the helper's side.
    Patient,
    /// The last one hit, or else an enemy of whoever has the turn.
    Victim,
    /// The actor's last target, or their side's, while it stands.
    Target,
    /// The actor's last weapon, or else the first on the list. This word stands for none, and is not repeated.
    Weapon(&'static str),
    /// What is taken in hand, after which the last weapon is no longer meant.
    TakenUp,
    /// What it was the last time, or else this.
    Again(&'static str),
}

/// Where a long form puts a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Asked {
    /// Ahead of the others, wherever it is declared.
    Foremost,
    First,
    /// Behind "More", unless it is needed or has a value.
    Later,
    Never,
}
