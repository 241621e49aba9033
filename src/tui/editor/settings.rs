//! The rows of the editor's panel: what each shows, and what turning it does.

use super::brush::{Brush, Tool, commands};
use crate::content::draft::{Edit, Term};
use crate::engine::scenario::{Baseline, Objective};
use crate::engine::{Scenario, SideId, Sort, WingId, prose};
use crate::hex::{Direction, Grid};
use crate::tui::cycle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// Which entry of the palette.
    Swatch,
    WallSide,
    Command,
    Round,
    Strength,
    GoalName,
    GoalSide,
    GoalFlags,
    GoalNeeds,
    GoalKept,
    GoalWins,
    Name,
    Briefing,
    Columns,
    Rows,
    Baseline,
    DefeatedAt(SideId),
    LastRound,
    WinnerOnTime,
    WingName(WingId),
    Hand(WingId),
    NewWing(SideId),
}

fn objective<'a>(brush: &Brush, scenario: &'a Scenario) -> Option<&'a Objective> {
    scenario.board.objectives.entries().nth(brush.chosen()).filter(|_| brush.tool == Tool::Goals)
}

/// So many along among some values, going round.
fn next<T: Copy + PartialEq>(all: impl IntoIterator<Item = T>, now: T, by: i32) -> T {
    let all: Vec<T> = all.into_iter().collect();
    all.get(cycle(all.iter().position(|&value| value == now).unwrap_or(0), by, all.len()))
        .copied()
        .unwrap_or(now)
}

fn stepped(now: impl Into<i64>, by: i32, least: i64, most: i64) -> i64 {
    (now.into() + i64::from(by)).clamp(least, most)
}

impl Setting {
    pub fn of(brush: &Brush, scenario: &Scenario) -> Vec<Self> {
        let (rules, board, has_goals) =
            (&scenario.rules, &scenario.board, scenario.rules.sort == Sort::Units);
        match brush.tool {
            Tool::Walls => vec![Self::Swatch, Self::WallSide],
            Tool::Units => [Self::Swatch, Self::Command, Self::Strength]
                .into_iter()
                .chain(has_goals.then_some(Self::Round))
                .collect(),
            Tool::Goals if objective(brush, scenario).is_some() => {
                vec![
                    Self::Swatch,
                    Self::GoalName,
                    Self::GoalSide,
                    Self::GoalFlags,
                    Self::GoalNeeds,
                    Self::GoalKept,
                    Self::GoalWins,
                ]
            }
            Tool::Ground | Tool::Goals | Tool::Exits => vec![Self::Swatch],
            Tool::Battle => [Self::Name, Self::Briefing, Self::Columns, Self::Rows, Self::Baseline]
                .into_iter()
                .chain(rules.sides.indices().filter(|_| !scenario.sort().counts_men()).map(Self::DefeatedAt))
                .chain(has_goals.then_some(Self::LastRound))
                .chain(board.limit.map(|_| Self::WinnerOnTime))
                .chain(
                    board
                        .wings
                        .indices()
                        .flat_map(|wing| {
                            [Some(Self::WingName(wing)), scenario.deals_cards().then_some(Self::Hand(wing))]
                        })
                        .flatten(),
                )
                .chain(rules.sides.indices().filter(|_| rules.sort != Sort::Brigades).map(Self::NewWing))
                .collect(),
        }
    }

