//! `pbrain-pentad`: the engine on standard input and output, and the study commands.

fn main() -> std::process::ExitCode {
    pentad::main()
}
