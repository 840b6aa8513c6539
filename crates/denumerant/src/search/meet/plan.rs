//! The choices by which a meeting finds all the mixes of a normal form, and what it will cost.
//!
//! A *key* stands for a total and a length together. Where the length is bounded, each use adds to the key a number B
//! beyond all totals, and one more choice of B alone makes every allowed length up to the longest. So the lists need to
//! know of nothing but one window of keys.

use std::cmp::Reverse;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::choices::{ChangeBounds, Choice, MOST_LIST_BITS, Quarter};
use super::code::{Codes, Field};
use super::costing::{Join, Size, counting_seconds, cut_seconds, listing_seconds, planned_slice_sums};
use super::lists::Width;
use crate::arith::big;
use crate::problem::NormalForm;
use crate::runtime::Cost;
use crate::search::tuning::meet::{SLICE_LEEWAY, USUAL_INNER, USUAL_OUTER};

/// With more moves, even the mixes of two moves are too many to go through.
const MOST_MOVES: usize = 20_000;

pub(crate) struct MeetingPlan {
    /// The item of each choice is the index of its field in the codes.
    pub(super) quarters: [Quarter; 4],
    pub(crate) codes: Codes,
    /// A free total's key is this much greater.
    pub(super) key_offset: IBig,
    pub(super) width: Width,
    moves: usize,
    lists: [Size; 4],
    halves: [Size; 2],
    /// About how many mixes a total has.
    density: f64,
}

impl MeetingPlan {
    /// For free totals between two ends; `None` if the numbers or the lists would be too long.
    pub(crate) fn new(form: &NormalForm, [low, high]: [&UBig; 2]) -> Option<Self> {
        if form.is_overfull() || form.in_stock().nth(MOST_MOVES).is_some() {
            return None;
        }
        let Draft { choices, fields, scope, key_offset } = match form.length.is_any() {
            true => Draft::by_total(form, low, high)?,
            false => Draft::by_total_and_length(form, high)?,
        };
        let moves = choices.len();
        let density = Size::of(&choices, &scope).likely * (moves as f64 / scope.loads[1] as f64).min(1.0);
        // With a share of 0 for the outer lists, each half is one list.
        let whole_halves = Quarter::share_out(choices, scope, 0.0);
        let width = Width::of(&whole_halves, big::approx(&((&key_offset).unsigned_abs() + high)))?;
        let [_, left, _, right] = whole_halves;
        let [left, right] = [left, right].map(|half| Half::new(half.choices, scope));
        let ([left_outer, left_inner], [right_outer, right_inner]) = (left.quarters, right.quarters);
        let quarters = [left_outer, left_inner, right_outer, right_inner];
        let (lists, halves) = ([left.lists[0], left.lists[1], right.lists[0], right.lists[1]], [left.size, right.size]);
        let fits = lists.iter().all(|size| size.most < f64::from(1 << MOST_LIST_BITS));
        fits.then_some(Self { quarters, codes: Codes::new(fields), key_offset, width, moves, lists, halves, density })
    }

    fn runs(&self) -> f64 {
        self.lists[0].likely + self.lists[2].likely
    }

    /// The sums that a slice is meant to have.
    pub(super) fn slice(&self) -> usize {
        planned_slice_sums(self.runs()).min(self.halves[0].most + self.halves[1].most) as usize
    }

    /// The memory of one thread at work on a slice: its sums, two filters and its cursors.
    pub(super) fn slice_bytes(&self) -> f64 {
        let entry = 2.0 * self.width.bytes() as f64;
        (SLICE_LEEWAY * self.slice()) as f64 * (6.0 * entry + 16.0) + 16.0 * (self.lists[0].most + self.lists[2].most)
    }

    /// Making the lists, and all the memory of a search on one thread.
    pub(crate) fn set_up(&self) -> Cost {
        let sum = |size: fn(&Size) -> f64| self.lists.iter().map(size).sum::<f64>();
        let (likely, most) = (sum(|size| size.likely), sum(|size| size.most));
        let own_bytes = self.moves * 2 * (size_of::<Choice>() + size_of::<Field>());
        Cost {
            seconds: counting_seconds(likely) + listing_seconds(likely),
            bytes: most * self.width.bytes_a_change() as f64 + self.slice_bytes() + own_bytes as f64,
        }
    }

    /// One search of a window of `totals` totals, apart from the work on each mix that it finds.
    pub(crate) fn search_seconds(&self, totals: f64) -> f64 {
        let sums = self.halves[0].likely + self.halves[1].likely;
        // Pairs that surely meet a wide window are counted without being gathered, so the slices do not overlap.
        Join { runs: self.runs(), sums, mixes: self.mixes(totals), overlap: 0.0 }.seconds()
    }

    /// About how many mixes a window of `totals` totals has, if the moves have no pattern.
    pub(crate) fn mixes(&self, totals: f64) -> f64 {
        (self.density * totals).min(self.halves[0].likely * self.halves[1].likely)
    }
}

/// The outer and the inner quarter of a half, their sizes, and the size of the half.
struct Half {
    quarters: [Quarter; 2],
    lists: [Size; 2],
    size: Size,
}

