//! The small pictures that a rule set gives its pieces, ground and dice.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::core::Colour;

/// A picture of up to 9 dots by 8: rows of letters, with spaces or line ends between the rows. Letter case matters.
/// `.` is clear. `c` is the side's colour, `f` the wing's, and `s` and `p` the hide and patches of the wing's shields.
/// `T` is a lighter shade of the ground, and `t` a darker. The rest are fixed: `k` black, `w` white, `e` steel, `E` slate,
/// `r` red, `b` navy, `y` straw, `o` pink, `n` brown, `N` dark brown, `l` lime, `g` green and `G` dark green.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(rename = "Picture")]
pub struct Sprite(#[schemars(with = "String")] Vec<Vec<Paint>>);

/// What one dot is painted with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Clear,
    Coat,
    Facing,
    Shield,
    Patch,
    LightGround,
    DarkGround,
    Fixed(Colour),
}

const WIDEST: usize = 9;
const TALLEST: usize = 8;

const PAINTS: [(char, Paint); 20] = [
    ('.', Paint::Clear),
    ('c', Paint::Coat),
    ('f', Paint::Facing),
    ('s', Paint::Shield),
    ('p', Paint::Patch),
    ('T', Paint::LightGround),
    ('t', Paint::DarkGround),
    ('k', Paint::Fixed(Colour(22, 20, 22))),
    ('w', Paint::Fixed(Colour(250, 247, 236))),
    ('e', Paint::Fixed(Colour(196, 204, 214))),
    ('E', Paint::Fixed(Colour(74, 78, 90))),
    ('r', Paint::Fixed(Colour(200, 36, 40))),
    ('b', Paint::Fixed(Colour(32, 44, 96))),
    ('y', Paint::Fixed(Colour(226, 184, 72))),
    ('o', Paint::Fixed(Colour(236, 178, 146))),
    ('n', Paint::Fixed(Colour(126, 76, 38))),
    ('N', Paint::Fixed(Colour(76, 44, 26))),
    ('l', Paint::Fixed(Colour(132, 184, 84))),
    ('g', Paint::Fixed(Colour(70, 138, 58))),
    ('G', Paint::Fixed(Colour(34, 82, 42))),
];

impl TryFrom<String> for Sprite {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let paint = |letter: char| {
            let known = PAINTS.iter().find(|(known, _)| *known == letter).map(|&(_, paint)| paint);
            known.ok_or_else(|| {
                format!(
                    "`{letter}` is not a paint: a picture is drawn with {}",
                    PAINTS.map(|(letter, _)| letter.to_string()).join(" ")
                )
            })
        };
        let rows: Vec<Vec<Paint>> =
            text.split_whitespace().map(|row| row.chars().map(paint).collect()).collect::<Result<_, _>>()?;
        match rows.first().map(Vec::len) {
            Some(width) if rows.iter().any(|row| row.len() != width) => {
                Err("the rows of a picture must be of one length: fill them out with `.`".into())
            }
            Some(..=WIDEST) if rows.len() <= TALLEST => Ok(Self(rows)),
            _ => Err(format!("a picture is from 1 to {WIDEST} dots wide, and from 1 to {TALLEST} tall")),
        }
    }
}

impl Sprite {
    pub fn width(&self) -> i32 {
        self.0[0].len() as i32
    }

    pub fn height(&self) -> i32 {
        self.0.len() as i32
    }

    /// Each dot, with its column and its row.
    pub fn dots(&self) -> impl Iterator<Item = (i32, i32, Paint)> {
        (0..).zip(&self.0).flat_map(|(y, row)| (0..).zip(row).map(move |(x, &paint)| (x, y, paint)))
    }

    /// With rows and columns passed over evenly, where it is larger than this.
    pub fn within(&self, width: i32, height: i32) -> Self {
        fn thinned<T>(all: &[T], most: i32) -> impl Iterator<Item = &T> {
            let kept = all.len().min(most.max(1) as usize);
            (0..kept).map(move |place| &all[(2 * place + 1) * all.len() / (2 * kept)])
        }
        Self(thinned(&self.0, height).map(|row| thinned(row, width).copied().collect()).collect())
    }
}
