//! Any piece, as a list of one-way moves.

use super::{Leaper, Octagon, Octant, Offset, gcd};

/// One way to make a move. It is clear if all its `via` squares are free.
#[derive(Debug)]
pub struct Way {
    pub cost: u16,
    pub via: Vec<Offset>,
}

impl Way {
    pub const PLAIN: Self = Self { cost: 1, via: Vec::new() };
}

#[derive(Debug)]
pub struct Move {
    pub by: Offset,
    /// The cheapest first.
    pub ways: Vec<Way>,
}

#[derive(Debug)]
pub struct Piece {
    /// They all go to different squares.
    pub moves: Vec<Move>,
    pub octagon: Octagon,
    /// The common factor of the costs as they were given. It has been divided out.
    pub cost_unit: u16,
    pub cheapest: u16,
    pub dearest: u16,
    /// The leaper that has exactly its moves. Leapers have the fastest solvers.
    pub leaper: Option<Leaper>,
    /// The leaper that has all its moves. No path of the piece has fewer moves than that leaper needs.
    pub bounding_leaper: Option<Leaper>,
    /// Whether each move can be made backwards too, with no `via` square and no cost of its own.
    pub is_reversible: bool,
}

impl Piece {
    /// Merges the entries that go to the same square. `None` unless one goes somewhere, none goes
    /// farther than [`Leaper::MAX_LEAP`], and one costs something.
    pub fn new(mut entries: Vec<(Offset, Way)>) -> Option<Self> {
        let mut moves: Vec<Move> = Vec::new();
        entries.sort_by_key(|(_, way)| way.cost);
        for (by, way) in entries {
            match moves.iter_mut().find(|known| known.by == by) {
                // No dearer way is ever taken after one that is always clear.
                Some(known) if known.ways.iter().any(|it| it.via.is_empty()) => {}
                Some(known) => known.ways.push(way),
                None => moves.push(Move { by, ways: vec![way] }),
            }
        }
        let costs = || moves.iter().flat_map(|it| &it.ways).map(|way| way.cost);
        let cost_unit: u16 = costs().map(i64::from).fold(0, gcd).try_into().ok()?;
        let cheapest = costs().min()?.checked_div(cost_unit)?;
        let dearest = costs().max()? / cost_unit;
        moves.iter_mut().flat_map(|it| &mut it.ways).for_each(|way| way.cost /= cost_unit);

        let octagon = moves.iter().map(|it| Octagon::around(it.by)).reduce(Octagon::union)?;
        let is_always_clear = |listed: &Move| listed.ways.iter().any(|way| way.via.is_empty());
        let has_reverse = |listed: &Move| moves.iter().any(|it| it.by == -listed.by);
        let is_reversible =
            cheapest == dearest && moves.iter().all(|it| is_always_clear(it) && has_reverse(it));
        let lengths @ (long, short) = moves[0].by.lengths();
        let has_one_shape = moves.iter().all(|listed| listed.by.lengths() == lengths);
        let bounding_leaper = Leaper::new(short, long).filter(|_| has_one_shape);
        if let Some(leaper) = bounding_leaper
            && is_reversible
            && leaper.move_count() == moves.len()
        {
            return Some(Self { cost_unit, ..Self::of_leaper(leaper) });
        }
        let piece = Self {
            moves,
            octagon,
            cost_unit,
            cheapest,
            dearest,
            leaper: None,
            bounding_leaper,
            is_reversible,
        };
        (1..=Leaper::MAX_LEAP.into()).contains(&octagon.straight).then_some(piece)
    }

    pub fn of_leaper(leaper: Leaper) -> Self {
        let plain = |by| Move { by, ways: vec![Way::PLAIN] };
        Self {
            moves: leaper.moves(Octant::ANY).map(plain).collect(),
            octagon: leaper.octagon(),
            cost_unit: 1,
            cheapest: 1,
            dearest: 1,
            leaper: Some(leaper),
            bounding_leaper: Some(leaper),
            is_reversible: true,
        }
    }

    /// Where each move goes.
    pub fn offsets(&self) -> impl Iterator<Item = Offset> {
        self.moves.iter().map(|listed| listed.by)
    }

    /// Every way of making a move, with that move's offset.
    pub fn ways(&self) -> impl Iterator<Item = (Offset, &Way)> {
        self.moves.iter().flat_map(|listed| listed.ways.iter().map(|way| (listed.by, way)))
    }

    /// The most that one move goes along either axis.
    pub fn longest(&self) -> u64 {
        self.octagon.straight
    }

    /// No path along `offset` is shorter than this, on any board.
    pub fn fewest_moves(&self, offset: Offset) -> u64 {
        self.octagon.times_to_hold(Octagon::around(offset))
    }

    /// As [`Leaper::with_parity`]. The paths of other pieces can have any parity.
    pub fn with_parity(&self, moves: u64, offset: Offset) -> u64 {
        self.leaper.map_or(moves, |leaper| leaper.with_parity(moves, offset))
    }

    /// Whether some way of making a move has `via` squares.
    pub fn passes_squares(&self) -> bool {
        self.ways().any(|(_, way)| !way.via.is_empty())
    }

    /// Whether some moves cost more than others.
    pub fn costs_differ(&self) -> bool {
        self.cheapest < self.dearest
    }
}
