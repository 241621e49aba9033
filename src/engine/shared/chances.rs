//! Numbered dice in words: tests, duels, weapons and throws.

use super::modifiers::{Applied, Modifiers};
use super::throw::Throw;
use crate::engine::core::words::{capital, list};
use crate::engine::core::{Condition, Duel, Modifier, Purpose, Scenario, Test, Weapon, captions};

/// "-1 moved, -1 long range".
pub fn modifiers(modifiers: &Modifiers) -> String {
    let one = |applied: Applied| {
        format!(
            "{:+} {}{}",
            applied.by,
            if applied.per.is_some() { "for " } else { "" },
            applied.name().unwrap_or("for its side")
        )
    };
    modifiers.iter().map(one).collect::<Vec<_>>().join(", ")
}

pub fn any_of(conditions: &[Condition]) -> String {
    list(conditions.iter().map(|condition| condition.name().into()), "or")
}

/// " (-1 if Zulu; +1 if led)", or nothing.
fn possible(scenario: &Scenario, modifiers: &[Modifier]) -> String {
    let one = |Modifier { by, when, unless, side, per, at_most }: &Modifier| {
        let side = side.map(|side| scenario.rules.sides[side].name.clone());
        let conditions = list(side.into_iter().chain((!when.is_empty()).then(|| any_of(when))), "and");
        let unless = if unless.is_empty() { String::new() } else { format!(", unless {}", any_of(unless)) };
        let each = per.map(|per| format!("for each {}", per.names()[0])).unwrap_or_default();
        let most = at_most.map(|most| format!(", up to {most}")).unwrap_or_default();
        format!("{by:+} {each}{most}{conditions}{unless}")
    };
    if modifiers.is_empty() {
        String::new()
    } else {
        format!(" ({})", modifiers.iter().map(one).collect::<Vec<_>>().join("; "))
    }
}

pub fn test(scenario: &Scenario, test: &Test) -> String {
    let sure = test.always_on.map(|sure| format!(", and {sure} always passes")).unwrap_or_default();
    format!("{} on {}{}{sure}", test.needs, test.roll, possible(scenario, &test.modifiers))
}

pub fn duel(scenario: &Scenario, duel: &Duel) -> String {
    let tie = if duel.reroll_ties {
        "Ties are rolled again."
    } else {
        "After a tie those two fight no more this turn."
    };
    let fate = match (
        u16::from(duel.dies_on) >= u16::from(duel.roll.count) * u16::from(duel.roll.sides),
        duel.wounded_on > duel.dies_on,
    ) {
        (true, _) => "is removed".into(),
        (_, true) => format!(
            "dies if his own die shows {} or less, and is wounded on up to {}",
            duel.dies_on, duel.wounded_on
        ),
        _ => format!("dies if his own die shows {} or less", duel.dies_on),
    };
    format!("Each rolls {}{}. {tie} The loser {fate}.", duel.roll, possible(scenario, &duel.modifiers))
}

