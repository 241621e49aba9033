//! Actions as lines of text, for saves and the line protocol.

use super::{Action, Id, PieceId, Position, Refusal, Role, Roster, Scenario, Section, Storey, WingId};
use crate::hex::{Direction, Hex};

/// Follows an action to say that it means the leader in a hex, and not the unit.
const BY_HIMSELF: &str = "leader";

/// Where a piece moves to, when it leaves by an exit.
const OFF: &str = "off";
const ROOF: &str = ".roof";

fn spot(scenario: &Scenario, hex: Hex) -> String {
    format!("{hex}{}", if scenario.storey(hex) == Storey::Roof { ROOF } else { "" })
}

/// `E5`; or in a stack of parties, `E5.2`.
pub fn place(position: Position, id: PieceId) -> String {
    let hex = position.piece(id).hex();
    let name = spot(position.scenario, hex);
    let stack: Vec<PieceId> =
        position.state.forces.at(hex).filter(|&other| !position.piece(other).is_leader).collect();
    match stack.iter().position(|&other| other == id) {
        Some(index) if stack.len() > 1 => format!("{name}.{}", index + 1),
        _ => name,
    }
}

pub fn write(position: Position, action: Action) -> String {
    let Position { scenario, state } = position;
    let card = |card| scenario.deck.cards.id(card);
    let by = |verb: &str, id: PieceId, object: Option<String>| {
        let piece = &state.forces[id];
        let words = std::iter::once(place(position, id)).chain(object);
        let words: Vec<String> = words.chain(piece.is_leader.then(|| BY_HIMSELF.to_owned())).collect();
        format!("{verb} {}", words.join(" "))
    };
    match action {
        Action::Swap { mine, theirs, with } if scenario.allies_of(with).count() > 1 => {
            format!("swap {} {} {}", card(mine), card(theirs), scenario.board.wings.id(with))
        }
        Action::Swap { mine, theirs, .. } => format!("swap {} {}", card(mine), card(theirs)),
        Action::Accept => "accept".into(),
        Action::Refuse => "refuse".into(),
        Action::Play(id) => format!("play {}", card(id)),
        Action::React(id) => format!("react {}", card(id)),
        Action::Keep(id) => format!("keep {}", card(id)),
        Action::Choose(number) => format!("choose {number}"),
        Action::Section(section) => format!("section {}", section.name()),
        Action::Order(piece) => by("order", piece, None),
        Action::Move(piece, to) => by("move", piece, Some(spot(scenario, to))),
        Action::Exit(piece) => by("move", piece, Some(OFF.into())),
        Action::Battle(piece, to) => by("battle", piece, Some(spot(scenario, to))),
        Action::Split(piece) => by("split", piece, None),
        Action::Target(piece) => by("target", piece, None),
        Action::Take(number) => format!("take {number}"),
        Action::TakeLed(number) => format!("take {number} {BY_HIMSELF}"),
        Action::Search(piece) => by("search", piece, None),
        Action::Convert(hits) => format!("convert {hits}"),
        Action::Retreat(to) => format!("retreat {to}"),
        Action::Pick(piece) => by("pick", piece, None),
        Action::Build(side) => format!("build {} {}", side.id(), side.clockwise().id()),
        Action::Clear(hex) => format!("clear {hex}"),
        Action::Restore(piece) => by("restore", piece, None),
        Action::Bring(kind) => format!("bring {}", scenario.rules.units.id(kind)),
        Action::To(hex) => format!("to {}", spot(scenario, hex)),
        Action::Post(zone) => format!("post {}", scenario.rules.zones.id(zone)),
        Action::Dig(side) => format!("dig {}", side.id()),
        Action::Raise(zone) => format!("raise {}", scenario.rules.zones.id(zone)),
        Action::GiveUp(zone) => format!("abandon {}", scenario.rules.zones.id(zone)),
        Action::Hold(zone) => format!("hold {}", scenario.rules.zones.id(zone)),
        Action::Aid(aid) => format!("aid {aid}"),
        Action::Form => "form".into(),
        Action::Stay => "stay".into(),
        Action::Done => "done".into(),
    }
}

