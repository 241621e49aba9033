//! The attackers' moves: charging a wall, queuing for it, sliding along it and getting over it.

use schemars::JsonSchema;
use serde::Deserialize;
use smallvec::{SmallVec, smallvec};

use super::notice::Notice;
use super::{front, post};
use crate::engine::core::{
    Action, Barrier, Decide, Figures, Perform, PieceId, Play, Position, Purpose, Refusal, Stance, Storey,
    TextContext, words,
};
use crate::engine::figures::{casualties, crowding};
use crate::engine::lists::{Event, Preview};
use crate::engine::shared::walls::{self, Touch};
use crate::engine::shared::{movement, stacking};
use crate::hex::{Entry, Hex, Path, Reach};

/// Charging units go for the walls, and over them.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Assault {
    /// Only a unit that is next to where another has just routed from may move, and only to there.
    #[serde(default)]
    into_gaps: bool,
    pub notices: Option<Notice>,
}

impl Perform for Assault {
    fn perform(&self, play: &mut Play) {
        if let Some(notice) = self.notices {
            notice.look(play);
        }
        play.ask(*self);
    }

    fn describe(&self, _: TextContext) -> String {
        if self.into_gaps {
            return "A charging unit may step into the gap that a routed one has left at a wall.".into();
        }
        let moves = "A charging unit reaches any two free hexes of wall within 45 degrees ahead, or moves \
                     anywhere clear of the walls. One at a wall may slide along it, or cross: if the wall \
                     is defended it pushes the defenders back a hex, and is free the turn after; if not it \
                     is free at once. Inside, it goes where it likes as far as the next wall, or back over an outer wall that it is next to.";
        self.notices.map_or(moves.into(), |notice| format!("{} {moves}", notice.describe()))
    }

    fn is_by_wing(&self) -> bool {
        true
    }
}

/// One place that a unit can end its move, and how it will then stand.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Way {
    to: Hex,
    stance: Stance,
    flank: Option<Hex>,
    /// The hex that it first enters, if it crosses a wall.
    by: Option<Hex>,
}

impl Way {
    /// At the wall if there is one with a free stretch, and otherwise still on its feet.
    fn ending(position: Position, id: PieceId, to: Hex) -> Self {
        let flank = front::flank(position, id, to);
        Self { to, stance: if flank.is_some() { Stance::AtWall } else { Stance::Charging }, flank, by: None }
    }
}

/// Through its friends, but through no enemy and no wall.
fn roam(position: Position, id: PieceId, from: Hex) -> Reach {
    let Position { scenario, state } = position;
    let piece = position.piece(id);
    let enter = |hex| {
        let is_open = scenario.admits(piece.kind, hex)
            && scenario.storey(hex) == Storey::Ground
            && stacking::is_clear_of_enemies(&state.forces, piece.side, hex);
        is_open.then_some(Entry { cost: 1, stops: false })
    };
    Reach::across(scenario.board.grid, from, u8::MAX, |from, to| position.opens(piece.kind, from, to), enter)
}

impl Assault {
    fn may_move(self, position: Position, id: PieceId) -> bool {
        let piece = position.piece(id);
        match piece.party.stance {
            None | Some(Stance::Lying) => false,
            Some(stance) if self.into_gaps => {
                stance == Stance::Charging && !position.state.turn.siege().routed.is_empty()
            }
            Some(_) => !piece.moved,
        }
    }

