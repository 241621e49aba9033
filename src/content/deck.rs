//! Reading a deck, against the rule set that it is to be played with.

use serde::Deserialize;

use super::node::{Field, Node, Value};
use super::problem::Place;
use super::problem::{Problems, nearest};
use super::reader::{GOES_AT_TOP, Reader};
use super::rules::{self, MOST_STEPS, Steps};
use super::serving;
use crate::engine::scenario::Stage;
use crate::engine::scenario::Turned;
use crate::engine::scenario::{
    AttackRange, Bearers, Card, Deck, Lasting, MeleeCard, Reaction, Reading, Rules, StrikeFirst,
};
use crate::engine::{By, List, Order, SideId, Step, StepId, prose};
use schemars::JsonSchema;
use std::sync::LazyLock;

const MOST_CARDS: usize = 2000;
const MOST_ALTERNATIVES: usize = 9;
const MOST_EFFECTS: usize = 9;

#[derive(Deserialize)]
struct DeckFile {
    name: String,
    #[expect(dead_code, reason = "read card by card, and named here so that a slip of it gets a suggestion")]
    cards: Option<()>,
}

/// The keys of a card that are the same to both sides.
#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct CardKeys {
    /// How many are in the deck. By default 1, and 0 takes it out.
    count: Option<u8>,
    turned: Option<Turned>,
    /// What it counts in a melee of cards.
    number: Option<u8>,
    /// It is a Fire card, in a melee of cards.
    fire: Option<bool>,
}

/// The words on a card, which each side may have its own of.
#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct CardWords {
    name: Option<String>,
    /// A line of colour, with no effect.
    flavour: Option<String>,
    /// Your own words for what it does, in place of those made from its effects. `show` prints both.
    text: Option<String>,
}

/// What a card says besides its effects.
#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct CardTerms {
    /// When it may be played in the enemy's turn: after he names his target, and before he rolls. Its owner draws another
    /// at once. Its `strike_first` and `lasting` are then carried out; any other effect is what it does in its owner's turn.
    react: Option<Trigger>,
    /// `true`, or a table.
    #[schemars(default, schema_with = "super::schema::table_or_switch::<StrikeFirst>")]
    strike_first: Option<StrikeFirst>,
    /// If its first effect that is about pieces has none to act on, it orders any one unit instead.
    if_none_order_one: Option<bool>,
}

/// The attacks that a card can answer.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Trigger {
    Attacked,
    AttackedFromNextHex,
    AttackedFromAfar,
}

impl From<Trigger> for AttackRange {
    fn from(trigger: Trigger) -> Self {
        match trigger {
            Trigger::Attacked => Self::Any,
            Trigger::AttackedFromNextHex => Self::Close,
            Trigger::AttackedFromAfar => Self::Ranged,
        }
    }
}

/// Adds the cards' effects to `steps`, and teaches the reader the cards' ids.
pub fn read(mut root: Node, rules: &Rules, steps: &mut Steps, reader: &mut Reader) -> Result<Deck, Problems> {
    reader.learn(List::Cards, root.keys_of("cards"));
    root.take("rules");
    let listed = root.take("cards");
    let fields = listed.as_ref().map_or(&[][..], Node::fields);
    reader.require((1..=MOST_CARDS).contains(&fields.len()), listed.as_ref().unwrap_or(&root), || {
        format!("a deck has from 1 to {MOST_CARDS} cards, each under a heading such as [cards.probe-left]")
    });

    // A deck of the wrong sort would be wrong in every card, and that would bury the one cause.
    let is_for_melee = steps.entries().any(|step| matches!(step, Step::CardMelee(_)));
    if let Some(misfit) = fields
        .iter()
        .find(|field| field.node.get("number").or(field.node.get("fire")).is_some() != is_for_melee)
    {
        let cause = if is_for_melee {
            "these rules fight melees with cards, so each needs a `number` or `fire = true`"
        } else {
            "this card is for a melee of cards, and these rules have none"
        };
        return Err(misfit.key_place.problem(cause).into());
    }
    reader.require_name(&root);
    let file: Option<DeckFile> = reader.read(&root);
    let mut cards = CardReader { rules, steps, reader };
    let cards = fields.iter().take(MOST_CARDS).map(|field| (field.key.clone(), cards.card(field))).collect();
    reader.require(steps.len() <= MOST_STEPS, &root, || {
        format!("the limit on the effects of a whole deck is {MOST_STEPS}")
    });
    let deck = reader.verdict(file.map(|file| Deck { name: file.name, cards, of_wings: Vec::new() }))?;
    reader.require(deck.copies().count() <= MOST_CARDS, &root, || {
        format!("the limit on a deck is {MOST_CARDS} cards")
    });
    reader.verdict(Some(deck))
}

struct CardReader<'a> {
    rules: &'a Rules,
    steps: &'a mut Steps,
    reader: &'a Reader,
}

