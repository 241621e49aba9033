//! Chat, and the things that players must agree on.

use super::{LARGE, Party, SMALL, Who};
use crate::net::limits;
use crate::tests::fixture;
use crate::tui::{LONGEST_REMARK, Motion};

fn full_table() -> (Party, [Who; 5]) {
    let mut party = Party::new();
    let guests = ["garrison", "column", "chest", "horn", "spectators"].map(|seat| party.join(seat, SMALL));
    (party, guests)
}

#[test]
fn chat_goes_to_allies_unless_it_is_turned_to_everyone() {
    let (mut party, [ann, ben, cal, _, spectator]) = full_table();
    party.keys(ann, "/hold-the-wall\r").assert_shows(ben, "Player 1, to allies:  hold-the-wall");
    party.keys(ann, "/\tgood-luck\r").keys(spectator, "/\tpsst\r");
    for who in [cal, spectator] {
        party.keys(who, "/").assert_shows(who, "good-luck").assert_never_sent(who, "hold-the-wall");
    }
    party.assert_shows(spectator, "Spectator, aside:  psst").assert_never_sent(cal, "psst");
    party.settle().assert_shows(ben, "/ chat (2)").keys(ben, "/\x1b");
    assert!(!party.text(ben).contains("chat ("));
}

#[test]
fn chat_is_limited_in_length_and_in_pace_and_stays_text() {
    let mut party = Party::new();
    let [ann, ben] = ["garrison", "column"].map(|seat| party.join(seat, LARGE));
    party
        .keys(ann, &format!("/\u{9b}2J\x07\u{202e}\x1b]0;x\x07{}\r", "z".repeat(2 * LONGEST_REMARK)))
        .keys(ben, "/");
    let heard = |party: &Party| {
        party.hosted.invitations.talk.heard_by(party.hosted.table.scenario(), party.hosted.wings(ben.id()))
    };
    let text = heard(&party).pop().unwrap().text.clone();
    assert!(text.starts_with("2J\u{fffd}zz") && text.chars().count() == LONGEST_REMARK, "{text}");
    party.assert_never_sent(ben, "\u{9b}").assert_never_sent(ben, "\x07").assert_never_sent(ben, "\x1b]");

    let before = heard(&party).len();
    party.keys(ann, &"/again\r".repeat(limits::REMARKS as usize)).assert_shows(ann, "That was not sent.");
    assert_eq!(heard(&party).len(), before + limits::REMARKS as usize - 1);
    party.hosted.tick(limits::REMARK_GAP);
    party.keys(ann, "/at-last\r").assert_shows(ben, "at-last");
}

#[test]
fn a_side_resigns_only_when_all_its_players_would() {
    let (mut party, [ann, ben, cal, _, spectator]) = full_table();
    let resign = Motion::Resign(party.hosted.table.side("british"));
    party.keys(ann, "mj\rj\r").assert_shows(ben, "I would resign.").assert_never_sent(cal, "resign");
    party.hosted.propose(cal.id(), resign);
    party.hosted.propose(spectator.id(), resign);
    assert!(party.hosted.table.view(None).outcome().is_none());
    party
        .keys(ben, "mj")
        .assert_shows(ben, "▸ Agree to resign")
        .keys(ben, "\r")
        .assert_shows(spectator, "ZULU VICTORY");
}

#[test]
fn a_draw_takes_every_player_and_the_offer_lapses_after_the_next_round() {
    let (mut party, guests) = full_table();
    guests[..3].iter().for_each(|who| party.hosted.propose(who.id(), Motion::Draw));
    let mut rng = crate::engine::Dice::new(1);
    while party.hosted.table.view(None).round() < 3 {
        assert_eq!(party.hosted.motions_for(party.hosted.wings(guests[3].id())), [Motion::Draw]);
        party.hosted.table.act_at_random(&mut rng);
        party.hosted.lapse_votes();
    }
    for who in guests[..4].iter().rev() {
        assert!(party.hosted.table.view(None).outcome().is_none());
        party.hosted.propose(who.id(), Motion::Draw);
    }
    assert_eq!(party.hosted.table.view(None).outcome().map(|outcome| outcome.winner), Some(None));
}

#[test]
fn in_a_rematch_the_guests_change_sides_and_keep_their_codes_and_old_plans_are_forgotten() {
    let (mut party, guests) = full_table();
    let (code, first_save) = (party.code("garrison"), party.hosted.table.save_path().unwrap().to_owned());
    party.keys(guests[0], "/hold-the-wall\r").run("resign").settle();
    guests.iter().fold(&mut party, |party, &who| party.keys(who, "r"));

    assert!(party.code("chest") == code && party.hosted.table.save_path() != Some(&first_save));
    party
        .assert_shows(guests[2], "Play a card.")
        .keys(guests[2], "/")
        .assert_never_sent(guests[2], "hold-the-wall");
    party.assert_shows(guests[0], "Chest holds");
    assert!(party.restarted().code("chest") == code);
}

#[test]
fn a_paste_goes_into_the_chat_whole_or_not_at_all() {
    let mut party = Party::new();
    let [ann, ben] = ["garrison", "column"].map(|seat| party.join(seat, LARGE));
    party
        .keys(ann, &format!("/\x1b[200~{}\x1b[201~", "z".repeat(LONGEST_REMARK + 1)))
        .assert_shows(ann, "Nothing was pasted");
    party.keys(ann, "\x1b[200~hold on\r\n1 apple\x1b[201~\r").assert_shows(ben, ":  hold on 1 apple");
    assert_eq!(party.hosted.table.log_len(), 1);
}

#[test]
fn in_a_rematch_between_uneven_sides_everybody_keeps_a_seat() {
    let mut party = Party::of(fixture::built_in("combat-zones"), crate::net::Presence::Headless);
    let scenario = party.hosted.table.shared_scenario();
    let guests: Vec<Who> = scenario.board.wings.ids().map(|wing| party.join(wing, SMALL)).collect();
    let sides = |party: &Party| -> Vec<_> {
        guests
            .iter()
            .map(|who| scenario.side_of(party.hosted.wings(who.id()).iter().next().unwrap()))
            .collect()
    };
    let before = sides(&party);
    party.run("agree draw");
    for who in &guests {
        party.hosted.propose(who.id(), Motion::Rematch);
    }
    assert!(party.hosted.table.view(None).outcome().is_none());
    assert_eq!(
        (guests.len(), before.iter().zip(sides(&party)).filter(|(was, is)| *was == is).count()),
        (5, 1)
    );
}
