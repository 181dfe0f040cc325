//! The operator's limits, and the refusal that names one.

use std::time::Duration;

use super::problem::{Code, Problem};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub workers: usize,
    pub body_bytes: usize,
    pub transit_bytes: usize,
    pub search_bytes: usize,
    pub count_bytes: usize,
    pub path_moves: usize,
    pub batch_pairs: usize,
    pub map_squares: usize,
    pub deadline: Duration,
    pub io_timeout: Duration,
}

/// A limit that a well-formed request can run into.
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
    pub fn exceeded(&self, limit: Limit, subject: &str, advice: &str) -> Problem {
        let (name, value, unit) = match limit {
            Limit::SearchBytes => ("max_search_bytes", self.search_bytes, "bytes of memory"),
            Limit::CountBytes => ("max_count_bytes", self.count_bytes, "bytes of running totals"),
            Limit::PathMoves => ("max_path_moves", self.path_moves, "moves in one response"),
            Limit::BatchPairs => ("max_batch_pairs", self.batch_pairs, "pairs"),
            Limit::MapSquares => ("max_map_squares", self.map_squares, "squares"),
        };
        let detail = format!("{subject} would pass the limit of {value} {unit}. {advice}");
        Problem::new(Code::LimitExceeded, detail).with_limit(name, value)
    }
}
