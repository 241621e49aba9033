//! The real terminal: taking it over, feeding a session from it, and always handing it back.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{env, thread};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use crossterm::{cursor, execute, style, terminal};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::args::Display;
use super::session::{Interruption, Screen, Session};
use super::{Failure, Home, signals};
use crate::net::Wake;
use crate::tui::{Depth, Input, Key, Look, Painter, Preferences};

/// No screen is laid out for more, and a wild size must not take the memory for it.
const LARGEST: (u16, u16) = (1000, 500);

/// The player's settings, under the options of this run.
fn preferences(home: &Home, display: &Display) -> Result<Preferences, Failure> {
    let reported = Depth::reported(|name| env::var(name).unwrap_or_default());
    // Windows' terminals have full colour, and do not say so.
    let reported = if cfg!(windows) && reported == Depth::Few { Depth::Full } else { reported };
    let mut preferences = Preferences::new(home.settings()?, reported);
    preferences.now.colours = display.colours.map(Depth::from).or(preferences.now.colours);
    preferences.now.ascii |= display.ascii;
    Ok(preferences)
}

/// A pipe or a file gets no colours unless they are asked for.
pub fn printing_look(home: &Home, display: &Display) -> Result<Look, Failure> {
    let look = preferences(home, display)?.look();
    Ok(if display.colours.is_none() && !io::stdout().is_terminal() {
        Look { depth: Depth::None, ..look }
    } else {
        look
    })
}

/// How wide what is printed may be.
pub fn columns() -> u16 {
    let size = terminal::size().ok().filter(|_| io::stdout().is_terminal());
    size.map_or(80, |(columns, _)| columns.clamp(30, LARGEST.0))
}

/// The session is begun only once there is known to be a terminal, so that none leaves a save behind in vain.
pub fn run(
    home: Home,
    display: &Display,
    begin: impl FnOnce(&Home, Wake) -> Result<Screen, Failure>,
) -> Result<(), Failure> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        let message = "this command needs a terminal, and none is attached; scripts can use `assegai engine`, or `assegai host --headless`";
        return Err(Failure::Other(message.into()));
    }
    let (preferences, (sender, messages)) = (preferences(&home, display)?, mpsc::channel());
    let wake = waker(sender.clone());
    let screen = begin(&home, wake.clone())?;
    let mut session = Session::new(home, screen, preferences, wake);
    signals::forward(sender.clone())?;
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        hand_back();
        report_panic(panic);
    }));

    let played = take_over().and_then(|()| {
        thread::spawn(move || forward_input(&sender));
        play(&mut session, &messages)
    });
    hand_back();
    session.sync();
    played?;
    Ok(session.farewell().map_or(Ok(()), |farewell| writeln!(io::stdout(), "{farewell}"))?)
}

pub enum Message {
    Input(Input),
    /// A guest has sent something.
    Wake,
    Quit,
}

pub fn waker(sender: Sender<Message>) -> Wake {
    Arc::new(move || drop(sender.send(Message::Wake)))
}

pub fn next(messages: &Receiver<Message>, patience: Option<Duration>) -> Result<Message, RecvTimeoutError> {
    patience.map_or_else(|| Ok(messages.recv()?), |wait| messages.recv_timeout(wait))
}

fn play(session: &mut Session, messages: &Receiver<Message>) -> io::Result<()> {
    let mut painter = Painter::default();
    loop {
        let (width, height) = terminal::size()?;
        let mut buffer = Buffer::empty(Rect::new(0, 0, width.min(LARGEST.0), height.min(LARGEST.1)));
        session.draw(&mut buffer);
        let mut out = io::stdout().lock();
        out.write_all((session.asides() + &painter.paint(buffer)).as_bytes())?;
        out.flush()?;
        drop(out);
        session.sync();

        let asleep = Instant::now();
        let message = next(messages, session.wake_in());
        session.tick(asleep.elapsed());
        match message {
            Ok(Message::Input(Input::Repaint)) => painter = Painter::default(),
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

            Ok(Message::Quit) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Ok(Message::Wake) | Err(RecvTimeoutError::Timeout) => {}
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
        Event::Resize(..) => Input::Repaint,
        // Windows reports the release of a key as well as its press.
        Event::Key(key) if key.kind == KeyEventKind::Release => return None,
        Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => match key.code {
            KeyCode::Char(letter) => Input::control(letter)?,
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
            (MouseEventKind::Down(MouseButton::Right), _) => Input::Key(Key::Escape),
            (MouseEventKind::Moved, at) => Input::Point(at),
            (MouseEventKind::ScrollUp, _) => Input::WHEEL_UP,
            (MouseEventKind::ScrollDown, _) => Input::WHEEL_DOWN,
            _ => return None,
        },
        _ => return None,
    };
    Some(Message::Input(input))
}
