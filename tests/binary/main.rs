//! The real binary, each run with a home folder of its own.
#![cfg(test)]

mod commands;
#[cfg(unix)]
mod editing;
#[cfg(unix)]
mod hosting;
#[cfg(unix)]
mod learning;
#[cfg(unix)]
mod openssh;
mod protocol;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod saving;
#[cfg(unix)]
mod screen;
#[cfg(unix)]
mod series;
#[cfg(unix)]
mod slips;
#[cfg(unix)]
mod ssh;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod workshop;

use std::fs;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use serde_json::Value as Json;
use tempfile::TempDir;

const SMALL: (u16, u16) = (80, 24);
const LARGE: (u16, u16) = (140, 40);

/// The British open with `attack-centre`, and E7 has two dice against E4. One flag lost loses the game.
const DUEL: &str = r#"name = "Duel"
rules = "battle-cry-zulu"
deck = "command"
map = """
. . . . . . . . . . . . .
 . . . . . . . . . . . .
. . . . . . . . . . . . .
 . . . . . . . . . . . .
. . . . . . . . . . . . .
 . . . . . . . . . . . .
. . . . . . . . . . . . .
 . . . . . . . . . . . .
. . . . . . . . . . . . .
"""
sides.zulu = { baseline = "north", defeated_at = 1 }
sides.british = { baseline = "south", defeated_at = 1 }

[[wings]]
id = "patrol"
side = "british"
hand = 2
starts_with = ["attack-centre", "call-for-reinforcements"]
units = { infantry = ["E7", "G7"] }

[[wings]]
id = "warband"
side = "zulu"
hand = 2
starts_with = ["sniper", "probe-centre"]
units = { impi = ["E4", "G4"] }
"#;

/// It is the working folder too, and starts with the board `duel`.
struct Home(TempDir);

/// A run that has ended.
#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Home {
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write("boards/duel.toml", DUEL);
        home
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// All that a save records.
    fn events(&self, save: &str) -> Vec<Json> {
        let lines: Vec<Json> =
            self.read(save).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        lines.iter().filter_map(|line| line["events"].as_array()).flatten().cloned().collect()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_assegai"));
        command.args(arguments.split_whitespace()).env("ASSEGAI_HOME", self.path()).current_dir(self.path());
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }

    fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
        let output = self.command(arguments).stdin(file).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    /// What it printed. It must have succeeded without complaint.
    #[track_caller]
    fn success(self) -> String {
        assert_eq!((self.status, self.err.as_str()), (0, ""));
        self.out
    }

    #[track_caller]
    fn assert_fails(&self, status: i32, words: &str) {
        assert!(self.status == status && self.out.is_empty() && self.err.contains(words), "{self:#?}");
    }
}
