//! A position that changes as it is played: a piece that is taken no longer attacks, defends or blocks.
//!
//! An *event* is the first landing on a capture, or on a stop of a trip. A *stage* is the set of the events
//! that a path has had so far. The search is exact for these reasons:
//!
//! 1. Only one piece moves. So the stage and that piece's square are the whole position, and decide which moves are legal.
//! 2. Within a stage nothing changes, so a BFS gives the fewest moves to each square. It starts from
//!    each event's square, at the time when that event first leads into the stage.
//! 3. A move keeps the stage, or adds one event to it. Stages are searched by their number of events,
//!    so every way into a stage is known before it is searched.
//! 4. The search leaves out only paths that are longer than those to all its goals, and goals that
//!    are out of reach even with relaxed moves, which include the legal moves of every stage.
//!
//! Only the times of item 2 are stored, and the walk back runs a stage's BFS again. The squares of a path
//! decide its stages, so two walks differ only if their squares do, and counts and lists need no more care.

mod as_listed;
mod bitboards;
mod game;
mod goals;
mod level;
mod questions;
mod rules;
mod search;
mod threats;
mod trip;

pub use game::Game;
pub use rules::{Change, MAX_PLAYED_SQUARES, Rules};
