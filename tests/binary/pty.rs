//! The real binary in a pseudo-terminal, read a whole frame at a time. The latency benchmark uses it too.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize};

pub const ENTER: &str = "\r";
/// It skips the playback and does nothing else, so it is harmless if the playback has just ended.
const SKIP: &str = "\x7f";
/// The end of a synchronised update.
const FRAME_END: &[u8] = b"\x1b[?2026l";
/// Only a failure ever waits this long.
const PATIENCE: Duration = Duration::from_mins(1);

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    /// Whole frames and then whatever follows the last, each with the time that its last byte came.
    output: Receiver<(Instant, Vec<u8>)>,
    parser: vt100::Parser,
    first_modes: String,
    #[allow(dead_code, reason = "only the benchmark reads it")]
    pub launched: Instant,
}

fn pty_size((cols, rows): (u16, u16)) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

impl Terminal {
    pub fn launch(home: &Path, arguments: &str, size: (u16, u16)) -> Self {
        Self::launch_with(home, arguments, size, &[("TERM", "xterm-256color"), ("COLORTERM", "truecolor")])
    }

    pub fn launch_with(home: &Path, arguments: &str, size: (u16, u16), variables: &[(&str, &str)]) -> Self {
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_assegai"));
        command.args(arguments.split_whitespace());
        command.cwd(home);
        command.env("ASSEGAI_HOME", home);
        for name in ["NO_COLOR", "COLORTERM", "TERM"] {
            command.env_remove(name);
        }
        for (name, value) in variables {
            command.env(name, value);
        }

        let pair = portable_pty::native_pty_system().openpty(pty_size(size)).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let (mut chunk, mut frame) = ([0; 8192], Vec::new());
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                for &byte in &chunk[..length] {
                    frame.push(byte);
                    if frame.ends_with(FRAME_END) {
                        let _ = sender.send((Instant::now(), std::mem::take(&mut frame)));
                    }
                }
            }
            let _ = sender.send((Instant::now(), frame));
        });
        Self {
            first_modes: format!("{:?}", pair.master.get_termios().unwrap()),
            keyboard: pair.master.take_writer().unwrap(),
            parser: vt100::Parser::new(size.1.try_into().unwrap(), size.0.try_into().unwrap(), 0),
            launched: Instant::now(),
            child: pair.slave.spawn_command(command).unwrap(),
            master: pair.master,
            output,
        }
    }

    pub fn id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    pub fn shows(&self, words: &str) -> bool {
        self.text().contains(words)
    }

    /// Whether echo, line editing and the rest are as they were before the launch.
    pub fn has_its_first_modes(&self) -> bool {
        format!("{:?}", self.master.get_termios().unwrap()) == self.first_modes
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// A name such as `TERM`.
    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -s {name} {}", self.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    pub fn resize(&mut self, size: (u16, u16)) -> &mut Self {
        self.parser.screen_mut().set_size(size.1.try_into().unwrap(), size.0.try_into().unwrap());
        self.master.resize(pty_size(size)).unwrap();
        self
    }

    /// Shows the next frame, and returns when it came.
    #[track_caller]
    pub fn frame(&mut self) -> Instant {
        match self.output.recv_timeout(PATIENCE) {
            Ok((time, bytes)) => {
                self.parser.process(&bytes);
                time
            }
            Err(cause) => panic!("no further frame ({cause}) after:\n{}", self.text()),
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> &mut Self {
        while !self.shows(words) {
            self.frame();
        }
        self
    }

    /// Presses a key that changes an idle screen, and skips any playback that follows. Returns the time
    /// from the key to its frame.
    #[track_caller]
    pub fn press(&mut self, key: &str) -> Duration {
        let pressed = Instant::now();
        let delay = self.send(key).frame() - pressed;
        if self.shows("Enter skip") {
            self.send(SKIP);
            while self.shows("Enter skip") {
                self.frame();
            }
        }
        delay
    }

    /// The key for the first card, or for whatever the screen proposes. `None` at the end of the game.
    pub fn likeliest_key(&self) -> Option<&'static str> {
        (!self.shows("Enter title screen"))
            .then(|| if self.shows("Play a card.") || self.shows("would do nothing.") { "1" } else { ENTER })
    }

    /// Waits for the program to end, and shows the last that it wrote.
    #[track_caller]
    pub fn finish(&mut self) -> ExitStatus {
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok((_, bytes)) => self.parser.process(&bytes),
                Err(RecvTimeoutError::Disconnected) => return self.child.wait().unwrap(),
                Err(RecvTimeoutError::Timeout) => panic!("it is still running:\n{}", self.text()),
            }
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