/// Reads any action that makes sense on this board, legal or not. Its cards are those of `wing`.
pub fn read(position: Position, wing: WingId, line: &str) -> Result<Action, Refusal> {
    let Position { scenario, state } = position;
    let line = line.to_lowercase();
    let words: Vec<&str> = line.split_whitespace().collect();
    let (words, by_himself) = match words.as_slice() {
        [rest @ .., BY_HIMSELF] if rest.get(1).is_some_and(|word| word.parse::<Hex>().is_ok()) => {
            (rest, true)
        }
        all => (all, false),
    };

    let card =
        |id: &str| find(&scenario.deck.cards, "card", id).map(|card| scenario.deck.as_held_by(wing, card));
    let number =
        |word: &str| word.parse().map_err(|_| Refusal::new(format!("`{word}` is not a small number.")));
    let zone = |id: &str| find(&scenario.rules.zones, "zone", id);
    let hex = |word: &str| read_spot(scenario, word);
    let piece = |word: &str| {
        let (hex, nth) = word
            .rsplit_once('.')
            .filter(|_| !word.ends_with(ROOF))
            .map_or(Ok((hex(word), 1)), |(at, nth)| number(nth).map(|nth: u8| (hex(at), nth)))?;
        let mut stack = state.forces.at(hex?).filter(|&id| state.forces[id].is_leader == by_himself);
        let (found, hex) =
            (usize::from(nth).checked_sub(1).and_then(|skipped| stack.nth(skipped)), word.to_uppercase());
        found.ok_or_else(|| {
            Refusal::new(format!("There is no {} at {hex}.", if by_himself { BY_HIMSELF } else { "unit" }))
        })
    };

    Ok(match *words {
        ["order", at] => Action::Order(piece(at)?),
        ["move", from, OFF] => Action::Exit(piece(from)?),
        ["move", from, to] => Action::Move(piece(from)?, hex(to)?),
        ["battle", from, to] => Action::Battle(piece(from)?, hex(to)?),
        ["split", at] => Action::Split(piece(at)?),
        ["target", at] => Action::Target(piece(at)?),
        ["pick", at] => Action::Pick(piece(at)?),
        ["restore", at] => Action::Restore(piece(at)?),
        _ if by_himself => return Err(unknown(&line)),
        ["swap", mine, theirs] => {
            let ally = scenario.partners_of(wing).chain(scenario.allies_of(wing)).next();
            let with = ally.ok_or_else(|| Refusal::new("This wing has no ally to swap with."))?;
            Action::Swap { mine: card(mine)?, theirs: card(theirs)?, with }
        }
        ["swap", mine, theirs, with] => Action::Swap {
            mine: card(mine)?,
            theirs: card(theirs)?,
            with: find(&scenario.board.wings, "wing", with)?,
        },
        ["accept"] => Action::Accept,
        ["refuse"] => Action::Refuse,
        ["play", id] => Action::Play(card(id)?),
        ["react", id] => Action::React(card(id)?),
        ["keep", id] => Action::Keep(card(id)?),
        ["choose", n] => Action::Choose(number(n)?),
        ["section", name] => Action::Section(
            Section::named(name).ok_or_else(|| Refusal::new("A section is left, centre or right."))?,
        ),
        ["take", n, BY_HIMSELF] => Action::TakeLed(number(n)?),
        ["search", at] => Action::Search(piece(at)?),
        ["take", n] => Action::Take(number(n)?),
        ["convert", n] => Action::Convert(number(n)?),
        ["retreat", to] => Action::Retreat(hex(to)?),
        ["build", first, second] => {
            let is_pair = |side: &Direction| {
                let pair = [side.id(), side.clockwise().id()];
                pair == [first, second] || pair == [second, first]
            };
            let side = Direction::ALL.into_iter().find(is_pair);
            Action::Build(side.ok_or_else(|| Refusal::new("Name two adjoining sides, such as `nw ne`."))?)
        }
        ["clear", at] => Action::Clear(hex(at)?),
        ["bring", id] => Action::Bring(find(&scenario.rules.units, "unit", id)?),
        ["to", at] => Action::To(hex(at)?),
        ["post", id] => Action::Post(zone(id)?),
        ["dig", id] => Action::Dig(
            Direction::ALL
                .into_iter()
                .find(|side| side.id() == id)
                .ok_or_else(|| Refusal::new("Name a side, such as `ne`."))?,
        ),
        ["raise", id] => Action::Raise(zone(id)?),
        ["abandon", id] => Action::GiveUp(zone(id)?),
        ["hold", id] => Action::Hold(zone(id)?),
        ["aid", n] => Action::Aid(number(n)?),
        ["form"] => Action::Form,
        ["stay"] => Action::Stay,
        ["done"] => Action::Done,
        _ => return Err(unknown(&line)),
    })
}

/// A roof may be named by any hex of its building.
fn read_spot(scenario: &Scenario, word: &str) -> Result<Hex, Refusal> {
    let below = word.strip_suffix(ROOF);
    match below.unwrap_or(word).parse::<Hex>() {
        Ok(hex) if !scenario.board.grid.contains(hex) => {
            Err(Refusal::new(format!("{hex} is off the board.")))
        }
        Ok(hex) if below.is_some() => scenario
            .zone_at(hex, Role::Building)
            .and_then(|building| scenario.roof_of(building))
            .ok_or_else(|| Refusal::new(format!("There is no roof over {hex}."))),
        Ok(hex) => Ok(hex),
        Err(error) => Err(Refusal::new(format!("{error}."))),
    }
}

fn unknown(line: &str) -> Refusal {
    Refusal::new(format!("`{}` is not an action.", line.trim()))
}

fn find<I: Id, T>(roster: &Roster<I, T>, noun: &str, id: &str) -> Result<I, Refusal> {
    roster.find(id).ok_or_else(|| Refusal::new(format!("There is no {noun} called `{id}`.")))
}
