//! Assegai: a hex-and-card wargame of the Zulu War, for the terminal.
#![allow(dead_code, unused_imports)]
mod content;
mod engine;
mod hex;
/// x
pub fn run() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
