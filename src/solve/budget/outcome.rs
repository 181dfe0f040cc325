//! How a method ends, unless the budget halts it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome<T> {
    Solved(T),
    /// Proved: there is no path.
    Unreachable,
    /// The method does not apply, or gave up. That says nothing about the answer.
    Undecided,
}

impl<T> Outcome<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Solved(solved) => Outcome::Solved(change(solved)),
            Self::Unreachable => Outcome::Unreachable,
            Self::Undecided => Outcome::Undecided,
        }
    }

    pub fn solved(self) -> Option<T> {
        if let Self::Solved(solved) = self { Some(solved) } else { None }
    }

    /// Throughout the solvers, a result of `None` means proved unreachable.
    pub fn proved(result: Option<T>) -> Self {
        result.map_or(Self::Unreachable, Self::Solved)
    }
}
