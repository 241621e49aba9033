//! Keys that are held, doubled or pressed once too often, pastes, and sequences in pieces.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::{LARGE, SMALL, Sitting, find};
use crate::engine::{Action, Dice, SideId};
use crate::table::Table;
use crate::tests::fixture::{self, COMPUTER, IDLE_TURN, TO_MOVES};
use crate::tui::{Input, Key, Keyboard, Typed};

/// A sitting that is sent bytes, with time passing between them.
struct Typist {
    sitting: Sitting,
    keyboard: Keyboard,
    now: Instant,
}

impl Typist {
    fn at(sitting: Sitting) -> Self {
        Self { sitting, keyboard: Keyboard::default(), now: Instant::now() }
    }

    fn after(&mut self, milliseconds: usize, bytes: impl AsRef<[u8]>) -> &mut Sitting {
        let mut left = Duration::from_millis(milliseconds as u64);
        self.now += left;
        while !left.is_zero() {
            let step = self.sitting.screen.wake_in(&self.sitting.table).map_or(left, |wait| wait.min(left));
            self.sitting.tick(step);
            left -= step;
        }
        self.sitting.draw();
        for typed in self.keyboard.read(bytes.as_ref(), self.now) {
            match typed {
                Typed::Press(press) => drop(self.sitting.send(press)),
                Typed::Paste(text) => self.sitting.screen.paste(&text),
            }
        }
        &mut self.sitting
    }

    /// As a keyboard repeats it.
    fn hold(&mut self, key: &str) -> &mut Sitting {
        for wait in [2000, 660].into_iter().chain([33; 120]) {
            self.after(wait, key);
        }
        &mut self.sitting
    }
}

/// Enter now ends the garrison's turn, with an attack that misses.
fn at_the_last_attack() -> Typist {
    let mut sitting = Sitting::begun(LARGE);
    sitting.run("play attack-centre; order E7; done; done; dice cavalry cavalry");
    Typist::at(sitting)
}

#[test]
fn the_key_that_ended_a_turn_passes_the_hand_over_only_after_a_pause() {
    for gap in [0, 30, 250, 660, 1000, 1500, 2000] {
        let mut typist = at_the_last_attack();
        typist.after(0, "\r");
        assert_eq!(typist.after(gap, "\r").assert_lacks("Sniper").table.actor(), "chest");
        typist.after(3000, "\r").assert_shows("Sniper");
    }
    at_the_last_attack().hold("\r").assert_shows("Let go, and pass the keyboard.").assert_lacks("Sniper");
}

#[test]
fn a_key_that_comes_just_too_late_to_skip_the_dice_shows_no_hand() {
    let mut typist = at_the_last_attack();
    typist.after(0, "a");
    while typist.after(10, "").text().contains("Enter skip") {}
    typist.after(250, "\r").assert_shows("Pass the keyboard").assert_lacks("Sniper");
}

#[test]
fn a_double_click_passes_no_hand_over_and_answers_no_question() {
    let click = |sitting: &Sitting, words| {
        let at = find(&sitting.frame, words);
        format!("\x1b[<0;{};{}M", at.x + 1, at.y + 1)
    };
    let mut typist = at_the_last_attack();
    typist.after(0, click(&typist.sitting, "Space")).assert_shows("You can still battle.");
    let yes = click(&typist.sitting, "y yes");
    typist.after(150, &yes).assert_shows("You can still battle.");
    typist.after(1000, &yes).assert_shows("Enter show my cards");
    typist.after(150, &yes).assert_lacks("Sniper");
}

#[test]
fn a_held_key_answers_neither_the_enemys_question_nor_a_later_turns() {
    let mut sitting = Sitting::begun(SMALL);
    sitting.run("play attack-centre; order E7; done; done; dice infantry cavalry");
    Typist::at(sitting).hold("a").assert_shows("one press too many").assert_shows("Stand: lose 1");

    let alone = Sitting::new(fixture::setup().seating("chest horn", &COMPUTER), SMALL);
    let mut typist = Typist::at(alone);
    let view = typist.hold("p").table.view(None);
    assert_eq!(
        (view.round(), view.turn(), view.card_in_play()),
        (1, typist.sitting.table.wing("column"), None)
    );
}

