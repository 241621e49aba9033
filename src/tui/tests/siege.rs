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
    let before = sitting.men_in("centre-back");
    sitting.choose("pick G4").choose("take 4").assert_shows("To the back wall").choose("post centre-back");
    assert_eq!((sitting.men_in("centre-back"), sitting.presses), (before + 4, 3));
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
    assert_eq!((sitting.men_in("hospital-roof"), sitting.presses), (0, 2));
    assert!(sitting.men_in("hospital-front") > 0, "a rearguard stays until the patients are out");
    for _ in 0..30 {
        sitting.keys("p").settle();
    }
    assert_eq!(sitting.men_in("hospital"), 0);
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
