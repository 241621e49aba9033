//! Finding boards, decks, rule sets and campaigns: built in, in the player's folder, or by path.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::board::MOST_WINGS;
use super::checked::Checked;
use super::files::{Chain, Files, Loaded};
use super::node::Node;
use super::pack::{PACKED, Pack};
use super::problem::{Problem, Problems};
use super::source::{Source, printable};
use super::wing_decks::WingDeckFile;
use crate::engine::{Scenario, prose};

const DEEPEST_EXTENDS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Boards,
    Decks,
    Rules,
    Campaigns,
}

impl Shelf {
    pub const ALL: [Self; 4] = [Self::Boards, Self::Decks, Self::Rules, Self::Campaigns];

    pub const fn noun(self) -> &'static str {
        ["board", "deck", "rule set", "campaign"][self as usize]
    }

    /// The name of the file of this sort that a scenario is made from.
    pub fn name_in(self, scenario: &Scenario) -> &str {
        match self {
            Self::Boards | Self::Campaigns => &scenario.board.name,
            Self::Decks => &scenario.deck.name,
            Self::Rules => &scenario.rules.name,
        }
    }

    /// What commands and the names of schemas call it.
    pub const fn word(self) -> &'static str {
        ["board", "deck", "rules", "campaign"][self as usize]
    }

    pub(super) const fn folder(self) -> &'static str {
        ["boards", "decks", "rules", "campaigns"][self as usize]
    }

    fn built_in(self) -> impl Iterator<Item = Source> {
        static FOLDERS: [Dir; 4] = [
            include_dir!("$CARGO_MANIFEST_DIR/boards"),
            include_dir!("$CARGO_MANIFEST_DIR/decks"),
            include_dir!("$CARGO_MANIFEST_DIR/rules"),
            include_dir!("$CARGO_MANIFEST_DIR/campaigns"),
        ];
        let files = FOLDERS[self as usize].files().filter(|file| is_toml(file.path()));
        files.filter_map(|file| Some(Source::new(file.path().to_str()?, file.contents_utf8()?)))
    }

    pub(super) fn has_built_in(self, id: &str) -> bool {
        self.built_in().any(|source| source.id() == id)
    }

    /// The shelf that a file's keys give away, if any does.
    fn by_keys(root: &Node) -> Option<Self> {
        // A campaign has a map and a briefing too.
        if root.get("battles").is_some() {
            return Some(Self::Campaigns);
        }
        let tells: [&[&str]; 3] = [
            &["map", "wings", "legend", "edges", "briefing", "deck", "flank", PACKED],
            &["cards"],
            &[
                "sequence", "stages", "weapons", "tracks", "grades", "steps", "faces", "units", "terrain",
                "features",
            ],
        ];
        let told =
            Self::ALL.into_iter().zip(tells).find(|(_, keys)| keys.iter().any(|key| root.get(key).is_some()));
        told.map(|(shelf, _)| shelf)
    }
}

/// One file of a shelf.
pub struct Listing {
    pub id: String,
    /// `None` if it is built in.
    pub path: Option<PathBuf>,
}

impl Listing {
    /// What to ask the library for, to get this very file.
    pub fn reference(&self) -> String {
        self.path.as_ref().map_or_else(|| self.id.clone(), |path| path.to_string_lossy().into())
    }
}

#[derive(Clone, Debug)]
pub struct Library {
    home: Option<PathBuf>,
    /// In place of whatever rule set a file names.
    rules: Option<String>,
}

impl Library {
    /// `home` is the player's own folder.
    pub fn new(home: Option<PathBuf>) -> Self {
        Self { home, rules: None }
    }

    /// The same, but with every board and deck read against a rule set, if one is given: an id or a path.
    pub fn with_rules(&self, rules: Option<&str>) -> Self {
        Self { home: self.home.clone(), rules: rules.map(String::from) }
    }

    /// Where the player's own files of a sort go.
    pub fn folder(&self, shelf: Shelf) -> Option<PathBuf> {
        self.home.as_ref().map(|home| home.join(shelf.folder()))
    }

    /// The built-in files and then the player's. A file of the player's replaces one with its id.
    pub fn list(&self, shelf: Shelf) -> Vec<Listing> {
        let own = self.own(shelf);
        let mut all: Vec<Listing> =
            shelf.built_in().map(|source| Listing { id: source.id(), path: None }).collect();
        all.sort_by(|one, other| one.id.cmp(&other.id));
        all.retain(|listing| own.iter().all(|path| id_of(path) != listing.id));
        all.extend(own.into_iter().map(|path| Listing { id: id_of(&path), path: Some(path) }));
        all
    }

