//! Small positions with one right answer, which `veteran` must find.

use crate::engine::{Action, Asked, Dice, Event};
use crate::players::{Level, Player};
use crate::table::{Command, Table};
use crate::tests::fixture;

const CENTRE: &str = "['attack-centre', 'probe-left', 'probe-right']";
const FLANKS: &str = "['skirmish-left', 'skirmish-right', 'probe-left']";
const LAST_ROUND: &str = "limit = { rounds = 1, winner = 'zulu' }";

/// An open field. Each army is its side, the flags that it can lose, its hand and its units. The first moves first.
fn field(keys: &str, armies: [(&str, u8, &str, &str); 2]) -> Table {
    let wing = |(side, _, hand, units)| {
        format!(
            "{{ id = '{side}s', side = '{side}', hand = 3, starts_with = {hand}, units = {{ {units} }} }}"
        )
    };
    let side = |(side, flags, ..): (&str, u8, &str, &str)| {
        format!(
            "{side} = {{ baseline = '{}', defeated_at = {flags} }}",
            if side == "zulu" { "north" } else { "south" }
        )
    };
    let board = format!(
        "name = 'Problem'\nrules = 'battle-cry-zulu'\ndeck = 'command'\nmap = \'\'\'\n{}\'\'\'\nsides = {{ {} }}\nwings = [{}]\n{keys}",
        format!("{}\n", ". ".repeat(13)).repeat(9),
        armies.map(side).join(", "),
        armies.map(wing).join(", "),
    );
    Table::new(fixture::setup_of(&board), 1, None)
}

/// What it does, as far as its first roll or the end of its part. It must be the same whatever its own dice.
#[track_caller]
fn assert_answer(table: &Table, is_right: impl Fn(&[String], &Table) -> bool) {
    for seed in 0..2 {
        let (mut table, mut lines) = (table.with_game(table.game().clone()), Vec::new());
        let (mut player, mut dice, side, start) =
            (Player::default(), Dice::new(seed), table.actor_view().side(), table.log_len());
        while table.actor_view().side() == side
            && !table.log(start, None).any(|event| Event::blocks_undo(&event))
        {
            let action = player.choose(Level::Veteran, table.actor_view(), &mut dice).unwrap();
            lines.push(table.actor_view().write(action));
            table.command(&Command::Act(action)).unwrap();
        }
        assert!(is_right(&lines, &table), "{lines:?}");
    }
}

/// The British order all that they can in the centre, and nobody moves.
fn to_battles(table: &mut Table) {
    table.run("play attack-centre");
    while !table.actor_view().is_asked(Asked::Attacks) {
        let lines = table.lines();
        table.run(lines.iter().find(|line| line.starts_with("order")).map_or("done", String::as_str));
    }
}

#[track_caller]
fn assert_does(table: &Table, wanted: &str) {
    assert_answer(table, |lines, _| lines.iter().any(|line| line.starts_with(wanted)));
}

#[test]
fn it_takes_ground_that_wins() {
    let goal = "objectives = [{ name = 'Goal', hexes = 'G5', side = 'british', wins = true }]";
    assert_does(
        &field(
            goal,
            [("british", 2, CENTRE, "infantry = ['G7', 'B7']"), ("zulu", 2, FLANKS, "impi = ['B6', 'L2']")],
        ),
        "move G7 G5",
    );
}

#[test]
fn it_leaves_by_an_exit_that_wins() {
    let exit = "exits = [{ side = 'british', hexes = 'G7' }]";
    assert_does(
        &field(
            exit,
            [("british", 2, CENTRE, "infantry = ['G7', 'B9']"), ("zulu", 1, FLANKS, "impi = ['G4', 'L2']")],
        ),
        "move G7 off",
    );
}

#[test]
fn it_stands_on_ground_that_would_lose() {
    let goal = "objectives = [{ name = 'Goal', hexes = 'G7', side = 'zulu', wins = true }]";
    assert_does(
        &field(
            goal,
            [
                ("british", 3, CENTRE, "infantry = ['G9', 'A9', 'M9']"),
                ("zulu", 4, FLANKS, "impi = ['F5', 'H5', 'G2', 'H2']"),
            ],
        ),
        "move G9 G7",
    );
}

#[test]
fn it_goes_for_the_unit_that_one_hit_will_finish() {
    let zulus = "impi = ['F6', { hex = 'G6', strength = 1 }]";
    assert_answer(
        &field("", [("british", 1, CENTRE, "infantry = 'G7'"), ("zulu", 1, FLANKS, zulus)]),
        |lines, _| lines.last().is_some_and(|line| line.starts_with("battle") && line.ends_with("G6")),
    );
}

