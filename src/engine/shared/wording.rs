//! The events that any game can have, and what any piece can be told of, in words.

use super::chances;
use super::movement::Journey;
use crate::engine::core::words::{capital, count_as, list, sentences};
use crate::engine::core::{
    Badge, Cause, Contact, Definition, Kind, PieceId, Scenario, SideId, TextContext, View, WingId,
};
use crate::engine::lists::{Event, Step};
use crate::hex::Hex;

pub fn event(scenario: &Scenario, event: &Event) -> Option<String> {
    let rules = &scenario.rules;
    let name = |wing: WingId| &scenario.board.wings[wing].name;
    let who = |badge: Badge| capital(&scenario.sort().title(scenario, badge));
    let counted = |badge: Badge, strength| scenario.sort().counted(scenario, badge, strength);
    let went = |&Journey { piece, from, to, strength, .. }: &Journey, verb: &str| {
        format!("{} {from} {verb} {to}.", counted(piece, strength))
    };
    Some(match *event {
        Event::Turn { round, .. } if let Some(clock) = rules.clock => {
            format!("{}, round {round}", clock.time(round))
        }
        Event::Turn { stage, round, .. } if rules.stages[stage].is_shared() => {
            format!("{}, round {round}", rules.stages[stage].name)
        }
        Event::Turn { round, wing, .. } if rules.wings_share_turn => {
            format!("{}, round {round}", rules.sides[scenario.side_of(wing)].name)
        }
        Event::Turn { round, wing, .. } => format!("{}, round {round}", name(wing)),
        Event::GoAgain { wing } => format!("{} will go again.", name(wing)),
        Event::Stage { stage } => format!("{} begins.", rules.stages[stage].name),
        Event::Move(ref journey) => went(journey, "to"),
        Event::Retreat(ref journey) => went(journey, "back to"),
        Event::Withdraw(ref journey) => went(journey, "sent back to"),
        Event::Throw(ref throw) => chances::throw(scenario, throw),
        Event::Hit { piece, hex, hits, left, cause } => {
            let cornered = if cause == Cause::Cornered { ", with no retreat," } else { "" };
            match left {
                0 => format!("{} {hex}{cornered} destroyed.", who(piece)),
                _ => format!("{} {hex}{cornered} loses {hits}; {left} left.", who(piece)),
            }
        }
        Event::Restore { piece, hex, strength } => format!("{} {hex} rallies to {strength}.", who(piece)),
        Event::Nerve { piece, hex, nerve } => format!("{} {hex} is {}.", who(piece), nerve.name()),
        Event::Rout { piece, hex } => format!("{} {hex} routs.", who(piece)),
        Event::Arrive { piece, hex, strength, key } => {
            let key = key.map(|key| format!(", {} among them", rules.units[key].the())).unwrap_or_default();
            format!("New at {hex}: {}{key}.", counted(piece, strength))
        }
        Event::Leave { zone, figures, piece, .. } if figures == 1 || !scenario.sort().counts_men() => {
            format!("{} reaches {}.", who(piece), rules.zones[zone].name)
        }
        Event::Leave { zone, figures, .. } => format!("{figures} reach {}.", rules.zones[zone].name),
        Event::Exit { piece, hex } => format!("{} {hex} gets away.", who(piece)),
        Event::Enter { side, zone } => {
            format!("{} troops are in {}.", rules.sides[side].name, rules.zones[zone].name)
        }
        Event::Join { piece, from, into, strength, .. } => {
            format!("{} {from} joins {}: now {strength}.", who(piece), rules.units[into.kind].the())
        }
        Event::Reform { piece, hex, into: Some(kind) } => {
            format!("{} {hex} forms {}.", who(piece), rules.units[kind].the())
        }
        Event::Reform { piece, .. } => format!("{} leaves the field.", who(piece)),
        _ => return None,
    })
}

/// All there is to know of a piece: "Garrison infantry, 5/6".
pub fn piece(view: View, id: PieceId) -> String {
    view.scenario().sort().piece(view.position(), id)
}

