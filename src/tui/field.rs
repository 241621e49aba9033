//! A line of text that is being typed.

use super::canvas::width;
use super::input::Key;
use crate::content::printable;

/// In columns.
pub const LONGEST_NAME: u16 = 16;

/// Adds a letter or takes one away. No control code gets in, nor endless marks of no width.
pub fn edit(text: &mut String, key: Key, longest: usize) {
    match key {
        Key::Char(letter)
            if !letter.is_control() && text.chars().count().max(width(text).into()) < longest =>
        {
            *text += &printable(&letter.to_string())
        }
        Key::Backspace => drop(text.pop()),
        _ => {}
    }
}
