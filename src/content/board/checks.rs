//! What a board must get right before it can be set up.

use super::file::{BoardFile, PieceFile};
use crate::content::node::Node;
use crate::content::problem::Problem;
use crate::content::reader::Reader;
use crate::content::rules::Steps;
use crate::engine::scenario::number::MOST_PIECES;
use crate::engine::scenario::{Board, Deck, Entering, PileId, Placement, Rules, Stage};
use crate::engine::{CardId, Formation, Id, KindId, Step, WingId};

pub const MOST_WINGS: usize = 12;

pub struct Checker<'a> {
    pub file: &'a BoardFile,
    pub root: &'a Node,
    pub rules: &'a Rules,
    pub reader: &'a Reader,
}

impl Checker<'_> {
    pub fn sides(&self) {
        let Self { file, root, rules, reader } = *self;
        for side in rules.sides.indices() {
            let id = rules.sides.id(side);
            let node = root.near("sides").near(id);
            let wings = || file.wings.iter().filter(|wing| wing.side == side);
            let (pieces, flags) = (self.pieces_of(side), self.flags_of(side));
            // Figures may all come on later.
            let is_present =
                if rules.figures_per_hex.is_some() { wings().next().is_some() } else { pieces > 0 };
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
                reader.insist(
                    (1..=flags).contains(&limit.into()),
                    node.near("defeated_at"),
                    || format!("`defeated_at` must be from 1 to {flags}, the flags that `{id}` has to lose"),
                    "each piece is one flag: change the number, or give the side more pieces",
                );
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

    pub fn wings(&self) {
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
            let (is_misplaced, key) = match rules.units_per_hex {
                Some(_) => (!wing.units.is_empty(), "units"),
                None => (!wing.brigades.is_empty(), "brigades"),
            };
            reader.require(!is_misplaced, entry.near(key), || {
                "units are listed under `brigades` if the rules have `units_per_hex`, and otherwise not"
                    .into()
            });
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

    pub fn hands(&self, deck: &Deck, steps: &Steps) {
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
        let pile_of = |index| deck.pile_of(WingId::from_index(index));
        let wings = || file.wings.iter().enumerate().take(MOST_WINGS);
        let dealt_from = |pile| {
            wings()
                .filter(|&(index, _)| pile_of(index) == pile)
                .map(|(_, wing)| usize::from(wing.hand))
                .sum::<usize>()
        };
        for pile in deck.piles() {
            let (dealt, cards) = (dealt_from(pile), deck.copies_in(pile).len());
            let first = root
                .near("wings")
                .near_item(wings().position(|(index, _)| pile_of(index) == pile).unwrap_or(0));
            if pile == PileId::COMMON && deck.name.is_empty() && !deck.of_wings.is_empty() {
                reader.require(dealt == 0, first, || {
                    "this wing has no `deck`, and the board names none for it".into()
                });
                continue;
            }
            reader.insist(
                dealt <= cards,
                first.near("hand"),
                || {
                    format!(
                        "the hands need {dealt} cards, but the deck \"{}\" has only {cards}",
                        deck.name_of(pile)
                    )
                },
                "make the hands smaller, or raise the `count` of some cards",
            );
        }
        let mut taken = Vec::new();
        let mut take = |pile, set: &[CardId], node: &Node| {
            let all = deck.copies_in(pile);
            for (place, &card) in set.iter().enumerate() {
                taken.push((pile, card));
                let copies = all.iter().filter(|&&other| other == card).count();
                reader.require(
                    taken.iter().filter(|&&other| other == (pile, card)).count() <= copies,
                    node.near_item(place),
                    || format!("the deck \"{}\" has only {copies} of this card", deck.name_of(pile)),
                );
            }
        };
        for (index, wing) in file.wings.iter().enumerate() {
            reader.require(
                wing.hand > 0 || !plays_cards(wing.side),
                root.near("wings").near_item(index).near("hand"),
                || "these rules play cards, so each wing needs a `hand` of from 1 to 9".into(),
            );
            reader.require(
                wing.hand == 0 || rules.units_per_hex.is_none(),
                root.near("wings").near_item(index).near("hand"),
                || "brigades are dealt their cards for each melee, and hold none between".into(),
            );
            let node = root.near("wings").near_item(index).near("starts_with");
            reader.require(wing.starts_with.len() <= wing.hand.into(), node, || {
                format!("these are more than the hand of {}", wing.hand)
            });
            take(pile_of(index), &wing.starts_with[..wing.starts_with.len().min(wing.hand.into())], node);
        }
        if let Some(script) = &file.script {
            let node = root.near("script").near("draws");
            take(PileId::COMMON, &script.draws, node);
            let (dealt, cards) = (dealt_from(PileId::COMMON), deck.copies().count());
            reader.require(dealt > cards || dealt + script.draws.len() <= cards, node, || {
                "these are more than the deck has left after the deal".into()
            });
        }
    }

    pub fn ground(&self, board: &Board, breadth: i16) {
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

    pub fn pieces(&self, board: &Board) -> Vec<Placement> {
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
                    && !rules.units[kind].brigade().formations.is_empty();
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
                        Some(obstacle) => reader.report(obstacle.or_at(&node.near_item(place).place)),
                        None => placed.push(piece),
                    }
                }
            }
        }
        placed
    }

    pub(super) fn obstacle(
        &self,
        board: &Board,
        placed: &[Placement],
        Placement { kind, wing, hex, strength, key, brigade, .. }: Placement,
    ) -> Option<Problem> {
        let refuse = |cause: String, advice: &str| Some(Problem::new(cause).advising(advice));
        let (units, side) = (&self.rules.units, board.wings[wing].side);
        let name = &units[kind].name;
        let Some(terrain) = board.ground.get(hex).map(|&terrain| &self.rules.terrain[terrain]) else {
            let last = board.grid.hexes().filter(|other| other.row() <= hex.row()).last().unwrap_or(hex);
            let end = if last.row() == hex.row() { "that row" } else { "the map" };
            return refuse(
                format!("{hex} is off the map"),
                &format!("A1 is at the top left, and {end} ends at {last}"),
            );
        };
        let takes_room = |kind: KindId| u32::from(!units[kind].figure().takes_no_room);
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
            refuse(
                format!("`{}` is a unit of the other side", units.id(kind)),
                "list it under one of that side's wings",
            )
        } else if !(1..=units[kind].strength).contains(&strength) {
            refuse(
                format!("the strength of this unit is from 1 to {}", units[kind].strength),
                "a rule set can raise it",
            )
        } else if key.is_some_and(|key| units[key].side != side || self.rules.figures_per_hex.is_none()) {
            refuse(
                "a key figure must be of the same side, in a game fought by figures".into(),
                "take `key` away",
            )
        } else if terrain.entering == Entering::Impassable {
            refuse(
                format!("{hex} is {}, where nothing can stand", terrain.name),
                "choose another hex, or change the map",
            )
        } else if let Some(other) = placed.iter().find(clashes) {
            refuse(format!("{hex} is already held by the {}", units[other.kind].name), "choose another hex")
        } else if units[kind].unique && placed.iter().any(|other| other.kind == kind) {
            refuse(
                format!("a side has only one {name}"),
                "take this one away, or set `unique = false` in a rule set",
            )
        } else {
            None
        }
    }
}
