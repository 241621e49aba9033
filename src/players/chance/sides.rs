//! The facts about each side as a whole, about the turn, and about the viewer's cards.

use smallvec::SmallVec;

use super::Moment;
use super::blows::Fighter;
use super::facts::{Facts, Subject};
use super::holdings::Holdings;
use crate::engine::scenario::{Section, Sections};
use crate::engine::{Area, Asked, CardId, Id, IdSet, Order, Quota, SideId, Standing, Step, View, WingId};
use crate::players::fact::{flag, joined, other_tracks, share};

/// The turns to come, the soonest first. A turn that has given no orders yet is one of them.
pub struct Queue(SmallVec<[WingId; 8]>);

impl Queue {
    pub fn of(view: View) -> Self {
        let has_begun =
            view.card_in_play().is_some() || view.forces().iter().any(|(_, piece)| piece.orders.is_some());
        let all = (!has_begun).then(|| view.turn()).into_iter().chain(view.turns_to_come());
        Self(all.take(view.scenario().board.wings.len()).collect())
    }

    pub fn wait(&self, view: View, wing: WingId) -> u8 {
        self.0.iter().take_while(|&&other| !Self::moves_with(view, other, wing)).count() as u8
    }

    pub fn is_next(&self, view: View, wing: WingId) -> bool {
        self.of_side(view, view.scenario().side_of(wing))
            .next()
            .is_none_or(|next| Self::moves_with(view, next, wing))
    }

    fn of_side(&self, view: View, side: SideId) -> impl Iterator<Item = WingId> {
        self.0.iter().copied().filter(move |&wing| view.scenario().side_of(wing) == side)
    }

    fn moves_with(view: View, one: WingId, other: WingId) -> bool {
        let scenario = view.scenario();
        one == other || (scenario.rules.wings_share_turn && scenario.side_of(one) == scenario.side_of(other))
    }
}

pub fn describe(
    facts: &mut Facts,
    view: View,
    all: &[Fighter],
    (standing, queue, holdings): (&Standing, &Queue, &Holdings),
    moment: Moment,
    by_policy: IdSet<SideId>,
) {
    let side = view.side().unwrap_or_default();
    for (subject, side) in
        [(Subject::OwnSide, side), (Subject::EnemySide, view.scenario().rules.enemy_of(side))]
    {
        facts.of_whole::<31>(
            subject,
            joined(&of_side(view, side, all, standing), &[flag(by_policy.contains(side))]),
        );
    }
    facts.of_whole::<32>(Subject::Turn, joined(&turn(view, standing, queue, moment), holdings));
    let mut wings = queue.of_side(view, side).map(|wing| hand(view, wing, all, queue));
    let hands = [(); 2].map(|()| wings.next().unwrap_or_default());
    facts.of_whole::<20>(Subject::Hands, std::array::from_fn(|place| hands.as_flattened()[place]));
}

/// The greatest first.
fn ranked(values: impl Iterator<Item = f32>) -> SmallVec<[f32; 32]> {
    let mut values: SmallVec<[f32; 32]> = values.collect();
    values.sort_unstable_by(|one, other| other.total_cmp(one));
    values
}

