//! The set-up, and the pack of cards.

use crate::engine::Scenario;
use crate::engine::core::Fate;
use crate::engine::tests::parties::built_in;
use crate::hex::Hex;

fn placed(scenario: &Scenario, kind: &str) -> Vec<(Hex, u8)> {
    let pieces = scenario.board.pieces.iter().filter(|piece| scenario.rules.units.id(piece.kind) == kind);
    pieces.map(|piece| (piece.hex, piece.strength)).collect()
}

fn distance(scenario: &Scenario, zone: &str, from: Hex) -> u16 {
    let zone = &scenario.board.zones[scenario.rules.zones.find(zone).unwrap()];
    zone.iter().map(|hex| hex.distance(from)).min().unwrap()
}

#[test]
fn booth_and_eleven_men_start_six_hexes_from_the_camp_and_twenty_six_from_the_farm() {
    let scenario = built_in("myers-drift");
    let [(at, 12)] = placed(&scenario, "survivors")[..] else { panic!("Booth has not eleven men") };
    assert!(scenario.board.pieces.iter().any(|piece| piece.key == scenario.rules.units.find("booth")));
    assert_eq!(distance(&scenario, "camp", at), 6);
    assert!(distance(&scenario, "farm", at) >= 26);
}

#[test]
fn three_groups_of_five_start_at_least_six_hexes_from_the_camp_and_outside_the_ring() {
    let scenario = built_in("myers-drift");
    let (groups, booth) = (placed(&scenario, "hunters"), placed(&scenario, "survivors")[0].0);
    assert_eq!(groups.len(), 3);
    for (at, strength) in groups {
        assert!(strength == 5 && distance(&scenario, "camp", at) >= 6 && at.distance(booth) > 3, "{at}");
    }
}

#[test]
fn the_camp_holds_twenty_british_and_an_iviyo_of_twenty() {
    let scenario = built_in("myers-drift");
    let [(at, 20)] = placed(&scenario, "plunderers")[..] else { panic!("there is no iviyo of 20") };
    assert_eq!(distance(&scenario, "camp", at), 0);
    assert_eq!(scenario.rules.tracks[scenario.rules.tracks.find("in-the-camp").unwrap()].start, 20);
}

#[test]
fn there_are_six_to_eight_patches_of_brush() {
    let scenario = built_in("myers-drift");
    let mut brush: Vec<Hex> =
        scenario.board.grid.hexes().filter(|&hex| scenario.terrain(hex).conceals).collect();
    let mut patches = 0;
    while let Some(first) = brush.pop() {
        patches += 1;
        let mut edge = vec![first];
        while let Some(hex) = edge.pop() {
            edge.extend(brush.extract_if(.., |other| other.distance(hex) == 1));
        }
    }
    assert!((6..=8).contains(&patches), "{patches} patches");
}

#[test]
fn the_camp_and_the_farm_are_drawn_where_their_zones_are() {
    let scenario = built_in("myers-drift");
    for hex in scenario.board.grid.hexes() {
        for name in ["camp", "farm"] {
            assert_eq!(scenario.terrain(hex).name == name, distance(&scenario, name, hex) == 0, "{hex}");
        }
    }
}

#[test]
fn in_the_pack_of_fifty_two_red_is_british_hearts_kill_and_aces_strike_the_leader() {
    let Scenario { rules, deck, .. } = built_in("myers-drift");
    assert_eq!(deck.copies().count(), 52);
    for suit in ["hearts", "diamonds", "clubs", "spades"] {
        let cards: Vec<_> = deck.cards.iter().filter(|(id, _)| deck.cards.id(*id).ends_with(suit)).collect();
        assert_eq!(cards.len(), 13);
        for (id, card) in cards {
            let (id, turned) = (deck.cards.id(id), card.turned.unwrap());
            assert_eq!(
                rules.sides.id(turned.acts) == "british",
                ["hearts", "diamonds"].contains(&suit),
                "{id}"
            );
            assert_eq!(turned.hit == Fate::Killed, suit == "hearts", "{id}");
            assert_eq!(turned.strikes_leader, id.starts_with("ace"), "{id}");
        }
    }
}
