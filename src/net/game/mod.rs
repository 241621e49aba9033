//! The table and every screen around it. Each request of a screen is checked here against its seat.

mod absence;
mod client;
mod guests;
pub mod invitations;
mod motions;
mod seating;
mod talk;

use std::collections::BTreeMap;
use std::task::Poll;
use std::time::Duration;

use ratatui_core::buffer::Buffer;

use self::client::Client;
use self::guests::Remote;
use self::invitations::{Invitations, Pass};
use self::motions::Vote;

use crate::engine::{IdSet, WingId};
use crate::net::ssh::call::ClientId;
use crate::net::{ListenAddress, Presence};
use crate::table::{Saves, Table, TableRequest};
use crate::tui::{BattleScreen, Company, LobbyRequest, LobbyScreen, Look, Pace, Request, Typed};

pub struct HostedGame {
    pub table: Table,
    pub invitations: Invitations,
    pub listen_address: ListenAddress,
    /// For a rematch.
    pub saves: Saves,
    pub clients: BTreeMap<ClientId, Client>,
    /// The clients who are guests.
    pub remotes: BTreeMap<ClientId, Remote>,

    pub votes: Vec<Vote>,
    /// How long the computer is kept from acting, since the host may only be passing through it on the way to another choice.
    pub computers_held: Duration,
    /// Gathered only if the host has no screen.
    pub news: Vec<String>,
}

impl HostedGame {
    pub fn new(
        mut table: Table,
        invitations: Invitations,
        listen_address: ListenAddress,
        presence: Presence,
        saves: Saves,
    ) -> Self {
        table.answer_unasked();
        let mut hosted = Self {
            table,
            invitations,
            listen_address,
            saves,
            clients: BTreeMap::new(),
            remotes: BTreeMap::new(),

            votes: Vec::new(),
            computers_held: Duration::ZERO,
            news: Vec::new(),
        };
        if !matches!(presence, Presence::Headless) {
            let battle = BattleScreen::shared(&hosted.table, Company::default());
            let has_choice = !hosted.table.is_resumed() && hosted.possible_players().count() > 1;
            let lobby = if has_choice { LobbyScreen::asking_how_many() } else { LobbyScreen::new() };
            hosted.clients.insert(ClientId::HOST, Client::new(None, battle, Some(lobby)));
        }
        hosted.update_company();
        hosted.rings(ClientId::HOST);
        if hosted.invitations.called.is_some() {
            hosted.log_turn();
        }
        hosted.go_on_with_match();
        hosted
    }

    /// The wings that are played at a screen.
    pub fn wings(&self, id: ClientId) -> IdSet<WingId> {
        let (scenario, places) = (self.table.scenario(), &self.invitations.places);
        match self
            .clients
            .get(&id)
            .map(|client| client.code.map(|code| self.invitations.admit(scenario, code)))
        {
            Some(None) => places.iter().filter(|(_, place)| place.is_here).map(|(wing, _)| wing).collect(),
            Some(Some(Some(Pass::Seat(lead)))) => self.invitations.seat(scenario, lead),
            _ => IdSet::default(),
        }
    }

    pub fn sitter_at(&self, wing: WingId) -> Option<ClientId> {
        self.clients.keys().copied().find(|&id| self.wings(id).contains(wing))
    }

    /// What is not the table's business is passed back.
    pub fn handle(&mut self, id: ClientId, typed: Typed) -> Option<Request> {
        let roll = self.clients.get(&id)?.lobby.is_some().then(|| self.lobby(id));
        let client = self.clients.get_mut(&id)?;
        client.is_stale = true;
        let request = match (typed, client.lobby.as_mut().zip(roll)) {
            (Typed::Press(press), Some((lobby, roll))) => lobby.handle(press, &roll),
            (Typed::Press(press), None) => client.battle.handle(press, &self.table),
            (Typed::Paste(text), _) => {
                client.paste(&text);
                None
            }
        };
        match request? {
            Request::OpenLobby => client.lobby = Some(LobbyScreen::new()),
            Request::Lobby(LobbyRequest::Leave) => {
                client.lobby = None;
                client.battle.skip();
            }
            Request::Table(request) => self.grant(id, request),
            Request::Say(audience, text) => self.say(id, audience, &text),
            Request::Propose(motion) => self.propose(id, motion),
            Request::Lobby(LobbyRequest::Rename(wing, name)) => self.rename(id, wing, name.trim()),
            Request::Lobby(LobbyRequest::Occupant(wing, by)) if id == ClientId::HOST => {
                self.turn_occupant(wing, by)
            }
            Request::Lobby(LobbyRequest::Players(count)) if id == ClientId::HOST => self.set_players(count),
            Request::Lobby(LobbyRequest::ToggleMatch) if id == ClientId::HOST => self.toggle_match(),
            Request::Lobby(LobbyRequest::NewCode(wing)) if id == ClientId::HOST => self.renew_code(wing),
            other => return Some(other),
        }
        None
    }

