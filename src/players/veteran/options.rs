//! Choosing among the options of one decision, each followed through the questions that it raises.

use super::search::{Candidate, Horizon, Phase, Search};
use crate::engine::{Action, Asked, Game, PieceId, Sort, View};
use crate::players::Evaluator;

/// How many of a decision's actions are looked into: at first, and in each question that follows.
const BREADTH: [usize; 4] = [12, 8, 4, 2];
const MOST_OPTIONS: usize = 24;
/// About the work of a first look at one option.
const GLANCE: u64 = 250;
/// The most work for a phase that is many pieces' parts. A turn has several such phases.
const MOST_EFFORT: u64 = 100_000;
/// The most work for a first look at one piece's options.
const WIDEST: u64 = 1500;

/// What one of `regular`'s units of worth counts for in log odds: a figure saved, a defender's life, and a marker.
const FIGURE: f64 = 1.0;
const LIFE: f64 = 0.4;
const MARKER: f64 = 0.3;
/// Some of its worths only rank the actions, so it is never trusted further than this.
const MOST_DOUBT: f64 = 0.5;

/// An action, and its worth to `regular`.
type Weighed = (Action, f64);

/// `regular`'s best first.
pub fn ranked(view: View) -> Vec<Weighed> {
    let evaluator = Evaluator::new(view);
    let mut weighed: Vec<Weighed> =
        view.actions().iter().map(|&action| (action, evaluator.worth(action))).collect();
    weighed.sort_by(|one, other| other.1.total_cmp(&one.1));
    weighed
}

/// What an action must gain in log odds, if `regular` thinks it so much worse than the best. Picking the best of many
/// by the evaluation alone would pick its errors, and the two together judge better than either.
fn doubt(view: View, shortfall: f64) -> f32 {
    let trust = match view.scenario().rules.sort {
        Sort::Units => 0.0,
        Sort::Figures => FIGURE,
        Sort::Siege => LIFE,
        Sort::Brigades => MARKER,
    };
    (trust * shortfall).clamp(0.0, MOST_DOUBT) as f32
}

/// Each way to begin with one of some actions and go on, as far as a roll. They keep their order.
fn options(
    search: &mut Search,
    game: &Game,
    firsts: &[Weighed],
    depth: usize,
    budget: u64,
) -> Vec<Candidate> {
    let mut all: Vec<(usize, Candidate)> = Vec::new();
    let most = ((budget / GLANCE) as usize).clamp(4, MOST_OPTIONS);
    for (rank, &(first, worth)) in firsts.iter().take(BREADTH[depth].min(most)).enumerate() {
        let doubt = doubt(search.view, firsts[0].1 - worth);

        let next = (depth + 1 < BREADTH.len()).then(|| sequel(search, game, first)).flatten();
        let rests = next.map_or_else(
            || vec![Candidate::default()],
            |next| options(search, &next, &ranked(next.actor_view()), depth + 1, budget),
        );
        all.extend(rests.into_iter().enumerate().map(|(later, rest)| {
            (
                rank + later,
                Candidate { actions: [vec![first], rest.actions].concat(), doubt: doubt + rest.doubt },
            )
        }));
    }
    all.sort_by_key(|&(rank, _)| rank);
    all.into_iter().take(most).map(|(_, option)| option).collect()
}

/// The game after an action, if that raises a further question about the same piece.
fn sequel(search: &mut Search, game: &Game, action: Action) -> Option<Game> {
    let mut next = (!matches!(action, Action::Move(..))).then(|| game.clone())?;
    search.has_met_chance();
    search.apply(&mut next, action);
    let now = next.actor_view();
    let goes_on = !search.has_met_chance()
        && search.is_own(&next)
        && now.subject().is_some()
        && super::is_worth_searching(now);
    goes_on.then_some(next)
}

/// By how the rest of the turn falls out. This settles the order of attacks, split fire, hits turned and reactions.
pub fn best_of_all(search: &mut Search, budget: u64) -> Vec<Action> {
    let (view, start) = (search.view, search.start.clone());
    let mut actions = ranked(view);
    // `regular` thinks nothing of a split, so it would fall off the end.
    actions[1..].sort_by_key(|(action, _)| !matches!(action, Action::Split(_)));
    let options = options(search, &start, &actions, 0, budget);
    let is_own_turn = view.to_act() == Some(view.turn());
    search.race(options, Horizon::Turn, if is_own_turn { budget } else { budget / 3 })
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
    if passed.is_empty()
        && let Some(give_up) = ground_to_give_up(search, effort / 2)
    {
        return vec![give_up];
    }
    let own = view.forces().iter().filter(|(_, piece)| Some(piece.side) == view.side()).count();
    let (mut left, budget) = (ranked(view), effort / (own as u64 + 12));
    loop {
        left.retain(|&(action, _)| piece_of(action).is_none_or(|piece| !passed.contains(&piece)));
        let Some(&(usual, _)) = left.first() else { return Vec::new() };
        let piece = left.iter().find_map(|&(action, _)| piece_of(action));
        let Some(piece) = piece.filter(|_| view.subject().is_none()) else {
            if !passed.is_empty() {
                return vec![usual];
            }
            let all = options(search, &start, &left, 0, WIDEST.min(budget));
            return search.race(all, Horizon::Piece, budget);
        };
        // What `regular` wants that is about no piece, such as giving up an area, is not questioned.
        if usual != Action::Done && piece_of(usual).is_none() {
            return vec![usual];
        }
        let parts: Vec<Weighed> =
            left.iter().copied().filter(|&(action, _)| piece_of(action) == Some(piece)).collect();
        let mut own = options(search, &start, &parts, 0, WIDEST.min(budget));
        if is_only_part(search, &own[0].actions) {
            let all = options(search, &start, &left, 0, WIDEST.min(effort / 6));
            return search.race(all, Horizon::Piece, effort / 6);
        }
        // To stop is worth 0 to `regular`.
        if usual == Action::Done {
            for option in &mut own {
                option.doubt += doubt(view, -parts[0].1);
            }

            own.insert(0, Candidate::default());
        } else if view.actions().contains(&Action::Done) {
            own.push(Candidate { actions: Vec::new(), doubt: doubt(view, parts[0].1) });
        }
        match search.race(own, Horizon::Piece, budget) {
            nothing if nothing.is_empty() => passed.push(piece),
            part => return part,
        }
    }
}

/// An area that is better given up now, even if `regular` would hold on. It is weighed before anybody has moved.
fn ground_to_give_up(search: &mut Search, budget: u64) -> Option<Action> {
    let view = search.view;
    let give_up = *view.actions().iter().find(|action| matches!(action, Action::GiveUp(_)))?;
    if view.forces().of(view.side()?).any(|(_, piece)| piece.moved) {
        return None;
    }
    search.race(vec![Candidate::default(), vec![give_up].into()], Horizon::Turn, budget).pop()
}

/// Whether one piece's part ends the phase, so that all the pieces compete for it.
fn is_only_part(search: &mut Search, part: &[Action]) -> bool {
    let mut game = search.start.clone();
    part.iter().all(|&action| search.apply(&mut game, action))
        && game.actor_view().subject().is_none()
        && Phase::of(game.actor_view()) != Phase::of(search.view)
}
