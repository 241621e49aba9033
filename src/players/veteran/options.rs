//! Choosing among the options of one decision, each followed through the questions that it raises.

use super::search::{Candidate, Horizon, Search};
use crate::engine::{Action, Asked, Game, View};
use crate::players::policy::{Policy, Progress, Question};
use crate::players::{Evaluator, plans_whole_turns};

/// How many of a decision's actions are looked into: at first, and in each question that follows.
const BREADTH: [usize; 4] = [12, 8, 4, 2];
const MOST_OPTIONS: usize = 24;
/// About the work of a first look at one option.
const GLANCE: u64 = 250;
/// The most work for a first look at one piece's options.
const WIDEST: u64 = 1500;
/// What the policy's log odds count for, against the evaluation's. Picking the best of many by the evaluation alone
/// would pick its errors, so it overrules the policy only for a large gain.
const TRUST: f32 = 0.5;

/// An answer, and what it must gain on the first in log odds. `None` is to leave a piece alone.
type Doubted = (Option<Action>, f32);

/// The likeliest first.
fn answers(search: &Search, view: View) -> Vec<Doubted> {
    if plans_whole_turns(view.scenario()) {
        let ranked = Evaluator::new(view).ranked(view.actions().iter().copied());
        ranked.into_iter().map(|(action, _)| (Some(action), 0.0)).collect()
    } else {
        by_policy(view, &Question::of(view, search.judge.ground()))
    }
}

fn by_policy(view: View, question: &Question) -> Vec<Doubted> {
    let likings = Policy::fitted(view.scenario().rules.sort).likings(question);
    let most = likings.iter().copied().fold(f32::MIN, f32::max);
    let answers = question.answers.iter().zip(likings);
    let mut doubted: Vec<Doubted> =
        answers.map(|(it, liking)| (it.action, TRUST * (most - liking))).collect();
    doubted.sort_by(|one, other| one.1.total_cmp(&other.1));
    doubted
}

/// Each way to begin with one of some answers and go on, as far as a roll. They keep their order.
fn options(
    search: &mut Search,
    game: &Game,
    firsts: &[Doubted],
    depth: usize,
    budget: u64,
) -> Vec<Candidate> {
    let mut all: Vec<(usize, Candidate)> = Vec::new();
    let most = ((budget / GLANCE) as usize).clamp(4, MOST_OPTIONS);
    for (rank, &(first, doubt)) in firsts.iter().take(BREADTH[depth].min(most)).enumerate() {
        let next = first.filter(|_| depth + 1 < BREADTH.len()).and_then(|first| sequel(search, game, first));
        let rests = next.map_or_else(
            || vec![Candidate::default()],
            |next| options(search, &next, &answers(search, next.actor_view()), depth + 1, budget),
        );
        all.extend(rests.into_iter().enumerate().map(|(later, rest)| {
            let actions = first.into_iter().chain(rest.actions).collect();
            (rank + later, Candidate { actions, doubt: doubt + rest.doubt })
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
    let mut answers = answers(search, view);
    // `regular` thinks nothing of a split, so it would fall off the end.
    answers[1..].sort_by_key(|(action, _)| !matches!(action, Some(Action::Split(_))));
    let options = options(search, &start, &answers, 0, budget);
    let is_own_turn = view.to_act() == Some(view.turn());
    search.race(options, Horizon::Turn, if is_own_turn { budget } else { budget / 3 })
}

/// Where a phase is many pieces' parts, the next of those. The pieces share the effort.
pub fn best_part(search: &mut Search, effort: u64, progress: &mut Progress) -> Vec<Action> {
    let (view, start, judge) = (search.view, search.start.clone(), search.judge);
    let own = view.forces().iter().filter(|(_, piece)| Some(piece.side) == view.side()).count();
    let (budget, mut part) = (effort / (own as u64 + 12), Vec::new());
    // The policy is given the exact odds of fire, which a few imagined rolls cannot better.
    let is_searched = super::is_worth_searching(view) && !view.is_asked(Asked::Attacks);
    let first = progress.next(view, judge.ground(), |question| {
        let answers = by_policy(view, &question);
        if !is_searched {
            return answers[0].0;
        }
        let options = options(search, &start, &answers, 0, WIDEST.min(budget));
        part = search.race(options, Horizon::Piece, budget);
        part.first().copied()
    });
    if part.is_empty() { first.into_iter().collect() } else { part }
}
