//! `host`: a new or a saved game, with a screen or without.

use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use super::args::{self, Display, wings_called};
use super::failure::Failure;
use super::home::Home;
use super::message::{self, Message};
use super::outlet::Outlet;
use super::screen::{GameToHost, Listening, Screen};
use super::signals::{self, OnHangUp};
use super::terminal;
use crate::content::printable;
use crate::engine::{IdSet, Scenario, WingId};
use crate::net::{Host, Presence};
use crate::table::{Holder, Series, Setup};
use crate::tui::{Input, Press, Typed};

pub fn run(home: Home, display: &Display, options: &args::Host) -> Result<(), Failure> {
    let (game, here) = prepare(&home, options)?;
    let presence = match (options.headless, options.here.is_empty()) {
        (true, _) => Presence::Headless,
        (_, true) => Presence::Usual,
        (_, false) => Presence::Holding(here),
    };
    let listening =
        Listening { address: options.listen, public: options.public.clone(), notify: options.notify.clone() };
    if !options.headless {
        return terminal::run(home, display, |home, wake| {
            Ok(Screen::Host(game.host(home, listening, presence, wake)?.into()))
        });
    }

    let (sender, messages) = mpsc::channel();
    signals::forward(sender.clone(), OnHangUp::ServeOn)?;
    let wake = message::waker(sender);
    let (host, log) =
        (game.host(&home, listening, presence, wake.clone())?, Log(Outlet::new(io::stderr(), wake)));
    invite(&host, &log)?;
    let mut screen = Screen::Host(host.into());
    let first_farewell = screen.farewell();
    log.tell(first_farewell.as_deref().unwrap_or_default());
    if let Screen::Host(host) = &mut screen {
        serve(host, &log, &messages)?;
    }

    let farewell = screen.close(&home);
    drop(screen);
    match &farewell {
        Ok(farewell) if *farewell == first_farewell => {}
        Ok(farewell) => farewell.iter().for_each(|farewell| log.tell(farewell)),
        Err(loss) => log.tell(&format!("error: {loss}")),
    }
    log.0.drain(&messages, true);
    farewell.map(drop).map_err(|_| Failure::Told)
}

/// With the wings to be played here.
fn prepare(home: &Home, options: &args::Host) -> Result<(GameToHost, IdSet<WingId>), Failure> {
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
        setup.series = options.is_match.then(|| Series::new_match(battle.seed));
        let game = GameToHost::New { setup: setup.into(), seed: battle.seed(), save: people.save.clone() };
        return Ok((game, seats.concat().into_iter().collect()));
    }
    if battle.sets_the_deal() || people.save.is_some() || options.is_match {
        return Err(Failure::Usage(
            "--seed, --deck, --rules, --match and --save are for a new game, and this is a save".into(),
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
    Ok((GameToHost::Resumed(table.into(), notice), here))
}

/// No TOML file begins with a brace.
fn is_save(path: &Path) -> bool {
    let mut start = Vec::new();
    let has_read = path.is_file()
        && std::fs::File::open(path).and_then(|file| file.take(4).read_to_end(&mut start)).is_ok();
    path.extension().is_some_and(|extension| extension == "jsonl")
        || (has_read && start.contains(&b'{') && !start.contains(&b'#') && !start.contains(&b'='))
}

/// Standard error, which is never waited for.
struct Log(Outlet);

impl Log {
    fn tell(&self, news: &str) {
        if !self.0.is_behind() {
            self.0.send(printable(news) + "\n");
        }
    }
}

/// Only the commands go to standard output.
fn invite(host: &Host, log: &Log) -> io::Result<()> {
    let (commands, listen_address) = (host.commands(), host.listen_address());
    let width = commands.iter().map(|(seat, _)| seat.chars().count()).max().unwrap_or(0);
    let lines: Vec<String> =
        commands.iter().map(|(seat, command)| format!("{seat:width$}  {command}\n")).collect();
    io::stdout().write_all(printable(&lines.concat()).as_bytes())?;
    log.tell(&format!(
        "Listening on {}. The host key is {}",
        listen_address.address, listen_address.fingerprint
    ));
    if listen_address.is_closed_to_others() {
        log.tell(&format!(
            "Only this machine can connect. To let friends in, add --listen 0.0.0.0:{}",
            listen_address.port()
        ));
    }
    Ok(())
}

fn serve(host: &mut Host, log: &Log, messages: &Receiver<Message>) -> io::Result<()> {
    let (mut was_saving, mut was_over) = (true, false);
    loop {
        host.sync();
        let (trouble, view) = (host.table().save_trouble(), host.table().view(None));
        match (trouble, was_saving) {
            (Some(trouble), true) => log.tell(&format!("warning: the game is not being saved: {trouble}")),
            (None, false) => log.tell("The game is being saved again."),
            _ => {}
        }
        if view.outcome().is_some() && !was_over {
            log.tell(&view.prompt());
            host.table().match_result().iter().for_each(|result| log.tell(result));
        }
        (was_saving, was_over) = (trouble.is_none(), view.outcome().is_some());
        host.news().iter().for_each(|news| log.tell(news));

        let asleep = Instant::now();
        match message::next(messages, host.wake_in()) {
            Message::Quit => return Ok(()),
            Message::Typed(Typed::Press(Press { input: Input::Suspend, .. })) => signals::stop()?,
            _ => {}
        }
        host.tick(asleep.elapsed());
    }
}