fn of_side(view: View, side: SideId, all: &[Fighter], standing: &Standing) -> [f32; 30] {
    let (scenario, flags) = (view.scenario(), standing.flags[side]);
    let own = || all.iter().filter(move |fighter| fighter.piece.side == side);
    let units = || own().filter(|fighter| !fighter.piece.is_leader);
    let spare = flags
        .limit
        .map_or(units().count().min(20), |limit| usize::from(limit.saturating_sub(flags.lost)))
        .max(1);
    let top = |values: &[f32], count: usize| values.iter().take(count).sum::<f32>();
    let [frail, soon, aimed] = [
        ranked(units().map(|unit| -unit.strength)),
        ranked(own().map(|fighter| fighter.soon.worst.kills)),
        ranked(own().map(|fighter| fighter.suffering(view, fighter.aimed.dice).kills)),
    ];
    let all_of =
        |chances: &[f32]| if chances.len() < spare { 0.0 } else { chances[..spare].iter().product() };
    let next = || own().filter(|fighter| fighter.is_next);
    let blows = ranked(next().map(|fighter| fighter.moving.worth()));
    let in_section = |section| {
        let there =
            next().filter(|fighter| scenario.board.sections(fighter.piece.hex(), side).contains(section));
        top(&ranked(there.map(|fighter| fighter.moving.worth())), 3)
    };
    let sections = ranked(Section::ALL.into_iter().map(in_section));
    let awaited = || view.awaited().filter(|arrival| scenario.side_of(arrival.wing) == side);
    let wait = |round: u32| 1.0 / (1.0 + round.saturating_sub(view.round()) as f32 / 2.0);
    let goal = standing
        .score
        .and_then(|score| Some((score.value, score.goal.filter(|goal| goal.0 == side)?.1.max(1))));
    let runners: f32 = own()
        .filter(|fighter| fighter.kind.haven.is_some_and(|haven| haven.track.is_some()))
        .map(|fighter| fighter.strength)
        .sum();
    let wins_on_time = flag(standing.winner_on_time(scenario) == Some(side));
    let left = standing.last_round.map(|last| last.saturating_sub(view.round()).min(40) as f32);
    let hand = |wing| {
        scenario.board.wings[wing].hand.saturating_sub(
            view.hand_size(wing) as u8 + u8::from(view.card_in_play().is_some() && view.turn() == wing),
        )
    };
    [
        spare.min(20) as f32 / 6.0,
        1.0 / spare as f32,
        flag(spare == 1),
        flag(flags.limit.is_none()),
        -top(&frail, spare) / 20.0,
        flag(units().count() < spare),
        (units().map(|unit| unit.strength).sum::<f32>() / 40.0).min(3.0),
        top(&soon, spare),
        3.0 * all_of(&soon),
        top(&aimed, spare) / spare as f32 * 3.0,
        3.0 * all_of(&aimed),
        2.0 * top(&blows, 1),
        top(&blows, 3),
        top(&blows, 8) / 2.0,
        sections[0],
        sections[1],
        sections[2],
        awaited().map(|arrival| arrival.pieces.len() as f32).sum::<f32>() / 6.0,
        awaited().map(|arrival| arrival.pieces.len() as f32 * wait(arrival.round)).sum::<f32>() / 4.0,
        goal.map_or(0.0, |(value, least)| share(value, least.into()).min(2.0)),
        goal.map_or(0.0, |(value, least)| flag(value >= least)),
        goal.map_or(0.0, |(value, least)| ((f32::from(value) + runners) / f32::from(least)).min(3.0)),
        goal.map_or(0.0, |(value, least)| {
            (f32::from(value) + runners + 0.5 - f32::from(least)).clamp(-2.0, 2.0) / 2.0
        }),
        wins_on_time,
        left.map_or(0.0, |left| 2.0 * wins_on_time / (1.0 + left)),
        left.map_or(0.0, |left| wins_on_time * left / 10.0),
        scenario.wings_of(side).map(|wing| f32::from(hand(wing))).sum::<f32>()
            + flag(view.forgoes_draw() && scenario.side_of(view.turn()) == side),
        view.in_force().iter().filter(|effect| scenario.side_of(effect.wing) == side).count() as f32,
        view.fallen().iter().filter(|badge| scenario.side_of(badge.wing) == side).count() as f32
            / if scenario.sort().counts_men() { 60.0 } else { 10.0 },
        scenario.wings_of(side).count() as f32 / 2.0,
    ]
}

fn turn(view: View, standing: &Standing, queue: &Queue, moment: Moment) -> [f32; 17] {
    let (scenario, rules) = (view.scenario(), &view.scenario().rules);
    let is_own = |wing| flag(Some(scenario.side_of(wing)) == view.side());
    let sequence = &rules.stages[view.stage()].sequence[scenario.side_of(view.turn())];
    let progress = sequence
        .iter()
        .position(|&step| step == view.step())
        .map_or(0.0, |place| place as f32 / sequence.len() as f32);
    let [first, second] = other_tracks(view, standing, 15);
    let sign = 2.0 * view.to_act().map_or(0.5, is_own) - 1.0;
    let is_shared = rules.stages[view.stage()].is_shared();
    [
        1.0,
        is_own(view.turn()),
        queue.0.first().map_or(0.0, |&wing| is_own(wing)),
        if scenario.sort().counts_men() || is_shared { sign } else { 0.0 },
        sign * flag(moment == Moment::After),
        sign * flag(view.asked() == Some(Asked::Attacks)),
        progress,
        flag(view.stage().index() > 0),
        view.round().min(40) as f32 / 10.0,
        flag(standing.last_round.is_some()),
        standing.last_round.map_or(0.0, |last| last.saturating_sub(view.round()).min(40) as f32 / 10.0),
        flag(standing.last_round == Some(view.round())),
        first,
        second,
        flag(view.siege().redoubt.is_some()),
        view.siege().given_up.iter().count() as f32 / 2.0,
        view.works().iter().map(|work| f32::from(work.damage)).sum::<f32>() / 50.0,
    ]
}

