//! The text of a new file.

use std::ops::Range;
use std::path::Path;

use super::library::{Library, Shelf};
use super::node::Node;
use super::problem::Problems;
use super::source::{Source, printable};
use crate::engine::prose;

const TEMPLATES: [&str; 4] = [
    include_str!("../../templates/board.toml"),
    include_str!("../../templates/deck.toml"),
    include_str!("../../templates/rules.toml"),
    include_str!("../../templates/campaign.toml"),
];

const BLANK: &str = include_str!("../../templates/blank.toml");

/// What the schema beside a new file is called.
pub fn schema_name(shelf: Shelf) -> String {
    format!("assegai-{}.schema.json", shelf.word())
}

/// A template, or a copy of another file, to be written at `path`. Either way it is named after that, to tell it from the rest.
pub fn text(library: &Library, shelf: Shelf, path: &Path, from: Option<&str>) -> Result<String, Problems> {
    let source = match from {
        Some(reference) => library.find(shelf, reference, None)?,
        None => Source::new("", TEMPLATES[shelf as usize]),
    };
    named_for(library, shelf, path, source).map(|text| format!("#:schema ./{}\n{text}", schema_name(shelf)))
}

/// A board for the editor: an empty one, or a copy.
pub fn board(library: &Library, path: &Path, from: Option<&str>) -> Result<String, Problems> {
    let source =
        from.map_or(Ok(Source::new("", BLANK)), |reference| library.find(Shelf::Boards, reference, None))?;
    named_for(library, Shelf::Boards, path, source)
}

fn named_for(library: &Library, shelf: Shelf, path: &Path, source: Source) -> Result<String, Problems> {
    let source = source.into();
    let root = Node::parse(&source)?;
    Library::require_shelf(shelf, &root, &source)?;
    let name = prose::capital(
        &printable(&path.file_stem().unwrap_or_default().to_string_lossy()).replace(['-', '_'], " "),
    );
    let mut changes: Vec<(Range<usize>, String)> = vec![match root.get("name") {
        Some(old) => (old.place.span.clone(), toml::Value::from(name).to_string()),
        None => (0..0, format!("name = {}\n", toml::Value::from(name))),
    }];
    for (key, shelf) in [("extends", shelf), ("rules", Shelf::Rules), ("deck", Shelf::Decks)] {
        if let Some(node) = root.get(key)
            && let Some(reference) = reference_from(library, shelf, node, path)
        {
            changes.push((node.place.span.clone(), toml::Value::from(reference).to_string()));
        }
    }
    changes.sort_by_key(|(span, _)| span.start);
    let mut text = source.text.clone();
    for (span, value) in changes.into_iter().rev() {
        text.replace_range(span, &value);
    }
    let lines = text.lines().filter(|line| !line.starts_with("#:schema"));
    Ok(lines.fold(String::new(), |text, line| text + line + "\n"))
}

/// How a copy at `path` must name a file that the original names, if the same words would no longer find it.
fn reference_from(library: &Library, shelf: Shelf, node: &Node, path: &Path) -> Option<String> {
    let find =
        |from: &Source| library.find(shelf, node.text()?.trim(), Some(from)).ok()?.path?.canonicalize().ok();
    let meant = find(&node.place.source)?;
    if find(&Source { path: Some(path.into()), ..Source::default() }).as_ref() == Some(&meant) {
        return None;
    }
    let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
    let relative = pathdiff::diff_paths(&meant, folder).unwrap_or(meant);
    Some(relative.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
}
