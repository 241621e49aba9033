//! One test for every board: seeded random games, checked at every step.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use rayon::prelude::*;

use crate::engine::scenario::Stage;
use crate::engine::{Action, Asked, CardId, Dice, Event, Game, Id, Journal, Scenario, SideId, StepId, View};
use crate::players::Level;
use crate::sim::MOST_ACTIONS;
use crate::table::{Autosave, Command, Replay, Setup, Table};
use crate::tests::fixture;
use crate::tui::{BattleScreen, Depth, Input, Key, Look, Palette};

/// On each board.
const GAMES: u64 = 24;
/// The slow checks are made before one action in this many, and more rarely as a long game wears on.
const SAMPLE: usize = 60;

#[test]
fn every_board_conforms() {
    let mut families: BTreeMap<(String, String), Vec<Setup>> = BTreeMap::new();
    for setup in fixture::every_board().into_iter().chain([fixture::with_deck("mission", "tactics")]) {
        families
            .entry((setup.scenario.rules.name.clone(), setup.scenario.deck.name.clone()))
            .or_default()
            .push(setup);
    }
    families.into_par_iter().for_each(|(_, boards)| {
        let mut seen = Seen::default();
        for (seed, setup) in (0..GAMES).flat_map(|seed| boards.iter().map(move |setup| (seed, setup))) {
            println!("{}, seed {seed}", setup.files.id());
            play_through(setup, seed, &mut seen);
        }
        seen.assert_complete(&boards[0].scenario);
    });
}

#[derive(Default)]
pub struct Seen {
    /// How often a game was resumed while an attack waited for an answer.
    pub resumed_reactions: u32,
    steps: HashSet<StepId>,
    /// Played or turned.
    cards: HashSet<CardId>,
    /// Every action that has been legal, as a stock of ones that are not legal now.
    actions: Vec<String>,
}

impl Seen {
    /// A card's effects are steps too, so this covers every reading and alternative of every card.
    fn assert_complete(&self, scenario: &Scenario) {
        let cards = scenario.deck.cards.iter().filter(|(_, card)| card.count > 0);
        let unseen: Vec<_> = scenario.deck.copies().filter(|card| !self.cards.contains(card)).collect();
        assert!(unseen.is_empty(), "never played or turned: {unseen:?}");
        let effects = cards
            .flat_map(|(_, card)| card.readings.iter())
            .flat_map(|(_, reading)| reading.alternatives.concat());
        let listed = scenario.rules.stages.entries().flat_map(Stage::steps);
        let missed: Vec<_> = listed.chain(effects).filter(|step| !self.steps.contains(step)).collect();
        assert!(
            missed.is_empty(),
            "never performed: {:?}",
            missed.iter().map(|&step| &scenario.steps[step]).collect::<Vec<_>>()
        );
    }
}

pub fn play_through(setup: &Setup, seed: u64, seen: &mut Seen) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    let mut table = Table::new(setup.clone(), seed, Some(Autosave::create(&path).unwrap()));
    let (mut rng, mut journal) = (Dice::new(seed + 1000), Journal::default());
    let mut shadow = Game::new(setup.scenario.clone(), seed, &mut journal);
    let (resume_at, mut asked_before) = ([rng.below(40), rng.below(400)], Vec::new());

    for turn in 0..MOST_ACTIONS as usize {
        let game = table.game();
        assert!(game.state() == shadow.state(), "the same seed and actions gave another game");
        assert_cards_are_conserved(game);
        if game.outcome().is_some() {
            assert!(game.actions().is_empty() && game.to_act().is_none());
            seen.steps.extend(journal.performed);
            seen.cards.extend(journal.events.iter().flat_map(Event::cards));

            if seed < GAMES / 4 {
                assert_replays(&table, &path);
            }
            assert_resumes(table, &path);
            return;
        }
        assert!(game.to_act().is_some(), "the game goes on, but nobody is to act");
        assert!((1..500).contains(&game.actions().len()), "{} actions", game.actions().len());

        // These are rare, and hold secrets, so the first of each is always checked.
        let asked = game
            .actor_view()
            .asked()
            .filter(|asked| matches!(asked, Asked::Reaction | Asked::Draw) && !asked_before.contains(asked));
        asked_before.extend(asked);
        if asked.is_some() {
            let sides = setup.scenario.rules.sides.indices();
            sides.for_each(|side| assert_secrets_are_kept(&table, Some(side), &mut rng));
            seen.resumed_reactions += u32::from(asked == Some(Asked::Reaction));
        }
        if rng.below(SAMPLE + turn / 4) == 0 {
            assert_each_listed_action_applies(game, seen);
            assert_others_are_refused(game, seen, &mut rng);
            // One of the two sides, or a spectator.
            let side = setup.scenario.rules.sides.indices().nth(rng.below(3));
            assert_secrets_are_kept(&table, side, &mut rng);
        }
        if resume_at.contains(&turn) || asked.is_some() {
            table = assert_resumes(table, &path);
        }
        let action = Level::Random.choose(table.actor_view(), &mut rng).unwrap();
        table.command(&Command::Act(action)).unwrap();
        shadow.apply(action, &mut journal).unwrap();
    }
    panic!("the game did not end");
}

