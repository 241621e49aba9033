//! Games over ssh, on loopback.

use std::os::unix::fs::MetadataExt;

use russh::ChannelMsg;
use serde_json::Value as Json;
use vt100::{Color, MouseProtocolMode};

use super::pty::Terminal;
use super::ssh::{Guest, Host, Invitation, block_on};
use super::terminal::ENTER;
use super::{Home, LARGE, SMALL};

const ANY_PORT: &str = "--listen 127.0.0.1:0";

fn host(home: &Home, arguments: &str) -> Host {
    Host::start(home.path(), &format!("{arguments} {ANY_PORT}"))
}

#[test]
fn four_guests_play_the_mission_to_its_end_before_a_spectator() {
    let home = Home::new();
    let host = host(&home, "mission --seed 1");
    let seats: Vec<&str> = host.seats.iter().map(|(seat, _)| seat.as_str()).collect();
    assert_eq!(seats, ["chest", "garrison", "horn", "column", "spectators"]);
    let mut guests = [("chest", "Ann"), ("garrison", "Ben"), ("horn", "Cal"), ("column", "Dee")]
        .map(|(seat, name)| Guest::join(host.invitation(seat), SMALL, name));
    let mut spectator = Guest::connect(host.invitation("spectators"), SMALL);

    for turn in 0.. {
        let guest = guests[turn % 4].catch_up();
        if guest.shows("VICTORY") {
            break;
        }
        assert!(turn < 5000, "{}", guest.text());
        if guest.shows("p hint") {
            guest.send("pp").catch_up();
        }
    }
    let events = home.events("saves/mission-1.jsonl");
    let end = events.last().unwrap();
    assert_eq!((&end["type"], &end["by"]), (&"end".into(), &"flags".into()));
    let played =
        |wing: &&str| events.iter().filter(|event| event["type"] == "play" && event["wing"] == *wing).count();
    assert!(seats[..4].iter().all(|wing| played(wing) > 3));
    let headline = format!("{} VICTORY", end["winner"].as_str().unwrap().to_uppercase());
    assert!(guests.iter_mut().chain([&mut spectator]).all(|guest| guest.catch_up().shows(&headline)));
}

#[test]
fn a_wrong_code_is_refused_and_after_ten_so_is_the_address() {
    let home = Home::new();
    let mut host = host(&home, "duel");
    let right = host.invitation("patrol");
    let tries = |code: &str| {
        block_on(Invitation { code: code.into(), ..right.clone() }.log_in())
            .map(|handle| handle.is_some())
            .ok()
    };
    let near_miss = format!("{}{}", if right.code.starts_with('a') { 'b' } else { 'a' }, &right.code[1..]);
    assert_eq!(
        [&right.code, &near_miss, &right.code[1..], "root", ""].map(tries),
        [true, false, false, false, false].map(Some)
    );
    assert_eq!(["x"; 6].map(tries), [Some(false); 6]);
    assert_eq!(tries(&right.code), None);
    host.wait_for("127.0.0.1 has sent 10 wrong codes, and is locked out");
}

#[test]
fn a_guest_gets_no_command_subsystem_forwarding_or_second_channel() {
    let home = Home::new();
    let host = host(&home, "duel");
    let (invitation, mark) = (host.invitation("patrol"), home.path().join("mark"));
    block_on(async {
        for request in 0..3 {
            let handle = invitation.log_in().await.unwrap().unwrap();
            let mut channel = handle.channel_open_session().await.unwrap();
            match request {
                0 => channel.exec(true, format!("touch {}", mark.display())).await.unwrap(),
                1 => channel.request_subsystem(true, "sftp").await.unwrap(),
                _ => channel.request_x11(true, false, "x", "00", 0).await.unwrap(),
            }
            assert!(matches!(channel.wait().await, Some(ChannelMsg::Failure)), "request {request}");
            assert!(handle.channel_open_session().await.is_err());
            assert!(
                handle
                    .channel_open_direct_tcpip("127.0.0.1", invitation.port.into(), "127.0.0.1", 1)
                    .await
                    .is_err()
            );
            assert!(handle.tcpip_forward("127.0.0.1", 0).await.is_err());
        }
        let handle = invitation.log_in().await.unwrap().unwrap();
        let mut channel = handle.channel_open_session().await.unwrap();
        channel.request_shell(false).await.unwrap();
        let told = channel.wait().await;
        assert!(
            matches!(told, Some(ChannelMsg::ExtendedData { data, .. }) if data.starts_with(b"The game needs a terminal"))
        );
    });
    assert!(!mark.exists());
}

