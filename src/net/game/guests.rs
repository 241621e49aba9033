//! Guests as the hosted game knows them: their coming and going, their keys, and the frames that they are sent.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use tokio::sync::{mpsc, oneshot};

use super::HostedGame;
use super::client::Client;
use super::invitations::Pass;
use crate::net::limits;
use crate::net::ssh::call::{Arrival, Call, ClientId, Farewell};
use crate::table::is_spare_name;
use crate::tui::console::Console;
use crate::tui::{BattleScreen, Company, Input, LobbyScreen, Preferences, Press, Request, Settings, Typed};

pub struct Remote {
    window: Rect,
    console: Console,
    frames: mpsc::Sender<String>,
    farewell: oneshot::Sender<Farewell>,
    /// They have stopped reading, and nothing is drawn for them until they ask.
    is_behind: bool,
}

impl HostedGame {
    pub fn answer(&mut self, call: Call) {
        match call {
            Call::Knock(code, reply) => {
                let _ = reply.send(self.invitations.admit(self.table.scenario(), code).is_some());
            }
            Call::Arrive(id, arrival) => self.welcome(id, arrival),
            Call::LockOut(address) => {
                let (codes, seconds) = (limits::WRONG_CODES, limits::LOCK_OUT.as_secs());
                self.tell(
                    ClientId::HOST,
                    format!(
                        "{address} has sent {codes} wrong codes, and is locked out for {seconds} seconds."
                    ),
                );
            }
            Call::Typed(id, Typed::Press(Press { input: Input::Repaint, .. })) => self.repaint(id),
            Call::Typed(id, typed) => {
                self.heed(id, typed);
                // The next key is read against this frame.
                self.paint_one(id);
            }
            Call::Resize(id, window) => {
                self.remotes.get_mut(&id).into_iter().for_each(|remote| remote.window = window);
                self.repaint(id);
            }

            Call::Leave(id) => self.dismiss(id, Farewell::Left),
        }
    }

    fn welcome(&mut self, id: ClientId, Arrival { code, window, depth, frames, farewell }: Arrival) {
        let seat = match self.invitations.admit(self.table.scenario(), code) {
            Some(Pass::Seat(lead)) => Some(lead),
            Some(Pass::Spectator) if self.spectators() < limits::SPECTATORS => None,
            pass => {
                let _ = farewell.send(if pass.is_some() { Farewell::Full } else { Farewell::Withdrawn });
                return;
            }
        };
        if let Some(earlier) = seat.and_then(|lead| self.sitter_at(lead)) {
            self.dismiss(earlier, Farewell::Displaced);
        }
        let place = seat.map(|lead| self.invitations.places[lead].clone());
        let settings = place.as_ref().map_or_else(Settings::default, |place| place.settings);
        let is_new = place.as_ref().is_some_and(|place| !place.has_come);
        let is_nameless = place.as_ref().is_some_and(|place| is_spare_name(&place.name));
        let lobby = is_new.then(|| if is_nameless { LobbyScreen::asking_name() } else { LobbyScreen::new() });

        let battle = BattleScreen::shared(&self.table, Company::default());
        self.clients.insert(id, Client::new(Some(code), battle, lobby));
        let console = Console::new(Preferences::new(settings, depth));
        self.remotes.insert(id, Remote { window, console, frames, farewell, is_behind: false });
        self.set_pace(id, settings.animation);
        if let Some(lead) = seat {
            self.take_seat(lead);
        }
        self.update_company();
        if let Some(client) = self.clients.get_mut(&id).filter(|_| !is_new) {
            client.battle.recap(&self.table);
        }
    }

    pub fn spectators(&self) -> usize {
        self.remotes.keys().filter(|&&id| self.wings(id).is_empty()).count()
    }

    fn dismiss(&mut self, id: ClientId, farewell: Farewell) {
        let (lead, Some(remote)) = (self.wings(id).iter().next(), self.remotes.remove(&id)) else { return };
        let _ = remote.farewell.send(farewell);
        self.clients.remove(&id);
        if let Some(lead) = lead.filter(|_| farewell == Farewell::Left) {
            self.announce(format!("{} has left.", self.table.seats().title(self.table.scenario(), lead)));
        }
        self.update_company();
        if farewell != Farewell::Displaced {
            self.go_on_with_match();
        }
    }

    /// Sends away whoever came in by a code that has since been withdrawn.
    pub fn dismiss_strangers(&mut self) {
        let is_stranger = |client: &Client| {
            client.code.is_some_and(|code| self.invitations.admit(self.table.scenario(), code).is_none())
        };
        let strangers: Vec<ClientId> =
            self.clients.iter().filter(|(_, client)| is_stranger(client)).map(|(&id, _)| id).collect();
        for id in strangers {
            self.dismiss(id, Farewell::Withdrawn);
        }
    }

    /// A guest can leave, and can change their own settings. Nothing else gets out of the hosted game.
    fn heed(&mut self, id: ClientId, typed: Typed) {
        let Some((remote, client)) = self.remotes.get_mut(&id).zip(self.clients.get_mut(&id)) else { return };
        client.is_stale = true;
        let (typed, preferences) = (remote.console.receive(typed), &mut remote.console.preferences);
        match typed {
            Some(Typed::Press(Press { input: Input::Interrupt, .. })) => self.dismiss(id, Farewell::Left),
            Some(Typed::Press(press)) if preferences.is_open() => {
                if let Some(settings) = preferences.handle(press.input) {
                    self.keep_settings(id, settings);
                }
            }
            Some(typed) if !preferences.is_open() => {
                match (self.handle(id, typed), self.remotes.get_mut(&id)) {
                    (Some(Request::Quit), _) => self.dismiss(id, Farewell::Left),
                    (Some(Request::Settings), Some(remote)) => remote.console.preferences.open(),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn keep_settings(&mut self, id: ClientId, settings: Settings) {
        self.set_pace(id, settings.animation);
        if let Some(lead) = self.wings(id).iter().next() {
            self.invitations.places[lead].settings = settings;
            self.keep_invitations();
        }
    }

    fn repaint(&mut self, id: ClientId) {
        if let Some((remote, client)) = self.remotes.get_mut(&id).zip(self.clients.get_mut(&id)) {
            remote.console.repaint();
            (remote.is_behind, client.is_stale) = (false, true);
        }
    }

    pub fn paint(&mut self) {
        self.remotes.keys().copied().collect::<Vec<_>>().into_iter().for_each(|id| self.paint_one(id));
    }

    fn paint_one(&mut self, id: ClientId) {
        let Some((remote, client)) = self.remotes.get_mut(&id).zip(self.clients.get(&id)) else { return };
        remote.is_behind |= client.is_stale && remote.frames.capacity() == 0;
        if remote.is_behind || !client.is_stale {
            return;
        }
        let (look, mut buffer) = (remote.console.preferences.look(), Buffer::empty(remote.window));
        self.draw(id, &mut buffer, look);
        let rings = self.rings(id);
        let Some(remote) = self.remotes.get_mut(&id) else { return };
        if rings {
            remote.console.ring();
        }
        let frame = remote.console.paint(buffer);
        if !frame.is_empty() {
            // There is room, so it fails only if the connection has gone, and that will be told.
            let _ = remote.frames.try_send(frame);
        }
    }
}
