//! Attacking at a distance with the ordered pieces, one at a time. A piece with a weapon rolls numbered
//! dice, and any other the battle dice.

use schemars::JsonSchema;
use serde::Deserialize;

use super::split::Aiming;
use super::{Decide, Perform, Sequel, Step, retreat};
use crate::engine::mechanics::attack::Attack;
use crate::engine::mechanics::shot::{Drill, Fire, Ranks, is_loaded};
use crate::engine::mechanics::strike::Strike;
use crate::engine::mechanics::volley;
use crate::engine::prose::{self, Reader};
use crate::engine::state::{NoBattle, Piece, PieceId};
use crate::engine::{Action, Event, IdSet, Play, Position, Preview, Refusal, StepId, WeaponId};
use crate::hex::Hex;

/// Pieces attack or fire.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Battle {
    /// A card is turned for each hit, to say whom it strikes and how badly.
    #[serde(default)]
    hits_by_card: bool,
    /// These weapons fire twice.
    #[serde(default)]
    twice: IdSet<WeaponId>,
    in_ranks: Option<Ranks>,
    /// The test that a unit takes each time that it is hit.
    pub morale: Option<StepId>,
}

impl Battle {
    fn drill(self) -> Drill {
        Drill { twice: self.twice, ranks: self.in_ranks }
    }

    fn fire(self, play: &mut Play, id: PieceId, at: Hex) {
        if let Ok(fire) = Fire::aim(play.position(), id, at, self.drill())
            && volley::deliver(play, id, at, &fire, self.hits_by_card)
            && play.state.forces[fire.targets[0]].strength > 0
            && let Some(Step::Test(test)) = self.morale.map(|step| &play.scenario.steps[step])
        {
            test.put_to(play, fire.targets[0]);
        }
    }
}

impl Perform for Battle {
    fn perform(&self, play: &mut Play) {
        play.ask(*self);
    }

    fn describe(&self, reader: Reader) -> String {
        let rules = &reader.scenario.rules;
        if rules.has_battle_dice() {
            return "Battle with them, one at a time, against any enemy in range and sight. Roll the dice for the range, \
plus bonuses, less the target's best cover. Losses do not reduce dice. Each unit or leader \
destroyed is a flag lost.".into();
        }
        let hit = match rules.units.entries().any(|kind| kind.tallies_hits) {
            _ if self.hits_by_card => "Turn a card for each hit.",
            _ if rules.has_brigades() => "A hit is a marker on the freshest unit there.",
            true => "Each hit on a unit is a casualty, and kills a man who is alone.",
            false => "Each hit removes a figure, a key figure last.",
        };
        let facts = [
Some(format!("Fire with each {} at one hex in range and sight. {hit}", rules.piece_nouns().0)),
self.morale.map(|_| "It then tests its morale.".into()),
(!self.twice.is_empty()).then(|| format!("A {} fires twice.", prose::list(self.twice.iter().map(|weapon| rules.weapons[weapon].name.clone()), "or"))),
self.in_ranks.map(|ranks| format!("A leader with {} or more men, in his hex and one next to it, fires a volley at an enemy inside the walls: {} for each two men.", ranks.fewest_men, prose::dice(ranks.dice_for_two))),
];
        facts.into_iter().flatten().collect::<Vec<String>>().join(" ")
    }

    fn has_use_for(&self, position: Position, id: PieceId) -> bool {
        is_loaded(position.piece(id)) && Fire::all(position, id, self.drill()).next().is_some()
    }

    fn is_by_wing(&self) -> bool {
        true
    }

    fn opens_phase(&self) -> bool {
        true
    }
}

fn may_battle(piece: &Piece) -> bool {
    piece.barred.is_none() && piece.orders.is_some_and(|orders| piece.battles_fought < orders.battles)
}

impl Sequel for Attack {
    fn run(self, play: &mut Play) {
        let Attack { attacker, target, pool, ignored_flags } = self;
        let dice = play.state.dice.roll(&play.scenario.rules, pool.dice());
        let strike = Strike::read(play.position(), target, &dice, ignored_flags);
        let [piece, victim] = [attacker, target].map(|id| &play.state.forces[id]);
        let (from, to) = (piece.hex(), victim.hex());
        play.report(Event::Battle { piece: piece.badge(), from, target: victim.badge(), to, pool, dice });
        retreat::suffer(play, target, strike);
    }
}

