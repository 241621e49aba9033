//! A melee of cards: who fights it, the hands that they are dealt, and what comes of it.

use schemars::JsonSchema;
use serde::Deserialize;
use smallvec::smallvec;

use super::brigade::{self, Units};
use super::exposure::distinct;
use super::rounds::Round;
use super::state::Melee;
use super::wording::one_of_a_stack;
use crate::engine::core::PileId;
use crate::engine::core::scenario::number::{self, within};
use crate::engine::core::{
    Action, Contact, Decide, Perform, PieceId, Play, Position, Refusal, Roll, StepId, TextContext, WingId,
    words,
};
use crate::engine::core::{BrigadeId, Formation};
use crate::engine::lists::{Event, Preview, Step};
use crate::engine::shared::contact;
use crate::hex::Hex;

/// As many as there are digits to play them with.
const LARGEST_HAND: u8 = 9;

/// Brigades in contact fight with secret cards.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct CardMelee {
    /// The cards that each side starts with.
    #[serde(deserialize_with = "within::<1, LARGEST_HAND, _>")]
    hand: u8,
    /// More cards, for a friendly unit in the next hex.
    #[serde(deserialize_with = "number::dice")]
    support: u8,
    /// Another unit in the lead's own hex is no support.
    #[serde(default)]
    support_from_another_hex: bool,
    /// More cards, for a unit that is not in column against an enemy who is.
    #[serde(default, deserialize_with = "number::dice")]
    deployed: u8,
    /// More cards, for being on `high` ground when the enemy is not.
    #[serde(deserialize_with = "number::dice")]
    uphill: u8,
    /// For a defender on ground that is `fortified`.
    #[serde(deserialize_with = "number::dice")]
    fortified: u8,
    /// Units on such ground need not attack an enemy who is next to them.
    #[serde(default)]
    garrisons_may_hold: bool,
    /// Added to each number.
    pub roll: Option<Roll>,
    /// The test that a Fire card brings on.
    pub morale: StepId,
    /// The hexes that the loser goes back.
    #[serde(deserialize_with = "number::hexes")]
    retreat: u8,
}

impl CardMelee {
    /// For these units, as if they stood in one hex, attacking another; and for its defenders.
    fn hands(self, position: Position, attackers: &[PieceId], from: Hex, at: Hex) -> [u8; 2] {
        let defenders: Units = brigade::units_at(position, at).collect();
        let is_deployed = |units: &[PieceId]| {
            units.iter().any(|&id| position.piece(id).party.formation != Formation::Column)
        };
        [(attackers, &defenders[..], from, at), (&defenders[..], attackers, at, from)].map(
            |(units, enemies, own, other)| {
                let Some(&first) = units.first() else { return 0 };
                let has_friend = |hex| {
                    brigade::units_at(position, hex).any(|id| {
                        position.piece(id).side == position.piece(first).side && !units.contains(&id)
                    })
                };
                let is_stacked = !self.support_from_another_hex && (units.len() > 1 || has_friend(own));
                let [ground, theirs] = [own, other].map(|hex| position.scenario.terrain(hex));
                let advantages = [
                    (is_stacked || own.neighbours().into_iter().any(has_friend), self.support),
                    (is_deployed(units) && !is_deployed(enemies), self.deployed),
                    (ground.high && !theirs.high, self.uphill),
                    (own == at && ground.fortified, self.fortified),
                ];
                advantages
                    .into_iter()
                    .filter(|&(holds, _)| holds)
                    .fold(self.hand, |hand, (_, more)| hand + more)
                    .min(LARGEST_HAND)
            },
        )
    }

