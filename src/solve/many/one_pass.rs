//! The summaries of a group's pairs, from one map around their common end.

use super::group::Group;
use super::map::decimal::{self, Decimal};
use super::map::{BestMoves, DistanceMap, EndKind, MapEnds, MapOptions, Pass};
use super::shortcuts::Shortcuts;
use crate::board::{Square, Window};
use crate::solve::budget::Halt;
use crate::solve::graph::{Direction, Length};
use crate::solve::paths::Summary;

/// What a map and a pass take, however small they are, in the steps of a walk.
const STEPS_TO_START: u64 = 1000;
const STEPS_PER_SQUARE: u64 = 1;
/// Besides those, for counting.
const COUNT_STEPS_PER_SQUARE: u64 = 2;

/// A pair that the map can answer.
#[derive(Clone, Copy)]
struct PassPair {
    /// Among the group's others.
    index: usize,
    length: Length,
}

impl Group<'_, '_> {
    /// The window of the paths within `max`, if a pass over it fits in `bytes`.
    pub fn pass_window(self, max: Length, bytes: usize) -> Option<Window> {
        let most = bytes / self.pass_bytes_per_square();
        self.map_ends().window(self.graph, Some(max), most)
    }

    pub fn pass_steps(self, window: Window) -> u64 {
        let counting = if self.wanted.count { COUNT_STEPS_PER_SQUARE } else { 0 };
        STEPS_TO_START + (STEPS_PER_SQUARE + counting) * window.cell_count() as u64
    }

    fn map_bytes_per_square(self) -> usize {
        let costs = if self.graph.is_weighted() { size_of::<i64>() } else { 0 };
        size_of::<i32>() + costs + BestMoves::bytes_per_square(self.graph)
    }

    fn pass_bytes_per_square(self) -> usize {
        self.map_bytes_per_square() + Pass::BYTES_PER_SQUARE
    }

    fn map_ends(&self) -> MapEnds<'_> {
        let kind = match self.direction {
            Direction::Forward => EndKind::Source,
            Direction::Backward => EndKind::Destinations,
        };
        MapEnds { kind, squares: self.roots }
    }

    /// Takes the length of each pair, the greatest of those, and the window for that. A pair that the map cannot answer gets an empty summary.
    pub fn summaries_by_pass(
        self,
        lengths: &[Length],
        max: Length,
        window: Window,
    ) -> Result<Vec<Summary>, Halt> {
        let Self { graph, budget, wanted, .. } = self;
        let options = MapOptions { max: Some(max), best_moves: true, ..MapOptions::default() };
        let map = DistanceMap::compute(graph, self.map_ends(), window, options, budget)?;
        let mut claim = budget.claim();
        claim.add(window.cell_count() * self.map_bytes_per_square())?;
        let members = self.members(lengths, &map)?;
        let pass = Pass::new(&map, budget)?;
        let mut summaries = vec![Summary::default(); lengths.len()];
        if wanted.count {
            let mut rest = &members[..];
            pass.count(members.last().map_or(0, |it| it.length.moves), |layer| {
                while let Some(member) =
                    rest.first().filter(|it| it.length.moves == layer.distance + 1)
                {
                    let neighbours = self.neighbours_on_best_paths(*member, &map);
                    let count = sum(neighbours.into_iter().map(|square| layer.count(square)));
                    claim.add(count.len())?;
                    summaries[member.index].count = Some(count);
                    rest = &rest[1..];
                }
                Ok::<_, Halt>(())
            })?;
        }
        if wanted.first_moves {
            for (member, mut squares) in
                members.iter().zip(self.first_moves(&members, &map, &pass)?)
            {
                squares.sort_unstable_by_key(|square| square.row_major());
                summaries[member.index].first_moves = Some(squares);
            }
        }
        Ok(summaries)
    }

    /// By their moves. It leaves out a pair with no move, and one that may have a best path with a shortcut.
    fn members(self, lengths: &[Length], map: &DistanceMap) -> Result<Vec<PassPair>, Halt> {
        let shortcuts = Shortcuts::new(self.graph, self.budget)?;
        let mut members = Vec::new();
        for (index, (&other, &length)) in self.others.iter().zip(lengths).enumerate() {
            self.budget.spend(self.graph.steps_per_square)?;
            let rest = |square| map.length(square);
            if length.moves > 0 && !shortcuts.may_matter(other, Some(length), rest, self.budget)? {
                members.push(PassPair { index, length });
            }
        }
        members.sort_by_key(|member| member.length.moves);
        Ok(members)
    }

    /// Those of the pair's other end. A blocked source has them too, though the map has no label for it.
    fn neighbours_on_best_paths(self, member: PassPair, map: &DistanceMap) -> Vec<Square> {
        let position = self.pair(member.index).position;
        let mut squares = position.neighbours(self.others[member.index], self.direction.reversed());
        squares.retain(|&(square, one_move)| {
            map.length(square).is_some_and(|rest| rest + one_move == member.length)
        });
        squares.into_iter().map(|(square, _)| square).collect()
    }

    fn first_moves(
        self,
        members: &[PassPair],
        map: &DistanceMap,
        pass: &Pass<'_>,
    ) -> Result<Vec<Vec<Square>>, Halt> {
        if self.direction == Direction::Backward {
            return Ok(members.iter().map(|&it| self.neighbours_on_best_paths(it, map)).collect());
        }
        let destinations: Vec<_> = members.iter().map(|member| self.others[member.index]).collect();
        let landings = |moves: u64| {
            let offsets = self
                .graph
                .piece
                .offsets()
                .enumerate()
                .filter(|(number, _)| moves >> number & 1 == 1);
            offsets.map(|(_, offset)| self.roots[0] + offset).collect()
        };
        Ok(pass.first_moves(&destinations)?.into_iter().map(landings).collect())
    }
}

fn sum<'c>(counts: impl Iterator<Item = Decimal<'c>> + Clone) -> String {
    let terms = counts.map(Decimal::limbs);
    let mut total = vec![0; 1 + terms.clone().map(<[u64]>::len).max().unwrap_or(0)];
    decimal::add_up(&mut total, terms);
    Decimal::new(&total).to_string()
}
