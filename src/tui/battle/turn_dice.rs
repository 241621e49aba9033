//! The coloured dice that open a turn, where the rules throw them together.

use super::BattleScreen;
use crate::engine::{Event, Purpose};
use crate::table::Table;
use crate::tui::ink::{Colour, Ink};
use crate::tui::sheet::Span;

pub struct TurnDie {
    pub pips: u8,
    pub colour: Colour,
    /// What it is for, or what it has done.
    pub meaning: &'static str,
}

impl TurnDie {
    pub fn span(&self) -> Span {
        (format!(" {} {} ", self.pips, self.meaning), Ink::chip(self.colour))
    }
}

impl BattleScreen {
    /// Those of the turn that is showing. A turn has none, unless it has a Go die.
    pub(super) fn turn_dice(&self, table: &Table) -> Vec<TurnDie> {
        let is_turn = |event: Event| matches!(event, Event::Turn { .. });
        let start = table
            .log(0, None)
            .take(self.playback.shown())
            .rposition(is_turn)
            .filter(|_| !self.playback.is_held());
        let (mut dice, mut has_go) = (Vec::new(), false);
        for event in start.into_iter().flat_map(|start| table.log(start + 1, None)) {
            match event {
                Event::Throw(throw) if throw.piece.is_none() && throw.sides == 6 && !has_go => {
                    let (colour, meaning) = match throw.purpose {
                        Purpose::Escape => (Colour(226, 92, 80), "escape"),
                        Purpose::Movement => (Colour(246, 240, 222), "move"),
                        Purpose::Go => (Colour(110, 190, 120), "last go"),
                        _ => break,
                    };
                    has_go = throw.purpose == Purpose::Go;
                    dice.extend(throw.dice.iter().map(|&pips| TurnDie { pips, colour, meaning }));
                }
                Event::GoAgain { .. } => dice.last_mut().into_iter().for_each(|die| die.meaning = "go again"),
                _ => break,
            }
        }
        if has_go { dice } else { Vec::new() }
    }
}
