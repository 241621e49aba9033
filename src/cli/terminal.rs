//! The real terminal: taking it over, feeding a session from it, and always handing it back.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Instant;
use std::{env, thread};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use crossterm::{cursor, execute, style, terminal};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::Failure;
use super::args::{Colours, Display};
use super::session::{Interruption, Session};
use crate::tui::{Depth, Input, Key, Look, Painter};

/// No screen is laid out for more, and a wild size must not take the memory for it.
const LARGEST: (u16, u16) = (1000, 500);

pub fn look(display: &Display) -> Look {
    let variable = |name| env::var(name).unwrap_or_default();
    let term = variable("TERM");
    let depth = match display.colours {
        Some(Colours::Full) => Depth::Full,
        Some(Colours::Many) => Depth::Many,
        Some(Colours::Few) => Depth::Few,
        Some(Colours::None) => Depth::None,
        None if !variable("NO_COLOR").is_empty() || term == "dumb" => Depth::None,
        None if ["truecolor", "24bit"].contains(&variable("COLORTERM").as_str()) || cfg!(windows) => {
            Depth::Full
        }
        None if term.ends_with("-direct") => Depth::Full,
        None if term.contains("256") => Depth::Many,
        None => Depth::Few,
    };
    Look { depth, ascii: display.ascii }
}

/// As [`look`], for what is printed: a pipe or a file gets no colours unless they are asked for.
pub fn printing_look(display: &Display) -> Look {
    let look = look(display);
    if display.colours.is_none() && !io::stdout().is_terminal() {
        Look { depth: Depth::None, ..look }
    } else {
        look
    }
}

/// How wide what is printed may be.
pub fn columns() -> u16 {
    let size = terminal::size().ok().filter(|_| io::stdout().is_terminal());
    size.map_or(80, |(columns, _)| columns.clamp(30, LARGEST.0))
}

/// The session is begun only once there is known to be a terminal, so that none leaves a save behind in vain.
pub fn run(look: Look, begin: impl FnOnce() -> Result<Session, Failure>) -> Result<(), Failure> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        let message =
            "this command needs a terminal, and none is attached; scripts can play through `assegai engine`";
        return Err(Failure::Other(message.into()));
    }
    let mut session = begin()?;
    let (sender, messages) = mpsc::channel();
    signals::forward(sender.clone())?;
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        hand_back();
        report_panic(panic);
    }));

    let played = take_over().and_then(|()| {
        thread::spawn(move || forward_input(&sender));
        play(&mut session, look, &messages)
    });
    hand_back();
    session.sync();
    played?;
    Ok(session.farewell().map_or(Ok(()), |farewell| writeln!(io::stdout(), "{farewell}"))?)
}

enum Message {
    Input(Input),
    /// The terminal may no longer show what was last drawn.
    Repaint,
    Quit,
}

