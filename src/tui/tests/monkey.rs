//! Random keys, clicks, waits and sizes.

use std::time::Duration;

use ratatui_core::layout::Position;

use super::drawing::assert_is_sound;
use super::gallery::{outlandish, title};
use super::{SMALL, Sitting, Size, blank, looks};
use crate::engine::Dice;
use crate::table::{Command, Setup, Table};
use crate::tests::fixture::{self, COMPUTER, person};
use crate::tui::{Input, Key, Request, SetupScreen, TableRequest};

const MOST_INPUTS: usize = 30_000;

fn pick<T: Copy>(rng: &mut Dice, items: &[T]) -> T {
    items[rng.below(items.len())]
}

fn any_size(rng: &mut Dice) -> Size {
    let (width, height) = (rng.below(80) as u16, rng.below(24) as u16);
    if rng.below(8) == 0 { (width, height) } else { (SMALL.0 + width, SMALL.1 + height) }
}

/// Weighted toward the keys that move a game on.
fn any_input(rng: &mut Dice, (width, height): Size) -> Input {
    use Key::{BackTab, Backspace, Down, Escape, Left, PageDown, PageUp, Right, Tab, Up};
    let at =
        Position::new(rng.below(usize::from(width) + 2) as u16, rng.below(usize::from(height) + 2) as u16);
    match rng.below(40) {
        0..12 => Input::Key(Key::Enter),
        12..22 => Input::Key(Key::Char(pick(rng, &['1', '2', '3', 'a', 'a', 's', 'd', ' ', 'y']))),
        22..25 => Input::Key(Key::Char(pick(
            rng,
            &['.', 'n', 'x', 'u', 'p', 'p', 'z', 't', 'v', 'm', '?', 'q', '9', 'Q', 'é', '名'],
        ))),
        25..30 => Input::Key(pick(rng, &[Up, Down, Left, Right, Tab, BackTab])),
        30 => Input::Key(pick(rng, &[Escape, Backspace, PageUp, PageDown])),
        31..36 => Input::Click(at),
        36..39 => Input::Point(at),
        _ => Input::Scroll(pick(rng, &[-3, 3])),
    }
}

/// The monkey may not resign, agree a draw or leave.
fn play_to_the_end(setup: Setup, seed: u64) {
    let (mut sitting, mut rng) = (Sitting::at(Table::new(setup, seed, None), SMALL), Dice::new(seed));
    let mut inputs_after_the_end = 0;
    for _ in 0..MOST_INPUTS {
        if rng.below(30) == 0 {
            (sitting.frame, sitting.look) = (blank(any_size(&mut rng)), pick(&mut rng, &looks()));
        }
        sitting.tick(Duration::from_millis(pick(&mut rng, &[0, 0, 40, 300, 5000])));
        let input = any_input(&mut rng, (sitting.frame.area.width, sitting.frame.area.height));
        let request = sitting.screen.handle(input, &sitting.table);
        let gives_up = |request: &Request| {
            matches!(request, Request::Table(TableRequest::Command(Command::Resign(_) | Command::AgreeDraw)))
        };
        sitting.grant(request.filter(|request| !gives_up(request)));

        // Input can come faster than frames.
        if rng.below(4) > 0 {
            sitting.draw();
            assert_is_sound(&sitting.frame, sitting.look, &format!("seed {seed}"));
        }
        inputs_after_the_end += usize::from(sitting.table.game().outcome().is_some());
        if inputs_after_the_end == 100 {
            sitting.frame = blank(SMALL);
            // One of the two finds nothing open, and so skips the playback.
            sitting.draw().press(Key::Escape).press(Key::Escape).assert_scene_is_current();
            return;
        }
    }
    panic!("seed {seed}: the game did not end\n{}", sitting.text());
}

#[test]
fn a_monkey_finishes_a_two_player_game() {
    play_to_the_end(fixture::setup(), 1);
}

#[test]
fn a_monkey_finishes_a_four_player_game_with_outlandish_names() {
    play_to_the_end(outlandish().seating("column", &person("Ben")).seating("horn", &person("Dee")), 2);
}

#[test]
fn a_monkey_finishes_a_game_with_and_against_the_computer() {
    play_to_the_end(fixture::setup().seating("chest column", &COMPUTER), 3);
}

#[test]
fn a_monkey_watches_the_computer_play_itself_with_open_hands() {
    let mut setup = fixture::setup().seating("garrison chest column horn", &COMPUTER);
    setup.seats.open_hands = true;
    play_to_the_end(setup, 4);
}

#[test]
fn a_monkey_finishes_every_game_of_figures() {
    for setup in fixture::every_board().into_iter().filter(|setup| setup.scenario.sort().counts_men()) {
        play_to_the_end(setup, 6);
    }
}

#[test]
fn a_monkey_cannot_break_the_title_or_set_up_screens() {
    let (setup, mut rng) = (fixture::setup(), Dice::new(5));
    let (mut title, mut set_up) = (title(setup.clone()), SetupScreen::new(setup, vec![outlandish()]));
    for _ in 0..60 {
        let (size, look) = (any_size(&mut rng), pick(&mut rng, &looks()));
        for _ in 0..12 {
            let (input, mut frame) = (any_input(&mut rng, size), blank(size));
            title.handle(input);
            title.draw(&mut frame, look);
            assert_is_sound(&frame, look, "title");
            set_up.handle(input);
            set_up.draw(&mut frame, look);
            assert_is_sound(&frame, look, "set-up");
        }
    }
}
