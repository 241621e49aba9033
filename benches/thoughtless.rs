//! Strategies with no thought in them, each against `regular`, beside `regular` in the same seat.
//!
//! `cargo bench --bench thoughtless -- [GAMES] [BOARD...]`. They are bots, and know only what the line protocol tells.

use std::error::Error;

use assegai::Game;
use rayon::prelude::*;

/// Where a strategy sends every piece.
#[derive(Clone, Copy)]
enum Goal {
    Nowhere,
    NearestEnemy,
    /// The nearest of these hexes.
    Hexes(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
enum Fire {
    Never,
    AtTheNearest,
    /// It accepts what the screen would propose.
    AsProposed,
}

#[derive(Clone, Copy)]
struct Strategy {
    name: &'static str,
    goal: Goal,
    fires: Fire,
    /// Nobody moves before this round.
    first_round: u32,
    /// The most hexes that a party goes in one move.
    stride: i32,
    /// It takes the first pace on offer, which is a square, and not the fastest.
    is_slow: bool,
    /// A brigade changes formation with its first order, which is from column into line.
    deploys: bool,
}

const IDLE: Strategy = Strategy {
    name: "do nothing",
    goal: Goal::Nowhere,
    fires: Fire::Never,
    first_round: 0,
    stride: i32::MAX,
    is_slow: false,
    deploys: false,
};
const STAND: Strategy = Strategy { name: "stand and fire", fires: Fire::AtTheNearest, ..IDLE };
const ACCEPT: Strategy = Strategy { name: "stand, and fire as proposed", fires: Fire::AsProposed, ..IDLE };
const CHASE: Strategy = rush("rush the enemy", Goal::NearestEnemy);

const fn rush(name: &'static str, goal: Goal) -> Strategy {
    Strategy { name, goal, ..STAND }
}

/// Those that are tried in one seat, besides [`IDLE`] and [`STAND`].
fn strategies(board: &str, side: &str) -> Vec<Strategy> {
    let river = rush("rush the river", Goal::Hexes("S1 R2 S3 R4 S5 R6 S7 R8 S9"));
    let farm = rush("rush the farm", Goal::Hexes("AJ8 AJ9 AK9"));

    let british_headquarters = Goal::Hexes(if board == "combat-zones" { "J15" } else { "J13" });
    let headquarters = rush(
        "rush the headquarters",
        if side == "french" { british_headquarters } else { Goal::Hexes("J1") },
    );
    let ground = rush(
        "rush the objectives",
        Goal::Hexes(if board == "combat-zones" { "C9 G10 M11 P10" } else { "D9 G9 J9 M9 P9" }),
    );
    let deployed = |name, strategy| Strategy { name, deploys: true, ..strategy };
    match (board, side) {
        ("fugitives-drift" | "fugitives-drift-cards", "british") => vec![
            river,
            Strategy { name: "walk and fire", stride: 1, ..river },
            Strategy { name: "hang back 3 rounds", first_round: 4, ..river },
            Strategy { name: "hang back 6 rounds", first_round: 7, ..river },
        ],
        ("fugitives-drift" | "fugitives-drift-cards", _) => {
            vec![CHASE, rush("wait at the river", Goal::Hexes("Q4 R5 Q6"))]
        }
        ("myers-drift", "british") => vec![
            farm,
            Strategy { name: "rush, always in square", is_slow: true, ..farm },
            Strategy { name: "hang back 6 rounds", first_round: 7, ..farm },
        ],
        ("myers-drift", _) => vec![CHASE, Strategy { name: "wait at the farm", ..farm }],
        ("rorkes-drift", "british") => vec![
            ACCEPT,
            rush("huddle in the store yard", Goal::Hexes("K5 L5 M5")),
            rush("hide indoors", Goal::Hexes("K7 L7 M7 L6 D6")),
        ],
        ("rorkes-drift", _) => vec![CHASE],
        (_, "french") => vec![
            headquarters,
            deployed("deploy, then the headquarters", headquarters),
            ground,
            deployed("deploy, then the objectives", ground),
            CHASE,
        ],
        _ => vec![
            headquarters,
            Strategy { name: "sit in the objectives", ..ground },
            CHASE,
            rush("hang back", british_headquarters),
        ],
    }
}

const BOARDS: [(&str, &str); 6] = [
    ("fugitives-drift", "zulu"),
    ("fugitives-drift-cards", "zulu"),
    ("myers-drift", "zulu"),
    ("rorkes-drift", "zulu"),
    ("combat-zones", "french"),
    ("combat-zones-assault", "french"),
];

/// Its place in half hexes across and rows down. What follows a dot is left out.
fn locate(hex: &str) -> (i32, i32) {
    let hex = hex.split('.').next().unwrap_or(hex);
    let (letters, digits) = hex.split_at(hex.find(|letter: char| letter.is_ascii_digit()).unwrap_or(0));
    let (column, row) = (
        letters.bytes().fold(0, |column, letter| 26 * column + i32::from(letter - b'A') + 1),
        digits.parse().unwrap_or(0),
    );
    (2 * column + 1 - row % 2, row)
}

fn distance(one: &str, other: &str) -> i32 {
    let (one, other) = (locate(one), locate(other));
    let (across, down) = ((one.0 - other.0).abs(), (one.1 - other.1).abs());
    down + (across - down).max(0) / 2
}

/// A strategy in play.
struct Bot {
    strategy: Strategy,
    /// Where the piece that was last picked stands.
    picked: Option<String>,
}

impl Bot {
    fn choose(&mut self, game: &Game) -> Option<String> {
        let (strategy, actions) = (self.strategy, game.actions());
        let words: Vec<Vec<&str>> = actions.iter().map(|action| action.split(' ').collect()).collect();
        let of = |verb: &'static str| words.iter().filter(move |words| words[0] == verb);
        let goals: Vec<String> = match strategy.goal {
            _ if game.round() < strategy.first_round => Vec::new(),
            Goal::Nowhere => Vec::new(),
            Goal::NearestEnemy => {
                game.pieces().filter(|piece| Some(piece.side) != game.side()).map(|piece| piece.hex).collect()
            }
            Goal::Hexes(hexes) => hexes.split(' ').map(String::from).collect(),
        };
        let way = |hex: &str| goals.iter().map(|goal| distance(goal, hex)).min().unwrap_or(0);
        let rest = of("done").chain(of("stay")).next();
        let picked = self.picked.take();
        let gains = |to: &str| !goals.is_empty() && picked.as_ref().is_none_or(|from| way(to) < way(from));

        if strategy.fires == Fire::AsProposed && of("battle").next().is_some() {
            return game.advice();
        }
        let shot = of("battle")
            .min_by_key(|words| distance(words[1], words[2]))
            .filter(|_| strategy.fires != Fire::Never);
        let moves = of("move")
            .filter(|words| way(words[2]) < way(words[1]) && distance(words[1], words[2]) <= strategy.stride);
        let formation = of("form").next().filter(|_| strategy.deploys && game.round() == 1);
        let step =
            of("to").min_by_key(|words| way(words[1])).filter(|words| rest.is_none() || gains(words[1]));
        let pace = if strategy.is_slow { of("choose").next() } else { of("choose").next_back() };
        let is_picking = of("move").chain(of("to")).chain(of("stay")).next().is_none();
        let pick =
            of("pick").filter(|words| is_picking && way(words[1]) > 0).min_by_key(|words| way(words[1]));
        let keen = of("search").chain(of("order")).next().filter(|_| !goals.is_empty());
        let chosen = shot
            .or(moves.min_by_key(|words| way(words[2])))
            .or(formation)
            .or(step)
            .or(pace)
            .or(keen)
            .or(of("take").next_back())
            .or(pick)
            .or(rest)
            .or(words.first())?;
        self.picked = match chosen[0] {
            "pick" => Some(chosen[1].into()),
            "take" | "choose" => picked,
            _ => None,
        };
        Some(chosen.join(" "))
    }
}

/// Plays each seed to its end, with a new `player` in the seat and `regular` against it.
fn play<P: FnMut(&Game) -> Option<String>>(
    (board, side, games): (&str, &str, u64),
    player: impl Fn() -> P + Sync,
) -> Result<Vec<Game>, assegai::Error> {
    let finish = |seed| {
        let (mut game, mut player) = (Game::new(board, seed)?, player());
        while let Some(action) = if game.side() == Some(side) { player(&game) } else { game.advice() } {
            game.act(&action)?;
        }
        Ok(game)
    };
    (0..games).into_par_iter().map(finish).collect()
}

fn percent(games: &[Game], counts: impl Fn(&Game) -> bool) -> f64 {
    100.0 * games.iter().filter(|game| counts(game)).count() as f64 / games.len() as f64
}

/// At Rorke's Drift, one decision made without thought and the rest by `regular`: to leave the sick and give ground at once.
fn report_giving_ground(games: u64) -> Result<(), assegai::Error> {
    let at_once = |game: &Game| {
        game.actions().into_iter().find(|line| line.starts_with("abandon")).or_else(|| game.advice())
    };
    let seat = ("rorkes-drift", "british", games);
    for (name, games) in
        [("as regular does", play(seat, || Game::advice)?), ("at once", play(seat, || at_once)?)]
    {
        let wins = percent(&games, |game| game.winner() == Some("british"));
        let major = percent(&games, |game| game.grade() == Some("major-british"));
        println!("rorkes-drift, giving ground {name}: {wins:.0}%, and a major victory in {major:.0}%");
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let games = arguments.iter().find_map(|word| word.parse().ok()).unwrap_or(200_u64);
    let is_named = |board: &str| arguments.iter().any(|word| word == board);
    let is_wanted = |board: &str| is_named(board) || !BOARDS.iter().any(|(other, _)| is_named(other));
    for (board, enemy) in BOARDS.into_iter().filter(|(board, _)| is_wanted(board)) {
        let usual = percent(&play((board, "british", games), || Game::advice)?, |game| {
            game.winner() == Some("british")
        });
        for (side, usual) in [("british", usual), (enemy, 100.0 - usual)] {
            println!("{board}, {side}: regular {usual:.0}%");
            for strategy in [IDLE, STAND].into_iter().chain(strategies(board, side)) {
                let played = play((board, side, games), || {
                    let mut bot = Bot { strategy, picked: None };
                    move |game: &Game| bot.choose(game)
                })?;
                println!(
                    "  {:32}{:3.0}%",
                    strategy.name,
                    percent(&played, |game| game.winner() == Some(side))
                );
            }
        }
    }
    if is_wanted("rorkes-drift") {
        report_giving_ground(games)?;
    }
    Ok(())
}
