//! Turns, waiting, dropping out, and guests who do not keep up.

use std::time::Duration;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::{LARGE, Party, SMALL, Who};
use crate::engine::{Action, Dice, Die, Id};
use crate::net::ssh::call::{Call, ClientId};
use crate::net::{Presence, limits};
use crate::players::StandingOrder;
use crate::table::{Command, TableRequest};
use crate::tests::fixture::{self, COMPUTER, IDLE_TURN, THEN_A_FLAG, THEN_A_HIT, TO_MOVES};
use crate::tui::tests::typed;
use crate::tui::{Depth, Settings, console};

#[test]
fn keys_out_of_turn_change_nothing_and_say_whose_turn_it_is() {
    let mut party = Party::new();
    for seat in ["chest", "column", "spectators"] {
        let who = party.join(seat, SMALL);
        party
            .keys(who, "123 \rppux\x1b[A\x1b[Aa")
            .assert_shows(who, "It is not your turn. Waiting for Player 1 (Garrison), who is not connected.");
    }
    assert_eq!(party.hosted.table.log_len(), 1);
}

#[test]
fn the_hall_refuses_what_is_not_a_seats_to_ask_whatever_its_screen_does() {
    let mut party = Party::new();
    let guests = ["chest", "column", "spectators"].map(|seat| party.join(seat, SMALL));
    party.run("play attack-centre");
    let table = &party.hosted.table;
    let (garrison, british, before, seats) =
        (table.wing("garrison"), table.side("british"), table.game().clone(), table.seats().clone());
    for who in guests {
        let commands = [
            Command::Act(Action::Done),
            Command::Undo,
            Command::Resign(british),
            Command::AgreeDraw,
            Command::Dice(vec![Die::Number(6)]),
        ];
        let others = [
            TableRequest::AcceptProposal,
            TableRequest::StandingOrder(garrison, StandingOrder::FewestLosses),
        ];
        commands
            .map(TableRequest::Command)
            .into_iter()
            .chain(others)
            .for_each(|request| party.hosted.grant(who.id(), request));
    }
    assert!(party.hosted.table.game().state() == before.state() && *party.hosted.table.seats() == seats);
}

#[test]
fn a_swap_is_offered_on_one_screen_and_answered_on_another_with_a_bell_for_each_turn() {
    let mut party = Party::new();
    let [ann, ben, cal] = ["garrison", "column", "chest"].map(|seat| party.join(seat, SMALL));
    let bells =
        |party: &Party| [ann, ben, cal].map(|who| party.guests[who.0].received.matches('\x07').count());
    assert_eq!(bells(&party), [1, 0, 0]);
    party.keys(ann, "x22").assert_shows(ann, "A swap is offered. Waiting for Player 3 (Column).");
    party.assert_shows(ben, "Garrison offers Rally for your Bombard.").assert_never_sent(cal, "Bombard");
    assert_eq!(bells(&party), [1, 1, 0]);
    party.keys(ben, "a").assert_shows(ann, "Play a card.").keys(ann, "1");
    assert_eq!(
        (party.hosted.table.hand("column"), bells(&party)),
        (vec!["skirmish-right", "rally", "leadership"], [2, 1, 0])
    );
}

#[test]
fn a_waiting_player_reads_their_cards_and_the_board_and_keeps_their_place_as_play_goes_on() {
    let mut party = Party::new();
    let cal = party.join("chest", SMALL);
    party.assert_shows(cal, "Forced March").keys(cal, "\t").assert_shows(cal, "Order 2");
    party.keys(cal, "\x1b[A\x1b[C").assert_shows(cal, "D7, open ground");
    party
        .run(TO_MOVES)
        .run("move E7 E6")
        .assert_shows(cal, "D7, open ground")
        .assert_shows(cal, "In play: Attack Centre");
}

#[test]
fn an_onlooker_is_told_of_a_choice_that_moves_nothing_yet() {
    let mut party = Party::new();
    let spectator = party.join("spectators", SMALL);
    let before = party.run(TO_MOVES).run(THEN_A_HIT).settle().text(spectator);
    assert_ne!(party.run("convert 1").text(spectator), before);
}

#[test]
fn a_guest_who_drops_in_a_retreat_choice_comes_back_to_a_recap_and_that_choice() {
    let mut party = Party::new();
    let [ann, cal] = ["garrison", "chest"].map(|seat| party.join(seat, SMALL));
    party.run(TO_MOVES).run(THEN_A_FLAG).settle().assert_shows(cal, "retreats to.");
    party.call(Call::Leave(cal.id()));
    party.assert_shows(ann, "(Chest), who is not connected.");

    let mut party = party.restarted();
    let cal = party.arrive(party.code("chest"), LARGE);
    party
        .assert_shows(cal, "Welcome back")
        .assert_shows(cal, "Attack Centre")
        .keys(cal, "\r")
        .assert_shows(cal, "retreats to.");
    assert_eq!(party.keys(cal, "a").hosted.table.strength_at("E4"), 0);
}

#[test]
fn a_guest_who_stops_reading_is_sent_no_more_and_then_a_whole_screen() {
    let mut party = Party::new();
    let [ann, stalled, twin] = ["garrison", "spectators", "spectators"].map(|seat| party.join(seat, SMALL));
    party.guests[stalled.0].is_reading = false;
    party.run(TO_MOVES);
    for _ in 0..limits::FRAMES {
        party.keys(ann, "a\x7fu");
    }
    party.keys(ann, "a").settle();
    assert_eq!(party.guests[stalled.0].frames.len(), limits::FRAMES);

    party.guests[stalled.0].is_reading = true;
    party.deliver();
    let backlog = party.guests[stalled.0].received.len();
    party.keys(stalled, "\x0c");
    assert!(party.guests[stalled.0].received[backlog..].contains("\x1b[2J"));
    assert_eq!(party.text(stalled), party.text(twin));
}