#[test]
fn ending_a_phase_with_orders_or_moves_unused_is_asked_and_only_y_answers() {
    let cases = [
        ("play attack-centre; order E7", "You have orders left"),
        (
            &format!("{IDLE_TURN}; play probe-centre; order E4; order G4; move E4 E5"),
            "1 ordered unit has no target",
        ),
    ];
    for (lines, question) in cases {
        let mut sitting = Sitting::begun(SMALL);
        let before = sitting.run(lines).settle().table.lines();
        let mut typist = Typist::at(sitting);
        assert_eq!(
            typist
                .hold(" ")
                .assert_shows(question)
                .press(Key::Enter)
                .keys("n")
                .assert_lacks(question)
                .table
                .lines(),
            before
        );
        assert_ne!(typist.sitting.keys(" Y").table.lines(), before);
    }
}

#[test]
fn one_press_too_many_never_gives_up_cover_and_a_choice_made_on_purpose_does() {
    let behind_walls = || {
        let mut sitting = Sitting::begun(SMALL);
        sitting.run("play attack-centre; order G7; done");
        sitting
    };
    for key in [Key::Char('a'), Key::Enter] {
        let mut sitting = behind_walls();
        assert_eq!(
            sitting.press(key).press(key).assert_shows("gives up the cover at G7").table.strength_at("G7"),
            6
        );
        assert_eq!(sitting.keys("y").table.strength_at("G7"), 0);
    }
    assert_eq!(behind_walls().keys("s").table.strength_at("G7"), 0);
    assert_eq!(behind_walls().click_hex("G6").table.strength_at("G7"), 0);
}

#[test]
fn letter_case_does_not_matter_and_every_choice_can_be_given_a_letter() {
    let logs = |keys| Sitting::begun(SMALL).run(TO_MOVES).keys(keys).table.logs();
    assert_eq!(logs("SUDA"), logs("suda"));

    let mut sitting = Sitting::new(
        fixture::setup_of(
            &fixture::BOARD
                .replace("\"E7\", ", "")
                .replace("\"B8\"", "\"E6\"")
                .replace("\"skirmish-right\"", "\"skirmish-centre\""),
        ),
        SMALL,
    );
    sitting.run(&format!("{IDLE_TURN}; play probe-centre; done; play skirmish-centre; order E6")).settle();
    let mut moves: Vec<Action> = sitting
        .table
        .actor_view()
        .actions()
        .iter()
        .copied()
        .filter(|&action| action != Action::Done)
        .collect();
    assert!(moves.len() > 13);
    for _ in 0..3 {
        moves.retain(|&action| sitting.screen.key_for(action).is_none());
        sitting.assert_shows(". more").keys(".");
    }
    assert_eq!(moves, []);
}

/// One of each sort of decision that a random game of each battle comes to.
fn every_sort_of_decision() -> Vec<Table> {
    let (mut seen, mut tables) = (HashSet::new(), Vec::new());
    for setup in fixture::every_battle() {
        let (mut table, mut dice) = (Table::new(setup, 3, None), Dice::new(3));
        for _ in 0..1500 {
            table.answer_unasked();
            let view = table.actor_view();
            let Some(first) = view.actions().first() else { break };
            let is_own_turn = view.side() == Some(table.scenario().side_of(view.turn()));
            if seen.insert((
                table.scenario().rules.name.clone(),
                std::mem::discriminant(first),
                view.needs_cards(),
                is_own_turn,
            )) {
                tables.push(table.with_game(table.game().clone()));
            }
            table.act_at_random(&mut dice);
        }
    }
    assert!(tables.len() > 40, "{}", tables.len());
    tables
}

