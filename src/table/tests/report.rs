//! The sums of the after-action report.

use crate::engine::{Id, SideId};
use crate::players::Level;
use crate::table::{Holder, Report, Table};
use crate::tests::fixture::{self, TO_MOVES};

#[test]
fn a_hit_that_is_turned_into_a_retreat_counts_for_the_dice_and_not_as_a_loss() {
    let mut table = fixture::table();
    table.run(TO_MOVES).run("done; dice infantry sabres; battle E7 E4; retreat E3; done");
    let (report, [british, zulu]) = (Report::of(&table), ["british", "zulu"].map(|side| table.side(side)));
    let hits = report.hits[british];
    assert_eq!(
        (hits.tries, hits.successes, format!("{:.3} {:.3}", hits.expected, hits.deviations())),
        (2, 2, "1.000 1.414".into())
    );
    assert_eq!(
        report
            .course
            .iter()
            .map(|turn| (turn.round, turn.losses[british], turn.losses[zulu]))
            .collect::<Vec<_>>(),
        [(1, 0, 1); 2]
    );
}

/// Had the chance of any sort of roll been reckoned wrongly, so many dice would show it.
#[test]
fn over_several_games_of_each_sort_the_dice_give_about_what_is_expected() {
    for board in ["mission", "fugitives-drift", "myers-drift", "rorkes-drift", "combat-zones"] {
        let mut setup = fixture::built_in(board);
        setup
            .scenario
            .board
            .wings
            .indices()
            .for_each(|wing| setup.seats.wings[wing].holder = Holder::Computer(Level::Regular));
        let mut sums = [(0.0, 0.0); 4];
        for seed in 0..4 {
            let mut table = Table::new(setup.clone(), seed, None);
            while table.let_computer_act() {}
            let report = Report::of(&table);
            let lucks = [0, 1].map(SideId::from_index).map(|side| [report.hits[side], report.duels[side]]);
            for (sum, luck) in sums.iter_mut().zip(lucks.as_flattened()) {
                *sum = (sum.0 + f64::from(luck.successes), sum.1 + luck.expected);
            }
        }
        assert!(sums.iter().map(|sum| sum.1).sum::<f64>() > 30.0, "{board}: {sums:?}");
        assert!(sums.iter().all(|(got, due)| (got - due).abs() <= 3.0 * due.sqrt()), "{board}: {sums:?}");
    }
}

#[test]
fn every_hit_that_the_dice_score_is_taken_turned_or_more_than_was_needed() {
    for seed in 0..5 {
        let (mut table, mut dice) = (
            crate::table::Table::new(fixture::built_in("mission"), seed, None),
            crate::engine::Dice::new(seed),
        );
        while table.view(None).outcome().is_none() {
            table.act_at_random(&mut dice);
        }
        let (report, [british, zulu]) =
            (Report::of(&table), ["british", "zulu"].map(|side| table.side(side)));
        let (struck, mut by_dice, mut in_battle) = (report.struck[zulu], 0, false);
        for event in table.log(0, None) {
            use crate::engine::{Cause, Event};
            match event {
                Event::Battle { piece, .. } => in_battle = table.scenario().side_of(piece.wing) == british,
                Event::Roll { .. } | Event::Turn { .. } => in_battle = false,
                Event::Hit { hits, cause: Cause::Dice, .. } if in_battle => by_dice += u32::from(hits),
                _ => {}
            }
        }
        assert!(struck.turned > 0);
        assert_eq!(report.hits[british].successes, by_dice + struck.turned + struck.spare, "seed {seed}");
    }
}

#[test]
fn the_review_tells_a_roll_from_a_choice_and_takes_no_resignation_for_a_turning_point() {
    let goal = "objectives = [{ name = 'Goal', hexes = 'E5', side = 'british', wins = true }]";
    let review = |keys: &str, lines: &str| {
        let board = format!("{keys}\n{}", fixture::BOARD.replacen("defeated_at = 3", "defeated_at = 1", 1));
        let mut table = Table::new(fixture::setup_of(&board), 1, None);
        assert!(table.review().is_none());
        let review = table.run(lines).review().unwrap();
        (
            review.chances.len(),
            review
                .turning_points
                .iter()
                .map(|point| point.dice.abs() > point.choices.abs())
                .collect::<Vec<_>>(),
        )
    };
    let lucky = "play attack-centre; order E7; done; done; dice sabres sabres; battle E7 E4";
    assert_eq!(review("", &lucky.replace("order E7", "order G7; undo; order E7")), review("", lucky));
    assert_eq!(review("limit = { rounds = 1, winner = 'zulu' }", lucky), (2, vec![true]));
    assert_eq!(review("", "resign british"), (2, vec![]));
    let blunder = format!("{goal}\nlimit = {{ rounds = 1, winner = 'zulu' }}");
    assert_eq!(review(&blunder, "play attack-centre; order E7; done; move E7 E5"), (2, vec![false]));
}

#[test]
fn a_resumed_game_has_the_same_review() {
    let folder = tempfile::tempdir().unwrap();
    let (path, computer) = (folder.path().join("game.jsonl"), Holder::Computer(Level::Regular));
    let setup = fixture::setup().seating("garrison column chest horn", &computer);
    let mut table = Table::new(setup, 1, Some(crate::table::Autosave::create(&path).unwrap()));
    while table.let_computer_act() {}
    let told = |table: &Table| {
        table.review().map(|review| {
            (
                review.chances.clone(),
                review.turning_points.iter().map(|point| (point.turn, point.dice)).collect::<Vec<_>>(),
            )
        })
    };
    let first = told(&table).unwrap();
    drop(table);
    assert_eq!((first.1.len(), told(&Table::resume(&path).unwrap().0)), (3, Some(first)));
}
