//! Brigades in words: their events, their units, and a melee as it stands.

use super::rules::BrigadeSort;
use crate::engine::core::captions::whose;
use crate::engine::core::words::{capital, count, count_as, list, percent};
use crate::engine::core::{
    Action, Badge, CardId, Cause, Definition, Kind, MeleeCard, Piece, PieceId, Position, Purpose, Scenario,
    SideId, SortWording, TextContext, View, Weight,
};
use crate::engine::lists::Event;
use crate::engine::shared::chances;
use crate::engine::shared::movement::Journey;
use crate::engine::shared::wording::{kind_entry, weapons};
use crate::hex::Hex;

impl SortWording for BrigadeSort {
    fn weight(&self, _: &Scenario, event: &Event) -> Option<Weight> {
        Some(match *event {
            Event::Flag { .. } | Event::Track { .. } => Weight::Silent,
            Event::Throw(ref throw) => match throw.purpose {
                Purpose::Advance | Purpose::Morale if !throw.passes() => Weight::Plain,
                Purpose::Exploitation | Purpose::Duel => Weight::Plain,
                _ => Weight::Detail,
            },
            Event::Restore { .. } => Weight::Detail,
            Event::Prevail { .. } | Event::Seize { .. } => Weight::Grave,
            _ => return None,
        })
    }

    fn event(&self, scenario: &Scenario, event: &Event) -> Option<String> {
        let rules = &scenario.rules;
        let name = |badge: Badge| capital(&whose(scenario, badge));
        let unit = |badge: Badge| unit_name(scenario, badge);
        let markers =
            |badge: Badge, left: u8| count(rules.units[badge.kind].strength.saturating_sub(left), "marker");
        let side = |side: SideId| &rules.sides[side].name;
        let went = |&Journey { piece, from, to, others, .. }: &Journey, verb: &str| {
            format!("{} {from} {verb} {to}.", if others == 0 { unit(piece) } else { name(piece) })
        };
        Some(match *event {
            Event::Throw(ref throw) if throw.purpose == Purpose::Duel => chances::scores(scenario, throw),
            Event::Throw(ref throw) if throw.purpose == Purpose::Morale => {
                let who = throw.piece.zip(throw.from).map(|(piece, hex)| format!("{} {hex}", unit(piece)))?;
                chances::tested(&who, throw, "stands firm", "wavers")
            }
            Event::Move(ref journey) => went(journey, "to"),
            Event::Retreat(ref journey) => went(journey, "back to"),
            Event::Form { piece, hex, formation, .. } => format!(
                "{} {hex}: {}.",
                name(piece),
                rules.units[piece.kind].formation(formation).unwrap_or_default()
            ),
            Event::Hit { piece, cause, .. } if rules.units[piece.kind].is_leader() => {
                format!(
                    "{} {}.",
                    unit(piece),
                    if cause == Cause::Cornered { "has nobody left to lead" } else { "is killed" }
                )
            }
            Event::Hit { piece, hex, left: 0, cause: Cause::Cornered, .. } => {
                format!("{} {hex} cannot retreat, and is lost.", unit(piece))
            }
            Event::Hit { piece, hex, left: 0, .. } => format!("{} {hex} is shot to pieces.", unit(piece)),
            Event::Hit { piece, hex, left, cause, .. } => {
                format!(
                    "{} {hex} {}: now {}.",
                    unit(piece),
                    if cause == Cause::Continuous { "under fire" } else { "hit" },
                    markers(piece, left)
                )
            }
            Event::Restore { piece, hex, strength } => {
                format!("{} {hex} recovers: now {}.", unit(piece), markers(piece, strength))
            }
            Event::Melee { piece, target, to, cards: [ours, theirs], .. } => format!(
                "Melee at {to}: {} with {}, {} with {theirs}.",
                name(piece),
                count(ours, "card"),
                name(target)
            ),
            Event::Reveal { sides, cards } => {
                // In the order that their dice are then shown in.
                let mut hands = [(sides[0], cards[0]), (sides[1], cards[1])];
                hands.sort_unstable();
                let played = hands
                    .into_iter()
                    .filter_map(|(by, card)| Some(format!("{} {}", side(by), face(scenario, card?, by))));
                format!(
                    "{}{}.",
                    played.collect::<Vec<_>>().join(" against "),
                    if cards.contains(&None) { ", unopposed" } else { "" }
                )
            }
            Event::Round { winner: Some(winner), .. } => format!("The {} win the round.", side(winner)),
            Event::Round { winner: None, .. } => "Nobody wins the round.".into(),
            Event::Prevail { piece, .. } => format!("The melee goes to {}.", whose(scenario, piece)),
            _ => return None,
        })
    }

    fn name(&self, position: Position, id: PieceId) -> String {
        whose(position.scenario, position.piece(id).badge())
    }

    fn formation(&self, position: Position, id: PieceId) -> String {
        position.kind(id).formation(position.piece(id).party.formation).unwrap_or_default().into()
    }

    fn piece(&self, position: Position, id: PieceId) -> String {
        format!("{}, {}", unit_name(position.scenario, position.piece(id).badge()), markers(position, id))
    }

