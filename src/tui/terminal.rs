//! Taking over the terminal, hearing from it, and giving it back.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{cursor, execute};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};

use super::input::Key;

pub enum Wakeup {
    Key(Key),
    /// No more keys are read until this is dropped, so another program can have the terminal.
    Paused(Sender<()>),
    Redraw,
    Tick,
    /// The terminal has gone, or we have been told to.
    Closed,
}

/// Whether the terminal is ours. Giving it back twice would move the cursor over what was printed
/// in between.
static HELD: AtomicBool = AtomicBool::new(false);

/// Holds the terminal until it is dropped.
pub struct Screen {
    terminal: Option<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    mouse: bool,
    /// A signal has told us to end.
    dismissed: Arc<AtomicBool>,
}

impl Screen {
    pub fn enter(events: &Sender<Wakeup>, mouse: bool) -> io::Result<Self> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Err(io::Error::other(
                "The full screen needs a terminal. For plain text, use `firebox run FILE`.",
            ));
        }
        let mut screen = Self { terminal: None, mouse, dismissed: Arc::default() };
        #[cfg(unix)]
        listen_for_signals(events.clone(), &screen.dismissed)?;
        end_on_panic();
        screen.take_over()?;
        listen_for_keys(events.clone());
        Ok(screen)
    }

    fn take_over(&mut self) -> io::Result<()> {
        enable_raw_mode()?;
        HELD.store(true, Ordering::SeqCst);
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            crossterm::terminal::Clear(crossterm::terminal::ClearType::All)
        )?;
        // A Windows console does not pass the brackets on, so there a paste is known by its speed.
        if cfg!(unix) {
            execute!(io::stdout(), EnableBracketedPaste)?;
        }
        if self.mouse {
            execute!(io::stdout(), EnableMouseCapture)?;
        }
        // Standard output's own buffer would send a frame a kilobyte at a time.
        let whole_frames = BufWriter::with_capacity(64 << 10, io::stdout());
        self.terminal = Some(Terminal::new(CrosstermBackend::new(whole_frames))?);
        Ok(())
    }

    fn let_go(&mut self) {
        // Dropping a `Terminal` prints, and so panics, once the terminal has closed.
        std::mem::forget(self.terminal.take());
        give_back();
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        self.terminal.as_mut().map_or(Ok(()), |terminal| terminal.draw(paint).map(drop))
    }

    /// Gives the terminal to another program for a while. Keys must be [`Wakeup::Paused`].
    pub fn lend(&mut self, work: &mut dyn FnMut() -> Result<String, String>) -> Result<String, String> {
        self.let_go();
        let done = work();
        // If the terminal has gone, the next wait says so. What was written must be kept first.
        drop(self.take_over());
        done
    }

    /// Returns when the shell brings us back.
    pub fn suspend(&mut self) -> io::Result<()> {
        self.let_go();
        #[cfg(unix)]
        {
            signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
            // Woken by `bg` or `kill %1`, we are in the background, where touching the terminal
            // stops us again. The signal to end may reach another thread, and later.
            let own = rustix::process::getpgrp();
            let is_behind = || rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|front| front != own);
            while is_behind() && !self.dismissed.load(Ordering::SeqCst) {
                thread::sleep(Duration::from_millis(100));
            }
        }
        if self.dismissed.load(Ordering::SeqCst) { Ok(()) } else { self.take_over() }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.let_go();
    }
}

/// The one clean-up for every exit. If it fails, there is no terminal left to put in order.
fn give_back() {
    if !HELD.swap(false, Ordering::SeqCst) {
        return;
    }
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    let _ = disable_raw_mode();
}

/// A panic on any thread ends the process, with its message on the ordinary screen. The save needs
/// nothing from us: it is as safe as after a kill.
fn end_on_panic() {
    const STATUS: i32 = 101;
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let _no_more_drawing = io::stdout().lock();
        give_back();
        report(panic);
        std::process::exit(STATUS);
    }));
}