    pub fn grant(&mut self, id: ClientId, request: TableRequest) {
        if let Some(refusal) = self.table.forbids(self.wings(id), &request) {
            return self.tell(id, refusal.reason);
        }
        let is_computers = matches!(request, TableRequest::Proceed | TableRequest::Hurry);
        if is_computers && (!self.computers_held.is_zero() || !self.table.computer_is_to_act()) {
            return;
        }
        let is_action = matches!(request, TableRequest::Command(_) | TableRequest::AcceptProposal);
        match self.table.grant(request) {
            Poll::Pending => {}
            Poll::Ready(Err(refusal)) => self
                .clients
                .get_mut(&id)
                .into_iter()
                .for_each(|client| client.battle.refresh(&self.table, Some(refusal.clone()))),
            Poll::Ready(Ok(())) => {
                // A person's action is shown at once, though a slower screen is still playing out the one before.
                self.clients.values_mut().filter(|_| is_action).for_each(|client| client.battle.skip());
                self.refresh();
            }
        }
    }

    /// After any change to the game.
    pub fn refresh(&mut self) {
        self.clients.values_mut().for_each(|client| client.battle.refresh(&self.table, None));
        self.lapse_votes();
        self.update_company();
        self.go_on_with_match();
    }

    /// After any change to who is here, or to what has been said.
    pub fn update_company(&mut self) {
        let all = self.table.scenario().board.wings.indices();
        let away = all
            .filter(|&wing| self.table.seats().holder(wing).is_person() && self.sitter_at(wing).is_none())
            .collect();
        let before = self.table.log_len();
        self.table.set_away(away);
        if self.table.log_len() != before {
            return self.refresh();
        }
        for id in self.clients.keys().copied().collect::<Vec<_>>() {
            let wings = self.wings(id);
            let remarks = self.invitations.talk.heard_by(self.table.scenario(), wings);
            let company = Company {
                wings,
                away,
                remarks,
                motions: self.motions_for(wings),
                is_host: id == ClientId::HOST,
            };
            if let Some(client) = self.clients.get_mut(&id) {
                client.battle.keep_company(&self.table, company);
                let is_to_act = client.battle.is_to_act(&self.table);
                client.rings |= !std::mem::replace(&mut client.was_to_act, is_to_act) && is_to_act;
                client.is_stale = true;
            }
        }
    }

    pub fn wake_in(&self) -> Option<Duration> {
        let screens =
            self.clients.values().filter_map(|client| client.watched_battle()?.wake_in(&self.table));
        let unwatched = self.computer_is_unwatched().then_some(Duration::ZERO);
        screens.chain(unwatched).map(|wait| if wait.is_zero() { self.computers_held } else { wait }).min()
    }

    /// The computer takes its next action when the quickest screen has shown the last.
    pub fn tick(&mut self, elapsed: Duration) {
        self.computers_held = self.computers_held.saturating_sub(elapsed);
        let mut waiting = self.computer_is_unwatched().then_some((ClientId::HOST, TableRequest::Proceed));
        for (&id, client) in &mut self.clients {
            client.talk_debt = client.talk_debt.saturating_sub(elapsed);
            if let Some(battle) = client.watched_battle() {
                client.is_stale |= battle.wake_in(&self.table).is_some_and(|wait| wait <= elapsed);
                if let Some(Request::Table(request)) = client.battle.tick(elapsed, &self.table) {
                    waiting = Some((id, request));
                }
            }
        }
        if let Some((id, request)) = waiting {
            self.grant(id, request);
        }
    }

    pub fn draw(&mut self, id: ClientId, buffer: &mut Buffer, look: Look) {
        let roll = self.clients.get(&id).is_some_and(|client| client.lobby.is_some()).then(|| self.lobby(id));
        let Some(client) = self.clients.get_mut(&id) else { return };
        match client.lobby.as_mut().zip(roll) {
            Some((lobby, roll)) => lobby.draw(buffer, look, self.table.scenario(), &roll),
            None => client.battle.draw(buffer, look, &self.table),
        }
        client.is_stale = false;
    }

    pub fn tell(&mut self, id: ClientId, notice: String) {
        match self.clients.get_mut(&id) {
            Some(client) => client.tell(notice),
            None => self.news.extend((id == ClientId::HOST).then_some(notice)),
        }
    }

    pub fn set_pace(&mut self, id: ClientId, pace: Pace) {
        self.clients.get_mut(&id).into_iter().for_each(|client| client.battle.set_pace(pace));
    }

    pub fn rings(&mut self, id: ClientId) -> bool {
        self.clients.get_mut(&id).is_some_and(|client| std::mem::take(&mut client.rings))
    }
}
