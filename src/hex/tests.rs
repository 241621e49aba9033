use std::cell::RefCell;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn hex(name: &str) -> Hex {
    name.parse().unwrap()
}

fn grid() -> Grid {
    Grid::new(30, 29, 30).unwrap()
}

fn blocked(from: Hex, to: Hex, blockers: &[Hex]) -> bool {
    Lines::new(grid()).between(from, to).blocker(|hex| blockers.contains(&hex)).is_some()
}

#[test]
fn names_run_from_a1_through_z_to_aa() {
    assert_eq!(hex("A1"), Hex::at(0, 0));
    assert_eq!(hex("z3"), Hex::at(25, 2));
    assert_eq!(hex("AB12"), Hex::at(27, 11));
    assert_eq!(Hex::at(26, 1).to_string(), "AA2");
    for bad in ["", "5", "E", "E0", "E-1", "E+1", "ABC1", "E5x", "É5", "E999"] {
        assert!(bad.parse::<Hex>().is_err(), "{bad}");
    }
}

#[test]
fn even_rows_sit_half_a_hex_to_the_right() {
    assert_eq!(hex("E5").neighbours(), ["D4", "E4", "F5", "E6", "D6", "D5"].map(hex));
    assert_eq!(hex("E4").neighbours(), ["E3", "F3", "F4", "F5", "E5", "D4"].map(hex));
    assert_eq!(hex("A1").distance(hex("M9")), 16);
}

#[test]
fn a_line_along_a_hex_side_needs_both_hexes_to_block_it() {
    let (from, to) = (hex("E5"), hex("E3"));
    assert!(!blocked(from, to, &[hex("D4")]));
    assert!(!blocked(from, to, &[hex("E4")]));
    assert!(blocked(from, to, &[hex("D4"), hex("E4")]));
}

#[test]
fn blockers_on_opposite_sides_of_a_long_line_block_it_together() {
    assert!(blocked(hex("E5"), hex("E1"), &[hex("D4"), hex("E2")]));
    assert!(!blocked(hex("E5"), hex("E1"), &[hex("D4"), hex("D2")]));
}

#[test]
fn a_line_through_a_corner_enters_by_both_its_sides() {
    let lines = Lines::new(grid());
    let mut entries = lines.between(hex("E3"), hex("E5")).entries();
    entries.sort();
    assert_eq!(entries, [Direction::Nw, Direction::Ne]);
    assert_eq!(lines.between(hex("A5"), hex("E5")).entries(), [Direction::W; 2]);
}

#[test]
fn reach_goes_round_dear_ground_and_stops_where_told() {
    let reach = Reach::new(grid(), hex("A1"), 3, |at| match at.to_string().as_str() {
        "A2" => None,
        "B1" => Some(Entry { cost: 2, stops: false }),
        _ => Some(Entry { cost: 1, stops: true }),
    });
    assert_eq!(reach.iter().collect::<Vec<_>>(), [(hex("B1"), 2), (hex("C1"), 3), (hex("B2"), 3)]);
    assert_eq!(reach.path_to(hex("B2")).unwrap().0[..], [hex("B1"), hex("B2")]);
}

fn any_hex() -> impl Strategy<Value = Hex> {
    (6..18_i16, 6..18_i16).prop_map(|(column, row)| Hex::at(column, row))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1879), cases: 1000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn sight_is_symmetric(from in any_hex(), to in any_hex(), blockers in prop::collection::vec(any_hex(), 0..30)) {
        prop_assert_eq!(blocked(from, to, &blockers), blocked(to, from, &blockers));
    }

    #[test]
    fn sight_does_not_depend_on_where_the_line_is_drawn(
        from in any_hex(), to in any_hex(), blockers in prop::collection::vec(any_hex(), 0..30),
        column in -4..5_i16, row in -4..5_i16,
    ) {
        let shift = Hex::at(column, row);
        let shifted: Vec<Hex> = blockers.iter().map(|&hex| hex + shift).collect();
        prop_assert_eq!(blocked(from, to, &blockers), blocked(from + shift, to + shift, &shifted));
    }

    /// Checked against floating point: a point well inside a hex is nearest to that hex's centre.
    #[test]
    fn a_line_visits_every_hex_that_it_crosses(from in any_hex(), to in any_hex()) {
        let asked = RefCell::new(vec![from, to]);
        Lines::new(grid()).between(from, to).blocker(|hex| { asked.borrow_mut().push(hex); false });
        let centre = |hex: Hex| (f64::from(hex.across()) / 2.0, f64::from(hex.row()) * 0.75_f64.sqrt());
        let ((x0, y0), (x1, y1)) = (centre(from), centre(to));
        for hex in grid().hexes().filter(|&hex| from.distance(hex) + hex.distance(to) <= from.distance(to) + 1) {
            let (x, y) = centre(hex);
            let crossed = (0..=100).map(|t| f64::from(t) / 100.0)
                .any(|t| (x0 + (x1 - x0) * t - x).hypot(y0 + (y1 - y0) * t - y) < 0.499);
            prop_assert!(!crossed || asked.borrow().contains(&hex), "{hex} is missed");
        }
    }
}