    /// Its name and its value.
    pub fn shown(self, brush: &Brush, scenario: &Scenario) -> (String, String) {
        let (rules, board, goal) = (&scenario.rules, &scenario.board, objective(brush, scenario));
        let side = |side: Option<SideId>, neither: &str| {
            side.map_or(neither, |side| &rules.sides[side].name).to_owned()
        };
        let of_goal = |value: &dyn Fn(&Objective) -> String| goal.map(value).unwrap_or_default();
        let yes = |is_on: bool| if is_on { "yes" } else { "no" }.to_owned();
        let or_none = |number: Option<u32>| number.map_or("none".into(), |number| number.to_string());
        let (name, value) = match self {
            Self::Swatch => ("", brush.palette(scenario).into_iter().nth(brush.chosen()).unwrap_or_default()),
            Self::WallSide => ("Side", brush.side.map_or("all six", Direction::name).into()),
            Self::Command => {
                let command = brush.command(scenario);
                (
                    "For",
                    command
                        .brigade
                        .map_or(&board.wings[command.wing].name, |brigade| &board.brigades[brigade])
                        .clone(),
                )
            }
            Self::Round => {
                ("Comes", brush.round.map_or("at the start".into(), |round| format!("in round {round}")))
            }
            Self::Strength => (
                "Strength",
                or_none(brush.kind(scenario).map(|kind| (rules.units[kind].strength - brush.losses).into())),
            ),
            Self::GoalSide => ("Scored by", of_goal(&|goal| side(goal.side, "either"))),
            Self::GoalFlags => ("Flags", of_goal(&|goal| goal.flags.to_string())),
            Self::GoalNeeds => ("Hexes to hold", of_goal(&|goal| goal.needs.to_string())),
            Self::GoalKept => ("Kept when left", of_goal(&|goal| yes(goal.kept))),
            Self::GoalWins => ("Wins outright", of_goal(&|goal| yes(goal.wins))),
            Self::Name | Self::GoalName => ("Name", self.text(brush, scenario).unwrap_or_default()),
            Self::Briefing => ("Briefing", self.text(brush, scenario).unwrap_or_default()),
            Self::Columns => ("Columns", board.grid.columns().to_string()),
            Self::Rows => ("Rows", board.grid.rows().to_string()),
            Self::Baseline => {
                let first = SideId::default();
                return (
                    format!("{} edge", rules.sides[first].name),
                    board.armies[first].baseline.name().into(),
                );
            }
            Self::DefeatedAt(own) => {
                return (
                    format!("{} can lose", rules.sides[own].name),
                    board.armies[own].defeated_at.map_or("all".into(), |flags| flags.to_string()),
                );
            }
            Self::LastRound => ("Last round", or_none(board.limit.map(|limit| limit.rounds.get()))),
            Self::WinnerOnTime => ("Then won", side(board.limit.and_then(|limit| limit.winner), "on flags")),
            Self::WingName(wing) => ("Wing", board.wings[wing].name.clone()),
            Self::Hand(wing) => (" holds", prose::count(board.wings[wing].hand, "card")),
            Self::NewWing(own) => return (format!("Add a {} wing", rules.sides[own].name), String::new()),
        };
        (name.into(), value)
    }

    /// `None` unless it is typed. Of a briefing, it is the first paragraph.
    pub fn text(self, brush: &Brush, scenario: &Scenario) -> Option<String> {
        let board = &scenario.board;
        match self {
            Self::Name => Some(board.name.clone()),
            Self::Briefing => board.briefing.split("\n\n").next().map(|first| first.replace('\n', " ")),
            Self::GoalName => objective(brush, scenario).map(|goal| goal.name.clone()),
            Self::WingName(wing) => Some(board.wings[wing].name.clone()),
            _ => None,
        }
    }

    pub fn typed(self, brush: &Brush, scenario: &Scenario, text: &str) -> Option<Edit> {
        let text =
            Some(text.trim().to_owned()).filter(|text| self.text(brush, scenario).as_ref() != Some(text))?;
        match self {
            Self::Briefing => Some(Edit::Briefing(match scenario.board.briefing.split_once("\n\n") {
                Some((_, rest)) => format!("{text}\n\n{rest}"),
                None => text,
            })),
            _ if text.is_empty() => None,
            Self::Name => Some(Edit::Name(text)),
            Self::GoalName => Some(Edit::Objective(brush.chosen(), Term::Name(text))),
            Self::WingName(wing) => Some(Edit::WingName(wing, text)),
            _ => None,
        }
    }

