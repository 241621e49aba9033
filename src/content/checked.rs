//! A file that has been read in full and found sound, with whatever in it is surely unmeant.

use std::sync::Arc;

use super::campaign::Campaign;
use super::files::{Chain, Files, Loaded};
use super::library::Shelf;
use super::node::{Field, Node};
use super::problem::{Problem, Problems, Warnings};
use super::typing::british;
use crate::engine::Deadlock;
use crate::engine::scenario::{Card, Stage};
use crate::engine::{By, CardId, Game, Journal, KindId, Order, Scenario, SideId, Step, StepId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    New,
    Changed,
    Inherited,
}

#[derive(Clone, Debug)]
pub struct Checked {
    pub shelf: Shelf,
    /// For a deck or a rule set, its board is blank. For a campaign, it is the first battle.
    pub scenario: Arc<Scenario>,
    /// Where each card of a deck comes from.
    pub origins: By<CardId, Origin>,
    pub warnings: Warnings,
    pub campaign: Option<Arc<Campaign>>,
}

impl Checked {
    pub fn name(&self) -> &str {
        self.campaign.as_ref().map_or(self.shelf.name_in(&self.scenario), |campaign| &campaign.plan.name)
    }

    pub(super) fn campaign(campaign: Campaign) -> Result<Self, Problems> {
        let first = campaign.first_battle()?;
        Ok(Self { campaign: Some(campaign.into()), ..Self::new(Shelf::Campaigns, first, Vec::new()) })
    }

    pub(super) fn rules(Loaded { scenario, warnings }: Loaded) -> Self {
        Self::new(Shelf::Rules, scenario, warnings)
    }

    pub(super) fn deck(chain: &Chain, Loaded { scenario, mut warnings }: Loaded) -> Result<Self, Problems> {
        let files = chain.own_and_inherited();
        let [own, inherited] =
            files.each_ref().map(|file| file.as_ref().map(|root| root.keys_of("cards")).unwrap_or_default());
        let origins = By::each(&scenario.deck.cards, |card| {
            let is_in =
                |ids: &[String]| ids.iter().any(|id| british(id) == british(scenario.deck.cards.id(card)));
            match (is_in(&own), is_in(&inherited)) {
                (_, false) => Origin::New,
                (true, true) => Origin::Changed,
                (false, true) => Origin::Inherited,
            }
        });
        let root = chain.merged()?;
        warnings.extend(of_deck(&root, &scenario).into_iter().chain(second_rounds(&root, &scenario)));
        warnings.extend(if scenario.gives_orders() {
            toothless(&root, &scenario)
        } else {
            Some(endless(&root, Deadlock::NoOrders))
        });
        if let [Some(own), Some(inherited)] = &files {
            warnings.extend(misplaced_headings(own, inherited));
        }
        Ok(Self { origins, ..Self::new(Shelf::Decks, scenario, warnings) })
    }

    pub(super) fn board(files: &Files) -> Result<Self, Problems> {
        let (Loaded { scenario, mut warnings }, root) = (files.load()?, files.board.merged()?);
        warnings.extend(of_board(&root, &scenario));
        warnings.extend(Deadlock::of(&scenario).map(|deadlock| {
            endless(root.near(if deadlock == Deadlock::NoOrders { "deck" } else { "map" }), deadlock)
        }));
        if scenario.board.objectives.len() > 0
            && Game::new(scenario.clone(), 0, &mut Journal::default()).outcome().is_some()
        {
            let problem = root
                .near("objectives")
                .problem("what is held at the start wins the battle before anybody has moved");
            warnings.push(
                problem
                    .advising("give the objective to the other `side` alone, or move those who stand on it"),
            );
        }
        if let [Some(own), Some(inherited)] = &files.board.own_and_inherited() {
            warnings.extend(lost_edges(own, inherited));
        }
        if let Some(deck) = &files.deck {
            let deck = deck.merged()?;
            warnings.extend(idle_cards(&deck, &scenario).into_iter().chain(second_rounds(&deck, &scenario)));
            warnings.extend(toothless(&deck, &scenario).filter(|_| scenario.board.limit.is_none()));
        }
        Ok(Self::new(Shelf::Boards, scenario, warnings))
    }

    fn new(shelf: Shelf, scenario: Arc<Scenario>, warnings: Vec<Problem>) -> Self {
        Self {
            shelf,
            scenario,
            origins: std::iter::empty().collect(),
            warnings: Warnings(warnings),
            campaign: None,
        }
    }
}

