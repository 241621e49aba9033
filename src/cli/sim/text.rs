//! A simulation's report, for a person.

use unicode_width::UnicodeWidthStr;

use super::{Against, Report};
use crate::engine::prose::{self, TextContext};
use crate::engine::{Scenario, SideId};
use crate::sim::{Difference, Histogram, Tally, prizes, wilson};

const MOST_BARS: u32 = 12;
const LONGEST_BAR: u64 = 40;
const NAME_WIDTH: usize = 26;

pub fn write(report: &Report) -> String {
    let Report { setup, levels, seed, tally, against, seconds } = report;
    let scenario = &setup.scenario;
    let players = scenario.rules.sides.iter().map(|(id, side)| {
        let mut own: Vec<String> = scenario.wings_of(id).map(|wing| levels[wing].id().into()).collect();
        own.dedup();
        format!("{} {}", side.name, own.join(" and "))
    });
    let heading = format!(
        "{}: {}, seed {seed}\n{}",
        scenario.board.name,
        prose::count_as(tally.games.min(u32::MAX.into()) as u32, "game", "games"),
        players.collect::<Vec<_>>().join(" against ")
    );
    let stand_ins = setup
        .files
        .stand_ins()
        .into_iter()
        .chain(against.iter().flat_map(|against| against.setup.files.stand_ins()));
    let mut heading: Vec<String> = [heading].into_iter().chain(stand_ins).collect();
    heading.dedup();
    if let Some(why) = report.stopped() {
        return format!("{}\n\n{why}", heading.join("\n"));
    }
    let [games, actions] = [report.in_all(|tally| tally.games), report.in_all(|tally| tally.actions)]
        .map(|count| count as f64 / seconds);
    let parts = [
        heading,
        results(scenario, tally),
        endings(scenario, tally),
        holdings(scenario, tally),
        length(&tally.rounds),
        losses(scenario, tally),
        cards(scenario, tally),
        against.iter().flat_map(|against| comparison(scenario, tally, against)).collect(),
        vec![format!("It took {seconds:.2} s: {games:.0} games and {actions:.0} actions a second.")],
    ];
    parts
        .iter()
        .filter(|lines| !lines.is_empty())
        .map(|lines| lines.join("\n"))
        .collect::<Vec<_>>()
        .join("\n\n")
}

/// A name of any script, and then columns that line up.
fn row(name: &str, columns: &str) -> String {
    format!("{name}{}{columns}", " ".repeat(NAME_WIDTH.saturating_sub(name.width())))
}

fn results(scenario: &Scenario, tally: &Tally) -> Vec<String> {
    let line = |name: &str, games: u64| {
        let [least, most] = wilson(games, tally.games).map(|share| 100.0 * share);
        row(
            &format!("  {name}"),
            &format!(
                "{games:>8}{:>7.1}%{least:>8.1} to {most:.1}",
                100.0 * games as f64 / tally.games as f64
            ),
        )
    };
    let wins = tally
        .wins
        .iter()
        .map(|(side, &wins)| line(&format!("{} wins", scenario.rules.sides[side].name), wins));
    let rest =
        [("Draws", tally.draws), ("Unfinished", tally.unfinished)].map(|(name, games)| line(name, games));
    // Grades that are no more than who won add nothing.
    let grades = tally
        .grades
        .iter()
        .filter(|_| scenario.rules.grades.len() > 2)
        .map(|(grade, &games)| line(&scenario.rules.grades[grade].name, games));
    [row("Results", "   games   share    95% interval")]
        .into_iter()
        .chain(wins)
        .chain(rest)
        .chain(grades)
        .collect()
}

fn share(games: u64, tally: &Tally) -> String {
    format!("{:>7.1}%", 100.0 * games as f64 / tally.games as f64)
}

fn endings(scenario: &Scenario, tally: &Tally) -> Vec<String> {
    let lines = tally.endings.iter().map(|(&(winner, ending), &games)| {
        let who = winner.map_or("Drawn", |side| &scenario.rules.sides[side].name);
        row(&format!("  {who}, {}", ending.how()), &format!("{games:>8}{}", share(games, tally)))
    });
    [row("How they were won", "   games   share")].into_iter().chain(lines).collect()
}