impl Half {
    /// The choices that can be taken most often make the inner list. The sizes decide how many of them it gets.
    fn new(mut choices: Vec<Choice>, scope: ChangeBounds) -> Self {
        choices.sort_by_key(|choice| (Reverse(choice.most), choice.load));
        let size = Size::of(&choices, &scope);
        let parts = |cut: usize| [&choices[cut..], &choices[..cut]];
        let likely = |cut: usize| parts(cut).map(|part| Size::of(part, &scope).likely);
        let is_inner_short = |&cut: &usize| {
            let [outer, inner] = likely(cut);
            outer > USUAL_OUTER.min(size.likely.sqrt()) && (inner < USUAL_INNER || inner < outer)
        };
        let cut = Vec::from_iter(0..choices.len()).partition_point(is_inner_short);
        // One choice more or less may make a list many times longer, so the cut before is costed too.
        let seconds = |cut: usize| cut_seconds(likely(cut), size.likely);
        let parts = parts(if cut > 0 && seconds(cut - 1) < seconds(cut) { cut - 1 } else { cut });
        let lists = parts.map(|part| Size::of(part, &scope));
        Self { quarters: parts.map(|part| Quarter::new(part.to_vec(), scope)), lists, size }
    }
}

/// The choices before they are shared out.
struct Draft {
    choices: Vec<Choice>,
    fields: Vec<Field>,
    scope: ChangeBounds,
    key_offset: IBig,
}

impl Draft {
    /// The *load* is the part of a total that no other move can take back.
    fn new(form: &NormalForm, most_load: &UBig, most_length: u64, key_offset: IBig) -> Option<Self> {
        let scope =
            ChangeBounds { loads: [0, most_load.try_into().ok()?], additions: [0, most_length], most_removals: 0 };
        let moves = form.in_stock().count() + 1;
        Some(Self { choices: Vec::with_capacity(moves), fields: Vec::with_capacity(moves), scope, key_offset })
    }

    /// Near the total of the whole stock, it is quicker to choose the uses that are left out.
    fn by_total(form: &NormalForm, low: &UBig, high: &UBig) -> Option<Self> {
        let whole_stock = form.free_ceiling().filter(|whole| low <= whole && whole - low < *high);
        let most_load = whole_stock.as_ref().map_or(high.clone(), |whole| whole - low);
        let leaves_out = whole_stock.is_some();
        let mut draft = Self::new(form, &most_load, u64::MAX, -IBig::from(whole_stock.unwrap_or_default()))?;
        let sign = if leaves_out { -1 } else { 1 };
        for (place, item) in form.in_stock() {
            let most = most_counts(item.stock.most(), &item.value, &most_load)?;
            let free_from = item.stock.most().filter(|_| leaves_out).cloned();
            let field = Field::new(place, most, form.per_use(place, sign) < 0, free_from);
            draft.add(Some(field), most, item.value.as_ibig() * sign, &item.value)?;
        }
        Some(draft)
    }

    /// A reversed move is counted by its true uses here, so that every count lengthens the way.
    fn by_total_and_length(form: &NormalForm, high: &UBig) -> Option<Self> {
        let reversed = form.in_stock().filter(|(place, _)| form.is_reversed(*place));
        let credit = reversed.map(|(_, item)| Some(item.stock.most()? * &item.value)).sum::<Option<UBig>>()?;
        let room = form.longest(high) - form.fewest_uses();
        let need = UBig::try_from(form.length.least().as_ibig() - form.fewest_uses()).unwrap_or_default();
        // If no way is long enough, this asks for more moves than can be had.
        let length = (&room).max(&need);
        // Each of the four lists keeps to the load.
        let base = IBig::from(high * 4u8 + &credit + 1u8);
        let mut draft = Self::new(form, high, (&room).try_into().ok()?, &base * length - credit)?;
        for (place, item) in form.in_stock() {
            let (value, stock) = (form.per_use(place, item.value.as_ibig().clone()), item.stock.most());
            let load = UBig::try_from(value.clone()).unwrap_or_default();
            let most = most_counts(Some(stock.map_or(&room, |stock| stock.min(&room))), &load, high)?;
            let field = Field::new(place, most, false, stock.filter(|_| form.is_reversed(place)).cloned());
            draft.add(Some(field), most, &base + value, &load)?;
        }
        draft.add(None, most_counts(Some(&(length - &need)), &UBig::ZERO, high)?, base, &UBig::ZERO)?;
        Some(draft)
    }

    /// The choice that makes up the length has no field. `None` if the numbers are too long.
    fn add(&mut self, field: Option<Field>, most: u64, key: IBig, load: &UBig) -> Option<()> {
        if most > 0 {
            let (item, key, load) =
                (field.as_ref().map(|_| self.fields.len()), key.try_into().ok()?, load.try_into().ok()?);
            self.choices.push(Choice { item, is_removal: false, most, key, load, score: 0 });
        }
        self.fields.extend(field.filter(Field::is_ever_used));
        Some(())
    }
}

/// The most counts of a move within a load; `None` if no list could hold them.
fn most_counts(stock: Option<&UBig>, load: &UBig, most_load: &UBig) -> Option<u64> {
    let most = stock.cloned().into_iter().chain((!load.is_zero()).then(|| most_load / load)).min()?;
    u64::try_from(most).ok().filter(|&most| most < 1 << MOST_LIST_BITS)
}
