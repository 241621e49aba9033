//! Figures that come on by the dice: in parties along the edges of the board, or out of a zone on it.

use schemars::JsonSchema;
use serde::Deserialize;

use super::escape::Escape;
use crate::engine::core::{
    Badge, IdSet, KindId, Need, Perform, Piece, Play, Purpose, Roll, Scenario, TextContext, TrackId, ZoneId,
    words,
};
use crate::engine::core::{Board, Position, SideId, View};
use crate::engine::lists::Step;
use crate::engine::shared::stacking::has_room;
use crate::engine::shared::throw::Throw;
use crate::hex::Hex;

/// Figures come onto the board.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Enter {
    /// The kind that comes on.
    unit: KindId,
    /// For each party. With none, they come singly.
    figures: Option<Roll>,
    pub escape: Option<Escape>,
    /// The figures that are still to come. With none there is no limit.
    from: Option<TrackId>,
    /// Nobody comes before this round.
    #[serde(default)]
    first_round: u32,
    /// Nobody more comes once the enemy has set foot in this zone.
    until_entered: Option<ZoneId>,
    /// A party enters on each, at its middle.
    #[serde(default)]
    edges: IdSet<ZoneId>,
    /// With these, a party may enter on each edge of each one that is open.
    #[serde(default)]
    gates: Vec<Gate>,
    /// The turns of fire that each party has.
    ammunition: Option<Roll>,
    #[serde(default)]
    key_figures: Vec<KeyFigure>,
}

/// It opens for good when the enemy first sets foot in it.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Gate {
    /// Where it is.
    pub zone: ZoneId,
    roll: Roll,
    pub needs: Need,
    /// No more than these come by this gate.
    pub from: Option<TrackId>,
}

/// A named man among those who come on.
#[derive(Debug, Deserialize, JsonSchema)]
struct KeyFigure {
    /// His kind.
    unit: KindId,
    /// He is this one, counting every figure that has entered.
    nth: Option<u16>,
    /// He is in the first party of this many.
    first_party_of: Option<u8>,
}

/// Figures that have yet to come on at one place.
#[derive(Clone, Copy, Debug)]
pub struct Reserve {
    pub side: SideId,
    pub hex: Hex,
    /// Its share of those who are left.
    pub figures: f64,
    /// That some come in a turn. It is 0 at a gate that has not opened.
    pub chance: f64,
}

/// A stretch of one edge that parties come on by: the whole of it, or what lies in a gate.
#[derive(Clone, Copy)]
struct Entry<'a> {
    edge: ZoneId,
    gate: Option<&'a Gate>,
}

impl Entry<'_> {
    fn hexes(self, board: &Board) -> impl Iterator<Item = Hex> {
        let zone = self.gate.map_or(self.edge, |gate| gate.zone);
        board.zones[self.edge].iter().copied().filter(move |&hex| board.zones_at[hex].contains(zone))
    }

    fn middle(self, board: &Board) -> Option<Hex> {
        self.hexes(board).nth(self.hexes(board).count() / 2)
    }

    fn reserve(self) -> Option<TrackId> {
        self.gate?.from
    }
}

impl Perform for Enter {
    fn perform(&self, play: &mut Play) {
        if play.state.turn.round < self.first_round || self.has_ceased(play.position()) {
            return;
        }
        if let Some((escape, from)) = self.escape.as_ref().zip(self.from) {
            escape.attempt(play, self.unit, from);
        }
        for entry in self.entries() {
            let middle = entry.middle(&play.scenario.board);
            let Some(hex) = middle.filter(|_| self.is_open(play.position(), entry)) else { continue };
            let comes = entry.gate.is_none_or(|gate| {
                self.waiting(play.position(), gate.from) > 0
                    && Throw {
                        to: Some(hex),
                        needs: Some(gate.needs),
                        ..Throw::new(play, Purpose::Entry, gate.roll)
                    }
                    .report(play)
                    .passes()
            });
            if comes {
                self.bring_party(play, entry, hex);
            }
        }
    }

    fn brings_on(&self, position: Position, side: SideId) -> bool {
        position.scenario.rules.units[self.unit].side == side
            && !self.has_ceased(position)
            && self.waiting(position, None) > 0
            && (self.gates.is_empty() || self.gates.iter().any(|gate| self.waiting(position, gate.from) > 0))
    }

    fn die(&self) -> Option<Purpose> {
        self.escape.as_ref().map(|_| Purpose::Escape)
    }

    fn describe(&self, context: TextContext) -> String {
        if let Some(escape) = &self.escape {
            return escape.describe(context);
        }
        let rules = &context.scenario.rules;
        let edges = words::list(self.edges.iter().map(|edge| rules.zones[edge].name.clone()), "and");
        let who = format!(
            "{} {}",
            self.figures.map_or("Single".into(), |roll| roll.to_string()),
            rules.units[self.unit].plural()
        );
        let gates = self.gates.iter().map(|gate| {
            let reserve = gate.from.map(|from| format!(" (it has {})", rules.tracks[from].start));
            format!("{} on {}{}", rules.zones[gate.zone].name, gate.needs, reserve.unwrap_or_default())
        });
        let text = match words::list(gates, "and") {
            gates if gates.is_empty() => format!("{who} enter on {edges}"),
            gates => format!(
                "A zone opens when the enemy enters it. Roll for {edges} of each: {gates}. Each success \
                 brings {who}"
            ),
        };
        let in_all = self.from.map(|from| format!(", from {} in all", rules.tracks[from].start));
        words::sentences([
            Some(format!("{text}{}.", in_all.unwrap_or_default())),
            (self.first_round > 1).then(|| format!("The first come in round {}.", self.first_round)),
            self.until_entered.map(|zone| {
                format!("They come every turn, until the enemy has reached {}.", rules.zones[zone].name)
            }),
            self.ammunition.map(|roll| format!("Each party has ammunition for {roll} turns of fire.")),
        ])
    }
}

