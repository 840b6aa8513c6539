//! `loops`: no array. Loop over the uses of all moves but the smallest, and test whether the smallest divides the rest.
//!
//! For k fixed moves it takes O(n^(k−1)) steps. The k − 1 nested loops turn like the wheels of an odometer.

use dashu_int::UBig;
use dashu_int::ops::DivRem;

use super::run::{Observer, Run, Step};
use crate::error::Result;
use crate::model::Natural;

/// The moves are in rising order.
pub(super) fn count(moves: &[UBig], target: &UBig, run: &mut Run<'_, impl Observer>) -> Result<UBig> {
    let mut uses = vec![UBig::ZERO; moves.len()];
    let mut rest = target.clone();
    let mut count = UBig::ZERO;
    run.hold(moves.len());
    loop {
        run.step()?;
        let (quotient, remainder) = (&rest).div_rem(&moves[0]);
        uses[0] = quotient;
        let ways = match (remainder.is_zero(), run.ordered) {
            (false, _) => UBig::ZERO,
            (true, false) => UBig::ONE,
            (true, true) => orders(&uses, run)?,
        };
        count = run.reduced(count + &ways);
        run.show(|| Step::Try {
            uses: uses.iter().cloned().map(Natural).collect(),
            rest: Natural(rest.clone()),
            ways: Natural(ways),
        })?;

        // The innermost loop that can go on does so; those inside it start again.
        let mut wheel = 1;
        while moves.get(wheel).is_some_and(|value| *value > rest) {
            run.tick()?;
            rest += &moves[wheel] * std::mem::take(&mut uses[wheel]);
            wheel += 1;
        }
        let Some(value) = moves.get(wheel) else { return Ok(count) };
        uses[wheel] += UBig::ONE;
        rest -= value;
    }
}

/// The sequences that one mix makes: (Σ uses)! / ∏ uses!.
fn orders(uses: &[UBig], run: &mut Run<'_, impl Observer>) -> Result<UBig> {
    let (mut orders, mut length) = (UBig::ONE, UBig::ZERO);
    for more in uses {
        // Times C(length + more, more), by the shorter of its two products.
        let (few, many) = (more.min(&length), more.max(&length));
        let mut chosen = UBig::ZERO;
        while chosen < *few {
            run.tick()?;
            chosen += UBig::ONE;
            orders = orders * (many + &chosen) / &chosen;
        }
        length += more;
    }
    Ok(orders)
}