#[test]
fn a_key_out_of_turn_is_refused_and_no_key_signals_the_host() {
    let home = Home::new();
    let mut host = host(&home, "duel");
    let mut zulu = Guest::join(host.invitation("warband"), SMALL, "Cal");
    zulu.send("1").wait_for("It is not your turn.").send("\x1a\x1c\x04").catch_up();
    assert_eq!(home.events("saves/duel-1.jsonl").len(), 1);

    let screen = zulu.send("\x03").drain().screen();
    assert!(
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == MouseProtocolMode::None
    );
    assert!(zulu.shows("The same command brings you back.") && host.process.try_wait().unwrap().is_none());
    Guest::join(host.invitation("patrol"), SMALL, "Ann").wait_for("Play a card.");
}

#[test]
fn each_guest_has_their_own_size_colours_and_mouse() {
    let home = Home::new();
    let host = host(&home, "duel");
    let corner = |term, variables| {
        Guest::connect_with(host.invitation("spectators"), SMALL, term, variables)
            .screen()
            .cell(0, 0)
            .unwrap()
            .bgcolor()
    };
    assert!(matches!(corner("xterm", &[("COLORTERM", "truecolor")]), Color::Rgb(..)));
    assert!(matches!(corner("xterm-kitty", &[]), Color::Rgb(..)));
    assert!(matches!(corner("xterm-256color", &[]), Color::Idx(16..)));
    assert!(matches!(corner("vt100", &[]), Color::Idx(..8)));
    assert_eq!(corner("xterm-256color", &[("NO_COLOR", "1")]), Color::Default);

    let mut guest = Guest::join(host.invitation("patrol"), SMALL, "Ann");
    guest.resize((60, 20)).wait_for("It is 60x20").resize(LARGE).wait_for("1  Attack Centre");
    guest.click_on("1  Attack Centre").wait_for("In play.");
}

#[test]
fn a_guest_who_stops_reading_holds_nobody_up_and_has_a_whole_screen_on_return() {
    let home = Home::new();
    let host = host(&home, "duel");
    let mut player = Guest::join(host.invitation("patrol"), SMALL, "Ann");
    let [mut stalled, mut twin] = [0, 1].map(|_| Guest::connect(host.invitation("spectators"), LARGE));
    stalled.set_reading(false);
    for _ in 0..150 {
        player.send("1").wait_for("In play:").send("u").wait_for("Play a card.");
    }
    player.send("1a").wait_for("1 ordered.");

    let redraws = stalled.redraws;
    stalled.set_reading(true);
    let mut frames = 0;
    while stalled.redraws == redraws {
        stalled.frame();
        frames += 1;
    }
    assert!(frames < 150, "{frames} frames were kept for it");
    // The header may still have news of Ann's coming.
    let board = |guest: &Guest| guest.text().lines().skip(1).take(30).collect::<String>();
    assert_eq!(board(&stalled), board(twin.catch_up()));
}

