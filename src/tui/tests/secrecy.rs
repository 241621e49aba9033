use super::{LARGE, SMALL, Sitting, find};
use crate::tests::fixture::{self, COMPUTER, IDLE_TURN, THEN_A_FLAG, THEN_A_HIT, TO_MOVES, person};
use crate::tui::{Input, Key};

/// The cards that are dealt to each side, less those that the tests play.
const BRITISH: [&str; 5] = ["Rally", "Probe Left", "Skirmish Right", "Bombard", "Leadership"];
const ZULU: [&str; 5] = ["Sniper", "Forced March", "Assault Left", "Counter-Attack", "Hit and Run"];

impl Sitting {
    /// Neither on the screen nor in the log.
    #[track_caller]
    fn assert_hides(&mut self, cards: &[&str]) -> &mut Self {
        for _ in 0..2 {
            cards.iter().fold(&mut *self, |sitting, card| sitting.assert_lacks(card)).keys("v");
        }
        self
    }

    #[track_caller]
    fn assert_hides_every_hand(&mut self) -> &mut Self {
        self.assert_hides(&BRITISH).assert_hides(&ZULU)
    }
}

#[test]
fn no_hand_is_drawn_before_enter_and_then_only_that_sides() {
    for size in [SMALL, LARGE] {
        let mut sitting = Sitting::new(fixture::setup(), size);
        sitting.assert_shows("Pass the keyboard to").assert_hides_every_hand();
        sitting.press(Key::Enter).assert_shows("Rally").assert_shows("Bombard").assert_hides(&ZULU);
        sitting.run(IDLE_TURN).assert_shows("Pass the keyboard to").assert_hides_every_hand();
        sitting.press(Key::Enter).assert_shows("Sniper").assert_hides(&BRITISH);
    }
}

#[test]
fn no_other_key_passes_a_hand_over_or_plays_through_it() {
    let mut sitting = Sitting::new(fixture::setup(), LARGE);
    sitting.keys("123asxut hjkl").press(Key::Tab).press(Key::BackTab).click_hex("E7");
    sitting.assert_shows("Pass the keyboard to").assert_hides_every_hand();
    assert_eq!(sitting.table.log_len(), 1);
}

#[test]
fn a_second_enter_after_a_hand_over_plays_no_card() {
    let mut sitting = Sitting::begun(SMALL);
    assert_eq!(sitting.press(Key::Enter).table.log_len(), 1);
}

#[test]
fn the_enemy_is_asked_about_a_hit_or_a_retreat_at_once_and_with_no_hand_on_screen() {
    for size in [SMALL, LARGE] {
        for (attack, question) in [(THEN_A_HIT, "into retreats."), (THEN_A_FLAG, "retreats to.")] {
            let mut sitting = Sitting::begun(size);
            sitting.run(TO_MOVES).run(attack).settle();
            sitting.assert_shows(question).assert_lacks("Pass the keyboard").assert_hides_every_hand();
        }
    }
}

#[test]
fn the_enemys_answer_that_ends_a_turn_is_still_followed_by_a_hand_over() {
    let mut sitting = Sitting::begun(LARGE);
    sitting.run("play attack-centre; order E7; done").run(THEN_A_FLAG).settle().keys("a").settle();
    assert_eq!(sitting.table.actor(), "chest");
    sitting.assert_shows("Pass the keyboard to").assert_hides_every_hand();
}

#[test]
fn a_key_or_click_that_skips_the_playback_does_not_cross_a_hand_over() {
    let watching = || {
        let mut sitting = Sitting::begun(LARGE);
        sitting.run("play attack-centre; order E7; done; done; dice cavalry cavalry; battle E7 E4");
        sitting
    };
    let skip = Input::Click(find(&watching().frame, "Enter skip"));
    for input in [Input::Key(Key::Enter), Input::Key(Key::Char('1')), Input::Key(Key::Char(' ')), skip] {
        let mut sitting = watching();
        let events = sitting.table.log_len();
        sitting.send(input);
        sitting.assert_shows("Pass the keyboard to").assert_hides_every_hand();
        assert_eq!(sitting.table.log_len(), events);
    }
}

#[test]
fn the_log_tells_a_swap_and_a_draw_only_to_their_own_side() {
    let mut sitting = Sitting::begun(LARGE);
    sitting.keys("x22v").assert_shows("Swaps Rally for Bombard with Column.").keys("v");
    sitting.run(IDLE_TURN).press(Key::Enter).keys("v");
    sitting.assert_shows("Swaps a card with Column.").assert_shows("Garrison draws a card.");
}

#[test]
fn allies_need_no_hand_over_to_answer_a_swap() {
    let mut sitting = Sitting::new(fixture::setup().seating("column", &person("Ben")), SMALL);
    sitting.press(Key::Enter).keys("x22");
    sitting.assert_shows("Ben (Column)").assert_shows("Garrison offers Rally for your Bombard.").keys("a");
    assert_eq!(sitting.table.hand("garrison"), ["attack-centre", "bombard", "probe-left"]);
}

#[test]
fn one_person_has_no_hand_overs_and_never_sees_the_computers_cards() {
    let mut sitting = Sitting::new(fixture::setup().seating("chest horn", &COMPUTER), LARGE);
    sitting.assert_shows("Play a card.").run(IDLE_TURN).assert_hides(&ZULU);
    assert!(sitting.table.computer_is_to_act());
}

#[test]
fn with_open_hands_there_are_no_hand_overs_and_every_hand_is_shown() {
    let mut setup = fixture::setup();
    setup.seats.open_hands = true;
    let mut sitting = Sitting::new(setup, LARGE);
    sitting.assert_shows("Play a card.").assert_shows("Rally").assert_shows("Sniper");
    sitting.run(IDLE_TURN).assert_shows("Play a card.").assert_lacks("Pass the keyboard");
}
