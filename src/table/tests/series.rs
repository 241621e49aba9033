use super::Save;
use crate::content::Library;
use crate::table::{Contest, Holder, Replay, Saves, Series, Summary, Table, War};
use crate::tests::fixture::{self, person};

fn first_game(save: &Save) -> Table {
    let setup =
        fixture::setup().seating("garrison column", &person("Ann")).seating("chest horn", &person("Ben"));
    save.begin(setup.into_match(Some(1)))
}

fn score(table: &Table) -> [u16; 2] {
    let view = table.view(None);
    let score = table.series_score(&view.standing(), view.outcome()).unwrap();
    ["british", "zulu"].map(|side| score[table.side(side)].points())
}

/// The impi at E4 is destroyed.
const THEN_A_FLAG: &str = "done; dice infantry infantry; battle E7 E4; convert 0";

#[test]
fn the_score_crosses_the_table_with_the_players_and_a_good_defeat_decides_a_match_of_one_win_each() {
    let mut first = first_game(&Save::new());
    assert_eq!(score(first.run(fixture::TO_MOVES).run(THEN_A_FLAG)), [1, 0]);
    assert_eq!(
        first.run("resign british").match_result().unwrap(),
        "After the first game the lead is with Ben, 3 to 1."
    );

    let mut second = Table::new(first.rematch(), 2, None);
    assert_eq!((second.seats().holder(second.wing("garrison")), score(&second)), (&person("Ben"), [3, 1]));
    assert_eq!(second.run("resign british").match_result().unwrap(), "The match goes to Ann, 4 to 3.");
    assert!(!second.is_between_games());
    assert_eq!(score(&Table::new(second.rematch(), 3, None)), [0, 0]);
}

#[test]
fn two_like_results_draw_a_match() {
    let mut second = Table::new(first_game(&Save::new()).run("resign zulu").rematch(), 2, None);
    assert_eq!(second.run("resign zulu").match_result().unwrap(), "The match is drawn, 3 to 3.");
}

#[test]
fn in_a_game_with_a_score_two_wins_take_the_match() {
    let setup = fixture::built_in("rorkes-drift").into_match(None);
    let winner = setup.seats.names(&setup.scenario, setup.scenario.rules.sides.find("zulu").unwrap());
    let mut second = Table::new(Table::new(setup, 1, None).run("resign british").rematch(), 2, None);
    assert_eq!(
        second.run("resign zulu").match_result().unwrap(),
        format!("The match goes to {winner}, 5 to 0.")
    );
}

#[test]
fn a_match_that_is_left_between_its_games_waits_until_the_second_is_begun() {
    let save = Save::new();
    let saves = Saves::new(save.path.parent().unwrap().into());
    first_game(&save).run("resign zulu");
    let unfinished =
        || saves.latest().filter(Summary::is_unfinished).map(|save| save.path).collect::<Vec<_>>();
    assert_eq!(unfinished().len(), 1);

    let (first, _) = Table::resume(&save.path).unwrap();
    assert!(first.is_between_games() && saves.beyond(first.series().unwrap()).is_none());
    assert_eq!(first.rematch().seed(), first.rematch().seed());
    std::fs::File::options()
        .write(true)
        .open(&save.path)
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    let second = Table::new(first.rematch(), 2, Some(saves.create("drill")));
    let path = second.save_path().unwrap().canonicalize().unwrap();
    assert_eq!((saves.beyond(first.series().unwrap()), unfinished()), (Some(path.clone()), vec![path]));
}

#[test]
fn a_game_that_is_taken_over_from_a_replay_is_no_part_of_the_match() {
    let (save, other) = (Save::new(), Save::new());
    let seats = first_game(&save).run("resign zulu").seats().clone();
    let replay = Replay::open(&save.path).unwrap();
    let file = crate::table::Autosave::create(&other.path).unwrap();
    assert!(replay.take_over(replay.stops()[0], seats, file).unwrap().series().is_none());
}

fn war_of_1879() -> Series {
    let holders = ["british", "zulu"].map(|side| (side.to_owned(), Holder::Person(String::new())));
    let campaign = Library::new(None).campaign("1879").unwrap();
    Series::new(Contest::Campaign(War::new(campaign.into(), holders.into())), Some(1))
}

/// With each side's choice, saved and opened again both before the battle is lost and after.
fn fight(series: &Series, [british, zulu]: [usize; 2], loser: &str) -> (Series, Table) {
    let (mut war, save) = (series.war().unwrap().clone(), Save::new());
    war.choices = [("british".into(), british), ("zulu".into(), zulu)].into();
    drop(save.begin(series.battle(war).unwrap().unwrap()));
    Table::resume(&save.path).unwrap().0.run(&format!("resign {loser}"));
    let (mut table, _) = Table::resume(&save.path).unwrap();
    (table.go_back_to_war().unwrap(), table)
}

#[test]
fn a_choice_raises_the_stakes_or_changes_a_battle_and_a_result_can_lead_past_one() {
    let plain = fixture::built_in("nyezane").scenario.board.arrivals.len();
    let (series, nyezane) = fight(&war_of_1879(), [0, 1], "zulu");
    assert_eq!((nyezane.scenario().board.arrivals.len(), score(&nyezane)), (plain + 1, [3, 0]));

    let (series, isandlwana) = fight(&series, [1, 0], "zulu");
    assert_eq!(score(&isandlwana), [8, 0]);
    assert_eq!(fight(&series, [0, 0], "british").1.scenario().board.name, "Rorke's Drift");
}

#[test]
fn a_side_that_loses_every_battle_fights_on_to_a_verdict_with_what_has_carried_over() {
    let (mut series, mut names) = (war_of_1879(), Vec::new());
    while series.war().unwrap().next().is_some() {
        let table;
        (series, table) = fight(&series, [1, 0], "british");
        names.push(table.scenario().board.name.clone());
        assert_eq!(table.is_between_games(), series.war().unwrap().next().is_some());
        if table.scenario().board.name == "Kambula" {
            let wood = &table.scenario().board.wings[table.wing("wood")];
            assert_eq!(
                wood.starts_with,
                [table.scenario().deck.cards.find("fire-and-hold-position").unwrap()]
            );
        }
    }
    assert_eq!(
        (names.len(), names.last().unwrap().as_str(), series.war().unwrap().leader()),
        (8, "Ulundi", Some("zulu"))
    );
}
