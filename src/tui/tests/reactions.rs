//! Cards that answer an attack, last, or choose the draw, at one keyboard.

use super::{LARGE, SMALL, Sitting, Size};
use crate::tests::fixture::{self, TO_MOVES};
use crate::tui::Key;

const MISSES: &str = "dice cavalry cavalry cavalry cavalry cavalry cavalry cavalry cavalry cavalry";

fn attacked(horn_holds: &str, size: Size) -> Sitting {
    let mut sitting = Sitting::new(fixture::tactics(horn_holds), size);
    sitting.press(Key::Enter).run(TO_MOVES).run("done; battle I7 I6").settle();
    sitting
}

#[test]
fn an_ambush_is_sprung_behind_a_hand_over() {
    for size in [SMALL, LARGE] {
        let mut sitting = attacked("ambush", size);
        sitting
            .assert_shows("Pass the keyboard")
            .assert_shows("Infantry I7 attacks your impi I6")
            .assert_lacks("Out of the Donga");
        sitting
            .run("dice infantry infantry sabres sabres cavalry cavalry cavalry cavalry")
            .press(Key::Enter)
            .assert_shows("Out of the Donga")
            .keys("1")
            .settle();
        assert_eq!((sitting.table.strength_at("I7"), sitting.table.actor()), (2, "garrison"));
        sitting.assert_lacks("Assault Left");
    }
}

#[test]
fn the_attacker_sees_the_same_whether_or_not_the_card_is_held() {
    assert_eq!(attacked("ambush", SMALL).text(), attacked("rally", SMALL).text());
}

#[test]
fn one_key_declines_for_the_rest_of_the_turn_with_no_hand_shown() {
    let mut sitting = attacked("ambush", SMALL);
    sitting
        .run(MISSES)
        .keys("x")
        .settle()
        .assert_lacks("Out of the Donga")
        .assert_shows("Battle with your ordered units");
    sitting.run("battle G7 F6").settle();
    assert_eq!(sitting.table.log(0, None).filter(|event| event.dice().is_some()).count(), 2);
}

#[test]
fn a_lasting_card_is_shown_to_both_sides() {
    let mut sitting = Sitting::new(fixture::tactics("rally"), LARGE);
    sitting.press(Key::Enter).run("play stand-fast; order E7; done; done").settle();
    sitting
        .assert_shows("Pass the keyboard")
        .assert_shows("In force  Stand Fast")
        .assert_shows("E7 ignores 1 retreat");
}

#[test]
fn the_draw_that_is_looked_at_cannot_be_undone() {
    let mut sitting = Sitting::new(fixture::tactics("rally"), SMALL);
    sitting
        .press(Key::Enter)
        .run("play scouts; order E7; move E7 E9")
        .settle()
        .assert_shows("Keep one of these cards")
        .assert_lacks("undo");
    assert_eq!(sitting.keys("1").table.actor(), "chest");
}
