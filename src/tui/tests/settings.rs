//! The settings form, and what the settings do.

use ratatui_core::style::Color;

use super::{FULL, LARGE, SMALL, Sitting, blank, find};
use crate::tests::fixture::{self, THEN_A_HIT, TO_MOVES};
use crate::tui::{Depth, Input, Key, Look, Pace, Palette, Preferences, Settings};

#[test]
fn a_click_on_each_row_changes_its_setting_and_one_outside_closes_the_form() {
    let (mut form, mut frame) = (Preferences::new(Settings::default(), Depth::Many), blank(SMALL));
    form.open();
    form.draw(&mut frame);
    let kept = ["Colours", "Palette", "Characters", "Animation", "Bell"]
        .map(|row| form.handle(Input::Click(find(&frame, row))));
    let changed = Settings {
        colours: Some(Depth::Full),
        palette: Palette::ColourBlind,
        ascii: true,
        animation: Pace::Fast,
        bell: false,
    };
    assert_eq!(kept[4], Some(changed));
    form.handle(Input::Click((0, 0).into()));
    assert!(!form.is_open());
}

#[test]
fn an_option_of_this_run_is_not_remembered_with_another_change() {
    let mut form = Preferences::new(Settings::default(), Depth::Full);
    (form.now.ascii, form.now.colours) = (true, Some(Depth::None));
    form.open();
    form.handle(Input::Key(Key::Up));
    assert_eq!(form.handle(Input::Key(Key::Right)), Some(Settings { bell: false, ..Settings::default() }));
    assert!(form.look().ascii);
}

#[test]
fn with_no_animation_the_question_is_asked_at_once() {
    let mut sitting = Sitting::begun(SMALL);
    sitting.screen.set_pace(Pace::Off);
    sitting.run(TO_MOVES).run(THEN_A_HIT).assert_shows("into retreats");
}

#[test]
fn the_colour_blind_palette_leaves_no_red_coat_on_any_board() {
    for setup in fixture::every_board() {
        let mut sitting = Sitting::new(setup, LARGE);
        let mut count = |palette, colour| {
            sitting.look = Look { palette, ..FULL };
            sitting.draw().frame.content.iter().filter(|cell| cell.bg == colour || cell.fg == colour).count()
        };
        let (red, blue) = (Color::Rgb(0xb3, 0x20, 0x2a), Color::Rgb(20, 110, 225));
        let coats = count(Palette::Uniforms, red);
        assert!(coats > 0);
        assert_eq!([count(Palette::ColourBlind, red), count(Palette::ColourBlind, blue)], [0, coats]);
    }
}
