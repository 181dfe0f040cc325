//! What a search knows about a square, and how that is packed into one integer: its weight.
//!
//! ```text
//! | cost | moves | root |     So weights compare as labels do, and a move is one addition.
//! ```
//!
//! If every move costs 1, the cost and the moves are the same number, and share one field.

use std::ops::{ControlFlow, Shr};

use super::spec::{SearchSpec, Ties};
use crate::board::Square;
use crate::solve::graph::{Cost, Length};

/// The best is the least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    /// Of the best path so far.
    pub length: Length,
    /// The index of the root of that path. It is 0 if ties are ignored.
    pub root: u64,
}

impl Label {
    /// With one more move.
    pub fn after(self, cost: Cost) -> Self {
        Self { length: self.length + Length { cost, moves: 1 }, ..self }
    }

    /// Each root of a search, with its label.
    pub fn of_roots(spec: &SearchSpec<'_, '_>) -> impl Iterator<Item = (Square, Self)> {
        spec.roots.iter().zip(0..).map(|(&square, index)| {
            let root = if spec.ties == Ties::FirstRoot { index } else { 0 };
            (square, Self { length: Length::default(), root })
        })
    }
}

/// Takes the final labels of a search.
pub trait Collector {
    /// Takes squares that have the same label. Soon after it breaks, the search ends.
    fn add(&mut self, label: Label, squares: impl Iterator<Item = Square>) -> ControlFlow<()>;

    /// Takes squares that each have a label of their own.
    fn add_each(&mut self, mut labels: impl Iterator<Item = (Square, Label)>) {
        let _ = labels.try_for_each(|(square, label)| self.add(label, std::iter::once(square)));
    }

    /// Takes the labels of a whole sector.
    fn add_sector<W: Weight, const SIDE: usize>(&mut self, sector: &PackedSector<'_, W, SIDE>) {
        for (weights, y) in sector.rows.iter().zip(sector.corner.y..) {
            for (&weight, x) in weights.iter().zip(sector.corner.x..) {
                if weight < sector.unreached {
                    let _ =
                        self.add(sector.packing.unpack(weight), std::iter::once(Square { x, y }));
                }
            }
        }
    }
}

/// An unsigned integer that holds a packed label.
pub trait Weight: Copy + Ord + Shr<usize, Output = Self> + Into<u64> {}

impl Weight for u32 {}
impl Weight for u64 {}

/// The weights of `SIDE` x `SIDE` squares.
pub struct PackedSector<'t, W, const SIDE: usize> {
    pub corner: Square,
    pub rows: &'t [[W; SIDE]; SIDE],
    pub packing: Packing,
    /// The weight of a square that has no label.
    pub unreached: W,
}

impl<W: Weight, const SIDE: usize> PackedSector<'_, W, SIDE> {
    /// A part of each label, and `missing` for a square that has none.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is compiled for its caller's instruction set")]
    pub fn unpack<T: Copy>(&self, missing: T, part: impl Fn(Label) -> T) -> [[T; SIDE]; SIDE] {
        let mut cells = [[missing; SIDE]; SIDE];
        for (cell, &weight) in cells.as_flattened_mut().iter_mut().zip(self.rows.as_flattened()) {
            let value = part(self.packing.unpack(weight));
            *cell = if weight < self.unreached { value } else { missing };
        }
        cells
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Packing {
    /// Where the moves start and end, and the same for the cost.
    moves_shift: u32,
    moves_end: u32,
    cost_shift: u32,
    bits: u32,
}

impl Packing {
    /// Shares out `bits` so that a path of the dearest moves fills both its fields at about the same time.
    pub fn new(spec: &SearchSpec<'_, '_>, bits: u32) -> Self {
        let roots = if spec.ties == Ties::FirstRoot { spec.roots.len() } else { 1 };
        let moves_shift = roots.next_power_of_two().ilog2().min(bits - 1);
        if !spec.position.graph.is_weighted() {
            // A sweep's queue has 32 bits for the moves.
            let moves_end = bits.min(moves_shift + u32::BITS);
            return Self { moves_shift, moves_end, cost_shift: moves_shift, bits };
        }
        let bits_per_move = spec.position.graph.dearest_move.0.max(1).ilog2();
        let moves_bits = (bits - moves_shift).saturating_sub(bits_per_move).div_ceil(2);
        let moves_end = moves_shift + moves_bits;
        Self { moves_shift, moves_end, cost_shift: moves_end, bits }
    }

    /// `None` if it does not fit.
    pub fn pack(self, Label { length, root }: Label) -> Option<u64> {
        let fits = length.cost.0 >> (self.bits - self.cost_shift) == 0
            && length.moves >> (self.moves_end - self.moves_shift) == 0
            && root >> self.moves_shift == 0;
        fits.then(|| length.cost.0 << self.cost_shift | length.moves << self.moves_shift | root)
    }

    /// It shifts in the weight's own width, so that a loop over narrow weights fills whole vectors.
    pub fn unpack(self, weight: impl Weight) -> Label {
        let from_bit = |shift: u32| (weight >> shift as usize).into();
        let cost = Cost(from_bit(self.cost_shift));
        let moves = from_bit(self.moves_shift) & self.moves_mask() >> self.moves_shift;
        Label { length: Length { cost, moves }, root: from_bit(0) & ((1 << self.moves_shift) - 1) }
    }

    /// What a cost of 1 adds to a weight.
    pub fn one_cost(self) -> u64 {
        1 << self.cost_shift
    }

    /// What a move adds to a weight, apart from its cost.
    pub fn one_move(self) -> u64 {
        if self.moves_shift == self.cost_shift { 0 } else { 1 << self.moves_shift }
    }

    pub fn moves_mask(self) -> u64 {
        (1 << self.moves_end) - (1 << self.moves_shift)
    }
}
