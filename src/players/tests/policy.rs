//! The policy, and the questions that are put to it.

use std::sync::Arc;

use crate::content::Library;
use crate::engine::{Action, Asked, Dice, Game, Journal, Scenario, Sort, View};
use crate::players::chance::{Ground, Judge, Moment};
use crate::players::policy::{Layer, Policy, Progress, Question};
use crate::players::{Evaluator, Level};
use crate::tests::fixture;

/// The first position of the sort, in a game between `regular` players.
fn position(board: &str, is_wanted: impl Fn(View) -> bool) -> Game {
    let mut game = Game::new(fixture::built_in(board).scenario, 1, &mut Journal::default());
    while !is_wanted(game.actor_view()) {
        let action = Level::Regular.choose(game.actor_view(), &mut Dice::new(0)).unwrap();
        game.apply(action, &mut Journal::default()).unwrap();
    }
    game
}

fn question(game: &Game) -> Question {
    Question::of(game.actor_view(), &Ground::of(game.scenario()))
}

fn favourite(policy: &Policy, question: &Question) -> Option<Action> {
    let liked = question.answers.iter().zip(policy.likings(question));
    liked.max_by(|one, other| one.1.total_cmp(&other.1)).unwrap().0.action
}

#[test]
fn the_weights_are_written_as_they_were_read() {
    for sort in [Sort::Figures, Sort::Siege, Sort::Brigades] {
        let policy = Policy::fitted(sort);
        assert!(policy.0.len() >= 4, "{sort:?}");
        assert!(Policy::from_json(&policy.to_json().unwrap()).unwrap().0 == policy.0, "{sort:?}");
    }
}

#[test]
fn a_question_that_no_fitting_met_is_left_to_regular() {
    let game = position("fugitives-drift-cards", |view| view.is_asked(Asked::Card) && view.round() > 3);
    let (question, policy) = (question(&game), Policy::fitted(Sort::Brigades));
    assert!(!policy.0.contains_key(&question.heading));
    assert_eq!(favourite(policy, &question), Evaluator::new(game.actor_view()).best().map(|best| best.0));
}

#[test]
fn each_party_is_asked_about_once_and_then_the_phase_ends() {
    let game = position("fugitives-drift", |view| view.is_asked(Asked::Moves) && view.round() == 4);
    let (view, ground, mut progress) = (game.actor_view(), Ground::of(game.scenario()), Progress::default());
    let mut asked = Vec::new();
    let mut leave_alone = |question: Question| {
        assert!(question.answers.iter().any(|answer| answer.action.is_none()));
        asked.extend(question.answers.iter().find_map(|answer| answer.action?.actor()));
        None
    };
    let ends = [(); 2].map(|()| progress.next(view, &ground, &mut leave_alone));
    let mut parties: Vec<_> = view.actions().iter().filter_map(|action| action.actor()).collect();
    parties.sort();
    parties.dedup();
    asked.sort();
    assert!(parties.len() > 2);
    assert_eq!((ends, asked), ([Some(Action::Done); 2], parties));
}

#[test]
fn its_card_in_a_melee_owes_nothing_to_the_enemys() {
    let game = position("combat-zones", |view| {
        view.is_asked(Asked::MeleeCard) && view.side() != Some(view.scenario().side_of(view.turn()))
    });
    let likings = |game: &Game| Policy::fitted(Sort::Brigades).likings(&question(game));
    for seed in 0..4 {
        assert_eq!(likings(&game.actor_view().imagine(&mut Dice::new(seed))), likings(&game));
    }
}

#[test]
fn the_slope_is_that_of_the_likings() {
    let question = question(&position("combat-zones", |view| view.is_asked(Asked::Manoeuvre)));
    let (mut layer, mut slope, mut dice) = (Layer::default(), Layer::default(), Dice::new(1));
    layer.weights_mut().fill_with(|| dice.below(1001) as f32 / 1000.0 - 0.5);
    layer.add_slope(
        &question,
        |likings| (0..likings.len()).map(|place| f32::from(place == 1)).collect(),
        &mut slope,
    );
    let steep = slope.weights().iter().enumerate().filter(|(_, slope)| slope.abs() > 0.05).step_by(5);
    let is_wrong = |(place, &slope): (usize, &f32)| {
        let [less, more] = [-0.002, 0.002].map(|step| {
            let mut moved = layer.clone();
            moved.weights_mut()[place] += step;
            moved.likings(&question)[1]
        });
        ((more - less) / 0.004 / slope - 1.0).abs() > 0.05
    };
    let wrong: Vec<bool> = steep.map(is_wrong).collect();
    // A few steps cross a corner of the function.
    assert!(wrong.len() > 20 && wrong.iter().filter(|&&it| it).count() * 10 < wrong.len(), "{wrong:?}");
}

/// Whether the policy wins as the British against `regular`, with no search.
fn wins(scenario: &Arc<Scenario>, seed: u64) -> bool {
    let (side, ground) = (scenario.rules.sides.find("british"), Ground::of(scenario));
    let (mut game, mut progress) =
        (Game::new(scenario.clone(), seed, &mut Journal::default()), Progress::default());
    while game.outcome().is_none() {
        let (view, policy) = (game.actor_view(), Policy::fitted(scenario.rules.sort));
        let action = if view.side() == side {
            progress.next(view, &ground, |question| favourite(policy, &question))
        } else {
            Level::Regular.choose(view, &mut Dice::new(0))
        };
        game.apply(action.unwrap(), &mut Journal::default()).unwrap();
    }
    game.outcome().unwrap().winner == side
}

/// It fails if the facts change and the weights are not fitted again.
#[test]
fn with_no_search_it_beats_regular() {
    for board in ["fugitives-drift", "combat-zones"] {
        let scenario = fixture::built_in(board).scenario;
        let won = (0..20).filter(|&seed| wins(&scenario, seed)).count();
        assert!(won >= 14, "{board}: {won} of 20");
    }
}

#[test]
fn it_is_not_lost_on_ground_that_it_never_saw() {
    let (library, mut dice) = (Library::new(None), Dice::new(1));
    let mut row = |row: usize| {
        let mut hexes =
            ["w", "w", "r", "d"].into_iter().chain(["."; 14]).take(18 - row % 2).collect::<Vec<_>>();
        dice.shuffle(&mut hexes);
        hexes.join(" ") + " ~\n"
    };
    let won = (0..20).filter(|&seed| {
        let text = format!(
            "extends = 'fugitives-drift'\nmap = '''\n{}'''",
            (0..9).map(&mut row).collect::<String>()
        );
        wins(&library.files_of_text(&text).unwrap().scenario().unwrap(), seed)
    });
    let won = won.count();
    assert!(won >= 14, "{won} of 20");
}

#[test]
fn the_evaluation_expects_more_of_a_side_that_the_policy_holds() {
    let game = position("fugitives-drift", |view| view.is_asked(Asked::Moves));
    let (view, judge) = (game.actor_view(), Judge::new(game.scenario()));
    let plain = judge.chance(view, Moment::Before);
    let skilled = judge.with_policy_for(view.side().into_iter().collect()).chance(view, Moment::Before);
    assert!((0.3..0.65).contains(&plain) && skilled > plain + 0.15, "{plain} {skilled}");
}
