//! A simulation's report, for programs.

use serde_json::{Value as Json, json};

use super::Report;
use crate::engine::{By, Id, Roster};
use crate::sim::{Difference, Tally, prizes, wilson};
use crate::table::Setup;

pub fn write(report: &Report) -> Json {
    let Report { setup, levels, seed, tally, against, seconds } = report;
    let mut all = json!({
        "seed": seed,
        "players": by_id(&setup.scenario.board.wings, levels, |level| level.id().into()),
    });
    if let (Some(all), Json::Object(own)) = (all.as_object_mut(), results(setup, tally)) {
        all.extend(own);
    }
    all["stand_ins"] = json!(setup.files.stand_ins());
    all["stopped"] = json!(report.stopped());
    all["seconds"] = json!(seconds);
    all["games_per_second"] = json!(report.in_all(|tally| tally.games) as f64 / seconds);
    all["actions_per_second"] = json!(report.in_all(|tally| tally.actions) as f64 / seconds);
    if let Some(against) = against {
        let change = |difference: Difference| {
            let (mean, margin) = (difference.mean(), difference.margin());
            json!({ "change": mean, "interval": [mean - margin, mean + margin], "more_than_noise": difference.is_more_than_noise() })
        };
        all["against"] = results(&against.setup, &against.tally);
        all["difference"] = json!({ "side": setup.scenario.rules.sides.ids().next(), "wins": change(against.wins), "rounds": change(against.rounds) });
    }
    all
}

fn by_id<I: Id, U, T>(roster: &Roster<I, U>, values: &By<I, T>, write: impl Fn(&T) -> Json) -> Json {
    Json::Object(values.iter().map(|(index, value)| (roster.id(index).into(), write(value))).collect())
}

fn results(setup: &Setup, tally: &Tally) -> Json {
    let (rules, deck) = (&setup.scenario.rules, &setup.scenario.deck);
    json!({
        "deck": (deck.cards.len() > 0).then_some(&deck.name),
        "board": setup.files.id(),
        "rules": rules.name,
        "endings": tally.endings.iter().map(|(&(winner, by), games)| json!({ "winner": winner.map(|side| rules.sides.id(side)), "by": by, "games": games })).collect::<Json>(),
        "objectives": Json::Object(prizes(&setup.scenario).zip(&tally.holdings).map(|(name, sides)| {
            (name.into(), by_id(&rules.sides, sides, |held| json!({ "ever": held.ever, "at_end": held.at_the_end })))
        }).collect()),
        "games": tally.games,
        "wins": by_id(&rules.sides, &tally.wins, |&wins| wins.into()),
        "win_intervals": by_id(&rules.sides, &tally.wins, |&wins| json!(wilson(wins, tally.games))),
        "draws": tally.draws,
        "unfinished": tally.unfinished,
        "grades": by_id(&rules.grades, &tally.grades, |&games| games.into()),
        "mean_rounds": tally.rounds.mean(),
        "rounds": Json::Object(tally.rounds.iter().map(|(rounds, games)| (rounds.to_string(), games.into())).collect()),
        "losses": by_id(&rules.sides, &tally.losses, |lost| json!({ "mean": lost.mean(), "p5": lost.percentile(5), "median": lost.percentile(50), "p95": lost.percentile(95) })),
        "cards": by_id(&deck.cards, &tally.cards, |used| json!({ "played": used.played, "hits": used.hits })),
        "actions": tally.actions,
    })
}
