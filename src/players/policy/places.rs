//! The policy's facts about a piece in a hex, where it is or might go. None names a board, a side or a kind.

use super::survey::{Body, Survey};
use crate::engine::scenario::{Role, Storey};
use crate::engine::{Piece, PieceId, Sort};
use crate::hex::Hex;
use crate::players::fact::{FAST, SLOW, flag, joined, share};

pub const COUNT: usize = 54;

/// What only one sort of game has.
type Goals = [f32; 20];

pub fn describe(survey: &Survey, id: PieceId, hex: Hex) -> [f32; COUNT] {
    let (scenario, piece) = (survey.view.scenario(), survey.view.piece(id));
    let (terrain, depth) = (scenario.terrain(hex), |hex| f32::from(scenario.board.depth(hex, piece.side)));
    let is_other = |body: &&Body| body.id != id && !(piece.brigade.is_some() && body.hex == piece.hex());
    let others = survey.bodies.iter().filter(is_other);
    let enemies = others.clone().filter(|body| body.piece.side != piece.side && !body.is_helpless);
    let ground = [
        1.0,
        terrain.cover.into(),
        flag(terrain.conceals || terrain.fortified),
        flag(terrain.high),
        depth(hex) / 15.0,
        (depth(hex) - depth(piece.hex())) / 2.0,
        share(hex.distance(piece.hex()), 3.0),
    ];
    let goals = match scenario.rules.sort {
        Sort::Siege => in_a_siege(survey, piece, hex),
        Sort::Brigades => among_towns(survey, piece, hex),
        Sort::Units | Sort::Figures => in_a_chase(survey, piece, hex, &enemies),
    };
    let company: [f32; 27] = joined(&friends(piece, hex, others), &foes(survey, hex, enemies));
    joined(&joined::<34>(&ground, &company), &goals)
}

fn friends<'a>(piece: &Piece, hex: Hex, others: impl Iterator<Item = &'a Body<'a>>) -> [f32; 8] {
    let (mut rings, mut near, mut about, mut wards) = ([0.0; 3], 0.0, 0.0, 0.0);
    // Those that have moved are where they will be when the enemy acts.
    let (mut placed_near, mut placed_beside) = (0.0, 0.0);
    for other in others {
        let gap = hex.distance(other.hex);
        if other.is_helpless {
            wards += FAST.at(gap);
        } else if other.piece.side == piece.side {
            if let Some(ring) = rings.get_mut(usize::from(gap)) {
                *ring += other.mass;
            }
            near += other.mass * FAST.at(gap);
            about += other.mass * SLOW.at(gap);
            placed_near += flag(other.piece.moved) * FAST.at(gap);
            placed_beside += flag(other.piece.moved && gap <= 1);
        }
    }
    [
        rings[0],
        rings[1] / 1.5,
        rings[2] / 2.0,
        near / 2.0,
        about / 4.0,
        placed_near,
        placed_beside / 2.0,
        wards,
    ]
}

fn foes<'a>(survey: &Survey, hex: Hex, enemies: impl Iterator<Item = &'a Body<'a>>) -> [f32; 19] {
    let (mut rings, mut nearest, mut its_mass) = ([0.0; 4], u16::MAX, 0.0);
    let (mut near, mut about, mut weak, mut in_reach, mut fire) = (0.0, 0.0, 0.0, 0.0, 0.0);
    for enemy in enemies {
        let (gap, mass) = (hex.distance(enemy.hex), enemy.mass);
        if let Some(ring) = rings.get_mut(usize::from(gap.saturating_sub(1))) {
            *ring += if enemy.is_weak { 0.3 * mass } else { mass };
        }
        if gap < nearest {
            (nearest, its_mass) = (gap, mass);
        }
        near += mass * FAST.at(gap);
        about += mass * SLOW.at(gap);
        weak += mass * flag(enemy.is_weak) * FAST.at(gap.saturating_sub(1));
        in_reach += mass * flag(gap <= enemy.stride + 1 && !enemy.is_weak);
        // Sight is slow to trace, and a few men far off are not worth it.
        let could_hit = enemy.range > 1 && gap <= enemy.range && (gap <= 4 || mass > 1.2);
        let is_traced = could_hit && survey.view.scenario().rules.sort != Sort::Siege;
        fire += mass * flag(is_traced && survey.view.sees(enemy.hex, hex));
    }
    [
        flag(nearest <= 1),
        flag(nearest == 2),
        flag(nearest == 3),
        flag(nearest == 4),
        flag(matches!(nearest, 5 | 6)),
        share(nearest.min(14), 6.0),
        its_mass,
        rings[0],
        rings[1] / 1.5,
        rings[2] / 2.0,
        rings[3] / 2.0,
        near,
        about / 3.0,
        weak,
        in_reach / 2.0,
        flag(in_reach > 0.0),
        fire / 2.0,
        flag(fire > 0.0),
        flag(nearest == u16::MAX),
    ]
}

