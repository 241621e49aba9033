//! Numbered dice as a file asks for them: what to roll, what is needed, and what modifies it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::core::{MOST_DICE, SideId};

/// Dice to be added up. In a file it is `"2d6"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Roll {
    pub count: u8,
    pub sides: u8,
}

impl Roll {
    pub const MOST_SIDES: u8 = 100;

    pub fn mean(self) -> f64 {
        f64::from(self.count) * f64::from(self.sides + 1) / 2.0
    }

    /// The chance of each total from 0 up.
    fn totals(self) -> Vec<f64> {
        let sides = usize::from(self.sides);
        (0..self.count).fold(vec![1.0], |before, _| {
            // Each total is reached from a window of the last ones, which slides along.
            let (mut window, at) = (0.0_f64, |total: Option<usize>| {
                total.and_then(|total| before.get(total)).copied().unwrap_or(0.0)
            });
            let slide = |total: usize| {
                window += at(total.checked_sub(1)) - at(total.checked_sub(sides + 1));
                window.max(0.0) / sides as f64
            };
            (0..before.len() + sides).map(slide).collect()
        })
    }

    /// The chance of each total from 0 up, with so many of the highest dice left out.
    pub fn totals_dropping(self, dropped: u8) -> Vec<f64> {
        if dropped == 0 {
            return self.totals();
        }
        let (count, sides) = (usize::from(self.count), usize::from(self.sides));
        let kept = count.saturating_sub(dropped.into());
        // The dice are settled from the lowest face up: `chances[n][total]` has n of them settled.
        let mut chances = vec![vec![0.0; kept * sides + 1]; count + 1];
        chances[0][0] = 1.0;
        for face in 1..=sides {
            for settled in (0..count).rev() {
                let (before, mut share) = (chances[settled][..=settled.min(kept) * (face - 1)].to_vec(), 1.0);
                for more in 1..=count - settled {
                    share *= (count - settled - more + 1) as f64 / (more * sides) as f64;
                    let added = face * more.min(kept.saturating_sub(settled));
                    for (sum, chance) in chances[settled + more][added..].iter_mut().zip(&before) {
                        *sum += chance * share;
                    }
                }
            }
        }
        chances.swap_remove(count)
    }

    pub fn chance_of(self, need: Need) -> f64 {
        if self.count == 1 {
            let faces = match need {
                Need::AtLeast(least) => (i16::from(self.sides) + 1).saturating_sub(least),
                Need::AtMost(most) => most,
            };
            f64::from(faces.clamp(0, self.sides.into())) / f64::from(self.sides)
        } else {
            self.chance(|total| need.is_met(total))
        }
    }

    /// The chances of beating, tying with and losing to the same roll, with so much added to one's own.
    pub fn opposed(self, edge: i32) -> [f64; 3] {
        // One roll less another falls as the two together do, less the most and least of one.
        let both = Self { count: self.count.saturating_mul(2), ..self };
        let margin =
            |total: u16| i32::from(total) - i32::from(self.count) * (i32::from(self.sides) + 1) + edge;
        [1, 0, -1].map(|sign| both.chance(|total| margin(total).signum() == sign))
    }

    /// The chance of a total that is wanted.
    pub fn chance(self, wanted: impl Fn(u16) -> bool) -> f64 {
        (0..).zip(self.totals()).filter(|&(total, _)| wanted(total)).map(|(_, chance)| chance).sum()
    }
}

impl TryFrom<String> for Roll {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let parse = || {
            let lower = text.trim().to_lowercase();
            let (count, sides) = lower.split_once('d')?;
            let roll = Self {
                count: if count.is_empty() { 1 } else { count.parse().ok()? },
                sides: sides.parse().ok()?,
            };
            ((1..=MOST_DICE).contains(&roll.count) && (2..=Self::MOST_SIDES).contains(&roll.sides))
                .then_some(roll)
        };
        parse().ok_or_else(|| {
            format!(
                "`{text}` is not a roll: write it like \"2d6\", with up to {MOST_DICE} dice of up to 100 \
                 sides"
            )
        })
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)
    }
}

/// What a roll must come to. In a file it is `"4+"`, or `"5-"` for 5 or less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub enum Need {
    AtLeast(i16),
    AtMost(i16),
}

impl Need {
    pub fn is_met(self, total: u16) -> bool {
        match self {
            Self::AtLeast(least) => i32::from(total) >= least.into(),
            Self::AtMost(most) => i32::from(total) <= most.into(),
        }
    }