/// With its cards picked up by whoever is to act.
fn sit_down(table: &Table) -> Typist {
    let mut sitting = Sitting::at(table.with_game(table.game().clone()), SMALL);
    if sitting.text().contains("Pass the keyboard") {
        sitting.press(Key::Enter);
    }
    Typist::at(sitting)
}

#[track_caller]
fn assert_shows_no_hand_but(sitting: &mut Sitting, side: SideId) {
    assert!(sitting.screen.revealed().is_none_or(|revealed| revealed == side), "{}", sitting.text());
    let (scenario, text) = (sitting.table.scenario(), sitting.text());
    let enemy = scenario.rules.enemy_of(side);
    for wing in scenario.wings_of(enemy) {
        let name = &scenario.board.wings[wing].name;
        assert!(!text.contains(&format!("{name} holds")), "{text}");
    }
    let is_enemys_choice =
        sitting.table.actor_view().side() == Some(enemy) && sitting.table.actor_view().needs_cards();
    let actions = sitting.table.actor_view().actions();
    assert!(
        !is_enemys_choice || actions.iter().all(|&action| sitting.screen.key_for(action).is_none()),
        "{text}"
    );
}

#[test]
fn at_no_decision_does_a_run_of_one_key_show_a_hand_or_decide_for_the_other_side() {
    let mut dice = Dice::new(14);
    for table in every_sort_of_decision() {
        let side = table.actor_view().side().unwrap();
        let click = format!("\x1b[<0;{};{}M", 2 + dice.below(6), 24);
        for key in ["\r", " ", "p", &click, ["a", "1", "s", "y", "A", "2"][dice.below(6)]] {
            let (mut typist, rate) = (sit_down(&table), [33, 250, 600][dice.below(3)]);
            for wait in [0, 250 + dice.below(410)].into_iter().chain([rate; 10]) {
                let sitting = &typist.sitting;
                let enemys =
                    (sitting.table.actor_view().side() != Some(side)).then(|| sitting.table.log_len());
                let sitting = typist.after(wait, key);
                assert!(
                    enemys.is_none_or(|events| sitting.table.log_len() == events),
                    "{key:?}\n{}",
                    sitting.text()
                );
                assert_shows_no_hand_but(sitting, side);
            }
        }
    }
}

#[test]
fn at_no_decision_does_a_paste_or_a_part_of_a_sequence_act() {
    const SENDINGS: [&str; 8] = [
        "\x1b[200~ok apparently it is my turn\r1 pp\ry\x1b[201~",
        "\x1b[200~\r\x1b[201~",
        "\x1b[200~1\x1b[201~",
        "\x1b[<35;12;3M",
        "\x1b[<0;1;2m",
        "\x1b[15~",
        "\x1bOP",
        "\x1b]11;rgb:1a/2a/3a\x07",
    ];
    let mut dice = Dice::new(15);
    for table in every_sort_of_decision() {
        // With the cards picked up, and at the hand-over if there is one.
        for mut typist in
            [sit_down(&table), Typist::at(Sitting::at(table.with_game(table.game().clone()), SMALL))]
        {
            let revealed = typist.sitting.screen.revealed();
            for sending in SENDINGS {
                let (mut rest, mut wait) = (sending, 2000);
                while !rest.is_empty() {
                    let (part, later) = rest.split_at(1 + dice.below(rest.len()));
                    typist.after(wait, part);
                    (rest, wait) = (later, dice.below(if part.ends_with('\x1b') { 140 } else { 3000 }));
                }
            }
            let sitting = typist.after(2000, "ok apparently it is my turn\r");
            assert!(sitting.table.game().state() == table.game().state(), "{}", sitting.text());
            assert_eq!(sitting.screen.revealed(), revealed);
            assert!(sitting.send(Input::Key(Key::Char('q'))).is_some(), "the keyboard is dead");
        }
    }
}
