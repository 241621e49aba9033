//! What must hold after every action of any game.

use std::sync::Arc;

use crate::engine::core::Position;
use crate::engine::figures::crowding;
use crate::engine::scenario::Storey;
use crate::engine::tests::parties::built_in;
use crate::engine::{Dice, Game, Journal, PieceId};
use crate::players::Level;

#[test]
fn whatever_seven_players_do_the_game_ends_and_every_piece_stands_where_it_may() {
    let scenario = Arc::new(built_in("rorkes-drift"));
    for (seed, zulus) in (0..8).zip([Level::Solo, Level::Random].into_iter().cycle()) {
        let mut game =
            Game::shared(scenario.clone(), seed, |one, other| one == other, &mut Journal::default());
        let mut dice = Dice::new(seed);
        while let Some(wing) = game.to_act() {
            let level = if Level::Solo.suits(&scenario, wing) { zulus } else { Level::Random };
            game.apply(level.choose(game.actor_view(), &mut dice).unwrap(), &mut Journal::default()).unwrap();
            for (id, piece) in game.state.forces.iter() {
                let is_lawful = match piece.party.stance {
                    Some(_) => has_open_ground_to_itself(game.position(), id),
                    None => scenario.rules.besieges(piece.side) || has_room_in_the_post(game.position(), id),
                };
                assert!(is_lawful, "seed {seed}: {piece:?}");
            }
        }
        assert!(game.outcome().unwrap().grade.is_some(), "seed {seed}");
    }
}

/// A climber may stand in its second hex.
fn has_open_ground_to_itself(position: Position, id: PieceId) -> bool {
    let unit = position.piece(id);
    let others =
        position.state.forces.iter().filter(|&(other, piece)| {
            other != id && (piece.side != unit.side || piece.party.stance.is_some())
        });
    let taken: Vec<_> = others.flat_map(|(_, piece)| piece.hexes()).collect();
    unit.hexes().all(|hex| position.scenario.storey(hex) == Storey::Ground && !taken.contains(&hex))
}

fn has_room_in_the_post(position: Position, id: PieceId) -> bool {
    let (Position { scenario, state }, at) = (position, position.piece(id).hex());
    let friends = state.forces.at(at).filter(|&other| position.piece(other).side == position.piece(id).side);
    let men: u8 =
        friends.map(|other| crowding::bulk(position, other, position.piece(other).figures(), at)).sum();
    let most = match (state.own.siege.redoubt, scenario.storey(at)) {
        (Some(redoubt), _) if scenario.board.zones_at[at].contains(redoubt.site) => {
            if scenario.rules.zones.id(redoubt.site) == "store-redoubt" { 6 } else { 10 }
        }
        (_, Storey::Roof) => 5,
        (_, Storey::Room) => 2,
        (_, Storey::Ground) => 6,
    };
    scenario.is_inside(at) && men <= most
}
