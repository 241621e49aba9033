//! A game for a program to play, with the actions of the line protocol.

use crate::content::Library;
use crate::engine::{self, Dice, Journal, View};
use crate::players::Evaluator;

/// A battle in play. It always stands at a decision, or at its end.
///
/// Actions are the lines of the protocol, such as `play rally` and `move E5 F6`, and wings, sides, kinds and cards go
/// by the ids in their files. It tells only what the side that is to act may know.
#[derive(Clone, Debug)]
pub struct Game(engine::Game);

/// A piece on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece<'a> {
    /// Where it stands, such as `E5`.
    pub hex: String,
    /// What actions call it: its hex, or in a stack such as `E5.2`.
    pub place: String,
    /// Such as `impi`.
    pub kind: &'a str,
    /// Such as `zulu`.
    pub side: &'a str,
    /// Such as `chest`.
    pub wing: &'a str,
    /// Its figures, or the hits that it can still take.
    pub strength: u8,
}

/// Why a board could not be loaded, or an action was refused.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Game {
    /// Sets up a built-in board, by its id, or the one at a path. The same seed gives the same deal and dice.
    ///
    /// # Errors
    ///
    /// If there is no such board, or its files have mistakes.
    pub fn new(board: &str, seed: u64) -> Result<Self, Error> {
        let scenario = Library::new(None).files(board, None).and_then(|files| files.scenario());
        let scenario = scenario.map_err(|problems| Error(problems.to_string()))?;
        Ok(Self(engine::Game::new(scenario, seed, &mut Journal::default())))
    }

    fn view(&self) -> View<'_> {
        self.0.actor_view()
    }

    /// The wing that must act, or `None` at the end.
    #[must_use]
    pub fn to_act(&self) -> Option<&str> {
        Some(self.0.scenario().board.wings.id(self.0.to_act()?))
    }

    /// That wing's side.
    #[must_use]
    pub fn side(&self) -> Option<&str> {
        Some(self.0.scenario().rules.sides.id(self.view().side()?))
    }

    /// From 1. In a round every wing has had a turn.
    #[must_use]
    pub fn round(&self) -> u32 {
        self.view().round()
    }

    /// Every legal action. There are none at the end.
    #[must_use]
    pub fn actions(&self) -> Vec<String> {
        self.0.actions().iter().map(|&action| self.view().write(action)).collect()
    }

    /// Takes an action, and plays on to the next decision.
    ///
    /// # Errors
    ///
    /// If it is not legal. The error says why, and nothing has changed.
    pub fn act(&mut self, action: &str) -> Result<(), Error> {
        let verdict =
            self.view().read(action).and_then(|action| self.0.apply(action, &mut Journal::default()));
        verdict.map_err(|refusal| Error(refusal.reason))
    }

    /// The action that the computer's `regular` level rates best, or `None` at the end.
    #[must_use]
    pub fn advice(&self) -> Option<String> {
        Evaluator::new(self.view()).best().map(|(action, _)| self.view().write(action))
    }

    /// A game that the side to act could not tell from this one: the cards that it has not seen are dealt afresh, and
    /// the dice are new. Look ahead in this, since a clone has the real cards and dice.
    #[must_use]
    pub fn imagine(&self, seed: u64) -> Self {
        Self(self.view().imagine(&mut Dice::new(seed)))
    }

    /// The cards of the wing that must act.
    #[must_use]
    pub fn hand(&self) -> Vec<&str> {
        let hand = self.0.to_act().and_then(|wing| self.view().hand(wing)).unwrap_or_default();
        hand.iter().map(|&card| self.0.scenario().deck.cards.id(card)).collect()
    }

    /// Both sides' pieces.
    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let (view, scenario) = (self.view(), self.0.scenario());
        view.forces().iter().map(move |(id, piece)| Piece {
            hex: piece.hex().to_string(),
            place: view.place(id),
            kind: scenario.rules.units.id(piece.kind),
            side: scenario.rules.sides.id(piece.side),
            wing: scenario.board.wings.id(piece.wing),
            strength: piece.strength,
        })
    }

    /// The side that has won. It is `None` until the end, and after a draw.
    #[must_use]
    pub fn winner(&self) -> Option<&str> {
        Some(self.0.scenario().rules.sides.id(self.0.outcome()?.winner?))
    }

    /// The grade of the result, such as `major-british`. It is `None` until the end, and in a game that has no grades.
    ///
    /// ```
    /// let mut game = assegai::Game::new("rorkes-drift", 1)?;
    /// assert_eq!(game.grade(), None);
    /// while let Some(side) = game.side() {
    ///     let action = if side == "british" { game.actions().pop() } else { game.advice() };
    ///     game.act(&action.expect("there is always an action until the end"))?;
    /// }
    /// assert_eq!(game.grade(), Some("overrun"));
    /// # Ok::<(), assegai::Error>(())
    /// ```
    #[must_use]
    pub fn grade(&self) -> Option<&str> {
        Some(self.0.scenario().rules.grades.id(self.0.outcome()?.grade?))
    }
}
