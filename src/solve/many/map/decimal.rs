//! Counts of any size, as limbs of 16 decimal digits, the lowest first.
//!
//! A map writes a count for every square. From binary limbs that would take a long division each, far more than the counting.

use std::fmt::{self, Display, Formatter};

use num_bigint::BigUint;

const DIGITS: usize = 16;
/// The sum of a limb for each of 64 moves fits a `u64`.
const BASE: u64 = 10_000_000_000_000_000;

/// It has a limb at least, and no zeros in front.
#[derive(Clone, Copy)]
pub struct Decimal<'d>(&'d [u64]);

impl<'d> Decimal<'d> {
    pub fn new(limbs: &'d [u64]) -> Self {
        Self(&limbs[..=limbs.iter().rposition(|&limb| limb != 0).unwrap_or(0)])
    }

    pub fn limbs(self) -> &'d [u64] {
        self.0
    }

    pub fn digit_count(self) -> usize {
        let lower = self.0.len() - 1;
        lower * DIGITS + self.0[lower].max(1).ilog10() as usize + 1
    }

    /// `text` is as long as it has digits.
    pub fn write(self, text: &mut [u8]) {
        let mut buffer = itoa::Buffer::new();
        for (part, &limb) in text.rchunks_mut(DIGITS).zip(self.0) {
            // With the base added, the limb keeps its zeros in front.
            let digits = buffer.format(BASE + limb).as_bytes();
            part.copy_from_slice(&digits[digits.len() - part.len()..]);
        }
    }

    pub fn to_i64(self) -> Option<i64> {
        let add_limb = |high: u64, &limb| high.checked_mul(BASE)?.checked_add(limb);
        self.0.iter().rev().try_fold(0, add_limb)?.try_into().ok()
    }
}

impl Display for Decimal<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mut text = vec![0; self.digit_count()];
        self.write(&mut text);
        out.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

/// Adds up to 64 `terms` to `total`, which has a limb more than any of them.
pub fn add_up<'t>(total: &mut [u64], terms: impl Iterator<Item = &'t [u64]>) {
    for term in terms {
        for (sum, limb) in total.iter_mut().zip(term) {
            *sum += limb;
        }
    }
    let mut carry = 0;
    for limb in total {
        let sum = *limb + carry;
        carry = sum / BASE;
        *limb = sum % BASE;
    }
}

pub fn limbs_of(mut count: BigUint) -> Vec<u64> {
    let mut limbs = Vec::new();
    while limbs.is_empty() || count != BigUint::ZERO {
        limbs.push((&count % BASE).try_into().expect("it is less than the base"));
        count /= BASE;
    }
    limbs
}