fn holdings(scenario: &Scenario, tally: &Tally) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, sides) in prizes(scenario).zip(&tally.holdings) {
        let held = sides.iter().filter(|(_, holding)| holding.ever > 0).map(|(side, holding)| {
            let shares = format!(
                "{}{}  {}",
                share(holding.ever, tally),
                share(holding.at_the_end, tally),
                scenario.rules.sides[side].name
            );
            row(&format!("  {}", prose::capital(name)), &shares)
        });
        let before = lines.len();
        lines.extend(held);
        lines
            .extend((lines.len() == before).then(|| row(&format!("  {}", prose::capital(name)), "   never")));
    }
    (!lines.is_empty())
        .then(|| row("Objectives held", "    ever  at end  by"))
        .into_iter()
        .chain(lines)
        .collect()
}

fn length(rounds: &Histogram) -> Vec<String> {
    let (first, last) = (rounds.percentile(0), rounds.percentile(100));
    let width = (last - first + 1).div_ceil(MOST_BARS);
    let within = |from: u32| {
        rounds
            .iter()
            .filter(|(rounds, _)| (from..from + width).contains(rounds))
            .map(|(_, games)| games)
            .sum::<u64>()
    };
    let starts = (first..=last).step_by(width as usize);
    let tallest = starts.clone().map(within).max().unwrap_or(1).max(1);
    let bars = starts.map(|from| {
        let label = if width == 1 { from.to_string() } else { format!("{from}-{}", from + width - 1) };
        format!(
            "  {label:>7} {:>7} {}",
            within(from),
            "#".repeat((within(from) * LONGEST_BAR).div_ceil(tallest) as usize)
        )
        .trim_end()
        .to_owned()
    });
    [format!("Length in rounds, {:.1} on average", rounds.mean())].into_iter().chain(bars).collect()
}

fn losses(scenario: &Scenario, tally: &Tally) -> Vec<String> {
    let sides = tally.losses.iter().map(|(side, lost)| {
        row(
            &format!("  {}", scenario.rules.sides[side].name),
            &format!("{:>8.1}{:>8} to {}", lost.mean(), lost.percentile(5), lost.percentile(95)),
        )
    });
    let what = if scenario.sort().counts_men() { "Figures lost" } else { "Units and leaders lost" };
    [row(what, "    mean    5th to 95th percentile")].into_iter().chain(sides).collect()
}

fn cards(scenario: &Scenario, tally: &Tally) -> Vec<String> {
    let mut used: Vec<_> =
        tally.cards.iter().filter(|&(card, _)| scenario.deals_cards() && scenario.deck.has(card)).collect();
    let each = |played: u64, hits: u64| hits as f64 / played.max(1) as f64;
    used.sort_by(|one, other| each(other.1.played, other.1.hits).total_cmp(&each(one.1.played, one.1.hits)));
    let lines = used.iter().map(|&(card, used)| {
        let name = TextContext::new(scenario, SideId::default()).card_name(card);
        row(
            &format!("  {name}"),
            &format!(
                "{:>8}{:>8.2}{:>8}{:>8.2}",
                used.played,
                used.played as f64 / tally.games as f64,
                used.hits,
                each(used.played, used.hits)
            ),
        )
    });
    (!used.is_empty())
        .then(|| row("Cards", "  played  a game    hits  a play"))
        .into_iter()
        .chain(lines)
        .collect()
}

fn comparison(scenario: &Scenario, tally: &Tally, against: &Against) -> Vec<String> {
    let side = SideId::default();
    let line = |name: &str, [own, other]: [f64; 2], scale: f64, change: Difference| {
        let verdict = if change.is_more_than_noise() { "more than noise" } else { "could be noise" };
        row(
            &format!("  {name}"),
            &format!(
                "{:>8.1}{:>8.1}{:>+8.1} (give or take {:.1}): {verdict}",
                scale * own,
                scale * other,
                scale * change.mean(),
                scale * change.margin()
            ),
        )
    };
    let both = [tally, &against.tally];
    vec![
        format!(
            "\"{}\" against \"{}\", on the same seeds",
            against.shelf.name_in(scenario),
            against.shelf.name_in(&against.setup.scenario)
        ),
        row("", "    this    that  change"),
        line(
            &format!("{} wins, %", scenario.rules.sides[side].name),
            both.map(|tally| tally.wins[side] as f64 / tally.games as f64),
            100.0,
            against.wins,
        ),
        line("Rounds", both.map(|tally| tally.rounds.mean()), 1.0, against.rounds),
    ]
}