#[test]
fn neither_dropping_a_guest_in_a_retreat_choice_nor_killing_the_host_loses_anything() {
    let home = Home::new();
    home.feed(
        "engine duel --save game.jsonl",
        "play attack-centre\norder E7\ndone\ndone\ndice flag cavalry\n",
    )
    .success();
    let first = host(&home, "game.jsonl");
    let (mut british, mut zulu) = (
        Guest::join(first.invitation("patrol"), SMALL, "Ann"),
        Guest::join(first.invitation("warband"), SMALL, "Cal"),
    );
    british.wait_for("Battle with").send(ENTER);
    zulu.wait_for("retreats to.");
    drop(zulu);
    british.wait_for("Waiting for Cal (Warband), who is not connected.");
    let mut zulu = Guest::connect(first.invitation("warband"), SMALL);
    zulu.wait_for("Welcome back").wait_for("Attack Centre").send(ENTER).wait_for("retreats to.");

    let (seats, invitation, events) =
        (first.seats.clone(), first.invitation("warband"), home.events("game.jsonl"));
    drop(first);
    zulu.drain();
    let second = Host::start(home.path(), "game.jsonl");
    assert_eq!(second.seats, seats);
    let mut zulu = Guest::connect(invitation, SMALL);
    zulu.wait_for("Welcome back")
        .send(ENTER)
        .wait_for("Cal (Warband)")
        .wait_for("retreats to.")
        .send("a")
        .wait_for("Play a card.");
    let after: Vec<Json> = home.events("game.jsonl");
    assert_eq!((&after[..events.len()], &after[events.len()]["type"]), (&events[..], &"retreat".into()));
    for file in ["host-key", "game.jsonl.guests"] {
        assert_eq!(home.path().join(file).metadata().unwrap().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_host_at_the_title_screen_opens_a_lobby_plays_a_seat_and_is_warned_before_closing() {
    let home = Home::new();
    home.write("saves/old.jsonl", "so that the battles come first");
    let mut host = Terminal::launch(home.path(), "", LARGE);
    host.wait_for("New game: Duel")
        .click_on("New game: Duel")
        .wait_for("Host it over ssh")
        .click_on("Host it over ssh");
    host.wait_for("‹ this machine only ›").wait_for("Player 1, at this keyboard");
    let mut guest = Guest::join(Invitation::read(&host.text(), &host.text()), SMALL, "Cal");
    host.wait_for("Cal, connected").send(ENTER).wait_for("Play a card.").send("1");
    guest.wait_for("In play: Attack Centre").send("/hello\r");
    host.wait_for("hello").send("q").wait_for("sends your guests away");
    assert!(host.send("qq").catch_up().shows("sends your guests away"));
    assert!(host.send("y").finish().success() && host.shows("assegai host "));
    assert!(guest.drain().shows("The host has closed the table."));
    Terminal::launch(home.path(), "", LARGE).wait_for("Host again: Duel");
}

#[test]
fn it_listens_on_loopback_unless_told_and_says_how_to_let_friends_in() {
    let home = Home::new();
    let first = Host::start(home.path(), "mission --player zulu=Cal --computer column=regular");
    assert!(
        first.said.contains("Listening on 127.0.0.1:") && first.said.contains("add --listen 0.0.0.0:"),
        "{}",
        first.said
    );
    assert_eq!(
        first.seats.iter().map(|(seat, _)| seat).collect::<Vec<_>>(),
        ["zulu", "garrison", "spectators"]
    );

    let taken = format!("127.0.0.1:{}", first.invitation("zulu").port);
    home.run(&format!("host duel --headless --listen {taken}"))
        .assert_fails(1, &format!("cannot listen on {taken}"));
    assert!(!home.path().join("saves/duel-1.jsonl").exists());
    home.run("host mission-1 --headless").assert_fails(1, "open in another game");
    home.run("host mission-1 --headless --seed 1").assert_fails(2, "for a new game");
    home.run("host duel --headless --public a;b").assert_fails(2, "a host's name");
    home.run("host duel").assert_fails(1, "--headless");
}

#[test]
fn a_headless_host_serves_on_after_a_hang_up() {
    let home = Home::new();
    let mut host = host(&home, "duel");
    Guest::join(host.signal("HUP").invitation("patrol"), SMALL, "Ann").wait_for("Play a card.");
    assert!(host.wait_for("has come in").signal("TERM").process.wait().unwrap().success());
}

#[test]
fn five_guests_all_keep_a_seat_in_a_rematch() {
    let home = Home::new();
    home.feed("engine combat-zones --save game.jsonl --player british-left=A --player british-right=B --player french-left=C --player french-centre=D --player french-right=E", "resign\n").success();
    let mut host = host(&home, "game.jsonl");
    let seats: Vec<String> = host.seats[..5].iter().map(|(seat, _)| seat.clone()).collect();
    let mut guests: Vec<Guest> =
        seats.iter().map(|seat| Guest::connect(host.invitation(seat), SMALL)).collect();
    for guest in &mut guests {
        guest.send(ENTER).wait_for("r rematch").send("r");
    }
    host.wait_for("A new game has begun");
    for (guest, seat) in guests.iter_mut().zip(&seats) {
        assert!(!guest.catch_up().shows("r rematch") && guest.shows("? help"), "{}", guest.text());
        assert!(block_on(host.invitation(seat).log_in()).unwrap().is_some());
    }
}

#[test]
fn a_host_whose_own_terminal_stops_reading_holds_up_no_guest_and_can_be_ended() {
    let home = Home::new();
    let mut host = Terminal::launch(home.path(), &format!("host duel --here zulu {ANY_PORT}"), (250, 80));
    let invitation = Invitation::read(&host.wait_for("Host key").text(), &host.text());
    host.send(ENTER).wait_for("? help");
    let reading = host.peer.reading.clone();
    let _stalled = reading.lock();
    host.send(&"\x0c".repeat(50));

    let mut guest = Guest::join(invitation, SMALL, "Ann");
    for _ in 0..20 {
        guest.send("1").wait_for("In play:").send("u").wait_for("Play a card.");
    }
    assert!(host.signal("TERM").wait().success());
    assert!(guest.drain().shows("The host has closed the table."));
}

#[test]
fn a_key_shows_the_commands_as_plain_text_with_the_mouse_released() {
    let home = Home::new();
    let name = "a-rather-long-name.somewhere.example.org";
    let mut host = Terminal::launch(home.path(), &format!("host mission --public {name} {ANY_PORT}"), SMALL);
    host.wait_for("How many are playing?")
        .send("2")
        .wait_for("‹ 2 ›")
        .send("t")
        .wait_for("Any key goes back.");
    // `contents` joins a line that the terminal has wrapped by itself, as a selection does.
    let contents = host.screen().contents();
    let commands =
        contents.lines().filter(|line| line.starts_with("ssh ") && line.ends_with(name) && line.len() > 80);
    assert_eq!(
        (commands.count(), host.screen().mouse_protocol_mode()),
        (2, MouseProtocolMode::None),
        "{contents}"
    );
    host.send("\x03").wait_for("At the table");
    assert_eq!(host.screen().mouse_protocol_mode(), MouseProtocolMode::AnyMotion);
}

#[test]
fn hosting_a_save_again_keeps_its_address_and_public_name_which_are_not_in_the_save() {
    let home = Home::new();
    let first =
        Host::start(home.path(), "duel --save game.jsonl --listen 127.0.0.2:0 --public example.org:22");
    let (seats, listening) = (first.seats.clone(), first.said.lines().next().unwrap().to_owned());
    assert!(
        listening.starts_with("Listening on 127.0.0.2:")
            && seats[0].1.contains("-p 22 ")
            && seats[0].1.ends_with("@example.org")
    );
    drop(first);
    let second = Host::start(home.path(), "game.jsonl");
    assert!(second.seats == seats && second.said.starts_with(&listening), "{}", second.said);
    assert!(
        !home.read("game.jsonl").contains("example.org") && !home.read("game.jsonl").contains("127.0.0.2")
    );
}

#[test]
fn a_file_in_the_place_of_the_codes_is_left_as_it_is() {
    let home = Home::new();
    home.write("x.guests", "Aunt Maud\n");
    home.run(&format!("host duel --headless --save x {ANY_PORT}"))
        .assert_fails(1, "x.guests, which holds something else");
    assert!(home.read("x.guests") == "Aunt Maud\n" && !home.path().join("x").exists());
}
