//! Choosing among the options of one decision, each followed through the questions that it raises.

use super::search::{Horizon, Phase, Search};
use crate::engine::{Action, Asked, Game, PieceId, View};
use crate::players::Evaluator;

/// How many of a decision's actions are looked into: at first, and in each question that follows.
const BREADTH: [usize; 4] = [12, 8, 4, 2];
const MOST_OPTIONS: usize = 24;
/// About the work of a first look at one option.
const GLANCE: u64 = 250;

/// Where a phase is many pieces' parts, the evaluation is rough. More work, or more options for a piece, would only find its errors.
const MOST_EFFORT: u64 = 60_000;
const WIDEST: u64 = 6 * GLANCE;

/// `regular`'s best first.
pub fn ranked(view: View) -> Vec<Action> {
    let evaluator = Evaluator::new(view);
    let mut weighed: Vec<(Action, f64)> =
        view.actions().iter().map(|&action| (action, evaluator.worth(action))).collect();
    weighed.sort_by(|one, other| other.1.total_cmp(&one.1));
    weighed.into_iter().map(|(action, _)| action).collect()
}

/// Each way to begin with one of some actions and go on, as far as a roll. They keep their order.
fn options(
    search: &mut Search,
    game: &Game,
    firsts: impl Iterator<Item = Action>,
    depth: usize,
    budget: u64,
) -> Vec<Vec<Action>> {
    let mut all: Vec<(usize, Vec<Action>)> = Vec::new();
    let most = ((budget / GLANCE) as usize).clamp(4, MOST_OPTIONS);
    for (rank, first) in firsts.take(BREADTH[depth].min(most)).enumerate() {
        let mut next = game.clone();
        search.has_met_chance();
        search.apply(&mut next, first);
        let now = next.actor_view();
        let goes_on = !search.has_met_chance()
            && search.is_own(&next)
            && now.subject().is_some()
            && super::is_worth_searching(now)
            && depth + 1 < BREADTH.len();
        let rests = if goes_on {
            options(search, &next, ranked(now).into_iter(), depth + 1, budget)
        } else {
            vec![Vec::new()]
        };
        all.extend(
            rests.into_iter().enumerate().map(|(later, rest)| (rank + later, [vec![first], rest].concat())),
        );
    }
    all.sort_by_key(|&(rank, _)| rank);
    all.into_iter().take(most).map(|(_, option)| option).collect()
}

fn race(search: &mut Search, mut options: Vec<Vec<Action>>, horizon: Horizon, budget: u64) -> Vec<Action> {
    let winner = search.race(&options, horizon, budget);
    options.drain(..).nth(winner).unwrap_or_default()
}

/// By how the rest of the turn falls out. This settles the order of attacks, split fire, hits turned and reactions.
pub fn best_of_all(search: &mut Search, budget: u64) -> Vec<Action> {
    let (view, start) = (search.view, search.start.clone());
    let mut actions = ranked(view);
    // `regular` thinks nothing of a split, so it would fall off the end.
    actions[1..].sort_by_key(|action| !matches!(action, Action::Split(_)));
    let options = options(search, &start, actions.into_iter(), 0, budget);
    let is_own_turn = view.to_act() == Some(view.turn());
    race(search, options, Horizon::Turn, if is_own_turn { budget } else { budget / 3 })
}

fn piece_of(action: Action) -> Option<PieceId> {
    action.actor().or(action.chosen().filter(|&id| action == Action::Pick(id)))
}

/// Where a phase is many pieces' parts, each is settled in turn, in `regular`'s order. Doing nothing is an option too.
pub fn best_for_a_piece(search: &mut Search, effort: u64, passed: &mut Vec<PieceId>) -> Vec<Action> {
    let (view, start, effort) = (search.view, search.start.clone(), effort.min(MOST_EFFORT));
    if view.is_asked(Asked::Card) {
        return best_of_all(search, effort / 2);
    }
    // `regular` works out the odds of fire exactly, which a few imagined rolls cannot better.
    if view.is_asked(Asked::Attacks) {
        return Vec::new();
    }
    let (actions, own) =
        (ranked(view), view.forces().iter().filter(|(_, piece)| Some(piece.side) == view.side()).count());
    let budget = effort / (own as u64 + 12);
    let may_stop = actions.contains(&Action::Done);
    loop {
        let left = || {
            actions
                .iter()
                .copied()
                .filter(|&action| piece_of(action).is_none_or(|piece| !passed.contains(&piece)))
        };
        let (Some(usual), piece) = (left().next(), left().find_map(piece_of)) else { return Vec::new() };
        let Some(piece) = piece.filter(|_| view.subject().is_none()) else {
            let all = options(search, &start, left(), 0, WIDEST.min(budget));
            return if passed.is_empty() { race(search, all, Horizon::Piece, budget) } else { vec![usual] };
        };
        // What is about no piece, such as giving up an area, is left to `regular`.
        if usual != Action::Done && piece_of(usual).is_none() {
            return vec![usual];
        }
        let mut own = options(
            search,
            &start,
            left().filter(|&action| piece_of(action) == Some(piece)),
            0,
            WIDEST.min(budget),
        );
        if is_only_part(search, &own[0]) {
            let all = options(search, &start, left(), 0, WIDEST.min(effort / 6));
            return race(search, all, Horizon::Piece, effort / 6);
        }
        if may_stop {
            own.insert(if usual == Action::Done { 0 } else { own.len() }, Vec::new());
        }
        match race(search, own, Horizon::Piece, budget) {
            nothing if nothing.is_empty() => passed.push(piece),
            part => return part,
        }
    }
}

/// Whether one piece's part ends the phase, so that all the pieces compete for it.
fn is_only_part(search: &mut Search, part: &[Action]) -> bool {
    let mut game = search.start.clone();
    part.iter().all(|&action| search.apply(&mut game, action))
        && game.actor_view().subject().is_none()
        && Phase::of(game.actor_view()) != Phase::of(search.view)
}