    /// Changes the brush, or says how the board is to change.
    pub fn turn(self, brush: &mut Brush, scenario: &Scenario, by: i32) -> Option<Edit> {
        match self {
            Self::Swatch => brush.choose(cycle(brush.chosen(), by, brush.palette(scenario).len()), scenario),
            Self::WallSide => {
                brush.side = next(Direction::ALL.map(Some).into_iter().chain([None]), brush.side, by)
            }
            Self::Command => brush.command = cycle(brush.command, by, commands(scenario).len()),
            // Nobody arrives in the first round: he is there from the start.
            Self::Round => {
                brush.round =
                    Some(stepped(brush.round.unwrap_or(1), by, 1, 99) as u32).filter(|&round| round > 1)
            }
            Self::Strength => brush.losses = stepped(brush.losses, -by, 0, 99) as u8,
            _ => return self.edit(brush, scenario, by),
        }
        brush.suit(scenario);
        None
    }

    fn edit(self, brush: &Brush, scenario: &Scenario, by: i32) -> Option<Edit> {
        let (board, goal, grid) = (&scenario.board, objective(brush, scenario), scenario.board.grid);
        let sides = || std::iter::once(None).chain(scenario.rules.sides.indices().map(Some));
        let term = |term| Edit::Objective(brush.chosen(), term);
        Some(match self {
            Self::GoalSide => term(Term::Side(next(sides(), goal?.side, by))),
            Self::GoalFlags => term(Term::Flags(stepped(goal?.flags, by, 0, 99) as u8)),
            Self::GoalNeeds => {
                term(Term::Needs(stepped(goal?.needs, by, 1, goal?.hexes.len().max(1) as i64) as u8))
            }
            Self::GoalKept => term(Term::Kept(!goal?.kept)),
            Self::GoalWins => term(Term::Wins(!goal?.wins)),
            Self::Columns => Edit::Resize {
                columns: stepped(grid.columns(), by, 3, Grid::MOST_COLUMNS as i64) as i16,
                rows: grid.rows(),
            },
            Self::Rows => Edit::Resize {
                columns: grid.columns(),
                rows: stepped(grid.rows(), by, 2, Grid::MOST_ROWS as i64) as i16,
            },
            Self::Baseline => {
                Edit::Baseline(next(Baseline::ALL, board.armies[SideId::default()].baseline, by))
            }
            Self::DefeatedAt(side) => Edit::DefeatedAt(
                side,
                Some(stepped(board.armies[side].defeated_at.unwrap_or(0), by, 0, 999) as u16)
                    .filter(|&flags| flags > 0),
            ),
            Self::LastRound => Edit::LastRound(
                Some(stepped(board.limit.map_or(0, |limit| limit.rounds.get()), by, 0, 999) as u32)
                    .filter(|&round| round > 0),
            ),
            Self::WinnerOnTime => Edit::WinnerOnTime(next(sides(), board.limit?.winner, by)),
            Self::Hand(wing) => Edit::Hand(wing, stepped(board.wings[wing].hand, by, 1, 9) as u8),
            Self::NewWing(side) => Edit::NewWing(side),
            _ => return None,
        })
    }

    pub const fn advice(self) -> &'static str {
        match self {
            Self::Swatch => "What to put down.",
            Self::WallSide => "Which side of a hex. With the mouse, click near the side.",
            Self::Command => "Whose pieces are put down.",
            Self::Round => "Pieces with a round come on as reinforcements.",
            Self::Strength => "A piece can start under strength.",
            Self::GoalSide => "Who gains by holding it.",
            Self::GoalFlags => "The other side counts these as lost while it is held.",
            Self::GoalNeeds => "How many of its hexes a side must stand in.",
            Self::GoalKept => "Whether it stays with its last holder when he leaves.",
            Self::GoalWins => "Whether taking it ends the battle.",
            Self::Name | Self::GoalName | Self::WingName(_) => "Enter types a new name.",
            Self::Briefing => "Enter types what each side must do.",
            Self::Columns | Self::Rows => "The map grows and shrinks at its right and bottom.",
            Self::Baseline => "The edge that it retreats toward. The other side's is opposite.",
            Self::DefeatedAt(_) => "It is beaten when it has lost so many flags. Each piece is one.",
            Self::LastRound => "The battle ends after this round.",
            Self::WinnerOnTime => "Who has won, if the last round goes by.",
            Self::Hand(_) => "More cards mean more choice.",
            Self::NewWing(_) => "Enter adds a wing, which another person can command.",
        }
    }
}
