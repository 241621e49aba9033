//! The order to some units of a brigade: where to, or into what formation, and the roll that it needs.

use std::sync::Arc;

use super::aid::Aiding;
use super::approach::Terms;
use super::bands::Bands;
use super::brigade::{self, Units};
use super::melee;
use crate::engine::core::{
    Action, BandId, Contact, Decide, Formation, Id, Need, PieceId, Play, Position, Purpose, Refusal, Rolled,
    Sequel, Test, WingId, captions, words,
};
use crate::engine::lists::{Event, Preview};
use crate::engine::shared::movement;
use crate::engine::shared::{contact, threat};
use crate::hex::{Entry, Hex, Path, Reach};

#[derive(Clone, Debug, PartialEq)]
pub struct Manoeuvring {
    pub terms: Arc<Terms>,
    /// Never empty, and all alike.
    pub units: Units,
}

/// An order, once it is known what it needs. With no path, it is a change of formation.
#[derive(Clone, Debug, PartialEq)]
pub struct Obeying {
    units: Units,
    path: Path,
    /// How much of the path needs no roll.
    free: usize,
    need: Option<Need>,
    is_charge: bool,
}

/// How things lie for the units that are being ordered.
struct Ground<'a> {
    position: Position<'a>,
    terms: &'a Terms,
    units: &'a Units,
    bands: Bands<'a>,
    own: BandId,
    /// The brigade's band when it began to act, and its roll if it has made it.
    brigade: BandId,
    rolled: Option<Rolled>,
}

impl<'a> Ground<'a> {
    fn of(position: Position<'a>, Manoeuvring { terms, units }: &'a Manoeuvring) -> Self {
        let piece = position.piece(units[0]);
        let bands = Bands::of(position, piece.side);
        let own = bands.at(piece.hex());
        let entry = position.state.turn.brigades().entries.iter().find(|entry| entry.0 == piece.brigade);
        let (brigade, rolled) = entry.map_or((own, None), |&(_, band, rolled)| (band, rolled));
        Self { position, terms, units, bands, own, brigade, rolled }
    }

    fn need(&self, band: BandId) -> Option<Need> {
        self.position.scenario.rules.bands[band.min(self.brigade)]
            .entry
            .filter(|_| self.terms.exploits.is_none())
    }

    fn is_beside_enemy(&self, hex: Hex) -> bool {
        contact::enemies_beside(self.position, self.position.piece(self.units[0]).side, hex).next().is_some()
    }

    /// No path goes more than so many bands nearer the enemy.
    fn reach(&self, allowance: u8, nearer: usize) -> Reach {
        let (position, id) = (self.position, self.units[0]);
        let (board, kind) = (&position.scenario.board, position.kind(id));
        let keeps_off = kind.contact == Contact::Avoids
            || self.terms.exploits.as_ref().is_some_and(|limits| limits.short_of_contact);
        let is_roaming = self.terms.exploits.is_none() && self.need(self.own).is_none();
        Reach::across(
            board.grid,
            position.piece(id).hex(),
            allowance,
            |from, to| position.opens(position.piece(id).kind, from, to),
            |hex| {
                let gap = self.bands.gap(hex);
                let (band, meets) =
                    (position.scenario.rules.band_at(gap), gap <= 1 && self.is_beside_enemy(hex));
                let cost = if self.terms.exploits.is_none() { kind.cost_of(board.ground[hex]) } else { 1 };
                (brigade::is_passable(position, id, hex)
                    && band.index().saturating_add(nearer) >= self.own.index()
                    && !(meets && keeps_off))
                    .then_some(Entry {
                        cost,
                        stops: meets
                            || position.scenario.ends_move(position.piece(id).kind, hex)
                            || (is_roaming && band < self.own),
                    })
            },
        )
    }

