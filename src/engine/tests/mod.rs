//! The rules, each played out with queued dice; and the conformance of every board.

mod field;
mod smoke;
