//! The `battle` step, and firing on numbered dice. Battle dice are in `units`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::modifiers::Modifiers;
use super::shot::{self, Drill, Fire, Shot, Volley};
use super::throw::Throw;
use crate::engine::core::words::{self, sentences};
use crate::engine::core::{
    Action, Decide, Formation, IdSet, Need, NoBattle, Perform, Piece, PieceId, Play, Position, Purpose,
    Refusal, Roll, Scenario, SideId, StepId, TextContext, WeaponId,
};
use crate::engine::lists::{Preview, Step};
use crate::hex::Hex;

/// Pieces attack or fire.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Battle {
    /// A card is turned for each hit, to say whom it strikes and how badly.
    #[serde(default)]
    pub hits_by_card: bool,
    /// These weapons fire twice.
    #[serde(default)]
    twice: IdSet<WeaponId>,
    in_ranks: Option<Volley>,
    /// The test that a unit takes each time that it is hit.
    pub morale: Option<StepId>,
}

impl Battle {
    fn drill(self) -> Drill {
        Drill { twice: self.twice, ranks: self.in_ranks }
    }

    /// For a piece that has just been hit.
    pub fn test_morale(self, play: &mut Play, id: PieceId) {
        if let Some(Step::Test(test)) = self.morale.map(|step| &play.scenario.steps[step])
            && play.state.forces[id].strength > 0
        {
            test.put_to(play, id);
        }
    }

    /// In words, given what a hit does.
    pub fn describe_fire(self, scenario: &Scenario, hit: &str) -> String {
        let twice = self.twice.iter().map(|weapon| scenario.rules.weapons[weapon].name.clone());
        sentences([
            Some(format!(
                "Fire with each {} at one hex in range and sight. {hit}",
                scenario.sort().nouns().0
            )),
            self.morale.map(|_| "It then tests its morale.".into()),
            (!self.twice.is_empty()).then(|| format!("A {} fires twice.", words::list(twice, "or"))),
            self.in_ranks.map(|ranks| {
                format!(
                    "A leader with {} or more men, in his hex and one next to it, fires a volley at an \
                     enemy inside the walls: {} for each two men.",
                    ranks.fewest_men,
                    words::dice(ranks.dice_for_two)
                )
            }),
        ])
    }
}

impl Perform for Battle {
    fn perform(&self, play: &mut Play) {
        play.scenario.sort().begin_battle(play, *self);
    }

    fn describe(&self, context: TextContext) -> String {
        context.scenario.sort().battle_step(context.scenario, *self)
    }

    fn has_use_for(&self, position: Position, id: PieceId) -> bool {
        position.piece(id).is_loaded() && Fire::all(position, id, self.drill()).next().is_some()
    }

    fn is_by_wing(&self) -> bool {
        true
    }

    fn opens_phase(&self) -> bool {
        true
    }
}

pub fn may_battle(piece: &Piece) -> bool {
    piece.barred.is_none() && piece.orders.is_some_and(|orders| piece.battles_fought < orders.battles)
}

