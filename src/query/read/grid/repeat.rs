//! The fast path for a row that starts and ends as the one before, and has its first gap between all cells.

use super::canvas::Canvas;
use crate::solve::Halt;

#[derive(Default)]
pub struct Repeat<'t> {
    /// The layout before the first cell, after it, and after the last.
    layout: Option<[&'t str; 3]>,
    /// How many cells that layout leaves in the row that it is from. It is too few if a cell was taken for layout.
    cells: usize,
    bytes: Vec<u8>,
}

impl<'t> Repeat<'t> {
    /// Adds the row if it can, and tells whether it did. If not, the caller must read it in full.
    pub fn add(
        &mut self,
        row: &'t str,
        canvas: &mut Canvas<'_>,
        is_layout: impl Fn(char) -> bool + Copy,
    ) -> Result<bool, Halt> {
        if let Some([lead, gap, tail]) = self.layout
            && self.cells == canvas.width
            && let Some(cells) = row.strip_prefix(lead).and_then(|it| it.strip_suffix(tail))
            && self.add_cells(cells.as_bytes(), gap.as_bytes(), canvas)?
        {
            return Ok(true);
        }
        let cells = row.trim_matches(is_layout);
        let (lead, rest) = row.split_at(row.len() - row.trim_start_matches(is_layout).len());
        let gap = cells.split(|it| !is_layout(it)).find(|it| !it.is_empty()).unwrap_or_default();
        let layout = Some([lead, gap, &rest[cells.len()..]]);
        if layout != self.layout || self.cells != canvas.width {
            let runs = || cells.split(is_layout).filter(|it| !it.is_empty()).count();
            self.cells = if gap.is_empty() { cells.len() } else { runs() };
            self.layout = layout;
        }
        Ok(false)
    }

    fn add_cells(&mut self, row: &[u8], gap: &[u8], canvas: &mut Canvas<'_>) -> Result<bool, Halt> {
        self.bytes.clear();
        let has_single_bytes = row.len() + gap.len() == canvas.width * (1 + gap.len());
        let is_even = match gap.len() {
            0 => return canvas.add_bytes(row),
            1 if has_single_bytes => first_bytes::<2>(row, gap, &mut self.bytes),
            2 if has_single_bytes => first_bytes::<3>(row, gap, &mut self.bytes),
            3 if has_single_bytes => first_bytes::<4>(row, gap, &mut self.bytes),
            _ => {
                self.bytes = [row, gap, &[0; 8]].concat();
                return canvas.add_keys(keys(&self.bytes, gap));
            }
        };
        Ok(is_even && canvas.add_bytes(&self.bytes)?)
    }
}

/// Collects the first byte of every `N`. Tells whether the others are the gap. It compiles to vector instructions.
fn first_bytes<const N: usize>(row: &[u8], gap: &[u8], cells: &mut Vec<u8>) -> bool {
    let (whole, last) = row.as_chunks::<N>();
    cells.extend(whole.iter().map(|chunk| chunk[0]));
    cells.extend(last);
    let word = |bytes: &[u8]| {
        u32::from_le_bytes(std::array::from_fn(|at| if at < N { bytes[at] } else { 0 }))
    };
    let expected = word(&[&[0], gap].concat());
    whole.iter().fold(0, |any, chunk| any | (word(chunk) ^ expected)) >> 8 == 0
}

/// The canvas's key of each cell. `rest` has a gap after each, and then eight zeros. Any other text gives a key of no cell.
fn keys(mut rest: &[u8], gap: &[u8]) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        // Spaces may pad a number.
        let unpadded = rest.trim_ascii_start();
        if gap.ends_with(b" ") && rest[0] == b' ' && matches!(unpadded[0], b'-' | b'0'..=b'9') {
            rest = unpadded;
        }
        let &bytes = rest.first_chunk().filter(|_| rest.len() > 8)?;
        let length = bytes_before(gap[0], bytes);
        let is_cell =
            (1..8).contains(&length) && gap.iter().zip(&rest[length..]).all(|(a, b)| a == b);
        rest = rest.get(length + gap.len()..).filter(|_| is_cell).unwrap_or(&[0]);
        let end = 1 << (8 * (length % 8));
        Some(if is_cell { u64::from_le_bytes(bytes) & (end - 1) | end } else { 0 })
    })
}

/// How many of these bytes come before the first `end`. It takes no branch, so lengths that vary cost nothing.
fn bytes_before(end: u8, bytes: [u8; 8]) -> usize {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    // Subtracting 1 sets the top bit of the first byte that is 0.
    let differences = u64::from_le_bytes(bytes) ^ (EACH_BYTE * u64::from(end));
    let ends = differences.wrapping_sub(EACH_BYTE) & !differences & (0x80 * EACH_BYTE);
    ends.trailing_zeros() as usize / 8
}
