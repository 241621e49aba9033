//! Close combat: each figure in contact fights one duel.

use std::sync::Arc;

use serde::Deserialize;

use super::{Decide, Perform};
use crate::engine::mechanics::contact;
use crate::engine::mechanics::duel::{self, Ranks, Verdict};
use crate::engine::prose::{self, Reader};
use crate::engine::scenario::Duel;
use crate::engine::state::PieceId;
use crate::engine::{Action, Play, Position, Preview, Purpose, Refusal};
use crate::hex::Hex;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Fight {
    duel: Arc<Duel>,
}

impl Perform for Fight {
    /// The player is asked only while a party has two hexes to choose from.
    fn perform(&self, play: &mut Play) {
        loop {
            let mut fights = Vec::new();
            self.actions(play.position(), &mut fights);
            let has_choice = |pair: &[Action]| pair[0].actor() == pair[1].actor();
            match fights[..] {
                [Action::Battle(id, at), ..] if !fights.windows(2).any(has_choice) => {
                    self.fight(play, id, at)
                }
                _ => return play.ask(self.clone()),
            }
        }
    }

    fn describe(&self, reader: Reader) -> String {
        format!(
            "Each of your figures next to an enemy fights one duel. {}",
            prose::duel(reader.scenario, &self.duel)
        )
    }
}

fn defenders(position: Position, at: Hex) -> Vec<Ranks> {
    position
        .state
        .forces
        .at(at)
        .map(|id| Ranks::of(position, id))
        .filter(|ranks| ranks.ready.count() > 0)
        .collect()
}

impl Fight {
    fn fight(&self, play: &mut Play, id: PieceId, at: Hex) {
        let (mut attackers, mut defenders) = (Ranks::of(play.position(), id), defenders(play.position(), at));
        while let Some(party) = defenders
            .iter_mut()
            .filter(|party| party.ready.count() > 0)
            .min_by_key(|party| party.ready.plain == 0)
            && let Some(attacker) = attackers.next()
            && let Some(defender) = party.next()
        {
            match duel::fight(play, &self.duel, (id, attacker), (party.id, defender)) {
                Verdict::Won(fate) => party.lose(defender, fate),
                Verdict::Tied => {}
                Verdict::Lost(fate) => {
                    attackers.lose(attacker, fate);
                    party.put_back(defender);
                }
            }
        }
        for ranks in defenders.into_iter().chain([attackers]) {
            ranks.casualties.take(play, ranks.id, Purpose::Duel);
            let piece = &mut play.state.forces[ranks.id];
            piece.resting = piece.figures().without(ranks.ready);
        }
    }
}

impl Decide for Fight {
    fn prompt(&self, _: Position) -> String {
        "Choose whom each party fights.".into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        for (id, piece) in position.command().filter(|&(id, _)| Ranks::of(position, id).ready.count() > 0) {
            for enemy in contact::enemies_beside(position, piece.side, piece.hex()) {
                let action = Action::Battle(id, position.piece(enemy).hex());
                if Ranks::of(position, enemy).ready.count() > 0 && actions.last() != Some(&action) {
                    actions.push(action);
                }
            }
        }
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Battle(id, at) = action else { return };
        self.fight(play, id, at);
        self.perform(play);
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        let Action::Battle(id, at) = action else { return None };
        let (attackers, defenders) = (Ranks::of(position, id).ready, defenders(position, at));
        let first = defenders.iter().min_by_key(|party| party.ready.plain == 0)?;
        let odds = duel::odds(position, &self.duel, [(id, attackers.one()?), (first.id, first.ready.one()?)]);
        let against = defenders.iter().fold(0_u8, |sum, party| sum.saturating_add(party.ready.count()));
        Some(Preview::Duels { figures: [attackers.count(), against], odds })
    }

    fn why_not(&self, _: Position, action: Action) -> Option<Refusal> {
        let reason = "Each figure in contact must fight once, against a neighbour who has not rebounded.";
        matches!(action, Action::Battle(..) | Action::Done).then(|| Refusal::new(reason))
    }
}
