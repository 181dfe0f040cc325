//! The `knight-service` binary.

fn main() -> std::process::ExitCode {
    knight_service::run()
}