/// All that a side has lost.
pub fn losses(view: View, side: SideId) -> String {
    let fallen = |kind| view.fallen().iter().filter(|badge| badge.kind == kind).count() as u32;
    let own = view.scenario().rules.units.iter().filter(|(_, kind)| kind.side == side);
    let lost: Vec<(&Kind, u32)> =
        own.map(|(id, kind)| (kind, fallen(id))).filter(|(_, count)| *count > 0).collect();
    if lost.is_empty() { "None".into() } else { view.scenario().sort().losses(&lost) }
}

/// Who is safe on reaching a hex, if anybody is.
pub fn haven(scenario: &Scenario, hex: Hex) -> Option<String> {
    let kinds = scenario.rules.units.iter().filter(|&(id, _)| scenario.is_haven(id, hex));
    let kinds = list(kinds.map(|(_, kind)| kind.plural()), "and");
    (!kinds.is_empty()).then(|| format!("Safety for {kinds}."))
}

/// A kind's entry on the Units page, around what its own sort says of its moves and of the rest.
pub fn kind_entry(
    scenario: &Scenario,
    kind: &Kind,
    moves: String,
    own: impl IntoIterator<Item = Option<String>>,
) -> String {
    let rules = &scenario.rules;
    let barred = list(kind.barred_from.iter().map(|zone| rules.zones[zone].name.clone()), "or");
    let slowed = kind
        .slowed_by
        .iter()
        .map(|(&terrain, cost)| Some(format!("A hex of {} costs {cost}.", rules.terrain[terrain].name)));
    let general = [
        Some(format!("{}.", rules.sides[kind.side].name)),
        Some(moves).filter(|moves| !moves.is_empty()),
        (kind.pace > 0).then(|| {
            format!(
                "Moves {} for each pip, at {} to a hex.",
                count_as(kind.pace, "inch", "inches"),
                rules.inches_per_hex
            )
        }),
        kind.weapon.map(|weapon| format!("{}.", capital(&rules.weapons[weapon].name))),
        (kind.contact == Contact::Stops).then(|| "Stops next to the enemy.".into()),
        (kind.contact == Contact::Avoids).then(|| "Keeps clear of the enemy.".into()),
        kind.presses_on.then(|| "Must gain ground if it can.".into()),
        kind.haven.map(|haven| format!("Leaves the board at {}.", rules.zones[haven.zone].name)),
        (!barred.is_empty()).then(|| format!("Cannot enter {barred}.")),
    ];
    sentences(general.into_iter().chain(own).chain(slowed))
}

/// The Battle page of a game of numbered dice. `firer` is what rolls a weapon's dice, and `own` what its sort adds.
pub fn weapons(scenario: &Scenario, firer: &str, own: Option<(&str, String)>) -> Vec<Definition> {
    let rules = &scenario.rules;
    let blockers = match (rules.sees_past_friends, rules.sees_past_enemies) {
        (true, true) => "Only buildings",
        (true, false) => "Enemies",
        (false, true) => "Friends",
        (false, false) => "Pieces",
    };
    let facts = [
        Some(("Sight", format!("It runs centre to centre. {blockers} and some terrain block it."))),
        Some(("Melee", "Hand-to-hand fights are set out, step by step, on the Turn page.".into())),
        scenario.steps.entries().find_map(|step| match step {
            Step::Battle(battle) => {
                Some(("Morale", TextContext::new(scenario, SideId::default()).effects(&[battle.morale?])))
            }
            _ => None,
        }),
        Some(("Modifiers", "A plus helps whoever rolls. For a shot, they describe the target.".into())),
        own,
        rules.massed_at.map(|least| ("Massed", format!("A party of {least} or more."))),
        (rules.square_fires_percent < 100)
            .then(|| ("Square", format!("{}% of it can fire.", rules.square_fires_percent))),
    ];
    let weapons = rules
        .weapons
        .entries()
        .map(|weapon| (capital(&weapon.name), chances::weapon(scenario, weapon, firer)));
    weapons.chain(facts.into_iter().flatten().map(|(term, text)| (term.into(), text))).collect()
}
