//! The command line. Only this layer touches the terminal, the environment and signals.

mod archive;
mod args;
mod campaign;
mod failure;
mod files;
mod fit;
mod home;
mod host;
mod manual;
mod menu;
mod message;
mod outlet;
mod protocol;
mod screen;
mod session;
mod share;
mod signals;
mod sim;
mod terminal;
mod watch;
mod workshop;

use std::io::{self, Write};

use std::process::ExitCode;

use crate::tui::Entrance;
use args::{Args, Subcommand};
use clap::Parser;
use failure::{Failure, complain};
use home::Home;
use screen::Screen;
use watch::Subject;
use workshop::Workshop;

use crate::content::schema;
use crate::table::Summary;

/// Runs the `assegai` command with this process's arguments.
///
/// The status is 0 for success, 1 for a bad file or a failure, and 2 for wrong usage.
#[must_use]
pub fn run() -> ExitCode {
    match dispatch(Args::parse()) {
        // Whoever was reading has had enough.
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::Told) => ExitCode::FAILURE,
        Err(failure) => {
            complain(&failure.to_string());
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
        Ok(()) => ExitCode::SUCCESS,
    }
}

fn dispatch(args: Args) -> Result<(), Failure> {
    signals::survive_file_size_limit()?;
    let home = Home::locate();
    let display = &args.display;
    match args.command {
        None => terminal::run(home, display, |home, _| Ok(Screen::title(home))),
        Some(Subcommand::Play { battle, people, open_hands, is_match }) => {
            let mut setup = battle.setup(&home.library, &people.player)?;
            setup.seats.open_hands = open_hands;
            let setup = if is_match { setup.into_match(battle.seed) } else { setup };
            terminal::run(home, display, |home, _| {
                Ok(Screen::battle(home.new_table(setup, battle.seed(), people.save.as_deref())?, None))
            })
        }
        Some(Subcommand::Campaign(options)) => {
            let first = campaign::open(&home, &options)?;
            terminal::run(home, display, first)
        }
        Some(Subcommand::Resume { save }) => {
            let (table, notice) = home.resume(&home.find_save(save.as_deref(), Summary::is_unfinished)?)?;
            terminal::run(home, display, |home, wake| Screen::resumed(home, table, notice, wake))
        }
        Some(Subcommand::Replay { save }) => {
            let screen = Screen::replay(&home.find_save(save.as_deref(), |_| true)?, None)?;
            terminal::run(home, display, |_, _| Ok(screen))
        }
        Some(Subcommand::Host(options)) => host::run(home, display, &options),
        Some(Subcommand::Completions { shell }) => manual::completions(shell),
        Some(Subcommand::Man) => manual::man_page(),
        Some(Subcommand::List) => files::list(&home),
        Some(Subcommand::Check { files, with }) => {
            files::check(&with.library(&home.library), &files, with.deck.as_deref())
        }
        Some(Subcommand::New { sort, file, from }) => {
            files::new(&home.library, sort.into(), &file, from.as_deref())
        }
        Some(Subcommand::Edit { file, from }) => {
            let workshop = Workshop::open(&home.library, file, from.as_deref(), Entrance::Command)?;
            terminal::run(home, display, |_, _| Ok(Screen::Editor(workshop.into())))
        }
        Some(Subcommand::Pack { board, file, with }) => share::pack(&home.library, &board, &file, &with),
        Some(Subcommand::Print { subject, file, cards, with }) => {
            share::print(&home.library, &subject, &file, cards, &with)
        }
        Some(Subcommand::Show { file, watch, with }) => {
            let home = Home { library: with.library(&home.library), ..home };
            let subject = Subject { shelf: None, reference: file, deck: with.deck };
            if watch { files::watch(home, display, subject) } else { files::show(&home, display, &subject) }
        }
        Some(Subcommand::Schema { sort }) => {
            Ok(io::stdout().write_all(schema::text(sort.into()).as_bytes())?)
        }
        Some(Subcommand::Sim(options)) => sim::run(&home.library, &options),
        Some(Subcommand::Fit { folder: Some(folder), sort, .. }) => fit::write_weights(&folder, &sort),
        Some(Subcommand::Fit { games, sort, .. }) => fit::check(games, &sort),
        Some(Subcommand::Engine { battle, people }) => protocol::run(&home, &battle, &people),
    }
}
