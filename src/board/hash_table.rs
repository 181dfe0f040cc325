//! The memory of the standard hash table: a power of two of buckets, filled to seven eighths at most.

/// An entry, and a control byte.
const fn bucket_bytes<K, V>() -> usize {
    size_of::<(K, V)>() + 1
}

/// For a table with room for this many entries.
pub fn table_bytes<K, V>(capacity: usize) -> usize {
    let buckets = capacity.saturating_mul(8).div_ceil(7).checked_next_power_of_two();
    buckets.unwrap_or(usize::MAX).saturating_mul(bucket_bytes::<K, V>() * capacity.min(1))
}

/// The most for each entry of a growing table. While it doubles, it holds three times its old buckets.
pub const fn table_entry_bytes<K, V>() -> usize {
    (3 * 8 * bucket_bytes::<K, V>()).div_ceil(7)
}
