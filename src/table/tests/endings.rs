use super::{Moment, Save};
use crate::table::Command;
use crate::tests::fixture::{self, THEN_A_HIT, TO_MOVES};

#[test]
fn either_side_may_resign_whoever_is_to_act() {
    for (line, verdict) in [
        ("resign", "Zulu victory. The British army has resigned."),
        ("resign british", "Zulu victory. The British army has resigned."),
        ("resign zulu", "British victory. The Zulu army has resigned."),
    ] {
        assert_eq!(fixture::table().run(TO_MOVES).run(line).view(None).prompt(), verdict);
    }
}

#[test]
fn a_bare_resignation_in_the_enemys_turn_is_by_the_side_that_is_asked() {
    let mut table = fixture::table();
    table.run(TO_MOVES).run(THEN_A_HIT).run("resign");
    assert_eq!(table.game().outcome().unwrap().winner, Some(table.side("british")));
}

#[test]
fn an_agreed_draw_has_no_winner() {
    let mut table = fixture::table();
    assert_eq!(table.run("agree draw").view(None).prompt(), "A draw, by agreement.");
    assert_eq!(table.game().outcome().unwrap().winner, None);
}

#[test]
fn nothing_is_accepted_after_the_end() {
    let mut table = fixture::table();
    let end = Moment::of(table.run(TO_MOVES).run("resign"));
    assert!(!table.can_undo());
    for command in [Command::Undo, Command::AgreeDraw, Command::Resign(table.side("zulu"))] {
        assert_eq!(table.command(&command).unwrap_err().reason, "The game is over.");
    }
    end.assert_is(&table);
}

#[test]
fn a_resignation_and_a_draw_are_saved() {
    for line in ["resign zulu", "agree draw"] {
        let (save, end) = Save::of(&format!("{TO_MOVES}; {line}"));
        end.assert_is(&save.resume());
    }
}
