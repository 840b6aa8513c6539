//! One list: the keys of all the mixes of a few digits, in rising order, and their codes.

use std::ops::{Add, Neg, Shr, Sub};

use dashu_int::IBig;

use super::{Code, MeetingPlan, buckets};
use crate::error::Result;
use crate::runtime::{Budget, Meter, costs};

/// A key in one or two words. The split rules out overflow.
pub(super) trait Sum:
    Copy
    + Ord
    + Send
    + Sync
    + Default
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + Shr<u32, Output = Self>
{
    fn of(number: i128) -> Self;
    fn wide(self) -> i128;
    /// Its lowest word.
    fn word(self) -> u64;
}

macro_rules! sums {
    ($($word:ty)*) => {$(
        impl Sum for $word {
            #[inline(always)]
            fn of(number: i128) -> Self {
                number as Self
            }

            #[inline(always)]
            fn wide(self) -> i128 {
                self.into()
            }

            #[inline(always)]
            fn word(self) -> u64 {
                self as u64
            }
        }
    )*};
}
sums!(i64 i128);

pub(super) fn narrow(number: impl Into<IBig>) -> i128 {
    number.into().try_into().expect("the plan has room for it")
}

pub(super) struct Sums<S> {
    pub(super) keys: Vec<S>,
    pub(super) codes: Vec<Code>,
}

/// A digit, in words.
struct Step {
    digit: usize,
    most: u64,
    key: i128,
    load: i128,
}

/// A mix of some of the digits. Those from `next` on may still be added.
struct Partial {
    next: usize,
    key: i128,
    spare_load: i128,
    spare_length: u64,
    code: Code,
}

impl<S: Sum> Sums<S> {
    /// The keys are multiplied by `sign`.
    pub(super) fn new(plan: &MeetingPlan, digits: &[usize], sign: i128, budget: &Budget<'_>) -> Result<Self> {
        let used = digits.iter().map(|&index| (index, &plan.digits[index])).filter(|(_, digit)| digit.most > 0);
        let mut steps = Vec::from_iter(used.map(|(digit, found)| Step {
            digit,
            most: found.most,
            key: sign * narrow(found.key.clone()),
            load: narrow(found.load.clone()),
        }));
        // Once a digit does not fit, no later one does.
        steps.sort_by_key(|step| step.load);
        let code = digits.iter().filter(|&&digit| plan.falls(digit)).map(|&digit| plan.code_of(digit, 0)).sum();
        let (spare_load, spare_length) = (narrow(plan.most_load.clone()), plan.most_length.unwrap_or(u64::MAX));
        let mut open = vec![Partial { next: 0, key: 0, spare_load, spare_length, code }];
        let (mut all, mut meter) = (Vec::new(), Meter::with_step(budget, 2.0 * costs::BIG_OPERATION));
        while let Some(Partial { next, key, spare_load, spare_length, code }) = open.pop() {
            meter.add(1)?;
            let fitting = steps.iter().enumerate().skip(next);
            for (place, step) in fitting.take_while(|(_, step)| step.load <= spare_load && spare_length > 0) {
                let others = &code - plan.code_of(step.digit, 0);
                for count in
                    (1..=step.most.min(spare_length)).take_while(|&count| i128::from(count) * step.load <= spare_load)
                {
                    let (key, code) = (key + i128::from(count) * step.key, &others + plan.code_of(step.digit, count));
                    let (spare_load, spare_length) = (spare_load - i128::from(count) * step.load, spare_length - count);
                    match place + 1 < steps.len() {
                        true => open.push(Partial { next: place + 1, key, spare_load, spare_length, code }),
                        false => all.push((S::of(key), code)),
                    }
                }
            }
            all.push((S::of(key), code));
        }
        drop(open);
        let mut order = Vec::from_iter(all.iter().map(|(key, _)| *key).zip(0u32..));
        let (least, most) =
            order.iter().fold((S::default(), S::default()), |(least, most), &(key, _)| (least.min(key), most.max(key)));
        buckets::sort(&mut order, &mut Vec::new(), (most - least).wide() as u128 + 1, |&(key, _)| {
            (key - least).wide() as u128
        });
        let codes = order.iter().map(|&(_, place)| std::mem::take(&mut all[place as usize].1)).collect();
        Ok(Self { keys: order.iter().map(|&(key, _)| key).collect(), codes })
    }
}
