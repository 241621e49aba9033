//! The text of one file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::problem::Problem;

const MOST_BYTES: u64 = 1 << 20;
pub const SAVE_AS_TEXT: &str = "save it again as plain text, in UTF-8";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// The file's own name, without its folder: saves hold sources, and people share saves.
    pub name: String,
    pub text: String,
    /// `None` for a built-in file, or one from a save.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    /// In a pack, which of the files within it this is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
}

/// A file within a pack: `[packed.FOLDER.ID]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub folder: String,
    pub id: String,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            name: name.into(),
            text: text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"),
            path: None,
            part: None,
        }
    }

    pub fn read(path: &Path) -> Result<Self, Problem> {
        Self::decode(path, &Self::bytes(path)?)
    }

    /// A little more than the limit, at most.
    pub fn bytes(path: &Path) -> Result<Vec<u8>, Problem> {
        let fail = |cause: String| unreadable(path, &cause);
        let mut bytes = Vec::new();
        File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)).map_err(
            |error| match near_miss(path) {
                Some(other) => {
                    fail(error.to_string()).advising(format!("did you mean `{}`?", other.display()))
                }
                None => fail(error.to_string()),
            },
        )?;
        Ok(bytes)
    }

    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Problem> {
        let fail = |cause| unreadable(path, cause);
        if bytes.len() as u64 > MOST_BYTES {
            return Err(fail("it is larger than the limit of 1 MiB"));
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        // No TOML holds a NUL, and the parser would blame the syntax for one.
        if is_malformed || text.contains('\0') {
            return Err(fail("it is not UTF-8 text").advising(SAVE_AS_TEXT));
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(Self { path: Some(path.into()), ..Self::new(&name, &text) })
    }

    /// Its name without `.toml`.
    pub fn id(&self) -> String {
        let own = || Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        self.part.as_ref().map_or_else(own, |part| part.id.clone())
    }

    /// What a message calls it.
    pub fn label(&self) -> String {
        self.path.as_ref().map_or_else(|| self.name.clone(), |path| path.display().to_string())
    }
}

fn unreadable(path: &Path, cause: &str) -> Problem {
    Problem::new(format!("cannot read {}: {cause}", path.display()))
}

/// A file with an ending that was left off, or that Notepad has added.
fn near_miss(path: &Path) -> Option<PathBuf> {
    ["toml", "txt", "toml.txt"]
        .into_iter()
        .map(|ending| path.with_added_extension(ending))
        .find(|other| other.is_file())
}

/// As [`printable`], with a space for each line break.
pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ")
}

/// Text with nothing in it that a terminal would take for a command. Line breaks are kept.
pub fn printable(text: &str) -> String {
    let shown = |letter: char| match letter {
        '\n' => letter,
        '\t' => ' ',
        // Separators of lines and paragraphs, and marks that change the direction of what follows them.
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{200e}' | '\u{200f}' | '\u{61c}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(shown).collect()
}
