use std::sync::atomic::{AtomicU64, Ordering};

use super::{Difference, Histogram, Series, Tally, wilson};
use crate::content::Files;
use crate::engine::{By, Event, Id, SideId};
use crate::players::Level;
use crate::table::Setup;
use crate::tests::fixture;

fn with<T>(setup: &Setup, level: Level, games: u64, run: impl FnOnce(Series) -> T) -> T {
    let (levels, ended) = (By::each(&setup.scenario.board.wings, |_| level), AtomicU64::new(0));
    let result = run(Series {
        levels: &levels,
        games,
        seed: 5,
        progress: &|| {
            ended.fetch_add(1, Ordering::Relaxed);
        },
    });
    assert_eq!(ended.into_inner() % games, 0);
    result
}

#[test]
fn a_seed_gives_the_same_tally_on_any_number_of_threads() {
    let setup = fixture::setup();
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| with(&setup, Level::Regular, 24, |series| series.play(&setup.scenario)))
    };
    assert_eq!(on(1), on(5));
    assert_eq!(on(1).wins.iter().map(|(_, wins)| wins).sum::<u64>(), 24);
}

#[test]
fn a_card_is_credited_with_the_enemys_losses_in_its_own_turn() {
    let mut table = fixture::table();
    table.run(fixture::TO_MOVES).run("done; dice sabres cavalry; battle E7 E4; done");
    let (scenario, mut in_play) = (table.scenario(), [None; 2]);
    let mut tally = Tally::new(scenario);
    let events: Vec<Event> = table.log(0, None).collect();
    for event in &events {
        tally.watch(scenario, event, &mut in_play);
    }
    let used: Vec<_> = tally
        .cards
        .iter()
        .filter(|(_, used)| used.played + used.hits > 0)
        .map(|(card, used)| (scenario.deck.cards.id(card), used.played, used.hits))
        .collect();
    assert_eq!((used, in_play), (vec![("attack-centre", 1, 1)], [None; 2]));
}

#[test]
fn a_deck_differs_from_itself_in_nothing_and_a_loaded_one_by_more_than_noise() {
    let setup = fixture::setup();
    let same = with(&setup, Level::Regular, 20, |series| series.compare([&setup.scenario; 2], series.levels));
    assert!(same.tallies[0] == same.tallies[1] && same.wins.mean() == 0.0 && !same.wins.is_more_than_noise());

    let deck = "[cards.storm]\ncount = 60\norder = { units = 1 }\nside.zulu.order = { units = 'all', move = 6, extra_dice = 9 }";
    let loaded = Setup::new(Files::inline(fixture::BOARD, "", deck).unwrap()).unwrap();
    let changed = with(&setup, Level::Regular, 60, |series| {
        series.compare([&loaded.scenario, &setup.scenario], series.levels)
    });
    let [mine, theirs] =
        changed.tallies.each_ref().map(|tally| tally.wins[SideId::from_index(0)] as f64 / 60.0);
    assert!(
        changed.wins.is_more_than_noise()
            && mine < theirs
            && (changed.wins.mean() - (mine - theirs)).abs() < 1e-9
    );
}

#[test]
fn intervals_are_wilsons() {
    let rounded = |successes, trials| wilson(successes, trials).map(|share| (share * 1000.0).round() as u32);
    assert_eq!([rounded(50, 100), rounded(0, 10), rounded(10, 10)], [[404, 596], [0, 278], [722, 1000]]);
}

#[test]
fn three_games_that_all_went_one_way_are_still_noise_and_four_are_not() {
    let mut difference = Difference::default();
    (0..3).for_each(|_| difference.add(1));
    assert!(!difference.is_more_than_noise());
    difference.add(1);
    assert!(difference.is_more_than_noise());
}

#[test]
fn percentiles_count_games_and_not_values() {
    let mut histogram = Histogram::default();
    for (value, games) in [(1, 5), (2, 90), (9, 5)] {
        histogram.add(value, games);
    }
    assert_eq!([5, 6, 95, 96].map(|percent| histogram.percentile(percent)), [1, 2, 2, 9]);
    assert!((histogram.mean() - 2.3).abs() < 1e-9);
}

#[test]
fn a_series_stops_early_if_no_game_ends_and_leaves_those_out_of_its_averages() {
    let rules = "sequence = ['play-card', 'draw', 'victory']\nsteps = { move = {}, battle = {} }";
    let deck = "cards.sniper.count = 1\ncards.sniper.snipe.dice = 0";
    let scenario =
        crate::content::Files::inline(crate::tests::fixture::BOARD, rules, deck).unwrap().scenario().unwrap();
    let levels = By::each(&scenario.board.wings, |_| Level::Greedy);
    let tally = Series { levels: &levels, games: 1000, seed: 1, progress: &|| {} }.play(&scenario);
    assert_eq!(
        (tally.games, tally.unfinished, tally.rounds.iter().count()),
        (super::TRIAL_GAMES, super::TRIAL_GAMES, 0)
    );
}
