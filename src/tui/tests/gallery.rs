//! One of every screen and overlay.

use std::time::{Duration, SystemTime};

use ratatui_core::buffer::Buffer;

use super::{SMALL, Sitting, Size, blank};
use crate::engine::prose;
use crate::table::{Setup, Summary};
use crate::tests::fixture::{self, THEN_A_FLAG, THEN_A_HIT, TO_MOVES};
use crate::tui::{Key, Look, Offer, SavedGame, SetupScreen, TitleEntry, TitleScreen};

pub enum Exhibit {
    Title(TitleScreen),
    Setup(Box<SetupScreen>),
    Battle(Box<Sitting>),
}

impl Exhibit {
    pub fn draw(&mut self, size: Size, look: Look) -> Buffer {
        let mut frame = blank(size);
        match self {
            Self::Title(screen) => screen.draw(&mut frame, look),
            Self::Setup(screen) => screen.draw(&mut frame, look),
            Self::Battle(sitting) => sitting.screen.draw(&mut frame, look, &sitting.table),
        }
        frame
    }
}

/// With a game to continue, a battle, and a board that does not load.
pub fn title(setup: Setup) -> TitleScreen {
    let (modified, title) = (SystemTime::UNIX_EPOCH, setup.scenario.board.name.clone());
    let save = Summary {
        path: "drill-1.jsonl".into(),
        title,
        modified,
        game: Some(crate::table::Progress {
            round: 3,
            players: "Ann v Ben".into(),
            score: "Zulu 1, British 0".into(),
            turn: "Ann (Garrison) to play".into(),
            ..Default::default()
        }),
    };
    let problem = Some("ford.toml, line 2: `map` is missing here".into());
    let broken = TitleEntry::File {
        shelf: crate::content::Shelf::Boards,
        reference: "ford.toml".into(),
        name: "ford".into(),
        problem,
    };
    let boards = vec![TitleEntry::Battle(Offer { reference: "drill".into(), setup }.into()), broken];
    TitleScreen::new(
        vec![SavedGame { summary: save, was_hosted: false }],
        boards,
        false,
        modified + Duration::from_hours(2),
    )
}

/// Each with its name. `setup` is the usual battle, under any names.
pub fn gallery(setup: &Setup) -> Vec<(String, Exhibit)> {
    let mut all = vec![
        ("title".into(), Exhibit::Title(title(setup.clone()))),
        ("set-up".into(), Exhibit::Setup(SetupScreen::new(setup.clone(), vec![setup.clone()]).into())),
        ("hand-over".into(), Exhibit::Battle(Sitting::new(setup.clone(), SMALL).into())),
    ];
    // The words prove that it is the screen that it is meant to be.
    let mut add = |name: &str, words: &str, reach: &dyn Fn(&mut Sitting) -> &mut Sitting| {
        let mut sitting = Sitting::new(setup.clone(), SMALL);
        reach(sitting.press(Key::Enter)).assert_shows(words);
        all.push((name.into(), Exhibit::Battle(sitting.into())));
    };
    add("cards", "Play a card.", &|it| it.press(Key::Tab));
    add("swap", "Swap: which", &|it| it.keys("x2"));
    add("order", "1 ordered.", &|it| it.keys("1a"));
    add("move", "Move your ordered units.", &|it| it.run(TO_MOVES));
    add("battle", "Battle with your ordered units.", &|it| it.run(TO_MOVES).run("done"));
    add("playback", "Enter skip", &|it| it.run(TO_MOVES).run(THEN_A_HIT));
    add("convert", "1 hit into retreats.", &|it| it.run(TO_MOVES).run(THEN_A_HIT).settle());
    add("retreat", "retreats to.", &|it| it.run(TO_MOVES).run(THEN_A_FLAG).settle());
    add("threats", "Threats:", &|it| it.keys("t"));
    add("log", " Log ", &|it| it.run(TO_MOVES).run(THEN_A_HIT).keys("v"));
    add("menu", "Back to the battle", &|it| it.keys("m"));
    add("end", "ZULU VICTORY", &|it| it.run("resign"));
    for page in 0..2 + prose::reference(&setup.scenario).len() {
        add(&format!("help {page}"), "←→ page", &|it| it.keys("?").keys(&"l".repeat(page)));
    }
    all
}

/// The usual battle, with names that are long, wide or accented.
pub fn outlandish() -> Setup {
    let board = fixture::BOARD
        .replace("Drill Ground", &"Très long 戦場 ".repeat(12))
        .replace("id = \"chest\"", "id = \"chest\"\nname = \"胸 isifuba\"");
    let rules = "units.impi.short = '戦士'\nterrain.woods.symbol = '🌳'\nfaces.infantry.short = '歩兵'";
    let deck = format!("cards.rally.name = '{}'", "Ré🎺".repeat(30));
    let setup = Setup::new(crate::content::Files::inline(&board, rules, &deck).unwrap()).unwrap();
    setup.seating("garrison column", &fixture::person(&"Zoë 名前".repeat(20)))
}
