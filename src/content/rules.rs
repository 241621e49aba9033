//! Reading a rule set.

use super::node::{Field, Node, Value};
use super::problem::{Place, Problems};
use super::reader::Reader;
use crate::engine::scenario::{Entering, Rules};
use crate::engine::{List, MOST_IN_SET, Roster, Step, StepId};

pub type Steps = Roster<StepId, Step>;

/// Also teaches the reader the rule set's ids.
pub fn read(mut root: Node, reader: &mut Reader) -> Result<(Rules, Steps), Problems> {
    let lists = [
        (List::Sides, "sides"),
        (List::Faces, "faces"),
        (List::Kinds, "units"),
        (List::Terrain, "terrain"),
        (List::Features, "features"),
    ];
    for (list, key) in lists {
        let ids = root.keys_of(key);
        reader.require(ids.len() <= MOST_IN_SET, root.near(key), || {
            format!("the limit on {key} is {MOST_IN_SET}")
        });
        root.get(key)
            .into_iter()
            .flat_map(Node::fields)
            .for_each(|field| reader.require_id(&field.key_node()));
        reader.learn(list, ids);
    }

    let named = named_steps(&mut root);
    reader.learn(List::Steps, named.iter().map(|field| field.key.clone()).collect());
    let steps: Vec<Option<(String, Step)>> =
        named.iter().map(|field| Some((field.key.clone(), named_step(field, reader)?))).collect();
    let (rules, steps): (Rules, Steps) =
        reader.verdict(reader.read(&root).zip(steps.into_iter().collect()))?;

    for (field, (_, step)) in named.iter().zip(steps.iter()) {
        check_again(step, &field.node, &steps, reader);
    }
    check(&rules, &steps, &root, reader);
    reader.verdict(Some((rules, steps)))
}

/// The tables under `[steps]`, and an empty one for each step of the sequence that has none.
fn named_steps(root: &mut Node) -> Vec<Field> {
    let mut named = root.take("steps").map(|steps| steps.fields().to_vec()).unwrap_or_default();
    for entry in root.near("sequence").items() {
        if let Some(key) = entry.text().map(|id| id.trim().to_lowercase())
            && named.iter().all(|field| field.key != key)
        {
            let node = Node { value: Value::Table(Vec::new()), place: entry.place.clone() };
            named.push(Field { key, key_place: entry.place.clone(), node });
        }
    }
    named
}

/// A step's name is its mechanic, unless `does` gives another.
fn named_step(field: &Field, reader: &Reader) -> Option<Step> {
    let mut numbers = field.node.clone();
    let mechanic = numbers.take("does").unwrap_or_else(|| field.key_node());
    step(&reader.read::<String>(&mechanic)?, &mechanic.place, numbers, reader)
}

pub fn step(mechanic: &str, place: &Place, numbers: Node, reader: &Reader) -> Option<Step> {
    let field = Field { key: mechanic.to_lowercase(), key_place: place.clone(), node: numbers };
    reader.read(&Node { value: Value::Table(vec![field]), place: place.clone() })
}

/// Anything else could call itself up for ever.
pub fn check_again(step: &Step, node: &Node, steps: &Steps, reader: &Reader) {
    if let Step::Order(order) = step {
        let is_safe = |&again: &StepId| {
            steps.indices().any(|id| id == again) && matches!(steps[again], Step::Move(_) | Step::Battle(_))
        };
        reader.require(order.again().iter().all(is_safe), node.near("again"), || {
            "only a step that moves or battles can be taken again".into()
        });
    }
}

fn check(rules: &Rules, steps: &Steps, root: &Node, reader: &Reader) {
    reader.require(rules.sides.len() == 2, root.near("sides"), || "a rule set has exactly two sides".into());
    reader.require(rules.faces.len() > 0, root.near("faces"), || "the die needs at least one face".into());
    let open = rules.terrain.iter().next();
    reader.require(
        open.is_some_and(|(_, open)| open.entering != Entering::Impassable),
        root.near("terrain"),
        || "the first terrain is the open ground that `.` stands for, and it must be passable".into(),
    );

    let last = |wanted: fn(&Step) -> bool| rules.sequence.iter().rposition(|&step| wanted(&steps[step]));
    let sequence = root.near("sequence");
    reader.require(last(|step| matches!(step, Step::Victory(_))).is_some(), sequence, || {
        "the sequence has no `victory` step, so a game might never end".into()
    });
    let plays_and_draws = rules.sequence.iter().map(|&step| &steps[step]).filter_map(|step| match step {
        Step::PlayCard(_) => Some(true),
        Step::Draw(_) => Some(false),
        _ => None,
    });
    reader.require(matches!(plays_and_draws.collect::<Vec<_>>()[..], [] | [true, false]), sequence, || {
        "a sequence with cards has one `play-card` step and then one `draw` step".into()
    });
}
