//! Who holds each wing.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::engine::{By, Scenario, SideId, WingId};
use crate::players::{AidOrder, Level, StandingOrder};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    /// Allied wings with the same name, or both with none, are held by one person.
    Person(String),
    Computer(Level),
}

impl Holder {
    /// A person's name, if they gave one.
    pub fn name(&self) -> Option<&str> {
        if let Self::Person(name) = self
            && !name.is_empty()
        {
            Some(name)
        } else {
            None
        }
    }

    pub fn is_person(&self) -> bool {
        matches!(self, Self::Person(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub holder: Holder,
    pub standing_order: StandingOrder,
    #[serde(default)]
    pub aid: AidOrder,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seats {
    pub wings: By<WingId, Seat>,
    /// Nobody hides their cards, so there are no hand-overs.
    pub open_hands: bool,
}

impl Seats {
    /// One person for each side.
    pub fn hotseat(scenario: &Scenario) -> Self {
        let seat = Seat {
            holder: Holder::Person(String::new()),
            standing_order: StandingOrder::Ask,
            aid: AidOrder::default(),
        };
        Self { wings: By::each(&scenario.board.wings, |_| seat.clone()), open_hands: false }
    }

    pub fn usual(scenario: &Scenario) -> Self {
        let mut seats = Self::hotseat(scenario);
        for wing in scenario.board.wings.indices().filter(|&wing| Level::Solo.suits(scenario, wing)) {
            seats.wings[wing].holder = Holder::Computer(Level::Solo);
        }
        seats
    }

    pub fn holder(&self, wing: WingId) -> &Holder {
        &self.wings[wing].holder
    }

    pub fn same_person(&self, scenario: &Scenario, one: WingId, other: WingId) -> bool {
        scenario.side_of(one) == scenario.side_of(other)
            && self.holder(one).is_person()
            && self.holder(one) == self.holder(other)
    }

    /// The sides on which a person holds a wing.
    pub fn sides_with_people(&self, scenario: &Scenario) -> Vec<SideId> {
        let has_person = |&side: &SideId| scenario.wings_of(side).any(|wing| self.holder(wing).is_person());
        scenario.rules.sides.indices().filter(has_person).collect()
    }

    /// The first wing of each person.
    pub fn people(&self, scenario: &Scenario) -> Vec<WingId> {
        let wings = scenario.board.wings.indices();
        let is_first = |&wing: &WingId| {
            wings.clone().find(|&other| self.same_person(scenario, wing, other)) == Some(wing)
        };
        wings.clone().filter(is_first).collect()
    }

    /// A wing's name; or its side's, where wings share a turn and one player has them all.
    pub fn command_name(&self, scenario: &Scenario, wing: WingId) -> String {
        let is_whole = scenario.rules.wings_share_turn
            && scenario.allies_of(wing).all(|ally| self.holder(ally) == self.holder(wing));
        if is_whole {
            &scenario.rules.sides[scenario.side_of(wing)].name
        } else {
            &scenario.board.wings[wing].name
        }
        .clone()
    }

    /// "Ann (Garrison)", or "Garrison" for a player with no name.
    pub fn title(&self, scenario: &Scenario, wing: WingId) -> String {
        let wing_name = self.command_name(scenario, wing);
        match self.holder(wing) {
            Holder::Person(name) if name.is_empty() => wing_name,
            Holder::Person(name) => format!("{name} ({wing_name})"),
            Holder::Computer(_) => format!("Computer ({wing_name})"),
        }
    }
}

/// Seats as a save holds them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedSeats {
    wings: IndexMap<String, Seat>,
    open_hands: bool,
}

impl SavedSeats {
    pub fn of(scenario: &Scenario, seats: &Seats) -> Self {
        let wings =
            seats.wings.iter().map(|(wing, seat)| (scenario.board.wings.id(wing).into(), seat.clone()));
        Self { wings: wings.collect(), open_hands: seats.open_hands }
    }

    /// `None` if a wing has no seat.
    pub fn restore(&self, scenario: &Scenario) -> Option<Seats> {
        let wings =
            scenario.board.wings.ids().map(|id| self.wings.get(id).cloned()).collect::<Option<_>>()?;
        Some(Seats { wings, open_hands: self.open_hands })
    }
}
