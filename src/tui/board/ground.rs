//! The hexes, their terrain and the section lines.

use ratatui::layout::Position;

use super::Picture;
use super::geometry::Spot;
use crate::hex::Hex;
use crate::tui::canvas::{Canvas, width};
use crate::tui::ink::{self, Colour, Ink};

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// The grid, where it is drawn on bare paper.
const PENCIL: Colour = Colour(96, 92, 86);

impl Picture<'_> {
    pub(super) fn draw_ground(self, canvas: &mut Canvas) {
        let lines = self.scenario.board.section_lines().map(|across| self.geometry.column(across));
        for at in self.geometry.area.positions() {
            let (glyph, ink) = self.ground_at(canvas, at);
            canvas.glyph(at.x, at.y, glyph, ink);
            if lines.contains(&at.x) && self.geometry.hex_at(at).is_some() {
                canvas.glyph(at.x, at.y, '┊', Ink::new(ink::WHITE, self.backdrop(canvas, at)).bold());
            }
        }
    }

    /// The one colour that best stands for a cell, for a glyph to be drawn over.
    pub(super) fn backdrop(self, canvas: &Canvas, at: Position) -> Colour {
        let (first, second) = match self.geometry.spot(at) {
            Spot::Inside(hex) => (hex, hex),
            Spot::Between { west, east } => (east, west),
            Spot::Slope { upper, lower, rise, .. } => {
                if rise < 0.5 {
                    (upper, upper)
                } else {
                    (lower, lower)
                }
            }
        };
        self.fill(canvas, if self.scenario.board.grid.contains(first) { first } else { second })
    }

    fn ground_at(self, canvas: &Canvas, at: Position) -> (char, Ink) {
        let grid = self.scenario.board.grid;
        let (hexes, block, line) = match self.geometry.spot(at) {
            Spot::Inside(hex) => return self.terrain_at(canvas, hex, at),
            Spot::Between { west, east } => ([west, east], '▌', '│'),
            Spot::Slope { upper, lower, rise, rising } => {
                let line = match (self.geometry.size.width, (rise * 8.0).round() as usize) {
                    (_, 0 | 8) => ' ',
                    (4, _) => {
                        if rising {
                            '╱'
                        } else {
                            '╲'
                        }
                    }
                    (_, ..4) => '.',
                    (_, 4) => '-',
                    _ => '\'',
                };
                // Some fonts leave a hairline under the finer blocks, which would show against the paper.
                let fineness = if grid.contains(lower) && grid.contains(upper) { 8 } else { 2 };
                let eighths = (rise * fineness as f32).round_ties_even() as usize * 8 / fineness;
                ([lower, upper], EIGHTHS[eighths], line)
            }
        };
        let [one, other] = hexes.map(|hex| self.fill(canvas, hex));
        if !hexes.iter().any(|&hex| grid.contains(hex)) {
            (' ', Ink::TEXT)
        } else if !canvas.look.fills() {
            (line, Ink::on_paper(PENCIL).soft())
        } else if one == other || line == ' ' {
            let ground = self.backdrop(canvas, at);
            (
                line,
                Ink::new(
                    if ground == ink::PAPER { PENCIL } else { ink::mix(ground, ink::BLACK, 0.3) },
                    ground,
                ),
            )
        } else if block == '█' {
            (' ', Ink::new(other, one))
        } else {
            (block, Ink::new(one, other))
        }
    }

    fn terrain_at(self, canvas: &Canvas, hex: Hex, at: Position) -> (char, Ink) {
        let ground = self.fill(canvas, hex);
        if !self.scenario.board.grid.contains(hex) {
            return (' ', Ink::TEXT);
        }
        let (terrain, body) = (self.scenario.terrain(hex), self.geometry.body(hex));
        let (x, y) = (at.x - body.x, at.y - body.y);
        let is_marked = if body.width == 3 {
            x != 1
        } else {
            (x + y) % 2 == 1 && (body.height == 1 || (1..body.width - 1).contains(&x))
        };
        let colour = match ink::lightness(terrain.colour) {
            _ if !canvas.look.fills() => terrain.colour,
            ..100 => ink::mix(ground, ink::WHITE, 0.45),
            _ => ink::mix(ground, ink::BLACK, 0.5),
        };
        (if is_marked { symbol(canvas, terrain) } else { ' ' }, Ink::new(colour, ground))
    }
}

/// A wide or invisible symbol would break the board, so it gives way to the plain one.
pub(super) fn symbol(canvas: &Canvas, terrain: &crate::engine::scenario::Terrain) -> char {
    let fancy = terrain
        .symbol
        .filter(|symbol| width(&symbol.to_string()) == 1 && (symbol.is_ascii() || !canvas.look.ascii));
    fancy.or(terrain.ascii.filter(char::is_ascii)).filter(|symbol| !symbol.is_control()).unwrap_or(' ')
}
