//! Who holds each wing of a hosted game, and the changes that the lobby asks for.

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::HostedGame;
use super::invitations::Place;
use crate::engine::{IdSet, WingId};
use crate::net::HostError;
use crate::net::code::Code;
use crate::net::ssh::call::ClientId;
use crate::players::Level;
use crate::table::{Holder, Series, spare_name};
use crate::tui::{Lobby, LobbySeat, Network, Occupant, cycle};

const SECOND_THOUGHTS: Duration = Duration::from_secs(3);

impl HostedGame {
    pub fn lobby(&self, id: ClientId) -> Lobby {
        let is_host = id == ClientId::HOST;
        let seat = |(wing, place): (WingId, &Place)| {
            let occupant = self.occupant(wing);
            let command = (is_host && matches!(occupant, Occupant::Guest { .. }))
                .then(|| self.listen_address.command(place.code));
            LobbySeat { wing, name: place.name.clone(), occupant, command }
        };
        Lobby {
            seats: self.invitations.places.iter().map(seat).collect(),
            spectators: self.spectators(),
            own: self.wings(id).iter().next(),
            series: self.table.series().map(Series::title),
            is_saved: self.table.save_trouble().is_none(),
            network: is_host.then(|| Network {
                address: self.listen_address.address,
                players: self.possible_players(),
                is_loopback: self.listen_address.is_closed_to_others(),
                fingerprint: self.listen_address.fingerprint.to_string(),
                spectators_command: self.listen_address.command(self.invitations.spectators),
            }),
        }
    }

    pub fn commands(&self) -> Vec<(String, String)> {
        let (scenario, lobby) = (self.table.scenario(), self.lobby(ClientId::HOST));
        let label = |lead| {
            let wings: Vec<&str> = self
                .invitations
                .seat(scenario, lead)
                .iter()
                .map(|wing| scenario.board.wings.id(wing))
                .collect();
            let side = scenario.side_of(lead);
            if wings.len() > 1 && wings.len() == scenario.wings_of(side).count() {
                scenario.rules.sides.id(side).into()
            } else {
                wings.join("+")
            }
        };
        let seats = lobby.seats.into_iter().filter_map(|seat| Some((label(seat.wing), seat.command?)));
        seats.chain(lobby.network.map(|network| ("spectators".into(), network.spectators_command))).collect()
    }

    fn occupant(&self, wing: WingId) -> Occupant {
        let lead = self.invitations.lead(self.table.scenario(), wing);
        match *self.table.seats().holder(wing) {
            Holder::Computer(level) => Occupant::Computer(level),
            Holder::Person(_) if lead != wing => Occupant::With(lead),
            Holder::Person(_) if self.invitations.places[wing].is_here => Occupant::Host,
            Holder::Person(_) => Occupant::Guest { is_present: self.sitter_at(wing).is_some() },
        }
    }

    /// Gives a wing to another of those who could hold it.
    pub fn turn_occupant(&mut self, wing: WingId, by: i32) {
        let (scenario, now, view) =
            (self.table.shared_scenario(), self.occupant(wing), self.table.view(None));
        if view.commander(wing) != wing {
            let commander = &scenario.board.wings[view.commander(wing)].name;
            return self
                .tell(ClientId::HOST, format!("In this game it has been under {commander} from the start."));
        }
        if now == (Occupant::Guest { is_present: true }) {
            return self.tell(
                ClientId::HOST,
                "Somebody is in that seat. A new code (n) would send them away.".into(),
            );
        }
        let allies = scenario.allies_of(wing).filter(|&ally| {
            ally < wing && matches!(self.occupant(ally), Occupant::Guest { .. } | Occupant::Host)
        });
        let levels =
            Level::ALL.into_iter().filter(|level| level.suits(&scenario, wing)).map(Occupant::Computer);
        let all: Vec<Occupant> = [Occupant::Guest { is_present: false }]
            .into_iter()
            .chain(levels)
            .chain(allies.map(Occupant::With))
            .chain([Occupant::Host])
            .collect();
        self.seat(wing, all[cycle(all.iter().position(|&one| one == now).unwrap_or(0), by, all.len())]);
    }

    /// From one for each side that has people, to one for each of their wings that decides for itself.
    pub fn possible_players(&self) -> RangeInclusive<usize> {
        let (scenario, seats, view) = (self.table.scenario(), self.table.seats(), self.table.view(None));
        let wings = scenario
            .board
            .wings
            .indices()
            .filter(|&wing| seats.holder(wing).is_person() && view.commander(wing) == wing);
        seats.sides_with_people(scenario).len()..=wings.count()
    }

    /// Joins or parts seats, keeping the sides as even as it can. Only a seat with nobody in it is given up.
    pub fn set_players(&mut self, count: usize) {
        let scenario = self.table.shared_scenario();
        for _ in scenario.board.wings.indices() {
            let people = self.table.seats().people(&scenario);
            let allies = |wing: WingId| {
                people
                    .iter()
                    .filter(|&&other| scenario.side_of(other) == scenario.side_of(wing))
                    .copied()
                    .collect::<Vec<_>>()
            };
            let wings =
                scenario.board.wings.indices().filter(|&wing| self.table.view(None).commander(wing) == wing);
            let change = match people.len().cmp(&count) {
                Ordering::Equal => return,
                Ordering::Less => {
                    let shared = wings.filter(|&wing| matches!(self.occupant(wing), Occupant::With(_)));
                    shared
                        .min_by_key(|&wing| allies(wing).len())
                        .map(|wing| (wing, Occupant::Guest { is_present: false }))
                }
                Ordering::Greater => {
                    let empty =
                        wings.filter(|&wing| self.occupant(wing) == Occupant::Guest { is_present: false });
                    let joined = empty.filter_map(|wing| {
                        Some((wing, Occupant::With(allies(wing).into_iter().find(|&ally| ally != wing)?)))
                    });
                    joined.max_by_key(|&(wing, _)| allies(wing).len())
                }
            };
            let Some((wing, occupant)) = change else {
                return self.tell(ClientId::HOST, "More people than that are in their seats.".into());
            };
            self.seat(wing, occupant);
        }
    }

