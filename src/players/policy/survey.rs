//! What is worked out once for a decision, and the policy's facts about the battle and about a piece.

use crate::engine::{Formation, Nerve, Piece, PieceId, Reserve, Ring, Sort, Stance, Standing, View};
use crate::hex::Hex;
use crate::players::chance::Ground;
use crate::players::fact::{flag, joined, other_tracks, share};
use crate::players::ways::stride;
use crate::players::{Evaluator, Task};

/// A weapon with no limit to its range is feared from so far.
const FAR: u16 = 12;

pub struct Survey<'a> {
    pub view: View<'a>,
    pub ground: &'a Ground,
    pub evaluator: &'a Evaluator<'a>,
    pub bodies: Vec<Body<'a>>,
    pub rings: Vec<Ring>,
    pub reserves: Vec<Reserve>,
    pub standing: Standing,
}

/// A party, or a stack of a brigade's units, as its neighbours see it.
pub struct Body<'a> {
    pub id: PieceId,
    pub piece: &'a Piece,
    pub hex: Hex,
    /// About 1 for one of the usual size.
    pub mass: f32,
    pub stride: u16,
    /// Of its fire, as things are.
    pub range: u16,
    pub is_helpless: bool,
    /// It is in no state to attack.
    pub is_weak: bool,
}

impl<'a> Body<'a> {
    fn new(view: View<'a>, id: PieceId) -> Self {
        let (rules, piece) = (&view.scenario().rules, view.piece(id));
        let (kind, strength, party) = (&rules.units[piece.kind], f32::from(piece.strength), piece.party);
        let is_ready = piece.is_loaded() && party.formation != Formation::Column;
        let weapon = kind.weapon.filter(|_| is_ready).map(|weapon| &rules.weapons[weapon]);
        Self {
            id,
            piece,
            hex: piece.hex(),
            mass: if piece.brigade.is_some() { strength / 14.0 } else { (strength / 4.0).sqrt().min(2.5) },
            stride: stride(rules, kind),
            range: weapon.map_or(0, |weapon| weapon.range.map_or(FAR, u16::from)),
            is_helpless: kind.figure().helpless,
            is_weak: party.nerve != Nerve::Steady
                || party.stance == Some(Stance::Lying)
                || party.ammunition == Some(0)
                || party.formation == Formation::Column
                || (rules.sort == Sort::Figures && kind.pace == 0 && kind.weapon.is_none()),
        }
    }
}

impl<'a> Survey<'a> {
    pub fn new(view: View<'a>, ground: &'a Ground, evaluator: &'a Evaluator<'a>) -> Self {
        let mut bodies: Vec<Body> = Vec::with_capacity(64);
        for (id, piece) in view.forces().iter().filter(|(_, piece)| !piece.is_leader) {
            let body = Body::new(view, id);
            match bodies.last_mut().filter(|last| piece.brigade.is_some() && last.hex == body.hex) {
                Some(stack) => stack.mass += body.mass,
                None => bodies.push(body),
            }
        }
        let (rings, reserves, standing) = (view.rings().collect(), view.reserves(), view.standing());
        Self { view, ground, evaluator, bodies, rings, reserves, standing }
    }

    pub fn battle(&self) -> [f32; 24] {
        let (view, rules, standing) = (self.view, &self.view.scenario().rules, &self.standing);
        let strength = |wanted: &dyn Fn(&Piece) -> bool| -> f32 {
            let pieces = view.forces().iter().filter(|(_, piece)| wanted(piece));
            pieces.map(|(_, piece)| f32::from(piece.strength)).sum()
        };
        let (own, all) = (strength(&|piece| Some(piece.side) == view.side()), strength(&|_| true));
        let runners =
            strength(&|piece| rules.units[piece.kind].haven.is_some_and(|haven| haven.track.is_some()));
        let score = standing.score.map_or(0.0, |score| f32::from(score.value));
        let goal =
            standing.score.and_then(|score| score.goal).map_or(1.0, |(_, least)| f32::from(least.max(1)));
        let to_spare = if runners > 0.0 { score + runners + 0.5 - goal } else { 0.0 };
        let held = standing.holders.iter().filter(|&&(_, holder)| Some(holder) == view.side());
        let [first, second] = other_tracks(view, standing, 10);
        let facts = [
            1.0,
            view.round() as f32 / 10.0,
            2.0 / (1 + view.round()) as f32,
            standing.last_round.map_or(0.0, |last| 2.0 / (1 + last.saturating_sub(view.round())) as f32),
            2.0 * (2.0 * own - all) / (all + 1.0),
            (own / 40.0).sqrt(),
            score / goal,
            to_spare / 4.0,
            (to_spare / 1.5).clamp(-1.0, 1.0),
            held.map(|&(zone, _)| share(rules.zones[zone].worth, 6.0)).sum(),
            first,
            second,
            flag(view.goes_again()),
            view.siege().given_up.iter().count() as f32 / 2.0,
            flag(view.siege().redoubt.is_some()),
            flag(view.subject().is_some()),
            flag(Some(view.scenario().side_of(view.turn())) != view.side()),
        ];
        joined(&facts, &self.melee().unwrap_or_default())
    }

    /// How a melee of cards stands.
    fn melee(&self) -> Option<[f32; 7]> {
        let (view, melee) = (self.view, self.view.melee()?);
        let own = usize::from(Some(view.piece(melee.leads[0]).side) != view.side());
        let cards = melee.leads.map(|id| view.hand_size(view.commander(view.piece(id).wing)) as f32);
        let nerve = melee.leads.map(|id| 3.0 * (view.morale(id, 1).unwrap_or(0.0) as f32 - 0.6));
        let won = melee.rounds_won.map(f32::from);
        Some([
            1.0,
            if own == 0 { 1.0 } else { -1.0 },
            cards[own] / 4.0,
            (cards[own] - cards[1 - own]) / 2.0,
            (won[own] - won[1 - own]) / 2.0,
            nerve[own],
            nerve[1 - own],
        ])
    }

    pub fn piece(&self, id: PieceId) -> [f32; 23] {
        let (piece, is_own) = (self.view.piece(id), Some(self.view.piece(id).side) == self.view.side());
        let (kind, party) = (&self.view.scenario().rules.units[piece.kind], piece.party);
        let task = (is_own && piece.brigade.is_some()).then(|| self.evaluator.mission(piece).task);
        [
            1.0,
            flag(!is_own),
            flag(piece.strength == 1),
            share(piece.strength.min(9), 6.0),
            share(piece.strength.saturating_sub(9), 3.0).sqrt(),
            flag(party.key.is_some() || piece.is_leader),
            party.ammunition.map_or(0.0, |turns| share(turns, 4.0)),
            flag(party.ammunition == Some(0)),
            share(party.wounded, 3.0),
            flag(party.formation == Formation::Square),
            flag(party.formation == Formation::Column),
            flag(piece.charging || party.stance == Some(Stance::Charging)),
            flag(party.stance == Some(Stance::AtWall)),
            flag(party.stance == Some(Stance::Over)),
            flag(party.duty.is_some()),
            flag(piece.moved),
            flag(kind.figure().helpless),
            flag(kind.haven.is_some_and(|haven| haven.track.is_none())),
            flag(kind.weapon.is_none()),
            flag(kind.moves == 0 && piece.brigade.is_some()),
            flag(task == Some(Task::Guard)),
            flag(task == Some(Task::Take)),
            flag(task == Some(Task::Hold)),
        ]
    }
}
