//! The built-in files, and saves of them, with slips of the pen: each is refused, or plays.

use std::fs;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use crate::content::source::Source;
use crate::content::{Files, Library, Shelf};
use crate::engine::{Dice, prose};
use crate::players::{Level, Player};
use crate::table::{Autosave, Command, Setup, Table};
use crate::tui::{BattleScreen, Depth, Look, Palette};

const ACTIONS: usize = 150;
const EXTREMES: [&str; 8] = ["0", "1", "2", "9", "20", "99", "255", "65535"];

fn any<'a, T>(all: &'a [T], rng: &mut Dice) -> &'a T {
    &all[rng.below(all.len())]
}

/// Drops or repeats a line, or changes a number or a word. A new word comes from nearby, so that it is often legal.
fn mutate(text: &str, rng: &mut Dice) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let line = rng.below(lines.len());
    let is_word = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    let words = |line: &str| {
        line.split(|letter| !is_word(letter))
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect::<Vec<_>>()
    };
    let (own, near) = (
        words(&lines[line]),
        words(&lines[line.saturating_sub(12)..].iter().take(24).cloned().collect::<Vec<_>>().join(" ")),
    );
    match rng.below(8) {
        _ if own.is_empty() => drop(lines.remove(line)),
        0 | 1 => drop(lines.remove(line)),
        2 => lines.insert(line, lines[line].clone()),
        _ => {
            let numbers: Vec<String> =
                own.iter().filter(|word| word.parse::<u32>().is_ok()).cloned().collect();
            let (old, new) = if numbers.is_empty() || rng.below(3) == 0 {
                (any(&own, rng), any(&near, rng).as_str())
            } else {
                (any(&numbers, rng), *any(&EXTREMES, rng))
            };
            let at = *any(&lines[line].match_indices(old).map(|(at, _)| at).collect::<Vec<_>>(), rng);
            lines[line].replace_range(at..at + old.len(), new);
        }
    }
    lines.join("\n") + "\n"
}

fn any_battle(rng: &mut Dice) -> Files {
    let library = Library::new(None);
    library.files(&any(&library.list(Shelf::Boards), rng).id, None).unwrap()
}

/// By `regular` and at random, drawing the screen now and then.
fn play_on(table: &mut Table, rng: &mut Dice, actions: usize) {
    assert!(!prose::reference(table.scenario()).is_empty());
    for count in 0..actions {
        if count % 50 == 0 {
            let mut frame = Buffer::empty(Rect::new(0, 0, 80, 24));
            BattleScreen::new(table, None).draw(
                &mut frame,
                Look { depth: Depth::Full, ascii: false, palette: Palette::Uniforms },
                table,
            );
        }
        let level = if rng.below(4) == 0 { Level::Regular } else { Level::Random };
        let view = table.game().actor_view();
        let Some(action) = Player::default().choose(level, view, rng) else {
            return assert!(table.game().outcome().is_some(), "nobody can act, and it is not over");
        };
        table.command(&Command::Act(action)).unwrap();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1879), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn a_changed_file_is_refused_with_a_message_or_plays(seed: u64) {
        let rng = &mut Dice::new(seed);
        let mut files = any_battle(rng);
        let chains = [Some(&mut files.board), Some(&mut files.rules), files.deck.as_mut()];
        let mut sources: Vec<&mut Arc<Source>> = chains.into_iter().flatten().flat_map(|chain| &mut chain.0).collect();
        let source = sources.swap_remove(rng.below(sources.len()));
        let text = (0..=rng.below(3)).fold(source.text.clone(), |text, _| mutate(&text, rng));
        *source = Source::new(&source.name, &text).into();
        match Setup::new(files) {
            Ok(setup) => play_on(&mut Table::new(setup, seed, None), rng, ACTIONS),
            Err(problems) => prop_assert!(problems.to_string().contains(".toml"), "{problems}"),
        }
    }

    #[test]
    fn a_changed_save_is_refused_with_a_message_or_plays(seed: u64) {
        let (rng, folder) = (&mut Dice::new(seed), tempfile::tempdir().unwrap());
        let path = folder.path().join("game.jsonl");
        let setup = Setup::new(any_battle(rng)).unwrap();
        let actions = rng.below(40);
        play_on(&mut Table::new(setup, seed, Some(Autosave::create(&path).unwrap())), rng, actions);
        // Most of a save is history, and it is the last position that is played from.
        let text = fs::read_to_string(&path).unwrap();
        let split = if rng.below(3) == 0 { 0 } else { text.rfind("\"checkpoint\"").and_then(|at| text[..at].rfind('\n')).map_or(0, |end| end + 1) };
        fs::write(&path, text[..split].to_owned() + &mutate(&text[split..], rng)).unwrap();
        match Table::resume(&path) {
            Ok((mut table, _)) => play_on(&mut table, rng, ACTIONS / 3),
            Err(error) => prop_assert!(error.to_string().contains("game.jsonl"), "{error}"),
        }
    }
}