    fn open(self, play: &mut Play, leads: [PieceId; 2]) {
        let [from, to] = leads.map(|id| play.state.forces[id].hex());
        let sizes = self.hands(play.position(), &leads[..1], from, to);
        let holders = leads.map(|id| holder(play.position(), id));
        let [piece, target] = leads.map(|id| play.state.forces[id].badge());
        let state = &mut *play.state;
        state.cards.piles[PileId::COMMON].gather(&mut state.dice);
        // A card each in turn, so that a small deck is shared out fairly.
        for (wing, _) in (0..LARGEST_HAND)
            .flat_map(|dealt| holders.into_iter().zip(sizes).filter(move |&(_, size)| dealt < size))
        {
            let card = state.cards.piles[PileId::COMMON].to_draw.pop();
            state.cards.hands[wing].extend(card);
        }
        for wing in holders {
            state.cards.hands[wing].sort_unstable();
        }
        state.turn.brigades_mut().melee = Some(Melee { leads, rounds_won: [0; 2], has_broken: [false; 2] });
        let cards = holders.map(|wing| state.cards.hands[wing].len() as u8);
        play.report(Event::Melee { piece, from, target, to, cards });
        play.follow_with(Round::next(self));
    }

    /// The loser's hex empties, and an attacker who has won takes it.
    pub fn close(self, play: &mut Play, Melee { leads, rounds_won, has_broken }: Melee) {
        let has_won = !has_broken[0] && (has_broken[1] || rounds_won[0] > rounds_won[1]);
        let [winner, loser] = if has_won { leads } else { [leads[1], leads[0]] };
        let (ground, piece) = (play.state.forces[loser].hex(), &play.state.forces[winner]);
        let (badge, hex) = (piece.badge(), piece.hex());
        for id in leads {
            let hand = std::mem::take(
                &mut play.state.cards.hands[play.state.commanders[play.state.forces[id].wing]],
            );
            play.state.cards.piles[PileId::COMMON].to_draw.extend(hand);
        }
        play.state.turn.brigades_mut().melee = None;
        play.state.turn.brigades_mut().victors.push(badge.wing);
        play.report(Event::Prevail { piece: badge, hex });
        brigade::rout(play, ground, self.retreat);
        if has_won && play.state.forces.is_vacant(ground) {
            let units: Units = brigade::units_at(play.position(), hex)
                .filter(|&id| {
                    attacks(play.position(), id) && play.scenario.admits(play.state.forces[id].kind, ground)
                })
                .collect();
            brigade::travel(play, &units, &smallvec![ground], Event::Move);
        }
    }
}

/// The wing that holds a unit's cards.
pub fn holder(position: Position, id: PieceId) -> WingId {
    position.state.commanders[position.piece(id).wing]
}

/// Guns only defend themselves.
fn attacks(position: Position, id: PieceId) -> bool {
    !position.piece(id).is_leader && position.kind(id).contact != Contact::Avoids
}

/// The hands that would be dealt, were these units to attack from a hex. `None` if they never attack.
pub fn foresee(position: Position, attackers: &[PieceId], from: Hex, at: Hex) -> Option<[u8; 2]> {
    let melee = position
        .scenario
        .steps
        .entries()
        .find_map(|step| if let Step::CardMelee(melee) = step { Some(melee) } else { None })?;
    attackers.iter().any(|&id| attacks(position, id)).then(|| melee.hands(position, attackers, from, at))
}

impl Perform for CardMelee {
    fn perform(&self, play: &mut Play) {
        play.ask(Engaging { melee: *self, exploiting: None });
    }

    fn describe(&self, _: TextContext) -> String {
        let holding = if self.garrisons_may_hold { ", but one in a town or works need not" } else { "" };
        let roll = self.roll.map(|roll| format!(" plus {roll}")).unwrap_or_default();
        format!(
            "Each hex of yours that is next to the enemy fights a melee{holding}. Each side's lead unit has {}: {} \
             more for support{}, {}{} for being uphill, and {} for defending a town or works. Each round both \
             choose a card in secret. The higher number{roll} wins it, and so does one that is unopposed. \
             Fire gives a marker and a morale test, and to fail is to lose. Otherwise more rounds win, and \
             the defender wins a tie. The loser's hex retreats {}, and is destroyed if it cannot.",
            words::count(self.hand, "card"),
            self.support,
            if self.support_from_another_hex { " from the next hex" } else { "" },
            if self.deployed > 0 {
                format!("{} for being deployed against a column, ", self.deployed)
            } else {
                String::new()
            },
            self.uphill,
            self.fortified,
            words::hexes(self.retreat)
        )
    }

