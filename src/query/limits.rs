//! The operator's limits on one query, and the error that names one.

use super::advice;
use super::error::{Error, Kind};
use crate::solve::{Allowance, Halt, Pair};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub search_bytes: usize,
    pub count_bytes: usize,
    pub path_moves: usize,
    pub batch_pairs: usize,
    pub map_squares: usize,
    pub table_cells: usize,
    pub tour_squares: usize,
    pub branch_steps: usize,
    /// See [`Allowance::release_memory`].
    pub release_memory: fn(),
}

#[derive(Clone, Copy, Debug)]
pub enum Limit {
    SearchBytes,
    CountBytes,
    PathMoves,
    BatchPairs,
    /// The limit of `BatchPairs`, for a list of squares.
    ListSquares,
    MapSquares,
    TableCells,
    TourSquares,
    BranchSteps,
}

impl Limits {
    /// All that they allow.
    pub fn allowance(&self) -> Allowance {
        Allowance {
            count_bytes: self.count_bytes,
            branch_steps: self.branch_steps as u64,
            release_memory: self.release_memory,
            ..Allowance::of_bytes(self.search_bytes)
        }
    }

    /// `subject` is what passed the limit, and `advice` how to stay within it.
    pub fn exceeded(&self, limit: Limit, subject: &str, advice: &str) -> Error {
        self.describe(Error::new(Kind::LimitExceeded, ""), limit, subject, advice)
    }

    /// Gives a halt for want of memory, count bytes or branch steps its limit and its detail. Any other
    /// halt never reaches a caller: the task starts again, or nobody waits for it.
    pub fn explain(&self, error: impl Into<Error>, subject: &str, advice: &str) -> Error {
        let error = error.into();
        match error.kind() {
            Kind::Halted(Halt::OutOfMemory) => {
                self.describe(error, Limit::SearchBytes, subject, advice)
            }
            Kind::Halted(Halt::TooManyStages) => {
                let advice = advice::for_a_played_position(self.search_bytes);
                self.describe(error, Limit::SearchBytes, subject, &advice)
            }
            Kind::Halted(Halt::CountTooLarge) => {
                self.describe(error, Limit::CountBytes, subject, advice)
            }
            Kind::Halted(Halt::OutOfBranchSteps) => {
                self.describe(error, Limit::BranchSteps, subject, advice)
            }
            _ => error,
        }
    }

    /// Explains a halted search between two squares, with the advice that fits them.
    pub fn explain_search(&self, halt: Halt, pair: Pair<'_>) -> Error {
        self.explain(halt, "The search", &advice::for_a_search(pair, self.search_bytes))
    }

    fn describe(&self, error: Error, limit: Limit, subject: &str, advice: &str) -> Error {
        let (name, value, unit) = match limit {
            Limit::SearchBytes => ("max_search_bytes", self.search_bytes, "bytes of memory"),
            Limit::CountBytes => ("max_count_bytes", self.count_bytes, "bytes of running totals"),
            Limit::PathMoves => ("max_path_moves", self.path_moves, "moves in one response"),
            Limit::BatchPairs => ("max_batch_pairs", self.batch_pairs, "pairs"),
            Limit::ListSquares => ("max_batch_pairs", self.batch_pairs, "squares in one list"),
            Limit::TableCells => ("max_table_cells", self.table_cells, "cells"),
            Limit::TourSquares => ("max_tour_squares", self.tour_squares, "squares for a tour"),
            Limit::BranchSteps => ("max_branch_steps", self.branch_steps, "steps"),
            Limit::MapSquares => ("max_map_squares", self.map_squares, "squares"),
        };
        let detail = format!("{subject} would pass the limit of {value} {unit}. {advice}");
        error.with_limit(name, value, detail)
    }
}
