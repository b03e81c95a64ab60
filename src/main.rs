//! The engine's program: a front end of the library, through its public API alone.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
