//! The `assegai` command.

fn main() -> std::process::ExitCode {
    assegai::run()
}