fn in_a_chase<'a>(
    survey: &Survey,
    piece: &Piece,
    hex: Hex,
    enemies: &(impl Iterator<Item = &'a Body<'a>> + Clone),
) -> Goals {
    let (view, scenario) = (survey.view, survey.view.scenario());
    let way = |piece: &Piece, hex| survey.ground.way_out(view, piece)?.from(hex);
    let to_go = way(piece, hex);
    let gain = |piece: &Piece| Some(f32::from(way(piece, piece.hex())?) - f32::from(way(piece, hex)?));
    let is_ahead =
        |enemy: &&Body| to_go.is_some_and(|own| way(piece, enemy.hex).is_some_and(|its| its < own));
    let in_the_way =
        enemies.clone().filter(is_ahead).map(|enemy| enemy.mass * SLOW.at(hex.distance(enemy.hex)));
    let nearest = enemies.clone().min_by_key(|enemy| hex.distance(enemy.hex));
    let largest = enemies.clone().max_by_key(|enemy| enemy.piece.strength);
    // How far the hex is ahead of a quarry.
    let [lead, lead_of_most] =
        [nearest, largest].map(|enemy| enemy.and_then(|it| gain(it.piece)).unwrap_or(0.0));
    let from_most = largest.map_or(16, |enemy| hex.distance(enemy.hex));
    let ring =
        survey.rings.iter().map(|ring| ring.centre.distance(hex).saturating_sub(ring.radius.into())).min();
    let source = scenario.sources().map(|zone| scenario.board.distance_to(zone, hex)).min();
    let (mut coming, mut waiting) = (0.0, 0.0);
    for reserve in &survey.reserves {
        let (gap, figures) = (hex.distance(reserve.hex), (reserve.figures as f32 / 4.0).min(2.0));
        coming += reserve.chance as f32 * figures.min(1.0) * FAST.at(gap.saturating_sub(2));
        waiting += flag(reserve.chance == 0.0) * figures * FAST.at(gap.saturating_sub(3));
    }
    [
        gain(piece).unwrap_or(0.0) / 2.0,
        to_go.map_or(0.0, |steps| share(steps, 12.0)),
        to_go.map_or(0.0, |steps| FAST.at(steps)),
        in_the_way.sum::<f32>() / 1.5,
        lead / 3.0,
        lead.clamp(-1.0, 1.0),
        lead_of_most / 4.0,
        lead_of_most.clamp(-1.0, 1.0),
        share(from_most.min(16), 6.0),
        flag(from_most <= 1),
        nearest.and_then(|enemy| way(enemy.piece, enemy.hex)).map_or(0.0, |steps| 2.0 * SLOW.at(steps)),
        flag(nearest.is_some_and(|enemy| view.is_hidden(enemy.id))),
        ring.map_or(0.0, |gap| SLOW.at(gap)),
        ring.map_or(0.0, |gap| FAST.at(gap)),
        flag(ring == Some(0)),
        source.map_or(0.0, |gap| SLOW.at(gap)),
        source.map_or(0.0, |gap| FAST.at(gap)),
        coming,
        waiting,
        hex.neighbours().into_iter().filter(|&next| !scenario.is_passable(next)).count() as f32 / 3.0,
    ]
}

fn in_a_siege(survey: &Survey, piece: &Piece, hex: Hex) -> Goals {
    let (view, scenario, rules) = (survey.view, survey.view.scenario(), &survey.view.scenario().rules);
    let (area, areas) = (scenario.zone_at(hex, Role::Area), || rules.zones_that_are(Role::Area));
    let is_inside = scenario.is_inside(hex);
    let rifles = if rules.besieges(piece.side) { view.rifles_on(hex, rules.enemy_of(piece.side)) } else { 0 };
    let facts = [
        flag(is_inside),
        flag(scenario.zone_at(hex, Role::Line).is_some()),
        flag(scenario.storey(hex) == Storey::Room),
        flag(scenario.storey(hex) == Storey::Roof),
        areas().position(|other| Some(other) == area).map_or(0.0, |place| place as f32 / 2.0),
        flag(area.is_some_and(|area| view.siege().given_up.contains(area))),
        flag(view.siege().redoubt.is_some_and(|redoubt| scenario.board.zones_at[hex].contains(redoubt.site))),
        share(rifles, 20.0),
        hex.neighbours().into_iter().filter(|&next| is_inside && !scenario.is_inside(next)).count() as f32
            / 3.0,
        flag(hex.neighbours().into_iter().any(|next| scenario.zone_at(next, Role::Building).is_some())),
        areas().last().map_or(0.0, |keep| SLOW.at(scenario.board.distance_to(keep, hex))),
    ];
    joined(&facts, &Goals::default())
}

fn among_towns(survey: &Survey, piece: &Piece, hex: Hex) -> Goals {
    let scenario = survey.view.scenario();
    // Each is the enemy's, and then its own side's.
    let (mut towns, mut headquarters) = ([[0.0; 3]; 2], [[0.0; 2]; 2]);
    for (id, zone) in scenario.rules.zones.iter() {
        let gap = scenario.board.distance_to(id, hex);
        if let Some(owner) = zone.headquarters {
            headquarters[usize::from(owner == piece.side)] = [flag(gap == 0), 2.0 * SLOW.at(gap)];
        } else if zone.worth > 0 {
            let sums = &mut towns[usize::from(survey.standing.holders.contains(&(id, piece.side)))];
            for (sum, nearness) in sums.iter_mut().zip([flag(gap == 0), FAST.at(gap), SLOW.at(gap)]) {
                *sum += nearness * share(zone.worth, 3.0);
            }
        }
    }
    let is_own = Some(piece.side) == survey.view.side();
    let to_go = if is_own { hex.distance(survey.evaluator.mission(piece).hex) } else { u16::MAX };
    let ground: [f32; 10] = joined(towns.as_flattened(), headquarters.as_flattened());
    joined(&joined::<12>(&ground, &[SLOW.at(to_go), flag(to_go == 0)]), &Goals::default())
}
