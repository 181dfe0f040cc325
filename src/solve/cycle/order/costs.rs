//! The cost of each leg of a trip, as one integer.

/// The stops are the places from 0, and the start and the end come after them.
#[derive(Clone, PartialEq, Eq)]
pub struct Costs {
    pub stops: usize,
    /// Row by row. A leg that has no path costs `missing`, which is more than any whole trip.
    table: Vec<i64>,
    missing: i64,
}

impl Costs {
    /// `leg` is asked about the legs from the start and the stops, to the stops and the end.
    /// If it has a leg from `a` to `b` and one on to `c`, it has one from `a` to `c`.
    pub fn new(stops: usize, leg: impl Fn(usize, usize) -> Option<u64>) -> Self {
        let mut legs = Vec::new();
        for from in 0..stops + 2 {
            for to in 0..stops + 2 {
                let is_leg = from != to && from <= stops && to != stops;
                legs.push(if is_leg { leg(from, to) } else { Some(0) });
            }
        }
        let longest = legs.iter().flatten().max().unwrap_or(&0);
        let missing = (longest * (stops as u64 + 1) + 1).cast_signed();
        let table = legs.iter().map(|leg| leg.map_or(missing, u64::cast_signed)).collect();
        Self { stops, table, missing }
    }

    pub fn start(&self) -> usize {
        self.stops
    }

    pub fn end(&self) -> usize {
        self.stops + 1
    }

    pub fn leg(&self, from: usize, to: usize) -> i64 {
        self.table[from * (self.stops + 2) + to]
    }

    pub fn has_leg(&self, from: usize, to: usize) -> bool {
        self.leg(from, to) < self.missing
    }

    /// More than the total of any route that has all its legs.
    pub fn beyond_any_total(&self) -> u64 {
        self.missing.cast_unsigned()
    }

    pub fn total(&self, route: &[usize]) -> i64 {
        route.windows(2).map(|leg| self.leg(leg[0], leg[1])).sum()
    }

    /// From the start through the stops in this order to the end.
    pub fn route(&self, order: &[usize]) -> Vec<usize> {
        [&[self.start()], order, &[self.end()]].concat()
    }

    /// One that has all its legs. A stop that reaches more stops must come before one that reaches fewer.
    pub fn any_order(&self) -> Option<Vec<usize>> {
        let mut order: Vec<_> = (0..self.stops).collect();
        order.sort_by_cached_key(|&from| {
            (0..self.stops).filter(|&to| !self.has_leg(from, to)).count()
        });
        self.route(&order).windows(2).all(|leg| self.has_leg(leg[0], leg[1])).then_some(order)
    }
}
