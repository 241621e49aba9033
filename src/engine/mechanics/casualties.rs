//! Figures lost from a party.

use crate::engine::state::{Badge, Fate, Figures, PieceId};
use crate::engine::{Event, Play, Purpose};

/// Losses that have been rolled, and are yet to be taken off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Casualties {
    pub killed: Figures,
    pub wounded: Figures,
}

impl Casualties {
    pub fn killing(killed: Figures) -> Self {
        Self { killed, ..Self::default() }
    }

    pub fn add(&mut self, figures: Figures, fate: Fate) {
        let tally = if fate == Fate::Killed { &mut self.killed } else { &mut self.wounded };
        *tally = tally.with(figures);
    }

    pub fn all(self) -> Figures {
        self.killed.with(self.wounded)
    }

    /// A kind that does not carry its wounded loses them with the dead.
    pub fn take(self, play: &mut Play, id: PieceId, by: Purpose) {
        let lost = self.all();
        if lost.count() == 0 {
            return;
        }
        let carried =
            if play.position().kind(id).carriers.is_some() { self.wounded } else { Figures::default() };
        let piece = &mut play.state.forces[id];
        let (badge, hex) = (piece.badge(), piece.hex());
        let key = piece.party.key.take_if(|_| lost.key);
        piece.strength -= lost.count();
        piece.party.wounded = piece.party.wounded.saturating_add(carried.count());
        let (left, dead) = (piece.strength, lost.without(carried));

        play.state.fallen.extend(std::iter::repeat_n(badge, dead.plain.into()));
        play.state.fallen.extend(key.filter(|_| dead.key).map(|kind| Badge { kind, ..badge }));
        play.report(Event::Casualties {
            piece: badge,
            hex,
            killed: dead.count(),
            wounded: carried.count(),
            key,
            left,
            by,
        });
        if left == 0 {
            abandon_wounded(play, id, 0);
            play.state.forces.remove(id);
        }
    }
}

/// All but this many of a party's wounded are left behind, and die.
pub fn abandon_wounded(play: &mut Play, id: PieceId, kept: u8) {
    let piece = &mut play.state.forces[id];
    let wounded = piece.party.wounded.saturating_sub(kept);
    if wounded > 0 {
        piece.party.wounded -= wounded;
        let (badge, hex) = (piece.badge(), piece.hex());
        play.state.fallen.extend(std::iter::repeat_n(badge, wounded.into()));
        play.report(Event::Abandon { piece: badge, hex, wounded });
    }
}
