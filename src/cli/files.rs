//! `list` and `check`.

use std::io::{self, Write};

use super::{Failure, Home, complain};
use crate::content::{Library, Problems, Shelf, printable};
use crate::engine::prose;

pub fn list(home: &Home) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    for shelf in Shelf::ALL {
        writeln!(out, "{}s", prose::capital(shelf.noun()))?;
        let listings = home.library.list(shelf);
        let width = listings.iter().map(|listing| listing.id.chars().count()).max().unwrap_or(0);
        for listing in listings {
            let name = home.library.check(shelf, &listing.reference());
            let name = name.unwrap_or_else(|problems| format!("broken: {}", problems.summary()));
            let whose = if listing.path.is_some() { " (yours)" } else { "" };
            writeln!(out, "  {:width$}  {name}{whose}", listing.id)?;
        }
        writeln!(out)?;
    }
    let folder = printable(&home.folder.display().to_string());
    Ok(writeln!(out, "Your own go in boards, decks and rules under {folder}")?)
}

/// Goes through every file, whatever it finds in the first.
pub fn check(library: &Library, files: &[String], deck: Option<&str>) -> Result<(), Failure> {
    let verdict = |file: &str| -> Result<String, Problems> {
        let shelf = library.shelf_of(file)?;
        let name = match shelf {
            Shelf::Boards => library.files(file, deck)?.scenario()?.board.name,
            _ => library.check(shelf, file)?,
        };
        Ok(format!("{file}: ok, the {} \"{name}\"", shelf.noun()))
    };
    let mut failed = Vec::new();
    for file in files {
        match verdict(file) {
            Ok(line) => writeln!(io::stdout(), "{}", printable(&line))?,
            Err(problems) => {
                complain(&format!("{problems}\n"));
                failed.push(file.clone());
            }
        }
    }
    if failed.is_empty() {
        Ok(())
    } else {
        Err(Failure::Other(format!("{} did not pass", prose::list(failed, "and"))))
    }
}
