//! The one door to tokio's blocking pool, and the admission around it.

mod door;
mod intake;
mod job;
mod lane;
mod pace;
mod tally;
mod ticket;
mod transit;

pub use door::{Door, Phase};
pub use job::{Failure, Job, Work};
pub use ticket::SolvedBy;
