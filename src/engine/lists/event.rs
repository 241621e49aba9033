//! What happened, as the engine reports it.

use serde::{Deserialize, Serialize};

use crate::engine::core::{
    Badge, CardId, Cause, Faces, FeatureId, Formation, KindId, Nerve, ObjectiveId, Outcome, PlayedCard,
    Purpose, Scenario, Section, SideId, StageId, Stance, TrackId, WingId, Work, ZoneId,
};
use crate::engine::shared::movement::Journey;
use crate::engine::shared::throw::Throw;
use crate::engine::siege::state::{Blaze, Redoubt};
use crate::engine::units::pool::Pool;
use crate::hex::{Direction, Hex};

/// A card or a pair of cards is `None` to anyone who may not see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Turn {
        stage: StageId,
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
    /// An attack is named, and waits to see whether a card answers it.
    Declare {
        piece: Badge,
        from: Hex,
        target: Badge,
        to: Hex,
    },
    /// A card is played in the enemy's turn.
    React {
        wing: WingId,
        card: CardId,
    },
    /// An attack that was named is not rolled after all.
    Foil {
        piece: Badge,
        hex: Hex,
    },
    /// A lasting card is no longer in force.
    Lapse {
        wing: WingId,
        card: CardId,
    },
    /// A wing looks at so many cards, to keep one.
    Look {
        wing: WingId,
        cards: u8,
    },
    Choose {
        wing: WingId,
        card: PlayedCard,
        alternative: u8,
    },
    Repeat {
        wing: WingId,
        card: PlayedCard,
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
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<Victim>,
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
        key: Option<KindId>,
    },
    /// Numbered dice. In JSON it is a `roll` too.
    Throw(Box<Throw>),
    /// `key` is the key figure, if he is among them.
    Casualties {
        piece: Badge,
        hex: Hex,
        killed: u8,
        wounded: u8,
        key: Option<KindId>,
        left: u8,
        by: Purpose,
    },
    Abandon {
        piece: Badge,
        hex: Hex,
        wounded: u8,
    },
    /// A figure dies in a zone without ever coming onto the board.
    Perish {
        piece: Badge,
        zone: ZoneId,
    },
    Leave {
        piece: Badge,
        hex: Hex,
        zone: ZoneId,
        figures: u8,
    },
    /// The first time that a side sets foot in a zone.
    Enter {
        side: SideId,
        zone: ZoneId,
    },
    Join {
        piece: Badge,
        from: Hex,
        into: Badge,
        to: Hex,
        strength: u8,
    },
    Search {
        piece: Badge,
        hex: Hex,
        found: u16,
    },
    Gait {
        piece: Badge,
        hex: Hex,
        formation: Formation,
        charging: bool,
    },
    Nerve {
        piece: Badge,
        hex: Hex,
        nerve: Nerve,
    },
    Rout {
        piece: Badge,
        hex: Hex,
    },
    Reform {
        piece: Badge,
        hex: Hex,
        into: Option<KindId>,
    },
    Track {
        track: TrackId,
        value: u16,
    },
    Card {
        card: CardId,
        #[serde(rename = "for")]
        purpose: Purpose,
    },
    GoAgain {
        wing: WingId,
    },
    Stage {
        stage: StageId,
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
    Stance {
        piece: Badge,
        hex: Hex,
        stance: Stance,
        flank: Option<Hex>,
    },
    /// All the hits of a phase on a unit that tallies them.
    Toll {
        piece: Badge,
        hex: Hex,
        casualties: u8,
    },
    /// A unit has broken, and is about to run back to where it began.
    Break {
        piece: Badge,
        hex: Hex,
    },
    /// One figure leaves a unit, and arrives on a roof or in a room.
    Climb {
        piece: Badge,
        hex: Hex,
        roof: Hex,
        left: u8,
    },
    Dig {
        piece: Badge,
        hex: Hex,
        side: Direction,
    },
    /// More men have left a line than the enemy could overlook.
    Thinned {
        zone: ZoneId,
    },
    /// As it now stands. `was` is what it has been until now, if it has given way.
    Damage {
        work: Work,
        was: Option<FeatureId>,
    },
    Blaze {
        now: Blaze,
        was: Blaze,
    },
    Redoubt(Redoubt),
    GiveUp {
        zone: ZoneId,
    },
    Hold {
        zone: ZoneId,
    },
    /// So many like units of a brigade change formation.
    Form {
        piece: Badge,
        hex: Hex,
        units: u8,
        formation: Formation,
    },
    /// `cards` are the two hands, the attacker's first.
    Melee {
        piece: Badge,
        from: Hex,
        target: Badge,
        to: Hex,
        cards: [u8; 2],
    },
    /// Both sides' cards for a round of a melee, the attacker's first.
    Reveal {
        sides: [SideId; 2],
        cards: [Option<CardId>; 2],
    },
    Round {
        winner: Option<SideId>,
        rounds_won: [u8; 2],
    },
    /// It has won a melee.
    Prevail {
        piece: Badge,
        hex: Hex,
    },
    Seize {
        zone: ZoneId,
        side: SideId,
    },
    /// An objective changes hands. With no `side`, nobody holds it now.
    Objective {
        objective: ObjectiveId,
        side: Option<SideId>,
    },
    /// It leaves the board by an exit.
    Exit {
        piece: Badge,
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

/// Whom dice are rolled at, when no piece rolls them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Victim {
    pub piece: Badge,
    pub hex: Hex,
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
    pub fn blocks_undo(&self) -> bool {
        matches!(
            self,
            Self::Battle { .. }
                | Self::Roll { .. }
                | Self::Throw(_)
                | Self::Card { .. }
                | Self::Melee { .. }
                | Self::Reveal { .. }
                | Self::Draw { .. }
                | Self::Look { .. }
                | Self::Declare { .. }
                | Self::Turn { .. }
                | Self::End(_)
        )
    }

    /// Whether dice or unseen cards have settled something on the board.
    pub fn is_chance(&self) -> bool {
        self.blocks_undo() && !matches!(self, Self::Turn { .. } | Self::End(_) | Self::Draw { .. })
    }

    /// Whether it may have changed who stands where.
    pub const fn may_change_ground(&self) -> bool {
        matches!(
            self,
            Self::Turn { .. }
                | Self::Move(_)
                | Self::Retreat(_)
                | Self::Withdraw(_)
                | Self::Hit { left: 0, .. }
                | Self::Arrive { .. }
                | Self::Leave { .. }
                | Self::Exit { .. }
                | Self::Rout { .. }
                | Self::Join { .. }
                | Self::Reform { .. }
        )
    }

    /// The cards that it plays or turns.
    pub fn cards(&self) -> impl Iterator<Item = CardId> + use<> {
        let cards = match *self {
            Self::Play { card, .. } | Self::React { card, .. } | Self::Card { card, .. } => {
                [Some(card), None]
            }
            Self::Reveal { cards, .. } => cards,
            _ => [None; 2],
        };
        cards.into_iter().flatten()
    }

    /// Who suffers by it, and how many hits, or men killed and wounded.
    pub const fn losses(&self) -> Option<(Badge, u8)> {
        match *self {
            Self::Hit { piece, hits, .. } => Some((piece, hits)),
            Self::Casualties { piece, killed, wounded, .. } => Some((piece, killed.saturating_add(wounded))),
            Self::Perish { piece, .. } => Some((piece, 1)),
            _ => None,
        }
    }

    /// Whom its battle dice can hit and drive back.
    pub const fn victim(&self) -> Option<Victim> {
        match *self {
            Self::Battle { target, to, .. } => Some(Victim { piece: target, hex: to }),
            Self::Roll { at, .. } => at,
            _ => None,
        }
    }

    /// The battle dice that it shows.
    pub fn dice(&self) -> Option<&Faces> {
        match self {
            Self::Battle { dice, .. } | Self::Roll { dice, .. } => Some(dice),
            _ => None,
        }
    }
}
