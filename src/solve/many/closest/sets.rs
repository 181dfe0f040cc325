//! The two sets that a closest square is looked for in: what may be reached, and what is known to be.

use super::ring::Set;
use crate::board::{Offset, Rectangle, Square};
use crate::solve::graph::{Class, Graph};
use crate::solve::search::bfs::Region;
use crate::solve::search::pages::Bitmap;

/// The free squares that nothing rules out for some sources of one class.
pub struct Candidates<'c> {
    pub graph: &'c Graph<'c>,
    pub sources: Rectangle,
    pub class: Class,
    pub out_of_reach: Option<&'c Region<'c>>,
}

impl Set for Candidates<'_> {
    fn may_have(&self, area: Rectangle) -> bool {
        let is_one_square = area.diagonal() == Offset::ZERO;
        self.graph.cone.may_join([self.sources, area])
            && (!is_one_square || self.graph.class(area.centre()) == self.class)
    }

    fn page(&self, corner: Square) -> Bitmap {
        let mut rows = self.graph.board.free_rows(corner);
        if let Some(region) = self.out_of_reach {
            rows.iter_mut()
                .zip(region.page(corner))
                .for_each(|(row, ruled_out)| *row &= !ruled_out);
        }
        rows
    }
}

impl Set for Region<'_> {
    fn may_have(&self, area: Rectangle) -> bool {
        area.overlaps(self.bounds)
    }

    fn page(&self, corner: Square) -> Bitmap {
        Region::page(self, corner)
    }
}
