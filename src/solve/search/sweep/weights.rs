//! The weights of a sweep's tiles, and what a visit to one changes.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::{Level, Simd, dispatch};

use super::row::{Row, Word};
use super::stencil::Stencil;
use super::tiles::{Tile, TileId, square_at};
use super::window::{Prices, Rows, WHOLE_SIDE, Window};
use super::{MARGIN, SIDE};
use crate::board::Square;
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::{Cost, Length};
use crate::solve::search::label::{Collector, Label, Packing};
use crate::solve::search::simd::best_level;
use crate::solve::search::spec::SearchSpec;

const VECTOR_OPERATIONS_PER_STEP: usize = 48;
const STEPS_PER_VISIT: usize = 6;

/// What has changed within a move of a tile.
#[derive(Clone, Copy)]
pub struct Change {
    /// The least of the new weights.
    pub least: u64,
    /// A bit for each row of that tile which may take a weight from them.
    pub stale_rows: u16,
}

/// For the 3 x 3 tiles centred on the one that was visited.
type Changes = [Option<Change>; 9];

#[derive(Debug)]
pub struct Weights<'a, W> {
    pub packing: Packing,
    /// By the tile's id. A tile gets them when the first is set.
    tiles: Vec<Option<Box<Rows<W>>>>,
    /// Every square starts with this, so no worse path is kept.
    unreached: W,
    unreached_tile: Box<Rows<W>>,
    /// One more move might not fit after a weight that is above `most`, or has all the bits of `moves_mask`.
    most: W,
    moves_mask: W,
    window: Window<'a, W>,
    level: Level,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
}

impl<'a, W: Word> Weights<'a, W> {
    pub fn new(spec: &SearchSpec<'a, '_>, budget: &'a Budget<'a>) -> Result<Self, Halt> {
        let graph = spec.position.graph;
        let infinite: u64 = W::INFINITE.into();
        let packing = Packing::new(spec, infinite.count_ones());
        let word = |weight: u64| W::try_from(weight).map_err(|_| Halt::OutOfLabelBits);
        let weight_of =
            |cost, moves| packing.pack(Label { length: Length { cost, moves }, root: 0 });
        let dearest = weight_of(graph.dearest_move, 1).ok_or(Halt::OutOfLabelBits)?;
        let beyond_max = spec.max.and_then(|max| weight_of(Cost(max.cost.0.checked_add(1)?), 0));
        let unreached = word(beyond_max.unwrap_or(infinite))?;
        let stencil = Stencil::new(graph, spec.direction);
        let one_cost = word(packing.one_cost())?;
        let one_move = word(packing.one_move())?;
        let mut claim = budget.claim();
        claim.add(Window::<W>::bytes(&stencil) + size_of::<Rows<W>>())?;
        budget.spend(8 + stencil.operations)?;
        Ok(Self {
            packing,
            tiles: Vec::new(),
            unreached,
            unreached_tile: Box::new(Rows([[unreached; SIDE]; SIDE])),
            most: word((infinite - dearest).saturating_sub(1))?,
            moves_mask: word(packing.moves_mask())?,
            window: Window::new(stencil, Prices { terrain: graph.terrain, one_cost, one_move }),
            level: best_level(),
            budget,
            claim,
        })
    }

    pub fn stencil(&self) -> &Stencil {
        &self.window.stencil
    }

    /// `None` for a square that has not been reached.
    pub fn get(&self, id: TileId, [row, column]: [usize; 2]) -> Option<Label> {
        let weight = self.rows(id)?.0[row][column];
        (weight < self.unreached).then(|| self.packing.unpack(weight.into()))
    }

    /// Gives `collector` the labels of the tile at `corner`.
    pub fn collect(&self, id: TileId, corner: Square, collector: &mut impl Collector) {
        let Some(rows) = self.rows(id) else { return };
        let packing = self.packing;
        let unreached = self.unreached;
        let label_of =
            move |weight: W| (weight < unreached).then_some(packing.unpack(weight.into()));
        for (row, weights) in rows.0.iter().enumerate() {
            let Some(first) = weights.iter().position(|&it| it < unreached) else { continue };
            let last = weights.iter().rposition(|&it| it < unreached).unwrap_or(first);
            collector.add_row(square_at(corner, [row, first]), &weights[first..=last], label_of);
        }
    }

    /// Gives a root its label, unless it has a better one.
    pub fn set(&mut self, id: TileId, [row, column]: [usize; 2], label: Label) -> Result<(), Halt> {
        let weight = self.packing.pack(label).and_then(|weight| W::try_from(weight).ok());
        let mut rows = self.take_rows(id)?;
        rows.0[row][column] = rows.0[row][column].min(weight.ok_or(Halt::OutOfLabelBits)?);
        self.tiles[id.index()] = Some(rows);
        Ok(())
    }

