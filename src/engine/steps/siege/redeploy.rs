//! The defenders' moves. Each is a chain: a party, how many of it, and where they are to make for.
//! The player names the goal, and the dice say how far they get.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::labour;
use super::route::{self, Routes};
use crate::engine::mechanics::throw::Throw;
use crate::engine::mechanics::{front, movement, stacking, walls};
use crate::engine::prose::{self, Reader};
use crate::engine::scenario::{Barrier, Role, Roll, Storey};
use crate::engine::state::{Duty, Figures, PieceId, Redoubt};
use crate::engine::steps::{Decide, Perform, Sequel};
use crate::engine::{Action, Event, IdSet, Play, Position, Preview, Purpose, Refusal, ZoneId};
use crate::hex::{Direction, Hex, Path};

/// The defenders move within the post.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Redeploy {
    /// In inches, beyond the boundary of an area.
    crossing: Roll,
    /// In inches, for one of the helpless with one bearer, with two, and so on.
    carrying: Arc<[Roll]>,
}

impl Perform for Redeploy {
    fn perform(&self, play: &mut Play) {
        for id in play.position().command().map(|(id, _)| id).collect::<Vec<_>>() {
            play.state.forces[id].party.duty.take_if(|duty| *duty == Duty::Carrying);
        }
        Regroup.run(play);
        play.follow_with(Regroup);
        play.ask(Posting { terms: self.clone(), declared: IdSet::default() });
    }

    fn describe(&self, reader: Reader) -> String {
        let bearers = (1_u8..)
            .zip(self.carrying.iter())
            .map(|(bearers, roll)| format!("{roll} inches with {}", prose::count(bearers, "bearer")));
        format!(
            "Men move freely within their own area of the post, and to its roof. Into the next they go {} inches, {} to a hex. \
             The helpless are carried {}. Nobody crosses two boundaries in a turn. Men may be set to dig or build instead.",
            self.crossing,
            reader.scenario.rules.inches_per_hex,
            prose::list(bearers, "or")
        )
    }

    fn is_by_wing(&self) -> bool {
        true
    }
}

/// The parties in each hex close up, so that they move and fire as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Regroup;

impl Sequel for Regroup {
    fn run(self, play: &mut Play) {
        play.state.forces.merge_like_parties(play.scenario, &play.state.commanders);
    }
}

