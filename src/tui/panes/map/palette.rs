//! The map's colours. It has a background of its own, so that it reads on any terminal.

use ratatui::style::{Color, Style};

use crate::tui::theme::{Scheme, Theme};

/// One of the terminal's 256 colours for a dark map, and one for a light one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shade(u8, u8);

impl Shade {
    pub const FLOOR: Self = Self(235, 255);
    pub const LAMPLIT: Self = Self(238, 230);
    pub const DIM: Self = Self(234, 253);
    pub const DARK: Self = Self(232, 249);
    /// Floor that the players do not see.
    pub const FOGGED: Self = Self(233, 251);
    pub const RAISED: [Self; 3] = [Self(237, 230), Self(238, 229), Self(240, 228)];
    pub const SUNKEN: Self = Self(234, 253);
    pub const PIT: Self = Self(16, 240);
    pub const WATER: Self = Self(24, 153);
    pub const DEEP_WATER: Self = Self(17, 111);
    pub const THICKET: Self = Self(22, 151);
    pub const WALL: Self = Self(95, 138);
    pub const FOGGED_WALL: Self = Self(238, 246);
    /// For the cheapest move, and then dearer ones by turns.
    pub const REACH: [Self; 3] = [Self(240, 194), Self(238, 252), Self(237, 254)];
    pub const AREA: Self = Self(94, 223);
    pub const FLAMES: Self = Self(88, 217);
    pub const HAZARD: Self = Self(52, 224);
    pub const SMOKE: Self = Self(60, 189);
    pub const ZONE: Self = Self(23, 195);

    pub const GRID: Self = Self(241, 248);
    pub const THIN_WALL: Self = Self(181, 95);
    pub const RUBBLE: Self = Self(137, 137);
    pub const WOOD: Self = Self(179, 130);
    pub const LEAVES: Self = Self(71, 28);
    pub const RIPPLE: Self = Self(75, 25);
    pub const SECRET: Self = Self(177, 91);
    pub const DANGER: Self = Self(203, 160);
    pub const GOLD: Self = Self(221, 130);
    pub const GOOD: Self = Self(113, 28);
    pub const STEP: Self = Self(80, 29);
    pub const EMBER: Self = Self(208, 166);
    pub const INK: Self = Self(255, 232);
    pub const PAPER: Self = Self(16, 231);

    pub const PARTY: Self = Self(75, 25);
    pub const FOES: Self = Self(203, 124);
    pub const THIRD: Self = Self(186, 100);
    pub const HIDDEN: Self = Self(248, 241);
    pub const HEIGHT: Self = Self(252, 240);
    pub const HEALTH: [Self; 3] = [Self(124, 196), Self(178, 214), Self(64, 71)];
    /// The part of a token that its wounds have emptied.
    pub const WOUNDS: Self = Self(237, 252);

    /// For a token beside another of its side.
    pub fn paler(self) -> Self {
        match self {
            Self::PARTY => Self(117, 26),
            Self::FOES => Self(210, 160),
            other => other,
        }
    }

    /// For its letters on [`Self::WOUNDS`].
    pub fn on_wounds(self) -> Self {
        Self(self.paler().0, self.1)
    }

    pub fn colour(self, theme: Theme) -> Option<Color> {
        match theme.scheme {
            Scheme::Ember | Scheme::Dark => Some(Color::Indexed(self.0)),
            Scheme::Light => Some(Color::Indexed(self.1)),
            Scheme::Sixteen => self.of_sixteen(),
            Scheme::NoColour => None,
        }
    }

    fn of_sixteen(self) -> Option<Color> {
        Some(match self {
            Self::GRID | Self::WALL | Self::FOGGED_WALL => Color::DarkGray,
            Self::RUBBLE | Self::GOLD | Self::WOOD | Self::THIRD | Self::EMBER => Color::Yellow,
            Self::LEAVES | Self::GOOD => Color::Green,
            Self::PARTY => Color::LightBlue,
            Self::FOES => Color::LightRed,
            Self::SECRET => Color::Magenta,
            Self::STEP => Color::Cyan,
            _ => return None,
        })
    }

    pub fn ink(self, theme: Theme) -> Style {
        Style { fg: self.colour(theme), ..Style::new() }
    }

    pub fn paper(self, theme: Theme) -> Style {
        Style { bg: self.colour(theme).filter(|_| theme.has_shades()), ..Style::new() }
    }

    /// As the background of bold text, or without shades in reverse video.
    pub fn solid(self, theme: Theme) -> Style {
        match theme.has_shades() {
            true => self.paper(theme).patch(Self::PAPER.ink(theme)).bold(),
            false => self.ink(theme).reversed().bold(),
        }
    }
}
