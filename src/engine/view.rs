//! A game as one side may know it.

use super::mechanics::brigade::Bands;
use super::mechanics::{contact, front, sight, stacking, threat, walls};
use super::state::{Badge, Forces, Melee, Outcome, Piece, PieceId, Siege, Task, Works};
use super::steps::{self, Decide, Decision};
use super::{
    Action, BandId, CardId, Dice, Event, Game, IdSet, Journal, KindId, Position, Preview, Refusal, Scenario,
    SideId, StageId, StepId, TrackId, WingId, ZoneId, notation, prose,
};
use crate::hex::{Hex, HexMap};

/// It gives out no enemy hand, no order of the deck and no seed. Screens and computer players get
/// nothing else.
#[derive(Clone, Copy)]
pub struct View<'a> {
    game: &'a Game,
    side: Option<SideId>,
}

impl<'a> View<'a> {
    pub(super) fn new(game: &'a Game, side: Option<SideId>) -> Self {
        Self { game, side }
    }

    pub fn scenario(self) -> &'a Scenario {
        &self.game.scenario
    }

    /// `None` for a spectator.
    pub fn side(self) -> Option<SideId> {
        self.side
    }

    pub fn round(self) -> u32 {
        self.game.state.turn.round
    }

    /// The wing whose turn it is. Another may have to act within it.
    pub fn turn(self) -> WingId {
        self.game.state.turn.wing
    }

    pub fn stage(self) -> StageId {
        self.game.state.turn.stage
    }

    /// The step that the decision belongs to.
    pub fn step(self) -> StepId {
        self.game.state.turn.step
    }

    pub fn track(self, track: TrackId) -> u16 {
        self.game.state.tracks[track]
    }

    /// The zones that a side has ever set foot in.
    pub fn entered(self, side: SideId) -> IdSet<ZoneId> {
        self.game.state.entered[side]
    }

    pub fn to_act(self) -> Option<WingId> {
        self.game.to_act()
    }

    pub fn outcome(self) -> Option<Outcome> {
        self.game.outcome()
    }

    pub fn forces(self) -> &'a Forces {
        &self.game.state.forces
    }

    pub fn piece(self, id: PieceId) -> &'a Piece {
        &self.forces()[id]
    }

    pub fn works(self) -> &'a Works {
        &self.game.state.works
    }

    pub fn flags_lost(self, side: SideId) -> u16 {
        self.game.state.flags_lost[side]
    }

    /// Every piece destroyed so far.
    pub fn fallen(self) -> &'a [Badge] {
        &self.game.state.fallen
    }

    /// Allied wings see each other's hands.
    pub fn hand(self, wing: WingId) -> Option<&'a [CardId]> {
        self.is_own(wing).then(|| &self.game.state.cards.hands[wing][..])
    }

    pub fn hand_size(self, wing: WingId) -> usize {
        self.game.state.cards.hands[wing].len()
    }

    pub fn pile_size(self) -> usize {
        self.game.state.cards.pile.len()
    }

    pub fn card_in_play(self) -> Option<CardId> {
        self.game.state.turn.card
    }

    /// Whether whoever must act has to see their cards to do it.
    pub fn needs_cards(self) -> bool {
        self.game.decision().is_some_and(Decide::needs_cards)
    }

    /// Empty unless this side must act.
    pub fn actions(self) -> &'a [Action] {
        if self.decision().is_some() { self.game.actions() } else { &[] }
    }

    pub fn prompt(self) -> String {
        let scenario = self.scenario();
        match (self.decision(), self.to_act(), self.outcome()) {
            (Some(decision), ..) => decision.prompt(self.position()),
            (_, Some(wing), _) => format!("Waiting for {}.", scenario.board.wings[wing].name),
            (.., outcome) => outcome.map(|outcome| prose::outcome(scenario, outcome)).unwrap_or_default(),
        }
    }

    /// The piece that the decision is about, such as the unit that must retreat.
    pub fn subject(self) -> Option<PieceId> {
        self.decision()?.subject()
    }

    /// A legal action in a few words, as a menu would list it.
    pub fn caption(self, action: Action) -> String {
        let own = self.allowed(action).and_then(|decision| decision.caption(self.position(), action));
        own.unwrap_or_else(|| prose::caption(self.position(), action))
    }

    /// The dice, reasons and odds of a legal action, where it has any.
    pub fn preview(self, action: Action) -> Option<Preview> {
        self.allowed(action)?.preview(self.position(), action)
    }

    /// `None` if the action is legal.
    pub fn why_not(self, action: Action) -> Option<Refusal> {
        if self.decision().is_none() && self.outcome().is_none() {
            return Some(Refusal::new(self.prompt()));
        }
        self.game.why_not(action)
    }

    pub fn write(self, action: Action) -> String {
        notation::write(self.position(), action)
    }

    pub fn read(self, line: &str) -> Result<Action, Refusal> {
        notation::read(self.position(), line)
    }

    /// A whole game that this side could not tell from the real one: the cards that it has not
    /// seen are dealt afresh, and the dice are new.
    pub fn imagine(self, dice: &mut Dice) -> Game {
        let mut game = self.game.clone();
        let hidden = self.scenario().board.wings.indices().filter(|&wing| !self.is_own(wing));
        game.state.cards.redeal(hidden, dice);
        for task in &mut game.state.agenda {
            if let Task::Decision(decision) = task {
                decision.forget_secrets(&|wing| self.is_own(wing));
            }
        }
        game.state.dice = Dice::new(dice.seed());
        // The enemy's actions may name the cards that have just changed.
        game.advance(&mut Journal::default());
        game
    }

    /// The hexes that a card could act on if it were played now, however its choices were made.
    pub fn reach_of(self, card: CardId) -> Vec<Hex> {
        let mut hexes = Vec::new();
        if matches!(self.decision(), Some(Decision::Playing(_))) {
            let mut game = self.imagine(&mut Dice::new(0));
            game.state.cards.hands[self.turn()][0] = card;
            game.advance(&mut Journal::default());
            gather_reach(&game, Action::Play(card), 3, &mut hexes);
        }
        hexes.sort();
        hexes.dedup();
        hexes
    }

    /// For each hex, the most dice that one enemy unit could roll at it on an ordinary order; or
    /// where figures fight, how many of the enemy's could come next to it.
    pub fn threats(self) -> HexMap<u8> {
        threat::against(self.scenario(), self.imagine(&mut Dice::new(0)).state, self.side)
    }

    /// The dice of a piece's best attack this turn, if it stays where it is.
    pub fn best_dice(self, id: PieceId) -> u8 {
        steps::best_dice(self.position(), id)
    }

    /// The band that each hex lies in, for a side.
    pub fn bands(self, side: SideId) -> HexMap<BandId> {
        Bands::of(self.position(), side).everywhere()
    }

    /// Who was last in each zone that is worth something.
    pub fn holders(self) -> &'a [(ZoneId, SideId)] {
        &self.game.state.holders
    }

    /// Whether the ground lets one hex see another.
    pub fn sees(self, from: Hex, to: Hex) -> bool {
        sight::ground_blocker(self.scenario(), from, to).is_none()
    }

    pub fn is_under_fire(self, id: PieceId) -> bool {
        threat::is_under_fire(self.position(), self.piece(id).side, self.piece(id).hex())
    }

    /// The melee of cards that is under way.
    pub fn melee(self) -> Option<Melee> {
        self.game.state.turn.melee
    }

    /// The wing that decides for a wing.
    pub fn commander(self, wing: WingId) -> WingId {
        self.game.state.commanders[wing]
    }

    /// The chance that a unit passes a test of its morale, unaided, with so many more markers.
    pub fn morale(self, id: PieceId, markers: u8) -> Option<f64> {
        steps::morale(self.position(), id, markers)
    }

    pub fn siege(self) -> &'a Siege {
        &self.game.state.siege
    }

    /// The chance that a unit breaks in this phase, with each number of further casualties up to `most`.
    /// `None` if casualties never test it.
    pub fn breaking(self, id: PieceId, most: u8) -> Option<Vec<f64>> {
        steps::breaking(self.position(), id, most)
    }

    /// The chance that a piece is pinned, if so many more men fire at it. `None` if this fire cannot pin it.
    pub fn pinning(self, id: PieceId, men: u8) -> Option<f64> {
        steps::pinning(self.position(), id, men)
    }

    /// How many of a side's figures in a hex can fight.
    pub fn men_at(self, hex: Hex, side: SideId) -> u8 {
        self.position().men_at(hex, side)
    }

    /// How many more figures a hex will take.
    pub fn room(self, hex: Hex) -> u8 {
        stacking::room(self.position(), hex)
    }

    /// Whether a kind of piece could walk from a hex to its neighbour, for all that walls and fire care.
    pub fn opens(self, kind: KindId, from: Hex, to: Hex) -> bool {
        walls::opens(self.position(), kind, from, to)
    }

    /// The hexes where the enemy stands within a piece's reach.
    pub fn touched(self, id: PieceId) -> impl Iterator<Item = Hex> {
        front::touched(self.position(), id).into_iter().map(|(hex, _)| hex)
    }

    /// The hexes of the post that a unit faces.
    pub fn ahead(self, id: PieceId) -> Vec<Hex> {
        front::ahead(self.position(), id)
    }

    /// What actions call a piece.
    pub fn place(self, id: PieceId) -> String {
        notation::place(self.position(), id)
    }

    pub fn rings(self) -> impl Iterator<Item = contact::Ring> {
        contact::rings(self.position()).into_iter()
    }

    pub fn is_hidden(self, id: PieceId) -> bool {
        contact::is_hidden(self.position(), id)
    }

    fn is_own(self, wing: WingId) -> bool {
        self.side == Some(self.scenario().side_of(wing))
    }

    /// The pending decision, if it is this side's.
    fn decision(self) -> Option<&'a Decision> {
        self.game.decision().filter(|decision| self.is_own(decision.decider(self.position())))
    }

    fn allowed(self, action: Action) -> Option<&'a Decision> {
        self.decision().filter(|_| self.game.actions().contains(&action))
    }

    fn position(self) -> Position<'a> {
        self.game.position()
    }
}

/// Follows an action through so many of the choices that come after it, as far as the first die.
fn gather_reach(game: &Game, action: Action, choices: u8, hexes: &mut Vec<Hex>) {
    let (mut game, mut journal) = (game.clone(), Journal::default());
    if game.apply(action, &mut journal).is_err() {
        return;
    }
    for event in &journal.events {
        match event {
            Event::Order { hex, .. } => hexes.push(*hex),
            _ if event.is_final() => return,
            _ => {}
        }
    }
    for &next in game.actions() {
        match next {
            Action::Choose(_) | Action::Section(_) if choices > 0 => {
                gather_reach(&game, next, choices - 1, hexes)
            }
            Action::Clear(hex) => hexes.push(hex),
            _ => hexes.extend(next.chosen().map(|piece| game.state.forces[piece].hex())),
        }
    }
}
