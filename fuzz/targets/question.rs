//! Any small question, by any method, has the answers of a plain table, whose counts are kept in another library's
//! integers. Moves may have any sign, a common denominator and prices, or be dice; the target may have a window.

#![no_main]

use std::collections::BTreeMap;
use std::time::Duration;

use denumerant::{Aim, Amount, Bounds, Limits, Method, Move, Moves, Natural, Question, Way};
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use num_bigint::BigUint;

/// The least, and how many more are allowed.
type Span = Option<(u8, Option<u8>)>;
/// The least and the most.
type Ends = (i64, Option<i64>);

#[derive(Arbitrary, Debug)]
struct Input {
    target: i8,
    method: u8,
    ordered: bool,
    check: bool,
    length: Span,
    modulus: Option<u64>,
    /// Whether the totals above the target meet it, or those below.
    is_at_least: Option<bool>,
    within: Option<u8>,
    denominator: Option<u8>,
    /// Whether the values are the faces of dice, which are subtracted where negative.
    are_dice: bool,
    /// The value, the stock and the price.
    moves: Vec<(i8, Span, u8)>,
}

/// The question in whole numbers.
struct Plain {
    moves: Vec<(i64, Ends, i64)>,
    ordered: bool,
    length: Ends,
    /// No total above this one matters.
    highest: i64,
}

/// The ways that have one total and one length.
struct Ways {
    count: BigUint,
    least_price: i64,
    greatest_price: i64,
}

fn ends(span: Span) -> Ends {
    span.map_or((0, None), |(least, more)| (i64::from(least % 8), more.map(|more| i64::from(least % 8 + more % 32))))
}

fn bounds((least, most): Ends) -> Bounds {
    Bounds::new(least as u64, most.map(|most| (most as u64).into())).unwrap()
}

fn allows((least, most): Ends, number: i64) -> bool {
    least <= number && most.is_none_or(|most| number <= most)
}

fn big(number: &Natural) -> BigUint {
    BigUint::from_bytes_le(&number.to_le_bytes())
}

impl Plain {
    /// A table over totals and lengths. In a sequence, the uses of a move can take any of the places.
    fn table(&self) -> BTreeMap<(i64, i64), Ways> {
        let mut table = BTreeMap::from([((0, 0), Ways { count: 1u8.into(), least_price: 0, greatest_price: 0 })]);
        let mut moves = self.moves.clone();
        // With the negative moves first, a total that has passed the highest never comes back.
        moves.sort_unstable();
        for (value, stock, price) in moves {
            for ((total, length), Ways { mut count, least_price, greatest_price }) in std::mem::take(&mut table) {
                let is_useful = |uses: &i64| value < 0 || total + uses * value <= self.highest;
                for uses in (0..=stock.1.unwrap_or(i64::MAX)).take_while(is_useful) {
                    if self.ordered && uses > 0 {
                        count = count * (length + uses) as u64 / uses as u64;
                    }
                    if allows(stock, uses) {
                        let none = Ways { count: BigUint::ZERO, least_price: i64::MAX, greatest_price: 0 };
                        let ways = table.entry((total + uses * value, length + uses)).or_insert(none);
                        ways.count += &count;
                        ways.least_price = ways.least_price.min(least_price + uses * price);
                        ways.greatest_price = ways.greatest_price.max(greatest_price + uses * price);
                    }
                }
            }
        }
        table.retain(|&(_, length), _| allows(self.length, length));
        table
    }
}

impl Input {
    fn amount(&self, units: i64) -> Amount {
        match self.denominator.filter(|_| !self.are_dice) {
            Some(denominator) => format!("{units}/{}", denominator % 12 + 1).parse().unwrap(),
            None => units.into(),
        }
    }

    /// The lowest and the highest total that meet the target.
    fn window(&self) -> (i64, i64) {
        const FAR: i64 = 1 << 40;
        let (target, within) = (i64::from(self.target), self.within.map(|within| i64::from(within % 16)));
        match self.is_at_least {
            None => (target - within.unwrap_or(0), target + within.unwrap_or(0)),
            Some(true) => (target, target + within.unwrap_or(FAR)),
            Some(false) => (target - within.unwrap_or(FAR), target),
        }
    }

