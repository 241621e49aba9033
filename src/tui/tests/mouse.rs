//! What the mouse alone must be able to do.

use super::{SMALL, Sitting};
use crate::table::Seats;
use crate::tests::fixture::{self, TO_MOVES};
use crate::tui::Input;

fn solo(board: &str) -> Sitting {
    let mut setup = fixture::built_in(board);
    setup.seats = Seats::usual(&setup.scenario);
    let mut sitting = Sitting::new(setup, SMALL);
    sitting.screen.skip();
    sitting.settle();
    sitting
}

#[test]
fn a_command_that_the_bar_has_no_room_for_is_in_the_menu() {
    let mut sitting = Sitting::begun(SMALL);
    sitting
        .run(TO_MOVES)
        .assert_lacks("t threats")
        .click_on("m menu")
        .click_on("Threats")
        .assert_shows("Threats:");
    sitting
        .click_on("m menu")
        .click_on("Log")
        .assert_shows(" Log ")
        .click((40, 12).into())
        .assert_lacks(" Log ");
}

#[test]
fn a_click_on_the_lines_of_a_plan_shows_all_of_it_and_carries_out_none() {
    let mut sitting = solo("rorkes-drift");
    let (events, heading) = (sitting.table.log_len(), super::find(&sitting.frame, "Accept this plan"));
    sitting.click((heading.x, heading.y + 1).into()).assert_shows("The plan that is proposed");
    assert_eq!(sitting.table.log_len(), events);
}

#[test]
fn the_wheel_and_the_edge_arrows_scroll_a_large_board() {
    let mut sitting = solo("myers-drift");
    let scroll = |sitting: &Sitting| sitting.screen.geometry().unwrap().scroll;
    let start = scroll(&sitting);
    sitting.send(Input::WHEEL_DOWN);
    assert!(scroll(&sitting).y > start.y);
    let window = sitting.screen.geometry().unwrap().window;
    sitting.click((window.right() - 1, window.bottom()).into());
    assert!(scroll(&sitting).x > start.x);
}
