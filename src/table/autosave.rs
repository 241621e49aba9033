//! The file that a game is written to as it goes.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::Value as Json;

use crate::disk::{self, Readers};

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
    #[error("cannot move or remove {0}: {1}")]
    Immovable(PathBuf, io::Error),
    #[error("cannot save to {0}: {1}")]
    Unwritable(PathBuf, io::Error),
    #[error("{0} is not an Assegai save, or its first line is damaged; it has been left as it is")]
    NotASave(PathBuf),
    #[error("{0} is in save format {1}, from a newer Assegai; upgrade to open it. It has been left as it is")]
    Newer(PathBuf, u64),
    #[error("{path} is damaged at line {line}: {cause}. It has been left as it is")]
    Damaged { path: PathBuf, line: usize, cause: String },
}

/// It keeps all that the file should hold. So what cannot be written now is tried again with the next line or the next
/// sync, and a file that something else has deleted or replaced is written again.
#[derive(Debug)]
pub struct Autosave {
    path: PathBuf,
    text: Vec<u8>,
    /// `None` until the path has been claimed.
    claim: Option<Claim>,
    is_synced: bool,
    trouble: Option<io::Error>,
    /// While it waits to [begin](Self::begin), the board that it will be named for. Its path is then only the folder.
    waiting: Option<String>,
}

/// The file, as this game last left it.
#[derive(Debug)]
struct Claim {
    /// Locked for as long as it is open. It is closed while it is being replaced.
    file: Option<File>,
    /// How much of the text it holds.
    written: usize,
    stamp: Option<Stamp>,
    /// This game made it.
    is_new: bool,
}

/// What changes when a file is written to or replaced.
#[derive(Debug, PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
}

impl Stamp {
    fn of(file: io::Result<fs::Metadata>) -> Option<Self> {
        let file = file.ok()?;
        Some(Self {
            length: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&file),
        })
    }
}

impl Claim {
    fn new(file: File, written: usize) -> Self {
        disk::make_private(&file);
        Self { stamp: Stamp::of(file.metadata()), file: Some(file), written, is_new: true }
    }

