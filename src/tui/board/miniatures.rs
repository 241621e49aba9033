//! The pieces as figures: a rank that thins with its losses, and under it a label.

use super::Picture;
use super::counters::{Stack, lettering};
use super::marks::Stir;
use super::scene::Counter;
use crate::engine::{Badge, Scenario, Stance};
use crate::hex::Hex;
use crate::tui::art::{self, Paints, Scale};
use crate::tui::canvas::{Canvas, clipped, width};
use crate::tui::ink::{self, Colour};
use crate::tui::pixels::{self, Dot, Pixels};

const BLOOD: Colour = Colour(150, 20, 20);

/// Where the figures of a rank stand, from its left: each column, and whether it is a pace behind.
fn files(figure: i32, room: i32, scale: Scale, shown: u8, of: u8) -> Vec<(i32, bool)> {
    // A second rank can be told from the first only behind large figures that are very thin, or very wide.
    let closest = match (scale, figure) {
        (Scale::Large, 1) => 1,
        (Scale::Large, 5..) => 2,
        _ => figure + 1,
    };
    let slots = ((room - figure) / closest + 1).clamp(1, i32::from(of.max(1)));
    let step = if slots > 1 { ((room - figure) / (slots - 1)).min(figure + 1) } else { 0 };
    let first = (room - figure - step * (slots - 1)) / 2;
    let mut files: Vec<(i32, bool)> =
        (0..slots).map(|slot| (first + slot * step, step <= figure && slot % 2 == 1)).collect();
    // The rear rank is the first to go, and any loss at all shows.
    files.sort_by_key(|&(_, is_behind)| is_behind);
    files.truncate((i32::from(shown) * slots / i32::from(of.max(1))).max(1) as usize);
    files.reverse();
    files
}

/// "6 Inf★": the number first, so that it never reads as the name of a hex. A column is left clear, unless a sign needs it,
/// so that neighbours do not run together.
fn label(scenario: &Scenario, stack: &Stack, room: u16) -> String {
    let kind = &scenario.rules.units[stack.badge.kind];
    let number = if kind.proper && kind.strength == 1 { String::new() } else { stack.number() };
    let sign = stack.signs().next().map(String::from).unwrap_or_default();
    let spare = room.saturating_sub(width(&number) + width(&sign).max(1));
    match width(kind.short()) {
        length if length < spare && !number.is_empty() => format!("{number} {}{sign}", kind.short()),
        // Where men are counted, their figures say more than half a word would.
        length if length > spare && scenario.sort().counts_men() && !number.is_empty() => {
            format!(" {number}{sign:1}")
        }
        _ => format!("{number}{}{sign}", clipped(kind.short(), spare)),
    }
}