impl Enter {
    fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let gates = self.gates.iter().map(Some).chain(self.gates.is_empty().then_some(None));
        gates.flat_map(|gate| self.edges.iter().map(move |edge| Entry { edge, gate }))
    }

    /// How many can still come, by a gate that has this reserve. With no track to count them, there is no end of them.
    fn waiting(&self, position: Position, reserve: Option<TrackId>) -> u16 {
        self.from
            .into_iter()
            .chain(reserve)
            .map(|track| position.state.tracks[track])
            .min()
            .unwrap_or(u16::MAX)
    }
    fn is_open(&self, position: Position, entry: Entry) -> bool {
        entry.gate.is_none_or(|gate| self.has_enemy_entered(position, gate.zone))
    }

    fn has_ceased(&self, position: Position) -> bool {
        self.until_entered.is_some_and(|zone| self.has_enemy_entered(position, zone))
    }

    fn has_enemy_entered(&self, Position { scenario, state }: Position, zone: ZoneId) -> bool {
        state.entered[scenario.rules.enemy_of(scenario.rules.units[self.unit].side)].contains(zone)
    }

    fn reserve(&self, position: Position, entry: Entry) -> Option<Reserve> {
        let figures = f64::from(self.waiting(position, entry.reserve())) / self.edges.iter().count() as f64;
        let chance = match entry.gate {
            None => f64::from(position.state.turn.round + 1 >= self.first_round),
            Some(gate) if self.is_open(position, entry) => gate.roll.chance_of(gate.needs),
            Some(_) => 0.0,
        };
        let hex = entry.middle(&position.scenario.board).filter(|_| figures > 0.0)?;
        Some(Reserve { side: position.scenario.rules.units[self.unit].side, hex, figures, chance })
    }

    fn bring_party(&self, play: &mut Play, entry: Entry, middle: Hex) {
        let (scenario, waiting) = (play.scenario, self.waiting(play.position(), entry.reserve()));
        if waiting == 0 || play.state.forces.is_full() {
            return;
        }
        let rolled = self
            .figures
            .map_or(1, |roll| Throw::new(play, Purpose::Arrivals, roll).at(middle).report(play).total());
        let figures = rolled.min(waiting).min(scenario.rules.units[self.unit].strength.into()) as u8;
        let piece = Piece::new(scenario, Badge::new(self.unit, play.wing()), middle, figures);
        let open =
            self.entries().filter(|other| other.edge == entry.edge && self.is_open(play.position(), *other));
        let free = open
            .flat_map(|other| other.hexes(&scenario.board))
            .filter(|&hex| scenario.admits(self.unit, hex) && has_room(play.position(), &piece, hex));
        // With nowhere to stand, they wait for another turn.
        let Some(hex) = free.min_by_key(|hex| hex.distance(middle)) else { return };

        let mut piece = Piece::new(scenario, piece.badge(), hex, figures);
        let before = self
            .from
            .map_or(0, |from| scenario.rules.tracks[from].start.saturating_sub(play.state.tracks[from]));
        let is_among = |key: &&KeyFigure| {
            key.nth.is_some_and(|nth| nth > before && nth - before <= figures.into())
                || (key.first_party_of == Some(figures) && !play.state.appeared.contains(key.unit))
        };
        piece.party.key = self.key_figures.iter().find(is_among).map(|key| key.unit);
        piece.party.ammunition = self
            .ammunition
            .map(|roll| Throw::new(play, Purpose::Ammunition, roll).report(play).total().min(255) as u8);
        for track in self.from.into_iter().chain(entry.reserve()) {
            play.count(track, -i32::from(figures));
        }
        play.arrive(piece);
    }
}

impl View<'_> {
    /// Where figures can still come on along an edge, as anybody can read from the rules and the tracks.
    pub fn reserves(self) -> Vec<Reserve> {
        let going_on = self.scenario().entering_steps().filter(|enter| !enter.has_ceased(self.position()));
        going_on
            .flat_map(|enter| enter.entries().filter_map(move |entry| enter.reserve(self.position(), entry)))
            .collect()
    }

    /// The zones that figures have still to escape from.
    pub fn sources(self) -> impl Iterator<Item = ZoneId> {
        let going_on = self
            .scenario()
            .entering_steps()
            .filter(move |enter| enter.from.is_none_or(|left| self.track(left) > 0));
        going_on.filter_map(|enter| Some(enter.escape.as_ref()?.zone))
    }
}

impl Scenario {
    fn entering_steps(&self) -> impl Iterator<Item = &Enter> {
        self.steps.entries().filter_map(|step| if let Step::Enter(enter) = step { Some(enter) } else { None })
    }

    /// Whether a step brings on figures of a kind that is wanted.
    pub fn enters(&self, wanted: impl Fn(KindId) -> bool) -> bool {
        self.entering_steps().any(|enter| wanted(enter.unit))
    }

    /// The zones that admit figures once the enemy has entered them.
    pub fn gates(&self) -> impl Iterator<Item = &Gate> {
        self.entering_steps().flat_map(|enter| &enter.gates)
    }

    /// The zones that figures escape from.
    pub fn sources(&self) -> impl Iterator<Item = ZoneId> {
        self.entering_steps().filter_map(|enter| Some(enter.escape.as_ref()?.zone))
    }
}
