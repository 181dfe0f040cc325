//! A length as one integer, its weight, and the weights of the squares that a search has reached.

use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::Graph;
use crate::solve::length::{Cost, Length};
use crate::solve::pages::{Pages, Spot};

/// Four digits of the radix heap. If the cost began within a digit, each square would be queued once more.
const MOVE_BITS: u32 = 24;

/// With costs, a weight has the cost in its high bits and the moves in its low ones, so that
/// weights compare as lengths do. Without, it is the moves.
#[derive(Clone, Copy, Debug)]
pub struct Packing {
    has_costs: bool,
    move_bits: u32,
}

impl Packing {
    /// The bits are shared out so that the moves fill theirs before the dearest path's cost could.
    pub fn of(graph: &Graph<'_>) -> Self {
        let (has_costs, cost_bits) = (graph.has_costs(), graph.dearest_move.0.max(1).ilog2() + 1);
        Self {
            has_costs,
            move_bits: if has_costs { ((63 - cost_bits) / 2).min(MOVE_BITS) } else { 32 },
        }
    }

    /// A length too great for a weight gets one that no search reaches.
    #[inline]
    pub fn pack(self, Length { cost, moves }: Length) -> u64 {
        if !self.has_costs {
            return moves;
        }
        cost.0.saturating_mul(1 << self.move_bits) | moves.min(self.move_mask())
    }

    /// The weight of one move.
    #[inline]
    pub fn step(self, cost: Cost) -> u64 {
        if self.has_costs { cost.0 << self.move_bits | 1 } else { 1 }
    }

    #[inline]
    pub fn unpack(self, weight: u64) -> Length {
        let (cost, moves) = (Cost(weight >> self.move_bits), weight & self.move_mask());
        if self.has_costs { Length { cost, moves } } else { Length::unit(weight) }
    }

    /// Whether a path of this weight can go on, and still be added to another.
    #[inline]
    pub fn has_room(self, weight: u64) -> bool {
        weight & self.move_mask() < self.move_mask() / 2
    }

    fn move_mask(self) -> u64 {
        (1 << self.move_bits) - 1
    }
}

/// Without costs, the weights of a tile nearly always lie close together, and then take two bytes each.
#[derive(Debug)]
enum Tile {
    /// The first weight that was set, and how much more each is.
    Narrow(u64, Box<[u16; 64]>),
    Wide(Box<[u64; 64]>),
}

/// Each word of a page's second plane is the number of one of its tiles here, counted from 1.
#[derive(Debug)]
pub struct Weights<'a> {
    tiles: Vec<Tile>,
    claim: Claim<'a>,
}

#[expect(clippy::cast_possible_truncation, reason = "the number of a tile is an index")]
impl<'a> Weights<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { tiles: Vec::new(), claim: budget.claim() }
    }

    #[inline]
    pub fn get(&self, pages: &Pages<'_>, spot: Spot) -> Option<u64> {
        let (tile, place) = spot.tile_and_place();
        match self.tiles.get((pages[spot.page()].planes.0[1][tile] as usize).wrapping_sub(1))? {
            Tile::Narrow(base, more) => {
                (more[place] < u16::MAX).then(|| base + u64::from(more[place]))
            }
            Tile::Wide(weights) => (weights[place] < u64::MAX).then_some(weights[place]),
        }
    }

    #[inline]
    pub fn set(&mut self, pages: &mut Pages<'_>, spot: Spot, weight: u64) -> Result<(), Halt> {
        let (tile, place) = spot.tile_and_place();
        let number = &mut pages[spot.page()].planes.0[1][tile];
        match self.tiles.get_mut((*number as usize).wrapping_sub(1)) {
            Some(Tile::Wide(weights)) => weights[place] = weight,
            Some(Tile::Narrow(base, more)) if weight.wrapping_sub(*base) < u16::MAX.into() => {
                more[place] = (weight - *base) as u16;
            }
            _ => return self.make_room(number, place, weight),
        }
        Ok(())
    }

    /// Sets a weight in a new tile, or in a narrow one that it does not fit.
    #[cold]
    fn make_room(&mut self, number: &mut u64, place: usize, weight: u64) -> Result<(), Halt> {
        if let Some(tile) = self.tiles.get_mut((*number as usize).wrapping_sub(1))
            && let Tile::Narrow(base, more) = tile
        {
            self.claim.add(size_of::<[u64; 64]>() - size_of_val(&**more))?;
            let mut weights =
                more.map(|more| if more < u16::MAX { *base + u64::from(more) } else { u64::MAX });
            weights[place] = weight;
            *tile = Tile::Wide(Box::new(weights));
            return Ok(());
        }
        let mut more = [u16::MAX; 64];
        more[place] = 0;
        self.claim.add(size_of_val(&more))?;
        self.claim.reserve(&mut self.tiles, 1)?;
        self.tiles.push(Tile::Narrow(weight, Box::new(more)));
        *number = self.tiles.len() as u64;
        Ok(())
    }
}