/// Each card that has a copy in the deck, with its id and its table.
fn cards<'a>(root: &'a Node, scenario: &'a Scenario) -> impl Iterator<Item = (&'a str, &'a Node, &'a Card)> {
    let fields = root.near("cards").fields().iter().zip(scenario.deck.cards.entries());
    fields.filter(|(_, card)| card.count > 0).map(|(field, card)| (field.key.as_str(), &field.node, card))
}

/// Whether a side with these kinds of piece could do anything with a card.
fn can_use(scenario: &Scenario, card: &Card, side: SideId, kinds: &[KindId]) -> bool {
    let units = &scenario.rules.units;
    let own = || kinds.iter().copied().filter(|&kind| units[kind].side == side);
    let does_something = |&effect: &StepId| match &scenario.steps[effect] {
        Step::Order(order) => {
            own().any(|kind| order.suits(kind))
                && (!order.needs_a_leader() || own().any(|kind| units[kind].is_leader()))
        }
        _ => true,
    };
    card.turned.is_some()
        || card.melee.is_some()
        || card.readings[side].reaction.is_some()
        || card.readings[side].fallback.is_some()
        || card.readings[side].alternatives.iter().flatten().any(does_something)
}

fn of_deck(root: &Node, scenario: &Scenario) -> Vec<Problem> {
    let (rules, mut warnings) = (&scenario.rules, Vec::new());
    let kinds: Vec<KindId> = rules.units.indices().collect();
    for (id, node, card) in cards(root, scenario) {
        for side in rules.sides.indices().filter(|&side| !can_use(scenario, card, side, &kinds)) {
            let problem = node.problem(format!("the {} side can never use `{id}`", rules.sides[side].name));
            let heading = format!("[cards.{id}.side.{}]", rules.sides.id(side));
            warnings
                .push(problem.advising(format!("under {heading}, give it a reading for units of its own")));
        }
        let readings =
            node.get("side").into_iter().flat_map(Node::fields).map(|side| &side.node).chain([node]);
        for choice in readings
            .filter_map(|reading| reading.get("choice"))
            .filter(|choice| choice.one_or_many().len() == 1)
        {
            let problem = choice
                .problem(format!("`{id}` has only one choice, so it does that and all its other effects"));
            warnings
                .push(problem.advising("put each thing to choose from under a `choice` heading of its own"));
        }
        let mut effects = card.readings.iter().flat_map(|(_, reading)| reading.alternatives.iter().flatten());
        if effects
            .any(|&effect| matches!(&scenario.steps[effect], Step::Order(order) if order.wastes_its_dice()))
        {
            let problem = node.problem(format!("`{id}` gives `extra_dice` to units that may not battle"));
            warnings.push(problem.advising("take away either that or `battles = 0`"));
        }
    }
    warnings
}

/// A new card under an old card's id, or a part of a new card under one, changes that card instead.
fn misplaced_headings(own: &Node, inherited: &Node) -> Vec<Problem> {
    let (cards, old) = (own.near("cards").fields(), inherited.near("cards"));
    let name = |card: &Node| card.get("name").and_then(Node::text).map(str::to_lowercase);
    let warning = |(index, field): (usize, &Field)| {
        let (id, card) = (&field.key, &field.node);
        let old_name = name(old.get(id)?).unwrap_or_else(|| id.replace('-', " "));
        let has_effect = card
            .fields()
            .iter()
            .any(|field| !["name", "flavour", "text", "count", "side"].contains(&field.key.as_str()));
        let is_only_a_part =
            card.fields().iter().all(|field| ["side", "choice"].contains(&field.key.as_str()));
        let new_card_above = cards[..index].last().filter(|above| old.get(&above.key).is_none());
        let meant = match name(card) {
            Some(name) if name != old_name && has_effect => name.replace(' ', "-"),
            _ => new_card_above.filter(|_| is_only_a_part)?.key.clone(),
        };
        let problem = field
            .key_place
            .problem(format!("`{id}` is the id of an inherited card, so this changes that card"));
        Some(problem.advising(format!("if another card is meant, write `{meant}` here")))
    };
    cards.iter().enumerate().filter_map(warning).collect()
}

fn idle_cards(root: &Node, scenario: &Scenario) -> Vec<Problem> {
    let rules = &scenario.rules;
    let is_present = |&kind: &KindId| {
        scenario.enters(|other| other == kind) || scenario.board.all_pieces().any(|piece| piece.kind == kind)
    };
    let kinds: Vec<KindId> = rules.units.indices().filter(is_present).collect();
    cards(root, scenario)
        .filter(|(.., card)| !rules.sides.indices().any(|side| can_use(scenario, card, side, &kinds)))
        .map(|(id, node, _)| {
            node.problem(format!("no side on this board has the units to use `{id}`"))
                .advising(format!("add them, or play with a deck that says `cards.{id}.count = 0`"))
        })
        .collect()
}

