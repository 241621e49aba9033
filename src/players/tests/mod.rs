mod cards;
mod chance;
mod goals;
mod policy;
mod problems;

use super::{Evaluator, Level, Player, Task};
use crate::engine::{Action, By, Dice, Event, Game, Journal, SideId};
use crate::sim::{Series, Tally};
use crate::table::{Setup, Table};
use crate::tests::fixture;

/// Proposals are `regular`'s actions, so this is also what accepting them all is worth.
#[test]
fn regular_does_clearly_better_than_random_on_either_side_of_every_board() {
    for Setup { scenario, .. } in fixture::every_battle() {
        // Against the same opponent, on the same seeds.
        let play = |random: Option<SideId>| -> Tally {
            let levels = By::each(&scenario.board.wings, |wing| {
                if Some(scenario.side_of(wing)) == random { Level::Random } else { Level::Regular }
            });
            Series { levels: &levels, games: 16, seed: 7, progress: &|| () }.play(&scenario)
        };
        let even = play(None);
        for side in scenario.rules.sides.indices() {
            let (odd, enemy) = (play(Some(side)), scenario.rules.enemy_of(side));
            // A side that seldom wins either way is judged by the harm that it does.
            let does_more_harm = even.wins[side] >= odd.wins[side]
                && even.losses[enemy].mean() > 2.0 * odd.losses[enemy].mean();
            assert!(
                even.wins[side] >= odd.wins[side] + 3 || does_more_harm,
                "{}, {side:?}: {} wins against {}",
                scenario.board.name,
                even.wins[side],
                odd.wins[side]
            );
        }
    }
}

fn choice(table: &Table, level: Level) -> String {
    table.actor_view().write(level.choose(table.actor_view(), &mut Dice::new(3)).unwrap())
}

#[test]
fn the_choice_owes_nothing_to_the_enemys_hand_or_the_order_of_the_deck() {
    let table = Table::new(fixture::built_in("mission"), 4, None);
    let cards = |game: &Game| game.state().cards.clone();
    for (seed, level) in [(1, Level::Regular), (2, Level::Regular), (1, Level::Veteran), (2, Level::Veteran)]
    {
        let twin = table.actor_view().imagine(&mut Dice::new(seed));
        assert!(
            cards(&twin).piles != cards(table.game()).piles
                && cards(&twin).hands != cards(table.game()).hands
        );
        let turn = |mut game: Game| {
            let (mut player, mut rng, mut journal, mut actions) =
                (Player::default(), Dice::new(9), Journal::default(), Vec::new());
            while !journal.events.iter().any(Event::blocks_undo) {
                actions.push(player.choose(level, game.actor_view(), &mut rng).unwrap());
                game.apply(actions[actions.len() - 1], &mut journal).unwrap();
            }
            actions
        };
        assert_eq!(turn(twin), turn(table.game().clone()));
    }
}

#[test]
fn veteran_has_a_legal_plan_under_every_rule_set_and_the_same_one_for_the_same_seed() {
    let plan = |board| {
        let table = Table::new(fixture::built_in(board), 1, None);
        let plan = choice(&table, Level::Veteran);
        assert!(table.lines().contains(&plan));
        plan
    };
    let plans =
        ["mission", "fugitives-drift", "myers-drift", "rorkes-drift", "combat-zones-assault"].map(plan);
    assert_eq!(["mission", "fugitives-drift"].map(plan), plans[..2]);
}