impl CardReader<'_> {
    fn card(&mut self, field: &Field) -> Card {
        let reader = self.reader;
        reader.require_id(&field.key_node());
        let mut node = field.node.clone();
        let CardKeys { count, turned, number, fire } = reader.take(&mut node).unwrap_or_default();
        let (number, fire) = (number.map(MeleeCard::Number), (fire == Some(true)).then_some(MeleeCard::Fire));
        reader.require(number.and(fire).is_none(), field.node.near("fire"), || {
            "a card has a `number` or `fire = true`, and not both".into()
        });
        let sides = node.take("side");

        let name = field.key.split('-').map(prose::capital).collect::<Vec<_>>().join(" ");
        let common =
            self.reading(node, &Reading { name, alternatives: vec![Vec::new()], ..Reading::default() });
        let mut readings = By::each(&self.rules.sides, |_| common.clone());
        if let Some(sides) = &sides {
            self.require_table(sides);
        }
        for own in sides.iter().flat_map(Node::fields) {
            let reading = self.reading(own.node.clone(), &common);
            if let Some(side) = reader.read::<SideId>(&own.key_node()) {
                readings[side] = reading;
            }
        }

        let has_only =
            |keys: &[&str]| field.node.fields().iter().all(|field| keys.contains(&field.key.as_str()));
        let meant = || {
            let others: Vec<&str> =
                reader.ids(List::Cards).iter().map(String::as_str).filter(|&id| id != field.key).collect();
            nearest(&field.key, &others).map(|other| format!("did you mean `{other}`?"))
        };
        // One side's reading with no card around it is a slip in its heading.
        let is_stray = has_only(&["side"]) && field.node.keys_of("side").len() == 1;
        if is_stray || has_only(&["name", "flavour", "text", "count"]) {
            let advice = meant()
                .unwrap_or_else(|| "give it one, such as: order = { units = 2, section = \"left\" }".into());
            let whose = if is_stray { " of its own" } else { "" };
            reader.report(
                field
                    .key_place
                    .problem(format!("the card `{}` has no effect{whose}", field.key))
                    .advising(advice),
            );
        }
        Card { count: count.unwrap_or(1), readings, turned, melee: number.or(fire) }
    }

    /// Whatever the node leaves unsaid comes from `common`.
    fn reading(&mut self, mut node: Node, common: &Reading) -> Reading {
        let reader = self.reader;
        let CardWords { name, flavour, text } = reader.take(&mut node).unwrap_or_default();
        let name = name.unwrap_or_else(|| common.name.clone());
        let flavour = flavour.unwrap_or_else(|| common.flavour.clone());
        if node.fields().is_empty() {
            self.require_table(&node);
            return Reading { name, flavour, text: text.or_else(|| common.text.clone()), ..common.clone() };
        }
        let whole = node.clone();
        let terms: CardTerms = reader.take(&mut node).unwrap_or_default();
        let choice = node.take("choice");
        let mut shared = self.effects(&node);
        let reaction = self.reaction(&terms, &mut shared, &whole);

        let choices = choice.as_ref().map_or(&[][..], Node::one_or_many);
        reader.require(choices.len() <= MOST_ALTERNATIVES, &node, || {
            format!("the limit on a card's choices is {MOST_ALTERNATIVES}")
        });
        let alternatives = match choices {
            [] => vec![self.ordered_first(shared, &node)],
            _ => choices
                .iter()
                .map(|choice| {
                    let effects = [self.effects(choice), shared.clone()].concat();
                    self.ordered_first(effects, choice)
                })
                .collect(),
        };
        let is_for_attack = |&effect: &StepId| {
            matches!(
                self.steps[effect],
                Step::Lasting(Lasting { on: Bearers::Defender | Bearers::Attacker, .. })
            )
        };
        reader.insist(
            !alternatives.iter().flatten().any(is_for_attack),
            whole.near("lasting"),
            || "only a card that answers an attack has a defender and an attacker".into(),
            "give the card `react = \"attacked\"`, and put this outside any choice",
        );
        let fallback = (terms.if_none_order_one == Some(true))
            .then(|| self.steps.push(String::new(), Order::one_unit().into()));
        Reading { name, flavour, text, alternatives, fallback, reaction }
    }

    /// Takes out of `effects` those that belong to the reaction.
    fn reaction(&self, terms: &CardTerms, effects: &mut Vec<StepId>, node: &Node) -> Option<Reaction> {
        let (reader, strike_first) = (self.reader, terms.strike_first);
        reader.insist(
            terms.react.is_some() || strike_first.is_none(),
            node.near("strike_first"),
            || "only a card that answers an attack can strike first".into(),
            "add: react = \"attacked-from-next-hex\"",
        );
        let against = terms.react?.into();
        if !serving::serves("Card", "react", &node.near("react").place, self.rules.sort, reader) {
            return None;
        }
        let mut lasting = Vec::new();
        effects.retain(|&effect| match self.steps[effect] {
            Step::Lasting(terms) if terms.on != Bearers::Ordered => {
                lasting.push(terms);
                false
            }
            _ => true,
        });
        reader.insist(
            strike_first.is_some() || !lasting.is_empty(),
            node.near("react"),
            || "this card does nothing when it answers an attack".into(),
            "add `strike_first = true`, or a `lasting` effect",
        );
        Some(Reaction { against, strike_first, lasting })
    }

    /// Each key is an effect. A list is that effect several times, and `false` takes it away.
    fn effects(&mut self, node: &Node) -> Vec<StepId> {
        let reader = self.reader;
        self.require_table(node);
        let mut effects = Vec::new();
        for Field { key, key_place, node } in node.fields() {
            if let Some(advice) = self.misplaced(key) {
                reader.report(key_place.problem(format!("`{key}` is not a key here")).advising(advice));
                continue;
            }
            for numbers in
                node.one_or_many().iter().filter(|numbers| !matches!(numbers.value, Value::Bool(false)))
            {
                if let Some(step) = rules::step(&key.replace('_', "-"), key_place, numbers.clone(), reader) {
                    reader.require(
                        !Step::OF_THE_TURN.contains(&key.replace('_', "-").as_str()),
                        numbers,
                        || format!("`{key}` is a step of the turn, and no card can have it"),
                    );
                    rules::check_step(&step, numbers, self.rules, self.steps, reader);
                    effects.extend(
                        self.of_use(step, key, key_place, numbers.clone())
                            .map(|step| self.steps.push(String::new(), step)),
                    );
                }
            }
        }
        reader.require(effects.len() <= MOST_EFFECTS, node, || {
            format!("the limit on a card's effects is {MOST_EFFECTS}")
        });
        effects
    }

    /// An effect without the keys that mean nothing in this game, or `None` if none of it does.
    fn of_use(&self, mut step: Step, key: &str, place: &Place, mut numbers: Node) -> Option<Step> {
        let (reader, mechanic) = (self.reader, key.replace('_', "-"));
        for signed in ["move", "march"].into_iter().filter_map(|key| numbers.get(key)) {
            if signed.place.text().trim_start_matches(['"', '\'']).starts_with('+') {
                let problem = signed.problem("this replaces how far a unit goes, and does not add to it");
                reader.warn(problem.advising("write the whole distance, with no +, or use `extra_move`"));
            }
        }
        if serving::prune_step(&mut numbers, &mechanic, self.rules.sort, reader) {
            step = rules::step(&mechanic, place, numbers, reader)?;
        }
        if let Step::Test(test) = &mut step {
            test.is_effect = true;
        }
        rules::is_of_use(&step, &mechanic, place, self.rules, reader).then_some(step)
    }

    /// Leaves out an effect that moves or attacks with the ordered pieces, where none can have been ordered yet.
    fn ordered_first(&self, mut effects: Vec<StepId>, node: &Node) -> Vec<StepId> {
        let is_order = |&step: &StepId| matches!(self.steps[step], Step::Order(_) | Step::Rally(_));
        let mut has_orders = self.rules.stages.entries().flat_map(Stage::steps).any(|step| is_order(&step));
        effects.retain(|effect| {
            has_orders |= is_order(effect);
            let key = match self.steps[*effect] {
                Step::Move(_) if !has_orders => "move",
                Step::March(_) if !has_orders => "march",
                Step::Battle(_) if !has_orders => "battle",
                Step::Lasting(Lasting { on: Bearers::Ordered, .. }) if !has_orders => "lasting",
                _ => return true,
            };
            let problem =
                node.near(key).problem(format!("`{key}` does nothing here, since no unit has an order yet"));
            self.reader.warn(problem.advising("put an order before it, such as: order = { units = 2 }"));
            false
        });
        effects
    }

    /// What was meant by a key that stands where an effect should.
    fn misplaced(&self, key: &str) -> Option<String> {
        static KEYS: LazyLock<[Vec<String>; 2]> = LazyLock::new(super::schema::card_keys);
        let [effects, others] = &*KEYS;
        Some(match (key, nearest(key, &others.iter().map(String::as_str).collect::<Vec<_>>())) {
            _ if effects.iter().any(|effect| effect == key) => return None,
            (_, Some(meant)) if meant == key => "it belongs higher up in the card".into(),
            (_, Some(meant)) => format!("did you mean `{meant}`?"),
            ("units" | "section" | "kinds" | "where" | "extra_dice" | "extra_move" | "battles", _) => {
                format!("it goes inside an order: order = {{ {key} = ... }}")
            }
            ("description" | "effect", _) => "a card's text is made from its effects; for words of your \
                                              own, use `flavour` or `text`"
                .into(),
            ("extends" | "rules", _) => GOES_AT_TOP.into(),
            _ if self.rules.sides.find(key).is_some() => {
                format!("a side's reading goes under [cards.ID.side.{key}]")
            }
            _ => return None,
        })
    }

    fn require_table(&self, node: &Node) {
        let is_table = matches!(node.value, Value::Table(_));
        self.reader.require(is_table, node, || "expected a table, in { } or under a [heading]".into());
    }
}
