//! How many squares of a map lie at each distance.

use super::DistanceMap;

/// The number of cells with each distance, from [`DistanceMap::UNREACHED`] up.
#[derive(Default)]
pub struct Counts(Vec<u32>);

impl Counts {
    pub fn of_reached(&self) -> &[u32] {
        &self.0[1..]
    }

    fn place_of(distance: i32) -> usize {
        (distance - DistanceMap::UNREACHED).cast_unsigned() as usize
    }

    pub fn add(&mut self, distance: i32, cells: u32) {
        let place = Self::place_of(distance);
        if place >= self.0.len() {
            self.0.resize(place + 1, 0);
        }
        self.0[place] += cells;
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is compiled for the sweep's instruction set")]
    pub fn add_each(&mut self, distances: &[i32]) {
        self.add(distances.iter().copied().fold(DistanceMap::UNREACHED, i32::max), 0);
        let counts = &mut self.0[..];
        for &distance in distances {
            counts[Self::place_of(distance)] += 1;
        }
    }
}
