//! The sum of some games.

use super::Histogram;
use crate::engine::scenario::MeleeCard;
use crate::engine::{Badge, By, CardId, Event, GradeId, Id, Scenario, SideId, View};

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

    pub(super) fn close(&mut self, view: View, actions: u64) {
        (self.games, self.actions) = (self.games + 1, self.actions + actions);
        let Some(outcome) = view.outcome() else {
            self.unfinished += 1;
            return;
        };
        self.rounds.add(view.round(), 1);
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
        for (card, more) in other.cards.iter() {
            self.cards[card] = CardUse {
                played: self.cards[card].played + more.played,
                hits: self.cards[card].hits + more.hits,
            };
        }
        self
    }
}