    fn caption(&self, position: Position, action: Action) -> Option<String> {
        let Action::Target(id) = action else { return None };
        Some(one_of_a_stack(position, id))
    }

    fn kind(&self, scenario: &Scenario, kind: &Kind) -> String {
        let far = format!("{} markers remove it. Far from the enemy it moves", kind.strength);
        let moves = match (&kind.brigade().formations[..], &kind.leads) {
            (_, Some(leads)) => leads
                .aid
                .map(|aid| {
                    format!(
                        "Adds up to {} to a roll to obey or for morale. He is killed if {} is at most {} \
                         times that.",
                        aid.most, aid.roll, aid.risk
                    )
                })
                .unwrap_or_default(),
            ([column, deployed, ..], _) => format!(
                "{far} {} ({column}) or {} ({deployed}); only the second fires.",
                kind.march, kind.moves
            ),
            _ => format!("{far} {}.", kind.moves),
        };
        kind_entry(scenario, kind, moves, None)
    }

    fn battle_page(&self, scenario: &Scenario) -> Vec<Definition> {
        weapons(scenario, "unit", None)
    }
}

/// "2nd battalion K7, 1 marker".
pub fn one_of_a_stack(position: Position, id: PieceId) -> String {
    let piece = position.piece(id);
    format!(
        "{} {}, {}",
        capital(&numbered(position.scenario, piece.badge())),
        piece.hex(),
        markers(position, id)
    )
}

/// "Marchal 2nd battalion".
fn unit_name(scenario: &Scenario, badge: Badge) -> String {
    format!("{} {}", capital(&whose(scenario, badge)), numbered(scenario, badge))
}

/// "2nd battalion", where its brigade began with several. An event that was read from a save does not say which.
fn numbered(scenario: &Scenario, badge: Badge) -> String {
    let (pieces, name) = (&scenario.board.pieces, &scenario.rules.units[badge.kind].name);
    let ids = std::iter::successors(Some(PieceId::default()), |id| Some(id.next()));
    let alike: Vec<PieceId> = ids
        .zip(pieces)
        .filter(|(_, placed)| (placed.kind, placed.brigade) == (badge.kind, badge.brigade))
        .map(|(id, _)| id)
        .collect();
    match alike.iter().position(|&id| Some(id) == badge.id.0).filter(|_| alike.len() > 1) {
        Some(place) => format!("{}{} {name}", place + 1, ["st", "nd", "rd"].get(place).unwrap_or(&"th")),
        None => name.clone(),
    }
}

fn markers(position: Position, id: PieceId) -> String {
    count(position.kind(id).strength - position.piece(id).strength, "marker")
}

/// "Cold Steel (5)".
fn face(scenario: &Scenario, card: CardId, side: SideId) -> String {
    let name = TextContext::new(scenario, side).card_name(card);
    match scenario.deck.cards[card].melee {
        Some(MeleeCard::Number(number)) => format!("{name} ({number})"),
        _ => name.into(),
    }
}

/// All that stands in a hex, a line for each sort: "3 battalions, line. Markers 0 2 1".
pub fn units(view: View, hex: Hex) -> Vec<String> {
    let scenario = view.scenario();
    let mut pieces: Vec<&Piece> = view.forces().at(hex).map(|id| view.piece(id)).collect();
    let Some(&first) = pieces.first() else { return Vec::new() };
    let has_leader = view.forces().iter().any(|(_, piece)| piece.is_leader && piece.brigade == first.brigade);
    let heading = format!(
        "{}, of {}{}",
        capital(&whose(scenario, first.badge())),
        scenario.board.wings[first.wing].name,
        if has_leader { "" } else { ", no brigadier" }
    );
    pieces.sort_by_key(|piece| (piece.kind, piece.party.formation as u8));
    let lines = pieces
        .chunk_by(|one, other| (one.kind, one.party.formation) == (other.kind, other.party.formation))
        .map(|alike| {
            let kind = &scenario.rules.units[alike[0].kind];
            if alike[0].is_leader {
                return format!("With the {}.", kind.name);
            }
            let formation =
                kind.formation(alike[0].party.formation).map(|name| format!(", {name}")).unwrap_or_default();
            let markers: Vec<String> =
                alike.iter().map(|piece| (kind.strength - piece.strength).to_string()).collect();
            format!(
                "{}{formation}. Markers {}, of {}.",
                count_as(alike.len() as u32, &kind.name, &kind.plural()),
                markers.join(" "),
                kind.strength
            )
        });
    std::iter::once(heading).chain(lines).collect()
}

/// The melee that is under way, a line for each side.
pub fn melee(view: View) -> Vec<String> {
    let Some(melee) = view.melee() else { return Vec::new() };
    let line = |(id, rounds)| {
        let piece = view.piece(id);
        let facts = [
            Some(format!("{} won", count(rounds, "round"))),
            Some(format!("{} left", count(view.hand_size(view.commander(piece.wing)) as u32, "card"))),
            view.morale(id, 1).map(|chance| format!("morale {} if fired on", percent(chance))),
        ];
        format!(
            "{}: {}.",
            capital(&whose(view.scenario(), piece.badge())),
            list(facts.into_iter().flatten(), "and")
        )
    };
    melee.leads.into_iter().zip(melee.rounds_won).map(line).collect()
}