/// Why a piece may not attack at all.
pub fn why_no_battle(position: Position, id: PieceId) -> Option<Refusal> {
    let (piece, name) = (position.piece(id), words::capital(&position.name(id)));
    Some(Refusal::new(match (piece.orders, piece.barred) {
        _ if piece.party.ammunition == Some(0) => format!("{name} has no ammunition."),
        _ if let Some(duty) = piece.party.duty => format!("{name} is {}, and cannot fire.", duty.name()),
        _ if piece.party.formation == Formation::Column => {
            format!("{name} cannot fire: {}.", position.scenario.sort().formation(position, id))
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

/// The pieces that the acting wing has still to attack with.
pub fn attackers(position: Position<'_>) -> impl Iterator<Item = PieceId> {
    let is_own = move |piece: &Piece| {
        !position.scenario.rules.wings_share_turn || position.state.commanders[piece.wing] == position.wing()
    };
    position
        .state
        .forces
        .iter()
        .filter(move |(_, piece)| may_battle(piece) && is_own(piece))
        .map(|(id, _)| id)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Firing {
    battle: Battle,
    /// Who could fire at what before the last shot, if that has left everybody where he was.
    known_aims: Option<Vec<Aim>>,
}

type Aim = (PieceId, Hex);

impl Firing {
    pub const fn new(battle: Battle) -> Self {
        Self { battle, known_aims: None }
    }

    fn aims(&self, position: Position) -> Vec<Aim> {
        let (mut aims, mut targets) = (Vec::new(), None::<(SideId, Vec<PieceId>)>);
        for id in attackers(position).filter(|&id| position.piece(id).is_loaded()) {
            if let Some(known) = &self.known_aims {
                aims.extend(known.iter().filter(|(firer, _)| *firer == id));
                continue;
            }
            let side = position.piece(id).side;
            targets.take_if(|(known, _)| *known != side);
            let (_, targets) =
                targets.get_or_insert_with(|| (side, shot::targets_for(position, side).collect()));
            let fires = Fire::among(position, id, targets.iter().copied(), self.battle.drill());
            aims.extend(fires.map(|(at, _)| (id, at)));
        }
        aims
    }
}

impl Decide for Firing {
    fn prompt(&self, Position { scenario, state }: Position) -> String {
        let sequence = &scenario.rules.stages[state.turn.stage].sequence[scenario.side_of(state.turn.wing)];
        let phases: Vec<_> =
            sequence.iter().filter(|&&step| matches!(scenario.steps[step], Step::Battle(_))).collect();
        match phases[..] {
            [&first, _] if first == state.turn.step => "First fire: choose targets.",
            [_, _] => "Second fire: choose targets.",
            _ => "Choose targets, and fire.",
        }
        .into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(self.aims(position).into_iter().map(|(id, at)| Action::Battle(id, at)));
        actions.push(Action::Done);
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Battle(id, at) = action else { return };
        let (position, battle) = (play.position(), self.battle);
        let Ok(fire) = Fire::aim(position, id, at, battle.drill()) else { return play.ask(self) };
        let is_still =
            battle.morale.is_none() && position.scenario.sort().defers_losses(position.kind(fire.targets[0]));
        play.ask(Self { battle, known_aims: is_still.then(|| self.aims(position)) });
        for &party in fire.joined.iter().chain([&id]) {
            let piece = &mut play.state.forces[party];
            piece.battles_fought += 1;
            // Ammunition is counted in turns of fire.
            if piece.battles_fought == 1 {
                piece.party.ammunition = piece.party.ammunition.map(|turns| turns - 1);
            }
        }
        let hits: usize =
            fire.shots.iter().map(|shot| usize::from(shot.markers) * hits(play, id, at, shot.clone())).sum();
        play.scenario.sort().take_fire(play, &fire, hits, battle);
        if hits > 0 {
            battle.test_morale(play, fire.targets[0]);
        }
    }

    fn caption(&self, _: Position, action: Action) -> Option<String> {
        (action == Action::Done).then(|| "Cease fire".into())
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        let Action::Battle(id, at) = action else { return None };
        Fire::aim(position, id, at, self.battle.drill()).ok().map(Preview::Fire)
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let Action::Battle(id, at) = action else { return None };
        let unarmed = position.kind(id).weapon.is_none().then(|| does_not_battle(position, id));
        unarmed
            .or_else(|| why_no_battle(position, id))
            .or_else(|| Some(Fire::aim(position, id, at, self.battle.drill()).err()?.explain(position, at)))
    }
}

pub fn does_not_battle(position: Position, id: PieceId) -> Refusal {
    Refusal::new(format!("{} does not battle.", words::capital(&position.name(id))))
}

fn hits(play: &mut Play, id: PieceId, at: Hex, shot: Shot) -> usize {
    let mut throw = |count: usize, needs: Need, modifiers| {
        let throw = Throw::by(play, id, Purpose::Fire, Roll { count: count as u8, ..shot.roll });
        usize::from(Throw { modifiers, ..throw }.at(at).needing(needs).report(play).hits())
    };
    match (throw(shot.roll.count.into(), shot.needs, shot.modifiers), shot.confirm) {
        (hits @ 1.., Some(confirm)) => throw(hits, confirm, Modifiers::default()),
        (hits, _) => hits,
    }
}
