//! Everything about a battle that changes.

pub mod cards;
pub mod forces;
pub mod outcome;
pub mod party;
pub mod turn;
pub mod works;

use serde::{Deserialize, Serialize};

use self::forces::PieceId;
use self::party::is_default;
use super::{
    BrigadeId, By, Cards, Dice, Die, Forces, IdSet, KindId, ObjectiveId, Outcome, Piece, Scenario, SideId,
    StageId, Task, TrackId, Turn, WingId, Works, ZoneId,
};
use crate::engine::lists::SortState;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub forces: Forces,
    pub works: Works,
    pub cards: Cards,
    pub flags_lost: By<SideId, u16>,
    /// Every unit, leader or figure destroyed so far, and not brought back.
    pub fallen: Vec<Badge>,
    /// The sides that have got anybody away in safety.
    pub escaped: IdSet<SideId>,
    pub tracks: By<TrackId, u16>,
    /// The zones that each side has ever set foot in.
    pub entered: By<SideId, IdSet<ZoneId>>,
    /// The kinds that have come on since the start, key figures among them.
    pub appeared: IdSet<KindId>,
    /// Who was last in each zone that is worth something.
    pub holders: Vec<(ZoneId, SideId)>,
    pub held: By<ObjectiveId, Option<SideId>>,
    /// Which of the board's arrivals have come, by their places in its list.
    pub arrived: Vec<usize>,
    pub own: SortState,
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
            let badge = Badge { brigade: placed.brigade, ..Badge::new(placed.kind, placed.wing) };
            let mut piece = Piece::new(scenario, badge, placed.hex, placed.strength);
            (piece.party.key, piece.party.formation) = (placed.key, placed.formation);
            scenario.sort().set_up(&scenario.rules.units[placed.kind], &mut piece);
            scenario.board.zones_at[placed.hex].iter().for_each(|zone| entered[piece.side].insert(zone));
            forces.add(piece);
        }
        Self {
            forces,
            works: scenario.board.works.clone(),
            cards: Cards::dealt(scenario, &mut dice),
            flags_lost: By::each(&scenario.rules.sides, |_| 0),
            fallen: Vec::new(),
            escaped: IdSet::default(),
            tracks: By::each(&scenario.rules.tracks, |track| scenario.rules.tracks[track].start),
            entered,
            appeared: IdSet::default(),
            holders: scenario.rules.zones.iter().filter_map(|(id, zone)| Some((id, zone.held_by?))).collect(),
            held: By::each(&scenario.board.objectives, |_| None),
            arrived: Vec::new(),
            own: SortState::default(),
            commanders: commanders(scenario, |_, _| true),
            turn: Turn::opening(scenario, StageId::default(), 1),
            agenda: Vec::new(),
            dice,
            outcome: None,
        }
    }

    /// The card of this turn is done with.
    pub fn put_away_card(&mut self, scenario: &Scenario) {
        if let Some(card) = self.turn.card.take() {
            self.cards.put_away(scenario, self.turn.acting, card, std::mem::take(&mut self.turn.card_lasts));
        }
    }

    /// The last moves of those whose turn it now is no longer count.
    pub fn forget_moves(&mut self, scenario: &Scenario) {
        let (up, is_shared) = (self.turn.wing, scenario.rules.wings_share_turn);
        self.forces
            .forget_moves(|wing| wing == up || (is_shared && scenario.side_of(wing) == scenario.side_of(up)));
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
    /// `None` in an event that was read from a save.
    #[serde(skip)]
    pub id: Unsaved<Option<PieceId>>,
}

/// Something that an event carries for the screen. Saves leave it out, so it is no part of equality.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Unsaved<T>(pub T);

impl<T> PartialEq for Unsaved<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Badge {
    pub const fn new(kind: KindId, wing: WingId) -> Self {
        Self { kind, wing, brigade: None, id: Unsaved(None) }
    }
}
