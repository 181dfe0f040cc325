//! A position's pieces, which of them travels, and which it may take.

use super::threats::Threats;
use crate::board::{
    Board, Occupant, OutOfMemory, Piece, Placement, Rectangle, Square, Tile, Window,
};
use crate::solve::graph::{Direction, Graph};

/// The most squares of a board on which a position is played.
pub const MAX_PLAYED_SQUARES: usize = 4096;

/// Why the squares that may be landed on and passed are not the same for every move.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    /// Taking a piece may allow or forbid another move.
    Captures,
    /// This source holds another piece than that of `safe_for`, and the threats differ once that has left.
    Source(Square),
}

pub struct Rules {
    pub placement: Placement,
    /// The piece that must stay safe. There is one only on a chessboard that has just the six chess pieces.
    pub safe_for: Option<Occupant>,
    /// The squares of the pieces that may be taken, by row and then column. None is also a wall.
    pub(super) captures: Vec<Square>,
}

impl Rules {
    /// Takes a board that has only its walls, and blocks what the piece cannot land on in the position as it was sent.
    pub fn set_up(
        placement: Placement,
        safe_for: Option<Occupant>,
        mut captures: Vec<Square>,
        board: &mut Board,
        max_bytes: usize,
    ) -> Result<Self, OutOfMemory> {
        captures.retain(|&square| board.is_free(square));
        captures.sort_unstable_by_key(|square| square.row_major());
        captures.dedup();
        let rules = Self { placement, safe_for, captures };
        let unsafe_squares = rules.threats().map_or(0, |threats| !threats.safe_squares(0, 0));
        for piece in rules.placement.pieces().filter(|&piece| Some(piece) != safe_for) {
            let is_defended = unsafe_squares & Tile::bit(piece.square) != 0;
            if is_defended || !rules.may_take(piece.square) {
                board.block(piece.square, max_bytes)?;
            }
        }
        board.block_as_unsafe(unsafe_squares, max_bytes)?;
        Ok(rules)
    }

    /// All of the board, unless it has over [`MAX_PLAYED_SQUARES`].
    pub fn window(board: &Board) -> Option<Window> {
        let window = Window::over(Rectangle::of_extent(board.extent())?)?;
        (window.cell_count() <= MAX_PLAYED_SQUARES).then_some(window)
    }

    pub fn may_take(&self, square: Square) -> bool {
        self.captures.binary_search_by_key(&square.row_major(), |it| it.row_major()).is_ok()
    }

    /// The square that the piece which travels from `source` has in the position as it was sent.
    /// A piece of `safe_for`'s side travels from its own square. To any other, the piece of `safe_for` is brought.
    pub fn home(&self, source: Square) -> Square {
        let Some(safe_for) = self.safe_for else { return source };
        match self.placement.on(source) {
            Some(piece) if piece.is_white() == safe_for.is_white() => source,
            _ => safe_for.square,
        }
    }

    /// Those for the piece of `safe_for`, from its own square.
    fn threats(&self) -> Option<Threats> {
        self.threats_from(self.safe_for?.square)
    }

    /// `None` without `safe_for`.
    pub fn threats_from(&self, source: Square) -> Option<Threats> {
        let is_for_white = self.safe_for?.is_white();
        Some(Threats::new(&self.placement, is_for_white, [self.home(source), source]))
    }

    /// `None` proves that the board which [`Self::set_up`] has left holds for every move from these sources.
    pub fn change(
        &self,
        piece: &Piece,
        mut sources: impl Iterator<Item = Square>,
    ) -> Option<Change> {
        if self.captures_change_moves(piece) {
            return Some(Change::Captures);
        }
        let safe_for = self.safe_for?;
        let holds_another =
            |&source: &Square| self.placement.on(source).is_some_and(|it| it != safe_for);
        sources.find(holds_another).map(Change::Source)
    }

    fn captures_change_moves(&self, piece: &Piece) -> bool {
        let Some(threats) = self.threats() else {
            return !self.captures.is_empty() && piece.passes_squares();
        };
        let captures = self.captures.iter().fold(0, |all, &square| all | Tile::bit(square));
        if captures & threats.safe_squares(0, 0) == 0 {
            return false;
        }
        // Whichever pieces are taken, the safe squares lie between these two.
        let most = threats.safe_squares(captures, 0);
        let fewest = threats.safe_squares(0, captures);
        piece.passes_squares() || most != fewest
    }

    /// If the piece of `safe_for` has no move because of its king: that king, and an enemy that attacks it.
    pub fn check_that_leaves_no_move(&self, graph: &Graph<'_>) -> Option<[Square; 2]> {
        let threats = self.threats()?;
        let check = threats.check_with_piece_on(None)?;
        let shields = threats.squares_safe_for_king();
        let position = graph.position(self.safe_for?.square);
        let mut landings = position.all_neighbours(position.source, Direction::Forward);
        let has_move = landings.any(|(square, _)| {
            let may_land = graph.board.is_passable(square) || self.may_take(square);
            may_land && shields & Tile::bit(square) != 0
        });
        (!has_move).then_some(check)
    }
}