fn play(session: &mut Session, look: Look, messages: &Receiver<Message>) -> io::Result<()> {
    let mut painter = Painter::default();
    loop {
        let (width, height) = terminal::size()?;
        let mut buffer = Buffer::empty(Rect::new(0, 0, width.min(LARGEST.0), height.min(LARGEST.1)));
        session.draw(&mut buffer, look);
        let mut out = io::stdout().lock();
        out.write_all(painter.paint(buffer).as_bytes())?;
        out.flush()?;
        drop(out);
        session.sync();

        let asleep = Instant::now();
        let message = match session.wake_in() {
            Some(wait) => messages.recv_timeout(wait),
            None => messages.recv().map_err(RecvTimeoutError::from),
        };
        session.tick(asleep.elapsed());
        match message {
            Ok(Message::Input(input)) => match session.handle(input) {
                Some(Interruption::Quit) => return Ok(()),
                Some(Interruption::Suspend) => {
                    hand_back();
                    signals::stop()?;
                    take_over()?;
                    painter = Painter::default();
                }
                None => {}
            },
            Ok(Message::Repaint) => painter = Painter::default(),
            Ok(Message::Quit) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(
        io::stdout(),
        terminal::EnterAlternateScreen,
        terminal::DisableLineWrap,
        event::EnableMouseCapture,
        cursor::Hide
    )
}

/// Each part is tried whatever became of the other: the terminal may be half gone.
fn hand_back() {
    let _ = execute!(
        io::stdout(),
        style::SetAttribute(style::Attribute::Reset),
        event::DisableMouseCapture,
        terminal::EnableLineWrap,
        terminal::LeaveAlternateScreen,
        cursor::Show
    );
    let _ = terminal::disable_raw_mode();
}

fn forward_input(sender: &Sender<Message>) {
    loop {
        let message = event::read().map_or(Some(Message::Quit), |event| translate(&event));
        let is_last = matches!(message, Some(Message::Quit));
        if message.is_some_and(|message| sender.send(message).is_err()) || is_last {
            return;
        }
    }
}

fn translate(event: &Event) -> Option<Message> {
    let input = match *event {
        Event::Resize(..) => return Some(Message::Repaint),
        // Windows reports the release of a key as well as its press.
        Event::Key(key) if key.kind == KeyEventKind::Release => return None,
        Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => match key.code {
            KeyCode::Char('c') => Input::Interrupt,
            KeyCode::Char('z') => Input::Suspend,
            KeyCode::Char('l') => return Some(Message::Repaint),
            KeyCode::Char('j') => Input::Key(Key::Enter),
            KeyCode::Char('h') => Input::Key(Key::Backspace),
            _ => return None,
        },
        Event::Key(key) => Input::Key(match key.code {
            KeyCode::Char(letter) => Key::Char(letter),
            KeyCode::Enter => Key::Enter,
            KeyCode::Esc => Key::Escape,
            KeyCode::Tab => Key::Tab,
            KeyCode::BackTab => Key::BackTab,
            KeyCode::Backspace => Key::Backspace,
            KeyCode::Up => Key::Up,
            KeyCode::Down => Key::Down,
            KeyCode::Left => Key::Left,
            KeyCode::Right => Key::Right,
            KeyCode::PageUp => Key::PageUp,
            KeyCode::PageDown => Key::PageDown,
            _ => return None,
        }),
        Event::Mouse(mouse) => match (mouse.kind, Position::new(mouse.column, mouse.row)) {
            (MouseEventKind::Down(MouseButton::Left), at) => Input::Click(at),
            (MouseEventKind::Moved, at) => Input::Point(at),
            (MouseEventKind::ScrollUp, _) => Input::Scroll(-3),
            (MouseEventKind::ScrollDown, _) => Input::Scroll(3),
            _ => return None,
        },
        _ => return None,
    };
    Some(Message::Input(input))
}

#[cfg(unix)]
mod signals {
    use std::sync::mpsc::Sender;
    use std::{io, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};

    use super::{Input, Message};

    pub fn forward(sender: Sender<Message>) -> io::Result<()> {
        let mut signals =
            signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ])?;
        thread::spawn(move || {
            signals.forever().try_for_each(|signal| match signal {
                SIGTSTP => sender.send(Message::Input(Input::Suspend)),
                // The save has hit a limit on file size. The write fails, and the player is told.
                SIGXFSZ => Ok(()),
                _ => sender.send(Message::Quit),
            })
        });
        Ok(())
    }

    /// Returns when the shell brings the game back.
    pub fn stop() -> io::Result<()> {
        signal_hook::low_level::emulate_default_handler(SIGTSTP)
    }
}

#[cfg(not(unix))]
#[expect(clippy::unnecessary_wraps, reason = "the same signatures as on Unix")]
mod signals {
    pub fn forward(_: std::sync::mpsc::Sender<super::Message>) -> std::io::Result<()> {
        Ok(())
    }

    pub fn stop() -> std::io::Result<()> {
        Ok(())
    }
}
