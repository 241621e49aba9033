//! The text of one file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::problem::Problem;

const MOST_BYTES: u64 = 1 << 20;

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// The file's own name, without its folder: saves hold sources, and people share saves.
    pub name: String,
    pub text: String,
    /// `None` for a built-in file, or one from a save.
    #[serde(skip)]
    pub path: Option<PathBuf>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            name: name.into(),
            text: text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"),
            path: None,
        }
    }

    pub fn read(path: &Path) -> Result<Self, Problem> {
        let fail = |cause: String| Problem::new(format!("cannot read {}: {cause}", path.display()));
        let mut bytes = Vec::new();
        File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)).map_err(
            |error| match near_miss(path) {
                Some(other) => {
                    fail(error.to_string()).advising(format!("did you mean `{}`?", other.display()))
                }
                None => fail(error.to_string()),
            },
        )?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(fail("it is larger than the limit of 1 MiB".into()));
        }
        let text =
            decode(&bytes).map_err(|cause| fail(cause).advising("save it again as plain text, in UTF-8"))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(Self { path: Some(path.into()), ..Self::new(&name, &text) })
    }

    /// Its name without `.toml`.
    pub fn id(&self) -> String {
        Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// What a message calls it.
    pub fn label(&self) -> String {
        self.path.as_ref().map_or_else(|| self.name.clone(), |path| path.display().to_string())
    }
}

/// A file with an ending that was left off, or that Notepad has added.
fn near_miss(path: &Path) -> Option<PathBuf> {
    ["toml", "txt", "toml.txt"]
        .into_iter()
        .map(|ending| path.with_added_extension(ending))
        .find(|other| other.is_file())
}

/// UTF-8, or the UTF-16 that Notepad calls "Unicode".
fn decode(bytes: &[u8]) -> Result<String, String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
        char::decode_utf16(units)
            .collect::<Result<String, _>>()
            .map_err(|_| "its UTF-16 is damaged".to_owned())
    };
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Err("it is in the UTF-32 encoding".into()),
        [b'{', b'\\', b'r', b't', b'f', ..] => Err("it is rich text (RTF), and not plain text".into()),
        [b'P', b'K', 3, 4, ..] => {
            Err("it is a word processor's document or an archive, and not plain text".into())
        }
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // With no mark, the first letter gives UTF-16 away.
        [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => std::str::from_utf8(bytes).map(String::from).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            format!("line {line} is not in the UTF-8 encoding")
        }),
    }
}

/// Text with nothing in it that a terminal would take for a command. Line breaks are kept.
pub fn printable(text: &str) -> String {
    let shown = |letter: char| match letter {
        '\n' => letter,
        '\t' => ' ',
        // These reverse the direction of whatever follows them.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(shown).collect()
}
