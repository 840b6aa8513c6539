//! How the moves are shared among the four lists, and what that will cost.
//!
//! A sum is a *key* that stands for a total and a length together. Where the length is bounded, each use adds to the key
//! a number B beyond all totals, and one more move of B alone makes every allowed length up to the longest. So the
//! lists need to know of nothing but one window of keys.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Code;
use crate::arith::big;
use crate::problem::bound::{self, Bin};
use crate::problem::{NormalForm, Uses};
use crate::runtime::{Cost, costs};

/// With more moves, even the mixes of two are too many to hold with their codes.
const MOST_MOVES: usize = 20_000;
/// No list has more sums.
const MOST_SUMS: f64 = (1u64 << 28) as f64;
/// A slice takes a run from the inner list for each sum of the outer one, so the outer is best short. It grows past this
/// only to keep the inner within a few megabytes.
const USUAL_OUTER: f64 = 400.0;
const USUAL_INNER: f64 = (1 << 19) as f64;
/// The sums of a slice, of both halves together. They and their filter fit the core's own cache.
const USUAL_SLICE: f64 = (1 << 15) as f64;
const SUMS_A_RUN: f64 = 24.0;
/// A slice may have so many times the sums that were meant for it.
pub(super) const SLICE_LEEWAY: usize = 3;

/// Making one sum of a list, with its code, and sorting it.
const LISTED_SUM_SECONDS: f64 = 2.0 * costs::BIG_OPERATION;
/// Finding the run of one outer sum in a slice, and starting on it.
const RUN_SECONDS: f64 = 100.0 * costs::WORD_STEP;
/// One sum of a half, where the filter drops it and where it has to be sorted.
pub(super) const FILTERED_SUM_SECONDS: f64 = 2.5 * costs::WORD_STEP;
pub(super) const SORTED_SUM_SECONDS: f64 = 12.0 * costs::WORD_STEP;

/// A move as the lists take it: it is counted from 0 to `most`.
pub(super) struct Digit {
    pub(super) most: u64,
    /// What each count adds to the key, and to the load: the part of a total that no other move can take back.
    pub(super) key: IBig,
    pub(super) load: UBig,
    /// `None` for the move that makes up the length.
    field: Option<Field>,
}

/// Where a move stands in a code.
struct Field {
    place: usize,
    lowest_bit: usize,
    /// Whether a higher count means fewer uses. The code then holds the most less the count.
    falls: bool,
    /// The free uses at a count of 0, if a higher count means fewer of them.
    free_from: Option<UBig>,
}

/// The sums of some digits: at most so many, and about so many.
#[derive(Clone, Copy, Default)]
struct Size {
    most: f64,
    likely: f64,
}

pub(crate) struct MeetingPlan {
    /// By rising place.
    pub(super) digits: Vec<Digit>,
    /// The digits of the left half's outer and inner lists, and of the right half's.
    pub(super) lists: [Vec<usize>; 4],
    pub(super) most_load: UBig,
    pub(super) most_length: Option<u64>,
    /// A free total's key is this much greater.
    pub(super) key_offset: IBig,
    pub(super) is_wide: bool,
    sizes: [Size; 4],
    halves: [Size; 2],
    /// About how many mixes a total has.
    density: f64,
    pub(super) code_bits: usize,
    /// The place, the lowest bit and the mask of each field, if the code is one word and simply holds the free uses.
    simple_fields: Option<Vec<(usize, u32, u64)>>,
}

impl MeetingPlan {
    /// For free totals between two ends; `None` if the numbers or the lists would be too long.
    pub(crate) fn new(form: &NormalForm, [low, high]: [&UBig; 2]) -> Option<Self> {
        if form.is_overfull() || form.in_stock().nth(MOST_MOVES).is_some() {
            return None;
        }
        let (mut digits, most_load, most_length, key_offset) = match form.length.is_any() {
            true => by_total(form, low, high)?,
            false => by_total_and_length(form, high)?,
        };
        digits.retain(|digit| digit.most > 0 || digit.field.as_ref().is_some_and(|field| field.free_from.is_some()));
        let mut code_bits = 0;
        for (digit, field) in digits.iter_mut().rev().filter_map(|digit| Some((digit.most, digit.field.as_mut()?))) {
            (field.lowest_bit, code_bits) = (code_bits, code_bits + digit.bit_len());
        }
        let reach = |digit: &Digit| (&digit.key).unsigned_abs() * digit.most.max(1);
        let key_bits = (digits.iter().map(reach).sum::<UBig>() + (&key_offset).unsigned_abs() + high).bit_len();
        let simple = |(most, field): (u64, &Field)| {
            let is_simple = code_bits <= u64::BITS as usize && !field.falls && field.free_from.is_none();
            is_simple.then(|| (field.place, field.lowest_bit as u32, u64::MAX >> most.leading_zeros()))
        };
        let simple_fields =
            digits.iter().filter_map(|digit| Some((digit.most, digit.field.as_ref()?))).map(simple).collect();
        // A few keys and windows are added to one another.
        let is_wide = (key_bits + 4 < i128::BITS as usize).then_some(key_bits + 4 >= i64::BITS as usize)?;
        let (lists, sizes, halves) = Default::default();
        let density = 0.0;
        let mut plan = Self {
            digits,
            lists,
            most_load,
            most_length,
            key_offset,
            is_wide,
            sizes,
            halves,
            density,
            code_bits,
            simple_fields,
        };
        plan.share_out();
        plan.sizes.iter().all(|size| size.most < MOST_SUMS).then_some(plan)
    }

