//! Wings that share a turn, on the full set-up.

use std::sync::Arc;

use crate::engine::tests::fight::Fight;
use crate::engine::tests::parties::built_in;
use crate::engine::{Die, Game, Journal, WingId};

const BRITISH: [&str; 3] = ["bromhead", "bourne", "chard"];

/// The first fire of a turn in which every unit has stood up. `player` says who holds a wing.
fn seated(player: impl Fn(&str) -> &str) -> Fight {
    let scenario = Arc::new(built_in("rorkes-drift"));
    let player = |wing: WingId| player(scenario.board.wings.id(wing));
    let mut game =
        Game::shared(scenario.clone(), 1, |one, other| player(one) == player(other), &mut Journal::default());
    game.queue_dice(&[Die::Number(6); 26]);
    let mut fight = Fight::new(game);
    fight.pass();
    fight
}

/// Who is asked in a step, if everybody passes up everything.
fn asked(fight: &Fight, step: &str) -> Vec<String> {
    let (mut fight, mut wings) = (fight.fork(), Vec::new());
    let round = fight.view().round();
    while fight.view().round() == round {
        wings.extend(
            (fight.game.scenario.steps.id(fight.view().step()) == step).then(|| fight.to_act().to_owned()),
        );
        fight.act("done");
    }
    wings
}

#[test]
fn wings_with_different_players_each_take_their_own_part_of_a_step() {
    let fight = seated(|wing| wing);
    assert_eq!(["first-fire", "redeploy", "second-fire"].map(|step| asked(&fight, step)), [BRITISH; 3]);
    assert_eq!(asked(&fight, "assault"), ["uthulwana", "indlondlo", "udloko", "indluyengwe"]);
}

#[test]
fn the_wings_of_one_player_act_as_one() {
    let fight = seated(|wing| if wing == "bourne" { "Ann" } else { "Ben" });
    assert_eq!(asked(&fight, "redeploy"), ["bromhead", "bourne"]);
    assert_eq!(asked(&fight, "assault"), ["uthulwana"]);
    assert_eq!(
        ["F5 E2", "H4 H1", "K4 L1"].map(|hexes| fight.can(&format!("battle {hexes}"))),
        [true, false, true]
    );
}

#[test]
fn a_player_moves_only_his_own_men() {
    let mut fight = seated(|wing| wing);
    assert_eq!(
        fight.act("done; done; done; done").options("pick"),
        ["G4", "G6", "G7", "H4", "H6", "H7", "I4", "I7", "J7"]
    );
}

#[test]
fn men_of_two_wings_in_a_hex_merge_only_if_one_player_holds_both() {
    let join = "pick G5; take 1; to G6";
    assert_eq!(seated(|_| "Ann").act("done").throw(join, "6 6").act("done").here("G6"), "soldier 4");
    assert_eq!(
        seated(|wing| wing).act("done; done; done").throw(join, "6 6").act("done").here("G6"),
        "soldier 3, soldier 1"
    );
}

#[test]
fn the_casualties_from_every_wings_fire_are_tested_together() {
    let mut fight = seated(|wing| wing);
    fight.throw("battle E5 H1", "6 6 6 1").act("done").throw("battle I4 H1", "6 6 1 1").act("done");
    assert_eq!(fight.throw("done", "1 1 | 2 2 2 2 2 | 2 3").routs(), ["H1"]);
}