/// Why a piece may not attack at all.
fn why_no_battle(position: Position, id: PieceId) -> Option<Refusal> {
    let (piece, name) = (position.piece(id), prose::capital(&position.name(id)));
    Some(Refusal::new(match (piece.orders, piece.barred) {
        _ if piece.party.ammunition == Some(0) => format!("{name} has no ammunition."),
        _ if let Some(duty) = piece.party.duty => format!("{name} is {}, and cannot fire.", duty.name()),
        _ if let Some(formation) =
            position.kind(id).formation(piece.party.formation).filter(|_| !is_loaded(piece)) =>
        {
            format!("{name} cannot fire: {formation}.")
        }
        (None, _) => format!("{name} has no order."),
        (Some(orders), _) if orders.battles == 0 => format!("{name} may not battle on this order."),
        (_, Some(NoBattle::Marched)) => format!("{name} moved too far to battle."),
        (_, Some(NoBattle::EnteredTerrain)) => {
            format!("{name} cannot battle on entering {}.", position.scenario.terrain(piece.hex()).name)
        }
        _ if may_battle(piece) => return None,
        _ => format!("{name} has already battled."),
    }))
}

impl Decide for Battle {
    fn prompt(&self, position: Position) -> String {
        let Position { scenario, state } = position;
        let sequence = &scenario.rules.stages[state.turn.stage].sequence[scenario.side_of(state.turn.wing)];
        let phases: Vec<_> =
            sequence.iter().filter(|&&step| matches!(scenario.steps[step], Step::Battle(_))).collect();
        match phases[..] {
            _ if scenario.rules.has_battle_dice() => "Battle with your ordered units.",
            [&first, _] if first == state.turn.step => "First fire: choose targets.",
            [_, _] => "Second fire: choose targets.",
            _ => "Choose targets, and fire.",
        }
        .into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        let is_own = |piece: &Piece| {
            !position.scenario.rules.wings_share_turn
                || position.state.commanders[piece.wing] == position.wing()
        };
        for (id, piece) in
            position.state.forces.iter().filter(|(_, piece)| may_battle(piece) && is_own(piece))
        {
            let kind = position.kind(id);
            if kind.dice.is_empty() {
                let targets = is_loaded(piece).then(|| Fire::all(position, id, self.drill()));
                actions.extend(targets.into_iter().flatten().map(|(at, _)| Action::Battle(id, at)));
            } else {
                actions.extend(
                    Attack::all(position, id)
                        .map(|attack| Action::Battle(id, position.piece(attack.target).hex())),
                );
                actions.extend(
                    (kind.splits_fire && Aiming::new(id).is_possible(position)).then_some(Action::Split(id)),
                );
            }
        }
        actions.push(Action::Done);
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Some(id) = action.actor() else { return };
        play.ask(self);
        if let Some(at) = action.hex().filter(|_| play.position().kind(id).dice.is_empty()) {
            return self.fire(play, id, at);
        }
        play.state.forces[id].battles_fought += 1;
        match action.hex().map(|at| Attack::aim(play.position(), id, at)) {
            Some(Ok(attack)) => attack.run(play),
            Some(Err(_)) => {}
            None => play.ask(Aiming::new(id)),
        }
    }

    fn caption(&self, position: Position, action: Action) -> Option<String> {
        (action == Action::Done).then(|| {
            if position.scenario.rules.has_battle_dice() { "End battles" } else { "Cease fire" }.into()
        })
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        let Action::Battle(id, at) = action else { return None };
        if position.kind(id).dice.is_empty() {
            Fire::aim(position, id, at, self.drill()).ok().map(Preview::Fire)
        } else {
            Some(Preview::of_attacks(position, Attack::aim(position, id, at)))
        }
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let (Action::Battle(id, _) | Action::Split(id)) = action else { return None };
        let (kind, name) = (position.kind(id), prose::capital(&position.name(id)));
        if kind.dice.is_empty() && kind.weapon.is_none() {
            return Some(Refusal::new(format!("{name} does not battle.")));
        }
        why_no_battle(position, id).or_else(|| match action.hex() {
            Some(at) if kind.dice.is_empty() => {
                Some(Fire::aim(position, id, at, self.drill()).err()?.explain(position, id, at))
            }
            Some(at) => Some(Attack::aim(position, id, at).err()?.explain(position, id, at)),
            None if kind.splits_fire => Some(Refusal::new("No two targets can each be given a die.")),
            None => Some(Refusal::new(format!("{name} cannot split its fire."))),
        })
    }
}