    /// Takes a file that is new or empty.
    fn fresh(path: &Path) -> io::Result<Self> {
        disk::make_folder_for(path)?;
        let is_taken = || path.metadata().is_ok_and(|found| found.len() > 0 || !found.is_file());
        if !is_taken()
            && let Some(file) = lock(path, File::options().read(true).write(true).create(true))?
            && !is_taken()
        {
            return Ok(Self::new(file, 0));
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    /// A write that fails leaves no part of a line behind.
    fn catch_up(&mut self, text: &[u8]) -> io::Result<()> {
        let Some(mut file) = self.file.as_ref().filter(|_| self.written < text.len()) else { return Ok(()) };
        let start = self.written as u64;
        let is_torn = self.stamp.as_ref().is_some_and(|stamp| stamp.length > start);
        let verdict = if is_torn { file.set_len(start) } else { Ok(()) }
            .and_then(|()| file.seek(SeekFrom::Start(start)))
            .and_then(|_| file.write_all(&text[self.written..]));
        match verdict {
            Ok(()) => self.written = text.len(),
            Err(_) => drop(file.set_len(start)),
        }
        self.stamp = Stamp::of(file.metadata());
        verdict
    }

    /// Puts the whole text in the place of whatever is at the path. Anything there that holds more is set aside.
    fn renew(&mut self, path: &Path, text: &[u8]) -> io::Result<()> {
        let in_use = || io::Error::other("another game has the file that has taken its place");
        self.file = None;
        if path.is_file() {
            let found = whole_lines(&lock(path, File::options().read(true))?.ok_or_else(in_use)?)?;
            let holds_more = found.is_empty() && path.metadata()?.len() > 0 || !text.starts_with(&found);
            if holds_more {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                let mut aside = numbered(path.parent().unwrap_or(path), format!("{name}-replaced"));
                fs::rename(path, aside.next().ok_or_else(in_use)?)?;
            }
        }
        disk::replace(path, text, Readers::Owner)?;
        *self =
            Self::new(lock(path, File::options().read(true).write(true))?.ok_or_else(in_use)?, text.len());
        Ok(())
    }
}

impl Autosave {
    /// A new save at a path. Only another file in its place is an error; any other is [`trouble`](Self::trouble).
    pub fn create(path: &Path) -> Result<Self, SaveError> {
        match Claim::fresh(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(SaveError::Exists(path.into())),
            claim => Ok(Self::over(path, Vec::new(), claim.ok())),
        }
    }

    /// A new save in a folder, under the first free name of `mission-1`, `mission-2` and so on.
    pub fn create_in(folder: &Path, board: &str) -> Self {
        let save = numbered(folder, board.into()).find_map(|path| Self::create(&path).ok());
        save.unwrap_or_else(|| Self::over(folder, Vec::new(), None))
    }

    /// As [`create_in`](Self::create_in), but there is no file until it is told to begin.
    pub fn waiting_in(folder: &Path, board: &str) -> Self {
        let mut save = Self::over(folder, Vec::new(), None);
        save.waiting = Some(board.into());
        save
    }

    pub const fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn begin(&mut self) {
        if let Some(board) = self.waiting.take() {
            let text = std::mem::take(&mut self.text);
            *self = Self::create_in(&self.path, &board);
            (self.text, self.is_synced) = (text, false);
            self.append([]);
        }
    }

    /// An existing save. A torn last line goes when the next is written.
    pub fn open(path: &Path) -> Result<Self, SaveError> {
        let unreadable = |error| SaveError::Unreadable(path.into(), error);
        // A save that cannot be written to can still be played on.
        let file = lock(path, File::options().read(true).write(true))
            .or_else(|_| lock(path, File::options().read(true)))
            .map_err(unreadable)?
            .ok_or_else(|| SaveError::Locked(path.into()))?;
        let mut text = whole_lines(&file).map_err(unreadable)?;
        let claim =
            Claim { stamp: Stamp::of(file.metadata()), file: Some(file), written: text.len(), is_new: false };
        text.extend(text.last().filter(|&&last| last != b'\n').map(|_| b'\n'));
        Ok(Self::over(path, text, Some(claim)))
    }

    fn over(path: &Path, text: Vec<u8>, claim: Option<Claim>) -> Self {
        Self { path: path.into(), text, claim, is_synced: true, trouble: None, waiting: None }
    }

    /// A save holds the seed and every hand, and one that has been copied may be open to others.
    pub fn make_private(&self) {
        self.file().into_iter().for_each(disk::make_private);
    }

    /// Carries on in a new save. If that cannot be written either, nothing changes.
    pub fn move_to(&mut self, mut other: Self) -> Result<(), SaveError> {
        other.text.clone_from(&self.text);
        other.mark_checkpoint();
        other.sync();
        if let Some(trouble) = other.trouble.take() {
            return Err(SaveError::Unwritable(other.path.clone(), trouble));
        }
        *self = other;
        Ok(())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Why the file is behind the game, if it is.
    pub fn trouble(&self) -> Option<&io::Error> {
        self.trouble.as_ref()
    }

    /// Keeps a line back, to be written with the next or at the next sync.
    pub fn hold(&mut self, line: &Json) {
        self.text.extend(line.to_string().bytes().chain([b'\n']));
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
        self.append([]);
        if self.trouble.is_none() && !self.is_synced {
            self.trouble = self.file().and_then(|file| file.sync_data().err());
            self.is_synced = self.trouble.is_none();
        }
    }

    fn file(&self) -> Option<&File> {
        self.claim.as_ref()?.file.as_ref()
    }

    fn flush(&mut self) -> io::Result<()> {
        let claim = match &mut self.claim {
            _ if self.waiting.is_some() => return Ok(()),
            Some(claim) => claim,
            None => self.claim.insert(Claim::fresh(&self.path)?),
        };
        if claim.file.is_some() && claim.stamp == Stamp::of(self.path.metadata()) {
            claim.catch_up(&self.text)
        } else {
            claim.renew(&self.path, &self.text)
        }
    }
}

/// A new save whose first write never succeeded leaves no file behind.
impl Drop for Autosave {
    fn drop(&mut self) {
        let is_unwritten = self.claim.take().is_some_and(|claim| claim.is_new && claim.written == 0);
        if is_unwritten && self.path.metadata().is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// The codes of a hosted game are kept in this file, and not in the save, since people share saves.
pub fn codes_beside(save: &Path) -> PathBuf {
    save.with_added_extension("guests")
}

/// Where a save waits when it has been deleted, until it is brought back or erased.
pub fn deleted_beside(save: &Path) -> PathBuf {
    save.with_added_extension("deleted")
}

/// The free names among `name-1`, `name-2` and so on.
pub fn numbered(folder: &Path, name: String) -> impl Iterator<Item = PathBuf> {
    let paths = (1..=u32::MAX).map(move |number| folder.join(format!("{name}-{number}.{EXTENSION}")));
    paths.filter(|path| !path.exists() && !codes_beside(path).exists() && !deleted_beside(path).exists())
}

/// Opens a file that others may then read, but no other game may have. `None` if another has it.
#[cfg(not(windows))]
fn lock(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(options, 0o600);
    let file = options.open(path)?;
    // A file system with no locks is no reason not to save.
    Ok((!matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))).then_some(file))
}

/// A lock on Windows would keep readers out too, so the file is opened to be shared with all but writers.
#[cfg(windows)]
fn lock(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    const SHARE_READ_AND_DELETE: u32 = 0x1 | 0x4;
    const SHARING_VIOLATION: i32 = 32;
    match std::os::windows::fs::OpenOptionsExt::share_mode(options, SHARE_READ_AND_DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Ok(None),
        file => file.map(Some),
    }
}

/// Fails if a game has it open, which would only write it again.
pub fn require_closed(path: &Path) -> Result<(), SaveError> {
    let file =
        lock(path, File::options().read(true)).map_err(|error| SaveError::Unreadable(path.into(), error))?;
    file.map(drop).ok_or_else(|| SaveError::Locked(path.into()))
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