fn assert_cards_are_conserved(game: &Game) {
    let (scenario, turn) = (game.scenario(), &game.state().turn);
    for pile in scenario.deck.piles() {
        let mut all = game.state().cards.all(scenario, pile);
        all.extend(turn.card.filter(|_| scenario.deck.pile_of(turn.wing) == pile));
        all.sort();
        assert_eq!(all, scenario.deck.copies_in(pile));
    }
}

fn assert_each_listed_action_applies(game: &Game, seen: &mut Seen) {
    let view = game.actor_view();
    let lines: Vec<String> = game.actions().iter().map(|&action| view.write(action)).collect();
    assert_eq!(
        lines.iter().collect::<HashSet<_>>().len(),
        lines.len(),
        "an action is listed twice: {lines:?}"
    );
    for (&action, line) in game.actions().iter().zip(&lines) {
        assert_eq!(view.read(line), Ok(action));
        assert_eq!(view.why_not(action), None);
        assert!(!view.caption(action).is_empty());
        let mut next = game.clone();
        next.apply(action, &mut Journal::default()).unwrap();
        assert!(next.state() != game.state(), "`{line}` changed nothing");
        assert!(next.outcome().is_some() || !next.actions().is_empty());
    }
    seen.actions.extend(lines);
}

fn assert_others_are_refused(game: &Game, seen: &Seen, rng: &mut Dice) {
    let (view, mut tried, mut journal) = (game.actor_view(), game.clone(), Journal::default());
    let hexes: Vec<_> = game.scenario().board.grid.hexes().collect();
    let mut others =
        vec![Action::Done, Action::Accept, Action::Choose(0), Action::Convert(200), Action::Take(0)];
    for _ in 0..40 {
        others.extend(view.read(&seen.actions[rng.below(seen.actions.len())]));
        let (listed, hex) = (game.actions()[rng.below(game.actions().len())], hexes[rng.below(hexes.len())]);
        others.extend(listed.aimed_at(hex, view.forces().foremost_at(hex)));
        others.extend(view.forces().foremost_at(hex).and_then(|piece| listed.done_by(piece)));
    }
    for action in others.into_iter().filter(|action| !game.actions().contains(action)) {
        let refusal = tried.apply(action, &mut journal).expect_err("an unlisted action was applied");
        assert!(!refusal.reason.is_empty());
        assert_eq!(view.why_not(action), Some(refusal));
    }
    assert!(tried.state() == game.state() && tried.actions() == game.actions() && journal.events.is_empty());
}

/// The table goes on as the resumed one.
fn assert_resumes(table: Table, path: &std::path::Path) -> Table {
    let (game, could_undo) = (table.game().clone(), table.can_undo());
    let logs = |table: &Table| -> Vec<Event> {
        (0..2).flat_map(|side| table.log(0, Some(SideId::from_index(side)))).collect()
    };
    let log = logs(&table);
    drop(table);
    let (resumed, notice) = Table::resume(path).unwrap();
    assert_eq!(notice, None);
    assert!(resumed.game().state() == game.state(), "the resumed game differs");
    assert!(
        resumed.game().actions() == game.actions()
            && logs(&resumed) == log
            && resumed.can_undo() == could_undo
    );
    resumed
}

fn assert_replays(table: &Table, path: &std::path::Path) {
    let replay = Replay::open(path).unwrap();
    let (stops, at) = (replay.stops(), |&stop| replay.table_at(stop).unwrap());
    let end = at(stops.last().unwrap());
    assert!(replay.is_finished() && end.game().state() == table.game().state() && end.logs() == table.logs());
    assert!(
        stops.iter().step_by(stops.len() / 5 + 1).map(at).all(|table| table.unreplayed_events().len() == 0)
    );
}

