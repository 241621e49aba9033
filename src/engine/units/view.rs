//! What a player can work out about battle dice.

use super::outlook::ROOMY;
use super::pool::Pool;
use super::{attack, lasting, retreat};
use crate::engine::core::{Action, Asked, Dice, InForce, Journal, Orders, PieceId, View};
use crate::engine::lists::{Decision, Event};
use crate::hex::Hex;

impl View<'_> {
    /// The battle dice that a piece would roll at a hex from another, with whatever orders it now has.
    pub fn dice_from(self, id: PieceId, from: Hex, at: Hex) -> u8 {
        attack::dice_from(self.position(), id, from, at).map_or(0, |(pool, _)| pool.dice())
    }

    /// Whether a piece could attack anybody on some orders, from where it stands or after a move.
    pub fn has_target(self, id: PieceId, orders: Orders) -> bool {
        let mut stands = self
            .ends(id, orders)
            .into_iter()
            .filter(|&(to, length)| self.may_battle_at(orders, to, length))
            .map(|(to, _)| to)
            .chain((orders.battles > 0).then(|| self.piece(id).hex()));
        stands.any(|from| {
            let mut enemies = self.forces().iter().filter(|(_, enemy)| enemy.side != self.piece(id).side);
            enemies.any(|(_, enemy)| {
                orders.attacks.includes(from.distance(enemy.hex()))
                    && self.dice_from(id, from, enemy.hex()) > 0
            })
        })
    }

    /// Where a unit could end after turning so many hits, each with the retreat that must then be named, if one must.
    pub fn ends_of_turning(self, turning: Action) -> Vec<(Hex, Option<Action>)> {
        let (Some(id), mut game, mut journal) =
            (self.subject(), self.imagine(&mut Dice::new(0)), Journal::default())
        else {
            return Vec::new();
        };
        if game.apply(turning, &mut journal).is_ok()
            && game.actor_view().is_asked(Asked::Retreat)
            && game.actor_view().subject() == Some(id)
        {
            return game
                .actions()
                .iter()
                .filter_map(|&retreat| Some((retreat.hex()?, Some(retreat))))
                .collect();
        }
        let mut own = journal.events.iter().take_while(|event| event.dice().is_none());
        let end =
            own.find_map(|event| if let Event::Retreat(journey) = event { Some(journey.to) } else { None });
        vec![(end.unwrap_or(self.piece(id).hex()), None)]
    }

    /// The attacker and his target, while an attack waits for an answer. Both sides know them.
    pub fn declared(self) -> Option<[PieceId; 2]> {
        let Decision::Reacting(reacting) = self.game.decision()? else { return None };
        Some([reacting.attack.attacker, reacting.attack.target])
    }

    /// What some lasting effects would do to an attack: the change in its dice, and the flags that are ignored.
    pub fn edge_from(self, effects: &[InForce], attacker: PieceId, target: PieceId, range: u16) -> (i8, u8) {
        let pool = lasting::for_attacker(self.position(), effects, attacker, range, Pool::default());
        let (pool, ignored_flags) = lasting::for_target(self.position(), effects, target, range, (pool, 0));
        (pool.terms().iter().fold(0, |sum, term| sum.saturating_add(term.dice)), ignored_flags)
    }

    /// The battle dice that an attack from one hex on another would lose.
    pub fn cover(self, from: Hex, at: Hex) -> u8 {
        attack::cover(self.position(), from, at)
    }

    /// How many hexes a unit could retreat without loss, as far as that is likely to matter.
    pub fn room_to_retreat(self, id: PieceId) -> u8 {
        retreat::room(self.position(), id, ROOMY)
    }
}
