//! The country of a campaign, with its battles marked.

use ratatui_core::layout::Rect;

use crate::content::campaign::{Plan, Point};
use crate::tui::canvas::{Canvas, width};
use crate::tui::ink::{self, Colour, Ink};
use crate::tui::pixels::Pixels;

const LAND: Colour = Colour(112, 112, 58);
const ABROAD: Colour = Colour(66, 62, 50);
const HEIGHTS: Colour = Colour(146, 124, 76);
const WATER: Colour = Colour(52, 92, 130);

/// One battle.
pub struct Pin {
    pub at: Point,
    pub number: usize,
    pub ink: Ink,
    /// The next battle is named.
    pub name: Option<String>,
}

pub struct Map {
    rows: Vec<Vec<char>>,
    columns: usize,
}

impl Map {
    pub fn of(plan: &Plan) -> Self {
        let rows: Vec<Vec<char>> = plan.rows().map(|row| row.chars().collect()).collect();
        Self { columns: rows.iter().map(Vec::len).max().unwrap_or(0), rows }
    }

    /// The most of an area that keeps its shape, from the left. It is empty if there is no map.
    pub fn fit(&self, room: Rect) -> Rect {
        let (columns, rows) = (self.columns as f32, self.rows.len() as f32);
        let scale =
            (f32::from(room.width) / columns.max(1.0)).min(2.0 * f32::from(room.height) / rows.max(1.0));
        Rect { width: (columns * scale) as u16, height: (rows * scale / 2.0) as u16, ..room }
    }

    fn symbol(&self, x: f32, y: f32) -> char {
        let row = self.rows.get((y as usize).min(self.rows.len().saturating_sub(1)));
        row.and_then(|row| row.get((x as usize).min(self.columns.saturating_sub(1)))).copied().unwrap_or('.')
    }

    /// Blended between the four nearest symbols, so that a map of any size has no steps in it.
    fn colour(&self, x: f32, y: f32) -> Colour {
        let (x, y) = ((x - 0.5).max(0.0), (y - 0.5).max(0.0));
        let edge = |place: f32| (2.5 * place.fract() - 0.75).clamp(0.0, 1.0);
        let along = |y| ink::mix(colour_of(self.symbol(x, y)), colour_of(self.symbol(x + 1.0, y)), edge(x));
        ink::mix(along(y), along(y + 1.0), edge(y))
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, plan: &Plan, pins: &[Pin]) {
        if area.is_empty() {
            return;
        }
        let scale = f32::from(area.width) / self.columns as f32;
        let source = |x: u16, dot: u16| {
            ((f32::from(x - area.x) + 0.5) / scale, (f32::from(dot - 2 * area.y) + 0.5) / scale)
        };
        let colour = |x, dot| {
            let (x, y) = source(x, dot);
            self.colour(x, y)
        };
        let is_painted = canvas.look.fills();
        let mut pixels = Pixels::new(area, ABROAD);
        for at in area.positions() {
            let dots = [2 * at.y, 2 * at.y + 1];
            for dot in dots {
                pixels.set((at.x.into(), dot.into()), colour(at.x, dot));
            }
            // In letters, water comes first, or half of each river would be lost.
            let symbols = dots.map(|dot| source(at.x, dot)).map(|(x, y)| self.symbol(x, y));
            match if symbols[1] == '~' { '~' } else { symbols[0] } {
                '.' => {}
                '~' => canvas.glyph(at.x, at.y, '~', Ink::on_paper(ink::SKY)),
                ':' => canvas.glyph(at.x, at.y, '.', Ink::FAINT),
                other => canvas.glyph(at.x, at.y, other, Ink::FAINT),
            }
        }
        if is_painted {
            pixels.show(canvas);
        }
        let cell = |Point { x, y }: Point| {
            let (x, y) = ((f32::from(x) + 0.5) * scale, (f32::from(y) + 0.5) * scale / 2.0);
            (area.x + (x as u16).min(area.width - 1), area.y + (y as u16).min(area.height - 1))
        };
        let within = |x: u16, text: &str| x.min(area.right().saturating_sub(width(text))).max(area.x);
        for landmark in plan.landmarks.iter().filter(|landmark| width(&landmark.name) <= area.width) {
            let (x, y) = cell(landmark.at);
            let paper = if is_painted { colour(x, 2 * y) } else { ink::PAPER };
            let x = within(x.saturating_sub(width(&landmark.name) / 2), &landmark.name);
            canvas.text(x, y, &landmark.name, Ink::new(ink::TEXT, paper));
        }
        for (pin, name) in pins.iter().filter_map(|pin| Some((pin, pin.name.as_ref()?))) {
            let ((x, y), name) = (cell(pin.at), format!(" {name} "));
            let start = within(x.saturating_sub(width(&name) / 2), &name);
            let is_clear = |&row: &u16| {
                (area.y..area.bottom()).contains(&row)
                    && pins
                        .iter()
                        .map(|pin| cell(pin.at))
                        .all(|(x, y)| y != row || !(start..start + width(&name)).contains(&x))
            };
            if let Some(row) =
                [y - 1, y + 1].into_iter().find(is_clear).filter(|_| width(&name) <= area.width)
            {
                canvas.text(start, row, &name, pin.ink);
            }
        }
        for pin in pins {
            let ((x, y), number) = (cell(pin.at), pin.number.to_string());
            canvas.text(within(x, &number), y, &number, pin.ink);
        }
    }
}

const fn colour_of(symbol: char) -> Colour {
    match symbol {
        ':' => LAND,
        '^' => HEIGHTS,
        '~' => WATER,
        _ => ABROAD,
    }
}
