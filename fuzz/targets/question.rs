//! Any small question, by any method, has the count of a plain table, kept in another library's integers.

#![no_main]

use std::collections::BTreeMap;
use std::time::Duration;

use denumerant::{Bounds, Limits, Method, Move, Moves, Question};
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use num_bigint::BigUint;

/// The least, and how many more are allowed.
type Span = Option<(u8, Option<u8>)>;

#[derive(Arbitrary, Debug)]
struct Input {
    target: u8,
    method: u8,
    ordered: bool,
    check: bool,
    length: Span,
    modulus: Option<u64>,
    moves: Vec<(u8, Span)>,
}

fn ends(span: Span) -> (u64, Option<u64>) {
    span.map_or((0, None), |(least, more)| (u64::from(least % 8), more.map(|more| u64::from(least % 8 + more % 32))))
}

fn bounds(span: Span) -> Bounds {
    let (least, most) = ends(span);
    Bounds::new(least, most.map(Into::into)).unwrap()
}

fn allows(span: Span, number: u64) -> bool {
    let (least, most) = ends(span);
    least <= number && most.is_none_or(|most| number <= most)
}

/// A table over totals and lengths. In a sequence, the uses of a move can take any of the places.
fn plain_count(input: &Input, moves: &[(u64, Span)], target: u64) -> BigUint {
    let mut table = BTreeMap::from([((0, 0), BigUint::from(1u8))]);
    for &(value, stock) in moves {
        for ((total, length), mut ways) in std::mem::take(&mut table) {
            for uses in 0..=(target - total) / value {
                if input.ordered && uses > 0 {
                    ways = ways * (length + uses) / uses;
                }
                if allows(stock, uses) {
                    *table.entry((total + uses * value, length + uses)).or_default() += &ways;
                }
            }
        }
    }
    table
        .iter()
        .filter(|&(&(total, length), _)| total == target && allows(input.length, length))
        .map(|cell| cell.1)
        .sum()
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let moves: Vec<_> = input.moves.iter().take(7).map(|&(value, stock)| (u64::from(value % 48) + 1, stock)).collect();
    let Ok(list) = Moves::new(moves.iter().map(|&(value, stock)| Move::new(value).with_stock(bounds(stock)))) else {
        return;
    };
    let (target, modulus) = (u64::from(input.target % 100), input.modulus.filter(|&modulus| modulus > 0));
    let method = Method::all().nth(usize::from(input.method) % Method::all().count()).unwrap();
    let limits =
        Limits::default().max_time(Some(Duration::from_millis(if method == Method::Auto { 9000 } else { 50 })));
    let question = Question::new(list).ordered(input.ordered).length(bounds(input.length)).limits(limits);
    let exact = plain_count(&input, &moves, target);

    let counted = modulus.into_iter().fold(question.clone().method(method).check(input.check), Question::modulo);
    match counted.count(target) {
        Ok(count) => {
            assert_eq!(BigUint::from_bytes_le(&count.to_le_bytes()), modulus.map_or(exact.clone(), |m| &exact % m))
        }
        Err(error) => assert!(method != Method::Auto && !error.is_disagreement(), "{error}"),
    }
});
