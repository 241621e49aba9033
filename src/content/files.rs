//! All the text that a battle is made from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::node::Node;
use super::problem::{Problem, Problems};
use super::reader::Reader;
use super::rules::Steps;
use super::source::Source;
use super::{board, deck, rules, script};
use crate::engine::Scenario;
use crate::engine::scenario::{Board, Deck, Rules};

/// A file, then the one that it extends, and so on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chain(pub(super) Vec<Arc<Source>>);

impl Chain {
    pub(super) fn merged(&self) -> Result<Node, Problems> {
        let mut nodes = self.0.iter().rev().map(Node::parse);
        let mut merged = nodes.next().ok_or_else(|| Problem::new("a file is missing"))??;
        for newer in nodes {
            merged.overlay(newer?);
        }
        merged.take("extends");
        Ok(merged)
    }

    /// Reads it as a rule set, with a deck to go with it or without, on a blank board.
    pub(super) fn as_rules(&self, deck: Option<&Self>) -> Result<Scenario, Problems> {
        self.scenario(deck, |rules, _, _, _| Ok(Board::blank(rules)))
    }

    fn scenario(
        &self,
        deck: Option<&Self>,
        board: impl FnOnce(&Rules, &Deck, &Steps, &Reader) -> Result<Board, Problems>,
    ) -> Result<Scenario, Problems> {
        let mut reader = Reader::default();
        let (rules, mut steps) = rules::read(self.merged()?, &mut reader)?;
        let deck = deck.map(|deck| deck::read(deck.merged()?, &rules, &mut steps, &mut reader));
        let deck = deck.transpose()?.unwrap_or_default();
        let board = board(&rules, &deck, &steps, &reader)?;
        Ok(Scenario::new(rules, deck, board, steps))
    }

    /// The cards that the first file speaks of, and those that the rest do.
    pub(super) fn card_ids(&self) -> [Vec<String>; 2] {
        let roots = self.0.iter().filter_map(|source| Node::parse(source).ok());
        let mut ids = roots.map(|root| root.keys_of("cards"));
        [ids.next().unwrap_or_default(), ids.flatten().collect()]
    }
}

/// A save keeps these whole, so that a game goes on under the rules that it began with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Files {
    pub(super) board: Chain,
    pub(super) rules: Chain,
    /// A game with no cards has none.
    pub(super) deck: Option<Chain>,
}

impl Files {
    /// The id of the board.
    pub fn id(&self) -> String {
        self.board.0.first().map(|source| source.id()).unwrap_or_default()
    }

    pub fn scenario(&self) -> Result<Arc<Scenario>, Problems> {
        let scenario = Arc::new(self.rules.scenario(self.deck.as_ref(), |rules, deck, steps, reader| {
            board::read(self.board.merged()?, rules, deck, steps, reader)
        })?);
        if scenario.board.script.is_some() {
            script::rehearse(&scenario, &self.board.merged()?)?;
        }
        Ok(scenario)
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