#[test]
fn it_plays_the_card_for_where_the_fighting_is() {
    let british = "infantry = ['B7', 'C7', 'F9', 'G9', 'H9']";
    assert_does(
        &field(
            LAST_ROUND,
            [("british", 3, CENTRE, british), ("zulu", 2, FLANKS, "impi = ['B6', 'C6', 'L1']")],
        ),
        "play probe-left",
    );
}

#[test]
fn it_attacks_as_a_wave() {
    let hand = "['assault-centre', 'skirmish-centre', 'probe-right']";
    let table = field(
        "limit = { rounds = 1, winner = 'british' }",
        [
            ("zulu", 3, hand, "impi = ['F5', 'G5', 'H5', 'E6', 'H6']"),
            ("british", 1, FLANKS, "infantry = 'G7'"),
        ],
    );
    assert_answer(&table, |_, table| {
        let forces = table.view(None).forces();
        forces.iter().filter(|(_, piece)| piece.hex().distance("G7".parse().unwrap()) == 1).count() >= 4
    });
}

#[test]
fn it_splits_the_gatling_when_it_needs_two_flags() {
    let zulus = "impi = [{ hex = 'F1', strength = 1 }, { hex = 'G1', strength = 1 }, 'A1']";
    assert_does(
        &field(LAST_ROUND, [("british", 1, CENTRE, "gatling = 'F2'"), ("zulu", 2, FLANKS, zulus)]),
        "split F2",
    );
}

#[test]
fn it_leaves_a_target_for_the_unit_that_has_no_other() {
    let zulus = "impi = [{ hex = 'F1', strength = 1 }, { hex = 'G1', strength = 1 }, 'A1']";
    let mut table =
        field(LAST_ROUND, [("british", 1, CENTRE, "cavalry = ['F2', 'E2']"), ("zulu", 2, FLANKS, zulus)]);
    to_battles(&mut table);
    assert_answer(&table, |lines, _| lines == ["battle E2 F1"] || lines == ["battle F2 G1"]);
}

#[test]
fn it_takes_a_hit_to_hold_the_ground_that_decides() {
    let goal =
        "objectives = [{ name = 'Goal', hexes = 'G5', side = 'zulu', flags = 1 }]\nlimit = { rounds = 1 }";
    let mut table = field(
        goal,
        [("zulu", 2, FLANKS, "impi = ['G5', 'G1']"), ("british", 2, CENTRE, "infantry = ['G8', 'A9']")],
    );
    to_battles(table.run("play skirmish-left"));
    table.run("dice infantry cavalry; battle G8 G5");
    assert_does(&table, "convert 0");
}

#[test]
fn it_gets_a_broken_unit_out_of_reach() {
    let british = "infantry = [{ hex = 'G6', strength = 1 }, 'A9', 'M9']";
    assert_answer(
        &field("", [("british", 1, CENTRE, british), ("zulu", 4, FLANKS, "impi = ['F3', 'G3', 'H3', 'I3']")]),
        |lines, _| lines.iter().any(|line| line.starts_with("move G6") && line.ends_with(['7', '8'])),
    );
}

#[test]
fn it_springs_an_ambush() {
    let mut table = Table::new(fixture::tactics("ambush"), 1, None);
    assert_does(table.run(fixture::TO_MOVES).run("done; battle I7 I6"), "react ambush");
}

#[test]
fn it_rides_into_an_empty_headquarters() {
    let board = "extends = 'combat-zones'
[[wings]]\nid = 'f'\nside = 'french'\nbrigades.one = { name = 'One', units.french-cavalry = 'J14' }
[[wings]]\nid = 'b'\nside = 'british'\nbrigades.two = { name = 'Two', units.british-battalion = 'C7' }";
    assert_does(&Table::new(fixture::setup_of(board), 1, None), "to J15");
}

#[test]
fn it_may_give_ground_that_regular_would_hold() {
    let gives_ground = |level, seed| {
        let mut table = Table::new(fixture::built_in("rorkes-drift"), seed, None);
        let choose = |table: &Table, level| {
            Player::default().choose(level, table.actor_view(), &mut Dice::new(seed)).unwrap()
        };
        while !table.actor_view().actions().iter().any(|action| matches!(action, Action::GiveUp(_))) {
            table.command(&Command::Act(choose(&table, Level::Regular))).unwrap();
        }
        matches!(choose(&table, level), Action::GiveUp(_))
    };
    assert!(!(1..=4).any(|seed| gives_ground(Level::Regular, seed)));
    assert!((1..=4).any(|seed| gives_ground(Level::Veteran, seed)));
}
