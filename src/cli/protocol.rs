//! `engine`: one JSON line at the start, and one for each line read.

use std::io::{self, BufRead, Read, Write};

use serde_json::{Map, Value as Json, json};

use super::args::{Battle, People};
use super::failure::{Failure, complain};
use super::home::Home;
use super::screen::loss;
use crate::content::printable;
use crate::engine::Sort;
use crate::engine::{Piece, Refusal, View};
use crate::sim::MOST_ACTIONS;
use crate::table::{Autosave, Command, Table};

const LONGEST_LINE: u64 = 1 << 16;

pub fn run(home: &Home, battle: &Battle, people: &People) -> Result<(), Failure> {
    let setup = battle.setup(&home.library, &people.player)?;
    let save = people.save.as_deref().map(Autosave::create).transpose()?;
    let mut table = Table::new(setup, battle.seed(), save);
    let (mut input, mut out) = (io::stdin().lock(), io::stdout().lock());

    let (mut verdict, mut reported, mut was_saving) = (Ok(()), 0, true);
    loop {
        let reply = match verdict {
            Ok(()) => {
                (0..MOST_ACTIONS).take_while(|_| table.let_computer_act()).for_each(drop);
                reply(&table, std::mem::replace(&mut reported, table.log_len()))
            }
            Err(Refusal { reason, .. }) => json!({ "error": printable(&reason) }),
        };
        writeln!(out, "{reply}")?;
        out.flush()?;

        table.sync();
        if let (Some(path), Some(trouble), true) = (table.save_path(), table.save_trouble(), was_saving) {
            complain(&format!("warning: cannot save to {}: {trouble}", path.display()));
        }
        was_saving = table.save_trouble().is_none();

        let Some(line) = next_line(&mut input)? else {
            table.sync();
            return table
                .save_trouble()
                .map_or(Ok(()), |trouble| Err(Failure::Other(loss(&trouble.to_string()))));
        };
        verdict = line.and_then(|line| obey(&mut table, &line));
    }
}

/// `None` at the end of the input.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, Refusal>>> {
    let mut line = Vec::new();
    let length = input.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(Refusal::new("The line is too long."))));
    }
    Ok((length > 0).then(|| Ok(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').into())))
}

fn obey(table: &mut Table, line: &str) -> Result<(), Refusal> {
    let view = table.actor_view();
    match Command::read(view, line)? {
        command @ (Command::Act(_) | Command::Dice(_)) => table.command(&command),
        Command::Resign(side) if view.side() == Some(side) => table.command(&Command::Resign(side)),
        _ => Err(Refusal::new(format!("`{}` is not an action.", line.trim()))),
    }
}

fn reply(table: &Table, reported: usize) -> Json {
    let (view, codec) = (table.actor_view(), table.codec());
    json!({
        "to_act": codec.write(&view.to_act()),
        "prompt": view.prompt(),
        "actions": view.actions().iter().map(|&action| view.write(action)).collect::<Json>(),
        "events": table.log(reported, view.side()).map(|event| codec.write_event(&event)).collect::<Json>(),
        "view": codec.write(&describe(view)),
        "result": codec.write(&view.outcome()),
    })
}

fn describe(view: View) -> Json {
    let (sides, wings) = (&view.scenario().rules.sides, &view.scenario().board.wings);
    let tracks = &view.scenario().rules.tracks;
    let piece = |(id, piece): (_, &Piece)| {
        let mut entry = json!({
            "hex": piece.hex(),
            "place": view.place(id), "kind": piece.kind, "side": piece.side, "wing": piece.wing,
            "strength": piece.strength, "ordered": piece.orders.is_some(),
        });
        if piece.brigade.is_some() {
            entry["brigade"] = json!(piece.brigade);
            entry["markers"] = (view.scenario().rules.units[piece.kind].strength - piece.strength).into();
        }
        if piece.casualties > 0 {
            entry["casualties"] = piece.casualties.into();
        }
        if let (Some(entry), Json::Object(party)) = (entry.as_object_mut(), json!(piece.party)) {
            entry.extend(party);
        }
        entry
    };
    let on = |effect| view.bearers(effect).map(|id| view.piece(id).hex()).collect::<Vec<_>>();
    let hands = wings.indices().filter_map(|wing| Some((wings.id(wing).into(), json!(view.hand(wing)?))));
    json!({
        "stage": view.stage(),
        "round": view.round(),
        "tracks": tracks.indices().map(|track| (tracks.id(track).into(), view.track(track).into())).collect::<Map<_, _>>(),
        "turn": view.turn(),
        "hand": view.to_act().and_then(|wing| view.hand(wing)).unwrap_or_default(),
        "hands": hands.collect::<Map<_, _>>(),
        "hand_sizes": wings.indices().map(|wing| (wings.id(wing).into(), view.hand_size(wing).into())).collect::<Map<_, _>>(),
        "deck_size": view.pile_size(),
        "card_in_play": view.card_in_play(),
    "in_force": view.in_force().iter().map(|effect| json!({ "wing": effect.wing, "card": effect.card, "terms": effect.terms, "on": on(effect) })).collect::<Json>(),
        "flags_lost": sides.indices().map(|side| (sides.id(side).into(), view.standing().flags[side].lost.into())).collect::<Map<_, _>>(),
        "pieces": view.forces().iter().map(piece).collect::<Json>(),
        "edges": view.works().iter().collect::<Vec<_>>(),
        "siege": (view.scenario().rules.sort == Sort::Siege).then(|| view.siege()),
        "holders": view.standing().holders.iter().map(|&(zone, side)| (view.scenario().rules.zones.id(zone).into(), json!(side))).collect::<Map<_, _>>(),
        "objectives": view.standing().held.iter().map(|(id, side)| (view.scenario().board.objectives.id(id).into(), json!(side))).collect::<Map<_, _>>(),
        "rounds_won": view.melee().map(|melee| melee.rounds_won),
    })
}
