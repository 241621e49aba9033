//! The war of 1879, between `regular` players.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use crate::content::Library;
use crate::content::campaign::{Campaign, CarryOver};
use crate::engine::{By, Scenario};
use crate::players::Level;
use crate::sim;
use crate::table::{Contest, Holder, Series, War};

const SIDES: [&str; 2] = ["british", "zulu"];

fn campaign() -> Arc<Campaign> {
    Library::new(None).campaign("1879").unwrap().into()
}

/// In the order of [`SIDES`].
fn wins(scenario: &Arc<Scenario>, games: u64, seed: u64) -> [u64; 2] {
    let levels = By::each(&scenario.board.wings, |wing| Level::Regular.fitted_to(scenario, wing));
    let tally = sim::Series { levels: &levels, games, seed, progress: &|| () }.play(scenario);
    SIDES.map(|side| tally.wins[scenario.rules.sides.find(side).unwrap()])
}

/// One side goes through its choices by the seed, as a player might, and the computer makes the other's.
fn play(campaign: &Arc<Campaign>, seed: u64) -> War {
    let own = SIDES[seed as usize % 2];
    let holder =
        |side| if side == own { Holder::Person(String::new()) } else { Holder::Computer(Level::Regular) };
    let mut war = War::new(campaign.clone(), SIDES.map(|side| (side.to_owned(), holder(side))).into());
    while let Some((index, _)) = war.next() {
        let series = Series::new(Contest::Campaign(war.clone()), Some(seed * 100 + index as u64));
        war.choose_for_computers(series.choice_seed());
        war.choices.insert(own.into(), (seed as usize >> (1 + index % 5)) % 2);
        let setup = series.battle(war.clone()).unwrap().unwrap();
        let result = wins(&setup.scenario, 1, setup.seed());
        war = war.after(SIDES.into_iter().zip(result).find(|&(_, wins)| wins > 0).map(|(side, _)| side));
    }
    war
}

#[test]
fn every_war_ends_every_branch_is_reached_and_either_side_may_win() {
    let campaign = campaign();
    let wars: Vec<War> = (0..80).into_par_iter().map(|seed| play(&campaign, seed)).collect();
    let results: BTreeSet<_> =
        wars.iter().flat_map(War::past).filter_map(|past| Some((past.index, past.winner?))).collect();
    assert_eq!(results.len(), 2 * campaign.plan.battles.len(), "{results:?}");
    assert_eq!(wars.iter().map(|war| war.past().len()).collect::<BTreeSet<_>>(), [7, 8, 9].into());
    for side in SIDES {
        let share = 100 * wars.iter().filter(|war| war.leader() == Some(side)).count() / wars.len();
        println!("{side} wins {share}% of wars");
        assert!((35..=65).contains(&share), "{side} wins {share}%");
    }
}

/// With everything that could help one side, and nothing that helps the other: more than any one war can bring.
#[test]
fn nothing_that_carries_over_decides_a_battle() {
    const GAMES: u64 = 120;
    let campaign = campaign();
    let all = campaign.plan.battles.values().flat_map(|battle| {
        let chosen = battle.choices.values().flatten().flat_map(|choice| &choice.carry);
        chosen.chain(battle.won.values().flat_map(|won| &won.carry))
    });
    let mut shares = Vec::new();
    for (index, plain) in campaign.scenarios().unwrap().iter().enumerate() {
        for (place, side) in SIDES.into_iter().enumerate() {
            let helps = |carry: &&CarryOver| {
                let is_own = |wing| plain.rules.sides.id(plain.side_of(wing)) == side;
                campaign.plan.find(&carry.battle) == Some(index)
                    && plain.board.wings.find(&carry.wing).is_some_and(is_own) != carry.missing.is_some()
            };
            let carried: Vec<&CarryOver> = all.clone().filter(helps).collect();
            if !carried.is_empty() {
                let scenario = campaign.battle(index, carried).scenario().unwrap();
                shares.push((plain.board.name.clone(), side, 100 * wins(&scenario, GAMES, 1)[place] / GAMES));
            }
        }
    }
    println!("{shares:?}");
    assert!(shares.len() == 12 && shares.iter().all(|(.., share)| (25..=75).contains(share)), "{shares:?}");
}
