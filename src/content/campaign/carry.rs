//! A small change to one battle of a campaign. It is made to the board as written, so a board's own checks cover it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::content::files::Files;
use crate::content::node::{Node, Value};
use crate::content::problem::{Problem, Problems};
use crate::content::rosters;
use crate::engine::Scenario;

/// A card, a unit arriving or a unit missing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CarryOver {
    /// The id of the battle that it changes.
    pub battle: String,
    /// The id of the wing there.
    pub wing: String,
    /// A card that the wing is sure to be dealt.
    pub card: Option<String>,
    pub arrives: Option<Reinforcement>,
    /// A kind of unit. The last that the wing lists is left out.
    pub missing: Option<String>,
}

/// One more unit, in a game of units.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Reinforcement {
    /// Its kind.
    pub unit: String,
    /// Where it comes on.
    pub hex: String,
    /// When it comes.
    pub round: u8,
}

impl Files {
    pub(super) fn carrying(&self, carry: &CarryOver) -> Result<Self, Problems> {
        let mut files = self.clone();
        files.carried.push(carry.clone());
        files.scenario().map(|_| files)
    }
}

fn text(words: &str) -> Node {
    Node::placeless(Value::Text(words.into()))
}

fn change_list<T>(table: &mut Node, key: &str, change: impl FnOnce(&mut Vec<Node>) -> T) -> T {
    let mut items = table.take(key).map(|list| list.one_or_many().to_vec()).unwrap_or_default();
    let result = change(&mut items);
    table.insert(key, Node::placeless(Value::List(items)));
    result
}

impl CarryOver {
    pub(super) const fn does_something(&self) -> bool {
        self.card.is_some() || self.arrives.is_some() || self.missing.is_some()
    }

    pub(in crate::content) fn apply(&self, board: &mut Node) -> Result<(), Problem> {
        let id = |name: &str| name.trim().to_lowercase();
        let mut wings = board.get_mut("wings").into_iter().flat_map(Node::one_or_many_mut);
        let wing = wings
            .find(|wing| wing.near("id").text().map(id) == Some(id(&self.wing)))
            .ok_or_else(|| Problem::new(format!("there is no wing called `{}`", self.wing)))?;
        if let Some(card) = &self.card {
            change_list(wing, "starts_with", |cards| cards.push(text(card)));
        }
        if let Some(kind) = &self.missing {
            wing.get_mut("units")
                .and_then(|units| change_list(units, &id(kind), Vec::pop))
                .ok_or_else(|| Problem::new(format!("`{}` starts with no `{kind}`", self.wing)))?;
        }
        if let Some(Reinforcement { unit, hex, round }) = &self.arrives {
            let mut arrival = text(hex).under(&id(unit)).under("units");
            arrival.insert("wing", text(&self.wing));
            arrival.insert("round", Node::placeless(Value::Integer((*round).into())));
            change_list(board, "arrivals", |arrivals| arrivals.push(arrival));
        }
        Ok(())
    }

    /// What it does to its battle, in words: "British card in hand: Rally".
    pub fn effects(&self, scenario: &Scenario) -> Vec<String> {
        let Some(wing) = scenario.board.wings.find(self.wing.trim()) else { return Vec::new() };
        let (rules, side) = (&scenario.rules, scenario.side_of(wing));
        let army = &rules.sides[side].name;
        let kind = |id: &str| {
            rosters::kind_called(rules, side, id.trim()).map(|kind| rules.units[kind].name.to_lowercase())
        };
        let card =
            self.card.as_ref().and_then(|id| scenario.deck.cards.find(id.trim())).map(|card| {
                format!("{army} card in hand: {}", scenario.deck.cards[card].readings[side].name)
            });
        let arrives = self.arrives.as_ref().and_then(|extra| {
            Some(format!("{army} reinforcement in round {}: {}", extra.round, kind(&extra.unit)?))
        });
        let missing =
            self.missing.as_deref().and_then(kind).map(|kind| format!("{army} unit missing: {kind}"));
        [card, arrives, missing].into_iter().flatten().collect()
    }
}
