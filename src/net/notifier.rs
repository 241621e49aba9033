//! Running the host's own program, to tell an absent player that it is their turn.

use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::limits;

/// All that the program is told. There is no code or seed in it.
#[derive(Debug, PartialEq, Eq)]
pub struct Summons {
    pub player: String,
    /// Its id.
    pub wing: String,
    pub battle: String,
    pub message: String,
}

/// It never waits for the program.
pub struct Notifier {
    program: PathBuf,
    /// Each with the player that it is telling, and when it began.
    running: Vec<(Child, String, Instant)>,
}

impl Notifier {
    pub const fn new(program: PathBuf) -> Self {
        Self { program, running: Vec::new() }
    }

    /// Returns a warning if it cannot be started.
    pub fn tell(&mut self, Summons { player, wing, battle, message }: Summons) -> Option<String> {
        let mut command = Command::new(&self.program);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command.env("ASSEGAI_PLAYER", &player).env("ASSEGAI_WING", wing);
        command.env("ASSEGAI_BATTLE", battle).env("ASSEGAI_MESSAGE", message);
        let started = command.spawn().map(|child| self.running.push((child, player.clone(), Instant::now())));
        started.err().map(|error| self.warning(&player, &error))
    }

    /// How long until it should be asked what has failed.
    pub fn wake_in(&self) -> Option<Duration> {
        (!self.running.is_empty()).then_some(Duration::from_millis(200))
    }

    /// A warning for each run that has failed, or been stopped for taking too long, since this was last called.
    pub fn failures(&mut self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (mut child, player, began) in std::mem::take(&mut self.running) {
            let error = match child.try_wait() {
                Ok(Some(status)) if status.success() => continue,
                Ok(None) if began.elapsed() < limits::TIME_TO_NOTIFY => {
                    self.running.push((child, player, began));
                    continue;
                }
                Ok(None) => {
                    let _ = child.kill().and_then(|()| child.wait());
                    io::ErrorKind::TimedOut.into()
                }
                Ok(Some(status)) => io::Error::other(status.to_string()),
                Err(error) => error,
            };
            warnings.push(self.warning(&player, &error));
        }
        warnings
    }

    fn warning(&self, player: &str, error: &io::Error) -> String {
        format!("warning: {} did not tell {player}: {error}", self.program.display())
    }
}
