//! The `boardsat` command.

fn main() -> std::process::ExitCode {
    boardsat::cli::main()
}
