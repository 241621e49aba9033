//! The tools, and what each puts down or takes up at a hex.

use crate::content::draft::{Command, Edit};
use crate::engine::{BrigadeId, FeatureId, Id, KindId, Scenario, SideId, Sort, TerrainId, WingId};
use crate::hex::{Direction, Hex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Ground,
    Walls,
    Units,
    Goals,
    Exits,
    /// The terms of the whole battle. It draws nothing.
    Battle,
}

impl Tool {
    pub const ALL: [Self; 6] =
        [Self::Ground, Self::Walls, Self::Units, Self::Goals, Self::Exits, Self::Battle];

    pub const fn name(self) -> &'static str {
        ["Ground", "Walls", "Units", "Goals", "Exits", "Battle"][self as usize]
    }

    pub fn suits(self, scenario: &Scenario) -> bool {
        match self {
            Self::Walls => scenario.rules.features.len() > 0,
            Self::Goals | Self::Exits => scenario.rules.sort == Sort::Units,
            _ => true,
        }
    }
}

pub struct Brush {
    pub tool: Tool,
    /// For each tool, the entry of its palette that is chosen.
    chosen: [usize; Tool::ALL.len()],
    /// For a wall. With none, all six.
    pub side: Option<Direction>,
    /// Among [`commands`].
    pub command: usize,
    /// When a piece arrives, if it is not there from the start.
    pub round: Option<u32>,
    /// By how much a piece is under its full strength.
    pub losses: u8,
}

/// Each wing, or where there are brigades each of those.
pub fn commands(scenario: &Scenario) -> Vec<Command> {
    let board = &scenario.board;
    let of_brigade = |brigade: BrigadeId| {
        let piece = board.pieces.iter().find(|piece| piece.brigade == Some(brigade))?;
        Some(Command { wing: piece.wing, brigade: piece.brigade })
    };
    let brigades: Vec<Command> = board.brigades.indices().filter_map(of_brigade).collect();
    if brigades.is_empty() {
        board.wings.indices().map(|wing| Command { wing, brigade: None }).collect()
    } else {
        brigades
    }
}

impl Brush {
    pub fn new(scenario: &Scenario) -> Self {
        let mut brush = Self {
            tool: Tool::Ground,
            chosen: [1, 0, 0, 0, 0, 0],
            side: Some(Direction::Nw),
            command: 0,
            round: None,
            losses: 0,
        };
        brush.suit(scenario);
        brush
    }

    /// Brings its choices back within what a board has.
    pub fn suit(&mut self, scenario: &Scenario) {
        self.tool = Some(self.tool).filter(|tool| tool.suits(scenario)).unwrap_or(Tool::Ground);
        self.command = self.command.min(commands(scenario).len() - 1);
        self.chosen[self.tool as usize] = self.chosen().min(self.palette(scenario).len().saturating_sub(1));
        self.losses =
            self.kind(scenario).map_or(0, |kind| self.losses.min(scenario.rules.units[kind].strength - 1));
    }

    pub const fn chosen(&self) -> usize {
        self.chosen[self.tool as usize]
    }

    pub fn choose(&mut self, place: usize, scenario: &Scenario) {
        (self.chosen[self.tool as usize], self.losses) = (place, 0);
        self.suit(scenario);
    }

    pub fn command(&self, scenario: &Scenario) -> Command {
        commands(scenario)
            .get(self.command)
            .copied()
            .unwrap_or(Command { wing: WingId::default(), brigade: None })
    }

    pub fn kinds(&self, scenario: &Scenario) -> Vec<KindId> {
        let side = scenario.side_of(self.command(scenario).wing);
        scenario.rules.units.iter().filter(|(_, kind)| kind.side == side).map(|(id, _)| id).collect()
    }

    pub fn kind(&self, scenario: &Scenario) -> Option<KindId> {
        self.kinds(scenario).get(self.chosen[Tool::Units as usize]).copied()
    }

    /// The names of what the tool can put down.
    pub fn palette(&self, scenario: &Scenario) -> Vec<String> {
        let rules = &scenario.rules;
        match self.tool {
            Tool::Ground => rules.terrain.entries().map(|terrain| terrain.name.clone()).collect(),
            Tool::Walls => rules.features.entries().map(|feature| feature.name.clone()).collect(),
            Tool::Units => {
                self.kinds(scenario).into_iter().map(|kind| rules.units[kind].name.clone()).collect()
            }
            Tool::Goals => scenario
                .board
                .objectives
                .entries()
                .map(|own| own.name.clone())
                .chain(["a new objective".into()])
                .collect(),
            Tool::Exits => rules.sides.entries().map(|side| format!("{} exit", side.name)).collect(),
            Tool::Battle => Vec::new(),
        }
    }

    pub fn sides(&self) -> Vec<Direction> {
        self.side.map_or(Direction::ALL.into(), |side| vec![side])
    }

    /// `None` if the hex has it already.
    pub fn put(&self, scenario: &Scenario, hex: Hex) -> Option<Edit> {
        let (board, chosen) = (&scenario.board, self.chosen());
        match self.tool {
            Tool::Ground => Some(Edit::Paint(hex, TerrainId::from_index(chosen))),
            Tool::Walls => Some(Edit::Wall(hex, self.sides(), Some(FeatureId::from_index(chosen)))),
            Tool::Units => {
                let (kind, command) = (self.kind(scenario)?, self.command(scenario));
                Some(Edit::Place {
                    hex,
                    kind,
                    strength: scenario.rules.units[kind].strength - self.losses,
                    command,
                    round: self.round,
                })
            }
            Tool::Goals => match board.objectives.entries().nth(chosen) {
                Some(objective) => {
                    (!objective.hexes.contains(&hex)).then_some(Edit::ToggleObjective(chosen, hex))
                }
                None => Some(Edit::NewObjective(hex)),
            },
            Tool::Exits => {
                let side = SideId::from_index(chosen);
                board.exit_at(hex, side).is_none().then_some(Edit::ToggleExit(side, hex))
            }
            Tool::Battle => None,
        }
    }

    /// Takes up whatever the tool could have put in a hex.
    pub fn erase(&self, scenario: &Scenario, hex: Hex) -> Option<Edit> {
        let board = &scenario.board;
        match self.tool {
            Tool::Ground => Some(Edit::Paint(hex, TerrainId::default())),
            // A wall is erased from either side of it.
            Tool::Walls => match self.side.and_then(|side| board.works.between(hex, hex.step(side))) {
                Some(work) => Some(Edit::Wall(work.hex, vec![work.side], None)),
                None => Some(Edit::Wall(hex, self.sides(), None)),
            },
            Tool::Units => {
                let later = board
                    .arrivals
                    .iter()
                    .filter(|arrival| arrival.pieces.iter().any(|piece| piece.hex == hex));
                let mut rounds: Vec<Option<u32>> = later.map(|arrival| Some(arrival.round)).collect();
                rounds.extend(board.pieces.iter().any(|piece| piece.hex == hex).then_some(None));
                Some(Edit::Lift(
                    hex,
                    rounds.last().copied().filter(|_| !rounds.contains(&self.round)).unwrap_or(self.round),
                ))
            }
            Tool::Goals => board
                .objectives
                .entries()
                .position(|own| own.hexes.contains(&hex))
                .map(|place| Edit::ToggleObjective(place, hex)),
            Tool::Exits => board
                .exits
                .iter()
                .find(|exit| exit.hexes.contains(&hex))
                .map(|exit| Edit::ToggleExit(exit.side, hex)),
            Tool::Battle => None,
        }
    }
}