/// The party that would carry one of the helpless: the largest with him that has not moved.
fn bearers(position: Position, id: PieceId) -> Option<PieceId> {
    let there = position.command().filter(|&(other, piece)| {
        piece.hex() == position.piece(id).hex() && !piece.moved && !position.kind(other).helpless
    });
    there.max_by_key(|(_, piece)| piece.strength).map(|(other, _)| other)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Posting {
    terms: Redeploy,
    /// The areas that have been given up or taken back in this phase.
    declared: IdSet<ZoneId>,
}

impl Decide for Posting {
    fn prompt(&self, _: Position) -> String {
        "Move your men.".into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        let Position { scenario, state } = position;
        let is_own = |id| position.command().any(|(own, _)| own == id);
        let pieces = state
            .forces
            .of(position.side())
            .filter(|&(id, piece)| !piece.moved && (position.kind(id).helpless || is_own(id)));
        let can_go = |&piece: &PieceId| Detailing { terms: self.terms.clone(), piece }.is_possible(position);
        actions.extend(pieces.map(|(id, _)| id).filter(can_go).map(Action::Pick));
        actions.extend(
            scenario.rules.zones.indices().filter(|&zone| draft(position, zone).is_some()).map(Action::Raise),
        );
        let areas = scenario.rules.zones_that_are(Role::Area);
        let last = areas.clone().last().filter(|_| position.command().next().is_some());
        for zone in areas.filter(|&zone| Some(zone) < last && !self.declared.contains(zone)) {
            actions.push(if state.siege.given_up.contains(zone) {
                Action::Hold(zone)
            } else {
                Action::GiveUp(zone)
            });
        }
        actions.push(Action::Done);
    }

    fn apply(mut self, play: &mut Play, action: Action) {
        let terms = self.terms.clone();
        if let Action::GiveUp(zone) | Action::Hold(zone) = action {
            self.declared.insert(zone);
        }
        play.ask(self);
        match action {
            Action::Pick(piece) => {
                let (detailing, mut actions) = (Detailing { terms, piece }, Vec::new());
                detailing.actions(play.position(), &mut actions);
                match actions[..] {
                    [only @ (Action::Take(_) | Action::TakeLed(_))] => detailing.apply(play, only),
                    _ => play.ask(detailing),
                }
            }
            Action::Raise(zone) => raise(play, zone),
            Action::GiveUp(zone) => {
                play.state.siege.given_up.insert(zone);
                play.report(Event::GiveUp { zone });
            }
            Action::Hold(zone) => {
                play.state.siege.given_up.remove(zone);
                play.report(Event::Hold { zone });
            }
            _ => {}
        }
    }

    fn caption(&self, position: Position, action: Action) -> Option<String> {
        match action {
            Action::Done => Some("End moves".into()),
            Action::Pick(id) if position.kind(id).helpless => Some(format!("Carry {}", position.name(id))),
            _ => None,
        }
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let id = match action {
            Action::Pick(id) => id,
            Action::Raise(_) => {
                return Some(Refusal::new(
                    "There can be one redoubt, on its own site, and it takes enough idle men in that area.",
                ));
            }
            _ => return None,
        };
        let (piece, is_helpless) = (position.piece(id), position.kind(id).helpless);
        let reason = match bearers(position, id) {
            _ if piece.side != position.side() => "is not yours to move",
            _ if piece.moved => "has already moved",
            None if is_helpless => "needs a man of yours with him who has not moved",
            _ if !is_helpless && !position.command().any(|(own, _)| own == id) => "is not yours to move",
            _ if position.scenario.storey(piece.hex()) == Storey::Room => {
                "has no way out until a wall is dug through"
            }
            _ => "has nowhere to go",
        };
        Some(Refusal::new(format!("{} {reason}.", prose::capital(&position.name(id)))))
    }
}

/// The men who would be set to build on a site: those on it, then those who can best be spared in its area.
fn draft(position: Position, zone: ZoneId) -> Option<Vec<(PieceId, u8)>> {
    let Position { scenario, state } = position;
    let (site, &hex) = scenario.rules.zones[zone].site.zip(scenario.board.zones[zone].first())?;
    let wanted = site.men.saturating_sub(labour::builders(position, hex));
    let is_taken =
        state.forces.holder_of(hex).is_some_and(|holder| state.forces[holder].side != position.side());
    if wanted == 0
        || is_taken
        || state.siege.redoubt.is_some_and(|redoubt| redoubt.site != zone || redoubt.turns_left == 0)
    {
        return None;
    }
    let area = scenario.zone_at(hex, Role::Area);
    let idle = position.command().filter(|&(id, piece)| {
        piece.party.duty.is_none()
            && !position.kind(id).helpless
            && scenario.zone_at(piece.hex(), Role::Area) == area
            && (piece.hex() == hex || (!piece.moved && scenario.storey(piece.hex()) == Storey::Ground))
    });
    let mut parties: Vec<(PieceId, u8)> = idle.map(|(id, _)| (id, 0)).collect();
    // Only the enemy can cut one part of the yard off from another.
    if position.enemies().any(|(_, enemy)| scenario.is_inside(enemy.hex())) {
        parties.retain(|&(id, _)| position.piece(id).hex() == hex || Routes::of(position, id).leads_to(hex));
    }
    for _ in 0..wanted {
        let left = |&(id, taken): &(PieceId, u8)| position.piece(id).figures().plain - taken;
        let spare = |party: &&mut (PieceId, u8)| (position.piece(party.0).hex() == hex, left(party));
        parties.iter_mut().filter(|party| left(party) > 0).max_by_key(spare)?.1 += 1;
    }
    let there =
        state.forces.at(hex).map(|id| stacking::bulk(position, id, position.piece(id).figures(), hex));
    parties.retain(|&(_, taken)| taken > 0);
    let coming: u8 =
        parties.iter().filter(|&&(id, _)| position.piece(id).hex() != hex).map(|&(_, taken)| taken).sum();
    (coming == 0 || there.fold(coming, u8::saturating_add) <= site.holds).then_some(parties)
}

fn raise(play: &mut Play, zone: ZoneId) {
    let scenario = play.scenario;
    let (Some(parties), Some(site)) = (draft(play.position(), zone), scenario.rules.zones[zone].site) else {
        return;
    };
    if play.state.siege.redoubt.is_none() {
        let redoubt = Redoubt { site: zone, turns_left: site.turns.max(1) };
        play.state.siege.redoubt = Some(redoubt);
        play.report(Event::Redoubt(redoubt));
    }
    for (id, plain) in parties {
        let part = play.state.forces.detach(id, Figures { plain, key: false });
        let path = Routes::of(play.position(), part).cheapest(scenario.board.zones[zone][0]);
        let is_there = play.state.forces[part].hex() == scenario.board.zones[zone][0];
        walk(play, part, if is_there { Path::new() } else { path }, Some(Duty::Building));
    }
}

/// The end of a party's move, even if it gets nowhere.
fn walk(play: &mut Play, id: PieceId, path: Path, duty: Option<Duty>) {
    let (scenario, is_fit) = (play.scenario, !play.position().kind(id).helpless);
    let piece = &mut play.state.forces[id];
    (piece.moved, piece.party.duty) = (true, duty);
    let [from, to] =
        [piece.hex(), path.last().copied().unwrap_or(piece.hex())].map(|hex| scenario.board.zones_at[hex]);
    for line in
        from.without(to).iter().filter(|&zone| is_fit && scenario.rules.zones[zone].role == Role::Line)
    {
        play.state.turn.thinned.extend(std::iter::repeat_n(line, piece.strength.into()));
    }
    movement::travel(play, id, None, path, Event::Move);
}

/// How many of a party go, or how many carry one of the helpless.
#[derive(Clone, Debug, PartialEq)]
pub struct Detailing {
    terms: Redeploy,
    piece: PieceId,
}

impl Detailing {
    /// The party that the men come from.
    fn source(&self, position: Position) -> Option<PieceId> {
        if position.kind(self.piece).helpless { bearers(position, self.piece) } else { Some(self.piece) }
    }

    fn walls_to_dig(&self, position: Position) -> impl Iterator<Item = Direction> {
        let (scenario, piece) = (position.scenario, position.piece(self.piece));
        let can_dig = scenario.storey(piece.hex()) == Storey::Room && !position.kind(self.piece).helpless;
        Direction::ALL.into_iter().filter(move |&side| {
            let beyond = piece.hex().step(side);
            let is_at_it = |other| position.piece(other).party.duty == Some(Duty::Digging(side));
            can_dig
                && scenario.is_inside(beyond)
                && scenario.storey(beyond) != Storey::Roof
                && !position.state.forces.at(piece.hex()).any(is_at_it)
                && position.state.works.between(piece.hex(), beyond).is_some_and(|wall| {
                    position.feature(wall).barrier == Some(Barrier::Solid)
                        && position.feature(wall).breaks.is_some()
                })
        })
    }

    fn is_possible(&self, position: Position) -> bool {
        let (piece, mover) =
            (position.piece(self.piece), movement::Mover::new(position, position.piece(self.piece)));
        let has_space = |to: Hex| {
            position.scenario.is_inside(to)
                && mover.opens(piece.hex(), to)
                && stacking::room(position, to) > 0
                && mover.entry(to).is_ok()
        };
        // Mostly there is space next door, and no need to look farther.
        (self.source(position).is_some()
            && !self.terms.carrying.is_empty()
            && piece.hex().neighbours().into_iter().any(has_space))
            || {
                let mut actions = Vec::new();
                self.actions(position, &mut actions);
                !actions.is_empty()
            }
    }
}

impl Decide for Detailing {
    fn prompt(&self, position: Position) -> String {
        let verb = match self.walls_to_dig(position).next() {
            _ if position.kind(self.piece).helpless => "How many carry {}?",
            Some(_) => "Orders for {}: a man can dig through a wall.",
            None => "How many of {} go?",
        };
        verb.replace("{}", &position.name(self.piece))
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        let Some(source) = self.source(position) else { return };
        let (whole, routes) = (position.piece(source).figures(), Routes::of(position, self.piece));
        let is_carried = source != self.piece;
        let most = if is_carried { self.terms.carrying.len() } else { usize::MAX };
        for key in [false, true].into_iter().filter(|&key| whole.key || !key) {
            for part in (0..=whole.plain)
                .map(|plain| Figures { plain, key })
                .filter(|part| (1..=most).contains(&part.count().into()))
            {
                let goals = Goals { position, routes: &routes, source, part, spreads: !is_carried };
                if goals.hexes().next().is_some() || goals.zones().next().is_some() {
                    actions.push(if key {
                        Action::TakeLed(part.count())
                    } else {
                        Action::Take(part.count())
                    });
                }
            }
        }
        actions.extend(self.walls_to_dig(position).map(Action::Dig));
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Some(source) = self.source(play.position()) else { return };
        if let Action::Dig(side) = action {
            let one = play.state.forces[source].figures().one().unwrap_or_default();
            let digger = play.state.forces.detach(source, one);
            walk(play, digger, Path::new(), Some(Duty::Digging(side)));
            let piece = &play.state.forces[digger];
            play.report(Event::Dig { piece: piece.badge(), hex: piece.hex(), side });
        } else if let Some(part) = Figures::taken(action) {
            let party = play.state.forces.detach(source, part);
            play.ask(Sending {
                terms: self.terms,
                party,
                carried: (source != self.piece).then_some(self.piece),
            });
        }
    }

    fn subject(&self) -> Option<PieceId> {
        Some(self.piece)
    }

    fn caption(&self, position: Position, action: Action) -> Option<String> {
        if let Action::Dig(side) = action {
            let beyond = position.piece(self.piece).hex().step(side);
            let into =
                if position.scenario.storey(beyond) == Storey::Room { "the room at" } else { "the yard at" };
            return Some(format!("One digs {}, to {into} {beyond}", side.name()));
        }
        let (source, part) = (self.source(position)?, Figures::taken(action)?);
        let who = prose::part(position, source, part);
        let roll = self.terms.carrying.get(usize::from(part.count()) - 1).filter(|_| source != self.piece);
        Some(roll.map_or(who.clone(), |roll| format!("{who}, {roll} inches")))
    }
}

/// Where some men could be sent.
struct Goals<'a> {
    position: Position<'a>,
    routes: &'a Routes<'a>,
    source: PieceId,
    part: Figures,
    /// Bearers keep together.
    spreads: bool,
}

