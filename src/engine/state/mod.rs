//! Everything about a battle that changes.

mod cards;
mod forces;
mod party;
mod siege;
mod turn;
mod works;

pub use cards::{Cards, Echo};
pub use forces::{Forces, NoBattle, Orders, Piece, PieceId};
pub use party::{Duty, Fate, Figures, Formation, Nerve, Party, Stance, is_default};
pub use siege::{Blaze, Redoubt, Ruin, Siege};
pub use turn::{Melee, Rolled, Turn};
pub use works::{Work, Works};

use serde::{Deserialize, Serialize};

use super::steps::{Decision, Pending};
use super::{
    BrigadeId, By, Dice, Die, GradeId, IdSet, KindId, Scenario, SideId, StageId, StepId, TrackId, WingId,
    ZoneId,
};

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub forces: Forces,
    pub works: Works,
    pub cards: Cards,
    pub flags_lost: By<SideId, u16>,
    /// Every unit, leader or figure destroyed so far, and not brought back.
    pub fallen: Vec<Badge>,
    pub tracks: By<TrackId, u16>,
    /// The zones that each side has ever set foot in.
    pub entered: By<SideId, IdSet<ZoneId>>,
    /// The kinds that have come on since the start, key figures among them.
    pub appeared: IdSet<KindId>,
    /// Who was last in each zone that is worth something.
    pub holders: Vec<(ZoneId, SideId)>,
    pub siege: Siege,
    /// For each wing, the wing that decides for it. Where wings share a turn, those that one player holds act as one.
    pub commanders: By<WingId, WingId>,
    pub turn: Turn,
    /// What is still to happen this turn. The last entry comes next.
    pub agenda: Vec<Task>,
    pub dice: Dice,
    pub outcome: Option<Outcome>,
}

impl State {
    /// The board as set up, with the hands dealt.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        dice.queue(scenario.board.script.iter().flat_map(|script| &script.dice).map(|&face| Die::Face(face)));
        let mut forces = Forces::new(scenario.board.grid);
        let mut entered = By::each(&scenario.rules.sides, |_| IdSet::default());
        for placed in &scenario.board.pieces {
            let badge = Badge { kind: placed.kind, wing: placed.wing, brigade: placed.brigade };
            let mut piece = Piece::new(scenario, badge, placed.hex, placed.strength);
            (piece.party.key, piece.party.formation) = (placed.key, placed.formation);
            let kind = &scenario.rules.units[placed.kind];
            if kind.front_rank.is_some() {
                piece.party = Party {
                    stance: Some(Stance::Lying),
                    home: Some(placed.hex),
                    mustered: placed.strength,
                    ..piece.party
                };
            }
            scenario.board.zones_at[placed.hex].iter().for_each(|zone| entered[piece.side].insert(zone));
            forces.add(piece);
        }
        Self {
            forces,
            works: scenario.board.works.clone(),
            cards: Cards::dealt(scenario, &mut dice),
            flags_lost: By::each(&scenario.rules.sides, |_| 0),
            fallen: Vec::new(),
            tracks: By::each(&scenario.rules.tracks, |track| scenario.rules.tracks[track].start),
            entered,
            appeared: IdSet::default(),
            holders: scenario.rules.zones.iter().filter_map(|(id, zone)| Some((id, zone.held_by?))).collect(),
            siege: Siege::default(),
            commanders: commanders(scenario, |_, _| true),
            turn: Turn::opening(scenario, StageId::default(), 1),
            agenda: Vec::new(),
            dice,
            outcome: None,
        }
    }
}

/// `together` says whether two allied wings are held by one player.
pub fn commanders(scenario: &Scenario, together: impl Fn(WingId, WingId) -> bool) -> By<WingId, WingId> {
    By::each(&scenario.board.wings, |wing| {
        let mut allies = scenario.wings_of(scenario.side_of(wing));
        allies.find(|&ally| scenario.rules.wings_share_turn && together(ally, wing)).unwrap_or(wing)
    })
}

/// What a piece is and whose it is: enough to name it after it has left the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Badge {
    pub kind: KindId,
    pub wing: WingId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub brigade: Option<BrigadeId>,
}

impl Badge {
    pub const fn new(kind: KindId, wing: WingId) -> Self {
        Self { kind, wing, brigade: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Step(StepId),
    /// One wing's part of a step, where wings share a turn.
    Part(StepId, WingId),
    Decision(Decision),
    /// The rest of a step, which needs no decision but must wait for one.
    Pending(Pending),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` in a draw.
    pub winner: Option<SideId>,
    pub by: Ending,
    #[serde(default, skip_serializing_if = "is_default")]
    pub grade: Option<GradeId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub score: Option<u16>,
}

impl Outcome {
    pub const fn new(winner: Option<SideId>, by: Ending) -> Self {
        Self { winner, by, grade: None, score: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Flags,
    Score,
    Annihilation,
    Headquarters,
    Resignation,
    Agreement,
    /// Round after round went by with nothing for anyone to decide.
    Stalemate,
}
