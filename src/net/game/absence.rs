//! Keeping a game going over days, while its players are away.

use super::HostedGame;
use crate::net::notifier::Summons;
use crate::net::ssh::call::ClientId;

impl HostedGame {
    /// Notes whose turn it has become. If nobody is in their seat, returns what they should be told. That is kept with the codes first,
    /// so that a host which is started again does not tell them twice.
    pub fn call_next_player(&mut self) -> Option<Summons> {
        let (scenario, view) = (self.table.shared_scenario(), self.table.view(None));
        let (to_act, round) =
            (view.to_act().filter(|&wing| self.table.seats().holder(wing).is_person()), view.round());
        let seat = to_act.map(|wing| self.invitations.lead(&scenario, wing));
        if std::mem::replace(&mut self.invitations.called, seat) == seat {
            return None;
        }
        self.keep_invitations();
        self.log_turn();
        let wing = to_act.filter(|&wing| self.sitter_at(wing).is_none())?;
        let (player, battle) = (self.invitations.places[wing].name.clone(), scenario.board.name.clone());
        let command = self.table.seats().command_name(&scenario, wing);
        let series = self.table.series().map(|series| format!(" ({})", series.title())).unwrap_or_default();
        let message = format!("{player}, it is your turn as {command} in round {round} of {battle}{series}.");
        Some(Summons { player, wing: scenario.board.wings.id(wing).into(), battle, message })
    }

    pub(super) fn log_turn(&mut self) {
        let (view, seats) = (self.table.view(None), self.table.seats());
        if let Some(wing) = view.to_act().filter(|&wing| seats.holder(wing).is_person())
            && !self.clients.contains_key(&ClientId::HOST)
        {
            let who = seats.title(self.table.scenario(), wing);
            self.news.push(format!("Round {}: it is the turn of {who}.", view.round()));
        }
    }

    /// With no screen to wait for, the computer plays on to the next person's turn.
    pub(super) fn computer_is_unwatched(&self) -> bool {
        self.clients.is_empty()
            && self.table.computer_is_to_act()
            && !self.table.seats().people(self.table.scenario()).is_empty()
    }
}
