//! A small TOML file that names no board, rule or card, such as the settings.

use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::node::Node;
use super::problem::Problems;
use super::reader::Reader;
use super::source::Source;

/// With the same located problems as any other file. One with no keys is all defaults.
pub fn read_plain<T: DeserializeOwned + Default>(path: &Path) -> Result<T, Problems> {
    let (source, reader) = (Arc::new(Source::read(path)?), Reader::default());
    if source.text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with('#')) {
        return Ok(T::default());
    }
    reader.verdict(reader.read(&Node::parse(&source)?))
}
