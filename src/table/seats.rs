//! Who holds each wing.

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use crate::engine::{By, IdSet, Scenario, SideId, WingId, prose};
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

    /// One person for each side that neither the rules nor a script play.
    pub fn usual(scenario: &Scenario) -> Self {
        let mut seats = Self::hotseat(scenario);
        for wing in scenario.board.wings.indices() {
            if Level::Solo.suits(scenario, wing) {
                seats.wings[wing].holder = Holder::Computer(Level::Solo);
            } else if scenario
                .board
                .script
                .as_ref()
                .is_some_and(|script| script.pupil != scenario.side_of(wing))
            {
                seats.wings[wing].holder = Holder::Computer(Level::Regular);
            }
        }
        seats
    }

    /// For each wing, the wing whose holder has it in a rematch. Everybody crosses the table, but for those whom the
    /// other side has no wing for, who stay where they are.
    pub fn rematch(&self, scenario: &Scenario) -> By<WingId, WingId> {
        let (mut from, people) =
            (By::each(&scenario.board.wings, |wing| scenario.opposite(wing)), self.people(scenario));
        let is_seated = |person| from.iter().any(|(_, &wing)| self.same_person(scenario, wing, person));
        let Some(&left_out) = people.iter().find(|&&person| !is_seated(person)) else { return from };

        // That can only be on the side with more wings.
        let (side, enemy) = (scenario.side_of(left_out), scenario.rules.enemy_of(scenario.side_of(left_out)));
        let crowd: Vec<WingId> =
            people.into_iter().filter(|&person| scenario.side_of(person) == side).collect();
        let (crossing, staying) = crowd.split_at(crowd.len().min(scenario.wings_of(enemy).count()));
        let mut deal = |wings: Vec<WingId>, holders: &[WingId]| {
            for (place, wing) in wings.into_iter().enumerate() {
                from[wing] = holders[place.min(holders.len() - 1)];
            }
        };
        deal(scenario.wings_of(enemy).collect(), crossing);
        deal(
            scenario.wings_of(side).filter(|wing| !staying.contains(wing)).collect(),
            &scenario.wings_of(enemy).collect::<Vec<_>>(),
        );
        for &wing in staying {
            from[wing] = wing;
        }
        from
    }

    /// As for a [rematch](Self::rematch). A solo procedure cannot change sides, so `regular` stands in.
    pub fn with_sides_changed(&self, scenario: &Scenario) -> Self {
        let (from, mut old) = (self.rematch(scenario), self.clone());
        // One who stays must not be taken for a nameless newcomer to that side.
        if from.iter().any(|(wing, &from)| wing == from) {
            old.name_people(scenario);
        }
        let seat = |wing| {
            let mut seat = old.wings[from[wing]].clone();
            if let Holder::Computer(level) = &mut seat.holder {
                *level = level.fitted_to(scenario, wing);
            }
            seat
        };
        Self { wings: By::each(&scenario.board.wings, seat), ..*self }
    }

    pub fn holder(&self, wing: WingId) -> &Holder {
        &self.wings[wing].holder
    }

    pub fn same_person(&self, scenario: &Scenario, one: WingId, other: WingId) -> bool {
        scenario.side_of(one) == scenario.side_of(other)
            && self.holder(one).is_person()
            && self.holder(one) == self.holder(other)
    }

    /// Gives a name to each person who has none.
    pub fn name_people(&mut self, scenario: &Scenario) {
        for lead in self.people(scenario) {
            if self.holder(lead).name().is_none() {
                let holder = Holder::Person(self.spare_name());
                self.wings_with(scenario, lead)
                    .iter()
                    .for_each(|wing| self.wings[wing].holder = holder.clone());
            }
        }
    }

    /// Gives each wing whose person has no name a person of its own.
    pub fn part_wings(&mut self, scenario: &Scenario) {
        for wing in scenario.board.wings.indices() {
            if *self.holder(wing) == Holder::Person(String::new()) {
                self.wings[wing].holder = Holder::Person(self.spare_name());
            }
        }
    }

    pub fn spare_name(&self) -> String {
        spare_name(|name| self.wings.iter().any(|(_, seat)| seat.holder.name() == Some(name)))
    }

    /// All that the person who holds a wing has.
    pub fn wings_with(&self, scenario: &Scenario, wing: WingId) -> IdSet<WingId> {
        scenario.board.wings.indices().filter(|&other| self.same_person(scenario, wing, other)).collect()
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

    /// Those who hold a side: "Ann and Ben", "Computer", or the side's own name for a player who has none.
    pub fn names(&self, scenario: &Scenario, side: SideId) -> String {
        let name = |wing| match self.holder(wing) {
            Holder::Computer(_) => "Computer",
            person @ Holder::Person(_) => person.name().unwrap_or(&scenario.rules.sides[side].name),
        };
        let names: IndexSet<&str> = scenario.wings_of(side).map(name).collect();
        prose::list(names.into_iter().map(String::from), "and")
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

/// The first of "Player 1", "Player 2" and so on that is not taken.
pub fn spare_name(is_taken: impl Fn(&str) -> bool) -> String {
    (1..=u16::MAX).map(|number| format!("Player {number}")).find(|name| !is_taken(name)).unwrap_or_default()
}

pub fn is_spare_name(name: &str) -> bool {
    name.strip_prefix("Player ").is_some_and(|number| number.parse::<u16>().is_ok())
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
