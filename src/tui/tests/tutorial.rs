//! The tutorial, followed by mouse and strayed from by keyboard. A binary test follows it by keyboard.

use super::{LARGE, SMALL, Sitting};
use crate::content::{Files, Library};
use crate::table::{Autosave, Setup, Table};
use crate::tui::Key;

fn setup() -> Setup {
    Setup::new(Library::new(None).files("tutorial", None).unwrap()).unwrap()
}

#[test]
fn clicking_where_it_says_wins_it_with_any_seed_and_each_lesson_fits_the_screen() {
    for (seed, size) in [(1, SMALL), (2, LARGE)] {
        let (mut sitting, mut topics) = (Sitting::at(Table::new(setup(), seed, None), size), Vec::new());
        while let Some(lesson) = sitting.settle().table.lesson() {
            topics.push(lesson.topic.to_owned());
            let text = sitting.text();
            let target = text.split_once("or click ").and_then(|(_, rest)| rest.split_once('.'));
            let target = target.unwrap_or_else(|| panic!("no instruction:\n{text}")).0;
            match target {
                "here" => sitting.click_on("or click"),
                hex if hex.len() == 2 => sitting.click_hex(hex),
                _ => {
                    let key = &text.split_once("Press ").unwrap().1[..1];
                    let leads = ["▸", " Probe", " Skirmish", "  Probe", "  Skirmish"]
                        .map(|name| format!("{key}{name}"));
                    sitting.click_on(leads.iter().find(|lead| text.contains(*lead)).unwrap())
                }
            };
            assert!(sitting.presses < 40, "{text}");
        }
        topics.dedup();
        assert_eq!(
            topics,
            ["Sections", "Orders", "Moving", "Dice", "Hits into retreats", "The swap", "Cover", "Victory"]
        );
        sitting
            .assert_shows("ZULU VICTORY")
            .assert_shows("That is all that you need.")
            .assert_lacks("rematch");
    }
}

#[test]
fn anything_else_is_gently_refused_and_the_way_back_is_shown() {
    let mut sitting = Sitting::at(Table::new(setup(), 1, None), SMALL);
    sitting.keys("3").assert_shows("Not in this lesson. Press 2").keys("ppu");
    assert_eq!(sitting.table.log_len(), 1);
    sitting.keys("x").assert_shows("Press Esc").press(Key::Escape).keys("2").assert_shows("or click D5.");
    sitting
        .run("order D5; order E5")
        .press(Key::Tab)
        .assert_shows("Press Tab")
        .press(Key::Tab)
        .assert_shows("or click D3.");
}

#[test]
fn a_resumed_tutorial_keeps_its_place_and_one_that_was_left_is_a_free_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lesson.jsonl");
    let mut table = Table::new(setup(), 1, Some(Autosave::create(&path).unwrap()));
    while table.lesson().unwrap().topic != "Cover" {
        let line = table.actor_view().write(table.lesson().unwrap().action);
        table.run(&line);
    }
    drop(table);
    let mut table = Table::resume(&path).unwrap().0;
    assert_eq!(table.actor_view().write(table.lesson().unwrap().action), "move G5 F3");
    assert!(table.run("move G5 G4").lesson().is_none() && table.epilogue().is_none());
}

#[test]
fn a_step_that_cannot_be_taken_is_found_when_the_file_is_read() {
    let board = include_str!("../../../boards/tutorial.toml");
    let problem = |from, to| {
        Files::inline(&board.replace(from, to), "", "").and_then(Setup::new).unwrap_err().to_string()
    };
    let line = board.lines().position(|line| line.contains("move E5 E3")).unwrap() + 1;
    let message = problem("move E5 E3", "move E5 E1");
    assert!(
        message.contains("`move E5 E1` is not possible") && message.contains(&format!(".toml:{line}:")),
        "{message}"
    );
    assert!(problem("draws = [", "draws = [\"rally\", \"rally\", ").contains("has only 1 of this card"));
}

#[test]
fn orders_are_accepted_in_any_order() {
    let mut sitting = Sitting::at(Table::new(setup(), 1, None), SMALL);
    sitting.keys("2").click_hex("E5").click_hex("D5").settle().assert_shows("or click D3.");
}

#[test]
fn a_problem_gives_no_key_until_a_wrong_answer_and_the_five_win_the_battle() {
    let mut sitting = Sitting::at(
        Table::new(Setup::new(Library::new(None).files("tutorial-british", None).unwrap()).unwrap(), 1, None),
        SMALL,
    );
    sitting
        .run("play skirmish-centre; order E6")
        .settle()
        .assert_shows("Choose on the board")
        .assert_lacks("Press");
    sitting.click_hex("F4").assert_shows("Two hexes is a march").assert_shows("or click F5");
    let mut problems = Vec::new();
    while let Some(lesson) = sitting.settle().table.lesson() {
        problems.extend(lesson.hint.map(|_| lesson.topic.to_owned()));
        let line = sitting.table.actor_view().write(sitting.table.lesson().unwrap().action);
        sitting.run(&line);
    }
    problems.dedup();
    assert_eq!(problems, ["Range", "Sight", "Walls", "A leader", "An objective"]);
    sitting.assert_shows("BRITISH VICTORY");
}
