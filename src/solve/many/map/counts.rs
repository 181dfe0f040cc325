//! How many squares of a map lie at each distance.

use super::DistanceMap;

/// A sector whose distances span more than this is quicker to count a cell at a time.
const FEW_DISTANCES: u8 = 32;
/// The count of this many cells fits a byte.
const CELLS_PER_SUM: usize = 128;

/// The number of cells with each distance. A spare place comes first, so that an unreached cell needs no branch.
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

    /// Most sectors have only a few distances. Each of those is counted with vector comparisons of bytes.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is compiled for the sweep's instruction set")]
    pub fn add_sector<const SIDE: usize>(&mut self, sector: &[[i32; SIDE]; SIDE]) {
        let distances = sector.as_flattened();
        let greatest = distances.iter().copied().fold(DistanceMap::UNREACHED, i32::max);
        // Without its sign, an unreached cell is above all others.
        let least = distances.iter().map(|it| it.cast_unsigned()).fold(u32::MAX, u32::min);
        let above_least =
            |distance: i32| u8::try_from(distance.cast_unsigned() - least).unwrap_or(u8::MAX);
        self.add(greatest, 0);
        let counts = &mut self.0[..];
        if above_least(greatest) >= FEW_DISTANCES {
            for &distance in distances {
                counts[Self::place_of(distance)] += 1;
            }
            return;
        }
        let mut bytes = [[0; SIDE]; SIDE];
        for (byte, &distance) in bytes.as_flattened_mut().iter_mut().zip(distances) {
            *byte = above_least(distance);
        }
        for distance in least.cast_signed()..=greatest {
            counts[Self::place_of(distance)] +=
                count_of(above_least(distance), bytes.as_flattened());
        }
    }
}

#[inline(always)]
#[expect(clippy::inline_always, reason = "it is compiled for the sweep's instruction set")]
fn count_of(wanted: u8, bytes: &[u8]) -> u32 {
    let mut count = 0;
    for part in bytes.chunks(CELLS_PER_SUM) {
        count += u32::from(part.iter().map(|&byte| u8::from(byte == wanted)).sum::<u8>());
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sector_is_counted_exactly_whatever_its_distances_span() {
        let rng = &mut fastrand::Rng::with_seed(0);
        for span in [1, 2, 31, 32, 33, 255, 256, 257, 1000] {
            for percent_unreached in [0, 30, 100] {
                let least = rng.i32(0..500);
                let mut sector = [[DistanceMap::UNREACHED; 16]; 16];
                let mut expected = Counts::default();
                expected.add(DistanceMap::UNREACHED, 0);
                for cell in sector.as_flattened_mut() {
                    if rng.u8(..100) >= percent_unreached {
                        *cell = least + rng.i32(0..span);
                        expected.add(*cell, 1);
                    }
                }
                let mut counts = Counts::default();
                counts.add_sector(&sector);
                assert_eq!(counts.of_reached(), expected.of_reached(), "a span of {span}");
            }
        }
    }
}
