//! What a search has learnt, in bounded memory: a new entry displaces an old one.

use crate::search::tuning::walk::{FIRST_CACHE_SLOTS, MOST_CACHE_BYTES};

/// Adds a word to a hash, whose high bits are the good ones.
#[inline(always)]
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

pub(crate) trait Key: Eq {
    fn hash(&self) -> u64;
}

impl<K: Key> Key for (K, u128) {
    #[inline(always)]
    fn hash(&self) -> u64 {
        mix(self.0.hash(), (self.1 >> 64) as u64 ^ self.1 as u64)
    }
}

pub(crate) struct Cache<K, V> {
    /// None, or a power of two.
    slots: Vec<Option<(K, V)>>,
    insertions: usize,
    most_slots: usize,
}

impl<K: Key, V: Copy> Cache<K, V> {
    /// `memory` is the limit of the whole answer.
    pub(crate) fn new(key_bytes: usize, memory: f64) -> Self {
        let most_slots = MOST_CACHE_BYTES.min(memory / 8.0) as usize / (key_bytes + size_of::<Option<V>>());
        Self { slots: Vec::new(), insertions: 0, most_slots }
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    #[inline(always)]
    fn slot(&self, key: &K) -> usize {
        (key.hash() >> 32) as usize & self.slots.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: &K) -> Option<V> {
        self.slots.get(self.slot(key))?.as_ref().filter(|(held, _)| held == key).map(|&(_, value)| value)
    }

    pub(crate) fn insert(&mut self, key: K, value: V) {
        self.insertions += 1;
        let grown = FIRST_CACHE_SLOTS.max(2 * self.slots.len());
        if self.insertions > self.slots.len() / 2 && grown <= self.most_slots {
            let old = std::mem::replace(&mut self.slots, std::iter::repeat_with(|| None).take(grown).collect());
            old.into_iter().flatten().for_each(|entry| self.put(entry));
        }
        self.put((key, value));
    }

    fn put(&mut self, entry: (K, V)) {
        let slot = self.slot(&entry.0);
        if let Some(slot) = self.slots.get_mut(slot) {
            *slot = Some(entry);
        }
    }
}
