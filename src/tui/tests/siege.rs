//! A siege, played by one person against the rules' own procedure.

use super::{LARGE, SMALL, Sitting, Size};
use crate::table::{Seats, Setup};
use crate::tests::fixture;
use crate::tui::Key;

fn alone(size: Size) -> Sitting {
    let setup = fixture::built_in("rorkes-drift");
    Sitting::new(Setup { seats: Seats::usual(&setup.scenario), ..setup }, size)
}

impl Sitting {
    /// The first turn, as far as its moves.
    fn posting() -> Self {
        let mut sitting = alone(LARGE);
        sitting.keys("p").settle().assert_shows("Move your men.").presses = 0;
        sitting
    }

    fn choose(&mut self, line: &str) -> &mut Self {
        let action = self.table.actor_view().read(line).unwrap();
        let key =
            self.screen.key_for(action).unwrap_or_else(|| panic!("`{line}` has no key:\n{}", self.text()));
        self.press(Key::Char(key)).settle()
    }

    fn men_in(&self, zone: &str) -> u8 {
        let scenario = self.table.scenario();
        let hexes = &scenario.board.zones[scenario.rules.zones.find(zone).unwrap()];
        hexes.iter().map(|&hex| self.table.view(None).men_at(hex, self.table.side("british"))).sum()
    }
}

#[test]
fn with_no_waiting_a_turn_of_accepting_takes_at_most_six_keys_and_opens_with_a_dispatch() {
    let mut sitting = alone(SMALL);
    while sitting.table.game().outcome().is_none() {
        let round = sitting.table.view(None).round();
        sitting.presses = 0;
        while sitting.table.view(None).round() == round && sitting.table.game().outcome().is_none() {
            sitting.keys("p");
            assert!(sitting.presses <= 6, "round {round}");
        }
        if sitting.settle().table.game().outcome().is_none() {
            sitting.assert_shows("Dispatch, ");
        }
    }
}

#[test]
fn three_keys_send_men_to_a_named_stretch_of_wall() {
    let mut sitting = Sitting::posting();
    let before = sitting.men_in("biscuit-boxes");
    sitting
        .click_hex("G4")
        .choose("take 2")
        .assert_shows("To the biscuit boxes")
        .choose("post biscuit-boxes");
    assert_eq!((sitting.men_in("biscuit-boxes"), sitting.presses), (before + 2, 3));
}

#[test]
fn three_keys_start_a_patient_for_the_redoubt() {
    let mut sitting = Sitting::posting();
    sitting
        .assert_shows("Carry the patient at D6")
        .choose("pick D6.2")
        .choose("take 2")
        .choose("post store-redoubt");
    assert_eq!((sitting.table.strength_at("D6"), sitting.presses), (0, 3));
}

#[test]
fn two_keys_give_up_an_area() {
    let mut sitting = Sitting::posting();

    sitting.choose("abandon hospital").assert_shows("carried").keys("p");
    assert_eq!(sitting.presses, 2);
    assert!(sitting.men_in("hospital-front") > 0, "a rearguard stays until the patients are out");
    for _ in 0..30 {
        sitting.keys("p").settle();
    }
    assert_eq!(["hospital", "hospital-roof"].map(|zone| sitting.men_in(zone)), [0, 0]);
}

#[test]
fn the_screen_shows_the_clock_the_doors_and_each_units_state() {
    let mut sitting = alone(SMALL);
    for words in ["16:00", "Round 1 of 16", "British 95", "Zulu 685", "Π", "54»", "54_", "Hospital 28"] {
        sitting.assert_shows(words);
    }
    let has_shown = |sitting: &Sitting| sitting.text().contains("###");
    assert!((0..40).any(|_| has_shown(sitting.keys("p").settle())), "no unit was ever drawn at the wall");
}

#[test]
fn the_walls_are_clear_of_letters_until_they_are_asked_for_and_the_great_orders_run_from_one() {
    let mut sitting = Sitting::posting();
    let key =
        |sitting: &Sitting, line| sitting.screen.key_for(sitting.table.actor_view().read(line).unwrap());
    let lettered = |sitting: &Sitting| {
        ["pick G4", "pick H4", "pick G6", "pick H6", "pick F6", "pick K5"]
            .map(|line| key(sitting, line).is_some())
    };
    let orders =
        ["abandon hospital", "abandon centre", "raise store-redoubt"].map(|line| key(&sitting, line));
    assert_eq!((orders, lettered(&sitting)), (['1', '2', '3'].map(Some), [false; 6]));
    assert!(lettered(sitting.keys(".")).contains(&true));
}

#[test]
fn no_plan_gives_up_ground_or_overfills_a_hex_but_the_panel_says_when_the_computer_would() {
    let (mut sitting, mut has_counselled) = (alone(LARGE), false);
    while sitting.settle().table.view(None).round() < 9 && sitting.table.view(None).outcome().is_none() {
        let view = sitting.table.actor_view();
        let plan = crate::players::plan(view);
        for hex in view
            .scenario()
            .board
            .grid
            .hexes()
            .filter(|&hex| view.scenario().storey(hex) == crate::engine::scenario::Storey::Roof)
        {
            let moves = || plan.iter().filter(|step| matches!(step.action, crate::engine::Action::To(_)));
            let men = |is_to: bool| {
                moves()
                    .filter(|step| Some(hex) == if is_to { step.to } else { step.from })
                    .map(|step| step.figures)
                    .sum::<u8>()
            };
            assert!(men(true) <= view.room(hex) + men(false));
        }
        has_counselled |= sitting.text().contains("Yours to decide");
        sitting.keys("p");
    }
    assert!(has_counselled && sitting.table.view(None).siege().given_up.is_empty());
}

#[test]
fn men_on_the_move_are_still_counted_in_the_header() {
    let mut sitting = Sitting::posting();
    sitting.keys("p");
    for _ in 0..40 {
        assert!(sitting.assert_shows("British 95").wake());
        sitting.draw();
    }
}
