//! A game as one side may know it.

use super::Turn;
use super::{
    Action, Arrival, Asked, Badge, CardId, Decide, Dice, Forces, Game, IdSet, Journal, Outcome, Piece,
    PieceId, Position, Refusal, Scenario, SideId, StageId, StepId, Task, TrackId, WingId, Works, ZoneId,
    captions, notation,
};
use crate::engine::lists::{Decision, Preview};

/// It gives out no enemy hand, no order of the deck and no seed. Screens and computer players get
/// nothing else.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(in crate::engine) game: &'a Game,
    side: Option<SideId>,
}

impl<'a> View<'a> {
    pub(in crate::engine) fn new(game: &'a Game, side: Option<SideId>) -> Self {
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

    /// The wings whose turns follow this one, as far as is known.
    pub fn turns_to_come(self) -> impl Iterator<Item = WingId> {
        let next = move |turn: &Turn| Some(turn.successor(self.scenario()));
        std::iter::successors(next(&self.game.state.turn), next).map(|turn| turn.wing)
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

    /// The board's arrivals that have not yet come.
    pub fn awaited(self) -> impl Iterator<Item = &'a Arrival> {
        self.position().awaited().map(|(_, arrival)| arrival)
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

    /// Of the pile that the wing whose turn it is draws from.
    pub fn pile_size(self) -> usize {
        self.game.state.cards.piles[self.scenario().deck.pile_of(self.turn())].to_draw.len()
    }

    pub fn card_in_play(self) -> Option<CardId> {
        self.game.state.turn.card
    }

    /// Whether the wing whose turn it is has given up its draw.
    pub fn forgoes_draw(self) -> bool {
        self.game.state.turn.forgoes_draw
    }

    /// Whether whoever must act has to see their cards to do it.
    pub fn needs_cards(self) -> bool {
        self.asked().is_some_and(Asked::needs_cards)
    }

    /// What whoever must act is deciding. That much is no secret.
    pub fn asked(self) -> Option<Asked> {
        self.game.decision().map(Decision::asked)
    }

    /// Whether this side is being asked this.
    pub fn is_asked(self, asked: Asked) -> bool {
        self.decision().is_some_and(|decision| decision.asked() == asked)
    }

    /// Empty unless this side must act.
    pub fn actions(self) -> &'a [Action] {
        if self.decision().is_some() { self.game.actions() } else { &[] }
    }

    /// `None` once the game is over.
    pub(in crate::engine) fn question(self) -> Option<String> {
        let waiting = || Some(format!("Waiting for {}.", self.scenario().board.wings[self.to_act()?].name));
        self.decision().map(|decision| decision.prompt(self.position())).or_else(waiting)
    }

    /// The piece that the decision is about, such as the unit that must retreat.
    pub fn subject(self) -> Option<PieceId> {
        self.decision()?.subject()
    }

    /// A legal action in a few words, as a menu would list it.
    pub fn caption(self, action: Action) -> String {
        let own = self.allowed(action).and_then(|decision| decision.caption(self.position(), action));
        own.unwrap_or_else(|| captions::caption(self.position(), action))
    }

    /// The dice, reasons and odds of a legal action, where it has any.
    pub fn preview(self, action: Action) -> Option<Preview> {
        self.allowed(action)?.preview(self.position(), action)
    }

    /// Of every legal action, in their order.
    pub fn previews(self) -> Vec<Option<Preview>> {
        self.decision().map_or_else(Vec::new, |decision| decision.previews(self.position(), self.actions()))
    }

    /// `None` if the action is legal.
    pub fn why_not(self, action: Action) -> Option<Refusal> {
        if self.decision().is_none() && self.outcome().is_none() {
            return self.question().map(Refusal::new);
        }
        self.game.why_not(action)
    }

    pub fn write(self, action: Action) -> String {
        notation::write(self.position(), action)
    }

    pub fn read(self, line: &str) -> Result<Action, Refusal> {
        notation::read(self.position(), self.to_act().unwrap_or(self.turn()), line)
    }

    /// A whole game that this side could not tell from the real one: the cards that it has not
    /// seen are dealt afresh, and the dice are new.
    pub fn imagine(self, dice: &mut Dice) -> Game {
        let mut game = self.game.clone();
        game.state.cards.redeal(self.scenario(), |wing| !self.is_own(wing), dice);
        for task in &mut game.state.agenda {
            if let Task::Decision(decision) = task {
                decision.forget_secrets(&|wing| self.is_own(wing));
            }
        }
        game.state.dice = Dice::by_step(dice.seed());
        // The enemy's actions may name the cards that have just changed.
        game.advance(&mut Journal::default());
        game
    }

    /// The wing that decides for a wing.
    pub fn commander(self, wing: WingId) -> WingId {
        self.game.state.commanders[wing]
    }

    /// What actions call a piece.
    pub fn place(self, id: PieceId) -> String {
        notation::place(self.position(), id)
    }

    pub(in crate::engine) fn is_own(self, wing: WingId) -> bool {
        self.side == Some(self.scenario().side_of(wing))
    }

    /// The pending decision, if it is this side's.
    fn decision(self) -> Option<&'a Decision> {
        self.game.decision().filter(|decision| self.is_own(decision.decider(self.position())))
    }

    fn allowed(self, action: Action) -> Option<&'a Decision> {
        self.decision().filter(|_| self.game.actions().contains(&action))
    }

    pub(in crate::engine) fn position(self) -> Position<'a> {
        self.game.position()
    }
}
