//! All the text that a battle is made from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::campaign::CarryOver;
use super::library::Shelf;
use super::node::Node;
use super::pack::PACKED;
use super::problem::{Problem, Problems};
use super::reader::Reader;
use super::source::Source;
use super::source::printable;
use super::wing_decks::{self, WingDeckFile};
use super::{board, deck, rosters, rules, script};
use crate::engine::scenario::Board;
use crate::engine::{List, Scenario};

/// The keys of a board that are not inherited by one with a map or wings of its own.
pub(super) const GOALS: [&str; 4] = ["objectives", "exits", "arrivals", "limit"];

/// A file, then the one that it extends, and so on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chain(pub(super) Vec<Arc<Source>>);

/// What some files come to, with what their reading found to be surely unmeant.
pub(super) struct Loaded {
    pub scenario: Arc<Scenario>,
    pub warnings: Vec<Problem>,
}

impl Chain {
    pub(super) fn id(&self) -> String {
        self.0.first().map(|source| source.id()).unwrap_or_default()
    }
    pub(super) fn merged(&self) -> Result<Node, Problems> {
        let mut nodes = self.0.iter().rev().map(Node::parse);
        let mut merged = nodes.next().ok_or_else(|| Problem::new("a file is missing"))??;
        for newer in nodes {
            let newer = newer?;
            // A board's goals were set for its own map and forces.
            if newer.get("map").or(newer.get("wings")).is_some() {
                merged.take_all(&GOALS);
            }
            if newer.get("map").is_some() {
                merged.take("places");
            }
            merged.overlay(newer);
        }
        merged.take_all(&["extends", PACKED]);
        rosters::drop_unwanted(&mut merged);
        Ok(merged)
    }

    /// Reads it as a rule set, with a deck to go with it or without, on a blank board.
    pub(super) fn as_rules(&self, deck: Option<&Self>) -> Result<Loaded, Problems> {
        self.scenario(deck, None)
    }

    /// What is wrong with a board on these rules, as far as that can be told without its deck.
    pub(super) fn mistakes_in(&self, board: &Self) -> Option<Problems> {
        let read = || {
            let mut reader = Reader::default();
            let (rules, steps) = rules::read(self.merged()?, &mut reader)?;
            let board = board::read(board.merged()?, &rules, None, &steps, &mut reader);
            reader.verdict(board)
        };
        read().err()
    }

    fn scenario(&self, deck: Option<&Self>, battle: Option<&Files>) -> Result<Loaded, Problems> {
        let (loaded, mistakes) = self.unfinished(deck, battle)?;
        Problems::check(mistakes).map(|()| loaded)
    }

    /// With the mistakes of a board that can be drawn in spite of them.
    pub(super) fn unfinished(
        &self,
        deck: Option<&Self>,
        battle: Option<&Files>,
    ) -> Result<(Loaded, Vec<Problem>), Problems> {
        let mut reader = Reader::default();
        let (rules, mut steps) = rules::read(self.merged()?, &mut reader)?;
        if deck.is_none() {
            reader.learn(List::Cards, Vec::new());
        }
        let root = battle.map(Files::board_as_played).transpose()?;
        let mut read_decks = || {
            let common = deck.map(|deck| deck::read(deck.merged()?, &rules, &mut steps, &mut reader));
            let mut all = common.transpose()?.unwrap_or_default();
            if let Some((files, root)) = battle.zip(root.as_ref()) {
                wing_decks::add(&mut all, deck, &files.wing_decks, root, &rules, &mut steps, &mut reader)?;
            }
            Ok::<_, Problems>(all)
        };
        let deck = read_decks();
        // The board is read even if the deck is not sound, so that the mistakes of both are told at once.
        let mut reader = reader.afresh();
        let board = match root {
            Some(root) => board::read(root, &rules, deck.as_ref().ok(), &steps, &mut reader),
            None => Some(Board::blank(&rules)),
        };
        match (deck, board) {
            (Ok(deck), Some(board)) => {
                let (mistakes, scenario) =
                    (reader.take_problems(), Scenario::new(rules, deck, board, steps).into());
                Ok((Loaded { scenario, warnings: reader.into_warnings() }, mistakes))
            }
            (Ok(_), None) => reader.verdict(None),
            (Err(problems), _) => Err(problems.and(reader.verdict(Some(())).err())),
        }
    }

