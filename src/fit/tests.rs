use super::boards::Syllabus;
use super::self_play::{Played, Players};
use super::{Boards, Calibration, Course, fit};
use crate::content::Library;
use crate::engine::{Dice, Sort};
use crate::tests::fixture;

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
    let (boards, course) =
        (Boards::of(Sort::Units).unwrap(), Course { regular: 3, veteran: 0, revision: 128 });
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| fit(&boards, course, &|| ()))
    };
    let network = on(1);
    assert_eq!(network.to_json(), on(3).to_json());
    let scenario = fixture::built_in("mission").scenario;
    let games = (0..60)
        .filter_map(|seed| Played::between(Players::Plain, &scenario, &network, &mut Dice::new(seed)))
        .flatten();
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
