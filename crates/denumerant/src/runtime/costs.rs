//! What elementary operations take, in seconds, on one core of the reference machine.
//!
//! Every method states its work as multiples of these, so this is the only file to tune for another kind of machine.
//! `cargo bench --package denumerant-bench --bench costs` measures them.

/// How many times as long an operation takes as WebAssembly, which has short vectors, no fused multiply-add and no
/// wide product. The factors are fitted to the times of whole methods in Node.
const fn in_wasm(factor: f64) -> f64 {
    if cfg!(target_family = "wasm") { factor } else { 1.0 }
}

/// One step of a loop over single words that waits for the step before, such as an addition modulo a word.
pub(crate) const WORD_STEP: f64 = 1e-9 * in_wasm(1.5);
/// The product of two words modulo a third, by the processor's division.
pub(crate) const MODULAR_PRODUCT: f64 = 6e-9 * in_wasm(2.0);
/// The product of two vectors of residues modulo their primes.
pub(crate) const VECTOR_PRODUCT: f64 = 7e-10 * in_wasm(4.0);
/// A sine, a logarithm or an exponential of a float.
pub(crate) const FLOAT_FUNCTION: f64 = 2e-8 * in_wasm(2.0);

/// One byte of a vector pass over rows that fit the core's own cache.
pub(crate) const NEAR_BYTE: f64 = 2e-11 * in_wasm(2.5);
/// The same, for rows that fit the shared cache.
pub(crate) const CACHED_BYTE: f64 = 3e-11 * in_wasm(2.0);
/// The same, for rows in main memory.
pub(crate) const FAR_BYTE: f64 = 7e-11 * in_wasm(1.5);
/// One byte of memory that is touched for the first time.
pub(crate) const FRESH_BYTE: f64 = 8e-10;
/// One read from a random place in main memory, while other reads are under way.
pub(crate) const SCATTERED_READ: f64 = 8e-9;

/// An operation on integers of any size that happen to fit two words, and so need no memory of their own.
pub(crate) const INLINE_OPERATION: f64 = 5e-9 * in_wasm(3.0);
/// The least that an operation on longer integers takes, with the memory for its result.
pub(crate) const BIG_OPERATION: f64 = 3e-8 * in_wasm(2.5);
/// One word of a long addition.
pub(crate) const BIG_WORD: f64 = 8e-10 * in_wasm(3.0);
/// One pair of words of a schoolbook multiplication.
pub(crate) const WORD_PAIR: f64 = 1e-9 * in_wasm(4.0);
/// One pair of words of a greatest common divisor.
pub(crate) const EUCLID_WORD_PAIR: f64 = 3e-9 * in_wasm(3.0);

/// Starting a thread and waiting for its end.
pub(crate) const THREAD: f64 = 5e-5;

/// One byte of a vector pass, when the rows in play take `bytes_in_play`.
pub(crate) fn pass_byte(bytes_in_play: f64) -> f64 {
    match bytes_in_play {
        ..4e5 => NEAR_BYTE,
        ..2e7 => CACHED_BYTE,
        _ => FAR_BYTE,
    }
}

/// The product of two integers that are `words` and `other_words` long.
///
/// Each word of the longer meets each word of the shorter. From a few dozen words on, splitting the numbers saves work
/// (Karatsuba, Toom), and from thousands a transform does.
pub(crate) fn big_product(words: f64, other_words: f64) -> f64 {
    if words + other_words <= 2.0 {
        return INLINE_OPERATION;
    }
    let (short, long) = (words.min(other_words), words.max(other_words));
    BIG_OPERATION + WORD_PAIR * long * short.min(6.0 * short.sqrt()).min(30.0 * (short + 2.0).log2())
}

/// The greatest common divisor of two integers that are each `words` long.
pub(crate) fn big_gcd(words: f64) -> f64 {
    EUCLID_WORD_PAIR * words * words
}

/// The product of two integers of the given lengths, added to a third. An exact division takes about as long.
pub(crate) fn multiply_add(bits: usize, other_bits: usize) -> f64 {
    let words = |bits: usize| (bits as f64 / 64.0).max(1.0);
    1.5 * (big_product(words(bits), words(other_bits)) + INLINE_OPERATION)
}
