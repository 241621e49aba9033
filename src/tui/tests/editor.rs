//! Drawing a board, by keys and by mouse.

use std::path::Path;

use ratatui_core::buffer::Buffer;

use super::{FULL, LARGE, SMALL, Size, blank, find, looks, text_of};
use crate::content::draft::Draft;
use crate::content::{Library, Shelf, starter};
use crate::engine::Dice;
use crate::tui::{EditorRequest, EditorScreen, Entrance, Input, Key, Request, Typed};

struct Desk {
    screen: EditorScreen,
    frame: Buffer,
}

impl Desk {
    fn new(from: Option<&str>, size: Size) -> Self {
        let (library, path) = (Library::new(None), Path::new("mine.toml"));
        let draft =
            Draft::open(&library, path, starter::board(&library, path, from).unwrap().as_bytes()).unwrap();
        let mut desk = Self {
            screen: EditorScreen::new(draft, "mine.toml".into(), Entrance::Command),
            frame: blank(size),
        };
        desk.screen.draw(&mut desk.frame, FULL);
        desk
    }

    fn send(&mut self, input: Input) -> Option<Request> {
        let request = self.screen.handle(Typed::Press(input.into()));
        self.screen.draw(&mut self.frame, FULL);
        request
    }

    /// `<`, `>`, `^` and `v` are the arrows.
    fn keys(&mut self, keys: &str) -> Option<Request> {
        let key = |letter| match letter {
            '<' => Key::Left,
            '>' => Key::Right,
            '^' => Key::Up,
            'v' => Key::Down,
            '\t' => Key::Tab,
            '\n' => Key::Enter,
            other => Key::Char(other),
        };
        keys.chars().fold(None, |_, letter| self.send(Input::Key(key(letter))))
    }

    fn file(&self) -> String {
        String::from_utf8(self.screen.draft().bytes()).unwrap()
    }
}

#[test]
fn an_empty_board_becomes_a_battle_with_an_objective_and_reinforcements_by_keys_alone() {
    let mut desk = Desk::new(None, SMALL);
    assert!(desk.keys("p").is_none() && text_of(&desk.frame).contains("It cannot be played yet"));
    desk.keys("d>>d2 o 4 \tvv>\t3^^^ > > \tvvv>>\t> \tvvv<<\twvvvvvv < < < ");
    let file = desk.file();
    for words in [
        ". . . . . . w w w . . . .",
        "sides = [\"nw\", \"ne\"]",
        "hexes = [\"I5\"]\nside = \"british\"",
        "impi = [\"I2\", \"J2\", \"K2\"]",
        "round = 3",
    ] {
        assert!(file.contains(words), "{words}\n{file}");
    }
    assert!(matches!(desk.keys("p"), Some(Request::Start(_))), "{}", text_of(&desk.frame));
    assert!(matches!(desk.keys("s"), Some(Request::Editor(EditorRequest::Save))));
}

#[test]
fn the_mouse_chooses_from_the_palette_and_paints_as_it_is_dragged() {
    let mut desk = Desk::new(None, SMALL);
    desk.send(Input::Click(find(&desk.frame, "orchard")));
    let (a, row) = (find(&desk.frame, "A   B").x, find(&desk.frame, " 1").y.max(3));
    desk.send(Input::Click((a, row).into()));
    (1..9).for_each(|right| drop(desk.send(Input::Drag((a + right, row).into()))));
    assert!(desk.file().contains("o o o . .") && desk.file().contains("o = \"orchard\""), "{}", desk.file());
    desk.send(Input::Click(find(&desk.frame, "6 Battle")));
    desk.send(Input::Click(find(&desk.frame, "Rows")));
    assert_eq!(desk.screen.draft().scenario().board.grid.rows(), 10);
}

#[test]
fn leaving_asks_only_if_work_would_be_lost() {
    let mut desk = Desk::new(Some("mission"), SMALL);
    assert!(matches!(desk.keys(" uq"), Some(Request::Quit)));
    assert!(desk.keys("rq").is_none() && text_of(&desk.frame).contains("not saved. Leave"));
    assert!(desk.keys("qn").is_none() && matches!(desk.keys("qy"), Some(Request::Quit)));
}

#[test]
fn no_run_of_keys_and_clicks_breaks_the_editor_on_any_board() {
    let keys: Vec<char> = "123456  xxd.,owurfz<<>>^^vv\t\t\n".chars().collect();
    for (seed, listing) in (0..).zip(Library::new(None).list(Shelf::Boards)) {
        let (size, mut dice) = ([SMALL, LARGE][seed as usize % 2], Dice::new(seed));
        let mut desk = Desk::new(Some(&listing.id), size);
        for _ in 0..120 {
            let at = (dice.below(size.0.into()) as u16, dice.below(usize::from(size.1) - 1) as u16).into();
            drop(if dice.below(5) == 0 {
                desk.send(Input::Click(at))
            } else {
                desk.keys(&keys[dice.below(keys.len())].to_string())
            });
        }
        for look in looks() {
            desk.screen.draw(&mut desk.frame, look);
        }
        assert!(Draft::open(&Library::new(None), Path::new("mine.toml"), desk.file().as_bytes()).is_ok());
    }
}