    /// The rest of a seat follows its first wing.
    fn seat(&mut self, wing: WingId, next: Occupant) {
        let (scenario, view) = (self.table.shared_scenario(), self.table.view(None));
        let is_lead = self.invitations.lead(&scenario, wing) == wing;
        let seat = self.invitations.seat(&scenario, wing);
        let moved: IdSet<WingId> =
            seat.iter().filter(|&other| is_lead || view.commander(other) == wing).collect();

        let place = match next {
            Occupant::With(ally) => Ok(self.invitations.places[ally].clone()),
            _ if is_lead => Ok(self.invitations.places[wing].clone()),
            _ => Place::new(spare_name(|name| self.is_named(name))),
        };
        let Some(mut place) = self.or_complain(place) else { return };
        if !matches!(next, Occupant::With(_)) {
            place.is_here = next == Occupant::Host;
        }
        let holder = if let Occupant::Computer(level) = next {
            Holder::Computer(level)
        } else {
            Holder::Person(place.name.clone())
        };
        moved.iter().for_each(|wing| self.invitations.places[wing] = place.clone());
        self.computers_held = SECOND_THOUGHTS;
        self.give(moved, &holder);
    }

    /// A seat belongs to its code, so its guest has it back from the computer by coming in.
    pub fn take_seat(&mut self, lead: WingId) {
        let (seat, place) =
            (self.invitations.seat(self.table.scenario(), lead), &mut self.invitations.places[lead]);
        let (holder, has_come) =
            (Holder::Person(place.name.clone()), std::mem::replace(&mut place.has_come, true));
        let was_computers = *self.table.seats().holder(lead) != holder;
        if was_computers || !has_come {
            self.give(seat, &holder);
        }
        let who = self.table.seats().title(self.table.scenario(), lead);
        self.announce(match (was_computers, has_come) {
            (true, _) => format!("{who} takes over from the computer."),
            (_, true) => format!("{who} is back."),
            _ => format!("{who} has come in."),
        });
    }

    /// With no wing, it is a spectator's own name.
    pub fn rename(&mut self, id: ClientId, wing: Option<WingId>, name: &str) {
        let Some(wing) = wing else {
            return self.clients.get_mut(&id).into_iter().for_each(|client| client.alias = name.into());
        };
        let old = self.invitations.places[wing].name.clone();
        if name.is_empty() || name == old || !(id == ClientId::HOST || self.wings(id).contains(wing)) {
            return;
        }
        // Allies with one name would be one seat.
        if self.is_named(name) && !name.eq_ignore_ascii_case(&old) {
            return self.tell(id, format!("Somebody is called {name} already. Press r to try another name."));
        }
        let seat = self.invitations.seat(self.table.scenario(), wing);
        seat.iter().for_each(|wing| self.invitations.places[wing].name = name.into());
        let holder = Some(self.table.seats().holder(wing).clone()).filter(|holder| !holder.is_person());
        self.give(seat, &holder.unwrap_or_else(|| Holder::Person(name.into())));
    }

    /// With no wing, the spectators'.
    pub fn renew_code(&mut self, wing: Option<WingId>) {
        let Some(code) = self.or_complain(Code::fresh().map_err(HostError::from)) else { return };
        match wing {
            Some(wing) => {
                (self.invitations.places[wing].code, self.invitations.places[wing].has_come) = (code, false)
            }
            None => self.invitations.spectators = code,
        }
        self.tell(ClientId::HOST, "This is its new command. The old one no longer works.".into());
        self.keep_invitations();
        self.dismiss_strangers();
    }

    fn is_named(&self, name: &str) -> bool {
        self.invitations.places.iter().any(|(_, place)| place.name.eq_ignore_ascii_case(name))
    }

    fn give(&mut self, wings: IdSet<WingId>, holder: &Holder) {
        let mut seats = self.table.seats().clone();
        wings.iter().for_each(|wing| seats.wings[wing].holder = holder.clone());
        if seats != *self.table.seats() {
            let has_changed_hands = self.table.view(None).to_act().is_some_and(|wing| {
                std::mem::discriminant(seats.holder(wing))
                    != std::mem::discriminant(self.table.seats().holder(wing))
            });
            self.table.reseat(seats);
            // Otherwise whoever is deciding is left with the piece that they have picked up.
            if has_changed_hands {
                self.refresh();
            }
        }
        self.keep_invitations();
        self.update_company();
    }

    pub fn keep_invitations(&mut self) {
        self.or_complain(self.invitations.keep(&self.table, &self.listen_address));
    }

    pub fn or_complain<T>(&mut self, result: Result<T, HostError>) -> Option<T> {
        result.map_err(|error| self.tell(ClientId::HOST, crate::content::printable(&error.to_string()))).ok()
    }
}
