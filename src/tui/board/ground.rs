//! The ground in letters: each terrain's symbol, and where nothing is filled, the hexes and section lines.

use ratatui_core::layout::Position;

use super::geometry::Part;
use super::{Fire, Picture, is_shaded};
use crate::engine::scenario::{Ruler, Terrain};
use crate::hex::Hex;
use crate::tui::canvas::{Canvas, width};
use crate::tui::ink::{self, Colour, Ink};

pub const RING: char = '◦';
pub const FLAMES: char = '^';
/// The grid, where it is drawn on bare paper.
const PENCIL: Colour = Colour(126, 121, 112);

impl Picture<'_> {
    pub(super) fn draw_ground(self, canvas: &mut Canvas) {
        let geometry = self.geometry;
        if self.scale(canvas).is_some() {
            return;
        }
        let is_painted = canvas.look.fills() && !geometry.is_tiny();
        let ruler =
            (self.scenario.has_sections() && !geometry.is_tiny()).then(|| self.scenario.board.ruler());
        for at in canvas.area().positions() {
            let line = match ruler {
                Some(Ruler::Columns(lines)) => {
                    lines.iter().any(|&across| geometry.column(across) == at.x).then_some('┊')
                }
                Some(Ruler::Rows(lines)) => {
                    lines.iter().any(|&row| geometry.top(Hex::at(0, row)).y == at.y).then_some('╌')
                }
                None => None,
            };
            let (glyph, ink) = match line
                .filter(|_| geometry.hex_of(at).is_some() && (!is_painted || !self.is_walled(at)))
            {
                Some(line) => (line, Ink::new(ink::WHITE, self.backdrop(canvas, at)).bold()),
                None if is_painted && !self.needs_lettering(canvas, at) => continue,
                None => self.ground_at(canvas, at),
            };
            canvas.glyph(at.x, at.y, glyph, ink);
        }
    }

    /// Whether a cell that has been painted needs a symbol, or a line between two hexes that nothing else tells apart.
    fn needs_lettering(self, canvas: &Canvas, at: Position) -> bool {
        let Some([one, other]) = self.geometry.part(at).sharers() else { return true };
        !is_shaded(canvas) && self.fill(canvas, one) == self.fill(canvas, other) && !self.is_walled(at)
    }

    /// Whether a wall may run through a cell.
    fn is_walled(self, at: Position) -> bool {
        let Some(hexes) = self.geometry.part(at).sharers() else { return false };
        self.scene.works.iter().any(|work| hexes.contains(&work.hex))
    }

    /// The one colour that best stands for a cell, for a glyph to be drawn over.
    pub(super) fn backdrop(self, canvas: &Canvas, at: Position) -> Colour {
        let (first, second) = match self.geometry.part(at) {
            Part::Inside(hex) => (hex, hex),
            Part::Between { left, right } => (right, left),
            Part::Slope { upper, lower, rise, .. } => {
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
        let (hexes, line) = match self.geometry.part(at) {
            Part::Inside(hex) => return self.terrain_at(canvas, hex, at),
            Part::Between { left, right } => ([left, right], '│'),
            Part::Slope { upper, lower, rise, rising } => {
                let line = match (self.geometry.size.width, (rise * 8.0).round() as usize) {
                    (_, 0 | 8) => ' ',
                    (4, _) if rising => '╱',
                    (4, _) => '╲',
                    (_, ..4) => '.',
                    (_, 4) => '-',
                    _ => '\'',
                };
                ([lower, upper], line)
            }
        };
        let ground = self.backdrop(canvas, at);
        if !hexes.iter().any(|&hex| grid.contains(hex)) {
            (' ', Ink::TEXT)
        } else if canvas.look.fills() {
            (line, Ink::new(ink::mix(ground, ink::BLACK, 0.25), ground))
        } else {
            (line, Ink::on_paper(PENCIL).soft())
        }
    }

    fn terrain_at(self, canvas: &Canvas, hex: Hex, at: Position) -> (char, Ink) {
        let ground = self.fill(canvas, hex);
        if !self.scenario.board.grid.contains(hex) {
            return (' ', Ink::TEXT);
        }
        let (terrain, body) = (self.scenario.terrain(hex), self.geometry.body(hex));
        let (x, y) = (at.x - body.x, at.y - body.y);
        let is_middle = x == body.width / 2 && y == (body.height - 1) / 2;
        let is_marked = if body.width <= 3 {
            // One is enough where the hex has a colour too.
            (x == 1) == (canvas.look.fills() && body.width == 3)
        } else {
            (x + y) % 2 == 1 && (body.height == 1 || (1..body.width - 1).contains(&x))
        };
        let colour = match ink::lightness(terrain.colour) {
            _ if !canvas.look.fills() => terrain.colour,
            ..100 => ink::mix(ground, ink::WHITE, 0.45),
            _ => ink::mix(ground, ink::BLACK, 0.5),
        };
        match self.fire_at(hex) {
            Some(Fire::Burning) => return (FLAMES, Ink::new(ink::GOLD, ground).bold()),
            Some(Fire::Burnt) => return (if is_marked { ',' } else { ' ' }, Ink::new(ink::FAINT, ground)),
            None => {}
        }
        // With no shades to tell the bands apart, each has its initial.
        if let Some(band) =
            self.band_at(hex).filter(|band| !canvas.look.fills() && band.colour.is_some() && x == 0)
        {
            return (
                band.name
                    .chars()
                    .next()
                    .filter(char::is_ascii_alphabetic)
                    .unwrap_or('?')
                    .to_ascii_lowercase(),
                Ink::FAINT.soft(),
            );
        }
        let glyph = match (is_middle && self.is_ringed(hex), is_marked.then(|| symbol(canvas, terrain))) {
            (true, _) => RING,
            // With no outline and no colour, a hex would otherwise not show at all.
            (_, Some(' ')) if self.geometry.is_tiny() && !canvas.look.fills() => '.',
            (_, symbol) => symbol.unwrap_or(' '),
        };
        (glyph, Ink::new(colour, ground))
    }
}

/// A wide or invisible symbol would break the board, so it gives way to the plain one.
pub(super) fn symbol(canvas: &Canvas, terrain: &Terrain) -> char {
    let fancy = terrain
        .symbol
        .filter(|symbol| width(&symbol.to_string()) == 1 && (symbol.is_ascii() || !canvas.look.ascii));
    fancy.or(terrain.ascii.filter(char::is_ascii)).filter(|symbol| !symbol.is_control()).unwrap_or(' ')
}