/// On a thread of its own, because reading from a closed terminal never returns.
fn listen_for_keys(events: Sender<Wakeup>) {
    thread::spawn(move || {
        // However it ends, no more keys will come.
        drop(read_keys(|event| {
            // The one key that can start the user's own editor, which needs the keys that follow it.
            let may_lend = matches!(event, Wakeup::Key(Key::Char('E')));
            let is_heard = events.send(event).is_ok();
            if may_lend {
                let (pause, ended) = std::sync::mpsc::channel();
                drop(events.send(Wakeup::Paused(pause)));
                while ended.recv().is_ok() {}
            }
            is_heard
        }));
        drop(events.send(Wakeup::Closed));
    });
}

#[cfg(unix)]
fn read_keys(send: impl Fn(Wakeup) -> bool) -> io::Result<()> {
    loop {
        let event = match crossterm::event::read()? {
            crossterm::event::Event::Resize(..) => Some(Wakeup::Redraw),
            other => Key::of(other).map(Wakeup::Key),
        };
        if !event.is_none_or(&send) {
            return Ok(());
        }
    }
}

#[cfg(windows)]
fn read_keys(send: impl Fn(Wakeup) -> bool) -> io::Result<()> {
    let mut records = super::console::Records::open()?;
    while super::console::next_events(&mut records)?.into_iter().all(&send) {}
    Ok(())
}

#[cfg(unix)]
fn listen_for_signals(events: Sender<Wakeup>, dismissed: &Arc<AtomicBool>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(dismissed))?;
    }
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    thread::spawn(move || {
        for signal in &mut signals {
            // An editor that has the terminal has been suspended, and the shell waits for us to stop too.
            if signal == SIGTSTP && !HELD.load(Ordering::SeqCst) {
                drop(signal_hook::low_level::emulate_default_handler(SIGTSTP));
                continue;
            }
            drop(events.send(if signal == SIGTSTP { Wakeup::Key(Key::Suspend) } else { Wakeup::Closed }));
        }
    });
    Ok(())
}

/// Blocks for the next event, or until a tick is due. A terminal can close without a signal, so
/// it is checked now and then.
pub fn wait(events: &Receiver<Wakeup>, tick: Option<Duration>) -> Wakeup {
    const CHECK_EVERY: Duration = Duration::from_secs(2);
    let mut left = tick.unwrap_or(Duration::MAX);
    while !left.is_zero() {
        match events.recv_timeout(left.min(CHECK_EVERY)) {
            Ok(event) => return event,
            Err(RecvTimeoutError::Timeout) if io::stdin().is_terminal() => {
                left = left.saturating_sub(CHECK_EVERY)
            }
            Err(_) => return Wakeup::Closed,
        }
    }
    Wakeup::Tick
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const THREAD: &str = "FIREBOX_TEST_PANICS_ON";

    /// The test runs itself again in a terminal, and there it panics.
    #[test]
    fn a_panic_on_any_thread_gives_the_terminal_back_and_can_be_read() {
        if let Ok(which) = std::env::var(THREAD) {
            let (sender, events) = std::sync::mpsc::channel();
            let mut screen = Screen::enter(&sender, true).unwrap();
            screen.draw(|frame| frame.render_widget("the table", frame.area())).unwrap();
            assert!(which != "main", "the boiler burst");
            thread::spawn(|| panic!("the boiler burst"));
            return drop(events.recv_timeout(Duration::from_secs(30)));
        }
        for which in ["main", "another"] {
            let pair = native_pty_system().openpty(PtySize::default()).unwrap();
            let modes = || pair.master.get_termios().unwrap().local_flags;
            let first_modes = modes();
            let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
            command.args(["--nocapture", "a_panic_on_any_thread_gives_the_terminal_back"]);
            command.env(THREAD, which);
            command.env("RUST_BACKTRACE", "0");
            let mut child = pair.slave.spawn_command(command).unwrap();
            drop(pair.slave);
            let mut printed = Vec::new();
            drop(pair.master.try_clone_reader().unwrap().read_to_end(&mut printed));
            assert_eq!((child.wait().unwrap().exit_code(), modes()), (101, first_modes));

            let mut emulator = vt100::Parser::default();
            emulator.process(&printed);
            emulator.process(b"$ ");
            let (screen, shown) = (emulator.screen(), emulator.screen().contents());
            assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
            assert!(shown.contains("the boiler burst") && shown.trim_end().ends_with('$'), "{shown}");
        }
    }
}