    fn plain(&self) -> Plain {
        let is_endless = self.is_at_least == Some(true) && self.within.is_none();
        let moves =
            self.moves.iter().take(7).map(|&(value, stock, price)| match (i64::from(value % 49), ends(stock)) {
                (faces, _) if self.are_dice => (if faces < 0 { -1 } else { 1 }, (1, Some(faces.abs() % 20 + 1)), 0),
                // Only a stock keeps the ways finite here, and only a small one keeps the table small.
                (value, (least, most)) if value <= 0 || is_endless => {
                    (value, (least % 2, Some(least % 2 + most.unwrap_or(1) % 3)), price.into())
                }
                (value, stock) => (value, stock, price.into()),
            });
        let (ordered, length) = if self.are_dice { (false, (0, None)) } else { (self.ordered, ends(self.length)) };
        Plain { moves: moves.collect(), ordered, length, highest: self.window().1 }
    }

    /// The question about the target alone.
    fn question(&self, plain: &Plain) -> Option<Question> {
        if self.are_dice {
            let die = |&(sign, (_, faces), _): &(i64, Ends, i64)| format!("{sign:+}d{}", faces.unwrap());
            return Some(Question::dice(plain.moves.iter().map(die).collect::<String>().parse().ok()?));
        }
        let to_move =
            |&(value, stock, price)| Move::new(self.amount(value)).with_stock(bounds(stock)).with_price(price);
        let moves = Moves::new(plain.moves.iter().map(to_move)).ok()?.with_stock(Bounds::default());
        Some(Question::new(moves).ordered(plain.ordered).length(bounds(plain.length)))
    }

    fn with_window(&self, question: Question) -> Question {
        let aims = self.is_at_least.map(|is_at_least| if is_at_least { Aim::AtLeast } else { Aim::AtMost });
        let within = self.within.map(|within| self.amount((within % 16).into()));
        within.into_iter().fold(aims.into_iter().fold(question, Question::aim), Question::within)
    }
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let plain = input.plain();
    let Some(bare) = input.question(&plain) else { return };
    let limit = |milliseconds| Limits::default().max_time(Some(Duration::from_millis(milliseconds)));
    let bare = bare.limits(limit(9000));
    let (question, target) = (input.with_window(bare.clone()), input.amount(input.target.into()));
    let (table, (lowest, highest)) = (plain.table(), input.window());
    let meeting = || table.range((lowest, 0)..=(highest, i64::MAX));
    let exact: BigUint = meeting().map(|(_, ways)| &ways.count).sum();

    let modulus = input.modulus.filter(|&modulus| modulus > 0);
    let method = Method::all().nth(usize::from(input.method) % Method::all().count()).unwrap();
    let counted = question.clone().method(method).check(input.check);
    let counted = if method == Method::Auto { counted } else { counted.limits(limit(50)) };
    match modulus.into_iter().fold(counted, Question::modulo).count(&target) {
        Ok(count) => assert_eq!(big(&count), modulus.map_or(exact.clone(), |modulus| &exact % modulus)),
        Err(error) => assert!(method != Method::Auto && !error.is_disagreement(), "{error}"),
    }

    if input.are_dice {
        let chance = question.chance(&target).unwrap();
        let rolls: BigUint = plain.moves.iter().map(|(_, (_, faces), _)| faces.unwrap() as u64).product();
        assert_eq!((big(chance.count()), big(chance.of())), (exact, rolls));
        return;
    }

    const MOST_LISTED: usize = 50;
    let listed: Vec<Way> = question.list(target.clone()).unwrap().take(MOST_LISTED).map(Result::unwrap).collect();
    assert_eq!(BigUint::from(listed.len()), exact.min(MOST_LISTED.into()));
    assert!(listed.iter().all(|way| (input.amount(lowest)..=input.amount(highest)).contains(way.total())));

    if !plain.ordered {
        let price = |way: Option<Way>| way.map(|way| way.price().unwrap());
        let least_price = meeting().map(|(_, ways)| ways.least_price).min();
        assert_eq!(price(question.cheapest(&target).unwrap()), least_price.map(Amount::from));
        let fitting = table.range(..=(input.target.into(), i64::MAX)).map(|(_, ways)| ways.greatest_price);
        assert_eq!(price(bare.knapsack(&target).unwrap()), fitting.max().map(Amount::from));
        // With an aim alone, the nearest total comes before the length.
        if input.is_at_least.is_none() || input.within.is_some() {
            let fewest = question.fewest(&target).unwrap().map(|way| way.length());
            assert_eq!(fewest, meeting().map(|(&(_, length), _)| Natural::from(length as u64)).min());
        }
    }
});
