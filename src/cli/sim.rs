//! `sim`.

use std::io::{self, Write};
use std::time::Instant;

use serde_json::{Map, json};

use super::Failure;
use super::args::Sim;
use crate::content::Library;
use crate::engine::prose;

use crate::sim;

pub fn run(library: &Library, options: &Sim) -> Result<(), Failure> {
    let (setup, levels) = options.battle.levels(library)?;
    let (scenario, seed) = (&setup.scenario, options.battle.seed());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0).into()).build();
    let pool = pool.map_err(|error| Failure::Other(format!("cannot start the threads: {error}")))?;

    let start = Instant::now();
    let tally = pool.install(|| sim::simulate(scenario, &levels, options.games.get(), seed));
    let seconds = start.elapsed().as_secs_f64();

    let (sides, mut out) = (&scenario.rules.sides, io::stdout().lock());
    let per_game = |total: u64| total as f64 / tally.games as f64;
    if options.json {
        let wins: Map<_, _> =
            tally.wins.iter().map(|(side, &wins)| (sides.id(side).into(), wins.into())).collect();
        let report = json!({
            "board": setup.files.id(), "seed": seed, "games": tally.games, "wins": wins, "draws": tally.draws,
            "unfinished": tally.unfinished, "mean_rounds": per_game(tally.rounds), "actions": tally.actions,
            "seconds": seconds,
        });
        return Ok(writeln!(out, "{report}")?);
    }

    writeln!(out, "{}: {} games, seed {seed}\n", scenario.board.name, tally.games)?;
    let wins = tally.wins.iter().map(|(side, &wins)| (format!("{} wins", sides[side].name), wins));
    for (what, games) in wins.chain([("Draws".into(), tally.draws), ("Unfinished".into(), tally.unfinished)])
    {
        writeln!(out, "  {what:<14}{games:>8}{:>7}", prose::percent(per_game(games)))?;
    }
    writeln!(
        out,
        "\nA game averaged {:.1} rounds and {:.0} actions.",
        per_game(tally.rounds),
        per_game(tally.actions)
    )?;
    let (games, actions) = (tally.games as f64 / seconds, tally.actions as f64 / seconds);
    Ok(writeln!(out, "It took {seconds:.2} s: {games:.0} games and {actions:.0} actions a second.")?)
}
