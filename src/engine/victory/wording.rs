//! What wins, and who has won, in words.

use super::standing::Standing;

use crate::engine::core::words::{capital, count, list, sentences};
use crate::engine::core::{
    Arrival, Definition, Ending, Exit, GradeId, Objective, Outcome, Scenario, SideId, View,
};
use crate::engine::lists::Event;
use crate::hex::Hex;

impl<'a> View<'a> {
    /// The last word on a game that has ended with a grade.
    pub fn epilogue(self) -> Option<&'a str> {
        let grade = &self.scenario().rules.grades[self.outcome()?.grade?];
        let other =
            grade.if_dead.iter().find(|(kind, _)| self.fallen().iter().any(|badge| badge.kind == **kind));
        Some(other.map_or(&grade.epilogue, |(_, text)| text))
    }

    /// The question to this side, whom it waits for, or how the game ended.
    pub fn prompt(self) -> String {
        let result = || self.outcome().map(|result| outcome(self.scenario(), result));
        self.question().or_else(result).unwrap_or_default()
    }
}

pub fn event(scenario: &Scenario, event: &Event) -> Option<String> {
    let rules = &scenario.rules;
    Some(match *event {
        Event::Flag { side, lost } => format!("{} flags lost: {lost}.", rules.sides[side].name),
        Event::Track { track, value } => format!("{}: {value}.", rules.tracks[track].name),
        Event::Seize { zone, side } => {
            format!("The {} take {}.", rules.sides[side].name, rules.zones[zone].name)
        }
        Event::Objective { objective, side } => {
            let name = &scenario.board.objectives[objective].name;
            side.map_or_else(
                || format!("{name}: nobody scores it now."),
                |side| format!("{name} is in {} hands.", rules.sides[side].name),
            )
        }
        Event::End(result) => outcome(scenario, result),
        _ => return None,
    })
}

/// Each grade that is won outright, and by what.
fn outright(scenario: &Scenario) -> impl Iterator<Item = (GradeId, String)> {
    scenario.victories().flat_map(|victory| victory.outright(scenario))
}

/// Each grade of victory, and what earns it.
pub fn grades(scenario: &Scenario) -> Vec<Definition> {
    let rules = &scenario.rules;
    let counted =
        scenario.score_track().map(|track| rules.tracks[track].name.to_lowercase()).unwrap_or_default();
    let scored = rules.grades.entries().filter_map(|grade| {
        let from = grade.from?;
        let next = rules.grades.entries().filter_map(|other| other.from).filter(|&other| other > from).min();
        let range = match next.map(|next| next - 1) {
            Some(last) if last == from => last.to_string(),
            Some(last) => format!("{from} to {last}"),
            None => format!("{from} or more"),
        };
        Some((format!("{range} {counted}"), grade.name.clone()))
    });
    outright(scenario)
        .map(|(grade, how)| (capital(&how), rules.grades[grade].name.clone()))
        .chain(scored)
        .collect()
}

pub fn outcome(scenario: &Scenario, outcome: Outcome) -> String {
    let rules = &scenario.rules;
    let grade = outcome.grade.map(|grade| rules.grades[grade].name.clone());
    let winner = outcome.winner.map(|side| format!("{} victory", rules.sides[side].name));
    let result = grade.or(winner).unwrap_or("A draw".into());
    let loser = |how: &str| {
        outcome.winner.map(|side| format!("The {} army {how}.", rules.sides[rules.enemy_of(side)].name))
    };
    let why = match outcome.by {
        Ending::Agreement => return format!("{result}, by agreement."),
        Ending::Stalemate => return format!("{result}, by stalemate."),
        Ending::Score => outcome
            .score
            .zip(scenario.score_track())
            .map(|(score, track)| format!("{}: {score}.", rules.tracks[track].name)),
        Ending::Time => Some("Time has run out.".into()),
        Ending::Withdrawal if outcome.winner.is_none() => {
            Some("An army has left the field, with the flags even.".into())
        }
        Ending::Withdrawal => {
            loser("has lost more flags").map(|why| format!("An army has left the field. {why}"))
        }
        Ending::Objective => loser("has lost the ground that decides the battle"),
        Ending::Flags if scenario.board.objectives.len() + scenario.board.exits.len() > 0 => {
            loser("has lost too many flags")
        }
        Ending::Flags => loser("has lost too many pieces"),
        Ending::Resignation => loser("has resigned"),
        Ending::Annihilation => loser("has no piece left"),
        Ending::Headquarters => loser("has lost its headquarters"),
    };
    sentences([Some(format!("{result}.")), why])
}

