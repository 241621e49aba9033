//! The facts about one piece. None names a board, a side or a kind.

use super::blows::{Fighter, Peril};
use super::facts::{Facts, Topic};
use super::ground::{Ground, Stake};
use super::melees::{self, Melees};
use crate::engine::scenario::{Role, Storey};
use crate::engine::{Duty, Formation, Nerve, Reserve, Sort, Stance, View};
use crate::hex::Direction;
use crate::players::fact::{FAST, SLOW, flag, joined, share};

pub fn describe(
    facts: &mut Facts,
    view: View,
    fighter: &Fighter,
    all: &[Fighter],
    (ground, stakes, reserves): (&Ground, &[Stake], &[Reserve]),
) {
    kind(facts, view, fighter);
    condition(facts, view, fighter);
    blows(facts, fighter, melees::describe(view, fighter, all));
    danger(facts, view, fighter, arrivals(view, fighter, ground, reserves));
    goals(facts, view, fighter, ground, stakes);
    company(facts, view, fighter, all, ground);
}

fn kind(facts: &mut Facts, view: View, fighter @ &Fighter { piece, kind, .. }: &Fighter) {
    let rules = &view.scenario().rules;
    let range =
        kind.weapon.map_or(kind.unit().dice.len() as u8, |weapon| rules.weapons[weapon].range.unwrap_or(8));
    facts.of_piece(
        Topic::Kind,
        [
            1.0,
            fighter.strength / f32::from(fighter.units) / f32::from(kind.strength),
            (fighter.strength / 6.0).min(2.0),
            (fighter.strength - 12.0).max(0.0) / 24.0,
            flag(piece.strength == 1),
            share(fighter.units - 1, 3.0),
            flag(piece.is_leader),
            flag(fighter.is_led),
            share(fighter.stride.min(8), 3.0),
            share(kind.moves.min(6), 3.0),
            share(range.min(8), 4.0),
            share(kind.dice_at(1).unwrap_or(0), 4.0),
            flag(!rules.sides[piece.side].turns_hits.is_empty()),
            flag(kind.figure().helpless),
            flag(kind.haven.is_some_and(|haven| haven.track.is_some())),
            flag(rules.besieges(piece.side)),
            flag(kind.figure().ring.is_some()),
            flag(fighter.is_next),
            flag(fighter.wait == 0),
            flag(piece.is_leader && view.forces().unit_at(piece.hex()).is_some()),
        ],
    );
}

fn condition(facts: &mut Facts, view: View, &Fighter { id, piece, room, .. }: &Fighter) {
    let (scenario, party, hex) = (view.scenario(), piece.party, piece.hex());
    let terrain = scenario.terrain(hex);
    let wall =
        |side| view.works().on(hex, side).map_or(0, |feature| scenario.rules.features[feature].cover.max(1));
    let is_siege = scenario.rules.sort == Sort::Siege;
    let burns = || {
        scenario
            .zone_at(hex, Role::Building)
            .is_some_and(|building| view.siege().blaze(building).burning.is_some())
    };
    let area = || {
        scenario.rules.zones_that_are(Role::Area).position(|area| scenario.board.zones_at[hex].contains(area))
    };
    facts.of_piece(
        Topic::Condition,
        [
            share(terrain.cover, 2.0),
            Direction::ALL.map(|side| f32::from(wall(side))).iter().sum::<f32>() / 6.0,
            flag(terrain.high),
            flag(terrain.fortified),
            share(terrain.hampers, 1.0),
            1.0 - share(room, 4.0),
            flag(room == 0),
            share(scenario.board.depth(hex, piece.side).min(30), 10.0),
            party.ammunition.map_or(0.0, |turns| share(turns, 4.0)),
            flag(party.ammunition == Some(0)),
            share(party.wounded, 4.0),
            flag(party.nerve != Nerve::Steady),
            flag(party.formation == Formation::Square),
            flag(party.formation == Formation::Column),
            flag(party.has_moved),
            flag(piece.charging || party.stance == Some(Stance::Charging)),
            flag(party.stance == Some(Stance::Lying)),
            flag(party.stance == Some(Stance::AtWall)),
            flag(party.stance == Some(Stance::Over)),
            flag(party.duty == Some(Duty::Carrying)),
            flag(matches!(party.duty, Some(Duty::Digging(_) | Duty::Building))),
            flag(view.is_hidden(id)),
            flag(is_siege && scenario.is_inside(hex)),
            flag(is_siege && scenario.zone_at(hex, Role::Line).is_some()),
            flag(terrain.storey == Storey::Room),
            flag(terrain.storey == Storey::Roof),
            flag(is_siege && burns()),
            if is_siege { area().map_or(0.0, |area| area as f32 / 2.0) } else { 0.0 },
            share(piece.casualties, 6.0),
            party.ammunition.map_or(0.0, |turns| f32::from(turns) * f32::from(piece.strength) / 16.0),
        ],
    );
}