impl Picture<'_> {
    /// The first column of the room that a piece has, how wide that is, and the row of dots that its figures stand on.
    fn footing(self, (x, y): Dot) -> (i32, i32, i32) {
        let size = self.geometry.size;
        let room = (i32::from(size.width) - 1).min(7);
        (x - room / 2, room, y + 2 * i32::from(size.height) - 3)
    }

    /// Each lot of counters that is drawn as one, with the tip of the hex that it would stand in.
    fn stacks(self) -> Vec<(Dot, Stack)> {
        let mut counters: Vec<&Counter> = self.scene.counters.iter().collect();
        counters.sort_by_key(|counter| counter.hex);
        let standing = counters
            .chunk_by(|one, other| one.hex == other.hex)
            .filter_map(|there| Some((self.lunging(there[0].hex), Stack::of(self.scenario, there)?)));
        let sliding = match &self.marks.stir {
            Some(Stir::Slide { counters, from, to, share }) => {
                let tip = pixels::between(self.geometry.tip(*from), self.geometry.tip(*to), *share);
                Stack::of(self.scenario, &counters.iter().collect::<Vec<_>>())
                    .map(|stack| ((tip.0, tip.1 / 2 * 2), stack))
            }
            _ => None,
        };
        standing.chain(sliding).collect()
    }

    /// A hex's tip, or a little toward the enemy while its piece strikes hand to hand.
    fn lunging(self, hex: Hex) -> Dot {
        let tip = self.geometry.tip(hex);
        match self.marks.stir {
            Some(Stir::Blow { from, to, beat: 0 | 1 }) if from == hex && from.distance(to) == 1 => {
                let (x, y) = self.geometry.tip(to);
                (tip.0 + 2 * (x - tip.0).signum(), tip.1 + 2 * (y - tip.1).signum())
            }
            _ => tip,
        }
    }

    pub(super) fn paint_figures(self, canvas: &Canvas, pixels: &mut Pixels, scale: Scale) {
        for &(hex, badge) in &self.marks.fallen {
            if self.scene.counters.iter().all(|counter| counter.hex != hex) {
                self.paint_fallen(canvas, pixels, hex, badge, scale);
            }
        }
        for (tip, stack) in self.stacks() {
            for tip in std::iter::once(tip).chain(stack.flank.map(|flank| self.geometry.tip(flank))) {
                self.paint_rank(canvas, pixels, tip, &stack, scale);
            }
        }
        match self.marks.stir {
            Some(Stir::Blow { from, to, beat }) if from.distance(to) > 1 => {
                self.paint_smoke(pixels, from, to, beat)
            }
            Some(Stir::Fall { hex, badge }) => self.paint_fallen(canvas, pixels, hex, badge, scale),
            _ => {}
        }
    }

    fn paint_rank(self, canvas: &Canvas, pixels: &mut Pixels, tip: Dot, stack: &Stack, scale: Scale) {
        let Some(figure) = art::figure(self.scenario, &self.scenario.rules.units[stack.badge.kind], scale)
        else {
            return;
        };
        let (left, room, feet) = self.footing(tip);
        let figure = figure.within(room, if scale == Scale::Large { 5 } else { 3 });
        // Those who are lying down show only their heads and shoulders.
        let top = feet + 1
            - if stack.stance == Some(Stance::Lying) { figure.height().min(2) } else { figure.height() };
        let paints = Paints::of_wing(canvas, self.scenario, stack.badge.wing);
        for (file, is_behind) in files(figure.width(), room, scale, stack.figures, stack.full) {
            for ((x, y), colour) in paints.on(&figure).filter(|&((_, y), _)| top + y <= feet) {
                let colour = if is_behind { ink::mix(colour, ink::BLACK, 0.22) } else { colour };
                pixels.set((left + file + x, top + y - i32::from(is_behind)), colour);
            }
        }
    }

    /// One figure on its side.
    fn paint_fallen(self, canvas: &Canvas, pixels: &mut Pixels, hex: Hex, badge: Badge, scale: Scale) {
        let Some(figure) = art::figure(self.scenario, &self.scenario.rules.units[badge.kind], scale) else {
            return;
        };
        let ((x, _), figure) = (self.geometry.tip(hex), figure.within(2, 5));
        let (.., feet) = self.footing(self.geometry.tip(hex));
        (-2..3).for_each(|across| pixels.blend((x + across, feet), BLOOD, 0.8));
        for ((down, along), colour) in Paints::of_wing(canvas, self.scenario, badge.wing).on(&figure) {
            pixels.set((x - figure.height() / 2 + along, feet - figure.width() + down), colour);
        }
    }

    /// A flash, and then a cloud that drifts toward the target and thins.
    fn paint_smoke(self, pixels: &mut Pixels, from: Hex, to: Hex, beat: usize) {
        let (muzzle, mark) = (self.geometry.middle(from), self.geometry.middle(to));
        let drift = usize::from(self.geometry.size.width) / 2 + beat / 2;
        let Some((x, y)) = pixels::line(muzzle, mark).nth(drift).filter(|_| beat < 6) else { return };
        let (colour, radius, density) = if beat == 0 {
            (ink::GOLD, 1, 1.0)
        } else {
            (ink::WHITE, 2 + beat as i32 / 3, 1.05 - 0.15 * beat as f32)
        };
        for (right, down) in
            (-radius..=radius).flat_map(|right| (-radius..=radius).map(move |down| (right, down)))
        {
            if right * right + 2 * down * down <= radius * radius + 1 {
                pixels.blend((x + right, y + down), colour, density);
            }
        }
    }

    pub(super) fn draw_labels(self, canvas: &mut Canvas) {
        for (tip, stack) in self.stacks() {
            let (left, room, feet) = self.footing(tip);
            let text = label(self.scenario, &stack, room as u16);
            let x = left + (room - i32::from(width(&text))).max(0) / 2;
            if let (Ok(x), Ok(y)) = (u16::try_from(x), u16::try_from((feet + 1) / 2)) {
                lettering(self.scenario, &stack, &text)
                    .iter()
                    .fold(x, |x, (text, ink)| canvas.text(x, y, text, *ink));
            }
        }
    }
}
