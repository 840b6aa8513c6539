//! A mix as one number, its *code*, in which each move has a field of bits. Of two mixes, the one with the greater code
//! comes first in a list.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::arith::big;
use crate::problem::Uses;

pub(crate) type Code = UBig;

/// Where a move stands in a code. A meeting counts the move from 0 to `most`.
pub(super) struct Field {
    place: usize,
    most: u64,
    lowest_bit: usize,
    /// Whether a higher count means fewer uses. The code then holds the most less the count.
    falls: bool,
    /// The free uses at a count of 0, if a higher count means fewer of them.
    free_from: Option<UBig>,
}

impl Field {
    pub(super) fn new(place: usize, most: u64, falls: bool, free_from: Option<UBig>) -> Self {
        Self { place, most, lowest_bit: 0, falls, free_from }
    }

    pub(super) fn is_ever_used(&self) -> bool {
        self.most > 0 || self.free_from.is_some()
    }
}

pub(crate) struct Codes {
    /// By rising place.
    fields: Vec<Field>,
    pub(super) bits: usize,
    /// The code of the mix in which every count is 0.
    pub(super) origin: Code,
    /// The place, the lowest bit and the mask of each field, if the code is one word and simply holds the free uses.
    simple_fields: Option<Vec<(usize, u32, u64)>>,
}

impl Codes {
    pub(super) fn new(mut fields: Vec<Field>) -> Self {
        let mut bits = 0;
        for field in fields.iter_mut().rev() {
            (field.lowest_bit, bits) = (bits, bits + field.most.bit_len());
        }
        let origin = fields.iter().filter(|field| field.falls).map(|field| Code::from(field.most) << field.lowest_bit);
        let simple = |field: &Field| {
            let is_simple = bits <= u64::BITS as usize && !field.falls && field.free_from.is_none();
            is_simple.then(|| (field.place, field.lowest_bit as u32, u64::MAX >> field.most.leading_zeros()))
        };
        Self { bits, origin: origin.sum(), simple_fields: fields.iter().map(simple).collect(), fields }
    }

    /// The memory of one code.
    pub(super) fn bytes(&self) -> f64 {
        big::bytes(self.bits as f64)
    }

    /// What each count of a field adds to a code of fewer than 128 bits.
    pub(super) fn step(&self, field: usize) -> i128 {
        let Field { falls, lowest_bit, .. } = self.fields[field];
        (if falls { -1 } else { 1 }) << lowest_bit
    }

    /// The code of the mix that has these counts, each with the index of its field. The other counts are 0.
    pub(super) fn encode(&self, counts: impl Iterator<Item = (usize, u32)>) -> Code {
        counts.fold(self.origin.clone(), |code, (field, count)| {
            let Field { falls, lowest_bit, .. } = self.fields[field];
            let change = Code::from(count) << lowest_bit;
            if falls { code - change } else { code + change }
        })
    }

    /// Gives `take` the free uses of a mix, by rising place.
    #[inline(always)]
    pub(crate) fn decode(&self, code: &Code, mut take: impl FnMut(usize, UBig)) {
        if let (Some(fields), Ok(code)) = (&self.simple_fields, u64::try_from(code)) {
            // Finding the used moves first leaves the processor just one branch to guess.
            let uses = |&(_, shift, mask): &(usize, u32, u64)| code >> shift & mask;
            let mut used = fields.iter().rfold(0u64, |used, field| used << 1 | u64::from(uses(field) != 0));
            while used != 0 {
                let field = &fields[used.trailing_zeros() as usize];
                take(field.0, UBig::from_u64(uses(field)));
                used &= used - 1;
            }
            return;
        }
        let short = u128::try_from(code).ok().filter(|_| self.bits <= u128::BITS as usize);
        for Field { place, most, lowest_bit, falls, free_from } in &self.fields {
            let bits = u64::BITS - most.leading_zeros();
            let held = match short {
                Some(code) => (code >> (lowest_bit % 128)) as u64 & ((1 << bits) - 1),
                None => (0..bits).fold(0, |held, bit| held | u64::from(code.bit(lowest_bit + bit as usize)) << bit),
            };
            let count = if *falls { most - held } else { held };
            let free = free_from.as_ref().map_or(UBig::from_u64(count), |from| from - count);
            if !free.is_zero() {
                take(*place, free);
            }
        }
    }

    pub(crate) fn uses(&self, code: &Code) -> Uses {
        let mut uses = Uses::new();
        self.decode(code, |place, free| uses.push((place, free)));
        uses
    }
}
