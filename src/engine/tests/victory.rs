//! Flags, and the end of the game.

use super::field::Field;

const KILL: &str = "sabres sabres cavalry cavalry";

#[test]
fn only_a_destroyed_unit_is_a_flag_and_its_own_side_loses_it() {
    let mut fight = Field::new().with("infantry", "E5 F5").with("impi", "E4 A1").battling("E5 F5");
    assert_eq!(fight.battle("E5 E4", "sabres cavalry cavalry cavalry").flags_lost("zulu"), 0);
    fight.battle("F5 E4", "sabres sabres sabres sabres");
    assert_eq!(["zulu", "british"].map(|side| fight.flags_lost(side)), [1, 0]);
}

#[test]
fn the_game_ends_the_moment_a_side_reaches_its_limit() {
    let field = Field::new().with("infantry", "C5 E5 G5").with("impi", "C4 G4").with_in("horn", "impi", "E4");
    let mut fight = field.defeated_at(1, 2).battling("C5 E5 G5");
    assert_eq!(fight.battle("C5 C4", KILL).winner(), None);
    assert_eq!(fight.battle("E5 E4", KILL).winner(), Some("british"));
    assert_eq!((fight.to_act(), fight.actions().len(), fight.hand("garrison").len()), ("", 0, 2));
}

#[test]
fn a_leader_is_a_flag_like_any_unit() {
    let field = Field::new().with("cavalry", "E5 A9").with("leader", "E5").with("impi", "D4 E4");
    let mut fight = field.defeated_at(2, 2).battling("D4 E4");
    assert_eq!(fight.battle("D4 E5", "sabres sabres cavalry cavalry").winner(), None);
    assert_eq!(fight.battle("E4 E5", KILL).winner(), Some("zulu"));
}

#[test]
fn a_unit_lost_in_retreat_can_end_the_game() {
    let mut fight =
        Field::new().with("infantry", "E2").with("impi", "E1 A1").defeated_at(1, 1).battling("E2");
    assert_eq!(fight.battle("E2 E1", "flag flag cavalry cavalry").winner(), Some("british"));
}

#[test]
fn the_second_half_of_a_split_is_not_rolled_once_the_game_is_won() {
    let mut fight = Field::new().with("gatling", "E5").with("impi", "D5 F5").defeated_at(1, 1).battling("E5");
    fight.dice("sabres sabres").act("split E5; target D5; target F5; take 2");
    assert_eq!((fight.winner(), fight.rolls()), (Some("british"), vec![2]));
}

#[test]
fn with_no_limit_a_side_fights_to_its_last_piece() {
    let mut fight = Field::new().with("infantry", "E5 G5").with("impi", "E4 G4").battling("E5 G5");
    assert_eq!(fight.battle("E5 E4", KILL).winner(), None);
    assert_eq!(fight.battle("G5 G4", KILL).winner(), Some("british"));
}