pub fn weapon(scenario: &Scenario, weapon: &Weapon, firer: &str) -> String {
    let facts = [
        Some(format!(
            "{} a {firer}, hitting on {}{}.",
            weapon.roll,
            weapon.needs,
            possible(scenario, &weapon.modifiers)
        )),
        (!weapon.own_modifiers.is_empty())
            .then(|| format!("For whoever fires{}.", possible(scenario, &weapon.own_modifiers))),
        weapon.close_range.map(|close| match weapon.close_hits {
            1 => format!("Long range is beyond {close}."),
            hits => format!("Within {close}, a hit gives {hits} markers."),
        }),
        weapon.range.map(|range| format!("Range {range}.")),
        weapon.only_charging.then(|| "Only in a charge.".into()),
        weapon
            .long_shot
            .map(|confirm| format!("If it needs more than {0}: a {0}, then {confirm}.", weapon.roll.sides)),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// "British 5, Zulu 3."
pub fn scores(scenario: &Scenario, throw: &Throw) -> String {
    let sides = scenario.rules.sides.entries().zip(throw.scores.unwrap_or_default());
    sides.map(|(side, score)| format!("{} {score}", side.name)).collect::<Vec<_>>().join(", ") + "."
}

fn thrower(scenario: &Scenario, throw: &Throw) -> String {
    match throw.piece.zip(throw.from) {
        Some((piece, hex)) => format!("{} {hex}", capital(&captions::whose(scenario, piece))),
        None => scenario.board.wings[throw.wing].name.clone(),
    }
}

/// A test, with the words for passing it and for failing.
pub fn tested(who: &str, throw: &Throw, passed: &str, failed: &str) -> String {
    let needs = throw.needs.map(|need| need.to_string()).unwrap_or_default();
    // The modifiers are listed after it, and are already counted in.
    let bare = if throw.modifiers.iter().next().is_some() { " on the dice" } else { "" };
    format!("{who} {} (needed {needs}{bare}):", if throw.passes() { passed } else { failed })
}

/// What a throw was for, and how it went.
pub fn throw(scenario: &Scenario, throw: &Throw) -> String {
    let who = thrower(scenario, throw);
    let to = throw.to.map(String::from).unwrap_or_default();
    let needs = throw.needs.map(|need| need.to_string()).unwrap_or_default();
    let test = |passed, failed| tested(&who, throw, passed, failed);
    match throw.purpose {
        Purpose::Fire if throw.to.is_none() => format!("{who} fire, on {needs}:"),
        Purpose::Fire => {
            format!("{} fires at {to}, on {needs}:", throw.from.map(String::from).unwrap_or_default())
        }
        Purpose::Duel => format!("Duel at {to}: {}", scores(scenario, throw)),
        Purpose::Entry => format!("{} at {to} ({needs}):", if throw.passes() { "Entry" } else { "No entry" }),
        Purpose::Arrivals => format!("Arrivals at {to}:"),
        Purpose::Obedience => test("will move", "will not move"),
        Purpose::Closing => test("closes", "does not close"),
        Purpose::Standing => test("stands", "does not stand"),
        Purpose::Rally => test("rallies", "does not rally"),

        Purpose::Morale => test("holds together", "breaks"),
        Purpose::Advance => test("obeys", "balks"),
        Purpose::Exploitation => test("follows up", "does not follow up"),
        Purpose::Rising => test("stands to charge", "stays down"),
        Purpose::Panic => test("sees a rout, and holds", "sees a rout, and joins it"),
        Purpose::Leader => {
            format!("{who}: the leader {} ({needs}):", if throw.passes() { "is hit" } else { "is spared" })
        }
        Purpose::Toll => format!("{who}: a figure falls on {needs}:"),
        Purpose::Pinning => test("are pinned", "are not pinned"),
        Purpose::Potshot => test("shoots, and hits", "shoots, and misses"),
        Purpose::Melee => {
            format!("{} fights {to}, on {needs}:", throw.from.map(String::from).unwrap_or_default())
        }
        Purpose::Turning => test("turns in time", "is taken from behind"),
        Purpose::Climbing => format!("{who} tries the roof, on {needs}:"),
        Purpose::Kindling => test("starts a fire", "starts no fire"),
        Purpose::Dousing => format!("Fighting the fire, on {needs}:"),
        purpose if throw.piece.is_some() => format!("{who}, {}:", purpose.name()),
        purpose => format!("{} roll:", capital(&purpose.name())),
    }
}

pub fn effects(throw: &Throw) -> Vec<(String, Effect)> {
    let effect = |die: u8| match (throw.purpose, throw.needs) {
        (purpose, _) if !purpose.is_die_by_die() => Effect::Open,
        (_, Some(need)) if need.is_met(die.into()) => Effect::Hit,
        _ => Effect::Miss,
    };
    throw.dice.iter().map(|&die| (die.to_string(), effect(die))).collect()
}

/// What one die did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Hit,
    Retreat,
    Miss,
    /// It is for the player to spend.
    Open,
}