impl Goals<'_> {
    fn hexes(&self) -> impl Iterator<Item = Hex> {
        let Self { position, source, part, .. } = *self;
        self.routes
            .hexes()
            .map(|(hex, _)| hex)
            .filter(move |&hex| stacking::bulk(position, source, part, hex) <= stacking::room(position, hex))
    }

    fn zones(&self) -> impl Iterator<Item = ZoneId> {
        let Position { scenario, .. } = self.position;
        let here = scenario.board.zones_at[self.position.piece(self.source).hex()];
        let is_named = move |&zone: &ZoneId| {
            matches!(scenario.rules.zones[zone].role, Role::Line | Role::Place) && !here.contains(zone)
        };
        scenario.rules.zones.indices().filter(is_named).filter(|&zone| self.spread(zone).is_some())
    }

    /// Man by man, to whichever hex of a zone is thinnest. `None` if they would not all fit.
    fn spread(&self, zone: ZoneId) -> Option<Vec<(Hex, Figures)>> {
        let Self { position, source, .. } = *self;
        let hexes =
            position.scenario.board.zones[zone].iter().copied().filter(|&hex| self.routes.leads_to(hex));
        let mut shares: Vec<(Hex, Figures)> = hexes.map(|hex| (hex, Figures::default())).collect();
        let mut left = self.part;
        while let Some(one) = left.one() {
            let next = if self.spreads { one } else { left };
            let fits = |&&mut (hex, share): &&mut (Hex, Figures)| {
                stacking::bulk(position, source, share.with(next), hex) <= stacking::room(position, hex)
            };
            let thinnest = shares.iter_mut().filter(fits).min_by_key(|(hex, share)| {
                position.men_at(*hex, position.side()).saturating_add(share.count())
            })?;
            (thinnest.1, left) = (thinnest.1.with(next), left.without(next));
        }
        shares.retain(|(_, share)| share.count() > 0);
        Some(shares)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sending {
    terms: Redeploy,
    party: PieceId,
    carried: Option<PieceId>,
}

type Ways = Vec<(Figures, Path)>;

impl Sending {
    fn routes<'a>(&self, position: Position<'a>) -> Routes<'a> {
        Routes::of(position, self.carried.unwrap_or(self.party))
    }

    fn goals<'a>(&self, position: Position<'a>, routes: &'a Routes<'a>) -> Goals<'a> {
        Goals {
            position,
            routes,
            source: self.party,
            part: position.piece(self.party).figures(),
            spreads: self.carried.is_none(),
        }
    }

    /// Each part of the party with its way, and what must be rolled, if anything.
    fn plan(&self, position: Position, action: Action) -> Option<(Ways, Option<Roll>)> {
        let (routes, piece) = (self.routes(position), position.piece(self.party));
        let shares = match action {
            Action::To(hex) => vec![(hex, piece.figures())],
            Action::Post(zone) => self.goals(position, &routes).spread(zone)?,
            _ => return None,
        };
        let way = |to| if self.carried.is_some() { routes.direct(to) } else { routes.cheapest(to) };
        let ways: Ways = shares.into_iter().map(|(to, share)| (share, way(to))).collect();
        let crosses =
            ways.iter().any(|(_, path)| route::boundaries(position, piece.hex(), path)[0] < path.len());
        let roll = match self.carried {
            Some(_) => self.terms.carrying.get(usize::from(piece.strength) - 1).copied(),
            None => crosses.then_some(self.terms.crossing),
        };
        Some((ways, roll))
    }

    /// How many hexes of a path a roll covers.
    fn covered(&self, position: Position, path: &[Hex], inches: u16) -> usize {
        let [first, second] = route::boundaries(position, position.piece(self.party).hex(), path);
        let free = if self.carried.is_some() { 0 } else { first };
        (free + usize::from(position.scenario.rules.hexes(inches.into()))).min(second)
    }
}

