//! `sim`.

mod json;
mod text;

use std::io::{self, Write};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};

use super::args::{Battle, Sim};
use super::failure::Failure;
use crate::content::{Library, Shelf};
use crate::engine::{By, WingId};
use crate::engine::{Deadlock, prose};
use crate::players::Level;
use crate::sim::{Comparison, Difference, Series, Tally};
use crate::table::Setup;

/// All that a run found.
struct Report {
    setup: Setup,
    levels: By<WingId, Level>,
    seed: u64,
    tally: Tally,
    against: Option<Against>,
    seconds: f64,
}

/// The same games with another deck, board or rule set, and how the first differ from those.
struct Against {
    shelf: Shelf,
    setup: Setup,
    tally: Tally,
    wins: Difference,
    rounds: Difference,
}

impl Report {
    /// Why the run was cut short, if it was.
    fn stopped(&self) -> Option<String> {
        let mut runs = [(&self.setup, &self.tally)]
            .into_iter()
            .chain(self.against.iter().map(|against| (&against.setup, &against.tally)));
        let (setup, tally) = runs.find(|(_, tally)| tally.has_no_end())?;
        let why = Deadlock::of(&setup.scenario)
            .map_or("the two sides did not come to a decision".into(), |why| why.to_string());
        Some(format!("Stopped after {}, since none ended: {why}.", prose::count(tally.games as u32, "game")))
    }

    /// In both runs.
    fn in_all(&self, count: fn(&Tally) -> u64) -> u64 {
        count(&self.tally) + self.against.as_ref().map_or(0, |against| count(&against.tally))
    }
}

/// It is drawn on standard error, and only if that is a terminal.
pub fn progress_bar(length: u64, things: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{bar:40}} {{pos}}/{{len}} {things}, {{eta}} left"));
    ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "))
}

/// What `--against` names, with the levels of its wings.
fn rival(
    library: &Library,
    battle: &Battle,
    own: &Setup,
    reference: &str,
) -> Result<(Shelf, Setup, By<WingId, Level>), Failure> {
    let (shelf, files) =
        battle.with.library(library).against(&own.files, reference, battle.with.deck.as_deref())?;
    if files.is_like(&own.files, shelf) {
        return Err(Failure::Other(format!(
            "`--against` names the {} that is already in play: name another",
            shelf.noun()
        )));
    }
    let (setup, levels) = battle.levels(files)?;
    if !setup.scenario.rules.sides.ids().eq(own.scenario.rules.sides.ids()) {
        return Err(Failure::Other(format!(
            "`--against` names a {} with other sides, so no wins can be compared",
            shelf.noun()
        )));
    }
    Ok((shelf, setup, levels))
}

pub fn run(library: &Library, options: &Sim) -> Result<(), Failure> {
    let (setup, levels) = options.battle.levels(options.battle.files(library)?)?;
    let other = options
        .against
        .as_deref()
        .map(|reference| rival(library, &options.battle, &setup, reference))
        .transpose()?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0).into()).build();
    let pool = pool.map_err(|error| Failure::Other(format!("cannot start the threads: {error}")))?;

    let bar = progress_bar(options.games.get().saturating_mul(1 + u64::from(other.is_some())), "games");
    let (seed, start) = (options.battle.seed(), Instant::now());
    let series = Series { levels: &levels, games: options.games.get(), seed, progress: &|| bar.inc(1) };
    let (tally, against) = pool.install(|| match other {
        None => (series.play(&setup.scenario), None),
        Some((shelf, other, levels)) => {
            let Comparison { tallies: [own, tally], wins, rounds } =
                series.compare([&setup.scenario, &other.scenario], &levels);
            (own, Some(Against { shelf, setup: other, tally, wins, rounds }))
        }
    });
    bar.finish_and_clear();

    let report = Report { setup, levels, seed, tally, against, seconds: start.elapsed().as_secs_f64() };
    let written = if options.json { json::write(&report).to_string() } else { text::write(&report) };
    Ok(writeln!(io::stdout(), "{written}")?)
}
