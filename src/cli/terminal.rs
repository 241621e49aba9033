//! The real terminal: taking it over, feeding a session from it, and always handing it back.

use std::io::{self, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Instant;
use std::{env, thread};

use crossterm::terminal;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::args::Display;
use super::failure::Failure;
use super::home::Home;
use super::message::{self, Message};
use super::outlet::Outlet;
use super::screen::Screen;
use super::session::{Interruption, Session};
use super::signals::{self, OnHangUp};
use crate::net::Wake;
use crate::tui::console::{self, Console, HAND_BACK, TAKE_OVER};
use crate::tui::{Depth, Keyboard, Look, Preferences};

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
    if io::stdout().is_terminal() { window().width.max(30) } else { 80 }
}

fn window() -> Rect {
    let (columns, rows) = terminal::size().unwrap_or_default();
    console::window((columns.into(), rows.into()), LARGEST)
}

/// The session is begun only once there is known to be a terminal, so that none leaves a save behind in vain.
pub fn run(
    home: Home,
    display: &Display,
    begin: impl FnOnce(&Home, Wake) -> Result<Screen, Failure>,
) -> Result<(), Failure> {
    let lack = if io::stdin().is_terminal() && io::stdout().is_terminal() {
        console::unfit(&env::var("TERM").unwrap_or_default())
    } else {
        Some("this command needs a terminal, and none is attached")
    };
    if let Some(lack) = lack {
        return Err(Failure::Other(format!(
            "{lack}; scripts can use `assegai engine`, or `assegai host --headless`"
        )));
    }
    let (console, (sender, messages)) = (Console::new(preferences(&home, display)?), mpsc::channel());
    let wake = message::waker(sender.clone());
    let screen = begin(&home, wake.clone())?;
    let (outlet, mut session) =
        (Outlet::new(io::stdout(), wake.clone()), Session::new(home, screen, console, wake));

    signals::forward(sender.clone(), OnHangUp::Quit)?;
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let _ = terminal::disable_raw_mode();
        let _ = io::stdout().write_all(HAND_BACK.as_bytes()).and_then(|()| io::stdout().flush());
        report_panic(panic);
    }));
    let played = take_over(&outlet).and_then(|()| {
        forward_keys(sender);
        play(&mut session, &outlet, &messages)
    });
    hand_back(&outlet);

    let (farewell, is_signalled) = (session.close(), matches!(played, Ok(Exit::Signalled)));
    if let Ok(Some(farewell)) = &farewell {
        outlet.send(format!("{farewell}\n"));
    }
    outlet.drain(&messages, is_signalled);
    if let Err(loss) = farewell {
        let errors = Outlet::new(io::stderr(), std::sync::Arc::new(|| {}));
        errors.send(format!("error: {loss}\n"));
        errors.drain(&messages, is_signalled);
        return Err(Failure::Told);
    }
    Ok(played.map(drop)?)
}

enum Exit {
    Asked,
    Signalled,
}

fn play(session: &mut Session, outlet: &Outlet, messages: &Receiver<Message>) -> io::Result<Exit> {
    loop {
        let mut frame = Buffer::empty(window());
        session.draw(&mut frame);
        if !outlet.is_behind() {
            outlet.send(session.console.paint(frame));
        }
        if session.sync() {
            continue;
        }

        let asleep = Instant::now();
        let message = message::next(messages, session.wake_in());
        session.tick(asleep.elapsed());
        match message {
            Message::Typed(typed) => match session.handle(typed) {
                Some(Interruption::Quit) => return Ok(Exit::Asked),
                Some(Interruption::Suspend) => {
                    hand_back(outlet);
                    outlet.drain(messages, true);
                    signals::stop()?;
                    take_over(outlet)?;
                    session.console.repaint();
                }
                None => {}
            },
            Message::Quit => return Ok(Exit::Signalled),
            Message::Wake => {}
        }
    }
}

fn take_over(outlet: &Outlet) -> io::Result<()> {
    terminal::enable_raw_mode()?;
    #[cfg(windows)]
    speak_in_sequences(true)?;
    outlet.send(TAKE_OVER.into());
    Ok(())
}

/// Each part is tried whatever became of the others: the terminal may be half gone.
fn hand_back(outlet: &Outlet) {
    outlet.send(HAND_BACK.into());
    #[cfg(windows)]
    let _ = speak_in_sequences(false);
    let _ = terminal::disable_raw_mode();
}

/// A Windows console sends and obeys the sequences of other terminals only when asked to.
#[cfg(windows)]
fn speak_in_sequences(is_on: bool) -> io::Result<()> {
    const VIRTUAL_TERMINAL_INPUT: u32 = 0x200;
    crossterm::ansi_support::supports_ansi();
    let keyboard = crossterm_winapi::ConsoleMode::from(crossterm_winapi::Handle::current_in_handle()?);
    let others = keyboard.mode()? & !VIRTUAL_TERMINAL_INPUT;
    keyboard.set_mode(if is_on { others | VIRTUAL_TERMINAL_INPUT } else { others })
}

/// One thread waits for bytes. The other also waits for time, which tells the Esc key from the start of a sequence.
fn forward_keys(sender: Sender<Message>) {
    let (bytes, packets) = mpsc::channel();
    thread::spawn(move || {
        let mut chunk = [0; 4096];
        loop {
            match io::stdin().read(&mut chunk) {
                Ok(length @ 1..) if bytes.send((chunk[..length].to_vec(), Instant::now())).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    });
    thread::spawn(move || {
        let mut keyboard = Keyboard::default();
        loop {
            let wait = keyboard.deadline().map(|deadline| deadline.saturating_duration_since(Instant::now()));
            let (bytes, time) =
                match wait.map_or_else(|| Ok(packets.recv()?), |wait| packets.recv_timeout(wait)) {
                    Ok(packet) => packet,
                    Err(RecvTimeoutError::Timeout) => (Vec::new(), Instant::now()),
                    Err(RecvTimeoutError::Disconnected) => return sender.send(Message::Quit),
                };
            keyboard
                .read(&bytes, time)
                .into_iter()
                .try_for_each(|typed| sender.send(Message::Typed(typed)))?;
        }
    });
}
