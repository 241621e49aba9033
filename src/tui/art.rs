//! Which picture a piece, a terrain or a face of the die has, and the colours that it is painted in.

use std::borrow::Cow;

use super::canvas::Canvas;
use super::ink::{self, Colour};
use super::pixels::{Dot, Pixels};
use crate::engine::scenario::{Entering, Kind, Meaning, Paint, Sprite, Terrain};
use crate::engine::{FaceId, Scenario, WingId};

/// How large a picture there is room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Small,
    Large,
}

/// The hide and the patches of each wing's shields, as each regiment had its own.
const SHIELDS: [[Colour; 2]; 4] =
    [[EBONY, IVORY], [IVORY, EBONY], [Colour(156, 58, 30), IVORY], [Colour(120, 124, 132), EBONY]];
const EBONY: Colour = Colour(20, 18, 20);
const IVORY: Colour = Colour(252, 248, 236);

/// The colours that a picture leaves to whoever draws it.
#[derive(Clone, Copy)]
pub struct Paints {
    coat: Colour,
    facing: Colour,
    shield: [Colour; 2],
    ground: Colour,
}

impl Paints {
    pub const fn of_ground(ground: Colour) -> Self {
        Self { coat: ground, facing: ink::WHITE, shield: SHIELDS[0], ground }
    }

    pub fn of_wing(canvas: &Canvas, scenario: &Scenario, wing: WingId) -> Self {
        let coat = canvas.dyed(scenario.rules.sides[scenario.side_of(wing)].colour);
        Self {
            facing: ink::facing(scenario, wing),
            shield: SHIELDS[ink::rank_of(scenario, wing) % SHIELDS.len()],
            ..Self::of_ground(coat)
        }
    }

    /// Each dot that is not clear, with its colour.
    pub fn on(self, sprite: &Sprite) -> impl Iterator<Item = (Dot, Colour)> {
        // Water shines white, and earth gold.
        let sunlight =
            if self.ground.0 > self.ground.2.saturating_add(30) { Colour(255, 226, 150) } else { ink::WHITE };
        sprite.dots().filter_map(move |(x, y, paint)| {
            let colour = match paint {
                Paint::Clear => return None,
                Paint::Coat => self.coat,
                Paint::Facing => self.facing,
                Paint::Shield => self.shield[0],
                Paint::Patch => self.shield[1],
                Paint::LightGround => ink::mix(self.ground, sunlight, 0.42),
                Paint::DarkGround => ink::mix(self.ground, ink::BLACK, 0.3),
                Paint::Fixed(colour) => colour,
            };
            Some(((x, y), colour))
        })
    }

    /// `corner` is its top left.
    pub fn stamp(self, pixels: &mut Pixels, sprite: &Sprite, corner: Dot) {
        self.on(sprite).for_each(|((x, y), colour)| pixels.set((corner.0 + x, corner.1 + y), colour));
    }
}

fn stock(rows: &str) -> Option<Cow<'static, Sprite>> {
    Sprite::try_from(rows.to_owned()).ok().map(Cow::Owned)
}

/// A file's own, or else one from stock: each of those is a large and a small.
fn pick(
    own: [&Option<Sprite>; 2],
    from_stock: impl FnOnce() -> [&'static str; 2],
    scale: Scale,
) -> Option<Cow<'_, Sprite>> {
    let [large, small] = own.map(Option::as_ref);
    match scale {
        Scale::Large => large.or(small).map(Cow::Borrowed).or_else(|| stock(from_stock()[0])),
        Scale::Small => small.or(large).map(Cow::Borrowed).or_else(|| stock(from_stock()[1])),
    }
}

/// One figure of a kind.
pub fn figure<'a>(scenario: &Scenario, kind: &'a Kind, scale: Scale) -> Option<Cow<'a, Sprite>> {
    pick([&kind.picture, &kind.small_picture], || stock_figure(scenario, kind), scale)
}

fn stock_figure(scenario: &Scenario, kind: &Kind) -> [&'static str; 2] {
    let (range, is_single) = (scenario.sort().range(scenario, kind), scenario.sort().counts_men());
    // A coat of that colour would be only a shadow.
    let has_coat = ink::lightness(scenario.rules.sides[kind.side].colour) >= 45;
    match (kind.moves.max(kind.pace), range) {
        _ if kind.figure().helpless => ["o w w w", "o w w"],
        (3.., _) => [".f... .c.nn ncnn. nnnn. n..n.", ".c.nn nnnn. n..n."],
        _ if kind.is_leader() => [".fe .oe ccy cc. bb.", "fe cc bb"],
        (0, 4..) if !is_single => ["f...... c..EEEE cEEE... bN.N... nnNN...", ".EEE cN.. NNn."],
        _ if has_coat => ["f c c b", "f c b"],
        _ if is_single => ["Ne ss sp ss NN", "N s p"],
        (_, ..=1) => ["en. ssn psn ss. n.n", "n. ss sp"],
        _ => [".f. nEE nn. .n. n.n", "nE n. sn"],
    }
}

/// `None` for bare ground.
pub fn scenery(terrain: &Terrain, scale: Scale) -> Option<Cow<'_, Sprite>> {
    pick([&terrain.picture, &terrain.small_picture], || [stock_scenery(terrain); 2], scale)
}

fn stock_scenery(terrain: &Terrain) -> &'static str {
    let is_blue = terrain.colour.2 > terrain.colour.0.saturating_add(30);
    match terrain.symbol {
        Some('═') => "NNNNNNNNN nynynynyn nynynynyn NNNNNNNNN",
        Some('ψ') => "y.y.y.y.y g.g.g.g.g .y.y.y.y. .g.g.g.g.",
        Some('▲' | '∆') => "..T....T. .TTt..TTt TTtttTTtt",
        _ if is_blue => "TT...TT.. ......... ..TT...TT ......... TT..TT...",
        _ if terrain.symbol == Some('⌂') || terrain.fortified || terrain.cover > 1 => {
            "..nnnnn.. .nnnnnnn. .wwwwwww. .wkwwNww. .wwwwNww."
        }
        _ if terrain.high || terrain.symbol == Some('∩') => "...TTt... ..TTTtt.. .TTTTttt. TTTtttttt",
        _ if terrain.entering == Entering::Impassable => "..T....T. .TTt..TTt TTtttTTtt",
        _ if terrain.colour.1 > terrain.colour.0 && (terrain.cover > 0 || terrain.symbol.is_some()) => {
            ".lg...... lggG.lg.. gGGGlggG. .N..gGGG. ......N.."
        }
        _ if terrain.cover > 0 => "TTT...... tttTTT... ...tttTTT ......ttt",
        _ => "",
    }
}

pub fn face(scenario: &Scenario, face: FaceId) -> Option<Cow<'_, Sprite>> {
    let rules = &scenario.rules;
    rules.faces[face].picture.as_ref().map(Cow::Borrowed).or_else(|| match rules.faces[face].means {
        Meaning::Any => stock("E...E .E.E. ..E.. .E.E. y...y"),
        Meaning::Retreat => stock("Nrrr. Nrrrr Nrrr. N.... N...."),
        Meaning::Class => {
            figure(scenario, rules.units.entries().find(|kind| kind.class == Some(face))?, Scale::Large)
        }
    })
}