#[test]
fn it_swaps_for_an_allys_card_when_its_own_order_nobody() {
    let board = fixture::BOARD
        .replace(r#""attack-centre", "rally", "probe-left""#, r#""probe-right", "skirmish-right", "bombard""#)
        .replace(r#""skirmish-right", "bombard", "leadership""#, r#""attack-centre", "rally", "probe-left""#)
        .replace(r#", "I7"]"#, "]");
    let table = Table::new(fixture::setup_of(&board), 1, None);
    for level in [Level::Regular, Level::Veteran] {
        let line = choice(&table, level);
        assert!(line.starts_with("swap ") && line.ends_with(" attack-centre"), "{line}");
    }
}

#[test]
fn it_gives_ground_to_save_a_unit() {
    let mut table = fixture::table();
    table.run(fixture::TO_MOVES).run("done; dice infantry sabres");
    // The table itself would answer a question with only one way to live.
    table.command(&crate::table::Command::read(table.actor_view(), "battle E7 E4").unwrap()).unwrap();
    assert_eq!([Level::Regular, Level::Veteran].map(|level| choice(&table, level)), ["convert 1"; 2]);
}

#[test]
fn a_refused_swap_is_followed_by_a_card_that_is_in_the_hand() {
    let scenario = fixture::built_in("mission").scenario;
    let mut refusals = 0;
    for seed in 0..20 {
        let (mut game, mut player) =
            (Game::new(scenario.clone(), seed, &mut Journal::default()), Player::default());
        let mut next =
            |game: &Game| player.choose(Level::Regular, game.actor_view(), &mut Dice::new(0)).unwrap();
        if let swap @ Action::Swap { .. } = next(&game) {
            for action in [swap, Action::Refuse] {
                game.apply(action, &mut Journal::default()).unwrap();
            }
            assert!(game.actions().contains(&next(&game)));
            refusals += 1;
        }
    }
    assert!(refusals > 0);
}

#[test]
fn recruit_beats_random_and_sometimes_regular() {
    let scenario = fixture::built_in("mission").scenario;
    let wins_against = |other| {
        let as_side = |side| {
            let levels = By::each(&scenario.board.wings, |wing| {
                if scenario.side_of(wing) == side { Level::Recruit } else { other }
            });
            Series { levels: &levels, games: 40, seed: 1, progress: &|| () }.play(&scenario).wins[side]
        };
        scenario.rules.sides.indices().map(as_side).sum::<u64>()
    };
    let wins = [Level::Random, Level::Regular].map(wins_against);
    assert!(wins[0] >= 72 && (6..=30).contains(&wins[1]), "{wins:?} of 80");
}

#[test]
fn recruit_has_an_answer_when_all_who_must_fight_are_forgotten() {
    for board in ["fugitives-drift", "myers-drift", "rorkes-drift", "combat-zones"] {
        let scenario = fixture::built_in(board).scenario;
        for seed in 0..6 {
            let (mut game, mut dice) =
                (Game::new(scenario.clone(), seed, &mut Journal::default()), Dice::new(seed));
            while game.outcome().is_none() {
                let action = Level::Recruit.choose(game.actor_view(), &mut dice);
                game.apply(action.unwrap(), &mut Journal::default()).unwrap();
            }
        }
    }
}

#[test]
fn a_garrison_that_does_nothing_is_overrun_by_the_solo_attackers() {
    let scenario = fixture::built_in("rorkes-drift").scenario;
    let holds_out = |&seed: &u64| {
        let (mut game, mut dice) =
            (Game::new(scenario.clone(), seed, &mut Journal::default()), Dice::new(seed));
        while let Some(wing) = game.to_act() {
            let is_idle = !Level::Solo.suits(&scenario, wing) && game.actions().contains(&Action::Done);
            let action =
                if is_idle { Some(Action::Done) } else { Level::Solo.choose(game.actor_view(), &mut dice) };
            game.apply(action.unwrap(), &mut Journal::default()).unwrap();
        }
        game.outcome().unwrap().winner == scenario.rules.sides.find("british")
    };
    assert!((1..=16).filter(holds_out).count() <= 1);
}

#[test]
fn infantry_garrisons_the_headquarters_and_each_brigade_that_makes_for_it_is_met() {
    let tasks = |raiders: &str| {
        let board = format!(
            "extends = 'combat-zones'
[[wings]]\nid = 'f'\nside = 'french'
brigades.horse = {{ name = 'Horse', units.french-cavalry = 'I2' }}
brigades.foot = {{ name = 'Foot', units.french-battalion = 'K2' }}
[[wings]]\nid = 'b'\nside = 'british'\nbrigades.one = {{ name = 'One', units.british-battalion = '{raiders}' }}"
        );
        let table = Table::new(fixture::setup_of(&board), 1, None);
        let (view, evaluator) = (table.actor_view(), Evaluator::new(table.actor_view()));
        let missions = view.forces().of(view.side().unwrap()).map(|(_, piece)| evaluator.mission(piece));
        missions
            .map(|mission| (mission.task == Task::Guard, mission.hex.to_string() == "J1"))
            .collect::<Vec<_>>()
    };
    assert_eq!(tasks("J7"), [(true, false), (true, true)]);
    assert_eq!(tasks("J11"), [(false, false), (true, true)]);
}

#[test]
fn a_brigade_too_far_off_to_meet_a_raid_goes_on_with_the_attack() {
    let task = |hex: &str| {
        let board = format!(
            "extends = 'combat-zones'
[[wings]]\nid = 'f'\nside = 'french'
brigades.away = {{ name = 'Away', units.french-battalion = '{hex}' }}
brigades.home = {{ name = 'Home', units.french-battalion = 'J1' }}
[[wings]]\nid = 'b'\nside = 'british'
brigades.one = {{ name = 'One', units.british-battalion = 'J4' }}
brigades.two = {{ name = 'Two', units.british-battalion = 'J15' }}
brigades.three = {{ name = 'Three', units.british-battalion = 'J14' }}"
        );
        let table = Table::new(fixture::setup_of(&board), 1, None);
        let view = table.actor_view();
        let (_, away) = view.forces().iter().find(|(_, piece)| piece.hex().to_string() == hex).unwrap();
        Evaluator::new(view).mission(away).task
    };
    assert_eq!([task("G6"), task("G9")], [Task::Guard, Task::Take]);
}

#[test]
fn a_garrison_waits_in_its_works_and_comes_out_for_an_enemy_who_goes_by() {
    let stays = |french: &str| {
        let board = format!(
            "extends = 'combat-zones-assault'
[[wings]]\nid = 'b'\nside = 'british'
brigades.post = {{ name = 'Post', units.british-battalion = ['D9', 'D9', 'D9'] }}
brigades.home = {{ name = 'Home', units.british-battalion = ['J13', 'J13', 'J13'] }}
[[wings]]\nid = 'f'\nside = 'french'\nbrigades.one = {{ name = 'One', units.french-battalion = '{french}' }}"
        );
        let mut table = Table::new(fixture::setup_of(&board), 1, None);
        let view = table.run("pick D9").actor_view();
        !matches!(Evaluator::new(view).best(), Some((Action::To(_), _)))
    };
    assert_eq!([stays("D6"), stays("D12")], [true, false]);
}
