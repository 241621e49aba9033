//! A test that some of the pieces must take, and what becomes of them: morale, rallying, standing up.

use serde::Deserialize;

use super::Perform;
use crate::engine::event::Purpose;
use crate::engine::mechanics::modifiers::{self, Modifiers};
use crate::engine::mechanics::{casualties, front, throw};
use crate::engine::prose::{self, Reader};
use crate::engine::scenario::{self, Condition};
use crate::engine::state::{Nerve, PieceId, Stance};
use crate::engine::{Event, IdSet, KindId, Play, Position};

#[derive(Debug, Deserialize)]
pub struct Test {
    #[serde(rename = "for")]
    purpose: Purpose,
    /// With none named, any kind.
    #[serde(default)]
    units: IdSet<KindId>,
    /// It is taken if any of these holds, and none of `unless`.
    #[serde(default)]
    when: Vec<Condition>,
    #[serde(default)]
    unless: Vec<Condition>,
    /// Of the strength that it began the stage with.
    under_percent: Option<u8>,
    #[serde(rename = "test")]
    terms: scenario::Test,
    passing: Option<Upshot>,
    failing: Option<Upshot>,
}

/// What becomes of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Upshot {
    Rallies,
    Disbands,
    Charges,
    LiesDown,
    Routs,
    Shoots,
}

impl Upshot {
    fn befall(self, play: &mut Play, id: PieceId) {
        match self {
            Self::Rallies => play.set_nerve(id, Nerve::Steady),
            Self::Disbands => {
                casualties::abandon_wounded(play, id, 0);
                let piece = &play.state.forces[id];
                play.report(Event::Rout { piece: piece.badge(), hex: piece.hex() });
                play.state.forces.remove(id);
            }
            Self::Charges => play.set_stance(id, Stance::Charging, None),
            Self::LiesDown => play.set_stance(id, Stance::Lying, None),
            Self::Routs => front::flee(play, id),
            Self::Shoots => {
                let (position, piece) = (play.position(), &play.state.forces[id]);
                let enemy = play.scenario.rules.enemy_of(piece.side);
                let manned =
                    front::ahead(position, id).into_iter().filter(|&hex| position.men_at(hex, enemy) > 0);
                let nearest = manned.min_by_key(|hex| hex.squared_distance(piece.hex()));
                casualties::strike(play, enemy, nearest.as_slice(), 1, Purpose::Fire);
            }
        }
    }

    const fn text(self) -> &'static str {
        match self {
            Self::Rallies => "rallies, and can move and fire again",
            Self::Disbands => "routs and is removed",
            Self::Charges => "stands up to charge",
            Self::LiesDown => "lies down",
            Self::Routs => "runs back to where it began, and lies down",
            Self::Shoots => "kills a man on the wall that it faces",
        }
    }
}

impl Test {
    fn is_for(&self, position: Position, id: PieceId) -> bool {
        self.units.is_empty() || self.units.contains(position.piece(id).kind)
    }

    fn is_due(&self, position: Position, id: PieceId) -> bool {
        let (piece, holds) =
            (position.piece(id), |&condition: &Condition| modifiers::holds(position, id, condition));
        let is_weak = |percent: u8| {
            100 * u16::from(piece.strength) < u16::from(percent) * u16::from(piece.party.mustered)
        };
        self.is_for(position, id)
            && (self.when.is_empty() || self.when.iter().any(holds))
            && !self.unless.iter().any(holds)
            && self.under_percent.is_none_or(is_weak)
    }

    /// Each takes it once. One piece's failure may bring it upon another.
    pub fn put(&self, play: &mut Play, among: impl Fn(PieceId) -> bool) {
        let mut waiting = play.position().pieces_that(|id, _| among(id) && self.is_for(play.position(), id));
        while let Some(next) = waiting
            .iter()
            .position(|&id| play.state.forces[id].strength > 0 && self.is_due(play.position(), id))
        {
            let id = waiting.remove(next);
            let upshot =
                if throw::passes(play, id, self.purpose, &self.terms) { self.passing } else { self.failing };
            if let Some(upshot) = upshot {
                upshot.befall(play, id);
            }
        }
    }

    /// The chance that a piece would fail it with each number of further casualties, from none up to `most`.
    /// `None` if it is not a test that casualties bring on.
    pub fn breaking(&self, position: Position, id: PieceId, most: u8) -> Option<Vec<f64>> {
        if !(self.is_for(position, id) && self.when.contains(&Condition::Hit)) {
            return None;
        }
        let (so_far, now) =
            (position.piece(id).casualties, Modifiers::of(position, id, &self.terms.modifiers, None).total());
        let each: i8 = self
            .terms
            .modifiers
            .iter()
            .filter(|modifier| modifier.per == Some(scenario::Measure::Casualty))
            .fold(0, |sum, modifier| sum.saturating_add(modifier.by));
        let totals = self.terms.roll.totals_dropping(0);
        let fails = |more: u8| {
            let need =
                self.terms.need(now.saturating_add(each.saturating_mul(more.min(i8::MAX as u8) as i8)));
            (0..)
                .zip(&totals)
                .filter(|&(total, _)| (so_far > 0 || more > 0) && !need.is_met(total))
                .map(|(_, chance)| chance)
                .sum()
        };
        Some((0..=most).map(fails).collect())
    }
}

impl Perform for Test {
    fn perform(&self, play: &mut Play) {
        self.put(play, |_| true);
    }

    fn describe(&self, reader: Reader) -> String {
        let rules = &reader.scenario.rules;
        let kinds = prose::list(self.units.iter().map(|kind| rules.units[kind].name.clone()), "or");
        let terms = [
            (!self.when.is_empty()).then(|| prose::any_of(&self.when)),
            (!self.unless.is_empty()).then(|| format!("not {}", prose::any_of(&self.unless))),
            self.under_percent.map(|percent| format!("under {percent}% of its strength")),
        ];
        let terms = prose::list(terms.into_iter().flatten(), "and");
        let upshots = [("passes", self.passing), ("fails", self.failing)].map(|(verb, upshot)| {
            upshot.map(|upshot| format!(" If it {verb}, it {}.", upshot.text())).unwrap_or_default()
        });
        format!(
            "Each {}{}{terms} needs {}.{}",
            if kinds.is_empty() { rules.piece_nouns().0 } else { &kinds },
            if terms.is_empty() { "" } else { " that is " },
            prose::test(reader.scenario, &self.terms),
            upshots.concat()
        )
    }
}
