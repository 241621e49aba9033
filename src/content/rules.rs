//! Reading a rule set.

use serde::de::DeserializeOwned;

use super::library::Shelf;
use super::node::{Field, Node, Value};
use super::problem::{Place, Problems};
use super::reader::Reader;
use super::{rosters, serving};
use crate::engine::scenario::{Entering, Rules};
use crate::engine::{BrigadeKeys, FigureKeys, SiegeKeys, Sort, SortKeys, UnitKeys};
use crate::engine::{Id, List, MOST_IN_SET, Roster, Step, StepId};

const LONGEST_SEQUENCE: usize = 64;
/// With the effects of all the cards.
pub const MOST_STEPS: usize = 20_000;

pub type Steps = Roster<StepId, Step>;

/// Also teaches the reader the rule set's ids.
pub fn read(mut root: Node, reader: &mut Reader) -> Result<(Rules, Steps), Problems> {
    rosters::part_shared_kinds(&mut root);
    let (mut rules, mut steps) = read_as_written(root.clone(), reader)?;
    let (sort, mut has_pruned) = (rules.sort, serving::prune(&mut root, Shelf::Rules, rules.sort, reader));
    for Field { key, node, .. } in root.get_mut("steps").into_iter().flat_map(Node::fields_mut) {
        let mechanic = mechanic_of(key, node);
        has_pruned |= serving::prune_step(node, &mechanic, sort, reader);
    }
    if has_pruned {
        (rules, steps) = read_as_written(root.clone(), reader)?;
    }
    leave_out_idle_steps(&mut rules, &steps, root.clone(), reader);
    warn_of_kinds(&rules, &root, reader);
    Ok((rules, steps))
}

fn mechanic_of(name: &str, numbers: &Node) -> String {
    numbers.get("does").and_then(Node::text).unwrap_or(name).trim().to_lowercase()
}

fn leave_out_idle_steps(rules: &mut Rules, steps: &Steps, mut root: Node, reader: &Reader) {
    gather_stages(&mut root, reader);
    for (id, Field { key, key_place, node }) in steps.indices().zip(named_steps(&mut root)) {
        if !is_of_use(&steps[id], &mechanic_of(&key, &node), &key_place, rules, reader) {
            for stage in rules.stages.indices() {
                rules
                    .sides
                    .indices()
                    .for_each(|side| rules.stages[stage].sequence[side].retain(|&step| step != id));
            }
        }
    }
}

/// Whether a step can do anything under these rules. If not, it warns.
pub fn is_of_use(step: &Step, mechanic: &str, place: &Place, rules: &Rules, reader: &Reader) -> bool {
    let lacking = step.wants(rules).inspect(|what| {
        reader
            .warn(place.problem(format!("`{mechanic}` does nothing without {what}")).advising("take it out"));
    });
    lacking.is_none() && serving::serves(serving::STEP, mechanic, place, rules.sort, reader)
}

fn warn_of_kinds(rules: &Rules, root: &Node, reader: &Reader) {
    for (id, kind) in
        rules.units.iter().filter(|(_, kind)| !kind.unit().dice.is_empty() && kind.class.is_none())
    {
        if !kind.is_leader() {
            let id = rules.units.id(id);
            let problem = root
                .near("units")
                .near(id)
                .problem(format!("`{id}` has no `class`, so only a wild face can hit it"));
            reader.warn(problem.advising("name the face that hits it, such as class = \"infantry\""));
        }
    }
}

