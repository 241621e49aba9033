//! The command line. Only this layer touches the terminal, the environment and signals.

mod args;
mod files;
mod menu;
mod protocol;
mod session;
mod sim;
mod terminal;
mod watch;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use args::{Args, Subcommand};
use clap::Parser;
use session::Session;
use watch::Subject;

use crate::content::{Library, Problems, printable, schema};
use crate::table::{SaveError, Saves};

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Files(#[from] Problems),
    #[error("error: {0}")]
    Save(#[from] SaveError),
    #[error("error: {0}")]
    Io(#[from] io::Error),
    #[error("error: {0}")]
    Other(String),
    #[error("error: {0}")]
    Usage(String),
}

/// Runs the `assegai` command with this process's arguments.
///
/// The status is 0 for success, 1 for a bad file or a failure, and 2 for wrong usage.
#[must_use]
pub fn run() -> ExitCode {
    match dispatch(Args::parse()) {
        // Whoever was reading has had enough.
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            complain(&failure.to_string());
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
        Ok(()) => ExitCode::SUCCESS,
    }
}

fn dispatch(args: Args) -> Result<(), Failure> {
    let home = Home::locate();
    let look = terminal::look(&args.display);
    match args.command {
        None => terminal::run(look, || Ok(Session::at_title(home))),
        Some(Subcommand::Play { battle, people, open_hands }) => {
            let mut setup = battle.setup(&home.library, &people.player)?;
            setup.seats.open_hands = open_hands;
            terminal::run(look, || Session::playing(home, setup, battle.seed(), people.save.as_deref()))
        }
        Some(Subcommand::Resume { save }) => {
            let session = Session::resuming(home, save.as_deref())?;
            terminal::run(look, || Ok(session))
        }
        Some(Subcommand::List) => files::list(&home),
        Some(Subcommand::Check { files, deck }) => files::check(&home.library, &files, deck.as_deref()),
        Some(Subcommand::New { sort, file, from }) => {
            files::new(&home.library, sort.into(), &file, from.as_deref())
        }
        Some(Subcommand::Show { file, watch, deck }) => {
            let (subject, look) =
                (Subject { shelf: None, reference: file, deck }, terminal::printing_look(&args.display));
            if watch { files::watch(home, subject, look) } else { files::show(&home.library, &subject, look) }
        }
        Some(Subcommand::Schema { sort }) => {
            Ok(io::stdout().write_all(schema::text(sort.into()).as_bytes())?)
        }
        Some(Subcommand::Sim(options)) => sim::run(&home.library, &options),
        Some(Subcommand::Engine { battle, people }) => protocol::run(&home, &battle, &people),
    }
}

/// Writes to standard error. If that is closed, there is nobody left to tell.
fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// The player's own folder, and what is kept in it.
struct Home {
    folder: PathBuf,
    library: Library,
    saves: Saves,
}

impl Home {
    fn locate() -> Self {
        let chosen = std::env::var_os("ASSEGAI_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = || directories::ProjectDirs::from("", "", "assegai").map(|dirs| dirs.data_dir().into());
        let folder = chosen.or_else(usual).unwrap_or_else(|| ".assegai".into());
        Self { library: Library::new(Some(folder.clone())), saves: Saves::new(folder.join("saves")), folder }
    }
}
