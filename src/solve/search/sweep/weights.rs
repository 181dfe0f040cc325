//! The weights of a sweep's sectors, and a visit to one of them.
//!
//! A visit is compiled for each instruction set, and the best that the processor has is chosen at run time.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instruction set"
)]

use fearless_simd::{Level, Simd, dispatch};

use super::SIDE;
use super::changes::{Changes, Improvements};
use super::padded::PaddedSector;
use super::relax::{Prices, relax};
use super::row::{Matrix, WeightFormat, Word};
use super::sectors::{MIDDLE, Sector, SectorId};
use super::stencil::Stencil;
use crate::board::{Square, Terrain};
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::search::label::{Collector, Label, PackedSector};
use crate::solve::search::simd::best_level;

const VECTOR_OPERATIONS_PER_STEP: usize = 48;
const STEPS_PER_VISIT: usize = 6;

#[derive(Debug)]
pub struct Weights<'a, W> {
    format: WeightFormat<W>,
    terrain: Option<&'a Terrain>,
    store: Store<'a, W>,
    /// These three are for the sector that is being visited.
    padded: Box<PaddedSector<W>>,
    prices: Prices<W>,
    changes: Changes<'a, W>,
    level: Level,
    budget: &'a Budget<'a>,
}

impl<'a, W: Word> Weights<'a, W> {
    pub fn new(
        format: WeightFormat<W>,
        stencil: &Stencil,
        terrain: Option<&'a Terrain>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let mut claim = budget.claim();
        claim.add(
            2 * size_of::<PaddedSector<W>>() + (stencil.groups.len() + 1) * size_of::<Matrix<W>>(),
        )?;
        budget.spend(8 + stencil.operations)?;
        let unreached = Matrix([[format.unreached; SIDE]; SIDE]);
        Ok(Self {
            format,
            terrain,
            padded: Box::new(PaddedSector::infinite()),
            prices: Prices::new(stencil),
            changes: Changes::new(format, stencil, terrain),
            store: Store { sectors: Vec::new(), unreached: Box::new(unreached), claim },
            level: best_level(),
            budget,
        })
    }

    /// Takes over the labels of narrower weights, and frees each of their sectors as it does.
    pub fn take_over<N: Word>(&mut self, narrow: &mut Weights<'_, N>) -> Result<(), Halt> {
        for (index, sector) in narrow.store.sectors.iter_mut().enumerate() {
            let Some(from) = sector.take() else { continue };
            self.budget.spend(STEPS_PER_VISIT)?;
            narrow.store.claim.release(size_of::<Matrix<N>>());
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
    pub fn get(&self, id: SectorId, [row, column]: [usize; 2]) -> Option<Label> {
        self.format.label_of(self.store.find(id)?.0[row][column])
    }

    /// Gives a root its label, unless it has a better one.
    pub fn set(
        &mut self,
        id: SectorId,
        [row, column]: [usize; 2],
        label: Label,
    ) -> Result<(), Halt> {
        let weight = self.format.weight_of(label)?;
        let known = &mut self.store.find_or_make(id.index())?.0[row][column];
        *known = weight.min(*known);
        Ok(())
    }

    /// Gives `collector` the labels of the sector at `corner`.
    pub fn collect(&self, id: SectorId, corner: Square, collector: &mut impl Collector) {
        let Some(rows) = self.store.find(id) else { return };
        let WeightFormat { packing, unreached, .. } = self.format;
        let sector = PackedSector { corner, rows: &rows.0, packing, unreached };
        dispatch!(self.level, _simd => collector.add_sector(&sector));
    }

    /// Relaxes the sector. If the weights would outgrow their bits, it halts and leaves them as they were.
    pub fn visit(
        &mut self,
        id: SectorId,
        sector: &Sector,
        stencil: &Stencil,
    ) -> Result<Improvements, Halt> {
        dispatch!(self.level, simd => self.visit_with(simd, id, sector, stencil))
    }

    #[inline(always)]
    fn visit_with<S: Simd>(
        &mut self,
        simd: S,
        id: SectorId,
        sector: &Sector,
        stencil: &Stencil,
    ) -> Result<Improvements, Halt> {
        let mut around = [&*self.store.unreached; 9];
        for (rows, id) in around.iter_mut().zip(sector.around) {
            if let Some(stored) = id.and_then(|id| self.store.find(id)) {
                *rows = stored;
            }
        }
        self.padded.fill(around, stencil.reach_in_rows);
        let groups = self.prices.of_sector(simd, stencil, sector, self.terrain, self.format);
        let done = relax(simd, &mut self.padded, stencil, groups, sector.stale_rows);
        // Pricing a sector is about as much work as relaxing each of its rows once.
        let operations = (SIDE + done.relaxations) * stencil.operations;
        self.budget.spend(STEPS_PER_VISIT + operations / VECTOR_OPERATIONS_PER_STEP)?;
        if done.affected_rows == 0 {
            return Ok(Improvements::default());
        }
        self.changes.find(simd, &self.padded, around[MIDDLE])?;
        self.padded.copy_to(self.store.find_or_make(id.index())?);
        Ok(self.changes.improvements(simd, &self.padded, stencil, sector, done.affected_rows))
    }
}

/// The weights of each sector, by its id. A sector gets them when the first is set.
#[derive(Debug)]
struct Store<'a, W> {
    sectors: Vec<Option<Box<Matrix<W>>>>,
    unreached: Box<Matrix<W>>,
    claim: Claim<'a>,
}

impl<W: Word> Store<'_, W> {
    #[inline(always)]
    fn find(&self, id: SectorId) -> Option<&Matrix<W>> {
        self.sectors.get(id.index())?.as_deref()
    }

    fn find_or_make(&mut self, index: usize) -> Result<&mut Matrix<W>, Halt> {
        self.claim.lengthen(&mut self.sectors, index + 1, || None)?;
        let rows = &mut self.sectors[index];
        if rows.is_none() {
            self.claim.add(size_of::<Matrix<W>>())?;
        }
        Ok(rows.get_or_insert_with(|| self.unreached.clone()))
    }
}
