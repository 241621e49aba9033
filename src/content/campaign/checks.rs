//! What can be wrong with a campaign.

use std::sync::Arc;

use super::{Campaign, CarryOver, Plan};
use crate::content::node::Node;
use crate::content::problem::Problem;
use crate::content::reader::Reader;
use crate::engine::Scenario;

const MOST_BATTLES: usize = 40;
const MOST_CHOICES: usize = 4;
const MOST_CARRIED: usize = 4;
const MAP_SYMBOLS: &str = ":.^~";

/// Each list of carry-overs, with its table and the first battle that it could change.
fn carried<'a>(plan: &'a Plan, root: &'a Node) -> impl Iterator<Item = (&'a [CarryOver], &'a Node, usize)> {
    plan.battles.iter().enumerate().flat_map(move |(index, (id, battle))| {
        let node = root.near("battles").near(id);
        let chosen = battle.choices.iter().flat_map(move |(side, choices)| {
            let tables = node.near("choices").near(side).one_or_many();
            choices
                .iter()
                .zip(tables)
                .map(move |(choice, table)| (&choice.carry[..], table.near("carry"), index))
        });
        let won = battle.won.iter().map(move |(side, aftermath)| {
            (&aftermath.carry[..], node.near("won").near(side).near("carry"), index + 1)
        });
        chosen.chain(won)
    })
}

/// All that can be told without the boards. Battles lead only onward, so every campaign ends.
pub fn order(plan: &Plan, root: &Node, reader: &Reader) {
    reader.require((1..=MOST_BATTLES).contains(&plan.battles.len()), root.near("battles"), || {
        format!("a campaign has from 1 to {MOST_BATTLES} battles")
    });
    let require_from = |first: usize, id: &str, node: &Node| match plan.find(id) {
        Some(index) => reader.require(index >= first, node, || format!("`{id}` has been fought by then")),
        None => reader.report(
            node.problem(format!("this campaign has no battle called `{id}`"))
                .suggesting(id, &plan.battles.keys().collect::<Vec<_>>()),
        ),
    };
    for (index, (id, battle)) in plan.battles.iter().enumerate() {
        let node = root.near("battles").near(id);
        for (side, next) in battle.won.iter().filter_map(|(side, won)| Some((side, won.next.as_ref()?))) {
            require_from(index + 1, next, node.near("won").near(side).near("next"));
        }
        for (side, choices) in &battle.choices {
            reader.require(
                (2..=MOST_CHOICES).contains(&choices.len()),
                node.near("choices").near(side),
                || format!("a side chooses between 2 to {MOST_CHOICES} things"),
            );
        }
    }
    for (list, node, first) in carried(plan, root) {
        reader.require(list.len() <= MOST_CARRIED, node, || {
            format!("at most {MOST_CARRIED} things carry over")
        });
        for (carry, node) in list.iter().zip(node.one_or_many()) {
            require_from(first, &carry.battle, node.near("battle"));
            reader
                .require(carry.does_something(), node, || "it needs a `card`, `arrives` or `missing`".into());
        }
    }
    if let Some(symbol) = plan.rows().flat_map(str::chars).find(|&symbol| !MAP_SYMBOLS.contains(symbol)) {
        let problem = root.near("map").problem(format!("`{symbol}` is not a symbol of a campaign's map"));
        reader.report(problem.advising("draw it in `:`, `.`, `^` and `~`, with no spaces between"));
    }
}

pub fn against_boards(campaign: &Campaign, scenarios: &[Arc<Scenario>], root: &Node) -> Vec<Problem> {
    let (plan, mut problems) = (&campaign.plan, Vec::new());
    let sides: Vec<&str> = scenarios.iter().take(1).flat_map(|first| first.rules.sides.ids()).collect();
    let battles = root.near("battles").fields();
    for (battle, scenario) in battles.iter().zip(scenarios) {
        if scenario.rules.sides.ids().any(|side| !sides.contains(&side)) {
            let message = format!("its sides are not those of the first battle: {}", sides.join(", "));
            problems.push(battle.key_place.problem(message));
        }
    }
    let tables = battles.iter().flat_map(|battle| ["choices", "won"].map(|key| battle.node.get(key)));
    let verdicts =
        root.get("verdicts").into_iter().flat_map(Node::fields).filter(|field| field.key != Plan::DRAWN);
    for field in tables.flatten().flat_map(Node::fields).chain(verdicts) {
        if !sides.contains(&field.key.as_str()) {
            let problem = field.key_place.problem(format!("there is no side called `{}`", field.key));
            problems.push(problem.suggesting(&field.key, &sides));
        }
    }
    for (carry, node) in carried(plan, root).flat_map(|(list, node, _)| list.iter().zip(node.one_or_many())) {
        if let Some(Err(found)) = plan.find(&carry.battle).map(|index| campaign.boards[index].carrying(carry))
        {
            problems.push(node.problem(format!("in `{}`, {}", carry.battle, found.first_message())));
        }
    }
    problems
}
