//! Writing a file all at once, so that a crash or a full disk leaves the old file or the new, and never half of one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path};

use tempfile::NamedTempFile;

/// Who may read a file. Windows leaves that to the folder.
#[derive(Clone, Copy)]
pub enum Readers {
    Owner,
    /// As for any new file of the player's.
    Usual,
}

/// Fails with `AlreadyExists` if there is such a file.
pub fn create(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    draft(path, bytes, readers)?.persist_noclobber(path)?;
    Ok(())
}

/// A link is followed, and stays a link. A file that is not secret keeps its permissions.
pub fn replace(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let draft = draft(&path, bytes, readers)?;
    if let (Readers::Usual, Ok(old)) = (readers, path.metadata()) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(path)?;
    Ok(())
}

/// Makes the folders that lead to a file.
pub fn make_folder_for(path: &Path) -> io::Result<()> {
    // Callers take `AlreadyExists` to be about `path` itself.
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => io::Error::other("a file stands where its folder should be"),
        _ => error,
    })
}

/// Closes a file to everyone but its owner, where the file system allows that.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn make_private(file: &File) {
    #[cfg(unix)]
    let _ = file.set_permissions(Readers::Owner.permissions());
}

#[cfg(unix)]
impl Readers {
    fn permissions(self) -> fs::Permissions {
        std::os::unix::fs::PermissionsExt::from_mode(match self {
            Self::Owner => 0o600,
            Self::Usual => 0o666,
        })
    }
}

#[cfg_attr(not(unix), expect(unused_variables, unused_mut))]
fn draft(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<NamedTempFile> {
    let path = path::absolute(path)?;
    make_folder_for(&path)?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(readers.permissions());
    let draft = builder.tempfile_in(path.parent().unwrap_or(&path))?;
    draft.as_file().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