    fn ways(self, position: Position, id: PieceId) -> Vec<Way> {
        let (scenario, piece) = (position.scenario, position.piece(id));
        let here = piece.hex();
        let free = |reach: Reach| {
            reach
                .iter()
                .map(|(hex, _)| hex)
                .filter(|&hex| front::is_free(position, id, hex))
                .collect::<Vec<Hex>>()
        };
        let ending = |to| Way::ending(position, id, to);
        let at_wall = |way: &Way| way.stance == Stance::AtWall;
        let alongside = || {
            let next = piece.hexes().flat_map(|hex| {
                hex.neighbours().into_iter().filter(move |&to| walls::barrier(position, hex, to).is_none())
            });
            next.filter(|&to| front::is_free(position, id, to)).map(ending).filter(at_wall)
        };
        let mut ways: Vec<Way> = match piece.party.stance {
            _ if self.into_gaps => {
                alongside().filter(|way| position.state.turn.siege().routed.contains(&way.to)).collect()
            }
            _ if scenario.is_inside(here) => {
                let closing = Some(ending(here))
                    .filter(|way| at_wall(way) && piece.party.stance != Some(Stance::AtWall));
                free(roam(position, id, here))
                    .into_iter()
                    .map(ending)
                    .chain(closing)
                    .chain(ways_out(position, id))
                    .collect()
            }
            Some(Stance::AtWall) => {
                alongside().filter(|way| !piece.hexes().any(|hex| hex == way.to)).collect()
            }
            _ => {
                let ahead = front::ahead(position, id);
                let is_lawful = |way: &Way| match front::behind_walls(position, way.to).next() {
                    Some(_) => {
                        at_wall(way) && front::behind_walls(position, way.to).any(|hex| ahead.contains(&hex))
                    }
                    None => true,
                };
                free(roam(position, id, here)).into_iter().map(ending).filter(is_lawful).collect()
            }
        };
        if piece.party.stance == Some(Stance::AtWall) && !self.into_gaps {
            ways.extend(crossings(position, id));
        }
        ways.sort_by_key(|way| way.to);
        ways.dedup_by_key(|way| way.to);
        ways
    }
}

/// Back over the outer wall, since some doors can be reached only from outside.
fn ways_out(position: Position<'_>, id: PieceId) -> impl Iterator<Item = Way> {
    let here = position.piece(id).hex();
    let is_out = move |&to: &Hex| {
        !position.scenario.is_inside(to)
            && walls::barrier(position, here, to) == Some(Barrier::Wall)
            && front::is_free(position, id, to)
    };
    here.neighbours()
        .into_iter()
        .filter(is_out)
        .map(move |to| Way { by: Some(to), ..Way::ending(position, id, to) })
}

/// The hexes just over the wall that a unit is at, and whether a fit man is in any of them.
fn over_the_wall(position: Position, id: PieceId) -> (SmallVec<[Hex; 6]>, bool) {
    let piece = position.piece(id);
    let enemy = position.scenario.rules.enemy_of(piece.side);
    let over = |hex| {
        front::behind_walls(position, hex).filter(move |&to| position.touch(hex, to) == Some(Touch::Wall))
    };
    let behind: SmallVec<[Hex; 6]> = piece.hexes().flat_map(over).collect();
    let is_defended = behind.iter().any(|&hex| position.men_at(hex, enemy) > 0);
    (behind, is_defended)
}

fn crossings(position: Position, id: PieceId) -> Vec<Way> {
    let piece = position.piece(id);
    let enemy = position.scenario.rules.enemy_of(piece.side);
    let (behind, is_defended) = over_the_wall(position, id);
    let is_open = |&hex: &Hex| {
        let holder = position.state.forces.holder_of(hex);
        position.scenario.admits(piece.kind, hex)
            && holder.is_none_or(|holder| position.piece(holder).side == enemy)
            && giving_way(position, id, hex).is_some()
    };
    let mut ways = Vec::new();
    for by in behind.iter().copied().filter(is_open) {
        if is_defended {
            ways.push(Way { to: by, stance: Stance::Over, flank: None, by: Some(by) });
        } else {
            let beyond = roam(position, id, by);
            let ends = beyond.iter().map(|(hex, _)| hex).filter(|&hex| front::is_free(position, id, hex));
            ways.extend(ends.chain([by]).map(|to| Way { by: Some(by), ..Way::ending(position, id, to) }));
        }
    }
    ways
}

