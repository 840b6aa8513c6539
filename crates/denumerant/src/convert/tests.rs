//! The integer conversions at their edges. The command's tests hold `serde` to its JSON.

use crate::{Amount, Bounds, Move, Natural, Question};

fn amount(text: &str) -> Amount {
    text.parse().unwrap()
}

#[test]
fn each_integer_type_converts_up_to_its_ends_and_no_further() {
    macro_rules! check {
        ($($integer:ident)*) => {$(
            for end in [$integer::MIN, $integer::MAX] {
                assert_eq!($integer::try_from(Amount::from(end)).unwrap(), end);
            }
            let largest = Natural::try_from(Amount::from($integer::MAX)).unwrap();
            assert_eq!($integer::try_from(&largest).unwrap(), $integer::MAX);
            let (below, above) = (format!("{}-1", $integer::MIN), format!("{}+1", $integer::MAX));
            assert!($integer::try_from(amount(&below)).is_err() && $integer::try_from(amount(&above)).is_err());
            assert!($integer::try_from(above.parse::<Natural>().unwrap()).unwrap_err().is_invalid());
        )*};
    }
    check!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
}

#[test]
fn only_whole_amounts_become_integers() {
    assert_eq!(["20.00", "-3.0", "6/3"].map(|text| i32::try_from(amount(text)).unwrap()), [20, -3, 2]);
    assert!(["0.5", "-0.5", "1/3"].iter().all(|text| i32::try_from(amount(text)).is_err()));
    assert!(Natural::try_from(-1).is_err() && Natural::try_from(amount("-1")).is_err());
    assert_eq!(Natural::try_from(u128::MAX).unwrap().to_u128(), Some(u128::MAX));
}

#[test]
fn bare_literals_still_find_their_type() {
    let question = Question::default().length(Bounds::new(1, Some(9.into())).unwrap());
    assert_eq!(question.clone().modulo(3).count(20).unwrap(), 1);
    assert_eq!(question.clone().modulo(10_000_000_000).count(20).unwrap(), Natural::from(4));
    let mut ways = question.list(20).unwrap();
    ways.jump(3).unwrap();
    assert_eq!(ways.count(), 1);
    assert_eq!(Move::new(5).with_stock(Bounds::at_most(2)).stock().ends(), (0.into(), Some(2.into())));
    assert_eq!(Bounds::exactly(2).ends(), (2.into(), Some(2.into())));
}

#[test]
#[cfg(feature = "num-bigint")]
fn big_integers_cross_in_both_directions() {
    use num_bigint::{BigInt, BigUint};

    for text in ["0", "1", "-1", "128", "-128", "255", "2^64", "-2^64", "7^500", "-7^500"] {
        let (ours, theirs) = (amount(text), amount(text).to_string().parse::<BigInt>().unwrap());
        assert_eq!((Amount::from(&theirs), BigInt::try_from(&ours).unwrap()), (ours.clone(), theirs.clone()));
        assert_eq!(BigUint::try_from(&ours).ok(), theirs.to_biguint());
        assert_eq!(Natural::try_from(&theirs).ok(), ours.to_natural());
    }
    assert!(BigInt::try_from(amount("0.5")).is_err());
    let count = crate::count(BigUint::from(10u8).pow(40), [1, 2]).unwrap();
    assert_eq!(BigUint::from(count), BigUint::from(10u8).pow(40) / 2u8 + 1u8);
}
