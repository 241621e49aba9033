//! Files that only their owner may read: the host key, and a game's codes.

use std::io::{self, Write};
use std::path::Path;
use std::{fs, path};

use rand::TryRng;
use rand::rngs::SysRng;
use russh::keys::PrivateKey;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use tempfile::NamedTempFile;

use super::HostError;

/// `None` if there is no such file. One that others could read, as after a copy, is closed to them.
pub fn read(path: &Path) -> Result<Option<String>, HostError> {
    let text = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        bytes => bytes.map_err(|error| HostError::File(path.into(), error))?,
    };
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600))
        .map_err(|error| HostError::File(path.into(), error))?;
    Ok(Some(String::from_utf8_lossy(&text).into()))
}

/// All at once, so that a crash leaves the old file or the new.
pub fn write(path: &Path, text: &str) -> Result<(), HostError> {
    let written = draft(path, text).and_then(|draft| Ok(draft.persist(path)?));
    written.map(drop).map_err(|error| HostError::File(path.into(), error))
}

/// A temporary file is private from its first moment.
fn draft(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let path = path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// One key serves all of a player's games, so that their friends are asked to trust it once.
pub fn host_key(home: &Path) -> Result<PrivateKey, HostError> {
    let path = home.join("host-key");
    let damaged = |error: russh::keys::ssh_key::Error| HostError::Damaged(path.clone(), error.to_string());
    if !path.exists() {
        let mut seed = [0; 32];
        SysRng.try_fill_bytes(&mut seed)?;
        let text =
            PrivateKey::from(Ed25519Keypair::from_seed(&seed)).to_openssh(LineEnding::LF).map_err(damaged)?;
        // If another game has just made one, that is the key.
        if let Err(error) = draft(&path, &text).and_then(|draft| Ok(draft.persist_noclobber(&path)?))
            && !path.exists()
        {
            return Err(HostError::File(path, error));
        }
    }
    PrivateKey::from_openssh(read(&path)?.unwrap_or_default()).map_err(damaged)
}
