//! Who may sit where, and what they have said and been told. It is kept beside the save and not in it, since people share saves.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::talk::{KeptRemark, Talk};
use crate::content::one_line;
use crate::engine::{By, IdSet, Scenario, WingId};
use crate::net::code::Code;
use crate::net::{HostError, ListenAddress, Presence, PublicName, private};
use crate::table::{Holder, Table, codes_beside, spare_name};
use crate::tui::Settings;

const VERSION: u32 = 1;

/// One wing's. Allied wings with the same name are one seat, and the first of them speaks for it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    /// It is kept while the computer has the wing.
    pub name: String,
    pub code: Code,
    /// It is played at the host's keyboard, so its code opens nothing.
    pub is_here: bool,
    /// Its guest has been before.
    pub has_come: bool,
    pub settings: Settings,
}

impl Place {
    pub fn new(name: String) -> Result<Self, HostError> {
        Ok(Self {
            name,
            code: Code::fresh()?,
            is_here: false,
            has_come: false,
            settings: Settings::default(),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    /// Its first wing.
    Seat(WingId),
    Spectator,
}

pub struct Invitations {
    pub places: By<WingId, Place>,
    pub spectators: Code,
    pub talk: Talk,
    /// The first wing of the seat whose turn has been announced.
    pub called: Option<WingId>,
}

#[derive(Serialize, Deserialize)]
struct File {
    version: u32,
    /// Tells this game's file from one that an earlier save of the same name has left behind.
    seed: String,
    port: u16,
    /// By default loopback.
    listen: Option<IpAddr>,
    public: Option<PublicName>,
    spectators: Code,
    called: Option<String>,
    wings: IndexMap<String, Place>,
    #[serde(default)]
    talk: Vec<KeptRemark>,
}

fn read(save: &Path, seed: u64) -> Result<Option<File>, HostError> {
    let path = codes_beside(save);
    let Some(text) = private::read(&path)? else { return Ok(None) };
    let file: File = toml::from_str(&text).map_err(|error| {
        let line = error
            .span()
            .and_then(|span| text.get(..span.start))
            .map_or(1, |before| before.split('\n').count());
        HostError::Damaged(path.clone(), format!("at line {line}, {}", error.message()))
    })?;
    if file.version > VERSION {
        return Err(HostError::Damaged(path, "it is from a newer Assegai".into()));
    }
    if file.seed == seed.to_string() { Ok(Some(file)) } else { Err(HostError::InTheWay(path)) }
}

fn earlier(table: &Table) -> Result<Option<File>, HostError> {
    Ok(table.save_path().map(|save| read(save, table.seed())).transpose()?.flatten())
}

/// A file that cannot be read counts, so that hosting goes on to say what is wrong with it.
pub fn was_hosted(save: &Path, seed: u64) -> bool {
    !matches!(read(save, seed), Ok(None) | Err(HostError::InTheWay(_)))
}

/// What the commands that a table's guests already have lead to.
pub fn address(table: &Table) -> Result<Option<(SocketAddr, Option<PublicName>)>, HostError> {
    Ok(earlier(table)?
        .map(|file| ((file.listen.unwrap_or(Ipv4Addr::LOCALHOST.into()), file.port).into(), file.public)))
}

impl Invitations {
    /// Those that a resumed table had, or else new ones. Each person is given a name, and no hand is left open.
    pub fn for_table(
        table: &mut Table,
        presence: Presence,
        listen_address: &ListenAddress,
    ) -> Result<Self, HostError> {
        let (scenario, mut seats) = (table.shared_scenario(), table.seats().clone());
        seats.name_people(&scenario);
        seats.open_hands = false;
        table.reseat(seats);

        let earlier = if table.is_resumed() { earlier(table)? } else { None };
        let is_new = earlier.is_none();
        let (spectators, mut known, called, talk) = match earlier {
            Some(file) => (file.spectators, file.wings, file.called, Talk::restore(&scenario, file.talk)),
            None => (Code::fresh()?, IndexMap::new(), None, Talk::default()),
        };
        let called = called.and_then(|id| scenario.board.wings.find(&id));
        let mut places: Vec<Place> = Vec::new();
        for wing in scenario.board.wings.indices() {
            let is_taken =
                |name: &str| table.seats().wings.iter().any(|(_, seat)| seat.holder.name() == Some(name));
            let mut place = known
                .shift_remove(scenario.board.wings.id(wing))
                .map_or_else(|| Place::new(String::new()), Ok)?;
            let commander = scenario
                .board
                .wings
                .indices()
                .zip(&places)
                .find(|(other, _)| *other == table.view(None).commander(wing));
            place.name = match (table.seats().holder(wing), commander) {
                (Holder::Person(name), _) => name.clone(),
                (_, Some((_, commander))) => commander.name.clone(),
                _ if !place.name.is_empty() && !is_taken(&place.name) => one_line(&place.name),
                _ => spare_name(|name| is_taken(name) || places.iter().any(|place| place.name == name)),
            };
            places.push(place);
        }

        let mut invitations = Self { places: places.into_iter().collect(), spectators, talk, called };
        let here = match presence {
            Presence::Headless => Some(IdSet::default()),
            Presence::Holding(wings) => Some(wings),
            Presence::Usual => is_new.then(|| table.seats().people(&scenario).into_iter().take(1).collect()),
        };
        for (wing, here) in scenario.board.wings.indices().filter_map(|wing| Some((wing, here?))) {
            invitations.places[wing].is_here =
                invitations.seat(&scenario, wing).iter().any(|wing| here.contains(wing));
        }
        invitations.keep(table, listen_address)?;
        Ok(invitations)
    }

    pub fn keep(&self, table: &Table, listen_address: &ListenAddress) -> Result<(), HostError> {
        let save = table.save_path().ok_or_else(|| HostError::Unsaved("this one is not".into()))?;
        if let Some(trouble) = table.save_trouble() {
            return Err(HostError::Unsaved(format!("{} cannot be written: {trouble}", save.display())));
        }
        self.keep_beside(save, table.scenario(), table.seed(), listen_address)
    }

    pub fn keep_beside(
        &self,
        save: &Path,
        scenario: &Scenario,
        seed: u64,
        listen_address: &ListenAddress,
    ) -> Result<(), HostError> {
        let wings =
            self.places.iter().map(|(wing, place)| (scenario.board.wings.id(wing).into(), place.clone()));
        let file = File {
            version: VERSION,
            seed: seed.to_string(),
            port: listen_address.port(),
            listen: Some(listen_address.address.ip()),
            public: listen_address.public.clone(),
            spectators: self.spectators,
            called: self.called.map(|wing| scenario.board.wings.id(wing).into()),
            wings: wings.collect(),
            talk: self.talk.kept(scenario),
        };
        // A save that has just been moved may lie beside another game's codes.
        read(save, seed)?;
        let path = codes_beside(save);
        let text = toml::to_string(&file)
            .map_err(|error| HostError::File(path.clone(), std::io::Error::other(error)))?;
        private::write(
            &path,
            &format!("# Whoever has one of these codes can take its seat. Do not share this file.\n{text}"),
        )
    }

    /// The wings that go with this one.
    pub fn seat(&self, scenario: &Scenario, wing: WingId) -> IdSet<WingId> {
        scenario
            .wings_of(scenario.side_of(wing))
            .filter(|&ally| self.places[ally].name == self.places[wing].name)
            .collect()
    }

    pub fn lead(&self, scenario: &Scenario, wing: WingId) -> WingId {
        self.seat(scenario, wing).iter().next().unwrap_or(wing)
    }

    pub fn admit(&self, scenario: &Scenario, code: Code) -> Option<Pass> {
        let opens = |&(wing, place): &(WingId, &Place)| {
            place.code == code && !place.is_here && self.lead(scenario, wing) == wing
        };
        let seat = self.places.iter().find(opens).map(|(wing, _)| Pass::Seat(wing));
        seat.or((self.spectators == code).then_some(Pass::Spectator))
    }

    /// Each person keeps their code, and takes it to their wings in the [rematch](crate::table::Seats::rematch).
    pub fn change_sides(&mut self, scenario: &Scenario, from: &By<WingId, WingId>) {
        self.places =
            By::each(&scenario.board.wings, |wing| self.places[self.lead(scenario, from[wing])].clone());
        self.talk.change_sides(from);
        self.called = None;
    }
}
