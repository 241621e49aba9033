//! The data folders are embedded in the binary, so a change to one of them calls for a rebuild.

fn main() {
    for folder in ["boards", "campaigns", "decks", "rules"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