/// Where the defenders of a hex would fall back to, and how many of each party. `None` if they cannot give.
fn giving_way(position: Position, unit: PieceId, hex: Hex) -> Option<Vec<(PieceId, Figures, Hex)>> {
    let Position { scenario, state } = position;
    let Some(first) = position.fit_at(hex).next() else { return Some(Vec::new()) };
    let (kind, side) = (position.piece(first).kind, position.piece(first).side);
    let is_back = |&to: &Hex| {
        !post::is_redoubt(position, hex)
            && scenario.is_inside(to)
            && scenario.storey(to) == Storey::Ground
            && position.opens(kind, hex, to)
            && state.forces.holder_of(to).is_none_or(|holder| state.forces[holder].side == side)
    };
    let mut rooms: Vec<(Hex, u8)> =
        hex.neighbours().into_iter().filter(is_back).map(|to| (to, post::room(position, to))).collect();
    rooms.sort_by_key(|&(to, _)| {
        std::cmp::Reverse(position.piece(unit).hexes().map(|from| from.squared_distance(to)).sum::<i32>())
    });
    let mut moves: Vec<(PieceId, Figures, Hex)> = Vec::new();
    // The fit go first, so that the helpless go where the last of them did.
    for id in
        position.fit_at(hex).chain(state.forces.at(hex).filter(|&id| position.kind(id).figure().helpless))
    {
        let mut left = position.piece(id).figures();
        while let Some(one) = left.one() {
            let follows =
                moves.last().map(|&(.., to)| to).filter(|_| crowding::bulk(position, id, one, hex) == 0);
            let (to, room) =
                rooms.iter_mut().find(|(to, room)| follows.map_or(*room > 0, |with| with == *to))?;
            *room = room.saturating_sub(crowding::bulk(position, id, one, *to));
            left = left.without(one);
            match moves.last_mut() {
                Some((party, figures, there)) if (*party, *there) == (id, *to) => {
                    *figures = figures.with(one)
                }
                _ => moves.push((id, one, *to)),
            }
        }
    }
    Some(moves)
}

impl Decide for Assault {
    fn prompt(&self, _: Position) -> String {
        if self.into_gaps { "Choose a unit to step into the gap." } else { "Choose a unit to move." }.into()
    }

    fn actions(&self, position: Position, actions: &mut Vec<Action>) {
        let has_way = |id| {
            // In the open there is nearly always somewhere to go, and that is quick to see.
            let piece = position.piece(id);
            let is_clear = |hex: Hex| {
                front::is_free(position, id, hex)
                    && !position.scenario.is_inside(hex)
                    && front::behind_walls(position, hex).next().is_none()
            };
            let is_in_open = !self.into_gaps
                && piece.party.stance == Some(Stance::Charging)
                && !position.scenario.is_inside(piece.hex());
            (is_in_open && piece.hex().neighbours().into_iter().any(is_clear))
                || !self.ways(position, id).is_empty()
        };
        let units =
            position.command().map(|(id, _)| id).filter(|&id| self.may_move(position, id) && has_way(id));
        actions.extend(units.map(Action::Pick).chain([Action::Done]));
    }

    fn apply(self, play: &mut Play, action: Action) {
        let Action::Pick(unit) = action else { return };
        play.ask(self);
        play.ask(Closing { assault: self, unit, ways: self.ways(play.position(), unit) });
    }

    fn caption(&self, _: Position, action: Action) -> Option<String> {
        (action == Action::Done).then(|| "End moves".into())
    }