/// How the battle is won.
pub fn aims(scenario: &Scenario) -> String {
    let (rules, standing) = (&scenario.rules, Standing::at_start(scenario));
    let wins = |side: SideId| format!("The {} side wins", rules.sides[side].name);
    let scored = standing.score.and_then(|score| Some((score.track, score.goal?))).map(
        |(track, (side, least))| match (least, standing.last_round) {
            (0, Some(last)) => format!("{} by lasting {last} rounds.", wins(side)),
            (_, Some(last)) if rules.zones.entries().any(|zone| zone.worth > 0) => format!(
                "{} by holding ground worth {least} after {last} rounds. Each objective flies its worth, \
                 and its holder's initial.",
                wins(side)
            ),
            _ => format!("{} with {least} {}.", wins(side), rules.tracks[track].name.to_lowercase()),
        },
    );
    let sudden = outright(scenario)
        .filter_map(|(grade, how)| Some(format!("{} if {how}.", wins(rules.grades[grade].winner?))));
    let rest = [
        rules.has_headquarters().then(|| "Entering the enemy's headquarters wins at once.".into()),
        standing.last_round.filter(|_| scored.is_none()).map(|last| {
            match scenario.board.limit.map(|limit| limit.winner) {
                Some(Some(side)) => format!("{} by lasting {}.", wins(side), count(last, "round")),
                Some(None) => format!("After round {last}, the side that has lost fewer flags wins."),
                None => format!("The battle ends after round {last}."),
            }
        }),
    ];
    let board = &scenario.board;
    let goals = board
        .objectives
        .entries()
        .map(|own| objective(scenario, own))
        .chain(board.exits.iter().map(|own| exit(scenario, own)));
    let arrivals = board.arrivals.iter().map(|own| arrival(scenario, own));
    let first =
        sentences([flag_aims(scenario, &standing), scored].into_iter().chain(sudden.map(Some)).chain(rest));
    let paragraphs = [first, sentences(goals.map(Some)), sentences(arrivals.map(Some))];
    paragraphs.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// The least that a stranger must be told.
pub fn what_wins(scenario: &Scenario) -> String {
    flags_in_brief(scenario).unwrap_or_else(|| {
        let (aims, wins) = (aims(scenario), |sentence: &&str| sentence.contains(" wins "));
        aims.split_inclusive(". ")
            .find(wins)
            .unwrap_or(&aims)
            .lines()
            .next()
            .unwrap_or_default()
            .trim_end()
            .into()
    })
}

/// `None` unless it is won by flags.
fn flags_in_brief(scenario: &Scenario) -> Option<String> {
    let (rules, board) = (&scenario.rules, &scenario.board);
    let need = |side| {
        Some(format!("{} {}", rules.sides[side].name, board.armies[rules.enemy_of(side)].defeated_at?))
    };
    let needs = rules
        .sides
        .indices()
        .map(need)
        .collect::<Option<Vec<_>>>()
        .filter(|_| scenario.score_track().is_none())?;
    let ground = board.objectives.entries().map(|own| {
        let name = own.name.replacen("The ", "the ", 1);
        if own.wins { format!("{name} wins") } else { format!("{name} {}", own.flags) }
    });
    let exits =
        board.exits.iter().filter(|exit| exit.flags > 0).map(|exit| format!("an escape {}", exit.flags));
    let prizes: Vec<String> =
        std::iter::once("A unit destroyed is 1".into()).chain(ground).chain(exits).collect();
    let limit = board.limit.map(|limit| match limit.winner {
        Some(side) => format!("{} wins after round {}.", rules.sides[side].name, limit.rounds),
        None => format!("It ends after round {}.", limit.rounds),
    });
    Some(sentences([Some(format!("Flags to win: {}. {}.", needs.join(", "), prizes.join(", "))), limit]))
}

fn flag_aims(scenario: &Scenario, standing: &Standing) -> Option<String> {
    let rules = &scenario.rules;
    let aims = rules.sides.iter().map(|(id, side)| {
        let toll = standing.flags[rules.enemy_of(id)].limit.map_or("every".into(), |flags| flags.to_string());
        format!("the {} side needs {toll}", side.name)
    });
    match standing.score {
        Some(_) if standing.flags.iter().all(|(_, flags)| flags.limit.is_none()) => None,
        _ if scenario.sort().counts_men() => Some("A side with nobody left is beaten.".into()),
        _ => Some(format!("Each unit or leader destroyed is a flag. To win, {}.", list(aims, "and"))),
    }
}

fn hexes(hexes: &[Hex]) -> String {
    match hexes {
        [first, .., last] if hexes.len() > 4 => format!("{first} to {last}"),
        _ => hexes.iter().map(Hex::to_string).collect::<Vec<_>>().join(" "),
    }
}

fn objective(scenario: &Scenario, objective: &Objective) -> String {
    let prize = if objective.wins {
        "wins the battle".into()
    } else {
        format!("is {}", count(objective.flags, "flag"))
    };
    let who = objective
        .side
        .map_or("either side".into(), |side| format!("the {} side", scenario.rules.sides[side].name));
    let how = match (objective.needs, objective.kept || objective.wins) {
        (1, true) => "once taken".into(),
        (1, false) => "while held".into(),
        (needs, true) => format!("once {needs} of its hexes are taken"),
        (needs, false) => format!("while {needs} of its hexes are held"),
    };
    format!("{} ({}) {prize} for {who}, {how}.", objective.name, hexes(&objective.hexes))
}

fn exit(scenario: &Scenario, exit: &Exit) -> String {
    let (side, at) = (&scenario.rules.sides[exit.side].name, hexes(&exit.hexes));
    match exit.flags {
        0 => format!("{side} units may leave the field from {at}."),
        flags => format!("Each {side} unit that leaves the field from {at} wins {}.", count(flags, "flag")),
    }
}

fn arrival(scenario: &Scenario, arrival: &Arrival) -> String {
    let pieces = count(arrival.pieces.len() as u32, "piece");
    format!("Round {} brings {pieces} for {}.", arrival.round, scenario.board.wings[arrival.wing].name)
}

/// What is at stake in a hex, and who holds it.
pub fn stakes(view: View, hex: Hex) -> Vec<String> {
    let (scenario, board) = (view.scenario(), &view.scenario().board);
    let objectives = board.objectives.iter().filter(|(_, own)| own.hexes.contains(&hex)).map(|(id, own)| {
        let holder = view.standing().held[id]
            .map(|side| format!("It is in {} hands.", scenario.rules.sides[side].name));
        sentences([Some(objective(scenario, own)), holder])
    });
    let exits = board.exits.iter().filter(|own| own.hexes.contains(&hex)).map(|own| exit(scenario, own));
    let arrivals = view.awaited().filter(|own| own.pieces.iter().any(|piece| piece.hex == hex));
    objectives.chain(exits).chain(arrivals.map(|own| arrival(scenario, own))).collect()
}
