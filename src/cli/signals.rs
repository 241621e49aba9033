//! Signals, as messages.

#[cfg(unix)]
pub use unix::{forward, stop};

#[cfg(unix)]
mod unix {
    use std::sync::mpsc::Sender;
    use std::{io, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};

    use crate::cli::terminal::Message;
    use crate::tui::Input;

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
#[expect(clippy::unnecessary_wraps, reason = "the same signature as on Unix")]
pub fn forward(_: std::sync::mpsc::Sender<super::terminal::Message>) -> std::io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
#[expect(clippy::unnecessary_wraps, reason = "the same signature as on Unix")]
pub fn stop() -> std::io::Result<()> {
    Ok(())
}
