//! Pages to print from a browser. Each is one file, with no script and nothing to fetch.

mod cards;
mod map;
mod sheet;

use std::io::Read;

pub use cards::cards;
use maud::{DOCTYPE, Markup, PreEscaped, html};
pub use sheet::scenario_sheet;

use crate::engine::scenario::Colour;

const OPENING: &str =
    r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><meta name="generator" content="assegai">"#;

fn page(title: &str, style: &'static str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content="assegai";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(style)) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

/// Whether a file is one of these pages.
pub fn is_page(mut file: impl Read) -> bool {
    let mut start = [0; OPENING.len()];
    file.read_exact(&mut start).is_ok() && start == OPENING.as_bytes()
}

fn css(Colour(red, green, blue): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[cfg(test)]
mod tests;
