//! Games that belong together: the two of a match, or the battles of a campaign.
//!
//! Each game's save holds all that came before it. So there is no other file to keep in step, and whenever the program
//! stops, the latest save says what comes next.

use serde::{Deserialize, Serialize};

use super::record::Record;
use super::{Setup, Table, War, fresh_seed};
use crate::content::Problems;
use crate::engine::{By, Dice, Id, Outcome, Scenario, Score, SideId, Standing};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series {
    /// The same in each of its saves.
    pub id: u64,
    /// Which game this is, from 1.
    pub game: u16,
    /// The games' seeds are made from it. It is never shown, so one game's seed tells nothing of the next.
    seed: u64,
    pub contest: Contest,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contest {
    /// In the second game, with how each side did in the first.
    Match {
        first: Option<[Showing; 2]>,
    },
    Campaign(War),
    /// A campaign whose verdict has been read.
    Concluded(War),
}

/// How one side has done. More wins come first, and then more points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Showing {
    wins: u8,
    points: u16,
}

impl Showing {
    /// The flags that it has taken, or its score. A winner has at least as much as it takes to win, and a loser less.
    pub fn of(scenario: &Scenario, standing: &Standing, outcome: Option<Outcome>, side: SideId) -> Self {
        let flags = standing.flags[scenario.rules.enemy_of(side)];
        let (points, needed) = match standing.score {
            Some(Score { value, goal: Some((own, least)), .. }) if own == side => (value, Some(least.max(1))),
            Some(Score { goal: Some(_), .. }) => (0, None),
            _ => (flags.lost, flags.limit),
        };
        let has_won = outcome.is_some_and(|outcome| outcome.winner == Some(side));
        let points = match needed.filter(|_| outcome.is_some()) {
            Some(needed) if has_won => points.max(needed),
            Some(needed) => points.min(needed.saturating_sub(1)),
            None => points,
        };
        Self { wins: has_won.into(), points }
    }

    pub const fn points(self) -> u16 {
        self.points
    }

    const fn plus(self, other: Self) -> Self {
        Self { wins: self.wins.saturating_add(other.wins), points: self.points.saturating_add(other.points) }
    }
}

impl Series {
    pub fn new(contest: Contest, seed: Option<u64>) -> Self {
        Self { id: fresh_seed(), game: 1, seed: seed.unwrap_or_else(fresh_seed), contest }
    }

    pub fn new_match(seed: Option<u64>) -> Self {
        Self::new(Contest::Match { first: None }, seed)
    }

    /// For the deal and dice of this game.
    pub fn game_seed(&self) -> u64 {
        Dice::new(self.seed.wrapping_add(self.game.into())).seed() >> 12
    }

    /// For the computer's choices before it, which the other side is told.
    pub fn choice_seed(&self) -> u64 {
        Dice::new(self.seed.wrapping_sub(self.game.into())).seed()
    }

    pub const fn war(&self) -> Option<&War> {
        match &self.contest {
            Contest::Campaign(war) | Contest::Concluded(war) => Some(war),
            Contest::Match { .. } => None,
        }
    }

    /// "Match, game 2".
    pub fn title(&self) -> String {
        match self.war() {
            Some(war) => format!("{}, battle {}", war.campaign.plan.name, self.game),
            None => format!("Match, game {}", self.game),
        }
    }

    /// Whether anything comes after this game: another, or a verdict.
    pub const fn goes_on(&self) -> bool {
        matches!(self.contest, Contest::Match { first: None } | Contest::Campaign(_))
    }

    fn next(&self, contest: Contest) -> Self {
        Self { game: self.game.saturating_add(1), contest, ..*self }
    }

    /// The next battle of a campaign, if there is one.
    pub fn battle(&self, war: War) -> Option<Result<Setup, Problems>> {
        let setup = war.setup()?;
        Some(
            setup.map(|setup| Setup {
                series: Some(Self { contest: Contest::Campaign(war), ..*self }),
                ..setup
            }),
        )
    }
}