#[test]
fn the_computer_plays_on_though_one_guest_has_a_page_open() {
    let mut party = Party::of(fixture::setup().seating("chest horn", &COMPUTER), Presence::Headless);
    let [ann, _] = ["garrison", "column"].map(|seat| party.join(seat, SMALL));
    party.keys(ann, "?").run(IDLE_TURN).settle();
    assert!(!party.hosted.table.computer_is_to_act());
}

#[test]
fn a_guests_settings_are_their_own_and_stay_with_their_seat() {
    let mut party = Party::new();
    let [ann, cal] = ["garrison", "chest"].map(|seat| party.join(seat, SMALL));
    party.keys(ann, "mkk\rjjl\x1b");
    assert!(party.text(ann).is_ascii() && !party.text(cal).is_ascii());
    let mut party = party.restarted();
    let ann = party.arrive(party.code("garrison"), SMALL);
    assert!(party.assert_shows(ann, "Play a card.").text(ann).is_ascii());
}

#[test]
fn every_board_can_be_played_with_a_guest_to_each_wing() {
    for setup in fixture::every_battle() {
        let (scenario, mut party) = (setup.scenario.clone(), Party::of(setup, Presence::Headless));
        let guests: Vec<Who> = scenario.board.wings.ids().map(|wing| party.join(wing, SMALL)).collect();
        for _ in 0..300 {
            let view = party.hosted.table.view(None);
            let Some(wing) = view.to_act().filter(|_| view.round() < 2) else { break };
            let who = guests[wing.index()];
            let key = if party.keys(who, "\x7f").text(who).contains("p accept plan") { "p" } else { "pp" };
            party.keys(who, key);
        }
        assert!(party.hosted.table.view(None).round() >= 2, "{}", scenario.board.name);
    }
}

#[test]
fn no_keys_clicks_or_sizes_from_any_screen_upset_the_hall() {
    const KEYS: [&str; 27] = [
        "y",
        "3",
        "\x1b[200~a\rb\x1b[201~",
        "\r",
        "\r",
        "\x1b",
        "\t",
        " ",
        "\x1b[A",
        "\x1b[B",
        "\x1b[C",
        "\x1b[D",
        "1",
        "2",
        "a",
        "p",
        "p",
        "m",
        "@",
        "/",
        "r",
        "n",
        "x",
        "u",
        "?",
        "名",
        "\x1a",
    ];
    let (mut party, mut rng) = (Party::of(fixture::setup(), Presence::Usual), Dice::new(5));
    let (mut guests, mut host_screen) = (Vec::new(), Buffer::empty(Rect::new(0, 0, 80, 24)));
    for _ in 0..1200 {
        guests.retain(|who: &Who| party.hosted.clients.contains_key(&who.id()));
        let click = format!("\x1b[<0;{};{}M", rng.below(82), rng.below(26));
        let keys = if rng.below(6) == 0 { &click } else { KEYS[rng.below(KEYS.len())] };
        match (rng.below(40), guests.get(rng.below(guests.len())).copied()) {
            (0, _) | (_, None) => {
                let seat = ["garrison", "chest", "column", "horn", "spectators"][rng.below(5)];
                guests.push(party.arrive(party.code(seat), SMALL));
            }
            (1, Some(who)) => party.call(Call::Resize(
                who.id(),
                console::window(
                    ([1, 80, 81, 120, 999][rng.below(5)], [1, 24, 24, 33][rng.below(4)]),
                    limits::WINDOW,
                ),
            )),
            (2..10, _) => {
                party.hosted.draw(ClientId::HOST, &mut host_screen, Settings::default().look(Depth::Full));
                for input in typed(keys) {
                    party.hosted.handle(ClientId::HOST, input);
                }
            }
            (10..14, _) => party.hosted.tick(Duration::from_secs(1)),
            (_, Some(who)) => {
                party.keys(who, keys);
            }
        }
    }
    let log = party.hosted.table.logs();
    assert!(log.len() > 10 && party.restarted().hosted.table.logs() == log);
}

#[test]
fn a_waiting_guest_sees_both_their_hands_whole_and_their_own_left_and_right() {
    let mut party =
        Party::of(fixture::setup().seating("chest horn", &fixture::person("Cal")), Presence::Headless);
    let cal = party.join("chest", SMALL);
    for words in
        ["Probe Centre", "Sniper", "Forced March", "Horn holds", "Counter-Attack", "Run", "Zulu left"]
    {
        party.assert_shows(cal, words);
    }
}

#[test]
fn a_refused_swap_is_told_to_its_offerer_and_so_is_why_there_is_no_other() {
    let mut party = Party::new();
    let [ann, ben] = ["garrison", "column"].map(|seat| party.join(seat, SMALL));
    party.keys(ann, "x22").run("refuse").assert_shows(ann, "Player 3 (Column) refuses the swap.");
    party.keys(ann, "x").assert_shows(ann, "You have no swap left this turn.");
    assert!(!party.text(ben).contains("refuses the swap"));
}

#[test]
fn no_remark_hides_that_the_game_is_not_saved() {
    let mut party = Party::new();
    let ann = party.join("garrison", SMALL);
    let save = party.hosted.table.save_path().unwrap().to_owned();
    std::fs::remove_file(&save).and_then(|()| std::fs::create_dir(&save)).unwrap();
    party.keys(ann, "1/hello\r").assert_shows(ann, "hello").assert_shows(ann, "NOT SAVED");
    party.keys(ann, "@").assert_shows(ann, "At the table").assert_shows(ann, "NOT SAVED");
}