    /// Every order that can be given, or with `only` that one.
    fn orders(&self, only: Option<Action>) -> Vec<(Action, Obeying)> {
        let (position, id) = (self.position, self.units[0]);
        let (piece, kind) = (position.piece(id), position.kind(id));
        let order = |path: Path, need: Option<Need>, is_charge: bool| {
            let free = if self.need(self.own).is_none() && !is_charge {
                path.iter().take_while(|&&hex| self.bands.at(hex) >= self.own).count()
            } else {
                0
            };
            Obeying { units: self.units.clone(), path, free, need, is_charge }
        };
        let ends = |reach: Reach| {
            let wanted = reach
                .iter()
                .map(|(hex, _)| hex)
                .filter(|&hex| only.is_none_or(|only| only == Action::To(hex)));
            wanted
                .filter(|&hex| brigade::has_room(position, id, self.units.len(), hex))
                .filter_map(|hex| Some((hex, reach.path_to(hex)?.0)))
                .collect::<Vec<_>>()
        };
        if self.terms.exploits.is_some() {
            return ends(self.reach(self.terms.hexes, usize::MAX))
                .into_iter()
                .map(|(to, path)| (Action::To(to), order(path, None, false)))
                .collect();
        }
        let pace =
            if piece.party.formation == Formation::Column { kind.march.max(kind.moves) } else { kind.moves };
        let allowance = if self.need(self.own).is_none() && pace > 0 { pace } else { self.terms.hexes };
        let mut orders = Vec::with_capacity(20);
        orders.extend(
            (!kind.brigade().formations.is_empty())
                .then(|| (Action::Form, order(Path::new(), self.need(self.own), false))),
        );
        for (to, path) in ends(self.reach(if only == Some(Action::Form) { 0 } else { allowance }, 1)) {
            match self.bands.at(to) {
                band if band.index() == self.own.index() + 1 => {
                    orders.push((Action::To(to), order(path, None, false)))
                }
                band if band <= self.own && pace > 0 => {
                    orders.push((Action::To(to), order(path, self.need(band), false)))
                }
                _ => {}
            }
        }
        if let Some(charge) = self.terms.charge.as_ref().filter(|charge| {
            charge.units.contains(piece.kind) && self.bands.gap(piece.hex()) <= charge.from.into()
        }) {
            for (to, path) in ends(self.reach(charge.from.saturating_sub(1), usize::MAX)) {
                if self.is_beside_enemy(to) && orders.iter().all(|(action, _)| *action != Action::To(to)) {
                    orders.push((Action::To(to), order(path, self.need(self.bands.at(to)), true)));
                }
            }
        }
        // A brigade that has already balked at as much is not asked again.
        orders.retain(|(action, order)| {
            only.is_none_or(|only| only == *action)
                && order.need.zip(self.rolled).is_none_or(|(need, rolled)| rolled.meets(need))
        });
        orders
    }
}

fn other_formation(position: Position, id: PieceId) -> Formation {
    if position.piece(id).party.formation == Formation::Column {
        Formation::OpenOrder
    } else {
        Formation::Column
    }
}

impl Decide for Manoeuvring {
    fn prompt(&self, position: Position) -> String {
        let (piece, kind) = (position.piece(self.units[0]), position.kind(self.units[0]));
        let who = words::count_as(self.units.len() as u32, &kind.name, &kind.plural());
        format!("Orders for {}: {who} at {}.", captions::whose(position.scenario, piece.badge()), piece.hex())
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        actions.extend(Ground::of(position, self).orders(None).into_iter().map(|(action, _)| action));
        actions.extend(
            self.units
                .iter()
                .filter(|_| self.units.len() > 1)
                .map(|&id| Action::Pick(id))
                .chain([Action::Stay]),
        );
    }

    fn apply(self, play: &mut Play, action: Action) {
        if let Action::Pick(id) = action {
            return play.ask(Self { units: Units::from_slice(&[id]), ..self });
        }
        let ground = Ground::of(play.position(), &self);
        let order = (action != Action::Stay).then(|| ground.orders(Some(action)).pop()).flatten();
        let (order, rolled) = (order.map(|(_, order)| order), ground.rolled);
        for &id in &self.units {
            play.state.forces[id].moved = true;
        }
        match order {
            Some(order @ Obeying { need: Some(needs), .. }) if rolled.is_none() => {
                play.follow_with(order);
                let test =
                    Test { roll: self.terms.roll, needs, modifiers: Vec::new(), always_on: None }.into();
                Aiding { unit: self.units[0], purpose: Purpose::Advance, test }.begin(play);
            }
            Some(order) => {
                let brigade = play.state.forces[self.units[0]].brigade;
                play.state
                    .turn
                    .brigades_mut()
                    .exploited
                    .extend(self.terms.exploits.as_ref().map(|_| brigade));
                order.carry_out(play);
            }
            None => {}
        }
    }

    fn decider(&self, position: Position) -> WingId {
        position.state.commanders[position.piece(self.units[0]).wing]
    }

    fn subject(&self) -> Option<PieceId> {
        Some(self.units[0])
    }