/// All that a view tells.
fn told(view: View) -> String {
    let scenario = view.scenario();
    let hands: Vec<_> =
        scenario.board.wings.indices().map(|wing| (view.hand(wing), view.hand_size(wing))).collect();
    let open = (
        view.standing(),
        view.siege(),
        view.melee(),
        view.asked(),
        view.subject(),
        view.fallen(),
        view.outcome(),
        view.step(),
        view.forgoes_draw(),
        (view.in_force(), view.declared(), view.unseen(view.turn())),
    );
    let by_side: Vec<_> = scenario.rules.sides.indices().map(|side| view.entered(side)).collect();
    let commanders: Vec<_> = scenario.board.wings.indices().map(|wing| view.commander(wing)).collect();
    let first = view.actions().iter().take(30);
    let actions: Vec<_> = first.map(|&action| (view.caption(action), view.preview(action))).collect();
    let tracks: Vec<_> = scenario.rules.tracks.indices().map(|track| view.track(track)).collect();
    let turn = (
        tracks,
        view.stage(),
        view.round(),
        view.turn(),
        view.to_act(),
        view.prompt(),
        view.card_in_play(),
        view.pile_size(),
    );
    format!(
        "{turn:?} {hands:?} {open:?} {by_side:?} {commanders:?} {:?} {actions:?} {:?} {:?}",
        view.actions(),
        view.forces(),
        view.works()
    )
}

/// The screen of whoever is to act, before the hand-over and after it.
fn frames(table: &Table, is_own: bool) -> Vec<Buffer> {
    let mut screen = BattleScreen::new(table, None);
    let draw = |screen: &mut BattleScreen| {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 140, 40));
        screen.draw(
            &mut buffer,
            Look { depth: Depth::Full, ascii: false, palette: Palette::Uniforms },
            table,
        );
        buffer
    };
    let mut frames = vec![draw(&mut screen)];
    for key in [Key::Enter, Key::Tab, Key::Char('v')].into_iter().filter(|_| is_own) {
        screen.handle(Input::Key(key), table);
        frames.push(draw(&mut screen));
    }
    frames
}

/// A twin differs only in what this side has not seen. Nothing that the side is shown may differ,
/// until a card comes to light.
fn assert_secrets_are_kept(table: &Table, side: Option<SideId>, rng: &mut Dice) {
    let mut real = table.game().clone();
    let mut twin = real.view(side).imagine(rng).with_dice_of(&real);
    assert_cards_are_conserved(&twin);

    let is_own = real.actor_view().side() == side;
    // A lesson names the card that its script has dealt, to whoever looks.
    if is_own || (real.view(None).needs_cards() && table.lesson().is_none()) {
        assert!(
            frames(table, is_own) == frames(&table.with_game(twin.clone()), is_own),
            "the frames of {} differ",
            real.scenario().board.name
        );
    }

    let scenario = Arc::clone(real.scenario());
    for _ in 0..12 {
        let (ours, theirs) = (real.view(side), twin.view(side));
        assert_eq!(told(ours), told(theirs));
        let seed = rng.seed();
        assert!(ours.imagine(&mut Dice::new(seed)).state() == theirs.imagine(&mut Dice::new(seed)).state());
        for level in Level::ALL.into_iter().filter(|&level| level != Level::Veteran) {
            assert_eq!(level.choose(ours, &mut Dice::new(seed)), level.choose(theirs, &mut Dice::new(seed)));
        }

        // An enemy's choice among its secrets is taken by its place in the list.
        let place = rng.below(real.actions().len());
        let (Some(&one), Some(&other)) = (real.actions().get(place), twin.actions().get(place)) else {
            return;
        };
        let is_secret = |action| {
            matches!(action, Action::Swap { .. } | Action::Keep(_))
                || (ours.melee().is_some() && matches!(action, Action::Play(_)))
        };
        if one != other && !(is_secret(one) && is_secret(other)) {
            return;
        }
        let events = [(&mut real, one), (&mut twin, other)].map(|(game, action)| {
            let mut journal = Journal::default();
            game.apply(action, &mut journal).unwrap();
            journal.events.iter().map(|event| event.seen_by(&scenario, side)).collect::<Vec<_>>()
        });
        let reveals = |event: &Event| {
            matches!(event, Event::Draw { card: Some(_), .. } | Event::Card { .. } | Event::Reveal { .. })
                || matches!(event, Event::Look { wing, .. } if Some(scenario.side_of(*wing)) == side)
        };
        let [ours, theirs] = events
            .each_ref()
            .map(|events| events.iter().take_while(|event| !reveals(event)).collect::<Vec<_>>());
        assert_eq!(ours, theirs);
        if events[0].iter().any(reveals) {
            return;
        }
    }
}
