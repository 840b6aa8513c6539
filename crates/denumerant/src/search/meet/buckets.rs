//! Sorting numbers that are spread about evenly, several times quicker than by comparing them.

use std::ops::Range;

use crate::search::tuning::meet::{COARSE_BUCKETS, CROWDED_BUCKET, MOST_CACHED};

/// Sorts by a key that is below `end`. `spare` is working memory.
pub(super) fn sort<T: Copy>(items: &mut Vec<T>, spare: &mut Vec<T>, end: u128, key: impl Fn(&T) -> u128) {
    let Some(&any) = items.first() else { return };
    spare.resize(items.len(), any);
    let bits = u128::BITS - end.leading_zeros();
    if items.len() <= MOST_CACHED {
        sort_into(items, spare, bits, &key);
        return std::mem::swap(items, spare);
    }
    let (buckets, bits) = deal(items, spare, COARSE_BUCKETS, bits, &key, 0);
    buckets.into_iter().for_each(|bucket| sort_into(&spare[bucket.clone()], &mut items[bucket], bits, &key));
}

/// The keys differ only in their lowest `bits` bits.
fn sort_into<T: Copy>(from: &[T], to: &mut [T], bits: u32, key: &impl Fn(&T) -> u128) {
    let (crowded, _) = deal(from, to, from.len().next_power_of_two().min(MOST_CACHED), bits, key, CROWDED_BUCKET);
    crowded.into_iter().for_each(|bucket| to[bucket].sort_unstable_by_key(key));
    for end in 1..to.len() {
        let (item, mut place) = (to[end], end);
        while place > 0 && key(&to[place - 1]) > key(&item) {
            to[place] = to[place - 1];
            place -= 1;
        }
        to[place] = item;
    }
}

/// Deals the items into a power of two of buckets, by the highest of the `bits` in which their keys differ. It gives the
/// buckets that have more than `few` items, and the bits in which the keys of one bucket differ.
fn deal<T: Copy>(
    from: &[T],
    to: &mut [T],
    buckets: usize,
    bits: u32,
    key: &impl Fn(&T) -> u128,
    few: usize,
) -> (Vec<Range<usize>>, u32) {
    let shift = bits.saturating_sub(buckets.ilog2());
    let bucket = |item: &T| (key(item) >> shift) as usize & (buckets - 1);
    let mut places = vec![0u32; buckets];
    from.iter().for_each(|item| places[bucket(item)] += 1);
    let (mut full, mut start) = (Vec::new(), 0);
    for place in &mut places {
        let len = std::mem::replace(place, start);
        full.extend((len as usize > few).then(|| start as usize..(start + len) as usize));
        start += len;
    }
    for item in from {
        let place = &mut places[bucket(item)];
        to[*place as usize] = *item;
        *place += 1;
    }
    (full, shift)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_comparing() {
        for (len, bits, clustered) in
            [(0, 1, 0), (1, 1, 0), (900, 3, 0), (900, 120, 100), (40_000, 9, 0), (40_000, 64, 40), (40_000, 120, 0)]
        {
            let key = |place: u128| {
                place.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835) >> (128 - bits) >> (place % 2 * clustered)
            };
            let mut keys = Vec::from_iter((0..len).map(key));
            let mut expected = keys.clone();
            expected.sort_unstable();
            sort(&mut keys, &mut vec![7; 5], 1 << bits, |&key| key);
            assert_eq!(keys, expected, "{len} keys of {bits} bits");
        }
    }
}
