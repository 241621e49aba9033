//! Reading a board, against its rule set and deck.

use indexmap::IndexMap;
use serde::Deserialize;

use super::map::{self, Legend};
use super::node::Node;
use super::problem::Problems;
use super::reader::Reader;
use super::rules::Steps;
use super::zones::{self, Block};
use crate::engine::scenario::number::{MOST_PIECES, within};
use crate::engine::scenario::{Army, Baseline, Board, Deck, Entering, Need, Placement, Rules, Stage, Wing};
use crate::engine::{CardId, FeatureId, Formation, KindId, SideId, Step, Work, Works, ZoneId, prose};
use crate::hex::{Direction, Grid, Hex, Lines};

const MOST_WINGS: usize = 12;

#[derive(Deserialize)]
struct BoardFile {
    name: String,
    #[serde(default)]
    briefing: String,
    map: String,
    /// By default 4 in every 13.
    flank: Option<u8>,
    #[serde(default)]
    legend: Legend,
    #[serde(default)]
    edges: Vec<EdgeFile>,
    #[serde(default)]
    zones: IndexMap<ZoneId, Vec<Block>>,
    sides: IndexMap<SideId, Army>,
    wings: Vec<WingFile>,
}

#[derive(Deserialize)]
struct EdgeFile {
    kind: FeatureId,
    hex: Option<Hex>,
    /// With none named, all six.
    #[serde(default)]
    sides: Vec<Direction>,
    /// In place of `hex`: every side that leads out of these hexes.
    #[serde(default)]
    around: Vec<Block>,
}

/// A later entry replaces an earlier one. One barrier parts two hexes, so it also replaces what is on its far side.
fn works(edges: &[EdgeFile], grid: Grid, rules: &Rules) -> Works {
    let mut works = Works::default();
    for edge in edges {
        let is_within =
            |hex: Hex| edge.hex == Some(hex) || edge.around.iter().any(|block| block.contains(hex));
        for hex in grid.hexes().filter(|&hex| is_within(hex)) {
            let is_named = |side: &Direction| edge.sides.is_empty() || edge.sides.contains(side);
            for side in Direction::ALL.into_iter().filter(is_named).filter(|&side| !is_within(hex.step(side)))
            {
                if rules.features[edge.kind].barrier.is_some() {
                    works.remove(hex.step(side), side.opposite());
                }
                works.build(Work::new(hex, side, edge.kind));
            }
        }
    }
    works
}

#[derive(Deserialize)]
struct WingFile {
    id: String,
    name: Option<String>,
    side: SideId,
    #[serde(default, deserialize_with = "within::<0, 9, _>")]
    hand: u8,
    #[serde(default)]
    starts_with: Vec<CardId>,
    #[serde(default)]
    units: Muster,
    #[serde(default)]
    brigades: IndexMap<String, BrigadeFile>,
    grade: Option<Need>,
}

#[derive(Deserialize)]
struct BrigadeFile {
    name: String,
    /// Its units start in column, or limbered.
    #[serde(default)]
    in_column: bool,
    units: Muster,
}

type Muster = IndexMap<KindId, Vec<PieceFile>>;

impl WingFile {
    /// Its own units, and then each brigade's.
    fn musters(&self) -> impl Iterator<Item = (Option<(&String, &BrigadeFile)>, &Muster)> {
        std::iter::once((None, &self.units))
            .chain(self.brigades.iter().map(|brigade| (Some(brigade), &brigade.1.units)))
    }
}

/// A piece at full strength may be written as just its hex.
#[derive(Deserialize)]
struct PieceFile {
    hex: Hex,
    strength: Option<u8>,
    key: Option<KindId>,
}

fn spell_out_pieces(owner: &mut Node) {
    let lists = owner.get_mut("units").into_iter().flat_map(Node::nodes_mut);
    for piece in lists.flat_map(Node::one_or_many_mut).filter(|piece| piece.fields().is_empty()) {
        *piece = piece.clone().under("hex");
    }
    owner.get_mut("wings").into_iter().flat_map(Node::one_or_many_mut).for_each(spell_out_pieces);
    owner.get_mut("brigades").into_iter().flat_map(Node::nodes_mut).for_each(spell_out_pieces);
}