    /// Each digit, the one with the most choices first, joins the half that has fewer.
    fn share_out(&mut self) {
        let mut all = Vec::from_iter(0..self.digits.len());
        all.sort_by_key(|&index| (std::cmp::Reverse(self.digits[index].most), &self.digits[index].load));
        let (mut halves, mut weights) = ([Vec::new(), Vec::new()], [0.0; 2]);
        for &index in &all {
            let lighter = usize::from(weights[1] < weights[0]);
            // The moves of a half share its load, so each has only a part of the choices that it has alone.
            let (choices, company) = (self.digits[index].most as f64, halves[lighter].len() as f64 + 1.0);
            weights[lighter] += (1.0 + (choices / company).max(choices.min(1.0))).ln();
            halves[lighter].push(index);
        }
        self.density = self.size(&all).likely * (all.len() as f64 / big::approx(&self.most_load)).min(1.0);
        for (side, half) in halves.iter().enumerate() {
            self.halves[side] = self.size(half);
            let sizes = |inner: usize| (self.size(&half[inner..]).likely, self.size(&half[..inner]).likely);
            let wanted = USUAL_OUTER.min(self.halves[side].likely.sqrt());
            let is_inner_short = |&inner: &usize| {
                let (outer, inner) = sizes(inner);
                outer > wanted && (inner < USUAL_INNER / 2.0 || inner < outer)
            };
            let inner = Vec::from_iter(0..half.len()).partition_point(is_inner_short);
            // One move more or less may make a list many times longer.
            let seconds = |&inner: &usize| {
                let (outer, inner) = sizes(inner);
                (outer + inner) * LISTED_SUM_SECONDS + outer * self.halves[side].likely / USUAL_SLICE * RUN_SECONDS
            };
            let inner = if inner > 0 && seconds(&(inner - 1)) < seconds(&inner) { inner - 1 } else { inner };
            for (list, digits) in [(2 * side, &half[inner..]), (2 * side + 1, &half[..inner])] {
                (self.sizes[list], self.lists[list]) = (self.size(digits), digits.to_vec());
            }
        }
    }

    fn size(&self, digits: &[usize]) -> Size {
        let within = |limit: f64, size: &dyn Fn(&Digit) -> f64| {
            let group = |digit: &Digit| Bin {
                // A move that weighs nothing is one that weighs very little.
                ln_share: (size(digit) / limit.max(0.5)).ln().max(-200.0),
                ln_choices: (digit.most as f64).ln_1p(),
                moves: 1.0,
            };
            let (nats, tilt) =
                bound::mixes_up_to(&Vec::from_iter(digits.iter().map(|&index| group(&self.digits[index]))));
            // Near the limit the totals are spread about as a normal distribution is, whose peak the bound overlooks.
            Size { most: nats.exp() * 1.001 + 1.0, likely: nats.exp() / (1.0 + (std::f64::consts::TAU * tilt).sqrt()) }
        };
        let by_load = within(big::approx(&self.most_load), &|digit| big::approx(&digit.load));
        let by_length = self.most_length.map_or(by_load, |most| within(most as f64, &|_| 1.0));
        Size { most: by_load.most.min(by_length.most), likely: by_load.likely.min(by_length.likely) }
    }

    /// The sums that a slice is meant to have.
    pub(super) fn slice(&self) -> usize {
        let all = self.halves[0].most + self.halves[1].most;
        USUAL_SLICE.max(SUMS_A_RUN * (self.sizes[0].likely + self.sizes[2].likely)).min(all) as usize
    }

    /// The memory that a code takes beyond its own.
    pub(super) fn code_bytes(&self) -> f64 {
        big::bytes(self.code_bits as f64) - size_of::<Code>() as f64
    }

    /// The memory of one thread at work on a slice: its sums, two filters and its cursors.
    pub(super) fn slice_bytes(&self) -> f64 {
        let entry = if self.is_wide { 32.0 } else { 16.0 };
        (SLICE_LEEWAY * self.slice()) as f64 * (6.0 * entry + 16.0) + 16.0 * (self.sizes[0].most + self.sizes[2].most)
    }

    /// Making the lists, and all the memory of a search on one thread.
    pub(crate) fn set_up(&self) -> Cost {
        let sum = |size: fn(&Size) -> f64| self.sizes.iter().map(size).sum::<f64>();
        let longest = self.sizes.iter().map(|size| size.most).fold(0.0, f64::max);
        let (kept, making) = (40.0 + self.code_bytes(), 3.0 * 48.0);
        Cost {
            seconds: sum(|size| size.likely) * LISTED_SUM_SECONDS * (1.0 + self.code_bytes() / 50.0),
            bytes: sum(|size| size.most) * kept
                + longest * making
                + self.slice_bytes()
                + 200.0 * self.digits.len() as f64,
        }
    }

