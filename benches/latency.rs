//! How quick the real binary is at a terminal and over ssh, and what it costs when idle: `cargo bench --bench latency`.
//!
//! A time runs until the last byte of the frame has been read from the pseudo-terminal. Keys follow each
//! other with no pause, so one may also wait for the save of the turn before it to reach the disk.

#[cfg(test)]
#[cfg(unix)]
#[path = "../tests/binary/pty.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod pty;
#[cfg(test)]
#[cfg(unix)]
#[path = "../tests/binary/ssh.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod ssh;
#[cfg(test)]
#[cfg(unix)]
#[path = "../tests/binary/terminal.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod terminal;

#[cfg(all(test, unix))]
fn main() -> std::io::Result<()> {
    for size in [(80, 24), (176, 52)] {
        println!("{}x{}", size.0, size.1);
        measure::launches(size)?;
        measure::game(size)?;
        measure::editor(size)?;
        measure::hosted_game(size)?;
        measure::traffic(size)?;
    }
    Ok(())
}

#[cfg(not(all(test, unix)))]
fn main() {
    println!("This benchmark needs a Unix pseudo-terminal.");
}

#[cfg(all(test, unix))]
mod measure {
    use std::time::{Duration, Instant};
    use std::{fs, io, thread};

    use super::pty::Terminal;
    use super::ssh::{Guest, Host};

    const LAUNCHES: usize = 30;
    const IDLE: Duration = Duration::from_secs(3);
    const GAME: &str = "play mission --seed 1";

    pub fn launches(size: (u16, u16)) -> io::Result<()> {
        for (name, arguments) in [("launch to the title", ""), ("launch to a battle", GAME)] {
            let mut times = Vec::new();
            for _ in 0..LAUNCHES {
                let home = tempfile::tempdir()?;
                let mut terminal = Terminal::launch(home.path(), arguments, size);
                times.push(terminal.frame() - terminal.peer.launched);
                terminal.send("q").finish();
            }
            report(name, times);
        }
        Ok(())
    }

    /// On the largest map, with the games that try it running. It pauses now and then, so that they begin again.
    pub fn editor(size: (u16, u16)) -> io::Result<()> {
        let home = tempfile::tempdir()?;
        let map = format!("{}\n", ". ".repeat(64)).repeat(48);
        fs::write(
            home.path().join("large.toml"),
            format!(
                "extends = 'mission'\nmap = '''\n{map}'''\nsides = {{ zulu.defeated_at = 4, british.defeated_at = 4 }}"
            ),
        )?;
        let mut terminal = Terminal::launch(home.path(), "edit large.toml", size);
        let mut keys = [("editor: key that moves", "l"), ("editor: key that paints", " ")]
            .map(|(name, key)| (name, key, Vec::new()));
        for _ in 0..25 {
            terminal.wait_for(" rounds");
            for (_, key, times) in &mut keys {
                terminal.catch_up();
                let start = Instant::now();
                times.push(terminal.send(key).frame() - start);
            }
        }
        for (name, _, times) in keys {
            report(name, times);
        }
        Ok(())
    }

    /// A whole game, with the threats, the log and the help opened and closed in every turn.
    pub fn game(size: (u16, u16)) -> io::Result<()> {
        let home = tempfile::tempdir()?;
        let mut terminal = Terminal::launch(home.path(), GAME, size);
        terminal.frame();
        let mut pages = [("key to the threats", "t"), ("key to the log", "v"), ("key to the help", "?")]
            .map(|(name, key)| (name, key, Vec::new()));
        let (mut play, mut idle) = (Vec::new(), None);
        while let Some(key) = terminal.likeliest_key() {
            if terminal.shows("Play a card.") {
                idle.get_or_insert_with(|| idle_cost(terminal.id()));
                for (_, key, times) in &mut pages {
                    times.push(terminal.press(key));
                    terminal.press(key);
                }
            }
            play.push(terminal.press(key));
        }
        report("key to frame, in play", play);
        for (name, _, times) in pages {
            report(name, times);
        }
        if let (Some(Some(busy)), Some(peak)) = (idle, peak_kilobytes(terminal.id())) {
            println!("  CPU time in {IDLE:?} idle    {busy:?}");
            println!("  peak resident memory   {:.1} MB", peak / 1000.0);
        }
        terminal.send("q").finish();

        let mut terminal = Terminal::launch(home.path(), "resume", size);
        report("resume of that game", vec![terminal.frame() - terminal.peer.launched]);
        Ok(())
    }

