//! One pass over a map, which gives every square its number of best paths, or their first moves.
//!
//! The squares at one distance are a layer. Each square adds up the counts of its neighbours on best paths,
//! or joins their first moves. Those neighbours are all in the layer before, so only two layers of values are kept.

use super::DistanceMap;
use super::decimal::{self, Decimal};
use crate::board::Square;
use crate::solve::budget::{Budget, Claim, Halt};

/// A step of the budget adds up this many limbs.
const LIMBS_PER_STEP: usize = 8;

/// The reached cells of a map that has its best moves, sorted by distance.
pub struct Pass<'a> {
    map: &'a DistanceMap,
    cells: Vec<u32>,
    /// For each cell, its index within its layer.
    slots: Vec<u32>,
    budget: &'a Budget<'a>,
    _claim: Claim<'a>,
}

/// The counts of one layer. Each has the same number of limbs.
#[derive(Default)]
struct Totals {
    limbs: Vec<u64>,
    width: usize,
    /// No count of the layer needs more limbs.
    used: usize,
}

impl Totals {
    fn get(&self, slot: usize) -> &[u64] {
        &self.limbs[slot * self.width..][..self.used]
    }
}

/// A layer that the pass has just counted.
pub struct CountedLayer<'l> {
    pub distance: u64,
    pass: &'l Pass<'l>,
    cells: &'l [u32],
    totals: &'l Totals,
}

impl CountedLayer<'_> {
    /// Of one of its squares.
    pub fn count(&self, square: Square) -> Decimal<'_> {
        Decimal::new(self.totals.get(self.pass.slot(square)))
    }

    /// Each of its cells, with its count.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Decimal<'_>)> {
        let counts = (0..).map(|slot| Decimal::new(self.totals.get(slot)));
        self.cells.iter().map(|&cell| cell as usize).zip(counts)
    }
}

impl<'a> Pass<'a> {
    pub const BYTES_PER_SQUARE: usize = 2 * size_of::<u32>();

    pub fn new(map: &'a DistanceMap, budget: &'a Budget<'a>) -> Result<Self, Halt> {
        let squares = map.distances.len();
        let mut claim = budget.claim();
        claim.add(squares * Self::BYTES_PER_SQUARE + 2 * size_of_val(map.counts()))?;
        budget.spend(squares / 8)?;
        let mut starts = vec![0];
        for &count in map.counts() {
            starts.push(starts[starts.len() - 1] + count);
        }
        let mut filled = vec![0; map.counts().len()];
        let mut cells = vec![0; starts[filled.len()] as usize];
        let mut slots = vec![0; squares];
        for ((&distance, slot), cell) in map.distances.iter().zip(&mut slots).zip(0..) {
            let Ok(distance) = usize::try_from(distance) else { continue };
            *slot = filled[distance];
            filled[distance] += 1;
            cells[(starts[distance] + *slot) as usize] = cell;
        }
        Ok(Self { map, cells, slots, budget, _claim: claim })
    }

    /// The cells of each layer, with its distance.
    fn layers(&self, last: u64) -> impl Iterator<Item = (u64, &[u32])> {
        let mut rest = &self.cells[..];
        let layers =
            self.map.counts().iter().filter_map(move |&count| rest.split_off(..count as usize));
        (0..=last).zip(layers)
    }

    fn slot(&self, square: Square) -> usize {
        self.slots[self.map.window.index(square)] as usize
    }

    /// The slots, in the layer before, of the cell's neighbours on best paths.
    fn slots_before(&self, cell: u32) -> impl Iterator<Item = usize> {
        self.map.best_moves.neighbours(cell as usize).map(|it| self.slots[it] as usize)
    }

    /// Calls `each` with every layer up to the distance `last`.
    pub fn count<E: From<Halt>>(
        &self,
        last: u64,
        mut each: impl FnMut(&CountedLayer<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut claim = self.budget.claim();
        let mut before = Totals::default();
        let mut totals = Totals::default();
        for (distance, cells) in self.layers(last) {
            // A sum of one count for each move needs one more limb at most.
            let width = before.used + 1;
            let limbs = cells.len() * width;
            self.budget.spend(1 + cells.len() + limbs / LIMBS_PER_STEP)?;
            self.budget.spend_count_bytes(limbs * size_of::<u64>())?;
            totals.limbs.clear();
            claim.lengthen(&mut totals.limbs, limbs, || u64::from(distance == 0))?;
            let mut last_limbs = 0;
            for (total, &cell) in totals.limbs.chunks_exact_mut(width).zip(cells) {
                decimal::add_up(total, self.slots_before(cell).map(|slot| before.get(slot)));
                last_limbs |= total[width - 1];
            }
            totals.width = width;
            totals.used = if last_limbs == 0 { before.used } else { width };
            each(&CountedLayer { distance, pass: self, cells, totals: &totals })?;
            std::mem::swap(&mut before, &mut totals);
        }
        Ok(())
    }

    /// For a map from one source. Each of `squares` has been reached, and they are sorted by distance.
    /// Each gets a bit for every move with which a best path to it starts.
    pub fn first_moves(&self, squares: &[Square]) -> Result<Vec<u64>, Halt> {
        let distance_of = |square| self.map.distance(square).map_or(0, u64::from);
        let mut claim = self.budget.claim();
        let mut before: Vec<u64> = Vec::new();
        let mut layer = Vec::new();
        let mut found = Vec::with_capacity(squares.len());
        for (distance, cells) in self.layers(squares.last().copied().map_or(0, distance_of)) {
            self.budget.spend(1 + cells.len() / 4)?;
            layer.clear();
            claim.reserve(&mut layer, cells.len())?;
            layer.extend(cells.iter().map(|&cell| match distance {
                1 => self.map.best_moves.of(cell as usize),
                _ => self.slots_before(cell).fold(0, |moves, slot| moves | before[slot]),
            }));
            let here = squares[found.len()..].iter().take_while(|&&it| distance_of(it) == distance);
            found.extend(here.map(|&square| layer[self.slot(square)]));
            std::mem::swap(&mut before, &mut layer);
        }
        Ok(found)
    }
}
