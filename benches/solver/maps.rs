//! Seeded game maps: for each square of a square board, row by row, whether it is free.

use std::ops::Range;

use fastrand::Rng;

/// Three squares, which neither a knight nor a (2,3) leaper jumps.
const WALL: u32 = 3;

pub fn maze(side: u32, rng: &mut Rng) -> Vec<bool> {
    carve(side, 7, rng, |_, size| 0..size - WALL, 0)
}

pub fn rooms(side: u32, rng: &mut Rng) -> Vec<bool> {
    carve(side, 25, rng, |rng, size| rng.u32(0..size / 3)..size - WALL - rng.u32(0..size / 4), 15)
}

/// Cuts the board into cells of about `pitch` squares, clears the part of each that `span` gives on
/// each axis, and joins them by corridors along a random depth-first spanning tree. Each other pair
/// of neighbours is joined with a chance of `percent_loops`.
fn carve(
    side: u32,
    pitch: u32,
    rng: &mut Rng,
    span: impl Fn(&mut Rng, u32) -> Range<u32>,
    percent_loops: u8,
) -> Vec<bool> {
    let cells = side / pitch;
    let mut free = vec![false; (side * side) as usize];
    let mut clear = |columns: Range<u32>, rows: Range<u32>| {
        for y in rows {
            free[(y * side + columns.start) as usize..(y * side + columns.end) as usize].fill(true);
        }
    };
    let centre = |cell: u32| cell * pitch + (pitch - WALL) / 2;
    let corridor = |from: u32, to: u32| centre(from.min(to)) - 2..centre(from.max(to)) + 2;
    let mut seen = vec![false; (cells * cells) as usize];
    let mut stack = vec![((0, 0), (0, 0))];
    while let Some(((x, y), (from_x, from_y))) = stack.pop() {
        let is_new = !std::mem::replace(&mut seen[(y * cells + x) as usize], true);
        if is_new || rng.u8(..100) < percent_loops {
            clear(corridor(x, from_x), corridor(y, from_y));
        }
        if is_new {
            let [columns, rows] = [x, y].map(|cell| {
                let span = span(rng, pitch);
                cell * pitch + span.start..cell * pitch + span.end
            });
            clear(columns, rows);
            let mut next = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            rng.shuffle(&mut next);
            stack.extend(
                next.into_iter()
                    .filter(|&(x, y)| x < cells && y < cells)
                    .map(|cell| (cell, (x, y))),
            );
        }
    }
    // Joins both ends of the diagonal to their cells.
    clear(0..centre(0), 0..centre(0));
    clear(centre(cells - 1)..side, centre(cells - 1)..side);
    free
}
