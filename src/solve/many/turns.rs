//! Two exact methods for one question, when it is not known which is cheaper.

use crate::solve::budget::{Budget, Halt, Outcome};

/// Runs one or two `methods` in turn, with twice the `steps` each time, until one finishes. So the
/// cost is a small multiple of the better one's. One that runs out of memory gets no more turns.
pub fn take_turns<M: Copy, T>(
    mut methods: Vec<M>,
    mut steps: u64,
    budget: &Budget<'_>,
    mut run: impl FnMut(M) -> Result<T, Halt>,
) -> Result<T, Halt> {
    while let [first, second] = methods[..] {
        match budget.within(steps, || run(first).map(Outcome::Solved)) {
            Ok(Outcome::Solved(result)) => return Ok(result),
            Ok(_) => methods.reverse(),
            Err(Halt::OutOfMemory) => methods = vec![second],
            Err(halt) => return Err(halt),
        }
        steps = steps.saturating_mul(2);
    }
    run(methods[0])
}
