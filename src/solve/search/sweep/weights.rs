//! The weights of a sweep's tiles, and a visit to one of them.
//!
//! A visit is compiled for each instruction set, and the best that the processor has is chosen at run time.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::{Level, Simd, dispatch};

use super::SIDE;
use super::changes::{Changes, Notices};
use super::format::Format;
use super::prices::Prices;
use super::relax::relax;
use super::row::{Rows, Word};
use super::stencil::Stencil;
use super::tiles::{MIDDLE, Tile, TileId};
use super::window::Window;
use crate::board::{Square, Terrain};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::search::label::{Collector, Label, PackedTile};
use crate::solve::search::simd::best_level;

const VECTOR_OPERATIONS_PER_STEP: usize = 48;
const STEPS_PER_VISIT: usize = 6;

#[derive(Debug)]
pub struct Weights<'a, W> {
    format: Format<W>,
    terrain: Option<&'a Terrain>,
    store: Store<'a, W>,
    /// These three are for the tile that is being visited.
    window: Box<Window<W>>,
    prices: Prices<W>,
    changes: Changes<'a, W>,
    level: Level,
    budget: &'a Budget<'a>,
}

impl<'a, W: Word> Weights<'a, W> {
    pub fn new(
        format: Format<W>,
        stencil: &Stencil,
        terrain: Option<&'a Terrain>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let mut claim = budget.claim();
        claim.add(2 * size_of::<Window<W>>() + (stencil.steps.len() + 1) * size_of::<Rows<W>>())?;
        budget.spend(8 + stencil.operations)?;
        let unreached = Rows([[format.unreached; SIDE]; SIDE]);
        Ok(Self {
            format,
            terrain,
            window: Box::new(Window::infinite()),
            prices: Prices::new(stencil),
            changes: Changes::new(format, stencil, terrain),
            store: Store { tiles: Vec::new(), unreached: Box::new(unreached), claim },
            level: best_level(),
            budget,
        })
    }

    /// Takes over the labels of narrower weights, and frees each of their tiles as it does.
    pub fn take_over<N: Word>(&mut self, narrow: &mut Weights<'_, N>) -> Result<(), Halt> {
        for (index, tile) in narrow.store.tiles.iter_mut().enumerate() {
            let Some(from) = tile.take() else { continue };
            self.budget.spend(STEPS_PER_VISIT)?;
            narrow.store.claim.release(size_of::<Rows<N>>());
            let into = self.store.find_or_make(index)?.0.as_flattened_mut();
            for (into, &weight) in into.iter_mut().zip(from.0.as_flattened()) {
                if let Some(label) = narrow.format.label_of(weight) {
                    *into = self.format.weight_of(label)?;
                }
            }
        }
        Ok(())
    }

    /// `None` for a square that has not been reached.
    pub fn get(&self, id: TileId, [row, column]: [usize; 2]) -> Option<Label> {
        self.format.label_of(self.store.find(id)?.0[row][column])
    }

    /// Gives a root its label, unless it has a better one.
    pub fn set(&mut self, id: TileId, [row, column]: [usize; 2], label: Label) -> Result<(), Halt> {
        let weight = self.format.weight_of(label)?;
        let known = &mut self.store.find_or_make(id.index())?.0[row][column];
        *known = weight.min(*known);
        Ok(())
    }

    /// Gives `collector` the labels of the tile at `corner`.
    pub fn collect(&self, id: TileId, corner: Square, collector: &mut impl Collector) {
        let Some(rows) = self.store.find(id) else { return };
        let Format { packing, unreached, .. } = self.format;
        let tile = PackedTile { corner, rows: &rows.0, packing, unreached };
        dispatch!(self.level, _simd => collector.add_tile(&tile));
    }

    /// Relaxes the tile. If the weights would outgrow their bits, it halts and leaves them as they were.
    pub fn visit(&mut self, id: TileId, tile: &Tile, stencil: &Stencil) -> Result<Notices, Halt> {
        dispatch!(self.level, simd => self.visit_with(simd, id, tile, stencil))
    }

    #[inline(always)]
    fn visit_with<S: Simd>(
        &mut self,
        simd: S,
        id: TileId,
        tile: &Tile,
        stencil: &Stencil,
    ) -> Result<Notices, Halt> {
        let mut around = [&*self.store.unreached; 9];
        for (rows, id) in around.iter_mut().zip(tile.around) {
            if let Some(stored) = id.and_then(|id| self.store.find(id)) {
                *rows = stored;
            }
        }
        self.window.fill(around, stencil.reach_in_rows);
        let steps = self.prices.of_tile(simd, stencil, tile, self.terrain, self.format);
        let done = relax(simd, &mut self.window, stencil, steps, tile.stale_rows);
        // Pricing a tile is about as much work as relaxing each of its rows once.
        let operations = (SIDE + done.relaxations) * stencil.operations;
        self.budget.spend(STEPS_PER_VISIT + operations / VECTOR_OPERATIONS_PER_STEP)?;
        if done.affected_rows == 0 {
            return Ok(Notices::default());
        }
        self.changes.find(simd, &self.window, around[MIDDLE])?;
        self.window.copy_to(self.store.find_or_make(id.index())?);
        Ok(self.changes.notices(simd, &self.window, stencil, tile, done.affected_rows))
    }
}

/// The weights of each tile, by its id. A tile gets them when the first is set.
#[derive(Debug)]
struct Store<'a, W> {
    tiles: Vec<Option<Box<Rows<W>>>>,
    unreached: Box<Rows<W>>,
    claim: Claim<'a>,
}

impl<W: Word> Store<'_, W> {
    #[inline(always)]
    fn find(&self, id: TileId) -> Option<&Rows<W>> {
        self.tiles.get(id.index())?.as_deref()
    }

    fn find_or_make(&mut self, index: usize) -> Result<&mut Rows<W>, Halt> {
        if let Some(more @ 1..) = (index + 1).checked_sub(self.tiles.len()) {
            self.claim.reserve(&mut self.tiles, more)?;
            self.tiles.resize(index + 1, None);
        }
        let rows = &mut self.tiles[index];
        if rows.is_none() {
            self.claim.add(size_of::<Rows<W>>())?;
        }
        Ok(rows.get_or_insert_with(|| self.unreached.clone()))
    }
}