    /// The files of a battle. Each argument is an id or a path.
    pub fn files(&self, board: &str, deck: Option<&str>) -> Result<Files, Problems> {
        self.files_of(self.find(Shelf::Boards, board, None)?, deck)
    }

    /// The same battle with another deck, board or rule set, to compare; and which of those it is. A built-in id means the
    /// built-in file where the player's of that name is the very one that it is to be compared with.
    pub fn against(
        &self,
        files: &Files,
        reference: &str,
        deck: Option<&str>,
    ) -> Result<(Shelf, Files), Problems> {
        let id = reference.to_lowercase();
        let is_deck =
            !Path::new(reference).is_file() && self.list(Shelf::Decks).iter().any(|deck| deck.id == id);
        let shelf = if is_deck { Shelf::Decks } else { self.shelf_of(reference)? };
        let with = |source| match shelf {
            Shelf::Boards => self.files_of(source, deck),
            Shelf::Decks => Ok(Files { deck: Some(self.chain(shelf, source)?), ..files.clone() }),
            Shelf::Rules => Ok(Files { rules: self.chain(shelf, source)?, ..files.clone() }),
            Shelf::Campaigns => {
                Err(Problem::new(format!("{reference} is a campaign, and only a battle can be compared"))
                    .into())
            }
        };
        let named = with(self.find(shelf, reference, None)?)?;
        match shelf.built_in().find(|source| source.id() == id) {
            Some(built_in) if named.is_like(files, shelf) => Ok((shelf, with(built_in)?)),
            _ => Ok((shelf, named)),
        }
    }

    /// Reads a file in full. A board may be given another deck.
    pub fn check(&self, shelf: Shelf, reference: &str, deck: Option<&str>) -> Result<Checked, Problems> {
        if shelf == Shelf::Campaigns {
            return Checked::campaign(self.campaign(reference)?);
        }
        let source = self.find(shelf, reference, None)?;
        if shelf == Shelf::Boards {
            return Checked::board(&self.files_of(source, deck)?);
        }
        let chain = self.chain(shelf, source)?;
        let root = chain.merged()?;
        match shelf {
            Shelf::Decks if root.get("rules").is_some() || self.rules.is_some() => {
                Checked::deck(&chain, self.named(Shelf::Rules, &root, "rules")?.as_rules(Some(&chain))?)
            }
            Shelf::Decks => Checked::deck(&chain, self.with_any_rules(&chain)?),
            _ => Ok(Checked::rules(chain.as_rules(None)?)),
        }
    }

    /// As [`check`](Self::check), for a file of any sort.
    pub fn check_any(&self, reference: &str, deck: Option<&str>) -> Result<Checked, Problems> {
        self.check(self.shelf_of(reference)?, reference, deck)
    }

    /// Tells whether an id or a path is that of a board, a deck, a rule set or a campaign.
    pub fn shelf_of(&self, reference: &str) -> Result<Shelf, Problems> {
        let listed = |id: &str| {
            Shelf::ALL
                .into_iter()
                .find(|&shelf| self.list(shelf).iter().any(|entry| entry.id == id.to_lowercase()))
        };
        let mut path = PathBuf::from(reference);
        if !path.is_file()
            && let Some(shelf) = listed(reference)
        {
            return Ok(shelf);
        }
        for _ in 0..DEEPEST_EXTENDS {
            let root = Node::parse(&Source::read(&path)?.into())?;
            let parent = root.get("extends").and_then(Node::text);
            if let Some(shelf) = Shelf::by_keys(&root).or_else(|| listed(parent?)) {
                return Ok(shelf);
            }
            let Some(parent) = parent else { break };
            path = beside(&path, parent).ok_or_else(|| {
                let ids: Vec<String> = Shelf::ALL
                    .into_iter()
                    .flat_map(|shelf| self.list(shelf))
                    .map(|listing| listing.id)
                    .collect();
                root.near("extends")
                    .problem(format!("there is no file called `{parent}` to extend"))
                    .suggesting(parent, &ids)
                    .or_else(&self.where_looked(None, parent, Some(&path)))
            })?;
        }
        let problem =
            Problem::new(format!("cannot tell whether {reference} is a board, a deck or a rule set"));
        Err(problem
            .advising(
                "a board has a `map`, a deck has `cards`, a rule set has `units` and a campaign has `battles`, \
                 or it `extends` one that does",
            )
            .into())
    }

