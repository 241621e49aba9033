//! Editing a board: what is changed, and all that is not.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::Home;
use crate::content::draft::document::comments;
use crate::content::draft::{Command, Draft, Edit, Term};
use crate::content::{Library, Shelf, starter};
use crate::engine::scenario::Baseline;
use crate::engine::{Dice, Id, Roster, Scenario};
use crate::hex::{Direction, Hex};

fn open(text: &str) -> Draft {
    Draft::open(&Library::new(None), Path::new("mine.toml"), text.as_bytes())
        .unwrap_or_else(|problems| panic!("{problems}"))
}

fn shipped(id: &str) -> String {
    std::fs::read_to_string(format!("{}/boards/{id}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn text(draft: &Draft) -> String {
    String::from_utf8(draft.bytes()).unwrap()
}

fn hex(name: &str) -> Hex {
    name.parse().unwrap()
}

fn place(scenario: &Scenario, kind: &str, wing: &str, at: &str, round: Option<u32>) -> Edit {
    let (kind, wing) = (scenario.rules.units.find(kind).unwrap(), scenario.board.wings.find(wing).unwrap());
    Edit::Place {
        hex: hex(at),
        kind,
        strength: scenario.rules.units[kind].strength,
        command: Command { wing, brigade: None },
        round,
    }
}

#[test]
fn each_shipped_board_opens_with_no_fault_and_is_saved_byte_for_byte() {
    for listing in Library::new(None).list(Shelf::Boards) {
        let original = shipped(&listing.id);
        let mut draft = open(&original);
        assert!(draft.is_sound() && text(&draft) == original, "{}", listing.id);
        // And an edit changes its own line, and no other.
        draft.edit(&Edit::Name("Renamed".into())).unwrap();
        let renamed = text(&draft);
        let changed: Vec<&str> = renamed
            .lines()
            .zip(original.lines())
            .filter(|(new, old)| new != old)
            .map(|(new, _)| new)
            .collect();
        assert_eq!(
            (changed, renamed.lines().count()),
            (vec!["name = \"Renamed\""], original.lines().count())
        );
    }
}

/// In other letter cases, with other line ends, and with every list in another form.
const ODD: &str = "\u{feff}Name = 'Odd' # one\r
rules = 'battle-cry-zulu'\r
deck = 'command'\r
MAP = '''\r
.  .  .  .  .\r
  .  W  .  .\r
.  .  .  .  .\r
''' # two\r
legend.W = 'Woods' # three\r
edges = { kind = 'fence', hex = 'b2' } # four\r
Sides = { zulu.baseline = 'north', british.baseline = 'south' }\r
wings = [\r
  # five\r
  { id = 'a', side = 'Zulu', hand = 2, units.IMPI = 'a1' }, # six\r
  { id = 'b', side = 'british', hand = 2, units = { infantry = [ # seven\r
    'a3', # eight\r
    { hex = 'B3', strength = 2 },\r
  ] } },\r
]\r
";

#[test]
fn a_file_keeps_its_spelling_its_line_ends_and_its_spaces() {
    let mut draft = open(ODD);
    let scenario = draft.scenario().clone();
    draft.edit(&Edit::Paint(hex("D2"), scenario.rules.terrain.find("woods").unwrap())).unwrap();
    draft.edit(&place(&scenario, "impi", "a", "C1", None)).unwrap();
    assert_eq!(text(&draft), ODD.replace("W  .  .", "W  .  W").replace("= 'a1'", "= ['a1', \"C1\"]"));
}

#[test]
fn a_board_that_extends_another_takes_over_what_it_changes_and_loses_nothing_else() {
    let home = Home::new();
    let (parent, own) =
        (home.write("base.toml", shipped("hlobane")), home.write("mine.toml", "extends = 'base'\n"));
    let mut draft = Draft::open(&home.library(), Path::new(&own), b"extends = 'base'\n").unwrap();
    let before = draft.scenario().clone();
    draft.edit(&Edit::Paint(hex("A1"), before.rules.terrain.find("orchard").unwrap())).unwrap();
    let (old, new) = (&before.board, &draft.scenario().board);
    let rest = |board: &crate::engine::scenario::Board| {
        format!("{:?}", (&board.objectives, &board.exits, &board.arrivals, board.limit, &board.places))
    };
    assert_eq!((draft.scenario().terrain(hex("A1")).name.as_str(), rest(new)), ("orchard", rest(old)));
    assert!(
        !text(&draft).contains("[[wings]]") && std::fs::read_to_string(parent).unwrap() == shipped("hlobane")
    );
}

#[test]
fn an_unfinished_board_is_drawn_with_its_faults_at_their_hexes() {
    let mut draft = open(&starter::board(&Library::new(None), Path::new("mine.toml"), None).unwrap());
    let scenario = draft.scenario().clone();
    assert!(!draft.is_sound() && draft.faults()[0].message.contains("at least one unit"));
    draft.edit(&place(&scenario, "impi", "zulu", "C2", None)).unwrap();
    draft.edit(&Edit::Paint(hex("C2"), scenario.rules.terrain.find("rough").unwrap())).unwrap();
    let fault = draft.faults().iter().find(|fault| fault.hex == Some(hex("C2"))).unwrap();
    assert!(fault.is_error && fault.message.contains("nothing can stand"));
}

fn any<I: Id, T>(roster: &Roster<I, T>, dice: &mut Dice) -> I {
    I::from_index(dice.below(roster.len()))
}

fn random_edit(scenario: &Scenario, dice: &mut Dice) -> Edit {
    let (rules, board) = (&scenario.rules, &scenario.board);
    let marked = board.all_pieces().map(|piece| piece.hex).chain(board.works.iter().map(|work| work.hex));
    let marked = marked.chain(board.objectives.entries().flat_map(|own| own.hexes.clone()));
    let hexes: Vec<Hex> =
        marked.filter(|&hex| board.grid.contains(hex)).chain(board.grid.hexes().step_by(5)).collect();
    let (hex, side, wing) =
        (hexes[dice.below(hexes.len())], any(&rules.sides, dice), any(&board.wings, dice));
    let (round, objective) = ([None, None, Some(4)][dice.below(3)], dice.below(board.objectives.len()));
    match dice.below(20) {
        0..3 => Edit::Paint(hex, any(&rules.terrain, dice)),
        3..6 => Edit::Wall(
            hex,
            vec![Direction::ALL[dice.below(6)]],
            [Some(any(&rules.features, dice)), None][dice.below(2)],
        ),
        6..9 => {
            let kinds: Vec<_> =
                rules.units.iter().filter(|(_, kind)| kind.side == scenario.side_of(wing)).collect();
            let (kind, terms) = kinds[dice.below(kinds.len())];
            Edit::Place {
                hex,
                kind,
                strength: [1, terms.strength][dice.below(2)],
                command: Command { wing, brigade: None },
                round,
            }
        }
        9 | 10 => Edit::Lift(hex, round),
        11 => Edit::NewObjective(hex),
        12 => Edit::ToggleObjective(objective, hex),
        13 => Edit::Objective(
            objective,
            [Term::Side(Some(side)), Term::Wins(false), Term::Name("a \"#\" 丘".into())][dice.below(3)]
                .clone(),
        ),
        14 => Edit::ToggleExit(side, hex),
        15 => Edit::Resize {
            columns: board.grid.columns().max(4) + 1 - dice.below(3) as i16,
            rows: board.grid.rows().max(3) + 1 - dice.below(3) as i16,
        },
        16 => Edit::LastRound(round),
        17 => Edit::NewWing(side),
        18 => Edit::DefeatedAt(side, round.map(|_| 2)),
        _ => Edit::Baseline(Baseline::ALL[dice.below(4)]),
    }
}

/// Whether a board shows an edit, unless it shows a fault there instead.
fn shows(draft: &Draft, before: &Scenario, edit: &Edit) -> bool {
    let board = &draft.scenario().board;
    let pieces = |round: Option<u32>| {
        let later = board
            .arrivals
            .iter()
            .filter(move |arrival| Some(arrival.round) == round)
            .flat_map(|arrival| &arrival.pieces);
        board.pieces.iter().filter(move |_| round.is_none()).chain(later)
    };
    match *edit {
        Edit::Paint(hex, terrain) => board
            .ground
            .iter()
            .all(|(at, &own)| own == if at == hex { terrain } else { before.board.ground[at] }),
        Edit::Wall(hex, ref sides, feature) => {
            let others = |board: &crate::engine::scenario::Board| {
                board.works.iter().filter(|work| (work.hex, work.side) != (hex, sides[0])).collect::<Vec<_>>()
            };
            board.works.on(hex, sides[0]) == feature && others(board) == others(&before.board)
        }
        Edit::Place { hex, kind, strength, command, round } => {
            !draft.is_sound()
                || pieces(round).any(|piece| {
                    (piece.hex, piece.kind, piece.strength, piece.wing) == (hex, kind, strength, command.wing)
                })
        }
        Edit::Lift(hex, round) => pieces(round).all(|piece| piece.hex != hex),
        Edit::NewObjective(hex) => board.objectives.entries().last().unwrap().hexes == [hex],
        Edit::ToggleExit(side, hex) => {
            board.exit_at(hex, side).is_some() != before.board.exit_at(hex, side).is_some()
        }
        Edit::Resize { columns, rows } => (board.grid.columns(), board.grid.rows()) == (columns, rows),
        Edit::LastRound(round) => board.limit.map(|limit| limit.rounds.get()) == round,
        Edit::DefeatedAt(side, flags) => board.armies[side].defeated_at == flags,
        Edit::NewWing(_) => board.wings.len() == before.board.wings.len() + 1,
        _ => true,
    }
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1879), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn random_edits_load_as_they_were_shown_keep_every_comment_and_can_all_be_undone(seed: u64, board in 0..6_usize) {
        let template = starter::text(&Library::new(None), Shelf::Boards, Path::new("mine.toml"), None).unwrap();
        let original = [shipped("mission"), shipped("kambula"), shipped("hlobane"), ODD.into(), template, "extends = 'gingindlovu' # mine".into()][board].clone();
        let (mut draft, mut dice) = (open(&original), Dice::new(seed));
        for _ in 0..30 {
            let before = draft.scenario().clone();
            let edit = random_edit(&before, &mut dice);
            draft.edit(&edit).unwrap_or_else(|problems| panic!("{edit:?}: {problems}"));
            assert!(shows(&draft, &before, &edit), "{edit:?}\n{}", text(&draft));
        }
        let saved = text(&draft);
        let drawn = |draft: &Draft| {
            let board = &draft.scenario().board;
            format!("{:?}", (&board.ground, &board.works, &board.pieces, &board.objectives, &board.exits, &board.arrivals, &board.armies))
        };
        assert_eq!(drawn(&open(&saved)), drawn(&draft));
        let sorted = |text: &str| comments(text).map(String::from).collect::<std::collections::BTreeSet<_>>();
        assert_eq!((sorted(&saved), comments(&saved).count()), (sorted(&original), comments(&original).count()));
        while draft.undo() {}
        assert_eq!(text(&draft), original);
        while draft.redo() {}
        assert_eq!(text(&draft), saved);
    }
}
