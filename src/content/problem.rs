//! What is wrong with a file: where, why, and what to do about it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::source::{Source, one_line, printable};
use super::typing;
use crate::hex::Hex;

/// Past this many, the rest are only counted.
const MOST_SHOWN: usize = 20;
const WIDTH: usize = 140;

/// A stretch of a file.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::new(message).or_at(self)
    }

    pub fn line(&self) -> usize {
        self.source.text.bytes().take(self.span.start).filter(|&byte| byte == b'\n').count() + 1
    }

    pub fn text(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or_default()
    }
}

/// It is boxed, since it is the error of every value that is read from a file.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    message: String,
    advice: Option<String>,
    place: Option<Place>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), advice: None, place: None }))
    }

    pub fn advising(mut self, advice: impl Into<String>) -> Self {
        self.0.advice = Some(advice.into());
        self
    }

    /// Adds a thought to whatever advice it has.
    pub fn or_else(self, thought: &str) -> Self {
        let advice =
            self.0.advice.as_ref().map_or_else(|| thought.into(), |advice| format!("{advice}\n{thought}"));
        self.advising(advice)
    }

    /// Locates a problem that has no place yet.
    pub fn or_at(mut self, place: &Place) -> Self {
        self.0.place.get_or_insert_with(|| place.clone());
        self
    }

    /// Offers the nearest of the words that would have done, or lists them.
    pub fn suggesting<S: AsRef<str>>(self, word: &str, known: &[S]) -> Self {
        if let Some(advice) = typing::stray_in(word) {
            return self.advising(advice);
        }
        let mut known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
        match nearest(word, &known) {
            Some(nearest) => self.advising(format!("did you mean `{nearest}`?")),
            None if known.is_empty() => self,
            None => {
                known.dedup();
                self.advising(format!("it can be one of: {}", known.join(", ")))
            }
        }
    }

    /// The hex that it is about, if it names one or is found at one.
    pub fn hex(&self) -> Option<Hex> {
        let written = self.0.place.as_ref().map_or("", Place::text);
        let texts =
            [self.0.message.as_str()].into_iter().chain(Some(written).filter(|text| !text.contains('\n')));
        texts
            .flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric()))
            .find_map(|word| word.parse().ok())
    }

    fn render(&self, level: Level, width: usize) -> String {
        let label = self.0.place.as_ref().map(|place| place.source.label());
        let mut report = Group::with_title(level.primary_title(&self.0.message));
        if let Some(Place { source, span }) = &self.0.place {
            // A whole table is marked by its first line.
            let first_line =
                source.text.get(span.clone()).and_then(|text| text.lines().next()).unwrap_or_default();
            let start = source.text.floor_char_boundary(span.start);
            let mark = AnnotationKind::Primary.span(start..start + first_line.len());
            report = report.element(Snippet::source(&source.text).path(label.as_deref()).annotation(mark));
        }
        if let Some(advice) = &self.0.advice {
            report = report.element(Level::HELP.message(advice));
        }
        printable(&Renderer::plain().term_width(width).render(&[report]))
    }
}

/// The known word that this one is most likely a slip for.
pub fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let distance = |other: &&str| strsim::damerau_levenshtein(word, other);
    let short_enough = word.len() < 100;
    known
        .iter()
        .copied()
        .filter(|_| short_enough)
        .min_by_key(distance)
        .filter(|best| distance(best) <= (word.len() / 3).max(1))
}

impl serde::de::Error for Problem {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message.to_string())
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("`{word}` is not known here")).suggesting(word, known)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(format!("`{key}` is missing here"))
            .advising(format!("add `{key} = ...` to this table"))
            .or_else("if it should be inherited, check `extends` and the spelling of the heading")
    }
}

/// Everything found wrong in one reading. It is never empty.
#[derive(Clone, Debug)]
pub struct Problems(Vec<Problem>);

impl Problems {
    pub(super) fn check(problems: Vec<Problem>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self(problems)) }
    }

    pub(super) fn and(mut self, more: Option<Self>) -> Self {
        self.0.extend(more.into_iter().flat_map(|more| more.0));
        self
    }

    /// Without its place.
    pub(super) fn first_message(&self) -> String {
        self.0.first().map(Problem::to_string).unwrap_or_default()
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// The first problem, in one line.
    pub fn summary(&self) -> String {
        let summary = self.0.first().map(|problem| match &problem.0.place {
            Some(place) if !place.source.name.is_empty() => {
                format!("{}, line {}: {problem}", place.source.name, place.line())
            }
            _ => problem.to_string(),
        });
        one_line(&summary.unwrap_or_default())
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_all(f, &self.0, &Level::ERROR)
    }
}

impl std::error::Error for Problems {}

/// What is legal, but surely not what was meant.
#[derive(Clone, Debug, Default)]
pub struct Warnings(pub(super) Vec<Problem>);

impl Warnings {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Warnings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_all(f, &self.0, &Level::WARNING)
    }
}

/// Long lines of a file are cut down to the format's width, around the mistake.
fn write_all(f: &mut fmt::Formatter<'_>, problems: &[Problem], level: &Level) -> fmt::Result {
    let shown: Vec<String> = problems
        .iter()
        .take(MOST_SHOWN)
        .map(|problem| problem.render(level.clone(), f.width().unwrap_or(WIDTH)))
        .collect();
    f.write_str(&shown.join("\n\n"))?;
    match problems.len().saturating_sub(MOST_SHOWN) {
        0 => Ok(()),
        rest => write!(f, "\n\n...and {rest} more."),
    }
}
