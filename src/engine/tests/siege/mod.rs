//! Rorke's Drift, on its own map. In a duel the British die is written first.
//!
//! ```text
//!                      G3  H3  I3  J3  K3  L3  M3
//!        C4  D4  E4  F4 |G4  H4  I4 :J4  K4  L4 :M4|
//!      C5 |D5  E5  F5  G5  H5  I5  J5 :K5  L5  M5 :N5|
//!        C6 [D6  E6] F6  G6  H6  I6 :J6 [K6  L6] M6|
//!      C7 [D7  E7  F7] G7  H7  I7  J7 [K7  L7  M7]
//!        C8  D8  E8  F8  G8  H8  I8  J8  K8  L8
//! ```
//!
//! E6 and K6 are the roofs, D6 is Hook's room, and L5 and I5 are the sites for a redoubt.

mod assault;
mod board;
mod buildings;
mod dispatch;
mod fire;
mod house_rules;
mod melee;
mod morale;
mod movement;
mod notation;
mod previews;
mod redoubt;
mod replay;
mod solo;
mod whole_games;
mod wings;
mod zulu_fire;

use super::field::hex;
use super::fight::Fight;
use super::parties::{PAUSE, rewritten};
use crate::content::Files;
use crate::engine::core::{Forces, State};
use crate::engine::{Badge, Event, Game, Journal, Piece, PieceId, Scenario, Stance};

const TERRACE: &str = "riflemen 19 induna I10";

/// The post just before its first turn, with only these pieces: `"soldier 3 chard K4, patient D6"`.
/// A full company is written as its stance: `"lying H1, charging J1, at-wall H3 I3, over H4"`.
fn post(pieces: &str) -> Fight {
    post_under("", pieces)
}

fn post_under(house_rule: &str, pieces: &str) -> Fight {
    let files = Files::inline("extends = 'rorkes-drift'", &format!("{PAUSE}{house_rule}"), "").unwrap();
    let scenario = rewritten(&files, |_, _, text| text.replace("british = [", "british = ['pause', "));
    let mut state = State { forces: Forces::new(scenario.board.grid), ..State::new(&scenario, 1) };
    for words in pieces.split_terminator(',') {
        state.forces.add(piece(&scenario, words));
    }
    Fight::new(Game::from_turn(scenario.into(), state, &mut Journal::default()))
}

fn piece(scenario: &Scenario, text: &str) -> Piece {
    let words: Vec<&str> = text.split_whitespace().collect();
    let mut stances = ["lying", "charging", "at-wall", "over"].into_iter().zip([
        Stance::Lying,
        Stance::Charging,
        Stance::AtWall,
        Stance::Over,
    ]);
    let stance = stances.find(|(word, _)| *word == words[0]).map(|(_, stance)| stance);
    let (kind, strength, key, at, flank) = match words[..] {
        [_, at, ref flank @ ..] if stance.is_some() => ("company", 54, Some("induna"), at, flank.first()),
        [kind, at] => (kind, 1, None, at, None),
        [kind, strength, ref key @ .., at] => {
            (kind, strength.parse().unwrap(), key.first().copied(), at, None)
        }
        _ => panic!("`{text}` is no piece"),
    };
    let units = &scenario.rules.units;
    let kind = units.find(kind).unwrap();
    let wing = scenario.wings_of(units[kind].side).next().unwrap();
    let mut piece = Piece::new(scenario, Badge::new(kind, wing), hex(at), strength);
    piece.party.key = key.map(|key| units.find(key).unwrap());
    if stance.is_some() {
        let party = &mut piece.party;
        (party.stance, party.flank) = (stance, flank.copied().map(hex));
        (party.home, party.mustered) = (Some(hex(at)), strength);
    }
    piece
}

/// The turn after five men have finished the redoubt at L5.
fn with_redoubt(pieces: &str) -> Fight {
    let mut fight = post(&format!("soldier 5 L5, {pieces}"));
    fight.redeploy("raise store-redoubt", "").step("labour", "").pass();
    fight
}

/// So many dice that all show one number.
fn many(count: usize, pips: u8) -> String {
    format!("{pips} ").repeat(count)
}

/// Two dice that come to a total.
fn two(total: u8) -> String {
    format!("{} {}", total / 2, total.div_ceil(2))
}

/// The dice of a full front rank. Those that do not kill miss by one.
fn killing(men: usize) -> String {
    many(men, 6) + &many(33 - men, 5)
}

impl Fight {
    /// Opens a phase of fire.
    fn firing(&mut self, step: &str) -> &mut Self {
        self.step("everyone", "").step(step, "")
    }

    /// The whole of the British movement.
    fn redeploy(&mut self, lines: &str, dice: &str) -> &mut Self {
        self.step("redeploy", "").throw(lines, dice).finish("")
    }

    /// Opens the Zulu movement, and picks a unit.
    fn moving(&mut self, unit: &str) -> &mut Self {
        self.step("assault", "").act(&format!("pick {unit}"))
    }

    fn moving_climbers(&mut self, dice: &str) -> &mut Self {
        self.step("climbers", "").step("climbers-move", dice)
    }

    /// The dice for a door. The unit then fails to climb, and to start a fire.
    fn battering(&mut self, dice: &str) -> &mut Self {
        self.step("storm", &format!("{dice} | 1 1 1 1 1 | 1 1"))
    }

    /// Takes it that a unit has had so many casualties in this phase.
    fn suffering(&mut self, unit: &str, casualties: u8) -> &mut Self {
        self.piece(unit).casualties = casualties;
        self
    }

    fn routing(&mut self, unit: &str) -> &mut Self {
        self.suffering(unit, 2).step("morale", "1 1")
    }

    fn id(&self, at: &str) -> PieceId {
        self.game.state.forces.at(hex(at)).next().unwrap_or_else(|| panic!("nobody is at {at}"))
    }

    fn stance(&self, unit: &str) -> Stance {
        self.game.state.forces[self.id(unit)].party.stance.unwrap()
    }

    /// Where units have routed from so far, in order.
    fn routs(&self) -> Vec<String> {
        let rout =
            |event: &Event| if let Event::Break { hex, .. } = event { Some(hex.to_string()) } else { None };
        self.journal.events.iter().filter_map(rout).collect()
    }

    /// What stands between two hexes, with any damage: `"door 12"`, `"hole"` or `""`.
    fn between(&self, one: &str, other: &str) -> String {
        let Some(work) = self.game.state.works.between(hex(one), hex(other)) else { return String::new() };
        let id = self.game.scenario.rules.features.id(work.kind);
        if work.damage > 0 { format!("{id} {}", work.damage) } else { id.into() }
    }
}
