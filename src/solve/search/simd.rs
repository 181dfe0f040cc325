//! The vector instructions that the engines run with.

use fearless_simd::Level;

#[cfg(test)]
thread_local! {
    /// Lets a test choose the instruction set.
    pub static FORCED_LEVEL: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

pub fn best_level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED_LEVEL.get() {
        return level;
    }
    Level::new()
}