/// What a wing's cards could do, and its partners' too, as the pieces now stand.
fn hand(view: View, wing: WingId, all: &[Fighter], queue: &Queue) -> [f32; 10] {
    let (scenario, side) = (view.scenario(), view.scenario().side_of(wing));
    // The card that has only just been drawn is left out, so that a turn is judged alike before its draw and after.
    let held = |wing: WingId| {
        let (cards, has_drawn) =
            (view.hand(wing).unwrap_or_default(), queue.0.last() == Some(&wing) && view.turn() != wing);
        &cards[..cards.len().saturating_sub(has_drawn.into())]
    };
    if held(wing).is_empty() {
        return [0.0; 10];
    }
    let units = all.iter().filter(|fighter| fighter.piece.wing == wing && !fighter.piece.is_leader);
    let mut units: SmallVec<[(&Fighter, Sections); 16]> =
        units.map(|unit| (unit, scenario.board.sections(unit.piece.hex(), side))).collect();
    units.sort_unstable_by(|one, other| {
        other.0.moving.worth().total_cmp(&one.0.moving.worth()).then(one.0.id.cmp(&other.0.id))
    });
    let orders = |card: CardId| {
        let effects = scenario.deck.reading(card, side).alternatives.iter().flatten();
        effects.filter_map(
            |&effect| if let Step::Order(order) = &scenario.steps[effect] { Some(order) } else { None },
        )
    };
    // An alternative that orders everybody has a price, so only the first is counted.
    let use_of = |&card: &CardId| orders(card).next().map_or((0.0, 0.0), |order| reach(order, &units));
    let own: SmallVec<[(f32, f32); 8]> = held(wing).iter().map(use_of).collect();
    let theirs: SmallVec<[(f32, f32); 8]> = scenario.partners_of(wing).flat_map(held).map(use_of).collect();
    let (blows, counts) = (ranked(own.iter().map(|card| card.0)), ranked(own.iter().map(|card| card.1)));
    let both = || own.iter().chain(&theirs);
    let count =
        |wanted: &dyn Fn(CardId) -> bool| held(wing).iter().filter(|&&card| wanted(card)).count() as f32;
    let breadth = |&card: &CardId| orders(card).next().map_or(0.0, |order| f32::from(most(order).min(5)));
    [
        blows[0],
        blows.get(1).copied().unwrap_or(0.0),
        both().map(|card| card.0).fold(0.0, f32::max),
        counts[0].min(8.0) / 4.0,
        counts.iter().map(|count| count.min(5.0)).sum::<f32>() / 8.0,
        both().map(|card| card.1).fold(0.0, f32::max).min(8.0) / 4.0,
        held(wing).iter().map(breadth).sum::<f32>() / 10.0,
        count(&|card| scenario.deck.reading(card, side).reaction.is_some()),
        count(&|card| orders(card).next().is_none()),
        count(&|card| orders(card).next().is_some_and(|order| !matches!(order.section, Area::Each(_)))) / 2.0,
    ]
}

const fn most(order: &Order) -> u8 {
    match order.units {
        Quota::All => u8::MAX,
        Quota::UpTo(units) => units,
        Quota::Hand | Quota::Roll(_) => 3,
    }
}

/// The blows of the best units that an order could go to, and how many those are.
fn reach(order: &Order, units: &[(&Fighter, Sections)]) -> (f32, f32) {
    let within = |area: Sections| {
        let suits = |(unit, sections): &&(&Fighter, Sections)| {
            order.suits(unit.piece.kind)
                && (unit.is_led || !order.led)
                && !sections.shared_with(area).is_empty()
        };
        let blow = |unit: &Fighter| if order.closes() { unit.moving } else { unit.standing }.worth();
        units
            .iter()
            .filter(suits)
            .take(most(order).into())
            .fold((0.0, 0.0), |sum, (unit, _)| (sum.0 + blow(unit), sum.1 + 1.0))
    };
    let each = |sections: Sections| sections.iter().map(|section| within(section.into()));
    match order.section {
        Area::Anywhere => within(Sections::ALL),
        Area::One => each(Sections::ALL).fold((0.0, 0.0), |best, next| if next > best { next } else { best }),
        Area::Each(sections) => each(sections).fold((0.0, 0.0), |sum, next| (sum.0 + next.0, sum.1 + next.1)),
    }
}
