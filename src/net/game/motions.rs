//! Resigning, agreeing a draw and playing again, each of which takes the word of every player whom it binds.

use super::HostedGame;

use crate::engine::{IdSet, WingId};
use crate::net::ssh::call::ClientId;
use crate::table::{Series, Table};
use crate::tui::{Audience, Motion};

pub struct Vote {
    motion: Motion,
    ayes: IdSet<WingId>,
    /// It stands to the end of the round after this, so that everybody has had a turn to see it in.
    round: u32,
}

impl HostedGame {
    /// The wings whose players must agree. There are none if it is out of the question.
    fn bound_by(&self, motion: Motion) -> IdSet<WingId> {
        let (scenario, seats, is_over) =
            (self.table.scenario(), self.table.seats(), self.table.view(None).outcome().is_some());
        let is_bound = |&wing: &WingId| match motion {
            Motion::Rematch if self.table.is_at_war() => false,
            Motion::Resign(side) => !is_over && scenario.side_of(wing) == side,
            Motion::Draw => !is_over && seats.sides_with_people(scenario).len() > 1,
            // A match has been agreed already, so it waits only for those who are reading the report.
            Motion::Rematch if self.table.is_between_games() => self.sitter_at(wing).is_some(),
            Motion::Rematch => is_over,
        };
        scenario
            .board
            .wings
            .indices()
            .filter(|&wing| seats.holder(wing).is_person())
            .filter(is_bound)
            .collect()
    }

    /// Those that wait on some of these wings.
    pub fn motions_for(&self, wings: IdSet<WingId>) -> Vec<Motion> {
        let waits = |vote: &&Vote| {
            self.bound_by(vote.motion).without(vote.ayes).iter().any(|wing| wings.contains(wing))
        };
        self.votes.iter().filter(waits).map(|vote| vote.motion).collect()
    }

    pub fn lapse_votes(&mut self) {
        let votes = std::mem::take(&mut self.votes);
        let stands = |vote: &Vote| {
            self.table.view(None).round() <= vote.round + 1 && !self.bound_by(vote.motion).is_empty()
        };
        self.votes = votes.into_iter().filter(stands).collect();
    }

    pub fn propose(&mut self, id: ClientId, motion: Motion) {
        let (bound, own) = (self.bound_by(motion), self.wings(id));
        if !own.iter().any(|wing| bound.contains(wing)) {
            return self.tell(id, "That is not for you to propose.".into());
        }
        let earlier = self.votes.extract_if(.., |vote| vote.motion == motion).next();
        let (had, round) =
            earlier.map_or((IdSet::default(), self.table.view(None).round()), |vote| (vote.ayes, vote.round));
        let ayes: IdSet<WingId> = had.iter().chain(own.iter()).collect();
        if bound.without(ayes).is_empty() {
            match motion.command() {
                Some(command) => drop(self.table.command(&command)),
                None => drop(self.rematch()),
            }
            return self.refresh();
        }
        self.votes.push(Vote { motion, ayes, round });
        if ayes != had {
            let (audience, words) = match motion {
                Motion::Resign(_) => {
                    (Audience::Allies, "I would resign. If you agree, say so in the menu (m).")
                }
                Motion::Draw => {
                    (Audience::Everyone, "I would call it a draw. If you agree, say so in the menu (m).")
                }
                Motion::Rematch => {
                    (Audience::Everyone, "I would play again, with sides changed. If you agree, press r.")
                }
            };
            self.speak(id, audience, words);
        }
        self.tell(id, "It is done when the others agree.".into());
    }

    /// Begins the second game of a match, if the first is over and there is nobody left to wait for.
    pub fn go_on_with_match(&mut self) {
        let ayes = self
            .votes
            .iter()
            .find(|vote| vote.motion == Motion::Rematch)
            .map(|vote| vote.ayes)
            .unwrap_or_default();
        let is_match = self.table.is_between_games() && !self.table.is_at_war();
        if is_match && self.bound_by(Motion::Rematch).without(ayes).is_empty() && self.rematch() {
            self.refresh();
        }
    }

    pub fn toggle_match(&mut self) {
        match self.table.series() {
            None => self.table.set_series(Some(Series::new_match(None))),
            Some(series) if series.war().is_none() && series.game == 1 => self.table.set_series(None),
            Some(_) => return self.tell(ClientId::HOST, "It is too late to change that.".into()),
        }
        self.update_company();
    }

    /// Returns whether it has begun.
    fn rematch(&mut self) -> bool {
        self.table.sync();
        if self.table.save_trouble().is_some() && !self.saves.rescue(|other| self.table.save_in(other)) {
            self.announce("There is no rematch, since this game cannot be saved.".into());
            return false;
        }
        let (setup, result) = (self.table.rematch(), self.table.match_result());
        let (scenario, seed, save) =
            (setup.scenario.clone(), setup.seed(), self.saves.create(&setup.files.id()));
        self.invitations.change_sides(&scenario, &self.table.seats().rematch(&scenario));
        // The codes go first, so that a crash cannot leave the new game without them.
        self.or_complain(self.invitations.keep_beside(save.path(), &scenario, seed, &self.listen_address));
        self.table = Table::new(setup, seed, Some(save));
        self.table.answer_unasked();
        self.votes.clear();
        self.clients.values_mut().for_each(|client| client.battle.jump(&self.table));
        self.dismiss_strangers();
        if let Some(result) = result {
            self.announce(result);
        }
        self.announce("A new game has begun, with the sides changed.".into());
        if let Some(path) = self.table.save_path().filter(|_| !self.clients.contains_key(&ClientId::HOST)) {
            self.news.push(format!("It is saved in {}", path.display()));
        }
        self.keep_invitations();
        true
    }
}