fn read_as_written(mut root: Node, reader: &mut Reader) -> Result<(Rules, Steps), Problems> {
    gather_stages(&mut root, reader);
    let lists = [
        (List::Sides, "sides"),
        (List::Faces, "faces"),
        (List::Kinds, "units"),
        (List::Terrain, "terrain"),
        (List::Features, "features"),
        (List::Stages, "stages"),
        (List::Tracks, "tracks"),
        (List::Zones, "zones"),
        (List::Weapons, "weapons"),
        (List::Grades, "grades"),
        (List::Bands, "bands"),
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
        for (place, id) in ids.iter().enumerate().take(MOST_IN_SET) {
            reader.require(!ids[..place].contains(id), root.near(key).near(id), || {
                format!("two {key} are called `{id}`")
            });
        }
        reader.learn(list, ids);
    }

    let mut named = named_steps(&mut root);
    reader.require(named.len() <= 4 * LONGEST_SEQUENCE, root.near("stages"), || {
        format!("the limit on named steps is {}", 4 * LONGEST_SEQUENCE)
    });
    reader.mechanics = named.iter().map(|field| mechanic_of(&field.key, &field.node)).collect();
    reader.learn(List::Steps, named.iter().map(|field| field.key.clone()).collect());
    let (performers, tips) =
        (take_from_steps(&mut named, "by", reader), take_from_steps(&mut named, "tip", reader));
    let steps: Vec<Option<(String, Step)>> =
        named.iter().map(|field| Some((field.key.clone(), named_step(field, reader)?))).collect();
    let own_keys: Vec<_> = root
        .get_mut("units")
        .into_iter()
        .flat_map(Node::nodes_mut)
        .map(|kind| own_keys(kind, reader))
        .collect();
    let (mut rules, steps): (Rules, Steps) =
        reader.verdict(reader.read(&root).zip(steps.into_iter().collect()))?;
    (rules.performers, rules.tips, rules.sort) = (performers, tips, Sort::of(&rules));
    for (kind, (units, figures, siege, brigades)) in rules.units.indices().zip(own_keys.into_iter().flatten())
    {
        rules.units[kind].own = match rules.sort {
            Sort::Units => SortKeys::Units(units),
            Sort::Figures => SortKeys::Figures(figures),
            Sort::Siege => SortKeys::Siege(figures, siege),
            Sort::Brigades => SortKeys::Brigades(brigades),
        };
    }
    reader.require(rules.performers.is_empty() || rules.wings_share_turn, &root, || {
        "a step can say `by` only where `wings_share_turn = true`".into()
    });

    for (field, (_, step)) in named.iter().zip(steps.iter()) {
        check_step(step, &field.node, &rules, &steps, reader);
    }
    check(&rules, &steps, &root, reader);
    reader.verdict(Some((rules, steps)))
}

/// Takes out a key that any step may have.
fn take_from_steps<T: DeserializeOwned>(named: &mut [Field], key: &str, reader: &Reader) -> Vec<(StepId, T)> {
    let value = |(index, field): (usize, &mut Field)| {
        Some((StepId::from_index(index), reader.read(&field.node.take(key)?)?))
    };
    named.iter_mut().enumerate().filter_map(value).collect()
}

/// Takes each sort's keys out of a kind.
fn own_keys(kind: &mut Node, reader: &Reader) -> Option<(UnitKeys, FigureKeys, SiegeKeys, BrigadeKeys)> {
    let all = (reader.take(kind), reader.take(kind), reader.take(kind), reader.take(kind));
    Some((all.0?, all.1?, all.2?, all.3?))
}

