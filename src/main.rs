//! The `cannonade` program.

fn main() -> std::process::ExitCode {
    cannonade::Cli::new().run(std::env::args_os())
}
