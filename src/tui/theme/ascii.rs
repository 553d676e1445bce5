//! The screen in ASCII alone.

use ratatui::buffer::Buffer;

/// Redraws the program's own glyphs in ASCII. People's text in other scripts is left as it is.
pub fn to_ascii(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        let plain = match cell.symbol().chars().next().unwrap_or(' ') {
            '─' | '╌' | '–' | '—' | '−' => '-',
            '━' | '═' => '=',
            '│' | '║' | '╻' | '┃' | '╎' | '▏' => '|',
            '╱' => '/',
            '╲' => '\\',
            '░' | '▁' | '·' | '∘' | '…' => '.',
            '▒' => ':',
            '▚' => '!',
            '▓' => '%',
            '\u{2500}'..='\u{257f}' => '+',
            '\u{2580}'..='\u{259f}' | '■' | '▪' => '#',
            '†' => '+',
            '●' | '★' | '◉' | '✓' | '◆' => '*',
            '○' | '□' | '◇' | '◌' => 'o',
            '▮' => '!',
            '▯' => '_',
            '◐' | '◈' | '◭' => '-',
            '△' => '.',
            '▲' => '^',
            '▼' => 'v',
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