pub fn read(
    mut root: Node,
    rules: &Rules,
    deck: &Deck,
    steps: &Steps,
    reader: &Reader,
) -> Result<Board, Problems> {
    spell_out_pieces(&mut root);
    root.take("rules");
    root.take("deck");
    let file: BoardFile = reader.verdict(reader.read(&root))?;
    let checker = Checker { file: &file, root: &root, rules, reader };
    let map = map::read(&file.map, &file.legend, root.near("map"), reader);
    checker.sides();
    checker.wings();
    checker.hands(deck, steps);
    let Some((grid, ground)) = map else { return reader.verdict(None) };

    let wing = |wing: &WingFile| {
        let name = wing.name.clone().unwrap_or_else(|| prose::capital(&wing.id));
        (
            wing.id.to_lowercase(),
            Wing {
                name,
                side: wing.side,
                hand: wing.hand,
                starts_with: wing.starts_with.clone(),
                grade: wing.grade,
            },
        )
    };
    let zones = zones::read(&file.zones, grid, rules, &root, reader);
    let breadth = if file.sides.values().any(|army| matches!(army.baseline, Baseline::West | Baseline::East))
    {
        grid.rows()
    } else {
        grid.columns()
    };
    let mut board = Board {
        zones: zones.hexes,
        zones_at: zones.at,
        zone_distances: zones.distances,
        name: file.name.clone(),
        briefing: file.briefing.trim().into(),
        grid,
        lines: Lines::new(grid),
        ground,
        flank: file.flank.unwrap_or(((breadth * 4 + 6) / 13) as u8),
        works: works(&file.edges, grid, rules),
        armies: rules.sides.indices().filter_map(|side| file.sides.get(&side).cloned()).collect(),
        wings: file.wings.iter().map(wing).collect(),
        brigades: file
            .wings
            .iter()
            .flat_map(|wing| &wing.brigades)
            .map(|(id, brigade)| (id.clone(), brigade.name.clone()))
            .collect(),
        pieces: Vec::new(),
    };
    checker.ground(&board, breadth);
    board.pieces = checker.pieces(&board);
    for leader in
        board.pieces.iter().filter(|piece| rules.has_brigades() && rules.units[piece.kind].is_leader())
    {
        let is_with_unit =
            board.pieces.iter().any(|unit| unit.hex == leader.hex && !rules.units[unit.kind].is_leader());
        reader.require(is_with_unit, root.near("wings"), || {
            format!("the leader at {} must start with a unit of his brigade", leader.hex)
        });
    }
    reader.verdict(Some(board))
}

struct Checker<'a> {
    file: &'a BoardFile,
    root: &'a Node,
    rules: &'a Rules,
    reader: &'a Reader,
}