    #[inline(always)]
    fn rows(&self, id: TileId) -> Option<&Rows<W>> {
        self.tiles.get(id.index())?.as_deref()
    }

    /// Takes the tile's rows out of their place, or makes them.
    fn take_rows(&mut self, id: TileId) -> Result<Box<Rows<W>>, Halt> {
        if let Some(more @ 1..) = (id.index() + 1).checked_sub(self.tiles.len()) {
            self.claim.reserve(&mut self.tiles, more)?;
            self.tiles.resize(id.index() + 1, None);
        }
        if let Some(rows) = self.tiles[id.index()].take() {
            return Ok(rows);
        }
        self.claim.add(size_of::<Rows<W>>())?;
        Ok(self.unreached_tile.clone())
    }

    /// Relaxes the tile. It halts if the weights are about to outgrow their bits.
    pub fn visit(&mut self, id: TileId, tile: &Tile) -> Result<Changes, Halt> {
        dispatch!(self.level, simd => self.visit_with(simd, id, tile))
    }

    #[inline(always)]
    fn visit_with<S: Simd>(&mut self, simd: S, id: TileId, tile: &Tile) -> Result<Changes, Halt> {
        let mut around = [&*self.unreached_tile; 9];
        for (rows, id) in around.iter_mut().zip(tile.around) {
            if let Some(Some(stored)) = id.and_then(|id| self.tiles.get(id.index())) {
                *rows = stored;
            }
        }
        self.window.fill(around);
        let done = self.window.relax(simd, tile);
        let operations = done.relaxations * self.stencil().operations;
        self.budget.spend(STEPS_PER_VISIT + operations / VECTOR_OPERATIONS_PER_STEP)?;
        if done.changed_rows == 0 {
            return Ok(Changes::default());
        }
        let mut rows = self.take_rows(id)?;
        let changes = self.store(simd, done.changed_rows, &mut rows);
        self.tiles[id.index()] = Some(rows);
        changes
    }

    /// Copies the changed rows from the window back to the tile.
    #[inline(always)]
    fn store<S: Simd>(
        &self,
        simd: S,
        changed_rows: u64,
        rows: &mut Rows<W>,
    ) -> Result<Changes, Halt> {
        let stencil = self.stencil();
        let most = Row::splat(simd, self.most);
        let moves_mask = Row::splat(simd, self.moves_mask);
        // Column by column, the least changed weight near the top, anywhere, and near the bottom.
        let mut bands = [Row::splat(simd, W::INFINITE); 3];
        // The columns near the left edge, all of them, and those near the right edge.
        let left = WHOLE_SIDE >> (SIDE - stencil.reach_in_columns);
        let sides = [left, WHOLE_SIDE, left << (SIDE - stencil.reach_in_columns)];
        // For each of those, the rows of the window that may take a weight from a change there.
        let mut stale_rows = [0; 3];
        for (row, weights) in self.window.rows(changed_rows) {
            let after = Row::load(simd, weights);
            let changed = !after.equal_columns(Row::load(simd, &rows.0[row]));
            let has_room = after.equal_columns(after.min(most))
                & !after.and(moves_mask).equal_columns(moves_mask);
            if changed & !has_room & WHOLE_SIDE != 0 {
                return Err(Halt::OutOfLabelBits);
            }
            after.store(&mut rows.0[row]);
            let lowered = after.only(simd, changed);
            if row < stencil.reach_in_rows {
                bands[0] = bands[0].min(lowered);
            }
            bands[1] = bands[1].min(lowered);
            if row >= SIDE - stencil.reach_in_rows {
                bands[2] = bands[2].min(lowered);
            }
            for (stale_rows, columns) in stale_rows.iter_mut().zip(sides) {
                *stale_rows |=
                    if changed & columns == 0 { 0 } else { stencil.dependent_rows << row };
            }
        }
        let mut changes = Changes::default();
        // The tile itself, in the middle, is up to date.
        for number in [0, 1, 2, 3, 5, 6, 7, 8] {
            let band = number / 3;
            let side = number % 3;
            let stale_rows = (stale_rows[side] << MARGIN >> (SIDE * band) & WHOLE_SIDE) as u16;
            if stale_rows != 0 {
                let least = bands[band].only(simd, sides[side]).least().into();
                changes[number] = Some(Change { least, stale_rows });
            }
        }
        Ok(changes)
    }
}
