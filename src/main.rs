//! The `cazique` program.

fn main() -> std::process::ExitCode {
    cazique::main()
}
