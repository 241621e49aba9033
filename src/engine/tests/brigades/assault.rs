//! The first version, where it differs from the second.

use toml::{Table, Value};

use super::victory::at_nightfall;
use super::{Plain, battle};

fn assault(french: &str, british: &str) -> Plain {
    battle(french, british).first_version()
}

#[test]
fn the_fifth_marker_removes_a_unit_of_any_arm_on_either_side() {
    for unit in ["line", "guns", "horse"] {
        for (markers, left) in [(3, format!("{unit}*4")), (4, String::new())] {
            let mut fight = assault(&format!("{unit}*{markers} C7"), "line A7").start();
            assert_eq!(fight.step("continuous-fire", "").units_in("C7"), left);
            let mut fight = assault("line C7", &format!("{unit}*{markers} A7")).start();
            assert_eq!(fight.pass().step("continuous-fire", "").units_in("A7"), left);
        }
    }
}

#[test]
fn guns_fire_twice_and_battalions_once() {
    let mut fight = assault("line guns C7", "line A7").firing();
    assert_eq!(fight.throw("battle C7.1 A7; battle C7.2 A7", "51 | 51").options("battle"), ["C7.2 A7"]);
    assert_eq!(fight.throw("battle C7.2 A7", "51").next_turn(), "french");
}

#[test]
fn within_two_hexes_a_hit_by_guns_is_two_markers_and_one_test() {
    for (unit, at, left) in [("guns", "C7", "line*2"), ("guns", "D7", "line*1"), ("line", "B7", "line*1")] {
        let mut fight = assault(&format!("{unit} {at}"), "line A7").firing();
        fight.assert_hits_on(50, &format!("{at} A7"));
        assert_eq!(fight.throw(&format!("battle {at} A7"), "50 | 50").units_in("A7"), left);
    }
}

#[test]
fn two_rounds_of_canister_and_the_continuous_fire_wipe_out_a_fresh_battalion() {
    let mut fight = assault("column C7", "guns A7").start();
    fight.begin("").finish("").begin("").act("done");
    assert_eq!(fight.throw("battle A7 C7; battle A7 C7", "1 | 1 | 1").hexes_of("french"), []);
}

#[test]
fn cavalry_do_not_charge_but_close_a_zone_at_a_time() {
    assert_eq!(assault("horse D7", "line A7").ordering("D7").open_among("C7 B7"), "C7");
    assault("horse C7", "line A7").ordering("C7").assert_obeys_on(60, "to B7");
}

#[test]
fn the_higher_number_wins_a_round_with_no_die() {
    for (card, winner) in [("four", "french"), ("three", "nobody"), ("two", "british")] {
        let mut fight = assault("line K7", "line J7").melee(card, "three");
        assert_eq!(fight.throw(&format!("play {card}"), "").round_winners(), [winner]);
    }
}

#[test]
fn whoever_holds_most_of_the_five_works_after_twelve_turns_wins() {
    assert_eq!(at_nightfall(&assault("line V7, line W7", "line A7"), 12).winner(), Some("british"));
    assert_eq!(at_nightfall(&assault("line U7, line X7, line Y7", "line A7"), 12).winner(), Some("french"));
}

/// The keys to which a file gives the value that they have anyway.
fn repeated(file: &Table, base: &Table) -> Vec<String> {
    let within = |(key, value): (&String, &Value)| match (value, base.get(key)) {
        (Value::Table(inner), Some(Value::Table(base))) => repeated(inner, base),
        (_, old) => (old == Some(value)).then(|| key.clone()).into_iter().collect(),
    };
    file.iter().flat_map(within).collect()
}

#[test]
fn its_rules_file_extends_the_second_version_and_states_only_what_differs() {
    let [first, second]: [Table; 2] = [
        include_str!("../../../../rules/combat-zones-assault.toml"),
        include_str!("../../../../rules/combat-zones.toml"),
    ]
    .map(|text| text.parse().unwrap());
    assert_eq!(first["extends"].as_str(), Some("combat-zones"));
    assert_eq!(repeated(&first, &second), [""; 0]);
}