fn blows(facts: &mut Facts, fighter @ &Fighter { due, standing, moving, .. }: &Fighter, melees: Melees) {
    let blows = [
        3.0 * due.share,
        3.0 * due.kills,
        3.0 * standing.worth(),
        3.0 * moving.share,
        3.0 * moving.kills,
        3.0 * moving.worth() * flag(fighter.is_next),
        fighter.targets.min(6.0) / 3.0,
    ];
    facts.of_piece::<19>(Topic::Blows, joined(&blows, &melees));
}

fn danger<'a>(facts: &mut Facts, view: View<'a>, fighter: &Fighter<'a>, arrivals: [f32; 7]) {
    let Fighter { aimed, open_to, soon, later, .. } = *fighter;
    // Of the attacks that could be made only a few are, so the dice are counted no further.
    let together = |peril: Peril| fighter.suffering(view, peril.dice.min(peril.worst.dice.saturating_mul(2)));
    let all_aimed = fighter.suffering(view, aimed.dice);
    let present = [
        2.0 * aimed.worth,
        2.0 * all_aimed.share,
        2.0 * all_aimed.kills,
        share(aimed.dice, 6.0),
        open_to.worth,
        3.0 * soon.worst.share,
        3.0 * soon.worst.kills,
        2.0 * together(soon).kills,
        soon.worth,
        soon.count.min(6.0) / 3.0,
        3.0 * later.worst.share,
        3.0 * later.worst.kills,
        later.worth,
        later.count.min(6.0) / 3.0,
    ];
    facts.of_piece::<21>(Topic::Danger, joined(&present, &arrivals));
}

fn goals(
    facts: &mut Facts,
    view: View,
    fighter @ &Fighter { piece, .. }: &Fighter,
    ground: &Ground,
    stakes: &[Stake],
) {
    let (side, enemy) = (piece.side, view.scenario().rules.enemy_of(piece.side));
    let mut best = [0.0_f32; 15];
    for (stake, steps) in stakes.iter().zip(ground.steps(view, piece)).filter(|_| !piece.is_leader) {
        let ((gain, would_win), (loss, would_lose)) = (stake.worth[side], stake.worth[enemy]);
        let ((ours, _), (theirs, their_gap)) = (stake.hold[side], stake.hold[enemy]);
        let is_ours = stake.holder == Some(side);
        let to_take = flag(!is_ours && (stake.taker != Some(enemy) || stake.holder == Some(enemy)));
        let to_keep = flag(is_ours || (stake.taker != Some(side) && stake.holder != Some(enemy)));
        let (worth, threat) = (gain.max(loss).min(2.0), SLOW.at(their_gap));
        let [to_win, to_save] = [
            to_take * flag(would_win && stake.taker != Some(enemy)),
            to_keep * flag(would_lose && stake.taker != Some(side)),
        ];
        let (is_there, is_in_reach) = (flag(steps == 0), flag(steps <= fighter.stride));
        let these = [
            to_take * worth * SLOW.at(steps),
            to_take * worth * FAST.at(steps),
            to_take * worth * is_in_reach * (1.0 - theirs.min(1.0)),
            to_take * worth * is_there * ours,
            to_keep * worth * SLOW.at(steps) * threat,
            to_keep * worth * FAST.at(steps) * threat,
            to_keep * worth * is_there,
            to_keep * worth * is_there * threat / ours.max(0.5),
            flag(is_ours) * worth * is_there,
            to_win * SLOW.at(steps),
            to_win * SLOW.at(steps / fighter.stride * 3) * (1.0 - theirs.min(1.0)),
            to_win * is_in_reach * (1.0 - theirs.min(1.0)),
            to_save * SLOW.at(steps) * threat,
            to_save * FAST.at(steps) * threat,
            to_save * is_there * threat,
        ];
        best = std::array::from_fn(|place| best[place].max(these[place]));
    }
    let out = ground.way_out(view, piece).and_then(|ways| ways.from(piece.hex()));
    let rings = || {
        view.rings()
            .map(|ring| (ring.side, ring.centre.distance(piece.hex()).saturating_sub(ring.radius.into())))
    };
    let ring =
        |whose| rings().filter(|&(side, _)| side == whose).map(|(_, gap)| SLOW.at(gap)).fold(0.0, f32::max);
    let source =
        view.scenario().sources().map(|zone| view.scenario().board.distance_to(zone, piece.hex())).min();
    let others = [
        out.map_or(0.0, |steps| share(steps.min(40), 10.0)),
        out.map_or(0.0, |steps| SLOW.at(steps)),
        out.map_or(0.0, |steps| SLOW.at(steps) * (fighter.strength / 6.0).min(3.0)),
        out.map_or(0.0, |steps| flag(steps <= fighter.stride)),
        out.map_or(0.0, |steps| flag(steps == 0)),
        ring(side),
        ring(enemy),
        source.map_or(0.0, |gap| SLOW.at(gap)),
        source.map_or(0.0, |gap| FAST.at(gap)),
    ];
    facts.of_piece::<24>(Topic::Goals, joined(&best, &others));
}

