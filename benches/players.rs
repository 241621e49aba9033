//! How well and how fast the computer plays, measured through the real binary.
//!
//! `cargo bench --bench players` runs every part. Name some to run only those: `strength`, `veteran`,
//! `others`, `calibration`, `patience`, `balance`, `speed`, `loading`. With `RELEASE` set to an earlier binary, `speed` runs
//! that too. `versus.py` plays one build against another.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value as Json;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const OTHER_GAMES: [&str; 4] = ["fugitives-drift", "myers-drift", "rorkes-drift", "combat-zones"];

type Part = fn() -> Outcome;

fn main() -> Outcome {
    let named: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, Part); 8] = [
        ("strength", strength),
        ("veteran", veteran),
        ("others", others),
        ("calibration", calibration),
        ("patience", patience),
        ("balance", balance),
        ("speed", speed),
        ("loading", loading),
    ];
    for (name, part) in parts {
        if named.is_empty() || named.iter().any(|wanted| wanted == name) {
            part()?;
        }
    }
    Ok(())
}

fn assegai(arguments: &str) -> Outcome<String> {
    run(env!("CARGO_BIN_EXE_assegai"), arguments)
}

fn run(binary: &str, arguments: &str) -> Outcome<String> {
    // The player's own files must not stand in for the built-in ones.
    let home = tempfile::tempdir()?;
    let output =
        Command::new(binary).env("ASSEGAI_HOME", home.path()).args(arguments.split_whitespace()).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn sim(board: &str, games: u32, options: &str) -> Outcome<Json> {
    Ok(serde_json::from_str(&assegai(&format!("sim {board} --games {games} --seed 1 --json {options}"))?)?)
}

fn number(json: &Json) -> f64 {
    json.as_f64().unwrap_or(f64::NAN)
}

/// One level against another, with the same seeds on each side in turn.
fn contest(board: &str, level: &str, other: &str, games: u32) -> Outcome<[Json; 2]> {
    let [one, two] = sides(board)?;
    let [first, second] = [(&one, &two), (&two, &one)].map(|(own, enemy)| {
        sim(board, games / 2, &format!("--computer {own}={level} --computer {enemy}={other}"))
    });
    let (first, second) = (first?, second?);
    let wins = [&first["wins"][&one], &second["wins"][&two]].map(number);
    println!(
        "{board}: {level} against {other}: {:.1}% of {games} ({} as {one}, {} as {two})",
        100.0 * (wins[0] + wins[1]) / f64::from(games),
        wins[0],
        wins[1]
    );
    Ok([first, second])
}

fn strength() -> Outcome {
    for (level, other) in
        [("regular", "random"), ("regular", "greedy"), ("recruit", "random"), ("recruit", "regular")]
    {
        contest("mission", level, other, 1000)?;
    }
    OTHER_GAMES.into_iter().try_for_each(|board| contest(board, "recruit", "regular", 200).map(drop))
}

fn others() -> Outcome {
    let mut boards =
        OTHER_GAMES.into_iter().flat_map(|id| [id.into(), format!("src/fit/held_out/{id}.toml")]);
    boards.try_for_each(|board| contest(&board, "veteran", "regular", 100).map(drop))
}

fn calibration() -> Outcome {
    print!("{}", assegai("fit --games 300")?);
    Ok(())
}

fn veteran() -> Outcome {
    contest("gingindlovu", "veteran", "regular", 100)?;
    let runs = contest("mission", "veteran", "regular", 100)?;
    let cores = std::thread::available_parallelism()?.get() as f64;
    let seconds: f64 = runs.iter().map(|run| number(&run["seconds"]) * cores).sum();
    // A side has two turns in a round, and on average misses one in the last.
    let turns: f64 =
        runs.iter().map(|run| number(&run["games"]) * (2.0 * number(&run["mean_rounds"]) - 1.0)).sum();
    println!(
        "veteran takes {:.0} ms for a turn, its answers in the enemy's turn included",
        1000.0 * seconds / turns
    );
    Ok(())
}

fn boards() -> Outcome<Vec<String>> {
    Ok(assegai("list")?
        .lines()
        .skip(1)
        .map_while(|line| line.split_whitespace().next())
        .map(String::from)
        .collect())
}

fn sides(board: &str) -> Outcome<[String; 2]> {
    let run = sim(board, 1, "")?;
    let sides: Vec<String> =
        run["wins"].as_object().into_iter().flat_map(|wins| wins.keys().cloned()).collect();
    sides.try_into().map_err(|_| "a board has two sides".into())
}

/// The longest that a person waits for `veteran`, in one game on each side of each board.
fn patience() -> Outcome {
    for board in &boards()? {
        let [one, other] = sides(board)?;
        let longest = longest_wait(board, &one, &other)?.max(longest_wait(board, &other, &one)?);
        println!("{board:24}veteran keeps you waiting {:.2} s at most", longest.as_secs_f64());
    }
    Ok(())
}

fn longest_wait(board: &str, veteran: &str, person: &str) -> Outcome<Duration> {
    let arguments = format!("engine {board} --seed 1 --computer {veteran}=veteran --player {person}=Bench");
    let mut child = Command::new(env!("CARGO_BIN_EXE_assegai"))
        .args(arguments.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
    let (mut longest, mut asked) = (Duration::ZERO, Instant::now());
    for (count, line) in BufReader::new(output).lines().enumerate() {
        let reply: Json = serde_json::from_str(&line?)?;
        // With the person's side wiped out or waiting, one reply can hold several turns.
        let turns =
            reply["events"].as_array().into_iter().flatten().filter(|event| event["type"] == "turn").count();
        longest = longest.max(asked.elapsed() / (turns as u32).div_ceil(2).max(1));
        let Some(actions) = reply["actions"].as_array().filter(|actions| !actions.is_empty()) else { break };
        writeln!(input, "{}", actions[count * 7 % actions.len()].as_str().unwrap_or_default())?;
        asked = Instant::now();
    }
    drop(input);
    child.wait()?;
    Ok(longest)
}

fn balance() -> Outcome {
    println!("British wins: regular v regular, random v regular, regular v random; and games a second");
    for board in &boards()? {
        let even = sim(board, 400, "")?;
        let [weak, strong] = sides(board)?.map(|side| sim(board, 200, &format!("--computer {side}=random")));
        let shares = [&even, &weak?, &strong?]
            .map(|run| 100.0 * number(&run["wins"]["british"]) / number(&run["games"]));
        println!(
            "{board:24}{shares:5.0?} {:6.0}  losses {}",
            number(&even["games_per_second"]),
            even["losses"]
        );
    }
    Ok(())
}

fn speed() -> Outcome {
    for (level, games) in [("random", 10_000), ("regular", 4000)] {
        for threads in [1, 2] {
            let run = sim(
                "mission",
                games,
                &format!("--threads {threads} --computer british={level} --computer zulu={level}"),
            )?;
            println!(
                "{level}, {threads} thread(s): {:.0} games and {:.0} actions a second",
                number(&run["games_per_second"]),
                number(&run["actions_per_second"])
            );
        }
    }
    let builds = [Ok(env!("CARGO_BIN_EXE_assegai").into()), std::env::var("RELEASE")];
    for (board, games) in
        [("mission", 600), ("myers-drift", 100), ("rorkes-drift", 40), ("combat-zones", 100)]
    {
        for binary in builds.iter().flatten() {
            let report: Json = serde_json::from_str(&run(
                binary,
                &format!("sim {board} --games {games} --seed 1 --threads 1 --json"),
            )?)?;
            println!("{board:16}{:6.1} games a second, by {binary}", number(&report["games_per_second"]));
        }
    }
    Ok(())
}

/// The largest map, with about as many pieces as `mission` and with ten times those.
fn loading() -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("large.toml");
    for (last_column, ranks, games) in [('R', 1, 40), ('Z', 7, 8)] {
        let army = |rows: std::ops::Range<u8>| -> Vec<String> {
            rows.flat_map(|row| ('A'..=last_column).map(move |column| format!("{column}{row}"))).collect()
        };
        let (zulus, british) = (army(21 - ranks..21), army(26..26 + ranks));
        let text = format!(
"name = 'Large'\nrules = 'battle-cry-zulu'\ndeck = 'command'\nmap = \'\'\'\n{}\'\'\'
sides.zulu = {{ baseline = 'north', defeated_at = 8 }}\nsides.british = {{ baseline = 'south', defeated_at = 6 }}
[[wings]]\nid = 'zulus'\nside = 'zulu'\nhand = 4\nunits.rifles = {zulus:?}
[[wings]]\nid = 'redcoats'\nside = 'british'\nhand = 4\nunits.infantry = {british:?}",
format!("{}\n", ". ".repeat(64)).repeat(48),
);
        std::fs::write(&path, text)?;
        let start = Instant::now();
        assegai(&format!("check {}", path.display()))?;
        let (loading, run) =
            (start.elapsed().as_millis(), sim(&path.to_string_lossy(), games, "--threads 1")?);
        println!(
            "3,072 hexes and {} pieces load in {loading} ms, and regular plays a game in {:.0} ms",
            2 * zulus.len(),
            1000.0 / number(&run["games_per_second"])
        );
    }
    Ok(())
}
