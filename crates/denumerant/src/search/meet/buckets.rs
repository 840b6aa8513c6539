//! Sorting numbers that are spread about evenly, several times quicker than by comparing them.

/// A bucket with more items is sorted by comparison. Insertion sorts the others.
const CROWDED: usize = 16;
/// So many buckets, and the items that go into them, fit the core's own cache.
const MOST_BUCKETS: usize = 1 << 16;

/// Sorts by a key that is below `end`. `spare` is working memory.
pub(super) fn sort<T: Copy>(items: &mut Vec<T>, spare: &mut Vec<T>, end: u128, key: impl Fn(&T) -> u128) {
    let Some(&any) = items.first().filter(|_| items.len() > CROWDED) else { return items.sort_unstable_by_key(key) };
    let buckets = items.len().next_power_of_two().min(MOST_BUCKETS);
    let shift = (u128::BITS - end.leading_zeros()).saturating_sub(buckets.ilog2());
    let bucket = |item: &T| (key(item) >> shift) as usize;
    let mut places = vec![0u32; buckets];
    items.iter().for_each(|item| places[bucket(item)] += 1);
    let (mut crowded, mut start) = (Vec::new(), 0);
    for place in &mut places {
        let len = std::mem::replace(place, start);
        crowded.extend((len as usize > CROWDED).then(|| start as usize..(start + len) as usize));
        start += len;
    }
    spare.resize(items.len(), any);
    for item in &*items {
        let place = &mut places[bucket(item)];
        spare[*place as usize] = *item;
        *place += 1;
    }
    std::mem::swap(items, spare);
    crowded.into_iter().for_each(|bucket| items[bucket].sort_unstable_by_key(&key));
    for end in 1..items.len() {
        let (item, mut place) = (items[end], end);
        while place > 0 && key(&items[place - 1]) > key(&item) {
            items[place] = items[place - 1];
            place -= 1;
        }
        items[place] = item;
    }
}
