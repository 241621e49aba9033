//! The text of a new file.

use super::library::{Library, Shelf};
use super::node::Node;
use super::problem::Problems;
use super::source::Source;
use crate::engine::prose;

const TEMPLATES: [&str; 3] = [
    include_str!("../../templates/board.toml"),
    include_str!("../../templates/deck.toml"),
    include_str!("../../templates/rules.toml"),
];

/// What the schema beside a new file is called.
pub fn schema_name(shelf: Shelf) -> String {
    format!("assegai-{}.schema.json", shelf.word())
}

/// A template, or a copy of another file. Either way it is named after `id`, to tell it from the rest.
pub fn text(library: &Library, shelf: Shelf, id: &str, from: Option<&str>) -> Result<String, Problems> {
    let source = match from {
        Some(reference) => library.find(shelf, reference, None)?,
        None => Source::new("", TEMPLATES[shelf as usize]),
    };
    let source = source.into();
    let root = Node::parse(&source)?;
    Library::require_shelf(shelf, &root, &source)?;
    let name = toml::Value::from(prose::capital(&id.replace(['-', '_'], " "))).to_string();
    let mut text = source.text.clone();
    match root.get("name") {
        Some(old) => text.replace_range(old.place.span.clone(), &name),
        None => text.insert_str(0, &format!("name = {name}\n")),
    }
    let lines = text.lines().filter(|line| !line.starts_with("#:schema"));
    let link = format!("#:schema ./{}\n", schema_name(shelf));
    Ok(lines.fold(link, |text, line| text + line + "\n"))
}
