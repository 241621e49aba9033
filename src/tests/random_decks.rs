//! Decks made at random from all that a card can say. Each is refused, or warned of, or conforms.

use rayon::prelude::*;

use super::conformance::{Seen, play_through};
use super::fixture;
use crate::content::Library;
use crate::engine::{Dice, Game, Journal};
use crate::players::{Level, Player};
use crate::table::Setup;

const DECKS: u64 = 120;

/// A key and the values that it may have. One with no `?` is always given.
type Keys = &'static [(&'static str, &'static str)];

const KINDS: (&str, &str) = ("kinds?", "['infantry', 'impi']|['cavalry', 'rifles', 'leader']");
const DICE: (&str, &str) = ("dice", "0|2|'hand'");
const ATTACKS: (&str, &str) = ("attacks?", "'close'|'ranged'");
const EXTRA_DICE: (&str, &str) = ("extra_dice?", "-9|-1|1|3");

const EFFECTS: &[(&str, Keys)] = &[
    (
        "order",
        &[
            ("units", "1|3|'all'|'hand'|{ roll = 3 }|{ roll = 'hand' }"),
            ("section?", "'left'|'one'|['left', 'centre']"),
            ("where?", "'next-to-enemy'|'clear-of-enemy'|'linked'"),
            ("move?", "0|2"),
            ("extra_move?", "-3|1"),
            ("ignores_terrain?", "true"),
            ("battles?", "2"),
            ("again?", "['move']|['move', 'battle']"),
            KINDS,
            ATTACKS,
            EXTRA_DICE,
        ],
    ),
    (
        "lasting",
        &[
            ("on", "'ordered'|'own'|'enemy'"),
            ("dice_against", "-2|1"),
            ("extra_move?", "-1|2"),
            ("ignores_flags?", "1"),
            KINDS,
            ATTACKS,
            EXTRA_DICE,
        ],
    ),
    ("scout", &[("look", "2|9")]),
    ("barrage", &[DICE, KINDS]),
    ("rally", &[DICE, KINDS, ("one_unit?", "true"), ("may_move?", "true")]),
    ("snipe", &[DICE, KINDS]),
    ("revive", &[DICE]),
    ("build", &[("units", "2"), ("feature", "'fence'"), KINDS]),
    ("demolish", &[("hexes", "1"), KINDS]),
    ("reinforce", &[("strength_percent", "50"), KINDS]),
    ("withdraw", &[KINDS]),
    ("reshuffle", &[]),
    ("repeat", &[]),
    ("forgo_draw", &[]),
];

const ANSWERS: &[(&str, Keys)] = &[
    ("strike_first", &[KINDS, EXTRA_DICE]),
    (
        "lasting",
        &[
            ("on", "'defender'|'attacker'|'own'|'enemy'"),
            ("dice_against", "-4|-1"),
            ("extra_move?", "-1"),
            KINDS,
            ATTACKS,
            EXTRA_DICE,
        ],
    ),
];

fn pick<'a>(values: &'a str, dice: &mut Dice) -> &'a str {
    values.split('|').nth(dice.below(values.split('|').count())).unwrap()
}

fn effect(&(name, keys): &(&str, Keys), dice: &mut Dice) -> String {
    let given: Vec<_> = keys.iter().filter(|(key, _)| !key.ends_with('?') || dice.below(5) == 0).collect();
    let given =
        given.iter().map(|(key, values)| format!("{} = {}", key.trim_end_matches('?'), pick(values, dice)));
    format!("{name} = {{ {} }}\n", given.collect::<Vec<_>>().join(", "))
}

fn card(id: usize, dice: &mut Dice) -> String {
    let mut text = format!("[cards.new-{id}]\ncount = {}\n", pick("1|6|12", dice));
    if dice.below(3) == 0 {
        text.extend([
            "react = ",
            pick("'attacked'|'attacked-from-next-hex'|'attacked-from-afar'", dice),
            "\n",
        ]);
        text += &effect(&ANSWERS[dice.below(ANSWERS.len())], dice);
    }
    text += pick("||if_none_order_one = true\n", dice);
    for (place, own) in EFFECTS.iter().enumerate() {
        if dice.below(if place == 0 { 2 } else { 3 * place }) == 0 && !text.contains(own.0) {
            text += &effect(own, dice);
        }
    }
    text
}

/// `None` if it is refused or warned of. Otherwise, how often a game was resumed in mid-reaction.
fn trial(seed: u64) -> Option<u32> {
    let (mut dice, folder) = (Dice::new(seed), tempfile::tempdir().unwrap());
    let deck = (0..4).fold("extends = 'command'\n".to_owned(), |deck, id| deck + &card(id, &mut dice));
    let [board_path, deck_path] = ["board.toml", "deck.toml"].map(|name| folder.path().join(name));
    std::fs::write(&deck_path, &deck).unwrap();
    std::fs::write(&board_path, fixture::BOARD.replace("\"command\"", "'deck.toml'")).unwrap();
    let library = Library::new(None);
    library
        .check_any(deck_path.to_str().unwrap(), None)
        .ok()
        .filter(|checked| checked.warnings.is_empty())?;
    println!("seed {seed}\n{deck}");
    let setup = Setup::new(library.files(board_path.to_str().unwrap(), None).unwrap()).unwrap();
    let mut seen = Seen::default();
    play_through(&setup, seed, &mut seen);

    let (mut game, mut player) =
        (Game::new(setup.scenario, seed, &mut Journal::default()), Player::default());
    let mut actions = std::iter::from_fn(|| {
        let action = player.choose(Level::Regular, game.actor_view(), &mut dice)?;
        game.apply(action, &mut Journal::default()).ok()
    });
    assert!(actions.nth(20_000).is_none() && game.outcome().is_some(), "`regular` did not finish");
    Some(seen.resumed_reactions)
}

#[test]
fn a_random_deck_is_refused_or_warned_of_or_conforms() {
    let played: Vec<u32> = (0..DECKS).into_par_iter().filter_map(trial).collect();
    let resumed: u32 = played.iter().sum();
    assert!(
        played.len() >= 30 && resumed >= 15,
        "only {} decks were played, {resumed} with a reaction",
        played.len()
    );
}
