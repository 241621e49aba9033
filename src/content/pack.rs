//! A board in one file, with those of its rules, decks and parent boards that are not built in.

use std::sync::Arc;

use toml_edit::{DocumentMut, Item, Table};

use super::draft::document;
use super::files::{Chain, Files};
use super::library::Shelf;
use super::node::Node;
use super::problem::{Problem, Problems};
use super::source::{Part, Source};

/// The table that holds them. A file that has it names nothing but what is in it, or built in.
pub const PACKED: &str = "packed";

/// One that is being read.
pub(super) struct Pack {
    source: Source,
    contents: Node,
}

impl Pack {
    /// The pack that a file is, or is part of.
    pub fn open(source: &Source) -> Option<Self> {
        let source = Source { part: None, ..source.path.as_ref().map(|_| source.clone())? };
        let contents = Node::parse(&source.clone().into()).ok()?.take(PACKED)?;
        Some(Self { source, contents })
    }

    pub fn part(self, shelf: Shelf, id: &str) -> Option<Source> {
        self.contents.get(shelf.folder())?.get(id)?;
        Some(Source { part: Some(Part { folder: shelf.folder().into(), id: id.into() }), ..self.source })
    }
}

/// The files that have gone into a pack, each with its id there.
#[derive(Default)]
struct Packing {
    ids: Vec<(Shelf, Arc<Source>, String)>,
    text: String,
}

impl Files {
    /// Each file keeps its comments.
    pub fn packed(&self) -> Result<String, Problems> {
        self.scenario()?;
        let mut packing = Packing::default();
        let (own, parents) = self.board.0.split_first().ok_or_else(|| Problem::new("a file is missing"))?;
        let mut board = parse(own)?;
        self.name_files(&mut board, &mut packing)?;
        if let Some(parent) = packing.add(Shelf::Boards, parents)? {
            document::set(board.as_table_mut(), "extends", parent);
        }
        Ok(format!(
            "{}\n\n# What this board needs, besides the built-in files.\n[{PACKED}]\n{}",
            board.to_string().trim(),
            packing.text
        ))
    }

    /// Makes a board name its rules and decks by their ids in the pack.
    fn name_files(&self, board: &mut DocumentMut, packing: &mut Packing) -> Result<(), Problems> {
        let named = [("rules", Shelf::Rules, Some(&self.rules)), ("deck", Shelf::Decks, self.deck.as_ref())];
        for (key, shelf, chain) in named {
            if let Some(id) = packing.add(shelf, chain.map_or(&[], |Chain(sources)| sources))? {
                document::set(board.as_table_mut(), key, id);
            }
        }
        if !self.wing_decks.is_empty() {
            document::inherit(board, &self.board.merged()?, "wings");
        }
        for file in &self.wing_decks {
            let id = packing.add(Shelf::Decks, &file.deck.0)?.unwrap_or_default();
            if let Some(wing) = document::tables(board.as_table_mut(), "wings").into_iter().nth(file.wing) {
                document::set(wing, "deck", id);
            }
        }
        Ok(())
    }
}

impl Packing {
    /// Packs a file and those that it extends, and returns its id.
    fn add(&mut self, shelf: Shelf, chain: &[Arc<Source>]) -> Result<Option<String>, Problems> {
        let Some((own, parents)) = chain.split_first() else { return Ok(None) };
        if own.path.is_none() {
            return Ok(Some(own.id()));
        }
        if let Some((.., id)) = self.ids.iter().find(|(other, source, _)| *other == shelf && source == own) {
            return Ok(Some(id.clone()));
        }
        let mut file = parse(own)?;
        // Only the board at the top says what it is played with.
        for key in ["rules", "deck"] {
            document::remove(file.as_table_mut(), key);
        }
        if let Some(parent) = self.add(shelf, parents)? {
            document::set(file.as_table_mut(), "extends", parent);
        }
        let id = self.unused_id(shelf, own);
        self.text += &nested(file, shelf, &id);
        self.ids.push((shelf, own.clone(), id.clone()));
        Ok(Some(id))
    }

    fn unused_id(&self, shelf: Shelf, source: &Source) -> String {
        let own: String =
            source.id().chars().map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).collect();
        let is_free = |id: &String| !shelf.has_built_in(id) && self.ids.iter().all(|(.., other)| other != id);
        let others = (2..=self.ids.len() + 2).map(|number| format!("{own}-{number}"));
        std::iter::once(own.clone()).chain(others).find(is_free).unwrap_or_default()
    }
}

/// By itself, even if it is in a pack now, and with no link to a schema that will not be there.
fn parse(source: &Source) -> Result<DocumentMut, Problem> {
    let text: Vec<&str> = source.text.lines().filter(|line| !line.starts_with("#:schema")).collect();
    let mut file = document::parse(&(text.join("\n") + "\n"))?;
    let mut packed = document::remove(file.as_table_mut(), PACKED);
    let Some(Part { folder, id }) = &source.part else { return Ok(file) };
    let part = [folder, id]
        .into_iter()
        .fold(packed.as_mut(), |table, key| document::get(table?.as_table_like_mut()?, key));
    let mut part = part.and_then(|part| std::mem::take(part).into_table().ok()).unwrap_or_default();
    part.decor_mut().clear();
    Ok(part.into())
}

/// A file's text, with all its tables under `[packed.FOLDER.ID]`.
fn nested(mut file: DocumentMut, shelf: Shelf, id: &str) -> String {
    let mut own = std::mem::take(file.as_table_mut());
    own.set_implicit(false);
    own.decor_mut().set_prefix("\n");
    let whole = [id, shelf.folder(), PACKED].into_iter().fold(own, |inner, key| {
        let mut outer = Table::new();
        outer.set_implicit(true);
        outer.insert(key, Item::Table(inner));
        outer
    });
    *file.as_table_mut() = whole;
    file.to_string()
}
