//! Letting the computer act: here and now, or after thinking on another thread.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::task::Poll;
use std::thread;
use std::time::Duration;

use super::{Command, Holder, Table};
use crate::engine::{Action, Asked, Dice, Event, Game, WingId};
use crate::players::{self, Level, Player};

/// An answer that comes so soon is waited for, since a turn may need a hundred.
const BRIEF_THOUGHT: Duration = Duration::from_millis(3);

/// All that a computer needs for one choice. Its game is an imagined one, so it holds no secret.
struct Question {
    game: Game,
    level: Level,
    rng: Dice,
    answer: Answer,
}

pub struct Answer {
    wing: WingId,
    player: Player,
    action: Option<Action>,
    /// How long the log was when it was asked.
    asked_at: usize,
}

impl Question {
    fn answer(mut self) -> Answer {
        self.answer.action = self.answer.player.choose(self.level, self.game.actor_view(), &mut self.rng);
        self.answer
    }
}

impl Table {
    pub fn computer_is_to_act(&self) -> bool {
        self.computer().is_some()
    }

    fn computer(&self) -> Option<(WingId, Level)> {
        let wing = self.game.to_act()?;
        if let Holder::Computer(level) = *self.seats.holder(wing) { Some((wing, level)) } else { None }
    }

    /// Whether the computer's next choice would keep a screen waiting.
    pub fn computer_must_think(&self) -> bool {
        let must_think = |(wing, level)| self.players[wing].must_think(level, self.actor_view());
        self.computer().is_some_and(must_think) && self.lesson().is_none()
    }

    pub const fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    /// Sets the computer thinking on another thread, and acts on its answer once there is one.
    pub(super) fn think(&mut self) -> Poll<()> {
        let thinking = self.thinking.take().unwrap_or_else(|| {
            let (sender, receiver) = mpsc::channel();
            if let Some(question) = self.question() {
                // If it cannot start, the sender is dropped, and the receiver says so.
                let _ = thread::Builder::new().spawn(move || drop(sender.send(question.answer())));
            }
            receiver
        });
        match thinking.recv_timeout(BRIEF_THOUGHT) {
            Ok(answer) => drop(self.accept(answer)),
            Err(RecvTimeoutError::Disconnected) => drop(self.let_computer_act()),
            Err(RecvTimeoutError::Timeout) => {
                self.thinking = Some(thinking);
                return Poll::Pending;
            }
        }
        Poll::Ready(())
    }

    fn question(&self) -> Option<Question> {
        let (wing, level) = self.computer()?;
        // Seeded by how far the game has come, so that the same game gets the same choices.
        let progress = self.log.len() as u64 * 1000 + self.game.actions().len() as u64;
        let rng = Dice::new(Dice::new(self.seed).seed().wrapping_add(progress));
        let answer =
            Answer { wing, player: self.players[wing].clone(), action: None, asked_at: self.log.len() };
        Some(Question { game: self.actor_view().imagine(&mut Dice::new(0)), level, rng, answer })
    }

    /// Returns whether it was acted on. It is not, if the game has moved on since it was asked for.
    fn accept(&mut self, Answer { wing, player, action, asked_at }: Answer) -> bool {
        if (self.game.to_act(), self.log.len()) != (Some(wing), asked_at) {
            return false;
        }
        self.players[wing] = player;
        action.is_some_and(|action| self.act_unasked(action))
    }

    /// Lets a computer take one action. Returns whether one did.
    pub fn let_computer_act(&mut self) -> bool {
        match self.lesson().filter(|_| self.computer_is_to_act()) {
            Some(lesson) => self.act_unasked(lesson.action),
            None => self.question().is_some_and(|question| self.accept(question.answer())),
        }
    }

    /// Whether a wing has to look at its cards now. In a game that is planned by phases, whether anybody has.
    fn is_choosing_card(&self, wing: Option<WingId>) -> bool {
        let view = self.actor_view();
        match view.asked() {
            Some(Asked::Draw | Asked::Reaction) => view.to_act() == wing,
            _ => view.needs_cards() && !players::plans_whole_turns(self.scenario()),
        }
    }

    /// Does what `regular` would for the rest of the phase, or of a turn that is one card's, planning again after
    /// each roll. It goes on through whatever the enemy need not be asked, and stops at the next choice of card or charge.
    pub fn accept_proposal(&mut self) {
        let (wing, step, first_event) = (self.game.to_act(), self.actor_view().step(), self.log.len());
        let (is_whole_turn, mut is_first) = (players::plans_whole_turns(self.scenario()), true);
        while (is_first
            || ((is_whole_turn || self.actor_view().step() == step) && !self.is_choosing_card(wing)))
            && !self.log[first_event..].iter().any(|event| matches!(event, Event::Turn { .. }))
        {
            let view = self.actor_view();
            let action = if view.to_act() == wing {
                players::proposed(view).filter(|&action| is_first || !players::is_asked(view, action))
            } else {
                self.unasked()
            };
            let has_acted = match action {
                Some(action) => self.command(&Command::Act(action)).is_ok(),
                None => {
                    (view.subject().is_some() || is_whole_turn)
                        && !self.computer_must_think()
                        && self.let_computer_act()
                }
            };
            if !has_acted {
                return;
            }
            is_first = false;
        }
    }
}
