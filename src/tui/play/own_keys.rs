//! The keys of the play screen that are no commands.

use super::KeyAction;
use crate::tui::overlays;

/// In the order that the help and the footer have them. The config file knows each by its name.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Own {
    Overrule,
    Edit,
    Command,
    Entries,
    Journal,
    Scenes,
    /// Only games with a battle map have it.
    MapEditor,
    Curtain,
    Zoom,
    Menu,
    Keys,
    Quit,
}

impl Own {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn usual_key(self) -> char {
        self.about().0
    }

    pub fn help(self) -> &'static str {
        self.about().1
    }

    fn about(self) -> (char, &'static str) {
        match self {
            Self::Overrule => ('!', "Overrule the refusal just shown"),
            Self::Edit => ('e', "Read the selected sheet, or correct HP or any value"),
            Self::Command => (':', "Type a command, with history and completion"),
            Self::Entries => ('L', "Browse the log, and correct an old mistake"),
            Self::Journal => ('J', "Open the notebook: pages and tables"),
            Self::Scenes => ('/', "Prepare scenes, and start them"),
            Self::MapEditor => (',', "Draw, make or import a battle map, and set people down on it"),
            Self::Curtain => ('z', "Show only what the players may see"),
            Self::Zoom => ('`', "Give a pane the whole screen; again, the next one"),
            Self::Menu => ('m', "Find any action by a few letters (also Ctrl-P)"),
            Self::Keys => ('?', "These keys, and the rules"),
            Self::Quit => ('q', "Leave the table; everything is saved already"),
        }
    }

    /// All that it does is in the menu too.
    pub fn can_do_without_a_key(self) -> bool {
        matches!(self, Self::MapEditor | Self::Zoom)
    }

    pub(super) fn action(self) -> KeyAction {
        match self {
            Self::Overrule => KeyAction::Overrule,
            Self::Edit => KeyAction::Open(overlays::sheet),
            Self::Command => KeyAction::Open(overlays::command),
            Self::Entries => KeyAction::Open(overlays::entries),
            Self::Journal => KeyAction::Open(overlays::journal),
            Self::Scenes => KeyAction::Open(overlays::scenes),
            Self::MapEditor => KeyAction::Open(overlays::map::editor),
            Self::Curtain => KeyAction::PlayersView,
            Self::Zoom => KeyAction::Zoom(None),
            Self::Menu => KeyAction::Palette,
            Self::Keys => KeyAction::Help,
            Self::Quit => KeyAction::Leave,
        }
    }
}