    /// Of a board that is in no file.
    pub fn files_of_text(&self, board: &str) -> Result<Files, Problems> {
        self.files_of(Source::new("board.toml", board), None)
    }

    pub(super) fn files_of(&self, board: Source, deck: Option<&str>) -> Result<Files, Problems> {
        let board = self.chain(Shelf::Boards, board)?;
        let root = board.merged()?;
        let deck = match deck {
            Some(deck) => Some(
                self.find(Shelf::Decks, deck, None)
                    .map_err(Problems::from)
                    .and_then(|deck| self.chain(Shelf::Decks, deck)),
            ),
            None => root.get("deck").map(|_| self.named(Shelf::Decks, &root, "deck")),
        };
        match (self.named(Shelf::Rules, &root, "rules"), deck.transpose()) {
            (Ok(rules), Ok(deck)) => {
                Ok(Files { board, rules, deck, wing_decks: self.wing_decks(&root)?, carried: Vec::new() })
            }
            (Ok(rules), Err(problems)) => Err(problems.and(rules.mistakes_in(&board))),
            (Err(problems), deck) => Err(problems.and(deck.err())),
        }
    }

    fn wing_decks(&self, board: &Node) -> Result<Vec<WingDeckFile>, Problems> {
        let wings = board.get("wings").map_or(&[][..], Node::one_or_many).iter().enumerate().take(MOST_WINGS);
        wings
            .filter(|(_, node)| node.get("deck").and_then(Node::text).is_some())
            .map(|(wing, node)| Ok(WingDeckFile { wing, deck: self.named(Shelf::Decks, node, "deck")? }))
            .collect()
    }

    /// A deck that names no rule set is sound if it suits any. If none, the nearest fit has the last word.
    fn with_any_rules(&self, deck: &Chain) -> Result<Loaded, Problems> {
        let with = |listing: Listing| {
            self.chain(Shelf::Rules, self.find(Shelf::Rules, &listing.id, None)?)?.as_rules(Some(deck))
        };
        let verdicts = self.list(Shelf::Rules).into_iter().map(with);
        let best = verdicts.min_by_key(|verdict| {
            verdict.as_ref().map(|loaded| loaded.warnings.len()).map_err(Problems::len)
        });
        best.unwrap_or_else(|| Err(Problem::new("there is no rule set to play it with").into()))
    }

    /// The file that a key names.
    fn named(&self, shelf: Shelf, root: &Node, key: &str) -> Result<Chain, Problems> {
        if let Some(rules) = self.rules.as_ref().filter(|_| shelf == Shelf::Rules) {
            return self.chain(shelf, self.find(shelf, rules, None)?);
        }
        let node = root
            .get(key)
            .ok_or_else(|| root.problem(format!("`{key}` is missing: it names the {}", shelf.noun())))?;
        self.chain(shelf, self.follow(shelf, node)?)
    }

    pub(super) fn follow(&self, shelf: Shelf, node: &Node) -> Result<Source, Problem> {
        let reference = node
            .text()
            .ok_or_else(|| node.problem(format!("expected the id of a {}, in quotes", shelf.noun())))?;
        self.find(shelf, reference.trim(), Some(&node.place.source))
            .map_err(|problem| problem.or_at(&node.place))
    }

    pub(super) fn chain(&self, shelf: Shelf, first: Source) -> Result<Chain, Problems> {
        let mut chain: Vec<Arc<Source>> = Vec::new();
        let mut next = Arc::new(first);
        loop {
            let root = Node::parse(&next)?;
            Self::require_shelf(shelf, &root, &next)?;
            chain.push(next);
            let Some(extends) = root.get("extends") else { return Ok(Chain(chain)) };
            next = self.follow(shelf, extends)?.into();
            if chain.iter().any(|earlier| {
                (&earlier.text, &earlier.name, &earlier.part) == (&next.text, &next.name, &next.part)
            }) {
                return Err(extends
                    .problem(format!("`extends` goes round in a loop, back to {}", next.name))
                    .advising("extend a built-in file instead, or take this line out")
                    .into());
            }
            if chain.len() == DEEPEST_EXTENDS {
                return Err(extends
                    .problem(format!("the limit on a chain of `extends` is {DEEPEST_EXTENDS} files"))
                    .into());
            }
        }
    }

