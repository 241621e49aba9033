use ratatui_core::buffer::Buffer;
use ratatui_core::style::{Color, Modifier};

use super::gallery::{gallery, outlandish};
use super::{FULL, LARGE, SMALL, Sitting, looks};
use crate::tests::fixture;
use crate::tui::painter::Painter;
use crate::tui::{Depth, Look};

fn assert_shows(terminal: &vt100::Screen, frame: &Buffer, name: &str) {
    let colour = |colour| match colour {
        Color::Rgb(red, green, blue) => vt100::Color::Rgb(red, green, blue),
        Color::Indexed(index) => vt100::Color::Idx(index),
        _ => vt100::Color::Default,
    };
    for at in frame.area.positions() {
        let (shown, cell) = (terminal.cell(at.y, at.x).unwrap(), &frame[at]);
        if !shown.is_wide_continuation() {
            let modifiers = [Modifier::BOLD, Modifier::DIM, Modifier::REVERSED];
            assert_eq!(
                (
                    shown.contents().trim(),
                    // A blank shows no foreground, and is sent none.
                    if cell.symbol() == " " { colour(cell.fg) } else { shown.fgcolor() },
                    shown.bgcolor(),
                    [shown.bold(), shown.dim(), shown.inverse()]
                ),
                (
                    cell.symbol().trim(),
                    colour(cell.fg),
                    colour(cell.bg),
                    modifiers.map(|one| cell.modifier.contains(one))
                ),
                "{name}, at {at}"
            );
        }
    }
}

#[test]
fn a_terminal_shows_exactly_the_frame_whatever_it_showed_before() {
    for setup in [fixture::setup(), outlandish()] {
        let mut gallery = gallery(&setup);
        for look in looks() {
            let (mut painter, mut terminal) = (Painter::default(), vt100::Parser::default());
            for size in [LARGE, SMALL] {
                terminal.screen_mut().set_size(size.1.try_into().unwrap(), size.0.try_into().unwrap());
                for (name, exhibit) in &mut gallery {
                    let frame = exhibit.draw(size, look);
                    terminal.process(painter.paint(frame.clone()).as_bytes());
                    assert_shows(terminal.screen(), &frame, name);
                }
            }
        }
    }
}

#[test]
fn only_what_has_changed_is_sent_and_as_one_update() {
    let (mut painter, mut frame) = (Painter::default(), Sitting::begun(SMALL).frame);
    painter.paint(frame.clone());
    assert_eq!(painter.paint(frame.clone()), "");
    frame[(4, 2)].reset();
    frame[(4, 2)].set_char('x');
    assert_eq!(painter.paint(frame), "\x1b[?2026h\x1b[?25l\x1b[3;5H\x1b[0mx\x1b[23;1H\x1b[?25h\x1b[?2026l");
}

#[test]
fn sixteen_colours_are_sent_as_their_own_codes() {
    let mut sitting = Sitting::begun(SMALL);
    sitting.look = Look { depth: Depth::Few, ..FULL };
    let sent = Painter::default().paint(sitting.draw().frame.clone());
    assert!(sent.contains(";40m") && !sent.contains("38;5;") && !sent.contains("48;5;"));
}
