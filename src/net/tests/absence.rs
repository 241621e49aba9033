use super::{LARGE, Party};
use crate::net::Presence;
use crate::net::ssh::call::Call;
use crate::tests::fixture::{self, person};

fn named() -> crate::table::Setup {
    fixture::setup()
        .seating("garrison", &person("Ann"))
        .seating("column", &person("Ben"))
        .seating("chest horn", &person("Cal"))
}

impl Party {
    fn called(&mut self) -> Option<String> {
        self.hosted.call_next_player().map(|summons| summons.message)
    }
}

#[test]
fn an_empty_seat_is_told_of_its_turn_once_even_across_a_restart_and_a_full_one_is_not() {
    let mut party = Party::of(named(), Presence::Headless);
    assert_eq!(party.called().unwrap(), "Ann, it is your turn as Garrison in round 1 of Drill Ground.");
    assert_eq!(party.hosted.news, ["Round 1: it is the turn of Ann (Garrison)."]);
    assert_eq!(party.run("play attack-centre").called(), None);

    let mut party = party.restarted();
    assert_eq!(party.called(), None);
    party.join("chest", LARGE);
    while party.hosted.table.actor() == "garrison" {
        party.hosted.table.accept_proposal();
    }
    assert_eq!(party.called(), None);
    assert_eq!(party.hosted.news.last().unwrap(), "Round 1: it is the turn of Cal (Chest).");
}

#[test]
fn with_nobody_connected_the_computer_plays_on_to_a_persons_turn() {
    let mut party = Party::of(named().seating("garrison", &fixture::COMPUTER), Presence::Headless);
    assert_eq!(party.called(), None);
    assert!(party.settle().called().unwrap().starts_with("Cal, it is your turn"));
}

#[test]
fn chat_outlasts_a_restart_and_any_number_of_visits_and_an_allys_is_still_only_for_allies() {
    let mut party = Party::of(named(), Presence::Headless);
    let ann = party.join("garrison", LARGE);
    party.hosted.say(ann.id(), crate::tui::Audience::Allies, "hold-the-wall");
    party.hosted.say(ann.id(), crate::tui::Audience::Everyone, "good-luck");
    (0..300).for_each(|_| party.hosted.announce("Somebody is back.".into()));
    party.hosted.keep_invitations();
    assert!(
        !std::fs::read_to_string(party.hosted.table.save_path().unwrap()).unwrap().contains("hold-the-wall")
    );

    let mut party = party.restarted();
    let heard = |party: &mut Party, seat| {
        let who = party.join(seat, LARGE);
        let remarks = party
            .hosted
            .invitations
            .talk
            .heard_by(party.hosted.table.scenario(), party.hosted.wings(who.id()));
        remarks
            .iter()
            .filter(|remark| remark.speaker.is_some())
            .map(|remark| remark.text.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(heard(&mut party, "column"), ["hold-the-wall", "good-luck"]);
    assert_eq!(heard(&mut party, "chest"), ["good-luck"]);
    assert_eq!(heard(&mut party, "spectators"), ["good-luck"]);
}

#[test]
fn the_second_game_of_a_match_waits_only_for_those_who_are_reading_the_report() {
    let mut party = Party::of(named(), Presence::Headless);
    party.hosted.toggle_match();
    let [ann, cal] = ["garrison", "chest"].map(|seat| party.join(seat, LARGE));
    party.run("resign zulu").settle().assert_shows(ann, "r go on").keys(ann, "r");
    assert!(party.hosted.table.is_between_games());
    party.call(Call::Leave(cal.id()));
    party.settle().assert_shows(ann, "Match");
    assert_eq!(party.hosted.table.series().unwrap().title(), "Match, game 2");
    assert!(party.hosted.news.iter().any(|news| news.contains("the lead is with Ann and Ben, 3 to 0")));
}