    /// A whole game on loopback between four guests, with eight spectators, one of whom has stopped reading. A time
    /// runs from a key to the last of the other ten screens to change. Every screen is at rest before each key.
    pub fn hosted_game(size: (u16, u16)) -> io::Result<()> {
        const UNSEEN: Duration = Duration::from_millis(500);
        let home = tempfile::tempdir()?;
        let host = Host::start(home.path(), "mission --seed 1 --listen 127.0.0.1:0");
        let mut guests: Vec<Guest> =
            host.seats[..4].iter().map(|(seat, _)| Guest::join(host.invitation(seat), size, seat)).collect();
        guests.extend((0..7).map(|_| Guest::connect(host.invitation("spectators"), size)));
        let mut stalled = Guest::connect(host.invitation("spectators"), size);
        stalled.set_reading(false);
        // News of the arrivals leaves the header, which would pass for a change.
        thread::sleep(Duration::from_secs(9));

        let (mut times, mut unseen) = (Vec::new(), 0);
        loop {
            for guest in &mut guests {
                guest.catch_up();
            }
            let Some(actor) = guests.iter().position(|guest| guest.shows("p hint") || guest.shows("y yes"))
            else {
                break;
            };
            let key = guests[actor].likeliest_key().unwrap_or_default();
            let pressed = Instant::now();
            guests[actor].send(key);
            // The frames are timed as they arrive, and read once they all have.
            thread::sleep(Duration::from_millis(60));
            let others = guests.iter_mut().enumerate().filter(|(index, _)| *index != actor);
            let arrivals: Vec<Instant> = others
                .filter_map(|(_, guest)| guest.frame_within(UNSEEN.saturating_sub(pressed.elapsed())).ok())
                .collect();
            match arrivals.iter().max() {
                Some(&last) if arrivals.len() == guests.len() - 1 => times.push(last - pressed),
                // Its player was asked to think again.
                _ if guests[actor].frame_within(UNSEEN).is_ok() && guests[actor].shows("y yes") => {}
                // Such as the end of a phase in which nothing more was done.
                _ if fs::read_to_string(home.path().join("saves/mission-1.jsonl"))?
                    .ends_with("\"events\":[]}\n") => {}
                _ => unseen += 1,
            }
        }
        report("key to 10 ssh screens", times);
        println!("  events that did not reach them all within {UNSEEN:?}: {unseen}");
        if let Some(peak) = peak_kilobytes(host.process.id()) {
            println!("  the host's peak memory {:.1} MB", peak / 1000.0);
        }
        Ok(())
    }

    /// What a guest is sent in each turn of a game against the computer, with every event played out and none skipped.
    pub fn traffic(size: (u16, u16)) -> io::Result<()> {
        const AT_REST: Duration = Duration::from_millis(750);
        let home = tempfile::tempdir()?;
        let host = Host::start(
            home.path(),
            "mission --seed 1 --listen 127.0.0.1:0 --player british=Ann --computer zulu=regular",
        );
        let mut guest = Guest::connect(host.invitation(&host.seats[0].0), size);
        guest.send("\r").wait_for("Round 1");
        let header = |guest: &Guest| guest.text().split_whitespace().take(6).collect::<String>();
        let (mut turns, mut turn, mut start) = (Vec::new(), header(&guest), guest.bytes);
        while turns.len() < 12 && !guest.shows("VICTORY") {
            if guest.frame_within(AT_REST).is_err() && !guest.shows("Enter skip") {
                guest.send(guest.likeliest_key().unwrap_or_default());
            }
            if header(&guest) != turn && header(&guest).starts_with("Round") {
                turns.push((guest.bytes - start) / 1000);
                (turn, start) = (header(&guest), guest.bytes);
            }
        }
        println!("  KB to a guest, by turn {turns:?}");
        Ok(())
    }

    fn report(name: &str, mut times: Vec<Duration>) {
        times.sort();
        let [median, most, worst] =
            [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0);
        let count = times.len();
        println!(
            "  {name:<22} median {median:5.1} ms   99% {most:5.1} ms   worst {worst:5.1} ms   of {count}"
        );
    }

    /// The time that all of a process's threads spend running while it is left alone. Only Linux tells.
    fn idle_cost(process: u32) -> Option<Duration> {
        let nanoseconds = || -> Option<u64> {
            let threads = fs::read_dir(format!("/proc/{process}/task")).ok()?.flatten();
            threads
                .map(|thread| first_number::<u64>(&fs::read_to_string(thread.path().join("schedstat")).ok()?))
                .sum()
        };
        // The last frame's save may still be in hand.
        thread::sleep(IDLE / 10);
        let before = nanoseconds()?;
        thread::sleep(IDLE);
        Some(Duration::from_nanos(nanoseconds()? - before))
    }

    fn peak_kilobytes(process: u32) -> Option<f64> {
        first_number(fs::read_to_string(format!("/proc/{process}/status")).ok()?.split_once("VmHWM:")?.1)
    }

    fn first_number<T: std::str::FromStr>(text: &str) -> Option<T> {
        text.split_whitespace().next()?.parse().ok()
    }
}
