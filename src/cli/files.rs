//! The commands for a player's files: `list`, `check`, `new` and `show`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::args::Display;
use super::failure::{Failure, complain, quoted};
use super::home::Home;
use super::screen::Screen;
use super::terminal;
use super::watch::{PAUSE, Subject, Watch};
use crate::content::{Checked, Library, Shelf, printable, schema, starter};
use crate::disk::{self, Readers};
use crate::engine::prose;
use crate::tui::{self, Look, Page, Visit};

pub fn list(home: &Home) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    for shelf in Shelf::ALL {
        writeln!(out, "{}s", prose::capital(shelf.noun()))?;
        let listings = home.library.list(shelf);
        let width = listings.iter().map(|listing| listing.id.chars().count()).max().unwrap_or(0);
        for listing in listings {
            let name = home.library.check(shelf, &listing.reference(), None);
            let name = name
                .map_or_else(|problems| format!("broken: {}", problems.summary()), |file| file.name().into());
            let whose = if listing.path.is_some() { " (yours)" } else { "" };
            writeln!(out, "  {:width$}  {name}{whose}", listing.id)?;
        }
        writeln!(out)?;
    }
    let folder = printable(&home.folder.display().to_string());
    Ok(writeln!(out, "Your own go in boards, decks, rules and campaigns under {folder}")?)
}

/// Goes through every file, whatever it finds in the first.
pub fn check(library: &Library, files: &[String], deck: Option<&str>) -> Result<(), Failure> {
    let mut failed = Vec::new();
    for file in files {
        match library.check_any(file, deck) {
            Ok(checked) => {
                warn(&checked);
                let line = format!("{file}: ok, the {} \"{}\"", checked.shelf.noun(), checked.name());
                writeln!(io::stdout(), "{}", printable(&line))?;
            }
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

fn warn(file: &Checked) {
    if !file.warnings.is_empty() {
        complain(&format!("{}\n", file.warnings));
    }
}

/// It never overwrites.
pub fn write_new(path: &Path, text: &str) -> Result<(), Failure> {
    disk::create(path, text.as_bytes(), Readers::Usual).map_err(|error| {
        Failure::Other(match error.kind() {
            io::ErrorKind::AlreadyExists => {
                format!("{} already exists, and was left as it is", path.display())
            }
            _ => format!("cannot write {}: {error}", path.display()),
        })
    })
}

pub fn new(library: &Library, shelf: Shelf, path: &Path, from: Option<&str>) -> Result<(), Failure> {
    let id = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
    let name = printable(&path.display().to_string());
    let create = |path: &Path, text: &str| disk::create(path, text.as_bytes(), Readers::Usual);
    // A copy names its neighbours from its own folder, so that must exist. If it cannot, `create` says why.
    let _ = disk::make_folder_for(path);
    let text = starter::text(library, shelf, path, from)?;
    write_new(path, &text)?;
    // Only an editor needs the schema, so the file is good without it.
    let beside = path.with_file_name(starter::schema_name(shelf));
    if let Err(error) = create(&beside, &schema::text(shelf))
        && error.kind() != io::ErrorKind::AlreadyExists
    {
        complain(&format!("warning: cannot write {}: {error}", beside.display()));
    }
    let file = quoted(path);
    let next = match shelf {
        Shelf::Boards => {
            format!("Or draw it:          assegai edit {file}\nPlay it:             assegai play {file}")
        }
        Shelf::Decks if from.is_some() => format!("Play with it:        assegai play BOARD --deck {file}"),
        Shelf::Decks => format!("Play with it:        assegai play mission --deck {file}"),
        Shelf::Campaigns => format!("Play it:             assegai campaign {file}"),
        Shelf::Rules => format!("Use it in a board:   rules = \"{id}\""),
    };

    Ok(writeln!(
        io::stdout(),
        "Wrote {name}. Open it in a text editor.\nSee it as you edit:  assegai show {file} --watch\n{next}"
    )?)
}

pub fn show(home: &Home, display: &Display, subject: &Subject) -> Result<(), Failure> {
    let (file, look) = (subject.read(&home.library)?, terminal::printing_look(home, display)?);
    warn(&file);
    Ok(io::stdout().write_all(printed(file, look).as_bytes())?)
}

fn printed(file: Checked, look: Look) -> String {
    let heading = tui::heading(&file);
    format!("{heading}\n\n{}", Page::new(&Ok(file), terminal::columns(), look).lines(look))
}

/// With no terminal to redraw, it prints the file again each time that it changes.
pub fn watch(home: Home, display: &Display, subject: Subject) -> Result<(), Failure> {
    // A name that is simply wrong would never come right.
    if !Path::new(&subject.reference).is_file() {
        home.library.shelf_of(&subject.reference)?;
    }
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        let watch = Watch::new(&home.library, subject, Visit::Watching);
        return terminal::run(home, display, |_, _| Ok(Screen::Viewer(watch.into())));
    }
    let (mut shown, look) = (String::new(), terminal::printing_look(&home, display)?);
    loop {
        let now = match subject.read(&home.library) {
            Ok(file) => format!("{}\n{}", file.warnings.clone(), printed(file, look)),
            Err(problems) => problems.to_string(),
        };
        if now != shown {
            writeln!(io::stdout(), "{now}")?;
            shown = now;
        }
        std::thread::sleep(PAUSE);
    }
}