    /// Made easier by this much.
    pub fn eased(self, by: i8) -> Self {
        match self {
            Self::AtLeast(least) => Self::AtLeast(least.saturating_sub(by.into())),
            Self::AtMost(most) => Self::AtMost(most.saturating_add(by.into())),
        }
    }
}

impl TryFrom<String> for Need {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let ending = |sign| text.trim().strip_suffix(sign)?.parse().ok();
        let need = ending('+').map(Self::AtLeast).or_else(|| ending('-').map(Self::AtMost));
        need.ok_or_else(|| {
            format!("`{text}` is not a number needed: write \"4+\" for 4 or more, or \"4-\" for 4 or less")
        })
    }
}

impl From<Need> for String {
    fn from(need: Need) -> Self {
        match need {
            Need::AtLeast(least) => format!("{least}+"),
            Need::AtMost(most) => format!("{most}-"),
        }
    }
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtLeast(least) => write!(f, "{least}+"),
            Self::AtMost(most) => write!(f, "{most} or less"),
        }
    }
}

/// Something that may be true of a party. For a shot, it is asked of the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    /// In its own last turn.
    Moved,
    InCover,
    Led,
    Leaderless,
    Charging,
    InSquare,
    Massed,
    /// Beyond the close range of the weapon.
    LongRange,
    /// The figure that fights is its party's key figure.
    KeyFigure,
    /// Half of its figures have been removed.
    Halved,
    /// Shaken or pinned.
    Unsteady,
    /// It has taken casualties in this phase.
    Hit,
    Lying,
    /// At a wall, just over one, or next to an enemy whom it can fight.
    InContact,
    /// Next to where a friend has routed in this phase.
    BesideRout,
    OnRoof,
    /// It has come upon a man who did not turn in time.
    Surprise,
    /// In a band where it can recover.
    Resting,
}

impl Condition {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Moved => "moved",
            Self::InCover => "in cover",
            Self::Led => "led",
            Self::Leaderless => "no leader",
            Self::Charging => "charging",
            Self::InSquare => "in square",
            Self::Massed => "massed",
            Self::LongRange => "long range",
            Self::KeyFigure => "key figure",
            Self::Halved => "half lost",
            Self::Unsteady => "shaken or pinned",
            Self::Hit => "hit",
            Self::Lying => "lying down",
            Self::InContact => "in contact",
            Self::BesideRout => "beside a rout",
            Self::OnRoof => "on a roof",
            Self::Surprise => "surprise",
            Self::Resting => "far enough from the enemy",
        }
    }
}

/// Something about a party that can be counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    /// In this phase.
    Casualty,
    Marker,
    HexFromLeader,
    /// Each point that its leader has offered for this roll.
    Aid,
}

impl Measure {
    /// For one, and for several.
    pub const fn names(self) -> [&'static str; 2] {
        match self {
            Self::Casualty => ["casualty", "casualties"],
            Self::Marker => ["marker", "markers"],
            Self::HexFromLeader => ["hex from its leader", "distance"],
            Self::Aid => ["point of aid", "aid"],
        }
    }
}

/// It applies once, if any of `when` holds and none of `unless`. A positive number helps the roller.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub struct Modifier {
    /// What is added.
    pub by: i8,
    /// With none named, it always applies.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// It does not apply if any of these holds.
    #[serde(default)]
    pub unless: Vec<Condition>,
    /// It applies to this side only.
    pub side: Option<SideId>,
    /// It applies once for each.
    pub per: Option<Measure>,
    /// But no more times than this.
    pub at_most: Option<u8>,
}

/// A roll that passes or fails.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub struct Test {
    pub roll: Roll,
    pub needs: Need,
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// This total passes, whatever is needed.
    pub always_on: Option<u16>,
}

impl Test {
    /// What is needed, made easier by so much.
    pub fn need(&self, by: i8) -> Need {
        match (self.needs.eased(by), self.always_on) {
            (Need::AtLeast(least), Some(sure)) => Need::AtLeast(least.min(sure as i16)),
            (Need::AtMost(most), Some(sure)) => Need::AtMost(most.max(sure as i16)),
            (need, None) => need,
        }
    }
}

/// One die against another.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub struct Duel {
    pub roll: Roll,
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// A tie is thrown again.
    #[serde(default)]
    pub reroll_ties: bool,
    /// The loser dies if his own die shows this or less.
    pub dies_on: u8,
    /// Failing that, he is wounded if it shows this or less.
    #[serde(default)]
    pub wounded_on: u8,
}