impl Setup {
    /// For a new game of it.
    pub fn seed(&self) -> u64 {
        self.series.as_ref().map_or_else(fresh_seed, Series::game_seed)
    }

    /// Makes it the first game of a match. Its players need names, since they will change sides.
    pub fn into_match(mut self, seed: Option<u64>) -> Self {
        self.seats.name_people(&self.scenario);
        Self { series: Some(Series::new_match(seed)), ..self }
    }
}

impl Table {
    pub const fn series(&self) -> Option<&Series> {
        self.series.as_ref()
    }

    /// Whether it is a battle of a campaign.
    pub fn is_at_war(&self) -> bool {
        self.series().and_then(Series::war).is_some()
    }

    pub fn set_series(&mut self, series: Option<Series>) {
        self.series.clone_from(&series);
        self.write([Record::Series(series)]);
    }

    /// Whether this game is over, and its match or campaign is not.
    pub fn is_between_games(&self) -> bool {
        self.game.outcome().is_some() && self.series().is_some_and(Series::goes_on)
    }

    /// The score of the whole series, for those who now hold each side. It takes a `standing` since a screen may be behind the game.
    pub fn series_score(&self, standing: &Standing, outcome: Option<Outcome>) -> Option<By<SideId, Showing>> {
        let (scenario, sides) = (self.scenario(), &self.scenario().rules.sides);
        Some(match &self.series()?.contest {
            Contest::Match { first } => By::each(sides, |side| {
                let earlier = first.unwrap_or_default()[scenario.rules.enemy_of(side).index()];
                earlier.plus(Showing::of(scenario, standing, outcome, side))
            }),
            Contest::Campaign(war) | Contest::Concluded(war) => {
                let after = outcome.map(|outcome| war.after(outcome.winner.map(|side| sides.id(side))));
                By::each(sides, |side| Showing {
                    wins: 0,
                    points: after.as_ref().unwrap_or(war).score(sides.id(side)),
                })
            }
        })
    }

    /// How a match stands when one of its games is over, in a sentence.
    pub fn match_result(&self) -> Option<String> {
        let (view, series) = (self.view(None), self.series().filter(|series| series.war().is_none())?);
        let score = self.series_score(&view.standing(), Some(view.outcome()?))?;
        let (ahead, &most) = score.iter().max_by_key(|&(_, showing)| showing)?;
        let least = score[self.scenario().rules.enemy_of(ahead)];
        let (name, points) =
            (self.seats.names(self.scenario(), ahead), format!("{} to {}", most.points, least.points));
        Some(match (series.goes_on(), most == least) {
            (true, true) => format!("After the first game the match is level, {points}."),
            (true, false) => format!("After the first game the lead is with {name}, {points}."),
            (false, true) => format!("The match is drawn, {points}."),
            (false, false) => format!("The match goes to {name}, {points}."),
        })
    }

    /// The same battle with the sides changed: the second game of a match, or after that a new match.
    pub fn rematch(&self) -> Setup {
        let (view, setup) = (self.view(None), self.setup());
        let showing =
            |side| Showing::of(self.scenario(), &view.standing(), view.outcome(), SideId::from_index(side));
        let series = self.series().and_then(|series| match series.contest {
            Contest::Match { first: None } => {
                Some(series.next(Contest::Match { first: Some([0, 1].map(showing)) }))
            }
            Contest::Match { .. } => Some(Series::new_match(None)),
            Contest::Campaign(_) | Contest::Concluded(_) => None,
        });
        Setup { seats: setup.seats.with_sides_changed(&setup.scenario), series, ..setup }
    }

    /// The campaign as this battle has left it, if it is over. After the last battle, that concludes it.
    pub fn go_back_to_war(&mut self) -> Option<Series> {
        let (series, outcome) = (self.series.clone()?, self.game.outcome()?);
        let war = series.war()?.after(outcome.winner.map(|side| self.scenario().rules.sides.id(side)));
        if war.next().is_none() && series.goes_on() {
            self.set_series(Some(Series { contest: Contest::Concluded(series.war()?.clone()), ..series }));
        }
        Some(series.next(Contest::Campaign(war)))
    }
}