    /// Looks beside the file that refers to it, then in the player's folder, then among the built-in files.
    pub(super) fn find(
        &self,
        shelf: Shelf,
        reference: &str,
        from: Option<&Source>,
    ) -> Result<Source, Problem> {
        let id = reference.to_lowercase();
        let built_in = shelf.built_in().find(|source| source.id() == id);
        let referrer = from.and_then(|from| from.path.as_deref());
        if let Some(pack) = from.and_then(Pack::open) {
            let missing = || {
                missing(shelf, reference)
                    .advising("it is missing: it was looked for in this pack, and among the built-in files")
            };
            return pack.part(shelf, &id).or(built_in).ok_or_else(missing);
        }
        // A file that extends its own id means the built-in one. A board may have its rules' id, and mean the player's.
        if referrer.is_some_and(|path| id_of(path) == id && !Self::is_on_another(shelf, path))
            && let Some(source) = built_in
        {
            return Ok(source);
        }
        let near = match (from, referrer) {
            (None, _) => Some(PathBuf::from(reference))
                .filter(|path| path.is_file() || path.components().count() > 1 || is_toml(path)),
            // A board and its rules may share an id, so a neighbour of another sort is passed over.
            (_, referrer) => referrer
                .and_then(|path| beside(path, reference))
                .filter(|path| built_in.is_none() || !Self::is_on_another(shelf, path)),
        };
        match near.or_else(|| self.own(shelf).into_iter().find(|path| id_of(path) == id)) {
            Some(path) => Source::read(&path),
            None => built_in.ok_or_else(|| {
                let ids: Vec<String> = self.list(shelf).into_iter().map(|listing| listing.id).collect();
                missing(shelf, reference).suggesting(&id, &ids).or_else(&self.where_looked(
                    Some(shelf),
                    reference,
                    referrer,
                ))
            }),
        }
    }

    fn where_looked(&self, shelf: Option<Shelf>, reference: &str, referrer: Option<&Path>) -> String {
        let name = if is_toml(Path::new(reference)) { reference.into() } else { format!("{reference}.toml") };
        let beside =
            referrer.and_then(Path::parent).map(|folder| format!("at {}", folder.join(name).display()));
        let own = shelf
            .and_then(|shelf| self.folder(shelf))
            .or(self.home.clone())
            .map(|folder| format!("in {}", folder.display()));
        let places = beside.into_iter().chain(own).chain(["among the built-in files".into()]);
        format!("the file is missing: it was looked for {}", prose::list(places, "and"))
    }

    pub(super) fn require_shelf(shelf: Shelf, root: &Node, source: &Source) -> Result<(), Problem> {
        Shelf::by_keys(root).filter(|&other| other != shelf).map_or(Ok(()), |other| {
            Err(Problem::new(format!("{} is a {}, not a {}", source.label(), other.noun(), shelf.noun())))
        })
    }

    fn is_on_another(shelf: Shelf, path: &Path) -> bool {
        let root = Source::read(path).ok().and_then(|source| Node::parse(&source.into()).ok());
        root.as_ref().and_then(Shelf::by_keys).is_some_and(|own| own != shelf)
    }

    /// The player's files: those in the shelf's folder, and any of its sort left loose beside that.
    fn own(&self, shelf: Shelf) -> Vec<PathBuf> {
        let Some(home) = &self.home else { return Vec::new() };
        let belongs =
            |path: &PathBuf| Self::new(None).shelf_of(&path.to_string_lossy()).is_ok_and(|own| own == shelf);
        toml_files(&home.join(shelf.folder()))
            .into_iter()
            .chain(toml_files(home).into_iter().filter(belongs))
            .collect()
    }
}

fn missing(shelf: Shelf, reference: &str) -> Problem {
    Problem::new(format!("there is no {} called `{reference}`", shelf.noun()))
}

/// The file that a reference names, relative to another file. `.toml` may be left off.
fn beside(file: &Path, reference: &str) -> Option<PathBuf> {
    let folder = file.parent()?;
    [folder.join(reference), folder.join(format!("{reference}.toml"))]
        .into_iter()
        .find(|path| path.is_file() && path != file)
}

fn toml_files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> =
        entries.map(|entry| entry.path()).filter(|path| is_toml(path) && path.is_file()).collect();
    paths.sort();
    paths
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn id_of(path: &Path) -> String {
    printable(&path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase())
}
