//! Tests that span every layer, and what the layers' own tests share.

mod campaign;
mod conformance;
mod digests;
pub mod fixture;
mod manual;
mod random_decks;
