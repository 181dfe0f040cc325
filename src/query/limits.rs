//! The operator's limits on one query, and the error that names one.

use super::error::{Error, Kind};
use crate::solve::Halt;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub search_bytes: usize,
    pub count_bytes: usize,
    pub path_moves: usize,
    pub batch_pairs: usize,
    pub map_squares: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Limit {
    SearchBytes,
    CountBytes,
    PathMoves,
    BatchPairs,
    MapSquares,
}

impl Limits {
    /// `subject` is what passed the limit, and `advice` how to stay within it.
    pub fn exceeded(&self, limit: Limit, subject: &str, advice: &str) -> Error {
        self.describe(Error::new(Kind::LimitExceeded, ""), limit, subject, advice)
    }

    /// Adds the limit and a detail to an error made from a [`Halt`].
    pub fn explain(&self, error: Error) -> Error {
        match error.kind() {
            Kind::Halted(Halt::OutOfMemory) => {
                let advice = "Try closer squares, a smaller board or fewer blocked squares.";
                self.describe(error, Limit::SearchBytes, "The board and its search", advice)
            }
            Kind::Halted(Halt::CountTooLarge) => {
                let advice = "Try closer squares, or leave out `count_paths`.";
                self.describe(error, Limit::CountBytes, "Counting the paths", advice)
            }
            _ => error,
        }
    }

    fn describe(&self, error: Error, limit: Limit, subject: &str, advice: &str) -> Error {
        let (name, value, unit) = match limit {
            Limit::SearchBytes => ("max_search_bytes", self.search_bytes, "bytes of memory"),
            Limit::CountBytes => ("max_count_bytes", self.count_bytes, "bytes of running totals"),
            Limit::PathMoves => ("max_path_moves", self.path_moves, "moves in one response"),
            Limit::BatchPairs => ("max_batch_pairs", self.batch_pairs, "pairs"),
            Limit::MapSquares => ("max_map_squares", self.map_squares, "squares"),
        };
        let detail = format!("{subject} would pass the limit of {value} {unit}. {advice}");
        error.with_limit(name, value, detail)
    }
}
