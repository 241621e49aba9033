//! A board at a glance: ground and forces, with no margins or lettering.

use ratatui_core::layout::Rect;

use super::Scene;
use super::counters::cased;
use crate::engine::{Scenario, WingId};
use crate::hex::Hex;
use crate::tui::canvas::{Canvas, clipped};
use crate::tui::ink::{self, Colour, Ink};

pub struct Sketch<'a> {
    pub scenario: &'a Scenario,
    pub scene: &'a Scene,
}

impl Sketch<'_> {
    /// As large as fits, at the top of an area. Returns what it took.
    pub fn draw(&self, canvas: &mut Canvas, room: Rect) -> Rect {
        let grid = self.scenario.board.grid;
        let (span, rows) = (i32::from(grid.span()), i32::from(grid.rows()));
        // A dot is half a cell, and a hex is so many dots each way.
        let fits =
            |dots: &i32| span * dots / 2 <= room.width.into() && rows * dots <= 2 * i32::from(room.height);
        let dots = [4, 2].into_iter().find(fits).unwrap_or(1);
        let (width, height) = (((span * dots + 1) / 2) as u16, ((rows * dots + 1) / 2) as u16);
        let area = Rect::new(room.x, room.y, width, height).intersection(room);
        for at in area.positions() {
            // If even the smallest does not fit, some rows and columns are passed over.
            let squeezed =
                |offset: u16, whole: u16, shown: u16| i32::from(offset) * i32::from(whole) / i32::from(shown);
            let (x, y) = (
                squeezed(at.x - area.x, width, area.width),
                2 * squeezed(at.y - area.y, height, area.height),
            );
            let [upper, lower] = [y, y + 1].map(|y| {
                let row = y / dots;
                let hex = Hex::at((x - row % 2 * dots / 2).div_euclid(dots) as i16, row as i16);
                Some(hex).filter(|&hex| grid.contains(hex))
            });
            let side = upper.and_then(|hex| self.wing_at(hex)).map(|wing| self.scenario.side_of(wing));
            if let (Some(hex), Some(side), 2, true) = (upper, side, dots, canvas.look.fills()) {
                // Ground shows on either hand, so that neighbours do not run together.
                let half = if (x - y / 2) % 2 == 0 { '▐' } else { '▌' };
                canvas.glyph(
                    at.x,
                    at.y,
                    half,
                    Ink::new(self.scenario.rules.sides[side].colour, self.ground(hex)),
                );
            } else if canvas.look.fills() {
                let [upper, lower] = [upper, lower].map(|hex| hex.map_or(ink::PAPER, |hex| self.colour(hex)));
                canvas.glyph(at.x, at.y, '▄', Ink::new(lower, upper));
            } else if let Some(hex) =
                upper.filter(|_| y % dots.max(2) == 0 && (x + y / dots * dots / 2) % dots == 0)
            {
                self.letter(canvas, at.x, at.y, hex);
            }
        }
        area
    }

    fn wing_at(&self, hex: Hex) -> Option<WingId> {
        self.scene.counters.iter().find(|counter| counter.hex == hex).map(|counter| counter.badge.wing)
    }

    fn ground(&self, hex: Hex) -> Colour {
        ink::mix(self.scenario.terrain(hex).colour, ink::BLACK, 0.05 * f32::from(hex.across().rem_euclid(3)))
    }

    fn colour(&self, hex: Hex) -> Colour {
        self.wing_at(hex).map_or_else(|| self.ground(hex), |wing| Ink::of_side(self.scenario, wing).bg)
    }

    fn letter(&self, canvas: &mut Canvas, x: u16, y: u16, hex: Hex) {
        let scenario = self.scenario;
        if let Some(wing) = self.wing_at(hex) {
            let side = cased(scenario, wing, &scenario.rules.sides[scenario.side_of(wing)].name);
            canvas.text(x, y, clipped(&side, 1), Ink::of_side(scenario, wing));
        } else {
            let terrain = scenario.terrain(hex);
            let symbol = Some(super::ground::symbol(canvas, terrain)).filter(|symbol| *symbol != ' ');
            canvas.glyph(x, y, symbol.unwrap_or('.'), Ink::on_paper(terrain.colour));
        }
    }
}
