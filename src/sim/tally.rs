//! The sum of some games.

use std::collections::BTreeMap;

use super::Histogram;
use crate::engine::scenario::MeleeCard;
use crate::engine::{Badge, By, CardId, Ending, Event, GradeId, Id, IdSet, Scenario, SideId, View};
use crate::hex::HexMap;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub games: u64,
    pub wins: By<SideId, u64>,
    pub draws: u64,
    pub unfinished: u64,
    pub actions: u64,
    pub grades: By<GradeId, u64>,
    pub rounds: Histogram,
    /// Units and leaders, or where figures fight, figures.
    pub losses: By<SideId, Histogram>,
    pub cards: By<CardId, CardUse>,
    /// Games, by who won them and how.
    pub endings: BTreeMap<(Option<SideId>, Ending), u64>,
    /// For each of the scenario's [`prizes`], each side's record.
    pub holdings: Vec<By<SideId, Holding>>,
    /// The hits that have been taken in each hex.
    pub fighting: HexMap<u64>,
}

/// The games in which a side held some ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holding {
    pub ever: u64,
    pub at_the_end: u64,
}

/// The names of a board's objectives, and then of the zones that are worth something.
pub fn prizes(scenario: &Scenario) -> impl Iterator<Item = &str> {
    let zones = scenario.rules.zones.entries().filter(|zone| zone.worth > 0).map(|zone| zone.name.as_str());
    scenario.board.objectives.entries().map(|objective| objective.name.as_str()).chain(zones)
}

/// Who holds each of them.
fn holders(view: View) -> Vec<Option<SideId>> {
    let (standing, zones) =
        (view.standing(), view.scenario().rules.zones.iter().filter(|(_, zone)| zone.worth > 0));
    let holder = |(id, _)| standing.holders.iter().find(|(held, _)| *held == id).map(|&(_, side)| side);
    standing.held.iter().map(|(_, &side)| side).chain(zones.map(holder)).collect()
}

/// Who has held what, in the game that is being played.
pub(super) struct Held(Vec<IdSet<SideId>>);

impl Held {
    pub fn at_start(view: View) -> Self {
        Self(holders(view).into_iter().map(IdSet::from_iter).collect())
    }

    pub fn note(&mut self, view: View) {
        self.0
            .iter_mut()
            .zip(holders(view))
            .for_each(|(sides, now)| now.into_iter().for_each(|side| sides.insert(side)));
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardUse {
    /// Or turned.
    pub played: u64,
    /// All that the enemy lost in the turns that it was played in, or to its own shot in a melee.
    pub hits: u64,
}

impl Tally {
    pub fn new(scenario: &Scenario) -> Self {
        let rules = &scenario.rules;
        Self {
            games: 0,
            wins: By::each(&rules.sides, |_| 0),
            draws: 0,
            unfinished: 0,
            actions: 0,
            grades: By::each(&rules.grades, |_| 0),
            rounds: Histogram::default(),
            losses: By::each(&rules.sides, |_| Histogram::default()),
            cards: By::each(&scenario.deck.cards, |_| CardUse::default()),
            endings: BTreeMap::new(),
            holdings: prizes(scenario).map(|_| By::each(&rules.sides, |_| Holding::default())).collect(),
            fighting: HexMap::filled(scenario.board.grid, 0),
        }
    }

    /// Whether no game ended.
    pub const fn has_no_end(&self) -> bool {
        self.unfinished == self.games
    }

    /// `in_play` is each side's latest card of this turn.
    pub(super) fn watch(&mut self, scenario: &Scenario, event: &Event, in_play: &mut [Option<CardId>; 2]) {
        for card in event.cards() {
            self.cards[card].played += 1;
            self.cards[card].hits += u64::from(scenario.deck.cards[card].melee == Some(MeleeCard::Fire));
        }
        if let (&(Event::Hit { hex, .. } | Event::Casualties { hex, .. }), Some((_, hits))) =
            (event, event.losses())
        {
            self.fighting[hex] += u64::from(hits);
        }
        match (event, event.losses()) {
            (Event::Turn { .. }, _) => *in_play = [None; 2],
            (&(Event::Play { wing, card } | Event::React { wing, card }), _) => {
                in_play[scenario.side_of(wing).index()] = Some(card)
            }
            (_, Some((victim, hits))) => {
                if let Some(card) = in_play[scenario.rules.enemy_of(scenario.side_of(victim.wing)).index()] {
                    self.cards[card].hits += u64::from(hits);
                }
            }
            _ => {}
        }
    }

    pub(super) fn close(&mut self, view: View, actions: u64, held: &Held) {
        (self.games, self.actions) = (self.games + 1, self.actions + actions);
        let Some(outcome) = view.outcome() else {
            self.unfinished += 1;
            return;
        };
        self.rounds.add(view.round(), 1);
        *self.endings.entry((outcome.winner, outcome.by)).or_default() += 1;
        for ((holding, ever), last) in self.holdings.iter_mut().zip(&held.0).zip(holders(view)) {
            ever.iter().for_each(|side| holding[side].ever += 1);
            if let Some(side) = last {
                holding[side].at_the_end += 1;
            }
        }
        for side in view.scenario().rules.sides.indices() {
            let is_lost = |badge: &&Badge| {
                view.scenario().side_of(badge.wing) == side
                    && !view.scenario().rules.units[badge.kind].figure().helpless
            };
            self.losses[side].add(view.fallen().iter().filter(is_lost).count() as u32, 1);
        }
        match outcome.winner {
            Some(winner) => self.wins[winner] += 1,
            None => self.draws += 1,
        }
        if let Some(grade) = outcome.grade {
            self.grades[grade] += 1;
        }
    }

    #[expect(clippy::needless_pass_by_value, reason = "as `reduce` calls it")]
    pub(super) fn plus(mut self, other: Self) -> Self {
        self.games += other.games;
        self.draws += other.draws;
        self.unfinished += other.unfinished;
        self.actions += other.actions;
        other.rounds.iter().for_each(|(rounds, games)| self.rounds.add(rounds, games));
        other.grades.iter().for_each(|(grade, games)| self.grades[grade] += games);
        for (side, losses) in other.losses.iter() {
            self.wins[side] += other.wins[side];
            losses.iter().for_each(|(lost, games)| self.losses[side].add(lost, games));
        }
        other.endings.iter().for_each(|(&ending, games)| *self.endings.entry(ending).or_default() += games);
        for (own, more) in self.holdings.iter_mut().zip(&other.holdings) {
            for (side, more) in more.iter() {
                own[side] = Holding {
                    ever: own[side].ever + more.ever,
                    at_the_end: own[side].at_the_end + more.at_the_end,
                };
            }
        }
        other.fighting.iter().for_each(|(hex, hits)| self.fighting[hex] += hits);
        for (card, more) in other.cards.iter() {
            self.cards[card] = CardUse {
                played: self.cards[card].played + more.played,
                hits: self.cards[card].hits + more.hits,
            };
        }
        self
    }
}
