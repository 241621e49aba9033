//! A terminal that is read a whole frame at a time, with a process or an ssh connection behind it. The benchmarks use it too.

use std::io::Write;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

pub const ENTER: &str = "\r";
/// It skips the playback and does nothing else, so it is harmless if the playback has just ended.
pub const SKIP: &str = "\x7f";
/// The end of a synchronised update.
const FRAME_END: &[u8] = b"\x1b[?2026l";
/// Only a failure ever waits this long.
const PATIENCE: Duration = Duration::from_mins(1);

pub struct Terminal<Peer> {
    pub peer: Peer,
    keyboard: Box<dyn Write + Send>,
    /// Whole frames and then whatever follows the last, each with the time that its last byte came.
    output: Receiver<(Instant, Vec<u8>)>,
    parser: vt100::Parser,
    /// How many frames have begun by clearing the screen.
    pub redraws: usize,
    /// In all the frames that have been shown.
    #[allow(dead_code, reason = "only the benchmark reads it")]
    pub bytes: usize,
}

/// Takes a terminal's output as it comes, and cuts it into frames.
pub struct Framer {
    frame: Vec<u8>,
    sender: Sender<(Instant, Vec<u8>)>,
}

impl Framer {
    pub fn feed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.frame.push(byte);
            if byte == b'l' && self.frame.ends_with(FRAME_END) {
                self.pass_on();
            }
        }
    }

    fn pass_on(&mut self) {
        let _ = self.sender.send((Instant::now(), std::mem::take(&mut self.frame)));
    }
}

impl Drop for Framer {
    fn drop(&mut self) {
        self.pass_on();
    }
}

impl<Peer> Terminal<Peer> {
    pub fn new(peer: Peer, keyboard: Box<dyn Write + Send>, size: (u16, u16)) -> (Self, Framer) {
        let ((sender, output), parser) =
            (mpsc::channel(), vt100::Parser::new(size.1.try_into().unwrap(), size.0.try_into().unwrap(), 0));
        (Self { peer, keyboard, output, parser, redraws: 0, bytes: 0 }, Framer { frame: Vec::new(), sender })
    }

    pub fn set_size(&mut self, size: (u16, u16)) {
        self.parser.screen_mut().set_size(size.1.try_into().unwrap(), size.0.try_into().unwrap());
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

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub fn click_on(&mut self, words: &str) -> &mut Self {
        let text = self.text();
        let found = text
            .lines()
            .enumerate()
            .find_map(|(y, line)| Some((line[..line.find(words)?].chars().count(), y)));
        let (x, y) = found.unwrap_or_else(|| panic!("\"{words}\" is not on the screen:\n{text}"));
        self.send(&format!("\x1b[<0;{};{}M", x + 1, y + 1))
    }

    /// Shows the next frame if it comes in time, and returns when it came.
    pub fn frame_within(&mut self, patience: Duration) -> Result<Instant, RecvTimeoutError> {
        let (time, bytes) = self.output.recv_timeout(patience)?;
        self.redraws += usize::from(bytes.windows(4).take(200).any(|code| code == b"\x1b[2J"));
        self.bytes += bytes.len();
        self.parser.process(&bytes);
        Ok(time)
    }

    #[track_caller]
    pub fn frame(&mut self) -> Instant {
        self.frame_within(PATIENCE)
            .unwrap_or_else(|cause| panic!("no further frame ({cause}) after:\n{}", self.text()))
    }

    /// Skips any playback, and asks for a whole screen. That comes after all that earlier keys have done.
    #[track_caller]
    pub fn catch_up(&mut self) -> &mut Self {
        while self.frame_within(Duration::ZERO).is_ok() {}
        let before = self.redraws;
        self.send(SKIP).send("\x0c");
        while self.redraws == before {
            self.frame();
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> &mut Self {
        while !self.shows(words) {
            self.frame();
        }
        self
    }

    /// Presses a key that changes an idle screen, and [catches up](Self::catch_up), so that the next is no repeat of it.
    /// Returns the time from the key to its frame.
    #[track_caller]
    pub fn press(&mut self, key: &str) -> Duration {
        let pressed = Instant::now();
        let delay = self.send(key).frame() - pressed;
        self.catch_up();
        delay
    }

    /// The key for the first card, or for whatever the screen proposes. `None` at the end of the game.
    pub fn likeliest_key(&self) -> Option<&'static str> {
        let key = [("y yes", "y"), ("Play a card.", "1")]
            .into_iter()
            .find(|(words, _)| self.shows(words))
            .map_or(ENTER, |(_, key)| key);
        (!self.shows("Enter title screen")).then_some(key)
    }

    /// Shows all the rest, until the other end has gone.
    #[track_caller]
    pub fn drain(&mut self) -> &mut Self {
        loop {
            match self.frame_within(PATIENCE) {
                Ok(_) => {}
                Err(RecvTimeoutError::Disconnected) => return self,
                Err(RecvTimeoutError::Timeout) => panic!("it is still running:\n{}", self.text()),
            }
        }
    }
}