fn company(
    facts: &mut Facts,
    view: View,
    fighter @ &Fighter { piece, .. }: &Fighter,
    all: &[Fighter],
    ground: &Ground,
) {
    let (here, counts_men) = (piece.hex(), view.scenario().rules.sort != Sort::Units);
    let is_ahead = |of: &Fighter, hex| {
        ground.way_out(view, of.piece).map(|ways| ways.from(hex) < ways.from(of.piece.hex()))
    };
    // For enemies, and for friends: those next to it, near it, and anywhere about.
    let (mut about, mut nearest) = ([[0.0_f32; 3]; 2], [u16::MAX; 2]);
    let (mut in_its_way, mut quarry, mut cut_off, mut wards, mut with_it) = (0.0, 0.0, 0.0, 0.0, 0.0);
    for other in all.iter().filter(|other| other.id != fighter.id && !other.piece.is_leader) {
        let (gap, is_friend) = (here.distance(other.piece.hex()), other.piece.side == piece.side);
        let mass = if counts_men { (other.strength / 6.0).min(3.0) } else { 1.0 };
        if other.kind.figure().helpless {
            wards += FAST.at(gap);
            continue;
        }
        let [next, near, round] = &mut about[usize::from(is_friend)];
        (*next, *near, *round) =
            (*next + mass * flag(gap <= 1), *near + mass * FAST.at(gap), *round + mass * SLOW.at(gap));
        nearest[usize::from(is_friend)] = nearest[usize::from(is_friend)].min(gap);
        if is_friend {
            with_it += mass * flag(gap == 0);
        } else {
            in_its_way += mass * SLOW.at(gap) * flag(is_ahead(fighter, other.piece.hex()) == Some(true));
            if let Some(is_ahead) = is_ahead(other, here) {
                (quarry, cut_off) =
                    (quarry + mass * FAST.at(gap), cut_off + mass * SLOW.at(gap) * flag(is_ahead));
            }
        }
    }
    let has_friend = |hex| view.forces().at(hex).any(|other| view.piece(other).side == piece.side);
    let guarded = here
        .neighbours()
        .into_iter()
        .filter(|&hex| !view.scenario().is_passable(hex) || has_friend(hex))
        .count();
    let shut = here
        .neighbours()
        .into_iter()
        .filter(|&hex| !view.scenario().is_passable(hex) || !view.forces().is_vacant(hex))
        .count();
    let [enemies, friends] = about;
    facts.of_piece(
        Topic::Company,
        [
            enemies[0] / 2.0,
            enemies[1],
            enemies[2] / 4.0,
            friends[0] / 2.0,
            friends[1] / 2.0,
            friends[2] / 4.0,
            share(nearest[0].min(12), 6.0),
            FAST.at(nearest[0].saturating_sub(1)),
            SLOW.at(nearest[1]),
            in_its_way / 2.0,
            quarry,
            cut_off / 2.0,
            wards,
            with_it,
            guarded as f32 / 3.0,
            shut as f32 / 6.0,
        ],
    );
}

/// The enemies who have yet to come on: those who could fall on a piece at once, and those who lie in wait on its way out.
fn arrivals(
    view: View,
    &Fighter { piece, strength, .. }: &Fighter,
    ground: &Ground,
    reserves: &[Reserve],
) -> [f32; 7] {
    let (here, mut sums) = (piece.hex(), [0.0_f32; 7]);
    for reserve in reserves.iter().filter(|reserve| reserve.side != piece.side) {
        let (gap, chance, figures) =
            (here.distance(reserve.hex), reserve.chance as f32, (reserve.figures as f32 / 4.0).min(2.0));
        let is_ahead =
            ground.way_out(view, piece).is_some_and(|ways| ways.from(reserve.hex) <= ways.from(here));
        let (soon, ahead, is_shut) =
            (chance * figures.min(1.0), flag(is_ahead) * figures, flag(chance == 0.0));
        let these = [
            soon * flag(gap <= 3),
            soon * FAST.at(gap.saturating_sub(2)),
            ahead * (1.0 - is_shut) / 2.0,
            ahead * is_shut / 4.0,
            ahead * SLOW.at(gap) / 2.0,
            is_shut * figures * FAST.at(gap.saturating_sub(3)),
            ahead * strength / 48.0,
        ];
        sums = std::array::from_fn(|place| sums[place] + these[place]);
    }
    sums
}
