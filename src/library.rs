//! The solver without the service. A thin front, so that the insides stay free to change.

use std::fmt::{self, Display, Formatter};
use std::sync::atomic::AtomicBool;

use crate::board::{self, Extent, Leaper, MAX_COORDINATE, Piece, Square};
use crate::solve::{self, Allowance, Budget, Graph};

/// A rectangular board with blocked squares.
///
/// ```
/// use knight_service::{Board, Square};
///
/// let mut board = Board::new(8, 8)?;
/// board.block(Square { x: 5, y: 1 })?;
/// let (source, destination) = (Square { x: 7, y: 0 }, Square { x: 0, y: 7 });
/// let path = board.shortest_path([1, 2], source, destination, 64 << 20)?;
/// assert_eq!(path.map(|squares| squares.len() - 1), Some(6));
/// # Ok::<(), knight_service::Error>(())
/// ```
#[derive(Debug)]
pub struct Board(board::Board);

impl Board {
    /// An open board.
    ///
    /// # Errors
    /// [`Error::Size`] unless each side is 1 to 10^15.
    pub fn new(width: u64, height: u64) -> Result<Self, Error> {
        Ok(Self(board::Board::open(Extent::finite(width, height).ok_or(Error::Size)?)))
    }

    /// Forbids landing on `square`. It can still be jumped over, or left.
    ///
    /// # Errors
    /// [`Error::OffBoard`] if the board has no such square.
    pub fn block(&mut self, square: Square) -> Result<(), Error> {
        self.check(square)?;
        self.0.block(square, usize::MAX).map_err(|_| Error::OutOfMemory)
    }

    /// A shortest path with both ends, or `None` if there is none. The knight's `leap` is `[1, 2]`.
    ///
    /// # Errors
    /// [`Error::Leap`] and [`Error::OffBoard`] for bad arguments, and [`Error::OutOfMemory`] if the
    /// board, the search and the path would together pass `max_bytes`.
    pub fn shortest_path(
        &self,
        leap: [u16; 2],
        source: Square,
        destination: Square,
        max_bytes: usize,
    ) -> Result<Option<Vec<Square>>, Error> {
        let leaper = Leaper::new(leap[0], leap[1]).ok_or(Error::Leap)?;
        self.check(source)?;
        self.check(destination)?;
        let piece = Piece::of_leaper(leaper);
        let never = AtomicBool::new(false);
        let budget = Budget::new(Allowance::of_bytes(max_bytes), &never);
        let search = || {
            let mut claim = budget.claim();
            claim.resize(self.0.bytes())?;
            let graph = Graph::new(&self.0, &piece, &budget)?;
            let found = solve::find(graph.pair(source, destination), &budget).found?;
            found.map(|found| found.path(&budget)).transpose()
        };
        search().map_err(|_| Error::OutOfMemory)
    }

    fn check(&self, square: Square) -> Result<(), Error> {
        if self.0.extent().contains(square) { Ok(()) } else { Err(Error::OffBoard(square)) }
    }
}

/// Why a [`Board`] gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A side is not 1 to 10^15.
    Size,
    /// A leap is longer than 1,000, or goes nowhere.
    Leap,
    /// The board has no such square.
    OffBoard(Square),
    /// The answer needs more memory than was allowed.
    OutOfMemory,
}

impl Display for Error {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size => write!(out, "each side must be 1 to {MAX_COORDINATE}"),
            Self::Leap => {
                write!(out, "a leap is 0 to {} each way, and not 0 both", Leaper::MAX_LEAP)
            }
            Self::OffBoard(Square { x, y }) => write!(out, "({x}, {y}) is off the board"),
            Self::OutOfMemory => write!(out, "the answer needs more memory than was allowed"),
        }
    }
}

impl std::error::Error for Error {}