/// A game of one stage gives just a `sequence`. Each stage's is then made one list for each side.
fn gather_stages(root: &mut Node, reader: &Reader) {
    let sides = root.keys_of("sides");
    // Stages replace a sequence that is inherited, empty or switched off.
    let is_in_force = |sequence: &Node| {
        root.get("stages").is_none_or(|stages| {
            let is_off = matches!(&sequence.value, Value::Bool(false))
                || matches!(&sequence.value, Value::List(steps) if steps.is_empty());
            !is_off && stages.place.source == sequence.place.source
        })
    };
    let sequence = root.get("sequence").filter(|sequence| is_in_force(sequence)).cloned();
    root.take("sequence");
    match (sequence, root.get("stages")) {
        (Some(sequence), None) => root.insert("stages", sequence.under("sequence").under("battle")),
        (Some(sequence), _) => {
            reader.report(sequence.problem("with [stages], each stage has its own `sequence`"))
        }
        (None, None) => reader.report(root.problem("`sequence` is missing: it lists the steps of a turn")),
        (None, _) => {}
    }
    let Some(mut stages) = root.take("stages") else { return };
    for stage in stages.nodes_mut() {
        let Some(sequence) = stage.take("sequence") else { continue };
        for Field { key, key_place, .. } in
            sequence.fields().iter().filter(|field| !sides.contains(&field.key))
        {
            reader.report(
                key_place.problem(format!("there is no side called `{key}`")).suggesting(key, &sides),
            );
        }
        let none = Node { value: Value::List(Vec::new()), place: sequence.place.clone() };
        let own = |side: &String| {
            if sequence.fields().is_empty() { &sequence } else { sequence.get(side).unwrap_or(&none) }.clone()
        };
        stage.insert(
            "sequence",
            Node { value: Value::List(sides.iter().map(own).collect()), place: sequence.place.clone() },
        );
    }
    root.insert("stages", stages);
}

