//! What happened, as the engine reports it.

use serde::{Deserialize, Serialize};

use super::mechanics::pool::Pool;
use super::scenario::Section;
use super::state::{Badge, Echo, Outcome};
use super::{CardId, Faces, FeatureId, Scenario, SideId, WingId};
use crate::hex::{Direction, Hex, Path};

/// A card or a pair of cards is `None` to anyone who may not see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Turn {
        round: u32,
        wing: WingId,
    },
    Offer {
        wing: WingId,
        with: WingId,
        cards: Option<[CardId; 2]>,
    },
    Swap {
        wing: WingId,
        with: WingId,
        cards: Option<[CardId; 2]>,
    },
    Refuse {
        wing: WingId,
    },
    Play {
        wing: WingId,
        card: CardId,
    },
    Choose {
        wing: WingId,
        card: Echo,
        alternative: u8,
    },
    Repeat {
        wing: WingId,
        card: Echo,
    },
    Section {
        wing: WingId,
        section: Section,
    },
    Order {
        piece: Badge,
        hex: Hex,
    },
    Move(Journey),
    Battle {
        piece: Badge,
        from: Hex,
        target: Badge,
        to: Hex,
        pool: Pool,
        dice: Faces,
    },
    Convert {
        piece: Badge,
        hex: Hex,
        hits: u8,
    },
    Hit {
        piece: Badge,
        hex: Hex,
        hits: u8,
        left: u8,
        cause: Cause,
    },
    Retreat(Journey),
    Withdraw(Journey),
    Flag {
        side: SideId,
        lost: u16,
    },
    Roll {
        wing: WingId,
        #[serde(rename = "for")]
        purpose: Purpose,
        dice: Faces,
    },
    Restore {
        piece: Badge,
        hex: Hex,
        strength: u8,
    },
    Arrive {
        piece: Badge,
        hex: Hex,
        strength: u8,
    },
    Build {
        piece: Badge,
        hex: Hex,
        feature: FeatureId,
        sides: [Direction; 2],
    },
    Clear {
        wing: WingId,
        hex: Hex,
    },
    Reshuffle {
        cards: u16,
    },
    Draw {
        wing: WingId,
        card: Option<CardId>,
    },
    ForgoDraw {
        wing: WingId,
    },
    End(Outcome),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journey {
    pub piece: Badge,
    /// The leader who went with it.
    pub with: Option<Badge>,
    pub from: Hex,
    pub to: Hex,
    pub path: Path,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Dice,
    /// A retreat that could not be paid.
    Cornered,
}

/// What a roll outside battle is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Snipe,
    Revive,
    Rally,
    Reinforce,
}

impl Event {
    /// The event as a side may see it, or with `None` a spectator.
    pub fn seen_by(&self, scenario: &Scenario, side: Option<SideId>) -> Self {
        let mut event = self.clone();
        let is_secret = |wing: WingId| side != Some(scenario.side_of(wing));
        match &mut event {
            Self::Offer { wing, cards, .. } | Self::Swap { wing, cards, .. } if is_secret(*wing) => {
                *cards = None
            }
            Self::Draw { wing, card } if is_secret(*wing) => *card = None,
            _ => {}
        }
        event
    }

    /// Whether it shows something that a player could not have known, or ends a turn. What led to
    /// it cannot be undone.
    pub fn is_final(&self) -> bool {
        matches!(
            self,
            Self::Battle { .. } | Self::Roll { .. } | Self::Draw { .. } | Self::Turn { .. } | Self::End(_)
        )
    }

    /// The battle dice that it shows.
    pub fn dice(&self) -> Option<&Faces> {
        match self {
            Self::Battle { dice, .. } | Self::Roll { dice, .. } => Some(dice),
            _ => None,
        }
    }
}