impl Checker<'_> {
    fn sides(&self) {
        let Self { file, root, rules, reader } = *self;
        for side in rules.sides.indices() {
            let id = rules.sides.id(side);
            let node = root.near("sides").near(id);
            let wings = || file.wings.iter().filter(|wing| wing.side == side);
            let pieces = wings()
                .flat_map(|wing| wing.musters().flat_map(|(_, units)| units.values().flatten()))
                .count();
            // Figures may all come on later.
            let is_present = if rules.has_figures() { wings().next().is_some() } else { pieces > 0 };
            reader.require(is_present, root.near("wings"), || {
                format!("`{id}` needs a wing with at least one unit")
            });
            let Some(army) = file.sides.get(&side) else {
                reader.report(
                    node.problem(format!("[sides.{id}] is missing"))
                        .advising("it gives the side's `baseline`"),
                );
                continue;
            };
            if let Some(limit) = army.defeated_at.filter(|_| pieces > 0) {
                reader.require((1..=pieces).contains(&limit.into()), node.near("defeated_at"), || {
                    format!("this must be from 1 to {pieces}, the flags that `{id}` has to lose")
                });
            }
            let shares_baseline = file
                .sides
                .iter()
                .any(|(&other, enemy)| other < side && enemy.baseline != army.baseline.opposite());
            reader.require(!shares_baseline, node.near("baseline"), || {
                "the two sides need opposite baselines".into()
            });
        }
    }

    fn wings(&self) {
        let Self { file, root, rules, reader } = *self;
        reader.require(file.wings.len() <= MOST_WINGS, root.near("wings"), || {
            format!("the limit on wings is {MOST_WINGS}")
        });
        for (index, wing) in file.wings.iter().enumerate().take(MOST_WINGS) {
            let node = root.near("wings").near_item(index).near("id");
            reader.require_id(node);
            let is_new =
                file.wings[..index].iter().all(|other| other.id.to_lowercase() != wing.id.to_lowercase());
            reader.require(is_new, node, || format!("two wings are called `{}`", wing.id));
            let entry = root.near("wings").near_item(index);
            let is_misplaced =
                if rules.has_brigades() { !wing.units.is_empty() } else { !wing.brigades.is_empty() };
            reader.require(
                !is_misplaced,
                entry.near(if rules.has_brigades() { "units" } else { "brigades" }),
                || {
                    "units are listed under `brigades` if the rules have `units_per_hex`, and otherwise not"
                        .into()
                },
            );
            for field in entry.get("brigades").into_iter().flat_map(Node::fields) {
                reader.require_id(&field.key_node());
                let is_new = file.wings[..index].iter().all(|other| !other.brigades.contains_key(&field.key));
                reader.require(is_new, &field.key_node(), || {
                    format!("two brigades are called `{}`", field.key)
                });
            }
            let is_clear = rules.sides.find(&wing.id).is_none_or(|side| side == wing.side);
            reader.require(is_clear, node, || "a wing cannot have the id of the other side".into());
        }
    }

    fn hands(&self, deck: &Deck, steps: &Steps) {
        let Self { file, root, rules, reader } = *self;
        let plays_cards = |side| {
            rules
                .stages
                .entries()
                .flat_map(|stage| &stage.sequence[side])
                .any(|&step| matches!(steps[step], Step::PlayCard(_)))
        };
        let turns_cards =
            rules.stages.entries().flat_map(Stage::steps).any(|step| matches!(steps[step], Step::ByCards(_)));
        let can_be_turned =
            deck.copies().next().is_some() && deck.copies().all(|card| deck.cards[card].turned.is_some());
        reader.require(!turns_cards || can_be_turned, root, || {
            "these rules turn cards, so they need a `deck` whose cards all say `turned`".into()
        });
        if deck.cards.len() == 0
            && (rules.sides.indices().any(plays_cards)
                || steps.entries().any(|step| matches!(step, Step::CardMelee(_))))
        {
            return reader.report(root.problem("`deck` is missing: it names the deck"));
        }
        let (dealt, cards) =
            (file.wings.iter().map(|wing| usize::from(wing.hand)).sum::<usize>(), deck.copies().count());
        reader.require(dealt <= cards, root.near("wings").near_item(0).near("hand"), || {
            format!("the hands need {dealt} cards, but the deck \"{}\" has only {cards}", deck.name)
        });
        let mut taken = Vec::new();
        for (index, wing) in file.wings.iter().enumerate() {
            reader.require(
                wing.hand > 0 || !plays_cards(wing.side),
                root.near("wings").near_item(index).near("hand"),
                || "these rules play cards, so each wing needs a `hand` of from 1 to 9".into(),
            );
            reader.require(
                wing.hand == 0 || !rules.has_brigades(),
                root.near("wings").near_item(index).near("hand"),
                || "brigades are dealt their cards for each melee, and hold none between".into(),
            );
            let node = root.near("wings").near_item(index).near("starts_with");
            reader.require(wing.starts_with.len() <= wing.hand.into(), node, || {
                format!("these are more than the hand of {}", wing.hand)
            });
            for (place, &card) in wing.starts_with.iter().enumerate().take(wing.hand.into()) {
                taken.push(card);
                let copies = deck.cards[card].count;
                reader.require(
                    taken.iter().filter(|&&other| other == card).count() <= copies.into(),
                    node.near_item(place),
                    || format!("the deck \"{}\" has only {copies} of this card", deck.name),
                );
            }
        }
    }

    fn ground(&self, board: &Board, breadth: i16) {
        let Self { file, root, reader, .. } = *self;
        let widest = ((breadth - 1) / 2).max(1);
        reader.require((1..=widest).contains(&board.flank.into()), root.near("flank"), || {
            format!("on this map a flank is from 1 to {widest} hexes wide")
        });
        for (index, edge) in file.edges.iter().enumerate() {
            let node = root.near("edges").near_item(index).near("hex");
            match edge.hex {
                Some(hex) => {
                    reader.require(board.grid.contains(hex), node, || format!("{hex} is off the map"))
                }
                None => reader.require(!edge.around.is_empty(), node, || {
                    "`hex` is missing here, or else `around`".into()
                }),
            }
        }
    }

    fn pieces(&self, board: &Board) -> Vec<Placement> {
        let Self { file, root, rules, reader } = *self;
        let mut placed: Vec<Placement> = Vec::new();
        for (index, (wing, entry)) in board.wings.indices().zip(&file.wings).enumerate() {
            for (brigade, (&kind, hexes)) in
                entry.musters().flat_map(|(brigade, units)| units.iter().map(move |list| (brigade, list)))
            {
                let owner = root.near("wings").near_item(index);
                let node = brigade
                    .map_or(owner, |(id, _)| owner.near("brigades").near(id))
                    .near("units")
                    .near(rules.units.id(kind));
                let is_in_column = brigade.is_some_and(|(_, brigade)| brigade.in_column)
                    && !rules.units[kind].formations.is_empty();
                for (place, &PieceFile { hex, strength, key }) in hexes.iter().enumerate() {
                    if placed.len() == MOST_PIECES {
                        reader.report(node.problem(format!("the limit on pieces is {MOST_PIECES}")));
                        return placed;
                    }
                    let piece = Placement {
                        kind,
                        wing,
                        hex,
                        strength: strength.unwrap_or(rules.units[kind].strength),
                        key,
                        brigade: brigade.and_then(|(id, _)| board.brigades.find(id)),
                        formation: if is_in_column { Formation::Column } else { Formation::default() },
                    };
                    match self.obstacle(board, &placed, piece) {
                        Some(obstacle) => reader.report(node.near_item(place).problem(obstacle)),
                        None => placed.push(piece),
                    }
                }
            }
        }
        placed
    }

    fn obstacle(
        &self,
        board: &Board,
        placed: &[Placement],
        Placement { kind, wing, hex, strength, key, brigade, .. }: Placement,
    ) -> Option<String> {
        let (units, side) = (&self.rules.units, board.wings[wing].side);
        let name = &units[kind].name;
        let Some(terrain) = board.ground.get(hex).map(|&terrain| &self.rules.terrain[terrain]) else {
            return Some(format!("{hex} is off the map"));
        };
        let takes_room = |kind: KindId| u32::from(!units[kind].takes_no_room);
        let bulk = |kind, strength: u8, key: Option<KindId>| {
            takes_room(kind) * u32::from(strength.saturating_sub(key.is_some().into()))
                + key.map_or(0, takes_room)
        };
        let there = placed.iter().filter(|other| other.hex == hex);
        let figures: u32 = there.map(|other| bulk(other.kind, other.strength, other.key)).sum();
        let is_full = |other: &Placement| match self.rules.figures_per_hex {
            Some(limit) => figures + bulk(kind, strength, key) > limit.into(),
            None if let Some(limit) = self.rules.units_per_hex => {
                let alike = placed.iter().filter(|other| {
                    other.hex == hex && units[other.kind].is_leader() == units[kind].is_leader()
                });
                other.brigade != brigade
                    || alike.count() >= if units[kind].is_leader() { 1 } else { limit.into() }
            }
            None => units[other.kind].is_leader() == units[kind].is_leader(),
        };
        let clashes =
            |other: &&Placement| other.hex == hex && (board.wings[other.wing].side != side || is_full(other));
        if units[kind].side != side {
            Some(format!("`{}` is a unit of the other side", units.id(kind)))
        } else if !(1..=units[kind].strength).contains(&strength) {
            Some(format!("the strength of this unit is from 1 to {}", units[kind].strength))
        } else if key.is_some_and(|key| units[key].side != side || !self.rules.has_figures()) {
            Some("a key figure must be of the same side, in a game fought by figures".into())
        } else if terrain.entering == Entering::Impassable {
            Some(format!("{hex} is {}, where nothing can stand", terrain.name))
        } else if let Some(other) = placed.iter().find(clashes) {
            Some(format!("{hex} is already held by the {}", units[other.kind].name))
        } else {
            (units[kind].unique && placed.iter().any(|other| other.kind == kind))
                .then(|| format!("a side has only one {name}"))
        }
    }
}