    fn why_not(&self, position: Position, action: Action) -> Option<Refusal> {
        let Action::Pick(id) = action else { return None };
        let piece = position.piece(id);
        let reason = match piece.party.stance {
            _ if !position.command().any(|(own, _)| own == id) => "is not yours to move",
            None => "does not move now",
            Some(Stance::Lying) => "is lying down",
            Some(_) if piece.moved && !self.into_gaps => "has already moved",
            Some(_) => "has nowhere to go",
        };
        Some(Refusal::new(format!("{} {reason}.", words::capital(&position.name(id)))))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Closing {
    assault: Assault,
    unit: PieceId,
    ways: Vec<Way>,
}

impl Decide for Closing {
    fn prompt(&self, position: Position) -> String {
        format!("Choose where {} goes.", position.name(self.unit))
    }

    fn actions(&self, _: Position, actions: &mut Vec<Action>) {
        actions.extend(self.ways.iter().map(|way| Action::To(way.to)));
        actions.extend((!self.assault.into_gaps).then_some(Action::Stay));
    }

    fn apply(self, play: &mut Play, action: Action) {
        let id = self.unit;
        play.state.forces[id].moved = true;
        let way = self.ways.into_iter().find(|way| action == Action::To(way.to));
        let Some(Way { to, stance, flank, by }) = way else { return };
        let mut path: Path = by.into_iter().collect();
        let rest = roam(play.position(), id, by.unwrap_or(play.state.forces[id].hex())).path_to(to);
        path.extend(rest.into_iter().flat_map(|(rest, _)| rest));
        if let Some(by) = by {
            push_back(play, id, by);
        }
        movement::travel(play, id, None, path, Event::Move);
        play.state.forces[id].party.flank = None;
        play.set_stance(id, stance, flank);
    }

    fn subject(&self) -> Option<PieceId> {
        Some(self.unit)
    }

    fn caption(&self, position: Position, action: Action) -> Option<String> {
        let Action::To(to) = action else { return None };
        let (scenario, stance) = (position.scenario, position.piece(self.unit).party.stance);
        let facing = front::behind_walls(position, to).find_map(|hex| scenario.place_name(hex));
        Some(match facing.filter(|_| front::flank(position, self.unit, to).is_some()) {
            _ if stance == Some(Stance::AtWall)
                && scenario.is_inside(to)
                && !scenario.is_inside(position.piece(self.unit).hex()) =>
            {
                format!("Over the wall to {to}")
            }
            _ if !scenario.is_inside(to) && scenario.is_inside(position.piece(self.unit).hex()) => {
                format!("Back over the wall to {to}")
            }
            Some(place) => format!("To {to}, against {place}"),
            None => format!("To {to}"),
        })
    }

    /// Worked out from the hex alone, since there may be a great many.
    fn preview(&self, position: Position, action: Action) -> Option<Preview> {
        let (Action::To(to), piece) = (action, position.piece(self.unit)) else { return None };
        let enemy = position.scenario.rules.enemy_of(piece.side);
        let is_over = piece.party.stance == Some(Stance::AtWall) && {
            let (behind, is_defended) = over_the_wall(position, self.unit);
            is_defended && behind.contains(&to)
        };
        let flank = front::flank(position, self.unit, to).filter(|_| !is_over);
        let mut hexes: SmallVec<[Hex; 16]> = [to]
            .into_iter()
            .chain(flank)
            .flat_map(|from| {
                from.neighbours().into_iter().filter(|&hex| !position.state.forces.is_vacant(hex)).filter(
                    move |&hex| match position.touch(from, hex) {
                        Some(Touch::Open) => true,
                        touch => touch.is_some() && (flank.is_some() || is_over),
                    },
                )
            })
            .chain([to])
            .collect();
        hexes.sort_unstable();
        hexes.dedup();
        let defenders = hexes.into_iter().map(|hex| position.men_at(hex, enemy)).fold(0, u8::saturating_add);
        let is_climbable = |from: Hex| {
            front::behind_walls(position, from)
                .any(|hex| walls::barrier(position, from, hex) == Some(Barrier::Wall))
        };
        Some(Preview::Closing {
            flank,
            defenders,
            can_cross: flank.is_some_and(|flank| is_climbable(to) || is_climbable(flank)),
        })
    }

    fn why_not(&self, _: Position, action: Action) -> Option<Refusal> {
        let reason = "A unit reaches a wall only at two free hexes within 45 degrees ahead, and crosses it \
                      only in a later turn.";
        matches!(action, Action::To(_)).then(|| Refusal::new(reason))
    }
}

/// The helpless who have nobody to carry them are killed where they lie.
fn push_back(play: &mut Play, unit: PieceId, hex: Hex) {
    for (id, figures, to) in giving_way(play.position(), unit, hex).unwrap_or_default() {
        let part = play.state.forces.detach(id, figures);
        play.state.forces[part].party.duty = None;
        movement::travel(play, part, None, smallvec![to], Event::Retreat);
    }
    for id in play.position().pieces_that(|_, piece| piece.hex() == hex) {
        casualties::destroy(play, id, Purpose::Melee);
    }
}
