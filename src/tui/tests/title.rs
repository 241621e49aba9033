//! The title and set-up screens.

use std::time::SystemTime;

use super::gallery::title;
use super::{FULL, LARGE, SMALL, blank, find, text_of};
use crate::players::Level;
use crate::table::{Holder, Seats};
use crate::tests::fixture::{self, person};
use crate::tui::{Input, Key, Offer, Request, SetupScreen, TitleEntry, TitleScreen};

fn set_up() -> SetupScreen {
    SetupScreen::new(fixture::setup(), Vec::new())
}

/// Returns what the last key asks for.
fn press(screen: &mut SetupScreen, keys: impl IntoIterator<Item = Key>) -> Option<Request> {
    keys.into_iter().fold(None, |_, key| {
        screen.draw(&mut blank(SMALL), FULL);
        screen.handle(Input::Key(key))
    })
}

/// The seats that some keys and then Enter lead to. The pointer begins on Start, and Down goes round to the top.
fn seats_after(keys: &[Key]) -> Seats {
    match press(&mut set_up(), keys.iter().copied().chain([Key::Enter])) {
        Some(Request::Start(setup)) => setup.seats,
        other => panic!("{other:?}"),
    }
}

fn holders_after(keys: &[Key]) -> Vec<Holder> {
    seats_after(keys).wings.iter().map(|(_, seat)| seat.holder.clone()).collect()
}

#[test]
fn each_line_of_the_title_screen_does_what_it_says() {
    let click = |words| {
        let (mut screen, mut frame) = (title(fixture::setup()), blank(SMALL));
        screen.draw(&mut frame, FULL);
        let request = screen.handle(Input::Click(find(&frame, words)));
        screen.draw(&mut frame, FULL);
        (request, text_of(&frame))
    };
    assert!(matches!(click("Continue").0, Some(Request::Resume(path)) if path.ends_with("drill-1.jsonl")));
    assert!(matches!(click("New game").0, Some(Request::SetUp(offer)) if offer.reference == "drill"));
    let (request, text) = click("ford");
    assert!(matches!(request, Some(Request::View(_, file)) if file == "ford.toml"));
    assert!(text.contains("line 2: `map` is missing here"));
    assert!(matches!(click("Browse").0, Some(Request::BrowseCards)));
    assert!(matches!(click("Quit").0, Some(Request::Quit)));
}

#[test]
fn two_three_or_four_players_share_the_wings_in_turn_order() {
    let players = |numbers: [u8; 4]| numbers.map(|number| person(&format!("Player {number}")));
    assert_eq!(holders_after(&[]), players([1, 2, 1, 2]));
    assert_eq!(holders_after(&[Key::Down, Key::Right]), players([1, 2, 3, 2]));
    assert_eq!(holders_after(&[Key::Down, Key::Right, Key::Right]), players([1, 2, 3, 4]));
}

#[test]
fn a_name_typed_on_one_wing_is_that_persons_on_all_and_may_hold_any_letter() {
    let keys =
        [vec![Key::Down; 2], "Jaqk hlx".chars().map(Key::Char).collect(), vec![Key::Backspace, Key::Enter]];
    assert_eq!(holders_after(&keys.concat()), ["Jaqk hl", "Player 2", "Jaqk hl", "Player 2"].map(person));
}

#[test]
fn a_wing_can_be_given_to_the_computer_and_hands_can_be_open() {
    let people =
        holders_after(&[Key::Down, Key::Down, Key::Left]).into_iter().map(|holder| holder.is_person());
    assert_eq!(people.collect::<Vec<_>>(), [false, true, true, true]);
    assert!(!seats_after(&[]).open_hands);
    assert!(seats_after(&[Key::Up, Key::Up, Key::Up, Key::Right]).open_hands);
}

#[test]
fn in_a_window_that_is_too_small_q_quits_and_nothing_else_is_heard() {
    let (mut title, mut set_up) = (title(fixture::setup()), set_up());
    press(&mut set_up, [Key::Down, Key::Down]);
    title.draw(&mut blank((40, 10)), FULL);
    set_up.draw(&mut blank((40, 10)), FULL);

    let (enter, q) = (Input::Key(Key::Enter), Input::Key(Key::Char('q')));
    assert!(title.handle(enter).is_none() && set_up.handle(enter).is_none());
    assert!(matches!((title.handle(q), set_up.handle(q)), (Some(Request::Quit), Some(Request::Quit))));
}

#[test]
fn a_newcomer_is_offered_the_tutorial_first_and_others_the_battle() {
    let first_request = |is_newcomer| {
        let offer = |id: &str| {
            TitleEntry::Battle(Offer { reference: id.into(), setup: fixture::built_in(id) }.into())
        };
        let entries = vec![offer("mission"), offer("tutorial")];
        TitleScreen::new(Vec::new(), entries, is_newcomer, SystemTime::UNIX_EPOCH)
            .handle(Input::Key(Key::Enter))
    };
    assert!(matches!(first_request(true), Some(Request::Start(setup)) if setup.files.id() == "tutorial"));
    assert!(matches!(first_request(false), Some(Request::SetUp(offer)) if offer.reference == "mission"));
}

#[test]
fn every_battle_is_previewed_with_its_map_players_length_and_briefing() {
    for setup in fixture::every_board() {
        let opening: String = setup.scenario.board.briefing.chars().take(12).collect();
        let entries = vec![TitleEntry::Battle(Offer { reference: String::new(), setup }.into())];
        let mut screen = TitleScreen::new(Vec::new(), entries, true, SystemTime::UNIX_EPOCH);
        for (size, first_row) in [(SMALL, 10), (LARGE, 20)] {
            let mut frame = blank(size);
            screen.draw(&mut frame, FULL);
            let text = text_of(&frame);
            assert!([" player", " · about ", &opening].iter().all(|words| text.contains(words)), "{text}");
            assert!(text.lines().skip(first_row).filter(|line| line.contains("▄▄")).count() >= 4, "{text}");
        }
    }
}

#[test]
fn a_battle_can_be_hosted_from_the_title_or_from_its_set_up() {
    let mut screen = title(fixture::setup());
    screen.handle(Input::Key(Key::Down));
    assert!(matches!(screen.handle(Input::Key(Key::Char('n'))), Some(Request::Host(_))));
    assert!(matches!(press(&mut set_up(), [Key::Up, Key::Enter]), Some(Request::Host(_))));
}

#[test]
fn one_key_or_a_click_on_the_left_arrow_sets_up_a_game_against_the_computer() {
    let (me, regular) = (person("Player 1"), Holder::Computer(Level::Regular));
    assert_eq!(holders_after(&[Key::Left]), [me.clone(), regular.clone(), me.clone(), regular.clone()]);
    assert_eq!(holders_after(&[Key::Left, Key::Left]), [regular.clone(), me.clone(), regular, me]);

    let (mut screen, mut frame) = (set_up(), blank(SMALL));
    screen.draw(&mut frame, FULL);
    screen.handle(Input::Click(find(&frame, "‹ 2 ›")));
    screen.draw(&mut frame, FULL);
    assert!(["‹ British ›", "‹ Computer, regular ›"].iter().all(|words| text_of(&frame).contains(words)));
}