impl Decide for Sending {
    fn prompt(&self, position: Position) -> String {
        match self.carried {
            Some(id) => format!("Where is {} carried to?", position.name(id)),
            None => format!("Where does {} go?", position.name(self.party)),
        }
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        let routes = self.routes(position);
        let goals = self.goals(position, &routes);
        actions.extend(goals.zones().map(Action::Post).chain(goals.hexes().map(Action::To)));
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Some((ways, roll)) = self.plan(play.position(), action) else { return };
        let inches =
            roll.map_or(0, |roll| Throw::by(play, self.party, Purpose::Movement, roll).report(play).total());
        let ways: Vec<_> = ways
            .into_iter()
            .map(|(share, path)| (share, self.covered(play.position(), &path, inches), path))
            .collect();
        for (share, hexes, path) in ways {
            let path = route::as_far_as(play.position(), self.party, share, path, hexes);
            let part = play.state.forces.detach(self.party, share);
            walk(play, part, path.clone(), self.carried.map(|_| Duty::Carrying));
            self.carried.into_iter().for_each(|carried| walk(play, carried, path.clone(), None));
        }
    }

    fn subject(&self) -> Option<PieceId> {
        Some(self.carried.unwrap_or(self.party))
    }

    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        let (ways, roll) = self.plan(position, action)?;
        let arrive = |inches| ways.iter().all(|(_, path)| self.covered(position, path, inches) >= path.len());
        let (_, path) = ways.first()?;
        let is_pressed = |&hex: &Hex| {
            position.enemies().any(|(id, _)| {
                front::is_in_contact(position, id)
                    && position
                        .piece(id)
                        .hexes()
                        .any(|from| walls::touch(position, from, hex).is_some() && from.distance(hex) == 1)
            })
        };
        Some(Preview::Errand {
            path: path.clone(),
            roll,
            arrives: roll.map_or(1.0, |roll| roll.chance(arrive)),
            fights: path.last().is_some_and(is_pressed),
        })
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let Action::To(to) = action else { return None };
        Some(Refusal::new(if !position.scenario.is_inside(to) {
            format!("{to} is outside the walls.")
        } else if self.routes(position).leads_to(to) {
            format!("{to} has room for only {} more.", stacking::room(position, to))
        } else {
            format!("There is no way through to {to}.")
        }))
    }
}
