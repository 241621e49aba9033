//! The facts about a piece's close combat, where that is not a matter of single blows.

use super::blows::Fighter;
use crate::engine::{Sort, Stance, View};
use crate::players::fact::{flag, share};

/// From so many hexes a brigade can be in a melee within a turn or two.
const CLOSING: u16 = 4;

/// The casualties by which a unit's nerve is measured.
const VOLLEY: u8 = 5;

pub type Melees = [f32; 12];

pub fn describe(view: View, fighter: &Fighter, all: &[Fighter]) -> Melees {
    match view.scenario().rules.sort {
        Sort::Brigades if !fighter.piece.is_leader => of_stack(view, fighter, all),
        Sort::Siege if is_on_its_feet(fighter) => of_assault(view, fighter, all),
        _ => None,
    }
    .unwrap_or_default()
}

/// How a brigade's stack would stand in a melee of cards with its nearest enemy: as attacker, and as defender.
fn of_stack(view: View, fighter @ &Fighter { id, piece, .. }: &Fighter, all: &[Fighter]) -> Option<Melees> {
    let gap = |other: &Fighter| piece.hex().distance(other.piece.hex());
    let enemies = all.iter().filter(|other| other.piece.side != piece.side && !other.piece.is_leader);
    let enemy = enemies.min_by_key(|other| gap(other)).filter(|other| gap(other) <= CLOSING)?;
    let edge = |from: &Fighter, at: &Fighter| {
        view.hands(from.id, at.piece.hex())
            .map_or(0.0, |[own, other]| (f32::from(own) - f32::from(other)) / 3.0)
    };
    let (attacking, defending, is_met) = (edge(fighter, enemy), -edge(enemy, fighter), flag(gap(enemy) == 1));
    let is_to_move = flag(view.scenario().side_of(view.turn()) == piece.side);
    Some([
        1.0,
        flag(gap(enemy) == 2),
        attacking,
        defending,
        is_met * is_to_move,
        is_met * is_to_move * attacking,
        is_met * is_to_move * attacking * share(enemy.units, 3.0),
        is_met * (1.0 - is_to_move),
        is_met * (1.0 - is_to_move) * defending,
        is_met * (fighter.strength / f32::from(fighter.units) - enemy.strength / f32::from(enemy.units))
            / 3.0,
        view.morale(id, 1).unwrap_or(0.0) as f32,
        flag(view.is_under_fire(id)),
    ])
}

fn is_on_its_feet(fighter: &Fighter) -> bool {
    fighter.piece.party.stance.is_some_and(|stance| stance != Stance::Lying)
}

/// What a unit at a post could do, and how likely it is to be there still: after the fire, and after its neighbours' routs.
fn of_assault(view: View, &Fighter { id, piece, .. }: &Fighter, all: &[Fighter]) -> Option<Melees> {
    let defenders = view.scenario().rules.enemy_of(piece.side);
    let frailty = |id| Some(*view.breaking(id, VOLLEY)?.last()? as f32);
    let is_beside = |other: &&Fighter| {
        other.id != id
            && is_on_its_feet(other)
            && other.piece.hexes().any(|at| piece.hexes().any(|hex| hex.distance(at) <= 1))
    };
    let (neighbours, panic) = all
        .iter()
        .filter(is_beside)
        .fold((0.0, 0.0), |(count, panic), other| (count + 1.0, panic + frailty(other.id).unwrap_or(0.0)));
    let (own, rifles) = (frailty(id)?, share(view.rifles_on(piece.hex(), defenders), 20.0));
    let touched: f32 = view.touched(id).map(|hex| f32::from(view.men_at(hex, defenders))).sum();
    let (harm, stays) = (touched.min(6.0) / 3.0, (1.0 - own) / (1.0 + rifles) / (1.0 + panic));
    let is_placed = flag(piece.moved || piece.party.stance != Some(Stance::Charging));
    Some([
        own,
        rifles,
        is_placed,
        is_placed * rifles,
        is_placed * neighbours / 2.0,
        is_placed * panic,
        is_placed * neighbours * own,
        flag(touched > 0.0),
        touched / 8.0,
        harm,
        3.0 * harm * stays,
        3.0 * stays * flag(piece.party.flank.is_some()),
    ])
}
