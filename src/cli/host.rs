//! `host`: a new or a saved game, with a screen or without.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Instant;

use super::args::{self, Display, wings_called};
use super::session::Screen;
use super::terminal::{self, Message};
use super::{Failure, Home, complain, signals};
use crate::content::printable;
use crate::engine::{IdSet, Scenario, WingId};
use crate::net::{Host, Presence, Venue, Wake};
use crate::table::{Holder, Setup, Table};
use crate::tui::Input;

/// A game that is ready to be hosted. A new one is not begun until there is a port to serve it on.
pub enum Fixture {
    New { setup: Setup, seed: u64, save: Option<PathBuf> },
    Resumed(Box<Table>),
}

pub fn run(home: Home, display: &Display, options: &args::Host) -> Result<(), Failure> {
    let (fixture, here, notice) = prepare(&home, options)?;
    let presence = match (options.headless, options.here.is_empty()) {
        (true, _) => Presence::Headless,
        (_, true) => Presence::Usual,
        (_, false) => Presence::Holding(here),
    };
    let open = |home: &Home, wake| {
        let mut host = fixture.host(home, Some(options), presence, wake)?;
        if let Some(notice) = notice {
            host.tell(notice);
        }
        Ok::<_, Failure>(host)
    };
    if options.headless {
        let (sender, messages) = mpsc::channel();
        signals::forward(sender.clone())?;
        serve(open(&home, terminal::waker(sender))?, &messages)
    } else {
        terminal::run(home, display, |home, wake| Ok(Screen::Host(open(home, wake)?.into())))
    }
}

/// With the wings to be played here, and anything that resuming has to say.
fn prepare(home: &Home, options: &args::Host) -> Result<(Fixture, IdSet<WingId>, Option<String>), Failure> {
    let args::Host { battle, people, here, .. } = options;
    let here = |scenario: &Scenario| {
        here.iter().map(|who| wings_called(scenario, who)).collect::<Result<Vec<_>, _>>()
    };
    let path = home.saves.find(Path::new(&battle.board));
    if !is_save(&path) {
        let mut setup = battle.setup(&home.library, &people.player)?;
        let seats = here(&setup.scenario)?;
        for wings in &seats {
            let name = setup.seats.spare_name();
            let is_nameless = |holder: &Holder| holder.is_person() && holder.name().is_none();
            for &wing in wings {
                if is_nameless(setup.seats.holder(wing)) {
                    setup.seats.wings[wing].holder = Holder::Person(name.clone());
                }
            }
        }
        let fixture = Fixture::New { setup, seed: battle.seed(), save: people.save.clone() };
        return Ok((fixture, seats.concat().into_iter().collect(), None));
    }
    if battle.sets_the_deal() || people.save.is_some() {
        return Err(Failure::Usage(
            "--seed, --deck and --save are for a new game, and this is a save".into(),
        ));
    }
    let (mut table, notice) = home.resume(&path)?;
    let (Setup { scenario, seats, .. }, view) =
        (battle.seat(table.setup(), &people.player)?, table.view(None));
    if let Some(wing) =
        scenario.board.wings.indices().find(|&wing| seats.holder(wing) != seats.holder(view.commander(wing)))
    {
        let [one, other] = [wing, view.commander(wing)].map(|wing| scenario.board.wings.id(wing));
        return Err(Failure::Usage(format!(
            "in this game `{one}` and `{other}` act as one, so they cannot have two players"
        )));
    }
    let here = here(&scenario)?.concat().into_iter().collect();
    table.reseat(seats);
    Ok((Fixture::Resumed(table.into()), here, notice))
}

/// No TOML file begins with a brace.
fn is_save(path: &Path) -> bool {
    let mut start = Vec::new();
    let has_read = path.is_file()
        && std::fs::File::open(path).and_then(|file| file.take(4).read_to_end(&mut start)).is_ok();
    path.extension().is_some_and(|extension| extension == "jsonl")
        || (has_read && start.contains(&b'{') && !start.contains(&b'#') && !start.contains(&b'='))
}

impl Fixture {
    pub fn host(
        self,
        home: &Home,
        options: Option<&args::Host>,
        presence: Presence,
        wake: Wake,
    ) -> Result<Host, Failure> {
        let (listen, public) =
            options.map(|options| (options.listen, options.public.clone())).unwrap_or_default();
        let earlier = if let Self::Resumed(table) = &self { Some(&**table) } else { None };
        let venue = Venue::open(&home.folder, listen, public, earlier, wake)?;
        let table = match self {
            Self::Resumed(table) => *table,
            Self::New { mut setup, seed, save } => {
                setup.seats.part_wings(&setup.scenario);
                home.new_table(setup, seed, save.as_deref())?
            }
        };
        Ok(Host::new(venue, table, presence, home.saves.clone())?)
    }
}

/// Only the commands go to standard output.
fn serve(mut host: Host, messages: &mpsc::Receiver<Message>) -> Result<(), Failure> {
    let (commands, doorway) = (host.commands(), host.doorway());
    let width = commands.iter().map(|(seat, _)| seat.chars().count()).max().unwrap_or(0);
    let lines: Vec<String> =
        commands.iter().map(|(seat, command)| format!("{seat:width$}  {command}\n")).collect();
    io::stdout().write_all(printable(&lines.concat()).as_bytes())?;
    complain(&format!("Listening on {}. The host key is {}", doorway.address, doorway.fingerprint));
    if doorway.is_closed_to_others() {
        complain(&format!(
            "Only this machine can connect. To let friends in, add --listen 0.0.0.0:{}",
            doorway.port()
        ));
    }
    complain(&farewell(&host));

    let (mut was_saving, mut was_over) = (true, false);
    loop {
        host.sync();
        let (trouble, view) = (host.table().save_trouble(), host.table().view(None));
        if let Some(trouble) = trouble.filter(|_| was_saving) {
            complain(&format!("warning: the game is not being saved: {trouble}"));
        }
        if view.outcome().is_some() && !was_over {
            complain(&view.prompt());
        }
        (was_saving, was_over) = (trouble.is_none(), view.outcome().is_some());
        host.news().iter().for_each(|news| complain(news));

        let asleep = Instant::now();
        match terminal::next(messages, host.wake_in()) {
            Ok(Message::Quit) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Ok(Message::Input(Input::Suspend)) => signals::stop()?,
            _ => {}
        }
        host.tick(asleep.elapsed());
    }
}

pub fn farewell(host: &Host) -> String {
    let path = host.table().save_path().map(|path| path.display().to_string()).unwrap_or_default();
    let path = if path.contains(' ') { format!("\"{path}\"") } else { path };
    let address = host.doorway().address;
    let listen = if address.ip().is_loopback() { String::new() } else { format!(" --listen {address}") };
    format!(
        "The game is saved after every action. To carry it on with the same codes: assegai host {path}{listen}"
    )
}
