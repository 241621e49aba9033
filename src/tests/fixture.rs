//! A small battle with known hands, for the tests of every layer above the engine.

use crate::content::{Files, Library, Shelf};
use crate::engine::{Dice, Event, SideId, WingId};
use crate::players::Level;
use crate::table::{Command, Holder, Seats, Setup, Table};
use std::path::{Path, PathBuf};

/// No card is in two hands. The woods at J7 hide K7 from I7.
pub const BOARD: &str = r#"name = "Drill Ground"
briefing = "An exercise."
rules = "battle-cry-zulu"
deck = "command"
map = """
. . . . . . . . . . . . .
 . . . . . . . . . . . .
. h . . . . . . . . . . .
 . . . . . . . . . . . .
. . . . . . . . . . . . .
 . . . . . . . . . . . .
. . . . . . . . . w . . .
 . . . . . . . . . . . .
. . . . . . . . . . . . .
"""

[legend]
w = "woods"
h = "hill"

[[edges]]
kind = "fieldworks"
hex = "G7"
sides = ["nw", "ne"]

[sides.zulu]
baseline = "north"
defeated_at = 3

[sides.british]
baseline = "south"
defeated_at = 3

[[wings]]
id = "garrison"
side = "british"
hand = 3
starts_with = ["attack-centre", "rally", "probe-left"]
units = { infantry = ["E7", "G7", "I7"], leader = ["G7"] }

[[wings]]
id = "chest"
side = "zulu"
hand = 3
starts_with = ["probe-centre", "sniper", "forced-march"]
units = { impi = ["E4", "G4", "H4"] }

[[wings]]
id = "column"
side = "british"
hand = 3
starts_with = ["skirmish-right", "bombard", "leadership"]
units = { cavalry = ["B8"], gatling = ["C9"] }

[[wings]]
id = "horn"
side = "zulu"
hand = 3
starts_with = ["assault-left", "counter-attack", "hit-and-run"]
units = { impi = ["K7"], rifles = ["L2"] }
"#;

/// The garrison's first turn, as far as its moves.
pub const TO_MOVES: &str = "play attack-centre; order E7; order G7; order I7";
/// From the moves to an impi's choice of taking one hit or turning it.
pub const THEN_A_HIT: &str = "done; dice infantry cavalry; battle E7 E4";
/// From the moves to an impi's choice of two hexes to retreat to.
pub const THEN_A_FLAG: &str = "done; dice flag cavalry; battle E7 E4";
/// The whole of the garrison's first turn, in which nothing happens.
pub const IDLE_TURN: &str = "play attack-centre; done";

pub fn setup_of(board: &str) -> Setup {
    Files::inline(board, "", "").and_then(Setup::new).unwrap_or_else(|problems| panic!("{problems}"))
}

pub fn setup() -> Setup {
    setup_of(BOARD)
}

/// With a person on each side, and no save.
pub fn built_in(board: &str) -> Setup {
    let setup = Setup::new(Library::new(None).files(board, None).unwrap()).unwrap();
    Setup { seats: Seats::hotseat(&setup.scenario), ..setup }
}

pub fn with_deck(board: &str, deck: &str) -> Setup {
    Setup::new(Library::new(None).files(board, Some(deck)).unwrap()).unwrap()
}

/// The drill ground with the tactics deck. The garrison holds `scouts` and `stand-fast`, and the horn has impis next to G7 and I7.
pub fn tactics(horn_holds: &str) -> Setup {
    let board = BOARD
        .replace("\"command\"", "'tactics'")
        .replace("\"rally\"", "'scouts'")
        .replace("\"probe-left\"", "'stand-fast'");
    setup_of(&board.replace("hit-and-run", horn_holds).replace("[\"K7\"]", "['I6', 'F6']"))
}

pub fn every_board() -> Vec<Setup> {
    let boards = Library::new(None).list(Shelf::Boards);
    assert!(!boards.is_empty());
    boards.iter().map(|board| built_in(&board.id)).collect()
}

/// Every board but the tutorial, which is no contest.
pub fn every_battle() -> Vec<Setup> {
    every_board().into_iter().filter(|setup| setup.scenario.board.script.is_none()).collect()
}

pub fn table() -> Table {
    Table::new(setup(), 1, None)
}

pub fn person(name: &str) -> Holder {
    Holder::Person(name.into())
}

pub const COMPUTER: Holder = Holder::Computer(Level::Random);

impl Setup {
    /// Gives wings such as `"chest horn"` to one holder.
    pub fn seating(mut self, wings: &str, holder: &Holder) -> Self {
        for wing in wings.split(' ') {
            self.seats.wings[self.scenario.board.wings.find(wing).unwrap()].holder = holder.clone();
        }
        self
    }
}

impl Table {
    /// Carries out commands such as `"play rally; undo"`, and none may be refused.
    #[track_caller]
    pub fn run(&mut self, lines: &str) -> &mut Self {
        for line in lines.split(';') {
            let verdict = Command::read(self.actor_view(), line).and_then(|command| self.command(&command));
            assert_eq!(verdict, Ok(()), "`{line}`, among {:?}", self.lines());
            self.answer_unasked();
        }
        self
    }

    pub fn act_at_random(&mut self, rng: &mut Dice) {
        let action = Level::Random.choose(self.actor_view(), rng).unwrap();
        self.command(&Command::Act(action)).unwrap();
    }

    /// The legal actions.
    pub fn lines(&self) -> Vec<String> {
        let view = self.actor_view();
        view.actions().iter().map(|&action| view.write(action)).collect()
    }

    pub fn wing(&self, id: &str) -> WingId {
        self.scenario().board.wings.find(id).unwrap()
    }

    pub fn side(&self, id: &str) -> SideId {
        self.scenario().rules.sides.find(id).unwrap()
    }

    /// The wing that must act.
    pub fn actor(&self) -> &str {
        self.scenario().board.wings.id(self.game().to_act().unwrap())
    }

    pub fn hand(&self, wing: &str) -> Vec<&str> {
        let hand = &self.game().state().cards.hands[self.wing(wing)];
        hand.iter().map(|&card| self.scenario().deck.cards.id(card)).collect()
    }

    /// Of the unit in a hex, or 0 if there is none.
    pub fn strength_at(&self, hex: &str) -> u8 {
        let view = self.view(None);
        view.forces().unit_at(hex.parse().unwrap()).map_or(0, |unit| view.piece(unit).strength)
    }

    /// The log as one side saw it, and then as the other did.
    pub fn logs(&self) -> Vec<Event> {
        self.scenario().rules.sides.indices().flat_map(|side| self.log(0, Some(side))).collect()
    }
}

/// Every file in a folder, however deep.
pub fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}
