//! Two games that differ only in a secret send the same bytes to whoever may not know it.

use super::{LARGE, Party, SMALL, Who};
use crate::engine::Action;
use crate::net::Presence;
use crate::players::Evaluator;
use crate::table::Command;
use crate::tests::fixture;

/// All that a player can look at.
const PRYING: &str = "\t\t\t\t\x1b[A\x1b[Dvv??@@";

#[test]
fn an_enemy_hand_makes_no_difference_to_a_guests_or_a_spectators_frames() {
    let frames = |board: &str, swap: &str| {
        let mut party = Party::of(fixture::setup_of(board), Presence::Headless);
        let seats = [
            ("garrison", SMALL),
            ("column", LARGE),
            ("spectators", SMALL),
            ("spectators", LARGE),
            ("chest", LARGE),
        ];
        let guests = seats.map(|(seat, window)| party.join(seat, window));
        for line in ["play attack-centre; done", swap, "accept", "play probe-centre; order G4", "done; done"]
        {
            party.run(line).settle();
            guests.iter().fold(&mut party, |party, &who| party.keys(who, PRYING));
        }
        party.keys(guests[0], "q");
        let back = party.arrive(party.code("garrison"), SMALL);
        assert_eq!(party.assert_shows(back, "Swaps a card").hosted.table.actor(), "column");
        party.guests.into_iter().map(|guest| guest.received).collect::<Vec<_>>()
    };
    let twin =
        fixture::BOARD.replace("sniper", "?").replace("hit-and-run", "sniper").replace('?', "hit-and-run");
    let (one, other) =
        (frames(fixture::BOARD, "swap sniper assault-left"), frames(&twin, "swap forced-march sniper"));
    let are_same: Vec<bool> = one.iter().zip(&other).map(|(one, other)| one == other).collect();
    assert_eq!(are_same, [true, true, true, true, false, true]);
}

#[test]
fn a_secret_melee_card_makes_no_difference_until_both_are_shown() {
    let frames = |choice: usize| {
        let mut party = Party::of(fixture::built_in("combat-zones"), Presence::Headless);
        let table = &mut party.hosted.table;
        while !matches!(table.actor_view().actions(), [Action::Play(_), Action::Play(_), ..]) {
            table.command(&Command::Act(Evaluator::new(table.actor_view()).best().unwrap().0)).unwrap();
        }
        let (attacker, card, events) =
            (table.actor().to_owned(), table.lines()[choice].clone(), table.log_len());
        let scenario = table.shared_scenario();
        let enemies = scenario.wings_of(scenario.rules.enemy_of(table.actor_view().side().unwrap()));
        let mut guests: Vec<Who> =
            enemies.map(|wing| party.join(scenario.board.wings.id(wing), LARGE)).collect();
        guests.push(party.join("spectators", SMALL));

        party.run(&card).settle();
        assert!(party.hosted.table.actor() != attacker && party.hosted.table.log_len() == events);
        guests.iter().fold(&mut party, |party, &who| party.keys(who, PRYING));
        let before: Vec<String> = party.guests.iter().map(|guest| guest.received.clone()).collect();
        let answer = party.hosted.table.lines()[0].clone();
        party.run(&answer).settle();
        (before, party.guests.pop().unwrap().received)
    };
    let (one, other) = (frames(0), frames(1));
    assert!(one.0 == other.0, "the frames differ before the reveal");
    assert!(one.1 != other.1, "the reveal shows nothing");
}

#[test]
fn a_spectator_sees_no_hand_even_where_hands_were_open_and_no_guest_sees_a_code_or_a_path() {
    let mut setup = fixture::setup();
    setup.seats.open_hands = true;
    let mut party = Party::of(setup, Presence::Headless);
    let [spectator, player] = ["spectators", "garrison"].map(|seat| party.join(seat, LARGE));
    party
        .keys(spectator, PRYING)
        .keys(player, PRYING)
        .assert_shows(player, "Rally")
        .assert_never_sent(player, "Sniper");
    party
        .assert_never_sent(spectator, "Rally")
        .assert_never_sent(spectator, "Sniper")
        .assert_never_sent(player, "Seed");

    party.run("resign").settle();
    let folder = party.folder.path().file_name().unwrap().to_str().unwrap().to_owned();
    for secret in ["chest", "garrison", "spectators"]
        .map(|seat| party.code(seat).to_string())
        .into_iter()
        .chain([folder])
    {
        party.keys(player, "wm\x1b").assert_never_sent(player, &secret).assert_never_sent(spectator, &secret);
    }
}

#[test]
fn a_guest_springs_an_ambush_that_the_attacker_could_not_have_seen() {
    let asked = |horn_holds: &str| {
        let mut party = Party::of(fixture::tactics(horn_holds), Presence::Headless);
        let [garrison, horn] = ["garrison", "horn"].map(|seat| party.join(seat, SMALL));
        party
            .run(fixture::TO_MOVES)
            .run("done; battle I7 I6")
            .settle()
            .assert_shows(horn, "attacks your impi I6");
        party.keys(garrison, "x").assert_shows(garrison, "It is not your turn");
        (party.text(garrison), party, garrison, horn)
    };
    let (frame, mut party, garrison, horn) = asked("ambush");
    assert_eq!(frame, asked("rally").0);
    party
        .assert_never_sent(garrison, "Donga")
        .keys(horn, "1")
        .settle()
        .keys(garrison, "v")
        .assert_shows(garrison, "answers with Out of the Donga");
}
