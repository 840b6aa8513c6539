//! Formulas against the plain table.

use dashu_int::ops::{DivEuclid, Gcd};
use dashu_int::{IBig, UBig};
use proptest::prelude::*;

use super::{Formula, Term, smooth};
use crate::problem::Problem;
use crate::runtime::Budget;
use crate::testing::{assert_keeps_to_memory, cases, edgy, plain_table, question};
use crate::{Aim, Amount, Limits, Method, Question};

fn formula(moves: &str) -> Formula {
    Question::new(moves.parse().unwrap()).formula().unwrap()
}

/// The terms' sum at m, rounded to the nearest whole number.
fn nearest(formula: &Formula, terms: &[&Term], m: usize) -> IBig {
    let value = |term: &&Term| {
        &term.numerators[m % term.period()] * IBig::from(m).pow(term.power) * (&formula.denominator / &term.denominator)
    };
    (terms.iter().map(value).sum::<IBig>() * 2u8 + &formula.denominator)
        .div_euclid(IBig::from(&formula.denominator * 2u8))
}

#[test]
fn the_size_follows_the_sum_of_the_moves() {
    let formula = formula("101,103,107,109,113");
    assert_eq!(formula.terms.iter().map(Term::period).sum::<usize>(), 533 + 5);
    let target: Amount = "10^40".parse().unwrap();
    assert_eq!(
        formula.count(&target).unwrap(),
        Question::new(formula.moves().clone()).method(Method::Halving).count(target).unwrap()
    );
}

#[test]
fn decimals_and_common_factors_set_the_unit() {
    let formula = formula("0.3,0.50,1");
    for (target, count) in [("2", 4), ("2.000", 4), ("2.05", 0), ("0.7", 0), ("0", 1), ("-2", 0)] {
        assert_eq!(formula.count(target.parse::<Amount>().unwrap()).unwrap(), count, "{target}");
    }
    assert!(formula.to_string().contains("m = n/0.10") && formula.to_latex().contains("m = n/0.10"));
}

#[test]
fn fractions_set_the_unit() {
    let formula = formula("3/8,1+1/8,0.75");
    for (target, count) in [("9/8", 3), ("1.125", 3), ("3/8", 1), ("1/8", 0), ("1/3", 0), ("3", 10), ("-3/8", 0)] {
        assert_eq!(formula.count(target.parse::<Amount>().unwrap()).unwrap(), count, "{target}");
    }
    assert!(formula.to_string().contains("m = n/(3/8)") && formula.to_latex().contains("(3/8)"));
    assert!(formula.to_python().contains("UNIT = Fraction(3, 8)") && formula.to_json().contains(r#""unit":"3/8""#));
}

#[test]
fn what_a_formula_cannot_express_is_refused_by_name() {
    let of = |moves: &str| Question::new(moves.parse().unwrap());
    for (question, words) in [
        (of("3,-5"), "`-5`"),
        (of("3,0:1"), "`0`"),
        (of("3,5").within(1), "Question::within"),
        (of("3,5").aim(Aim::AtMost), "Aim::AtMost"),
        (Question::dice("2d6".parse().unwrap()), "Question::dice"),
    ] {
        let error = question.formula().unwrap_err();
        assert!(error.is_invalid() && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn latex_has_no_macro_that_overflows_mathjax() {
    let latex = formula("1,2,5,10,20,50,100,200").to_latex();
    assert!(latex.contains(r"]_{n \mathbin{\mathrm{mod}} 200}") && !latex.contains(r"\bmod"));
}

#[test]
fn rounding_is_offered_only_where_it_is_short() {
    assert!(formula("1,2,3").to_string().contains("round(n^2/12 + n/2 + 47/72)"));
    assert!(formula("3,5,10").rounded().is_some());
    assert!(formula("1,1").rounded().is_none() && formula("1,5,10,25,50").rounded().is_none());
}

#[test]
fn latex_rows_stay_short_and_balanced() {
    for moves in ["1..45", "10^300,2*10^300", "1"] {
        for row in formula(moves).to_latex_document().lines() {
            assert!(row.len() < 250 && row.matches('{').count() == row.matches('}').count(), "{row}");
        }
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn finding_and_writing_keep_to_the_limit_of_memory(
        moves in prop_oneof![prop::collection::vec(edgy(8000), 1..5), prop::collection::vec(edgy(90), 1..60)],
    ) {
        assert_keeps_to_memory(&question(&moves, Method::Auto, None), |question| {
            let formula = question.formula()?;
            let forms = [Formula::to_string, Formula::to_json, Formula::to_latex, Formula::to_python];
            assert!(forms.iter().all(|form| !form(&formula).is_empty()));
            formula.count(u64::MAX).map(drop)
        });
    }
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn every_form_agrees_with_the_table(moves in prop::collection::vec(edgy(40), 1..7)) {
        let formula = question(&moves, Method::Auto, None).formula().unwrap();
        let (rounded, unit) = (formula.rounded(), formula.unit().to_natural().unwrap().to_u64().unwrap() as usize);
        for (target, count) in plain_table(&moves, 300).into_iter().enumerate() {
            prop_assert_eq!(&formula.count(target).unwrap().0, &count);
            if let Some(terms) = rounded.as_ref().filter(|_| target % unit == 0) {
                prop_assert_eq!(nearest(&formula, terms, target / unit), count.into());
            }
        }
        for term in &formula.terms {
            prop_assert!(term.numerators.iter().fold(term.denominator.clone(), |common, next| common.gcd(next)).is_one());
        }
    }

    #[test]
    fn the_smooth_part_is_the_formula_s_polynomial(moves in prop::collection::vec(edgy(40), 0..14)) {
        let moves = [&moves[..], &[41]].concat();
        let formula = question(&moves, Method::Auto, None).formula().unwrap();
        let problem = Problem::plain(moves.iter().map(|&value| UBig::from(value) / formula.unit().to_natural().unwrap().0));
        let smooth = smooth(&problem, &Budget::new(&Limits::default())).unwrap();
        let mut expected = vec![IBig::ZERO; moves.len()];
        for term in formula.terms.iter().filter(|term| term.period() == 1) {
            prop_assert!((&smooth.denominator % &term.denominator).is_zero());
            expected[term.power] = &term.numerators[0] * (&smooth.denominator / &term.denominator);
        }
        prop_assert_eq!(smooth.numerators, expected);
    }
}
