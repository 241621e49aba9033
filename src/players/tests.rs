use super::Level;
use crate::engine::{By, Id, SideId};
use crate::sim::simulate;
use crate::tests::fixture;

/// Proposals are `regular`'s actions, so this is also what accepting them all is worth.
#[test]
fn regular_does_clearly_better_than_random_on_either_side_of_every_board() {
    const GAMES: u64 = 16;
    for setup in fixture::every_board() {
        let scenario = &setup.scenario;
        // Against the same opponent, on the same seeds.
        let wins = |side: SideId, level: Level| {
            let levels = By::each(&scenario.board.wings, |wing| {
                if scenario.side_of(wing) == side { level } else { Level::Regular }
            });
            simulate(scenario, &levels, GAMES, 7).wins[side]
        };
        let first = wins(SideId::from_index(0), Level::Regular);
        for (side, regular) in [(0, first), (1, GAMES - first)] {
            let random = wins(SideId::from_index(side), Level::Random);
            assert!(
                regular >= random + 3,
                "{}, side {side}: {regular} wins against {random}",
                scenario.board.name
            );
        }
    }
}
