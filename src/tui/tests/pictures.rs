//! The board, cards and dice as pictures, and what they tell.

use std::collections::BTreeSet;

use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::Color;

use super::{LARGE, SMALL, Sitting, Size, find};
use crate::content::Files;
use crate::hex::Grid;
use crate::table::{Holder, Setup};
use crate::tests::fixture::{self, BOARD, THEN_A_HIT, TO_MOVES};
use crate::tui::board::{Geometry, HexSize};
use crate::tui::canvas::POINTER;
use crate::tui::layout::{Layout, Zoom};
use crate::tui::{Input, Key};

const FULL_SCREEN: Size = (176, 52);
const REDCOAT: Color = Color::Rgb(0xb3, 0x20, 0x2a);

impl Sitting {
    /// How many dots of a colour there are above a hex's label.
    fn dots_of(&self, hex: &str, colour: Color) -> usize {
        let body = self.screen.geometry().unwrap().body(hex.parse().unwrap());
        let cells = Rect { y: body.y - 1, ..body }.positions().map(|at| &self.frame[at]);
        cells.map(|cell| usize::from(cell.bg == colour) + usize::from(cell.fg == colour)).sum()
    }

    fn pointer(&self) -> Vec<Position> {
        self.frame.area.positions().filter(|&at| self.frame[at].modifier.contains(POINTER)).collect()
    }
}

fn with_rules(board: &str, rules: &str) -> Sitting {
    Sitting::new(Files::inline(board, rules, "").and_then(Setup::new).unwrap(), FULL_SCREEN)
}

#[test]
fn a_rank_thins_with_its_losses() {
    let board = BOARD.replace(
        "[\"E7\", \"G7\", \"I7\"]",
        "['G7', { hex = 'E7', strength = 3 }, { hex = 'I7', strength = 1 }]",
    );
    let sitting = with_rules(&board, "");
    assert_eq!(["E7", "I7"].map(|hex| sitting.dots_of(hex, REDCOAT)), [6, 2]);
    assert!(sitting.text().contains("6 Inf★") && sitting.text().contains("3 Inf"));
}

#[test]
fn a_players_own_picture_is_drawn_and_a_kind_with_none_has_a_stock_one() {
    let lime = Color::Rgb(132, 184, 84);
    let own = with_rules(BOARD, "units.impi.picture = 'lll  lll'");
    assert_eq!(own.dots_of("E4", lime), 12);
    let stock = with_rules(
        BOARD,
        "units.infantry = { picture = false, small_picture = false }\nterrain.woods = { picture = false, small_picture = false }",
    );
    assert!(stock.dots_of("E7", REDCOAT) > 0 && stock.dots_of("J7", lime) > 0);
}

#[test]
fn a_bad_picture_is_told_why() {
    let problem = |rows: &str| {
        Files::inline(BOARD, &format!("units.impi.picture = '{rows}'"), "")
            .and_then(Setup::new)
            .unwrap_err()
            .to_string()
    };
    assert!(problem("ww wZ").contains("`Z` is not a paint") && problem("ww w").contains("of one length"));
    assert!(problem("").contains("from 1 to 9 dots") && problem("wwwwwwwwww").contains("from 1 to 9 dots"));
}

#[test]
fn every_hex_is_found_where_it_is_drawn_either_way_up() {
    for (grid, size) in [(13, 12, 9), (8, 7, 6), (7, 7, 4)].into_iter().flat_map(|(long, short, rows)| {
        HexSize::ALL
            .into_iter()
            .chain([HexSize::TINY])
            .map(move |size| (Grid::new(long, short, rows).unwrap(), size))
    }) {
        for is_turned in [false, true] {
            let mut board =
                Geometry::new(grid, size, Rect::from((Position::ORIGIN, size.extent(grid).into())));
            board.is_turned = is_turned;
            assert!(
                grid.hexes().all(|hex| board.body(hex).positions().all(|at| board.hex_at(at) == Some(hex))),
                "{grid:?} {size:?} {is_turned}"
            );
        }
    }
}

#[test]
fn a_lone_players_side_is_at_the_bottom_and_the_arrows_follow_the_screen() {
    let computer = Holder::Computer(crate::players::Level::Regular);
    let mut sitting = Sitting::new(fixture::setup().seating("garrison column", &computer), SMALL);
    assert!(
        sitting.middle("E4").y > sitting.middle("E7").y
            && find(&sitting.frame, "Zulu left").x < find(&sitting.frame, "Zulu right").x
    );
    while !sitting.screen.is_to_act(&sitting.table) || sitting.wake() {
        sitting.wake();
    }
    sitting.send(Input::Point(sitting.middle("C3")));
    assert_eq!(sitting.press(Key::Left).pointer(), [sitting.middle("D3")]);
    let hotseat = Sitting::begun(SMALL);
    assert!(hotseat.middle("E4").y < hotseat.middle("E7").y);
}

