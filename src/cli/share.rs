//! The commands that write something to pass on: `pack` and `print`.

use std::io::{self, Write};
use std::path::Path;

use super::args::With;
use super::failure::{Failure, quoted};
use super::files::write_new;
use crate::content::{Library, Shelf};
use crate::disk::{self, Readers};
use crate::print;

pub fn pack(library: &Library, board: &str, path: &Path, with: &With) -> Result<(), Failure> {
    write_new(path, &with.files(library, board)?.packed()?)?;
    Ok(writeln!(io::stdout(), "Wrote {0}. It needs no other file.\nPlay it: assegai play {0}", quoted(path))?)
}

/// It replaces a page that it has written before, and no other file.
pub fn print(
    library: &Library,
    subject: &str,
    path: &Path,
    wants_cards: bool,
    with: &With,
) -> Result<(), Failure> {
    let file = with.library(library).check_any(subject, with.deck.as_deref())?;
    let page = match file.shelf {
        Shelf::Boards if !wants_cards => print::scenario_sheet(&file.scenario),
        Shelf::Boards | Shelf::Decks if file.scenario.deck.cards.len() > 0 => print::cards(&file.scenario),
        _ => return Err(Failure::Other(format!("{subject} has no cards or map to print"))),
    };
    if path.is_file() && print::is_page(std::fs::File::open(path)?) {
        disk::replace(path, page.as_bytes(), Readers::Usual)?;
    } else {
        write_new(path, &page)?;
    }
    Ok(writeln!(
        io::stdout(),
        "Wrote {}. Open it in a browser, and print it at full size with backgrounds on.",
        quoted(path)
    )?)
}
