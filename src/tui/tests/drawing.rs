use std::collections::BTreeSet;

use ratatui_core::buffer::Buffer;
use ratatui_core::style::Color;

use super::gallery::{Exhibit, gallery, outlandish};
use super::{FULL, LARGE, PLAIN, SMALL, Sitting, Size, blank, looks, text_of};
use crate::hex::Grid;
use crate::tests::fixture;
use crate::tui::canvas::is_wide;
use crate::tui::layout::{Layout, SMALLEST, Zoom};
use crate::tui::title::banner;
use crate::tui::{Depth, Key, Look, SetupScreen};

const LARGEST: Size = (250, 80);

/// The extremes, and each size at which the layout changes with a column less and a row less.
fn sizes(grid: Grid) -> BTreeSet<Size> {
    let shape = |size: Size| {
        let area = ratatui_core::layout::Rect::new(0, 0, size.0, size.1);
        (
            [Zoom::Close, Zoom::Whole, Zoom::Preview].map(|zoom| {
                Layout::new(area, grid, zoom).map(|layout| {
                    (
                        layout.board.size,
                        layout.board.scrolls(),
                        layout.strip.is_some(),
                        layout.panel.is_empty(),
                    )
                })
            }),
            banner::height(area),
        )
    };
    let mut sizes = BTreeSet::from([(0, 0), (1, 1), (0, LARGEST.1), (LARGEST.0, 1), LARGEST]);
    for (width, height) in
        (1..=LARGEST.0).flat_map(|width| (1..=LARGEST.1).map(move |height| (width, height)))
    {
        let lesser = [(width - 1, height), (width, height - 1)];
        if lesser.iter().all(|&size| shape(size) != shape((width, height))) {
            sizes.extend(lesser.into_iter().chain([(width, height)]));
        }
    }
    assert!(sizes.contains(&SMALLEST), "the thresholds were not found: {sizes:?}");
    sizes
}

/// What must hold of any frame.
pub fn assert_is_sound(frame: &Buffer, look: Look, name: &str) {
    let mut is_hidden = false;
    for cell in &frame.content {
        let symbol = cell.symbol();
        // The second half of a wide letter is never sent.
        if std::mem::replace(&mut is_hidden, is_wide(cell)) {
            continue;
        }
        let suits = |colour| match look.depth {
            Depth::None => colour == Color::Reset,
            Depth::Few => matches!(colour, Color::Indexed(..16)),
            Depth::Many => matches!(colour, Color::Indexed(16..)),
            Depth::Full => matches!(colour, Color::Rgb(..)),
        };
        let is_sound = suits(cell.fg)
            && suits(cell.bg)
            && (symbol.is_ascii() || !look.ascii)
            && !symbol.contains(char::is_control);
        assert!(is_sound, "{name}, {}, {look:?}: {cell:?}", frame.area);
    }
}

#[test]
fn every_screen_draws_at_every_threshold_in_both_colours_or_neither_and_in_ascii_when_asked() {
    let setup = fixture::setup();
    let sizes = sizes(setup.scenario.board.grid);
    // Each screen has every look, and over the screens so has each size.
    for (first, (name, mut exhibit)) in gallery(&setup).into_iter().enumerate() {
        for (&size, look) in sizes.iter().zip(looks().into_iter().cycle().skip(first)) {
            assert_is_sound(&exhibit.draw(size, look), look, &name);
        }
    }
}

#[test]
fn long_and_wide_names_break_no_screen() {
    for (name, mut exhibit) in gallery(&outlandish()) {
        for (size, look) in
            [SMALL, LARGE].into_iter().flat_map(|size| looks().into_iter().map(move |look| (size, look)))
        {
            assert_is_sound(&exhibit.draw(size, look), look, &name);
        }
    }
}

#[test]
fn every_board_and_the_smallest_possible_draws_at_its_own_thresholds() {
    let tiny = "name = 'Tiny'\nrules = 'battle-cry-zulu'\ndeck = 'command'\nmap = '''\n. . .\n. .\n'''\n\
        sides = { zulu.baseline = 'north', british.baseline = 'south' }\n\
        wings = [{ id = 'a', side = 'zulu', hand = 9, units.impi = ['A1'] }, \
                 { id = 'b', side = 'british', hand = 1, units.infantry = ['B2'] }]";
    for setup in fixture::every_board().into_iter().chain([fixture::setup_of(tiny)]) {
        let mut sitting = Sitting::new(setup.clone(), LARGEST);
        sitting.press(Key::Enter).press(Key::Tab);
        let mut zoomed = Sitting::new(setup.clone(), SMALL);
        zoomed.keys("z");
        let set_up = Exhibit::Setup(SetupScreen::new(setup.clone(), Vec::new()).into());
        for mut exhibit in [Exhibit::Battle(sitting.into()), Exhibit::Battle(zoomed.into()), set_up] {
            for size in sizes(setup.scenario.board.grid) {
                assert_is_sound(&exhibit.draw(size, FULL), FULL, &setup.scenario.board.name);
            }
        }
    }
}

#[test]
fn in_ascii_no_glyph_of_ours_becomes_a_question_mark() {
    for (name, mut exhibit) in gallery(&fixture::setup()) {
        for size in [SMALL, LARGE] {
            let [fancy, ascii] = [false, true]
                .map(|ascii| text_of(&exhibit.draw(size, Look { ascii, ..PLAIN })).matches('?').count());
            assert_eq!(ascii, fancy, "{name}");
        }
    }
}

#[test]
fn every_screen_says_when_the_window_is_too_small() {
    for (name, mut exhibit) in gallery(&fixture::setup()) {
        let text = text_of(&exhibit.draw((SMALLEST.0 - 1, SMALLEST.1), FULL));
        assert!(text.contains("The window is too small.") && text.contains("needs 80x24"), "{name}:\n{text}");
    }
}

#[test]
fn a_standard_board_fits_whole_in_the_smallest_window() {
    let sitting = Sitting::begun(SMALL);
    let board = sitting.screen.geometry().unwrap();
    for hex in sitting.table.scenario().board.grid.hexes() {
        let middle = sitting.middle(&hex.to_string());
        assert!(blank(SMALL).area.contains(middle));
        assert_eq!(board.hex_at(middle), Some(hex));
    }
}

#[test]
fn the_main_screens_read_well_at_80_by_24_with_no_colour() {
    let wanted = ["title", "set-up", "hand-over", "cards", "move", "battle", "convert", "end"];
    for (name, mut exhibit) in gallery(&fixture::setup()) {
        if wanted.contains(&name.as_str()) {
            let expected = expect_test::expect_file![format!("screens/{name}.txt")];
            expected.assert_eq(&format!("{}\n", text_of(&exhibit.draw(SMALL, PLAIN)).trim_end()));
        }
    }
}
