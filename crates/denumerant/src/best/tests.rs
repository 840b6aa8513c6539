use std::collections::BTreeSet;
use std::time::Duration;

use dashu_int::{IBig, UBig};
use proptest::prelude::*;

use super::Aim;
use crate::testing::{bounds, cases, edgy};
use crate::{Amount, Bounds, Limits, Move, Moves, Question, Way};

const AIMS: [Aim; 4] = [Aim::Exactly, Aim::AtLeast, Aim::AtMost, Aim::Nearest];

fn question(moves: &[(u64, Bounds)], length: &Bounds, value: impl Fn(u64) -> Amount) -> Question {
    let moves = moves.iter().map(|(units, stock)| Move::new(value(*units)).with_stock(stock.clone()));
    Question::new(Moves::new(moves).unwrap()).length(length.clone())
}

/// The total and length of every mix up to `highest`.
fn every_mix(moves: &[(u64, Bounds)], length: &Bounds, highest: u64) -> BTreeSet<(u64, u64)> {
    let mut mixes = BTreeSet::from([(0, 0)]);
    for (value, stock) in moves {
        let extended = mixes.iter().flat_map(|&(total, length)| {
            let uses = (0..=(highest - total) / value).filter(|&uses| stock.contains(&uses.into()));
            uses.map(move |uses| (total + uses * value, length + uses))
        });
        mixes = extended.collect();
    }
    mixes.retain(|&(_, moves)| length.contains(&moves.into()));
    mixes
}

#[track_caller]
fn assert_is_sound(way: &Way, question: &Question) {
    let (moves, decimals) = (question.moves.as_slice(), &way.total().scale);
    let uses = || moves.iter().zip(way.uses());
    let total = uses().fold(IBig::ZERO, |sum, (item, uses)| sum + item.value().units_at(decimals) * &uses.0);
    assert_eq!(total, way.total().units, "{way:?}");
    assert!(uses().all(|(item, uses)| item.stock().contains(&uses.0)), "{way:?}");
    assert!(question.length.contains(&way.length().0), "{way:?}");
}

fn best(moves: &str, length: &str, target: &str, aim: Aim) -> Option<(String, String)> {
    let question = Question::new(moves.parse().unwrap()).length(length.parse().unwrap());
    let way = question.chooser().unwrap().fewest(target.parse::<Amount>().unwrap(), aim).unwrap()?;
    assert_is_sound(&way, &question);
    Some((way.total().to_string(), way.length().to_string()))
}

fn number(text: &str) -> String {
    text.parse::<Amount>().unwrap().to_string()
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn every_option_agrees_with_brute_force(
        moves in prop::collection::vec((edgy(24), bounds(4)), 1..5),
        length in bounds(8),
        factor in prop::sample::select(&[1, 1, 2, 25][..]),
        decimals in 0..3u32,
        tenths in prop::collection::vec(prop_oneof![(-2..90i64).prop_map(|n| n * 10), (0..180i64).prop_map(|n| n * 5), -20..900i64], 12),
    ) {
        let question = question(&moves, &length, |units| Amount::new(units * factor, decimals));
        let (mixes, mut chooser) = (every_mix(&moves, &length, 600), question.chooser().unwrap());
        for (tenths, aim) in tenths.into_iter().flat_map(|tenths| AIMS.map(|aim| (tenths, aim))) {
            let ranked = mixes.iter().map(|&(total, length)| (total as i64 * 10 - tenths, length, total));
            let allowed = ranked.filter(|(over, ..)| match aim {
                Aim::Exactly => *over == 0,
                Aim::AtLeast => *over >= 0,
                Aim::AtMost => *over <= 0,
                Aim::Nearest => true,
            });
            let expected = allowed.min_by_key(|&(over, length, total)| (over.abs(), length, total));
            let way = chooser.fewest(Amount::new(tenths * factor as i64, decimals + 1), aim).unwrap();
            way.iter().for_each(|way| assert_is_sound(way, &question));
            prop_assert_eq!(
                way.map(|way| (way.total().clone(), way.length())),
                expected.map(|(_, length, total)| (Amount::new(total * factor, decimals), length.into())),
                "{:?} {} tenths", aim, tenths
            );
        }
    }
}

#[test]
fn huge_targets_with_stock_and_length() {
    let exactly = |moves, length, target| best(moves, length, target, Aim::Exactly).map(|(_, length)| length);
    assert_eq!(exactly("3,5,10:10^16", "0..", "10^18"), Some(number("19*10^16")));
    // Odd moves give an even total only in even numbers.
    assert_eq!(exactly("3,5,11", "2*10^99+1..", "10^100"), Some(number("2*10^99+2")));
    assert_eq!(exactly("3,5,11", "2*10^99+1", "10^100"), None);
    assert_eq!(best("3,5,10", "..10^17", "10^18-1", Aim::AtMost), Some((number("10^18-5"), number("10^17"))));
}

#[test]
fn few_moves_of_any_size() {
    // n of these total from n·10^30 to n·(10^30 + 7), and any excess but 1, 2, 4, 5, 8 and 11 is made of 3s and 7s.
    let moves = "10^30, 10^30+3, 10^30+7";
    assert_eq!(best(moves, "0..", "10^50+11", Aim::Exactly), None);
    assert_eq!(best(moves, "0..", "10^50+11", Aim::Nearest), Some((number("10^50+10"), number("10^20"))));
    assert_eq!(best(moves, "0..", "10^50+10^29", Aim::AtMost), Some((number("10^50+7*10^20"), number("10^20"))));
    assert_eq!(best(moves, "0..", "10^50+10^29", Aim::AtLeast), Some((number("10^50+10^30"), number("10^20+1"))));
}

#[test]
fn long_moves_give_back_the_only_mix() {
    // Totals of this size lie about 10^110 apart.
    let (moves, total) = ("3^420, 5^286, 7^237", "3^420*2^150+5^286*10^40+7^237*3");
    let way = best(moves, "0..", &format!("{total}-10^20"), Aim::Nearest);
    assert_eq!(way, Some((number(total), number("2^150+10^40+3"))));
}

#[test]
fn the_frobenius_number_is_the_last_without_a_mix() {
    let moves = "12223,12224,36674,61119,85569";
    assert_eq!(best(moves, "0..", "89643481", Aim::Exactly), None);
    assert_eq!(best(moves, "0..", "89643481", Aim::AtLeast).unwrap().0, "89643482");
}

#[test]
fn a_hard_question_stops_at_the_limit() {
    let values = (1..=200u32).map(|seed| UBig::from(3u8).pow(200 + seed as usize) % (UBig::ONE << 200));
    let moves = values.map(|value| Move::new(Amount::new(value, 0)).with_stock(Bounds::at_most(1)));
    let limits = Limits::default().max_time(Some(Duration::from_millis(20)));
    let question = Question::new(Moves::new(moves).unwrap()).limits(limits);
    assert!(question.fewest(Amount::new(UBig::ONE << 205, 0)).unwrap_err().is_over_limit());
    let cramped = Question::default().limits(Limits::default().max_memory(Some(1)));
    assert!(cramped.fewest(20).unwrap_err().is_over_limit());
}

#[test]
fn options_without_a_meaning_are_refused_by_name() {
    for (question, option) in
        [(Question::default().ordered(true), "Question::ordered"), (Question::default().modulo(7), "Question::modulo")]
    {
        assert!(question.fewest(20).unwrap_err().to_string().contains(option));
    }
}
