//! The file that a game is written to as it goes.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

pub const EXTENSION: &str = "jsonl";
const MOST_BYTES: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{0} already exists, and a new game never overwrites a save; resume it, or name another file")]
    Exists(PathBuf),
    #[error("{0} is open in another game")]
    Locked(PathBuf),
    #[error("cannot open {0}: {1}")]
    Unreadable(PathBuf, io::Error),
    #[error("{0} is not an Assegai save, or its first line is damaged; it has been left as it is")]
    NotASave(PathBuf),
    #[error("{0} is in save format {1}, from a newer Assegai; upgrade to open it. It has been left as it is")]
    Newer(PathBuf, u64),
    #[error("{path} is damaged at line {line}: {cause}. It has been left as it is")]
    Damaged { path: PathBuf, line: usize, cause: String },
}

/// What cannot be written now is kept, and tried again with the next line or the next sync.
#[derive(Debug)]
pub struct Autosave {
    path: PathBuf,
    /// Locked for as long as it is open.
    file: Option<File>,
    /// The length of the whole lines in the file.
    written: u64,
    pending: Vec<u8>,
    is_synced: bool,
    trouble: Option<io::Error>,
}

impl Autosave {
    /// A new save at a path. Only another game's claim on it is an error; any other is [`trouble`](Self::trouble).
    pub fn create(path: &Path) -> Result<Self, SaveError> {
        match claim(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(SaveError::Exists(path.into())),
            file => Ok(Self::over(path, file.ok(), 0)),
        }
    }

    /// A new save in a folder, under the first free name of `mission-1`, `mission-2` and so on.
    pub fn create_in(folder: &Path, board: &str) -> Self {
        let mut number = 1_u64;
        loop {
            let path = folder.join(format!("{board}-{number}.{EXTENSION}"));
            if !path.exists()
                && let Ok(save) = Self::create(&path)
            {
                return save;
            }
            number += 1;
        }
    }

    /// An existing save, and its whole lines. A torn one goes when the next is written.
    pub fn open(path: &Path) -> Result<(Self, Vec<u8>), SaveError> {
        let unreadable = |error| SaveError::Unreadable(path.into(), error);
        // A save that cannot be written to can still be played on.
        let file = File::options()
            .read(true)
            .write(true)
            .open(path)
            .or_else(|_| File::open(path))
            .map_err(unreadable)?;
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(SaveError::Locked(path.into()));
        }
        let bytes = whole_lines(&file).map_err(unreadable)?;
        let mut save = Self::over(path, Some(file), bytes.len() as u64);
        if bytes.last().is_some_and(|&last| last != b'\n') {
            save.pending.push(b'\n');
        }
        Ok((save, bytes))
    }

    fn over(path: &Path, file: Option<File>, written: u64) -> Self {
        Self { path: path.into(), file, written, pending: Vec::new(), is_synced: true, trouble: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Why the file is behind the game, if it is.
    pub fn trouble(&self) -> Option<&io::Error> {
        self.trouble.as_ref()
    }

    /// Keeps a line back, to be written with the next or at the next sync.
    pub fn hold(&mut self, line: &Json) {
        self.pending.extend(line.to_string().bytes().chain([b'\n']));
    }

    pub fn append(&mut self, lines: impl IntoIterator<Item = Json>) {
        lines.into_iter().for_each(|line| self.hold(&line));
        self.trouble = self.flush().err();
    }

    pub fn mark_checkpoint(&mut self) {
        self.is_synced = false;
    }

    /// Catches up if it can, and waits for the disk if a checkpoint has been written since it last did.
    pub fn sync(&mut self) {
        if !self.pending.is_empty() {
            self.append([]);
        }
        if self.pending.is_empty()
            && !std::mem::replace(&mut self.is_synced, true)
            && let Some(Err(error)) = self.file.as_ref().map(File::sync_data)
        {
            self.trouble.get_or_insert(error);
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        // If the file has been deleted, what it held is still to be had from the open handle.
        if let Some(mut deleted) = self.file.as_ref().filter(|_| !self.path.exists()) {
            let mut whole = Vec::new();
            deleted.rewind()?;
            deleted.take(self.written).read_to_end(&mut whole)?;
            self.pending.splice(..0, whole);
            (self.file, self.written) = (None, 0);
        }
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(claim(&self.path)?),
        };
        if file.metadata()?.len() > self.written {
            file.set_len(self.written)?;
        }
        file.seek(SeekFrom::Start(self.written))?;
        file.write_all(&self.pending)?;
        self.written += self.pending.len() as u64;
        self.pending.clear();
        Ok(())
    }
}

/// The whole lines of a save, which is not locked or changed.
pub fn read(path: &Path) -> Result<Vec<u8>, SaveError> {
    File::open(path)
        .and_then(|file| whole_lines(&file))
        .map_err(|error| SaveError::Unreadable(path.into(), error))
}

/// A last line that lacks more than its line end was torn by a crash, and is left out.
fn whole_lines(file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if file.take(MOST_BYTES).read_to_end(&mut bytes)? as u64 == MOST_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    if serde_json::from_slice::<Json>(&bytes[whole..]).is_err() {
        bytes.truncate(whole);
    }
    Ok(bytes)
}

/// Opens and locks a file that is new or empty.
fn claim(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        // A file in the folder's way must not pass for a save in ours.
        fs::create_dir_all(folder).map_err(|error| io::Error::other(error.to_string()))?;
    }
    let is_taken = || path.metadata().is_ok_and(|found| found.len() > 0);
    if !is_taken() {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // A file system with no locks is no reason not to save.
        if !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) && !is_taken() {
            return Ok(file);
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}