/// The tables under `[steps]`, and an empty one for each step of a sequence that has none.
fn named_steps(root: &mut Node) -> Vec<Field> {
    let mut named = root.take("steps").map(|steps| steps.fields().to_vec()).unwrap_or_default();
    let stages = root.near("stages").fields().iter().map(|stage| &stage.node);
    let lists = stages.flat_map(|stage| stage.near("sequence").items());
    for entry in lists.flat_map(Node::items) {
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

pub fn check_step(step: &Step, node: &Node, rules: &Rules, steps: &Steps, reader: &Reader) {
    if let Some(key) = step.lacks(rules) {
        reader.report(node.problem(format!("this step is for a game that has `{key}`")));
    }
    let morale = match step {
        Step::Battle(battle) => battle.morale,
        Step::CardMelee(melee) => Some(melee.morale),
        _ => None,
    };
    let is_test = |morale| steps.iter().any(|(id, step)| id == morale && matches!(step, Step::Test(_)));
    reader.require(morale.is_none_or(is_test), node.near("morale"), || "this must name a `test` step".into());
    if let Step::Approach(approach) = step
        && let Some(melee) = approach.melee()
    {
        let is_melee = steps.iter().any(|(id, step)| id == melee && matches!(step, Step::CardMelee(_)));
        reader.require(is_melee, node.near("exploits").near("melee"), || {
            "this must name a `card-melee` step".into()
        });
    }
    // Any other step named here could call itself up for ever.
    if let Step::ByCards(by_cards) = step {
        let is_safe = steps
            .iter()
            .any(|(id, step)| id == by_cards.step && matches!(step, Step::March(_) | Step::Battle(_)));
        reader.require(is_safe, node.near("step"), || {
            "the cards can give the initiative only for a `march` or a `battle`".into()
        });
    }
    if let Step::Assault(assault) = step
        && let Some(notice) = assault.notices
    {
        let is_test = steps.iter().any(|(id, step)| id == notice.again && matches!(step, Step::Test(_)));
        reader.require(is_test, node.near("notices").near("again"), || "this must name a `test` step".into());
    }
    if let Step::Order(order) = step {
        let is_safe = |&again: &StepId| {
            steps.indices().any(|id| id == again) && matches!(steps[again], Step::Move(_) | Step::Battle(_))
        };
        reader.require(order.again().iter().all(is_safe), node.near("again"), || {
            "only a step that moves or battles can be taken again".into()
        });
        reader.insist(
            !order.has_two_distances(),
            node.near("extra_move"),
            || "`extra_move` changes a distance that `move` or `march` replaces".into(),
            "keep one or the other",
        );
    }
    if let Step::Lasting(lasting) = step {
        reader.insist(
            !lasting.does_nothing(),
            node,
            || "nothing lasts here".into(),
            "give it `extra_dice`, `dice_against`, `extra_move` or `ignores_flags`",
        );
    }
}

fn check(rules: &Rules, steps: &Steps, root: &Node, reader: &Reader) {
    reader.require(rules.sides.len() == 2, root.near("sides"), || "a rule set has exactly two sides".into());
    reader.require(rules.faces.len() > 0 || rules.sort != Sort::Units, root.near("faces"), || {
        "the die needs at least one face".into()
    });
    reader.require(rules.stages.len() > 0, root.near("stages"), || "a game needs at least one stage".into());
    for (id, _) in rules.units.iter().filter(|(_, kind)| kind.is_leader() && rules.figures_per_hex.is_some())
    {
        reader.report(
            root.near("units")
                .near(rules.units.id(id))
                .near("leads")
                .problem("where figures fight, a leader is a party's key figure"),
        );
    }
    reader.require(
        !(rules.figures_per_hex.is_some() && rules.units_per_hex.is_some()),
        root.near("units_per_hex"),
        || "a game has `figures_per_hex` or `units_per_hex`, and not both".into(),
    );
    let reaches: Vec<u16> =
        rules.bands.entries().map(|band| band.within.map_or(u16::MAX, u16::from)).collect();
    let is_sound = reaches.is_sorted_by(|one, other| one < other) && reaches.last() == Some(&u16::MAX);
    reader.require(is_sound || rules.units_per_hex.is_none(), root.near("bands"), || {
        "[bands] go from the nearest the enemy outward, each `within` more than the last, and the last has \
         no `within`"
            .into()
    });
    let open = rules.terrain.iter().next();
    reader.require(
        open.is_some_and(|(_, open)| open.entering != Entering::Impassable),
        root.near("terrain"),
        || "the first terrain is the open ground that `.` stands for, and it must be passable".into(),
    );

    for (id, stage) in rules.stages.iter() {
        let node = root.near("stages").near(rules.stages.id(id)).near("sequence");
        let can_end = stage
            .sequence
            .iter()
            .flat_map(|(_, sequence)| sequence)
            .any(|&step| matches!(steps[step], Step::Victory(_)));
        reader.insist(
            can_end,
            node,
            || "the sequence has no `victory` step, so a game might never end".into(),
            "add \"victory\" at its end",
        );
        reader.require(
            id.index() == 0 || !stage.begins.is_empty(),
            root.near("stages").near(rules.stages.id(id)),
            || "`begins` is missing here: it says when this stage follows the one before".into(),
        );
        let mut sequences: Vec<_> = stage.sequence.iter().map(|(_, sequence)| sequence).enumerate().collect();
        sequences.dedup_by_key(|(_, sequence)| *sequence);
        for (side, sequence) in sequences {
            check_sequence(
                &sequence.iter().map(|&step| &steps[step]).collect::<Vec<_>>(),
                node.near_item(side),
                reader,
            );
        }
    }
}

fn check_sequence(sequence: &[&Step], node: &Node, reader: &Reader) {
    let plays_and_draws = sequence.iter().filter_map(|step| match step {
        Step::PlayCard(_) => Some(true),
        Step::Draw(_) => Some(false),
        _ => None,
    });
    reader.require(matches!(plays_and_draws.collect::<Vec<_>>()[..], [] | [true, false]), node, || {
        "a sequence with cards has one `play-card` step and then one `draw` step".into()
    });
    reader.require(sequence.len() <= LONGEST_SEQUENCE, node, || {
        format!("the limit on a sequence is {LONGEST_SEQUENCE} steps")
    });
    for (place, step) in sequence.iter().enumerate().take(LONGEST_SEQUENCE) {
        reader.require(
            !step.always_goes_again(sequence[..place].iter().copied()),
            node.near_item(place),
            || "this Go die can hardly fail, so the other side would never have a turn".into(),
        );
        if let Some(die) = step.lacks_die(sequence[..place].iter().copied()) {
            reader.report(node.near_item(place).problem(format!(
                "this step uses the {} die, and no `throw` step before it has one",
                die.name()
            )));
        }
    }
}
