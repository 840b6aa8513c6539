//! A row of counts of one width, which wrap round at that width.

use dashu_int::{IBig, UBig, Word};

use crate::error::Result;
use crate::runtime::{Cost, Meter, costs};

/// One word of a pass, with its carry.
const SECONDS_A_WORD: f64 = 1.5 * costs::BIG_WORD;

pub(super) struct Cells {
    words: Vec<Word>,
    /// The words of a cell.
    width: usize,
}

impl Cells {
    /// For `cells` cells that are `bits` long, and passes that change `changed` cells in all.
    pub(super) fn cost(cells: f64, bits: f64, changed: f64) -> Cost {
        let width = (bits / f64::from(Word::BITS)).floor() + 1.0;
        let bytes = cells * width * size_of::<Word>() as f64;
        Cost { seconds: changed * width * SECONDS_A_WORD + bytes * costs::FRESH_BYTE / 2.0, bytes }
    }

    /// `cells` zeros, each with room for a number that is `bits` long.
    pub(super) fn new(cells: usize, bits: usize) -> Self {
        let width = bits.div_ceil(Word::BITS as usize).max(1);
        Self { words: vec![0; cells * width], width }
    }

    pub(super) fn len(&self) -> usize {
        self.words.len() / self.width
    }

    /// A copy of the first cells.
    pub(super) fn first(&self, cells: usize) -> Self {
        Self { words: self.words[..cells * self.width].to_vec(), width: self.width }
    }

    pub(super) fn truncate(&mut self, cells: usize) {
        self.words.truncate(cells * self.width);
    }

    /// The cell must be zero so far.
    pub(super) fn set_to_one(&mut self, index: usize) {
        self.words[index * self.width] = 1;
    }

    pub(super) fn get(&self, index: usize) -> UBig {
        UBig::from_words(&self.words[index * self.width..][..self.width])
    }

    /// The true value of a signed sum of cells, if that would fit a cell.
    pub(super) fn unwrapped(&self, sum: IBig) -> UBig {
        let bits = self.width * Word::BITS as usize;
        (&sum - (&sum >> bits << bits)).try_into().expect("a shift rounds down")
    }

    /// Adds a run of cells from `from` on to those from `to` on, first to last; or subtracts them, last to first. So
    /// each undoes the other, even where the two ranges overlap.
    pub(super) fn pass<const ADD: bool>(
        &mut self,
        to: usize,
        from: usize,
        cells: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let cell_seconds = self.width as f64 * SECONDS_A_WORD;
        let block = Meter::steps_at_a_stretch(cell_seconds);
        for done in (0..cells).step_by(block) {
            let len = block.min(cells - done);
            let start = if ADD { done } else { cells - done - len };
            combine::<ADD>(&mut self.words, (to + start) * self.width, (from + start) * self.width, len, self.width);
            meter.spend(len as f64 * cell_seconds)?;
        }
        Ok(())
    }
}

/// One block of a [pass](Cells::pass), with its places in words.
fn combine<const ADD: bool>(words: &mut [Word], to: usize, from: usize, cells: usize, width: usize) {
    let words = std::cell::Cell::from_mut(words).as_slice_of_cells();
    let (targets, sources) = (&words[to..][..cells * width], &words[from..][..cells * width]);
    let one = |(target, source): (&[std::cell::Cell<Word>], &[std::cell::Cell<Word>])| {
        let mut carry = false;
        for (target, source) in target.iter().zip(source) {
            let step = if ADD { Word::overflowing_add } else { Word::overflowing_sub };
            let (partial, first) = step(target.get(), source.get());
            let (word, second) = step(partial, carry.into());
            target.set(word);
            carry = first | second;
        }
    };
    let pairs = targets.chunks_exact(width).zip(sources.chunks_exact(width));
    if ADD { pairs.for_each(one) } else { pairs.rev().for_each(one) }
}
