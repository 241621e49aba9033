//! Short phrases: for an action, a modifier, a chance and a result.

use super::{Reader, capital, dice};
use crate::engine::mechanics::pool::{Pool, Reason};
use crate::engine::state::{Ending, Outcome};
use crate::engine::{Action, Position, Scenario};

pub fn caption(position: Position, action: Action) -> String {
    let scenario = position.scenario;
    let reader = Reader::new(scenario, position.side());
    let bare = |name: String| capital(name.strip_prefix("the ").unwrap_or(&name));
    match action {
        Action::Swap { mine, theirs, .. } => {
            format!("Swap {} for {}", reader.card_name(mine), reader.card_name(theirs))
        }
        Action::Accept => "Accept the swap".into(),
        Action::Refuse => "Refuse it".into(),
        Action::Play(card) => reader.card_name(card).into(),
        Action::Choose(number) | Action::Take(number) | Action::Convert(number) => number.to_string(),
        Action::Section(section) => capital(section.name()),
        Action::Order(piece) | Action::Target(piece) | Action::Pick(piece) | Action::Restore(piece) => {
            bare(position.name(piece))
        }
        Action::Move(_, hex) | Action::Retreat(hex) | Action::To(hex) => {
            format!("To {hex}, {}", scenario.terrain(hex).name)
        }
        Action::Battle(_, hex) => bare(position.name_of_hex(hex)),
        Action::Split(_) => "Split the fire".into(),
        Action::Build(side) => capital(&format!("{}, {}", side.name(), side.clockwise().name())),
        Action::Clear(hex) => format!("Clear {hex}"),
        Action::Bring(kind) => capital(&scenario.rules.units[kind].name),
        Action::Done => "Done".into(),
    }
}

pub fn reason(scenario: &Scenario, reason: Reason) -> String {
    let rules = &scenario.rules;
    match reason {
        Reason::Range(range) => format!("range {range}"),
        Reason::Leader => "leader".into(),
        Reason::Card => "card".into(),
        Reason::Hampered(terrain) => format!("from {}", rules.terrain[terrain].name),
        Reason::Shared => "other target".into(),
        Reason::Terrain(terrain) => rules.terrain[terrain].name.clone(),
        Reason::Feature(feature) => rules.features[feature].name.clone(),
    }
}

/// "4 dice at range 1, +1 leader, -2 fieldworks".
pub fn sum(scenario: &Scenario, pool: &Pool) -> String {
    let terms = pool.terms().iter().map(|term| match term.reason {
        Reason::Range(range) => format!("{} at range {range}", dice(term.dice.unsigned_abs())),
        other => format!("{:+} {}", term.dice, reason(scenario, other)),
    });
    terms.collect::<Vec<_>>().join(", ")
}

/// Never rounds a doubtful thing to a certain one.
pub fn percent(chance: f64) -> String {
    match (chance * 100.0).round() as u8 {
        0 if chance > 0.0 => "<1%".into(),
        100 if chance < 1.0 - 1e-9 => ">99%".into(),
        percent => format!("{percent}%"),
    }
}

pub fn outcome(scenario: &Scenario, outcome: Outcome) -> String {
    let Some(winner) = outcome.winner else {
        return format!(
            "A draw, by {}.",
            if outcome.by == Ending::Agreement { "agreement" } else { "stalemate" }
        );
    };
    let sides = &scenario.rules.sides;
    let how = match outcome.by {
        Ending::Resignation => "has resigned",
        Ending::Annihilation => "has no piece left",
        _ => "has lost too many flags",
    };
    format!("{} victory. The {} army {how}.", sides[winner].name, sides[scenario.rules.enemy_of(winner)].name)
}
