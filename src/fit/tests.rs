use super::boards::Syllabus;
use super::practice::{Choice, Practice};
use super::self_play::Players;
use super::{Boards, Calibration, Course, Term, fit};
use crate::content::Library;
use crate::engine::{Dice, Game, Journal, Scenario, Sort};
use crate::players::chance::Ground;
use crate::players::policy::{Policy, Question, chances};
use crate::tests::fixture;

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn invented_boards_load() {
    let (library, mut dice) = (Library::new(None), Dice::new(2));
    let parts = Syllabus::read().unwrap().invented;
    let mut load =
        |_| library.files_of_text(&parts.invent(&mut dice)).and_then(|files| files.scenario()).err();
    let refusals: Vec<String> = (0..60).filter_map(&mut load).map(|problems| problems.summary()).collect();
    assert!(refusals.len() < 6, "{refusals:?}");
}

#[test]
fn moved_scenery_leaves_the_river_and_the_armies_where_they_were() {
    let (library, scenery) = (Library::new(None), Syllabus::read().unwrap().scenery);
    let (built_in, mut dice) = (fixture::built_in("myers-drift").scenario, Dice::new(2));
    let hexes_of = |scenario: &Scenario, terrain| -> Vec<_> {
        let wanted = scenario.rules.terrain.find(terrain).unwrap();
        scenario.board.grid.hexes().filter(|&hex| scenario.board.ground[hex] == wanted).collect()
    };
    let pieces = |scenario: &Scenario| -> Vec<_> { scenario.board.pieces.iter().map(|it| it.hex).collect() };
    for _ in 0..10 {
        let text = scenery.moved("myers-drift", &built_in, &mut dice).unwrap();
        let moved = library.files_of_text(&text).unwrap().scenario().unwrap();
        let brush = hexes_of(&moved, "brush");
        assert!(!brush.is_empty() && brush != hexes_of(&built_in, "brush"));
        for terrain in ["river", "road", "tents", "farmstead"] {
            assert_eq!(hexes_of(&moved, terrain), hexes_of(&built_in, terrain));
        }
        assert_eq!(pieces(&moved), pieces(&built_in));
    }
    assert_eq!(scenery.moved("rorkes-drift", &fixture::built_in("rorkes-drift").scenario, &mut dice), None);
}

#[test]
fn every_sort_of_game_has_a_board_held_out() {
    for sort in Sort::ALL {
        assert!(!Boards::of(sort).unwrap().held_out.is_empty(), "{sort:?}");
    }
}

#[test]
fn what_is_held_out_is_never_picked() {
    let (boards, mut dice) = (Boards::of(Sort::Units).unwrap(), Dice::new(1));
    assert_eq!(
        boards.held_out.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>(),
        ["gingindlovu", "mission with tactics"]
    );
    for picked in (0..100).map(|_| boards.pick(&mut dice)) {
        assert!(
            boards
                .held_out
                .iter()
                .all(|(_, kept)| (&kept.board.name, &kept.deck.name)
                    != (&picked.board.name, &picked.deck.name))
        );
    }
}

#[test]
fn a_short_fitting_learns_and_gives_the_same_weights_on_any_number_of_cores() {
    let (boards, course) = (
        Boards::of(Sort::Units).unwrap(),
        Course { regular: Term { batches: 3, games: 32, revision: 128 }, ..Course::of(Sort::Units) },
    );
    let on = |threads| on_threads(threads, || fit(&boards, course, &|| ())).0;
    let network = on(1);
    assert_eq!(network.to_json(), on(3).to_json());
    let scenario = fixture::built_in("mission").scenario;
    let games =
        (0..60).filter_map(|seed| Players::Plain.play(&scenario, &network, &mut Dice::new(seed))).flatten();
    let called = games
        .filter(|game| (network.chance(game.positions.last().unwrap()) - game.result).abs() < 0.5)
        .count();
    assert!(called > 40, "{called} of 60");
}

#[test]
fn the_shipped_weights_foretell_a_board_that_they_never_saw() {
    let error = Calibration::of(&fixture::built_in("gingindlovu").scenario, 80).error();
    assert!(error < 0.21, "{error}");
}

#[test]
fn practice_gives_the_same_policy_on_any_number_of_cores() {
    let (boards, term) = (Boards::of(Sort::Figures).unwrap(), Term { batches: 2, games: 4, revision: 0 });
    let [one, three] = [1, 3].map(|threads| {
        let course = Course { regular: Term::default(), practice: term, ..Course::of(Sort::Figures) };
        on_threads(threads, || fit(&boards, course, &|| ())).1.to_json().unwrap()
    });
    assert!(one == three && one.lines().count() > 500);
}

#[test]
fn an_answer_grows_likelier_if_it_went_well_and_rarer_if_not() {
    let game = Game::new(fixture::built_in("fugitives-drift").scenario, 1, &mut Journal::default());
    let question = || Question::of(game.actor_view(), &Ground::of(game.scenario()));
    let chance = |policy: &Policy| chances(&policy.likings(&question()))[1];
    let [better, worse] = [0.1, -0.1].map(|gain| {
        let (mut practice, mut dice) = (Practice::default(), Dice::new(1));
        for _ in 0..30 {
            let choice = Choice { question: question(), answer: 1, chance: chance(practice.policy()), gain };
            practice.learn(vec![choice], 0.0, &mut dice);
        }
        chance(&practice.finish())
    });
    let untaught = chance(&Policy::default());
    assert!(better > 1.2 * untaught && worse < untaught / 1.2, "{better} {untaught} {worse}");
}
