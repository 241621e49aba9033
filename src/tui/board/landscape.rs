//! The ground in dots: hexes, scenery, section lines, walls, and the lights and lines that are laid on it.

use super::marks::{Light, Stroke, StrokeKind};
use super::outline::Outline;
use super::{Fire, Picture, is_shaded};
use crate::engine::Work;
use crate::engine::scenario::{Look, Ruler};
use crate::hex::{Direction, Hex};
use crate::tui::art::{self, Paints, Scale};
use crate::tui::canvas::Canvas;
use crate::tui::ink::{self, Colour};
use crate::tui::pixels::{self, Dot, Pixels};

/// How much of the scenery shows behind a piece.
const BEHIND: f32 = 0.55;

impl Picture<'_> {
    fn outline(self) -> Outline {
        Outline::of(self.geometry.size)
    }

    /// Dots of a hex's outline, as they fall on the picture.
    fn placed(self, hex: Hex, dots: impl IntoIterator<Item = Dot>) -> impl Iterator<Item = Dot> {
        let tip = self.geometry.tip(hex);
        dots.into_iter().map(move |(x, y)| (tip.0 + x, tip.1 + y))
    }

    pub(super) fn paint_ground(self, canvas: &Canvas, pixels: &mut Pixels) {
        let (outline, area) = (self.outline(), canvas.area());
        for hex in self.scenario.board.grid.hexes().filter(|&hex| area.intersects(self.geometry.body(hex))) {
            let ground = self.fill(canvas, hex);
            self.placed(hex, outline.inside()).for_each(|dot| pixels.set(dot, ground));
            let (sides, darkness): (&[Direction], _) = match (is_shaded(canvas), self.geometry.size.scale()) {
                (true, _) if self.has_rims() => (&[Direction::W, Direction::E], 0.06),
                (false, Some(_)) => (&[Direction::W, Direction::E, Direction::Sw, Direction::Se], 0.25),
                _ => (&[Direction::W, Direction::E], 0.0),
            };
            let seam = ink::mix(ground, ink::BLACK, darkness);
            self.placed(hex, sides.iter().flat_map(|&side| outline.side(side)))
                .for_each(|dot| pixels.set(dot, seam));
            if let Some(scale) = self.geometry.size.scale() {
                self.paint_scenery(pixels, hex, ground, scale);
            }
        }
        if self.scale(canvas).is_some() {
            self.paint_section_lines(pixels);
        }
    }

    fn paint_scenery(self, pixels: &mut Pixels, hex: Hex, ground: Colour, scale: Scale) {
        let outline = self.outline();
        if self.fire_at(hex) == Some(Fire::Burning) {
            let flames =
                outline.inside().filter(|&(x, y)| y > 1 + x.rem_euclid(2) * 2 && y < outline.height() - 2);
            let heat = |(x, y): Dot| if (x + y).rem_euclid(3) == 0 { ink::GOLD } else { ink::FLAME };
            return self.placed(hex, flames).for_each(|dot| pixels.set(dot, heat(dot)));
        }
        let Some(scenery) =
            art::scenery(self.scenario.terrain(hex), scale).filter(|_| self.fire_at(hex).is_none())
        else {
            return;
        };
        let scenery = scenery.within(i32::from(self.geometry.size.width) - 1, outline.height() - 2);
        let is_covered = self.scene.counters.iter().any(|counter| counter.hex == hex)
            || self.marks.labels.iter().any(|label| label.hex == hex);
        // Some are mirrored, so that a wood of several hexes is not wallpaper.
        let hand = if (hex.across() / 2 + hex.row() / 2) % 2 == 0 { 1 } else { -1 };
        for ((x, y), colour) in Paints::of_ground(ground).on(&scenery) {
            let dot = (hand * (x - scenery.width() / 2), y + (outline.height() - scenery.height()) / 2);
            for dot in self.placed(hex, Some(dot).filter(|&dot| outline.contains(dot))) {
                pixels.blend(dot, colour, if is_covered { BEHIND } else { 1.0 });
            }
        }
    }

    fn paint_section_lines(self, pixels: &mut Pixels) {
        let (geometry, area) = (self.geometry, self.geometry.area);
        let (columns, rows) = (
            i32::from(area.left()) + 2..i32::from(area.right()) - 2,
            2 * i32::from(area.top()) + 2..2 * i32::from(area.bottom()) - 2,
        );
        let dashes: Vec<Dot> = match self.scenario.board.ruler() {
            _ if !self.scenario.has_sections() => return,
            Ruler::Columns(lines) => lines
                .into_iter()
                .flat_map(|across| rows.clone().step_by(2).map(move |y| (geometry.column(across).into(), y)))
                .collect(),
            Ruler::Rows(lines) => lines
                .into_iter()
                .flat_map(|row| columns.clone().step_by(2).map(move |x| (x, geometry.tip(Hex::at(0, row)).1)))
                .collect(),
        };
        for dot in dashes {
            pixels.blend(dot, ink::WHITE, 0.45);
        }
    }

    /// A large hex that is lit has a rim, so that it need not be flooded.
    pub(super) fn paint_rims(self, pixels: &mut Pixels) {
        let lit = self.marks.lights.iter().map(|(&hex, &light)| (hex, light));
        let mut rims: Vec<(Hex, Light)> = lit
            .filter(|(_, light)| matches!(light, Light::Target | Light::Subject | Light::Culprit))
            .collect();
        rims.sort_by_key(|&(hex, light)| (light == Light::Subject, hex));
        let rims = rims.into_iter().map(|(hex, light)| (hex, light.colour()));
        for (hex, colour) in rims.filter(|_| self.has_rims()) {
            self.placed(hex, self.outline().rim()).for_each(|dot| pixels.set(dot, colour));
        }
    }

    pub(super) fn paint_works(self, pixels: &mut Pixels) {
        let courses = |work: Work| match self.scenario.rules.features[work.kind].look {
            Look::Wall => [Some(Colour(112, 72, 34)), Some(ink::TIMBER)],
            Look::Rails => [Some(ink::TIMBER), None],
            Look::Boxes => [Some(Colour(204, 128, 44)), Some(Colour(150, 86, 28))],
            Look::Masonry | Look::Door => [Some(Colour(44, 48, 60)); 2],
            Look::Gap => [None, Some(Colour(44, 48, 60))],
        };
        let planned = self.marks.planned.iter().map(|&work| (work, [Some(ink::VIOLET); 2]));
        for (work, courses) in self.scene.works.iter().map(|work| (work, courses(work))).chain(planned) {
            for dot in self.placed(work.hex, self.outline().side(self.geometry.facing(work.side))) {
                courses[(dot.0 + dot.1).rem_euclid(2) as usize]
                    .into_iter()
                    .for_each(|colour| pixels.set(dot, colour));
            }
        }
    }

    pub(super) fn paint_strokes(self, pixels: &mut Pixels) {
        for Stroke { from, to, kind } in &self.marks.strokes {
            let dots = pixels::line(self.geometry.middle(*from), self.geometry.middle(*to));
            let (colour, spacing, strength) = match kind {
                StrokeKind::Trail => (Colour(84, 60, 32), 2, 0.55),
                StrokeKind::Attack => (Colour(226, 44, 24), 1, 0.7),
                StrokeKind::Blocked => (Colour(130, 30, 170), 1, 1.0),
            };
            dots.step_by(spacing).for_each(|dot| pixels.blend(dot, colour, strength));
        }
    }
}
