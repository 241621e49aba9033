//! The commands and their options.

use std::net::SocketAddr;
use std::num::NonZero;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use super::failure::Failure;
use crate::content::{Files, Library, Problems, Shelf, one_line};
use crate::engine::{By, Scenario, WingId};
use crate::net::PublicName;
use crate::players::Level;
use crate::table::{Holder, Seats, Setup, fresh_seed};
use crate::tui::Depth;

/// A hex-and-card wargame of the Zulu War. With no command, it opens the title screen.
#[derive(Parser)]
#[command(name = "assegai", version, after_help = AFTER_HELP)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Subcommand>,
    #[command(flatten)]
    pub display: Display,
}

const AFTER_HELP: &str = "\
Examples:
  assegai play tutorial
  assegai play mission --computer zulu=regular
  assegai campaign 1879
  assegai host mission --listen 0.0.0.0:1879
  assegai play mission --player garrison=Ann --player column=Ben --player zulu=Cal
  assegai edit farm.toml
  assegai new deck mine.toml

ASSEGAI_HOME names the folder for saves, settings and your own boards, decks and rules.";

#[derive(clap::Args)]
#[command(next_help_heading = "Display")]
pub struct Display {
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    pub ascii: bool,
    /// How many colours to use [default: your setting, or what the terminal reports]
    #[arg(long, global = true, alias = "colors", value_name = "DEPTH")]
    pub colours: Option<Colours>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Colours {
    Full,
    #[value(name = "256")]
    Many,
    #[value(name = "16")]
    Few,
    None,
}

impl From<Colours> for Depth {
    fn from(colours: Colours) -> Self {
        match colours {
            Colours::Full => Self::Full,
            Colours::Many => Self::Many,
            Colours::Few => Self::Few,
            Colours::None => Self::None,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Sort {
    Deck,
    Board,
    Rules,
    Campaign,
}

impl From<Sort> for Shelf {
    fn from(sort: Sort) -> Self {
        match sort {
            Sort::Deck => Self::Decks,
            Sort::Board => Self::Boards,
            Sort::Rules => Self::Rules,
            Sort::Campaign => Self::Campaigns,
        }
    }
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Start a battle at once, with one person on each side unless it is a solo game or you say otherwise
    Play {
        #[command(flatten)]
        battle: Battle,
        #[command(flatten)]
        people: People,
        /// Show every hand, with no hand-over screens
        #[arg(long)]
        open_hands: bool,
        /// Play two games with the sides changed, for one score
        #[arg(long = "match")]
        is_match: bool,
    },
    /// Continue a series of battles, or start it. The built-in one is `1879`
    Campaign(Campaign),
    /// Continue the latest unfinished game, or the one named
    Resume {
        /// A path, or the name of a save in your folder
        save: Option<PathBuf>,
    },
    /// Step through a saved game, and take over from any point in it
    Replay {
        /// A path, or the name of a save in your folder [default: the latest]
        save: Option<PathBuf>,
    },
    /// Serve a new or a saved game over ssh, to friends who need install nothing
    Host(Host),
    /// List the boards, decks, rule sets and campaigns
    List,
    /// Check boards, decks, rule sets and campaigns for mistakes
    Check {
        /// Paths or ids
        #[arg(required = true, value_name = "FILE")]
        files: Vec<String>,
        #[command(flatten)]
        with: With,
    },
    /// Write a commented file to start from. It never overwrites one
    New {
        sort: Sort,
        file: PathBuf,
        /// Start from a copy of this one: an id or a path
        #[arg(long, value_name = "ID")]
        from: Option<String>,
    },
    /// Print a deck's cards as each side reads them, or a board's map and forces
    Show {
        /// An id or a path
        #[arg(value_name = "DECK|BOARD")]
        file: String,
        /// Draw it again at each save, with any errors in its place
        #[arg(long)]
        watch: bool,
        #[command(flatten)]
        with: With,
    },
    /// Draw a board on screen, and see how fair it is as you go
    Edit {
        /// A board's file. One that is not there yet starts empty
        file: PathBuf,
        /// Start a new file from a copy of this board: an id or a path
        #[arg(long, value_name = "ID")]
        from: Option<String>,
    },
    /// Write one file that holds a board with its own rules and decks, to share. It never overwrites one
    Pack {
        /// An id or a path
        board: String,
        file: PathBuf,
        #[command(flatten)]
        with: With,
    },
    /// Write a page to print from a browser: a deck's cards to cut out, or a board's scenario sheet
    Print {
        /// An id or a path
        #[arg(value_name = "DECK|BOARD")]
        subject: String,
        #[arg(value_name = "FILE.html")]
        file: PathBuf,
        /// Of a board, print the cards of all its decks
        #[arg(long)]
        cards: bool,
        #[command(flatten)]
        with: With,
    },
    /// Print the JSON Schema that lets an editor complete and check a file's keys
    Schema { sort: Sort },
    /// Play computer against computer, and report who won
    Sim(Sim),
    /// Play through JSON lines on standard input and output, for bots and scripts
    Engine {
        #[command(flatten)]
        battle: Battle,
        #[command(flatten)]
        people: People,
    },
    /// Fit the computer's weights by self-play, or with no folder check the built-in evaluation
    #[command(hide = true)]
    Fit {
        /// Where to write the weights
        folder: Option<PathBuf>,
        /// Only this sort of game: `units`, `figures`, `siege` or `brigades`
        #[arg(long)]
        sort: Vec<String>,
        /// How many games of each board to check it on
        #[arg(long, value_name = "N", default_value = "1000", conflicts_with = "folder")]
        games: u64,
    },
    /// Print a script that lets a shell complete these commands
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

#[derive(clap::Args)]
#[command(mut_arg("board", |board| board.value_name("BOARD|SAVE").help("An id from `assegai list`, a path, or a save to carry on")))]
pub struct Host {
    #[command(flatten)]
    pub battle: Battle,
    #[command(flatten)]
    pub people: People,
    /// Where to listen. `0.0.0.0:1879` lets in other machines [default: as a save was last hosted, or else this machine only]
    #[arg(long, value_name = "ADDR:PORT")]
    pub listen: Option<SocketAddr>,
    /// The name that guests reach you by, for their commands, if it is not this machine's own address
    #[arg(long, value_name = "HOST[:PORT]")]
    pub public: Option<PublicName>,
    /// A side or a wing that is played at this keyboard [default: the first seat]
    #[arg(long, value_name = "WHO", conflicts_with = "headless")]
    pub here: Vec<String>,
    /// Show no screen. Print each seat's command, and serve until stopped
    #[arg(long)]
    pub headless: bool,
    /// Play two games with the sides changed, for one score
    #[arg(long = "match")]
    pub is_match: bool,
    /// Run this, with no shell, whenever a seat with nobody in it comes to act. It is given `ASSEGAI_PLAYER`, `ASSEGAI_WING`, `ASSEGAI_BATTLE` and `ASSEGAI_MESSAGE`
    #[arg(long, value_name = "PROGRAM")]
    pub notify: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Campaign {
    /// An id from `assegai list`, or a path
    #[arg(value_name = "CAMPAIGN")]
    pub file: String,
    /// Start afresh, though one is under way
    #[arg(long)]
    pub new: bool,
    /// In a new campaign, name who holds a side
    #[arg(long, value_name = "SIDE=NAME", value_parser = player)]
    pub player: Vec<Assignment>,
    /// In a new campaign, give a side to the computer
    #[arg(long, value_name = "SIDE=LEVEL", value_parser = computer)]
    pub computer: Vec<Assignment>,
    /// In a new campaign, the same seed gives the same deals and dice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

/// What a file is read with, in place of what it names.
#[derive(clap::Args)]
pub struct With {
    /// Use this deck in place of a board's own: an id or a path
    #[arg(long)]
    pub deck: Option<String>,
    /// Use this rule set in place of a board's or a deck's own
    #[arg(long)]
    pub rules: Option<String>,
}

#[derive(clap::Args)]
pub struct Battle {
    /// An id from `assegai list`, or a path
    pub board: String,
    #[command(flatten)]
    pub with: With,
    /// The same seed gives the same deal and dice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Give a side or a wing to the computer. The level is `random`, `greedy`, `recruit`, `regular` or `veteran`, or `solo` where the rules play a side
    #[arg(long, value_name = "WHO=LEVEL", value_parser = computer)]
    computer: Vec<Assignment>,
}

#[derive(clap::Args)]
pub struct People {
    /// Name who holds a side or a wing
    #[arg(long, value_name = "WHO=NAME", value_parser = player)]
    pub player: Vec<Assignment>,
    /// Save the game to this file, which must be new
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Sim {
    #[command(flatten)]
    pub battle: Battle,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "1000")]
    pub games: NonZero<u64>,
    /// Play the same seeds with this other deck, board or rule set too, and say what differs
    #[arg(long, value_name = "FILE")]
    pub against: Option<String>,
    /// How many cores to use [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone)]
pub struct Assignment {
    pub who: String,
    pub holder: Holder,
}

fn player(text: &str) -> Result<Assignment, String> {
    let (who, name) = text.split_once('=').ok_or("write a side or a wing, `=`, and a name")?;
    Ok(Assignment { who: who.trim().into(), holder: Holder::Person(one_line(name.trim())) })
}

fn computer(text: &str) -> Result<Assignment, String> {
    let (who, level) = text.split_once('=').ok_or("write a side or a wing, `=`, and a level")?;
    let level = Level::ALL.into_iter().find(|known| known.id().eq_ignore_ascii_case(level.trim()));
    let level = level.ok_or_else(|| format!("the levels are: {}", Level::ALL.map(Level::id).join(", ")))?;
    Ok(Assignment { who: who.trim().into(), holder: Holder::Computer(level) })
}

impl With {
    pub fn library(&self, library: &Library) -> Library {
        library.with_rules(self.rules.as_deref())
    }

    pub fn files(&self, library: &Library, board: &str) -> Result<Files, Problems> {
        self.library(library).files(board, self.deck.as_deref())
    }
}

impl Battle {
    pub fn files(&self, library: &Library) -> Result<Files, Problems> {
        self.with.files(library, &self.board)
    }
    /// The level of each wing in a game between computers: `regular`, unless another is given.
    pub fn levels(&self, files: Files) -> Result<(Setup, By<WingId, Level>), Failure> {
        let mut setup = Setup::new(files)?;
        setup.seats = Seats::hotseat(&setup.scenario);
        let setup = self.seat(setup, &[])?;
        let level =
            |holder: &Holder| if let Holder::Computer(level) = *holder { level } else { Level::Regular };
        let levels = setup.seats.wings.iter().map(|(_, seat)| level(&seat.holder)).collect();
        Ok((setup, levels))
    }

    /// Loads the battle and fills its seats.
    pub fn setup(&self, library: &Library, players: &[Assignment]) -> Result<Setup, Failure> {
        self.seat(Setup::new(self.files(library)?)?, players)
    }

    /// What is said of a wing outranks what is said of its side.
    pub fn seat(&self, mut setup: Setup, players: &[Assignment]) -> Result<Setup, Failure> {
        let mut assignments: Vec<&Assignment> = players.iter().chain(&self.computer).collect();
        assignments.sort_by_key(|assignment| setup.scenario.rules.sides.find(&assignment.who).is_none());
        for (index, Assignment { who, holder }) in assignments.iter().enumerate() {
            if assignments[..index].iter().any(|earlier| earlier.who.eq_ignore_ascii_case(who)) {
                return Err(Failure::Usage(format!("`{who}` is given to two players")));
            }
            for wing in wings_called(&setup.scenario, who)? {
                if matches!(holder, Holder::Computer(level) if !level.suits(&setup.scenario, wing)) {
                    return Err(Failure::Usage(format!("these rules have no solo procedure for `{who}`")));
                }
                setup.seats.wings[wing].holder = holder.clone();
            }
        }
        Ok(setup)
    }

    /// Whether it asks for something that only a new game can have.
    pub const fn sets_the_deal(&self) -> bool {
        self.with.deck.is_some() || self.with.rules.is_some() || self.seed.is_some()
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }
}

pub fn wings_called(scenario: &Scenario, who: &str) -> Result<Vec<WingId>, Failure> {
    let (sides, wings) = (&scenario.rules.sides, &scenario.board.wings);
    match (sides.find(who), wings.find(who)) {
        (Some(side), _) => Ok(scenario.wings_of(side).collect()),
        (_, Some(wing)) => Ok(vec![wing]),
        _ => {
            let known: Vec<&str> = sides.ids().chain(wings.ids()).collect();
            Err(Failure::Usage(format!(
                "`{who}` is not a side or a wing of this battle: {}",
                known.join(", ")
            )))
        }
    }
}
