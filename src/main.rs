//! The `knight-service` binary.

/// glibc's allocator keeps what each thread has freed, which raises the peak under overload.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    knight_service::run()
}