    /// The first file by itself, and all that it extends.
    pub(super) fn own_and_inherited(&self) -> [Option<Node>; 2] {
        let (own, inherited) = self.0.split_at(self.0.len().min(1));
        [own, inherited].map(|sources| Self(sources.into()).merged().ok())
    }
}

/// A save keeps these whole, so that a game goes on under the rules that it began with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Files {
    pub(super) board: Chain,
    pub(super) rules: Chain,
    /// A game with no cards has none.
    pub(super) deck: Option<Chain>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) wing_decks: Vec<WingDeckFile>,
    /// What a campaign has changed in the board.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) carried: Vec<CarryOver>,
}

impl Files {
    /// The id of the board.
    pub fn id(&self) -> String {
        self.board.id()
    }

    pub fn scenario(&self) -> Result<Arc<Scenario>, Problems> {
        Ok(self.load()?.scenario)
    }

    fn board_as_played(&self) -> Result<Node, Problems> {
        let mut board = self.board.merged()?;
        self.carried.iter().try_for_each(|carry| carry.apply(&mut board))?;
        Ok(board)
    }

    pub(super) fn load(&self) -> Result<Loaded, Problems> {
        let loaded = self.rules.scenario(self.deck.as_ref(), Some(self))?;
        if loaded.scenario.board.script.is_some() {
            script::rehearse(&loaded.scenario, &self.board.merged()?)?;
        }
        Ok(loaded)
    }

    /// A sentence for each file of the player's that takes the place of a built-in one.
    pub fn stand_ins(&self) -> Vec<String> {
        let chains = [
            (Shelf::Boards, Some(&self.board)),
            (Shelf::Rules, Some(&self.rules)),
            (Shelf::Decks, self.deck.as_ref()),
        ];
        let stand_in = |(shelf, chain): (Shelf, Option<&Chain>)| {
            let own =
                chain?.0.iter().find(|source| source.path.is_some() && shelf.has_built_in(&source.id()))?;
            Some(printable(&format!(
                "The {} is your {}, and not the built-in one.",
                shelf.noun(),
                own.label()
            )))
        };
        let own = self.wing_decks.iter().map(|file| (Shelf::Decks, Some(&file.deck)));
        let mut sentences: Vec<String> = chains.into_iter().chain(own).filter_map(stand_in).collect();
        sentences.dedup();
        sentences
    }

    /// Whether their boards, decks or rule sets are written alike.
    pub fn is_like(&self, other: &Self, shelf: Shelf) -> bool {
        let texts = |files: &Self| {
            let chain = [Some(&files.board), files.deck.as_ref(), Some(&files.rules), None][shelf as usize];
            chain
                .iter()
                .flat_map(|chain| &chain.0)
                .map(|source| (source.text.clone(), source.part.clone()))
                .collect::<Vec<_>>()
        };
        texts(self) == texts(other)
    }

    /// One that a test can take apart.
    #[cfg(test)]
    pub fn own_scenario(&self) -> Result<Scenario, Problems> {
        Ok(Arc::into_inner(self.scenario()?).unwrap())
    }

    /// A board on the built-in rules and deck that it names, each with some TOML laid over it.
    #[cfg(test)]
    pub fn inline(board: &str, rules: &str, deck: &str) -> Result<Self, Problems> {
        let mut files = super::Library::new(None).files_of(Source::new("test-board.toml", board), None)?;
        for (chain, name, text) in [
            (Some(&mut files.rules), "test-rules.toml", rules),
            (files.deck.as_mut(), "test-deck.toml", deck),
        ] {
            if let Some(chain) = chain.filter(|_| !text.trim().is_empty()) {
                chain.0.insert(0, Source::new(name, text).into());
            }
        }
        Ok(files)
    }
}
