//! What comes before the hall: the gate, the address, the key, and a guest's bytes.

use std::fs;
use std::net::IpAddr;
use std::time::Instant;

use crate::engine::Dice;
use crate::net::call::Window;
use crate::net::code::Code;
use crate::net::gate::Gate;
use crate::net::keyboard::Keyboard;
use crate::net::{Doorway, limits, private};
use crate::tui::{Input, Key};

fn address(last: u8) -> IpAddr {
    [192, 0, 2, last].into()
}

#[test]
fn connections_are_limited_in_all_and_before_login_by_address() {
    let (mut gate, now) = (Gate::default(), Instant::now());
    assert!(!gate.let_in(address(1), limits::CONNECTIONS, now));
    assert_eq!((0..100).filter(|_| gate.let_in(address(1), 0, now)).count(), limits::ARRIVALS);
    assert!(gate.let_in(address(2), 0, now));
    gate.settle(address(1));
    assert_eq!((0..100).filter(|_| gate.let_in(address(1), 0, now)).count(), 1);
}

#[test]
fn too_many_wrong_codes_lock_out_their_address_for_a_while() {
    let (mut gate, now) = (Gate::default(), Instant::now());
    for _ in 0..limits::WRONG_CODES {
        assert!(!gate.is_locked(address(1), now));
        gate.note_wrong_code(address(1), now);
    }
    assert!(!gate.let_in(address(1), 0, now + limits::LOCK_OUT / 2) && gate.let_in(address(2), 0, now));
    assert!(gate.let_in(address(1), 0, now + limits::LOCK_OUT));
}

#[test]
fn a_window_is_held_to_the_limit_and_one_of_no_size_is_the_usual() {
    assert_eq!(Window::new(u32::MAX, 65_537), Window { columns: limits::WINDOW.0, rows: limits::WINDOW.1 });
    assert_eq!(Window::new(0, 0), Window { columns: 80, rows: 24 });
}

#[test]
fn a_command_has_the_public_name_and_port_if_there_are_any() {
    let code = Code::fresh().unwrap();
    let command = |listen: &str, public: Option<&str>| {
        Doorway::new(listen.parse().unwrap(), public.map(String::from), String::new())
            .command(code)
            .replace(&code.to_string(), "CODE")
    };
    assert_eq!(command("[::1]:7", None), "ssh -p 7 CODE@::1");
    assert_eq!(command("127.0.0.1:7", Some("example.org")), "ssh -p 7 CODE@example.org");
    assert_eq!(command("127.0.0.1:7", Some("example.org:22")), "ssh -p 22 CODE@example.org");
    assert_eq!(command("127.0.0.1:7", Some("[2001:db8::1]:22")), "ssh -p 22 CODE@2001:db8::1");
    assert!(!command("0.0.0.0:7", None).contains("0.0.0.0"));
}

#[test]
fn the_host_key_is_made_once_and_a_damaged_one_is_left_as_it_is() {
    let home = tempfile::tempdir().unwrap();
    let (key, path) = (|| private::host_key(home.path()), home.path().join("host-key"));
    assert_eq!(key().unwrap().public_key(), key().unwrap().public_key());
    fs::write(&path, "nonsense").unwrap();
    assert!(key().unwrap_err().to_string().contains("host-key is damaged"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "nonsense");
}

#[test]
fn keys_and_clicks_are_read_even_across_packets() {
    let mut keyboard = Keyboard::default();
    let packets: [&[u8]; 6] =
        [b"a\r\x1b[A\x1b[", b"<0;3;5M\xc3", b"\xa9\x03", b"\x1b", b"\x1b\x1b[B", b"\x1b[<65;1;1M"];
    let [a, enter, up, accent, escape, down] =
        [Key::Char('a'), Key::Enter, Key::Up, Key::Char('é'), Key::Escape, Key::Down].map(Input::Key);
    assert_eq!(
        packets.map(|packet| keyboard.read(packet)).concat(),
        [
            a,
            enter,
            up,
            Input::Click((2, 4).into()),
            accent,
            Input::Interrupt,
            escape,
            escape,
            down,
            Input::WHEEL_DOWN
        ]
    );
}

#[test]
fn after_any_bytes_at_all_the_next_key_is_still_heard() {
    const PIECES: [&[u8]; 22] = [
        b"\x1b[", b"\x1b[", b"\x1b", b"<", b"?", b">", b";", b":", b"0", b"1", b"200~", b"57399", b"99999",
        b"M", b"u", b"~", b" q", b"$y", b"R", b"]", b"P", b"\xff",
    ];
    let (mut keyboard, mut whim) = (Keyboard::default(), Dice::new(1));
    for _ in 0..20_000 {
        let junk: Vec<u8> =
            (0..whim.below(9)).flat_map(|_| PIECES[whim.below(PIECES.len())].to_vec()).collect();
        keyboard.read(&junk);
        assert_eq!(keyboard.read(b"\x1b[A").last(), Some(&Input::Key(Key::Up)), "{junk:?}");
    }
}
