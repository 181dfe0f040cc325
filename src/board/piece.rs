//! Any piece: a leaper, or a list of one-way moves.

use super::leaper::{Leaper, Octant};
use super::octagon::Octagon;
use super::square::{Offset, gcd};

#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    Leaper(Leaper),
    Listed(&'a MoveList),
}

impl Piece<'_> {
    pub fn octagon(self) -> Octagon {
        match self {
            Self::Leaper(leaper) => leaper.octagon(),
            Self::Listed(list) => list.octagon,
        }
    }

    /// The most that one move goes along either axis.
    pub fn longest(self) -> u64 {
        self.octagon().straight
    }

    /// How many different moves it has.
    pub fn move_count(self) -> usize {
        match self {
            Self::Leaper(leaper) => leaper.move_count(),
            Self::Listed(list) => list.moves.len(),
        }
    }

    /// No path along `offset` is shorter than this, on any board.
    pub fn fewest_moves(self, offset: Offset) -> u64 {
        self.octagon().times_to_hold(Octagon::around(offset))
    }

    /// As [`Leaper::with_parity`]. The paths of listed moves can have any parity.
    pub fn with_parity(self, moves: u64, offset: Offset) -> u64 {
        match self {
            Self::Leaper(leaper) => leaper.with_parity(moves, offset),
            Self::Listed(_) => moves,
        }
    }

    /// The leaper that has all its moves. No path of the piece has fewer moves than that leaper needs.
    pub fn bounding_leaper(self) -> Option<Leaper> {
        match self {
            Self::Leaper(leaper) => Some(leaper),
            Self::Listed(list) => list.bounding_leaper,
        }
    }

    /// Whether some way of making a move has `via` squares.
    pub fn passes_squares(self) -> bool {
        match self {
            Self::Leaper(_) => false,
            Self::Listed(list) => list.ways().any(|(_, way)| !way.via.is_empty()),
        }
    }

    /// Whether each move can be made backwards too, with no `via` square and no cost of its own.
    pub fn is_reversible(self) -> bool {
        match self {
            Self::Leaper(_) => true,
            Self::Listed(list) => list.has_reverses && list.is_plain(),
        }
    }
}

/// One way to make a move. It is clear if all its `via` squares are free.
#[derive(Debug)]
pub struct Way {
    pub cost: u16,
    pub via: Vec<Offset>,
}

#[derive(Debug)]
pub struct Move {
    pub by: Offset,
    /// The cheapest first.
    pub ways: Vec<Way>,
}

/// Moves that all go to different squares.
#[derive(Debug)]
pub struct MoveList {
    moves: Vec<Move>,
    octagon: Octagon,
    /// The common factor of the costs as they were given. It has been divided out.
    pub cost_unit: u16,
    pub cheapest: u16,
    pub dearest: u16,
    bounding_leaper: Option<Leaper>,
    has_via: bool,
    has_reverses: bool,
}

impl MoveList {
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
        let has_via = moves.iter().any(|listed| listed.ways.iter().all(|way| !way.via.is_empty()));
        let has_reverses = moves.iter().all(|listed| moves.iter().any(|it| it.by == -listed.by));
        let lengths @ (long, short) = moves[0].by.lengths();
        let has_one_shape = moves.iter().all(|listed| listed.by.lengths() == lengths);
        let bounding_leaper = Leaper::new(short, long).filter(|_| has_one_shape);
        let list = Self {
            moves,
            octagon,
            cost_unit,
            cheapest,
            dearest,
            bounding_leaper,
            has_via,
            has_reverses,
        };
        (1..=Leaper::MAX_LEAP.into()).contains(&octagon.straight).then_some(list)
    }

    pub fn of_leaper(leaper: Leaper) -> Self {
        let plain = |by| Move { by, ways: vec![Way { cost: 1, via: Vec::new() }] };
        let moves = leaper.moves(Octant::ANY).map(plain).collect();
        Self {
            moves,
            octagon: leaper.octagon(),
            cost_unit: 1,
            cheapest: 1,
            dearest: 1,
            bounding_leaper: Some(leaper),
            has_via: false,
            has_reverses: true,
        }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Every way of making a move, with that move's offset.
    pub fn ways(&self) -> impl Iterator<Item = (Offset, &Way)> {
        self.moves.iter().flat_map(|listed| listed.ways.iter().map(|way| (listed.by, way)))
    }

    /// Whether some moves cost more than others.
    pub fn costs_differ(&self) -> bool {
        self.cheapest < self.dearest
    }

    /// Whether every move is always clear, and costs the same.
    pub fn is_plain(&self) -> bool {
        !self.has_via && !self.costs_differ()
    }

    /// The piece that has these moves: a leaper if they are exactly one's, since its solvers are faster.
    pub fn piece(&self) -> Piece<'_> {
        self.bounding_leaper
            .filter(|leaper| leaper.move_count() == self.moves.len() && self.is_plain())
            .map_or(Piece::Listed(self), Piece::Leaper)
    }
}