    fn caption(&self, position: Position, action: Action) -> Option<String> {
        let (id, rules) = (self.units[0], &position.scenario.rules);
        match action {
            Action::Form => position
                .kind(id)
                .formation(other_formation(position, id))
                .map(|name| format!("Change to {name}")),
            Action::Pick(id) => Some(match position.kind(id).strength - position.piece(id).strength {
                0 => "Detach one unit".into(),
                markers => format!("Detach a unit with {}", words::count(markers, "marker")),
            }),
            Action::To(to) => Some(format!(
                "To {to}, {}",
                rules.bands[Bands::of(position, position.piece(id).side).at(to)].name
            )),
            _ => None,
        }
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        self.previews(position, &[action]).pop()?
    }

    fn previews(&self, position: Position, actions: &[Action]) -> Vec<Option<Preview>> {
        let (ground, piece) = (Ground::of(position, self), position.piece(self.units[0]));
        let orders = ground.orders(if let [only] = *actions { Some(only) } else { None });
        let guns: Vec<PieceId> = threat::able_to_fire(position, piece.side).collect();
        // They are nearly always asked for in their own order.
        let mut next = 0;
        let preview = |action: &Action| {
            next = (next..orders.len()).chain(0..next).find(|&place| orders[place].0 == *action)?;
            let (_, Obeying { path, need, is_charge, .. }) = &orders[next];
            let to = path.last().copied().unwrap_or(piece.hex());
            let hands = contact::enemies_beside(position, piece.side, to)
                .filter_map(|enemy| melee::foresee(position, &self.units, to, position.piece(enemy).hex()));
            Some(Preview::Manoeuvre {
                path: path.clone(),
                chance: need
                    .filter(|_| ground.rolled.is_none())
                    .map_or(1.0, |need| self.terms.roll.chance_of(need)),
                is_charge: *is_charge,
                is_under_fire: guns.iter().any(|&id| threat::covers(position, id, to)),
                cards: hands.max_by_key(|&[ours, theirs]| i16::from(ours) - i16::from(theirs)),
            })
        };
        actions.iter().map(preview).collect()
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let (Action::To(to), id) = (action, self.units[0]) else { return None };
        let (ground, kind) = (Ground::of(position, self), position.kind(id));
        let (band, own) = (ground.bands.at(to).index(), ground.own.index());
        Some(Refusal::new(match kind.formation(position.piece(id).party.formation) {
            _ if !brigade::has_room(position, id, self.units.len(), to) => {
                format!("There is no room at {to}: a hex holds units of only one brigade.")
            }
            Some(name)
                if kind.moves == 0 && band <= own && other_formation(position, id) == Formation::Column =>
            {
                format!("While {name}, it can only fall back.")
            }
            _ if band.abs_diff(own) > 1 && self.terms.exploits.is_none() => {
                format!("{to} is more than one zone away.")
            }
            _ if ground
                .need(ground.bands.at(to))
                .zip(ground.rolled)
                .is_some_and(|(need, rolled)| !rolled.meets(need)) =>
            {
                "The brigade has made its roll, and will not go there.".into()
            }
            _ => format!("No clear way to {to} is within its move."),
        }))
    }
}

impl Obeying {
    fn carry_out(self, play: &mut Play) {
        if self.path.is_empty() {
            return brigade::form(play, &self.units, other_formation(play.position(), self.units[0]));
        }
        for &id in &self.units {
            play.state.forces[id].charging |= self.is_charge;
            play.state.forces[id].barred =
                self.path.last().and_then(|&to| movement::bars_battle(play.position(), u8::MAX, to, 0));
        }
        brigade::give_ground(play, &self.units, &self.path, Event::Move);
    }
}

impl Sequel for Obeying {
    /// A brigade that balks halts at the edge of the band that it would not enter.
    fn run(mut self, play: &mut Play) {
        let (rolled, id) = (play.state.turn.rolled, self.units[0]);
        let brigade = play.state.forces[id].brigade;
        for entry in play.state.turn.brigades_mut().entries.iter_mut().filter(|entry| entry.0 == brigade) {
            entry.2 = Some(rolled);
        }
        if self.need.is_none_or(|need| rolled.meets(need)) {
            return self.carry_out(play);
        }
        self.path.truncate(self.free);
        while self
            .path
            .last()
            .is_some_and(|&hex| !brigade::has_room(play.position(), id, self.units.len(), hex))
        {
            self.path.pop();
        }
        brigade::travel(play, &self.units, &self.path, Event::Move);
    }
}
