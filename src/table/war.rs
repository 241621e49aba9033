//! A campaign in progress: what has been chosen and won, and what follows from that.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Holder, Setup};
use crate::content::Problems;
use crate::content::campaign::{Aftermath, BySide, Campaign, CarryOver, Decision, Engagement};
use crate::players::Level;

/// For each side that has a choice before a battle, which it took.
pub type Choices = BySide<usize>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct War {
    pub campaign: Arc<Campaign>,
    pub holders: BySide<Holder>,
    fought: Vec<Fought>,
    /// For the battle that is next, or under way.
    pub choices: Choices,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Fought {
    choices: Choices,
    winner: Option<String>,
}

/// A battle that is over.
#[derive(Clone, Copy)]
pub struct PastBattle<'a> {
    /// Its place in the campaign's order.
    pub index: usize,
    pub winner: Option<&'a str>,
    battle: &'a Engagement,
    choices: &'a Choices,
}

fn chosen<'a>(battle: &'a Engagement, choices: &'a Choices) -> impl Iterator<Item = (&'a str, &'a Decision)> {
    choices.iter().filter_map(|(side, &choice)| Some((side.as_str(), battle.choices.get(side)?.get(choice)?)))
}

impl<'a> PastBattle<'a> {
    pub fn aftermath(self) -> Option<&'a Aftermath> {
        self.battle.won.get(self.winner?)
    }

    /// The winner's.
    pub fn points(self) -> u16 {
        let staked = chosen(self.battle, self.choices).find(|&(side, _)| Some(side) == self.winner);
        u16::from(self.battle.points) + staked.map_or(0, |(_, choice)| choice.points.into())
    }
}

impl War {
    pub fn new(campaign: Arc<Campaign>, holders: BySide<Holder>) -> Self {
        Self { campaign, holders, fought: Vec::new(), choices: Choices::new() }
    }

    /// The battles so far, and the place of the next if there is one.
    fn course(&self) -> (Vec<PastBattle<'_>>, Option<usize>) {
        let (plan, mut past, mut index) = (&self.campaign.plan, Vec::new(), 0);
        for Fought { choices, winner } in &self.fought {
            let Some((_, battle)) = plan.battles.get_index(index) else { break };
            let fought = PastBattle { index, winner: winner.as_deref(), battle, choices };
            index = fought.aftermath().and_then(|won| plan.find(won.next.as_ref()?)).unwrap_or(index + 1);
            past.push(fought);
        }
        (past, (index < plan.battles.len()).then_some(index))
    }

    pub fn past(&self) -> Vec<PastBattle<'_>> {
        self.course().0
    }

    pub fn next(&self) -> Option<(usize, &Engagement)> {
        self.course().1.map(|index| (index, &self.campaign.plan.battles[index]))
    }

    pub fn score(&self, side: &str) -> u16 {
        self.past().into_iter().filter(|past| past.winner == Some(side)).map(PastBattle::points).sum()
    }

    /// The side with more points, if either has.
    pub fn leader(&self) -> Option<&str> {
        let leads = |side: &&String| self.holders.keys().any(|other| self.score(side) > self.score(other));
        self.holders.keys().find(leads).map(String::as_str)
    }

    /// What the choices and results so far have changed in the next battle.
    pub fn carried(&self) -> Vec<&CarryOver> {
        let Some((index, next)) = self.next() else { return Vec::new() };
        let earlier = self.past().into_iter().flat_map(|past| {
            let won = past.aftermath().into_iter().flat_map(|won| &won.carry);
            chosen(past.battle, past.choices).flat_map(|(_, choice)| &choice.carry).chain(won)
        });
        let all = earlier.chain(chosen(next, &self.choices).flat_map(|(_, choice)| &choice.carry));
        all.filter(|carry| self.campaign.plan.find(&carry.battle) == Some(index)).collect()
    }

    /// Makes the computer's choices for the next battle. It takes any, so that no two wars are alike.
    pub fn choose_for_computers(&mut self, seed: u64) {
        let sides = self.next().into_iter().flat_map(|(_, battle)| &battle.choices);
        let computers = sides.filter(|(side, _)| !self.holders.get(*side).is_some_and(Holder::is_person));
        let bytes = seed.to_le_bytes().map(usize::from);
        self.choices =
            computers.zip(bytes).map(|((side, all), byte)| (side.clone(), byte % all.len())).collect();
    }

    /// The next battle, as the choices have left it.
    pub(super) fn setup(&self) -> Option<Result<Setup, Problems>> {
        let setup = Setup::new(self.campaign.battle(self.next()?.0, self.carried()));
        Some(setup.map(|mut setup| {
            let scenario = &setup.scenario;
            for (wing, seat) in setup.seats.wings.iter_mut() {
                seat.holder = match self.holders.get(scenario.rules.sides.id(scenario.side_of(wing))) {
                    Some(&Holder::Computer(level)) => Holder::Computer(level.fitted_to(scenario, wing)),
                    Some(person) => person.clone(),
                    None => Holder::Computer(Level::Regular),
                };
            }
            setup
        }))
    }

    /// With the battle that was under way over.
    pub fn after(&self, winner: Option<&str>) -> Self {
        let mut war = self.clone();
        war.fought
            .push(Fought { choices: std::mem::take(&mut war.choices), winner: winner.map(String::from) });
        war
    }
}
