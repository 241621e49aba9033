//! What the log says of a whole battle: its course, and each side's luck.

use super::Table;
use crate::engine::scenario::Roll;
use crate::engine::{By, Cause, Event, Id, Purpose, Scenario, SideId, Throw};

pub struct Report {
    /// One entry for each turn.
    pub course: Vec<Reckoning>,
    pub hits: By<SideId, Luck>,
    pub duels: By<SideId, Luck>,
    /// What became of the hits that battle dice scored on each side.
    pub struck: By<SideId, Struck>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Struck {
    /// Taken as retreats.
    pub turned: u32,
    /// More than the unit had left.
    pub spare: u32,
    /// Hits taken that no die scored, for retreats that there was no room for.
    pub cornered: u32,
}

/// How things stood at the end of a turn.
#[derive(Clone)]
pub struct Reckoning {
    pub round: u32,
    /// Hits taken, or men killed and wounded, since the start.
    pub losses: By<SideId, u32>,
    pub flags_lost: By<SideId, u16>,
}

/// How often some dice succeeded, against how often they should have.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Luck {
    pub tries: u32,
    pub successes: u32,
    pub expected: f64,
    variance: f64,
}

impl Luck {
    fn add(&mut self, chance: f64, has_succeeded: bool) {
        self.tries += 1;
        self.successes += u32::from(has_succeeded);
        self.expected += chance;
        self.variance += chance * (1.0 - chance);
    }

    /// By how many standard deviations the dice did better than they should.
    pub fn deviations(self) -> f64 {
        if self.variance > 0.0 {
            (f64::from(self.successes) - self.expected) / self.variance.sqrt()
        } else {
            0.0
        }
    }
}

impl Report {
    pub fn of(table: &Table) -> Self {
        let (scenario, rules) = (table.scenario(), &table.scenario().rules);
        let none = By::each(&rules.sides, |_| Luck::default());
        let struck = By::each(&rules.sides, |_| Struck::default());
        let mut report = Self { course: Vec::new(), hits: none.clone(), duels: none, struck };
        // The hits of the latest attack that are not yet accounted for.
        let mut owed = 0;
        let mut now = Reckoning {
            round: 0,
            losses: By::each(&rules.sides, |_| 0),
            flags_lost: By::each(&rules.sides, |_| 0),
        };
        for event in &table.log {
            match *event {
                Event::Turn { round, .. } => {
                    report.course.extend((now.round > 0).then(|| now.clone()));
                    now.round = round;
                }
                Event::Flag { side, lost } => now.flags_lost[side] = lost,
                _ if let Some((victim, dice)) = event.victim().zip(event.dice()) => {
                    let (hits, side) = (
                        |face: &_| rules.matches(*face, victim.piece.kind),
                        rules.enemy_of(scenario.side_of(victim.piece.wing)),
                    );
                    let chance = rules.die().filter(hits).count() as f64 / rules.die().count() as f64;
                    dice.iter().for_each(|face| report.hits[side].add(chance, hits(face)));
                    owed = dice.iter().filter(|face| hits(face)).count() as u32;
                }
                Event::Convert { piece, hits, .. } => {
                    report.struck[scenario.side_of(piece.wing)].turned += u32::from(hits);
                    owed = owed.saturating_sub(hits.into());
                }
                Event::Hit { piece, hits, cause: Cause::Dice, .. } => {
                    report.struck[scenario.side_of(piece.wing)].spare +=
                        std::mem::take(&mut owed).saturating_sub(hits.into());
                }
                Event::Hit { piece, hits, cause: Cause::Cornered, .. } => {
                    report.struck[scenario.side_of(piece.wing)].cornered += u32::from(hits);
                }
                Event::Throw(ref throw) => report.count(scenario, throw),
                _ => {}
            }
            if let Some((piece, lost)) = event.losses() {
                now.losses[scenario.side_of(piece.wing)] += u32::from(lost);
            }
        }
        report.course.push(now);
        report
    }

    fn count(&mut self, scenario: &Scenario, throw: &Throw) {
        let roll = |count: usize| Roll { count: count as u8, sides: throw.sides.max(1) };
        if let (Purpose::Fire | Purpose::Melee, Some(need)) = (throw.purpose, throw.needs) {
            let chance = roll(1).chance_of(need);
            for &die in &throw.dice {
                self.hits[scenario.side_of(throw.wing)].add(chance, need.is_met(die.into()));
            }
        } else if let Some([first, second]) = throw.scores {
            let (ours, theirs) = throw.dice.split_at(throw.dice.len() / 2);
            let sum = |dice: &[u8]| dice.iter().map(|&die| i32::from(die)).sum::<i32>();
            let margin = i32::from(first) - i32::from(second);
            let [win, _, lose] = roll(ours.len()).opposed(margin - (sum(ours) - sum(theirs)));
            self.duels[SideId::from_index(0)].add(win, margin > 0);
            self.duels[SideId::from_index(1)].add(lose, margin < 0);
        }
    }
}