#[test]
fn the_terminals_cursor_is_on_whatever_is_pointed_at() {
    let mut sitting = Sitting::begun(SMALL);
    assert_eq!(sitting.pointer(), [Position::new(0, SMALL.1 - 2)]);
    assert_eq!(sitting.press(Key::Tab).pointer(), [find(&sitting.frame, "▸Attack Centre")]);
    assert_eq!(sitting.keys("m").pointer(), [find(&sitting.frame, "▸ Back")]);
}

#[test]
fn the_panel_never_shrinks_as_the_window_grows() {
    for grid in fixture::every_board().iter().map(|setup| setup.scenario.board.grid) {
        let panel = |width, height| {
            Layout::new(Rect::new(0, 0, width, height), grid, Zoom::Close).unwrap().panel.as_size()
        };
        for (width, height) in (80..220).flat_map(|width| (24..60).map(move |height| (width, height))) {
            let now = panel(width, height);
            assert!(
                [panel(width + 1, height), panel(width, height + 1)]
                    .iter()
                    .all(|larger| larger.width >= now.width && larger.height >= now.height)
            );
        }
    }
}

#[test]
fn a_card_says_who_can_attack_and_each_hex_its_dice() {
    let mut sitting = Sitting::begun(FULL_SCREEN);
    sitting.assert_shows("Can order 3; 3 can attack.").assert_shows("Deck 48").run(TO_MOVES).settle();
    sitting.assert_shows("from here").assert_shows("3 dice");
}

#[test]
fn hits_and_the_retreat_are_one_pick() {
    let mut sitting = Sitting::begun(SMALL);
    sitting
        .run(TO_MOVES)
        .run(THEN_A_HIT)
        .settle()
        .assert_shows("Stand: lose 1")
        .assert_shows("Back to F3: no loss");
    sitting.click_hex("F3").settle();
    assert_eq!((sitting.table.strength_at("F3"), sitting.table.actor()), (2, "garrison"));
}

#[test]
fn one_key_leaves_the_rest_of_a_turns_retreats_to_the_computer() {
    let mut sitting = Sitting::begun(SMALL);
    sitting
        .run(TO_MOVES)
        .run(THEN_A_HIT)
        .settle()
        .keys("x")
        .settle()
        .run("dice infantry flag cavalry; battle G7 G4");
    assert_eq!(
        (
            sitting.table.strength_at("G4"),
            sitting.table.view(None).asked() == Some(crate::engine::Asked::HitsTurned)
        ),
        (0, false)
    );
}

#[test]
fn the_enemys_turn_is_told_and_left_on_the_board_until_the_player_acts() {
    let mut sitting = Sitting::begun(LARGE);
    sitting.run(TO_MOVES).run("move I7 I6; done; dice sabres sabres; battle E7 E4; done").settle();
    let told: String = sitting
        .text()
        .lines()
        .map(|line| {
            line.chars().skip(find(&sitting.frame, "Since your turn").x.into()).collect::<String>() + " "
        })
        .collect();
    assert!(
        told.contains(
            "Garrison played Attack Centre and moved 1 unit of infantry. One attack destroyed the impi at E4."
        ),
        "{told}"
    );
    sitting.look = super::PLAIN;
    sitting
        .draw()
        .assert_shows("†")
        .press(Key::Enter)
        .run("play probe-centre; order G4; order H4")
        .settle()
        .assert_lacks("†");
}

#[test]
fn the_deck_page_counts_what_has_gone_and_hides_no_more_than_it_must() {
    let mut sitting = Sitting::begun(FULL_SCREEN);
    sitting.run(fixture::IDLE_TURN).settle().press(Key::Enter).keys("#").assert_shows("Deck 47 · Discards 1");
    let text = sitting.text();
    let row = |name: &str| {
        text.lines()
            .find_map(|line| line.split_once(name))
            .unwrap()
            .1
            .split_whitespace()
            .take(3)
            .collect::<Vec<_>>()
            .join(" ")
    };
    // The British hold the Rally, and the Zulus their own Sniper.
    assert_eq!(
        (&row("│ Rally")[..3], &row("│ Sniper")[..3], &row("│ Attack Centre")[..1]),
        ("- 1", "- -", "1")
    );
}

#[test]
fn a_move_slides_and_dice_tumble() {
    let frames = |lines: &str| {
        let (mut sitting, mut frames) = (Sitting::begun(FULL_SCREEN), BTreeSet::new());
        sitting.run(TO_MOVES).settle().run(lines);
        while sitting.wake() {
            frames.insert(format!("{:?}", sitting.draw().frame));
        }
        frames.len()
    };
    assert!(frames("move E7 E5") >= 8 && frames(THEN_A_HIT) >= 7);
}
