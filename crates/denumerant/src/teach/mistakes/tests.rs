//! Each outcome against a program that is written with that mistake.

use std::collections::HashMap;

use super::*;

fn gives(moves: &str, target: &str, sought: Sought, mistake: Mistake) -> Option<Vec<String>> {
    let audit = Audit::new(&Question::new(moves.parse().unwrap()), &target.parse().unwrap(), sought).unwrap();
    assert!(audit.possible(sought).contains(&mistake));
    Some(audit.gives(mistake, sought).unwrap()?.iter().map(Amount::to_string).collect())
}

/// The one-row table, with the mistake written in.
fn row(moves: &[usize], n: usize, sought: Sought, mistake: Mistake) -> i64 {
    const INFINITY: i64 = 1000;
    let is = |other| mistake == other;
    let sought = if let Mistake::Finds(other) = mistake { other } else { sought };
    let mut moves =
        moves[usize::from(is(Mistake::SkipsFirst))..moves.len() - usize::from(is(Mistake::SkipsLast))].to_vec();
    if is(Mistake::Greedy) {
        moves.sort_unstable();
    }
    let mut turns: Vec<(usize, usize)> = Vec::new();
    for &a in &moves {
        let totals = a + usize::from(is(Mistake::StrictFit))..n + usize::from(!is(Mistake::StopsShort));
        turns.extend(totals.map(|t| (a, if is(Mistake::Once) { n + a - t } else { t })));
    }
    if sought == Sought::Sequences {
        turns.sort_by_key(|&(_, t)| t);
    }
    let mut cells = vec![if sought == Sought::Fewest && !is(Mistake::NoInfinity) { INFINITY } else { 0 }; n + 1];
    cells[0] = i64::from(sought != Sought::Fewest && !is(Mistake::NoSeed));
    for (a, t) in turns {
        cells[t] = match (sought, mistake) {
            (_, Mistake::Greedy) => 1 + cells[t - a],
            (_, Mistake::Overwrites) => cells[t - a],
            (Sought::Fewest, _) => cells[t].min(i64::from(!is(Mistake::NoPlusOne)) + cells[t - a]),
            _ => cells[t] + cells[t - a],
        };
    }
    let cell = cells[n - usize::from(is(Mistake::OneBefore))];
    if sought == Sought::Fewest && cell >= INFINITY { -1 } else { cell }
}

fn memo_by_total(moves: &[usize], t: usize, uses_first: bool, memo: &mut HashMap<usize, i64>) -> i64 {
    let Some((&a, others)) = moves.split_last().filter(|_| t > 0) else { return i64::from(t == 0) };
    if let Some(&ways) = memo.get(&t) {
        return ways;
    }
    let mut calls = [t.checked_sub(a).map(|rest| (moves, rest)), Some((others, t))];
    calls.rotate_left(usize::from(!uses_first));
    let ways = calls.into_iter().flatten().map(|(moves, t)| memo_by_total(moves, t, uses_first, memo)).sum();
    memo.insert(t, ways);
    ways
}

#[test]
fn all_small_inputs() {
    for (subset, n) in (1..1u32 << 4).flat_map(|subset| (0..14).map(move |n| (subset, n))) {
        let moves: Vec<usize> =
            [4, 1, 6, 3].into_iter().zip(0..).filter(|(_, i)| subset >> i & 1 == 1).map(|m| m.0).collect();
        let question = Question::new(Moves::new(moves.iter().map(|&value| value as u64)).unwrap());
        let audit = Audit::new(&question, &(n as u64).into(), Sought::Mixes).unwrap();
        for sought in [Sought::Mixes, Sought::Sequences, Sought::Fewest] {
            assert_eq!(audit.answer(sought), Some(&row(&moves, n, sought, Mistake::Finds(sought)).into()));
            for Outcome { mistake, gives } in audit.outcomes(sought).unwrap() {
                let mut expected = vec![row(&moves, n, sought, mistake)];
                if mistake == Mistake::MemoByTotal {
                    let mut rising = moves.clone();
                    rising.sort_unstable();
                    let reversed = |moves: &[usize]| Vec::from_iter(moves.iter().rev().copied());
                    let orders = [reversed(&rising), rising, reversed(&moves), moves.clone()];
                    let styles = orders.iter().flat_map(|moves| [(moves, true), (moves, false)]);
                    expected =
                        styles.map(|(moves, first)| memo_by_total(moves, n, first, &mut HashMap::new())).collect();
                } else if mistake == Mistake::StandIn {
                    assert_eq!(expected, [-1]);
                    expected = STAND_INS.into_iter().chain([n as i64 + 1]).collect();
                }
                let mut gives = gives.unwrap();
                if mistake == Mistake::Greedy {
                    // This table notices when it is stuck.
                    gives.truncate(1);
                }
                expected.sort_unstable();
                expected.dedup();
                assert!(gives.into_iter().eq(expected.into_iter().map(Amount::from)), "{mistake:?} {moves:?} {n}");
            }
        }
    }
}

#[test]
fn words_wrap_round_and_floats_round() {
    // The sequences of 1 and 2 are Fibonacci's numbers.
    let fibonacci = |n| (0..n).fold((1_u128, 1), |(a, b), _| (b, a + b)).0;
    let wrong = |n: u32, mistake| gives("1,2", &n.to_string(), Sought::Sequences, mistake).unwrap();
    assert_eq!(wrong(46, Mistake::Overflow(32)), [(fibonacci(46) as i32).to_string()]);
    let count = fibonacci(99);
    assert_eq!(wrong(99, Mistake::Overflow(32)), [(count as i32).to_string(), (count as u32).to_string()]);
    assert_eq!(wrong(99, Mistake::Overflow(64)), [(count as i64).to_string(), (count as u64).to_string()]);
    assert_eq!(wrong(99, Mistake::Remainder), [(count % 1_000_000_007).to_string()]);
    assert_eq!(wrong(99, Mistake::FloatCounts), ["354224848179261997056", "354224848179262000000"]);
    assert!(wrong(2000, Mistake::FloatCounts).is_empty());
}

#[test]
fn decimals_are_taken_as_a_program_takes_them() {
    assert!(gives("0.1,0.2", "0.3", Sought::Mixes, Mistake::FloatAmounts).unwrap().iter().all(|count| count == "0"));
    assert!(gives("0.25,0.5", "1", Sought::Mixes, Mistake::FloatAmounts).unwrap().iter().all(|count| count == "3"));
    assert_eq!(gives("0.02,0.07", "0.1", Sought::Mixes, Mistake::OneBefore).unwrap(), ["1"]);
}

#[test]
fn a_vast_target_leaves_only_the_slow_mistakes_untried() {
    let wrong = |mistake| gives("3,5,10", "10^15", Sought::Mixes, mistake);
    assert_eq!(wrong(Mistake::SkipsFirst).unwrap(), ["100000000000001"]);
    for mistake in [Mistake::Finds(Sought::Sequences), Mistake::MemoByTotal, Mistake::FloatCounts] {
        assert_eq!(wrong(mistake), None);
    }
}
