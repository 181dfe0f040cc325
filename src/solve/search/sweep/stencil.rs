//! A piece's moves as a sweep uses them: from where a square can get its label, and at what cost.

use super::padded::{Neighbour, columns_and_rows, in_padded};
use super::row::WHOLE_SIDE;
use super::sectors::{AROUND, Sector};
use super::{MARGIN, SIDE};
use crate::board::{Offset, Piece};
use crate::solve::search::spec::SearchSpec;

/// Whether each move lies, with its `via` squares, within a sector's margin from both its ends.
/// A sector also has only 64 bits to tell which groups it can use.
pub fn suits(piece: &Piece) -> bool {
    let is_short = |offset: Offset| offset.lengths().0 < MARGIN as u64;
    piece.ways().count() <= 64
        && piece.ways().all(|(by, way)| {
            is_short(by) && way.via.iter().all(|&via| is_short(via) && is_short(via + -by))
        })
}

/// Moves that add the same to a label. Offsets count from the square that gets the label.
#[derive(Debug)]
pub struct MoveGroup {
    pub cost: u16,
    /// The square whose landing is paid for.
    pub landing: Offset,
    via: Vec<Offset>,
    /// The squares that it takes labels from.
    inputs: Vec<Offset>,
    /// The same, as offsets in the padded sector.
    pub padded_inputs: Vec<isize>,
}

impl MoveGroup {
    fn adds_the_same(&self, other: &Self) -> bool {
        self.cost == other.cost && self.landing == other.landing && self.via == other.via
    }

    /// For each row of the sector, a bit for each free square whose `via` squares are free too.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is compiled for its caller's instruction set")]
    pub fn clear_rows(&self, sector: &Sector) -> [u32; SIDE] {
        let mut clear = sector.free_rows(Offset::ZERO);
        for &via in &self.via {
            for (clear, free) in clear.iter_mut().zip(sector.free_rows(via)) {
                *clear &= free;
            }
        }
        clear
    }

    /// Whether it leads from some free square to a square of the sector.
    fn joins_free_squares(&self, sector: &Sector) -> bool {
        let clear = self.clear_rows(sector);
        self.inputs.iter().any(|&input| {
            let mut rows = clear.iter().zip(sector.free_rows(input));
            rows.any(|(clear, free)| u64::from(clear & free) & WHOLE_SIDE != 0)
        })
    }
}

#[derive(Debug, Default)]
pub struct Stencil {
    pub groups: Vec<MoveGroup>,
    /// Whether a root stands on a wall. No other wall has a label.
    has_blocked_root: bool,
    pub neighbours: Vec<Neighbour>,
    /// The most that a move goes along each axis.
    pub reach_in_columns: usize,
    pub reach_in_rows: usize,
    /// A bit for each row of the padded sector that takes labels from the sector's first row.
    pub dependent_rows: u64,
    /// About how many vector operations it takes to relax a row.
    pub operations: usize,
}

impl Stencil {
    pub fn new(spec: &SearchSpec<'_, '_>) -> Self {
        let SearchSpec { position, direction, roots, .. } = *spec;
        let graph = position.graph;
        let has_blocked_root = roots.iter().any(|&root| !position.is_free(root));
        let mut stencil = Self { has_blocked_root, ..Self::default() };
        let mut inputs = Vec::new();
        for (by, way) in graph.piece.ways() {
            let (input, via) = direction.reversed().follow(by, way);
            let [_, end] = direction.order([input, Offset::ZERO]);
            let group = MoveGroup {
                cost: way.cost,
                landing: if graph.terrain.is_some() { end } else { Offset::ZERO },
                via,
                inputs: Vec::new(),
                padded_inputs: Vec::new(),
            };
            stencil.add(group, input);
            inputs.push(input);
        }
        let numbers = 0..AROUND.len();
        stencil.neighbours = numbers.filter_map(|number| Neighbour::new(number, &inputs)).collect();
        stencil
    }

    fn add(&mut self, group: MoveGroup, input: Offset) {
        let [x, y] = columns_and_rows(input);
        self.operations += 2 + group.via.len() / 4;
        let known = self.groups.iter().position(|known| known.adds_the_same(&group));
        let index = known.unwrap_or(self.groups.len());
        if known.is_none() {
            self.groups.push(group);
        }
        self.groups[index].inputs.push(input);
        self.groups[index].padded_inputs.push(in_padded(input));
        self.reach_in_columns = self.reach_in_columns.max(x.unsigned_abs());
        self.reach_in_rows = self.reach_in_rows.max(y.unsigned_abs());
        self.dependent_rows |= 1 << (MARGIN.cast_signed() - y);
    }

    /// A bit for each group that may be made in this sector. In narrow corridors, no diagonal one can.
    pub fn usable_groups(&self, sector: &Sector) -> u64 {
        let mut usable = 0;
        for (index, group) in self.groups.iter().enumerate() {
            if group.via.is_empty() || self.has_blocked_root || group.joins_free_squares(sector) {
                usable |= 1 << index;
            }
        }
        usable
    }

    pub fn reach(&self) -> Offset {
        let [x, y] = [self.reach_in_columns, self.reach_in_rows]
            .map(|it| i64::try_from(it).expect("moves are short"));
        Offset { x, y }
    }
}
