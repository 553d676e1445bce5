//! How tones look. Colour is never the only signal.

mod ascii;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use serde::{Deserialize, Serialize};

pub use ascii::to_ascii;

use crate::engine::{Accent, Tone};

/// The user's choice of colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
pub enum Scheme {
    /// Like `Light`, it paints its own background, and so looks the same in any terminal.
    Dark,
    Light,
    /// Mid tones on the terminal's own background, be that dark or light.
    Ember,
    /// The terminal's own sixteen colours.
    Sixteen,
    /// Under `NO_COLOR` crossterm turns each colour into a reset that cancels reverse video, so
    /// this has none at all.
    #[serde(alias = "NoColor")]
    NoColour,
}

/// One colour in every scheme: three of the terminal's 256, and one of its sixteen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    dark: u8,
    light: u8,
    ember: u8,
    sixteen: Color,
}

impl Ink {
    pub const fn new(dark: u8, light: u8, ember: u8, sixteen: Color) -> Self {
        Self { dark, light, ember, sixteen }
    }

    /// A die glows hotter as its face rises.
    pub fn heat(face: i32) -> Self {
        match face {
            ..=1 => Self::new(187, 59, 101, Color::Gray),
            2 => Self::new(222, 58, 100, Color::Yellow),
            3 => Self::new(214, 94, 130, Color::Yellow),
            4 => Self::new(208, 88, 166, Color::LightRed),
            5 => Self::new(202, 124, 167, Color::LightRed),
            _ => Self::new(203, 160, 196, Color::LightRed),
        }
    }

    /// Its brightest shade on any background: for a patch of colour, which need not be read.
    pub fn vivid(self) -> Self {
        Self { light: self.dark, ember: self.dark, ..self }
    }

    const FAINT: Self = Self::new(246, 241, 243, Color::DarkGray);
    const GOOD: Self = Self::new(113, 22, 64, Color::Green);
    const WARN: Self = Self::new(221, 94, 130, Color::Yellow);
    const BAD: Self = Self::new(203, 124, 167, Color::LightRed);
    const STORY: Self = Self::new(187, 95, 101, Color::Reset);
    const GREEN: Self = Self::new(78, 22, 29, Color::Green);
    const BLUE: Self = Self::new(75, 25, 32, Color::LightBlue);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub scheme: Scheme,
    /// That of the game in play.
    pub accent: Accent,
}

impl Theme {
    pub fn has_colour(self) -> bool {
        self.scheme != Scheme::NoColour
    }

    /// Whether it has colours enough to shade one background against another.
    pub fn has_shades(self) -> bool {
        !matches!(self.scheme, Scheme::Sixteen | Scheme::NoColour)
    }

    pub fn colour(self, ink: Ink) -> Option<Color> {
        match self.scheme {
            Scheme::Dark => Some(Color::Indexed(ink.dark)),
            Scheme::Light => Some(Color::Indexed(ink.light)),
            Scheme::Ember => Some(Color::Indexed(ink.ember)),
            Scheme::Sixteen => Some(ink.sixteen),
            Scheme::NoColour => None,
        }
    }

    pub fn ink(self, ink: Ink) -> Style {
        Style { fg: self.colour(ink), ..Style::new() }
    }

    /// The accent itself, and the duller one of frames.
    pub fn accents(self) -> [Ink; 2] {
        use Color::{Cyan, DarkGray, LightBlue, LightCyan, LightMagenta, Yellow};
        match self.accent {
            Accent::Orange => [Ink::new(208, 88, 166, Yellow), Ink::new(95, 180, 95, DarkGray)],
            Accent::Teal => [Ink::new(43, 23, 30, Cyan), Ink::new(23, 109, 66, DarkGray)],
            Accent::Rose => [Ink::new(213, 90, 163, LightMagenta), Ink::new(96, 182, 96, DarkGray)],
            Accent::Violet => [Ink::new(147, 55, 99, LightBlue), Ink::new(60, 146, 60, DarkGray)],
            Accent::Sky => [Ink::new(45, 25, 32, LightCyan), Ink::new(24, 110, 67, DarkGray)],
        }
    }

    pub fn style(self, tone: Tone) -> Style {
        let [accent, _] = self.accents();
        match tone {
            Tone::Plain => Style::new(),
            Tone::Faint if !self.has_colour() => Style::new().dim(),
            Tone::Faint => self.ink(Ink::FAINT),
            Tone::Strong => Style::new().bold(),
            Tone::Accent => self.ink(accent).bold(),
            Tone::Good => self.ink(Ink::GOOD),
            Tone::Warn => self.ink(Ink::WARN),
            Tone::Bad => self.ink(Ink::BAD),
            Tone::Story => self.ink(Ink::STORY).italic(),
            Tone::Chosen => self.ink(accent).bold().reversed(),
            Tone::Red => self.ink(Ink::BAD).bold(),
            Tone::Green => self.ink(Ink::GREEN).bold(),
            Tone::Blue => self.ink(Ink::BLUE).bold(),
        }
    }

    pub fn border(self, lit: bool) -> Style {
        match lit || self.has_colour() {
            true => self.ink(self.accents()[usize::from(!lit)]),
            false => Style::new().dim(),
        }
    }

    /// A background that lifts a row, a band or a card off the rest. Only a scheme that paints its
    /// own background has one, so it is never the only signal.
    pub fn raised(self) -> Style {
        match self.scheme {
            Scheme::Dark => Style::new().bg(Color::Indexed(235)),
            Scheme::Light => Style::new().bg(Color::Indexed(254)),
            Scheme::Ember | Scheme::Sixteen | Scheme::NoColour => Style::new(),
        }
    }

    /// For what stands behind a pop-up, and is not to be read.
    pub fn dimmed(self) -> Style {
        match self.has_colour() {
            true => self.ink(Ink::new(238, 251, 243, Color::DarkGray)),
            false => Style::new().dim(),
        }
    }

    pub fn heat(self, face: i32) -> Style {
        self.ink(Ink::heat(face))
    }

    /// Gives the scheme's own colours to whatever was drawn with none.
    pub fn fill(self, buffer: &mut Buffer) {
        let (text, paper) = match self.scheme {
            Scheme::Dark => (253, 233),
            Scheme::Light => (234, 231),
            Scheme::Ember | Scheme::Sixteen | Scheme::NoColour => return,
        };
        for cell in &mut buffer.content {
            for (colour, own) in [(&mut cell.fg, text), (&mut cell.bg, paper)] {
                if *colour == Color::Reset {
                    *colour = Color::Indexed(own);
                }
            }
        }
    }
}
