//! A battlefield to test a rule on: set out a few pieces, queue the dice, act, look.

use std::fmt::Write;

use crate::content::Files;
use crate::engine::state::Echo;
use crate::engine::{Event, Game, Journal, View};
use crate::hex::{Direction, Grid, Hex};

pub fn hex(name: &str) -> Hex {
    name.parse().unwrap()
}

/// The standard board, all open ground, with the Zulus to the north and the wings of `mission`.
#[derive(Default)]
pub struct Field {
    pieces: Vec<(&'static str, &'static str, &'static str)>,
    terrain: Vec<(&'static str, Hex)>,
    edges: String,
    flags: Option<(u16, u16)>,
    rules: String,
    deck: String,
}

const WINGS: [(&str, &str); 4] =
    [("chest", "zulu"), ("garrison", "british"), ("horn", "zulu"), ("column", "british")];

impl Field {
    pub fn new() -> Self {
        Self::default()
    }

    /// Pieces of one kind, at hexes such as `"E5 F5"`, for the first wing of the side that has that kind.
    pub fn with(self, kind: &'static str, hexes: &'static str) -> Self {
        self.with_in(if ["impi", "rifles"].contains(&kind) { "chest" } else { "garrison" }, kind, hexes)
    }

    pub fn with_in(mut self, wing: &'static str, kind: &'static str, hexes: &'static str) -> Self {
        self.pieces.extend(hexes.split_whitespace().map(|hex| (wing, kind, hex)));
        self
    }

    pub fn terrain(mut self, kind: &'static str, hexes: &str) -> Self {
        self.terrain.extend(hexes.split_whitespace().map(|name| (kind, hex(name))));
        self
    }

    /// A feature on sides such as `"nw ne"`.
    pub fn edge(mut self, kind: &str, hex: &str, sides: &str) -> Self {
        let sides: Vec<&str> = sides.split_whitespace().collect();
        writeln!(self.edges, "[[edges]]\nkind = {kind:?}\nhex = {hex:?}\nsides = {sides:?}").unwrap();
        self
    }

    /// Without this, neither side has a limit.
    pub fn defeated_at(mut self, british: u16, zulu: u16) -> Self {
        self.flags = Some((british, zulu));
        self
    }

    /// TOML to lay over the rule set.
    pub fn house_rules(mut self, toml: &str) -> Self {
        self.rules = toml.into();
        self
    }

    /// TOML to lay over the deck.
    pub fn house_cards(mut self, toml: &str) -> Self {
        self.deck = toml.into();
        self
    }

    /// The game at the start of a wing's turn.
    pub fn turn_of(self, wing: &str) -> Fight {
        let scenario =
            Files::inline(&self.board(), &self.rules, &self.deck).and_then(|files| files.scenario());
        let scenario = scenario.unwrap_or_else(|problems| panic!("{problems}"));
        let mut fight = Fight::new(Game::new(scenario.into(), 1, &mut Journal::default()));
        fight.skip_to(wing);
        fight
    }

    /// The game just after the side's first wing has played a card.
    pub fn british_play(self, card: &str) -> Fight {
        let mut fight = self.turn_of("garrison");
        fight.play(card);
        fight
    }

    pub fn zulus_play(self, card: &str) -> Fight {
        let mut fight = self.turn_of("chest");
        fight.play(card);
        fight
    }

    fn board(&self) -> String {
        let mut text = String::from("name = 'Field'\nrules = 'battle-cry-zulu'\ndeck = 'command'\nmap = '''");
        for hex in Grid::new(13, 12, 9).unwrap().hexes() {
            let kind = self.terrain.iter().find(|(_, at)| *at == hex).map_or(".", |(kind, _)| kind);
            write!(text, "{}{kind}", if hex.column() == 0 { "\n" } else { " " }).unwrap();
        }
        text += "\n'''\n[legend]\n";
        let kinds: std::collections::BTreeSet<&str> = self.terrain.iter().map(|(kind, _)| *kind).collect();
        kinds.iter().for_each(|kind| writeln!(text, "{kind} = {kind:?}").unwrap());
        text += &self.edges;

        let limits = self.flags.map_or([None, None], |(british, zulu)| [Some(british), Some(zulu)]);
        for ((side, baseline), limit) in [("british", "south"), ("zulu", "north")].into_iter().zip(limits) {
            writeln!(text, "[sides.{side}]\nbaseline = {baseline:?}").unwrap();
            limit.into_iter().for_each(|limit| writeln!(text, "defeated_at = {limit}").unwrap());
        }
        for (wing, side) in WINGS {
            writeln!(text, "[[wings]]\nid = {wing:?}\nside = {side:?}\nhand = 3\n[wings.units]").unwrap();
            let mut units = indexmap::IndexMap::<&str, Vec<&str>>::new();
            for (_, kind, hex) in self.pieces.iter().filter(|(owner, ..)| *owner == wing) {
                units.entry(kind).or_default().push(hex);
            }
            units.iter().for_each(|(kind, hexes)| writeln!(text, "{kind} = {hexes:?}").unwrap());
        }
        text
    }
}

/// A game under test, driven in the words of the line protocol.
pub struct Fight {
    pub game: Game,
    /// Every event since the fight began.
    pub journal: Journal,
}

impl Fight {
    pub fn new(game: Game) -> Self {
        Self { game, journal: Journal::default() }
    }

    /// Starts a wing's turn, whoever's it was.
    pub fn skip_to(&mut self, wing: &str) -> &mut Self {
        let mut state = self.game.state.clone();
        state.cards.discards.extend(state.turn.card);
        state.forces.stand_down();
        state.agenda.clear();
        state.turn = crate::engine::state::Turn::new(
            state.turn.round,
            self.game.scenario.board.wings.find(wing).unwrap(),
        );
        self.game = Game::from_turn(self.game.scenario.clone(), state, &mut self.journal);
        self
    }

    /// Replaces a wing's hand with cards such as `"rally probe-left"`.
    pub fn deal(&mut self, wing: &str, cards: &str) -> &mut Self {
        let scenario = self.game.scenario.clone();
        let hand = cards.split_whitespace().map(|card| scenario.deck.cards.find(card).unwrap()).collect();
        self.game.state.cards.hands[scenario.board.wings.find(wing).unwrap()] = hand;
        self.game.advance(&mut self.journal);
        self
    }

    /// Plays a card, in place of the first in the hand.
    pub fn play(&mut self, card: &str) -> &mut Self {
        let wing = self.game.to_act().unwrap();
        self.game.state.cards.hands[wing][0] = self.game.scenario.deck.cards.find(card).unwrap();
        self.game.advance(&mut self.journal);
        self.act(&format!("play {card}"))
    }

    /// Takes it that a wing's last card was this one.
    pub fn last_played(&mut self, wing: &str, card: &str) -> &mut Self {
        let scenario = self.game.scenario.clone();
        let echo = Echo { card: scenario.deck.cards.find(card).unwrap(), mirrored: false };
        self.game.state.cards.last_played[scenario.board.wings.find(wing).unwrap()] = Some(echo);
        self
    }

    /// Sets the strength of the unit in a hex. Call it before the decision that it is to affect.
    pub fn weaken(&mut self, at: &str, strength: u8) -> &mut Self {
        let unit = self.game.state.forces.unit_at(hex(at)).unwrap();
        self.game.state.forces[unit].strength = strength;
        self
    }

    /// Queues faces such as `"sabres flag"`.
    pub fn dice(&mut self, faces: &str) -> &mut Self {
        let rules = &self.game.scenario.rules;
        let faces: Vec<_> = faces.split_whitespace().map(|face| rules.faces.find(face).unwrap()).collect();
        self.game.queue_dice(&faces);
        self
    }

    /// Applies actions such as `"order E5; done"`, each of which must be legal.
    pub fn act(&mut self, lines: &str) -> &mut Self {
        for line in lines.split(';') {
            let action = self.view().read(line);
            if let Err(refusal) = action.and_then(|action| self.game.apply(action, &mut self.journal)) {
                panic!("`{line}` was refused: {refusal}\nLegal: {:?}", self.actions());
            }
        }
        self
    }

    pub fn view(&self) -> View<'_> {
        self.game.actor_view()
    }

    pub fn actions(&self) -> Vec<String> {
        self.game.actions().iter().map(|&action| self.view().write(action)).collect()
    }

    /// What may follow these words in a legal action, sorted: `options("move E5")` is where E5 can go.
    pub fn options(&self, words: &str) -> Vec<String> {
        let prefix = format!("{words} ");
        let mut options: Vec<String> =
            self.actions().iter().filter_map(|line| Some(line.strip_prefix(&prefix)?.into())).collect();
        options.sort();
        options
    }

    pub fn can(&self, line: &str) -> bool {
        self.actions().iter().any(|action| action == line)
    }

    /// The reason given for an action that must be illegal.
    pub fn why_not(&self, line: &str) -> String {
        match self.view().read(line) {
            Ok(action) => self.view().why_not(action).unwrap_or_else(|| panic!("`{line}` is legal")).reason,
            Err(refusal) => refusal.reason,
        }
    }

    /// The dice that a legal attack would roll.
    pub fn dice_for(&self, line: &str) -> u8 {
        match self.view().preview(self.view().read(line).unwrap()) {
            Some(crate::engine::Preview::Attacks(attacks)) => attacks[0].pool.dice(),
            _ => panic!("`{line}` is not a legal attack: {}", self.why_not(line)),
        }
    }

    /// The id of the wing that must act, or `""` at the end.
    pub fn to_act(&self) -> &str {
        self.game.to_act().map_or("", |wing| self.game.scenario.board.wings.id(wing))
    }

    /// What is in a hex, the unit first: `"infantry 6, leader 1"`, or `""`.
    pub fn at(&self, name: &str) -> String {
        let forces = &self.game.state.forces;
        let pieces = forces.unit_at(hex(name)).into_iter().chain(forces.leader_at(hex(name)));
        let describe =
            |id| format!("{} {}", self.game.scenario.rules.units.id(forces[id].kind), forces[id].strength);
        pieces.map(describe).collect::<Vec<_>>().join(", ")
    }

    /// What stands on the sides of a hex, clockwise: `"nw fieldworks, e fence"`.
    pub fn works(&self, name: &str) -> String {
        let on = |side: Direction| {
            let feature = self.game.state.works.on(hex(name), side)?;
            Some(format!("{} {}", side.id(), self.game.scenario.rules.features.id(feature)))
        };
        Direction::ALL.into_iter().filter_map(on).collect::<Vec<_>>().join(", ")
    }

    pub fn hand(&self, wing: &str) -> Vec<&str> {
        let scenario = &self.game.scenario;
        let hand = &self.game.state.cards.hands[scenario.board.wings.find(wing).unwrap()];
        hand.iter().map(|&card| scenario.deck.cards.id(card)).collect()
    }

    pub fn flags_lost(&self, side: &str) -> u16 {
        self.game.state.flags_lost[self.game.scenario.rules.sides.find(side).unwrap()]
    }

    pub fn winner(&self) -> Option<&str> {
        self.game.outcome()?.winner.map(|side| self.game.scenario.rules.sides.id(side))
    }

    /// How many dice each roll so far has had.
    pub fn rolls(&self) -> Vec<usize> {
        self.journal.events.iter().filter_map(Event::dice).map(|dice| dice.len()).collect()
    }
}
