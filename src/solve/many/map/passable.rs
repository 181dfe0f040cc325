//! Which squares of an area can be passed, a byte each.

use crate::board::{Board, Offset, Rectangle, Square, Window};
use crate::solve::budget::{Budget, Claim, Halt};

/// The board gives its free squares in blocks of this side.
const BLOCK: usize = 32;

pub struct PassableSquares<'a> {
    area: Window,
    cells: Vec<u8>,
    _claim: Claim<'a>,
}

impl<'a> PassableSquares<'a> {
    /// It reads the board in blocks, so a blocked rectangle is looked up once for many squares.
    /// The `vacated` square counts as free.
    pub fn new(
        board: &Board,
        area: Rectangle,
        vacated: Option<Square>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let mut claim = budget.claim();
        let area = Window::over(area.in_whole_tiles()).ok_or(Halt::OutOfMemory)?;
        let squares = area.cell_count();
        claim.add(squares)?;
        let mut cells = vec![0; squares];
        for y in (area.corner.y..).step_by(BLOCK).take(area.height.div_ceil(BLOCK)) {
            budget.spend(area.width)?;
            for x in (area.corner.x..).step_by(BLOCK).take(area.width.div_ceil(BLOCK)) {
                let rows = board.free_rows::<BLOCK>(Square { x, y });
                area.copy_area(Square { x, y }, &rows.map(bytes_of), &mut cells);
            }
        }
        let others = board.unsafe_empty_squares().chain(vacated);
        for square in others.filter(|&it| area.contains(it)) {
            cells[area.index(square)] = 1;
        }
        Ok(Self { area, cells, _claim: claim })
    }

    /// For a square of the area.
    pub fn contains(&self, square: Square) -> bool {
        self.cells[self.area.index(square)] != 0
    }

    /// For each square of a row from `start`, whether those at all the `offsets` from it are free.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is compiled for its caller's instruction set")]
    pub fn all_of(&self, start: Square, offsets: &[Offset], row: &mut [u8]) {
        row.fill(1);
        for &offset in offsets {
            for (all, free) in row.iter_mut().zip(&self.cells[self.area.index(start + offset)..]) {
                *all &= free;
            }
        }
    }
}

/// A byte for each of the low bits.
fn bytes_of(bits: u64) -> [u8; BLOCK] {
    // The product puts a copy of eight bits in each byte, of which the mask keeps one.
    let spread =
        |eight: u64| ((eight * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201).to_le_bytes();
    let mut bytes = [0; BLOCK];
    for (eight, shift) in bytes.as_chunks_mut().0.iter_mut().zip((0..).step_by(8)) {
        *eight = spread(bits >> shift & 0xFF);
    }
    bytes.map(|byte| u8::from(byte != 0))
}