    /// One search of a window of so many totals, apart from the work on each mix that it finds.
    pub(crate) fn search_seconds(&self, totals: f64) -> f64 {
        let sums = self.halves[0].likely + self.halves[1].likely;
        let sorted_share = (8.0 * self.mixes(totals) / sums).min(1.0);
        sums * (FILTERED_SUM_SECONDS + sorted_share * SORTED_SUM_SECONDS) + 100.0 * costs::BIG_OPERATION
    }

    /// About how many mixes so many totals have, if the moves have no pattern.
    pub(crate) fn mixes(&self, totals: f64) -> f64 {
        (self.density * totals).min(self.halves[0].likely * self.halves[1].likely)
    }

    /// What a count of a digit adds to a code.
    pub(super) fn code_of(&self, digit: usize, count: u64) -> Code {
        let Digit { most, field: Some(field), .. } = &self.digits[digit] else { return Code::ZERO };
        Code::from(if field.falls { most - count } else { count }) << field.lowest_bit
    }

    /// Whether a count of 0 adds to a code.
    pub(super) fn falls(&self, digit: usize) -> bool {
        self.digits[digit].field.as_ref().is_some_and(|field| field.falls)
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
        let short = u128::try_from(code).ok().filter(|_| self.code_bits <= u128::BITS as usize);
        for Digit { most, field, .. } in &self.digits {
            let Some(Field { place, lowest_bit, falls, free_from }) = field else { continue };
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

/// The digits, the most load, the most length, and the offset of the keys.
type Digits = (Vec<Digit>, UBig, Option<u64>, IBig);

/// The most counts of a move within a load; `None` if no list could hold them.
fn most_counts(stock: Option<&UBig>, load: &UBig, most_load: &UBig) -> Option<u64> {
    let most = stock.cloned().into_iter().chain((!load.is_zero()).then(|| most_load / load)).min()?;
    u64::try_from(most).ok().filter(|&most| (most as f64) < MOST_SUMS)
}

/// Near the total of the whole stock, it is quicker to choose the uses that are left out.
fn by_total(form: &NormalForm, low: &UBig, high: &UBig) -> Option<Digits> {
    let whole_stock = form.free_ceiling().filter(|whole| low <= whole && whole - low < *high);
    let most_load = whole_stock.as_ref().map_or(high.clone(), |whole| whole - low);
    let leaves_out = whole_stock.is_some();
    let digits = form.in_stock().map(|(place, item)| {
        let (falls, free_from) =
            (form.is_reversed(place) != leaves_out, item.stock.most().filter(|_| leaves_out).cloned());
        Some(Digit {
            most: most_counts(item.stock.most(), &item.value, &most_load)?,
            key: item.value.as_ibig() * if leaves_out { -1 } else { 1 },
            load: item.value.clone(),
            field: Some(Field { place, lowest_bit: 0, falls, free_from }),
        })
    });
    Some((digits.collect::<Option<_>>()?, most_load, None, -IBig::from(whole_stock.unwrap_or_default())))
}

/// A reversed move is counted by its true uses here, so that every count lengthens the way.
fn by_total_and_length(form: &NormalForm, high: &UBig) -> Option<Digits> {
    let reversed = || form.in_stock().filter(|(place, _)| form.is_reversed(*place));
    let credit = reversed().map(|(_, item)| Some(item.stock.most()? * &item.value)).sum::<Option<UBig>>()?;
    let room = form.longest(high) - form.fewest_uses();
    let need = UBig::try_from(form.length.least().as_ibig() - form.fewest_uses()).unwrap_or_default();
    // Each of the four lists keeps to the load.
    let base = IBig::from(high * 4u8 + &credit + 1u8);
    let digits = form.in_stock().map(|(place, item)| {
        let (is_reversed, value) = (form.is_reversed(place), item.value.as_ibig());
        let (load, stock) = (if is_reversed { UBig::ZERO } else { item.value.clone() }, item.stock.most());
        Some(Digit {
            most: most_counts(Some(stock.map_or(&room, |stock| stock.min(&room))), &load, high)?,
            key: if is_reversed { &base - value } else { &base + value },
            load,
            field: Some(Field {
                place,
                lowest_bit: 0,
                falls: false,
                free_from: stock.filter(|_| is_reversed).cloned(),
            }),
        })
    });
    let mut digits: Vec<Digit> = digits.collect::<Option<_>>()?;
    // If no way is long enough, this asks for more moves than can be had.
    let length = (&room).max(&need);
    let most = most_counts(Some(&(length - &need)), &UBig::ZERO, high)?;
    digits.push(Digit { most, key: base.clone(), load: UBig::ZERO, field: None });
    Some((digits, high.clone(), Some(room.clone().try_into().ok()?), base * length - credit))
}
