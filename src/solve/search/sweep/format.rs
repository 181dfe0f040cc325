//! How a sweep holds a label in a word of 32 or 64 bits.

use super::row::Word;
use crate::solve::budget::Halt;
use crate::solve::graph::{Cost, Graph, Length};
use crate::solve::search::label::{Label, Packing};
use crate::solve::search::spec::SearchSpec;

#[derive(Clone, Copy, Debug)]
pub struct Format<W> {
    pub packing: Packing,
    /// Every square starts with this weight, so no worse path is kept.
    pub unreached: W,
    /// What a cost of 1 adds to a weight, and what a move adds apart from its cost.
    pub one_cost: W,
    pub one_move: W,
    /// What the cheapest move adds for each unit of its landing's cost.
    pub cheapest_price: W,
    /// The least that a move adds in all.
    pub cheapest_move: W,
    /// One more move might not fit after a weight that is above `most`, or has all the bits of `moves_mask`.
    pub most: W,
    pub moves_mask: W,
}

impl<W: Word> Format<W> {
    /// It halts unless one move fits at least.
    pub fn new(spec: &SearchSpec<'_, '_>) -> Result<Self, Halt> {
        let Graph { cheapest_move, dearest_move, .. } = *spec.position.graph;
        let cheapest_price = u64::from(spec.position.graph.move_list().cheapest);
        let infinite: u64 = W::INFINITE.into();
        let packing = Packing::new(spec, infinite.count_ones());
        let pack = |cost, moves| packing.pack(Label { length: Length { cost, moves }, root: 0 });
        let dearest = pack(dearest_move, 1).ok_or(Halt::OutOfLabelBits)?;
        let beyond_max = spec.max.and_then(|max| pack(Cost(max.cost.0.checked_add(1)?), 0));
        Ok(Self {
            packing,
            unreached: word(beyond_max.unwrap_or(infinite))?,
            one_cost: word(packing.one_cost())?,
            one_move: word(packing.one_move())?,
            cheapest_price: word(cheapest_price * packing.one_cost())?,
            cheapest_move: word(cheapest_move.0 * packing.one_cost() + packing.one_move())?,
            most: word((infinite - dearest).saturating_sub(1))?,
            moves_mask: word(packing.moves_mask())?,
        })
    }

    pub fn weight_of(self, label: Label) -> Result<W, Halt> {
        word(self.packing.pack(label).ok_or(Halt::OutOfLabelBits)?)
    }

    /// `None` for a square that has not been reached.
    pub fn label_of(self, weight: W) -> Option<Label> {
        (weight < self.unreached).then_some(self.packing.unpack(weight))
    }
}

fn word<W: Word>(weight: u64) -> Result<W, Halt> {
    W::try_from(weight).map_err(|_| Halt::OutOfLabelBits)
}