pub(super) fn of_board(root: &Node, scenario: &Scenario) -> Vec<Problem> {
    let (board, map) = (&scenario.board, root.near("map"));
    let is_drawn = |symbol: &str| map.text().unwrap_or_default().split_whitespace().any(|hex| hex == symbol);
    // A legend that is inherited may well hold more than a new map needs.
    let symbols = root.get("legend").into_iter().flat_map(Node::fields);
    let unused = symbols
        .filter(|field| field.key_place.source == map.place.source && !is_drawn(&field.key))
        .map(|field| {
            let problem = field.key_place.problem(format!("`{}` is nowhere on the map", field.key));
            problem.advising("draw it, or take this line out; letter case matters in a map")
        });
    let is_empty = |wing| {
        !scenario.enters(|kind| scenario.rules.units[kind].side == scenario.side_of(wing))
            && board.all_pieces().all(|piece| piece.wing != wing)
    };
    let empty = board.wings.indices().enumerate().filter(|&(_, wing)| is_empty(wing)).map(|(index, wing)| {
        let message = format!("the wing `{}` has no units", board.wings.id(wing));
        root.near("wings").near_item(index).problem(message).advising("give it some, or take it out")
    });
    unused.chain(empty).collect()
}

fn endless(node: &Node, deadlock: Deadlock) -> Problem {
    node.problem(format!("{deadlock}, so a game can never end")).advising(match deadlock {
        Deadlock::NoOrders => "give a card an effect such as: order = { units = 2 }",
        Deadlock::NeverMeet => "open a way through what parts them, or set a limit of rounds",
    })
}

/// A deck that gives the only orders, and whose orders never lead to a fight.
fn toothless(root: &Node, scenario: &Scenario) -> Option<Problem> {
    let readings =
        cards(root, scenario).flat_map(|(.., card)| card.readings.iter()).map(|(_, reading)| reading);
    let effects =
        readings.flat_map(|reading| reading.alternatives.iter().flatten().chain(&reading.fallback)).copied();
    let steps = effects
        .chain(scenario.rules.stages.entries().flat_map(Stage::steps))
        .map(|step| &scenario.steps[step]);
    let orders: Vec<&Order> =
        steps.filter_map(|step| if let Step::Order(order) = step { Some(order) } else { None }).collect();
    let lacking = [("close with the enemy", Order::closes as fn(&Order) -> bool), ("battle", Order::fights)]
        .into_iter()
        .find(|(_, allows)| !orders.is_empty() && !orders.iter().copied().any(allows))?
        .0;
    Some(
        root.near("cards")
            .problem(format!("no card lets a unit {lacking}, so a game may never end"))
            .advising("give a card an effect such as: order = { units = 2 }"),
    )
}

/// The cards that call for a step which the turn does not have.
fn second_rounds(root: &Node, scenario: &Scenario) -> Vec<Problem> {
    let calls_again = |card: &Card| {
        let mut effects = card.readings.iter().flat_map(|(_, reading)| reading.alternatives.iter().flatten());
        effects
            .any(|&effect| matches!(&scenario.steps[effect], Step::Order(order) if !order.again().is_empty()))
    };
    cards(root, scenario)
        .filter(|(.., card)| calls_again(card) && !scenario.has_second_round())
        .map(|(id, node, _)| {
            node.problem(format!("`{id}` needs the `again` step, and the rule set's sequence has none"))
                .advising("put \"again\" in the sequence, after \"battle\"")
        })
        .collect()
}

/// A list of edges on an inherited map replaces the inherited list, which is seldom meant.
fn lost_edges(own: &Node, inherited: &Node) -> Option<Problem> {
    fn place(edge: &Node) -> &str {
        edge.get("hex").unwrap_or(edge.near("around")).place.text()
    }
    let (edges, old) = (own.get("edges").filter(|_| own.get("map").is_none())?, inherited.get("edges")?);
    let lost = old
        .one_or_many()
        .iter()
        .filter(|old| edges.one_or_many().iter().all(|edge| place(edge) != place(old)));
    let lost = Some(lost.count()).filter(|&lost| lost > 0 && !edges.one_or_many().is_empty())?;
    let problem =
        edges.problem(format!("this list replaces the inherited `edges`, and {lost} of those are lost"));
    Some(
        problem
            .advising("to keep them, copy them in here: `assegai new board FILE --from ID` writes them out"),
    )
}