    fn is_by_wing(&self) -> bool {
        true
    }
}

/// Which melee is next, and which unit leads it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Engaging {
    pub melee: CardMelee,
    /// The brigade that has just followed up a victory, and its wing. It alone fights, whoever's turn it is.
    pub exploiting: Option<(WingId, Option<BrigadeId>)>,
}

impl Decide for Engaging {
    fn prompt(&self, _: Position) -> String {
        "Who leads the next melee?".into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        let ready = position.pieces_that(|id, piece| {
            let is_called =
                self.exploiting.map_or(holder(position, id) == position.wing(), |(_, brigade)| {
                    piece.brigade == brigade && piece.moved
                });
            is_called && piece.bouts == 0 && attacks(position, id)
        });
        for id in distinct(position, &ready) {
            for enemy in contact::enemies_beside(position, position.piece(id).side, position.piece(id).hex())
            {
                let action = Action::Battle(id, position.piece(enemy).hex());
                actions.extend((actions.last() != Some(&action)).then_some(action));
            }
        }
        let is_garrison = |action: &Action| {
            action.actor().is_some_and(|id| position.scenario.terrain(position.piece(id).hex()).fortified)
        };
        actions.extend(
            (self.melee.garrisons_may_hold && actions.iter().all(is_garrison)).then_some(Action::Done),
        );
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Battle(attacker, at) = action else { return };
        for id in brigade::units_at(play.position(), play.state.forces[attacker].hex()).collect::<Units>() {
            play.state.forces[id].bouts = 1;
        }
        play.ask(self);
        let leading = Leading {
            melee: self.melee,
            attacker,
            defenders: brigade::units_at(play.position(), at).collect(),
        };
        match distinct(play.position(), &leading.defenders).collect::<Units>()[..] {
            [only] => self.melee.open(play, [attacker, only]),
            _ => play.ask(leading),
        }
    }

    fn caption(&self, _: Position, action: Action) -> Option<String> {
        (action == Action::Done).then(|| "Hold the walls".into())
    }

    fn decider(&self, position: Position) -> WingId {
        self.exploiting.map_or(position.wing(), |(wing, _)| position.state.commanders[wing])
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        let Action::Battle(id, at) = action else { return None };
        Some(Preview::Hands(self.melee.hands(position, &[id], position.piece(id).hex(), at)))
    }

    fn why_not(&self, _: Position, action: Action) -> Option<Refusal> {
        matches!(action, Action::Battle(..) | Action::Done)
            .then(|| Refusal::new("Each hex of yours that is next to the enemy must fight one melee."))
    }
}

/// The defender's choice of a unit to meet the attack.
#[derive(Clone, Debug, PartialEq)]
pub struct Leading {
    melee: CardMelee,
    attacker: PieceId,
    defenders: Units,
}

impl Decide for Leading {
    fn prompt(&self, position: Position) -> String {
        format!("Which unit meets the attack of {}?", position.name(self.attacker))
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(distinct(position, &self.defenders).map(Action::Pick));
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Pick(defender) = action else { return };
        self.melee.open(play, [self.attacker, defender]);
    }

    fn caption(&self, position: Position, action: Action) -> Option<String> {
        action.chosen().map(|id| one_of_a_stack(position, id))
    }

    fn decider(&self, position: Position) -> WingId {
        self.subject().map_or(position.wing(), |id| holder(position, id))
    }

    fn subject(&self) -> Option<PieceId> {
        self.defenders.first().copied()
    }
}
