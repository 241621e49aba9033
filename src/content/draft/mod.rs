//! A board that is being drawn. Its text is the truth: each edit changes the text, and what is shown is read from that.

pub(super) mod document;
mod edit;
mod forces;
mod ground;

use std::path::Path;
use std::sync::Arc;

pub use edit::{Command, Edit, Term};

use super::checked;
use super::files::Files;
use super::library::Library;
use super::problem::{Problem, Problems};
use super::source::{Source, printable};
use crate::engine::Scenario;
use crate::hex::Hex;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Something that is wrong with a board, or surely unmeant.
pub struct Fault {
    pub message: String,
    pub hex: Option<Hex>,
    /// The board cannot be played with it.
    pub is_error: bool,
}

/// One state of the file.
#[derive(Clone)]
struct Version {
    files: Files,
    /// As on the disk, if it has ever been there.
    bytes: Option<Arc<[u8]>>,
}

pub struct Draft {
    /// From the first, with those that have been undone at the end.
    versions: Vec<Version>,
    now: usize,
    /// It may be fit only to be drawn.
    scenario: Arc<Scenario>,
    faults: Vec<Fault>,
}

impl Version {
    fn read(library: &Library, path: &Path, bytes: &[u8]) -> Result<Self, Problems> {
        Ok(Self { files: library.files_of(Source::decode(path, bytes)?, None)?, bytes: Some(bytes.into()) })
    }

    fn text(&self) -> &str {
        self.files.board.0.first().map_or("", |source| &source.text)
    }

    fn load(&self) -> Result<(Arc<Scenario>, Vec<Fault>), Problems> {
        let (loaded, mistakes) = self.files.rules.unfinished(self.files.deck.as_ref(), Some(&self.files))?;
        let warnings = loaded
            .warnings
            .into_iter()
            .chain(checked::of_board(&self.files.board.merged()?, &loaded.scenario));
        let fault = |is_error| {
            move |problem: Problem| Fault {
                message: printable(&problem.to_string()),
                hex: problem.hex(),
                is_error,
            }
        };
        let faults = mistakes.into_iter().map(fault(true)).chain(warnings.map(fault(false))).collect();
        Ok((loaded.scenario, faults))
    }
}

impl Draft {
    /// As much of a file as could be a board.
    pub fn bytes_at(path: &Path) -> Result<Vec<u8>, Problems> {
        Ok(Source::bytes(path)?)
    }

    /// `path` is where these bytes are, or are to be. It fails for a board that cannot even be drawn.
    pub fn open(library: &Library, path: &Path, bytes: &[u8]) -> Result<Self, Problems> {
        let version = Version::read(library, path, bytes)?;
        let (scenario, faults) = version.load()?;
        Ok(Self { versions: vec![version], now: 0, scenario, faults })
    }

    /// Takes up what another program has written, as an edit that can be undone.
    pub fn reopen(&mut self, library: &Library, path: &Path, bytes: &[u8]) -> Result<(), Problems> {
        self.push(Version::read(library, path, bytes)?)
    }

    pub const fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    pub fn is_sound(&self) -> bool {
        self.faults.iter().all(|fault| !fault.is_error)
    }

    pub fn files(&self) -> &Files {
        &self.versions[self.now].files
    }

    /// What to save: with the line ends and the mark that the file had.
    pub fn bytes(&self) -> Vec<u8> {
        let last = self.versions[..=self.now]
            .iter()
            .rev()
            .find_map(|version| version.bytes.as_deref())
            .unwrap_or_default();
        if self.versions[self.now].bytes.is_some() {
            return last.into();
        }
        let mark = if last.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
        let end = if last.contains(&b'\r') { "\r\n" } else { "\n" };
        [mark, &self.versions[self.now].text().replace('\n', end)].concat().into()
    }

    /// One that would leave a board that cannot be drawn changes nothing.
    pub fn edit(&mut self, edit: &Edit) -> Result<(), Problems> {
        let (mut version, merged) = (self.versions[self.now].clone(), self.files().board.merged()?);
        let mut file = document::parse(version.text())?;
        edit.keys().iter().for_each(|key| document::inherit(&mut file, &merged, key));
        let before = file.to_string();
        edit.apply(&mut file, &merged, &self.scenario);
        let after = file.to_string();
        if after == before {
            return Ok(());
        }
        let text = document::with_comments_of(version.text(), after);
        if let Some(source) = version.files.board.0.first_mut() {
            *source = Source { text, ..Source::clone(source) }.into();
        }
        self.push(Version { bytes: None, ..version })
    }

    fn push(&mut self, version: Version) -> Result<(), Problems> {
        (self.scenario, self.faults) = version.load()?;
        self.versions.truncate(self.now + 1);
        self.versions.push(version);
        self.now += 1;
        Ok(())
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        self.now.checked_sub(1).is_some_and(|earlier| self.go_to(earlier))
    }

    pub fn redo(&mut self) -> bool {
        self.go_to(self.now + 1)
    }

    fn go_to(&mut self, place: usize) -> bool {
        let Some(Ok(loaded)) = self.versions.get(place).map(Version::load) else { return false };
        ((self.scenario, self.faults), self.now) = (loaded, place);
        true
    }
}
