//! Tests that span every layer, and what the layers' own tests share.

mod conformance;
pub mod fixture;
mod manual;
