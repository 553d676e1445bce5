//! How tones look. Colour is never the only signal.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use serde::Deserialize;

use crate::engine::Tone;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Theme {
    /// Mid tones that read on dark and light terminals alike.
    Ember,
    Dark,
    Light,
    /// Under `NO_COLOR` crossterm turns each colour into a reset that cancels reverse video, so
    /// this has none at all.
    #[serde(alias = "NoColor")]
    NoColour,
}

/// One of the terminal's 256 colours for each of Ember, Dark and Light.
type Shades = [u8; 3];

const EMBER: Shades = [166, 208, 130];
const RED: Shades = [167, 203, 124];

impl Theme {
    fn coloured(self, [ember, dark, light]: Shades) -> Style {
        match self {
            Self::Ember => Style::new().fg(Color::Indexed(ember)),
            Self::Dark => Style::new().fg(Color::Indexed(dark)),
            Self::Light => Style::new().fg(Color::Indexed(light)),
            Self::NoColour => Style::new(),
        }
    }

    pub fn style(self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => Style::new(),
            Tone::Faint if self == Self::NoColour => Style::new().dim(),
            Tone::Faint => self.coloured([244, 247, 241]),
            Tone::Strong => Style::new().bold(),
            Tone::Accent => self.coloured(EMBER).bold(),
            Tone::Good => self.coloured([70, 113, 28]),
            Tone::Warn => self.coloured([172, 221, 94]),
            Tone::Bad => self.coloured(RED),
            Tone::Story => self.coloured([138, 181, 95]).italic(),
            Tone::Chosen => self.coloured(EMBER).bold().reversed(),
            Tone::Red => self.coloured(RED).bold(),
            Tone::Green => self.coloured([35, 78, 29]).bold(),
            Tone::Blue => self.coloured([32, 75, 25]).bold(),
        }
    }

    pub fn border(self, lit: bool) -> Style {
        self.coloured(if lit { EMBER } else { [95, 95, 138] })
    }

    /// A die glows hotter as its face rises.
    pub fn heat(self, face: i32) -> Style {
        self.coloured(match face {
            ..=1 => [101, 187, 59],
            2 => [136, 222, 94],
            3 => [172, 214, 130],
            4 => [208, 208, 166],
            5 => [202, 202, 160],
            _ => [196, 196, 124],
        })
    }
}

/// Redraws the program's own glyphs in ASCII. People's text in other scripts is left as it is.
pub fn to_ascii(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        let plain = match cell.symbol().chars().next().unwrap_or(' ') {
            '─' | '╌' | '–' | '—' | '−' => '-',
            '━' | '═' => '=',
            '│' | '┃' | '╎' | '▏' => '|',
            '╱' => '/',
            '╲' => '\\',
            '░' | '▁' | '·' | '∘' | '…' => '.',
            '▒' => ':',
            '▚' => '!',
            '▓' => '%',
            '\u{2500}'..='\u{257f}' => '+',
            '\u{2580}'..='\u{259f}' | '■' | '▪' => '#',
            '●' | '★' | '◉' | '✓' | '◆' => '*',
            '○' | '□' | '◇' | '◌' => 'o',
            '▶' | '›' | '▸' | '→' | '⏎' | '◣' => '>',
            '◂' | '←' | '‹' => '<',
            '↑' => '^',
            '↓' => 'v',
            '\u{25a0}'..='\u{25ff}' => '*',
            '×' | '✗' => 'x',
            '±' => '~',
            _ => continue,
        };
        cell.set_char(plain);
    }
}
